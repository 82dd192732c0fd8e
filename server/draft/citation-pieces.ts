// `findCitations`, piece by piece.

import type { Definition } from "../citations/acts/definitions";
import { Namesakes } from "../citations/acts/namesakes";
import { ActReader, type Mention } from "../citations/acts/reader";
import type { ActReference } from "../citations/acts/references";
import type { ActTable } from "../citations/acts/table";
import { type Cursor, cursorAtStart, LOOK_BACK, readCitations } from "../citations/find";
import type { Citation } from "../law/types";
import { type CleanText, clean } from "../text/clean";
import { lastStartingBy } from "../text/spans";
import type { Steps } from "../text/steps";
import type { Span } from "../text/types";
import { detached, type Piece, type Scan, type Scanner, scan } from "./pieces";

/** More than an anchor, a defining bracket or a language's sample takes. White space between tokens does not count. */
const LOOK_AHEAD = /(?:\s*\S){0,300}\s*/y;
const WHITE_SPACE = /\s*/y;
/** No irregular spelling runs across such a space. */
const SEAM = /(?<!\\)[ \u2029]/g;

/** Numbers each list of definitions, by the number of the list before its last definition and by that definition. */
type Lists = Map<string, number>;
let listsSeen = 0;

type CleanPiece = Piece & CleanText;

/** What the text before an offset means for the text behind it, apart from its definitions. */
interface Carry {
  lastEnd?: number;
  lastRulingEnd?: number;
  lastAct?: { act: ActReference; end: number };
  mentions: Mention[];
}

interface CitationPiece extends Piece {
  /** All that was carried into it. */
  given: string;
  /** What it asked about the text as a whole, with the answers. */
  subjects: Map<RegExp, boolean>;
  citations: Citation[];
  definitions: Definition[];
  carry: Carry;
}

export interface CitationScan {
  acts: ActTable;
  cleaned: Scan<CleanPiece>;
  found: Scan<CitationPiece>;
  lists: Lists;
  citations: Citation[];
  /** Where a span of the clean text stands in the source. */
  locate(span: Span): Span;
}

export function* scanCitations(source: string, acts: ActTable, earlier?: CitationScan): Steps<CitationScan> {
  const cleaned = yield* scan(source, cleaner(source), earlier?.cleaned);
  const text = cleaned.pieces.map(({ piece }) => piece.text).join("");
  const finder = new Finder(text, acts, earlier?.lists);
  const found = yield* scan(text, finder, earlier?.acts === acts ? earlier.found : undefined);

  let length = 0;
  const places = cleaned.pieces.map(({ start, piece }) => {
    length += piece.text.length;
    return { start: length - piece.text.length, end: length, inSource: start, piece };
  });
  const inSource = (offset: number, side: "start" | "end"): number => {
    const { start, inSource, piece } = places[lastStartingBy(places, offset)];
    return inSource + piece.locate({ start: offset - start, end: offset - start + 1 })[side];
  };
  const citations: Citation[] = [];
  for (const { start, piece } of found.pieces) {
    for (const each of piece.citations) {
      const citation = { ...each };
      citation.start = inSource(start + each.start, "start");
      citation.end = inSource(start + each.end - 1, "end");
      citations.push(citation);
    }
    yield;
  }
  const locate = ({ start, end }: Span): Span => ({ start: inSource(start, "start"), end: inSource(end - 1, "end") });
  return { acts, cleaned, found, lists: finder.lists, citations, locate };
}

function cleaner(source: string): Scanner<CleanPiece> {
  return {
    lead: 0,
    read(start, until) {
      SEAM.lastIndex = until;
      const length = (SEAM.exec(source)?.index ?? source.length) - start;
      return { length, reach: length, ...clean(detached(source.slice(start, start + length))) };
    },
  };
}

class Finder implements Scanner<CitationPiece> {
  readonly lead = LOOK_BACK;
  readonly lists: Lists = new Map();
  private readonly cursor: Cursor = cursorAtStart();
  private readonly namesakes: Namesakes;
  private readonly reader: ActReader;
  /** The number of the list of definitions so far. */
  private defined = 0;

  constructor(
    private readonly text: string,
    acts: ActTable,
    private readonly earlierLists?: Lists,
  ) {
    this.namesakes = new Namesakes(text);
    this.reader = new ActReader(acts, this.namesakes);
  }

  read(start: number, wanted: number): CitationPiece {
    const { text, reader, cursor, namesakes } = this;
    const [given, known] = [this.givenAt(start), reader.definitions.length];
    const until = this.skip(WHITE_SPACE, wanted);
    namesakes.asked = new Map();
    cursor.offset = cursor.furthest = start;
    const found = readCitations(text, reader, cursor, until, this.skip(LOOK_AHEAD, until));
    const definitions = reader.definitions.slice(known);
    this.extendList(definitions);
    const citations = found.map((each) => ({ ...each, start: each.start - start, end: each.end - start }));
    return {
      length: cursor.offset - start,
      reach: this.skip(LOOK_AHEAD, Math.max(cursor.offset, cursor.furthest)) - start,
      subjects: namesakes.asked,
      ...detached({ given, citations, definitions, carry: this.carryAt(cursor.offset) }),
    };
  }

  adopt({ length, given, subjects, definitions, carry }: CitationPiece, start: number): boolean {
    const { reader, cursor, namesakes } = this;
    if (given !== this.givenAt(start)) return false;
    namesakes.asked = new Map();
    for (const [subject, isShown] of subjects) if (namesakes.shows(subject) !== isShown) return false;
    for (const definition of definitions) reader.learn(definition);
    this.extendList(definitions);
    const end = start + length;
    cursor.lastEnd = end + (carry.lastEnd ?? -Infinity);
    cursor.lastRulingEnd = end + (carry.lastRulingEnd ?? -Infinity);
    reader.last = carry.lastAct && { act: carry.lastAct.act, end: end + carry.lastAct.end };
    reader.mentions = carry.mentions.map((each) => ({ ...each, end: end + each.end }));
    return true;
  }

  private givenAt(offset: number): string {
    return this.defined + JSON.stringify(this.carryAt(offset));
  }

  /** What lies too far back to matter is left out, so that an edit's effect dies away. */
  private carryAt(offset: number): Carry {
    const near = (end: number): number | undefined => (offset - end <= LOOK_BACK ? end - offset : undefined);
    const last = this.reader.lastWithinReachOf(this.text, offset);
    return {
      lastEnd: near(this.cursor.lastEnd),
      lastRulingEnd: near(this.cursor.lastRulingEnd),
      lastAct: last && { act: last.act, end: last.end - offset },
      mentions: this.reader.mentionsAt(offset).map((each) => ({ ...each, end: each.end - offset })),
    };
  }

  private extendList(definitions: Definition[]): void {
    for (const definition of definitions) {
      const key = this.defined + JSON.stringify(definition);
      this.defined = this.earlierLists?.get(key) ?? ++listsSeen;
      this.lists.set(key, this.defined);
    }
  }

  private skip(sticky: RegExp, offset: number): number {
    sticky.lastIndex = offset;
    sticky.test(this.text);
    return sticky.lastIndex;
  }
}
