// Every training step in its order, at toy size, on the corpus's criminal cases. Each test builds on the one before.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test, vi } from "vitest";
import { addLaw } from "../../server/engine/add-law";
import { Library } from "../../server/library/library";
import { readLines, writeLines } from "../../training/dataset";
import { asked } from "../../training/embedder/pairs";
import { restatements } from "../../training/embedder/translations";
import { gradedQueries } from "../../training/graded";
import { allRulings, citingQueries, isHeldOut, isReserved, isUnseen, regesteQueries } from "../../training/held-out";
import { mean } from "../../training/metrics";
import { readJson } from "../../training/workspace";
import { fileOf, newFolder } from "../unit/library/fixture";

const { CONSID_TEST_DATA: data, CONSID_PYTHON: python } = process.env;
if (!data || !python)
  throw new Error("Set CONSID_TEST_DATA, and CONSID_PYTHON to a Python with training/requirements.txt.");

const root = newFolder();
const paths = Object.fromEntries(
  ["library", "models", "work", "data", "queries", "labels"].map((name) => [name, join(root, name)]),
);
const base = join(root, "base");
const SENTENCE = "Die Untersuchungshaft setzt nach Art. 221 StPO einen dringenden Tatverdacht voraus.";
let recipeOutput = "";
const STATIC = "--vocabulary 2000 --dimensions 32 --steps 30 --batch 64";

function argumentsOf(line) {
  const [step, ...own] = line.split(" ");
  // Of a flag that is given twice, the later counts.
  const common = Object.entries(paths).flatMap(([name, path]) => [`--${name}`, path]);
  return ["--import", "tsx", "training/main.ts", step, ...common, ...own];
}

function train(line) {
  const { status, stdout, stderr } = spawnSync(process.execPath, argumentsOf(line), { encoding: "utf8" });
  expect(status, stderr).toBe(0);
  return stdout + stderr;
}

function search(models, library) {
  const args = ["search", SENTENCE, "--all", "--json", "--models", models, "--library", library];
  return JSON.parse(execFileSync(process.execPath, ["dist/server/consid.js", ...args], { encoding: "utf8" })).results;
}

const corpus = (name) => readLines(join(data, "corpus", name));
const manifest = (...folder) => readJson(join(...folder, "manifest.json"));

beforeAll(async () => {
  const rulings = corpus("rulings.jsonl.gz");
  const law = [
    ...rulings.filter(({ bge }) => bge?.startsWith("146 IV")),
    ...rulings.filter(({ bge, docket }) => !bge && /^[67]B/.test(docket)).slice(0, 30),
    ...corpus("statutes.jsonl.gz").filter(({ sr }) => sr === "312.0"),
  ];
  await addLaw(paths.library, [fileOf(law)]);
  const queries = readLines("training/data/queries.jsonl");
  writeLines(paths.queries, [
    ...queries.filter(({ query, origin }) => origin === "blind" && /StPO|CPP|StGB/.test(query)).slice(0, 30),
    ...queries.filter(({ group, source }) => source && group.startsWith("BGE 146 IV")).slice(0, 50),
  ]);
  for (const file of ["wider/rulings.jsonl.gz", "reference/jurivoc.jsonl.gz"]) {
    const lines = readLines(join(data, file)).filter((line) => /BGE 146 IV|STRAF/.test(JSON.stringify(line)));
    mkdirSync(dirname(join(paths.data, file)), { recursive: true });
    writeFileSync(join(paths.data, file), gzipSync(lines.slice(0, 25).map(JSON.stringify).join("\n")));
  }
  execFileSync(python, ["test/training/toy_base.py", "models/reranker/tokenizer.json", base], { stdio: "ignore" });
});

test("the static embedder trains, and the same seed gives the same weights", () => {
  train(`embedder ${STATIC} --prior ${base}`);
  const first = manifest(paths.models, "embedder");
  rmSync(join(paths.work, "embedder/checkpoint.pt"));
  train(`embedder ${STATIC} --prior ${base}`);
  expect(first).toMatchObject({ kind: "static", dimensions: 32 });
  expect(manifest(paths.models, "embedder")).toEqual(first);
});

