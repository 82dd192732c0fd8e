import type { Library } from "../library";
import { occurrences, rowLengths, type TermIndex } from "./postings";

// BM25's constants, as FTS5 has them.
const K1 = 1.2;
const B = 0.75;
const LEAST_IDF = 1e-6;
const BANDS = 1024;

export interface WeightedTerm {
  term: string;
  /** In how many rows of the index it occurs. */
  rows: number;
  /** Inverse document frequency. */
  weight: number;
}

interface Rows {
  count: number;
  meanLength: number;
  lengths: Uint32Array;
  /** Room for a search's scores by id, all zero between searches. */
  scores: Float64Array;
}

/** The distinct terms with their weights, rarest first. A term that the index lacks counts as very rare. */
export function weighTerms(library: Library, index: TermIndex, terms: readonly string[]): WeightedTerm[] {
  const total = Math.max(library.info().considerations, 1);
  const counts = library.prepared<{ rows: number }>(
    `SELECT coalesce((SELECT rows FROM common_terms WHERE name = '${index}' AND term = @term),
       (SELECT doc FROM ${index}_counts WHERE term = @term), 0) AS rows`,
  );
  return [...new Set(terms)]
    .map((term) => {
      const rows = counts.get({ term })?.rows ?? 0;
      return { term, rows, weight: Math.log(1 + total / (rows + 1)) };
    })
    .sort((a, b) => a.rows - b.rows);
}

/** The ids of the best rows, best first, each with its BM25 as a multiple of the terms' whole weight. */
export function matchTerms(
  library: Library,
  index: TermIndex,
  terms: readonly WeightedTerm[],
  limit: number,
): Map<number, number> {
  if (terms.length === 0) return new Map();
  const rows = library.derived(index, () => rowsOf(library, index));
  const { scores } = rows;
  let top = 0;
  for (const ids of library.atOnce(() => terms.map(({ term }) => occurrences(library.db, index, term))))
    top += addScores(rows, ids);
  const weight = terms.reduce((sum, term) => sum + term.weight, 0);
  const best = new Map<number, number>();
  for (const id of highest(scores, top, limit)) best.set(id, scores[id] / weight);
  scores.fill(0);
  return best;
}

/** Returns for a row the share of the terms' weight that lies on those which it holds. It reads the index and not the row. */
export function termShare(library: Library, index: TermIndex, terms: readonly WeightedTerm[]): (id: number) => number {
  const lists = terms.map(({ term }) => occurrences(library.db, index, term));
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  return (id) => {
    let held = 0;
    for (let at = 0; at < lists.length; at++) if (holds(lists[at], id)) held += terms[at].weight;
    return total && held / total;
  };
}

function holds(sorted: Uint32Array, id: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] === id) return true;
    if (sorted[middle] < id) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** Adds one term's BM25 to the rows in which it occurs. Gives a bound that it cannot reach in any. */
function addScores({ count, meanLength, lengths, scores }: Rows, ids: Uint32Array): number {
  const rows = distinct(ids);
  const idf = Math.max(Math.log((count - rows + 0.5) / (rows + 0.5)), LEAST_IDF);
  for (let from = 0, to = 0; from < ids.length; from = to) {
    const id = ids[from];
    while (to < ids.length && ids[to] === id) to++;
    // An import may have brought the row since the lengths were read.
    if (!lengths[id]) continue;
    const times = to - from;
    scores[id] += idf * ((times * (K1 + 1)) / (times + K1 * (1 - B + (B * (lengths[id] - 1)) / meanLength)));
  }
  return idf * (K1 + 1);
}

function rowsOf(library: Library, index: TermIndex): Rows {
  const lengths = rowLengths(library.db, index);
  let count = 0;
  let sum = 0;
  for (let id = 0; id < lengths.length; id++) {
    if (lengths[id] > 0) count++;
    sum += lengths[id];
  }
  const meanLength = (sum - count) / count;
  return { count, meanLength, lengths, scores: new Float64Array(lengths.length) };
}

function distinct(sorted: Uint32Array): number {
  let count = Math.min(sorted.length, 1);
  for (let at = 1; at < sorted.length; at++) if (sorted[at] !== sorted[at - 1]) count++;
  return count;
}

/** Sorts only a few of the many: a count by bands of scores tells on the way how far down the best reach. */
function highest(scores: Float64Array, bound: number, limit: number): number[] {
  const scale = BANDS / bound;
  const counts = new Uint32Array(BANDS);
  const ids: number[] = [];
  let [lowest, kept] = [0, 0];
  for (let id = 0; id < scores.length; id++) {
    const scaled = scores[id] * scale;
    if (scaled < lowest || scaled === 0) continue;
    ids.push(id);
    counts[Math.floor(scaled)]++;
    for (kept++; kept - counts[lowest] >= limit; ) kept -= counts[lowest++];
  }
  return ids
    .filter((id) => scores[id] * scale >= lowest)
    .sort((a, b) => scores[b] - scores[a] || a - b)
    .slice(0, limit);
}
