import type { Citation } from "../law/types";
import { clean } from "../text/clean";
import { isDigit, isLetter, Tokens } from "../text/tokens";
import { Namesakes } from "./acts/namesakes";
import { ActReader } from "./acts/reader";
import { type ActTable, BUILT_IN_ACTS } from "./acts/table";
import { FORMS } from "./forms";
import { takeLeadingConsideration } from "./rulings/frames";

const ANCHOR = new RegExp(FORMS.map(({ anchor }) => `(${anchor.source})`).join("|"), "g");
const TRACE = new RegExp(FORMS.flatMap(({ trace }) => trace?.source ?? []).join("|"));

/** No reader looks further back than this before the anchor at which it starts. */
export const LOOK_BACK = 200;

/** Where the reading of a clean text stands. */
export interface Cursor {
  offset: number;
  /** The end of the furthest token that was looked at. */
  furthest: number;
  /** The ends of the last citation, and of the last one of a ruling. */
  lastEnd: number;
  lastRulingEnd: number;
}

export function cursorAtStart(): Cursor {
  return { offset: 0, furthest: 0, lastEnd: -Infinity, lastRulingEnd: -Infinity };
}

/** The provisions and rulings that a text cites, in order. Their spans do not overlap. */
export function findCitations(source: string, acts: ActTable = BUILT_IN_ACTS): Citation[] {
  const { text, locate } = clean(source);
  const citations = readCitations(text, new ActReader(acts, new Namesakes(text)), cursorAtStart());
  return citations.map((citation) => Object.assign(citation, locate(citation)));
}

/** The citations whose anchors stand between the cursor and `until`. The search for an anchor gives up at `horizon`. */
export function readCitations(
  text: string,
  reader: ActReader,
  cursor: Cursor,
  until = text.length,
  horizon = text.length,
): Citation[] {
  const citations: Citation[] = [];
  const searched = text.slice(0, horizon);
  for (;;) {
    ANCHOR.lastIndex = cursor.offset;
    const anchor = ANCHOR.exec(searched);
    if (!anchor || anchor.index >= until) break;
    const { index: start } = anchor;
    const form = FORMS[anchor.indexOf(anchor[0], 1) - 1];
    const before = text.charCodeAt(start - 1);
    cursor.offset = start + 1;
    if (form.mayFollow !== "anything" && (isLetter(before) || (isDigit(before) && !form.mayFollow))) continue;

    const tokens = new Tokens(text, start);
    const { lastEnd, lastRulingEnd } = cursor;
    const found = form.read(tokens, { text, start, anchor: anchor[0], acts: reader, lastEnd, lastRulingEnd });
    if (found) {
      const [first] = found.value;
      if (first?.kind === "ruling") {
        takeLeadingConsideration(text, first, Math.max(lastEnd, 0));
        cursor.lastRulingEnd = tokens.at(found.next - 1).end;
      }
      for (const citation of found.value) {
        citations.push(citation);
        if (citation.kind === "provision") reader.note(citation);
      }
      cursor.lastEnd = citations.at(-1)?.end ?? cursor.lastEnd;
      cursor.offset = Math.max(start + 1, tokens.at(found.next - 1).end);
    }
    cursor.furthest = Math.max(cursor.furthest, tokens.furthest);
  }
  cursor.offset = Math.max(cursor.offset, until);
  return citations;
}

/** False only where `findCitations` finds no ruling, and much faster. */
export function mayCiteRuling(source: string): boolean {
  return /\d/.test(source) && TRACE.test(clean(source).text);
}
