// What a page has besides its text: running heads, footers and page numbers.
import { looksCited } from "../../unread";
import type { Page } from "../types";
import { isRaised, type Line, rowsOf } from "./lines";

const PAGE_NUMBER =
  /^(?:(?:Seite|Page|Pagina|S\.|p\.|pag\.)\s*)?[-–—[(]?\s*(?:\d{1,4}|[ivx]{1,5})\s*[-–—\])]?(?:\s*(?:\/|\||von|sur|de|di|of)\s*\d{1,4})?$/i;
const MOST_ROWS = 4;
const LONGEST_ROW = 300;
/** Of the page's height. LaTeX leaves wide margins, and no text stands in a narrow one. */
const [WIDE_MARGIN, MARGIN, NARROW_MARGIN] = [0.22, 0.15, 0.07];
/** From one baseline to the next, in parts of the font's size. */
const APART = 1.75;
/** Left and right pages may differ, and an exhibit further on has heads of its own. */
const NEIGHBOURS = [-2, -1, 1, 2];

/** A row near the top or the bottom of its page. */
interface Outer {
  row: Line;
  /** Its distance from that edge, in parts of the page's height. */
  depth: number;
  /** A gap follows it, or one of the next rows. */
  isApart: boolean;
  /** Its wording, once with each of its numbers as that would be on the first page. */
  counted: string[];
}

/** `stretches` are those of each page. */
export function withoutRunningHeads(pages: Page[], stretches: Line[][]): Line[][] {
  const rows = stretches.map(rowsOf);
  const middles = rows.map((each) => (each.length > 2 * MOST_ROWS ? each[each.length >> 1].text : undefined));
  const dropped = new Set<unknown>();
  for (const isTop of [true, false]) {
    const edges = pages.map((page, at) => outerRows(rows[at], page, isTop));
    for (const [at, edge] of edges.entries()) {
      // Where a whole page is repeated, that says nothing of its first lines.
      const others = (outer: Outer): Outer[] =>
        NEIGHBOURS.map((step) => at + step)
          .filter((other) => outer.depth < NARROW_MARGIN || !middles[at] || middles[other] !== middles[at])
          .flatMap((other) => edges[other] ?? []);
      const end = edge.findIndex((outer) => !isFurniture(outer, others(outer), pages[at], isTop));
      for (const { row } of end < 0 ? edge : edge.slice(0, end)) for (const run of row.runs) dropped.add(run);
    }
  }
  return stretches.map((each) => each.filter(({ runs }) => !dropped.has(runs[0])));
}

function isFurniture({ row, depth, isApart, counted }: Outer, others: Outer[], page: Page, isTop: boolean): boolean {
  const { text } = row;
  const isCounted = others.some((other) => other.counted.some((each) => counted.includes(each)));
  // A bare number at the top left may be a Randziffer on a line of its own.
  if (PAGE_NUMBER.test(text)) return isCounted || (isApart && (!isTop || /\D/.test(text) || row.left > page.width / 3));
  const isProse = /[.;]$/.test(text) && (/^\d/.test(text) || (depth > NARROW_MARGIN && looksCited(text)));
  if (!isApart || isProse || isRaised(row.runs[0], row)) return false;
  const level = others.filter((other) => other.isApart && Math.abs(other.depth - depth) * page.height < row.size / 2);
  if (isCounted || level.some((other) => bare(other.row.text) === bare(text))) return true;
  // A head that names the chapter, or that only the second of two pages has.
  const last = row.runs[row.runs.length - 1];
  const own = String.raw`${page.number}(?:\s*(?:/|von|sur|di)\s*\d+)?`;
  const hasNumber =
    new RegExp(`(?:Seite|[Pp]age|[Pp]agina) ${own}$`).test(text) ||
    (new RegExp(`^${own}$`).test(last.text) && last.x > page.width / 2 && !isRaised(last, row) && text.length < 60);
  return isTop && page.number > 1 && depth < MARGIN && hasNumber;
}

/** From the edge inward. */
function outerRows(rows: Line[], { height, number }: Page, isTop: boolean): Outer[] {
  const inward = isTop ? rows : rows.toReversed();
  const depthOf = ({ y }: Line): number => (isTop ? y : height - y) / height;
  const outer = inward.slice(0, MOST_ROWS).filter((row) => depthOf(row) < WIDE_MARGIN);
  const last = outer.findLastIndex(
    (row, at) => !inward[at + 1] || Math.abs(inward[at + 1].y - row.y) > APART * row.size,
  );
  return outer.map((row, at) => {
    const text = row.text.slice(0, LONGEST_ROW);
    const counted = Array.from(text.matchAll(/\d+/g), ({ 0: digits, index }) =>
      bare(`${text.slice(0, index)}#${Number(digits) - number}#${text.slice(index + digits.length)}`),
    );
    return { row, depth: depthOf(row), isApart: at <= last, counted };
  });
}

function bare(text: string): string {
  return text.replace(/\s/g, "");
}
