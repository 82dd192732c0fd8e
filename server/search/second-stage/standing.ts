// A sentence with a client's facts is near to nothing, yet one ruling may stand far above the rest. So a hit is also
// measured against the other hits of its query.
import type { Candidate } from "../first-stage/fold";
import { best, type Signals } from "../first-stage/signals";
import type { Query } from "../query";

/** For each of these a hit gets its distance from the best hit's. */
const COMPARED = ["cosine", "ownCosine", "coreCosine", "regeste", "rulingRegeste", "matchCore", "matchAnywhere"];
/** For each of these it gets its ruling's best value, and how far that lies above the other rulings'. */
const OF_RULING = ["cosine", "coreCosine", "matchAnywhere"];
const MIDDLE = 10;

/** Returns all that the trees know of a hit. It need not be one of the `field`. */
export function standingIn(query: Query, field: readonly Candidate[]): (hit: Candidate) => Signals {
  const merits = field.map(({ merit }) => merit).sort((a, b) => b - a);
  const [top = 0] = merits;
  const middle = merits[Math.min(MIDDLE, merits.length - 1)] ?? 0;
  const mass = (hits: readonly Candidate[]): number => hits.reduce((sum, { merit }) => sum + Math.exp(merit - top), 0);
  const highest = (hits: readonly Candidate[]): number =>
    Math.max(merits.at(-1) ?? 0, ...hits.map(({ merit }) => merit));
  const bests = COMPARED.map((name) => best(field, ({ relevance }) => relevance[name] ?? 0));
  const whole = mass(field) || 1;

  return (hit) => {
    const { merit, relevance, passage } = hit;
    const own = field.filter((other) => other.passage.ruling.id === passage.ruling.id);
    const others = field.filter((other) => !own.includes(other));
    const signals: Signals = {
      claim: query.claim,
      leaning: query.leaning,
      citesProvision: Number(query.articles.length > 0),
      terms: query.terms.length,
      hits: field.length,
      merit,
      rank: merits.filter((other) => other > merit).length,
      belowBest: merit - top,
      aboveMiddle: merit - middle,
      aboveOthers: merit - highest(others),
      rankInRuling: own.filter((other) => other.merit > merit).length,
      belowOwnBest: merit - Math.max(merit, highest(own)),
      rulingHits: own.length,
      rulingShare: mass(own) / whole,
      rulingAboveOthers: highest(own) - highest(others),
      followed: hit.signals.followed ?? 0,
      restated: hit.restatedIn.length,
    };
    for (const [index, name] of COMPARED.entries()) signals[`${name}BelowBest`] = (relevance[name] ?? 0) - bests[index];
    for (const name of OF_RULING) {
      const measure = (each: Candidate): number => each.relevance[name] ?? 0;
      signals[`${name}OfRuling`] = Math.max(measure(hit), best(own, measure));
      signals[`${name}AboveOthers`] = signals[`${name}OfRuling`] - best(others, measure);
    }
    return Object.assign(signals, relevance);
  };
}
