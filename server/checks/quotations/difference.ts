// How a quotation differs from the text that it was aligned with, and the fix for that.
import { escapeText, oneLine } from "../../draft/escape";
import { termsOf } from "../../library/index/terms";
import type { Alignment } from "../../text/alignment";
import { OMISSION, shorten } from "../../text/shorten";
import type { Span } from "../../text/types";
import type { Gap, SourceWord, Word } from "../../text/words";
import type { Fix } from "../finding";
import type { Occurrence } from "../occurrence";
import { isSelfContained } from "../rulings/rewrite";
import { type Correction, correctionsOf } from "./corrections";
import { type Quotation, readingOf } from "./quotations";

export interface Source {
  text: string;
  words: SourceWord[];
}

export interface Difference {
  /** The stretch of the source that she quotes. */
  extent: Span;
  /** Its words around those that differ. */
  around: string;
  changes?: { quoted: Span; words: string }[];
}

/** Fewer words in marks are a term or a name, which she inflects as her sentence needs. */
export const FEWEST_WORDS = 4;
export const SHORT_QUOTATION = 8;
const CONTEXT = 45;
const LONGEST_WORDING = 400;

/** Undefined where she has only inflected a few words as her sentence needs. */
export function differenceOf(
  quoted: (Word | Gap)[],
  reading: string,
  source: Source,
  alignment: Alignment,
): Difference | undefined {
  const corrections = correctionsOf(quoted, source.words, source.text, alignment);
  const words = ({ source: { start, end } }: Correction): string => source.text.slice(start, end);
  const isInflected = (each: Correction): boolean => {
    const [hers, theirs] = [reading.slice(each.quoted.start, each.quoted.end), words(each)].map((text) =>
      termsOf(text).join(" "),
    );
    return hers !== "" && hers === theirs;
  };
  if (quoted.length < SHORT_QUOTATION && corrections?.every(isInflected)) return undefined;

  const extent = extentOf(source, alignment, corrections);
  const stretches: Span[] = [];
  for (const { start, end } of corrections?.map((each) => each.source) ?? [extent]) {
    const from = Math.max(extent.start, source.text.lastIndexOf(" ", start - CONTEXT) + 1);
    const to = Math.min(extent.end, source.text.indexOf(" ", end + CONTEXT) + 1 || extent.end);
    const previous = stretches.at(-1);
    if (previous && from <= previous.end) previous.end = to;
    else stretches.push({ start: from, end: to });
  }
  const around = stretches.map(({ start, end }) => source.text.slice(start, end).trim()).join(` ${OMISSION} `);
  return {
    extent,
    around: shorten(around, LONGEST_WORDING),
    changes: corrections?.map((each) => ({ quoted: each.quoted, words: words(each) })),
  };
}

export function extentOf({ words }: Source, { matches }: Alignment, corrections: Correction[] = []): Span {
  const [first, last] = [words[matches[0].source[0]], words[matches[matches.length - 1].source[1] - 1]];
  const spans = [first, last, ...corrections.map(({ source }) => source)];
  return { start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
}

/** Only the words that differ are replaced, so that her omissions, brackets and emphasis stay. */
export function trueWording(occurrence: Occurrence, quotation: Quotation, { changes }: Difference): Fix[] {
  if (!changes) return [];
  let [text, label] = [
    occurrence.draft.text.slice(quotation.start, quotation.end),
    readingOf(occurrence.draft, quotation),
  ];
  for (const { quoted, words } of changes.toReversed()) {
    const replaced = text.slice(quoted.start, quoted.end);
    // Emphasis that begins or ends here keeps its mark, on the side of the word that stays.
    const [, closing = "", opening = ""] = isSelfContained(replaced)
      ? []
      : (/^([*_}\]]*)[\s\S]*?((?:[*_]+|\\[a-z]+\{|#[a-z]+\[)?)$/.exec(replaced) ?? []);
    const dropped = replaced.slice(closing.length, replaced.length - opening.length);
    const [, stray = ""] = isSelfContained(dropped) ? [] : (/([*_]+|\\[a-z]+\{|#[a-z]+\[|[}\]])/.exec(dropped) ?? []);
    const opens = /[{[]$/.test(stray) || (stray !== "" && /^$|\s$/.test(dropped.slice(0, dropped.indexOf(stray))));
    const escaped = escapeText(words, occurrence.draft.format);
    const marked = opens
      ? escaped.replace(/^\s*/, (space) => space + stray)
      : escaped.replace(/\s*$/, (space) => stray + space);
    text = text.slice(0, quoted.start) + closing + marked + opening + text.slice(quoted.end);
    label = label.slice(0, quoted.start) + words + label.slice(quoted.end);
  }
  return [{ text, label: oneLine(label.replaceAll("\u2060", "")) }];
}
