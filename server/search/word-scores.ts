// What a text's words alone say of it, by weights that are learnt for the commonest terms.
import { z } from "zod";
import { termHash } from "../library/index/sentences";
import { termsOf } from "../library/index/terms";

const OPENING_TERMS = 3;

const weights = z
  .object({ bias: z.number(), terms: z.record(z.string(), z.number()) })
  .transform(({ bias, terms }) => ({
    bias,
    terms: new Map(
      Object.entries(terms).map(([term, weight]) => [
        term[0] === "^" ? ~termHash(term.slice(1)) : termHash(term),
        weight,
      ]),
    ),
  }))
  .prefault({ bias: 0, terms: {} });

/** `words.json`. */
export const wordsManifest = z.object({
  /** Her sentence cannot be understood without what precedes it. */
  leans: weights,
  /** Her sentence says something of the law, and is not pure fact. */
  claim: weights,
  /** An Erwägung states or decides a point, by all its words and by those of its first sentence. */
  holding: weights,
  opening: weights,
  /** A sentence of a ruling gives another's view. */
  reported: weights,
});
export type Words = z.infer<typeof wordsManifest>;

/** The logit for a text with these distinct terms, each given by its hash. */
export function wordScore({ bias, terms }: Words[keyof Words], hashes: Iterable<number>): number {
  let [sum, count] = [0, 0];
  for (const hash of hashes) {
    sum += terms.get(hash) ?? 0;
    count++;
  }
  return bias + sum / Math.sqrt(count || 1);
}

/** The same for a sentence, whose first terms count apart: "Dies" leans at the start more than further on. */
export function sentenceScore({ bias, terms }: Words[keyof Words], hashes: ArrayLike<number>): number {
  const opening = Math.min(hashes.length, OPENING_TERMS);
  let sum = 0;
  for (let at = 0; at < hashes.length; at++) sum += terms.get(hashes[at]) ?? 0;
  for (let at = 0; at < opening; at++) sum += terms.get(~hashes[at]) ?? 0;
  return bias + sum / Math.sqrt(hashes.length + opening || 1);
}

export function sentenceHashes(sentence: string): number[] {
  return [...new Set(termsOf(sentence))].map(termHash);
}

/** What `sentenceScore` weighs, as `words.json` names it. */
export function sentenceTerms(sentence: string): string[] {
  const terms = [...new Set(termsOf(sentence))];
  return [...terms, ...terms.slice(0, OPENING_TERMS).map((term) => `^${term}`)];
}
