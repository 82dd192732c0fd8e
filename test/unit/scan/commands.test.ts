import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PDFArray, PDFDict, PDFDocument, PDFHexString, PDFName } from "@cantoo/pdf-lib";
import { afterEach, expect, test, vi } from "vitest";
import { check } from "../../../server/cli/check";
import type { Options } from "../../../server/cli/options";
import { blank } from "../../../server/draft/formats/scan/picture";
import { MOST_SCANNED_PAGES, withScans } from "../../../server/draft/formats/scan/scans";
import { fixtureLibrary, temporaryFolder } from "../features/fixture";
import { HEIGHT, image, invisibly, line, onItsSide, pdfOf, pictureOf, turned, WIDTH } from "./pages";

const library = fixtureLibrary();
const folder = temporaryFolder();
const at = (name: string): string => join(folder, name);
const WRONG = "Die Kündigung ist nach Art. 336c Abs. 7 OR nichtig, wie die Klägerin schon dargelegt hat.";
const SHEET = image(blank(60, 80));

async function run(name: string, bytes?: Buffer, options: Options = {}) {
  if (bytes) writeFileSync(at(name), bytes);
  const findings: Record<string, unknown>[] = [];
  const remarks: string[] = [];
  vi.spyOn(console, "log").mockImplementation((each) => findings.push(JSON.parse(each)));
  vi.spyOn(console, "error").mockImplementation((each) => remarks.push(each));
  vi.spyOn(process.stderr, "write").mockImplementation(() => true);
  await check([at(name)], { library, json: true, off: ["weak-support,authority-omitted"], ...options });
  return { findings, remarks: remarks.join("\n") };
}

async function highlightsIn(name: string): Promise<{ page: number; text: string; box: number[] }[]> {
  const pages = (await PDFDocument.load(readFileSync(at(name)))).getPages();
  return pages.flatMap(({ node }, index) =>
    (node.Annots()?.asArray() ?? [])
      .map((each) => node.context.lookup(each, PDFDict))
      .filter((each) => each.get(PDFName.of("Subtype")) === PDFName.of("Highlight"))
      .map((each) => ({
        page: index + 1,
        text: each.lookup(PDFName.of("Contents"), PDFHexString).decodeText(),
        box: each.lookup(PDFName.of("Rect"), PDFArray).asArray().map(String).map(Number),
      })),
  );
}

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = 0;
});

test("in a mixed file only real text gives errors, and the page that cannot be read is named", async () => {
  const scan = await pictureOf(
    turned(182),
    line("Die Kündigung ist nichtig, wie die Klägerin dargelegt hat.^12 Das bestreitet niemand.", 700),
    line("La résiliation est nulle, ce que la défenderesse a déjà admis à l’audience.", 685),
    line("^12 Vgl. dazu Art. 336c Abs. 7 OR.", 100, 10),
  );
  const bytes = await pdfOf(
    [SHEET, line(WRONG, 600)],
    [image(scan), line("Beilage 3", 800), onItsSide],
    [SHEET],
    [image(blank(60, 80), "DCTDecode")],
    [SHEET, invisibly, line(`Zudem: ${WRONG}`, 500)],
  );
  const { findings, remarks } = await run("mixed.pdf", bytes, { comments: at("mixed copy.pdf") });
  expect(findings.map(({ code, severity, location, recognised }) => [code, severity, location, recognised])).toEqual([
    ["paragraph-missing", "error", "page 1", undefined],
    ["paragraph-missing", "warning", "page 2, footnote 12", true],
    ["not-read", "warning", "page 4", undefined],
    ["paragraph-missing", "warning", "page 5", true],
  ]);
  expect(findings[1].message).toContain("Aus einem Scan erkannt");
  expect(remarks).toContain("p. 2, 5 was recognised");
  // The footnote stands upside down, at the top right of the sheet.
  const [left, bottom, right, top] = (await highlightsIn("mixed copy.pdf"))[1].box;
  expect([left, bottom, right, top].map((each) => Math.round(each / 20))).toEqual([19, 37, 23, 38]);
});

test("the commented copy keeps the original's bytes, repeats nothing, and replaces only an unchanged copy", async () => {
  const bytes = await pdfOf([line(WRONG, 600)]);
  const comments = at("copy.pdf");
  await run("brief.pdf", bytes, { comments });
  await run("brief.pdf", undefined, { comments });
  expect(readFileSync(comments).subarray(0, bytes.length).equals(bytes)).toBe(true);
  await run("copy.pdf", undefined, { comments: at("again.pdf") });
  const [{ text, box }, ...others] = await highlightsIn("again.pdf");
  expect(others).toEqual([]);
  expect(text).toMatch(/^Fehler · Art. 336c OR hat keinen Abs. 7/);
  expect(box.map((each) => Math.round(each / 20))).toEqual([9, 30, 14, 31]);

  await expect(run("brief.pdf", undefined, { comments: at("brief.pdf") })).rejects.toThrow("that is the original");
  await expect(run("brief.pdf", undefined, { html: comments })).rejects.toThrow("is a commented copy");
  appendFileSync(comments, "% her own note\n");
  await expect(run("brief.pdf", undefined, { comments })).rejects.toThrow("has been changed since");
});

test("a PDF that is protected against changes gets no copy", async () => {
  const file = await PDFDocument.load(await pdfOf([line(WRONG, 600)]));
  file.encrypt({ ownerPassword: "owner", userPassword: "" });
  const refused = run("protected.pdf", Buffer.from(await file.save()), { comments: at("none.pdf") });
  await expect(refused).rejects.toThrow(/protected against changes.*--html/);
});

test("too many scanned pages are refused", async () => {
  const page = { width: WIDTH, height: HEIGHT, runs: [], unread: "image" as const };
  const pages = Array.from({ length: MOST_SCANNED_PAGES + 1 }, (_, index) => ({ ...page, number: index + 1 }));
  const scans = withScans(
    Buffer.of(),
    pages.map((each) => ({ ...each, toPdf: [1, 0, 0, 1, 0, 0] })),
  );
  await expect(scans).rejects.toThrow("more than 300 scanned pages");
});
