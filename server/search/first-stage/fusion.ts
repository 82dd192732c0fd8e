import { z } from "zod";
import type { Library } from "../../library/library";
import type { GlossLink } from "../../library/read/evidence";
import { inTurns } from "../../text/steps";
import type { Query } from "../query";
import type { Candidates } from "./candidates";
import { best, evidenceFor, type Signals, weighted } from "./signals";

/** `ranking.json`. */
export const rankingManifest = z.object({
  fusion: z.record(z.string(), z.number()),
  /** The weights of what only reading a hit's sentences tells, which is too slow for all candidates. */
  reading: z.record(z.string(), z.number()).default({}),
  /** How many hits are read and judged. */
  depth: z.int().positive(),
  /** What a hit's merit and its authority weigh on the final order, beside the reranker's logit. */
  order: z.object({ merit: z.number(), authority: z.number() }),
});
export type Ranking = z.infer<typeof rankingManifest>;

export interface Fused {
  id: number;
  relevance: Signals;
  /** Everything that the fusion weighs. */
  signals: Signals;
  score: number;
  /** What its court has cost the score. */
  handicap?: number;
}

/** The candidates by their fused score, best first. */
export async function fuse(library: Library, query: Query, candidates: Candidates, weights: Signals): Promise<Fused[]> {
  const evidenceOf = await inTurns(evidenceFor(library, query, candidates.ids));
  const bestKeyword = best([...candidates.keyword.values()], (score) => score) || 1;
  const glossKeyword = ({ id, share }: GlossLink): number => (candidates.glossKeyword.get(id) ?? 0) * Math.sqrt(share);
  const fused: Fused[] = [];
  for (const id of candidates.ids) {
    const evidence = evidenceOf.get(id);
    if (!evidence) continue;
    const keyword = candidates.keyword.get(id) ?? 0;
    const { relevance, authority } = evidence;
    Object.assign(relevance, {
      keyword,
      keywordOfBest: keyword / bestKeyword,
      italianKeyword: (relevance.italian * keyword) / bestKeyword,
      citingKeyword: best(evidence.citing, glossKeyword),
      regesteKeyword: best(evidence.pointing, glossKeyword),
    });
    // Spreading several objects into one takes V8 ten times as long.
    const signals = Object.assign({ followed: Math.sqrt(candidates.followed.get(id) ?? 0) }, relevance, authority);
    fused.push({ id, relevance, signals, score: weighted(weights, signals) });
  }
  return fused.sort((a, b) => b.score - a.score);
}
