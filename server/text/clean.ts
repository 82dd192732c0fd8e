import type { Span } from "./types";

/** Stands for markup that takes no room on the page. `clean` drops it, so a word reads on across it. */
export const INVISIBLE = "\u2060";
/** Ends a paragraph, as an empty line does. */
export const PARAGRAPH_BREAK = "\u2029";

export interface CleanText {
  text: string;
  /** Where a span of the clean text stands in the source. */
  locate(span: Span): Span;
}

const IRREGULAR = new RegExp(
  [
    "[\\f\\u0085\\u00a0\\u3000\\u2000-\\u200f\\u202a-\\u202f\\u205f\\u2066-\\u2069\\ufb00-\\ufb06\\u2010-\\u2014\\u2212\\u2018\\u2019\\u02bc\\u0092\\u00b4~\\ufeff]",
    "\\u00ad(?:\\r?\\n)?",
    "[\\u2060*]+",
    "_+",
    "\\\\(?:(?=[_.*])|[,; ])",
    "[\\u0300-\\u036f]+",
    "[\\u00aa\\u02b0-\\u02b8\\u02e1-\\u02e3\\u1d43-\\u1d5b\\u1d9c\\u1da0\\u2071\\u207f]",
    "\\^[a-z]{1,14}\\^",
    "<sup>[a-z]{1,14}</sup>",
    "</?(?:i|b|em|strong)>",
    "&nbsp;",
    "\\\\S(?![A-Za-z])",
    "\\\\(?:text(?:superscript|it|bf|sc)|emph|mbox)\\{|[{}]",
  ].join("|"),
  "g",
);

const SPACE = /^(?:[\f\u0085\u00a0\u3000\u2000-\u200a\u202f\u205f~]|&nbsp;|\\[,; ])/;
const DASH = /[\u2010-\u2014\u2212]/;
const APOSTROPHE = /[\u2018\u2019\u0092\u00b4]|\u02bc/;
/** A raised letter or a ligature. */
const SPECIAL_LETTER = /\p{L}/u;
const DIVISION = /\d[A-Z][\u2060\\]*$/;
/** That of the Insurance Court, or a mistyped one. */
const ODD_DIVISION = /(?<![\p{L}\d])(?:[A-Z]\d?|\d ?[A-Za-z]{0,2})[\u2060\\]*$/u;

/** Undoes typography and light markup, so that the grammar meets one spelling of everything. */
export function clean(source: string): CleanText {
  const pieces: string[] = [];
  // From each offset in `cuts` on, the clean text lags behind the source by the matching entry of `lags`.
  const cuts: number[] = [];
  const lags: number[] = [];
  let copied = 0;
  let lag = 0;

  const replace = (start: number, end: number, replacement: string): void => {
    pieces.push(source.slice(copied, start), replacement);
    copied = end;
    // Each letter of a ligature stands where the ligature does.
    for (let length = end - start; length < replacement.length; length++) {
      cuts.push(end - lag);
      lags.push(--lag);
    }
    if (end - start <= replacement.length) return;
    cuts.push(start - lag + replacement.length);
    lag += end - start - replacement.length;
    lags.push(lag);
  };

  for (const { 0: found, index: start } of source.matchAll(IRREGULAR)) {
    const end = start + found.length;
    if (isCombining(found.charCodeAt(0))) {
      const composed = start > copied ? (source[start - 1] + found[0]).normalize("NFC").charAt(0) : "";
      replace(start - composed.length, end, composed);
    } else if (found[0] === "_") {
      // Only the underscore of a docket number is text; any other is emphasis or an anonymised name.
      replace(start, end, isInDocket(source, start) ? "_" : "");
    } else {
      replace(start, end, plainForm(found));
    }
  }
  if (pieces.length === 0) return { text: source, locate: ({ start, end }) => ({ start, end }) };
  pieces.push(source.slice(copied));

  const toSource = (offset: number): number => {
    let [low, high] = [0, cuts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (cuts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return offset + (low > 0 ? lags[low - 1] : 0);
  };
  const locate = ({ start, end }: Span): Span => {
    let last = toSource(end - 1) + 1;
    while (isCombining(source.charCodeAt(last))) last++;
    return { start: toSource(start), end: last };
  };
  return { text: pieces.join(""), locate };
}

function isCombining(code: number): boolean {
  return code >= 0x300 && code <= 0x36f;
}

function plainForm(found: string): string {
  if (SPACE.test(found)) return " ";
  if (found === "\\S") return "§";
  if (found[0] === "^") return found.slice(1, -1);
  if (found.startsWith("<sup>")) return found.slice(5, -6);
  if (found.length > 1) return "";
  if (DASH.test(found)) return "-";
  if (APOSTROPHE.test(found)) return "'";
  return SPECIAL_LETTER.test(found) ? found.normalize("NFKC") : "";
}

/** A letter alone is more often an anonymised name, so it needs the number behind it: `I_594/2001`. */
function isInDocket(source: string, underscore: number): boolean {
  const before = source.slice(Math.max(0, underscore - 8), underscore);
  if (DIVISION.test(before)) return true;
  // In the place of the slash: `9C_48_2022`.
  if (/[A-Z]\\?_\d+\\?$/.test(before)) return /^_(?:19|20)\d\d/.test(source.slice(underscore, underscore + 5));
  return ODD_DIVISION.test(before) && /^_\u2060*\d{1,4}\/\d\d/.test(source.slice(underscore, underscore + 12));
}
