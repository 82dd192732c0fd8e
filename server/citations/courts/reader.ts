// Citations of the other federal courts, of the cantons' and of Strasbourg.
import { courtNumber } from "../../law/courts/keys";
import type { RulingCitation } from "../../law/types";
import { type Read, Tokens } from "../../text/tokens";
import type { Span } from "../../text/types";
import { readDate } from "../dates";
import { isExhibit } from "../rulings/other-numbers";
import { readPlaces } from "../rulings/pinpoints";
import { cite } from "../rulings/reader";
import { WITH_REFERENCES } from "../vocabulary";
import { labelBefore, labelBehind } from "./label";
import { readStrasbourg } from "./strasbourg";
import { likelyOwner, listedOwner, namedOwner, type Owner, tellingOwner } from "./whose";

const YEAR = String.raw`(?:19|20)\d\d`;
/** The ways of writing a docket number, with the usual slips. Of two that match at one place, the earlier counts. */
const SHAPES = [
  String.raw`(?:BVGE|ATAF|DTAF)\s${YEAR}(?:\s[IVX]{1,4})? ?/ ?\d{1,3}|TPF\s${YEAR}\s\d{1,3}`,
  String.raw`[A-Z][A-Z\d]{0,5}(?:[.:] ?${YEAR}[. ] ?|[ -]${YEAR}\.)\d{1,5}(?:-[A-Z]{1,4}\d?)?`,
  String.raw`(?:\d{2,3}\.${YEAR}|\d{3}\.\d\d)\.\d{1,5}`,
  String.raw`[A-Z]{2}\d\d\.\d{6}(?:-[A-Z\d]{3,6})?`,
  String.raw`[A-Z]{2} ?\d{6}(?:[-.][A-Z0](?:/[A-Za-z\d-]{1,8}){0,3}|/U\d{0,2})?`,
  String.raw`[OS]${YEAR}[_ ]?\d{3}`,
  String.raw`[A-F](?:-\s?| )\d{1,5} ?/ ?${YEAR}`,
  String.raw`[A-Z]{1,5} ?/ ?\d{1,5} ?/ ?${YEAR}`,
  String.raw`(?:[A-Z]{2}|[A-Z][a-zéê]{2,7}|\d\d) ?/ ?${YEAR} ?/ ?\d{1,4}`,
  String.raw`(?:OG [A-Z]{1,2}|[A-Z]{1,3}\d?|\d[A-Z]|[A-Z]\d[A-Z]|\d{3})\s(?:${YEAR}|\d\d)\s\d{1,5}`,
  String.raw`[A-Z]{1,4}\s(?:${YEAR}/\d{1,4}|\d{1,3}[/-]${YEAR}|\d\d/\d{3})`,
  String.raw`\d{1,4}/${YEAR}`,
];
const NUMBER = String.raw`(?<![\p{L}\d_])(?:${SHAPES.map((shape) => `(${shape})`).join("|")})(?![\p{L}\d]|[.']\d)`;
const ANY_NUMBER = new RegExp(NUMBER, "gu");
const NEXT_NUMBER = new RegExp(NUMBER, "uy");
const LONGEST_PREFIX = 14;
const LONGEST_NUMBER = 60;
const MOST_JOINED = 20;
/** Between the serial numbers of joined cases. */
const WIDEST_STEP = 300;

/** Inside a number, since many begin as an act's abbreviation or a docket number of the Federal Supreme Court does. */
export const COURT_ANCHOR =
  /(?<!\d)(?:(?:19|20)\d\d(?:[./] ?\d| \/ \d|\s\d|\s[IVX]{1,4} ?\/|_?\d{3})|\d{1,5} ?\/ ?\d\d|\d{6}|(?<=[A-Z\d][\s.])\d\d[\s.]\d|(?<=[A-Z] )\d{1,3}-20)/;
/** Vaud cites by chamber, day and serial number: `CACI 12 mars 2020/123`. */
const BY_DAY = /(?<!\p{L})(CACI|CAPE|CREC|CREP|CCUR|CPF)(?: I{1,2})?,?\s(?:du\s)?(\d\d?(?:er)?\s\p{L}{3,9}\s)$/u;
const BY_DAY_NUMBER = new RegExp(String.raw`(${YEAR}) ?/ ?(\d{1,4})(?!\d)`, "y");
const SERIES_TAIL = new RegExp(String.raw`${YEAR}(?:(?:\s[IVX]{1,4})? ?/ ?|\s)\d{1,3}(?![\d/]|\.\d)`, "y");
const LINK = /^(?:[,;]|und|sowie|et|e|bzw\.)$/;
const JOINS = /^[/&+]$/;
const EACH = /^(?:je|jeweils|alle|beide|tous|entrambe)$/;

