import { statementOf } from "../../citations/statement";
import { placeOfCourt } from "../../law/courts/keys";
import type { Library } from "../../library/library";
import { citedIn } from "../../library/read/evidence";
import type { Passage } from "../../library/types";
import type { Span } from "../../text/types";
import type { Reading } from "../reading";
import type { Fused } from "./fusion";

const SAME_WORDING = 0.7;
const FEWEST_TERMS = 8;
const PRINTED = 2;
const NEGATION = /(?<!\p{L})(?:nicht|kein\p{L}*|nie|pas|aucune?|jamais|non|nessun[ao]?|mai)(?!\p{L})/giu;
const DEPARTURE = new RegExp(
  [
    "nicht (?:mehr |länger )?fest(?:ge|zu)halten|aufzugeben|überholt|Praxisänderung|(?:Änderung|Präzisierung) der Rechtsprechung|zu präzisieren",
    "ne (?:peut|saurait) (?:pas |plus )?être maintenue?|revirement|(?:changement|modification|précision) de (?:la )?jurisprudence|d['’]abandonner",
    "non può (?:più )?essere mantenut|scostarsi|(?:cambiamento|modifica|precisazione) d(?:i|ella) giurisprudenza",
  ].join("|"),
  "i",
);

export interface Candidate extends Fused {
  passage: Passage;
  reading: Reading;
  /** See `Match`. */
  regeste: string;
  /** The score without authority. */
  merit: number;
  restatedIn: string[];
}

/**
 * Adds a candidate to those kept so far, which rank above it, or folds it and the one whose formula it repeats into one.
 * Of the two, the one to show is the source. Two sources in their own right both stay, since she may cite either.
 */
export function foldInto(library: Library, kept: Candidate[], next: Candidate, canton?: string): void {
  for (const [index, shown] of kept.entries()) {
    if (!restates(next, shown)) continue;
    if (givesWay(library, next.passage, shown.passage, canton)) {
      shown.restatedIn.push(next.passage.key);
      return;
    }
    if (givesWay(library, shown.passage, next.passage, canton)) {
      kept[index] = {
        ...next,
        score: shown.score,
        handicap: shown.handicap,
        restatedIn: [shown.passage.key, ...shown.restatedIn],
      };
      return;
    }
  }
  kept.push(next);
}

function restates(a: Candidate, b: Candidate): boolean {
  const [left, right] = [a.reading.core, b.reading.core];
  if (!left || !right || a.passage.ruling.id === b.passage.ruling.id) return false;
  if (!sameWording(left.terms, right.terms)) return false;
  // A passage may repeat a formula only to deny or abandon it, and she must see that one above all.
  const negations = ({ passage }: Candidate, core: Span): number =>
    statementOf(passage.text, core).match(NEGATION)?.length ?? 0;
  return negations(a, left) === negations(b, right) && ![a, b].some(({ passage }) => DEPARTURE.test(passage.text));
}

function sameWording(left: Int32Array, right: Int32Array): boolean {
  if (Math.min(left.length, right.length) / Math.max(left.length, right.length) < SAME_WORDING) return false;
  let shared = 0;
  for (const term of left) if (right.includes(term)) shared++;
  return shared >= FEWEST_TERMS && shared / (left.length + right.length - shared) >= SAME_WORDING;
}

/** A printed Erwägung gives way only to the printed source that it cites itself, and only while no ruling cites it. */
function givesWay(library: Library, passage: Passage, other: Passage, canton?: string): boolean {
  if (standing(passage) < PRINTED) return standing(passage, canton) <= standing(other, canton);
  const citesOther = citedIn(library, passage.id).some((cited) => cited.passage === other.id);
  return passage.citedBy === 0 && standing(other) === PRINTED && citesOther;
}

/** Another court, one of her canton, a judgment of the Court, an Erwägung of a BGE not known to be printed, or a printed one. */
function standing({ bge, published, ruling }: Passage, canton?: string): number {
  const place = placeOfCourt(ruling.court);
  if (place) return place === canton ? -1 : -2;
  return bge === null ? 0 : published ? PRINTED : 1;
}
