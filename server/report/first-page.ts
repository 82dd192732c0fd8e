// The points to make. Each takes a line or two, and opens to its sentence and evidence.
import type { Finding } from "../checks/finding";
import { marginNumberName } from "../draft/places/location";
import { ownHolding } from "../features/holding";
import { rulingLink } from "../features/links";
import { SAY } from "../messages/checks/findings";
import { type Group, POINTS } from "../messages/checks/kinds";
import { FIRST_PAGE } from "../messages/checks/points";
import { SCANS } from "../messages/checks/scans";
import { quoted } from "../text/quotation-marks";
import { shorten } from "../text/shorten";
import type { Locale } from "../text/types";
import { contextHtml, type Entry, findingHtml, linkOf } from "./entries";
import { type Html, html } from "./html";
import { LACKING, lackingIn, type Point, pointsIn } from "./points";
import type { Report } from "./report";

const GROUPS = [...POINTS, "omitted"] as const;
/** So many points fill a page. Each group shows its first few whatever the others take. */
const ROWS = { page: 22, least: 2, omitted: 3 };
const MOST_NAMES = { unknown: 5, provision: 3, listed: 0 };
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
      html`<li class="${group}"><a href="#${group}">${say.groups[group]} <strong>${count}</strong></a></li>`,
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
  const { draft, locale, locate } = report;
  const entry = entries.get(finding.citation);
  const isOmitted = finding.code === "authority-omitted";
  const line = isOmitted ? omittedHtml(report, finding) : lineOf(finding, locale);
  const link = entry?.citation.kind === "ruling" && !entry.library.ruling(entry.citation.ruling) && linkOf(entry);
  const followUp = link && html` <a href="${link.url}" rel="noreferrer">${link.text}</a>`;
  const places = new Set(point.map(({ start }) => locate(start).name(locale)));
  return html`<details class="point"><summary><span class="place">${placesOf(report, point)}</span> <span>${line}${scanHtml([finding], locale)}${followUp}</span></summary>
<div><p class="aside">${[...places].join("; ")}</p>${contextHtml(draft, finding)}${findingHtml(report, finding, !isOmitted && line !== finding.message)}</div></details>
`;
}

/** The message without the sentences that can wait until she opens the point. */
function lineOf({ message }: Finding, locale: Locale): string {
  const { libraryAsOf, perhapsMeant } = SAY[locale];
  const line = [libraryAsOf, perhapsMeant].reduce(
    (rest, template) => {
      const start = rest.lastIndexOf(` ${template("|").split("|")[0]}`);
      return start < 0 ? rest : rest.slice(0, start) + rest.slice(start).replace(/^.*?\.(?= |$)/, "");
    },
    message.replace(` ${SCANS[locale].mark}`, ""),
  );
  return shorten(line, LONGEST_LINE);
}

/** However short the line is cut, it says if it rests on recognised text. */
function scanHtml(findings: readonly Finding[], locale: Locale): Html | false {
  const isRecognised = findings.some(({ message }) => message.includes(SCANS[locale].mark));
  return isRecognised && html` <em class="aside">(${FIRST_PAGE[locale].scan})</em>`;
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
    );
    return html`<li>${url ? html`<a href="${url}" rel="noreferrer">${name}</a>` : name} <span class="aside">(${places})</span>${scanHtml(own[0].findings, report.locale)}</li> `;
  });
  const [shown, rest] = names.length <= Math.max(most, 2) ? [names, []] : [names.slice(0, most), names.slice(most)];
  const label = shown.length > 0 ? FIRST_PAGE[report.locale].more(rest.length) : `${title} ${rest.length}`;
  return html`${shown.length > 0 && html`<div class="names">${title} <ul>${shown}</ul></div>`}
${rest.length > 0 && html`<details class="more names"><summary>${label}</summary><ul>${rest}</ul></details>`}`;
}

/** The first place, by the page and Randziffer under which a pleading is cited, and how many others there are. */
function placesOf({ locate, locale }: Report, spans: readonly { start: number }[]): string {
  const [first, ...others] = new Set(
    spans.map(({ start }) => {
      const { name, page, marginNumber } = locate(start);
      const parts = [
        page && `${FIRST_PAGE[locale].page} ${page}`,
        marginNumber && marginNumberName(marginNumber, locale),
      ];
      return parts.filter(Boolean).join(", ") || name(locale);
    }),
  );
  return others.length > 0 ? `${first} +${others.length}` : first;
}
