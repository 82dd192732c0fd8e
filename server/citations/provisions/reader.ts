import { MOSTLY_CANTONAL, SHORT_STYLE_ACTS } from "../../law/act-names";
import { isFederal } from "../../law/jurisdiction";
import type { Provision, ProvisionCitation, Subdivision } from "../../law/types";
import { isCapitalised, type Read, type Tokens } from "../../text/tokens";
import type { ActReader } from "../acts/reader";
import type { ActReference } from "../acts/references";
import { MONTH, readDate } from "../dates";
import { provisionKey } from "../format";
import { AND_SO_ON, DETERMINER, MARGIN_NUMBER, MARKER, type Marker, ROMAN, readSeparator } from "../vocabulary";
import { actInContext, articleInContext, mayNameSource, standsAlone } from "./bare";
import { commentedAct, noteAuthor } from "./commentary";
import { type Item, readItems, readSubdivisions, skipAside } from "./list";
import type { Numbering } from "./numbers";
import type { Step } from "./subdivisions";

/** The last article of the longest federal act, the OR. Anything higher is mostly a year or foreign law. */
const HIGHEST_ARTICLE = 1186;
const ALSO_FOREIGN = /^(?:CC|CPC|civile?)$/;
const EDITION = /^(?:Aufl|Auflage|éd|édition|ed|edizione)$/;
const UNIT =
  /^(?:[Mm]al|Tagen?|Wochen|Monaten?|Jahren?|Prozent|Franken|Artikel|fois|jours|semaines|mois|ans|francs|articles|volte|giorni|mesi|anni|franchi|articoli|ppm|mg)$/;

/** The provisions that start with the marker at the first token. Reading goes on at `next` even if there are none. */
export function readProvisions(tokens: Tokens, acts: ActReader): Read<ProvisionCitation[]> {
  const citations: ProvisionCitation[] = [];
  const marker = MARKER.read(tokens, 0);
  let items = marker ? readItems(tokens, 0, marker.next, marker.value) : [];
  let next = items.at(-1)?.next ?? 1;

  for (let isFirst = true; items.length > 0; isFirst = false) {
    const last = items[items.length - 1];
    const written = readActBehind(tokens, last, acts);
    const inferred = isFirst && !written ? inferAct(tokens, items, acts) : undefined;
    const act = written ?? (inferred && { value: inferred.act, next: last.next });
    if (!act) {
      if (isFirst) acts.forget();
      // The items that carried a marker would only fail again, each at the price of the whole list.
      else if (items.some((item) => !tokens.isNumber(item.first))) next = last.next;
      break;
    }
    const start = citations.length;
    cite(tokens, items, act, citations);
    next = act.next;
    if (inferred) return { value: citations.map((each) => Object.assign(each, { inferred: inferred.by })), next };
    if (isFirst) noteAuthor(tokens, act, acts);
    // "art. 9 Cst. et 6 CEDH": the marker carries over to the next act.
    const separator = tokens.text(next) === ";" ? { next: next + 1 } : readSeparator(tokens, next);
    if (!separator || citations.length === start) break;
    items = readItems(tokens, separator.next, separator.next, { marker: last.marker });
  }
  return { value: citations, next };
}

/** An article whose act does not follow it. */
function inferAct(
  tokens: Tokens,
  items: Item[],
  acts: ActReader,
): { act: ActReference; by: ProvisionCitation["inferred"] } | undefined {
  const last = items[items.length - 1];
  if (mayNameSource(tokens, last.next)) return undefined;
  const commented = commentedAct(tokens, last, acts);
  if (commented) return commented;
  // "Art. 41; Art. 55 OR"
  const marker = tokens.text(last.next) === ";" ? MARKER.read(tokens, last.next + 1) : undefined;
  const following = marker && readItems(tokens, last.next + 1, marker.next, marker.value).at(-1);
  const ahead = following && acts.read(tokens, following.next)?.value;
  const act = actInContext(tokens, items, acts, ahead);
  return act && { act, by: "context" };
}

