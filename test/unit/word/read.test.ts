import { describe, expect, test } from "vitest";
import { readWord } from "../../../server/draft/formats/word/document";
import { locateInWord } from "../../../server/draft/formats/word/places";
import { readZip, writeZip } from "../../../server/draft/formats/word/zip";
import { readDraft } from "../../../server/draft/read";
import { UserError } from "../../../server/errors";
import { docx, field, mark, note, otherPrefix, p, partsOf, r, strict, textBox, tracked, zipped } from "./docx";

function read(bytes: Buffer) {
  const word = readWord(bytes);
  const { citations, sentences } = readDraft(word.text, "plaintext", undefined, word.footnotes);
  const cited = citations.map(({ start, canonical }) => `${locateInWord(word, start).name("en")}: ${canonical}`);
  return { cited, sentences };
}

const deleted = (text: string): string => tracked("del", `<w:r><w:delText>${text}</w:delText></w:r>`);
const row = (properties: string, ...cells: string[]): string =>
  `<w:tr><w:trPr>${properties}</w:trPr>${cells.map((cell) => `<w:tc>${p(cell)}</w:tc>`).join("")}</w:tr>`;
const RAISED = '<w:vertAlign w:val="superscript"/>';
const up = (by: string): string => `<w:position w:val="${by}"/>`;
const symbol = (font: string, char: string): string => `<w:r><w:sym w:font="${font}" w:char="${char}"/></w:r>`;

