import { expect, test } from "vitest";
import { readWord } from "../../../server/draft/formats/word/document";
import { docx, field, mark, note, p, r, textBox, tracked } from "./docx";
import { placesIn } from "./places";

const set = (name: string, value: string | number): string => `<w:${name} w:val="${value}"/>`;
const level = (depth: number, text: string, format = "decimal", more = ""): string =>
  `<w:lvl w:ilvl="${depth}">${set("start", 1)}${set("numFmt", format)}${more}${set("lvlText", text)}</w:lvl>`;
const list = (id: number, definition: number, more = ""): string =>
  `<w:num w:numId="${id}">${set("abstractNumId", definition)}${more}</w:num>`;
const numbered = (id: number, depth = 0): string => `<w:numPr>${set("ilvl", depth)}${set("numId", id)}</w:numPr>`;
const style = (id: string, name: string, content: string): string =>
  `<w:style w:styleId="${id}">${set("name", name)}${content}</w:style>`;
const startAt = (start: number): string => `<w:lvlOverride w:ilvl="0">${set("startOverride", start)}</w:lvlOverride>`;

const PARTS = {
  numbering: [
    `<w:abstractNum w:abstractNumId="1">${level(0, "%1.")}${level(1, "%2)", "lowerLetter")}${level(2, "%3.")}</w:abstractNum>`,
    `<w:abstractNum w:abstractNumId="2">${level(0, "%1.")}${level(1, "%1.%2")}${level(2, "%3", "decimal", set("lvlRestart", 0) + set("pStyle", "Text"))}</w:abstractNum>`,
    `<w:abstractNum w:abstractNumId="3">${set("numStyleLink", "Liste")}</w:abstractNum>`,
    list(1, 1) + list(2, 1, startAt(1)) + list(3, 2) + list(4, 3) + list(5, 1, startAt(27)),
  ].join(""),
  styles: [
    style("Titel1", "heading 1", `<w:pPr>${numbered(3)}</w:pPr>`),
    style("Titel2", "Untertitel", `<w:pPr>${numbered(3, 1)}${set("outlineLvl", 1)}</w:pPr>`),
    style("Text", "Text", `<w:pPr><w:numPr>${set("numId", 3)}</w:numPr></w:pPr>`),
    style("Erbe", "Erbe", set("basedOn", "Text")),
    style("Liste", "Liste", `<w:pPr>${numbered(1)}</w:pPr>`),
    style("Rz", "Randziffer", `<w:pPr>${numbered(1)}</w:pPr>`),
  ].join(""),
  footnotes: note(1, p("BGE 148 I 33.")),
};

const says = (article: number): string => `Die Beklagte hat den Vertrag verletzt und haftet nach Art. ${article} OR.`;
const item = (id: number, depth = 0): string => p(`<w:pPr>${numbered(id, depth)}</w:pPr>`, "x");
const prose = (id: number, depth: number, words: string, ...more: string[]): string =>
  p(`<w:pPr>${numbered(id, depth)}</w:pPr>`, words, ...more);
const styled = (id: string, words = "x", more = ""): string => p(`<w:pPr>${set("pStyle", id)}${more}</w:pPr>`, words);

test.each([
  ["levels", item(1) + item(1, 1) + item(1, 2) + item(1, 2) + item(1) + item(1, 2), "1. - 1. 2. 2. 1."],
  ["a new start, which holds once", item(1) + item(1) + item(2) + item(2) + item(5) + item(1), "1. 2. 1. 2. 27. 28."],
  ["a list style", item(1) + item(4), "1. 2."],
  [
    "styles, and a level that never starts again",
    ["Titel1", "Titel2", "Text", "Erbe", "Titel1", "Titel2", "Text"].map((id) => styled(id)).join(""),
    "1. 1.1 1 2 2. 2.1 3",
  ],
  [
    "a paragraph that leaves its style's list",
    styled("Text") + styled("Text", "x", numbered(0)) + styled("Text"),
    "1 - 2",
  ],
  [
    "deleted, hidden and empty paragraphs",
    item(1) +
      p(`<w:pPr>${numbered(1)}<w:rPr><w:del w:id="1"/></w:rPr></w:pPr>`, tracked("del", r("x"))) +
      p(`<w:pPr>${numbered(1)}<w:rPr><w:vanish/></w:rPr></w:pPr>`) +
      p(`<w:pPr>${numbered(1)}</w:pPr>`) +
      item(1),
    "1. 2. 3.",
  ],
  [
    "fields",
    p(field(["SEQ Rz"], r("4")), "x") +
      p("Beilage ", field(["SEQ Beilage"], r("9"))) +
      p(field(["SEQ rz \\* ARABIC"]), "x") +
      p('<w:fldSimple w:instr="SEQ Rz \\r 20"/>', "x") +
      p(field(["AUTONUM"]), "x").repeat(2),
    "4 - 5 20 1 2",
  ],
])("Word's numbers with %s", (_, body, expected) => {
  expect(
    readWord(docx(body, PARTS))
      .paragraphs.map(({ number }) => number?.label ?? "-")
      .join(" "),
  ).toBe(expected);
});

test.each([
  [
    "a list, behind the prayers and around a list of its own",
    p("Rechtsbegehren") +
      prose(1, 0, "Es sei nach Art. 1 OR zu zahlen.") +
      prose(1, 0, "Unter Kostenfolge.") +
      styled("Titel1", "Zu Art. 2 OR") +
      prose(2, 0, says(3), mark(1)) +
      prose(2, 2, "Erstens Art. 4 OR.") +
      prose(2, 2, "Zweitens Art. 5 OR.") +
      prose(2, 0, says(6)) +
      p(says(7)) +
      styled("Titel1", "Kosten") +
      p("Es gilt Art. 8 OR.") +
      prose(2, 0, says(9)),
    ["Absatz 2", "Absatz 4", "Rz. 1", "Rz. 1, Fussnote 1", "Rz. 1", "Rz. 1", "Rz. 2", "Rz. 2", "Absatz 11", "Rz. 3"],
  ],
  [
    "the lowest level of the headings",
    styled("Titel1", "Sachverhalt.") + styled("Text", says(1)) + styled("Titel1", "Recht.") + styled("Text", says(2)),
    ["Rz. 1", "Rz. 2"],
  ],
  ["numbered headings alone", (styled("Titel1", "Was gilt?") + p(says(1))).repeat(2), ["Absatz 2", "Absatz 4"]],
  ["a style of that name", p(says(1) + " Das ist so.".repeat(60)) + styled("Rz", says(2)), ["Absatz 1", "Rz. 1"]],
  ["fields", [1, 2].map((at) => p(field(["AUTONUM"]), says(at))).join(""), ["Rz. 1", "Rz. 2"]],
  ["frames", [1, 2].map((at) => p(field(["SEQ Rz"], r(`${at}`))) + p(says(at))).join(""), ["Rz. 1", "Rz. 2"]],
  [
    "text boxes",
    [1, 2].map((at) => p(textBox(p(field(["SEQ Rz"], r(`${at}`)))), says(at))).join(""),
    ["Rz. 1", "Rz. 2"],
  ],
  [
    "a table's first column",
    `<w:tbl>${[1, 2].map((at) => `<w:tr><w:tc>${p(`<w:pPr>${numbered(1)}</w:pPr>`)}</w:tc><w:tc>${p(says(at))}</w:tc></w:tr>`).join("")}</w:tbl>`,
    ["Rz. 1", "Rz. 2"],
  ],
])("Randziffern from %s", async (_, body, expected) => {
  expect((await placesIn(docx(body, PARTS))).map((each) => each.split(":")[0])).toEqual(expected);
});
