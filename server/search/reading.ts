import { splitSentences } from "../citations/sentences";
import { withoutRulingCitations } from "../citations/strip";
import type { Span } from "../citations/types";
import type { Embedder } from "../inference/embedder";
import { termsOf } from "../library/terms";
import { plain, type Query } from "./query";
import { coverage, type Signals } from "./signals";

const OPENING = 90;
/** A sentence this short gets only part of its score: "Dies trifft zu." is near to everything and nothing. */
const FULL_SENTENCE = 80;

export interface ReadSentence extends Span {
  /** As the reranker reads it, without the ruling citations. */
  text: string;
  /** Those of the query's terms that it holds. */
  shared: Set<string>;
  cosine: number;
  score: number;
}

/** A passage's sentences, each measured against a query. */
export interface Reading {
  sentences: ReadSentence[];
  /** The sentence that bears most on the query; none in a passage without text. */
  core: ReadSentence | undefined;
  coreTerms: Set<string>;
}

export async function readPassage(embedder: Embedder, query: Query, text: string): Promise<Reading> {
  const spans = splitSentences(text);
  const texts = spans.map(({ start, end }) => withoutRulingCitations(plain(text.slice(start, end))));
  const cosines = await embedder.cosines(query.vector, texts);
  const wanted = new Set(query.terms.map(({ term }) => term));
  const sentences = spans.map((span, index): ReadSentence => {
    const shared = new Set<string>();
    for (const term of termsOf(texts[index])) if (wanted.has(term)) shared.add(term);
    const cosine = cosines[index];
    const fit = cosine + 0.5 * coverage(query.terms, (term) => shared.has(term));
    return {
      start: span.start,
      end: span.end,
      text: texts[index],
      shared,
      cosine,
      score: fit * Math.min(1, texts[index].length / FULL_SENTENCE),
    };
  });
  const [core] = sentences.toSorted((a, b) => b.score - a.score);
  return { sentences, core, coreTerms: new Set(termsOf(core?.text ?? "")) };
}

/**
 * What the reranker reads of a passage: all of a short one; of a long one the sentences that bear most on the query,
 * in their order, behind the opening words, which tell whether a party speaks or the Court.
 */
export function windowOf({ sentences }: Reading, size: number): string {
  const whole = sentences.map(({ text }) => text).join(" ");
  if (whole.length <= size) return whole;
  const context = (index: number): number =>
    0.15 * Math.max(sentences[index - 1]?.score ?? 0, sentences[index + 1]?.score ?? 0);
  const ranked = sentences
    .map((sentence, index) => ({ index, score: sentence.score + context(index) }))
    .sort((a, b) => b.score - a.score);
  const kept = new Map([[0, opening(sentences[0].text, OPENING)]]);
  let room = size - OPENING;
  for (const { index } of ranked) {
    if (room < OPENING) break;
    const text = opening(sentences[index].text, room + (index === 0 ? OPENING : 0));
    room -= text.length - (kept.get(index)?.length ?? 0);
    kept.set(index, text);
  }
  return [...kept]
    .sort(([a], [b]) => a - b)
    .map(([, text]) => text)
    .join(" ");
}

export function readingSignals({ sentences, core }: Reading, query: Query): Signals {
  const cosines = sentences.map(({ cosine }) => cosine).sort((a, b) => b - a);
  return {
    coreCosine: core?.cosine ?? 0,
    secondCosine: cosines[1] ?? Math.max(0, cosines[0] ?? 0),
    coreCoverage: coverage(query.terms, (term) => core?.shared.has(term) ?? false),
    coverage: coverage(query.terms, (term) => sentences.some(({ shared }) => shared.has(term))),
  };
}

function opening(text: string, size: number): string {
  return text.length <= size ? text : `${text.slice(0, Math.max(0, text.lastIndexOf(" ", size - 2)))} …`;
}
