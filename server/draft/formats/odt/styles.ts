import { type Look, SUPERSCRIPT_HEIGHT } from "../word/looks";
import { child, type Element } from "../word/xml";

/** A position is given in percent of the font's size, which is taken to be 12 points. */
const HALF_POINTS = 24;

export const PLAIN: Look = { hidden: false, capitals: false, height: 0, isNoteMark: false };

export class Styles {
  private readonly byName = new Map<string, Element>();

  /** Each of the roots' children may hold styles. Of two with one name, the later counts. */
  constructor(...roots: (Element | undefined)[]) {
    for (const group of roots.flatMap((root) => root?.children ?? []))
      for (const style of group.children) {
        const { family = style.name, name } = style.attributes;
        this.byName.set(`${family} ${name}`, style);
      }
  }

  /** A style, and those on which it is based. They may form a circle. */
  lineage(family: "paragraph" | "text" | "list-style", name: string | undefined): Element[] {
    const found: Element[] = [];
    let style = this.byName.get(`${family} ${name}`);
    while (style && found.length < 10) {
      found.push(style);
      style = this.byName.get(`${family} ${style.attributes["parent-style-name"]}`);
    }
    return found;
  }
}

/** How text in these styles looks, inside text that looks like `around`. */
export function lookOf(styles: Element[], around: Look): Look {
  const setting = (name: string): string | undefined =>
    styles.map((style) => child(style, "text-properties")?.attributes[name]).find(Boolean);
  const [display, strike, transform, variant, position] = [
    "display",
    "text-line-through-style",
    "text-transform",
    "font-variant",
    "text-position",
  ].map(setting);
  const rise = position?.startsWith("super")
    ? SUPERSCRIPT_HEIGHT
    : (Number.parseFloat(position ?? "") / 100) * HALF_POINTS;
  return {
    hidden: display || strike ? display === "none" || (strike ?? "none") !== "none" : around.hidden,
    capitals: transform || variant ? transform === "uppercase" || variant === "small-caps" : around.capitals,
    height: position ? rise || 0 : around.height,
    isNoteMark:
      around.isNoteMark || styles.some((style) => /^(?:foot|end)note (?:anchor|reference)$/i.test(nameOf(style))),
  };
}

export function nameOf({ attributes }: Element): string {
  return attributes["display-name"] ?? attributes.name;
}
