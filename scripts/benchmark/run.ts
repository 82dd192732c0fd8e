// Times what a lawyer waits for, by driving the built server over LSP, beside a plain build of the reference pipeline.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { oneOf } from "../../server/cli/options";
import { messageOf, UserError } from "../../server/errors";
import { DEVICES, type Device } from "../../server/models/devices";
import { SERVER } from "../lsp-client";
import { evenly, machine, percentile, report, spread, timed } from "../timing";
import { exportCrossEncoder, plainSearches } from "./comparison/plain";
import { type TrigramSearch, withTrigrams } from "./comparison/trigrams";
import { coldHovers, preparedHovers, type Run } from "./hovers";
import { type Sample, samplesOf } from "./samples";
import { type Comparison, printStages } from "./table";
import { measureTyping } from "./typing";

const USAGE = `Usage: npm run benchmark -- CORPUS | --library FOLDER
  [--sentences 100] [--queries FILE] [--device auto] [--edits 10000] [--plain 3] [--plain-model work/reference]`;
/** The server plans only so many searches ahead. */
const MOST_PREPARED = 30;

interface Plan {
  samples: Sample[];
  device: Device;
  /** How many edits the memory is watched for. 0 leaves out all of typing. */
  edits: number;
  /** How many of the sentences the plain build searches for. */
  plain: number;
  plainModel: string;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      library: { type: "string" },
      sentences: { type: "string", default: "100" },
      queries: { type: "string", default: "training/data/queries.jsonl" },
      device: { type: "string", default: "auto" },
      edits: { type: "string", default: "10000" },
      plain: { type: "string", default: "3" },
      "plain-model": { type: "string", default: "work/reference" },
    },
  });
  const [corpus] = positionals;
  const areWhole = [values.plain, values.edits].every((count) => /^\d+$/.test(count));
  if (!(corpus || values.library) || !/^[1-9]\d*$/.test(values.sentences) || !areWhole) throw new UserError(USAGE);
  const samples = samplesOf(values.queries, Number(values.sentences));
  const plan: Plan = {
    samples,
    device: oneOf("device", values.device, DEVICES),
    edits: Number(values.edits),
    plain: Math.min(Number(values.plain), samples.length),
    plainModel: values["plain-model"],
  };
  report("Machine", machine());
  if (values.library) return measure(values.library, plan);

  const library = mkdtempSync(join(tmpdir(), "consid-benchmark-"));
  try {
    const start = performance.now();
    execFileSync(process.execPath, [SERVER, "library", "add", corpus, "--library", library], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    report("Library built", `${((performance.now() - start) / 1000).toFixed(0)} s`);
    await measure(library, plan);
  } finally {
    rmSync(library, { recursive: true, force: true });
  }
}

async function measure(library: string, plan: Plan): Promise<void> {
  const { samples, device } = plan;
  const runs = await coldHovers(library, device, samples);
  const prepared = await preparedHovers(library, device, evenly(samples, Math.min(samples.length, MOST_PREPARED)));
  await withTrigrams(library, async (trigrams) => {
    printStages(runs, await compare(library, trigrams, plan, runs), prepared);
    const queries: number[] = [];
    for (const { text } of samples) queries.push(await timed(async () => trigrams(text)));
    const ratio =
      percentile(
        runs.map(({ hover }) => hover),
        0.5,
      ) / percentile(queries, 0.5);
    report("Plain trigram query", spread(queries));
    report("Cold hover, in trigram queries", ratio.toFixed(2));
  });
  if (plan.edits > 0) await measureTyping(library, plan.edits, device);
}

/** Without its model the plain build is left out, and the other figures still come. */
async function compare(
  library: string,
  trigrams: TrigramSearch,
  { samples, plain, plainModel }: Plan,
  runs: Run[],
): Promise<Comparison[]> {
  if (plain === 0) return [];
  try {
    exportCrossEncoder(plainModel);
  } catch (error) {
    report("Plain build", `NOT MEASURED, since its model could not be exported. ${messageOf(error)}`);
    return [];
  }
  const chosen = evenly([...samples.keys()], plain);
  const sentences = chosen.map((index) => samples[index].text);
  return (await plainSearches(library, trigrams, plainModel, sentences)).map((run, at) => ({
    own: runs[chosen[at]],
    plain: run,
  }));
}

main().catch((error) => {
  const isUsers = error instanceof UserError || error.code?.startsWith("ERR_PARSE_ARGS");
  console.error(isUsers ? messageOf(error) : error);
  process.exitCode = 2;
});
