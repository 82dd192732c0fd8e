// `npm run package:check -- [--hnsw] [--run] FILE…` checks finished .vsix files against this checkout.
// --hnsw also demands the optional vector index. --run runs the demo from the file, in this Node (22.14 or later).
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { unzipSync } from "fflate";
import manifest from "../package.json";
import { ALL_SCAN_FILES } from "../server/draft/formats/scan/files";
import { filesAt, ROOT } from "./build";
import { manifestFiles } from "./manifest";
import { NOTICES_FILE } from "./notices";
import { platformOfBinary, targetNamed } from "./targets";

/** A package's files by their path in the extension's folder. */
export type Contents = Map<string, Uint8Array>;

const MAX_LINUX_BYTES = 100e6;
const HNSW = "dist/node_modules/hnswlib-node/build/Release/addon.node";

/** What ships as it is in the checkout. */
export function unchangedFiles(): string[] {
  return ["NOTICE", "models", "examples", "media"]
    .flatMap((path) => filesAt(join(ROOT, path)))
    .map((file) => relative(ROOT, file).replaceAll(sep, "/"));
}

export function readVsix(zip: Uint8Array): { target: string; contents: Contents } {
  const entries = Object.entries(unzipSync(zip));
  const contents = new Map(entries.map(([name, bytes]) => [name.replace(/^extension\//, ""), bytes]));
  const declared = /TargetPlatform="([^"]+)"/.exec(new TextDecoder().decode(contents.get("extension.vsixmanifest")));
  return { target: declared?.[1] ?? "a package that names no platform", contents };
}

/** Each completes "The package …". */
export function flaws(contents: Contents, target: string, size: number, { hnsw = false } = {}): string[] {
  const { triple, libraries } = targetNamed(target);
  const runtime = `dist/onnxruntime/bin/napi-v6/${target.replace("-", "/")}`;
  const binaries = [
    ...["onnxruntime_binding.node", ...libraries].map((file) => `${runtime}/${file}`),
    `dist/sqlite/prebuilds/${target}.node`,
    `dist/node_modules/tokenizers/tokenizers.${triple}.node`,
    ...(hnsw || contents.has(HNSW) ? [HNSW] : []),
  ];
  const unchanged = unchangedFiles();
  const required = [
    ...[
      manifest.main,
      manifest.bin.consid,
      "dist/client/page.js",
      "dist/server/inference.js",
      "dist/server/pdf.js",
      "dist/server/pdf-lib.js",
    ],
    ...["dist/onnxruntime/dist/index.js", "dist/sqlite/lib/index.js", "dist/node_modules/tokenizers/index.js"],
    ...["dist/node_modules/onnxruntime-common/dist/cjs/index.js", "LICENSE.txt", `dist/${NOTICES_FILE}`],
    ...ALL_SCAN_FILES.map((file) => relative(ROOT, file).replaceAll(sep, "/")),
    ...binaries,
    ...Object.keys(manifestFiles()),
    ...unchanged,
  ];
  const found = required.filter((file) => !contents.has(file)).map((file) => `lacks ${file}`);
  for (const [file, bytes] of contents) {
    const platform = platformOfBinary(bytes);
    if (binaries.includes(file)) {
      if (platform !== target) found.push(`holds ${file} for ${platform ?? "no platform"}, not for ${target}`);
    } else if (platform) found.push(`must not hold the binary ${file}`);
    else if (unchanged.includes(file) && !readFileSync(join(ROOT, file)).equals(bytes)) {
      found.push(`holds another ${file} than the checkout`);
    }
  }
  for (const model of ["embedder", "reranker", "voices"]) {
    const described = contents.get(`models/${model}/manifest.json`);
    const { weights = "manifest.json" } = described ? JSON.parse(new TextDecoder().decode(described)) : {};
    if (!contents.has(`models/${model}/${weights}`)) found.push(`lacks the weights in models/${model}`);
  }
  if (target.startsWith("linux") && size >= MAX_LINUX_BYTES) {
    found.push(`has ${megabytes(size)}, and must stay under ${megabytes(MAX_LINUX_BYTES)}`);
  }
  return found;
}

/** Throws if the file has a flaw. Otherwise it says what the file is. */
export function checkVsix(file: string, { hnsw = false, run = false } = {}): string {
  const zip = readFileSync(file);
  const { target, contents } = readVsix(zip);
  const found = flaws(contents, target, zip.length, { hnsw });
  if (found.length > 0) throw new Error(found.map((flaw) => `The package for ${target} ${flaw}.`).join("\n"));
  if (run) runDemo(contents);
  return `${target}, ${megabytes(zip.length)}, ${contents.has(HNSW) ? "with" : "without"} hnswlib-node`;
}

/** Outside the checkout, whose node_modules would make up for a missing file. */
function runDemo(contents: Contents): void {
  const folder = mkdtempSync(join(tmpdir(), "consid-vsix-"));
  try {
    for (const [file, bytes] of contents) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), bytes);
    }
    const node = (...args: string[]): string => execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    if (contents.has(HNSW)) node("--eval", "require('./dist/node_modules/hnswlib-node')");
    const shown = node(manifest.bin.consid, "demo");
    if (!/\d+\s?%/.test(shown)) throw new Error(`The demo shows no ranked result:\n${shown}`);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

if (require.main === module) {
  try {
    const options = { hnsw: { type: "boolean" }, run: { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (positionals.length === 0) throw new Error("Usage: npm run package:check -- [--hnsw] [--run] FILE…");
    for (const file of positionals) console.log(`${file} is sound (${checkVsix(file, values)}).`);
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
