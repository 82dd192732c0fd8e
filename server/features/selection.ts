// Which results of a search she sees, and in which order.

import { cantonOfKey } from "../law/courts/keys";
import { SUPREME_COURT } from "../law/ruling-id";
import type { Passage } from "../library/types";
import type { Verdict } from "../reader/types";
import { NEAREST, type Ranking, REAL_CHANCE, type Result } from "../search/types";
import { isInRegeste } from "./holding";

/** What an Erwägung has over another, which lets it stand higher although it is less likely. */
export type Advantage = "supreme" | "canton" | "leading" | "printed" | "cited" | "regeste";

export interface Placed extends Result {
  /** It is under the threshold, and is named only because nothing reaches that. */
  uncertain: boolean;
  /** Empty unless a result below it has a higher percentage. */
  advantages: Advantage[];
  /** The reader's, once she has asked for it. */
  verdict?: Verdict;
}

/** Never 100, which would claim a certainty that only rounding gave. */
export function percentOf(probability: number): number {
  return Math.min(Math.round(probability * 100), 99);
}

/** The best `limit` results that reach the threshold or, where none does, the nearest that have a real chance. */
export function selected({ results, nearest = [] }: Ranking, threshold: number, limit: number): Result[] {
  const from = (least: number): Result[] => [...results, ...nearest].filter(({ probability }) => probability >= least);
  const sure = from(threshold);
  return sure.length > 0 ? sure.slice(0, limit) : from(REAL_CHANCE).slice(0, Math.min(limit, NEAREST));
}

/** In the ranking's order, except that a result stands above a likelier one only for a reason that can be named. */
export function arranged(results: readonly Result[], threshold: number, canton?: string): Placed[] {
  const placed: Placed[] = [];
  const waiting = [...results];
  const advantagesOf = ({ passage, probability }: Result): (Advantage | undefined)[] =>
    waiting
      .filter((other) => percentOf(other.probability) > percentOf(probability))
      .map((other) => advantageOver(passage, other.passage, canton));
  while (waiting.length > 0) {
    // The likeliest needs no reason, so there is always one.
    const at = waiting.findIndex((result) => advantagesOf(result).every(Boolean));
    const [next] = waiting.splice(at, 1);
    const advantages = [...new Set(advantagesOf(next))].filter((each) => each !== undefined);
    placed.push({ ...next, uncertain: next.probability < threshold, advantages });
  }
  return placed;
}

function advantageOver(passage: Passage, other: Passage, canton?: string): Advantage | undefined {
  const [isSupreme, facesSupreme] = [passage, other].map(({ ruling }) => ruling.court === SUPREME_COURT);
  const [isHers, facesHers] = [passage, other].map(({ ruling }) => canton && cantonOfKey(ruling.key) === canton);
  if (isSupreme !== facesSupreme) return isSupreme ? "supreme" : undefined;
  if (isHers !== facesHers) return isHers ? "canton" : undefined;
  const isPrinted = ({ bge, published }: Passage): boolean => bge !== null && published === true;
  if (isPrinted(passage) && other.bge === null) return "leading";
  if (isPrinted(passage) && other.published === false) return "printed";
  if (passage.citedBy > other.citedBy) return "cited";
  return isInRegeste(passage) && !isInRegeste(other) ? "regeste" : undefined;
}
