import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../scripts/build";
import { type Contents, flaws, readVsix, unchangedFiles } from "../../../scripts/check-vsix";
import { manifestFiles } from "../../../scripts/manifest";
import { platformOfBinary, targetNamed } from "../../../scripts/targets";

const TARGETS = ["linux-x64", "linux-arm64", "win32-x64", "win32-arm64", "darwin-arm64"];
const RUNTIME = "dist/onnxruntime/bin/napi-v6";
const CODE = [
  ...[
    "client/extension",
    "client/page",
    "server/consid",
    "server/inference",
    "server/pdf",
    "server/pdf-lib",
    "server/recogniser",
    "onnxruntime/dist/index",
  ],
  ...["sqlite/lib/index", "node_modules/tokenizers/index", "node_modules/onnxruntime-common/dist/cjs/index"],
].map((file) => `dist/${file}.js`);
const FOR_SCANS = [
  ...["dist/pdfium.wasm", "tesseract-core-simd-lstm.wasm"],
  ...["deu", "fra", "ita"].map((name) => `4.0.0_best_int/${name}.traineddata.gz`),
].map((file) => `dist/scan/${file}`);
const unchanged = unchangedFiles().map((file) => [file, readFileSync(join(ROOT, file))] as const);

/** The start of an installed package's real binary. */
function header(file: string): Uint8Array {
  const [bytes, descriptor] = [Buffer.alloc(1024), openSync(join(ROOT, "node_modules", file), "r")];
  readSync(descriptor, bytes);
  closeSync(descriptor);
  return bytes;
}

function sound(target: string): Contents {
  const { triple, libraries } = targetNamed(target);
  const runtime = ["onnxruntime_binding.node", ...libraries].map((file) => `${target.replace("-", "/")}/${file}`);
  return new Map<string, Uint8Array>([
    ...unchanged,
    ...[...CODE, ...FOR_SCANS, ...Object.keys(manifestFiles()), "LICENSE.txt", "dist/THIRD-PARTY-NOTICES.txt"].map(
      (file) => [file, strToU8("text")] as const,
    ),
    ...runtime.map((file) => [`${RUNTIME}/${file}`, header(`onnxruntime-node/bin/napi-v6/${file}`)] as const),
    [`dist/sqlite/prebuilds/${target}.node`, header(`better-sqlite3-vscode/prebuilds/${target}.node`)],
    [`dist/node_modules/tokenizers/tokenizers.${triple}.node`, header(`tokenizers/tokenizers.${triple}.node`)],
  ]);
}

describe.each(TARGETS)("a package for %s", (target) => {
  test("is sound with the installed binaries", () => {
    expect(flaws(sound(target), target, 1)).toEqual([]);
  });

  test("must not hold another platform's binary, even under the right name", () => {
    const file = `dist/sqlite/prebuilds/${target}.node`;
    for (const other of [...TARGETS, "darwin-x64"].filter((each) => each !== target)) {
      const contents = sound(target).set(file, header(`better-sqlite3-vscode/prebuilds/${other}.node`));
      expect(flaws(contents, target, 1)).toEqual([`holds ${file} for ${other}, not for ${target}`]);
    }
  });
});

test("each missing file is named", () => {
  const lacking = [
    ...sound("win32-x64").keys(),
    ...["embedder", "reranker", "voices"].map((model) => `the weights in models/${model}`),
  ];
  expect(flaws(new Map(), "win32-x64", 1).sort()).toEqual(lacking.map((file) => `lacks ${file}`).sort());
});

test("a further binary, a changed model and a missing vector index are named", () => {
  const contents = sound("linux-x64")
    .set("dist/extra.dat", header("tokenizers/tokenizers.darwin-universal.node"))
    .set("models/reranker/tokenizer.json", strToU8("{}"));
  expect(flaws(contents, "linux-x64", 1, { hnsw: true })).toEqual([
    "lacks dist/node_modules/hnswlib-node/build/Release/addon.node",
    "holds another models/reranker/tokenizer.json than the checkout",
    "must not hold the binary dist/extra.dat",
  ]);
});

test("a package for Linux stays under 100 MB", () => {
  expect(flaws(sound("linux-x64"), "linux-x64", 100e6 - 1)).toEqual([]);
  expect(flaws(sound("linux-x64"), "linux-x64", 100e6)).toEqual(["has 100.0 MB, and must stay under 100.0 MB"]);
});

test("the target is the one that the package declares", () => {
  const identity = strToU8('<Identity Id="consid" TargetPlatform="darwin-arm64"/>');
  const { target, contents } = readVsix(zipSync({ "extension.vsixmanifest": identity, "extension/NOTICE": identity }));
  expect(target).toBe("darwin-arm64");
  expect(contents.has("NOTICE")).toBe(true);
  expect(() => targetNamed("darwin-x64")).toThrow(/no native modules for darwin-x64. Choose one of linux-x64/);
});

test("text is no binary, even where it starts like one", () => {
  expect(platformOfBinary(strToU8("MZ is short for Munizipalzone. ".repeat(9)))).toBeNull();
  expect(platformOfBinary(new Uint8Array())).toBeNull();
});
