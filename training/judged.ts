import type { Judgement } from "../server/search/types";
import { auprc, ece, groupBy, mean, type Prediction, spearman } from "./metrics";

export const SHOWN = 3;
const THRESHOLDS = Array.from({ length: 15 }, (_, index) => (15 + 5 * index) / 100);

/** A graded pair with what a model made of it. */
export interface Judged extends Judgement {
  query: string;
  language: string;
  article: string;
  grade: number;
}

export interface Quality {
  pooled: number;
  perQuery: number;
  auprc: number;
  ece: number;
  /** Of the queries with a passage of grade 3 or more, the share with one among their best three. */
  topThree: number;
}

export interface HoverQuality {
  /** Of the results shown, the share of grade 3 or more. */
  precision: number;
  /** Of the sentences with an answer, the share whose hover shows one. */
  answered: number;
  /** Of the sentences with none, the share whose hover shows nothing under grade 3. */
  quiet: number;
}

export function predictionsOf(pairs: readonly Judged[]): Prediction[] {
  return pairs.map(({ probability, grade }) => ({ score: probability, positive: grade >= 3 }));
}

/** Each query's pairs, best first. */
export function poolsOf(pairs: readonly Judged[]): Judged[][] {
  return groupBy(pairs, ({ query }) => query).map((pool) => pool.sort((a, b) => b.expected - a.expected));
}

export function rho(pairs: readonly Judged[]): number {
  return spearman(
    pairs.map(({ expected }) => expected),
    pairs.map(({ grade }) => grade),
  );
}

export function qualityOf(pairs: readonly Judged[]): Quality {
  const pools = poolsOf(pairs);
  return {
    pooled: rho(pairs),
    perQuery: mean(pools.map(rho).filter(Number.isFinite)),
    auprc: auprc(predictionsOf(pairs)),
    ece: ece(predictionsOf(pairs)),
    topThree: mean(pools.filter((pool) => pool.some(isRelevant)).map((pool) => pool.slice(0, SHOWN).some(isRelevant))),
  };
}

/** What a hover would show of each pool, given in the hover's order. */
export function hoverQuality(pools: readonly Judged[][], threshold: number): HoverQuality {
  return shownQuality(
    pools.map((pool) => ({
      answerable: pool.some(isRelevant),
      shown: pool.filter(({ probability }) => probability >= threshold).slice(0, SHOWN),
    })),
  );
}

/** The threshold at which the weakest of the hover's three measures is best. */
export function chooseThreshold(pools: readonly Judged[][]): number {
  const weakest = (threshold: number): number =>
    Math.min(...Object.values(hoverQuality(pools, threshold)).filter(Number.isFinite));
  return THRESHOLDS.reduce((best, threshold) => (weakest(threshold) > weakest(best) ? threshold : best));
}

export function shownQuality(hovers: readonly { answerable: boolean; shown: { grade: number }[] }[]): HoverQuality {
  return {
    precision: mean(hovers.flatMap(({ shown }) => shown).map(isRelevant)),
    answered: mean(hovers.filter(({ answerable }) => answerable).map(({ shown }) => shown.some(isRelevant))),
    quiet: mean(hovers.filter(({ answerable }) => !answerable).map(({ shown }) => shown.every(isRelevant))),
  };
}

export function isRelevant({ grade }: { grade: number }): boolean {
  return grade >= 3;
}
