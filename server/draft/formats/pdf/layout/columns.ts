// The order in which a page is read: its columns and the cells of its tables, without the numbers in its margins.
import { type Line, rowsOf } from "./lines";

const MARGIN_NUMBER = /^(?:(?:Rz|Rn|N)\.? ?)?[[(]?\d{1,4}[\])]?$/;
const SHORTEST_PROSE = 25;
/** What hangs out of a paragraph is no column. */
const WORDS = /\p{L}{4}|\p{L}.*\s.*\d/u;
const MOST_GUTTERS = 12;
const SURE_ROWS = 8;
const MOST_CUTS = 8;

/** Each block holds lines that are read from the top. */
export function blocksOf(stretches: Line[]): Line[][] {
  return cut(withMargins(stretches), MOST_CUTS)
    .map(rowsOf)
    .filter((block) => block.length > 0);
}

function withMargins(stretches: Line[]): Line[] {
  const prose = stretches.filter(({ text }) => text.length >= SHORTEST_PROSE);
  if (prose.length === 0) return stretches;
  const words = stretches.filter(({ text }) => !MARGIN_NUMBER.test(text));
  return stretches.filter((number) => {
    if (!MARGIN_NUMBER.test(number.text)) return true;
    const distance = ({ y }: Line): number => Math.abs(y - number.y);
    const beside = words.filter((line) => distance(line) < 0.9 * line.size);
    const near = prose.filter((line) => distance(line) < 6 * line.size);
    const isRight =
      beside.length > 0 && near.length > 0 && [...beside, ...near].every(({ right }) => right < number.left);
    const isLeft =
      beside.every(({ left }) => left > number.right) &&
      prose.filter(({ left }) => left < number.right).length < prose.length / 2;
    const across = ({ left }: Line): number => (isRight ? -left : left) / 1000;
    const [line] = beside.sort((a, b) => distance(a) + across(a) - distance(b) - across(b));
    // A wide space may set a number of the text apart, at the edge that the lines around it keep too.
    const edge = isRight ? "right" : "left";
    const isFlush = words.some(
      (other) => distance(other) < 1.8 * other.size && Math.abs(other[edge] - number[edge]) < 1,
    );
    if (!line || line.margin || !(isLeft || isRight) || isFlush) return true;
    line.margin = { ...number.runs[0], text: number.text };
    return false;
  });
}

interface Band {
  left: Line[];
  right: Line[];
  top: number;
  score: number;
}

/** Cuts along the gutter with the most text on both sides, and again in each part. */
function cut(stretches: Line[], cuts: number): Line[][] {
  const sorted = stretches.toSorted((a, b) => a.y - b.y);
  const bands = cuts > 0 ? guttersIn(sorted).flatMap((x) => bandsAlong(sorted, x)) : [];
  const [best] = bands.sort((a, b) => b.score - a.score);
  if (!best) return [stretches];
  const inBand = new Set([...best.left, ...best.right]);
  const rest = sorted.filter((each) => !inBand.has(each));
  const parts = [rest.filter(({ y }) => y < best.top), best.left, best.right, rest.filter(({ y }) => y >= best.top)];
  return parts.flatMap((part, at) => cut(part, at === 1 || at === 2 ? cuts >> 1 : cuts - 1));
}

/** In the middle, and just left of where several stretches start. From the left, so that a number stays with its text. */
function guttersIn(stretches: Line[]): number[] {
  const starts = new Map<number, number>();
  for (const { left, size } of stretches) {
    const x = Math.floor((left - 0.2 * size) / 2) * 2;
    starts.set(x, (starts.get(x) ?? 0) + 1);
  }
  const shared = [...starts].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]);
  const middle =
    (Math.min(...stretches.map(({ left }) => left)) + Math.max(...stretches.map(({ right }) => right))) / 2;
  return [middle, ...shared.slice(0, MOST_GUTTERS).map(([x]) => x)].sort((a, b) => a - b);
}

function bandsAlong(sorted: Line[], x: number): Band[] {
  const crossing = sorted.filter(({ left, right }) => left < x && x < right);
  const groups: Line[][] = crossing.map(() => []).concat([[]]);
  let below = 0;
  for (const each of sorted) {
    while (below < crossing.length && crossing[below].y + crossing[below].size / 2 < each.y) below++;
    if (below === crossing.length || each.y < crossing[below].y - crossing[below].size / 2) groups[below].push(each);
  }
  return groups.flatMap((group) => bandOf(group, x) ?? []);
}

function bandOf(group: Line[], x: number): Band | undefined {
  let left = group.filter((each) => each.left < x);
  const right = group.filter((each) => each.left >= x);
  const worded = (side: Line[]): Line[] => side.filter(({ text }) => WORDS.test(text));
  const length = (side: Line[]): number => worded(side).reduce((sum, { text }) => sum + text.length, 0);
  if (worded(right).length < 2) return undefined;
  const [top, bottom] = [right[0].y - right[0].size, right[right.length - 1].y + right[0].size];
  const beside = worded(left).filter(({ y }) => top < y && y < bottom);
  if (beside.length < 2) return undefined;
  // The wide spaces of justified lines may happen to stand under each other. Cells are written one after the other.
  const isWrittenLater = (cell: Line): boolean =>
    beside.some(({ y, order = 0 }) => y > cell.y + cell.size / 2 && order < (cell.order ?? 0));
  if (rowsOf(beside).length < SURE_ROWS && !worded(right).some(isWrittenLater)) return undefined;
  // A table ends with its cells, whereas the first column may be the longer one.
  const isFull = ({ right: end, size }: Line): boolean => x - end < 6 * size;
  const first = left.findIndex((each) => each.y > top || isFull(each));
  const last = left.findLastIndex((each) => each.y < bottom || isFull(each));
  if (left.filter(isFull).length < SURE_ROWS) left = left.slice(first, last + 1);
  return { left, right, top: Math.min(left[0].y, right[0].y), score: Math.min(length(beside), length(right)) };
}
