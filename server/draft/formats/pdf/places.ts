import { PLACES } from "../../../messages/checks/report";
import { lastStartingBy } from "../../../text/spans";
import type { Span } from "../../../text/types";
import type { Location } from "../../places/location";
import type { Box, PdfText, Piece } from "./types";

const [ASCENT, DESCENT] = [0.85, 0.25];

export function locateInPdf({ pieces, footnotes }: PdfText, offset: number): Location {
  const page = pieces[Math.max(lastStartingBy(pieces, offset), 0)]?.page ?? 1;
  const note = footnotes[lastStartingBy(footnotes, offset)];
  const label = note && offset < note.end ? note.label : undefined;
  return {
    name: (locale) => `${PLACES[locale].page} ${page}${label ? `, ${PLACES[locale].footnote} ${label}` : ""}`,
    fields: label ? { footnote: /^\d+$/.test(label) ? Number(label) : label } : {},
    page,
  };
}

export function piecesOf({ pieces }: PdfText, { start, end }: Span): Piece[] {
  const touched = pieces.slice(Math.max(lastStartingBy(pieces, start), 0), lastStartingBy(pieces, end - 1) + 1);
  return touched.filter((piece) => piece.end > start);
}

/** One box for each line of a span. Within a run, all characters count as equally wide. */
export function boxesOf(pdf: PdfText, span: Span): Box[] {
  const boxes: Box[] = [];
  for (const { start, end, page, run, from } of piecesOf(pdf, span)) {
    const xOf = (offset: number): number => run.x + (run.width * (from + offset - start)) / run.text.length;
    const [left, right] = [xOf(Math.max(start, span.start)), xOf(Math.min(end, span.end))];
    const [top, bottom] = [run.y - ASCENT * run.size, run.y + DESCENT * run.size];
    const last = boxes.at(-1);
    if (
      last?.page === page &&
      left >= last.left &&
      Math.abs((top + bottom - last.top - last.bottom) / 2) < run.size * 0.7
    )
      Object.assign(last, { right, top: Math.min(top, last.top), bottom: Math.max(bottom, last.bottom) });
    else boxes.push({ page, left, top, right, bottom });
  }
  return boxes;
}
