import { child, type Element } from "./xml";

/** Word's level for what is no heading. */
const BODY_LEVEL = 9;

export class Styles {
  private readonly byId: Map<string | undefined, Element>;

  constructor(styles: Element | undefined) {
    this.byId = new Map(styles?.children.map((style) => [style.attributes.styleId ?? "", style]));
  }

  /** A style, and those on which it is based. They may form a circle. */
  lineage(id: string | undefined): Element[] {
    const found: Element[] = [];
    let style = this.byId.get(id);
    while (style && found.length < 10) {
      found.push(style);
      style = this.byId.get(child(style, "w:basedOn")?.attributes.val);
    }
    return found;
  }

  ofParagraph(paragraph: Element): Element[] {
    return this.lineage(child(paragraph, "w:pPr", "w:pStyle")?.attributes.val);
  }

  isHeading(paragraph: Element): boolean {
    const styles = this.ofParagraph(paragraph);
    const level = [paragraph, ...styles].map((holder) => child(holder, "w:pPr", "w:outlineLvl")).find(Boolean);
    return level ? Number(level.attributes.val) < BODY_LEVEL : styles.some((each) => /^heading \d/i.test(nameOf(each)));
  }
}

/** Word translates the ids of its own styles, but not their names. */
export function nameOf(style: Element): string {
  return child(style, "w:name")?.attributes.val ?? "";
}
