import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../server/errors";
import { tuningQueries } from "../graded";
import { openFirstStage, readFlags, readJson, runPython } from "../workspace";
import { type Form, gradedPairs, latestStage, onePairEach, rerankerFolder, writeExamples } from "./examples";

/**
 * Cuts the heads and neurons that `--pairs` pairs miss least, until the layers below the top take `--share` of their
 * time. `tune` then starts from the pruned model, and wins back what it lost.
 */
export async function pruneReranker(args: string[]): Promise<void> {
  const flags = readFlags(args, { share: 0.5, pairs: 320 });
  if (!(flags.share > 0 && flags.share <= 1)) throw new UserError("--share must be above 0 and at most 1.");
  const folder = rerankerFolder(flags);
  const form = readJson<Form>(join(folder, "base.json"));
  const sample = onePairEach(tuningQueries(flags), flags.pairs, flags.seed);
  await writeExamples(folder, "pruned.jsonl", await gradedPairs(await openFirstStage(flags), sample, form), form);
  const from = latestStage(folder, ["base", "pretrained"]);
  runPython("prune", folder, { from, share: flags.share });
  copyFileSync(join(folder, from, "head.json"), join(folder, "pruned/head.json"));
}
