// What a page has besides its text: running heads, footers and page numbers.
import { looksCited } from "../../unread";
import type { Page } from "../types";
import { isRaised, type Line, rowsOf } from "./lines";

const PAGE_NUMBER =
  /^(?:(?:Seite|Page|Pagina|S\.|p\.|pag\.)\s*)?[-–—[(]?\s*(?:\d{1,4}|[ivx]{1,5})\s*[-–—\])]?(?:\s*(?:\/|\||von|sur|de|di|of)\s*\d{1,4})?$/i;
const MOST_ROWS = 4;
/** Of the page's height. LaTeX leaves wide margins. */
const [EDGE, NARROW_EDGE] = [0.22, 0.1];
/** From one baseline to the next, in parts of the font's size. */
const APART = 1.75;

interface Outer {
  row: Line;
  isApart: boolean;
  /** Its wording, also with each number as it would be on the first page. */
  keys: string[];
}

/** `stretches` are those of each page. */
export function withoutRunningHeads(pages: Page[], stretches: Line[][]): Line[][] {
  const rows = stretches.map(rowsOf);
  const dropped = new Set<unknown>();
  for (const side of ["top", "bottom"] as const) {
    const inward = rows.map((each) => (side === "top" ? each : each.toReversed()));
    const depthOf = ({ y }: Line, { height }: Page): number => (side === "top" ? y : height - y);
    const edges = pages.map((page, at) => outerRows(inward[at], (row) => depthOf(row, page) < EDGE * page.height));
    const byKey = groupBy(edges.flat(), ({ keys }) => keys);
    const byDepth = groupBy(
      pages.flatMap((page, at) =>
        inward[at].slice(0, 2 * MOST_ROWS).map((row) => ({ row, depth: depthOf(row, page) })),
      ),
      ({ depth }) => [Math.round(depth / 4)],
    );
    const twinsOf = ({ keys }: Outer, at: number): number => byKey.get(keys[at])?.length ?? 0;
    const isCounted = (outer: Outer): boolean => outer.keys.some((_, at) => at > 0 && twinsOf(outer, at) > 1);
    const repeated = new Set(edges.flat().flatMap((each) => (each.isApart && twinsOf(each, 0) > 1 ? each.row : [])));

    for (const [at, page] of pages.entries()) {
      const isFurniture = (outer: Outer, index: number): boolean => {
        const { row, isApart } = outer;
        const depth = depthOf(row, page);
        if (PAGE_NUMBER.test(row.text) && (isCounted(outer) || (isApart && (index === 0 || /\D/.test(row.text)))))
          return side === "bottom" || isCounted(outer) || /\D/.test(row.text) || row.left > page.width / 3;
        if (isRaised(row.runs[0], row) || !isApart) return false;
        // A text may repeat itself, but then other text stands at that height too.
        const level = byDepth.get(Math.round(depth / 4)) ?? [];
        if (repeated.has(row)) return level.filter((each) => repeated.has(each.row)).length >= 0.7 * level.length;
        // Short footnotes may count along with the pages.
        if (isCounted(outer)) return !/^\d.*\.$/.test(row.text);
        const hasNumber = new RegExp(
          String.raw`(?:^|\s)${page.number}(?:\s*(?:/|von|sur|di)\s*\d+)?$|^${page.number}\s`,
        );
        return side === "top" && page.number > 1 && !looksCited(row.text) && !/[.:,]$/.test(row.text)
          ? row.runs.length > 1 && hasNumber.test(row.text) && depth < 1.5 * NARROW_EDGE * page.height
          : false;
      };
      for (const [index, outer] of edges[at].entries()) {
        if (!isFurniture(outer, index)) break;
        for (const run of outer.row.runs) dropped.add(run);
      }
    }
  }
  return stretches.map((each) => each.filter(({ runs }) => !dropped.has(runs[0])));
}

/** `rows` go inward from an edge. A row is apart if a gap follows it or one of the next. */
function outerRows(rows: Line[], isNearEdge: (row: Line) => boolean): Outer[] {
  const outer = rows.slice(0, MOST_ROWS).filter(isNearEdge);
  const last = outer.findLastIndex((row, at) => !rows[at + 1] || Math.abs(rows[at + 1].y - row.y) > APART * row.size);
  return outer.map((row, at) => {
    const text = row.text.slice(0, 300).replace(/\s/g, "");
    const counted = [...row.text.slice(0, 300).matchAll(/\d+/g)].map(({ 0: digits, index }) =>
      `${row.text.slice(0, index)}#${Number(digits) - row.page}#${row.text.slice(index + digits.length)}`.replace(
        /\s/g,
        "",
      ),
    );
    return { row, isApart: at <= last, keys: [text, ...counted] };
  });
}

function groupBy<T, Key>(items: T[], keysOf: (item: T) => Key[]): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items)
    for (const key of keysOf(item)) (groups.get(key) ?? groups.set(key, []).get(key))?.push(item);
  return groups;
}