test.each([
  [
    "runs and marks between them",
    p("BGE 1", '<w:proofErr w:type="spellStart"/>', r("48 I", "<w:b/>"), " 33"),
    ["BGE 148 I 33"],
  ],
  ["a raised ordinal", p("Art.&#160;305", r("bis", RAISED), "\u202fStGB"), ["Art. 305bis StGB"]],
  [
    "hyphens",
    p("Art. 95", "<w:r><w:noBreakHyphen/></w:r>", "97 B", "<w:r><w:softHyphen/></w:r>", "GG"),
    ["Art. 95-97 BGG"],
  ],
  ["a line break and a tab", p("BGE 148", "<w:r><w:br/><w:t>I</w:t><w:tab/></w:r>", "33"), ["BGE 148 I 33"]],
  ["a tracked change", p("Art. ", deleted("14"), tracked("ins", r("41")), " OR"), ["Art. 41 OR"]],
  ["a deleted insertion", p("Art. 4", tracked("ins", deleted("9")), "1 OR"), ["Art. 41 OR"]],
  [
    "a move",
    p(tracked("moveFrom", r("Art. 9 BV; ")), "Art. 8 BV; ", tracked("moveTo", r("Art. 9 BV"))),
    ["Art. 8 BV", "Art. 9 BV"],
  ],
  [
    "a deleted paragraph mark",
    p('<w:pPr><w:rPr><w:del w:id="2"/></w:rPr></w:pPr>', "Art. 4") + p("1 OR"),
    ["Art. 41 OR"],
  ],
  ["a field", p(field(["TA Art. 1 ZGB"], r("Art. 2")), " ZGB"), ["Art. 2 ZGB"]],
  [
    "a field in a field's code",
    p("Art. ", field(["IF ", field(["REF a"], r("7")), "= 7"], r("41")), " OR"),
    ["Art. 41 OR"],
  ],
  [
    "fields three deep, and a simple one",
    p(
      "Art. ",
      field(
        ["IF ", field(["IF ", field(["REF a"], r("7"))], r("8")), `<w:fldSimple>${r("9")}</w:fldSimple>`],
        field(["REF b"], r("41")),
      ),
      " OR",
    ),
    ["Art. 41 OR"],
  ],
  ["a field that never ends", p('<w:r><w:fldChar w:fldCharType="begin"/></w:r>', "Art. 41 OR"), ["Art. 41 OR"]],
  ["symbols", p(symbol("Arial", "00A7"), " 23", symbol("Symbol", "F030"), " StPO/AG"), ["§ 230 StPO/AG"]],
  ["a symbol field", p(field(['SYMBOL 167 \\f "Arial"']), " 230 StPO/AG"), ["§ 230 StPO/AG"]],
  [
    "a phonetic guide",
    p(`<w:r><w:ruby><w:rt>${r("7")}</w:rt><w:rubyBase>${r("Art. 41")}</w:rubyBase></w:ruby></w:r>`, " OR"),
    ["Art. 41 OR"],
  ],
  [
    "direction marks",
    p("\u202aBGE 148 I 33\u202c E. 6, \u2066Art.\u2069 4\u061c1\u2063 O\u034fR"),
    ["BGE 148 I 33 E. 6", "Art. 41 OR"],
  ],
  [
    "a number raised by position",
    p("ATF 148 I 33 consid. 6.3", r("1", up("6")), r("2", up("3pt"))),
    ["BGE 148 I 33 E. 6.3"],
  ],
  [
    "a line that is raised as a whole",
    p(r("Vgl. BGE ", up("4")), r("148", up("5")), r(" I 33", up("4")), r("5", up("4") + RAISED)),
    ["BGE 148 I 33"],
  ],
  ["a citation in superscript", p("So ", r("BGE ", RAISED), r("148", RAISED), r(" I 33", RAISED)), ["BGE 148 I 33"]],
  [
    "marks inside a citation",
    p("BGE 148 I 33", r("5", RAISED), " E. 6; Art. 41 Abs. 1", r("6)", RAISED), " OR"),
    ["BGE 148 I 33 E. 6", "Art. 41 Abs. 1 OR"],
  ],
  [
    "a raised paragraph",
    p("Art. 212", r("4", RAISED), " lit. a StPO; art. 97", r("1bis", up("6")), " LTF; OR 41", r("2", RAISED)),
    ["Art. 212 Abs. 4 lit. a StPO", "Art. 97 Abs. 1bis BGG", "Art. 41 Abs. 2 OR"],
  ],
  [
    "a note's number on an article",
    p("Art. 41", field(["NOTEREF a"], r("5", RAISED)), " OR, Art. 42", r("15", RAISED), " OR"),
    ["Art. 41 OR", "Art. 42 OR"],
  ],
  [
    "capitals",
    p(r("So b", "<w:caps/>"), r("ge 116 ia 33 e. 2b, Art. 221 Abs. 1 lit. a stpo und 4a_1/2020", "<w:caps/>")),
    ["BGE 116 Ia 33 E. 2b", "Art. 221 Abs. 1 lit. a StPO", "4A_1/2020"],
  ],
  [
    "small capitals",
    p(r("atf", "<w:smallCaps/>"), " 148 I 33, art. 9 ", r("cst.", "<w:smallCaps/>")),
    ["BGE 148 I 33", "Art. 9 BV"],
  ],
  [
    "links and controls",
    p(`<w:hyperlink>${r("Art. 2")}</w:hyperlink>`, `<w:sdt><w:sdtContent>${r(" ZGB")}</w:sdtContent></w:sdt>`),
    ["Art. 2 ZGB"],
  ],
  ["hidden text", p(r("Art. 1 OR ", "<w:vanish/>"), r("Art. 2 OR", '<w:vanish w:val="0"/>')), ["Art. 2 OR"]],
  [
    "a raised number",
    p("BGE 148 I 33", r("5", RAISED), " und Art. 9 BV", r("6", RAISED)),
    ["BGE 148 I 33", "Art. 9 BV"],
  ],
  ["a paragraph behind a raised ordinal", p("art. 305", r("bis2", RAISED), " CP"), ["Art. 305bis Abs. 2 StGB"]],
  ["raised letters", p("Art. 28", r("a", RAISED), " ZGB", r("b", RAISED), "."), ["Art. 28a ZGB"]],
  ["what is struck through", p("Art. ", r("14", "<w:strike/>"), "41 OR"), ["Art. 41 OR"]],
  ["a picture", p("Art. 41", "<w:r><w:drawing/></w:r>", " OR"), ["Art. 41 OR"]],
  ["what would be markup elsewhere", p("`&lt;!-- 5 % $ Art. 41 OR --&gt;`"), ["Art. 41 OR"]],
])("reads across %s", (_, body, expected) => {
  expect(read(docx(body)).cited).toEqual(expected.map((canonical) => `paragraph 1: ${canonical}`));
});

