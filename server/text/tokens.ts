import type { Span } from "./types";

export interface Token extends Span {
  /** A run of digits, a run of letters, any other character, or the end of the paragraph. */
  kind: "number" | "word" | "mark" | "end";
  text: string;
  /** No space parts it from the token before. */
  glued: boolean;
}

/** A value, and the index of the first token behind what it was read from. */
export interface Read<T> {
  value: T;
  next: number;
}

/** A longer run of letters is cut into several words, so that no pattern ever meets a huge one. */
const MAX_WORD_LENGTH = 80;

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

/** Latin letters, which is all that the three languages need. */
export function isLetter(code: number): boolean {
  if (code < 128) return (code | 32) >= 97 && (code | 32) <= 122;
  return code >= 0xc0 && code <= 0x24f && code !== 0xd7 && code !== 0xf7;
}

export function isCapitalised(word: string): boolean {
  const first = word.charAt(0);
  return first !== first.toLowerCase();
}

/**
 * Whether a text goes on across the empty line between two offsets. Rulings taken from HTML have one wherever italics
 * or a superscript began: "Art. 261⏎⏎bis StGB".
 */
export function runsOn(text: string, end: number, start: number): boolean {
  return (
    /[,(]/.test(text.charAt(end - 1)) || /^(?:[,.;:)\]]|\p{Ll}(?![.)] )|Abs\.)/u.test(text.slice(start, start + 4))
  );
}

/** The tokens of a clean text from one offset on, cut only as far as the grammar asks. */
export class Tokens {
  private readonly tokens: Token[] = [];

  constructor(
    readonly source: string,
    private offset: number = 0,
  ) {}

  /** The end of the last token that was cut. */
  get furthest(): number {
    return this.offset;
  }

  at(index: number): Token {
    const { tokens } = this;
    while (tokens.length <= index) {
      const last = tokens[tokens.length - 1];
      if (last?.kind === "end") return last;
      tokens.push(this.cut());
    }
    return tokens[index];
  }

  text(index: number): string {
    return this.at(index).text;
  }

  isNumber(index: number): boolean {
    return this.at(index).kind === "number";
  }

  /** Whether this token is `text`, with no space before it. */
  isGlued(index: number, text: string): boolean {
    const token = this.at(index);
    return token.glued && token.text === text;
  }

  /** The index behind this token if it is `text`, else the same index. */
  skip(index: number, text: string): number {
    return this.text(index) === text ? index + 1 : index;
  }

  /** The index of the first token that begins at or behind an offset, looking from the index `from`. */
  indexAt(offset: number, from = 0): number {
    let index = from;
    while (this.at(index).kind !== "end" && this.at(index).start < offset) index++;
    return index;
  }

  /** The source from token `first` up to, but without, token `next`. */
  slice(first: number, next: number): string {
    return this.source.slice(this.at(first).start, this.at(next - 1).end);
  }

  private cut(): Token {
    const { source, offset } = this;
    let start = offset;
    let lineBreaks = 0;
    let isHardBreak = false;
    for (; ; start++) {
      const code = source.charCodeAt(start);
      if (code === 10) lineBreaks++;
      else if (code === 0x2029) isHardBreak = true;
      else if (code !== 32 && code !== 9 && code !== 13 && code !== 11 && code !== 0x2028) break;
    }
    if (isHardBreak || start >= source.length || (lineBreaks > 1 && !runsOn(source, offset, start))) {
      return { kind: "end", text: "", start: offset, end: offset, glued: false };
    }
    const code = source.charCodeAt(start);
    const kind = isDigit(code) ? "number" : isLetter(code) ? "word" : "mark";
    let end = start + 1;
    if (kind === "number") while (isDigit(source.charCodeAt(end))) end++;
    if (kind === "word") while (isLetter(source.charCodeAt(end)) && end - start < MAX_WORD_LENGTH) end++;
    this.offset = end;
    return { kind, text: source.slice(start, end), start, end, glued: start === offset };
  }
}
