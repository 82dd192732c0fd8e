// Each PDF in files/ was printed from the source of the same name.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { degrees, PDFDocument, PDFName, type PDFPage } from "@cantoo/pdf-lib";
import { afterEach, expect, test, vi } from "vitest";
import { BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { check } from "../../../server/cli/check";
import { readDraftFile } from "../../../server/cli/draft-file";
import { pageOf } from "../../../server/draft/formats/pdf/page";
import { readPages } from "../../../server/draft/formats/pdf/read";
import { fixtureLibrary, temporaryFolder } from "../features/fixture";

const fixture = (name: string): string => join(__dirname, "files", `${name}.pdf`);
const folder = temporaryFolder();
const library = fixtureLibrary();

async function made(pages: ((page: PDFPage) => void)[], userPassword?: string): Promise<Buffer> {
  const file = await PDFDocument.create();
  for (const draw of pages) draw(file.addPage([400, 600]));
  if (userPassword !== undefined) file.encrypt({ userPassword, ownerPassword: "Kanzlei" });
  return Buffer.from(await file.save());
}

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = 0;
});

test.each(["libreoffice", "latex", "typst", "chromium"])("a brief that %s has printed", async (name) => {
  const file = await readDraftFile(fixture(name), {});
  const read = file
    .parse(BUILT_IN_ACTS)
    .sentences.map(({ text, start, citations }) => [
      file.locate(start).marginNumber,
      text,
      ...citations.map(({ canonical }) => canonical),
    ]);
  expect(read).toEqual([
    [
      "1",
      "Die Beschwerdeführerin rügt nach Art. 95-97 BGG eine offensichtlich unrichtige Sachverhaltsfeststellung und eine Gehörsverletzung.",
      "Art. 95-97 BGG",
      "4A_918/2023 E. 4.2",
    ],
    ["1", "Der Geldwäschereivorwurf nach Art. 305bis Ziff. 2 StGB trifft sie nicht.", "Art. 305bis Ziff. 2 StGB"],
    [
      "2",
      "Die Kündigung während der Sperrfrist ist nichtig, wie die Vorinstanz im Straf- und Zivilverfahren zutreffend festgehalten hat.",
      "BGE 150 III 78 E. 3.1.2",
      "Art. 336c Abs. 7 OR",
    ],
    ["2", expect.stringMatching(/^Die Arbeitgeberin schuldet den Lohn .* abgewiesen wurde/), "Art. 324 Abs. 1 OR"],
    [
      "3",
      expect.stringMatching(/^Vermögensdelikte .* erwähnten Fälle\.$/),
      "BGE 146 VI 136",
      "Art. 221 Abs. 1bis StPO",
    ],
  ]);
});

test("a finding names its page and its Randziffer, or null", async () => {
  const said = async (path: string, json: boolean): Promise<string[]> => {
    const lines: string[] = [];
    vi.spyOn(console, "log").mockImplementation((line) => lines.push(line));
    vi.spyOn(console, "error").mockImplementation(() => {});
    await check([path], { library, json, off: ["weak-support", "authority-omitted"] });
    return lines.filter((line) => line.includes("paragraph-missing"));
  };
  const [text, plain] = [join(folder, "brief.md"), join(folder, "plain.md")];
  writeFileSync(text, "# Klage\n\n12. Es gilt Art. 336c Abs. 7 OR.");
  writeFileSync(plain, "Es gilt Art. 336c Abs. 7 OR.");
  expect(JSON.parse((await said(fixture("latex"), true))[0])).toMatchObject({
    page: 2,
    marginNumber: 2,
    footnote: 2,
    location: "page 2, para. 2, footnote 2",
    text: "Art. 336c Abs. 7 OR",
  });
  expect(JSON.parse((await said(text, true))[0])).toMatchObject({ page: null, marginNumber: 12 });
  expect(JSON.parse((await said(plain, true))[0])).toMatchObject({ page: null, marginNumber: null });
  expect((await said(text, false))[0]).toMatch(/^Zeile 3, Rz\. 12: error/);
});

test("pages are read upright, past a ban on copying, and those without text say why", async () => {
  const turned = (angle: number) => (page: PDFPage) => {
    page.setRotation(degrees(90));
    page.drawText("Art. 8 ZGB", { x: 200, y: 300, size: 10, rotate: degrees(angle) });
    page.drawText("ENTWURF", { x: 50, y: 50, size: 60, rotate: degrees(45) });
  };
  const pages = await readPages(
    await made(
      [
        ...[0, 90, 180, 270].map(turned),
        () => {},
        (page) => {
          for (let x = 0; x < 200; x++) page.drawRectangle({ x, y: 9, width: 0.5, height: 9 });
        },
        ({ doc: { context }, node }) =>
          node.set(PDFName.of("Contents"), context.register(context.stream("broken", { Filter: "FlateDecode" }))),
      ],
      "",
    ),
  );
  for (const { runs, toPdf } of pages.slice(0, 4)) {
    const [[a, b, c, d, e, f], [{ x, y }]] = [toPdf, runs];
    expect(runs).toMatchObject([{ text: "Art. 8 ZGB" }]);
    expect([a * x + c * y + e, b * x + d * y + f]).toEqual([200, 300]);
  }
  expect(pages.slice(4).map(({ unread }) => unread)).toEqual([undefined, "image", "damaged"]);
});

test.each<[string, () => Promise<Buffer> | Buffer, string, RegExp]>([
  ["encrypted", () => made([() => {}], "geheim"), "pdf-locked", /it is encrypted\. Open it with its password/],
  ["cut off", () => readFileSync(fixture("latex")).subarray(0, 900), "pdf-damaged", /it is damaged or no PDF/],
  ["too long", () => made(Array(2001).fill(() => {})), "too-large", /it has 2001 pages, and Consid reads 2000/],
])("a file that is %s is refused", async (name, bytes, code, message) => {
  const path = join(folder, `${name}.pdf`);
  writeFileSync(path, await bytes());
  await expect(readDraftFile(path, {})).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([
  ["ArƟkel 8 Zi\x1b. 2", "Artikel 8 Ziff. 2"],
  ["Art. 95\u00ad97", "Art. 95-97"],
  [
    "'LH\x03.\u0081QGLJXQJ\x03LVW\x03QLFKWLJ\x0f\x03ZLH\x03GDV\x03*HULFKW\x03VFKRQ\x03IU\u0081KHU\x03HQWVFKLHG",
    "garbled",
  ],
])("a font's %j reads as %j", (str, expected) => {
  const item = { str, transform: [10, 0, 0, 10, 0, 0], width: 90, height: 10, dir: "ltr", fontName: "", hasEOL: false };
  const { runs, unread } = pageOf(1, [0, 0, 400, 600], [item]);
  expect(unread ?? runs[0].text).toBe(expected);
});