/** `Abs. 2` on its own, which goes on with the article that the text is about. */
export function readBareParagraph(tokens: Tokens, acts: ActReader): Read<ProvisionCitation[]> | undefined {
  const mention = articleInContext(tokens, acts);
  const items = mention ? readSubdivisions(tokens, mention.marker, mention.article) : [];
  const last = items.at(-1);
  if (!mention || !last || !standsAlone(tokens, last.next, mention.act, acts)) return undefined;
  const citations: ProvisionCitation[] = [];
  cite(tokens, items, { value: mention.act, next: last.next }, citations);
  for (const citation of citations) Object.assign(citation, { inferred: "context", alternative: undefined });
  return { value: citations, next: last.next };
}

/** `SR 220 Art. 814`, `RS 210, art. 14`. */
export function readNumberFirst(tokens: Tokens, acts: ActReader): Read<ProvisionCitation[]> | undefined {
  const act = acts.readByNumber(tokens, 0);
  const markerAt = act ? tokens.skip(act.next, ",") : 0;
  const marker = act && MARKER.read(tokens, markerAt);
  if (!act || !marker) return undefined;
  const items = readItems(tokens, 0, marker.next, marker.value);
  // In "SR 220 Art. 814 sowie Art. 14 ZGB" the other act reaches back to the last marker.
  if (items.length > 0 && readActBehind(tokens, items[items.length - 1], acts)) {
    const other = items.findLastIndex(({ first }) => MARKER.read(tokens, DETERMINER.skip(tokens, first)));
    items.length = Math.max(0, other);
  } else if (items.length > 0 && mayNameSource(tokens, items[items.length - 1].next)) return undefined;
  const last = items.at(-1);
  if (!last) return undefined;
  const citations: ProvisionCitation[] = [];
  cite(tokens, items, { value: act.value, next: last.next }, citations);
  return { value: citations, next: last.next };
}

/** The short style of notes, `OR 41 I`, and `OR Art. 41`. */
export function readActFirst(tokens: Tokens, acts: ActReader): Read<ProvisionCitation[]> | undefined {
  const act = acts.readAbbreviated(tokens, 0);
  if (!act || !SHORT_STYLE_ACTS.has(act.value.act) || tokens.at(act.next).glued) return undefined;
  const written = MARKER.read(tokens, act.next);
  const marker: Marker = written?.value ?? { marker: "Art." };
  const items = readItems(tokens, 0, written?.next ?? act.next, marker);
  if (items.length === 0) return undefined;
  // In "nach dem OR Art. 8 ZGB" the article has an act of its own.
  if (written && acts.read(tokens, items[items.length - 1].next)) return undefined;

  const plausible = items.findIndex((item) => !isShortItem(tokens, item));
  if (plausible >= 0) items.length = plausible;
  const last = items.at(-1);
  const isCarbonDioxide = tokens.text(0) === "CO" && last?.article.first === "2" && last.path.length === 0;
  if (!last || isCarbonDioxide) return undefined;
  const citations: ProvisionCitation[] = [];
  cite(tokens, items, { value: act.value, next: last.next }, citations);
  return { value: citations, next: last.next };
}

/** Without a marker, a number may as well be a year, an amount, a date or a count of something. */
function isShortItem(tokens: Tokens, item: Item): boolean {
  const behind = tokens.at(item.next);
  if (Number.parseInt(item.article.first, 10) > HIGHEST_ARTICLE || behind.text === "%") return false;
  if (behind.glued && (behind.kind === "word" || (tokens.at(item.next + 1).glued && tokens.isNumber(item.next + 1))))
    return false;
  if (/^(?:er|premier)$/.test(tokens.text(item.next - 1)) && item.path.length === 0) return false;
  if (isDocketNumber(tokens, item)) return false;
  const unitAt = tokens.skip(item.next, ".");
  if (
    MONTH.read(tokens, unitAt) ||
    EDITION.test(tokens.text(unitAt)) ||
    UNIT.test(behind.text) ||
    ROMAN.has(behind.text)
  )
    return false;
  const isBare = item.first > 0 && item.next === item.first + 1;
  return !(isBare && isCapitalised(behind.text));
}

