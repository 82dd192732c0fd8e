// A pointer such as `a.a.O.` depends on all that is read before it, so this goes over the whole draft after each edit.
import type { Citation, RulingCitation } from "../../law/types";
import { lastStartingBy } from "../../text/spans";
import type { Steps } from "../../text/steps";
import type { Span } from "../../text/types";
import { Antecedents } from "./antecedents";
import { findPointers, type Pointer } from "./pointers";

/** A draft whose written citations have been read. */
interface Scanned {
  citations: Citation[];
  /** What was cleaned, and the clean text. */
  cleaned: { text: string };
  found: { text: string };
  locate(span: Span): Span;
}

type Footnote = { mark: Span; body?: Span };

/** A text with each footnote in brackets at its mark, as a reader meets it. */
interface ReadingOrder {
  text: string;
  notes: Span[];
  /** Where an offset of the draft has gone. */
  place(offset: number): number;
}

/** The scan's citations, and those that its pointers make. `isAntecedent` leaves out what no pointer can mean. */
export function* withBackReferences(
  scan: Scanned,
  footnotes: readonly Footnote[] = [],
  isAntecedent: (citation: Citation) => boolean = () => true,
): Steps<Citation[]> {
  const { citations, cleaned, found, locate } = scan;
  const rulings = citations.filter((each): each is RulingCitation => each.kind === "ruling" && isAntecedent(each));
  const pointers = (rulings.length > 0 ? yield* findPointers(found.text) : [])
    .map((each) => ({ ...each, ...locate(each), places: each.places.map((place) => ({ ...place, ...locate(place) })) }))
    .filter((each) => {
      const last = citations[lastStartingBy(citations, (each.places.at(-1) ?? each).end - 1)];
      return !last || last.end <= each.start;
    });
  if (pointers.length === 0) return citations;
  yield;

  const { text, notes, place } = inReadingOrder(cleaned.text, footnotes);
  const antecedents = new Antecedents(text, notes);
  const placed = ({ start, end }: Span): Span => ({ start: place(start), end: place(end - 1) + 1 });
  const inOrder = [...rulings, ...pointers]
    .map((each) => ({ each, at: place(each.start) }))
    .sort((a, b) => a.at - b.at);
  const added: RulingCitation[] = [];
  for (const { each, at } of inOrder) {
    const meant = "kind" in each ? [each] : citationsOf(each, antecedents.of(each, at));
    for (const citation of meant) antecedents.add(citation, placed(citation));
    if (!("kind" in each)) added.push(...meant);
    yield;
  }
  return [...citations, ...added].sort((a, b) => a.start - b.start);
}

function citationsOf(pointer: Pointer, antecedent: ReturnType<Antecedents["of"]>): RulingCitation[] {
  if (!antecedent) return [];
  const { ruling, court, date, consideration, unpublished } = antecedent.citation;
  // `ebd.` alone means the very place.
  const same = pointer.noun === undefined ? { consideration, unpublished } : {};
  const places = pointer.places.length > 0 ? pointer.places : [{ start: pointer.start, end: pointer.end, ...same }];
  const back = { rivals: antecedent.rivals, mayBeLower: antecedent.mayBeLower };
  return places.map((place) => ({
    ...place,
    kind: "ruling",
    canonical: place.consideration ? `${ruling} E. ${place.consideration}` : ruling,
    court,
    ruling,
    date,
    back,
  }));
}

function inReadingOrder(source: string, footnotes: readonly Footnote[]): ReadingOrder {
  const marks = new Map(footnotes.flatMap(({ mark, body }) => (body ? [[body.start, { mark, body }] as const] : [])));
  const edges = [...marks.values()].flatMap(({ mark, body }) => [mark.start, body.start, body.end]);
  const cuts = [...new Set([0, ...edges, source.length])].sort((a, b) => a - b);
  const parts = cuts.slice(0, -1).map((start, index) => {
    const end = cuts[index + 1];
    const mark = end === marks.get(start)?.body.end ? marks.get(start)?.mark : undefined;
    return { start, end, isNote: mark !== undefined, rank: mark ? mark.start - 0.5 : start, shift: 0 };
  });
  const notes: Span[] = [];
  let text = "";
  for (const part of parts.toSorted((a, b) => a.rank - b.rank)) {
    const words = source.slice(part.start, part.end);
    const start = text.length + Number(part.isNote);
    part.shift = start - part.start;
    text += part.isNote ? `(${words})` : words;
    if (part.isNote) notes.push({ start, end: start + words.length });
  }
  return { text, notes, place: (offset) => offset + parts[lastStartingBy(parts, offset)].shift };
}
