import type { Signals } from "../../../server/search/first-stage/signals";
import { sigmoid } from "../../../server/search/second-stage/coral";

export interface Example {
  signals: Signals;
  isRight: boolean;
}

/** To fault a right citation is so many times worse than to miss a wrong one. */
const COST = 4;
const PRIOR = 0.02;
const ROUNDS = 400;

/** Logistic regression, by Newton's method on one centred signal at a time. `one` is the intercept. */
export function fitWeights(examples: readonly Example[]): Signals {
  const names = Object.keys(examples[0].signals);
  const means = names.map((name) => examples.reduce((sum, { signals }) => sum + signals[name], 0) / examples.length);
  const columns = [
    ...names.map((name, at) => examples.map(({ signals }) => signals[name] - means[at])),
    examples.map(() => 1),
  ];
  const weights = columns.map(() => 0);
  const logits = examples.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, column] of columns.entries()) {
      let [slope, curve] = [PRIOR * weights[at], PRIOR];
      for (let row = 0; row < column.length; row++) {
        const [probability, { isRight }] = [sigmoid(logits[row]), examples[row]];
        slope += (isRight ? COST * (probability - 1) : probability) * column[row];
        curve += (isRight ? COST : 1) * probability * (1 - probability) * column[row] ** 2;
      }
      weights[at] -= slope / curve;
      for (let row = 0; row < column.length; row++) logits[row] -= (slope / curve) * column[row];
    }
  }
  const one = means.reduce((rest, mean, at) => rest - mean * weights[at], weights[names.length]);
  const rounded = (value: number): number => Number(value.toFixed(2));
  return { ...Object.fromEntries(names.map((name, at) => [name, rounded(weights[at])])), one: rounded(one) };
}
