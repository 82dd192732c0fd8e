import { MONTH } from "../dates";
import type { Steps } from "../steps";
import { Tokens } from "../tokens";
import type { Span } from "../types";
import type { Mask } from "./mask";

/** A line without its line break; `next` is where the following one starts. */
export interface Line extends Span {
  text: string;
  next: number;
}

export function* linesOf(source: string): Generator<Line> {
  let start = source.startsWith("\ufeff") ? 1 : 0;
  for (const { 0: lineBreak, index: end } of source.matchAll(/\r\n?|\n|$/g)) {
    yield { start, end, text: source.slice(start, end), next: end + lineBreak.length };
    start = end + lineBreak.length;
  }
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

/** In every format an empty line ends a paragraph. */
export function* markParagraphs(source: string, mask: Mask): Steps {
  for (const line of linesOf(source)) {
    if (isBlank(line.text)) mask.replaceByBreak(line.start, line.end);
    yield;
  }
}

/** Whether the `3.` at the start of a line is a day, wrapped there from `vom 3. März`. */
export function startsWithDate(text: string): boolean {
  const tokens = new Tokens(text);
  return tokens.isNumber(0) && tokens.text(1) === "." && MONTH.read(tokens, 2) !== undefined;
}

export function endOfLine(source: string, from: number): number {
  const lineBreak = /[\r\n]/g;
  lineBreak.lastIndex = from;
  return lineBreak.exec(source)?.index ?? source.length;
}

/** The match of a sticky expression at an offset, or "". */
export function matchAt(sticky: RegExp, source: string, offset: number): string {
  sticky.lastIndex = offset;
  return sticky.exec(source)?.[0] ?? "";
}
