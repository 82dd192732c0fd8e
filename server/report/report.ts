import type { Finding } from "../checks/finding";
import { checkName } from "../checks/list";
import { type Occurrence, occurrencesOf } from "../checks/occurrence";
import { type Location, readable } from "../draft/places/location";
import type { ParsedDraft } from "../draft/snapshot";
import type { CheckedWhole, Gap } from "../engine/checker";
import type { Card } from "../features/card";
import { explainProvision } from "../features/hover/explain-provision";
import { explainRuling } from "../features/hover/explain-ruling";
import { provisionCard } from "../features/hover/provision-card";
import { rulingCard } from "../features/hover/ruling-card";
import { suggestionBlock } from "../features/support-card";
import type { Citation } from "../law/types";
import type { Library } from "../library/library";
import { REPORT } from "../messages/checks/report";
import { shortDate } from "../messages/features/cards";
import { messagesAbout } from "../messages/library/filling";
import { READER } from "../messages/reader";
import { quoted } from "../text/quotation-marks";
import { OMISSION, shorten } from "../text/shorten";
import type { Locale, Span } from "../text/types";
import { cardHtml, type Html, html, STYLE } from "./html";
import { type Hidden, omissionsOf, shownAnyway } from "./omissions";
import type { Suggestions } from "./suggestions";
import { judge, VERDICTS } from "./verdict";

/** How much of its sentence stands on each side of a citation. */
const CONTEXT = 400;
const SPACE = /^(?:[\s~]|\\[,; \\]|&(?:nbsp|thinsp|#160|#8239);)/;
const LONGEST_SENTENCE = 1200;
/** Far more than a hover shows, and enough for all but a few Erwägungen. */
const SOURCE_LENGTH = 10_000;

export interface Report {
  /** The draft's file name. */
  name: string;
  /** ISO date. */
  day: string;
  locale: Locale;
  draft: ParsedDraft;
  library: Library;
  findings: Finding[];
  gaps: Gap[];
  hidden: Hidden;
  read?: CheckedWhole["read"];
  /** Undefined where nothing was searched. */
  suggestions: Suggestions | undefined;
  locate(offset: number): Location;
}

type Entry = Occurrence & ReturnType<typeof judge> & { findings: Finding[]; skipped: Gap[] };

/** One page that needs no other file, runs no script and loads nothing. */
export function reportHtml(report: Report): string {
  const { name, day, locale, library } = report;
  const say = REPORT[locale];
  const entries = entriesOf(report);
  const { rulings, acts, lastDate, sample } = library.info();
  const omissions = omissionsOf(report.gaps, report.draft, library, locale).map((each) => html`<li>${each}</li>\n`);
  const facts = [
    say.checked(shortDate(day)),
    say.covers(rulings, acts),
    lastDate && say.newestRuling(shortDate(lastDate)),
  ];
  const counts = VERDICTS.map((verdict) => {
    const count = entries.filter((entry) => entry.verdict === verdict).length;
    return (
      count > 0 && html`<li class="${verdict}">${say.verdicts[verdict]} · <span class="verdict">${count}</span></li>`
    );
  });
  const urgent = ["error", "warning"].flatMap((verdict) => entries.filter((entry) => entry.verdict === verdict));
  const links = urgent.map((entry) => html`<li class="${entry.verdict}">${heading(report, entry, true)}</li>\n`);
  const unread = report.findings
    .filter(({ citation }) => !citation)
    .map(({ start, severity, message }) => {
      const place = html`<span class="aside">· ${report.locate(start).name(locale)}</span>`;
      return html`<li class="${severity}"><span class="verdict">${message}</span> ${place}</li>\n`;
    });
  return html`<!doctype html>
<html lang="${locale}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${say.title} · ${name}</title>
${STYLE}
</head>
<body>
<header>
<h1>${say.title} <span class="aside">· ${name}</span></h1>
<p class="aside">${facts.filter(Boolean).join(" · ")}</p>
${sample && html`<p><strong>${say.sample}</strong></p>`}
<ul class="counts">${counts}</ul>
<p class="aside">${say.meaning}</p>
${report.read && html`<p class="aside">${READER[locale].verdict(report.read.reader)}. ${READER[locale].caveat}</p>`}
${shownAnyway(report.hidden, locale).map((each) => html`<p class="aside">${each}</p>`)}
${omissions.length > 0 && html`<h2>${say.omissions}</h2>\n<ul class="skipped verdict">\n${omissions}</ul>`}
</header>
<main>
${urgent.length + unread.length > 0 && html`<h2>${say.attention}</h2>\n<ul>\n${links}${unread}</ul>`}
<h2>${say.citations}</h2>
${entries.length > 0 ? entries.map((entry) => entryHtml(report, entry)) : html`<p>${say.noCitations}</p>`}
<h2>${say.suggestions}</h2>
${suggestionsHtml(report)}
</main>
</body>
</html>
`.source;
}

function entriesOf({ draft, library, locale, findings, gaps }: Report): Entry[] {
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
      ...judge(occurrence.citation, own, library, occurrence.language, skipped.length > 0),
      skipped,
    };
  });
}

