import type { Unread, UnreadPage } from "../../../law/types";
import type { Span } from "../../../text/types";
import type { Numbered } from "../../places/numbered";
import type { Footnote } from "../mask";

/** Characters side by side in one size: a word, or up to a line. In points from the top left corner of the upright page. */
export interface Run {
  text: string;
  x: number;
  /** The baseline. A raised run has a smaller `y` and `size` than its line. */
  y: number;
  width: number;
  /** The size of the font. */
  size: number;
  /** From 0 to 1, where the run was recognised in an image. */
  confidence?: number;
}

export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** A page as it is held for reading, however it is stored. */
export interface Page {
  /** From 1. */
  number: number;
  width: number;
  height: number;
  /** In any order. */
  runs: Run[];
  /** From these coordinates to those of the PDF, in which annotations are placed. */
  toPdf: Matrix;
  /** Why all or a part of its text is lacking. */
  unread?: UnreadPage;
  /** The words that run in another direction, such as a stamp along the edge. */
  sideways?: string;
}

/** The part of the text that one run gives, character for character. */
export interface Piece extends Span {
  page: number;
  run: Run;
  /** Where in the run's text it starts. */
  from: number;
}

/** What the layout makes of pages. */
export interface PdfText {
  pages: Page[];
  /** Plain text with an empty line behind each paragraph. Footnotes follow the paragraph that carries them. */
  text: string;
  /** In the order of the text. The span is that of the body. */
  footnotes: (Footnote & Span & { label: string })[];
  /** The numbers in the margins, which are no part of the text. */
  numbered: Numbered[];
  /** In the order of the text. */
  pieces: Piece[];
  /** The pages that were not read, each with a span that stands in its place. */
  unread: Unread[];
}

export interface PdfDocument extends PdfText {
  bytes: Buffer;
}

/** In the coordinates of a `Page`. */
export interface Box {
  page: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}
