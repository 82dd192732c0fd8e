import { detectLanguage } from "../../citations/language";
import { UserError } from "../../errors";
import { docketsIn } from "../../law/docket-key";
import { compareConsiderations, endsOf, isWithin } from "../../law/numbering";
import { SUPREME_COURT, withDockets } from "../../law/ruling-id";
import { yearOfVolume } from "../../law/years";
import { regestePointers } from "../../library/read/regeste";
import type { RulingRecord } from "../../library/types";
import type { Language } from "../../text/types";
import { considerationsOf } from "./considerations";
import { bgeIn, findHeads, fitsVolume, type Head } from "./head";
import { textOfHtml } from "./html";
import { REGESTE } from "./labels";
import { type Line, linesOf, paginate, requireFewLines } from "./lines";
import { findOtherRuling } from "./other-courts";
import { regestenOf } from "./regeste";
import { sectionsOf } from "./sections";

/** What a source's metadata claims, as the source writes it. The ruling's own text goes first. */
export interface RulingHints {
  /** `BGE 104 II 302` or `116 IA 359`. A text that is another ruling's is refused. */
  bge?: string | null;
  /** Several where cases were joined. */
  docket?: string | null;
  /** An ISO date. One that is a 1 January, or does not fit a BGE's volume, is ignored. */
  date?: string | null;
  language?: Language | null;
  url?: string | null;
  /** A BGE's Regesten. Each may have labels and HTML, and hold other languages too. */
  regeste?: Partial<Record<Language, string | null>> | null;
}

/** A ruling of the Federal Supreme Court from a page of bger.ch or entscheidsuche.ch. Throws as `splitRuling` does. */
export function readRulingPage(html: string, hints: RulingHints = {}): RulingRecord {
  return splitRuling(textOfHtml(html), hints);
}

/**
 * A ruling of the Federal Supreme Court from its plain text, as a source or a browser's clipboard gives it.
 * A `UserError` gives cause and remedy in words that are the same for every text with that fault, and names no file.
 */
export function splitRuling(fullText: string, hints: RulingHints = {}): RulingRecord {
  const lines = linesOf(fullText);
  const [head, next] = headsOf(lines, hints);
  if (next) throw new UserError("The text holds more than one ruling.");
  const [bge, docket] = [bgeIn(hints.bge ?? ""), docketsIn(hints.docket ?? "")[0]];
  const isAnother = bge ? head.bge !== bge : docket && head.dockets.length > 0 && !head.dockets.includes(docket);
  if (isAnother) throw new UserError("The text is that of another ruling than its source says.");
  return rulingOf(lines, head, hints);
}

/** The rulings that were pasted into one text, one after the other, or another court's. Throws as `splitRuling` does. */
export function splitRulings(text: string): RulingRecord[] {
  const lines = linesOf(text);
  const other = findHeads(lines, false).length === 0 && findOtherRuling(text);
  if (other) return [other];
  return headsOf(lines, {}).map((head, index, heads) => {
    const from = index === 0 ? 0 : head.start;
    const own = lines.slice(from, heads[index + 1]?.start);
    return rulingOf(own, { ...head, start: head.start - from, end: head.end - from }, {});
  });
}

function rulingOf(lines: readonly Line[], head: Head, hints: RulingHints): RulingRecord {
  requireFewLines(lines);
  const { bge } = head;
  const body = lines.slice(head.end);
  const sections = sectionsOf(bge ? paginate(body, bge) : body, bge !== null);
  const date = head.date ?? hintedDate(hints, bge);
  const year = bge ? yearOfVolume(bge) : date ? Number(date.slice(0, 4)) : null;
  const considerations = considerationsOf(sections.considerations, bge !== null, year);
  if (considerations.length === 0) {
    throw new UserError("The ruling has no Erwägungen. Save or copy the whole of it, not only its head or Regeste.");
  }
  const regeste = bge ? regestenOf(sections.regeste, [translationsBefore(lines, head), ...hintedRegesten(hints)]) : {};
  // A judgment closes with its Dispositiv. A BGE may end anywhere, but not before what its Regeste points at.
  const cutOff = sections.hasEnd ? false : !bge || pointsBeyond(regeste, considerations) || undefined;
  const hinted = docketsIn(hints.docket ?? "");
  const isAgreed = head.dockets.length === 0 || hinted.some((docket) => head.dockets.includes(docket));
  return {
    court: SUPREME_COURT,
    bge,
    ...withDockets(isAgreed ? [...head.dockets, ...hinted] : head.dockets),
    date,
    language: detectLanguage(considerations.map(({ text }) => text).join(" "), hints.language ?? "de"),
    url: hints.url && /^https?:\/\//.test(hints.url) ? hints.url : null,
    regeste,
    considerations,
    cutOff,
  };
}

function pointsBeyond(regesten: RulingRecord["regeste"], considerations: RulingRecord["considerations"]): boolean {
  const last = considerations[considerations.length - 1].number;
  // A part may have stayed in its parent's text.
  const isBeyond = (number: string): boolean => compareConsiderations(number, last) > 0 && !isWithin(number, last);
  return Object.values(regesten)
    .flatMap(regestePointers)
    .some((pointer) => endsOf(pointer).some(isBeyond));
}

function headsOf(lines: readonly Line[], hints: RulingHints): Head[] {
  const [bge, dockets] = [bgeIn(hints.bge ?? ""), docketsIn(hints.docket ?? "")];
  const heads = findHeads(lines, dockets.length > 0);
  if (heads.length > 0) return heads;
  if (bge || dockets.length > 0) return [{ start: 0, end: 0, bge, dockets, date: null }];
  throw new UserError(
    "The text has neither the head of a BGE nor the court, docket number and date of a judgment. " +
      "Save or copy a ruling whole, from its first line to its Dispositiv.",
  );
}

function hintedDate({ date }: RulingHints, bge: string | null): string | null {
  const day = /^\d{4}-\d\d-\d\d/.exec(date ?? "")?.[0];
  return day && !day.endsWith("-01-01") && (!bge || fitsVolume(day, bge)) ? day : null;
}

/** OpenCaseLaw may put the Regeste in three languages before the head. */
function translationsBefore(lines: readonly Line[], { start }: Head): Line[] {
  const first = lines.findIndex(({ text }) => REGESTE.test(text));
  return first < 0 ? [] : lines.slice(first, start);
}

function hintedRegesten({ regeste }: RulingHints): Line[][] {
  return Object.values(regeste ?? {}).map((text) => linesOf(text?.includes("<br") ? textOfHtml(text) : (text ?? "")));
}
