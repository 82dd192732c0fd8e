import { docketKey } from "../../law/docket-key";
import { bgeKey, SUPREME_COURT } from "../../law/ruling-id";
import type { RulingCitation } from "../../law/types";
import { Phrases } from "../../text/phrases";
import type { Read, Tokens } from "../../text/tokens";
import { readDate } from "../dates";
import { CONSIDERATION, FOLLOWING, PAGE, readSeparator, WITH_REFERENCES } from "../vocabulary";
import { skipFollowing } from "./pinpoint-numbers";
import { type Place, readOwnList, readPlaces } from "./pinpoints";

/** VI is no part, but a draft that cites it should hear so rather than be passed over. */
const PARTS: Readonly<Record<string, string>> = {
  I: "I",
  Ia: "Ia",
  IA: "Ia",
  la: "Ia",
  Ib: "Ib",
  IB: "Ib",
  lb: "Ib",
  II: "II",
  III: "III",
  Ill: "III",
  IV: "IV",
  V: "V",
  VI: "VI",
};

const NOT_PRINTED = Phrases.set(
  "nicht publ. | nicht publiziert | nicht veröffentlicht | n. publ. | non publié | non publiés | non pubblicato",
);

const JUDGMENT = Phrases.set("Urteil | BGer | arrêt | TF | sentenza");

export const OF_THE_COURT: Phrases<true> = Phrases.set(
  "des Bundesgerichts | des BGer | du Tribunal fédéral | du TF | del Tribunale federale",
);

const ABOVE_ALL = Phrases.set("insb. | insbes. | insbesondere | spéc. | in part. | in particolare");

const MOST_PAGES = 100;

/** `148 I 33 E. 6.3`, from the volume on. The span starts at the first token. */
export function readPublished(tokens: Tokens, start: number): Read<RulingCitation[]> | undefined {
  let volume = tokens.text(start);
  if (!tokens.isNumber(start)) return undefined;
  let index = start + 1;
  // Text from a PDF may have "1 43 V 409".
  if (start > 0 && tokens.isNumber(index) && (volume + tokens.text(index)).length === 3) volume += tokens.text(index++);
  if (tokens.text(index) === "(" && tokens.isNumber(index + 1) && tokens.text(index + 2) === ")") index += 3;
  index = tokens.skip(index, "-");
  const numeral = tokens.text(index++).replace(/^[iv]+/, (lower) => (start > 0 ? lower.toUpperCase() : lower));
  if (volume.length > 3 || !Object.hasOwn(PARTS, numeral)) return undefined;
  let part = PARTS[numeral];
  if (part === "I" && /^[ab]$/.test(tokens.text(index))) part += tokens.text(index++);
  index =
    tokens.text(index) === "S" || tokens.text(index) === "p" ? tokens.skip(index + 1, ".") : tokens.skip(index, "-");
  if (!tokens.isNumber(index) || tokens.text(index).length > 4 || isCutShort(tokens, index + 1)) return undefined;

  const citations: RulingCitation[] = [];
  let firstPage = Number(tokens.text(index));
  let page: number | undefined;
  for (let first = 0; ; ) {
    let next = skipFollowing(tokens, index + 1);
    const inner = page === undefined ? readInnerPage(tokens, next, firstPage) : undefined;
    next = inner?.next ?? next;
    page ??= inner?.value;
    const date = tokens.isNumber(next) ? undefined : readDate(tokens, next);
    next = date?.next ?? next;
    const leadsWithPage = page !== undefined || PAGE.read(tokens, tokens.skip(next, ",")) !== undefined;
    const places = readPlacesBehindDocket(tokens, next) ?? readPlaces(tokens, next);
    const ruling = bgeKey(`${Number(volume)} ${part} ${firstPage}`);
    next = cite(tokens, { ruling, page, date: date?.value }, first, next, places, citations);

    // "… E. 2.1, 167 E. 2.1" and "…; II 283 E. 1" are other rulings of the same volume.
    const behindTail = WITH_REFERENCES.skip(tokens, next);
    const more = tokens.text(behindTail) === ";" ? behindTail + 1 : readSeparator(tokens, behindTail)?.next;
    if (more === undefined) return { value: citations, next };
    const hasPart = Object.hasOwn(PARTS, tokens.text(more));
    index = hasPart ? more + 1 : PAGE.skip(tokens, more);
    const isPage = /^\d{1,3}$/.test(tokens.text(index));
    const label = isPage ? CONSIDERATION.read(tokens, skipFollowing(tokens, index + 1)) : undefined;
    if (!label || !tokens.isNumber(label.next)) return { value: citations, next };

    // Who puts the page before the Erwägung does so again: "BGE 141 V 281, 296 E. 3.7 und 297 f. E. 4.1".
    const number = Number(tokens.text(index));
    const isLabelled = !hasPart && index > more;
    const looksLikePage = leadsWithPage || isLabelled || FOLLOWING.read(tokens, index + 1)?.value === "f.";
    page = !hasPart && looksLikePage && number >= firstPage && number < firstPage + MOST_PAGES ? number : undefined;
    if (page === undefined && isLabelled) return { value: citations, next };
    if (page === undefined) firstPage = number;
    if (hasPart) part = PARTS[tokens.text(more)];
    first = more;
  }
}

