import { type Automatic, automatic } from "../word/flow";
import type { Element } from "../word/xml";
import type { Styles } from "./styles";

type Counters = (number | undefined)[];

/** A list, or a list inside one. */
export interface Level {
  style?: string;
  /** From 0. */
  depth: number;
  counters: Counters;
}

/** OpenDocument has ten. */
const LEVELS = 10;

/** Works out the numbers that are printed before the items of lists. */
export class Lists {
  private readonly byId = new Map<string, Counters>();
  private readonly byStyle = new Map<string | undefined, Counters>();

  constructor(private readonly styles: Styles) {}

  /** For a `list`, or for a `numbered-paragraph`, which is a list of one item. */
  open({ attributes }: Element, outer?: Level): Level {
    const style = attributes["style-name"] ?? outer?.style;
    if (outer) return { style, depth: Math.min(outer.depth + 1, LEVELS), counters: outer.counters };
    const continued = attributes["continue-list"] ?? attributes["list-id"];
    const goesOn = attributes["continue-numbering"] === "true";
    const counters = (continued ? this.byId.get(continued) : goesOn ? this.byStyle.get(style) : undefined) ?? [];
    this.byId.set(attributes.id ?? continued, counters);
    this.byStyle.set(style, counters);
    return { style, depth: Math.min(Math.max(Number.parseInt(attributes.level, 10) - 1 || 0, 0), LEVELS), counters };
  }

  /** Counts an item, and gives its number where that is all Arabic. The list may lack a style of its own. */
  next(item: Element, { style, depth, counters }: Level, styleOfParagraph: string | undefined): Automatic | undefined {
    const [list] = this.styles.lineage("list-style", style ?? styleOfParagraph);
    const settingsAt = (at: number): Element["attributes"] =>
      list?.children.find(({ attributes }) => Number(attributes.level) === at + 1)?.attributes ?? {};
    const startAt = (at: number): number => Number(settingsAt(at)["start-value"] ?? 1);
    counters.length = depth + 1;
    for (let at = 0; at < depth; at++) counters[at] ??= startAt(at);
    counters[depth] = Number(item.attributes["start-value"] ?? (counters[depth] ?? startAt(depth) - 1) + 1);
    const { "num-prefix": prefix = "", "num-suffix": suffix = "", "display-levels": shown = 1 } = settingsAt(depth);
    const numbers = counters.map((number, at) => (settingsAt(at)["num-format"] === "1" ? number : "%"));
    return automatic(prefix + numbers.slice(-shown).join(".") + suffix, depth);
  }
}
