import type { Run } from "../types";

/** Runs side by side on one baseline, with those that are raised above it. */
export interface Line {
  page: number;
  runs: Run[];
  /** With a space where the runs leave one. */
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** Of a stretch: when its first run was written on the page. */
  order?: number;
  /** The number that stands beside it in the margin. */
  margin?: Run;
}

// All in parts of the font's size.
const WIDEST_SPACE = 0.7;
const NARROWEST_SPACE = 0.13;
const [LEAST_RISE, MOST_RISE, MOST_DROP] = [0.17, 0.64, 0.3];
/** A font may have raised digits of its own, which stand on the baseline but are narrow. */
const WIDEST_RAISED_DIGIT = 0.42;

type Level = Pick<Run, "y" | "size">;

/** Lines, cut wherever a gap is wider than a space. */
export function stretchesOf(runs: Run[], page: number): Line[] {
  const all: { runs: Run[]; base: Run; right: number }[] = [];
  let open: typeof all = [];
  for (const run of runs.toSorted((a, b) => a.x - b.x)) {
    open = open.filter(({ right, base }) => run.x - right < WIDEST_SPACE * Math.max(base.size, run.size));
    const near = open.filter(({ base, right }) => isLevel(base, run) && run.x > right - base.size);
    const [home] = near.sort((a, b) => Math.abs(a.base.y - run.y) - Math.abs(b.base.y - run.y));
    if (home) {
      home.runs.push(run);
      home.right = Math.max(home.right, run.x + run.width);
      if (run.y > home.base.y - LEAST_RISE * run.size && run.size > 0.85 * home.base.size) home.base = run;
    } else open.push(all[all.push({ runs: [run], base: run, right: run.x + run.width }) - 1]);
  }
  const order = new Map(runs.map((run, at) => [run, at]));
  return all.map((stretch) => ({ ...lineOf(stretch.runs, page), order: order.get(stretch.runs[0]) }));
}

/** Joins the stretches of each baseline, from the top. */
export function rowsOf(stretches: Line[]): Line[] {
  const rows: Line[][] = [];
  for (const stretch of stretches.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row?.some((each) => isLevel(each, stretch)) && isLevel(row[0], stretch)) row.push(stretch);
    else rows.push([stretch]);
  }
  return rows.map((row) => {
    if (row.length === 1) return row[0];
    const runs = row.flatMap((each) => each.runs).sort((a, b) => a.x - b.x);
    return { ...lineOf(runs, row[0].page), margin: row.find(({ margin }) => margin)?.margin };
  });
}

export function lineOf(runs: Run[], page: number): Line {
  const longest = runs.reduce((most, run) => (run.width > most.width ? run : most));
  const base = runs.find((run) => run.y > longest.y + LEAST_RISE * run.size && run.size > longest.size) ?? longest;
  const text = runs.map((run, at) => (isSpaced(runs[at - 1], run) ? ` ${run.text}` : run.text)).join("");
  const right = runs.reduce((most, { x, width }) => Math.max(most, x + width), -Infinity);
  return { page, runs, text, left: runs[0].x, right, y: base.y, size: base.size };
}

export function isSpaced(before: Run | undefined, run: Run): boolean {
  return before !== undefined && gapBetween(before, run) > NARROWEST_SPACE * Math.max(before.size, run.size);
}

export function gapBetween(before: Run, run: Run): number {
  return run.x - before.x - before.width;
}

export function isRaised(run: Run, line: Line): boolean {
  const { text, y, width, size, confidence } = run;
  if (/^[⁰¹²³⁴-⁹]+$/.test(text)) return true;
  const isHigh = line.y - y > LEAST_RISE * line.size;
  if (isHigh && !isSameSize(size, line.size)) return true;
  const isNarrow = confidence === undefined && /^\d+$/.test(text) && width < WIDEST_RAISED_DIGIT * size * text.length;
  if (!isHigh && !isNarrow) return false;
  // In full size it must touch its word: a 1 is narrow in many fonts, and the cells of a table need not be level.
  const at = line.runs.indexOf(run);
  const [before, behind] = at > 0 ? [line.runs[at - 1], run] : [run, line.runs[1]];
  return (
    at >= 0 && behind !== undefined && gapBetween(before, behind) < (isHigh ? WIDEST_SPACE : NARROWEST_SPACE) * size
  );
}

export function isSameSize(a: number, b: number): boolean {
  return Math.abs(a - b) < 0.06 * Math.max(a, b);
}

/** The value with the most weight, to the nearest half point. */
export function commonest(weighed: Iterable<[value: number, weight: number]>): number | undefined {
  const sums = new Map<number, number>();
  for (const [value, weight] of weighed) {
    const rounded = Math.round(value * 2) / 2;
    sums.set(rounded, (sums.get(rounded) ?? 0) + weight);
  }
  return [...sums].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function isLevel(a: Level, b: Level): boolean {
  const [small, large] = a.size < b.size ? [a, b] : [b, a];
  const rise = (large.y - small.y) / large.size;
  return isSameSize(a.size, b.size) ? Math.abs(rise) < 0.5 : -MOST_DROP < rise && rise < MOST_RISE;
}