function heading({ draft, locale, locate }: Report, { citation, index, verdict }: Entry, linked = false): Html {
  const written = wordsOf(draft, citation).trim();
  const name = linked ? html`<a href="#c${index + 1}">${written}</a>` : written;
  const place = html`<span class="aside">· ${locate(citation.start).name(locale)}</span>`;
  return html`<span class="verdict">${REPORT[locale].verdicts[verdict]}</span> · ${name} ${place}`;
}

function entryHtml(report: Report, entry: Entry): Html {
  const say = REPORT[report.locale];
  const { index, verdict, findings, unconfirmed, skipped } = entry;
  const missing = skipped.map(({ code }) => checkName(code, report.locale));
  // "Not in your library" and a link would suggest that there is such a ruling.
  const hasSource = ![...findings, ...skipped].some(
    ({ code }) => code === "ruling-impossible" || code === "ruling-inner-page",
  );
  return html`<article id="c${index + 1}" class="${verdict}">
<h3>${heading(report, entry)}</h3>
${contextHtml(entry)}
${findings.map((finding) => findingHtml(finding, entry))}
${readerHtml(report, entry)}
${missing.length > 0 && html`<p class="verdict">${say.skippedHere(missing.join("; "))}</p>`}
${unconfirmed.length > 0 && html`<p>${say.unconfirmed(unconfirmed.map((detail) => say.details[detail]).join("; "))}</p>`}
${hasSource && sourceHtml(entry)}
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

function findingHtml({ severity, message, fixes, evidence }: Finding, { locale, language }: Entry): Html {
  const labels = fixes.map(({ label }, at) => html`${at > 0 && " · "}<strong>${label}</strong>`);
  return html`<div class="block ${severity}">
<p class="verdict">${message}</p>
${fixes.length > 0 && html`<p>${REPORT[locale].fixes} ${labels}</p>`}
${evidence.map(({ citation, text }) => html`<p><span class="aside">${citation}</span> ${quoted(shorten(text, LONGEST_SENTENCE), language)}</p>`)}
</div>`;
}

/** The citation in its sentence, or in its footnote below the sentence on which that hangs. */
function contextHtml({ draft, citation, sentence, language }: Entry): Html {
  const note = sentence?.footnotes.find(({ start, end }) => start <= citation.start && citation.start < end);
  const around = note ?? sentence ?? citation;
  const [start, end] = [Math.max(around.start, citation.start - CONTEXT), Math.min(around.end, citation.end + CONTEXT)];
  const apart = note ? [] : (sentence?.footnotes ?? []);
  const before = wordsOf(draft, { start, end: citation.start }, apart);
  const after = wordsOf(draft, { start: citation.end, end }, apart);
  const host = note && sentence && html`<p>${shorten(sentence.text, LONGEST_SENTENCE)}</p>`;
  const own = html`${start > around.start && `${OMISSION} `}${before}<mark>${wordsOf(draft, citation)}</mark>${after}`;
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
  const open = !["found", "partial", "skipped"].includes(entry.verdict);
  return html`<details${open && html` open`}><summary>${REPORT[entry.locale].source}</summary>
<div class="source">${cardHtml(sourceCard(entry))}</div></details>`;
}

function sourceCard({ citation, library, draft, language, locale }: Entry): Card {
  const say = messagesAbout(library.info(), locale);
  if (citation.kind === "ruling")
    return rulingCard(citation, explainRuling(library, citation, language), language, say, SOURCE_LENGTH);
  const provision = library.resolve(citation);
  const explanation = explainProvision(library, provision, language, SOURCE_LENGTH);
  return provisionCard(provision, explanation, { draft, language, say });
}

function suggestionsHtml({ draft, library, locale, suggestions, locate }: Report): Html {
  const [say, common] = [REPORT[locale], messagesAbout(library.info(), locale)];
  if (!suggestions) return html`<p>${say.notSearched}</p>`;
  const { sentences, failure } = suggestions;
  const articles = sentences.map(({ sentence, results }) => {
    const language = draft.languageOf(sentence);
    const card = results.map((result) =>
      suggestionBlock({ ...result, cited: false }, language, common, { sentence: sentence.text }),
    );
    return html`<article>
<h3><span class="aside">${locate(sentence.start).name(locale)}</span></h3>
<blockquote lang="${language}"><p>${shorten(sentence.text, LONGEST_SENTENCE)}</p></blockquote>
${card.length > 0 ? html`<div class="source">${cardHtml(card)}</div>` : html`<p class="aside">${say.nothingFor}</p>`}
</article>
`;
  });
  const remark = failure ? common.searchFailed(failure) : articles.length > 0 ? common.meaning : say.noSuchSentence;
  return html`<p${!failure && html` class="aside"`}>${remark}</p>\n${articles}`;
}
