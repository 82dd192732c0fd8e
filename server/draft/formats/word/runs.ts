import { INVISIBLE } from "../../../text/clean";
import { OBJECT } from "../mask";
import { child, type Element } from "./xml";

const SIGNS: ReadonlyMap<string, string> = new Map([
  ["w:tab", "\t"],
  ["w:ptab", "\t"],
  ["w:br", "\n"],
  ["w:cr", "\n"],
  ["w:noBreakHyphen", "\u2011"],
  ["w:softHyphen", "\u00ad"],
  // These take no room in the line, so a citation reads on across them.
  ...["w:footnoteReference", "w:endnoteReference", "w:drawing", "w:pict", "w:object"].map(
    (name) => [name, INVISIBLE] as const,
  ),
]);

/** Direction marks, joiners and the like. A soft hyphen stays, since it may stand for a line's end. */
const UNSEEN = /(?!\u00ad)\p{Default_Ignorable_Code_Point}/gu;
const PICTURE_FONT = /dings|dingbats|marlett|mt extra/i;
/** Where the font Symbol has the signs of ASCII. Its letters are Greek. */
const SAME_IN_SYMBOL = /[ !#%&(-?[\]_]/;

/** What a child of a run adds to the text: one character for each of a `w:t`'s own. */
export function wordsOf(node: Element): string {
  if (node.name === "w:sym") return symbolOf(Number.parseInt(node.attributes.char, 16), node.attributes.font ?? "");
  if (node.name === "w:ruby") return wordsIn(child(node, "w:rubyBase")) || INVISIBLE;
  if (node.name === "AlternateContent") return wordsIn(node) || INVISIBLE;
  if (node.name !== "w:t") return SIGNS.get(node.name) ?? "";
  return asSeen(node.text);
}

/** One character for each of the text's own. */
export function asSeen(text: string): string {
  return text
    .replace(/[\r\n]/g, " ")
    .replace(UNSEEN, (sign) => INVISIBLE.repeat(sign.length))
    .replace(/[\uf020-\uf03f]/g, (sign) => symbolOf(sign.charCodeAt(0), "Symbol"));
}

/** Of the runs in an element, without its drawings. */
function wordsIn(element: Element | undefined): string {
  return (element ? accepted(element) : [])
    .map((each) =>
      each.name === "w:t" || each.name === "w:sym" || SIGNS.has(each.name) ? wordsOf(each) : wordsIn(each),
    )
    .join("");
}

/** Word stores a sign from "Insert Symbol" by its place in the font, often shifted by F000. */
export function symbolOf(code: number, font: string): string {
  const place = code >= 0xf000 && code <= 0xf0ff ? code - 0xf000 : code;
  if (!(place >= 0x20 && place < 0xd800) || PICTURE_FONT.test(font)) return OBJECT;
  const sign = String.fromCharCode(place);
  if (!/^symbol$/i.test(font) || SAME_IN_SYMBOL.test(sign)) return sign;
  return place === 0xbe ? "—" : OBJECT;
}

/** The content that is left once all tracked changes are accepted. Of alternatives, it is the first. */
export function accepted(element: Element): Element[] {
  if (element.name === "AlternateContent") return element.children.slice(0, 1);
  return element.children.filter((each) => !isDeleted(each));
}

function isDeleted(element: Element): boolean {
  if (element.name === "w:tr") return child(element, "w:trPr", "w:del") !== undefined;
  if (element.name === "w:tc") return child(element, "w:tcPr", "w:cellDel") !== undefined;
  return element.name === "w:del" || element.name === "w:moveFrom";
}

/** A paragraph whose mark is deleted runs on into the next. */
export function runsOn(paragraph: Element): boolean {
  const mark = child(paragraph, "w:pPr", "w:rPr");
  return mark?.children.some(isDeleted) ?? false;
}
