// What the first stage finds for each held-out case, kept on disk for the steps that fit the second.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import writeFileAtomic from "write-file-atomic";
import type { Library } from "../../server/library/library";
import { passagesOfRuling } from "../../server/library/read/evidence";
import { dot } from "../../server/models/embedder";
import type { Candidates } from "../../server/search/first-stage/candidates";
import type { FirstStage } from "../../server/search/first-stage/first-stage";
import type { Signals } from "../../server/search/first-stage/signals";
import { buildQuery } from "../../server/search/query";
import { type Pair, pairOf } from "../../server/search/second-stage/reranker";
import { standingIn } from "../../server/search/second-stage/standing";
import { isReserved } from "../held-out";
import { digest, draw } from "../random";
import { type Form, formOf } from "../reranker/examples";
import type { Workspace } from "../workspace";
import { type Case, casesOf, openStages, stageOf } from "./cases";

const CASES_A_FILE = 500;
/** The share of its graded passages that a `sparse` sentence finds. */
const SPARSE = 0.3;

export interface RunHit {
  key: string;
  /** Otherwise it is only graded. */
  inField: boolean;
  isReserved: boolean;
  /** As a `Candidate` has them. */
  score: number;
  merit: number;
  signals: Signals;
  /** What only the sentence's writer knew. It helps to guess a missing grade, and is no signal. */
  hints: Signals;
  pair: Pair;
}

export interface Run extends Case {
  hits: RunHit[];
}

export async function runsOf(workspace: Workspace): Promise<Run[]> {
  const stages = await openStages(workspace);
  const cases = casesOf(workspace, stages);
  const form = formOf(workspace);
  const { embedder, ranking } = stages.whole;
  const words = readFileSync(join(workspace.models, "words.json"), "utf8");
  const runs: Run[] = [];
  mkdirSync(join(workspace.work, "runs"), { recursive: true });
  for (let from = 0; from < cases.length; from += CASES_A_FILE) {
    const part = cases.slice(from, from + CASES_A_FILE);
    const asked = part.map((each) => [each.kind, each.query, each.before, gradedKeys(each)]);
    const identity = digest([
      stages.whole.library.info(),
      embedder.id,
      words,
      { ...ranking, order: undefined },
      form,
      asked,
    ]);
    const file = join(workspace.work, "runs", `${identity}.bin`);
    if (!existsSync(file)) {
      const found: RunHit[][] = [];
      for (const each of part) found.push(await hitsOf(stageOf(stages, each), each, form));
      writeFileAtomic.sync(file, serialize(found));
      console.log(`Searched for ${from + part.length} of ${cases.length} sentences.`);
    }
    const hits: RunHit[][] = deserialize(readFileSync(file));
    runs.push(...part.map((each, index) => ({ ...each, hits: hits[index] })));
  }
  return runs;
}

/** A blind sentence's pools hold passages that are far off, as those that she cites and `score` is asked about may be. */
function gradedKeys({ kind, grades }: Case): string[] {
  return kind === "blind" || kind === "tuned" ? Object.keys(grades) : [];
}

function candidatesOf(library: Library, { id, kind, group, grades }: Case, all: Candidates): Candidates {
  const ruling = kind === "unanswered" && library.ruling(group);
  const absent = ruling ? passagesOfRuling(library, ruling.id) : [];
  const few = Object.keys(grades).filter((key) => draw("sparse", `${id} ${key}`) < SPARSE);
  const ids =
    kind === "sparse"
      ? few.flatMap((key) => library.passageByKey(key)?.id ?? [])
      : all.ids.filter((each) => !absent.includes(each));
  const isHeld = ([each]: [number, number]): boolean =>
    kind === "sparse" ? ids.includes(each) : !absent.includes(each);
  return { ...all, ids, keyword: new Map([...all.keyword].filter(isHeld)) };
}

async function hitsOf(stage: FirstStage, of: Case, form: Form): Promise<RunHit[]> {
  const { library, embedder } = stage;
  const query = await buildQuery(stage, of.query, { before: of.before });
  const found = await stage.read(query, candidatesOf(library, of, await stage.gather(query)));
  const graded = gradedKeys(of).flatMap((key) => library.passageByKey(key) ?? []);
  const hits = new Set([...found.field, ...(await Promise.all(graded.map(found.examine)))]);

  const sources = (of.source ? [of.source] : of.cited).flatMap((key) => library.passageByKey(key)?.text ?? []);
  const [origin] = await embedder.embedPassages([sources.join(" ")]);
  const signalsOf = standingIn(query, found.field);
  return Promise.all(
    [...hits]
      .filter(({ passage }) => of.kind !== "tuned" || passage.key in of.grades)
      .map(async (hit): Promise<RunHit> => {
        const { key, ruling } = hit.passage;
        const pair = pairOf(query, hit, form);
        const [vector] = await embedder.embedPassages([pair.passage]);
        return {
          key,
          inField: found.field.includes(hit),
          isReserved: isReserved(ruling),
          score: hit.score,
          merit: hit.merit,
          // In use it is always 0.
          signals: { ...signalsOf(hit), learnt: Number(of.kind === "tuned") },
          hints: {
            likeSource: dot(origin, vector),
            foldsSource: Number(hit.restatedIn.includes(of.source ?? "")),
            ofItsRuling: Number(ruling.key === of.group),
            shareOfCited: of.cited.includes(key) ? 1 / (of.cited.length - Number(Boolean(of.source)) || 1) : 0,
            hasSource: Number(Boolean(of.source)),
          },
          pair,
        };
      }),
  );
}
