// Which citations the reranker is asked about. Nearly all are cleared here, in a few milliseconds each.
import { named } from "../../law/numbering";
import type { RulingCitation } from "../../law/types";
import { breaksOffIn, isPastBreak } from "../../library/cut-off";
import { citedAmong } from "../../library/read/cited";
import type { Passage, Ruling } from "../../library/types";
import { type Signals, weighted } from "../../search/first-stage/signals";
import type { Searcher } from "../../search/types";
import { type Claim, subjectsOf, surroundingsOf } from "../claim";
import { outlineOf } from "../memory";
import type { Occurrence } from "../occurrence";
import { citedDecision } from "../rulings/dockets";

/** The logit that a citation is the author's and not a random one. `npm run evaluate:support -- --fit` prints them. */
const WEIGHTS: Record<Scope, Signals> = {
  consideration: {
    ...{ cosine: 14.05, citing: 8.78, words: 10.93, terms: 5.94, mean: 8.81, regeste: 1.22 },
    ...{ provision: 3.04, provisions: 3.57, foreign: 1.31, leaning: 0.48, fact: 0.29, one: -11.64 },
  },
  ruling: {
    ...{ cosine: 8.13, citing: 8.56, words: 8.77, terms: -3.47, mean: 12.71, regeste: 5.1 },
    ...{ provision: -0.17, provisions: 9.01, foreign: -0.11, leaning: 0.63, fact: 0.25, one: -9.82 },
  },
};
/** Under this logit, what is cited seems to be on another subject. */
const RELATED: Record<Scope, number> = { consideration: -1, ruling: -0.5 };
/** The same for a ruling that knows none of the sentence's provisions. The reranker then has to be surer. */
const RELATED_BY_OTHER_LAW = 2.5;
/** The probabilities from which the reranker outweighs these two suspicions. */
const CLEARS = { unrelated: 0.1, otherLaw: 0.03 };
/** With less of the nearness of the ruling's nearest Erwägung, the cited one may be the wrong one. */
const LEAST_SHARE = 0.7;
/** Less text is a scrap or a heading whose parts the library has lost. */
const SHORTEST_TEXT = 120;
/** From a docket number to the BGE in "E. 1.2, nicht publ. in: BGE 148 I 33". */
const SAME_CITATION = 40;

/** Whether a citation names an Erwägung, or the ruling as a whole. */
export type Scope = "consideration" | "ruling";

export interface Suspicion {
  ruling: Ruling;
  scope: Scope;
  all: Passage[];
  cited: Passage[];
  /** Each way to read what the citation backs, with the nearest of the cited Erwägungen. */
  readings: { claim: Claim; nearest: Passage[] }[];
  /** The best of any reading. */
  signals: Signals;
  /** Set if it seems to be on another subject: the reranker's probability that clears it. */
  unrelatedUnder?: number;
  /** Another Erwägung of the same ruling is much nearer. */
  isOutshone: boolean;
}

/** The cited ruling, where the library has what is cited of it. */
export function judgedRuling(occurrence: Occurrence<RulingCitation>): Ruling | undefined {
  const { library, draft, citation, index } = occurrence;
  const ruling = citedDecision(occurrence);
  if (!ruling) return undefined;
  const { consideration, start } = citation;
  if (consideration) return named(outlineOf(library, ruling), consideration).length > 0 ? ruling : undefined;
  const previous = draft.citations[index - 1];
  return previous?.kind === "ruling" && previous.unpublished && start - previous.end < SAME_CITATION
    ? undefined
    : ruling;
}

/** Undefined where the sentence or the library's text is too little to judge. */
export async function suspicionOf(
  occurrence: Occurrence<RulingCitation>,
  searcher: () => Promise<Searcher>,
): Promise<Suspicion | undefined> {
  const { library, citation, sentence } = occurrence;
  const ruling = judgedRuling(occurrence);
  const around = surroundingsOf(occurrence);
  const claims = around ? subjectsOf(around) : [];
  if (!ruling || !sentence || claims.length === 0) return undefined;
  const all = library.considerations(ruling);
  const scope = citation.consideration ? "consideration" : "ruling";
  const own = citation.consideration ? named(all, citation.consideration) : all;
  if (own.reduce((sum, { text }) => sum + text.length, 0) < SHORTEST_TEXT) return undefined;
  if (scope === "consideration" && hasGap(own)) return undefined;
  const breaksIn = breaksOffIn(library, ruling);
  if (own.some(({ number }) => isPastBreak(number, breaksIn))) return undefined;

  // Of "E. 3.1 und 4.2", one may be there for a premise: they stand or fall together.
  const cited = scope === "ruling" ? all : citedAmong(sentence, all);
  const readings = [];
  const signals: Signals = {};
  for (const claim of claims) {
    const affinity = await (await searcher()).affinity(claim.text, all, cited, claim.before);
    readings.push({ claim, ...affinity });
    for (const [name, value] of Object.entries(affinity.signals ?? {}))
      signals[name] = Math.max(signals[name] ?? value, value);
  }
  const logit = readings[0].signals ? logitOf(scope, signals) : Number.POSITIVE_INFINITY;
  const isOtherLaw = logit < RELATED_BY_OTHER_LAW && readings[0].lacksProvisions && signals.provision === 0;
  const unrelatedUnder = logit < RELATED[scope] ? CLEARS.unrelated : isOtherLaw ? CLEARS.otherLaw : undefined;
  const isOutshone = readings.every(({ share }) => share < LEAST_SHARE);
  return { ruling, scope, all, cited, readings, signals, unrelatedUnder, isOutshone };
}

export function logitOf(scope: Scope, signals: Signals): number {
  return weighted(WEIGHTS[scope], { ...signals, one: 1 });
}

/** Whether a part such as E. 3.2 is missing between its neighbours, and may be just the one she means. */
function hasGap(parts: readonly Passage[]): boolean {
  return parts.slice(1).some(({ number }) => {
    const [, parent, last] = /^(.+\.)(\d+)$/.exec(number) ?? [];
    return (
      Number(last) > 1 &&
      named(parts, parent + (Number(last) - 1)).length === 0 &&
      named(parts, `${parent}1`).length > 0
    );
  });
}