test("a character style raises or hides as well", () => {
  const styles = `<w:style w:styleId="a"><w:rPr>${RAISED}</w:rPr></w:style><w:style w:styleId="b"><w:basedOn w:val="a"/></w:style>`;
  const body = p("BGE 148 I 33", r("5", '<w:rStyle w:val="b"/>'));
  expect(read(docx(body, { styles })).cited).toEqual(["paragraph 1: BGE 148 I 33"]);
});

test("a paragraph's style sets capitals, and a character style cancels its hiding", () => {
  const styles = `<w:style w:styleId="h"><w:rPr><w:caps/><w:vanish/></w:rPr></w:style><w:style w:styleId="v"><w:rPr><w:vanish/></w:rPr></w:style>`;
  const body = p('<w:pPr><w:pStyle w:val="h"/></w:pPr>', "Art. 1 OR ", r("dtf 148 i 33", '<w:rStyle w:val="v"/>'));
  expect(read(docx(body, { styles })).cited).toEqual(["paragraph 1: BGE 148 I 33"]);
});

test("reads headers, footers, charts, SmartArt, WordArt and formulas", () => {
  const label = (words: string): string => `<p xmlns="a"><r><t>${words}</t></r></p>`;
  const drawn = (content: string): string => `<w:r><w:drawing>${content}</w:drawing></w:r>`;
  const body =
    p("Rüge", drawn('<chart id="rId3"/>'), drawn('<relIds dm="rId4"/>'), drawn('<v:textpath string="Art. 3 OR"/>')) +
    p("Also", "<oMath><r><t>Art. 4</t></r><r><t> OR</t></r></oMath>") +
    '<w:sectPr><w:headerReference id="rId1"/><w:headerReference id="rId1"/><w:footerReference id="rId2"/></w:sectPr>';
  const [header, footer] = [p("Art. 5 OR"), p(textBox(p("Art. 6 OR")))];
  expect(read(docx(body, { header, footer, chart: label("Art. 1 OR"), data: label("Art. 2 OR") })).cited).toEqual([
    ...[1, 2, 3].map((article) => `text box at paragraph 1: Art. ${article} OR`),
    "text box at paragraph 2: Art. 4 OR",
    "header: Art. 5 OR",
    "footer: Art. 6 OR",
  ]);
});

describe("a whole brief", () => {
  const body = [
    p("Beschwerde"),
    p(),
    p("Es gilt Art. 22 BV.", tracked("del", mark(2)), mark(7), " Die Frist läuft", mark(3), "."),
    `<w:tbl>${row("", "Art. 1 ZGB", "OR")}${row('<w:del w:id="3"/>', "Art. 3 ZGB")}</w:tbl>`,
    p("Nach Art. 41", textBox(p("Art. 97 OR")), mark(2, "endnote"), " OR haftet sie."),
  ].join("");
  const parts = partsOf(body, {
    footnotes: note(2, p("Art. 5 BV")) + note(3, p("Art. 100 BGG")) + note(7, p("Siehe:") + p("BGE 148 I 33 E. 6.3.")),
    endnotes: note(2, p("4A_1/2020"), "endnote"),
  });

  test.each([
    ["as Word saves it", zipped(parts)],
    ["in strict OOXML", zipped(parts, strict)],
    ["with another prefix", zipped(parts, otherPrefix)],
    [
      "under other names, not compressed",
      zipped(parts, (text) => text.replaceAll("document.xml", "document2.xml").replaceAll("footnotes.xml", "n.xml"), 0),
    ],
    [
      "with byte order marks and absolute targets",
      zipped(parts, (text) => text.replace(/^</, "\ufeff<").replace('"footnotes.xml', '"/word/Footnotes.xml')),
    ],
  ])("%s", (_, bytes) => {
    expect(read(bytes).cited).toEqual([
      "paragraph 2: Art. 22 BV",
      "footnote 1: BGE 148 I 33 E. 6.3",
      "footnote 2: Art. 100 BGG",
      "paragraph 3: Art. 1 ZGB",
      "paragraph 5: Art. 41 OR",
      "text box at paragraph 5: Art. 97 OR",
      "endnote 1: 4A_1/2020",
    ]);
  });

  test("hangs each note on its sentence", () => {
    const [, first, second] = read(zipped(parts)).sentences;
    expect(first).toMatchObject({ text: "Es gilt Art. 22 BV.", citations: [{}, { canonical: "BGE 148 I 33 E. 6.3" }] });
    expect(second).toMatchObject({ text: "Die Frist läuft.", citations: [{ canonical: "Art. 100 BGG" }] });
  });
});

