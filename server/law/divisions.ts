// Which docket numbers the Federal Supreme Court has given in which years. docs/checking.md names the sources.
import type { DocketParts } from "./docket-key";
import { yearOfDocket } from "./years";

/** Without a first year it goes back to the start of this numbering; without a last one it goes on. */
export type Period = readonly [first: number | null, last: number | null];

const SINCE_BGG: Period = [2007, null];
/** The last cases under the former procedure came in 2007. */
const BEFORE_BGG: Period = [null, 2007];
/** The second criminal division opened in July 2023, and renumbered the pending cases that it took over. */
const SEVENTH: Period = [2021, null];
export const SEVENTH_OPENED = "2023-07-01";

const PERIODS: readonly [division: RegExp, Period][] = [
  [/^[45]A$/, [null, null]],
  [/^(?:[1289]C|6B|[1245689][DEFG]|1[1-5][A-Z])$/, SINCE_BGG],
  [/^1B$/, [2007, 2023]],
  [/^(?:[126][AP]|[45][CP]|1[ES]|6S|7B|8G|9X|[A-Z])$/, BEFORE_BGG],
  [/^7[BDEFG]$/, SEVENTH],
];
/** A handful a year: late cases under the former procedure, and those of a kind that the division seldom hears. */
const STRAY = { before: /^(?:[12]C|[124-9][AEGPSX]|[45]B)$/, since: /^(?:[126][AP]|[456]C|[45]P|6S|[124-9][T-Z])$/ };
const MOST_STRAYS = 20;

/** The years in which a division gave numbers regularly. None where the Court never had it. */
export function periodsOf(division: string): Period[] {
  return PERIODS.filter(([letters]) => letters.test(division)).map(([, period]) => period);
}

export function wasSitting({ division, number, year: written }: Omit<DocketParts, "joint">): boolean {
  const year = yearOfDocket(`/${written}`) ?? 0;
  if (periodsOf(division).some(([first, last]) => (first ?? year) <= year && year <= (last ?? year))) return true;
  return number <= MOST_STRAYS && (year < 2007 ? STRAY.before : STRAY.since).test(division);
}

/** Those that give hundreds of numbers a year, or did. */
export const LARGE_DIVISIONS: readonly string[] = "1B 1C 2C 4A 5A 6B 7B 8C 9C 1A 1P 2A 2P 4C 4P 5C 5P 6P 6S".split(" ");
