import { statementOf } from "../citations/statement";
import { type TokenisedSentence, termHash, tokenise } from "../library/index/sentences";
import { dot } from "../models/embedder";
import { coverage, type Signals } from "./first-stage/signals";
import type { Means, Query } from "./query";
import { wordScore } from "./word-scores";

const OPENING = 90;
/** A sentence this short gets only part of its score: "Dies trifft zu." is near to everything and nothing. */
const FULL_SENTENCE = 80;

export interface ReadSentence extends TokenisedSentence {
  score: number;
}

/** A passage's sentences, each measured against a query. */
export interface Reading {
  text: string;
  sentences: ReadSentence[];
  /** The sentence that bears most on the query; none in a passage without text. */
  core: ReadSentence | undefined;
  signals: Signals;
}

export async function readPassage(
  { embedder, words }: Pick<Means, "embedder" | "words">,
  query: Query,
  text: string,
  tokenised = tokenise(text, embedder),
): Promise<Reading> {
  const cosines =
    embedder.tokens?.cosines(
      query.vector,
      tokenised.map(({ tokens }) => tokens),
    ) ??
    (await embedder.embedQueries(tokenised.map((span) => statementOf(text, span)))).map((each) =>
      dot(query.vector, each),
    );
  const hashes = query.terms.map(({ term }) => termHash(term));
  const isHeld = hashes.map(() => false);
  const shares = tokenised.map(({ terms }) =>
    coverage(query.terms, (_, index) => {
      const holds = terms.includes(hashes[index]);
      isHeld[index] ||= holds;
      return holds;
    }),
  );
  const sentences = tokenised.map(({ start, end, length, terms, tokens }, index): ReadSentence => {
    const fit = cosines[index] + 0.5 * shares[index];
    return { start, end, length, terms, tokens, score: fit * Math.min(1, length / FULL_SENTENCE) };
  });
  const core = sentences.reduce((best, { score }, index) => (score > sentences[best].score ? index : best), 0);
  const [nearest = 0, second = Math.max(0, nearest)] = cosines.toSorted((a, b) => b - a);
  const distinct = new Set<number>();
  for (const { terms } of tokenised) for (let at = 0; at < terms.length; at++) distinct.add(terms[at]);
  const signals = {
    coreCosine: cosines[core] ?? 0,
    secondCosine: second,
    meanCosine: cosines.reduce((sum, cosine) => sum + cosine, 0) / (cosines.length || 1),
    sentences: Math.log1p(sentences.length),
    coreCoverage: shares[core] ?? 0,
    coverage: coverage(query.terms, (_, index) => isHeld[index]),
    holding: wordScore(words.holding, distinct),
    opening: wordScore(words.opening, tokenised[0]?.terms ?? []),
    coreHolding: wordScore(words.holding, tokenised[core]?.terms ?? []),
    coreOpening: wordScore(words.opening, tokenised[core]?.terms ?? []),
    coreClaim: wordScore(words.claim, tokenised[core]?.terms ?? []),
    placeOfCore: core / (tokenised.length || 1),
  };
  return { text, sentences, core: sentences[core], signals };
}

/**
 * What the reranker reads of a passage: all of a short one; of a long one the sentences that bear most on the query,
 * in their order, behind the opening words, which tell whether a party speaks or the Court.
 */
export function windowOf({ text, sentences }: Reading, size: number): string {
  const whole = sentences.reduce((sum, { length }) => sum + length + 1, -1);
  if (whole <= size) return sentences.map((span) => statementOf(text, span)).join(" ");
  const context = (index: number): number =>
    0.15 * Math.max(sentences[index - 1]?.score ?? 0, sentences[index + 1]?.score ?? 0);
  const ranked = sentences
    .map((sentence, index) => ({ index, score: sentence.score + context(index) }))
    .sort((a, b) => b.score - a.score);
  const kept = new Map([[0, opening(statementOf(text, sentences[0]), OPENING)]]);
  let room = size - OPENING;
  for (const { index } of ranked) {
    if (room < OPENING) break;
    const part = opening(statementOf(text, sentences[index]), room + (index === 0 ? OPENING : 0));
    room -= part.length - (kept.get(index)?.length ?? 0);
    kept.set(index, part);
  }
  return [...kept]
    .sort(([a], [b]) => a - b)
    .map(([, part]) => part)
    .join(" ");
}

export function opening(text: string, size: number): string {
  return text.length <= size ? text : `${text.slice(0, Math.max(0, text.lastIndexOf(" ", size - 2)))} …`;
}
