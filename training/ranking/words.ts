import { join } from "node:path";
import { splitSentences } from "../../server/citations/sentences";
import { statementOf } from "../../server/citations/statement";
import { openLibrary } from "../../server/engine/library";
import { termsOf } from "../../server/library/index/terms";
import { withoutParticulars } from "../../server/search/particulars";
import { sigmoid } from "../../server/search/second-stage/coral";
import { sentenceTerms } from "../../server/search/word-scores";
import { voicesOf } from "../../server/voices/voices";
import { writeLines } from "../dataset";
import { answersOf, tuningQueries } from "../graded";
import { allRulings, isUnseen } from "../held-out";
import { shuffled } from "../random";
import { readFlags } from "../workspace";

const EPOCHS = 8;
const RATE = 0.35;
/** A rarer term would name a passage, and not a kind of passage. */
const FEWEST_TEXTS = { sentences: 6, passages: 60 };
const LEAST_WEIGHT = 0.03;

interface Example {
  terms: string[];
  /** Or its probability. */
  positive: boolean | number;
}

/** Learns `words.json` from the tuning split: see `server/search/word-scores.ts`. */
export async function fitWords(args: string[]): Promise<void> {
  const flags = readFlags(args, {});
  const queries = tuningQueries(flags);
  const sentence = (text: string, positive: boolean): Example => ({
    terms: sentenceTerms(withoutParticulars(statementOf(text))),
    positive,
  });

  const library = openLibrary(flags.library);
  const answers = new Set(queries.flatMap(answersOf));
  const mayAnswer = new Set(queries.flatMap(({ cited = [] }) => cited));
  const seen = allRulings(library)
    .filter((ruling) => !isUnseen(ruling))
    .flatMap((ruling) => library.considerations(ruling));
  const voiced = seen.flatMap((passage) =>
    voicesOf(library, passage).map((each) => ({
      terms: sentenceTerms(statementOf(passage.text, each)),
      positive: each.other,
    })),
  );
  const passages = seen.filter(({ key, text }) => text.length > 200 && (answers.has(key) || !mayAnswer.has(key)));
  const byPassage = (partOf: (text: string) => string): Example[] =>
    passages.map(({ key, text }) => ({ terms: [...new Set(termsOf(partOf(text)))], positive: answers.has(key) }));

  const facts = queries.flatMap(({ before, leans }) => (before && !leans ? [sentence(before, false)] : []));
  const opening = (text: string): string => statementOf(text, splitSentences(text)[0]);
  writeLines(join(flags.models, "words.json"), [
    {
      leans: fitted(
        queries.map(({ query, leans = false }) => sentence(query, leans)),
        FEWEST_TEXTS.sentences,
      ),
      claim: fitted([...queries.map(({ query }) => sentence(query, true)), ...facts], FEWEST_TEXTS.sentences),
      holding: fitted(byPassage(statementOf), FEWEST_TEXTS.passages),
      opening: fitted(byPassage(opening), FEWEST_TEXTS.passages / 3),
      reported: fitted(voiced, FEWEST_TEXTS.passages / 2),
    },
  ]);
}

/** Logistic regression by Adagrad, on the score that `wordScore` computes. */
function fitted(examples: Example[], fewest: number): { bias: number; terms: Record<string, number> } {
  const counts = new Map<string, number>();
  for (const { terms } of examples) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const weights = new Map(
    [...counts].flatMap(([term, count]) => (count >= fewest ? [[term, { value: 0, energy: 0.05 }]] : [])),
  );
  const bias = { value: 0, energy: 1 };
  const rows = shuffled(examples, "words").map(({ terms, positive }) => ({
    known: terms.flatMap((term) => weights.get(term) ?? []),
    scale: 1 / Math.sqrt(terms.length || 1),
    positive,
  }));
  const step = (weight: typeof bias, gradient: number): void => {
    weight.energy += gradient ** 2;
    weight.value -= (RATE * gradient) / Math.sqrt(weight.energy);
  };
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { known, scale, positive } of rows) {
      const error = sigmoid(bias.value + scale * known.reduce((sum, { value }) => sum + value, 0)) - Number(positive);
      step(bias, error);
      for (const weight of known) step(weight, error * scale);
    }
  }
  const kept = [...weights].filter(([, { value }]) => Math.abs(value) >= LEAST_WEIGHT);
  return {
    bias: Number(bias.value.toFixed(3)),
    terms: Object.fromEntries(kept.map(([term, { value }]) => [term, Number(value.toFixed(2))])),
  };
}
