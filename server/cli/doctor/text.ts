// What `consid doctor` prints without --json.
import { relative } from "node:path";
import { LEAST_SPEED_UP, type LibraryState, type ModelsState, TRIAL_PAIRS } from "../../engine/doctor/examine";
import type { ModuleState } from "../../engine/doctor/modules";
import type { IndexState } from "../../library/file/examine";
import { DAMAGED_INDEX } from "../../messages/library/vector-index";
import type { Device, Provider } from "../../models/devices";
import type { ProviderState } from "../../models/examine";
import type { Verdict } from "../../models/onnx/trial";

const NEXT_IMPORT = "The next import or update";
const VERDICTS: Record<Verdict, string> = {
  faster: `at least ${LEAST_SPEED_UP} times as fast as the CPU`,
  slower: `not ${LEAST_SPEED_UP} times as fast as the CPU`,
  differs: "its results differ from the CPU's. Update the graphics driver",
};

export function versionLines(
  { consid, node, platform, arch }: Record<"consid" | "node" | "platform" | "arch", string>,
  processor: { name: string; cores: number },
): string[] {
  return section("Versions", [
    `Consid ${consid}, Node ${node}, ${platform} ${arch}`,
    `${processor.name}, ${processor.cores} ${processor.cores === 1 ? "core" : "cores"}`,
  ]);
}

export function moduleLines(modules: ModuleState[]): string[] {
  return section(
    "Modules",
    modules.map(({ name, version, problem }) =>
      marked(problem, version ? `${name} ${version}` : name, name === "hnswlib"),
    ),
  );
}

export function libraryLines({ folder, info, index, problem }: LibraryState): string[] {
  if (problem) return section("Library", [folder, `✗ ${problem}`]);
  if (!info || !index)
    return section("Library", [folder, '– There is none. Add law with "consid library add opencaselaw fedlex".']);
  return section("Library", [
    folder,
    `✓ ${info.rulings} rulings, ${info.considerations} Erwägungen, ${info.articles} articles`,
    `${index.state === "sound" ? "✓" : index.state === "damaged" ? "✗" : "–"} ${describeIndex(index)}`,
  ]);
}

export function describeIndex({ state, file }: IndexState): string {
  return {
    sound: file ? "vector index, with the right checksum" : "vector index, within the library's file",
    unverified: `The vector index has no checksum yet. ${NEXT_IMPORT} records it.`,
    stale: `The vector index lacks the newest law, so searches are slower. ${NEXT_IMPORT} adds it.`,
    missing: `There is no vector index, so searches are slower. ${NEXT_IMPORT} builds it, if hnswlib loads.`,
    damaged: DAMAGED_INDEX.en(file ?? ""),
  }[state];
}

export function modelLines({ folder, files }: ModelsState): string[] {
  const lines = files.map(({ file, checksum, problem }) =>
    marked(problem, relative(folder, file) + (checksum ? `, SHA-256 ${checksum.slice(0, 12)}…` : "")),
  );
  return section("Models", [folder, ...lines]);
}

export function providerLines(state: ProviderState, device: Device): string[] {
  const { provider, problem, loadMilliseconds = 0, milliseconds, verdict, placement } = state;
  const operators = Object.values(placement?.onProvider ?? {}).reduce((sum, count) => sum + count, 0);
  const isOptional = provider !== "cpu" && provider !== device;
  const facts = [
    `${provider}: loads in ${Math.round(loadMilliseconds)} ms`,
    placement && `runs all the arithmetic (${operators} ${operators === 1 ? "node" : "nodes"})`,
    milliseconds !== undefined && `${TRIAL_PAIRS} pairs in ${Math.round(milliseconds)} ms`,
    verdict && (milliseconds === undefined ? "far slower than the CPU, so not timed" : VERDICTS[verdict]),
  ];
  return section(provider === "cpu" ? "Providers" : "", [
    marked(problem, facts.filter(Boolean).join("; "), isOptional),
  ]);
}

export function summaryLines(device: Device, serving: Provider | null, problems: string[]): string[] {
  const count = problems.length === 1 ? "1 problem" : `${problems.length} problems`;
  return section("Result", [
    `With the device "${device}", the reranker ${serving ? `runs on ${serving}` : "does not run"}.`,
    problems.length === 0 ? "Nothing needs mending." : `${count}; see the lines with ✗.`,
  ]);
}

function marked(problem: string | undefined, fact: string, isOptional = false): string {
  return problem ? `${isOptional ? "–" : "✗"} ${problem}` : `✓ ${fact}`;
}

function section(title: string, lines: string[]): string[] {
  return lines.map((line, index) => (index === 0 ? title : "").padEnd(11) + line);
}
