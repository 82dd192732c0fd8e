// What the Court decided in an Erwägung, in the words of its Regeste.
import { endsOf, levelsOf, mainLevel, named, shareConsideration } from "../law/numbering";
import { termsOf } from "../library/index/terms";
import { type RegesteStatement, regesteOf, regesteParts, withoutProvisions } from "../library/read/regeste";
import type { Passage } from "../library/types";
import { OMISSION, shorten } from "../text/shorten";
import type { Language } from "../text/types";

/** Words this short mostly name a topic and decide nothing: "Tragweite der Versammlungsfreiheit (E. 6.2)." */
const MERE_TOPIC = 100;
/** Shorter stems are mostly those that any two sentences share. */
const SHORTEST_TERM = 5;
const FEWEST_SHARED = 2;
const LONGEST_HEADING = 190;
const SHORT_HOLDING = 240;

export interface Holding {
  /** The words that point at this Erwägung. */
  own?: RegesteStatement;
  /** Where those are missing or name only a topic: what is said on her sentence for the same main Erwägung. */
  beside?: RegesteStatement;
  /** What the ruling is about. */
  heading: string;
  /** Hers, unless the library has the Regeste only in the ruling's. */
  language: Language;
  /** How many words a text shares with her sentence. */
  shared(text: string): number;
}

/** Undefined for a ruling without a Regeste. */
export function holdingOf(passage: Passage, language: Language, sentence = ""): Holding | undefined {
  const { ruling, number } = passage;
  const parts = regesteParts(regesteOf(ruling, language));
  if (parts.length === 0) return undefined;
  const hers = new Set(termsOf(sentence).filter(({ length }) => length >= SHORTEST_TERM));
  const shared = (text: string): number => new Set(termsOf(text).filter((term) => hers.has(term))).size;
  const statements = parts.flatMap((part) => part.statements).sort((a, b) => shared(b.text) - shared(a.text));

  const [own] = statements
    .filter((each) => precisionOf(each, passage) > 0)
    .sort((a, b) => precisionOf(b, passage) - precisionOf(a, passage));
  const isNear = ({ pointers }: RegesteStatement): boolean =>
    pointers.length === 0
      ? passage.published !== false
      : number !== "" && pointers.some((pointer) => shareConsideration(pointer, mainLevel(number)));
  const beside =
    own && own.text.length >= MERE_TOPIC
      ? undefined
      : statements.find((each) => each !== own && isNear(each) && shared(each.text) >= FEWEST_SHARED);
  const { heading } = parts.find((part) => part.statements.some(isNear)) ?? parts[0];
  return {
    own,
    beside,
    heading: withoutProvisions(heading),
    language: ruling.regeste[language] ? language : ruling.language,
    shared,
  };
}

/** The Regeste's words on this very Erwägung, whole and as they are shown. Undefined where it has none. */
export function ownHolding(
  passage: Passage,
  language: Language,
  sentence: string,
): { whole: string; shown: string } | undefined {
  const holding = holdingOf(passage, language, sentence);
  return holding?.own && { whole: holding.own.text, shown: holdingText(holding, SHORT_HOLDING) };
}

export function isInRegeste(passage: Passage): boolean {
  return holdingOf(passage, passage.ruling.language)?.own !== undefined;
}

/**
 * What is shown of it. Whole sentences are left out to keep it within `limit`. One is cut only where it passes
 * `longestSentence`, since its last words may turn its sense.
 */
export function holdingText(
  { own, beside, heading, shared }: Holding,
  limit = Number.POSITIVE_INFINITY,
  longestSentence = Number.POSITIVE_INFINITY,
): string {
  const statements = [own, beside].filter((each) => each !== undefined);
  if (statements.length === 0) return shorten(heading, LONGEST_HEADING);
  let room = limit;
  const texts = statements.map(({ sentences, pointer }) => {
    // Of equals the later goes first: a Regeste works towards its conclusion.
    const ranked = sentences.toReversed().sort((a, b) => shared(b) - shared(a));
    const kept = ranked.filter((sentence, at) => {
      const stays = at === 0 || sentence.length <= room;
      if (stays) room -= sentence.length;
      return stays;
    });
    const text = sentences.map((each) => (kept.includes(each) ? shorten(each, longestSentence) : OMISSION)).join(" ");
    return text.endsWith(OMISSION) && pointer ? `${text} ${pointer}` : text;
  });
  return texts.join(` ${OMISSION} `).replace(/(?:\[…\] )+(?=\[…\])/g, "");
}

/** 0 unless it points at the Erwägung. "E. 7.7" says more of E. 7.7 than "E. 7.5-7.8" does, and that more than "E. 7". */
function precisionOf({ pointers }: RegesteStatement, passage: Passage): number {
  const precisions = pointers
    .filter((pointer) => named([passage], pointer).length > 0)
    .map((pointer) => endsOf(pointer))
    .map(([first, last]) => 2 * levelsOf(first).length - (last ? 1 : 0));
  return Math.max(0, ...precisions);
}
