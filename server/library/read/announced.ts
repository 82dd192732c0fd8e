// A Regeste's "(Änderung der Rechtsprechung)" seldom names what it overrules. The reasons show it by dwelling on it.

import { findCitations } from "../../citations/find";
import { ANNOUNCES, REFUSES, REPORTS_CHANGE } from "../../citations/rulings/change-phrases";
import { splitSentences } from "../../citations/sentences";
import { mainLevel, named } from "../../law/numbering";
import { namesOf } from "../../law/ruling-id";
import { DAY_MS } from "../../law/today";
import { LANGUAGES, type Language } from "../../text/types";
import type { Library } from "../library";
import type { Passage, PracticeChange, Ruling } from "../types";
import { regesteBlocks, regesteSentences } from "./regeste";

interface Announcement {
  language: Language;
  text: string;
  heading: string;
  /** The main Erwägungen that the Regeste names for it. */
  numbers: string[];
}

interface Mentions {
  count: number;
  /** Outside brackets a ruling is talked about; inside it is mostly just authority. */
  inText: number;
  numbers: string[];
  madeChange: boolean;
}

const FEWEST_MENTIONS = 3;
const FEWEST_IN_TEXT = 2;
/** Of the mentions of the ruling that is named most. */
const LEAST_SHARE = 0.5;
/** Rulings that are less than a year apart make one change together, and the second dwells on the first. */
const TWINS = 365 * DAY_MS;

/** The rulings that a ruling discusses where its Regeste announces a change, once for each language of the Regeste. */
export function announcedChanges(library: Library, later: Ruling): PracticeChange[] {
  const announcements = announcementsOf(later);
  const all = library.considerations(later);
  const numbers = announcements.flatMap((each) => each.numbers);
  const mentions = mentionsIn([...new Set(numbers.flatMap((number) => named(all, number)))], later);
  const most = Math.max(0, ...[...mentions.values()].map(({ count }) => count));
  return [...mentions].flatMap(([old, { count, inText, numbers, madeChange }]) => {
    if (madeChange || inText < FEWEST_IN_TEXT || count < Math.max(FEWEST_MENTIONS, LEAST_SHARE * most)) return [];
    if (Date.parse(later.date ?? "") - Date.parse(library.ruling(old)?.date ?? "") < TWINS) return [];
    return announcements.map(
      ({ text, language }): PracticeChange => ({
        kind: "announced",
        old,
        numbers,
        later,
        passage: null,
        text,
        language,
        others: [],
      }),
    );
  });
}

export function announcementsOf({ regeste }: Ruling): Announcement[] {
  return LANGUAGES.flatMap((language) => announcementsIn(regeste[language] ?? "", language));
}

function announcementsIn(regeste: string, language: Language): Announcement[] {
  const mainNumbers = (text: string): string[] =>
    regesteSentences(text).flatMap(({ pointers }) => pointers.map(mainLevel));
  return regesteBlocks(regeste).flatMap(({ block, heading, body }) => {
    const text = body.find((sentence) => ANNOUNCES.test(sentence));
    if (text === undefined && (!ANNOUNCES.test(heading) || REFUSES.test(block))) return [];
    const own = mainNumbers(text ?? "");
    return { language, text: text ?? heading, heading, numbers: own.length > 0 ? own : mainNumbers(block) };
  });
}

function mentionsIn(passages: readonly Passage[], own: Ruling): Map<string, Mentions> {
  const mentions = new Map<string, Mentions>();
  for (const { text } of passages) {
    const sentences = splitSentences(text);
    for (const citation of findCitations(text)) {
      if (citation.kind !== "ruling" || namesOf(own).includes(citation.ruling)) continue;
      const { start, end } = sentences.findLast((each) => each.start <= citation.start) ?? citation;
      const before = text.slice(start, citation.start);
      const each = mentions.get(citation.ruling) ?? { count: 0, inText: 0, numbers: [], madeChange: false };
      mentions.set(citation.ruling, each);
      each.count++;
      if (before.split("(").length <= before.split(")").length) each.inText++;
      if (citation.consideration) each.numbers.push(citation.consideration);
      each.madeChange ||= REPORTS_CHANGE.test(text.slice(start, end));
    }
  }
  return mentions;
}
