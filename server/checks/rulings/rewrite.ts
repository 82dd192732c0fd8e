// Fixes change as little as they can, so that her own style and markup stay.

import { formatRulingKey } from "../../citations/format";
import { escapeText } from "../../draft/escape";
import type { RulingCitation } from "../../law/types";
import { clean } from "../../text/clean";
import type { Span } from "../../text/types";
import type { Fix } from "../finding";
import { fixTo, type Occurrence } from "../occurrence";
import { keyOf, type Reference } from "./series";

const REFERENCE =
  /(?<!\d)(\d[\d ]{0,2}\d|\d)(?:\s*\(\d{4}\))?[\s-]*([IVl]+(?:\s?[abAB](?![a-z]))?)[\s-]*(?:[Sp]\.?\s*)?(\d+)(\s?(?:ff?|ss?|segg?)(?!\p{L})\.?|)/du;

const NAMES_RULING = /\d[\s~-]*[IV]+[\sab~-]+\d|\d\s?\/\s?\d\d(?<!(?:S|p|pag)\.[\s~]*\d+\/\d\d)/;
const LIST_GAP = 12;

const lists = new WeakMap<RulingCitation, RulingCitation[]>();

/** The citation with the groups of `pattern`, which has the flag `d`, replaced. None if it does not match. */
export function withReplaced(occurrence: Occurrence, pattern: RegExp, words: readonly string[], label: string): Fix[] {
  const { draft, citation } = occurrence;
  const { text, locate } = clean(draft.prose.slice(citation.start, citation.end));
  const match = pattern.exec(text);
  if (!match?.indices) return [];
  let source = draft.text.slice(citation.start, citation.end);
  for (let group = words.length; group > 0; group--) {
    const place = match.indices[group];
    if (!place || match[group] === words[group - 1]) continue;
    const { start, end } = locate({ start: place[0], end: place[1] });
    if (!isSelfContained(source.slice(start, end))) return [];
    source = source.slice(0, start) + escapeText(words[group - 1], draft.format) + source.slice(end);
  }
  return [{ text: source, label }];
}

/** `container` is the first page of the ruling in which the written page lies. */
export function withReference(occurrence: Occurrence<RulingCitation>, reference: Reference, container?: number): Fix[] {
  const { draft, citation } = occurrence;
  const { volume, part, page } = reference;
  const label = formatRulingKey(keyOf(reference), occurrence.language);
  const [, , , written, following] = REFERENCE.exec(clean(draft.prose.slice(citation.start, citation.end)).text) ?? [];
  // The "f." of "111 f." belongs to her page: it stays with it, as in "109, 111 f.", or goes with it.
  const isPinpoint = following && page === container && citation.page === undefined;
  const pages = isPinpoint ? [`${page}, ${written}`] : page === Number(written) ? [written] : [String(page), ""];
  const whole = withReplaced(occurrence, REFERENCE, [String(volume), part, ...pages], label);
  // In "BGE 140 III 16 E. 2, 167 E. 1" the second ruling has only its page.
  return whole.length > 0
    ? whole
    : withReplaced(occurrence, /^((?:[IV]+[ab]?\s+)?\d+(?:\s?(?:ff?|ss?|segg?)\b\.?)?)(?=\D)/d, [label], label);
}

export function withConsideration(occurrence: Occurrence<RulingCitation>, number: string): Fix[] {
  const { ruling, consideration = "", page } = occurrence.citation;
  const written = consideration.replaceAll(".", "\\.");
  const label = formatRulingKey(`${ruling} E. ${number}`, occurrence.language);
  // Behind its label, or at the start of a list's later item.
  const place = `(?:^|(?:E|Erw|consid|cons|c)\\.\\s*|(?:Erwägung(?:en)?|consid[ée]rant?s?(?:d[oi])?)\\s+)`;
  const pages =
    page === undefined ? "()" : "(,?\\s*(?:S|p|pag)\\.\\s*\\d+(?:[-/]\\d+)?(?:\\s*(?:ff?\\.|ss?\\b\\.?|segg?\\.))?|)";
  // The page was that of the other Erwägung.
  return withReplaced(
    occurrence,
    new RegExp(`${place}(${written})(?!\\d|[A-Z][_. ]\\d+\\W)${pages}`, "d"),
    [number, ""],
    label,
  );
}

/** Other words for a whole span. None where that would tear apart markup that begins or ends outside it. */
export function inPlaceOf(occurrence: Occurrence, { start, end }: Span, words: string): Fix[] {
  return isSelfContained(occurrence.draft.text.slice(start, end)) ? [fixTo(occurrence, words)] : [];
}

export function isSelfContained(source: string): boolean {
  const bare = source.replace(/\\[^A-Za-z]/g, "");
  const count = (marks: RegExp): number => bare.match(marks)?.length ?? 0;
  const pairs = [
    [/\{/g, /\}/g],
    [/\[/g, /\]/g],
    [/<[a-z]+>/g, /<\/[a-z]+>/g],
    [/(?<![\p{L}\d_])_+(?=[\p{L}\d])/gu, /(?<=[\p{L}\d])_+(?![\p{L}\d_])/gu],
  ];
  return count(/\*+/g) % 2 === 0 && pairs.every(([open, close]) => count(open) === count(close));
}

/** The citations of one list of Erwägungen, `BGE 148 I 33 E. 1.2 und 6.3`, of which only the first names the ruling. */
export function listAround({ draft, citation, index }: Occurrence<RulingCitation>): RulingCitation[] {
  const known = lists.get(citation);
  if (known) return known;
  const continues = (at: number): boolean => {
    const [previous, next] = [draft.citations[at - 1], draft.citations[at]];
    if (previous?.kind !== "ruling" || next?.kind !== "ruling") return false;
    if (next.back !== previous.back) return false;
    if (previous.ruling !== citation.ruling || next.ruling !== citation.ruling) return false;
    return next.start - previous.end < LIST_GAP && !NAMES_RULING.test(draft.prose.slice(previous.end, next.end));
  };
  let [first, last] = [index, index];
  while (continues(first)) first--;
  while (continues(last + 1)) last++;
  const list = draft.citations.slice(first, last + 1) as RulingCitation[];
  if (list.length > 1) for (const item of list) lists.set(item, list);
  return list;
}

export function spanOf(list: readonly Span[]): Span {
  return { start: list[0].start, end: list[list.length - 1].end };
}
