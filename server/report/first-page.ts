// The points to make. Each takes a line or two, and opens to its sentence and evidence.
import type { Finding } from "../checks/finding";
import { ownHolding } from "../features/holding";
import { rulingLink } from "../features/links";
import { type Group, POINTS } from "../messages/checks/kinds";
import { FIRST_PAGE } from "../messages/checks/points";
import { quoted } from "../text/quotation-marks";
import { shorten } from "../text/shorten";
import { contextHtml, type Entry, findingHtml, linkOf } from "./entries";
import { type Html, html } from "./html";
import { LACKING, lackingIn, type Point, pointsIn } from "./points";
import type { Report } from "./report";

const GROUPS = [...POINTS, "omitted"] as const;
/** So many points fill a page. Each group shows its first few whatever the others take. */
const ROWS = { page: 16, least: 2, omitted: 3 };
const MOST_NAMES = { unknown: 6, provision: 4, listed: 0 };
const MOST_PLACES = 2;
const LONGEST_LINE = 190;

type Entries = ReadonlyMap<unknown, Entry>;

export function firstPageHtml(report: Report, entries: Entries): Html {
  const say = FIRST_PAGE[report.locale];
  const lacking = lackingIn(entries.values());
  const groups = GROUPS.map((group) => {
    const points = pointsIn(group, report.findings, entries);
    const names = group === "unverified" ? LACKING.reduce((sum, lack) => sum + lacking[lack].size, 0) : 0;
    return { group, points, count: points.length + names, shown: Math.min(points.length, ROWS.least) };
  }).filter(({ count }) => count > 0);
  let room = groups.reduce((rest, { shown }) => rest - shown, ROWS.page);
  for (const each of groups) {
    const most = Math.min(each.points.length, each.group === "omitted" ? ROWS.omitted : ROWS.page);
    const further = Math.max(0, Math.min(most - each.shown, room));
    each.shown += further;
    room -= further;
  }

  const counts = groups.map(
    ({ group, count }) =>
      html`<li class="${group}"><a href="#${group}"><strong>${count}</strong> ${say.groups[group]}</a></li>`,
  );
  const sections = groups.map(({ group, points, shown }) => {
    const rows = points.map((point) => pointHtml(report, point, entries));
    const lists = LACKING.map((lack) => lackHtml(report, say.lacking[lack], lacking[lack], MOST_NAMES[lack]));
    return html`<section id="${group}" class="${group}">
<h2>${say.groups[group]}${group === "unverified" && html` <span class="aside">· ${say.mayBeRight}</span>`}</h2>
${rows.slice(0, shown)}${rows.length > shown && html`<details class="more printed"><summary>${say.more(rows.length - shown)}</summary>\n${rows.slice(shown)}</details>`}
${group === "unverified" && lists}
</section>
`;
  });
  const isClean = entries.size > 0 && groups.every(({ group }) => group === "omitted" || group === "unverified");
  return html`${groups.length > 0 && html`<ul class="counts">${counts}</ul>`}
${isClean && html`<p class="clean">${say.nothing}</p>`}
${sections}`;
}

/** A group that has no place on the first page. */
export function foldedHtml(report: Report, group: Group, entries: Entries): Html | false {
  const rows = pointsIn(group, report.findings, entries).map((point) => pointHtml(report, point, entries));
  const title = `${FIRST_PAGE[report.locale].groups[group]} (${rows.length})`;
  return rows.length > 0 && html`<details class="rest printed"><summary>${title}</summary>\n${rows}</details>`;
}

function pointHtml(report: Report, point: Point, entries: Entries): Html {
  const [finding] = point;
  const entry = entries.get(finding.citation);
  const line =
    finding.code === "authority-omitted" ? omittedHtml(report, finding) : shorten(finding.message, LONGEST_LINE);
  const isWhole = finding.code === "authority-omitted" || line === finding.message;
  const places = point.length > MOST_PLACES && html`<p class="aside">${placesOf(report, point, point.length)}</p>`;
  const followUp = entry?.citation.kind === "ruling" && !entry.library.ruling(entry.citation.ruling) && linkOf(entry);
  return html`<details class="point"><summary><span class="place">${placesOf(report, point, MOST_PLACES)}</span> <span>${line}${followUp && html` <a href="${followUp.url}" rel="noreferrer">${followUp.text}</a>`}</span></summary>
<div>${contextHtml(report.draft, finding)}${places}${findingHtml(report, finding, !isWhole)}</div></details>
`;
}

function omittedHtml({ draft }: Report, { start, message, evidence }: Finding): Html | string {
  const { citation, passage } = evidence[0] ?? {};
  const sentence = draft.sentenceAt(start);
  const language = draft.languageOf(sentence);
  const holding = passage && ownHolding(passage, language, sentence?.text ?? "");
  if (!holding) return message;
  const url = rulingLink(passage.ruling, language);
  const name = url ? html`<a href="${url}" rel="noreferrer">${citation}</a>` : citation;
  return html`<strong>${name}</strong> ${quoted(holding.shown, language)}`;
}

/** Each name is the link by which she can look it up. */
function lackHtml(report: Report, title: string, lacking: Map<string, Entry[]>, most: number): Html | false {
  const names = [...lacking].map(([name, own]) => {
    const url = linkOf(own[0])?.url;
    const places = placesOf(
      report,
      own.map(({ citation }) => citation),
      1,
    );
    return html`<li>${url ? html`<a href="${url}" rel="noreferrer">${name}</a>` : name} <span class="aside">(${places})</span></li> `;
  });
  const [shown, rest] = names.length <= Math.max(most, 2) ? [names, []] : [names.slice(0, most), names.slice(most)];
  const label = shown.length > 0 ? FIRST_PAGE[report.locale].more(rest.length) : `${title} ${rest.length}`;
  return html`${shown.length > 0 && html`<div class="names">${title} <ul>${shown}</ul></div>`}
${rest.length > 0 && html`<details class="more names"><summary>${label}</summary><ul>${rest}</ul></details>`}`;
}

function placesOf({ locate, locale }: Report, spans: readonly { start: number }[], most: number): string {
  const places = [...new Set(spans.map(({ start }) => locate(start).name(locale)))];
  return places.slice(0, most).join("; ") + (places.length > most ? `; +${places.length - most}` : "");
}