test("the embedder learns nothing from reserved and unseen rulings, nor from the sentences written from them", () => {
  const library = Library.open(paths.library);
  const texts = readLines(join(paths.work, "embedder/texts.jsonl"));
  const { groups, passageKeys } = readJson(join(paths.work, "embedder/lessons.json"));
  const learnt = new Set(groups.flatMap(({ matches }) => matches.flat(2)).map((index) => texts[index]));
  const [reserved, unseen] = [isReserved, isUnseen].map((kind) => allRulings(library).filter(kind));
  expect(reserved.length).toBeGreaterThan(0);
  expect(unseen.length).toBeGreaterThan(reserved.length);
  for (const { key } of reserved) expect(passageKeys.filter((passage) => passage.startsWith(`${key} `))).toEqual([]);
  const glosses = library.db.prepare("SELECT text FROM glosses WHERE ruling = ? AND kind = 'regeste'").pluck();
  for (const { id } of unseen) expect(glosses.all(id).filter((text) => learnt.has(text))).toEqual([]);
  const taught = new Set(groups.flatMap(({ matches }) => matches.flat(2)).map((index) => passageKeys[index]));
  for (const ruling of unseen) expect(library.considerations(ruling).filter(({ key }) => taught.has(key))).toEqual([]);
  const held = gradedQueries(paths).filter(({ fold }) => fold !== null);
  expect(held.filter((query) => learnt.has(asked(query)))).toEqual([]);
  expect(groups.map(({ name }) => name)).toEqual(expect.arrayContaining(["sentences", "thesaurus", "cantonal spans"]));
});

test("the fusion is fitted on sentences that do not find themselves", () => {
  train("words");
  train("fusion");
  const { fusion, reading } = readJson(join(paths.models, "ranking.json"));
  expect([fusion.keywordOfBest, reading.matchCore]).toEqual([expect.any(Number), expect.any(Number)]);
  const [library, heldOut] = [paths.library, join(paths.work, "held-out-library")].map((each) => Library.open(each));
  const judgments = allRulings(library).filter(isHeldOut);
  expect(judgments.length).toBeGreaterThan(0);
  for (const { key } of judgments) expect(heldOut.ruling(key)).toBeNull();
  const texts = readLines(join(paths.work, "embedder/texts.jsonl"));
  const { groups } = readJson(join(paths.work, "embedder/lessons.json"));
  const learnt = new Set(groups.flatMap(({ matches }) => matches.flat(2)).map((index) => texts[index]));
  const indexed = new Set(heldOut.db.prepare("SELECT text FROM glosses").pluck().all());
  const regesten = regesteQueries(library).flatMap(Object.values);
  expect(regesten.length).toBeGreaterThan(0);
  for (const { query } of regesten) expect(learnt.has(query) || indexed.has(query)).toBe(false);
});

test("pools are written for every query, and hold no reserved ruling", () => {
  train("pools");
  const pools = readLines(join(paths.work, "pools.jsonl"));
  expect(pools.map(({ passages }) => new Set(passages).size)).toEqual(Array(80).fill(6));
  expect(pools.flatMap(({ passages }) => passages).filter((key) => isReserved({ key: key.split(" E. ")[0] }))).toEqual(
    [],
  );
  // Toy grades, by the place in the pool.
  const grades = ({ passages }) => Object.fromEntries(passages.map((key, place) => [key, Math.max(0, 4 - place)]));
  writeLines(
    paths.labels,
    pools.map((pool) => ({ query: pool.query, judge: "toy", grades: grades(pool), contrary: [] })),
  );
});

test("one command makes the models, and goes on after a kill where it stopped", async () => {
  const line = `all --toy --base ${base}`;
  const child = spawn(process.execPath, argumentsOf(line), { detached: true, stdio: "ignore" });
  const progress = join(paths.work, "recipe.json");
  await vi.waitUntil(() => existsSync(progress) && readJson(progress).done >= 3, { timeout: 600_000, interval: 50 });
  process.kill(-child.pid, "SIGTERM");
  await once(child, "close");
  recipeOutput = train(line);
  expect(recipeOutput).not.toContain("Step 1 of");
  expect(recipeOutput).toContain("Step 9 of 9: calibrate");
  expect(readJson(join(paths.work, "reranker/tokenizer.json")).model.vocab).toHaveLength(3000);
  expect(search(paths.models, paths.library)).toHaveLength(10);
});

test("the tuned reranker has taught the embedder, on the tuning split alone", () => {
  const { rounds, chosen } = readJson(join(paths.work, "embedder/distillation.json"));
  expect(rounds).toHaveLength(3);
  expect([0, 1, 2]).toContain(chosen);
  const heldOut = gradedQueries(paths).map(({ fold }) => fold !== null);
  const taught = readLines(join(paths.work, "embedder/queries.jsonl")).map(({ scores }) => scores);
  expect(taught.map((scores) => scores.length === 0)).toEqual(heldOut);
  expect(taught.flat().some((score) => !Number.isInteger(score))).toBe(true);
});

test("the aligned embedder has more tokens, and learns no sentence of an unseen ruling", () => {
  const vocabulary = (...folder) => Object.keys(readJson(join(...folder, "embedder/tokenizer.json")).model.vocab);
  const [earlier, aligned] = [vocabulary(paths.work), vocabulary(paths.models)];
  expect(aligned.slice(0, earlier.length)).toEqual(earlier);
  expect(aligned.length).toBeGreaterThan(earlier.length);
  const library = Library.open(paths.library);
  const learnt = new Set(readLines(join(paths.work, "aligned/texts.jsonl")));
  const restated = restatements(library);
  expect(restated.length).toBeGreaterThan(0);
  expect(restated.filter(({ italian, original }) => !learnt.has(italian) || !learnt.has(original))).toEqual([]);
  const unseen = allRulings(library)
    .filter(isUnseen)
    .flatMap((ruling) => library.considerations(ruling));
  const seen = new Set(
    allRulings(library).flatMap((ruling) =>
      isUnseen(ruling) ? [] : library.considerations(ruling).map(({ text }) => text),
    ),
  );
  expect(unseen.filter(({ text }) => learnt.has(text) && !seen.has(text))).toEqual([]);
});

