// Takes the footnotes and endnotes out of the blocks, and pairs each with its mark.
import type { Run } from "../types";
import { isRaised, isSameSize, type Line, lineOf } from "./lines";
import { isCutShort } from "./paragraphs";

export interface Note {
  label: string;
  /** One for each column or page that it stands on. */
  blocks: Line[][];
  /** Absent where none was found, and for the small print at the foot of a letter. */
  mark?: Run;
}

/** A raised number that may point to a note. */
interface Mark {
  label: string;
  run: Run;
  line: Line;
}

const LABEL = /^[[(]?(\d{1,4}|[*∗†‡]{1,3}|[ivx]{1,5}|[a-z])[\])]?[.,]?$/;
const TYPED_LABEL = /^\[?(\d{1,4})[.)\]]?\s+(?=\S)/;
const RAISED_DIGITS = /[⁰¹²³⁴-⁹]+/;
/** A note that does not fit moves to the next page. */
const PAGES_AHEAD = 1;

export function splitNotes(blocks: Line[][], bodySize: number): { body: Line[][]; notes: Note[] } {
  const notes: Note[] = [];
  const marks: Mark[] = [];
  const taken = new Set<Mark>();
  let open: Mark[] = [];
  let last: { note: Note; zone: Line[] } | undefined;
  const body = blocks.map((block) => {
    const { page } = block[0];
    const own = block.flatMap(marksIn);
    open = [...open.filter((each) => !taken.has(each) && each.line.page >= page - PAGES_AHEAD), ...own];
    const end = startOfSmallPrint(block, bodySize);
    const lines = block.slice(0, end);
    const starts = noteStarts(lines, open, bodySize, last?.note.label);
    const first = starts[0]?.at ?? lines.length;
    const unfinished = last && page - last.zone[0].page <= 1 && last.zone;
    const from = unfinished ? startOfRest(lines, first, unfinished, bodySize) : first;
    if (last && from < first) last.note.blocks.push(lines.slice(from, first));
    for (const [index, { at, label, line, mark }] of starts.entries()) {
      if (mark) taken.add(mark);
      notes.push({ label, mark: mark?.run, blocks: [[line, ...lines.slice(at + 1, starts[index + 1]?.at)]] });
    }
    const note = starts.length > 0 ? notes.at(-1) : last?.note;
    if (note && from < lines.length) last = { note, zone: lines.slice(from) };
    if (end < block.length) notes.push({ label: "", blocks: [block.slice(end)] });
    const text = lines.slice(0, from);
    marks.push(...own.filter(({ line }) => text.includes(line)));
    return text;
  });
  // The line with the mark may have moved on without its note.
  const unpaired = new Map(
    marks.flatMap((mark) => (taken.has(mark) ? [] : [[`${mark.line.page} ${mark.label}`, mark]])),
  );
  for (const note of notes) {
    const mark = note.mark ? undefined : unpaired.get(`${note.blocks[0][0].page + 1} ${note.label}`);
    if (mark) taken.add(mark);
    note.mark ??= mark?.run;
  }
  notes.push(
    ...takeEndnotes(
      body,
      marks.filter((mark) => !taken.has(mark)),
    ),
  );
  return { body: body.filter((block) => block.length > 0), notes };
}

/** A font's own raised digits may stand in the middle of a run. */
export function partRaised(run: Run): Run[] {
  if (!RAISED_DIGITS.test(run.text)) return [run];
  const each = run.width / run.text.length;
  return Array.from(
    run.text.matchAll(/[⁰¹²³⁴-⁹]+|[^⁰¹²³⁴-⁹\s](?:[^⁰¹²³⁴-⁹]*[^⁰¹²³⁴-⁹\s])?/g),
    ({ 0: text, index }) => ({
      ...run,
      text,
      x: run.x + index * each,
      width: text.length * each,
    }),
  );
}

function labelIn(text: string): string | undefined {
  return LABEL.exec(text.normalize("NFKC"))?.[1].replaceAll("∗", "*");
}

function marksIn(line: Line): Mark[] {
  return line.runs.slice(1).flatMap((run) => {
    if (!isRaised(run, line)) return [];
    // "305ᵇⁱˢ⁷" and "³,⁴" are one run.
    const labels = run.text.replace(/^[a-z]{2,}(?=\s?\d)/, "").split(/[,;\s]+/);
    return labels.flatMap((each) => labelIn(each) ?? []).map((label) => ({ label, run, line }));
  });
}

/** The line without its label. */
function labelled(line: Line): { label: string; line: Line; isRaised: boolean } | undefined {
  const { runs, margin, page } = line;
  const beside = margin && margin.x < line.left ? labelIn(margin.text) : undefined;
  if (margin && beside)
    return { label: beside, line: { ...line, margin: undefined }, isRaised: isRaised(margin, line) };
  const own = runs.length > 1 ? labelIn(runs[0].text) : undefined;
  const raised = isRaised(runs[0], line);
  if (own && (raised || /\d/.test(own))) return { label: own, line: lineOf(runs.slice(1), page), isRaised: raised };
  const [typed, label] = TYPED_LABEL.exec(runs[0].text) ?? [];
  if (!typed) return undefined;
  const { text, x, width } = runs[0];
  const cut = (width * typed.length) / text.length;
  const rest = { ...runs[0], text: text.slice(typed.length), x: x + cut, width: width - cut };
  return { label, line: lineOf([rest, ...runs.slice(1)], page), isRaised: false };
}

