import { formatDate } from "../citations/dates";
import type { RulingCitation } from "../citations/types";
import { yearOfDocket } from "../citations/years";
import { shortDate } from "../drafting/messages";
import type { Ruling } from "../library/types";
import type { Finding, Fix } from "./finding";
import { rulingsUnder } from "./memory";
import { SAY } from "./messages";
import { listAround, withReplaced } from "./rewrite";
import { found, type Site } from "./site";

/** The Court gives its interim orders the number of the case, and few of them are published. */
const ORDER = /verfügung|beschluss|zwischen|teilurteil|ordonnance|incidente|decreto|ordinanza/i;
const REACH = 60;
const NUMERIC_DATE = /(?<![\d/])(\d\d?\.\s?\d\d?\.\s?\d{4})/d;
const WRITTEN_DATE = /((?:del\s+|dell'\s*)?(?<![\d/])\d\d?\s?(?:\.|er|[°ºo])?\s*\p{L}+\.?\s*\d{4})/du;

/** The stored decision that a citation means. None where it may mean an order that the library lacks. */
export function citedDecision(site: Site<RulingCitation>): Ruling | undefined {
  const { ruling: key, date } = site.citation;
  const all = rulingsUnder(site.library, key);
  const dated = date === undefined ? undefined : all.find((ruling) => ruling.date === date);
  if (dated || key.startsWith("BGE ")) return dated ?? all[0];
  return all.length === 1 && !speaksOfOrder(site) ? all[0] : undefined;
}

/** Whether the date behind a docket number is the ruling's. */
export function checkDate(site: Site<RulingCitation>): Finding[] {
  const { ruling: docket, date } = site.citation;
  if (date === undefined) return [];
  const stored = rulingsUnder(site.library, docket).map((ruling) => ruling.date);
  if (stored.includes(date) || listAround(site)[0] !== site.citation) return [];
  const say = SAY[site.locale];
  const dates = stored.filter((each) => each !== null);
  if (dates.length > 0 && dates.length === stored.length && !speaksOfOrder(site)) {
    const message = say.otherDate(docket, dates.map(shortDate).join(", "), shortDate(date));
    return [found(site, "ruling-date", "warning", message, { fixes: dates.flatMap((each) => withDate(site, each)) })];
  }

  // The number's year is that in which the case came in, at the turn of a year give or take a few days.
  const isTooEarly = docket.includes("_") && Number(date.slice(0, 4)) < (yearOfDocket(docket) ?? 0);
  const isInCalendar = new Date(date).getUTCDate() === Number(date.slice(8));
  const isToCome = Date.parse(date) > Date.now() + 2 * 86_400_000;
  if (isTooEarly) return [found(site, "ruling-date", "warning", say.beforeFiling(docket, shortDate(date)))];
  return isInCalendar && !isToCome ? [] : [found(site, "ruling-date", "warning", say.noSuchDay(shortDate(date)))];
}

function speaksOfOrder({ draft, citation, index }: Site<RulingCitation>): boolean {
  const from = Math.max(citation.start - REACH, draft.citations[index - 1]?.end ?? 0);
  // What stands before a bracket is her own sentence, which may well be about an order of another authority.
  return ORDER.test(draft.prose.slice(from, citation.end).replace(/^[\s\S]*[(;]\s*(?=\p{L})/u, ""));
}

function withDate(site: Site, date: string): Fix[] {
  const { draft, citation, language } = site;
  const numeric = withReplaced(site, NUMERIC_DATE, [shortDate(date)], shortDate(date));
  if (numeric.length > 0) return numeric;
  const written = draft.prose.slice(citation.start, citation.end);
  // A citation keeps its own language, even in a draft of another.
  const italian = /\bdel(?:\s+|l['’]\s*)\d/.test(written);
  const words =
    formatDate(date, italian ? "it" : /\bdu\s+\d/.test(written) ? "fr" : /\bvom\s/.test(written) ? "de" : language) ??
    date;
  const article = !italian ? "" : /^(?:8|11) /.test(words) ? "dell'" : "del ";
  return withReplaced(site, WRITTEN_DATE, [article + words], words);
}
