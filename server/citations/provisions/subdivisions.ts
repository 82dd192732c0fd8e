// One subdivision of an article, in all the ways of writing it.

import type { Read, Tokens } from "../../text/tokens";
import {
  CONNECTOR,
  FINE_UNIT,
  LEVEL,
  type Level,
  NTH,
  NTH_SUFFIX,
  ORDINAL,
  POSITION,
  ROMAN,
  readSeparator,
} from "../vocabulary";
import { formatNumbering, meansUntil, type Numbering, readLettering, readNumbering } from "./numbers";

export interface Step {
  level: Level;
  value: string;
}

const NTH_STEMS = [/^(?:erst|pr[ei]m)/, /^(?:zweit|deux|second)/, /^(?:dritt|trois|terz)/, /^(?:viert|qua)/, /^fünft/];

export function readStep(tokens: Tokens, index: number, path: readonly Step[]): Read<Step> | undefined {
  const label = LEVEL.read(tokens, index);
  if (!label)
    return readNthParagraph(tokens, index) ?? readShortStep(tokens, index, path) ?? readRaised(tokens, index, path);
  const level = label.value;
  const value = level === "lit." ? readLettering(tokens, label.next) : readNumbering(tokens, label.next);
  // "Abs. II"
  if (!value) return readRoman(tokens, label);
  let { next } = value;
  const numbering = value.value;
  // "Abs. 1 bis Abs. 3" was read as far as "Abs. 1bis".
  const repeated = numbering.first.endsWith("bis") && !tokens.at(next - 1).glued && LEVEL.read(tokens, next);
  if (repeated && repeated.value === level && tokens.at(repeated.next).kind !== "end") {
    return {
      value: { level, value: `${numbering.first.slice(0, -3)}-${tokens.text(repeated.next)}` },
      next: repeated.next + 1,
    };
  }
  // Tariffs and annexes number in decimals.
  let decimals = "";
  while (level === "Ziff." && tokens.isGlued(next, ".") && tokens.at(next + 1).glued && tokens.isNumber(next + 1)) {
    decimals += `.${tokens.text(next + 1)}`;
    next += 2;
  }
  if (level === "lit.") next = skipBehindLetter(tokens, next);
  return { value: { level, value: formatNumbering(numbering) + decimals }, next };
}

function readRoman(tokens: Tokens, { value: level, next }: Read<Level>): Read<Step> | undefined {
  const step = level !== "lit." && ROMAN.has(tokens.text(next)) ? readShortStep(tokens, next, []) : undefined;
  return step && { value: { level, value: step.value.value }, next: step.next };
}

/** Older texts count paragraphs by ordinal: `2e alinéa`, `erster Absatz`, `primo capoverso`. */
function readNthParagraph(tokens: Tokens, index: number): Read<Step> | undefined {
  const behind = skipNth(tokens, index);
  const label = behind === undefined ? undefined : LEVEL.read(tokens, behind);
  if (label?.value !== "Abs." || tokens.isNumber(label.next)) return undefined;
  const text = tokens.text(index);
  const value = tokens.isNumber(index) ? Number(text) : NTH_STEMS.findIndex((stem) => stem.test(text)) + 1;
  return value > 0 ? { value: { level: "Abs.", value: String(value) }, next: label.next } : undefined;
}

/** In notes a Roman numeral is a paragraph, and a letter behind it is a letter: `336c I b`. */
function readShortStep(tokens: Tokens, index: number, path: readonly Step[]): Read<Step> | undefined {
  const paragraph = ROMAN.get(tokens.text(index));
  if (paragraph) {
    // "141 IV 249" is a ruling, and "I. Zivilkammer" a court.
    if (tokens.isNumber(index + 1) && tokens.text(index + 1).length > 1) return undefined;
    // "V-HFKG" is an ordinance.
    if (tokens.isGlued(index + 1, "-") && /^\p{Lu}/u.test(tokens.text(index + 2)) && !ROMAN.has(tokens.text(index + 2)))
      return undefined;
    const ordinal =
      /^(?:bis|ter|quater)$/.test(tokens.text(index + 1)) &&
      !ROMAN.has(tokens.text(index + 2)) &&
      !meansUntil(tokens, index + 1);
    return {
      value: { level: "Abs.", value: paragraph + (ordinal ? tokens.text(index + 1) : "") },
      next: index + (ordinal ? 2 : 1),
    };
  }
  const isLetter =
    path.length === 1 && index > 0 && ROMAN.has(tokens.text(index - 1)) && /^[a-dg-k]$/.test(tokens.text(index));
  return isLetter && !tokens.isGlued(index + 1, ".")
    ? { value: { level: "lit.", value: tokens.text(index) }, next: index + 1 }
    : undefined;
}

