// The markup inside Markdown's lines. It takes less for markup than CommonMark does, since it is mostly typed by accident.
import { decodeHTMLStrict } from "entities/decode";
import { PARAGRAPH_BREAK } from "../../text/clean";
import type { Steps } from "../../text/steps";
import type { Span } from "../../text/types";
import { isBlank, matchAt } from "./lines";
import type { Mask } from "./mask";

const INLINE = new RegExp(
  [
    /(?<include>\\(?:input|include)\{[^{}\n]{1,200}\}|!include(?:-header)? [^\n]{1,200}|\{(?:\{<|%) ?include[^{}\n]{1,200}\}\}?|!\[\[[^[\].\n]{1,200}(?:\.md)?\]\])/,
    /\\[!-/:-@[-`{-~]|\\(?=\r?\n)|\\[a-z]{1,30}\{|`+|<!--|<\/?[a-zA-Z][^<>]{0,300}>|\[\^[^\]\s]{1,80}\]|[\^!]?\[|\]/,
    /\*+|_+|~~|==|\^[a-z]{1,14}\^|&#?\w{1,30};|https?:\/\/[^\s<>)\]]+|@[\w:.-]{1,80}|\u2029/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const LINK_TARGET = /\((?:[^\s()]|\([^\s()]{0,100}\)){0,2000}(?: "[^"\n]{0,300}")?\)/y;
const LINK_LABEL = /\[[^[\]^\n]{0,80}\]/y;
const ATTRIBUTES = /\{(?:[#.]|[\w-]+=)[^{}\n]{0,300}\}/y;
const FOOTNOTE_DIGITS = /<sup>\d{1,4}<\/sup>/y;
/** In `A<B ist (…), gilt C>D` no word has a value. */
const TAG =
  /^<(?:\/?[a-zA-Z][\w-]*(?:\s+(?:[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"']+)|open|hidden|markdown))*\s*\/?)>$/;
const AUTOLINK = /^<(?:[a-z]+:|[\w.-]+@)\S+>$/;
const BLOCK_TAG = /^<\/?(?:p|div|li|ul|ol|d[dlt]|h[1-6r]|t[dhr]|table|blockquote|summary|aside|center)\b/i;
const MAX_CODE_SPAN = 1000;

/** `notes` are the bodies of footnotes by label, and `links` the labels of links that are defined. */
export function* maskInlines(text: string, mask: Mask, notes: Map<string, Span>, links: ReadonlySet<string>): Steps {
  const brackets: Span[] = [];
  const lastCommentEnd = text.lastIndexOf("-->");
  const events = new RegExp(INLINE);
  for (let event = events.exec(text); event; event = events.exec(text)) {
    const { 0: found, index: start } = event;
    let end = start + found.length;
    if (found === PARAGRAPH_BREAK) {
      brackets.length = 0;
    } else if (event.groups?.include) {
      mask.markUnread(start, start + found.trimEnd().length, "file");
      mask.replaceByBreak(start, end);
    } else if (found[0] === "\\") {
      // Nobody escapes a comma, but Pandoc's users borrow TeX's thin space and its commands.
      if (found === "\\,") mask.replace(start, end, " ");
      else mask.hide(start, found.length > 2 ? end : start + 1);
    } else if (found[0] === "`") {
      end = maskBackticks(text, mask, start, found);
    } else if (found === "<!--") {
      if (end <= lastCommentEnd) {
        end = text.indexOf("-->", end) + 3;
        if (text.slice(start, end).includes(PARAGRAPH_BREAK)) mask.replaceByBreak(start, end);
        else mask.hide(start, end);
      }
    } else if (found[0] === "<") {
      end = maskTag(text, mask, start, found);
    } else if (found.startsWith("[^")) {
      const label = found.slice(2, -1);
      mask.hide(start, end);
      mask.footnotes.push({ mark: { start, end }, body: notes.get(label) });
      notes.delete(label);
    } else if (found.endsWith("[")) {
      brackets.push({ start, end });
    } else if (found === "]") {
      const open = brackets.pop();
      if (open) end = closeBracket(text, mask, open, start, links);
    } else if (found[0] === "&") {
      const character = decodeHTMLStrict(found);
      if (character !== found) mask.replace(start, end, character.replace(/\s/g, " "));
    } else if (found[0] === "h") {
      end = start + found.replace(/[.,;:!?]$/, "").length;
      mask.replaceByObject(start, end);
    } else if (found[0] === "@") {
      // The key stays, but what Pandoc prints for it is unknown.
      mask.leftOut.push({ start, end });
      end = start + 1;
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

/** Behind a letter a backtick is an apostrophe, and before one it closes nothing. Returns where reading goes on. */
function maskBackticks(text: string, mask: Mask, start: number, ticks: string): number {
  const from = start + ticks.length;
  if (ticks.length === 1 && /\p{L}/u.test(text.charAt(start - 1))) {
    mask.replace(start, from, "'");
    return from;
  }
  for (const { 0: found, index } of text.slice(from, from + MAX_CODE_SPAN).matchAll(/`+|\u2029/g)) {
    const end = from + index + ticks.length;
    if (found === PARAGRAPH_BREAK || (found === ticks && /\p{L}/u.test(text.charAt(end)))) break;
    if (found !== ticks) continue;
    mask.replaceByObject(start, end);
    return end;
  }
  return from;
}

function maskTag(text: string, mask: Mask, start: number, tag: string): number {
  const end = start + Math.max(tag.length, matchAt(FOOTNOTE_DIGITS, text, start).length);
  if (AUTOLINK.test(tag)) mask.replaceByObject(start, end);
  else if (TAG.test(tag))
    mask.replace(start, end, BLOCK_TAG.test(tag) ? PARAGRAPH_BREAK : /^<br\b/i.test(tag) ? " " : "");
  else return start + 1;
  return end;
}

function closeBracket(text: string, mask: Mask, open: Span, close: number, links: ReadonlySet<string>): number {
  if (text[open.start] === "^") {
    mask.addInlineFootnote({ start: open.start, end: close + 1 }, { start: open.end, end: close });
    return close + 1;
  }
  const label = matchAt(LINK_LABEL, text, close + 1);
  const isLink = label === "[]" || links.has(label.slice(1, -1).toLowerCase());
  let end = close + 1 + (isLink ? label : matchAt(LINK_TARGET, text, close + 1)).length;
  end += matchAt(ATTRIBUTES, text, end).length;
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
  return text[start] !== "_" || (end - start <= 3 && !/^[A-Za-z\d]\d$/.test(around));
}
