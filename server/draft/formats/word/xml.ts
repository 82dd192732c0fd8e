import type { Span } from "../../../text/types";
import { readXml, withoutPrefix } from "../../../text/xml";

/** Its span lies in the part's source, so that a copy can be made by splicing and keeps all else as it was. */
export interface Element extends Span {
  /** With the usual prefix for WordprocessingML (`w:p`), whatever the file uses. Any other name has no prefix. */
  name: string;
  /** As written. */
  tag: string;
  /** By their names without a prefix. */
  attributes: Record<string, string>;
  children: Element[];
  text: string;
  /** How much of its parent's text stands before it. */
  textBefore: number;
  /** Behind the opening tag; equal to `end` where that closes itself. */
  contentStart: number;
}

export const WORD_NAMESPACE = {
  transitional: "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
  strict: "http://purl.oclc.org/ooxml/wordprocessingml/main",
};

export function parseXml(source: string): Element {
  const top: Element = {
    name: "",
    tag: "",
    attributes: {},
    children: [],
    text: "",
    textBefore: 0,
    start: 0,
    end: 0,
    contentStart: 0,
  };
  const open = [{ element: top, wordPrefixes: new Set<string>() }];
  readXml(source, {
    open(tag, written, start, end) {
      const parent = open[open.length - 1];
      let { wordPrefixes } = parent;
      const attributes: Record<string, string> = {};
      for (const [name, value] of Object.entries(written)) {
        if (!name.startsWith("xmlns")) attributes[withoutPrefix(name)] = value;
        else if (Object.values(WORD_NAMESPACE).includes(value) !== wordPrefixes.has(name.slice(6))) {
          wordPrefixes = new Set(wordPrefixes);
          if (!wordPrefixes.delete(name.slice(6))) wordPrefixes.add(name.slice(6));
        }
      }
      const name = (wordPrefixes.has(tag.slice(0, Math.max(tag.indexOf(":"), 0))) ? "w:" : "") + withoutPrefix(tag);
      const textBefore = parent.element.text.length;
      const element = { name, tag, attributes, children: [], text: "", textBefore, start, end, contentStart: end };
      parent.element.children.push(element);
      open.push({ element, wordPrefixes });
    },
    text(text) {
      open[open.length - 1].element.text += text;
    },
    close(end) {
      open[open.length - 1].element.end = end;
      open.pop();
    },
  });
  return top.children[0];
}

/** The element at the end of a path of children's names. */
export function child(element: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((parent, name) => parent?.children.find((each) => each.name === name), element);
}

export function* descendants(element: Element): Generator<Element> {
  const pending = [element];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    for (let index = next.children.length - 1; index >= 0; index--) pending.push(next.children[index]);
  }
}

/** Also replaces the characters that XML forbids. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n\r\u007f-\u009f]|[\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export interface Splice extends Span {
  xml: string;
}

/** The splices must not overlap. Those at one place keep their order. */
export function spliced(source: string, splices: Splice[]): string {
  let [result, copied] = ["", 0];
  for (const { start, end, xml } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(copied, start) + xml;
    copied = end;
  }
  return result + source.slice(copied);
}

/** The source with `xml` as the root's last content. */
export function appended(source: string, root: Element, xml: string): string {
  if (root.contentStart === root.end)
    return spliced(source, [{ start: root.end - 2, end: root.end, xml: `>${xml}</${root.tag}>` }]);
  const close = source.lastIndexOf("<", root.end - 1);
  return spliced(source, [{ start: close, end: close, xml }]);
}
