import { Phrases } from "../../text/phrases";
import type { Read, Tokens } from "../../text/tokens";
import { MONTH, readDate } from "../dates";
import {
  DETERMINER,
  FINE_UNIT,
  FOLLOWING,
  LEVEL,
  MARGIN_NUMBER,
  MARKER,
  NTH_SUFFIX,
  ORDINAL,
  PART,
  POSITION,
  RANGE,
  SUFFIX,
} from "../vocabulary";

/** The number of an article or of a subdivision, with its reach. */
export interface Numbering {
  first: string;
  through?: string;
  following?: "f." | "ff.";
}

const MAX_DIGITS = 4;
const LETTER = /^([a-z])\1?$/;
const YEAR = /^(?:19|20)\d\d$/;
/** What makes the word before it a preposition or a verb: `bis zur Zahlung`, `a été`, `a favore`. */
const BEHIND_BIS = Phrases.set(
  `zu | zum | zur | auf | an | ans | am | ins | in die | in den | in das | nach | vor | über | heute | jetzt | dato | dahin |
  anhin | dann | morgen | gestern | spätestens | längstens | mindestens | höchstens | maximal | längstenfalls | einschliesslich |
  und mit | kurz | etwa | ca. | wann | vorhin | nächsten | nächste | nächstes | letzten | letzte | letztes | er | sie | es`,
);
const BEHIND_A = Phrases.set(
  `été | pour | un | une | lieu | donc | déjà | ainsi | bien | pas | favore | carico | titolo | partire | tutela | causa |
  seguito | norma | meno | condizione`,
);
/** A noun, but not an abbreviation or the name of an act. */
const NOUN = /^(?!Cst|Cost|.*(?:gesetz|ordnung|verfassung|nenrecht)|Cod[ei])\p{Lu}\p{Ll}{3,}$/u;
/** No Italian "and" or "or" stands before these. */
const NOT_ITALIAN = Phrases.set(
  "f. | ff. | und | oder | sowie | bzw. | bis | i.V.m. | iVm. | in Verbindung | des | der | et | ou | à | du | de la",
);

/** `28a`, `305 bis`, `95-97`, `41 ff.`. */
export function readNumbering(tokens: Tokens, index: number, isArticle = false): Read<Numbering> | undefined {
  const first = readNumber(tokens, index, isArticle);
  if (!first) return undefined;
  const lastAt = skipRange(tokens, first.next);
  const last = lastAt > first.next && !isTime(tokens, lastAt) ? readNumber(tokens, lastAt, isArticle) : undefined;
  if (last && Number.parseInt(last.value, 10) >= Number.parseInt(first.value, 10)) {
    return { value: { first: first.value, through: last.value }, next: FOLLOWING.skip(tokens, last.next) };
  }
  // "Art. 28a-c", "Art. 40a – g"
  const hasDash = tokens.isGlued(first.next, "-") || (tokens.text(first.next) === "-" && /\d[a-z]$/.test(first.value));
  if (hasDash && LETTER.test(tokens.text(first.next + 1))) {
    const through = Number.parseInt(first.value, 10) + tokens.text(first.next + 1);
    return { value: { first: first.value, through }, next: first.next + 2 };
  }
  return withFollowing(tokens, first);
}

/** `a`, `abis`, `a-c`, `a ff.`. */
export function readLettering(tokens: Tokens, index: number): Read<Numbering> | undefined {
  const first = readLetter(tokens, index);
  if (!first) return undefined;
  const lastAt = skipRange(tokens, first.next);
  const last = lastAt > first.next ? readLetter(tokens, lastAt) : undefined;
  if (last && last.value > first.value) return { value: { first: first.value, through: last.value }, next: last.next };
  return withFollowing(tokens, first);
}

export function formatNumbering({ first, through, following }: Numbering): string {
  return through ? `${first}-${through}` : following ? `${first} ${following}` : first;
}

function withFollowing(tokens: Tokens, { value: first, next }: Read<string>): Read<Numbering> {
  const following = FOLLOWING.read(tokens, next);
  return following
    ? { value: { first, following: following.value }, next: following.next }
    : { value: { first }, next };
}

/** Over `-`, `bis` or `à`, and over a repeated label as in `Art. 5 bis Art. 7`. */
function skipRange(tokens: Tokens, index: number): number {
  const next = RANGE.skip(tokens, index);
  if (next === index) return index;
  const labelAt = DETERMINER.skip(tokens, next);
  return MARKER.read(tokens, labelAt)?.next ?? next;
}

