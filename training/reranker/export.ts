import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../server/errors";
import type { RerankerManifest } from "../../server/models/manifest";
import { Reranker } from "../../server/search/second-stage/reranker";
import { tuningQueries } from "../graded";
import { mean } from "../metrics";
import { shuffled } from "../random";
import { openFirstStage, readFlags, readJson, runPython, writeJson } from "../workspace";
import { examplesOf, formOf, rerankerFolder } from "./examples";

/** They also show the export what range each activation has. */
const CHECKED_PAIRS = 100;
/** What `calibrate` replaces. */
const UNCALIBRATED = {
  trees: "trees.json",
  reading: { pairs: 0, floor: 0, ceiling: 0, weights: {} },
  platt: Array.from({ length: 4 }, () => ({ slope: 1, intercept: 0 })),
  threshold: 0.5,
} satisfies Partial<RerankerManifest>;

/**
 * Writes the tuned transformer as the server reads it, the CPU's graph and the GPU's from the same weights, and checks
 * that the server makes of some texts what PyTorch does.
 */
export async function exportReranker(args: string[]): Promise<void> {
  const flags = readFlags(args, { tolerance: 0.06 });
  const [folder, form] = [rerankerFolder(flags), formOf(flags)];
  const out = resolve(folder, "onnx");
  const head = readJson<{ biases: number[] }>(join(folder, "tuned/head.json"));
  const queries = shuffled(tuningQueries(flags), flags.seed).slice(0, CHECKED_PAIRS);
  const pairs = shuffled(await examplesOf(await openFirstStage(flags), queries, form), flags.seed).slice(
    0,
    CHECKED_PAIRS,
  );
  runPython("ship", folder, {
    out,
    maxTokens: form.maxTokens,
    pairs: pairs.map(({ query, passage }) => [query, passage]),
  });
  const { files, logits } = readJson<{ files: object; logits: number[] }>(join(folder, "exported.json"));
  copyFileSync(join(folder, "tokenizer.json"), join(out, "tokenizer.json"));
  writeJson(join(out, "manifest.json"), {
    ...form,
    ...files,
    tokenizer: "tokenizer.json",
    biases: head.biases,
    ...UNCALIBRATED,
  });

  const reranker = new Reranker(out, "cpu");
  const served = await reranker.logits(pairs);
  reranker.model.close();
  const gaps = served.map((logit, index) => Math.abs(logit - logits[index]));
  const gap = mean(gaps);
  const spread = Math.sqrt(mean(logits.map((logit) => (logit - mean(logits)) ** 2)));
  console.log(
    `${out}: on ${gaps.length} pairs the server's logit differs from PyTorch's by ${gap.toFixed(4)} on average and ${Math.max(...gaps).toFixed(4)} at most`,
  );
  if (!(gap <= flags.tolerance * Math.max(1, spread))) {
    throw new UserError(
      `That is more than ${flags.tolerance} (--tolerance) of the logits' spread. Do not ship this export.`,
    );
  }
}
