// An article as a tree of paragraphs, letters and Ziffern. The library keeps only the paragraphs apart.

import type { Subdivision } from "../../law/types";
import type { Paragraph } from "../../library/types";

export interface Part {
  /** From the outermost level down to this one. Empty for the article. */
  path: Subdivision[];
  /** Its own lines as they are stored, with their labels and without those of its parts. */
  lines: string[];
  parts: Part[];
}

const LABEL = /^(?:\[tab\]\. )?(?:\(?(\d{1,3}[a-z]{0,9})|\(?([a-z](?:bis|ter|quater|[a-z]{3,}ies)?))[.)](?:\s+|$)/;
const STRUCK = /^(?:\S+\s){0,4}?(?:…|\.\.\.|Aufgehoben|Abrogée?s?|Abrogat[oi])[.;,]?$/;

export function partsOf(paragraphs: readonly Paragraph[]): Part {
  const article: Part = { path: [], lines: [], parts: [] };
  let open = [article];
  const begin = (depth: number, step: Subdivision): void => {
    const parent = open[depth - 1];
    const part = { path: [...parent.path, step], lines: [], parts: [] };
    parent.parts.push(part);
    open = [...open.slice(0, depth), part];
  };
  for (const { number, text } of paragraphs) {
    if (number !== null) begin(1, { level: "Abs.", value: number });
    // A treaty's paragraphs may follow one another without a line break: "…würde.(2) Jede Person".
    for (const line of text.split(/\n+|(?<=[.;:])(?=\(\d+\)\s)/)) {
      const steps = stepsOpening(line);
      for (const step of steps) {
        const same = open.findIndex(({ path }) => path.at(-1)?.level === step.level);
        begin(same > 0 ? same : open.length, step);
      }
      // What closes a list belongs to the words that open it.
      const closesList = steps.length === 0 && open.length > 2;
      open[open.length - (closesList ? 2 : 1)].lines.push(line);
    }
  }
  return article;
}

/** The parts that a subdivision names, at any depth below `scope`: a citation may leave out the only paragraph. */
export function named(scope: Part, level: Subdivision["level"], label: string): Part[] {
  const all = ofLevel(scope, level);
  // A treaty's paragraphs are called either, and some acts have turned their Ziffern into paragraphs.
  const numbered = level === "lit." || all.length > 0 ? all : ofLevel(scope, level === "Abs." ? "Ziff." : "Abs.");
  return numbered.filter((part) => labelOf(part) === label);
}

export function ofLevel({ parts }: Part, level: Subdivision["level"]): Part[] {
  return parts.flatMap((part) => (part.path.at(-1)?.level === level ? part : ofLevel(part, level)));
}

/** The innermost part that the subdivisions name beyond doubt, and how many of them lead there. */
export function narrowest(article: Part, subdivisions: readonly Subdivision[]): { part: Part; depth: number } {
  let part = article;
  for (const [depth, { level, value }] of subdivisions.entries()) {
    const found = named(part, level, value);
    if (found.length !== 1) return { part, depth };
    [part] = found;
  }
  return { part, depth: subdivisions.length };
}

export function labelOf({ path }: Part): string {
  return path.at(-1)?.value ?? "";
}

/** With the lines of its parts. */
export function linesOf({ lines, parts }: Part): string[] {
  return [...lines.slice(0, 1), ...parts.flatMap(linesOf), ...lines.slice(1)];
}

/** The lines that lead up to a part, without those of its neighbours. */
export function leadOf(article: Part, part: Part): string[] {
  const above = article.parts.find(({ path }) => path.every((step, at) => step === part.path[at]));
  return article === part || !above ? [] : [...article.lines, ...leadOf(above, part)];
}

export function isStruck({ lines, parts }: Part): boolean {
  return parts.length === 0 && lines.every((line) => STRUCK.test(line.trim()));
}

export function withoutLabel(line: string): string {
  return line.replace(LABEL, "");
}

/** `1. a) wenn …` opens two. */
function stepsOpening(line: string): Subdivision[] {
  const [label, number, letter] = LABEL.exec(line) ?? [];
  if (!label) return [];
  const step: Subdivision = number ? { level: "Ziff.", value: number } : { level: "lit.", value: letter };
  return [step, ...stepsOpening(line.slice(label.length)).filter(({ level }) => level !== step.level)];
}
