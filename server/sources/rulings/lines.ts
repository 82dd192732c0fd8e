import { splitSentences } from "../../citations/sentences";
import { UserError } from "../../errors";

/** A line of a ruling's text that is not empty. It may be a paragraph, or only a linked citation or a superscript. */
export interface Line {
  text: string;
  /** What parts it from the line before. Empty lines around a page marker say nothing, so the marker wins. */
  after: "line" | "blank" | "page";
  /** The BGE's page on which it stands. */
  page: number | null;
}

const PAGE_MARKER = /(?:BGE|ATF|DTF) (\d{1,3} [IVab]{1,3} \d{1,4}) (?:S|p|pag)\. (\d{1,4})(?!\d)/gi;
/** How much of a line's end or start says how it joins its neighbour. */
const EDGE = 40;
const CLOSER = /^(?:[,;:)\]]|\.(?!\.))/;
/** What follows the German "bis" and the Italian "e" and "a" where they are words: `Art. 95⏎bis 97`. */
const NO_CITATION = String.raw`(?!\d|§|[Aa]rt|BGE|ATF|DTF)`;
/** The end of a line, and the superscript that belongs to it, with the line behind that: `1er`, `305bis`, `nos`, `m2`. */
const SUPERSCRIPTS: readonly [RegExp, RegExp][] = [
  [/(?:^|[ (])(?:\d\d?|[IVX]+)$/, new RegExp(`^(?:e|er|re|ère|ème|a|o|°)\n${NO_CITATION}`)],
  [/\d[a-z]?$/, new RegExp(`^bis(?:[,;.)]|[ \n]${NO_CITATION})`)],
  [/\d[a-z]?$|(?:lit|let|lett|Bst)\. [a-z]$/, /^(?:ter|quater|(?:quinqu|sex|sept|oct|nov|dec)ies)(?!\p{L})/u],
  [/(?:^|[ (])[nN]$/, /^(?:os?|°s?)\s/],
  [/\d ?[ck]?m$|CO$/, /^[23]\n/],
];
/** A page of the BGE holds at least so many characters. */
const SHORTEST_PAGE = 2000;
const MOST_LINES = 50_000;

export function requireFewLines(lines: readonly Line[]): void {
  if (lines.length > MOST_LINES)
    throw new UserError(`The text has more than ${MOST_LINES} lines, which no ruling has.`);
}

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let after: Line["after"] = "blank";
  const visible = text.normalize("NFC").replace(/[\u00ad\u200b\u2060\ufeff]/g, "");
  for (const raw of visible.split(/\r\n|[\n\r\v\f\u2028\u2029]/)) {
    const line = raw.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, " ").trim();
    // Judgments of about 2000 underline their headings with a line of their own.
    const isText = !/^(?:[_*]{9,})?$/.test(line);
    if (isText) lines.push({ text: line, after, page: null });
    after = isText ? "line" : "blank";
  }
  return lines;
}

/** Takes out the BGE's own page markers (`BGE 90 III 33 S. 35`), wherever they stand, and gives each line its page. */
export function paginate(lines: readonly Line[], bge: string): Line[] {
  const paged: Line[] = [];
  let page: number | null = null;
  let hasTurned = false;
  for (const { text, after } of lines) {
    const add = (part: string): void => {
      if (!part) return;
      paged.push({ text: part, after: hasTurned ? "page" : after, page });
      hasTurned = false;
    };
    let from = 0;
    for (const { 0: marker, 1: ruling, 2: number, index } of text.matchAll(PAGE_MARKER)) {
      if (ruling.toUpperCase() !== bge.toUpperCase() || Number(number) < (page ?? 1)) continue;
      add(text.slice(from, index).trim());
      [page, hasTurned, from] = [Number(number), true, index + marker.length];
    }
    add(text.slice(from).trim());
  }
  return withoutLostPages(paged);
}

/** Where a copy lacks some markers, only the first lines behind the last one are known to stand on its page. */
function withoutLostPages(lines: Line[]): Line[] {
  for (let start = 0, end = 0; start < lines.length; start = end) {
    const { page } = lines[start];
    while (end < lines.length && lines[end].page === page) end++;
    if (page === null || (lines[end]?.page ?? 0) <= page + 1) continue;
    for (let index = start, length = 0; index < end; index++) {
      length += lines[index].text.length;
      if (length > SHORTEST_PAGE) lines[index].page = null;
    }
  }
  return lines;
}

/** The running text of some lines, paragraph by paragraph. */
export function paragraphsOf(lines: readonly Line[]): string[] {
  const paragraphs: string[][] = [];
  for (const [index, { text }] of lines.entries()) {
    if (startsParagraph(lines, index)) paragraphs.push([text]);
    else paragraphs[paragraphs.length - 1].push(text);
  }
  return paragraphs.map(joinLines);
}

/** Joins the lines of one paragraph. A line break stands for a space, but not beside brackets or before a superscript. */
export function joinLines(lines: readonly string[]): string {
  return lines.map((line, i) => (i === 0 || isGlued(lines[i - 1], line, lines[i + 1]) ? line : ` ${line}`)).join("");
}

function isGlued(before: string, line: string, next = ""): boolean {
  const end = before.slice(-EDGE);
  if (CLOSER.test(line) || /(?:[([„]|\S\/|\p{L}['’]|[ (]["“])$/u.test(end)) return true;
  // A link ends inside a name: "Art. 6 KV⏎/BE", "Art. 14 UNO⏎-Pakt II".
  if (/^[-/][\p{L}\d]/u.test(line) && /(?:\p{Lu}|Cst\.|Cost\.|^bis|^ter|^2)$/u.test(end)) return true;
  if (/^["”](?:[ ,.;:)]|$)/.test(line) && before !== line && !end.endsWith(":")) return true;
  if (/\p{L}{2}-$/u.test(end) && !/^(?:und|oder|bzw|sowie|als|wie|noch|resp|et|ou|e|o)\b/.test(line)) return true;
  // Between two linked rulings, a lone "e" is the Italian "and".
  if (/\d [IVab]+ \d+$/.test(end)) return false;
  const start = `${line.slice(0, EDGE)}\n${next.slice(0, EDGE)}`;
  return SUPERSCRIPTS.some(([base, superscript]) => superscript.test(start) && base.test(end));
}

function startsParagraph(lines: readonly Line[], index: number): boolean {
  if (index === 0) return true;
  const { text, after } = lines[index];
  if (CLOSER.test(text)) return false;
  // A judgment's page may end a paragraph in the middle of a sentence.
  if (after === "blank") return !/^\p{Ll}{2}\p{L}*[ ,]/u.test(text) || /[,;:]$/.test(lines[index - 1].text);
  // A citation that is a sentence by itself closes the paragraph: "… Quote.⏎Art. 93 SchKG⏎."
  if (lines[index + 1]?.text === "." && /^[Aa]rt\. /.test(text)) return false;
  const end = lines[index - 1].text.slice(-EDGE);
  if (/[.:;]$/.test(end) && /^(?:[-–•] |"?(?:[a-z]{1,3}\)|\d\d?\.) )/.test(text)) return after === "line";
  // Only the first word counts, with what opens it.
  const start = text.slice(0, EDGE);
  return /[.!?]["»”)]?$/.test(end) && splitSentences(`x ${end} ${start}`).some((span) => span.start === end.length + 3);
}
