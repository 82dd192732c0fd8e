import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openLibrary } from "../server/engine/library";
import { UserError } from "../server/errors";
import { write } from "../server/library/file/schema";
import { updateGraph } from "../server/library/index/indexer";
import { lackingSentences, storeSentences } from "../server/library/index/sentences";
import { embedMissing } from "../server/library/index/vectors";
import type { Library } from "../server/library/library";
import { loadEmbedder } from "../server/models/embedder";
import { SHIPPED_MODELS } from "../server/models/files";
import { FirstStage } from "../server/search/first-stage/first-stage";
import { PACKAGE_ROOT } from "../server/system/root";
import { type Query, readLines, writeWhole } from "./dataset";
import { assertNoLeak } from "./queries/leak";

const COMMON = {
  library: "",
  models: SHIPPED_MODELS,
  work: "work",
  data: process.env.CONSID_TEST_DATA ?? "",
  queries: join(__dirname, "data/queries.jsonl"),
  labels: join(__dirname, "data/labels.jsonl"),
  seed: 1,
};

type Flags = Record<string, string | number | boolean>;
export type Workspace = typeof COMMON;

/** Reads the common flags and a step's own. Each has the type of its default; `freezeLayers` is `--freeze-layers`. */
export function readFlags<T extends Flags>(args: string[], own: T): T & Workspace {
  const defaults: Flags = { ...COMMON, ...own };
  const options = Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [
      flagName(name),
      { type: typeof value === "boolean" ? "boolean" : "string" } as const,
    ]),
  );
  const { values } = parseArgs({ args, options });
  const flags = Object.entries(defaults).map(([name, fallback]) => {
    const given = values[flagName(name)] ?? fallback;
    if (typeof fallback !== "number") return [name, given];
    if (!Number.isFinite(Number(given))) throw new UserError(`--${flagName(name)} must be a number, not "${given}".`);
    return [name, Number(given)];
  });
  return Object.fromEntries(flags);
}

function flagName(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** The first stage on the library, whose vectors and index are brought up to the embedder in `--models`. */
export async function openFirstStage(
  flags: Workspace,
  library: Library = openLibrary(flags.library),
): Promise<FirstStage> {
  assertNoLeak(library, readLines<Query>(flags.queries));
  const embedder = await loadEmbedder(flags.models);
  await write(library.folder, async (db) => {
    await embedMissing(db, embedder);
    for (const id of lackingSentences(db, embedder)) storeSentences(db, id, embedder);
  });
  await updateGraph(library.folder, embedder.dimensions);
  return FirstStage.open(library, flags.models, undefined, Promise.resolve(embedder));
}

export function readJson<T>(file: string): T {
  if (!existsSync(file)) throw new UserError(`${file} does not exist. docs/training.md names the step that writes it.`);
  return JSON.parse(readFileSync(file, "utf8"));
}

export function writeJson(file: string, value: unknown): void {
  writeWhole(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Runs a module of `training/gradients` on a job, which is kept in `folder` beside what the module writes. */
export function runPython(module: string, folder: string, job: object, processes = 1): void {
  mkdirSync(folder, { recursive: true });
  const file = resolve(folder, `${module}.job.json`);
  writeJson(file, { ...job, folder: resolve(folder) });
  const python = process.env.CONSID_PYTHON ?? "python3";
  const launcher =
    processes > 1
      ? [
          "-m",
          "torch.distributed.run",
          "--nnodes=1",
          "--rdzv-backend=c10d",
          "--rdzv-endpoint=127.0.0.1:0",
          "--local-addr=127.0.0.1",
          `--nproc-per-node=${processes}`,
        ]
      : [];
  const { status, error } = spawnSync(python, [...launcher, "-m", `training.gradients.${module}`, file], {
    stdio: ["ignore", 2, 2],
    env: {
      // glibc otherwise maps and unmaps every large tensor, which halves the speed on a CPU.
      MALLOC_MMAP_THRESHOLD_: String(2 ** 32),
      MALLOC_TRIM_THRESHOLD_: String(2 ** 33),
      HF_HUB_DISABLE_TELEMETRY: "1",
      HF_HUB_DISABLE_PROGRESS_BARS: "1",
      ...process.env,
      PYTHONPATH: PACKAGE_ROOT,
    },
  });
  if (status !== 0) {
    throw new UserError(
      `${python} failed in ${module}${error ? ` (${error.message})` : ""}. CONSID_PYTHON must name a Python with training/requirements.txt installed.`,
    );
  }
}
