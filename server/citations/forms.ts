// The forms of a citation. A new one is a row of `FORMS`: where it may start, and what reads it from there.

import type { Citation } from "../law/types";
import { type Read, Tokens } from "../text/tokens";
import { isCollection } from "./acts/definitions";
import type { ActReader } from "./acts/reader";
import { COURT_ANCHOR, readOtherCourt } from "./courts/reader";
import { readActFirst, readBareParagraph, readNumberFirst, readProvisions } from "./provisions/reader";
import { readDocket } from "./rulings/dockets";
import { takeFrame } from "./rulings/frames";
import { readMalformedBge, readMalformedDocket } from "./rulings/malformed";
import { readPublished } from "./rulings/reader";

/** What a form may know besides its tokens. */
export interface Surroundings {
  text: string;
  /** Where the anchor stands, and what it matched. */
  start: number;
  anchor: string;
  acts: ActReader;
  /** The ends of the last citation, and of the last one of a ruling. */
  lastEnd: number;
  lastRulingEnd: number;
}

export interface Form {
  /** Where it may start. It has no capturing group. Prose is skipped at the speed of these; only their hits are tokenised. */
  anchor: RegExp;
  /** What it may be glued to. Otherwise a letter or a digit right before it makes it part of another word. */
  mayFollow?: "digit" | "anything";
  /** For a ruling: what any text that cites one in this form holds. It spares most sentences a reading. */
  trace?: RegExp;
  /** The tokens start at the anchor. */
  read(tokens: Tokens, around: Surroundings): Read<Citation[]> | undefined;
}

/** Of two forms that match at one place, the earlier one reads. */
export const FORMS: readonly Form[] = [
  {
    anchor:
      /(?:anciens?\s|anc\.\s|vecchio\s|alt\s?|neu|rev|[anv])?(?:[Aa]rt(?:ikel[ns]?|icles?|icol[oi]|[ts])?|ART)(?=\.?\s*(?:(?:da )?\d|premier))|Paragra(?:f|ph)(?= \d)/,
    mayFollow: "digit",
    read: (tokens, { acts }) => readProvisions(tokens, acts),
  },
  { anchor: /§/, mayFollow: "anything", read: (tokens, { acts }) => readProvisions(tokens, acts) },
  {
    anchor: /(?:BGE|ATF|DTF)(?![a-z])|(?:[Bb]ge|[Aa]tf|[Dd]tf)(?=\s\d)|R[OU](?=\s\d{2,3}\s[IV]+[ab]?\s\d)/,
    mayFollow: "digit",
    trace: /BGE|ATF|DTF|(?:[Bb]ge|[AaDd]tf)\s\d|R[OU]\s\d+\s[IV]/,
    read: (tokens) => readPublished(tokens, tokens.skip(tokens.skip(1, "-"), ".")) ?? readMalformedBge(tokens),
  },
  {
    anchor: /(?:BG[eG]|BGer|BGTE|BEG|BgE|GBE|AFT|ATf|DFT|DTf)(?=\s\d{2,3}\s(?:I[ab]?|II|III|IV|V)\s\d)/,
    trace: /\d\s[IV]+[ab]?\s\d/,
    read: readMalformedBge,
  },
  {
    anchor:
      /\d\d?[A-Z][_.\s-]{0,2}\d{1,5} ?\/ ?\d|[IUHBCKPM][\s_]\d{1,4}\/\d\d|\d\d? ?[A-Za-z]{1,2}_ ?\d|(?:[A-Z]\d?|\d)_\d{1,4}\/\d/,
    trace: /\d ?\/ ?\d|_ ?\d/,
    read(tokens, { text, lastEnd }) {
      const rulings = readDocket(tokens);
      if (rulings) takeFrame(text, rulings.value, Math.max(lastEnd, 0));
      return rulings ?? readMalformedDocket(tokens, Math.max(lastEnd, 0));
    },
  },
  {
    anchor: COURT_ANCHOR,
    mayFollow: "anything",
    trace: COURT_ANCHOR,
    read: (tokens, { lastEnd, acts }) => readOtherCourt(tokens, Math.max(lastEnd, 0), acts.table.canton),
  },
  {
    anchor: /\d{2,3}\s+(?:[IVl]{1,5}[abAB]?\s+[\dIl]|\d{1,3},?\s(?:E|consid)\.)/,
    read: (tokens, { text, lastRulingEnd, start }) =>
      isInChain(text, lastRulingEnd, start) ? (readPublished(tokens, 0) ?? readMalformedBge(tokens)) : undefined,
  },
  {
    // `OR 41 I`.
    anchor: /(?:[abnrs]|rev)?[A-Z](?:[A-Za-z]{0,4}[A-ZÜ]|st\.?|ost\.?)(?=\s(?:\d|[Aa]rt\.|[A-Z] \d)|\/[A-Z]{2} )/,
    read(tokens, around) {
      const { text, start, anchor, acts } = around;
      if (isCollection(anchor)) return defineAround(around) ?? readNumberFirst(tokens, acts);
      return text[start - 1] === "-" || text[start - 1] === "/" ? undefined : readActFirst(tokens, acts);
    },
  },
  {
    anchor: /(?:Abs\.?|Absatz|[Aa]l\.|[Aa]linéa|[Cc]pv\.?|[Cc]apoverso)(?= ?\d)/,
    read: (tokens, { acts }) => readBareParagraph(tokens, acts),
  },
  { anchor: /nachfolgend|nachstehend|ci-après|in seguito|im Folgenden/, read: (_, around) => defineAround(around) },
];

const CHAIN_REACH = 160;
const BRACKET_REACH = 120;
/** A separator or a lower-case signal, but not the name of a journal. */
const CHAIN_SIGNAL = [
  /und|sowie|oder|auch|ferner|vgl\.|siehe|s\.|anders|noch|schon|bereits|zuletzt|a\. ?[MA]\.|(?:bestätigt|präzisiert) in/,
  /et|ou|aussi|également|cf\.|voir|déjà|contra|(?:confirmé|précisé) (?:par|in)/,
  /e|ed|anche|cfr\.|vedi|pure|già|(?:confermat|precisat)[ao] in/,
]
  .map(({ source }) => source)
  .join("|");
const CHAIN_LINK = new RegExp(`(?:[;,]|(?<!\\p{L})(?:${CHAIN_SIGNAL}):?)\\s*$`, "u");
const SENTENCE_END = /\p{Ll}{4}[.!?]\s+\p{Lu}|\)\.\s|\u2029/u;

/** `141 IV 249` is a ruling only shortly behind another one; elsewhere it is a journal or a date. */
function isInChain(text: string, lastRulingEnd: number, start: number): boolean {
  if (start - lastRulingEnd > CHAIN_REACH) return false;
  const between = text.slice(lastRulingEnd, start);
  return (
    CHAIN_LINK.test(between) &&
    !SENTENCE_END.test(between) &&
    !/^\d\d\s+\w+\s+\d{4}/.test(text.slice(start, start + 16))
  );
}

/** A bracket that defines an abbreviation need not follow an article. */
function defineAround({ text, start, acts }: Surroundings): undefined {
  const from = Math.max(0, start - BRACKET_REACH);
  const before = text.slice(from, start);
  const open = Math.max(before.lastIndexOf("("), before.lastIndexOf("["));
  if (open >= 0) acts.define(new Tokens(text, from + open), 0);
}
