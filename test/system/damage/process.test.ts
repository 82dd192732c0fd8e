// The built server, while its inference processes die, hang or do not load.

import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { PATIENCE } from "../../../scripts/patience";
import { readJson, writeJson } from "../../../training/workspace";
import { fileOf, RULE } from "../../unit/library/fixture";
import { DRAFT, damage, expectChecksToGoOn, hoverUntil, install, RANKED, STATUTE, URI } from "./installation";

const copy = await install();
const manifestFile = join(copy.root, "models/reranker/manifest.json");
const manifest = readJson(manifestFile);
// Every search here needs the transformer.
writeJson(manifestFile, { ...manifest, reading: { ...manifest.reading, ceiling: 99 } });

function signal(pid, name) {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** An editor whose model has ranked once, and that model's processes. */
async function running() {
  const earlier = copy.pids().length;
  const client = await copy.editor();
  await hoverUntil(client, RANKED);
  await expectChecksToGoOn(client);
  return { client, pids: copy.pids().slice(earlier) };
}

function freeze(pids) {
  for (const pid of pids) signal(pid, "SIGSTOP");
  onTestFinished(() => {
    for (const pid of pids) signal(pid, "SIGCONT");
  });
}

const gone = (pids) => vi.waitFor(() => expect(pids.filter((pid) => signal(pid, 0))).toEqual([]), PATIENCE);

test("killed at rest, it starts again with the next search", async () => {
  const { client, pids } = await running();
  signal(pids[0], "SIGKILL");
  await gone(pids);
  await hoverUntil(client, RANKED);
});

test("killed in a run, it is reported and starts again", async () => {
  const { client, pids } = await running();
  freeze(pids);
  expect(await client.hover(URI, "Art. 56")).toContain(STATUTE);
  signal(pids[0], "SIGKILL");
  const { device } = await client.until((status) => status.device?.state === "failed");
  expect(device.message).toMatch(/cpu: its process ended \(SIGKILL\)\. It starts again/);
  await gone(pids);
  await expectChecksToGoOn(client);
  await hoverUntil(client, RANKED);
  await client.until((status) => status.device?.state === "ready");
});

test("one that hangs is ended and starts again, and hovers and checks go on meanwhile", async () => {
  const { client, pids } = await running();
  freeze(pids);
  const hover = await client.hover(URI, "Art. 56");
  expect(hover).toContain(STATUTE);
  expect(hover).not.toMatch(RANKED);
  await expectChecksToGoOn(client);
  await client.hover(URI, "Art. 56");
  await vi.waitFor(
    () => expect(JSON.stringify(client.statuses)).toMatch(/gave no answer for \d+ seconds/),
    2 * PATIENCE,
  );
  await gone(pids);
  await hoverUntil(client, RANKED);
});

test("one that does not load is not started for every hover, and serves once it is mended", async () => {
  const restore = damage(join(copy.root, "dist/server/inference.js"), (bytes) =>
    bytes.toString().replaceAll("../onnxruntime/", "../lost/"),
  );
  const client = await copy.editor();
  await hoverUntil(client, /ONNX Runtime does not load.*Install Consid again/s);
  const before = copy.pids().length;
  for (let count = 0; count < 30; count++) expect(await client.hover(URI, "Art. 56")).toContain(STATUTE);
  expect(copy.pids().length - before).toBeLessThan(15);
  await expectChecksToGoOn(client);
  restore();
  await hoverUntil(client, RANKED);
});

test("a named device that fails says why in the hover, and each command ends with status 2", async () => {
  const device = process.platform === "darwin" ? "dml" : "coreml";
  const reason = new RegExp(`does not run on ${device}: ONNX Runtime has no such provider.*auto.*cpu`);
  const client = await copy.editor({ device });
  await hoverUntil(client, reason);
  await expectChecksToGoOn(client);

  const pair = fileOf([{ query: RULE, passage: "BGE 900 III 1 E. 2.1" }]);
  const draft = fileOf(`${RULE} (BGE 900 III 1 E. 3.2). ${DRAFT}`, "draft.md");
  for (const command of [
    ["search", RULE],
    ["score", pair],
    ["check", draft],
  ]) {
    const { status, stdout, stderr } = await copy.consid(...command, "--device", device);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(reason) });
    if (command[0] === "check") expect(stdout).toContain("[article-missing]");
  }
});
