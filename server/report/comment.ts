import type { Finding } from "../checks/finding";
import { oneLine } from "../draft/escape";
import { type FlowText, openingOf } from "../draft/formats/word/flow";
import { locateInWord } from "../draft/formats/word/places";
import { readable } from "../draft/places/location";
import { REPORT } from "../messages/checks/report";
import { quoted } from "../text/quotation-marks";
import { shorten } from "../text/shorten";
import type { Language, Locale, Span } from "../text/types";
import { anchorOf, type Comment } from "./anchors";

/** A comment has to fit into Word's margin. */
const EVIDENCE_LENGTH = 600;
const WORDS_LENGTH = 120;

export function commentOn(finding: Finding, word: FlowText, locale: Locale, language: Language): Comment {
  const { start, end } = finding;
  const words = quoted(shorten(readable(word.text.slice(start, end)), WORDS_LENGTH), language);
  const place = locateInWord(word, start).name(locale);
  // A comment that stands at a note's mark has to say what it is about.
  const about = anchorOf(word, start) ? [oneLine(`${place[0].toUpperCase()}${place.slice(1)} · ${words}`)] : [];
  return { start, end, paragraphs: [...about, ...wordingOf(finding, locale, language)] };
}

export function wordingOf(
  { severity, message, fixes, evidence }: Finding,
  locale: Locale,
  language: Language,
): string[] {
  const say = REPORT[locale];
  return [
    `${say.verdicts[severity === "hint" ? "info" : severity]} · ${message}`,
    ...fixes.map(({ label }) => `${say.fixes} ${label}`),
    ...evidence.map(({ citation, text }) => `${citation}: ${quoted(shorten(text, EVIDENCE_LENGTH), language)}`),
  ].map(oneLine);
}

/** What holds for the whole file, if anything does, as one comment on its first words. */
export function commentOnFile(remarks: string[], word: FlowText & { pieces: Span[] }): Comment[] {
  return remarks.length > 0 ? [{ ...openingOf(word), paragraphs: remarks.map(oneLine) }] : [];
}
