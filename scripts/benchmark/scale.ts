// Builds a library many times the size of a corpus, and measures what its size costs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf, UserError } from "../../server/errors";
import { rulingKey } from "../../server/law/ruling-id";
import type { Neighbours } from "../../server/library/index/neighbours";
import { Library } from "../../server/library/library";
import type { RulingRecord } from "../../server/library/types";
import { SHIPPED_MODELS } from "../../server/models/files";
import { FirstStage } from "../../server/search/first-stage/first-stage";
import { buildQuery } from "../../server/search/query";
import { readLaw } from "../../server/sources/files/files";
import { type Query, readLines } from "../../training/dataset";
import { SERVER } from "../lsp-client";
import { evenly, machine, milliseconds, report, spread, timed } from "../timing";
import { exactNeighbours } from "./exact-scan";
import { coldHovers } from "./hovers";
import { samplesOf } from "./samples";
import { copier } from "./varied-copies";

const USAGE =
  "Usage: npm run benchmark:scale -- LAW… [--copies 10] [--work FOLDER] [--beside LIBRARY] [--sentences 200] [--models FOLDER]";
const MOST_COPIES = 30;
const ADDED = 100;
const RECALL_AT = 30;
const MOST_SCANS = 60;
const HOVERS = 50;
/** As many as a search asks for. */
const NEIGHBOURS = 120;

interface Bench {
  /** Holds the library and the files to import. */
  work: string;
  library: string;
  models: string;
  sentences: string[];
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      copies: { type: "string", default: "10" },
      work: { type: "string" },
      beside: { type: "string" },
      sentences: { type: "string", default: "200" },
      queries: { type: "string", default: "training/data/queries.jsonl" },
      models: { type: "string", default: SHIPPED_MODELS },
    },
  });
  if (positionals.length === 0 || ![values.copies, values.sentences].every((value) => /^[1-9]\d*$/.test(value)))
    throw new UserError(USAGE);
  if (Number(values.copies) > MOST_COPIES) throw new UserError(`--copies takes at most ${MOST_COPIES}.`);
  const sentences = evenly(readLines<Query>(values.queries), Number(values.sentences)).map(({ query }) => query);
  const work = values.work ?? mkdtempSync(join(tmpdir(), "consid-benchmark-"));
  const bench = { work, library: join(work, "benchmark-library"), models: values.models, sentences };
  report("Machine", machine());
  try {
    const more = await prepare(bench, positionals, Number(values.copies));
    await withStage(bench, (stage) => measureSearch(stage, bench));
    const hovers = await coldHovers(
      bench.library,
      "cpu",
      samplesOf(values.queries, Math.min(sentences.length, HOVERS)),
    );
    report("Cold hover", spread(hovers.map(({ hover }) => hover)));
    const { beside } = values;
    if (beside)
      await withStage({ ...bench, library: beside }, (stage) => timeSearches(stage, sentences, `in ${beside}`));
    report(`Adding ${ADDED} rulings`, await add(bench, [more]));
    report("Adding them again", await add(bench, [more]));
  } finally {
    rmSync(values.work ? join(work, "benchmark-law") : work, { recursive: true, force: true });
  }
}

/** Builds the library unless an earlier run has left it, and returns a file of rulings that it lacks. */
async function prepare(bench: Bench, sources: string[], copies: number): Promise<string> {
  const rulings: RulingRecord[] = [];
  for await (const record of readLaw(sources)) if ("ruling" in record) rulings.push(record.ruling);
  if (rulings.length < ADDED) throw new UserError(`The law has fewer than ${ADDED} rulings.`);
  const copyOf = copier(rulings);
  const law = join(bench.work, "benchmark-law");
  rmSync(law, { recursive: true, force: true });
  mkdirSync(law, { recursive: true });
  const save = (name: string, records: RulingRecord[]): string => {
    for (const record of records) appendFileSync(join(law, name), `${JSON.stringify(record)}\n`);
    return join(law, name);
  };
  if (!existsSync(bench.library)) {
    const files = Array.from({ length: copies - 1 }, (_, index) => save(`${index}.jsonl`, copyOf(rulings, index + 1)));
    await build(bench, [...sources, ...files]);
  }
  const library = open(bench);
  const some = evenly(rulings, ADDED);
  let copy = 1;
  while (library.ruling(rulingKey(copyOf(some, copy)[0]))) copy++;
  library.close();
  return save("more.jsonl", copyOf(some, copy));
}

