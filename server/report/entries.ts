// Each citation with its verdict, its sentence and its source.
import type { Finding } from "../checks/finding";
import { checkName } from "../checks/list";
import { type Occurrence, occurrencesOf } from "../checks/occurrence";
import { readable } from "../draft/places/location";
import type { ParsedDraft } from "../draft/snapshot";
import type { Gap } from "../engine/checker";
import type { Card } from "../features/card";
import { explainProvision } from "../features/hover/explain-provision";
import { explainRuling } from "../features/hover/explain-ruling";
import { provisionCard } from "../features/hover/provision-card";
import { rulingCard } from "../features/hover/ruling-card";
import { webLink } from "../features/links";
import type { Citation } from "../law/types";
import { REPORT } from "../messages/checks/report";
import { messagesAbout } from "../messages/library/filling";
import { READER } from "../messages/reader";
import { quoted } from "../text/quotation-marks";
import { OMISSION, shorten } from "../text/shorten";
import type { Span } from "../text/types";
import { cardHtml, type Html, html } from "./html";
import type { Report } from "./report";
import { judge, VERDICTS } from "./verdict";

/** How much of its sentence stands on each side of a citation. */
const CONTEXT = 400;
const SPACE = /^(?:[\s~]|\\[,; \\]|&(?:nbsp|thinsp|#160|#8239);)/;
const LONGEST_SENTENCE = 1200;
/** Far more than a hover shows, and enough for all but a few Erwägungen. */
const SOURCE_LENGTH = 10_000;

export type Entry = Occurrence & ReturnType<typeof judge> & { findings: Finding[]; skipped: Gap[] };

export function entriesOf({ draft, library, locale, findings, gaps }: Report): Entry[] {
  const byCitation = new Map<Citation, Finding[]>(draft.citations.map((citation) => [citation, []]));
  for (const finding of findings) if (finding.citation) byCitation.get(finding.citation)?.push(finding);
  return occurrencesOf(draft, library, locale).map((occurrence) => {
    const own = byCitation.get(occurrence.citation) ?? [];
    const skipped = gaps.filter(({ citations }) => citations.has(occurrence.citation));
    return {
      ...occurrence,
      language: occurrence.language,
      locale: occurrence.locale,
      findings: own,
      ...judge(occurrence.citation, own, occurrence.library, occurrence.language, skipped.length > 0),
      skipped,
    };
  });
}

export function entriesHtml(report: Report, entries: readonly Entry[]): Html {
  const say = REPORT[report.locale];
  const counts = VERDICTS.map((verdict) => {
    const count = entries.filter((entry) => entry.verdict === verdict).length;
    return count > 0 && html`<li class="${verdict}">${say.verdicts[verdict]} · <strong>${count}</strong></li>`;
  });
  return html`<ul class="counts">${counts}</ul>
<p class="aside">${say.meaning}</p>
${entries.map((entry) => entryHtml(report, entry))}`;
}

/** Where the cited text stands on the web, by the first link of its hover. */
export function linkOf(entry: Entry): { text: string; url: string } | undefined {
  const items = hasSource(entry) ? sourceCard(entry).flat(2) : [];
  const link = items.find((item) => typeof item !== "string" && item.kind === "link");
  const url = link && webLink(link.url);
  return url ? { text: link.text, url } : undefined;
}

/** "Not in your library" and a link would suggest that there is such a ruling. */
function hasSource({ findings, skipped }: Entry): boolean {
  return ![...findings, ...skipped].some(({ code }) => code === "ruling-impossible" || code === "ruling-inner-page");
}

function heading({ draft, locale, locate }: Report, { citation, verdict }: Entry): Html {
  const name = wordsOf(draft, citation).trim();
  const place = html`<span class="aside">· ${locate(citation.start).name(locale)}</span>`;
  return html`<span class="verdict">${REPORT[locale].verdicts[verdict]}</span> · ${name} ${place}`;
}

function entryHtml(report: Report, entry: Entry): Html {
  const say = REPORT[report.locale];
  const { index, verdict, findings, unconfirmed, skipped } = entry;
  const missing = skipped.map(({ code }) => checkName(code, report.locale));
  return html`<article id="c${index + 1}" class="${verdict}">
<h3>${heading(report, entry)}</h3>
${contextHtml(entry.draft, entry.citation)}
${findings.map((finding) => findingHtml(report, finding, true))}
${readerHtml(report, entry)}
${missing.length > 0 && html`<p class="verdict">${say.skippedHere(missing.join("; "))}</p>`}
${unconfirmed.length > 0 && html`<p>${say.unconfirmed(unconfirmed.map((detail) => say.details[detail]).join("; "))}</p>`}
${hasSource(entry) && sourceHtml(entry)}
</article>
`;
}

/** A verdict against her is a finding. */
function readerHtml({ read, locale }: Report, { citation, language }: Entry): Html | undefined {
  const verdict = read?.verdicts.get(citation);
  if (!verdict || verdict.stance === "contradicts") return undefined;
  const { stance, quotation, problem } = verdict;
  const say = READER[locale];
  const words = quotation && quoted(shorten(quotation.text, LONGEST_SENTENCE), language);
  return html`<p><span class="aside">${say.verdict(problem ? say.problems[problem] : say[stance ?? "neither"])}</span> ${words}</p>`;
}

export function findingHtml({ draft, locale }: Report, finding: Finding, withMessage: boolean): Html {
  const { severity, message, fixes, evidence } = finding;
  const language = draft.languageOf();
  return html`<div class="block ${severity}">
${withMessage && html`<p class="verdict">${message}</p>`}
${fixes.map(({ label }) => html`<p><span class="aside">${REPORT[locale].fixes}</span> ${label}</p>`)}
${evidence.map(({ citation, text }) => html`<p><span class="aside">${citation}</span> ${quoted(shorten(text, LONGEST_SENTENCE), language)}</p>`)}
</div>`;
}

/** A span in its sentence, or in its footnote below the sentence on which that hangs. */
export function contextHtml(draft: ParsedDraft, span: Span): Html {
  const sentence = draft.sentenceAt(span.start);
  const language = draft.languageOf(sentence);
  const note = sentence?.footnotes.find(({ start, end }) => start <= span.start && span.start < end);
  const around = note ?? sentence ?? span;
  const [start, end] = [Math.max(around.start, span.start - CONTEXT), Math.min(around.end, span.end + CONTEXT)];
  const apart = note ? [] : (sentence?.footnotes ?? []);
  const before = wordsOf(draft, { start, end: span.start }, apart);
  const after = wordsOf(draft, { start: span.end, end }, apart);
  const host = note && sentence && html`<p>${shorten(sentence.text, LONGEST_SENTENCE)}</p>`;
  const own = html`${start > around.start && `${OMISSION} `}${before}<mark>${wordsOf(draft, { start: span.start, end: Math.min(span.end, span.start + LONGEST_SENTENCE) }, apart)}</mark>${after}`;
  return html`<blockquote lang="${language}">${host}<p>${note && "↳ "}${own}${end < around.end && ` ${OMISSION}`}</p></blockquote>`;
}

/** A span as it reads: without markup, and without the footnotes that stand in it. */
function wordsOf(draft: ParsedDraft, { start, end }: Span, footnotes: Span[] = []): string {
  let words = "";
  for (let at = start; at < end; at++) {
    // The prose has a space for each hidden character, even inside a word.
    const isMarkup = draft.prose[at] === " " && !SPACE.test(draft.text.slice(at, at + 8));
    if (!isMarkup && !footnotes.some((note) => note.start <= at && at < note.end)) words += draft.prose[at];
  }
  return readable(`|${words}|`).slice(1, -1);
}

function sourceHtml(entry: Entry): Html {
  return html`<details><summary>${REPORT[entry.locale].source}</summary>
<div class="source">${cardHtml(sourceCard(entry))}</div></details>`;
}

function sourceCard({ citation, library, draft, language, locale }: Entry): Card {
  const say = messagesAbout(library.info(), locale);
  if (citation.kind === "ruling")
    return rulingCard(citation, explainRuling(library, citation, language), language, say, SOURCE_LENGTH);
  const provision = library.resolve(citation);
  const explanation = explainProvision(library, provision, language, SOURCE_LENGTH);
  return provisionCard(provision, explanation, { draft, language, locale, say });
}
