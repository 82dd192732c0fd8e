// Where a sentence or a text ends, for whoever writes into it.
import type { Sentence, Span } from "../citations/types";
import type { ParsedDraft } from "./snapshot";

/** Where a sentence or a footnote ends. */
interface Ending {
  /** Behind its last word, and so before `punctuation`. */
  offset: number;
  punctuation: string;
  /** The last word is an abbreviation whose dot also ends the sentence. */
  sharedDot: boolean;
}

/** Those that may end a sentence: a word, or the last letter of `u.a.` and `m.w.H.`. */
const ABBREVIATION =
  /(?:(?:^|[\s(])(?:(?<!(?:lit|let|lett|Bst)\.\s)f|ff|ss?|segg?|[av]?Cst|[av]?Cost|usw|etc|ecc|réf|cit|Hinw|Mio|Mrd)|\.\p{L})\.$/u;
const CLOSING_MARKUP = /^(?:[*_}]|\]\([^\s)]*\)|<\/\w+>)*/;

/** The offset of the `)` with which a sentence ends, if that bracket holds a citation. */
export function closingBracket(draft: ParsedDraft, sentence: Sentence): number | undefined {
  const words = wordsOf(draft, sentence, sentence.footnotes);
  const { offset } = endingOf(draft, sentence, sentence.footnotes);
  const close = words.slice(0, offset - sentence.start).trimEnd().length - 1;
  if (words[close] !== ")") return undefined;
  let open = close;
  for (let depth = 0; open >= 0; open--) {
    if (words[open] === ")") depth++;
    if (words[open] === "(" && --depth === 0) break;
  }
  const inside = ({ start }: Span): boolean => start > sentence.start + open && start < sentence.start + close;
  return open >= 0 && sentence.citations.some(inside) ? sentence.start + close : undefined;
}

export function endingOf(draft: ParsedDraft, span: Span, footnotes: Span[]): Ending {
  const words = wordsOf(draft, span, footnotes).trimEnd();
  const end = span.start + words.length;
  const tail = words.slice(-40);
  if (ABBREVIATION.test(tail)) return { offset: end, punctuation: "", sharedDot: true };

  // A sentence that stands in brackets as a whole ends inside them. One that ends in a quotation ends behind it.
  const closing = words.trimStart().startsWith("(") ? /[.!?]+(?=\)$)|[.!?:;…]+$/.exec(tail) : /[.!?:;…]+$/.exec(tail);
  if (!closing) {
    const markup = CLOSING_MARKUP.exec(draft.text.slice(end, end + 2000))?.[0] ?? "";
    return { offset: end + markup.length, punctuation: "", sharedDot: false };
  }
  const stop = end - tail.length + closing.index;
  let offset = stop;
  // French sets a space before ? ! : and ;
  while (offset > span.start && /[ \u00a0\u202f~]/.test(draft.text[offset - 1])) offset--;
  return { offset, punctuation: draft.text.slice(offset, stop + closing[0].length), sharedDot: false };
}

/** Whether the dot before an offset belongs to an abbreviation and also ends the sentence or the footnote. */
export function sharesFullStop(draft: ParsedDraft, sentence: Sentence, offset: number): boolean {
  if (draft.text[offset - 1] !== "." || /[,;)]/.test(draft.text.charAt(offset))) return false;
  const footnote = sentence.footnotes.find(({ start, end }) => start < offset && offset <= end);
  const ending = footnote ? endingOf(draft, footnote, []) : endingOf(draft, sentence, sentence.footnotes);
  return ending.sharedDot && ending.offset === offset;
}

/** The prose of a span, with the footnotes that stand inside it blanked out too. */
function wordsOf({ prose }: ParsedDraft, span: Span, footnotes: Span[]): string {
  let [words, copied] = ["", span.start];
  for (const { start, end } of footnotes.toSorted((a, b) => a.start - b.start)) {
    if (start < copied || end > span.end) continue;
    words += prose.slice(copied, start) + " ".repeat(end - start);
    copied = end;
  }
  return words + prose.slice(copied, span.end);
}

/** The line break that a text uses, and what an empty line behind its first `end` characters still takes. */
export function breaksOf(text: string, end = text.length): { eol: string; gap: string } {
  const eol = /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
  return { eol, gap: text.endsWith(eol + eol, end) ? "" : text.endsWith(eol, end) ? eol : eol + eol };
}