interface Written extends Span {
  text: string;
  shape: number;
}

function writtenOf(match: RegExpExecArray, offset = 0): Written {
  const start = offset + match.index;
  return { start, end: start + match[0].length, text: match[0], shape: match.indexOf(match[0], 1) };
}

/** The readings of a number around an anchor, longest first: `BE 200 24 691` is not the number `BE 200 24`. */
function numbersAround(text: string, anchor: number): Written[] {
  const from = Math.max(0, anchor - LONGEST_PREFIX);
  const lead = Math.min(from, 1);
  const window = text.slice(from - lead, anchor + LONGEST_NUMBER);
  const found: Written[] = [];
  ANY_NUMBER.lastIndex = lead;
  for (let match = ANY_NUMBER.exec(window); match; match = ANY_NUMBER.exec(window)) {
    const written = writtenOf(match, from - lead);
    if (written.start > anchor) break;
    if (written.end > anchor) found.push(written);
    ANY_NUMBER.lastIndex = match.index + 1;
  }
  return found.sort((a, b) => b.end - a.end);
}

/** Whatever is shaped like a docket number in a line. */
export function numbersIn(line: string): string[] {
  ANY_NUMBER.lastIndex = 0;
  return Array.from(line.matchAll(ANY_NUMBER), ([written]) => written);
}

/** The tokens start at the anchor. `home` is her canton, and `limit` the end of the citation before. */
export function readOtherCourt(tokens: Tokens, limit: number, home?: string): Read<RulingCitation[]> | undefined {
  const { source } = tokens;
  const anchor = tokens.at(0).start;
  const byDay = readByDay(tokens, limit);
  if (byDay) return byDay;
  for (const written of numbersAround(source, anchor)) {
    if (written.start < limit) continue;
    if (written.shape === 1) return readSeries(tokens, written);
    const before = labelBefore(source, written.start, limit);
    const behind = labelBehind(source, written.end);
    const label = before.courts || !behind.courts ? before : { ...behind, hasNoun: true };
    const next = tokens.indexAt(behind.end);
    const isCited =
      before.hasNoun || readDate(tokens, tokens.skip(next, ",")) || readPlaces(tokens, next)[0]?.consideration;
    const isExact = !/\s/.test(written.text);
    const owner =
      namedOwner(written.text, label, home) ??
      (isExhibit(source, written.start) || label.canton
        ? undefined
        : ((isExact || (isCited && written.shape === 2) ? tellingOwner(written.text) : undefined) ??
          (isCited || /\d-O/.test(written.text) ? likelyOwner(written.text, home) : undefined)));
    if (owner) return readList(tokens, { ...written, start: before.start }, next, owner, before.date);
  }
  return readStrasbourg(tokens, limit);
}

/** A number with all that follows it at the same court: joined cases, and further rulings without a name of their own. */
function readList(
  tokens: Tokens,
  first: Written,
  behind: number,
  firstOwner: Owner,
  lead?: string,
): Read<RulingCitation[]> {
  const citations: RulingCitation[] = [];
  let [written, owner, next] = [first, firstOwner, behind];
  // The bare numbers before this one, and those of them that a slash joins to it.
  let [undated, joined]: RulingCitation[][] = [[], []];
  let dateBefore = lead;
  for (;;) {
    const ruling = `${owner.place} ${courtNumber(owner.place, written.text)}`;
    const further = furtherNumber(tokens, next, written);
    if (further) {
      const [own] = citeAt(tokens, { ruling, date: dateBefore }, written.start, next, owner).value;
      citations.push(own);
      [undated, joined] = [undated, joined].map((earlier) => [...earlier.slice(-MOST_JOINED), own]);
      [written, next] = [further, next + 2];
      continue;
    }
    // Such as a leaf of the case's file: `SG.2015.149/003`.
    while (hasTail(tokens, next)) next += 2;
    const each = tokens.skip(tokens.skip(next, "."), ",");
    const isShared = EACH.test(tokens.text(each));
    const dateAt = isShared ? each + 1 : tokens.text(next) === "." && tokens.text(each) !== "vom" ? next : each;
    const date = readDate(tokens, dateAt);
    const own = citeAt(tokens, { ruling, date: date?.value ?? dateBefore }, written.start, date?.next ?? next, owner);
    for (const other of isShared ? undated : joined) share(other, own.value[0]);
    citations.push(...own.value);

    const isJoined = JOINS.test(tokens.text(own.next));
    const linkAt = WITH_REFERENCES.skip(tokens, tokens.skip(own.next, ","));
    const at = isJoined || LINK.test(tokens.text(linkAt)) ? linkAt + 1 : linkAt;
    NEXT_NUMBER.lastIndex = tokens.at(at).start;
    const match = at > own.next && tokens.at(at).kind !== "end" ? NEXT_NUMBER.exec(tokens.source) : null;
    const following = match && writtenOf(match);
    const isAlike = following?.shape === written.shape;
    const nextOwner = following && listedOwner(following.text, owner, isAlike);
    if (!following || !nextOwner) return { value: citations, next: own.next };
    const isBare = !date && own.next === next;
    undated = isBare ? [...undated.slice(-MOST_JOINED), own.value[0]] : [];
    joined = isBare && isJoined ? [...joined.slice(-MOST_JOINED), own.value[0]] : [];
    [written, owner, dateBefore] = [following, nextOwner, undefined];
    next = tokens.indexAt(written.end, at);
  }
}