/** In `BGE 141 V 281 (9C_492/2014) E. 3.6` the docket number only names the ruling again. */
function readPlacesBehindDocket(tokens: Tokens, start: number): Place[] | undefined {
  if (!/^[([]$/.test(tokens.text(start))) return undefined;
  const named = OF_THE_COURT.skip(tokens, JUDGMENT.skip(tokens, tokens.skip(start + 1, "=")));
  const docket = readDocketNumber(tokens, named);
  if (!docket) return undefined;
  const close = readDate(tokens, tokens.skip(docket.next, ","))?.next ?? docket.next;
  const places = /^[)\]]$/.test(tokens.text(close)) ? readOwnList(tokens, close + 1) : [];
  return places.length > 0 ? places : undefined;
}

/** The academic order, `BGE 135 V 465, 469 E. 4.4`, also as `465/469` and `465 ff., insb. 469`. */
function readInnerPage(tokens: Tokens, index: number, firstPage: number): Read<number> | undefined {
  const isBracketed = /^[([]$/.test(tokens.text(index)) && /^[)\]]$/.test(tokens.text(index + 2));
  const at = ABOVE_ALL.skip(tokens, index + 1);
  const isParted = tokens.text(index) === "," || tokens.isGlued(index, "/");
  if ((!isParted && !isBracketed) || !tokens.isNumber(at)) return undefined;
  const value = Number(tokens.text(at));
  const isRange = tokens.isGlued(at + 1, "-") && tokens.isNumber(at + 2);
  const next = isBracketed ? at + 2 : skipFollowing(tokens, isRange ? at + 3 : at + 1);
  const behind = tokens.at(next);
  const isClosed = behind.kind !== "word" || next > at + 1 || CONSIDERATION.read(tokens, next);
  return isClosed && value >= firstPage && value < firstPage + MOST_PAGES ? { value, next } : undefined;
}

export function readDocketNumber(tokens: Tokens, start: number): Read<string> | undefined {
  const isInsuranceCourt = !tokens.isNumber(start);
  const letter = tokens.text(start + 2) === "_" ? tokens.text(start + 1).toUpperCase() : tokens.text(start + 1);
  const division = isInsuranceCourt ? tokens.text(start) : tokens.text(start) + letter;
  if (!/^(?:\d\d?[A-Z]|[IUHBCKPM])$/.test(division)) return undefined;
  let index = start + (isInsuranceCourt ? 1 : 2);
  const joint = /^[_.-]$/.test(tokens.text(index)) ? tokens.text(index++) : " ";
  if (!tokens.isNumber(index) || tokens.text(index + 1) !== "/" || !tokens.isNumber(index + 2)) return undefined;
  const year = tokens.text(index + 2);
  const next = index + 3;
  if (!/^(?:19|20)?\d\d$/.test(year) || isCutShort(tokens, next)) return undefined;
  // `Heft I 3/2001` is a journal's issue.
  if (isInsuranceCourt && joint === " " && year.length > 2 && !readDate(tokens, OF_THE_COURT.skip(tokens, next)))
    return undefined;
  const value = docketKey({ division, joint, number: Number(tokens.text(index)), year });
  return value ? { value, next } : undefined;
}

/** Whether a number goes on with a letter that stands for a digit: `2O13`. */
function isCutShort(tokens: Tokens, next: number): boolean {
  return tokens.at(next).glued && /^[Ol]+$/.test(tokens.text(next));
}

/** One citation for each place, their spans back to back. Returns the index behind the last. */
export function cite(
  tokens: Tokens,
  { ruling, page, date }: Pick<RulingCitation, "ruling" | "page" | "date">,
  first: number,
  next: number,
  places: readonly Place[],
  citations: RulingCitation[],
): number {
  const items: readonly Place[] = places.length > 0 ? places : [{ first, next }];
  for (const [index, place] of items.entries()) {
    const citation: RulingCitation = {
      kind: "ruling",
      start: tokens.at(index === 0 ? first : place.first).start,
      end: tokens.at((items[index + 1]?.first ?? place.next) - 1).end,
      canonical: place.consideration ? `${ruling} E. ${place.consideration}` : ruling,
      court: SUPREME_COURT,
      ruling,
    };
    if (place.consideration) citation.consideration = place.consideration;
    if ((place.page ?? page) !== undefined) citation.page = place.page ?? page;
    if (date) citation.date = date;
    if (place.unpublished || NOT_PRINTED.read(tokens, tokens.skip(place.next, ","))) citation.unpublished = true;
    citations.push(citation);
  }
  return items[items.length - 1].next;
}
