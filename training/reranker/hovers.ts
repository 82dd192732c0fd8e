// What the held-out sentences would be shown.
import type { RerankerManifest } from "../../server/models/manifest";
import type { Ranking } from "../../server/search/first-stage/fusion";
import { judge } from "../../server/search/second-stage/coral";
import { inFinalOrder } from "../../server/search/second-stage/second-stage";
import { type Judged, SHOWN } from "../judged";
import { mean } from "../metrics";
import type { Kind } from "../ranking/cases";
import type { Run, RunHit } from "../ranking/runs";
import { gradeOf } from "./trees";

/** The size of a pool. A sentence's own Erwägung further down has a grade that its neighbours lack. */
const POOLED = 6;

export type Scale = Pick<RerankerManifest, "biases" | "platt">;

export interface Logits {
  run: Run;
  placed: { candidate: RunHit; logit: number }[];
}

export interface GradedHit {
  run: Run;
  candidate: RunHit;
  logit: number;
  grade: number;
}

/** A line of `out-of-fold.jsonl`: a graded pair, as judged by trees that never saw its ruling or article. */
export interface OutOfFold extends Judged {
  kind: Kind;
}

export function gradedHits(all: readonly Logits[]): GradedHit[] {
  return all
    .filter(({ run }) => !["sparse", "tuned"].includes(run.kind) && Object.keys(run.grades).length > 0)
    .flatMap(({ run, placed }) =>
      placed.flatMap((each) => {
        const grade = gradeOf(run, each.candidate);
        const isPooled = each.candidate.key in run.grades || each.candidate.signals.rank < POOLED;
        return grade !== undefined && isPooled ? [{ ...each, run, grade }] : [];
      }),
    );
}

export function outOfFold(all: readonly Logits[], scale: Scale): OutOfFold[] {
  return gradedHits(all).map(({ run: { id, kind, language, group }, logit, grade }) => ({
    query: `${kind} ${id}`,
    kind,
    language,
    article: group,
    grade,
    ...judge(logit, scale),
  }));
}

/** The measures of the evaluation, on our own sentences. */
export function hoverFigures(all: readonly Logits[], scale: Scale, order: Ranking["order"], threshold: number) {
  const hovers = all.map(({ run, placed }) => {
    const ranked = inFinalOrder(
      placed.filter(({ candidate }) => candidate.inField),
      order,
    );
    const shown = ranked.filter(({ logit }) => judge(logit, scale).probability >= threshold).slice(0, SHOWN);
    const has = (hits: typeof ranked): boolean => hits.some(({ candidate }) => run.cited.includes(candidate.key));
    return { run, ranked, shown: shown.map(({ candidate }) => candidate), isShown: has(shown), has };
  });
  const of = (...kinds: Kind[]): typeof hovers => hovers.filter(({ run }) => kinds.includes(run.kind));
  const briefs = of("written").filter(({ run }) => run.source && run.group.startsWith("BGE"));
  const grades = of("blind", "written", "unanswered").flatMap(({ run, shown }) =>
    Object.keys(run.grades).length > 0 ? shown.flatMap((hit) => gradeOf(run, hit) ?? []) : [],
  );
  return {
    shown: mean(briefs.map(({ isShown }) => isShown)),
    leaning: mean(briefs.filter(({ run }) => run.leans).map(({ isShown }) => isShown)),
    first: mean(briefs.map(({ ranked, has }) => has(ranked.slice(0, 1)))),
    firstThree: mean(briefs.map(({ ranked, has }) => has(ranked.slice(0, SHOWN)))),
    nothing: mean(briefs.map(({ shown }) => shown.length === 0)),
    ofItsRuling: mean(briefs.flatMap(({ shown }) => shown.map(({ hints }) => hints.ofItsRuling))),
    relevant: mean(grades.map((grade) => grade >= 3)),
    fact: mean(of("fact").map(({ shown }) => shown.length > 0)),
    cantonal: mean(of("cantonal").map(({ isShown }) => isShown)),
    citing: mean(of("citing").map(({ ranked, has }) => has(ranked.slice(0, 10)))),
    italian: mean(of("italian").map(({ ranked, has }) => has(ranked.slice(0, 10)))),
  };
}
