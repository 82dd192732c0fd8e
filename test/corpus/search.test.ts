// The command line on the corpus. The floors lie a little under the figures in docs/evaluation.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { exactNeighbours } from "../../scripts/benchmark/exact-scan";
import { openNeighbours } from "../../server/library/index/neighbours";
import { Library } from "../../server/library/library";
import { dot, loadEmbedder } from "../../server/models/embedder";
import { readLines } from "../../training/dataset";
import { type Quality, qualityOf } from "../../training/judged";
import { mean } from "../../training/metrics";
import { fileOf } from "../unit/library/fixture";

const folder = inject("corpusLibrary");
const set = (name) => join(process.env.CONSID_TEST_DATA, "eval", name);

function consid(...args) {
  const output = execFileSync(process.execPath, ["dist/server/consid.js", ...args, "--json", "--library", folder], {
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("the library holds the whole corpus", () => {
  expect(consid("library", "info")).toMatchObject([
    { rulings: 1715, leadingCases: 1258, considerations: 41_395, articles: 64_978 },
  ]);
});

test("the Court's sentences find the Erwägung that it cites, and every excerpt is verbatim", () => {
  const court = readLines(set("court.jsonl"));
  const answers = consid("search", "--batch", set("court.jsonl"), "--all");
  const found = answers.map(({ results }, index) =>
    results.some(({ passage }) => court[index].cited.includes(passage)),
  );
  expect(mean(found)).toBeGreaterThanOrEqual(0.8);
  for (const { text, excerpt } of answers.flatMap(({ results }) => results)) expect(excerpt && text).toContain(excerpt);
});

test("a judge's sentence in Italian finds the German or French Erwägung", () => {
  const lines = readLines("training/data/italian.jsonl").slice(0, 100);
  const found = consid("search", "--batch", fileOf(lines), "--all").map(({ results }, at) =>
    results.some(({ passage }) => lines[at].cited.includes(passage)),
  );
  expect(mean(found)).toBeGreaterThan(0.8);
});

test("sentences as in a brief are shown their Erwägung, and pure facts mostly nothing", () => {
  const briefs = readLines(set("briefs.jsonl"));
  const shownFor = (lines) => consid("search", "--batch", fileOf(lines), "--limit", "3").map(({ results }) => results);
  const shown = shownFor(briefs.map(({ query, before }) => ({ query, before })));
  const isShown = shown.map((results, at) => results.some(({ passage }) => briefs[at].cited.includes(passage)));
  expect(mean(isShown)).toBeGreaterThan(0.6);
  const facts = shownFor(briefs.filter(({ leans }) => !leans).map(({ before }) => ({ query: before })));
  expect(mean(facts.map((results) => results.length > 0))).toBeLessThanOrEqual(0.15);
});

test.each([
  "Eine Demonstration auf dem Marktplatz darf nach Art. 22 BV nur aus sachlichen Gründen und verhältnismässig beschränkt werden.",
  "Un risque de collusion purement théorique ne suffit pas; il faut des indices concrets, d'autant plus sérieux que l'instruction est avancée.",
])("a hover has results, and they are the first of --all that reach the threshold: %s", (sentence) => {
  const { threshold } = JSON.parse(readFileSync("models/reranker/manifest.json", "utf8"));
  const [[few], [all]] = [consid("search", sentence, "--limit", "3"), consid("search", sentence, "--all")];
  expect(few.results).not.toEqual([]);
  expect(few.results).toEqual(all.results.filter(({ probability }) => probability >= threshold).slice(0, 3));
});

describe("the shipped reranker", () => {
  const pairs = readLines(set("drafted.jsonl")).flatMap(({ query, grades }) =>
    Object.entries(grades).map(([passage, grade]) => ({ query, passage, grade })),
  );
  let quality: Quality;
  beforeAll(() => {
    quality = qualityOf(consid("score", fileOf(pairs)).map((judgement, index) => ({ ...pairs[index], ...judgement })));
  });

  test("follows the grades better than the embedder's cosine does, and its probabilities are calibrated", async () => {
    const [library, embedder] = [Library.open(folder), await loadEmbedder()];
    const queries = await embedder.embedQueries(pairs.map(({ query }) => query));
    const passages = await embedder.embedPassages(pairs.map(({ passage }) => library.passageByKey(passage).text));
    const cosines = queries.map((query, at) => dot(query, passages[at]));
    const bare = qualityOf(pairs.map((pair, at) => ({ ...pair, probability: cosines[at], expected: cosines[at] })));
    expect(quality.pooled).toBeGreaterThan(Math.max(0.78, bare.pooled + 0.03));
    expect(quality.auprc).toBeGreaterThan(bare.auprc + 0.03);
    expect(quality.ece).toBeLessThan(0.05);
  });

  test("reaches an AUPRC of 0.66", () => {
    expect(quality.auprc).toBeGreaterThan(0.66);
  });
});

test("the sketches find what the exact scan does", async () => {
  const [library, embedder] = [Library.open(folder), await loadEmbedder()];
  const index = await openNeighbours(library, embedder.dimensions);
  expect(index.kind).toBe("sketches");
  const sentences = readLines("training/data/queries.jsonl").slice(0, 20);
  const vectors = await embedder.embedQueries(sentences.map(({ query }) => query));
  const kept = [];
  for (const [at, exact] of exactNeighbours(library, vectors, 30).entries()) {
    const { passages } = await index.nearest(vectors[at], 120);
    kept.push(...exact.passages.map((id) => passages.includes(id)));
  }
  expect(mean(kept)).toBeGreaterThan(0.97);
});
