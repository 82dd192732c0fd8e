import { formatDate } from "../../citations/dates";
import { isSupremeKey } from "../../law/courts/keys";
import { SEVENTH_OPENED } from "../../law/divisions";
import { docketsOf, isBgeKey } from "../../law/ruling-id";
import { DAY_MS } from "../../law/today";
import type { RulingCitation } from "../../law/types";
import { yearOfDocket } from "../../law/years";
import type { Ruling } from "../../library/types";
import { EXISTENCE } from "../../messages/checks/existence";
import { SAY } from "../../messages/checks/findings";
import { shortDate } from "../../messages/features/cards";
import type { Finding, Fix } from "../finding";
import { rulingsUnder } from "../memory";
import { found, type Occurrence } from "../occurrence";
import { listAround, withReplaced } from "./rewrite";

/** The Court gives its interim orders the number of the case, and few of them are published. */
const ORDER = /verfügung|beschluss|zwischen|teilurteil|ordonnance|incidente|decreto|ordinanza/i;
const REACH = 60;
const NUMERIC_DATE = /(?<![\d/])(\d\d?\.\s?\d\d?\.\s?(?:\d{4}|(?<=(?:vom|v\.|du|del)\s[\d. ]+)\d\d))(?!\d)/d;
const WRITTEN_DATE = /((?:del\s+|dell'\s*)?(?<![\d/])\d\d?\s?(?:\.|er|[°ºo])?\s*\p{L}+\.?\s*\d{4})/du;

/** The stored decision that a citation means. None where it may mean an order that the library lacks. */
export function citedDecision(occurrence: Occurrence<RulingCitation>): Ruling | undefined {
  const { ruling: key, date } = occurrence.citation;
  const all = isRepeated(occurrence) ? [] : rulingsUnder(occurrence.library, key);
  const dated = date === undefined ? undefined : all.find((ruling) => ruling.date === date);
  if (dated || isBgeKey(key)) return dated ?? all[0];
  // The other courts often decide twice under one number.
  if (date !== undefined && !isSupremeKey(key)) return undefined;
  return all.length === 1 && !speaksOfOrder(occurrence) ? all[0] : undefined;
}

/** Whether the next of the joined numbers names the same stored ruling, and so carries the findings. */
export function isRepeated({ library, draft, citation, index }: Occurrence<RulingCitation>): boolean {
  const next = draft.citations[index + 1];
  if (!citation.joined || next?.kind !== "ruling") return false;
  return rulingsUnder(library, next.ruling).some((ruling) => docketsOf(ruling).includes(citation.ruling));
}

/** Whether the date behind a docket number is the ruling's. */
export function checkDate(occurrence: Occurrence<RulingCitation>): Finding[] {
  const { ruling: docket, date } = occurrence.citation;
  if (date === undefined || occurrence.citation.back) return [];
  const stored = rulingsUnder(occurrence.library, docket).map((ruling) => ruling.date);
  if (stored.includes(date) || listAround(occurrence)[0] !== occurrence.citation) return [];
  const say = SAY[occurrence.locale];
  const dates = stored.filter((each) => each !== null);
  if (dates.length > 0 && dates.length === stored.length && !speaksOfOrder(occurrence)) {
    const message = say.otherDate(docket, dates.map(shortDate).join(", "), shortDate(date));
    // For 3 in 100 citations of Basel's rulings, the library has another decision or a wrong date.
    return [
      found(occurrence, "ruling-date", isSupremeKey(docket) ? "warning" : "info", message, {
        fixes: dates.flatMap((each) => withDate(occurrence, each)),
      }),
    ];
  }

  if (occurrence.citation.joined) return [];
  if (/^7[A-Z]_.*\/202[1-3]$/.test(docket) && date < SEVENTH_OPENED) {
    const message = EXISTENCE[occurrence.locale].beforeDivision(docket, shortDate(date));
    return [found(occurrence, "ruling-date", "warning", message)];
  }
  // The number's year is that in which the case came in, at the turn of a year give or take a few days.
  const year = yearOfDocket(docket) ?? 0;
  const isTooEarly = Number(date.slice(0, 4)) < year && year <= new Date().getFullYear();
  const isInCalendar = new Date(date).getUTCDate() === Number(date.slice(8));
  const isToCome = Date.parse(date) > Date.now() + 2 * DAY_MS;
  if (isTooEarly) return [found(occurrence, "ruling-date", "warning", say.beforeFiling(docket, shortDate(date)))];
  return isInCalendar && !isToCome ? [] : [found(occurrence, "ruling-date", "warning", say.noSuchDay(shortDate(date)))];
}

export function speaksOfOrder({ draft, citation, index }: Occurrence<RulingCitation>): boolean {
  const from = Math.max(citation.start - REACH, draft.citations[index - 1]?.end ?? 0);
  // What stands before a bracket is her own sentence, which may well be about an order of another authority.
  return ORDER.test(draft.prose.slice(from, citation.end).replace(/^[\s\S]*[(;]\s*(?=\p{L})/u, ""));
}

function withDate(occurrence: Occurrence, date: string): Fix[] {
  const { draft, citation, language } = occurrence;
  const numeric = withReplaced(occurrence, NUMERIC_DATE, [shortDate(date)], shortDate(date));
  if (numeric.length > 0) return numeric;
  const written = draft.prose.slice(citation.start, citation.end);
  // A citation keeps its own language, even in a draft of another.
  const italian = /\bdel(?:\s+|l['’]\s*)\d/.test(written);
  const words =
    formatDate(date, italian ? "it" : /\bdu\s+\d/.test(written) ? "fr" : /\bvom\s/.test(written) ? "de" : language) ??
    date;
  const article = !italian ? "" : /^(?:8|11) /.test(words) ? "dell'" : "del ";
  return withReplaced(occurrence, WRITTEN_DATE, [article + words], words);
}
