import { milliseconds, percentile, report } from "../timing";
import type { Run } from "./hovers";

const ROWS: [keyof Run, string][] = [
  ["query", "  query"],
  ["keyword", "  keyword"],
  ["dense", "  dense"],
  ["fusion", "  fusion"],
  ["reading", "  reading and folding"],
  ["first", "First stage"],
  ["reranking", "Reranking"],
  ["pairs", "  pairs reranked"],
  ["hover", "Reranked hover, cold"],
];

/** A sentence that both have searched for. */
export interface Comparison {
  own: Run;
  plain: Partial<Run>;
}

/** Each stage beside the plain build's. The ratio is that of the sums over the sentences that both searched for. */
export function printStages(runs: Run[], compared: Comparison[], prepared: number[]): void {
  const row = (name: string, cells: string[]): void => report(name, cells.map((cell) => cell.padStart(12)).join(""));
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  console.log();
  row("", ["median", "p95", ...(compared.length > 0 ? ["plain build", "ratio"] : [])]);
  for (const [name, label] of ROWS) {
    const format = name === "pairs" ? String : milliseconds;
    const own = runs.map((run) => run[name]);
    const plain = compared.flatMap((each) => each.plain[name] ?? []);
    const ratio = sum(plain) / sum(compared.map((each) => each.own[name]));
    row(label, [
      format(percentile(own, 0.5)),
      format(percentile(own, 0.95)),
      ...(plain.length > 0
        ? [format(percentile(plain, 0.5)), Number.isFinite(ratio) ? `${ratio.toFixed(1)} ×` : ""]
        : []),
    ]);
  }
  row("Hover, searched ahead", [milliseconds(percentile(prepared, 0.5)), milliseconds(percentile(prepared, 0.95))]);
  report("Sentences", `${runs.length} cold, ${prepared.length} searched ahead, ${compared.length} in the plain build`);
  console.log();
}
