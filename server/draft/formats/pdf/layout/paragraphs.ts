import { endsInCitation, startsWithDate } from "../../lines";
import { commonest, gapBetween, isRaised, isSameSize, type Line } from "./lines";

/** What a paragraph of a list may start with. */
export const ITEM =
  /^(?:[-–•·▪◦*]|\(?(?:[a-z]{1,2}|\d{1,4})\)|\[\d{1,4}\]|(?:\d{1,4}(?:\.\d{1,2}){0,3}|[IVX]{1,4}|[A-Z])\.[-–]?|\d{1,2}(?:\.\d{1,2}){1,3})(?=\s|$)/;
const CLOSED = /[.:;!?][»”"’)\]]{0,2}\*{0,3}$/;
const ABBREVIATED = /\b(?:vgl|cf|cfr|Fr|fr|Nr|Rz|N|n|bzw|Aufl|publ|ca|Dr|Prof)\.$/;
/** The lines above and below that show how wide a paragraph is set. */
const NEIGHBOURS = 3;
const SHORTEST_COLUMN = 8;

/** The usual distance between the lines of a paragraph, for each size of type. */
export type Leading = (size: number) => number;

export function leadingIn(blocks: Line[][]): Leading {
  const steps = new Map<number, [number, number][]>();
  for (const block of blocks)
    for (const [at, line] of block.entries()) {
      const [next, size] = [block[at + 1], Math.round(line.size)];
      if (!next || !isSameSize(line.size, next.size) || endsSentence(line) || line.text.length < 25) continue;
      (steps.get(size) ?? steps.set(size, []).get(size))?.push([next.y - line.y, 1]);
    }
  const usual = new Map([...steps].map(([size, each]) => [size, commonest(each)]));
  return (size) => usual.get(Math.round(size)) ?? 1.3 * size;
}

/** A paragraph may run over the end of a block. */
export function paragraphsOf(blocks: Line[][], leading: Leading): Line[][] {
  const paragraphs: Line[][] = [];
  let before: { line: Line; right: number } | undefined;
  let margin = Number.NaN;
  for (const [index, block] of blocks.entries()) {
    const ends = block.map(({ right }) => right).sort((a, b) => b - a);
    const edge = ends[Math.floor(ends.length / 10)];
    for (const [at, line] of block.entries()) {
      const step = at > 0 ? (line.y - block[at - 1].y) / leading(line.size) : undefined;
      // A number beside every line counts the lines.
      const isNext = !before?.line.margin && Number(line.margin?.text) === margin + 1;
      const isCell = at === 0 && startsCell(blocks[index - 1] ?? [], line);
      if (before && !isNext && !isCell && !startsAnew(before.line, line, before.right, step))
        paragraphs[paragraphs.length - 1].push(line);
      else paragraphs.push([line]);
      if (line.margin) margin = Number(line.margin.text);
      const near = block.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
      const alike = near.filter(({ left, text }) => Math.abs(left - line.left) < line.size && text.length > 25);
      // A quotation may be indented on both sides.
      const own = Math.max(...alike.map(({ right }) => right));
      before = { line, right: alike.length > 1 && own > edge - 8 * line.size ? own : edge };
    }
  }
  return paragraphs;
}

/** A few lines to its left are the cell before, whereas many are the column from which a sentence goes on. */
function startsCell(before: Line[], { page, y, text }: Line): boolean {
  const last = before.at(-1);
  const isBeside = last?.page === page && last.y >= y && before.length < SHORTEST_COLUMN;
  return isBeside && /^\p{Lu}\p{Ll}/u.test(text) && !/(?:\p{Ll}|[-,])$/u.test(last.text);
}

/** A note's mark may follow the stop. */
function endsSentence(line: Line): boolean {
  const last = line.runs.findLast((run) => !isRaised(run, line));
  const words = line.text.slice(0, last ? line.text.lastIndexOf(last.text) + last.text.length : 0);
  return CLOSED.test(words) && !ABBREVIATED.test(words);
}

/** Whether the first word of `next` would have had room on `line`. */
export function isCutShort(line: Line, next: Line, right: number): boolean {
  const word = /^\S*(?:\s\d\S*)?/.exec(next.text)?.[0] ?? "";
  return right - line.right > ((next.right - next.left) * word.length) / next.text.length + 3 * line.size;
}

/** `step` is the distance in usual lines, and unknown at the top of a block. */
function startsAnew(last: Line, line: Line, right: number, step: number | undefined): boolean {
  const isShort = isCutShort(last, line, right);
  const endsInDay = startsWithDate(`${/\S{0,3}$/.exec(last.text)?.[0]} ${line.text}`);
  const isBroken = /\p{L}[-\u2010\u00ad]$/u.test(last.text) || endsInCitation(last.text) || endsInDay;
  const isClosed = endsSentence(last) && !isBroken;
  const item = ITEM.exec(line.text)?.[0];
  const goesOn = !item && /^\p{Ll}/u.test(line.text);
  if (step !== undefined && step > 1.2) return step > 2.5 || isShort || isClosed || !(isBroken || goesOn || step < 1.7);
  if (!isSameSize(last.size, line.size) && !isBroken && (isShort || isClosed || !goesOn)) return true;
  if (line.margin && (isClosed || isShort)) return true;
  if (item && !isBroken) {
    const [first, second] = line.runs;
    const hangs = first.text === item && second !== undefined && gapBetween(first, second) > 0.45 * line.size;
    const isOutdented = step !== undefined && line.left < last.left - line.size && !ITEM.test(last.text);
    if (isShort || (hangs && isOutdented) || (isClosed && !startsWithDate(line.text))) return true;
  }
  if (isClosed) return isShort && !(last.text.endsWith(";") && /^\d/.test(line.text));
  return isShort && !isBroken && !goesOn && right - last.right > (right - last.left) / 4;
}
