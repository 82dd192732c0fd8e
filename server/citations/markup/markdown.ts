import { PARAGRAPH_BREAK } from "../clean";
import type { Steps } from "../steps";
import type { Span } from "../types";
import { isBlank, type Line, linesOf, matchAt, startsWithDate } from "./lines";
import type { Mask } from "./mask";

const FRONT_MATTER = /^\ufeff?(?:---|\+\+\+)[ \t]*\r?\n(?=[\w"'#[-])/;
const FRONT_MATTER_END = /^(?:---|\.\.\.|\+\+\+)[ \t]*$/m;
const QUOTE = /^(?: {0,3}> ?){1,20}/;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^ {0,3}#{1,6}(?:[ \t]|$)/;
const RULE = /^ {0,3}(?:[-=*_] ?){3}[-=*_ \t]*$|^[ \t]{0,8}\|?[ :]{0,4}-[-|: \t]*$/;
const ITEM = /^[ \t]{0,40}(?:[-*+]|(\d{1,3})[.)]|[a-z]\))[ \t]+(?:\[[ xX]\] )?/;
const NOTE_DEFINITION = /^ {0,3}\[\^([^\]\s]{1,80})\]:[ \t]*/;
const LINK_DEFINITION = /^ {0,3}\[[^\]]{1,200}\]:[ \t]*<?(?:\w+:|[./#])\S/;
const INDENTED = /^(?: {4}|\t)/;

const INLINE =
  /\\[!-/:-@[-`{-~]|`+|<!--|<\/?[a-zA-Z][^<>\n]{0,300}>|\[\^[^\]\s]{1,80}\]|[\^!]?\[|\]|\*+|_+|~~|\^[a-z]{1,14}\^|&#?\w{1,8};|https?:\/\/[^\s<>)\]]+|\\(?=\r?\n)|\u2029/g;
const LINK_TARGET = /\((?:[^\s()]|\([^\s()]{0,100}\)){0,2000}(?: "[^"\n]{0,300}")?\)|\[[^[\]^\n]{0,80}\]/y;
const FOOTNOTE_DIGITS = /<sup>\d{1,4}<\/sup>/y;
const BLOCK_TAG = /^<\/?(?:p|div|li|ul|ol|h[1-6]|t[dhr]|table|blockquote)\b/;
const ENTITIES: ReadonlyMap<string, string> = new Map(
  Object.entries({ nbsp: " ", thinsp: " ", "#160": " ", "#8239": " ", shy: "", sect: "§", amp: "&", ndash: "–" }),
);
const MAX_CODE_SPAN = 1000;

export function* maskMarkdown(source: string, mask: Mask): Steps {
  const notes = yield* maskBlocks(source, mask);
  yield* maskInlines(mask.toString(), mask, notes);
}

/** Returns the footnotes' bodies by label. */
function* maskBlocks(source: string, mask: Mask): Steps<Map<string, Span>> {
  const notes = new Map<string, Span>();
  let skipTo = endOfFrontMatter(source);
  let fence: string | undefined;
  let note: Span | undefined;
  let inList = false;
  let inParagraph = false;
  const lastCommentEnd = source.lastIndexOf("-->");
  mask.hide(0, skipTo);

  for (const whole of linesOf(source)) {
    yield;
    if (whole.start < skipTo) continue;
    const line = withoutQuoteMarks(whole, mask);
    const { start, end, text } = line;
    const followsText = inParagraph;
    inParagraph = false;

    if (fence) {
      if (text.trimStart().startsWith(fence) && /^[`~]+$/.test(text.trim())) fence = undefined;
      mask.replaceByBreak(start, end);
      continue;
    }
    if (isBlank(text)) {
      mask.replaceByBreak(start, end);
      continue;
    }
    const isIndented = INDENTED.test(text);
    if (!followsText && !/^[ \t]/.test(text)) inList = false;
    if (!followsText && !isIndented) note = undefined;

    fence = FENCE.exec(text)?.[1];
    const isCode = isIndented && !followsText && !inList && !note;
    if (fence || isCode || RULE.test(text) || LINK_DEFINITION.test(text.replace(/^ *\[\^/, ""))) {
      mask.replaceByBreak(start, end);
      continue;
    }
    const comment = text.indexOf("<!--");
    if (comment >= 0 && start + comment < lastCommentEnd && isBlank(text.slice(0, comment))) {
      // What looks like a fence or a heading inside a comment is neither.
      skipTo = source.indexOf("-->", start + comment);
    }

    const definition = NOTE_DEFINITION.exec(text);
    const heading = HEADING.exec(text);
    const item = ITEM.exec(text);
    // As in CommonMark, only the number 1 starts a list in the middle of a paragraph.
    const isWrapped = followsText && item?.[1] !== undefined && (startsWithDate(text) || (!inList && item[1] !== "1"));
    if (definition) {
      mask.replaceByBreak(start, start + definition[0].length);
      note = { start: start + definition[0].length, end };
      if (!notes.has(definition[1])) notes.set(definition[1], note);
    } else if (heading) {
      note = undefined;
      mask.replaceByBreak(start, start + heading[0].length);
      const suffix = /[ \t](?:#+|\{[#.-][^{}]*\})[ \t]*$/.exec(text.slice(heading[0].length).slice(-80))?.[0] ?? "";
      mask.replaceByBreak(end - suffix.length, end);
      continue;
    } else if (item && !isWrapped) {
      if (!isIndented) note = undefined;
      inList = true;
      mask.replaceByBreak(start, start + item[0].length);
    } else if (/^ {0,3}\|/.test(text)) {
      for (const { index } of text.matchAll(/(?<!\\)\|/g)) mask.replaceByBreak(start + index, start + index + 1);
    }
    if (note) note.end = start + text.trimEnd().length;
    inParagraph = true;
  }
  return notes;
}

function endOfFrontMatter(source: string): number {
  const opening = FRONT_MATTER.exec(source)?.[0].length;
  const closing = opening === undefined ? null : FRONT_MATTER_END.exec(source.slice(opening));
  return opening !== undefined && closing ? opening + closing.index + closing[0].length : 0;
}

function withoutQuoteMarks(line: Line, mask: Mask): Line {
  const length = QUOTE.exec(line.text)?.[0].length ?? 0;
  if (length === 0) return line;
  mask.hide(line.start, line.start + length);
  return { ...line, start: line.start + length, text: line.text.slice(length) };
}

function* maskInlines(text: string, mask: Mask, notes: Map<string, Span>): Steps {
  const brackets: Span[] = [];
  const lastCommentEnd = text.lastIndexOf("-->");
  const events = new RegExp(INLINE);
  for (let event = events.exec(text); event; event = events.exec(text)) {
    const { 0: found, index: start } = event;
    let end = start + found.length;
    if (found === PARAGRAPH_BREAK) {
      brackets.length = 0;
    } else if (found[0] === "\\") {
      // Nobody escapes a comma, but Pandoc's users borrow TeX's thin space.
      if (found === "\\,") mask.replace(start, end, " ");
      else mask.hide(start, start + 1);
    } else if (found[0] === "`") {
      const close = endOfCodeSpan(text, end, found);
      if (close > end) mask.replaceByObject(start, close);
      end = close;
    } else if (found === "<!--") {
      if (end <= lastCommentEnd) {
        end = text.indexOf("-->", end) + 3;
        if (text.slice(start, end).includes(PARAGRAPH_BREAK)) mask.replaceByBreak(start, end);
        else mask.hide(start, end);
      }
    } else if (found[0] === "<") {
      end = Math.max(end, start + matchAt(FOOTNOTE_DIGITS, text, start).length);
      mask.replace(start, end, BLOCK_TAG.test(found) ? PARAGRAPH_BREAK : found.startsWith("<br") ? " " : "");
    } else if (found.startsWith("[^")) {
      const label = found.slice(2, -1);
      mask.hide(start, end);
      mask.footnotes.push({ mark: { start, end }, body: notes.get(label) });
      notes.delete(label);
    } else if (found.endsWith("[")) {
      brackets.push({ start, end });
    } else if (found === "]") {
      const open = brackets.pop();
      if (open) end = closeBracket(text, mask, open, start);
    } else if (found[0] === "&") {
      const character = ENTITIES.get(found.slice(1, -1));
      if (character !== undefined) mask.replace(start, end, character);
    } else if (found[0] === "h") {
      end = start + found.replace(/[.,;:!?]$/, "").length;
      mask.replaceByObject(start, end);
    } else if (found[0] === "^") {
      mask.hide(start, start + 1);
      mask.hide(end - 1, end);
    } else if (isEmphasis(text, start, end)) {
      mask.hide(start, end);
    }
    events.lastIndex = end;
    yield;
  }
}

function endOfCodeSpan(text: string, from: number, ticks: string): number {
  const reach = text.slice(from, from + MAX_CODE_SPAN);
  for (const { 0: found, index } of reach.matchAll(/`+|\u2029/g)) {
    if (found === ticks) return from + index + ticks.length;
    if (found === PARAGRAPH_BREAK) break;
  }
  return from;
}

/** Returns where reading goes on. */
function closeBracket(text: string, mask: Mask, open: Span, close: number): number {
  if (text[open.start] === "^") {
    mask.addInlineFootnote({ start: open.start, end: close + 1 }, { start: open.end, end: close });
    return close + 1;
  }
  const end = close + 1 + matchAt(LINK_TARGET, text, close + 1).length;
  if (end > close + 1) {
    mask.hide(open.start, open.end);
    mask.hide(close, end);
  }
  return end;
}

/** Not `2 * 3`, nor the underscores of `4A_1/2020` and of an anonymised `A.________`. */
function isEmphasis(text: string, start: number, end: number): boolean {
  const around = text.charAt(start - 1) + text.charAt(end);
  if (isBlank(around)) return false;
  return text[start] !== "_" || (end - start <= 3 && !/^[A-Z]\d$/.test(around));
}
