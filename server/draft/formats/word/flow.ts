import { INVISIBLE } from "../../../text/clean";
import type { Span } from "../../../text/types";
import type { Numbered } from "../../places/numbered";
import type { Footnote } from "../mask";
import type { Look } from "./looks";
import { asPrinted, type Formatted } from "./printed";

export type NoteKind = "footnote" | "endnote";

export interface Place {
  /** Counts the body's paragraphs that have text, those in tables too. A note or a text box has its paragraph's. */
  paragraph: number;
  /** `label` is the note's number, or the sign that the writer gave it. */
  note?: { kind: NoteKind; label: string };
  box?: true;
  margin?: "header" | "footer";
  /** For a note or a text box: its mark in the body. For a header or footer: the body's first words. */
  anchor?: Span;
}

/** `label` has its signs: `5.`, `[5]`. The lists of one level are alike, since a writer may chain several by hand. */
export type Automatic = Pick<Numbered, "label" | "list">;

/** What a paragraph's settings say of it. */
export interface Role {
  /** The automatic number that is printed before it. */
  number?: Automatic;
  isHeading?: boolean;
  /** The names of its style, and of those on which that is based. */
  styles?: string[];
}

export type Paragraph = Span & Role & { place: Place };

/** What the text lacks. The span stands in its place. */
export interface LeftOut extends Span {
  kind: "hidden" | "comment" | "field" | "document";
  /** For another document, its name. */
  words: string;
}

/** What is read from a word processor's file. */
export interface FlowText {
  /** Plain text with an empty line behind each paragraph. Notes and text boxes follow the paragraph that carries them. */
  text: string;
  footnotes: Footnote[];
  paragraphs: Paragraph[];
  leftOut: LeftOut[];
}

/** Of the comments that Consid writes. */
export const AUTHOR = "Consid";

const PARAGRAPH_END = "\n\n";

/** Joins the words that a reader of Word or OpenDocument finds into one text. */
export class Flow {
  readonly done: FlowText = { text: "", footnotes: [], paragraphs: [], leftOut: [] };
  /** Of the open paragraph. */
  role: Role = {};
  private line = "";
  private formatted: Formatted[] = [];
  /** The notes and text boxes of the open paragraph. */
  private carried: ((host: Place) => void)[] = [];
  private paragraphCount = 0;

  /** A field that counts is the paragraph's number if it stands first, unlike that of "Beilage 3". */
  count(number: string | undefined): void {
    if (number !== undefined && this.line.length < 20 && !/\p{L}{3}|\d/u.test(this.line))
      this.role.number = { label: number, list: "field" };
  }

  add(words: string, look?: Omit<Look, "hidden">): Span {
    const from = this.line.length;
    this.line += words;
    if (look) this.formatted.push({ ...look, start: from, end: this.line.length });
    return { start: this.done.text.length + from, end: this.done.text.length + this.line.length };
  }

  leaveOut(kind: LeftOut["kind"], words: string, span: Span): void {
    const last = this.done.leftOut.at(-1);
    // Hidden text is split into runs like any other.
    if (kind === "hidden" && last?.kind === kind && last.end === span.start)
      Object.assign(last, { words: last.words + words, end: span.end });
    else this.done.leftOut.push({ ...span, kind, words });
  }

  /** `read` is called behind the open paragraph. */
  carryBox(anchor: Span, read: (place: Place) => void): void {
    this.carried.push((host) => read({ box: true, anchor, ...host }));
  }

  carryNote(note: Place["note"], mark: Span, read: (place: Place, host: Place) => void): void {
    this.carried.push((host) => {
      const start = this.done.text.length;
      read({ paragraph: host.paragraph, note, anchor: host.anchor ?? mark }, host);
      const end = this.done.text.length - PARAGRAPH_END.length;
      this.done.footnotes.push({ mark, body: end > start ? { start, end } : undefined });
    });
  }

  /** Without a place, it is the body's next. */
  endParagraph(given?: Place): void {
    const { done, carried, line, role } = this;
    this.role = {};
    // A Randziffer may stand alone in a frame or a cell.
    if (line === "" && !role.number) return;
    const beside = given?.box && !given.margin ? numberAlone(line, role) : undefined;
    const host = beside ? done.paragraphs.findLast(({ place }) => !place.anchor) : undefined;
    if (host && beside) host.number ??= { label: beside, list: "margin" };
    if (!given && /[^\s\u2060\ufffc]/.test(line)) this.paragraphCount++;
    const place = given ?? { paragraph: Math.max(this.paragraphCount, 1) };
    const start = done.text.length;
    done.paragraphs.push({ start, end: start + line.length, place, ...role });
    if (line !== "")
      done.text += (host ? INVISIBLE.repeat(line.length) : asPrinted(line, this.formatted)) + PARAGRAPH_END;
    [this.line, this.formatted, this.carried] = ["", [], []];
    for (const read of carried) read(place);
  }
}

function numberAlone(line: string, { number }: Role): string | undefined {
  return line.trim() === "" ? number?.label : /^\s*(\d{1,4}\.?)\s*$/.exec(line)?.[1];
}

/** The first words of the body, where a comment on the whole file stands. */
export function openingOf({ text, pieces }: { text: string; pieces: Span[] }): Span {
  const { start, end } = pieces.find((each) => /[^\s\u2060\ufffc]/.test(text.slice(each.start, each.end))) ?? {
    start: 0,
    end: 1,
  };
  return { start, end };
}

/** Of a list's label, in which % stands for a letter or a Roman numeral. `2.1` goes on from `2.`, unlike a `1.` below it. */
export function automatic(label: string, depth: number): Automatic | undefined {
  if (!/\d/.test(label) || label.includes("%")) return undefined;
  return { label, list: depth === 0 || /\d\.\d/.test(label) ? undefined : `level ${depth}` };
}
