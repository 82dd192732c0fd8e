// Which act a bare `Art. 42` means, and which article a bare `Abs. 2`. In doubt, none.

import { Phrases } from "../../text/phrases";
import { isCapitalised, type Tokens } from "../../text/tokens";
import { actsNamedIn, textBefore } from "../acts/named";
import type { ActReader, Mention } from "../acts/reader";
import { type ActReference, looksAbbreviated } from "../acts/references";
import { MARKER, OF_THE } from "../vocabulary";
import { hasMarginNumber } from "./commentary";
import type { Item } from "./list";

/** What may lead to the name of an article's source, or says that it is the text's own. */
const POINTS_ELSEWHERE = Phrases.set(
  `de | d' | di | dei | degli | von | vom | im | dieser | dieses | jener | jenes | seines | seiner | ihres | ihrer | eines | einer |
  unseres | unserer | desselben | derselben | dessen | deren | dudit | desdits | desdites | leg. | cod. | c.c. | c.p. | c.p.c. |
  hiervor | hievor | hiernach | oben | unten | vorstehend | nachstehend | nachfolgend | ci-dessus | ci-dessous | ci-après |
  ci-avant | supra | infra | sopra | qui sopra`,
);
const THIS_PROVISION = Phrases.set(
  `dieser Bestimmung | dieser Norm | dieser Vorschrift | dieses Artikels | derselben Bestimmung | desselben Artikels |
  der Bestimmung | der genannten Bestimmung | de cette disposition | de cet article | de cette norme | de la même disposition |
  du même article | di questa disposizione | di tale disposizione | di questa norma | di tale norma | di questo articolo |
  di tale articolo | di questo disposto | di tale disposto | della stessa norma | dello stesso articolo`,
);
/** Behind `der`, these are a sentence's subject: "hat nach Art. 42 der Kläger zu beweisen". */
const SUBJECT =
  /^\p{Lu}\p{Ll}*(?:(?<!ziff|numm|[kK]amm)er|[ae]nt|gte|erte|ldete|ssene|ffene|gatte|anwalt|schaden|anspruch|vertrag|lohn|zins|beweis)$|^(?:Bund|Kanton|Staat|Bundesrat|Erbe|Bürge|Zeuge|Kunde|Anwalt|Arzt|Schaden|Anspruch|Vertrag|Lohn|Zins|Beweis|Entscheid|Grundsatz)$/u;
/** Other texts that have articles. */
const DOCUMENT =
  /statut(?:en|s|[oi])?(?!\p{L})|satzung|bedingungen|richtlinie|weisung|police|polizza|urkunde|abkommen|übereinkommen|konvention|konkordat|protokoll|charta|entwurf|vereinbarung|gesamtarbeits|conditions générales|condizioni generali|conven[tz]ion|directive|direttiva|accord|trait[ée](?!\p{L})|trattato|projet|progetto|(?<!\p{L})(?:BBl|FF|AGB|AVB|GAV|NAV|SIA|CGA?|CCT|CCL|CCNT)(?!\p{L})/iu;
