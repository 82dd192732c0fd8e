// The words of a draft that a provision is to back, and how much each of them tells.

import type { ProvisionCitation, Sentence } from "../../../law/types";
import { weighTerms } from "../../../library/index/keywords";
import type { Library } from "../../../library/library";
import type { Language } from "../../../text/types";
import { remembered } from "../../memory";
import type { Occurrence } from "../../occurrence";

export interface Words {
  /** Her sentence between the provisions before and behind this one, without references. */
  clause: string;
  /** The whole sentence, and the one before. */
  sentence: string;
  previous: string;
  /** The other provisions of the sentence. */
  others: ProvisionCitation[];
  /** It is cited together with one of them, for words that may be either's. */
  isListed: boolean;
}

/** The term that nearly every Erwägung of a language has. */
const COMMONEST: Record<Language, string> = { de: "die", fr: "les", it: "che" };
const FEWEST_PASSAGES = 200;
/** A term in a quarter of the Erwägungen tells nothing, and a rare one no more than this. */
const [COMMON, HEAVIEST] = [1.4, 4];
const SHORTEST_TELLING = 5;
const LIST_GAP = 20;
/** She cites a commentary on the article, or draws a parallel. */
const NOT_FOR_ITS_WORDS =
  /^[\s,]*(?:(?:N|Rz|Rn|n°)\.? ?\d|analog|sinngemäss|e contrario|a contrario|par analogie|per analogia)/;
const NOTE_ON = /(?:N|Rz|Rn|n[°ºo]?)\.? ?\d[^;]{0,20} (?:zu|ad|vor|all['’]) ?$/;

/** Undefined where the citation backs no words of hers. */
export function wordsAround(
  { draft: { prose }, citation }: Occurrence<ProvisionCitation>,
  sentence: Sentence,
  previous: string,
): Words | undefined {
  const [lead, trail] = [
    prose.slice(Math.max(0, citation.start - 40), citation.start),
    prose.slice(citation.end, citation.end + 20),
  ];
  if (citation.inferred === "title" || NOTE_ON.test(lead) || NOT_FOR_ITS_WORDS.test(trail)) return undefined;

  const provisions = sentence.citations.filter((each) => each.kind === "provision");
  const text = sentence.text.replace(/\s+/g, " ");
  // The words before, between and behind the provisions. One in a footnote parts nothing.
  const stretches: string[] = [];
  let [from, own] = [0, -1];
  for (const each of provisions) {
    const written = prose.slice(each.start, each.end).replace(/\s+/g, " ");
    const at = text.indexOf(written, from);
    if (at < 0) continue;
    if (each === citation) own = stretches.length;
    stretches.push(text.slice(from, at));
    from = at + written.length;
  }
  stretches.push(text.slice(from));
  // The items of a list share their words.
  const hasWords = (stretch: string): boolean => /[^\s,;]/.test(stretch);
  const clause =
    own < 0 ? stretches : [stretches.slice(0, own + 1).findLast(hasWords), stretches.slice(own + 1).find(hasWords)];
  return {
    clause: withoutReferences(clause.join(" ")),
    sentence: withoutReferences(stretches.join(" ")),
    previous: withoutReferences(previous),
    others: provisions.filter((each) => each !== citation),
    isListed: provisions.some(({ start, end }) =>
      [start - citation.end, citation.start - end].some((gap) => gap >= 0 && gap <= LIST_GAP),
    ),
  };
}

/** Without the brackets, and the stretches between semicolons in them, that hold a number. */
export function withoutReferences(text: string): string {
  return text.replace(/(?<=[(;[])(?:[^();[\]]*\d[^();[\]]*)(?=[);\]])(?<!\d \p{Ll}{3,}[^();]*)/gu, "");
}

/** By how seldom the library's rulings in that language use it. Without enough of them, by its length. */
export function weightOf(library: Library, term: string, language: Language): number {
  const rowsWith = (each: string): number =>
    remembered(library.on(undefined), "rows", each, () => weighTerms(library, "passage_terms", [each])[0].rows);
  const all = rowsWith(COMMONEST[language]);
  if (all < FEWEST_PASSAGES) return term.length >= SHORTEST_TELLING ? Math.min(HEAVIEST, term.length - 3) : 0;
  return term.length < 4 ? 0 : Math.max(0, Math.min(HEAVIEST, Math.log(all / (rowsWith(term) + 1)) - COMMON));
}
