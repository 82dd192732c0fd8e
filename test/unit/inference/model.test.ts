import { fork } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SHIPPED_MODELS } from "../../../server/inference/manifest";
import { InferenceProcess } from "../../../server/inference/process";
import { loadTokenizer } from "../../../server/inference/tokenizer";
import { Reranker } from "../../../server/search/reranker";
import { newFolder } from "../library/fixture";

vi.mock("node:child_process", { spy: true });

const SHIPPED = join(SHIPPED_MODELS, "reranker");
const PAIR = {
  query: "Wer haftet für das Tier?",
  passage: "Für den Schaden haftet der Halter des Tieres.",
  signals: {},
};

function start(device, folder = SHIPPED) {
  const states = [];
  const reranker = new Reranker(folder, device, (state) => states.push(state));
  onTestFinished(() => reranker.model.close());
  return { reranker, states };
}

test("<ART> is one token, and a pair is cut to the model's length", async () => {
  const tokenizer = await loadTokenizer(join(SHIPPED, "tokenizer.json"), 64);
  const [empty, token] = await tokenizer.encode(["", "<ART>"]);
  expect(token).toHaveLength(empty.length + 1);
  expect(await tokenizer.encodePair(PAIR.query, PAIR.passage.repeat(50))).toHaveLength(64);
});

test("the model runs in a child process that has telemetry turned off", async () => {
  const { reranker, states } = start("cpu");
  const [near, far] = await reranker.logits([PAIR, { ...PAIR, passage: "Die Steuer wird jährlich erhoben." }]);
  expect(near).toBeGreaterThan(far);
  expect(states).toEqual([{ state: "loading" }, { state: "ready", provider: "cpu" }]);
  expect(vi.mocked(fork).mock.lastCall[2].env.ORT_DISABLE_TELEMETRY).toBe("1");
});

test("the GPU's graph, in a padded batch, gives what the CPU's gives for each pair alone", async () => {
  const { reranker } = start("cpu");
  const { checksum, graphs, weights } = reranker.manifest;
  const floats = new InferenceProcess({
    graph: join(SHIPPED, graphs.gpu),
    weights: join(SHIPPED, weights),
    checksum,
    provider: "cpu",
  });
  onTestFinished(() => floats.end("done"));
  const tokenizer = await loadTokenizer(join(SHIPPED, "tokenizer.json"));
  const pairs = [PAIR, { ...PAIR, passage: "Die Steuer wird jährlich erhoben. ".repeat(9) }];
  const ids = await Promise.all(pairs.map(({ query, passage }) => tokenizer.encodePair(query, passage)));
  // In this order each process gets a short and a long one.
  const { rows } = await floats.run([...ids, ...ids.toReversed()]);
  for (const [index, logit] of (await reranker.logits(pairs)).entries())
    expect(Math.abs(rows[index][0] - logit)).toBeLessThan(0.3);
});

test("a killed process is reported, and starts again after a pause", async () => {
  const { reranker, states } = start("cpu");
  const before = await reranker.logits([PAIR]);
  const running = reranker.logits(Array(50).fill(PAIR));
  vi.mocked(fork).mock.results.at(-1).value.kill("SIGKILL");
  await expect(running).rejects.toThrow("The model does not run on cpu");
  expect(states.at(-1).state).toBe("failed");
  const started = vi.mocked(fork).mock.calls.length;
  expect(await vi.waitFor(() => reranker.logits([PAIR]), { timeout: 30_000, interval: 100 })).toEqual(before);
  expect(vi.mocked(fork).mock.calls.length).toBeGreaterThan(started);
});

test("a named device that does not load says why", async () => {
  const device = process.platform === "darwin" ? "dml" : "coreml";
  await expect(start(device).reranker.logits([PAIR])).rejects.toThrow(
    new RegExp(`does not run on ${device}: .+"auto" or "cpu"`, "s"),
  );
});

test.each(["weights.bin", "tokenizer.json", "manifest.json"])(
  "a damaged %s is named, with the remedy",
  async (name) => {
    const folder = newFolder();
    cpSync(SHIPPED, folder, { recursive: true });
    writeFileSync(join(folder, name), "{}");
    await expect(async () => start("cpu", folder).reranker.logits([PAIR])).rejects.toThrow(
      new RegExp(`${name} is missing or damaged .*Install Consid again`, "s"),
    );
  },
);
