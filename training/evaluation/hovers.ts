import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Labels, readLines, writeLines } from "../dataset";
import { SHOWN, shownQuality } from "../judged";
import { quantile } from "../metrics";
import { cascaded, keptShare, rerankedRuns } from "../ranking/runs";
import { draftedSet } from "./drafted";
import { type Bench, figure, type Section, table } from "./section";

/** What the hover shows for each drafted sentence, by grades given afresh to those very results. */
export async function hoverSection(bench: Bench, labels: string): Promise<Section> {
  const { stage, reranker, work } = bench;
  const set = draftedSet(bench);
  const runs = await rerankedRuns(
    stage,
    reranker,
    set.map(({ query }) => query),
    work,
  );
  const fresh = existsSync(labels) ? readLines<Labels>(labels) : [];
  const wanted = { limit: SHOWN, threshold: reranker.manifest.threshold };
  const [cut, whole] = await Promise.all(
    [reranker.manifest, { ...reranker.manifest, cascade: undefined }].map((manifest) =>
      Promise.all(runs.map((run) => cascaded(run, wanted, manifest, stage.ranking.fusedWeight))),
    ),
  );
  const hovers = set.map(({ id, grades: given }, index) => {
    const grades: Record<string, number> = Object.assign(
      {},
      ...fresh.filter(({ query }) => query === id).map((line) => line.grades),
    );
    const shown = cut[index].keys.map((key) => ({ key, grade: grades[key] }));
    return { id, answerable: Object.values(given).some((grade) => grade >= 3), shown };
  });
  const pools = hovers.map(({ id, shown }) => ({ query: id, passages: shown.map(({ key }) => key) }));
  writeLines(
    join(work, "hover-pools.jsonl"),
    pools.filter(({ passages }) => passages.length > 0),
  );

  const shown = hovers.flatMap((hover) => hover.shown);
  const ungraded = shown.filter(({ grade }) => grade === undefined).length;
  if (ungraded > 0) {
    return [
      "## Hovers",
      `Not measured: ${ungraded} of the ${shown.length} results shown have no fresh grade. docs/training.md says how to grade them.`,
    ];
  }
  const { precision, answered, quiet } = shownQuality(hovers);
  const answerable = hovers.filter((hover) => hover.answerable).length;
  const kept = keptShare(whole, cut);
  const judged = cut.map((hover) => hover.judged);
  return [
    "## Hovers",
    "The whole search for the `drafted` sentences at the default threshold. A model graded the results shown afresh, without seeing their scores.",
    table(
      ["measure", "of", "share"],
      [
        ["results shown that are of grade ≥ 3", String(shown.length), precision],
        ["sentences with an answer whose hover shows one", String(answerable), answered],
        ["sentences with none whose hover shows nothing under 3", String(hovers.length - answerable), quiet],
      ],
    ),
    `The cascade judges ${quantile(judged, 0.5).toFixed(0)} of the ${stage.ranking.depth} candidates at the median. It keeps ${figure(kept)} of the results that judging all would show.`,
  ];
}
