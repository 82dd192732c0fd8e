import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Ablation } from "../reranker/calibrate";
import { rerankerFolder } from "../reranker/examples";
import { readJson } from "../workspace";
import { type Bench, type Section, table } from "./section";

const COLUMNS: Record<string, keyof Ablation[string]> = {
  AUPRC: "auprc",
  "ρ per query": "perQuery",
  "brief: shown": "shown",
  "shown results of grade ≥ 3": "relevant",
  "pure fact: a result": "fact",
  "cantonal: the cited Erwägung is shown": "cantonal",
  "restated in Italian: among the first ten": "italian",
};

export function ablationSection(bench: Bench): Section {
  const file = join(rerankerFolder(bench), "ablation.json");
  if (!existsSync(file)) return ["## What each stage adds", "Not measured: the work folder holds no training."];
  return [
    "## What each stage adds",
    "Our own held-out sentences, out of fold. The trees and Platt scaling are fitted anew for each row; the first stage stays as it is. The Italian sentences are model-written, and the embedder's settings were chosen on them.",
    table(
      ["reranker", ...Object.keys(COLUMNS)],
      Object.entries(readJson<Ablation>(file)).map(([name, figures]) => [
        name,
        ...Object.values(COLUMNS).map((column) => figures[column] ?? Number.NaN),
      ]),
    ),
  ];
}
