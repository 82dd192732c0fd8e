import { afterEach, expect, test, vi } from "vitest";
import type { Run } from "../../../scripts/benchmark/hovers";
import { printStages } from "../../../scripts/benchmark/table";

const runOf = (hover: number, pairs: number): Run => ({
  ...{ query: 1, keyword: 2, dense: 3, fusion: 4, reading: 5, first: 15 },
  ...{ reranking: hover - 15, pairs, hover },
});

function printed(...table: Parameters<typeof printStages>): string[] {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  printStages(...table);
  return log.mock.calls.map(([line = ""]) => line.trim().replace(/ {2,}/g, " | "));
}

afterEach(() => vi.restoreAllMocks());

test("the benchmark's ratio is over the sentences that both builds searched for", () => {
  const runs = [runOf(100, 0), runOf(300, 6), runOf(900, 20)];
  const lines = printed(runs, [{ own: runs[0], plain: { hover: 5000, pairs: 55 } }], [2, 3]);
  expect(lines).toContain("Reranked hover, cold | 300 ms | 900 ms | 5000 ms | 50.0 ×");
  expect(lines).toContain("pairs reranked | 6 | 20 | 55");
  expect(lines).toContain("reading and folding | 5.0 ms | 5.0 ms");
});

test("without the plain build there is no ratio", () => {
  expect(printed([runOf(100, 3)], [], [2]).join("\n")).not.toMatch(/ratio|×/);
});
