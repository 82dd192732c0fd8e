// Where in the body of a word processor's file a comment stands.
import type { FlowText } from "../draft/formats/word/flow";
import { UserError } from "../errors";
import { lastStartingBy } from "../text/spans";
import type { Span } from "../text/types";

export interface Comment extends Span {
  paragraphs: string[];
}

/**
 * Where a comment on a note, a text box or a header goes instead. Word allows none in the last two, and LibreOffice 7.4 does not
 * open a file that has one in a footnote.
 */
export function anchorOf({ paragraphs }: FlowText, offset: number): Span | undefined {
  return paragraphs[lastStartingBy(paragraphs, offset)]?.place.anchor;
}

/** The comments with their spans in the body, and the pieces in which those start and end. */
export function placed<Piece extends Span>(
  document: FlowText & { pieces: Piece[] },
  comments: Comment[],
): (Comment & { first: Piece; last: Piece })[] {
  const { pieces } = document;
  if (comments.length > 0 && pieces.length === 0)
    throw new UserError(
      "The file's body has no text on which a comment could stand. Use --html for a report.",
      "draft-file",
    );
  return comments.map((comment) => {
    const span = anchorOf(document, comment.start) ?? comment;
    const [first, last] = [span.start, Math.max(span.start, span.end - 1)].map(
      (at) => pieces[Math.max(lastStartingBy(pieces, at), 0)],
    );
    // A formula and an embedded document stand in no piece, so their comments go on the words beside them.
    const isInside = span.start < first.end && last.start < span.end;
    const [start, end] = isInside
      ? [Math.max(span.start, first.start), Math.min(span.end, last.end)]
      : [first.start, last.end];
    return { ...comment, first, last, start, end };
  });
}

/** As word processors date a comment. */
export function localTime(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
