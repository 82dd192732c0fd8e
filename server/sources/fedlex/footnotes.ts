import { paragraphNumbers } from "./labels";
import { descendants, type Element, textOf } from "./xml";

/** A day on which a wording came into force, by a footnote. */
export interface Amendment {
  day: string;
  /** Where the footnote gives the day for some paragraphs only. */
  paragraphs?: string[];
  /** What carries the footnote was added on that day. */
  adds?: true;
}

/** How each month begins in German, French and Italian, written out or cut short. */
const MONTHS = [
  /^(?:jan|gen)/,
  /^f[eé][bv]/,
  /^m[aä]r/,
  /^a[pv]r/,
  /^ma[ig]/,
  /^(?:jun|juin|giu)/,
  /^(?:jul|juil|lug)/,
  /^a(?:ug|o[uû]|go)/,
  /^se[pt]/,
  /^o[kct]t/,
  /^nov/,
  /^d[eéi][zc]/,
];
const DATE = /(\d{1,2})\s?(?:\.|er|[°ºo])?\s?(\p{L}{3,9})\.?\s?(\d{4})/gu;
const IN_FORCE = /in Kraft|mit Wirkung|en vigueur|avec effet|in vigore|con effetto/i;
const ADDED = /^\s*(?:Eingefügt|Introduite?s?|Introdott[oiae]) /;
/** What stands right before the first day of a wording, and never before the date of an act or the last day. */
const FROM =
  /(?:seit|(?:Kraft|Wirkung) (?:vom|ab|am)|getreten am|depuis|dès|(?<!entrée en )vigueur (?:du|le)|effet (?:au|du)|(?:vigore|effetto) (?:il|dal|dall['’]))(?: dem| le)?\s?$/;
/** The opening of `, Abs. 2 und 3 in Kraft seit` and `, les al. 1 et 3 en vigueur depuis le`. */
const SOME_PARAGRAPHS = /^\s*(?:[,;]|und|et|e)\s+(?:(?:die|les|i|il)\s+|l['’])?(?:Abs|al|cpv)\.\s*(.*)/;

/** The amendments that the footnotes anywhere in an element report. */
export function amendmentsIn(element: Element | undefined): Amendment[] {
  return descendants(element, "authorialNote").flatMap((note) => readFootnote(textOf(note)));
}

/** `Fassung gemäss Ziff. I des BG vom 19. Juni 2015, in Kraft seit 1. Jan. 2018 (AS 2016 1249).` */
export function readFootnote(footnote: string): Amendment[] {
  const text = footnote.replace(/\([^()]*\)/g, "");
  if (!IN_FORCE.test(text)) return [];
  const amendments: Amendment[] = [];
  let end = 0;
  for (const date of text.matchAll(DATE)) {
    const [written, day, monthName, year] = date;
    const month = MONTHS.findIndex((name) => name.test(monthName.toLowerCase())) + 1;
    if (month === 0) continue;
    const clause = text.slice(end, date.index);
    end = date.index + written.length;
    if (!FROM.test(clause)) continue;
    const named = SOME_PARAGRAPHS.exec(clause)?.[1];
    amendments.push({
      day: `${year}-${String(month).padStart(2, "0")}-${day.padStart(2, "0")}`,
      ...(amendments.length === 0 && ADDED.test(text) && { adds: true }),
      ...(named && { paragraphs: paragraphNumbers(named) }),
    });
  }
  return amendments;
}
