import type { Library } from "../../library/library";
import { inTurns, mapInSteps } from "../../text/steps";
import type { Found } from "../first-stage/first-stage";
import type { Candidate } from "../first-stage/fold";
import type { Ranking } from "../first-stage/fusion";
import type { Query } from "../query";
import type { Search } from "../types";
import { judge } from "./coral";
import { hitOf } from "./hit";
import { pairOf, type Reranker, worthReading } from "./reranker";
import { standingIn } from "./standing";

export interface Placed {
  candidate: Candidate;
  /** CORAL's z. */
  logit: number;
}

/** A hit's authority is what its score has beyond its merit, and takes in the score of a restatement that it replaced. */
export function inFinalOrder<T extends { logit: number; candidate: Pick<Candidate, "score" | "merit" | "handicap"> }>(
  placed: readonly T[],
  order: Ranking["order"],
): T[] {
  const worth = ({ logit, candidate: { score, merit, handicap = 0 } }: T): number =>
    logit + order.merit * merit + order.authority * (score + handicap - merit) - handicap;
  return placed.toSorted((a, b) => worth(b) - worth(a));
}

/**
 * The second stage of a search. The trees judge every hit, and the transformer reads a doubtful best one. Neither knows
 * how many results are wanted or from which probability, so no flag or setting changes what a hit is given.
 */
export function searchOf(
  library: Library,
  query: Query,
  found: Found,
  reranker: Reranker,
  order: Ranking["order"],
): Search {
  const { manifest } = reranker;
  const signalsOf = standingIn(query, found.field);
  const guess = (candidate: Candidate): Placed => ({ candidate, logit: reranker.guess(signalsOf(candidate)) });
  const guessed = found.field.map(guess);
  const read = async (placed: Placed[]): Promise<Placed[]> => {
    const logits = await reranker.logits(placed.map(({ candidate }) => pairOf(query, candidate, manifest)));
    return placed.map(({ candidate, logit }, index) => ({ candidate, logit: reranker.joined(logit, logits[index]) }));
  };

  const chosen = worthReading(guessed, manifest.reading);
  let reading: Promise<Placed[]> | undefined;
  const judged = async (): Promise<Placed[]> => {
    reading ??= read(chosen).catch((error) => {
      reading = undefined;
      throw error;
    });
    return [...(await reading), ...guessed.filter((each) => !chosen.includes(each))];
  };

  return {
    language: query.language,
    provisional: (limit) =>
      inFinalOrder(guessed, order)
        .slice(0, limit)
        .map(({ candidate }) => hitOf(library, query, candidate)),
    async rank(signal, { limit, threshold } = { limit: Number.POSITIVE_INFINITY, threshold: 0 }) {
      signal?.throwIfAborted();
      const field = await judged();
      signal?.throwIfAborted();
      // A longer list adds nothing that a shorter one should have shown.
      const least = Math.min(...field.map(({ logit }) => logit));
      const further = found.further.map(guess).map((each) => ({ ...each, logit: Math.min(each.logit, least) }));
      const best = [...inFinalOrder(field, order), ...further]
        .filter(({ logit }) => judge(logit, manifest).probability >= threshold)
        .slice(0, limit);
      return inTurns(
        mapInSteps(best, ({ candidate, logit }) => ({
          ...hitOf(library, query, candidate),
          ...judge(logit, manifest),
        })),
      );
    },
    async judge(passage) {
      const candidate = await found.examine(passage);
      const own = guessed.find((each) => each.candidate === candidate) ?? guess(candidate);
      const isRead = guessed.includes(own) ? chosen.includes(own) : worthReading([own], manifest.reading).length > 0;
      return judge((isRead ? (await read([own]))[0] : own).logit, manifest);
    },
  };
}
