/** `first` is all of a search before the reranker, and takes in the five stages before it. */
export const STAGES = ["query", "keyword", "dense", "fusion", "reading", "first", "reranking"] as const;
type Stage = (typeof STAGES)[number];

/** Each stage's milliseconds since the process started, and the `pairs` that were reranked. Numbers only. */
export type Timings = Record<Stage | "pairs", number>;

export const timings: Timings = {
  query: 0,
  keyword: 0,
  dense: 0,
  fusion: 0,
  reading: 0,
  first: 0,
  reranking: 0,
  pairs: 0,
};

/** By the clock, so whatever else runs in the meantime counts too. */
export async function timed<T>(stage: Stage, work: () => T | Promise<T>): Promise<T> {
  const start = performance.now();
  try {
    return await work();
  } finally {
    timings[stage] += performance.now() - start;
  }
}