function hasTail(tokens: Tokens, at: number): boolean {
  return /^[/&+-]$/.test(tokens.text(at)) && tokens.at(at).glued && /^\d{1,5}$/.test(tokens.text(at + 1));
}

/** A joined case that is given only by its serial number: `VD.2021.281/285`, `VD.2019.7-10`. */
function furtherNumber(tokens: Tokens, at: number, { text, shape }: Written): Written | undefined {
  const [, stem, serial] = /^(.*\d[. ] ?)([1-9]\d*)$/.exec(text) ?? [];
  if (!stem || !hasTail(tokens, at)) return undefined;
  const { start, end } = tokens.at(at + 1);
  const tail = tokens.text(at + 1);
  const step = Number(tail) - Number(serial);
  return tail[0] !== "0" && step > 0 && step <= WIDEST_STEP ? { start, end, text: stem + tail, shape } : undefined;
}

function share(citation: RulingCitation, { date, consideration }: RulingCitation): void {
  if (date) citation.date = date;
  if (consideration) Object.assign(citation, { consideration, canonical: `${citation.ruling} E. ${consideration}` });
}

/** A ruling whose name begins at the offset `start`, with the Erwägungen from the token `next` on. */
function citeAt(
  tokens: Tokens,
  name: Pick<RulingCitation, "ruling" | "date">,
  start: number,
  next: number,
  { court }: Pick<Owner, "court">,
): Read<RulingCitation[]> {
  const citations: RulingCitation[] = [];
  // `Urteil vom 3. Mai 2021 (SB.2020.1) E. 2`, and the bracket that the name has opened.
  const isOpen =
    /^[)\]]$/.test(tokens.text(next)) && /[([][^)\]]*$/.test(tokens.source.slice(start, tokens.at(next).start));
  const behind = isOpen ? next + 1 : next;
  const end = cite(tokens, name, 0, behind, readPlaces(tokens, behind), citations);
  for (const citation of citations) citation.court = court;
  citations[0].start = start;
  return { value: citations, next: end };
}

/** `BVGE 2017 VI/7 E. 4; 2009/10`, `TPF 2019 38`. */
function readSeries(tokens: Tokens, first: Written): Read<RulingCitation[]> {
  const [series, court] = first.text.startsWith("TPF") ? ["TPF", "bstger"] : ["BVGE", "bvger"];
  const citations: RulingCitation[] = [];
  for (let { start, end, text } = first, index = 0; ; ) {
    const reference = text
      .replace(/^[A-Z]+\s/, "")
      .replace(/ ?\/ ?/, "/")
      .replace(/\s/g, " ");
    const own = citeAt(tokens, { ruling: `${series} ${reference}` }, start, tokens.indexAt(end, index), { court });
    citations.push(...own.value);
    index = WITH_REFERENCES.skip(tokens, own.next);
    start = SERIES_TAIL.lastIndex = tokens.at(index + 1).start;
    const more = LINK.test(tokens.text(index)) && tokens.isNumber(index + 1) && SERIES_TAIL.exec(tokens.source);
    if (!more || more[0].includes("/") !== (series === "BVGE")) return { value: citations, next: own.next };
    [text, end] = [more[0], start + more[0].length];
  }
}

function readByDay(tokens: Tokens, limit: number): Read<RulingCitation[]> | undefined {
  const { start } = tokens.at(0);
  BY_DAY_NUMBER.lastIndex = start;
  const number = BY_DAY_NUMBER.exec(tokens.source);
  const from = Math.max(limit, start - 40);
  const lead = number && BY_DAY.exec(tokens.source.slice(from, start));
  if (!number || !lead) return undefined;
  const date = readDate(new Tokens(lead[2] + number[1]), 0)?.value;
  const ruling = `VD ${lead[1]} ${number[1]}/${number[2]}`;
  return citeAt(tokens, { ruling, date }, from + lead.index, 3, { court: "vd_gerichte" });
}