async function build(bench: Bench, sources: string[]): Promise<void> {
  let most = 0;
  const watch = setInterval(() => {
    most = Math.max(most, sizeOf(bench.library));
  }, 200);
  const cost = await add(bench, sources).finally(() => clearInterval(watch));
  report("Library built", cost);
  report("On disk while building", `at most ${megabytes(most)}`);
}

async function measureSearch(stage: FirstStage, { library, sentences }: Bench): Promise<void> {
  const { rulings, considerations } = stage.library.info();
  report("Library", `${rulings} rulings, ${considerations} Erwägungen, ${stage.embedder.dimensions} dimensions`);
  report("On disk", `${megabytes(sizeOf(library))}, of which SQLite ${megabytes(statSync(stage.library.file).size)}`);
  const loading = await timed(() => stage.index());
  const index = await stage.index();
  report("Vector index loaded", `${milliseconds(loading)} (${index.kind})`);
  await timeSearches(stage, sentences, "in it");

  const labels = ({ passages, glosses }: Neighbours): number[] => [...passages, ...glosses.map((id) => -id)];
  const queries = evenly(sentences, Math.min(sentences.length, MOST_SCANS)).map((each) => buildQuery(stage, each));
  const vectors = (await Promise.all(queries)).map(({ vector }) => vector);
  const times: number[] = [];
  let found = 0;
  for (const [at, exact] of exactNeighbours(stage.library, vectors, RECALL_AT).entries()) {
    const start = performance.now();
    const approximate = new Set(labels(await index.nearest(vectors[at], NEIGHBOURS)));
    times.push(performance.now() - start);
    found += labels(exact).filter((label) => approximate.has(label)).length;
  }
  report("Nearest vectors", spread(times));
  report(`Their recall@${RECALL_AT}`, (found / RECALL_AT / vectors.length).toFixed(3));
}

async function timeSearches(stage: FirstStage, sentences: string[], where: string): Promise<void> {
  await stage.index();
  const times: number[] = [];
  const cpuTimes: number[] = [];
  for (const sentence of sentences) {
    const before = process.cpuUsage();
    times.push(await timed(() => search(stage, sentence)));
    const { user, system } = process.cpuUsage(before);
    cpuTimes.push((user + system) / 1000);
  }
  report(`First stage ${where}`, `${spread(times)}; CPU of all threads: ${spread(cpuTimes)}`);
}

/** All of a search before the reranker: the query, the candidates, their fusion, reading and folding. */
async function search(stage: FirstStage, sentence: string): Promise<unknown[]> {
  return (await stage.find(await buildQuery(stage, sentence))).field;
}

/** Runs `consid library add`, and says what it took. */
async function add({ library, models }: Bench, sources: string[]): Promise<string> {
  const tell = "data:text/javascript,process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))";
  const command = [SERVER, "library", "add", ...sources, "--library", library, "--models", models];
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", tell, ...command]);
  let [output, errors] = ["", ""];
  child.stdout.on("data", (data) => {
    output += data;
  });
  child.stderr.on("data", (data) => {
    errors = String(data);
  });
  const [status] = await once(child, "close");
  if (status !== 0) throw new UserError(`The import failed: ${errors}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(output.trim().split("\n").at(-1) ?? "");
  const cpu = seconds((usage.userCPUTime + usage.systemCPUTime) / 1000);
  return `${seconds(performance.now() - start)}, ${cpu} of CPU, peak memory ${megabytes(usage.maxRSS * 1024)}`;
}

function open(bench: Bench): Library {
  const library = Library.open(bench.library);
  if (!library) throw new UserError(`${bench.library} is left from a build that did not finish. Remove it.`);
  return library;
}

async function withStage(bench: Bench, use: (stage: FirstStage) => Promise<void>): Promise<void> {
  const stage = await FirstStage.open(open(bench), bench.models);
  await use(stage).finally(() => {
    stage.embedder.close();
    stage.library.close();
  });
}

function sizeOf(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.reduce((sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0), 0);
}

const seconds = (time: number): string => `${(time / 1000).toFixed(time < 100_000 ? 1 : 0)} s`;
const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

main().catch((error) => {
  console.error(error instanceof UserError ? messageOf(error) : error);
  process.exitCode = 2;
});
