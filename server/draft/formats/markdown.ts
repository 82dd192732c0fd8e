// Markdown's blocks, from @lezer/markdown with Pandoc's footnotes, lists and tables added.
import { type SyntaxNode, type Tree, TreeFragment } from "@lezer/common";
import { type BlockContext, parser as commonMark, type Line as ParserLine } from "@lezer/markdown";
import type { Steps } from "../../text/steps";
import type { Span } from "../../text/types";
import { commonEnds } from "../pieces";
import { endsInCitation, isBlank, linesOf, startsWithDate } from "./lines";
import { maskInlines } from "./markdown-inline";
import type { Mask, Syntax } from "./mask";

const FRONT_MATTER = /^\ufeff?(?:---|\+\+\+)[ \t]*\r?\n/;
const SETTING = /^(?:["']?[\p{L}\d_.-]+["']?\s*[:=]|[\s#[\]-]|$)/u;
/** More tildes than a fence takes are a line that she has drawn. */
const DRAWN_LINE = /(?<!~)~{6,}(?= *$)/gm;
/** The parser's work grows with the square of the depth. */
const TOO_DEEP = /^[ \t]*(?:(?:>|[-*+][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]\s]{1,80}\]:)[ \t]*){20}/gm;
const NOTE_DEFINITION = /^\[\^([^\]\s]{1,80})\]:[ \t]*/;
const LINK_DEFINITION = /^\[([^\]]{1,200})\]:\s*<?(?:\w+:|[./#]|www\.)\S/;
/** Also the borders of tables, and the fences of Pandoc's divisions. */
const RULE = /^\s{0,40}(?:[-=*_~`+|:][-=*_~`+|: \t]{2,}|(?::{3,}|`{3,}|~{3,}) ?(?:\{[^{}]*\}|[\w-]+)[ :]*)$/;
/** Pandoc's further markers of lists and definitions, and those that are indented too far for CommonMark. */
const ITEM =
  /^\s{0,40}(?:[-*+:~]|\(?(?:[a-z]{1,2}|[IVX]{1,4}|[ivx]{1,4}|\d{1,3}|@[\w-]*)\)|[a-z#]\.(?=\s\s|\t)|#\.)\s+/;
const FIRST_ITEM = /^\s{0,40}(?:[a-z]|[IVX]{1,4}|[ivx]{1,4})\.\s+(?!\p{L}\.)/u;
const ATTRIBUTES = /[ \t]\{[#.-][^{}]*\}[ \t]*$/;
const TEXT_BLOCK = /^(?:Paragraph|HTMLBlock|CommentBlock|ProcessingInstructionBlock|SetextHeading\d)$/;

const startsNote = ({ text, pos }: ParserLine): RegExpExecArray | null =>
  NOTE_DEFINITION.exec(text.slice(pos, pos + 100));

const parser = commonMark.configure({
  // A lawyer indents a quotation or a further paragraph, and never code.
  remove: ["IndentedCode"],
  defineNodes: [
    "NoteMark",
    {
      name: "Note",
      block: true,
      composite(_: BlockContext, line: ParserLine): boolean {
        if (line.next >= 0 && line.indent < line.baseIndent + 4) return false;
        line.moveBaseColumn(line.baseIndent + 4);
        return true;
      },
    },
  ],
  parseBlock: [
    {
      name: "Note",
      before: "LinkReference",
      parse(context, line) {
        const mark = startsNote(line)?.[0];
        if (!mark) return false;
        const start = context.lineStart + line.pos;
        context.startComposite("Note", line.pos);
        context.addElement(context.elt("NoteMark", start, start + mark.length));
        line.moveBase(line.pos + mark.length);
        return null;
      },
      endLeaf: (_, line) => startsNote(line) !== null,
    },
  ],
  // The parser's own inline pass cannot be interrupted within a paragraph, and is quadratic in some.
  parseInline: [{ name: "None", before: "Escape", parse: (context) => context.end }],
});

export function* maskMarkdown(source: string, mask: Mask, earlier?: Syntax): Steps {
  const start = endOfFrontMatter(source);
  mask.hide(0, start);
  // The parser knows one line end and one space.
  const plain = " ".repeat(start) + source.slice(start).replace(/[\r\ufeff\u00a0\u2000-\u200a\u202f]/g, " ");
  let text = plain.replace(DRAWN_LINE, asRule).replace(TOO_DEEP, asRule);
  let tree = yield* parse(text, earlier);
  mask.syntax = { text, tree };
  const last = tree.resolveInner(text.length, -1);
  const open = [last, last.parent].find((node) => node?.name === "FencedCode" && !isClosed(node));
  if (open) {
    // A fence that nothing closes would make code of all that follows.
    text = text.slice(0, open.from) + text.slice(open.from).replace(/`{3,}|~{3,}/g, asRule);
    tree = yield* parse(text, mask.syntax);
  }

  const notes = new Map<string, Span>();
  const links = new Set<string>();
  const cursor = tree.cursor();
  while (cursor.next()) {
    const { name, from, to } = cursor;
    if (name === "QuoteMark") mask.hide(from, from + 1);
    else if (name === "ListMark") {
      const box = /^ \[[ xX]\] /.test(text.slice(to, to + 5)) ? 4 : 0;
      if (!isWrapped(text, from)) mask.replaceByBreak(from, to + box);
    } else if (name === "HeaderMark" || name === "HorizontalRule") mask.replaceByBreak(from, to);
    else if (name.startsWith("ATXHeading")) {
      const attributes = ATTRIBUTES.exec(text.slice(Math.max(from, to - 80), to))?.[0] ?? "";
      mask.replaceByBreak(to - attributes.length, to);
    } else if (name === "Note") {
      const [mark, label] = NOTE_DEFINITION.exec(text.slice(from, from + 200).trimStart()) ?? ["", ""];
      const body = text.indexOf(mark, from) + mark.length;
      const end = Math.max(body, from + text.slice(from, to).trimEnd().length);
      if (!notes.has(label)) notes.set(label, { start: body, end });
    } else if (name === "NoteMark") mask.replaceByBreak(from, to);
    else if (name === "LinkReference") {
      const label = LINK_DEFINITION.exec(text.slice(from, to))?.[1];
      if (label) {
        links.add(label.toLowerCase());
        mask.replaceByBreak(from, to);
      }
    } else if (name === "FencedCode" && isClosed(cursor.node)) {
      mask.replaceByBreak(from, to);
    } else if (name === "FencedCode" || TEXT_BLOCK.test(name)) yield* maskLines(text, mask, from, to);
    yield;
  }
  yield* maskInlines(mask.toString(), mask, notes, links);
}

/** A letter may also begin with a rule. */
export function endOfFrontMatter(source: string): number {
  const opening = FRONT_MATTER.exec(source)?.[0].length;
  if (opening === undefined) return 0;
  for (const { start, end, text } of linesOf(source.slice(opening))) {
    if (/^(?:---|\.\.\.|\+\+\+)\s*$/.test(text)) return opening + end;
    if (!SETTING.test(text) || (start === 0 && isBlank(text))) break;
  }
  return 0;
}

function* parse(text: string, earlier?: Syntax): Steps<Tree> {
  let kept: readonly TreeFragment[] = [];
  if (earlier) {
    const { head, tail } = commonEnds(earlier.text, text);
    const change = { fromA: head, toA: earlier.text.length - tail, fromB: head, toB: text.length - tail };
    kept = TreeFragment.applyChanges(TreeFragment.addTree(earlier.tree), [change]);
  }
  for (const running = parser.startParse(text, kept); ; yield) {
    const tree = running.advance();
    if (tree) return tree;
  }
}

function isClosed(code: SyntaxNode): boolean {
  return code.getChildren("CodeMark").length === 2;
}

/** To the parser these are plain characters, and to `maskLines` a rule. */
function asRule(markers: string): string {
  return ":".repeat(markers.length);
}

/** Whether what looks like the marker of an item is a number or a letter from the end of the line before. */
function isWrapped(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 60), offset);
  if (/[-*+]/.test(text[offset])) return false;
  return endsInCitation(before) || (/\p{L}\s*$/u.test(before) && startsWithDate(text.slice(offset, offset + 30)));
}

/** What CommonMark takes for the lines of a paragraph. */
function* maskLines(text: string, mask: Mask, from: number, to: number): Steps {
  for (const line of linesOf(text.slice(from, to))) {
    const start = from + line.start;
    const item = ITEM.exec(line.text) ?? (line.start === 0 ? FIRST_ITEM.exec(line.text) : null);
    if (RULE.test(line.text)) mask.replaceByBreak(start, from + line.end);
    else if (item && !isWrapped(text, start + item[0].search(/\S/))) mask.replaceByBreak(start, start + item[0].length);
    else if (/^\s{0,40}\|/.test(line.text)) {
      for (const { index } of line.text.matchAll(/(?<!\\)\|/g)) mask.replaceByBreak(start + index, start + index + 1);
    }
    yield;
  }
}
