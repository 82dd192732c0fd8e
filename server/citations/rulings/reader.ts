import { docketKey } from "../../law/docket-key";
import { bgeKey, SUPREME_COURT } from "../../law/ruling-id";
import type { RulingCitation } from "../../law/types";
import { Phrases } from "../../text/phrases";
import type { Read, Tokens } from "../../text/tokens";
import { readDate } from "../dates";
import { CONSIDERATION, FOLLOWING, PAGE, readSeparator, WITH_REFERENCES } from "../vocabulary";
import { isOtherNumber } from "./other-numbers";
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

const OF_THE_COURT = Phrases.set(
  "des Bundesgerichts | des BGer | du Tribunal fédéral | du TF | del Tribunale federale",
);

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
  if (volume.length > 3 || !Object.hasOwn(PARTS, tokens.text(index))) return undefined;
  let part = PARTS[tokens.text(index++)];
  if (part === "I" && /^[ab]$/.test(tokens.text(index))) part += tokens.text(index++);
  index =
    tokens.text(index) === "S" || tokens.text(index) === "p" ? tokens.skip(index + 1, ".") : tokens.skip(index, "-");
  if (!tokens.isNumber(index) || tokens.text(index).length > 4) return undefined;

  const citations: RulingCitation[] = [];
  let firstPage = Number(tokens.text(index));
  let page: number | undefined;
  for (let first = 0; ; ) {
    let next = skipFollowing(tokens, index + 1);
    const inner = page === undefined ? readInnerPage(tokens, next, firstPage) : undefined;
    next = inner?.next ?? next;
    page ??= inner?.value;
    const leadsWithPage = page !== undefined || PAGE.read(tokens, tokens.skip(next, ",")) !== undefined;
    const places = readPlacesBehindDocket(tokens, next) ?? readPlaces(tokens, next);
    const ruling = bgeKey(`${Number(volume)} ${part} ${firstPage}`);
    next = cite(tokens, { ruling, page }, first, next, places, citations);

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

/** The academic order, `BGE 135 V 465, 469 E. 4.4`. */
function readInnerPage(tokens: Tokens, index: number, firstPage: number): Read<number> | undefined {
  const isBracketed = /^[([]$/.test(tokens.text(index)) && /^[)\]]$/.test(tokens.text(index + 2));
  if ((tokens.text(index) !== "," && !isBracketed) || !tokens.isNumber(index + 1)) return undefined;
  const value = Number(tokens.text(index + 1));
  const isRange = tokens.isGlued(index + 2, "-") && tokens.isNumber(index + 3);
  const next = isBracketed ? index + 3 : skipFollowing(tokens, isRange ? index + 4 : index + 2);
  const behind = tokens.at(next);
  const isClosed = behind.kind !== "word" || next > index + 2 || CONSIDERATION.read(tokens, next);
  return isClosed && value >= firstPage && value < firstPage + MOST_PAGES ? { value, next } : undefined;
}

/** `4A_123/2020`, `4C.263/2001`, `I 732/06`, with the date and the Erwägungen behind it. */
export function readDocket(tokens: Tokens): Read<RulingCitation[]> | undefined {
  const docket = readDocketNumber(tokens, 0);
  if (!docket || isOtherNumber(tokens.source, tokens.at(0).start, tokens.at(docket.next - 1).end)) return undefined;
  const behindCourt = OF_THE_COURT.skip(tokens, docket.next);
  const date = readDate(tokens, tokens.skip(behindCourt, ","));
  const behind = date?.next ?? behindCourt;
  const citations: RulingCitation[] = [];
  const bracket = bracketBehindDate(tokens, behind);
  const places = bracket === undefined ? readPlaces(tokens, behind) : readOwnList(tokens, behind + 1);
  const next = cite(tokens, { ruling: docket.value, date: date?.value }, 0, behind, places, citations);
  // A span that takes the closing bracket takes the opening one too.
  if (bracket !== undefined && places.length > 0) citations[0].start = bracket;
  return { value: citations, next };
}

/** Where the bracket opens in `Urteil vom 3. März 2021 (4A_123/2020) E. 2.1`, whose Erwägung stands outside it. */
function bracketBehindDate(tokens: Tokens, behind: number): number | undefined {
  const { start } = tokens.at(0);
  const before = tokens.source.slice(Math.max(0, start - 12), start);
  return /^[)\]]$/.test(tokens.text(behind)) && /(?:19|20)\d\d\s*[([]$/.test(before) ? start - 1 : undefined;
}

function readDocketNumber(tokens: Tokens, start: number): Read<string> | undefined {
  const isInsuranceCourt = !tokens.isNumber(start);
  const division = isInsuranceCourt ? tokens.text(start) : tokens.text(start) + tokens.text(start + 1);
  let index = start + (isInsuranceCourt ? 1 : 2);
  const joint = /^[_.-]$/.test(tokens.text(index)) ? tokens.text(index++) : " ";
  if (!tokens.isNumber(index) || tokens.text(index + 1) !== "/" || !tokens.isNumber(index + 2)) return undefined;
  const year = tokens.text(index + 2);
  const next = index + 3;
  // `Heft I 3/2001` is a journal's issue.
  if (isInsuranceCourt && joint === " " && year.length > 2 && !readDate(tokens, OF_THE_COURT.skip(tokens, next)))
    return undefined;
  const value = docketKey({ division, joint, number: Number(tokens.text(index)), year });
  return value ? { value, next } : undefined;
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
