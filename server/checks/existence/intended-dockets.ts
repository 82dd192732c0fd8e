import { LARGE_DIVISIONS, wasSitting } from "../../law/divisions";
import { docketKey } from "../../law/docket-key";
import type { Garbled, RulingCitation } from "../../law/types";
import { FIRST_YEAR } from "../../law/years";
import type { Library } from "../../library/library";
import { countCiting } from "../../library/read/outlines";
import type { Fix } from "../finding";
import { OFFERED, slipsOf } from "../fit";
import { asGuesses } from "../guess";
import { remembered } from "../memory";
import type { Occurrence } from "../occurrence";
import { rulingsCitedIn } from "../rulings/intended";
import { withReplaced } from "../rulings/rewrite";
import { newestVolume } from "../rulings/series";

type Written = Extract<Garbled, { division: string }>;

/** Few cases take longer. */
const LONGEST_CASE = 3;
const DOCKET = /(\d\d?[A-Za-z][_. -]{0,2}\d+ ?\/ ?\d+)/d;

export function thisYear(library: Library): number {
  return newestVolume(library) + FIRST_YEAR - 1;
}

/** The judgments one slip away that the library or the draft knows, or else the only one that can be meant. */
export function intendedDockets(occurrence: Occurrence<RulingCitation>, written: Written): Fix[] {
  const { library, draft, citation } = occurrence;
  const { date, garbled } = citation;
  const { mended, known } = remembered(library, "intended dockets", `${citation.ruling} ${date}`, () => {
    const keys = (all: Written[]): string[] => [...new Set(all.flatMap((each) => keyIfPossible(library, each, date)))];
    const mended = keys(mendings(written, thisYear(library)));
    const numbers = garbled ? [] : slipsOf(written.number).map((slip) => ({ ...written, number: String(slip) }));
    const isOfDate = (key: string): boolean => library.rulings(key).some((ruling) => ruling.date === date);
    const ofDate = [...mended, ...keys(numbers)].filter(isOfDate);
    // Without a date to agree on, a slip away from one number lie dozens of real ones.
    const isKnown = (key: string): boolean =>
      (date === undefined && library.rulings(key).length > 0) ||
      (library.rulings(key).length === 0 && countCiting(library, key, undefined, 1) > 0);
    return { mended, known: ofDate.length > 0 ? ofDate : garbled ? mended.filter(isKnown) : [] };
  });
  const inDraft = mended.filter((key) => garbled && rulingsCitedIn(draft.citations).has(key));
  const isYearAtFault = garbled !== undefined || Number(written.year) > thisYear(library);
  const likely = [inDraft, known, isYearAtFault && mended.length === 1 ? mended : []].find(({ length }) => length > 0);
  const fixes = (likely ?? []).slice(0, OFFERED).flatMap((key) => withName(occurrence, key, DOCKET));
  return asGuesses(occurrence, fixes);
}

/** The citation with another name of a ruling in place of the faulty one, or of what `otherwise` finds. */
export function withName(occurrence: Occurrence<RulingCitation>, name: string, otherwise?: RegExp): Fix[] {
  // Where markup escapes a mark, the prose has a space in its place.
  const written = occurrence.citation.misspelt?.replace(/\s+|[^\p{L}\d]/gu, (mark) =>
    mark.trim() ? `\\s*[\\${mark}]?(?:\\s*(?=\\d))?` : "\\s+",
  );
  const pattern = written ? new RegExp(`(${written})`, "d") : otherwise;
  return pattern ? withReplaced(occurrence, pattern, [name], name) : [];
}

/** What differs from the written name in its division or in its year. */
function mendings(written: Written, newest: number): Written[] {
  const { division, number, year } = written;
  const isYear = (each: number): boolean => each >= 1980 && each <= newest;
  if (isYear(Number(year))) {
    const isWhole = /^\d[A-Z]$/.test(division);
    const shared = (other: string): number => [...other].filter((sign) => division.includes(sign)).length;
    const divisions = LARGE_DIVISIONS.filter((other) => shared(other) >= (isWhole ? 1 : Math.min(2, division.length)));
    const years = isWhole ? slipsOf(year).filter(isYear) : [];
    return [
      ...divisions.map((other) => ({ ...written, division: other })),
      ...years.map((other) => ({ ...written, year: String(other) })),
    ];
  }
  if (year) {
    const years = slipsOf(year.replace(/\D/g, "")).filter(isYear);
    return years.map((other) => ({ ...written, year: String(other) }));
  }
  // The slash is lost, or has become a digit: `6B_29512019`.
  const [, head, tail] = /^(\d+)((?:19|20)\d\d)$/.exec(number) ?? [];
  if (head) return [head, head.replace(/(?<=\d)[17]$/, "")].map((each) => ({ division, number: each, year: tail }));
  return Array.from({ length: newest - 1999 }, (_, back) => ({ ...written, year: String(newest - back) }));
}

function keyIfPossible(library: Library, written: Written, date: string | undefined): string[] {
  const parts = { ...written, joint: "_", number: Number(written.number) };
  const taken = Number(date?.slice(0, 4) ?? written.year) - Number(written.year);
  const isPossible =
    parts.number < 2000 &&
    wasSitting(parts) &&
    taken >= 0 &&
    taken <= LONGEST_CASE &&
    +written.year <= thisYear(library);
  const key = isPossible ? docketKey(parts) : undefined;
  return key ? [key] : [];
}
