import { type ActTable, BUILT_IN_ACTS } from "../citations/acts/table";
import { withBackReferences } from "../citations/rulings/back-references";
import type { Citation, Draft, DraftFormat, Sentence, Unread } from "../law/types";
import { lastStartingBy } from "../text/spans";
import { finish, type Steps } from "../text/steps";
import type { Span } from "../text/types";
import { actsFor } from "./canton";
import { type CitationScan, scanCitations } from "./citation-pieces";
import { maskLatex } from "./formats/latex";
import { maskMarkdown } from "./formats/markdown";
import { type Footnote, Mask, type Syntax } from "./formats/mask";
import { markParagraphs, mendWords } from "./formats/pasted";
import { maskPlaintext } from "./formats/plaintext";
import { maskTypst } from "./formats/typst";
import { findUnread } from "./formats/unread";
import { detached } from "./pieces";
import { type SentenceScan, scanSentences, worded } from "./sentence-pieces";

const READERS: Readonly<Record<DraftFormat, (source: string, mask: Mask, earlier?: Syntax) => Steps>> = {
  markdown: maskMarkdown,
  latex: maskLatex,
  typst: maskTypst,
  plaintext: maskPlaintext,
};

export function formatOfFile(name: string): DraftFormat {
  if (/\.(?:md|markdown|mdown|mkd|mdx|qmd|rmd)$/i.test(name)) return "markdown";
  if (/\.(?:tex|latex|ltx)$/i.test(name)) return "latex";
  return /\.typ$/i.test(name) ? "typst" : "plaintext";
}

/** A draft, with what spares most of the work of reading its next version. */
export interface Reading {
  draft: Draft;
  cited: CitationScan;
  split: SentenceScan;
  /** The citations in and around what was left out. */
  aside: CitationScan;
  syntax?: Syntax;
}

/** A draft's citations and sentences, with offsets into the text as it was typed. `notes` are those without markup, as in Word. */
export function readDraft(
  text: string,
  format: DraftFormat,
  acts: ActTable = BUILT_IN_ACTS,
  notes: Footnote[] = [],
): Draft {
  return finish(readInSteps(text, format, acts, { notes })).draft;
}

/**
 * Markup is scanned in full, since one fence or brace changes all that follows. The rest is read only where it differs
 * from `earlier`. `lacking` is what was left out before there was a text, as in Word.
 */
export function* readInSteps(
  text: string,
  format: DraftFormat,
  acts: ActTable,
  { notes = [], lacking = [], earlier }: { notes?: Footnote[]; lacking?: Unread[]; earlier?: Partial<Reading> } = {},
): Steps<Reading> {
  // A lone carriage return ends a line too, and this way no reader need know of it.
  const source = text.replace(/\r(?!\n)/g, "\n");
  const mask = new Mask(source);
  yield* markParagraphs(source, mask);
  yield* READERS[format](source, mask, earlier?.syntax);
  yield* mendWords(mask, acts);
  const masked = mask.toString();
  yield;
  const cited = yield* scanCitations(joinLines(masked), actsFor(source, masked, format, acts), earlier?.cited);
  // A macro may stand for what a ruling's name seems to lack.
  const isLegible = (each: Citation): boolean =>
    each.kind !== "ruling" || !each.garbled || !/[\\#][A-Za-z]{2}/.test(source.slice(each.start, each.end));
  const legible = { ...cited, citations: cited.citations.filter(isLegible) };
  const { unread, aside } = yield* findUnread(source, mask, masked, legible, earlier?.aside);
  const prose = blankOut(masked, source);
  yield;

  const footnotes = withoutNested([...mask.footnotes, ...notes]);
  for (const offset of mask.softBreaks) mask.replaceByBreak(offset, offset);
  for (const { mark, body } of footnotes) {
    if (body) mask.hide(body.start, body.end);
    mask.hide(mark.start, mark.end);
  }
  const split = yield* scanSentences(joinLines(mask.toString()), earlier?.split);
  const citations = yield* withBackReferences(legible, footnotes);
  const whole = yield* keepCitationsWhole(split, citations);
  const sentences = distribute(split.text, whole, footnotes, citations);
  return {
    draft: { prose, citations, sentences, unread: [...unread, ...lacking] },
    cited,
    split,
    aside,
    syntax: mask.syntax,
  };
}

/** The readers have marked every break that counts, and a hidden line must not look like an empty one. */
function joinLines(masked: string): string {
  return masked.replace(/[\r\n]/g, " ");
}

function blankOut(masked: string, source: string): string {
  return masked.replace(/[\u2060\u2029\ufffc]+/g, (run: string, start: number) =>
    source.slice(start, start + run.length).replace(/[^\r\n]+/g, (line) => " ".repeat(line.length)),
  );
}

/** A mark inside a footnote hangs on no sentence, so the text that it points to stands on its own. */
function withoutNested(footnotes: readonly Footnote[]): Footnote[] {
  const bodies = footnotes.flatMap(({ body }) => body ?? []).sort((a, b) => a.start - b.start);
  const outer: Span[] = [];
  for (const body of bodies) if (body.start >= (outer.at(-1)?.end ?? 0)) outer.push(body);
  return footnotes.filter(({ mark }) => mark.start >= (outer[lastStartingBy(outer, mark.start)]?.end ?? 0));
}

function* keepCitationsWhole({ text, pieces }: SentenceScan, citations: readonly Citation[]): Steps<Sentence[]> {
  const sentences: Sentence[] = [];
  const joined = new Set<Sentence>();
  for (const { start: shift, piece } of pieces) {
    for (const each of piece.sentences) {
      const [start, end] = [shift + each.start, shift + each.end];
      const previous = sentences.at(-1);
      const across = previous && citations[lastStartingBy(citations, previous.end - 1)];
      if (previous && across && across.end > start) {
        previous.end = end;
        joined.add(previous);
      } else sentences.push({ start, end, text: each.text, citations: [], footnotes: [] });
    }
    yield;
  }
  for (const sentence of joined) sentence.text = detached(worded(text, sentence).text);
  return sentences;
}

/** Hands each footnote to the sentence that carries its mark, and each citation to its sentence. */
function distribute(main: string, sentences: Sentence[], footnotes: Footnote[], citations: Citation[]): Sentence[] {
  const homes: (Span & { sentence: Sentence })[] = [];
  for (const { mark, body } of footnotes) {
    if (sentences.length === 0) sentences.push({ ...mark, text: "", citations: [], footnotes: [] });
    const sentence = sentences[Math.max(0, lastStartingBy(sentences, mark.start))];
    const gap = main.slice(sentence.end, Math.min(mark.start, sentence.end + 100));
    if (mark.end > sentence.end && /^[ \u00a0\u2060]{0,99}$/.test(gap)) sentence.end = mark.end;
    if (!body) continue;
    sentence.footnotes.push(body);
    homes.push({ ...body, sentence });
  }
  homes.sort((a, b) => a.start - b.start);

  for (const citation of citations) {
    const home = homes[lastStartingBy(homes, citation.start)];
    const inFootnote = home !== undefined && citation.start < home.end;
    (inFootnote ? home.sentence : sentences[lastStartingBy(sentences, citation.start)])?.citations.push(citation);
  }
  return sentences.filter(({ text, citations }) => /[\p{L}\d]/u.test(text) || citations.length > 0);
}
