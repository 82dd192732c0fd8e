import { formatRulingKey } from "../../citations/format";
import { SPEAKS_OF_CHANGE } from "../../citations/rulings/change-phrases";
import { escapeText } from "../../draft/escape";
import { namesOf } from "../../law/ruling-id";
import type { RulingCitation, Sentence } from "../../law/types";
import type { Library } from "../../library/library";
import { citationOf } from "../../library/read/cited";
import { changesInSteps, concerns, isCitedSince, isSure } from "../../library/read/practice";
import type { PracticeChange } from "../../library/types";
import { BUT_SEE, SUPPORT } from "../../messages/checks/support";
import { quoted } from "../../text/quotation-marks";
import { shorten } from "../../text/shorten";
import { lastStartingBy } from "../../text/spans";
import { finish, type Steps, shared } from "../../text/steps";
import type { Language } from "../../text/types";
import type { Evidence, Finding, Fix } from "../finding";
import { topicOf } from "../fit";
import { remembered, rulingsUnder } from "../memory";
import { found, type Occurrence } from "../occurrence";
import { isRepeated } from "./dockets";
import { reportsOn, rulesGivenUp } from "./given-up";

const QUOTED = 420;
const MOST_EVIDENCE = 3;
const SHARED_WORDS = 3;
/** These bound the work in a text without full stops. */
const LONGEST_SENTENCE = 3000;
const MOST_CITATIONS = 100;
/** Citations closer than this form a list, into which nothing can be put. */
const LIST_GAP = 12;

/** The first time, this reads the rulings that cite the cited one. */
export function* changesOf(library: Library, citation: RulingCitation): Steps<PracticeChange[]> {
  const { ruling } = citation;
  yield* reportsOn(library, citation);
  return yield* remembered(library, "changes", ruling, () => shared(() => changesInSteps(library, ruling)))();
}

/** Whether the Court has since given up the cited practice, unless the draft shows that she knows. */
export function checkPractice(occurrence: Occurrence<RulingCitation>): Finding[] {
  const { draft, citation, index } = occurrence;
  const named = finish(changesOf(occurrence.library, citation)).filter((change) => bearsOn(occurrence, change));
  const relevant = named.length > 0 ? named : rulesGivenUp(occurrence);
  if (relevant.length === 0 || isRepeated(occurrence)) return [];
  // In "… E. 1.2, nicht publ. in: BGE 148 I 33" the docket number carries the finding.
  const previous = draft.citations[index - 1];
  if (previous?.kind === "ruling" && previous.unpublished && !citation.consideration) {
    if (citation.start - previous.end < 40) return [];
  }
  if (knows(occurrence, relevant)) return [];

  const { language } = occurrence;
  // A Regeste says the same in three languages.
  const readable = relevant.filter(
    (change) =>
      change.passage ||
      change.language === language ||
      !relevant.some((other) => !other.passage && other.later.id === change.later.id && other.language === language),
  );
  const sure = readable.find((change) => isSure(change, citation.consideration));
  const change = sure ?? readable[0];
  const evidence = [change, ...readable.filter((each) => each !== change)]
    .filter((each, at, all) => all.findIndex((other) => sourceOf(other, "de") === sourceOf(each, "de")) === at)
    .slice(0, MOST_EVIDENCE)
    .map(
      (each): Evidence => ({ citation: nameOf(each, language), text: each.text, passage: each.passage ?? undefined }),
    );
  const rest = { evidence, fixes: withReferenceTo(occurrence, change) };
  return [found(occurrence, "practice-changed", sure ? "warning" : "info", messageOf(occurrence, change), rest)];
}

/** A leading case is cited for much besides the one point that was given up. */
function bearsOn({ library, citation, sentence }: Occurrence<RulingCitation>, change: PracticeChange): boolean {
  const { consideration: number } = citation;
  if (concerns(change, number) === "no") return false;
  if (!number || isSure(change, number)) return true;
  const key = `${change.old} ${change.later.id} ${number}`;
  if (!remembered(library, "cited since", key, () => isCitedSince(library, change, number))) return true;
  const topic = topicOf(change.text);
  const own = topicOf(sentence?.text.slice(0, LONGEST_SENTENCE) ?? "");
  return [...own].filter((term) => topic.has(term)).length >= SHARED_WORDS;
}

/** She speaks of a former practice in the sentence, its footnotes or the next sentence, or cites a later ruling nearby. */
function knows({ library, draft, sentence }: Occurrence, changes: readonly PracticeChange[]): boolean {
  if (!sentence) return false;
  const at = lastStartingBy(draft.sentences, sentence.start);
  const near = draft.sentences.slice(Math.max(0, at - 1), at + 3);
  const wordsOf = ({ text, footnotes }: Sentence): string =>
    [text, ...footnotes.slice(0, MOST_CITATIONS).map(({ start, end }) => draft.prose.slice(start, end))]
      .map((each) => each.slice(0, LONGEST_SENTENCE))
      .join(". ")
      .replace(/\s+/g, " ");
  if (draft.sentences.slice(at, at + 2).some((each) => SPEAKS_OF_CHANGE.test(wordsOf(each)))) return true;

  const later = changes.flatMap(({ later, others }) => [...namesOf(later), ...others]);
  return near
    .flatMap(({ citations }) => citations.slice(0, MOST_CITATIONS))
    .some(
      (other) =>
        other.kind === "ruling" &&
        (later.includes(other.ruling) ||
          rulingsUnder(library, other.ruling).some((ruling) => namesOf(ruling).some((name) => later.includes(name)))),
    );
}

function messageOf({ citation, language, locale }: Occurrence<RulingCitation>, change: PracticeChange): string {
  const say = SUPPORT[locale];
  const ruling = formatRulingKey(citation.ruling, language);
  const later = nameOf(change, language);
  const words = quoted(shorten(change.text, QUOTED), language);
  if (change.kind === "reported") return say.reported(ruling, later, words);
  if (change.kind === "announced") return say.discussed(ruling, later, words);
  if (concerns(change, citation.consideration) === "yes") {
    return say.changed(formatRulingKey(citation.canonical, language), later, words);
  }
  const { numbers } = change;
  return numbers.length > 0
    ? say.changedOn(ruling, numbers.join(", "), later, words)
    : say.changedSomewhere(ruling, later, words);
}

function sourceOf({ later, passage }: PracticeChange, language: Language): string {
  return passage ? citationOf(passage, language, false) : formatRulingKey(later.key, language);
}

function nameOf(change: PracticeChange, language: Language): string {
  return sourceOf(change, language) + (change.passage ? "" : ` (${SUPPORT[language].regeste})`);
}

/** Adds the later ruling. It never takes the old one's place, since it says the opposite of her sentence. */
function withReferenceTo(
  { draft, citation, index, language }: Occurrence<RulingCitation>,
  change: PracticeChange,
): Fix[] {
  const next = draft.citations[index + 1];
  if (citation.unpublished || (next?.kind === "ruling" && next.start - citation.end < LIST_GAP)) return [];
  const reference = `${BUT_SEE[language]} ${sourceOf(change, language)}`;
  const added = draft.text[citation.end] === ")" ? `; ${reference}` : ` (${reference})`;
  const label = formatRulingKey(citation.canonical, language) + added;
  return [{ text: draft.text.slice(citation.start, citation.end) + escapeText(added, draft.format), label }];
}