const CONTRACT = /vertr[aä]g|contra[t]|klausel|clause|clausola/i;
/** Few contracts have more articles. */
const LAST_OF_A_CONTRACT = 40;
const OWNED =
  /(?<!\p{L})(?:[Dd]e(?:ren|ssen)|[Ss](?:on|es|uo|uoi)|[Ll]eurs?|cui|dont l'|[sS]eine[mn]?|[Ii]hre[mn]?)\s*$/u;
const NO_ARTICLE = /(?<!\p{L})(?:diese|jede|keine|alle|andere|gleiche|solche|welche|eine)r?\s+$/iu;
/** The paragraph of something else: `Ziff. 3 Abs. 2`, `S. 4, Abs. 2`, `et al. 2019`. */
const BELONGS_TO_OTHER = /(?:\d[a-z]*\.?|[IVX]|(?:lit|let|lett|Bst)\. ?[a-z]|(?<!\p{L})et)[\s,]*$/u;
const SENTENCE_END =
  /(?<=\p{Ll}{4}|[\d)])[.!?]\s+(?=\p{Lu}\p{Ll})|[;\u2029]|\n\s*\n|(?<=.{6})\s\((?=(?:[Vv]gl|[Ss]iehe|[Cc]fr?|[Vv]oir|[Aa]rt|BGE|ATF|DTF)\b)/u;
const AHEAD = 100;
/** In characters: about a sentence, and about a paragraph. */
const [CLOSE, NEAR] = [250, 600];
/** In articles. */
const [NEIGHBOURING, SAME_CHAPTER] = [10, 30];
const MOST_PARAGRAPHS = 9;

/** Whether what follows an article may say where it stands, though it names no known act: `der Statuten`, `BGB`. */
export function mayNameSource(tokens: Tokens, index: number): boolean {
  if (hasMarginNumber(tokens, index)) return false;
  const { text, glued, kind, end } = tokens.at(index);
  if (kind === "mark") {
    const behind = tokens.at(index + 1);
    if (glued && behind.glued && behind.kind !== "mark" && behind.kind !== "end") return true;
    return /^[,([/-]$/.test(text) && looksAbbreviated(behind.text);
  }
  if (text === "der" && SUBJECT.test(tokens.text(index + 1))) {
    const behind = tokens.text(index + 2);
    return isCapitalised(behind) || behind === "-";
  }
  // Rulings taken from the web break their lines before a raised "bis".
  if (kind === "end") return /^\s+\p{Ll}/u.test(tokens.source.slice(end, end + 6));
  if (glued || kind === "number" || isCapitalised(text) || looksAbbreviated(text)) return true;
  return Boolean(OF_THE.read(tokens, index) ?? POINTS_ELSEWHERE.read(tokens, index));
}

/** The act of the items that start at the first token. `ahead` is that of the article behind a semicolon. */
export function actInContext(
  tokens: Tokens,
  items: readonly Item[],
  acts: ActReader,
  ahead?: ActReference,
): ActReference | undefined {
  const [{ marker, article }, { next }] = [items[0], items[items.length - 1]];
  const { start } = tokens.at(0);
  const mentions = acts.mentionsAt(start).filter((each) => each.marker === marker);
  const before = textBefore(tokens);
  const between = before.slice(Math.max(0, (mentions.at(-1)?.end ?? 0) - start + before.length));
  const isHeading =
    /(?:^|[\n\u2029])\s*$/.test(before) && (tokens.at(next).kind === "end" || tokens.text(next) === ":");
  if (isHeading || NO_ARTICLE.test(before) || namesDocument(between, article.first)) return undefined;

  const named = actsNamedIn(between.slice(between.lastIndexOf(";") + 1), acts).filter(
    ({ sr }) => (sr === null) === (marker === "§"),
  );
  const cited = mentions.filter((each) => each.article === article.first).map(({ act }) => act);
  let act: ActReference | undefined;
  if (named.length > 0) act = named.length === 1 && !acts.namesOther(between, named[0]) ? named[0] : undefined;
  else if (OWNED.test(before) && between.length > CLOSE / 5) return undefined;
  else if (cited.length > 0) act = isOneAct(cited) && !acts.namesOther(between, cited[0]) ? cited.at(-1) : undefined;
  else if (ahead) return ahead;
  else if (marker === "Art." && acts.lastWithinReachOf(tokens.source, start))
    act = nearest(mentions, article.first, start, hasMarginNumber(tokens, next));
  if (!act || (tokens.text(next) === ";" && MARKER.read(tokens, next + 1) && !ahead)) return undefined;
  return standsAlone(tokens, next, act, acts) ? act : undefined;
}

/** The article to which the paragraph at the first token belongs. */
export function articleInContext(tokens: Tokens, acts: ActReader): Mention | undefined {
  const { start } = tokens.at(0);
  const mentions = acts.mentionsAt(start);
  const last = mentions.at(-1);
  const number = Number(tokens.text(tokens.skip(1, ".")));
  if (!last?.isSingle || start - last.end > NEAR || !(number <= MOST_PARAGRAPHS)) return undefined;
  // In "… im Sinne von Art. 633 Abs. 3 OR (Abs. 1)" it is that of the article whose words these are.
  if (last.hasParagraph && start - last.end <= 2) return void acts.forget();
  const isOnlyOne = mentions.every(
    (each) => last.end - each.end > CLOSE || (each.article === last.article && isOneAct([each.act, last.act])),
  );
  const before = textBefore(tokens);
  const between = before.slice(Math.max(0, last.end - start + before.length));
  if (!isOnlyOne || BELONGS_TO_OTHER.test(before.slice(-12)) || namesDocument(between)) return undefined;
  return acts.lastWithinReachOf(tokens.source, start) && !/§|(?:Ziff|ch|Rz)\. ?\d/.test(between) ? last : undefined;
}

/** Whether the rest of the clause names no other source. */
export function standsAlone(tokens: Tokens, next: number, act: ActReference, acts: ActReader): boolean {
  if (THIS_PROVISION.read(tokens, next)) return true;
  const { end } = tokens.at(next - 1);
  const [rest] = tokens.source.slice(end - 1, end + AHEAD).split(SENTENCE_END, 1);
  return !mayNameSource(tokens, next) && !DOCUMENT.test(rest) && !acts.namesOther(rest, act);
}

function namesDocument(text: string, article?: string): boolean {
  return DOCUMENT.test(text) || (Number.parseInt(article ?? "", 10) <= LAST_OF_A_CONTRACT && CONTRACT.test(text));
}

function isOneAct(acts: readonly ActReference[]): boolean {
  return acts.every(
    ({ act, part, version }) => act === acts[0].act && part === acts[0].part && version === acts[0].version,
  );
}

/** The only act that was just cited, or else the one whose cited articles lie around this one. */
function nearest(
  mentions: Mention[],
  article: string,
  offset: number,
  isLiterature: boolean,
): ActReference | undefined {
  const distance = (mention: Mention): number =>
    Math.abs(Number.parseInt(mention.article, 10) - Number.parseInt(article, 10));
  const last = mentions.at(-1);
  const isClose = last !== undefined && offset - last.end <= CLOSE && !isLiterature;
  const near = mentions.filter(({ end }) => offset - end <= NEAR);
  if (isClose && isOneAct(near.map(({ act }) => act))) return last.act;
  const around = mentions.filter((each) => distance(each) <= (each === last ? SAME_CHAPTER : NEIGHBOURING));
  return isOneAct(around.map(({ act }) => act)) ? around.at(-1)?.act : undefined;
}