interface Start {
  at: number;
  label: string;
  line: Line;
  mark?: Mark;
}

/** Notes fill the foot of a block in type that is no larger than the text's, and count upward. */
function noteStarts(lines: Line[], open: Mark[], bodySize: number, lastLabel = "0"): Start[] {
  const size = lines.at(-1)?.size ?? 0;
  const isSmall = size < bodySize && !isSameSize(size, bodySize);
  const top = lines.findLastIndex((line) => line.size > size * 1.07 && (line.size >= bodySize * 0.94 || !isSmall));
  const found = lines.flatMap((line, at) => {
    const start = at > top ? labelled(line) : undefined;
    if (!start) return [];
    const marks = open.filter(
      (each) =>
        each.label === start.label &&
        !(each.line.page === line.page && each.line.y >= line.y && lines.includes(each.line)),
    );
    return [{ ...start, at, mark: marks.at(-1) }];
  });
  const isSure = (each: (typeof found)[number]): boolean => each.isRaised && each.mark !== undefined;
  const hasRaised = found.some(isSure);
  const starts: Start[] = [];
  for (const each of found) {
    const before = starts.at(-1);
    const follows = Number(each.label) === Number(before?.label ?? lastLabel) + 1;
    if (each.isRaised ? !each.mark && !(follows && (isSmall || before)) : hasRaised || !isSmall || !each.mark) continue;
    // A quoted statute numbers its paragraphs in the same way, above the notes.
    const again = starts.findIndex(({ label }) => label === each.label);
    if (again >= 0 && !each.isRaised) continue;
    if (again >= 0) starts.length = 0;
    starts.push(each);
  }
  return starts.some(({ mark }) => mark) || (isSmall && lastLabel !== "0") ? starts : [];
}

/** Where the rest of the last note stands, above the block's own notes, which start at `end`. */
function startOfRest(lines: Line[], end: number, zone: Line[], bodySize: number): number {
  const last = zone[zone.length - 1];
  const isSmall = !isSameSize(last.size, bodySize);
  const gapAbove = (at: number): number => (lines[at].y - lines[at - 1].y) / lines[at].size;
  let start = end;
  while (start > 0 && isSameSize(lines[start - 1].size, last.size)) {
    if (start < lines.length && gapAbove(start) > (start === end ? 2.2 : isSmall ? 2 : 1.45)) break;
    start--;
  }
  if (start === end || (start === 0 && !isSmall)) return end;
  const right = Math.max(...zone.map((line) => line.right));
  const isOpen =
    !/[.!?][»”")\]]?$/.test(last.text) ||
    (zone.length > 1 && !isCutShort(last, lines[start], right) && last.text.length > 40);
  const isAtFoot = end < lines.length || Math.abs(lines[end - 1].y - last.y) < 2 * last.size;
  if (!isAtFoot) return end;
  // Small type close above the notes is one of them, and a quotation is indented.
  return isOpen || (isSmall && end < lines.length && gapAbove(end) < 1.7) ? start : end;
}

/** A letter's address at its foot: small type, far below the rest. */
function startOfSmallPrint(block: Line[], bodySize: number): number {
  const start = block.findLastIndex((line, at) => at > 0 && line.y - block[at - 1].y > 2.4 * line.size);
  const print = block.slice(start);
  const isPrint = block[0].page === 1 && start > 0 && print.length < 6;
  return isPrint &&
    print.every((line) => line.size < 0.85 * bodySize && !labelled(line)?.isRaised && !/\.$/.test(line.text))
    ? start
    : block.length;
}

/** Behind the last mark, a list with the same numbers in the same order. */
function takeEndnotes(body: Line[][], marks: Mark[]): Note[] {
  const wanted: Mark[] = [];
  const isRoman = marks.some(({ label }) => label === "i");
  for (const mark of marks)
    if (isRoman ? /^[ivx]+$/.test(mark.label) : Number(mark.label) === wanted.length + 1) wanted.push(mark);
  if (wanted.length === 0) return [];
  const lines = body.flatMap((block) => block.map((line) => ({ block, line, start: labelled(line) })));
  const behind = lines.findIndex(({ line }) => line === wanted[wanted.length - 1].line);
  const from = lines.findLastIndex(
    ({ start }, at) =>
      at > behind &&
      start?.label === wanted[0].label &&
      lines.slice(at + 1, at + 40).some((next) => wanted.length < 2 || next.start?.label === wanted[1].label),
  );
  const notes: Note[] = [];
  const used = new Set<Line>();
  for (let at = from; at >= 0 && at < lines.length; at++) {
    const { block, line, start } = lines[at];
    const [mark, before] = [wanted[notes.length], lines[at - 1]];
    const blocks = notes.at(-1)?.blocks ?? [];
    if (mark && start?.label === mark.label) notes.push({ label: mark.label, mark: mark.run, blocks: [[start.line]] });
    else if (
      !mark &&
      (block !== before.block ? /\.$/.test(before.line.text) : line.y - before.line.y > 1.8 * line.size)
    )
      break;
    else if (block === before.block) blocks[blocks.length - 1].push(line);
    else blocks.push([line]);
    used.add(line);
  }
  if (notes.length < wanted.length) return [];
  for (const [at, block] of body.entries()) body[at] = block.filter((line) => !used.has(line));
  return notes;
}