/** Cantonal courts name their cases after the act: `BV 200 2023 118`, `BV 12 / 2023`, `CC 45 du 4 mai 2024`. */
function isDocketNumber(tokens: Tokens, { next, path }: Item): boolean {
  if (path.length > 0 || !tokens.isNumber(next - 1)) return false;
  const isOfYear = tokens.text(next) === "/" && Number(tokens.text(next + 1)) > HIGHEST_ARTICLE;
  return isOfYear || tokens.isNumber(next) || readDate(tokens, next) !== undefined;
}

function readActBehind(tokens: Tokens, last: Item, acts: ActReader): Read<ActReference> | undefined {
  const direct = acts.read(tokens, last.next, last.marker);
  if (direct) return direct;
  const behindMargin = skipMarginNumber(tokens, last.next);
  const behindAside = skipAside(tokens, last.next);
  // "art. 5, al. 2, LTF" closes its commas.
  const hasCommas = tokens.text(last.next) === "," && /,/.test(tokens.slice(last.first, last.next));
  const behindEtc = AND_SO_ON.read(tokens, tokens.skip(last.next, ","))?.next ?? 0;
  const index = Math.max(behindMargin, behindAside, behindEtc, hasCommas ? last.next + 1 : 0);
  return index > last.next ? acts.read(tokens, index, last.marker) : undefined;
}

function skipMarginNumber(tokens: Tokens, index: number): number {
  const number = MARGIN_NUMBER.read(tokens, index)?.next;
  return number !== undefined && tokens.isNumber(number) ? number + 1 : index;
}

/** The spans leave no word of the list out: each reaches up to the next item, and the last takes the act. */
export function cite(
  tokens: Tokens,
  items: readonly Item[],
  act: Read<ActReference>,
  citations: ProvisionCitation[],
): void {
  const isCantonal = !isFederal(act.value.sr) && (act.value.act.includes("/") || MOSTLY_CANTONAL.has(act.value.act));
  for (const [index, item] of items.entries()) {
    // Federal acts have no sections: "§ 263 StGB" is German law.
    if (!isCantonal && item.marker === "§") continue;
    // A number that no act reaches is a slip only behind its own marker, and where no neighbour has a code of that name.
    const isMeant = !tokens.isNumber(item.first) && !ALSO_FOREIGN.test(tokens.text(act.next - 1));
    if (!isCantonal && !isMeant && Number.parseInt(item.article.first, 10) > HIGHEST_ARTICLE) continue;
    const provision = toProvision(item, item.article, item.path, act.value);
    const citation: ProvisionCitation = {
      kind: "provision",
      start: tokens.at(item.first).start,
      end: tokens.at((items[index + 1]?.first ?? act.next) - 1).end,
      canonical: provisionKey(provision),
      provision,
    };
    if (item.orArticle) citation.alternative = toProvision(item, item.orArticle, [], act.value);
    else if (item.isLetterApart && !item.article.through && item.path.every(({ level }) => level === "Ziff.")) {
      const { first } = item.article;
      const letter: Step = { level: "lit.", value: first.slice(-1) };
      citation.alternative = toProvision(item, { first: first.slice(0, -1) }, [letter, ...item.path], act.value);
    }
    citations.push(citation);
  }
}

function toProvision(item: Item, article: Numbering, path: readonly Step[], reference: ActReference): Provision {
  const { act, sr, part } = reference;
  const subdivisions = path.map((step) => toSubdivision(step, path, act));
  const provision: Provision = { marker: item.marker, article: article.first, subdivisions, act, sr };
  if (article.through) provision.through = article.through;
  if (article.following) provision.following = article.following;
  if (part) provision.part = part;
  if (reference.cantonInferred) provision.cantonInferred = true;
  const version = reference.version ?? item.version;
  // A repealed act is old as it is.
  if (version && (sr !== null || act.includes("/") || MOSTLY_CANTONAL.has(act))) provision.version = version;
  return provision;
}

/** German calls a paragraph of the EMRK "Ziff.", and that of most other treaties "Abs.". */
function toSubdivision({ level, value }: Step, path: readonly Step[], act: string): Subdivision {
  if (level !== "Abs." && level !== "par.") return { level, value };
  const isNumbered = act === "EMRK" && !path.some((step) => step.level === "Ziff.");
  return { level: isNumbered ? "Ziff." : "Abs.", value };
}
