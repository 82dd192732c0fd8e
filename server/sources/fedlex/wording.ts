import type { Paragraph } from "../../library/types";
import { type Amendment, amendmentsIn } from "./footnotes";
import { paragraphNumbers } from "./labels";
import { breaksOff, child, childrenOf, descendants, type Element, textOf } from "./xml";

/** A paragraph with the amendments that its own footnotes report. */
export interface Annotated extends Paragraph {
  amendments: Amendment[];
  /** Those that cannot mean one of its items. */
  ofWhole?: Amendment[];
}

/** What Fedlex prints in the place of a repealed wording. */
export const BLANK = "…";
const REPEALED = /^\[?(?:…|\.\.\.|Aufgehoben|Abrogée?s?|Abrogat[oiae])\.?\]?$/;
/** Of `3 et 4 …`, the label may hold only the first number. */
const LABEL_RUNS_ON = /^((?:und|et|e|bis|à|a|[-–]) ?\d+[a-z]*) ?(…|\.\.\.)$/;
const TEXT_BLOCKS = new Set(["p", "listIntroduction", "listWrapUp", "heading"]);
const LABELS = new Set(["num", "heading"]);

/** The paragraphs of an article, or of a subdivision inside one. */
export function paragraphsOf(article: Element): Annotated[] {
  return bodyOf(article).flatMap((element) => {
    if (element.name === "paragraph") return readParagraph(element);
    if (descendants(element, "paragraph").length === 0) return unnumbered([element], "", []);
    const title = titleOf(element);
    return [...(title ? [{ number: null, text: title, amendments: [] }] : []), ...paragraphsOf(element)];
  });
}

/** `2. Titel: Grundrechte`, `A. Anwendung des Rechts`. */
export function titleOf(division: Element): string {
  const [number, heading] = [textOf(child(division, "num")), headingOf(division)];
  const isNamed = /\p{L}{4}/u.test(number) && !/[.:]$/.test(number) && heading !== "";
  return `${number}${isNamed ? ":" : ""} ${heading}`.trim();
}

export function headingOf(element: Element): string {
  return wordsOf(child(element, "heading"));
}

/** Without the asterisk of the footnote that points at a transitional provision. */
function wordsOf(element: Element | undefined): string {
  return textOf(element).replace(/\s*\*$/, "");
}

function bodyOf(element: Element): Element[] {
  return childrenOf(element).filter(({ name }) => !LABELS.has(name) && name !== "authorialNote");
}

function readParagraph(paragraph: Element): Annotated[] {
  const blocks = bodyOf(paragraph).flatMap((each) => (each.name === "content" ? bodyOf(each) : [each]));
  const lines = linesOf(blocks);
  const [, restOfLabel = "", written = lines] = LABEL_RUNS_ON.exec(lines) ?? [];
  const label = `${textOf(child(paragraph, "num"))} ${restOfLabel}`.trim();
  const text = written === "" || REPEALED.test(written) ? BLANK : written;
  const numbers = paragraphNumbers(label);
  if (numbers.length === 1 || (numbers.length > 1 && text === BLANK)) {
    const ofWhole = amendmentsIn(text.includes("\n") ? child(paragraph, "num") : paragraph);
    return numbers.map((number) => ({ number, text, amendments: amendmentsIn(paragraph), ofWhole }));
  }
  if (text === BLANK) return [{ number: null, text: `${label} ${BLANK}`.trim(), amendments: amendmentsIn(paragraph) }];
  return unnumbered(blocks, label, amendmentsIn(child(paragraph, "num")));
}

/** A Ziffer such as `2.` is no paragraph's number: it stays in the text, and each block under it is a paragraph. */
function unnumbered(blocks: Element[], label: string, ofLabel: Amendment[]): Annotated[] {
  const paragraphs: Annotated[] = [];
  for (const block of blocks) {
    const text = blockText(block);
    const last = paragraphs.at(-1);
    if (last && (text === "" || (block.name === "blockList" && !child(block, "listIntroduction")))) {
      last.text = `${last.text}\n${text}`.trim();
      last.amendments.push(...amendmentsIn(block));
    } else if (text !== "") {
      const opening = last ? text : `${label} ${text}`.trim();
      paragraphs.push({ number: null, text: opening, amendments: [...ofLabel, ...amendmentsIn(block)] });
    }
  }
  return paragraphs;
}

/** A line for each block, each item of a list and each row of a table. */
function linesOf(blocks: Element[]): string {
  return blocks
    .map((block) => ({ text: blockText(block), end: block.name === "p" && breaksOff(block) ? " " : "\n" }))
    .flatMap(({ text, end }) => (text ? [text + end] : []))
    .join("")
    .trim();
}

function blockText(block: Element): string {
  const hasText = block.content.some((item) => typeof item === "string" && item.trim() !== "");
  if (hasText || TEXT_BLOCKS.has(block.name)) return wordsOf(block);
  if (block.name === "tr") return childrenOf(block).map(textOf).filter(Boolean).join(" | ");
  const label = textOf(child(block, "num")).replace(/ (?=bis|ter|quater|[a-z]+ies)/, "");
  return `${label} ${linesOf(childrenOf(block).filter(({ name }) => name !== "num" && name !== "authorialNote"))}`.trim();
}
