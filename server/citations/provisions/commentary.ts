// A commentary names its act before the article: `Muster, in: Basler Kommentar StPO, 3. Aufl. 2023, Art. 10 N 82`.

import type { Read, Tokens } from "../../text/tokens";
import { actsNamedIn, textBefore } from "../acts/named";
import type { ActReader } from "../acts/reader";
import type { ActReference } from "../acts/references";
import { MARGIN_NUMBER } from "../vocabulary";
import type { Item } from "./list";

const SERIES = /(?<!\p{L})(?:BSK|BK|ZK|CR|CHK|KUKO|KuKo|OFK|SHK|SK|CPra|PC|SGK|OK|CS|HK|PK)(?=[ -]\p{Lu})/gu;
const WORK = /[Kk]omm(?:entar|\.)|[Cc]ommenta(?:ire|rio)|annot[ée]|Aufl(?:age|\.)|\bHrsg\b|(?<!\p{L})[ée]d\.(?!\p{L})/u;
const CITED_BEFORE = /a\. ?a\. ?O\b|op\. ?cit|\((?:Fn|FN|Anm|n|note|nota)\.? \d+\)/;
/** A semicolon, a sentence's end, or a bracket that is still open. */
const REFERENCE_START = /^[\s\S]*(?:;|\u2029|\n\s*\n|(?:\p{Ll}{5}|\))\.\s(?!Kommentar|Praxisk|St\.)|\((?![^()]*\)))/u;
const AUTHORS =
  /(?<![\p{L}\d/-])(\p{Lu}[\p{L}'-]{2,}(?: ?\/ ?\p{Lu}[\p{L}' -]{2,20}?)*)(?=,| a\. ?a\. ?O| in:| \((?:Fn|FN|Anm|n))/u;
/** `N. 12 zu`, `n° 12 ad`. */
const NOTE_ON = /(?<!\p{L})(?:N|Rz|Rn|n[°ºo]?s?)\.? ?\d[^;]{0,20}? (?:zu|ad|vor|all')\s?$/u;
const CRIMINAL_LAW = /[Kk]ommentar,? (?:zum )?Strafrecht(?!\p{L})/u;

/** The act of the commentary in which the article at the first token is cited. */
export function commentedAct(
  tokens: Tokens,
  last: Item,
  acts: ActReader,
): { act: ActReference; by: "title" | "context" } | undefined {
  const reference = referenceBefore(tokens);
  const isWork = WORK.test(reference) || reference.search(SERIES) >= 0;
  if (!isWork && !CITED_BEFORE.test(reference)) return undefined;
  // Here "n. 12" is the margin number.
  const endsInNote =
    last.path.at(-1)?.level === "Ziff." && /(?:^|\s)n[.°ºo]*\s*\d+$/.test(tokens.slice(last.first, last.next));
  const hasNote = endsInNote || hasMarginNumber(tokens, last.next) || NOTE_ON.test(reference);
  if (!hasNote && (!isWork || tokens.at(last.next).kind === "word")) return undefined;
  if (endsInNote) last.path.pop();

  const author = AUTHORS.exec(reference)?.[1];
  const act = actInTitle(reference, acts);
  if (act) {
    if (author) acts.noteAuthor(author, act);
    return { act, by: "title" };
  }
  const [earlier, another] = author && CITED_BEFORE.test(reference) ? acts.commentedBy(author) : [];
  // An author may have written on several acts, of which the text has named only one.
  const isOfOther = acts
    .mentionsAt(tokens.at(0).start)
    .some(({ article, act }) => article === last.article.first && act.act !== earlier?.act);
  return earlier && !another && !isOfOther ? { act: earlier, by: "context" } : undefined;
}

/** After `Muster, in: Basler Kommentar, Art. 10 StPO N 82`, a `Muster, a.a.O., Art. 11 N 3` is of the StPO too. */
export function noteAuthor(tokens: Tokens, { value, next }: Read<ActReference>, acts: ActReader): void {
  const reference =
    hasMarginNumber(tokens, next) || /(?:zu|ad) $/.test(textBefore(tokens, 3)) ? referenceBefore(tokens) : "";
  const author = WORK.test(reference) ? AUTHORS.exec(reference)?.[1] : undefined;
  if (author) acts.noteAuthor(author, value);
}

export function hasMarginNumber(tokens: Tokens, index: number): boolean {
  const sign = MARGIN_NUMBER.read(tokens, tokens.skip(index, ","));
  return sign !== undefined && tokens.isNumber(sign.next);
}

function referenceBefore(tokens: Tokens): string {
  return textBefore(tokens).replace(REFERENCE_START, "");
}

function actInTitle(reference: string, acts: ActReader): ActReference | undefined {
  const named = actsNamedIn(reference.replace(SERIES, ""), acts);
  // The juvenile code is bound with the general one, and cited with its name.
  const [act, ...others] = named.filter(({ act }) => named.length === 1 || !/^JSt(?:PO|G)$/.test(act));
  if (act) return others.length === 0 ? act : undefined;
  return CRIMINAL_LAW.test(reference) ? actsNamedIn("StGB", acts)[0] : undefined;
}
