import { PARAGRAPH_BREAK } from "../clean";
import type { Steps } from "../steps";
import { endOfLine, linesOf, markParagraphs, matchAt, startsWithDate } from "./lines";
import type { Mask } from "./mask";

const MARKUP =
  /https?:\/\/[^\s<>)\]]+|\/[/*]|`+|\\u\{[\da-fA-F]{1,4}\}|\\[^\r\n]?|#(?:[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*){0,8}|(?=[({[]))|[[\]*_~$]|---?|-\?|<[\w:.-]{1,80}>|(?<!\w)@[\w:-]{1,80}/g;
const CODE = /\/[/*]|`+|"(?:[^"\\\n]|\\.){0,2000}"|[()[\]{}\n]/g;
const STATEMENT = /^#(?:set|let|show|import|include)$/;
const BLOCK = /^#(?:heading|par|block|align|list|enum|table|grid|figure|pagebreak|parbreak|box|rect)$/;
const HEADING = /^[ \t]{0,40}={1,9}[ \t]/;
const ITEM = /^[ \t]{0,40}(?:[-+/]|\d{1,3}\.)[ \t]/;
const MATH = /[^$]{1,500}\$/y;
const SYMBOLS: ReadonlyMap<string, string> = new Map(
  Object.entries({ "~": " ", "--": "–", "---": "—", "#sym.section": "§", "#sym.space.nobreak": " ", "#h": " " }),
);

/** An open bracket, or a statement, which the end of its line closes. */
interface Frame {
  kind: "content" | "literal" | "code" | "statement";
  /** The function that the bracket belongs to, and where its call starts. */
  callee: string;
  callStart: number;
  /** Behind the opening bracket. */
  start: number;
}

export function* maskTypst(source: string, mask: Mask): Steps {
  yield* markParagraphs(source, mask);
  for (const { start, end, text } of linesOf(source)) {
    const heading = HEADING.exec(text);
    const marker = heading ?? (startsWithDate(text) ? null : ITEM.exec(text));
    if (marker) mask.replaceByBreak(start, start + marker[0].length);
    if (heading) mask.replaceByBreak(end, end);
    yield;
  }
  yield* new Reader(source, mask).run();
}

/** Typst nests markup in code and code in markup, so this follows both with one stack. */
class Reader {
  private readonly frames: Frame[] = [];
  /** How many statements are open. Even their content blocks are templates rather than text. */
  private statements = 0;

  constructor(
    private readonly source: string,
    private readonly mask: Mask,
  ) {}

  *run(): Steps {
    const { source, mask, frames } = this;
    for (let offset = 0; offset < source.length; ) {
      const kind = frames.at(-1)?.kind;
      const inCode = kind === "code" || kind === "statement";
      const isHidden = this.statements > 0;
      const events = inCode ? CODE : MARKUP;
      events.lastIndex = offset;
      const { 0: found, index: start } = events.exec(source) ?? { 0: "", index: source.length };
      if (inCode) mask.hide(offset, start + found.length);
      const end = found
        ? (this.skipOpaque(found, start) ?? (inCode ? this.readCode(found, start) : this.readMarkup(found, start)))
        : start;
      if (isHidden) mask.hide(offset, end);
      if (found === "\n" && kind === "statement") mask.replaceByBreak(start, end);
      offset = end;
      yield;
    }
  }

  /** Comments and raw text. */
  private skipOpaque(found: string, start: number): number | undefined {
    const { source, mask } = this;
    if (found[0] === "`") {
      const close = found.length === 2 ? start : source.indexOf(found, start + found.length);
      // A single backtick that is never closed is a typing error; a fence runs to the end.
      const end = close >= 0 ? close + found.length : found.length === 1 ? start + 1 : source.length;
      if (found.length > 2) mask.replaceByBreak(start, end);
      else mask.replaceByObject(start, end);
      return end;
    }
    if (found !== "//" && found !== "/*") return undefined;
    const end = found === "//" ? endOfLine(source, start) : endOfComment(source, start);
    mask.hide(start, end);
    return end;
  }

  private readCode(found: string, start: number): number {
    const { frames } = this;
    const top = frames[frames.length - 1];
    const end = start + found.length;
    if (found === "(" || found === "{") frames.push({ ...top, kind: "code", start: end });
    else if (found === "[") {
      frames.push({ ...top, kind: "content", start: end });
      if (top.callee !== "#footnote") this.mask.replaceByBreak(start, end);
    } else if (top.kind === "statement") {
      if (found === "\n" || found === "]") {
        frames.pop();
        this.statements--;
        // The bracket closes the block in which the statement stands.
        if (found === "]") return start;
      }
    } else if (found === ")" || found === "}") {
      frames.pop();
      const kind = frames.at(-1)?.kind;
      if (kind !== "code" && kind !== "statement") return this.openArguments(top.callee, top.callStart, end);
    }
    return end;
  }

  private readMarkup(found: string, start: number): number {
    const { source, mask, frames } = this;
    let end = start + found.length;
    if (found[0] === "#") {
      mask.replace(start, end, SYMBOLS.get(found) ?? (BLOCK.test(found) ? PARAGRAPH_BREAK : ""));
      if (!STATEMENT.test(found)) return this.openArguments(found, start, end);
      frames.push({ kind: "statement", callee: found, callStart: start, start: end });
      this.statements++;
    } else if (found === "[") {
      frames.push({ kind: "literal", callee: "", callStart: start, start: end });
    } else if (found === "]") {
      return this.closeContent(start);
    } else if (found[0] === "\\") {
      const character = found.length > 2 ? String.fromCharCode(Number.parseInt(found.slice(3), 16)) : (found[1] ?? " ");
      mask.replace(start, end, character);
    } else if (found === "$" || found[0] === "h" || found[0] === "@") {
      end = found === "$" ? end + matchAt(MATH, source, end).length : start + found.replace(/[.,;:!?]$/, "").length;
      mask.replaceByObject(start, end);
    } else if (found !== "_" || !/^[A-Z]_\d$/.test(source.slice(start - 1, end + 1))) {
      mask.replace(start, end, SYMBOLS.get(found) ?? "");
    }
    return end;
  }

  /** Arguments follow a call with no space between. */
  private openArguments(callee: string, callStart: number, offset: number): number {
    const bracket = this.source[offset];
    if (bracket !== "(" && bracket !== "[" && (bracket !== "{" || callee !== "#")) return offset;
    this.mask.hide(offset, offset + 1);
    this.frames.push({ kind: bracket === "[" ? "content" : "code", callee, callStart, start: offset + 1 });
    return offset + 1;
  }

  private closeContent(close: number): number {
    const { source, mask, frames } = this;
    const frame = frames.pop();
    if (frame?.kind !== "content") return close + 1;
    const isArgument = frames.at(-1)?.kind === "code";
    if (frame.callee === "#footnote" && this.statements === 0) {
      const end = isArgument && source[close + 1] === ")" ? close + 2 : close + 1;
      // Of several blocks in one call only the first has the call before it.
      const start = (mask.footnotes.at(-1)?.mark.start ?? -1) === frame.callStart ? frame.start - 1 : frame.callStart;
      mask.addInlineFootnote({ start, end }, { start: frame.start, end: close });
    } else {
      mask.replace(close, close + 1, isArgument || BLOCK.test(frame.callee) ? PARAGRAPH_BREAK : "");
    }
    return close + 1;
  }
}

/** Block comments nest. */
function endOfComment(source: string, start: number): number {
  const delimiters = /\/\*|\*\//g;
  delimiters.lastIndex = start;
  let depth = 0;
  for (let found = delimiters.exec(source); found; found = delimiters.exec(source)) {
    depth += found[0] === "/*" ? 1 : -1;
    if (depth === 0) return delimiters.lastIndex;
  }
  return source.length;
}
