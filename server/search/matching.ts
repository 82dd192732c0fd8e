// One vector for a text blurs its words. Here each word of hers looks for its own counterpart, in any language.
import type { Library } from "../library/library";
import { regesteGlosses } from "../library/read/evidence";
import type { Passage } from "../library/types";
import type { Tokens } from "../models/embedder";
import type { Signals } from "./first-stage/signals";
import { withoutParticulars } from "./particulars";
import type { Query } from "./query";
import type { Reading } from "./reading";

/** So many of her weightiest tokens are matched. */
const MOST = { own: 24, before: 10 };
/** A token whose best cosine is lower has no counterpart. */
const FOUND = 0.3;
/** From here on it is the same word, or its translation. */
const SAME = 0.5;
/** So many of her tokens tell how particular her sentence is. */
const TELLING = 6;

export interface Match {
  signals: Signals;
  /** The sentence of the Regeste, in her language, that points at the Erwägung and is nearest to hers; or none. */
  regeste: string;
}

interface Gloss {
  text: string;
  passages: number[];
  /** For each of her tokens, its best cosine with one of the gloss. */
  best: Float32Array;
}

/** Returns a function that measures an Erwägung and its Regeste against the query, token by token. */
export function matcherFor(
  library: Library,
  tokens: Tokens | undefined,
  query: Query,
): (passage: Passage, reading: Reading) => Match {
  if (!tokens) return () => ({ signals: {}, regeste: "" });
  const weightiest = (text: string, most: number): number[] =>
    [...new Set(tokens.of(withoutParticulars(text)))]
      .sort((a, b) => tokens.weight(b) - tokens.weight(a))
      .slice(0, most);
  const own = weightiest(query.sentence, MOST.own);
  const ids = [...own, ...weightiest(query.before, MOST.before)];
  const weights = ids.map((id, index) => tokens.weight(id) ** 2 * (index < own.length ? 1 : query.context));
  const particular = own.slice(0, TELLING).reduce((sum, id) => sum + tokens.weight(id), 0) / TELLING;
  const bestIn = tokens.counterparts(ids);

  const together = (parts: Float32Array[]): Float32Array => {
    const best = new Float32Array(ids.length);
    for (const part of parts) for (let at = 0; at < best.length; at++) best[at] = Math.max(best[at], part[at]);
    return best;
  };
  const mean = (best: Float32Array, end = ids.length, measure = (cosine: number): number => cosine): number => {
    let [sum, total] = [0, 0];
    for (let at = 0; at < end; at++) {
      sum += weights[at] * measure(best[at]);
      total += weights[at];
    }
    return total && sum / total;
  };
  const found = (best: Float32Array): number => mean(best, own.length, (cosine) => Number(cosine >= FOUND));

  const regesten = new Map<number, Gloss[]>();
  const regesteOf = ({ ruling }: Passage): Gloss[] => {
    const glosses =
      regesten.get(ruling.id) ??
      regesteGlosses(library, ruling.id, ruling.regeste[query.language] ? query.language : ruling.language).map(
        (gloss) => ({ ...gloss, best: bestIn(tokens.of(gloss.text)) }),
      );
    regesten.set(ruling.id, glosses);
    return glosses;
  };

  return (passage, { sentences, core }) => {
    const bySentence = sentences.map((sentence) => bestIn(sentence.tokens));
    const at = core ? sentences.indexOf(core) : 0;
    const inPassage = together(bySentence);
    const glosses = regesteOf(passage);
    const pointing = glosses.filter(({ passages }) => passages.includes(passage.id));
    const [nearest] = pointing.toSorted((a, b) => mean(b.best) - mean(a.best));
    const [inPointing, inRegeste] = [pointing, glosses].map((each) => together(each.map(({ best }) => best)));
    const anywhere = together([inPassage, inRegeste]);
    return {
      regeste: nearest?.text ?? "",
      signals: {
        match: mean(inPassage),
        matchOwn: mean(inPassage, own.length),
        matchFound: found(inPassage),
        matchSentence: Math.max(0, ...bySentence.map((best) => mean(best))),
        matchCore: mean(together(bySentence.slice(Math.max(0, at - 1), at + 2))),
        matchPointing: mean(inPointing),
        matchPointingOwn: mean(inPointing, own.length),
        matchRegeste: mean(inRegeste),
        matchEither: mean(together([inPassage, inPointing])),
        matchAnywhere: mean(anywhere),
        matchAnywhereFound: found(anywhere),
        matchSame: mean(anywhere, own.length, (cosine) => Number(cosine >= SAME)),
        particular,
        pointed: nearest ? 1 / nearest.passages.length : 0,
      },
    };
  };
}
