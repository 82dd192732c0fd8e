import type { Finding } from "../checks/finding";
import type { Location } from "../draft/places/location";
import type { ParsedDraft } from "../draft/snapshot";
import type { CheckedWhole, Gap } from "../engine/checker";
import { dayRemark } from "../features/day/remarks";
import { suggestionBlock } from "../features/support-card";
import type { Library } from "../library/library";
import { FIRST_PAGE } from "../messages/checks/points";
import { REPORT } from "../messages/checks/report";
import { shortDate } from "../messages/features/cards";
import { messagesAbout } from "../messages/library/filling";
import { READER } from "../messages/reader";
import { shorten } from "../text/shorten";
import type { Locale } from "../text/types";
import { entriesHtml, entriesOf } from "./entries";
import { firstPageHtml, foldedHtml } from "./first-page";
import { cardHtml, type Html, html, STYLE } from "./html";
import { type Hidden, omissionsOf, shownAnyway } from "./omissions";
import type { Suggestions } from "./suggestions";

const LONGEST_SENTENCE = 1200;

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
  /** What else she should know of the file, such as that it is a scan. */
  caveats?: string[];
  read?: CheckedWhole["read"];
  /** Undefined where nothing was searched. */
  suggestions: Suggestions | undefined;
  locate(offset: number): Location;
}

/** One page that needs no other file, runs no script and loads nothing. */
export function reportHtml(report: Report): string {
  const { name, day, locale, draft, library, read } = report;
  const [say, first] = [REPORT[locale], FIRST_PAGE[locale]];
  const entries = entriesOf(report);
  const byCitation = new Map(entries.map((entry) => [entry.citation, entry]));
  const { rulings, acts, lastDate, sample } = library.info();
  const omissions = [...omissionsOf(report.gaps, draft, library, locale), ...(report.caveats ?? [])].map(
    (each) => html`<li>${each}</li>\n`,
  );
  const dated = dayRemark(draft, locale);
  const facts = [
    first.citations(entries.length),
    say.checked(shortDate(day)),
    say.covers(rulings, acts),
    lastDate && say.newestRuling(shortDate(lastDate)),
  ];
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
<p class="aside"><strong>${first.notChecked}</strong> ${read ? first.never : first.neverWithoutReader}</p>
${dated && html`<p class="aside">${dated.message}</p>`}
${omissions.length > 0 && html`<ul class="skipped verdict">\n${omissions}</ul>`}
${read && html`<p class="aside">${READER[locale].verdict(read.reader)}. ${READER[locale].caveat}</p>`}
${shownAnyway(report.hidden, locale).map((each) => html`<p class="aside">${each}</p>`)}
</header>
<main>
${firstPageHtml(report, byCitation)}
${entries.length === 0 && html`<p>${say.noCitations}</p>`}
${foldedHtml(report, "form", byCitation)}
${entries.length > 0 && html`<details class="rest"><summary>${say.citations} (${entries.length})</summary>\n${entriesHtml(report, entries)}</details>`}
<details class="rest"><summary>${say.suggestions}</summary>
${suggestionsHtml(report)}</details>
</main>
</body>
</html>
`.source;
}

function suggestionsHtml({ draft, library, locale, suggestions, locate }: Report): Html {
  const [say, common] = [REPORT[locale], messagesAbout(library.info(), locale)];
  if (!suggestions) return html`<p>${say.notSearched}</p>`;
  const { sentences, failure, passedOver } = suggestions;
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
  return html`<p${!failure && html` class="aside"`}>${remark}</p>\n${articles}${passedOver > 0 && html`<p>${say.passedOver(passedOver)}</p>`}`;
}
