import { formatRulingKey } from "../citations/format";
import { splitSentences } from "../citations/sentences";
import { courtName } from "../law/courts/keys";
import { citationOf } from "../library/read/cited";
import type { LibraryInfo, Passage } from "../library/types";
import { RUNTIME_ADDRESS } from "../messages/failures";
import { grouped, type Messages, shortDate } from "../messages/features/cards";
import type { Hit, Outcome } from "../search/types";
import { quoted } from "../text/quotation-marks";
import { OMISSION, shorten } from "../text/shorten";
import type { Language } from "../text/types";
import { aside, type Card, facts, hostLink, type Inline, type Line, type Opener, strong } from "./card";
import { type Holding, holdingOf, holdingText } from "./holding";
import type { Choice } from "./insert/choice";
import { rulingLink } from "./links";
import { type Placed, percentOf } from "./selection";
import type { Suggestion } from "./support";

/** How many characters the parts of a result may take. */
export interface Room {
  holding: number;
  /** One sentence of the holding. */
  sentence: number;
  excerpt: number;
}

const AMPLE: Room = { holding: 580, sentence: Number.POSITIVE_INFINITY, excerpt: Number.POSITIVE_INFINITY };

export interface ResultOptions {
  /** What was searched. It chooses among the Regeste's sentences. */
  sentence?: string;
  /** Given where the reader can insert from the card. */
  choose?: (hit: Hit) => Choice;
  open?: Opener;
  room?: Room;
}

export function percentage(probability: number): string {
  return `${percentOf(probability)} %`;
}

/** The percentage, and what she must know to read it. */
export function judgementOf({ probability, uncertain, advantages, verdict }: Placed, say: Messages): string[] {
  const share = uncertain ? say.uncertain(percentage(probability)) : percentage(probability);
  if (advantages.length === 0) return [...stanceOf(verdict, say), share];
  return [...stanceOf(verdict, say), share, say.ahead(advantages.map((each) => say.advantages[each]).join(", "))];
}

export function stanceOf(verdict: Placed["verdict"], { reader }: Messages): string[] {
  if (!verdict) return [];
  return [verdict.stance === "contradicts" ? `⚠ ${reader.contradicts}` : reader[verdict.stance ?? "neither"]];
}

/** The Regeste's words, behind a label that tells whether they point at this Erwägung. */
export function labelledHolding(holding: Holding, say: Messages, room = AMPLE): { label: string; text: string } {
  const label = holding.own ? say.holding : say.holdingOfRuling;
  return { label, text: holdingText(holding, room.holding, room.sentence) };
}

export function suggestionBlock(
  suggestion: Suggestion,
  language: Language,
  say: Messages,
  options: ResultOptions,
): Line[] {
  const { choose } = options;
  const insert: Inline | undefined = choose && { kind: "insert", text: say.insert, choice: choose(suggestion) };
  const action = suggestion.cited ? say.alreadyCited : insert;
  return hitBlock(suggestion, language, say, options, judgementOf(suggestion, say), action);
}

/** First-stage hits have no probability, and so neither a percentage nor an insert action. */
export function unrankedCard(
  outcome: Exclude<Outcome, { state: "ranked" }>,
  language: Language,
  say: Messages,
  options: ResultOptions = {},
): Card {
  const found = outcome.hits.length > 0;
  const notes =
    outcome.state === "failed"
      ? [say.searchFailed(outcome), ...(found ? [say.unranked] : [])]
      : [found ? say.provisional : say.searching];
  const lines: Line[] = notes.map((note) => [aside(note)]);
  if (outcome.state === "failed" && outcome.code === "visual-cpp")
    lines.push([{ kind: "link", text: "Microsoft Visual C++", url: RUNTIME_ADDRESS }]);
  const [first = [], ...rest] = outcome.hits.map((hit) => hitBlock(hit, language, say, options));
  return [[...lines, ...first], ...rest];
}

export function nothingFound(info: LibraryInfo, threshold: number, say: Messages): string {
  if (info.rulings === 0) return say.noRulings;
  return `${say.nothing(thresholdText(threshold))} ${coverage(info, say)}`;
}

export function thresholdText(threshold: number): string {
  return `${Math.round(threshold * 100)} %`;
}

export function coverage(info: LibraryInfo, say: Messages): string {
  if (info.sample) return say.coversSample(grouped(info.rulings));
  const years = [...new Set([info.firstDate, info.lastDate].flatMap((date) => (date ? [date.slice(0, 4)] : [])))];
  const period = years.length > 0 ? ` (${years.join("–")})` : "";
  return say.covers(grouped(info.rulings), period, grouped(info.leadingCases));
}

/** The citation, and the year or the court where the citation does not tell it. */
export function sourceFacts(passage: Passage, language: Language): (Inline | false | undefined)[] {
  const year = passage.bge !== null && passage.published === true && passage.date?.slice(0, 4);
  const { key, court, bge, invented } = passage.ruling;
  return [strong(citationOf(passage, language, false)), year, !bge && !invented && courtName(key, court, language)];
}

/** What she must know of a hit before she cites it. */
export function marksOf(
  { olderThan = [], changed, voice = "court" }: Hit,
  say: Messages,
  language: Language,
): string[] {
  const marks = olderThan.map(({ label, since }) => say.olderThan(label, shortDate(since)));
  if (changed)
    marks.unshift((changed.sure ? say.changed : say.perhapsChanged)(formatRulingKey(changed.later, language)));
  return voice === "court" ? marks : [say.voices.excerpt(say.voices.views[voice]), ...marks];
}

function hitBlock(
  hit: Hit,
  language: Language,
  say: Messages,
  { sentence, open, room = AMPLE }: ResultOptions,
  judgement: string[] = [],
  action?: Inline,
): Line[] {
  const { passage, excerpt } = hit;
  const title = facts(
    ...sourceFacts(passage, language),
    ...judgement,
    passage.citedBy > 0 && say.timesCited(passage.citedBy),
    action,
    open?.(passage),
    hostLink(rulingLink(passage.ruling, language)),
  );
  const marks = marksOf(hit, say, language).map((mark) => [`⚠ ${mark}`]);
  const holding = holdingOf(passage, language, sentence);
  const decided = holding && labelledHolding(holding, say, room);
  const words = openingOf(excerpt, room.excerpt);
  // The mark stands outside, so that all within the quotation marks is the Court's.
  const quotation = quoted(words, language) + (words === excerpt ? "" : ` ${OMISSION}`);
  return [title, ...marks, ...(decided ? [[aside(decided.label), ` ${decided.text}`]] : []), [quotation]];
}

/** Whole sentences, unless they would leave most of the room unused. */
function openingOf(excerpt: string, limit: number): string {
  if (excerpt.length <= limit) return excerpt;
  const end = splitSentences(excerpt).findLast(({ end }) => end <= limit)?.end ?? 0;
  return end >= limit / 3 ? excerpt.slice(0, end) : shorten(excerpt, limit).slice(0, -OMISSION.length).trimEnd();
}
