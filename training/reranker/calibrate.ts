import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import type { Ranking } from "../../server/search/first-stage/fusion";
import { type Signals, weighted } from "../../server/search/first-stage/signals";
import { sigmoid } from "../../server/search/second-stage/coral";
import { type Pair, Reranker, worthReading } from "../../server/search/second-stage/reranker";
import { writeLines } from "../dataset";
import { qualityOf } from "../judged";
import { digest } from "../random";
import { type RunHit, runsOf } from "../ranking/runs";
import { readFlags, readJson, writeJson } from "../workspace";
import { rerankerFolder } from "./examples";
import { gradedHits, hoverFigures, type Logits, outOfFold, type Scale } from "./hovers";
import { fitPlatt } from "./platt";
import { BIASES, BOOSTING, boost } from "./trees";

const ORDERS = [0.25, 0.5, 1].flatMap((merit) => [0.5, 1, 1.5, 2, 3].map((authority) => ({ merit, authority })));
const SAVE_EVERY = 500;

/** `ablation.json`: by variant, what comes of it out of fold. */
export type Ablation = Record<string, ReturnType<typeof hoverFigures> & { auprc: number; perQuery: number }>;

/**
 * Boosts the trees, joins them with the transformer, fits Platt scaling on the out-of-fold predictions, chooses how much
 * authority weighs on the order, and writes the reranker to `--models`. Of the best `--pairs` hits, the transformer
 * reads those whose logit lies between `--floor` and `--ceiling`.
 */
export async function calibrateReranker(args: string[]): Promise<void> {
  const flags = readFlags(args, { ...BOOSTING, ablate: false, pairs: 2, floor: 0.8, ceiling: 2, threshold: 0.25 });
  const { pairs, floor, ceiling, threshold } = flags;
  const folder = rerankerFolder(flags);
  const runs = await runsOf(flags);
  const { forest, logits } = boost(runs, flags);
  const byTrees = (variant: string): Logits[] =>
    runs.map((run) => ({
      run,
      placed: run.hits.map((candidate) => ({ candidate, logit: logits[variant].get(candidate) as number })),
    }));

  const guessed = byTrees("all");
  const chosen = guessed.flatMap(({ run, placed }) => {
    if (["sparse", "tuned"].includes(run.kind)) return [];
    const field = placed.filter(({ candidate }) => candidate.inField);
    const apart = placed.filter((each) => !field.includes(each)).map((each) => [each]);
    return [field, ...apart].flatMap((each) => worthReading(each, flags)).map(({ candidate }) => candidate);
  });
  const reranker = new Reranker(join(folder, "onnx"), "cpu");
  const read = await transformerLogits(reranker, chosen, folder);
  const inputsOf = ({ candidate, logit }: Logits["placed"][number]): Signals => ({
    guess: logit,
    transformer: read.get(candidate) as number,
    one: 1,
  });
  const graded = gradedHits(guessed).filter(({ candidate }) => read.has(candidate));
  const weights = fitJoin(graded.map((each) => ({ inputs: inputsOf(each), grade: each.grade })));
  const joined = guessed.map(({ run, placed }) => ({
    run,
    placed: placed.map((each) =>
      read.has(each.candidate) ? { ...each, logit: weighted(weights, inputsOf(each)) } : each,
    ),
  }));

  const scale = scaleOf(joined);
  const orders = ORDERS.map((order) => ({ order, ...hoverFigures(joined, scale, order, threshold) }));
  // A sentence with facts asks for relevance, and a judge's for the citable source.
  const worth = (each: (typeof orders)[number]): number =>
    [each.shown, each.first, each.cantonal, each.citing, each.italian].reduce((sum, share) => sum + (share || 0), 0);
  const { order } = orders.reduce((best, each) => (worth(each) > worth(best) ? each : best));
  const figuresOf = (all: Logits[]): Ablation[string] => {
    const own = scaleOf(all);
    const { auprc, perQuery } = qualityOf(outOfFold(all, own));
    return { auprc, perQuery, ...hoverFigures(all, own, order, threshold) };
  };
  const ablation: Ablation = { "trees and transformer": figuresOf(joined) };
  for (const variant of Object.keys(logits))
    ablation[variant === "all" ? "trees alone" : `trees without ${variant}`] = figuresOf(byTrees(variant));
  console.log(JSON.stringify({ weights, orders, ablation }, (_, value) => value?.toFixed?.(3) ?? value));

  const out = join(flags.models, "reranker");
  const ranking = join(flags.models, "ranking.json");
  writeJson(join(folder, "ablation.json"), ablation);
  writeLines(join(folder, "out-of-fold.jsonl"), outOfFold(joined, scale));
  cpSync(join(folder, "onnx"), out, { recursive: true });
  writeLines(join(out, reranker.manifest.trees), [forest]);
  writeJson(join(out, "manifest.json"), {
    ...reranker.manifest,
    reading: { pairs, floor, ceiling, weights },
    ...scale,
    threshold,
  });
  writeJson(ranking, { ...readJson<Ranking>(ranking), order });
}

function scaleOf(all: readonly Logits[]): Scale {
  const graded = gradedHits(all);
  const platt = BIASES.map((bias, k) =>
    fitPlatt(graded.map(({ logit, grade }) => ({ score: logit + bias, positive: grade > k }))),
  );
  return { biases: BIASES, platt };
}

async function transformerLogits(reranker: Reranker, hits: RunHit[], folder: string): Promise<Map<RunHit, number>> {
  const file = join(folder, `logits-${reranker.manifest.checksum.slice(0, 12)}.json`);
  const known = existsSync(file) ? readJson<Record<string, number>>(file) : {};
  const open = [...new Map<string, Pair>(hits.map(({ pair }) => [digest(pair), pair]))].filter(
    ([key]) => !(key in known),
  );
  for (let from = 0; from < open.length; from += SAVE_EVERY) {
    const part = open.slice(from, from + SAVE_EVERY);
    const logits = await reranker.logits(part.map(([, pair]) => pair));
    for (const [index, [key]] of part.entries()) known[key] = logits[index];
    writeJson(file, known);
    console.log(`The transformer has read ${from + part.length} of ${open.length} pairs.`);
  }
  reranker.model.close();
  return new Map(hits.map((hit) => [hit, known[digest(hit.pair)]]));
}

/** The weights with the least CORAL loss, by Newton's steps along one at a time. */
function fitJoin(rows: readonly { inputs: Signals; grade: number }[]): Signals {
  const weights: Signals = { guess: 1, transformer: 0, one: 0 };
  for (let sweep = 0; sweep < 60; sweep++) {
    for (const name of Object.keys(weights)) {
      let [slope, curvature] = [0, 1];
      for (const { inputs, grade } of rows) {
        const z = weighted(weights, inputs);
        for (const [k, bias] of BIASES.entries()) {
          const probability = sigmoid(z + bias);
          slope += (probability - Number(grade > k)) * inputs[name];
          curvature += probability * (1 - probability) * inputs[name] ** 2;
        }
      }
      weights[name] = Number((weights[name] - slope / curvature).toFixed(4));
    }
  }
  return weights;
}
