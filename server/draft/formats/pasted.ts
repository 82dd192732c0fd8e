// What a page's layout leaves in a text that was pasted from it: empty lines inside a paragraph, and hyphenated words.
import type { ActTable } from "../../citations/acts/table";
import { findCitations } from "../../citations/find";
import type { Steps } from "../../text/steps";
import { endsInCitation, isBlank, type Line, linesOf } from "./lines";
import type { Mask } from "./mask";

/** A shorter line may be a heading, such as "Art. 5" in a contract. */
const SHORTEST_FULL_LINE = 20;
const ENDS_IN_NUMBER = /(?:\d[a-z]{0,9}|\d\s+ff?\.|\b(?:lit|let|lett|Bst)\.\s*[a-z]),?$/;
const ENDS_IN_DAY = /\b(?:vom|du|del)\s+\d\d?(?:\.|er|°)?(?:\s+\p{L}+)?$/u;
const ENDS_IN_LINK = /\s(?:des|der|vom|und|du|de|la|et|del|della|dello|e|i\.V\.m\.)$/;
const SUBDIVISION =
  /^(?:(?:Abs|Zi(?:ff|ﬀ)|lit|Bst|al|let|ch|cpv|lett|ff?|ﬀ|ss|segg?|E|Erw|consid|S|p|pag)\.\s*(?:\d|[a-z]\b)|(?:ff?|ﬀ|segg?)\.|ss\b|i\.V\.m\.|(?:Satz|Absatz|Ziffer|Erwägung|alinéa|considérant|capoverso)\s\d|(?:vom|du|del|des|de|della|und|et)\s)/;
const ACT = /^(?:[a-z]?\p{Lu}\p{L}{0,6}\p{Lu}|Cst\.|Cost\.|LTr|LAsi|LCart)(?!\p{L}|\s\d)/u;
const LIST_MARKER = /^(?:[a-z]{1,2}|[IVX]{1,4}|\d{1,3})[.)]\s/;

const HYPHEN = /[-\u2010](?:[ \t]{0,3}\r?\n[\s\u2060]{0,40}| )(?=\p{L})|\u00ad[ \t]{0,3}\r?\n[\s\u2060]{0,40}/gu;
/** `Straf- und Zivilrecht`, whose hyphen stays. */
const CONJUNCTION = /^(?:und|oder|bzw|sowie|bis|als|wie|noch|resp|u|et|ou|e|o|ed)$/;
const COMPOUND =
  /^(?:ci|celui|celle|ceux|celles|lui|elle|eux|peut|dommages|non)-|-(?:ci|même|mêmes|il|elle|ils|elles|on)$/i;
const LABEL =
  /^(?:artikels?|article|articolo|absatz|alinéa|capoverso|ziffer|chiffre|consid|considérant|considerando|erwägung)$/i;
/** Markup between a word and a citation, as in `Text<span>Art. 8 ZGB`. */
const GLUE = /\u2060(?=(?:Art|BGE|ATF|DTF|art)(?![a-z]{1,2}\b)|\d[A-Z]_)(?<=\p{L}{2}\u2060{1,200})/gu;

/** In every format an empty line ends a paragraph, unless the words around it show that they go on. */
export function* markParagraphs(source: string, mask: Mask): Steps {
  let before = "";
  let blanks: Line[] = [];
  for (const line of linesOf(source)) {
    if (isBlank(line.text)) blanks.push(line);
    else {
      const [blank] = blanks;
      const isBreak = blank && (blanks.length > 1 || !goesOn(before, line.text));
      if (isBreak) mask.replaceByBreak(blank.start, blank.end);
      before = blank && !isBreak ? `${before.slice(-60)} ${line.text}` : line.text;
      blanks = [];
    }
    yield;
  }
  if (blanks.length > 0) mask.replaceByBreak(blanks[0].start, blanks[0].end);
}

function goesOn(line: string, nextLine: string): boolean {
  const before = line.slice(-60).trimEnd();
  const after = nextLine.slice(0, 60).trimStart();
  if (/\p{L}[-\u2010\u00ad]$/u.test(before)) return /^\p{L}/u.test(after) && !LIST_MARKER.test(after);
  if (/^(?:\d|[IV]{1,3}[ab]?\s+\d|[a-z]\b)/.test(after) && endsInCitation(before)) return true;
  if (ENDS_IN_DAY.test(before)) return /^(?:\p{L}+\s+)?(?:19|20)\d\d\b/u.test(after);
  if (/\b(?:vom|du|del)$/.test(before) && /^\d/.test(after)) return true;
  if (LIST_MARKER.test(after) && !SUBDIVISION.test(after)) return false;
  const isFull = before.length >= SHORTEST_FULL_LINE;
  if (ENDS_IN_LINK.test(before)) return isFull && /\d/.test(before) && /^[\p{L}\d]/u.test(after);
  if (!ENDS_IN_NUMBER.test(before)) return false;
  return SUBDIVISION.test(after) || (ACT.test(after) && (isFull || /^\p{L}+[.,;)]/u.test(after)));
}

/** What a hyphen at the end of a line does: `Kündi-gung`, `Straf- und`, `Corona-Pandemie`. */
export function hyphenBetween(left: string, right: string, acts: ActTable): "divides" | "suspends" | "joins" {
  if (CONJUNCTION.test(right)) return "suspends";
  const isOneWord = /^\p{Ll}/u.test(right) ? !COMPOUND.test(`${left}-${right}`) : isAct(left + right, acts);
  return isOneWord ? "divides" : "joins";
}

function isAct(word: string, acts: ActTable): boolean {
  return findCitations(`Art. 1 ${word}`, acts).length > 0;
}

/** Joins the halves of hyphenated words, and parts the words that hidden markup has joined. */
export function* mendWords(mask: Mask, acts: ActTable): Steps {
  const text = mask.toString();
  for (const { 0: found, index: start } of text.matchAll(HYPHEN)) {
    const end = start + found.length;
    const left = /[\p{L}\p{M}]*$/u.exec(text.slice(Math.max(0, start - 30), start))?.[0].normalize("NFC") ?? "";
    const right = /^[\p{L}\p{M}]*/u.exec(text.slice(end, end + 30))?.[0].normalize("NFC") ?? "";
    if (found[0] === "\u00ad") mask.join(start, end);
    else if (!left || CONJUNCTION.test(right)) continue;
    else if (!found.includes("\n")) {
      if (LABEL.test(left + right) || isAct(left + right, acts)) mask.join(start, end);
    } else {
      mask.join(hyphenBetween(left, right, acts) === "divides" ? start : start + 1, end);
    }
    yield;
  }
  for (const { index } of text.matchAll(GLUE)) mask.replace(index, index + 1, " ");
}
