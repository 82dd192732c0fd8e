// From the base model and the committed data to the shipped models.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../server/errors";
import { digest } from "./random";
import { BASE } from "./reranker/base";
import { readFlags, readJson, writeJson } from "./workspace";

/** The least that each step can be run with, for a look at whether it works. */
const TOY: Record<string, string> = {
  embedder: "--vocabulary 2000 --dimensions 32 --steps 30 --batch 64",
  base: "--vocabulary 3000 --max-tokens 128 --window 300",
  tune: "--epochs 1 --frozen-layers 0 --batch 8 --rate 0.001",
  distil: "--rounds 2 --steps 5 --batch 32",
  align: "--steps 10 --batch 64 --often 30",
  calibrate: "--trees 20 --leaf 3 --floor=-9 --ceiling 9",
};

/**
 * Runs the steps in their order, and skips those that an earlier run has finished on the same data. With `--cap DOLLARS`
 * it has the sentences without grades labelled first, through Anthropic's API.
 */
export async function runRecipe(args: string[]): Promise<void> {
  const flags = readFlags(args, { base: BASE, bf16: false, cap: "", toy: false });
  const given = (...names: (keyof typeof flags)[]): string[] =>
    names.flatMap((name) => [`--${name}`, `${flags[name]}`]);
  const common = given("library", "models", "work", "data", "queries", "labels", "seed");
  const step = (name: string, ...own: string[]): string[] => [
    name,
    ...common,
    ...own,
    ...((flags.toy && TOY[name]?.split(" ")) || []),
  ];
  const pools = join(flags.work, "pools.jsonl");
  const labelling = [
    step("fusion"),
    step("pools", "--out", pools),
    [
      "label",
      "api",
      "--pools",
      pools,
      "--work",
      join(flags.work, "labelling"),
      ...given("library", "queries", "labels", "cap"),
    ],
  ];
  const steps = [
    step("embedder", "--prior", flags.base),
    step("words"),
    ...(flags.cap ? labelling : []),
    step("base", ...given("base")),
    step("tune", ...(flags.bf16 ? ["--bf16"] : [])),
    step("export"),
    step("distil"),
    step("align"),
    step("fusion"),
    step("calibrate", "--ablate"),
  ];

  const file = join(flags.work, "recipe.json");
  const identity = (): string =>
    digest([steps, ...[flags.queries, flags.labels].map((each) => readFileSync(each, "utf8"))]);
  const earlier = existsSync(file) ? readJson<{ identity: string; done: number }>(file) : undefined;
  for (let done = earlier?.identity === identity() ? earlier.done : 0; done < steps.length; ) {
    const [name] = steps[done];
    console.log(`Step ${done + 1} of ${steps.length}: ${name}`);
    const { status } = spawnSync(process.execPath, [...process.execArgv, process.argv[1], ...steps[done]], {
      stdio: "inherit",
    });
    if (status !== 0) throw new UserError(`The step ${name} failed. The same command goes on from there.`);
    writeJson(file, { identity: identity(), done: ++done });
  }
  console.log(`The models are in ${flags.models}.`);
}
