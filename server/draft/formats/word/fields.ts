import { accepted, symbolOf } from "./runs";
import type { Element } from "./xml";

/** These print words of their own code. */
const SPEAKING = /^\s*(?:QUOTE|IF|EQ|MACROBUTTON|GOTOBUTTON|FILLIN)\b/i;
const SYMBOL = /^\s*SYMBOL\s+(0x[\da-f]+|\d+)(?:.*\\f\s+"([^"]*)")?/i;
const COUNTING = /^\s*(?:SEQ\s+"?([^\s"\\]+)|AUTONUM(?:LGL)?\b)/i;

interface OpenField {
  code: string;
  /** The children of runs in its code and in its result, without those that an inner field has taken. */
  inCode: Element[];
  inResult?: Element[];
  begin: Element;
}

/** What the fields of a story do to the children of its runs. A field that never ends does nothing. */
export class Fields {
  /** Part of a field's code, and so not printed. The result of a field that stands in the code of another is too. */
  readonly code = new Set<Element>();
  /** The results of cross-references to notes. */
  readonly noteNumbers = new Set<Element>();
  /** What a field that stores no result prints, by its end. */
  readonly words = new Map<Element, string>();
  /** The code of a field whose result Word has yet to work out, by its end. */
  readonly unresolved = new Map<Element, string>();
  /** What a counting field (SEQ, AUTONUM) shows, by its first child of a run. */
  readonly numbers = new Map<Element, string>();
  private readonly counters = new Map<string, number>();

  /** A text box is a story of its own. */
  add(story: Element, open: OpenField[] = []): void {
    for (const element of accepted(story)) {
      if (element.name === "w:r") for (const node of element.children) this.read(node, open);
      else this.add(element, open);
      if (element.name !== "w:fldSimple") continue;
      const [code, result] = [element.attributes.instr ?? "", element.children.flatMap(({ children }) => children)];
      if (isNoteReference(code)) for (const node of result) this.noteNumbers.add(node);
      this.count(code, result, result[0] ?? element);
    }
  }

  private read(node: Element, open: OpenField[]): void {
    const type = node.name === "w:fldChar" ? node.attributes.fldCharType : undefined;
    const field = open.at(-1);
    if (type === "begin") open.push({ code: "", inCode: [], begin: node });
    else if (!field) return;
    else if (type === "separate") field.inResult = [];
    else if (type === "end") {
      open.pop();
      this.close(field, node);
      const outer = open.at(-1);
      if (outer && !outer.inResult) for (const each of [...(field.inResult ?? []), node]) outer.inCode.push(each);
    } else if (field.inResult) field.inResult.push(node);
    else {
      field.inCode.push(node);
      field.code += node.text;
    }
  }

  private close({ code, inCode, inResult, begin }: OpenField, end: Element): void {
    for (const node of inCode) this.code.add(node);
    this.count(code, inResult ?? [], begin);
    if (isNoteReference(code)) for (const node of inResult ?? []) this.noteNumbers.add(node);
    if (inResult?.some(({ name }) => name === "w:t" || name === "w:sym")) return;
    const [, sign, font = ""] = SYMBOL.exec(code) ?? [];
    const words = sign ? symbolOf(Number(sign), font) : chosenIn(begin);
    if (words) this.words.set(end, words);
    else if (!inResult && SPEAKING.test(code)) this.unresolved.set(end, code);
  }

  /** A stored result is what she sees, even if it is out of date. */
  private count(code: string, result: Element[], first: Element): void {
    const [counts, written = ""] = COUNTING.exec(code) ?? [];
    if (!counts) return;
    const name = written.toLowerCase();
    const stored = result.map((node) => (node.name === "w:t" ? node.text : "")).join("");
    const given = /^\d+/.exec(stored)?.[0] ?? /\\r\s*(\d+)/i.exec(code)?.[1];
    const number = given ? Number(given) : (this.counters.get(name) ?? 0) + (/\\c\b/i.test(code) ? 0 : 1);
    this.counters.set(name, number);
    if (!/\\h\b|\\\*\s*(?:roman|alphabetic)/i.test(code)) this.numbers.set(first, stored || String(number));
  }
}

function isNoteReference(code: string): boolean {
  return /^\s*(?:NOTEREF|FTNREF)\b/i.test(code);
}

/** The entry that a form's list shows. */
function chosenIn(begin: Element): string | undefined {
  const list = begin.children.flatMap(({ children }) => children).find(({ name }) => name === "w:ddList");
  const named = (wanted: string): Element[] => list?.children.filter(({ name }) => name === wanted) ?? [];
  const [chosen] = [...named("w:result"), ...named("w:default")];
  return named("w:listEntry")[Number(chosen?.attributes.val ?? 0)]?.attributes.val;
}