/** Whether a `bis` at this token is the German "until". */
export function meansUntil(tokens: Tokens, index: number): boolean {
  if (tokens.text(index) !== "bis" || tokens.at(index).glued) return false;
  const next = index + 1;
  if (isTime(tokens, next)) return true;
  if (!NOUN.test(tokens.text(next)))
    return BEHIND_BIS.read(tokens, next) !== undefined && /^\p{Ll}/u.test(tokens.text(next));
  return ![LEVEL, FINE_UNIT, POSITION, PART, MARGIN_NUMBER].some((phrases) => phrases.read(tokens, next));
}

function isTime(tokens: Tokens, index: number): boolean {
  if (YEAR.test(tokens.text(index)) || MONTH.read(tokens, index)) return true;
  return tokens.isNumber(index) && Boolean(readDate(tokens, index) ?? MONTH.read(tokens, tokens.skip(index + 1, ".")));
}

function readNumber(tokens: Tokens, index: number, isArticle: boolean): Read<string> | undefined {
  let value = tokens.text(index);
  // French counts the first article and paragraph by ordinal: "art. 1er", "alinéa premier".
  if (value === "premier") return { value: "1", next: index + 1 };
  if (value === "1" && tokens.isGlued(index + 1, "er")) return { value, next: index + 2 };
  if (!tokens.isNumber(index) || value.length > MAX_DIGITS) return undefined;
  let next = index + 1;
  if (isSuffix(tokens, next, isArticle)) {
    value += tokens.text(next++);
    if (/\d[a-z]$/.test(value) && ORDINAL.test(tokens.text(next)) && isSuffix(tokens, next, isArticle))
      value += tokens.text(next++);
  }
  return { value: value.replace("nonies", "novies"), next };
}

function isSuffix(tokens: Tokens, index: number, isArticle: boolean): boolean {
  const { text, glued } = tokens.at(index);
  if (!SUFFIX.test(text)) return false;
  const dotted = tokens.isGlued(index + 1, ".");
  // No "and" joins an article to a paragraph, whereas in "cpv. 1 e cpv. 2" it joins two paragraphs.
  const leadsToLevel = isArticle && !dotted && LEVEL.read(tokens, index + 1) && !MARKER.read(tokens, index + 1);
  if (leadsToLevel && /^[efo]$/.test(text)) return true;
  // "Art. 6f OR" is an article of its own, "Art. 6f. OR" and "Art. 6 f OR" are Art. 6 and 7.
  if (text === "f" || text === "s") return glued && !dotted;
  if (glued) return true;
  if (dotted || tokens.isGlued(index + 1, "'") || FOLLOWING.read(tokens, index)) return false;
  if (meansUntil(tokens, index) || (text === "a" && BEHIND_A.read(tokens, index + 1))) return false;
  // On their own these are also words: "5 bis 7", "da 5 a 7", "8 e 9", "2 n 3".
  if (!/^(?:bis|[aeon])$/.test(text)) return true;
  const behind = DETERMINER.skip(tokens, index + 1);
  if (tokens.isNumber(index + 1))
    return FINE_UNIT.read(tokens, tokens.skip(NTH_SUFFIX.skip(tokens, index + 2), ".")) !== undefined && text === "bis";
  if (MARKER.read(tokens, behind) || tokens.text(index + 1) === "contrario") return false;
  if (/^[eo]$/.test(text) && /^\p{Ll}/u.test(tokens.text(index + 1)))
    return isArticle && NOT_ITALIAN.read(tokens, index + 1) !== undefined;
  return text === "bis" || text === "a" || !LEVEL.read(tokens, index + 1);
}

function readLetter(tokens: Tokens, index: number): Read<string> | undefined {
  const text = tokens.text(index);
  if (!LETTER.test(text) && !/^(?:iii|iv|vi{1,3}|ix)$/.test(text) && (!SUFFIX.test(text) || ORDINAL.test(text)))
    return undefined;
  if (tokens.isGlued(index + 1, "'")) return undefined;
  const ordinal = tokens.text(index + 1);
  const isRange = ordinal === "bis" && LETTER.test(tokens.text(index + 2));
  return ORDINAL.test(ordinal) && !isRange && !meansUntil(tokens, index + 1)
    ? { value: text + ordinal, next: index + 2 }
    : { value: text, next: index + 1 };
}
