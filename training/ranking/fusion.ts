import { join } from "node:path";
import { UserError } from "../../server/errors";
import type { Candidates } from "../../server/search/first-stage/candidates";
import type { Ranking } from "../../server/search/first-stage/fusion";
import { type Signals, weighted } from "../../server/search/first-stage/signals";
import { buildQuery, type Query } from "../../server/search/query";
import { isReserved } from "../held-out";
import { groupBy, mean } from "../metrics";
import { shuffled } from "../random";
import { readFlags, writeJson } from "../workspace";
import { type Case, casesOf, openStages, stageOf } from "./cases";
import { fitListwise, type List } from "./listwise";

const UNFITTED: Ranking = { fusion: {}, reading: {}, depth: 24, order: { merit: 0.5, authority: 1 } };

interface Gathered {
  of: Case;
  query: Query;
  candidates: Candidates;
}

/** Fits the fusion, and then the weights of reading its best hits, on up to `--sentences` held-out sentences of each kind. */
export async function fitFusion(args: string[]): Promise<void> {
  const flags = readFlags(args, { sentences: 450 });
  const file = join(flags.models, "ranking.json");
  writeJson(file, UNFITTED);
  const stages = await openStages(flags);
  const answerable = casesOf(flags, stages).filter(
    ({ kind, answers }) => !["unanswered", "sparse"].includes(kind) && answers.length > 0,
  );
  const gathered: Gathered[] = [];
  for (const cases of groupBy(shuffled(answerable, flags.seed), ({ kind }) => kind)) {
    for (const of of cases.slice(0, flags.sentences)) {
      const stage = stageOf(stages, of);
      const query = await buildQuery(stage, of.query, { before: of.before });
      gathered.push({ of, query, candidates: await stage.gather(query) });
    }
  }

  const weigh = async (
    name: string,
    hitsOf: (each: Gathered) => Promise<{ id: number; signals: Signals }[]>,
  ): Promise<Signals> => {
    const lists: (List & { kind: string })[] = [];
    for (const each of gathered) {
      const { library } = stageOf(stages, each.of);
      const reserved = library.derived("reserved", () => {
        const rows = library.prepared<{ id: number; key: string }>(
          "SELECT passages.id, key FROM passages JOIN rulings ON rulings.id = ruling",
        );
        return new Set(rows.all().flatMap((row) => (isReserved(row) ? row.id : [])));
      });
      const hits = (await hitsOf(each)).filter(({ id }) => !reserved.has(id));
      const answers = new Set(each.of.answers.map((key) => library.passageByKey(key)?.id));
      lists.push({
        kind: each.of.kind,
        signals: hits.map(({ signals }) => signals),
        wanted: hits.map(({ id }) => answers.has(id)),
      });
    }
    if (!lists.some(({ wanted }) => wanted.includes(true)))
      throw new UserError(
        "There is nothing to fit on. Add judgments that cite the library's BGE, or label some pools.",
      );
    const weights = fitListwise(lists);
    for (const own of groupBy(lists, ({ kind }) => kind))
      console.log(`${name}, ${own[0].kind} (${own.length} sentences): ${recalls(own, weights)}`);
    return weights;
  };

  const fusion = await weigh("fused", ({ of, query, candidates }) => stageOf(stages, of).fuse(query, candidates));
  for (const stage of Object.values(stages)) stage.ranking = { ...UNFITTED, fusion };
  const { fused, ...reading } = await weigh("read", async ({ of, query, candidates }) => {
    const { field } = await stageOf(stages, of).read(query, candidates);
    return field.map(({ id, score, relevance, signals }) => {
      const read = Object.entries(relevance).filter(([name]) => !(name in signals));
      return { id, signals: { fused: score, ...Object.fromEntries(read) } };
    });
  });
  // The fused score keeps its scale.
  const scaled = Object.entries(fused > 0 ? reading : {}).map(([name, each]) => [
    name,
    Number((each / fused).toFixed(4)),
  ]);
  writeJson(file, { ...UNFITTED, fusion, reading: Object.fromEntries(scaled) });
}

function recalls(lists: List[], weights: Signals): string {
  const ranks = lists.map(({ signals, wanted }) => {
    const scores = signals.map((one) => weighted(weights, one));
    const found = Math.max(...scores.filter((_, index) => wanted[index]));
    return found === -Infinity ? Infinity : scores.filter((score) => score > found).length;
  });
  const recall = (k: number): string => mean(ranks.map((rank) => rank < k)).toFixed(3);
  return `Erwägung@3 ${recall(3)}, @10 ${recall(10)}, @24 ${recall(24)}, among the candidates ${recall(Infinity)}`;
}
