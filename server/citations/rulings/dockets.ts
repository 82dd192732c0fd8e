// A judgment by its docket number, or by those of the joined cases that it decides.
import { type DocketParts, docketKey, docketParts } from "../../law/docket-key";
import type { RulingCitation } from "../../law/types";
import { Phrases } from "../../text/phrases";
import type { Read, Tokens } from "../../text/tokens";
import { readDate } from "../dates";
import { isOtherNumber } from "./other-numbers";
import { readOwnList, readPlaces } from "./pinpoints";
import { cite, OF_THE_COURT, readDocketNumber } from "./reader";

/** One docket number, whose tokens go from `first` up to `next`. */
interface Listed extends Read<string> {
  first: number;
}

const AND = Phrases.set(", | / | - | + | & | und | u. | sowie | bis | et | à | e");
const MOST_JOINED = 40;
/** Without a common date, only numbers so close together are taken for one judgment's. */
const NEIGHBOURS = 30;

/** `4A_123/2020`, `4C.263/2001`, `I 732/06`, with the date and the Erwägungen behind it. */
export function readDocket(tokens: Tokens): Read<RulingCitation[]> | undefined {
  const own = readNumbers(tokens, 0);
  if (own.length === 0 || isOtherNumber(tokens.source, tokens.at(0).start, tokens.at(lastOf(own).next - 1).end))
    return undefined;
  const joined = withJoined(tokens, own);
  const tail = readTail(tokens, lastOf(joined));
  const isOne = joined === own || tail.value[0].date !== undefined || areNeighbours(joined);
  const [numbers, { value: last, next }] = isOne ? [joined, tail] : [own, readTail(tokens, lastOf(own))];
  const { consideration, date, unpublished } = last[0];
  const citations: RulingCitation[] = [];
  for (const { value: ruling, first, next } of numbers.slice(0, -1)) {
    cite(tokens, { ruling, date }, first, next, [{ consideration, unpublished, first, next }], citations);
    lastOf(citations).joined = true;
  }
  return { value: [...citations, ...last], next };
}

/** The citations of a docket number, with what stands behind it. */
export function readTail(tokens: Tokens, { value: ruling, first, next: end }: Listed): Read<RulingCitation[]> {
  const behindCourt = OF_THE_COURT.skip(tokens, end);
  const date = readDate(tokens, tokens.skip(behindCourt, ",")) ?? readBracketedDate(tokens, behindCourt);
  const behind = date?.next ?? behindCourt;
  const citations: RulingCitation[] = [];
  const bracket = first === 0 ? bracketBehindDate(tokens, behind) : undefined;
  const places = bracket === undefined ? readPlaces(tokens, behind) : readOwnList(tokens, behind + 1);
  // "4A_1/2020 E. 2 vom 3. März 2021"
  const last = places.at(-1);
  const lateDate = last && !date && !tokens.isNumber(last.next) ? readDate(tokens, last.next) : undefined;
  if (last && lateDate) last.next = lateDate.next;
  const next = cite(tokens, { ruling, date: (date ?? lateDate)?.value }, first, behind, places, citations);
  // A span that takes the closing bracket takes the opening one too.
  if (bracket !== undefined && places.length > 0) citations[0].start = bracket;
  return { value: citations, next };
}

function readBracketedDate(tokens: Tokens, index: number): Read<string> | undefined {
  const date = tokens.text(index) === "(" ? readDate(tokens, index + 1) : undefined;
  return date && tokens.text(date.next) === ")" ? { ...date, next: date.next + 1 } : undefined;
}

/** Where the bracket opens in `Urteil vom 3. März 2021 (4A_123/2020) E. 2.1`, whose Erwägung stands outside it. */
function bracketBehindDate(tokens: Tokens, behind: number): number | undefined {
  const { start } = tokens.at(0);
  const before = tokens.source.slice(Math.max(0, start - 12), start);
  return /^[)\]]$/.test(tokens.text(behind)) && /(?:19|20)\d\d\s*[([]$/.test(before) ? start - 1 : undefined;
}

/** The list with the numbers behind it that may be of the same judgment. */
function withJoined(tokens: Tokens, own: Listed[]): Listed[] {
  let all = own;
  while (all.length < MOST_JOINED) {
    const { value, next } = lastOf(all);
    const behindComma = tokens.skip(next, ",");
    const at = AND.skip(tokens, behindComma);
    const more = at > next ? readNumbers(tokens, at, partsOf(value)) : [];
    if (more.length === 0 || !mayBeJoined(value, more[0].value)) break;
    all = [...all, ...more];
  }
  return all;
}

/** One number, or several that share their year: `2C_7 und 8/2016`, `6B_24/25/2019`. Of a range it gives both ends. */
function readNumbers(tokens: Tokens, start: number, before?: DocketParts): Listed[] {
  const whole = readDocketNumber(tokens, start);
  const goesOn = whole && tokens.text(whole.next) === "/" && tokens.text(whole.next - 1).length < 4;
  if (whole && !(goesOn && !/^[A-Z]$/.test(tokens.text(whole.next + 2)))) return [{ ...whole, first: start }];

  const open: (Omit<DocketParts, "year"> & Omit<Listed, "value">)[] = [];
  let division = before?.division;
  for (let first = start; open.length < MOST_JOINED; ) {
    const hasDivision =
      tokens.isNumber(first) && /^[A-Za-z]$/.test(tokens.text(first + 1)) && /^[_.]$/.test(tokens.text(first + 2));
    if (hasDivision) division = tokens.slice(first, first + 2).toUpperCase();
    const at = hasDivision ? first + 3 : first;
    if (!division || !tokens.isNumber(at) || tokens.text(at).length > 4) break;
    open.push({ division, joint: "_", number: Number(tokens.text(at)), first, next: at + 1 });
    const year = tokens.text(at + 1) === "/" ? tokens.text(at + 2) : "";
    if (/^(?:19|20)\d\d$/.test(year)) {
      lastOf(open).next = at + 3;
      const listed = open.map((each) => ({ ...each, value: docketKey({ ...each, year }) ?? "" }));
      return listed.every(({ value }) => value) ? listed : [];
    }
    first = AND.skip(tokens, at + 1);
    if (first === at + 1) break;
  }
  return whole ? [{ ...whole, first: start }] : [];
}

/** One division decides joined cases, and they came in at about the same time. */
function mayBeJoined(one: string, other: string): boolean {
  const [a, b] = [partsOf(one), partsOf(other)];
  const benchOf = ({ division }: DocketParts): string => division.replace(/(?<=\d)\D+/, "").replace(/[89]/, "8");
  return one !== other && benchOf(a) === benchOf(b) && Math.abs(Number(a.year) - Number(b.year)) <= 1;
}

function areNeighbours(list: Listed[]): boolean {
  const [first, ...others] = list.map(({ value }) => partsOf(value));
  return others.every(({ year, number }) => year === first.year && Math.abs(number - first.number) <= NEIGHBOURS);
}

function partsOf(key: string): DocketParts {
  return docketParts(key) as DocketParts;
}

function lastOf<T>(list: T[]): T {
  return list[list.length - 1];
}
