import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Forest, Tree } from "../../server/search/second-stage/trees";
import type { Run, RunHit } from "../ranking/runs";
import { readJson, runPython, type Workspace } from "../workspace";
import { rerankerFolder } from "./examples";

/** CORAL's b₁ to b₄. Trees can stretch z as they need, and Platt scaling mends what is left. */
export const BIASES = [2.6, -0.4, -2.6, -4];
export const BOOSTING = { trees: 500, leaf: 40, guessWeight: 0.25, factWeight: 3 };

/** More of these never makes a hit less relevant, which keeps the trees sane on a library unlike this one. */
const RISING =
  /^(?:match|regeste|citing|core|claim|holding|opening|merit|above|below|rulingShare|rulingAbove|cosine|ownCosine)/;
/** For the ablation. */
export const GROUPS: Record<string, RegExp> = {
  "the comparison with the other hits":
    /^(?:rank|below|above|ruling(?:Hits|Share|Above))|(?:BelowBest|OfRuling|AboveOthers)$/,
  "token-level matching": /^match/,
  "the words' own scores": /^(?:core)?(?:claim|holding|opening)$/i,
  "the Erwägung's voice and place": /^(?:reported|coreOwn|backed|place(?!OfCore)|following|rulingLength|lastNumber)/,
};
/** See `trees.py`. A `given` or `fact` grade follows from how the sentence came about. An `unused` hit is only judged. */
const ROLES = ["graded", "written", "given", "fact", "guessed", "unused"] as const;

export interface Boosted {
  forest: Forest;
  /** Each hit's logit from the trees of the other folds: with `all` signals, and without each of the `GROUPS`. */
  logits: Record<string, Map<RunHit, number>>;
}

export function gradeOf({ grades, source }: Run, { key }: RunHit): number | undefined {
  return grades[key] ?? (key === source ? 4 : undefined);
}

export function boost(runs: readonly Run[], flags: Workspace & typeof BOOSTING & { ablate: boolean }): Boosted {
  const hits = runs.flatMap((run) => run.hits);
  const [signals, hints] = [Object.keys(hits[0].signals), Object.keys(hits[0].hints)];
  const rows = runs.flatMap((run) =>
    run.hits.map((hit) => {
      const grade = gradeOf(run, hit);
      const reached = BIASES.map((_, k) => {
        if (run.kind === "fact" && k >= 2) return 0;
        return grade === undefined ? Number.NaN : Number(grade > k);
      });
      const inputs = [...signals.map((name) => hit.signals[name]), ...hints.map((name) => hit.hints[name])];
      return Buffer.from(Float32Array.of(...inputs, ...reached, run.fold, ROLES.indexOf(roleOf(run, hit))).buffer);
    }),
  );
  const folder = rerankerFolder(flags);
  writeFileSync(join(folder, "rows.bin"), Buffer.concat(rows));
  const matching = (pattern: RegExp): string[] => signals.filter((name) => pattern.test(name));
  const without = Object.entries(flags.ablate ? GROUPS : {}).map(([name, pattern]) => [name, matching(pattern)]);
  const { trees, leaf, guessWeight, factWeight, seed } = flags;
  runPython("trees", folder, {
    ...{ trees, leaf, guessWeight, factWeight, seed, signals, hints: hints.length, biases: BIASES, roles: ROLES },
    rising: matching(RISING),
    variants: { all: [], ...Object.fromEntries(without) },
  });
  const boosted = readJson<{ trees: Tree[]; logits: Record<string, number[]> }>(join(folder, "boosted.json"));
  const byHit = (logits: number[]): Map<RunHit, number> => new Map(hits.map((hit, index) => [hit, logits[index]]));
  return {
    forest: { signals, trees: boosted.trees },
    logits: Object.fromEntries(Object.entries(boosted.logits).map(([name, logits]) => [name, byHit(logits)])),
  };
}

function roleOf({ kind, grades, source }: Run, { key, isReserved, signals }: RunHit): (typeof ROLES)[number] {
  if (["blind", "sparse", "tuned"].includes(kind)) return key in grades ? "graded" : "unused";
  if (isReserved || ["citing", "cantonal", "italian"].includes(kind)) return "unused";
  if (kind === "fact") return signals.rank < 8 ? "fact" : "unused";
  return key in grades ? "written" : key === source ? "given" : "guessed";
}