/** A raised digit on the article's number is a paragraph: `Art. 212⁴`. Two digits are a note's mark. */
function readRaised(tokens: Tokens, index: number, path: readonly Step[]): Read<Step> | undefined {
  const { text, glued } = tokens.at(index);
  if (!glued || path.length > 0 || !/^[¹²³⁴-⁹]$/.test(text) || /^[⁰¹²³⁴-⁹]$/.test(tokens.text(index + 1)))
    return undefined;
  const ordinal = tokens.at(index + 1).glued && ORDINAL.test(tokens.text(index + 1)) ? tokens.text(index + 1) : "";
  return { value: { level: "Abs.", value: text.normalize("NFKC") + ordinal }, next: index + (ordinal ? 2 : 1) };
}

/** The `aa` of `lit. b/aa` is an item within the letter, and no part of the key. Only after `z` is it the next letter. */
export function skipBehindLetter(tokens: Tokens, index: number): number {
  const isNested =
    /^[a-y]$/.test(tokens.text(index - 1)) && tokens.text(index) === "/" && /^([a-z])\1$/.test(tokens.text(index + 1));
  return skipLetterBracket(tokens, isNested ? index + 2 : index);
}

/** `let. a) CO` and `lit. f. OR`. */
function skipLetterBracket(tokens: Tokens, index: number): number {
  const behind = tokens.text(index + 1);
  const goesOn =
    /^\p{L}+\p{Lu}|^(?:Cst|Cost)$/u.test(behind) || (tokens.text(index) === ")" && CONNECTOR.read(tokens, index + 1));
  return (tokens.isGlued(index, ")") || tokens.isGlued(index, ".")) && goesOn ? index + 1 : index;
}

/** Over `Satz 2`, `2. Satz`, `erster und zweiter Satz`, `1re phr.`, `in fine`. */
export function skipDetail(tokens: Tokens, index: number): number | undefined {
  const position = POSITION.read(tokens, index);
  if (position) return position.next;

  const unit =
    FINE_UNIT.read(tokens, index)?.next ?? (tokens.text(index) === "S" ? tokens.skip(index + 1, ".") : undefined);
  if (unit !== undefined) {
    let number = readNumbering(tokens, unit);
    if (!number || Number.parseInt(number.value.first, 10) > 9) return undefined;
    for (;;) {
      const separator = readSeparator(tokens, number.next);
      const more: Read<Numbering> | undefined =
        separator && readNumbering(tokens, FINE_UNIT.skip(tokens, separator.next));
      const isSameUnit = more && /^[2-5]$/.test(more.value.first) && more.value.first > number.value.first;
      if (!more || !isSameUnit || LEVEL.read(tokens, more.next)) return number.next;
      number = more;
    }
  }

  const nth = skipNth(tokens, index);
  if (nth === undefined) return undefined;
  const second = CONNECTOR.read(tokens, nth);
  return FINE_UNIT.read(tokens, (second && skipNth(tokens, second.next)) ?? nth)?.next;
}

function skipNth(tokens: Tokens, index: number): number | undefined {
  const text = tokens.text(index);
  if (NTH.test(text)) return index + 1;
  if (!tokens.isNumber(index) || text.length > 1) return undefined;
  const next = tokens.skip(NTH_SUFFIX.skip(tokens, index + 1), ".");
  return next > index + 1 ? next : undefined;
}
