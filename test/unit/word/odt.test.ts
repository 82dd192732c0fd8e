import { expect, test } from "vitest";
import { readOdt } from "../../../server/draft/formats/odt/document";
import { readZip } from "../../../server/draft/formats/word/zip";
import { withOdtComments } from "../../../server/report/odt-comments";
import { type Parts, unzipped, zipped } from "./docx";
import { placesIn } from "./places";

const textStyle = (name: string, properties: string): string =>
  `<style:style style:name="${name}" style:family="text"><style:text-properties ${properties}/></style:style>`;
const level = (at: number, format: string, more = ""): string =>
  `<text:list-level-style-number text:level="${at}" style:num-format="${format}" style:num-suffix="." ${more}/>`;
const STYLES = [
  textStyle("Up", 'style:text-position="super 58%"'),
  textStyle("Hidden", 'text:display="none"'),
  textStyle("Struck", 'style:text-line-through-style="solid"'),
  textStyle("Caps", 'fo:text-transform="uppercase"'),
  `<text:list-style style:name="L">${level(1, "1")}${level(2, "a")}</text:list-style>`,
].join("");

function odt(body: string, others: Parts = {}): Buffer {
  const content = `<office:document-content><office:automatic-styles>${STYLES}</office:automatic-styles><office:body><office:text>${body}</office:text></office:body></office:document-content>`;
  return zipped({ mimetype: "application/vnd.oasis.opendocument.text", "content.xml": content, ...others });
}

const p = (content: string): string => `<text:p>${content}</text:p>`;
const span = (style: string, words: string): string => `<text:span text:style-name="${style}">${words}</text:span>`;
const note = (label: string, words: string): string =>
  `<text:note text:note-class="footnote"><text:note-citation>${label}</text:note-citation><text:note-body>${p(words)}</text:note-body></text:note>`;
const list = (attributes: string, ...items: string[]): string =>
  `<text:list ${attributes}>${items.map((each) => `<text:list-item>${each}</text:list-item>`).join("")}</text:list>`;
const says = (article: number): string =>
  p(`Die Beklagte hat den Vertrag verletzt und haftet nach Art. ${article} OR.`);

test.each([
  ["spans and spaces", p(`BGE 1${span("X", "48")}<text:s text:c="2"/>I<text:tab/>33`), ["Absatz 1: BGE 148 I 33"]],
  [
    "a footnote",
    p(`Nach BGE 148 I 33${note("7", "Art. 9 BV.")} ist es so.`),
    ["Absatz 1: BGE 148 I 33", "Fussnote 7: Art. 9 BV"],
  ],
  [
    "tracked changes",
    `<text:tracked-changes><text:changed-region><text:deletion>${p("Art. 14 OR")}</text:deletion></text:changed-region></text:tracked-changes>` +
      p("Art. <text:change/><text:change-start/>41<text:change-end/> OR"),
    ["Absatz 1: Art. 41 OR"],
  ],
  [
    "raised numbers, cross-references and capitals",
    p(`BGE 148 I 33${span("Up", "5")}; Art. 305${span("Up", "bis")} StGB; ${span("Caps", "bge 150 iii 78")}`),
    ["Absatz 1: BGE 148 I 33", "Absatz 1: Art. 305bis StGB", "Absatz 1: BGE 150 III 78"],
  ],
  [
    "hidden text and comments",
    p(
      `Es gilt ${span("Hidden", "Art. 1 OR")} so, ${span("Struck", "Art. 2 OR")} und<office:annotation>${p(`Art. ${span("X", "3")} OR`)}</office:annotation> so.`,
    ),
    ["not read: Art. 1 OR", "not read: Art. 2 OR", "not read: Art. 3 OR"],
  ],
  [
    "a table, a frame and an object",
    `<table:table><table:table-row><table:table-cell>${p("Art. 1 OR")}</table:table-cell></table:table-row></table:table>` +
      p(
        `So<draw:frame><draw:text-box>${p("Art. 2 OR")}</draw:text-box><svg:desc>Art. 3 OR</svg:desc></draw:frame><draw:frame draw:name="Tabelle"><draw:object/></draw:frame>`,
      ),
    ["Absatz 1: Art. 1 OR", "Textfeld bei Absatz 2: Art. 2 OR", "not read: Tabelle"],
  ],
  [
    "lists that go on",
    list('xml:id="a" text:style-name="L"', says(1) + list("", p("Art. 2 OR;"), p("Art. 3 OR.")), says(4) + says(5)) +
      "<text:h>Zu Art. 6 OR</text:h>" +
      list('text:style-name="L" text:continue-list="a"', says(7)) +
      list('text:style-name="L" text:continue-numbering="true"', says(8)),
    ["Rz. 1", "Rz. 1", "Rz. 1", "Rz. 2", "Rz. 2", "Absatz 6", "Rz. 3", "Rz. 4"].map(
      (at, i) => `${at}: Art. ${i + 1} OR`,
    ),
  ],
])("an .odt with %s", async (_, body, expected) => {
  expect(await placesIn(odt(body), "Brief.odt")).toEqual(expected);
});

test("a footer is read", async () => {
  const styles = `<r><office:master-styles><style:master-page><style:footer>${p("Art. 9 BV")}</style:footer></style:master-page></office:master-styles></r>`;
  expect(await placesIn(odt(p("So."), { "styles.xml": styles }), "Brief.odt")).toEqual(["Fusszeile: Art. 9 BV"]);
});

test.each([
  ["a password", odt("", { "META-INF/manifest.xml": "<m><e><encryption-data/></e></m>" }), /encrypted. In LibreOffice/],
  ["an end cut off", odt(p("So.")).subarray(0, 200), /damaged.*LibreOffice/],
  ["a spreadsheet", odt("", { "content.xml": "<r><body><spreadsheet/></body></r>" }), /no text/],
])("an .odt with %s is refused", (_, bytes, message) => {
  expect(() => readOdt(bytes)).toThrow(message);
});

test("comments go on their words or on a note's mark, change no text, and are not repeated", () => {
  const original = readOdt(odt(p(`A &amp; B: Art. ${span("X", "41 OR")}, so${note("1", "BGE 148 I 33")}.`)));
  const comments = ["Art. 41", "BGE 148 I 33"].map((words) => {
    const start = original.text.indexOf(words);
    return { start, end: start + words.length, paragraphs: [`<${words}>`, "zwei"] };
  });
  const copy = withOdtComments(original, comments);
  const outline = unzipped(copy)
    ["content.xml"].replace(/<office:annotation .*?<\/office:annotation>/g, "[")
    .replace(/<office:annotation-end[^>]*>/g, "]")
    .replace(/<[^>]*>/g, "");
  expect(outline).toBe("A &#38; B: [Art. 41] OR, so[1BGE 148 I 33].");
  expect(readZip(copy)[0].name).toBe("mimetype");
  const again = readOdt(copy);
  expect(again.text).toBe(original.text);
  expect(again.earlier.map(({ words }) => words)).toEqual(["<Art. 41>\nzwei", "<BGE 148 I 33>\nzwei"]);
  expect(unzipped(withOdtComments(again, comments))).toEqual(unzipped(copy));
});