test("numbers notes as Word shows them", () => {
  const section = (settings: string): string => `<w:sectPr><w:footnotePr>${settings}</w:footnotePr></w:sectPr>`;
  const starred = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>†</w:t></w:r>';
  const body =
    p(`<w:pPr>${section('<w:numStart w:val="10"/>')}</w:pPr>`, "Eins", starred, mark(2)) +
    p(`<w:pPr>${section("")}</w:pPr>`, "Zwei", mark(3)) +
    p("Drei", mark(4)) +
    section('<w:numRestart w:val="eachSect"/>');
  const footnotes = [1, 2, 3, 4].map((id) => note(id, p("Art. 9 BV"))).join("");
  expect(read(docx(body, { footnotes })).cited).toEqual(
    ["†", 10, 11, 1].map((label) => `footnote ${label}: Art. 9 BV`),
  );
});

describe("refuses", () => {
  const good = docx(p("Art. 9 BV"));
  const compound = (stream: string): Buffer =>
    Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.alloc(504), Buffer.from(stream, "utf16le")]);
  const altered = (change: object, bytes = good): Buffer =>
    writeZip(readZip(bytes).map((entry) => (entry.name === "word/document.xml" ? { ...entry, ...change } : entry)));
  const edited = (change: (xml: string) => string): Buffer => zipped(partsOf(p("Art. 9 BV")), change);

  test.each([
    ["an empty file", Buffer.of(), /is empty/],
    ["a password", compound("EncryptedPackage"), /is encrypted/],
    ["a .doc", compound("WordDocument"), /old \.doc format/],
    ["RTF", Buffer.from("{\\rtf1 Art. 9 BV}"), /RTF/],
    ["renamed text", Buffer.from("Art. 9 BV"), /no Word file/],
    ["a workbook", edited((xml) => xml.replaceAll("w:document", "workbook")), /no Word document/],
    ["half a file", good.subarray(0, good.length / 2), /damaged \(its end is missing/],
    ["a wrong checksum", altered({ checksum: 1 }), /damaged \(word\/document.xml cannot be unpacked/],
    ["cut-off XML", edited((xml) => xml.replace("</w:body></w:document>", "")), /<w:body> is never closed/],
    ["entities", edited((xml) => xml.replace("<w:document", '<!DOCTYPE d [<!ENTITY a "b">]><w:document')), /DTD/],
    ["endless nesting", docx("<w:sdt>".repeat(5000)), /nests deeper/],
    ["a lost footnote", docx(p("Satz", mark(2))), /footnote is missing/],
    ["a bomb", altered({ size: 4e9 }), /too large: it unpacks to more than 1000 MB/],
    ["too much XML", altered({ size: 6e7 }), /too large.*50 MB/],
    ["a bomb that lies about its size", altered({ size: 500 }, docx(" ".repeat(1e6))), /cannot be unpacked/],
  ])("%s", (_, bytes, cause) => {
    expect(() => readWord(bytes)).toThrow(cause);
    expect(() => readWord(bytes)).toThrow(UserError);
  });

  test("or reads a file with any one byte changed, and never crashes", () => {
    for (let at = 0; at < good.length; at++) {
      const bytes = Buffer.from(good);
      bytes[at] ^= 0xff;
      let outcome: unknown;
      try {
        outcome = readWord(bytes).text;
      } catch (error) {
        outcome = error instanceof UserError ? "refused" : error;
      }
      expect(["Art. 9 BV\n\n", "refused"]).toContain(outcome);
    }
  });
});
