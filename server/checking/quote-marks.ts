// Finds a draft's quotations: by their marks, or as blocks that are set off.
import { lastStartingBy } from "../citations/spans";
import type { Span } from "../citations/types";
import type { ParsedDraft } from "../drafting/snapshot";

/** The span takes in the marks, and `inner` leaves them out. */
export interface Quoted extends Span {
  inner: Span;
}

const CLOSERS: Readonly<Record<string, string>> = { "«": "»", "»": "«", "„": '“”"', "“": "”", '"': '"', "‹": "›" };
const LONGEST = 8000;
const SHORTEST = 15;
const BLOCKS: Readonly<Record<string, RegExp>> = {
  markdown: /^ {0,3}> ?(.*(?:(?:\r\n?|\n) {0,3}>.*)*)/dgm,
  latex: /\\begin\{(?:quote|quotation)\}([\s\S]{0,8000}?)\\end\{(?:quote|quotation)\}/dg,
  typst: /#quote(?:\([^()]{0,200}\))?\[((?:[^[\]]|\[[^[\]]{0,300}\]){0,8000})\]/dg,
};

export function quotedSpans(draft: ParsedDraft): Quoted[] {
  const marked = inMarks(draft);
  return [...marked, ...inBlocks(draft, marked)]
    .filter(({ inner }) => inner.end - inner.start >= SHORTEST)
    .sort((a, b) => a.start - b.start);
}

/** The outermost pairs. A mark that is still open, as while she types, takes none of the others with it. */
function inMarks(draft: ParsedDraft): Quoted[] {
  const { prose, text } = draft;
  const pairs: Quoted[] = [];
  let open: { mark: string; at: number }[] = [];
  for (const { 0: mark, index: at } of prose.matchAll(/[«»„“”"‹›]/g)) {
    open = open.filter((each) => at - each.at < LONGEST).slice(-8);
    const looksOpening = !/[\p{L}\d.,;!?\])…]/u.test(prose.charAt(at - 1)) && /\S/.test(text.charAt(at + 1));
    const opensAgain =
      looksOpening &&
      (mark === '"' || mark === "«") &&
      /[\p{L}[(….]/u.test(prose.charAt(at + 1)) &&
      /^$|[\s(]/.test(text.charAt(at - 1));
    const depth = opensAgain ? -1 : open.findLastIndex((each) => CLOSERS[each.mark].includes(mark));
    if (depth >= 0) {
      const start = open[depth].at;
      open.length = depth;
      while ((pairs.at(-1)?.start ?? -1) > start) pairs.pop();
      pairs.push({ start, end: at + 1, inner: insideOf(draft, start, at) });
    } else if (Object.hasOwn(CLOSERS, mark) && (looksOpening || "«„‹".includes(mark))) open.push({ mark, at });
  }
  return pairs;
}

function inBlocks({ prose, text, format, citations }: ParsedDraft, marked: Quoted[]): Quoted[] {
  if (!Object.hasOwn(BLOCKS, format)) return [];
  return Array.from(text.matchAll(BLOCKS[format])).flatMap((block) => {
    const [from, to] = block.indices?.[1] ?? [0, 0];
    const pair = marked[lastStartingBy(marked, to - 1)];
    const hasMarks = pair !== undefined && pair.end > from && pair.end - pair.start > (to - from) / 2;
    if (to - from > LONGEST || hasMarks) return [];
    // The source often closes the block: "> … (BGE 148 I 33 E. 6.3)".
    const closing = /(?:\([^()]*\)|(?<=\s)[—–][^\n—–]*)\.?$/.exec(prose.slice(from, to).trimEnd());
    const last = citations[lastStartingBy(citations, to - 1)];
    const words = prose.slice(from, closing && last && last.start > from + closing.index ? from + closing.index : to);
    const inner = { start: from + words.search(/\S|$/), end: from + words.trimEnd().length };
    return { ...inner, inner };
  });
}

/** A mark may stand for a longer command, and French sets it off by a space. */
function insideOf({ prose, text }: ParsedDraft, open: number, close: number): Span {
  const opening =
    /^(?:\\enquote\*?\{|\\[a-z]+(?:\{\})?|``|"`|.)[\s~]*/.exec(text.slice(open, open + 20))?.[0].length ?? 1;
  let end = close;
  while (end > open + opening && /[\s~]/.test(text[end - 1]) && /\s/.test(prose[end - 1])) end--;
  return { start: open + opening, end };
}
