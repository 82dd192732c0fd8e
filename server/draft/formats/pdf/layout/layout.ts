// From positioned runs to prose. It does not matter whether they were stored in the file or recognised in a picture.
import type { Unread } from "../../../../law/types";
import { INVISIBLE } from "../../../../text/clean";
import type { Span } from "../../../../text/types";
import { OBJECT } from "../../mask";
import { unreadIn } from "../../unread";
import { asPrinted, type Formatted } from "../../word/printed";
import type { Page, PdfText, Run } from "../types";
import { blocksOf } from "./columns";
import { compoundsIn, lineBreakBetween } from "./line-breaks";
import { commonest, isRaised, isSpaced, type Line, stretchesOf } from "./lines";
import { type Note, partRaised, splitNotes } from "./notes";
import { ITEM, type Leading, leadingIn, paragraphsOf } from "./paragraphs";
import { withoutRunningHeads } from "./running-heads";

const PARAGRAPH_END = "\n\n";
/** As Word raises a run, in half points. */
const RAISED = 6;

export function layOut(pages: Page[]): PdfText {
  const stretches = pages.map(({ runs, number }) => stretchesOf(runs.flatMap(partRaised), number));
  const blocks = withoutRunningHeads(pages, stretches).flatMap(blocksOf);
  const { body, notes } = splitNotes(blocks, bodySizeOf(blocks));
  const leading = leadingIn(blocks);
  const writer = new Writer(pages, notes, leading, compoundsIn(blocks.flat()));
  // No paragraph runs over a page that is lacking.
  let from = 0;
  for (const { number } of pages.filter(({ unread }) => unread)) {
    const to = body.findLastIndex((block) => block[0].page < number) + 1;
    for (const paragraph of paragraphsOf(body.slice(from, to), leading)) writer.writeBody(paragraph);
    writer.catchUp(number);
    from = to;
  }
  for (const paragraph of paragraphsOf(body.slice(from), leading)) writer.writeBody(paragraph);
  writer.catchUp(Infinity);
  return writer.pdf;
}

/** Footnotes may hold more words than the text, but do not stand at the top. */
function bodySizeOf(blocks: Line[][]): number {
  const upper = blocks.flatMap((block) => block.slice(0, Math.ceil(block.length / 3)));
  return commonest(upper.map(({ size, text }) => [size, text.length])) ?? 0;
}

class Writer {
  readonly pdf: PdfText;
  private readonly marked = new Map<Run, Note[]>();
  /** What hangs on no paragraph, in the order of the pages. */
  private readonly loose: { page: number; write(): void }[];
  /** How far left the last number of the outer list stood. */
  private outer: number | undefined;

  constructor(
    pages: Page[],
    notes: Note[],
    private readonly leading: Leading,
    private readonly compounds: Set<string>,
  ) {
    this.pdf = { pages, text: "", footnotes: [], numbered: [], pieces: [], unread: [] };
    for (const note of notes) if (note.mark) this.marked.set(note.mark, [...(this.marked.get(note.mark) ?? []), note]);
    this.loose = [
      ...pages.map((page) => ({ page: page.number, write: () => this.writeUnread(page) })),
      ...notes.flatMap((note) =>
        note.mark ? [] : { page: note.blocks[0][0].page + 0.5, write: () => this.writeNote(note) },
      ),
    ].sort((a, b) => b.page - a.page);
  }

  catchUp(page: number): void {
    while (this.loose.length > 0 && this.loose[this.loose.length - 1].page <= page) this.loose.pop()?.write();
  }

  writeBody(lines: Line[]): void {
    const [{ margin, text, page, left, size }] = lines;
    this.catchUp(page);
    const start = this.pdf.text.length;
    const item = ITEM.exec(text)?.[0];
    if (margin) this.pdf.numbered.push({ start, label: margin.text });
    else if (item && /\d/.test(item)) {
      const isInner = /^\D?1\D?$/.test(item) ? left > (this.outer ?? Infinity) + size : this.isInner(left, size);
      if (!isInner) this.outer = left;
      this.pdf.numbered.push({ start, label: item, list: isInner ? "inner" : undefined });
    }
    this.write(lines);
  }

  private isInner(left: number, size: number): boolean {
    return this.pdf.numbered.at(-1)?.list === "inner" && left > (this.outer ?? Infinity) + size;
  }

  private write(lines: Line[]): void {
    const { pdf } = this;
    const start = pdf.text.length;
    const formatted: Formatted[] = [];
    const carried: { note: Note; mark: Span }[] = [];
    let words = "";
    for (const [index, line] of lines.entries()) {
      const next = lines[index + 1];
      const lineBreak = next && lineBreakBetween(line.text, next.text, this.compounds);
      for (const [at, run] of line.runs.entries()) {
        const raised = isRaised(run, line);
        const notes = this.marked.get(run) ?? [];
        if (isSpaced(line.runs[at - 1], run)) words += " ";
        const isLast = at === line.runs.length - 1;
        const own = isLast && lineBreak === "mend" ? run.text.slice(0, -1) : run.text.replace(/\u00ad$/, "-");
        const text = notes.length > 0 ? own.replace(/[⁰¹²³⁴-⁹]/g, INVISIBLE) : own;
        const span = { start: words.length, end: words.length + text.length };
        words += text;
        formatted.push({ ...span, capitals: false, height: raised ? RAISED : 0, isNoteMark: notes.length > 0 });
        const placed = { start: start + span.start, end: start + span.end };
        pdf.pieces.push({ ...placed, page: line.page, run, from: 0 });
        const ordinal = /^[a-z]{2,}(?=\s?\d)/.exec(text)?.[0].length ?? 0;
        for (const note of notes) carried.push({ note, mark: { ...placed, start: placed.start + ordinal } });
        this.marked.delete(run);
      }
      if (lineBreak === "space") words += " ";
    }
    pdf.text += asPrinted(words, formatted) + PARAGRAPH_END;
    for (const { note, mark } of carried) {
      const body = this.writeNote(note);
      pdf.footnotes.push({ ...body, mark, body, label: note.label });
    }
  }

  private writeNote({ blocks }: Note): Span {
    const start = this.pdf.text.length;
    for (const paragraph of paragraphsOf(blocks, this.leading)) this.write(paragraph);
    return { start, end: this.pdf.text.length - PARAGRAPH_END.length };
  }

  /** Pages in a row that are lacking for one reason are named together. */
  private writeUnread({ number, width, unread: reason, sideways }: Page): void {
    const { pdf } = this;
    const span = { start: pdf.text.length, end: pdf.text.length + 1 };
    const found: Unread[] = sideways ? unreadIn(sideways, span) : [];
    const last = pdf.unread.findLast((each) => each.reason !== "left-out");
    const [first, through = first] = last?.words.split("–") ?? [];
    if (last && last.reason === reason && Number(through) === number - 1) last.words = `${first}–${number}`;
    else if (reason) found.unshift({ ...span, reason, words: String(number) });
    if (found.length === 0) return;
    pdf.unread.push(...found);
    pdf.pieces.push({
      ...span,
      page: number,
      run: { text: OBJECT, x: 20, y: 30, width: width - 40, size: 12 },
      from: 0,
    });
    pdf.text += OBJECT + PARAGRAPH_END;
  }
}
