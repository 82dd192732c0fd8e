// A rule that the Court has given up without naming the rulings that stood for it. Those show in its account of the
// former practice, but they stand for much else too, so her sentence has to be about that rule.
import { findCitations } from "../../citations/find";
import { ENDS_NAMED_RULE, FORMER_PRACTICE, REPORTS_CHANGE } from "../../citations/rulings/change-phrases";
import { endsEarlierPractice, namedRules } from "../../citations/rulings/changes";
import { splitSentences } from "../../citations/sentences";
import { mainLevel } from "../../law/numbering";
import { namesOf } from "../../law/ruling-id";
import type { RulingCitation } from "../../law/types";
import { yearOfRuling } from "../../law/years";
import type { Library } from "../../library/library";
import { announcementsOf } from "../../library/read/announced";
import { concerns, isCitedSince, passagesEndingRules, passagesOnChange } from "../../library/read/practice";
import type { Passage, PracticeChange } from "../../library/types";
import { finish, mapInSteps, type Steps, shared } from "../../text/steps";
import { voicesOf } from "../../voices/voices";
import { topicOf } from "../fit";
import { remembered } from "../memory";
import { type Occurrence, wordsAt } from "../occurrence";

const SHARED_WORDS = 3;
/** So many sentences may lie between the account of a practice and its end. */
const REACH = 3;
const TENS: Record<number, RegExp> = {
  3: /dreissig|trent[ea]/,
  4: /vierzig|quarant/,
  5: /fünfzig|cinquant/,
  6: /sechzig|soixante|sessant/,
};

interface Reported extends PracticeChange {
  /** The words in which the later ruling tells of the rule. */
  account: string;
}

/** The first time, this reads those of the citing Erwägungen that may tell of a change. */
export function reportsOn(library: Library, { ruling }: RulingCitation): Steps<Reported[]> {
  function* read(): Steps<Reported[]> {
    const { names, passages } = yield* passagesOnChange(library, ruling);
    return (yield* mapInSteps(passages, (id) => reportsIn(library, library.passage(id) as Passage, names))).flat();
  }
  return remembered(library, "reports", ruling, () => shared(read))();
}

/** The changes that are only reported, of the rule for which she cites the ruling. */
export function rulesGivenUp(occurrence: Occurrence<RulingCitation>): PracticeChange[] {
  const { library, citation } = occurrence;
  const { consideration: number } = citation;
  const words = wordsAt(occurrence);
  const isOnRule = (change: Reported): boolean => {
    const topic = topicOf(change.account);
    const shared = [...topicOf(words)].filter((term) => topic.has(term)).length;
    // The "45er-Regel" is about that age, whatever else a sentence has in common with it.
    const figures = namedRules(change.text).flatMap((name) => name.match(/\d+/g) ?? []);
    if (figures.length > 0) return figures.every((figure) => hasFigure(words, figure));
    const isSamePlace = !!change.passage && !!number && change.numbers.includes(number);
    if (shared >= SHARED_WORDS - Number(isSamePlace)) return true;
    // Across languages no words are shared, but the very Erwägung that has fallen out of use tells as much.
    return isSamePlace && change.language !== occurrence.language && !isCitedSince(library, change, number);
  };
  const reported = finish(reportsOn(library, citation)).filter(
    (each) => concerns(each, number) !== "no" && isOnRule(each),
  );
  const named = namedRules(words).flatMap((name) => remembered(library, "rule", name, () => endsOf(library, name)));
  // Only a ruling from before the change can stand for the rule.
  const isOlder = ({ later, others }: PracticeChange): boolean =>
    [later.key, ...others].every((key) => (yearOfRuling(citation.ruling) ?? 0) < (yearOfRuling(key) ?? 0));
  return [...reported, ...named.filter(isOlder)];
}

/** In digits, but not as an article or a page, or else spelt out as far as its tens. */
function hasFigure(words: string, figure: string): boolean {
  const tens = TENS[Math.floor(Number(figure) / 10)];
  return new RegExp(`(?<![\\d.]\\s?|[IV] )${figure}(?!\\d)`).test(words) || (tens?.test(words) ?? false);
}

function reportsIn(library: Library, passage: Passage, names: string[]): Reported[] {
  const { text, ruling: later } = passage;
  const announcements = announcementsOf(later).filter(({ numbers }) => numbers.includes(mainLevel(passage.number)));
  if (announcements.length === 0 && !REPORTS_CHANGE.test(text)) return [];
  const rules = announcements.flatMap((each) => namedRules(each.text));
  const sentences = voicesOf(library, passage).map((each) => ({ ...each, text: text.slice(each.start, each.end) }));
  return sentences.flatMap((sentence, at): Reported[] => {
    const isFormer =
      sentence.voice === "former" ||
      (sentence.voice === "court" &&
        (FORMER_PRACTICE.test(sentence.text) || namedRules(sentence.text).some((name) => rules.includes(name))));
    // A sentence that tells of a change names the ruling that made it.
    if (!isFormer || REPORTS_CHANGE.test(sentence.text) || ENDS_NAMED_RULE.test(sentence.text)) return [];
    const cited = rulingsIn(sentence.text).filter(({ ruling }) => names.includes(ruling));
    if (cited.length === 0) return [];
    const numbers = cited.flatMap(({ consideration }) => consideration ?? []);
    const change = { kind: "reported", old: cited[0].ruling, numbers, later } as const;
    const end = sentences.slice(at + 1, at + 1 + REACH).find((each) => endsEarlierPractice(each.text));
    const others = rulingsIn(end?.text ?? "").map(({ ruling }) => ruling);
    if (others.some((key) => names.includes(key))) return [];
    if (end) {
      const words = text.slice(sentence.start, end.end);
      return [{ ...change, passage, text: words, language: later.language, others, account: sentence.text }];
    }
    return announcements.map(({ text, heading, language }) => {
      return { ...change, passage: null, text, language, others, account: `${sentence.text} ${heading} ${text}` };
    });
  });
}

/** Where a ruling says that the rule of this name, such as the "10/16-Regel", was given up. */
function endsOf(library: Library, name: string): PracticeChange[] {
  return passagesEndingRules(library).flatMap((passage) =>
    (namedRules(passage.text).includes(name) ? splitSentences(passage.text) : []).flatMap((span): PracticeChange[] => {
      const text = passage.text.slice(span.start, span.end);
      if (
        !namedRules(ENDS_NAMED_RULE.exec(text)?.[0] ?? "").includes(name) ||
        !isSaidByCourt(library, passage, span.start)
      )
        return [];
      const { ruling: later } = passage;
      const others = rulingsIn(text).flatMap(({ ruling }) => (namesOf(later).includes(ruling) ? [] : ruling));
      return [{ kind: "reported", old: "", numbers: [], later, passage, text, language: later.language, others }];
    }),
  );
}

function isSaidByCourt(library: Library, passage: Passage, offset: number): boolean {
  const voice = voicesOf(library, passage).findLast(({ start }) => start <= offset)?.voice;
  return voice === "court" || voice === "former";
}

function rulingsIn(text: string): RulingCitation[] {
  return findCitations(text).filter((citation) => citation.kind === "ruling");
}
