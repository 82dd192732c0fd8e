// Of two Erwägungen on her point, one reports the complaint and the next decides it. These signals tell them apart.
import type { Library } from "../library/library";
import { numbersOfRuling } from "../library/read/evidence";
import type { Passage } from "../library/types";
import type { Signals } from "./first-stage/signals";
import type { Reading } from "./reading";
import { sigmoid } from "./second-stage/coral";
import { sentenceScore, type Words } from "./word-scores";

/** How sharply the sentences that bear most on the query outweigh the others. */
const FOCUS = 8;
/** A sentence that is read without so many of its characters has lost a citation of a ruling. */
const CITATION = 8;

/** The voice model would take longer than all the rest of a search, so a word score that has learnt from it stands in. */
export function voiceSignals({ sentences, core }: Reading, words: Words): Signals {
  const logits = sentences.map(({ terms }) => sentenceScore(words.reported, terms));
  const top = core?.score ?? 0;
  let [focus, reportedNear, backedNear, reported, backed, most, own] = [0, 0, 0, 0, 0, 0, 0];
  for (const [at, { start, end, length, score }] of sentences.entries()) {
    const [logit, weight] = [logits[at], Math.exp(FOCUS * (score - top))];
    const inContext = sigmoid(logit / 2 + ((logits[at - 1] ?? logit) + (logits[at + 1] ?? logit)) / 4);
    const isBacked = Number(end - start - length > CITATION);
    focus += weight;
    reportedNear += weight * inContext;
    backedNear += weight * isBacked;
    reported += sigmoid(logit) / sentences.length;
    backed += isBacked / sentences.length;
    most = Math.max(most, sigmoid(logit));
    own = Math.max(own, score * (1 - inContext));
  }
  return {
    reported,
    reportedNear: focus && reportedNear / focus,
    reportedMost: most,
    reportedFirst: sigmoid(logits[0] ?? 0),
    reportedLast: sigmoid(logits.at(-1) ?? 0),
    coreOwn: own,
    coreOwnGap: own - top,
    backed,
    backedNear: focus && backedNear / focus,
  };
}

/** Returns where an Erwägung stands in its ruling, and in its section, which is `4` for `4.2.1`. */
export function placeSignals(library: Library): (passage: Passage) => Signals {
  const rulings = new Map<number, string[]>();
  const sectionOf = (number: string): string => /^\d*/.exec(number)?.[0] ?? "";
  return ({ number, ruling }) => {
    const all = rulings.get(ruling.id) ?? numbersOfRuling(library, ruling.id);
    rulings.set(ruling.id, all);
    const section = all.filter((other) => sectionOf(other) === sectionOf(number));
    const [at, within] = [all.indexOf(number), section.indexOf(number)];
    return {
      place: at / all.length,
      following: Math.log(all.length - at),
      rulingLength: Math.log(all.length),
      placeInSection: within / section.length,
      followingInSection: Math.log(section.length - within),
      lastNumber: Math.log1p(Number(/\d*$/.exec(number)?.[0])),
    };
  };
}