test("the server makes of the same texts what PyTorch does", () => {
  const [, mean, most] = /differs from PyTorch's by ([\d.]+) on average and ([\d.]+)/.exec(recipeOutput).map(Number);
  const { logits } = readJson(join(paths.work, "reranker/exported.json"));
  const range = Math.max(...logits) - Math.min(...logits);
  expect(mean).toBeLessThan(range / 25);
  expect(most).toBeLessThan(range / 5);
});

test("cross-validation judges each graded pair of the blind held-out sentences once", () => {
  const held = gradedQueries(paths).filter(({ fold, origin }) => fold !== null && origin === "blind");
  const judged = readLines(join(paths.work, "reranker/out-of-fold.jsonl")).filter(({ kind }) => kind === "blind");
  expect(judged).toHaveLength(6 * held.length);
  expect(Object.keys(readJson(join(paths.work, "reranker/ablation.json")))).toHaveLength(6);
  const { biases, platt } = manifest(paths.models, "reranker");
  expect(biases).toEqual(biases.toSorted((a, b) => b - a));
  expect(platt).not.toEqual(manifest(paths.work, "reranker/onnx").platt);
});

test("tuning on two processes resumes after a kill, and ends where an unbroken run does", async () => {
  const line =
    "tune --processes 2 --epochs 3 --batch 8 --rate 0.002 --class-weights --frozen-layers 1 --checkpoint-steps 10";
  const [weights, checkpoint] = ["tuned/model.safetensors", "tuned.pt"].map((name) =>
    join(paths.work, "reranker", name),
  );
  const losses = [...train(line).matchAll(/loss ([\d.]+)/g)].map(([, loss]) => Number(loss));
  // A few steps' loss depends more on their batches than on the model.
  const third = Math.floor(losses.length / 3);
  expect(mean(losses.slice(-third))).toBeLessThan(mean(losses.slice(0, third)));
  const unbroken = readFileSync(weights);
  for (const file of [weights, checkpoint]) rmSync(file);

  const child = spawn(process.execPath, argumentsOf(line), { detached: true, stdio: ["ignore", "ignore", "pipe"] });
  child.stderr.resume();
  await vi.waitUntil(() => existsSync(checkpoint), { timeout: 300_000, interval: 10 });
  process.kill(-child.pid, "SIGTERM");
  await once(child, "close");
  expect(train(line)).toMatch(/resuming after step \d+/);
  expect(readFileSync(weights).equals(unbroken)).toBe(true);
});

test("the report has every section and chart", () => {
  const queries = gradedQueries(paths);
  const briefs = queries.filter(({ source }) => source);
  const sets = {
    drafted: queries,
    court: citingQueries(Library.open(paths.library)),
    briefs: briefs.map((each) => ({ ...each, holding: each.source, agrees: each.query, opposes: each.query })),
    citations: readLines(join(data, "eval/citations.jsonl")),
  };
  for (const [name, lines] of Object.entries(sets)) writeLines(join(paths.data, `eval/${name}.jsonl`), lines);
  cpSync(join(data, "samples/bger-pages"), join(paths.data, "samples/bger-pages"), { recursive: true });
  train("evaluate --limit 6");
  const report = readFileSync(join(paths.work, "report/README.md"), "utf8");
  expect(report.match(/^## /gm)).toHaveLength(6);
  expect(report).toContain("trees alone");
  const charts = readdirSync(join(paths.work, "report")).filter((name) => name.endsWith(".svg"));
  expect(charts).toHaveLength(3);
  for (const chart of charts) expect(readFileSync(join(paths.work, "report", chart), "utf8")).not.toContain("NaN");
});

test("a transformer bi-encoder trains, is distilled, exports and serves through the same commands", () => {
  const [models, library] = ["models", "library"].map((name) => join(root, `transformer-${name}`));
  cpSync(paths.models, models, { recursive: true });
  cpSync(paths.library, library, { recursive: true });
  const places = `--models ${models} --library ${library}`;
  train(`embedder --base ${base} --max-tokens 64 --query-prefix query: --steps 10 --batch 16 --rate 0.001 ${places}`);
  train(`distil --rounds 1 --steps 3 --batch 16 --rate 0.001 ${places}`);
  expect(manifest(models, "embedder")).toMatchObject({
    kind: "transformer",
    dimensions: 32,
    prefixes: { query: "query:" },
  });
  expect(search(models, library)).toHaveLength(10);
});
