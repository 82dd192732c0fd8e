// Judgments that cannot exist, and those that hardly do.
import { periodsOf, wasSitting } from "../../law/divisions";
import { type DocketParts, docketParts } from "../../law/docket-key";
import { SUPREME_COURT } from "../../law/ruling-id";
import type { RulingCitation } from "../../law/types";
import { yearOfDocket } from "../../law/years";
import { isInvented } from "../../library/library";
import { type DocketYear, docketYears } from "../../library/read/dockets";
import { countCiting } from "../../library/read/outlines";
import { EXISTENCE } from "../../messages/checks/existence";
import { SAY } from "../../messages/checks/findings";
import type { Finding } from "../finding";
import { awaits, remembered } from "../memory";
import { found, type Occurrence } from "../occurrence";
import { speaksOfOrder } from "../rulings/dockets";
import { intendedDockets, thisYear } from "./intended-dockets";

/** The whole Court gets about 8,000 cases a year, and no division has had 2,000. */
const HIGHEST_NUMBER = 4000;
/** Where so many rulings cite a number, our table is at fault. */
const WITNESSES = 3;
const FEWEST_KNOWN = 20;
/** Of `n` numbers drawn by chance, the highest falls short of the last by the factor 1 + SPREAD / n about once in e^SPREAD. */
const SPREAD = 10;
const LEAST_MARGIN = 1.05;
/** The Court does not publish all its orders, so no year has every number. */
const WHOLE_SHARE = 0.9;
const FEWEST_IN_WHOLE = 100;
/** Joined cases have neighbouring numbers, of which a source may give only one. */
const NEIGHBOURS = 10;
const NAMES_COURT = /_|Bundesgericht|BGer|EVG|[Ff][ée]d[ée]ral|\bS?TFA?\b/;

/** For a judgment that the library lacks: why it cannot exist, or hardly does. */
export function inventedJudgment(occurrence: Occurrence<RulingCitation>): Finding | undefined {
  const { library, draft, citation } = occurrence;
  const { ruling: key } = citation;
  const parts = citation.court === SUPREME_COURT && !isInvented(key) ? docketParts(key) : undefined;
  if (!parts) return undefined;
  const say = (): (typeof EXISTENCE)["de"] => EXISTENCE[occurrence.locale];
  const { division, number } = parts;
  const year = yearOfDocket(key) as number;
  const impossible = (reason: string): Finding =>
    found(occurrence, "ruling-impossible", "error", `${SAY[occurrence.locale].impossible(key)} ${reason}`, {
      fixes: intendedDockets(occurrence, { ...parts, number: String(number) }),
    });
  if (year > thisYear(library)) return impossible(say().yearToCome(year));
  if (number < 1 || number > HIGHEST_NUMBER) return impossible(say().noNumber);
  if (!wasSitting(parts)) {
    // Cantonal courts have such numbers too, but without the underscore.
    const isOurs = NAMES_COURT.test(draft.prose.slice(citation.start, citation.end)) || periodsOf(division).length > 0;
    const witnesses = remembered(library, "witnesses", key, () => countCiting(library, key, undefined, WITNESSES));
    if (!isOurs || witnesses >= WITNESSES) return undefined;
    const periods = periodsOf(division).map(([first, last]) => say().period(first, last));
    return impossible(periods.length > 0 ? say().otherYears(division, periods) : say().noDivision(division));
  }

  const reason = awaits(library, "rulings") ? undefined : doubtOf(occurrence, parts);
  if (!reason) return undefined;
  const fixes = intendedDockets(occurrence, { ...parts, number: String(number) });
  return found(occurrence, "ruling-doubtful", "warning", `${say().doubtful(key)} ${reason}`, { fixes });
}

function doubtOf(occurrence: Occurrence<RulingCitation>, parts: DocketParts): string | undefined {
  const { library, citation } = occurrence;
  const { division, joint, number } = parts;
  const years = remembered(library, "docket years", division + joint, () => docketYears(library, division + joint));
  const [own, next] = [0, 1].map((later) => years.get(Number(parts.year) + later));
  if (!own || own.known.has(number) || own.known.size < FEWEST_KNOWN) return undefined;
  const series = `${division}${joint}…/${parts.year}`;
  const { highest, lastDate } = remembered(library, "docket year", series, () => extentOf(own));

  // Only a library that reaches well into the next year has seen the late numbers of this one.
  const isOver = (next?.known.size ?? 0) >= FEWEST_KNOWN;
  if (isOver && number > highest * Math.max(LEAST_MARGIN, 1 + SPREAD / own.known.size))
    return EXISTENCE[occurrence.locale].tooHigh(series, own.known.size, highest);

  const isWhole = own.stored.size >= Math.max(FEWEST_IN_WHOLE, WHOLE_SHARE * highest);
  // Without a date it may be a pending case; with a later one, a judgment that has yet to arrive.
  const isDue = citation.date !== undefined && citation.date < lastDate;
  if (!isWhole || !isDue || citation.joined || speaksOfOrder(occurrence)) return undefined;
  for (let near = number - NEIGHBOURS; near <= number + NEIGHBOURS; near++)
    if (own.stored.get(near) === citation.date) return undefined;
  return EXISTENCE[occurrence.locale].notInWhole(series, own.stored.size, highest);
}

function extentOf({ stored, known }: DocketYear): { highest: number; lastDate: string } {
  const numbers = [...known].filter((number) => number <= HIGHEST_NUMBER).sort((a, b) => b - a);
  // The rulings' own slips, such as a year in the number's place, stand far above the rest.
  const highest = numbers.find((number, at) => stored.has(number) || number <= 1.3 * (numbers[at + 2] ?? number)) ?? 0;
  return {
    highest,
    lastDate:
      [...stored.values()]
        .map((date) => date ?? "")
        .sort()
        .at(-1) ?? "",
  };
}
