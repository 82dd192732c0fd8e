// Whose word weighs most: the Federal Supreme Court's, then that of her canton's courts. It bears on the order alone.
import { findCitations } from "../../citations/find";
import { CANTONS } from "../../law/cantons";
import { placeOfCourt } from "../../law/courts/keys";
import { cantonOfAct } from "../../law/jurisdiction";
import type { Court } from "../../law/ruling-id";
import type { Library } from "../../library/library";
import { courtsIn } from "../../library/read/courts";
import type { Query } from "../query";
import type { Fused } from "./fusion";

/** What is taken off the fused score of her canton's courts, of the other federal courts, and of other cantons'. */
const BEHIND = { home: 2.5, federal: 3, elsewhere: 4 };
/** Lower courts repeat their formulas thousands of times. Of the hits that are read, they get at most one in so many. */
const ONE_IN = 4;

/** 0 for the Federal Supreme Court, and more for a court whose word weighs less for this query. */
export type Handicap = (court: Court) => number;

/** On a canton's own act, its courts have the last word. A bare `§` is cantonal law too. */
export function handicapFor(library: Library, { sentence, before, canton: home }: Query): Handicap {
  if (courtsIn(library).supremeShare === 1) return () => 0;
  const text = `${before} ${sentence}`;
  const cited = findCitations(text, library.acts().inCanton(home)).flatMap((each) =>
    each.kind === "provision" ? (cantonOfAct(each.provision) ?? []) : [],
  );
  const own = new Set(cited.length > 0 || !text.includes("§") ? cited : home ? [home] : CANTONS);
  return (court) => {
    const place = placeOfCourt(court);
    if (!place || own.has(place)) return 0;
    return place === home ? BEHIND.home : CANTONS.has(place) ? BEHIND.elsewhere : BEHIND.federal;
  };
}

/** The hits, best first, with their courts' handicaps, in the order in which they are to be read. */
export function byPrecedence(library: Library, query: Query, hits: Fused[]): Fused[] {
  const { of, supremeShare } = courtsIn(library);
  if (supremeShare === 1) return hits;
  const handicapOf = handicapFor(library, query);
  const weighed = hits
    .map((hit) => {
      const handicap = handicapOf(of(hit.id));
      return { ...hit, handicap, score: hit.score - handicap };
    })
    .sort((a, b) => b.score - a.score);
  const ordered: Fused[] = [];
  const waiting: Fused[] = [];
  let admitted = 0;
  for (const hit of weighed) {
    (hit.handicap > 0 ? waiting : ordered).push(hit);
    for (; waiting.length > 0 && admitted * ONE_IN <= ordered.length; admitted++) ordered.push(...waiting.splice(0, 1));
  }
  return [...ordered, ...waiting];
}
