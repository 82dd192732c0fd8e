// The held-out sentences on which the ranking is fitted, in the surroundings in which a lawyer's stand.
import type { FirstStage } from "../../server/search/first-stage/first-stage";
import { cantonalQueries, otherRulings } from "../cantonal";
import { answersOf, FOLDS, foldQueries, type GradedQuery, tuningQueries } from "../graded";
import { type CourtQuery, citingQueries, heldOutLibrary, italianQueries } from "../held-out";
import { draw, shuffled } from "../random";
import { openFirstStage, type Workspace } from "../workspace";

/** The shares of the sentences that follow another legal point, that follow nothing, and that are asked in vain too. */
const SHARE = { afterAnother: 0.2, alone: 0.2, unanswered: 0.25, fact: 0.4, twin: 0.5 };
const MOST_CITING = 450;

/**
 * `blind` and `written` are the graded sentences, the second from a ruling. An `unanswered` one is searched without
 * that ruling, and a `sparse` one among a few of its graded passages, as in a small library. A `fact` has no answer.
 * A `tuned` one is blind, but the embedder has learnt from it, so it only teaches the trees. The last three are
 * sentences of the Court, of other courts, and both restated in Italian.
 */
export type Kind = "blind" | "written" | "unanswered" | "sparse" | "fact" | "tuned" | "citing" | "cantonal" | "italian";

export interface Case
  extends Pick<GradedQuery, "id" | "language" | "query" | "before" | "leans" | "source" | "grades"> {
  kind: Kind;
  /** The ruling or article by which it is split into folds. */
  group: string;
  fold: number;
  cited: string[];
  answers: string[];
}

export interface Stages {
  whole: FirstStage;
  /** The library without the judgments from which the `citing` sentences come. */
  heldOut: FirstStage;
}

export async function openStages(workspace: Workspace): Promise<Stages> {
  const whole = await openFirstStage(workspace);
  return { whole, heldOut: await openFirstStage(workspace, await heldOutLibrary(whole.library, workspace.work)) };
}

export function stageOf({ whole, heldOut }: Stages, { kind }: Case): FirstStage {
  return kind === "citing" || kind === "italian" ? heldOut : whole;
}

export function casesOf(workspace: Workspace, { whole: { library } }: Stages): Case[] {
  const graded = foldQueries(workspace).filter(
    ({ id, origin, source }) => origin !== "ruling" || source || draw("twin", id) < SHARE.twin,
  );
  const anotherPoint = ({ id, language }: GradedQuery): string => {
    const others = graded.filter((other) => other.language === language && other.id !== id);
    return others[Math.floor(draw("another", id) * others.length)]?.query ?? "";
  };
  const own = graded.flatMap((query): Case[] => {
    const { id, before, leans, origin, article, cited = [] } = query;
    const chance = draw("before", id);
    const another = chance < SHARE.afterAnother ? anotherPoint(query) : undefined;
    const asked: Case = {
      ...query,
      kind: origin === "ruling" ? "written" : "blind",
      before: leans ? before : (another ?? (chance > 1 - SHARE.alone ? undefined : before)),
      group: article,
      fold: query.fold as number,
      cited,
      answers: answersOf(query),
    };
    const cases = [asked];
    if (origin === "ruling" && draw("unanswered", id) < SHARE.unanswered) cases.push({ ...asked, kind: "unanswered" });
    if (origin === "blind") cases.push({ ...asked, kind: "sparse" });
    if (before && !leans && draw("fact", id) < SHARE.fact)
      cases.push({ ...asked, kind: "fact", query: before, before: another, grades: {}, cited: [], answers: [] });
    return cases;
  });

  const tuned = tuningQueries(workspace)
    .filter(({ origin, grades }) => origin === "blind" && Object.keys(grades).length > 0)
    .map((query): Case => ({ ...query, kind: "tuned", group: query.article, fold: -1, cited: [], answers: [] }));

  const citing = (kind: Kind, queries: CourtQuery[]): Case[] =>
    shuffled(queries, workspace.seed)
      .filter(({ language }, index) => index < MOST_CITING || language === "it")
      .map(({ query, language, cited, ruling }, index) => ({
        id: `${kind} ${index}`,
        kind,
        language,
        query,
        group: ruling,
        fold: Math.floor(FOLDS * draw("fold", ruling)),
        grades: {},
        cited,
        answers: cited,
      }));
  return [
    ...own,
    ...tuned,
    ...citing("citing", citingQueries(library)),
    ...citing("cantonal", cantonalQueries(library, otherRulings(workspace.data, true))),
    ...citing("italian", italianQueries(library)),
  ];
}
