// Finds the sentences in which the Court gives up the practice of a ruling that it names.

import type { RulingCitation } from "../../law/types";
import type { Span } from "../../text/types";
import { findCitations } from "../find";
import { splitSentences } from "../sentences";
import {
  ANY_CUE,
  CHANGES,
  CHANGES_IN_REGESTE,
  CHANGES_OF_PREVIOUS,
  FIRST_RUN,
  NAMED_RULE,
  NOT_DECIDED,
  NOT_KEPT,
  OF_THE_COURT,
  ONCE_OTHERWISE,
  OTHER_VOICE,
  RUNS,
} from "./change-phrases";

export interface StatedChange extends Span {
  /** The citations whose practice is given up. */
  old: RulingCitation[];
  /** The other rulings named there, among them the one that made the change if the sentence only reports it. */
  others: string[];
}

/** A sentence with one character in the place of each run of ruling citations, and without other asides. */
interface Skeleton {
  text: string;
  runs: RulingCitation[][];
}

/** It also keeps the runs of a sentence within the characters that stand for them. */
const LONGEST_SENTENCE = 3000;
const RUN = new RegExp(`[${RUNS}]`, "gu");
const JOINS =
  /^(?:[\s;,:]|und|sowie|et|e|ainsi que|je|mit Hinweis(?:en)?|Urteile?|arrêts?|sentenz[ae]|l['’]|(?:nicht|non) (?:publ|veröff|pubbl)\S* (?:in|aux?|à)|\[[^\]]*\])*$/u;
const NOUN = new RegExp(
  `(?:l' ?|(?:Urteil|Entscheid|arrêt|sentenz)[a-z]{0,2} (?:publié (?:aux|à|in) )?)+(?=[${RUNS}])`,
  "gi",
);
const ASIDE = new RegExp(` ?(?:\\([^()${RUNS}]*\\)|\\[[^\\][${RUNS}]*\\])`, "gu");
/** In "Die Praxis zu ändern, besteht kein Anlass" the comma ends nothing. */
const CLAUSE_END =
  /,(?! (?:rechtfertigt|besteht|drängt|gibt|ist|kommt|erscheint|liegt) )|[;()]| (?:-|–|und|dass|et|en tant|e) /;
/** "Sollte X etwas anderes zu entnehmen sein, ist daran nicht festzuhalten" decides, though it begins by supposing. */
const SUPPOSED = /^sollte [^,]*,/i;
/** The clause that tells the old rule may negate and suppose as it likes. */
const OLD_RULE = new RegExp(
  `(?:wonach|nach (?:der|welcher)|gemäss der|soweit|selon laquelle|en tant qu|dans la mesure|secondo (?:cui|la quale))[^${RUNS}]*(?=[${RUNS},])|(?<=${RUN.source}[^,]*), [^${RUNS}]*,`,
  "gi",
);

export function statedChanges(text: string, place: "reasons" | "regeste"): StatedChange[] {
  if (!ANY_CUE.test(text)) return [];
  const patterns = place === "regeste" ? [...CHANGES, ...CHANGES_IN_REGESTE] : CHANGES;
  const sentences = splitSentences(text);
  return sentences.flatMap((sentence, index) => {
    const written = text.slice(sentence.start, sentence.end);
    if (written.length > LONGEST_SENTENCE || !ANY_CUE.test(written)) return [];
    const own = skeletonOf(written);
    const runOf = (match: RegExpExecArray): RulingCitation[] =>
      own.runs[(match.slice(1).find(Boolean) as string).charCodeAt(0) - FIRST_RUN];
    const aside = ONCE_OTHERWISE.exec(own.text);
    if (aside) return change(sentence, runOf(aside), own);
    if (OTHER_VOICE.test(own.text) || own.text.endsWith("?")) return [];
    const old = patterns.flatMap((pattern) => {
      const match = pattern.exec(own.text);
      return match && isDecided(own.text, match) ? runOf(match) : [];
    });
    if (old.length > 0) return change(sentence, [...new Set(old)], own);

    const match = index > 0 && CHANGES_OF_PREVIOUS.exec(own.text);
    if (!match || !isDecided(own.text, match)) return [];
    const { start, end } = sentences[index - 1];
    const before = skeletonOf(text.slice(start, end));
    const setsOutPractice =
      before.runs.length === 1 && OF_THE_COURT.test(before.text) && !OTHER_VOICE.test(before.text);
    return setsOutPractice ? change({ start, end: sentence.end }, before.runs[0], own) : [];
  });
}

/** Whether the Court says that "this practice" was given up. */
export function endsEarlierPractice(sentence: string): boolean {
  if (sentence.length > LONGEST_SENTENCE || !ANY_CUE.test(sentence)) return false;
  const { text } = skeletonOf(sentence);
  const match = CHANGES_OF_PREVIOUS.exec(text);
  return match !== null && !OTHER_VOICE.test(text) && isDecided(text, match);
}

/** The names of the rules that a text speaks of, alike in all languages: `45`, `10/16`, `Dumont`. */
export function namedRules(text: string): string[] {
  return Array.from(text.matchAll(NAMED_RULE), (match) => (match.slice(1).find(Boolean) as string).replace("-", "/"));
}

function change({ start, end }: Span, named: RulingCitation[], { runs }: Skeleton): StatedChange[] {
  const others = runs.flat().flatMap((citation) => (named.includes(citation) ? [] : citation.ruling));
  // A ruling on both sides is the new one, cited for its account of the old. In "E. 1.2, nicht publ. in: BGE …"
  // the change concerns nothing that the BGE prints.
  const old = named.filter(
    ({ ruling, consideration }, index) => !others.includes(ruling) && (consideration || !named[index - 1]?.unpublished),
  );
  return old.length > 0 ? [{ start, end, old, others }] : [];
}

function isDecided(sentence: string, match: RegExpExecArray): boolean {
  // Behind "in Änderung der Rechtsprechung" comes the new rule.
  const [behind] = /^in /i.test(match[0]) ? [""] : sentence.slice(match.index + match[0].length).split(CLAUSE_END);
  // A tag in brackets stands on its own, whatever the sentence around it denies.
  const before = sentence.slice(0, match.index).replace(/^.*\((?=[^)]*$)/, "");
  const around = before + (match[0] + behind).replace(NOT_KEPT, "").replace(SUPPOSED, "").replace(OLD_RULE, " ");
  return !NOT_DECIDED.test(around);
}

function skeletonOf(written: string): Skeleton {
  const sentence = written.replace(RUN, " ");
  const runs: RulingCitation[][] = [];
  let text = "";
  let copied = 0;
  for (const citation of findCitations(sentence)) {
    if (citation.kind !== "ruling") continue;
    const between = sentence.slice(copied, citation.start);
    if (runs.length > 0 && between.length < 200 && JOINS.test(between)) runs[runs.length - 1].push(citation);
    else text += between + String.fromCharCode(FIRST_RUN + runs.push([citation]) - 1);
    copied = citation.end;
  }
  text = (text + sentence.slice(copied)).replace(/\s+/g, " ").replaceAll("’", "'");
  return { text: text.replace(ASIDE, "").replace(ASIDE, "").replace(NOUN, ""), runs };
}
