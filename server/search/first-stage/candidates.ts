import { SUPREME_COURT } from "../../law/ruling-id";
import { matchTerms, type WeightedTerm } from "../../library/index/keywords";
import type { NeighbourIndex } from "../../library/index/neighbours";
import { COMMONEST_SHARE } from "../../library/index/postings";
import type { Library } from "../../library/library";
import { courtsIn } from "../../library/read/courts";
import { citedIn, targetsOf } from "../../library/read/evidence";
import { admitted } from "../../library/read/filter";
import type { Steps } from "../../text/steps";
import { inTurns } from "../../text/steps";
import type { Query } from "../query";
import { timed } from "../timings";

const MOST_TERMS = 20;
const FEWEST_TERMS = 4;
const SCORED = 600;
/** A filter may pass few, so each source then looks this many times as far. */
const FILTERED_REACH = 10;
const TAKEN = { keyword: 60, dense: 120, provision: 25, gloss: 25, followed: 10 };
/** Other courts take no place from the Federal Supreme Court: the sources look further, but at most this many times. */
const SHARED_REACH = 4;
/** Beside the Court's hits, so many of theirs are taken for each. */
const OTHER_COURTS = 0.5;
/** Where the filter names a court with so few Erwägungen, all are candidates. */
const SMALL_COURT = 2000;

/** What the sources found for a query. Scores are by passage id, `glossKeyword` by gloss id. */
export interface Candidates {
  ids: number[];
  keyword: Map<number, number>;
  glossKeyword: Map<number, number>;
  /** How strongly the best hits cite a passage. */
  followed: Map<number, number>;
}

export async function gatherCandidates(
  library: Library,
  index: NeighbourIndex,
  query: Query,
  depth: number,
): Promise<Candidates> {
  if (query.terms.length === 0) return { ids: [], keyword: new Map(), glossKeyword: new Map(), followed: new Map() };
  const terms = searchTerms(query.terms, library.info().considerations);
  const cited = query.provisions.length > 0 ? query.provisions : query.provisionsBefore;
  const courts = courtsIn(library);
  const shared = Math.min(Math.ceil(1 / courts.supremeShare), SHARED_REACH);
  const reach = query.filter ? FILTERED_REACH : shared;
  const isSupreme = (passage: number): boolean => courts.of(passage) === SUPREME_COURT;
  const best = <T>(hits: T[], count: number, isOwn: (hit: T) => boolean): T[] => {
    const own = hits.filter(isOwn).slice(0, count);
    return [...own, ...hits.filter((hit) => !isOwn(hit)).slice(0, Math.max(OTHER_COURTS * count, count - own.length))];
  };
  const passing = (ids: Iterable<number>): number[] => admitted(library, query.filter, [...ids]);
  function* matches(): Steps<Map<number, number>[]> {
    const inPassages = matchTerms(library, "passage_terms", terms, reach * SCORED);
    yield;
    const inGlosses = matchTerms(library, "gloss_terms", terms, shared * SCORED);
    yield;
    return [inPassages, inGlosses, matchTerms(library, "passage_provisions", cited, reach * SCORED)];
  }
  const [keyword, glossKeyword, provisions] = await timed("keyword", () => inTurns(matches()));
  const byProvision = passing(provisions.keys());
  const nearest = Math.max(TAKEN.dense, depth);
  const dense = await timed("dense", () => index.nearest(query.vector, reach * nearest));

  const followed = library.atOnce(() =>
    followCitations(library, apart([[...keyword.keys()], dense.passages], isSupreme)),
  );
  const glossed = [[...glossKeyword.keys()], dense.glosses].flatMap((hits) => {
    const targets = library.atOnce(() => hits.slice(0, shared * TAKEN.gloss).map((gloss) => targetsOf(library, gloss)));
    return best(targets, TAKEN.gloss, ([first]) => !first || isSupreme(first.passage)).flat();
  });
  // Citing an article is not discussing it: of its passages, those come first that share the sentence's words.
  const discussing = byProvision.toSorted((a, b) => (keyword.get(b) ?? 0) - (keyword.get(a) ?? 0));
  const ids = new Set([
    ...best(passing(keyword.keys()), Math.max(TAKEN.keyword, depth), isSupreme),
    ...best(passing(dense.passages), nearest, isSupreme),
    ...[discussing, byProvision].flatMap((hits) => best(hits, TAKEN.provision, isSupreme)),
    ...glossed.map(({ passage }) => passage),
    ...((query.filter?.court && courts.passagesOf(query.filter.court, SMALL_COURT)) || []),
    ...followed.keys(),
  ]);
  return { ids: passing(ids), keyword, glossKeyword, followed };
}

function searchTerms(terms: readonly WeightedTerm[], passages: number): WeightedTerm[] {
  const known = terms.filter(({ rows }) => rows > 0).slice(0, MOST_TERMS);
  return known.filter(({ rows }, rank) => rank < FEWEST_TERMS || rows <= passages * COMMONEST_SHARE);
}

/** Each list as two, of the Court's hits and of the others'. */
function apart(lists: number[][], isSupreme: (passage: number) => boolean): number[][] {
  return lists.flatMap((hits) => [hits.filter(isSupreme), hits.filter((hit) => !isSupreme(hit))]);
}

function followCitations(library: Library, lists: number[][]): Map<number, number> {
  const followed = new Map<number, number>();
  for (const [rank, hit] of lists.flatMap((hits) => [...hits.slice(0, TAKEN.followed).entries()])) {
    for (const { passage, share } of citedIn(library, hit)) {
      followed.set(passage, (followed.get(passage) ?? 0) + share / (rank + 3));
    }
  }
  return followed;
}
