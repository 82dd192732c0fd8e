// The shipped reranker on WebGPU, through the GPU that Chromium emulates in software (SwiftShader).
// That is some hundred times slower than the CPU, so each test gives it as few tokens as will do.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, inject, onTestFinished, test, vi } from "vitest";
import { Library } from "../../server/library/library";
import { SHIPPED_MODELS } from "../../server/models/files";
import { readManifest, rerankerManifest } from "../../server/models/manifest";
import { madeUp } from "../../server/models/onnx/batches";
import { startProcess } from "../../server/models/onnx/model";
import { agree, trialPairs } from "../../server/models/onnx/trial";
import { createSearcher } from "../../server/search/searcher";
import { readLines } from "../../training/dataset";
import { quantile } from "../../training/metrics";
import { fileOf, newFolder } from "../unit/library/fixture";

const CHROMIUM = process.env.CONSID_SWIFTSHADER ?? "/usr/lib/chromium";
const TOLERANCE = 0.02;
const FOLDER = join(SHIPPED_MODELS, "reranker");
const MANIFEST = readManifest(join(FOLDER, "manifest.json"), rerankerManifest);
/** The transformer also reads the best hits of which the trees are sure. */
const EAGER = { ...MANIFEST, reading: { ...MANIFEST.reading, ceiling: 99 } };
const FLOATS_ON_CPU = { ...EAGER, graphs: { cpu: MANIFEST.graphs.gpu, gpu: MANIFEST.graphs.gpu } };

const library = Library.open(inject("corpusLibrary"));
const drafted = readLines(join(process.env.CONSID_TEST_DATA, "eval/drafted.jsonl"));

beforeAll(() => {
  const driver = join(CHROMIUM, "vk_swiftshader_icd.json");
  if (!existsSync(driver)) throw new Error(`${driver} is missing. Install chromium, or set CONSID_SWIFTSHADER.`);
  vi.stubEnv("LD_LIBRARY_PATH", CHROMIUM);
  vi.stubEnv("VK_ICD_FILENAMES", driver);
  return () => library.close();
});

function consid(...args) {
  const command = ["dist/server/consid.js", ...args, "--json", "--library", library.folder];
  const output = execFileSync(process.execPath, command, { encoding: "utf8" });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function modelsWith(manifest) {
  const folder = newFolder();
  cpSync(SHIPPED_MODELS, folder, { recursive: true });
  writeFileSync(join(folder, "reranker/manifest.json"), JSON.stringify(manifest));
  return folder;
}

function started(manifest, provider, folder = FOLDER) {
  const child = startProcess(folder, manifest, provider);
  onTestFinished(() => child.end("done"));
  return child;
}

test("all arithmetic is placed on WebGPU, and a padded batch gives what the CPU gives in floats", async () => {
  const rows = madeUp([4, 10, 7]);
  const gpu = started(MANIFEST, "webgpu");
  const [output, expected] = await Promise.all([gpu.run(rows), started(FLOATS_ON_CPU, "cpu").run(rows)]);
  expect(output.rows.map(([logit]) => logit)).toEqual(expected.rows.map(([logit]) => expect.closeTo(logit, 3)));
  expect(gpu.placement.leftOnCpu).toEqual({});
  expect(gpu.placement.onProvider.MatMul).toBeGreaterThan(0);
  expect(gpu.placement.preparedOnCpu).not.toHaveProperty("MatMul");
});

test("a graph with one operator that WebGPU lacks is refused there", async () => {
  const graphs = { cpu: MANIFEST.graphs.cpu, gpu: "other.onnx" };
  const folder = join(modelsWith(MANIFEST), "reranker");
  const graph = readFileSync(join(folder, MANIFEST.graphs.gpu), "latin1");
  writeFileSync(join(folder, graphs.gpu), graph.replaceAll("Tanh", "Selu"), "latin1");
  await expect(started({ ...MANIFEST, graphs }, "webgpu", folder).ready()).rejects.toThrow(
    "webgpu: it would leave part of the work to the CPU (1 × Selu)",
  );
});

test("the probabilities of real pairs agree with the CPU's", () => {
  const pairs = drafted
    .flatMap(({ query, grades }) => {
      const best = Object.keys(grades).sort((a, b) => grades[b] - grades[a]);
      return best.slice(0, 2).map((passage) => ({ query, passage }));
    })
    .slice(0, 120);
  const probabilities = (some, ...flags) =>
    consid("score", fileOf(some), ...flags).map(({ probability }) => probability);
  const eager = modelsWith(EAGER);
  const onCpu = probabilities(pairs, "--device", "cpu", "--models", eager);
  const scored = pairs.map((pair, index) => ({ ...pair, probability: onCpu[index] }));
  const gaps = (some, ...flags) =>
    probabilities(some, ...flags).map((each, index) => Math.abs(each - some[index].probability));

  // The graphs differ far more than the providers do, so the GPU's graph gets many pairs on the CPU.
  // The CPU's rounding takes about one pair in a hundred just past the tolerance; which, depends on the processor.
  const between = gaps(scored, "--device", "cpu", "--models", modelsWith(FLOATS_ON_CPU));
  expect(quantile(between, 0.95)).toBeLessThan(TOLERANCE);
  expect(Math.max(...between)).toBeLessThan(2 * TOLERANCE);

  // A probability near one half moves most with the logit.
  const lengthOf = ({ query, passage }) => query.length + library.passageByKey(passage).text.length;
  const open = scored.filter(({ probability }) => Math.abs(probability - 0.5) < 0.35);
  const few = open.sort((a, b) => lengthOf(a) - lengthOf(b)).slice(0, 3);
  expect(few).toHaveLength(3);
  expect(Math.max(...gaps(few, "--device", "webgpu", "--models", eager))).toBeLessThan(TOLERANCE);
});

test("a search on WebGPU reranks all its candidates", async () => {
  const states = [];
  const models = modelsWith({ ...MANIFEST, maxTokens: 8, reading: { ...EAGER.reading, pairs: 24, floor: -99 } });
  const searcher = createSearcher(library, { device: "webgpu", models, onDevice: (state) => states.push(state) });
  onTestFinished(() => searcher.close());
  const results = await (await searcher.search(drafted[0].query)).rank();
  expect(results).toHaveLength(24);
  for (const { probability } of results) expect(probability).toBeGreaterThan(0);
  expect(states).toEqual([{ state: "loading" }, { state: "ready", provider: "webgpu" }]);
});

test("the two graphs agree on the trial's pairs, or auto would take no GPU", async () => {
  const pairs = trialPairs(MANIFEST.maxTokens).filter((_, row) => row % 4 === 0);
  const outputs = await Promise.all([MANIFEST, FLOATS_ON_CPU].map((each) => started(each, "cpu").run(pairs)));
  expect(agree(...outputs)).toBe(true);
});

test("auto keeps the CPU, and gives up on the emulated GPU without timing it", () => {
  const [{ providers, serving }] = consid("doctor", "--models", modelsWith({ ...MANIFEST, maxTokens: 16 }));
  const webgpu = providers.find(({ provider }) => provider === "webgpu");
  expect(webgpu).toMatchObject({ loads: true, verdict: "slower" });
  expect(webgpu).not.toHaveProperty("milliseconds");
  expect(serving).toBe("cpu");
});
