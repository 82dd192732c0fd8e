import { nameOf, type Styles } from "./styles";
import { child, type Element } from "./xml";

/** What the formatting of a run does to its meaning. */
export interface Look {
  /** Or struck through. */
  hidden: boolean;
  /** Shown in capitals, however it was typed. */
  capitals: boolean;
  /** Above the line, in half points. */
  height: number;
  /** In the style of a note's mark. */
  isNoteMark: boolean;
}

export const SUPERSCRIPT_HEIGHT = 8;
/** Strict OOXML gives a length with its unit. */
const HALF_POINTS: Readonly<Record<string, number>> = { pt: 2, pc: 24, pi: 24, mm: 5.67, cm: 56.7, in: 144 };

/** Tells how a run looks, from its own properties, its character style and its paragraph's style. */
export class Looks {
  private readonly known = new Map<string, Look>();

  constructor(private readonly styles: Styles) {}

  /** `paragraphStyle` is the id of that style. */
  of(run: Element, paragraphStyle: string | undefined): Look {
    const settings = child(run, "w:rPr")?.children.map(({ name, attributes }) => `${name}=${attributes.val}`);
    const key = `${paragraphStyle} ${settings}`;
    const look = this.known.get(key) ?? this.workOut(run, paragraphStyle);
    this.known.set(key, look);
    return look;
  }

  private workOut(run: Element, paragraphStyle: string | undefined): Look {
    const ofCharacters = this.styles.lineage(child(run, "w:rPr", "w:rStyle")?.attributes.val);
    const ofParagraph = this.styles.lineage(paragraphStyle);
    const setting = (holders: Element[], name: string): string | undefined => {
      const found = holders.map((holder) => child(holder, "w:rPr", name)).find(Boolean);
      return found && (found.attributes.val ?? "1");
    };
    const nearest = (name: string): string | undefined => setting([run, ...ofCharacters, ...ofParagraph], name);
    // Where both styles turn such a property on, they cancel out.
    const toggle = (name: string): boolean => {
      const own = setting([run], name);
      return own ? isOn(own) : isOn(setting(ofCharacters, name)) !== isOn(setting(ofParagraph, name));
    };
    const [, position = 0, unit = ""] = /^(-?[\d.]+)([a-z]*)$/.exec(nearest("w:position") ?? "") ?? [];
    return {
      hidden: toggle("w:vanish") || toggle("w:strike") || isOn(nearest("w:dstrike")),
      capitals: toggle("w:caps") || toggle("w:smallCaps"),
      height:
        Number(position) * (HALF_POINTS[unit] ?? 1) +
        (nearest("w:vertAlign") === "superscript" ? SUPERSCRIPT_HEIGHT : 0),
      isNoteMark: ofCharacters.some((style) => /^(?:foot|end)note reference$/i.test(nameOf(style))),
    };
  }
}

export function isOn(value: string | undefined): boolean {
  return value === "1" || value === "true" || value === "on";
}
