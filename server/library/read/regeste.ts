import { splitSentences } from "../../citations/sentences";
import type { Language } from "../../text/types";
import type { Ruling } from "../types";

export interface RegesteSentence {
  text: string;
  /** The numbers or ranges of the Erwägungen that it points at; none for a heading. */
  pointers: string[];
  heading: boolean;
}

/** The sentences that one pointer closes, or those behind the last pointer. All verbatim. */
export interface RegesteStatement {
  text: string;
  sentences: string[];
  /** The numbers or ranges of the Erwägungen that it points at. */
  pointers: string[];
  /** As the Court writes its last one: `(E. 4 und 5)`. */
  pointer?: string;
}

const NUMBER = String.raw`\d+(?:\.\d+)*[a-z]?(?:/[a-z]{2})?`;
const ITEM = new RegExp(String.raw`(${NUMBER})(?:\s*(?:[-–]|bis|à|a(?=\s*\d))\s*(${NUMBER}|[a-z]{1,2}\b))?`, "g");
// "(E. 4.2 und 4.3)", also behind a tag: "(Änderung der Rechtsprechung; E. 5)". "(BGE 140 III 86 E. 2)" is none.
const POINTER = /(?:\(|;\s?)(?:E|Erw|consid)\.\s?(\d[^()]{0,120})\)/g;

const LEADING_PROVISIONS = /^(?:(?:a?[Aa]rt\.|§)[^;]*;\s*)+/;

/** Each of a ruling's Regesten, with its heading and the sentences under that. */
export function regesteBlocks(regeste: string): { block: string; heading: string; body: string[] }[] {
  return regeste.split(/\n\s*\n/).map((block) => {
    const [heading, ...lines] = block.trim().split("\n");
    const body = lines.flatMap((line) => splitSentences(line).map(({ start, end }) => line.slice(start, end)));
    return { block, heading, body };
  });
}

/**
 * The sentences of a Regeste with the Erwägungen that the Court names for them.
 * A sentence without a pointer shares the next one's, since a pointer closes what it covers.
 */
export function regesteSentences(regeste: string): RegesteSentence[] {
  return regesteBlocks(regeste).flatMap(({ heading, body }) => {
    const sentences = [heading, ...body].map((text, index) => ({ ...withoutPointers(text), heading: index === 0 }));
    for (let index = sentences.length - 2; index > 0; index--) {
      if (sentences[index].pointers.length === 0) sentences[index].pointers = sentences[index + 1].pointers;
    }
    return sentences.filter(({ text }) => /\p{L}{3}/u.test(text));
  });
}

/** Each of a ruling's Regesten, with what it says under its heading. A heading that has a pointer says something too. */
export function regesteParts(regeste: string): { heading: string; statements: RegesteStatement[] }[] {
  const blocks = regeste.split(/\n\s*\n/).flatMap((block) => block.trim() || []);
  return blocks.map((block) => {
    const [heading] = block.split("\n");
    const lines = [...block.matchAll(/.+/g)].slice(regestePointers(heading).length > 0 ? 0 : 1);
    const spans = lines.flatMap(({ 0: line, index }) =>
      splitSentences(line).map(({ start, end }) => ({ start: index + start, end: index + end })),
    );
    const statements: RegesteStatement[] = [];
    let first = 0;
    for (const [at, { start, end }] of spans.entries()) {
      const pointer = block.slice(start, end).match(POINTER)?.at(-1)?.replace(/^;\s?/, "(");
      if (!pointer && at < spans.length - 1) continue;
      const text = block.slice(spans[first].start, end);
      const sentences = spans.slice(first, at + 1).map((span) => block.slice(span.start, span.end));
      if (/\p{L}{3}/u.test(text.replace(POINTER, "")))
        statements.push({ text, sentences, pointers: regestePointers(text), pointer });
      first = at + 1;
    }
    return { heading, statements };
  });
}

/** All numbers and ranges of Erwägungen that a Regeste points at. */
export function regestePointers(regeste: string): string[] {
  return [...regeste.matchAll(POINTER)].flatMap(([, list]) => itemsOf(list));
}

function itemsOf(list: string): string[] {
  const [own] = list.split(/;|\b(?:[Aa]rt\.|BGE|ATF|DTF)/);
  return Array.from(own.matchAll(ITEM), ([, first, last]) => (last ? `${first}-${last}` : first));
}

function withoutPointers(sentence: string): { text: string; pointers: string[] } {
  const pointers: string[] = [];
  const text = sentence.replace(POINTER, (whole: string, list: string) => {
    pointers.push(...itemsOf(list));
    return whole.startsWith("(") ? "" : ")";
  });
  return { text: text.replace(/ +(?=[ .,;])/g, "").trim(), pointers };
}

export function regesteOf({ regeste, language: own }: Ruling, language: Language): string {
  return regeste[language] || regeste[own] || "";
}

export function withoutProvisions(heading: string): string {
  return heading.replace(LEADING_PROVISIONS, "") || heading;
}

/** What the ruling is about, by its first heading. Empty without a Regeste. */
export function subjectOf(ruling: Ruling, language: Language): string {
  return withoutProvisions(regesteOf(ruling, language).trim().split("\n")[0]);
}
