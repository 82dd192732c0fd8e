import { dayOf } from "../../citations/dates";
import type { DraftFormat } from "../../law/types";
import type { Span } from "../../text/types";
import { endOfFrontMatter } from "../formats/markdown";

/** Where a draft names its day. `day` is undefined if no date stands there. */
export interface StatedDay extends Span {
  written: string;
  day: string | undefined;
}

const HEAD = 4000;
const LINE = /^[ \t\ufeff%/]{0,8}["']?as[-_]?of["']?[ \t]*[:=](.*)$/im;
/** LaTeX and Typst have comments for a front matter, and plain text has its first lines. */
const OPENING: Record<Exclude<DraftFormat, "markdown">, RegExp> = {
  latex: /^(?:\s*%.*)*/,
  typst: /^(?:\s*\/\/.*)*/,
  plaintext: /^(?:\s*(?:as-of|canton):.*)*/i,
};

/** The text up to the end of its front matter. */
export function frontMatterOf(text: string, format: DraftFormat): string {
  const head = text.slice(0, HEAD).replace(/\r(?!\n)/g, "\n");
  const end = format === "markdown" ? endOfFrontMatter(head) : OPENING[format].exec(head)?.[0].length;
  return head.slice(0, end ?? 0);
}

/** `as-of: 2024-12-01` in the front matter. */
export function statedDay(text: string, format: DraftFormat): StatedDay | undefined {
  const line = LINE.exec(frontMatterOf(text, format));
  const written = line?.[1].replace(/\s#.*|["']/g, "").trim();
  if (!line || !written) return undefined;
  return { start: line.index, end: line.index + line[0].length, written, day: dayOf(written) };
}
