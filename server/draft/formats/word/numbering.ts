import { type Automatic, automatic } from "./flow";
import type { Styles } from "./styles";
import { child, type Element } from "./xml";

/** Word has nine. */
const LEVELS = 9;
const ARABIC = /^(?:decimal(?:Zero)?|ordinal)$/;

/** Works out the numbers that Word prints before paragraphs. They stand nowhere in the file. */
export class Numbering {
  private readonly lists = new Map<string | undefined, Element>();
  private readonly definitions = new Map<string | undefined, Element>();
  /** The lists of one definition count together, unless one sets a start of its own. */
  private readonly counters = new Map<Element, (number | undefined)[]>();
  private readonly started = new Set<Element>();

  constructor(
    numbering: Element | undefined,
    private readonly styles: Styles,
  ) {
    for (const each of numbering?.children ?? []) {
      if (each.name === "w:num") this.lists.set(each.attributes.numId, each);
      if (each.name === "w:abstractNum") this.definitions.set(each.attributes.abstractNumId, each);
    }
  }

  /** Counts the paragraph, and gives its number where that is all Arabic: `5.`, `[5]`, `Rz. 5`, `2.1`. */
  next(paragraph: Element): Automatic | undefined {
    const styles = this.styles.ofParagraph(paragraph);
    const list = this.lists.get(settingOf([paragraph, ...styles], "w:numId"));
    const definition = list && this.definitionOf(list);
    if (!definition) return undefined;
    const isOfStyle = (level: Element): boolean =>
      styles.some(({ attributes }) => attributes.styleId === valIn(level, "w:pStyle"));
    const depth = Number(
      settingOf([paragraph], "w:ilvl") ??
        definition.children.find(isOfStyle)?.attributes.ilvl ??
        settingOf(styles, "w:ilvl") ??
        0,
    );
    if (!(Number.isInteger(depth) && depth >= 0 && depth < LEVELS)) return undefined;

    const levelAt = (at: number): Element | undefined =>
      child(atLevel(list, "w:lvlOverride", at), "w:lvl") ?? atLevel(definition, "w:lvl", at);
    const counters = this.counters.get(definition) ?? [];
    this.counters.set(definition, counters);
    for (let at = 0; at < LEVELS; at++) {
      const override = atLevel(list, "w:lvlOverride", at);
      const ownStart = valIn(override, "w:startOverride");
      const start = Number(ownStart ?? valIn(levelAt(at), "w:start") ?? 0);
      if (at < depth) counters[at] ??= start;
      else if (at === depth) {
        const restarts = override && ownStart !== undefined && !this.started.has(override);
        if (override) this.started.add(override);
        counters[at] = restarts ? start : (counters[at] ?? start - 1) + 1;
      }
      // Randziffern are often the lowest level of the headings' list, set never to start again.
      else if (depth < Number(valIn(levelAt(at), "w:lvlRestart") ?? at)) counters[at] = undefined;
    }
    const isLegal = child(levelAt(depth), "w:isLgl") !== undefined;
    const label = (valIn(levelAt(depth), "w:lvlText") ?? "").replace(/%(\d)/g, (sign, place: string) => {
      const format = valIn(levelAt(Number(place) - 1), "w:numFmt") ?? "decimal";
      return isLegal || ARABIC.test(format) ? String(counters[Number(place) - 1]) : sign;
    });
    return automatic(label, depth);
  }

  /** A list may borrow the definition of a list style. */
  private definitionOf(list: Element): Element | undefined {
    const own = (of: Element | undefined): Element | undefined => this.definitions.get(valIn(of, "w:abstractNumId"));
    const link = valIn(own(list), "w:numStyleLink");
    return own(link ? this.lists.get(settingOf(this.styles.lineage(link), "w:numId")) : list);
  }
}

function valIn(element: Element | undefined, name: string): string | undefined {
  return child(element, name)?.attributes.val;
}

/** That of the first paragraph or style that has it. */
function settingOf(holders: Element[], name: string): string | undefined {
  return holders.map((holder) => valIn(child(holder, "w:pPr", "w:numPr"), name)).find(Boolean);
}

function atLevel(parent: Element, name: string, level: number): Element | undefined {
  return parent.children.find((each) => each.name === name && Number(each.attributes.ilvl) === level);
}
