import { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { authorities } from "../../../server/cli/authorities";
import { check } from "../../../server/cli/check";
import { citations } from "../../../server/cli/citations";
import type { Options } from "../../../server/cli/options";
import { fixtureLibrary, temporaryFolder } from "../drafting/fixture";
import { docx, mark, note, p, unzipped } from "./docx";

const library = fixtureLibrary();
const folder = temporaryFolder();
const at = (name: string): string => join(folder, name);
const BRIEF = docx(p("Die Kündigung ist nichtig.", mark(5)), { footnotes: note(5, p("Art. 336c Abs. ", "7 OR.")) });
const brief = at("Klage & Co.DOCX");
writeFileSync(brief, BRIEF);

async function run(command: typeof check | typeof citations, file: string, options: Options = {}): Promise<string[]> {
  const lines: string[] = [];
  vi.spyOn(console, "log").mockImplementation((line) => lines.push(line));
  vi.spyOn(console, "error").mockImplementation(() => {});
  await command([file], { library, "no-suggestions": true, ...options });
  return lines;
}

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = 0;
});

test("citations and authorities read a Word file", async () => {
  const [line] = await run(citations, brief, { json: true });
  expect(JSON.parse(line)).toMatchObject({
    location: "footnote 1",
    paragraph: 1,
    footnote: 1,
    text: "Art. 336c Abs. 7 OR",
  });
  expect((await run(authorities, brief))[0]).toContain("– Obligationenrecht (OR; SR 220): Art. 336c Abs. 7 OR");
  const [entry] = await run(authorities, brief, { json: true, library: at("none") });
  expect(JSON.parse(entry)).toMatchObject({ canonical: "OR", text: "OR (SR 220): Art. 336c Abs. 7 OR", count: 1 });
});

test("check names the footnote, and writes the report and the copy", async () => {
  const [line] = await run(check, brief, { json: true, html: at("report.html"), comments: at("copy.docx") });
  expect(JSON.parse(line)).toMatchObject({ code: "paragraph-missing", footnote: 1 });
  expect(readFileSync(at("report.html"), "utf8")).toContain("Fussnote 1");
  expect(unzipped(readFileSync(at("copy.docx")))["word/comments.xml"]).toContain("Fussnote 1 · «Art. 336c Abs. 7 OR»");
  expect(readFileSync(brief)).toEqual(BRIEF);
});

test("no output path changes the original or an unrelated file", async () => {
  symlinkSync(brief, at("soft.docx"));
  linkSync(brief, at("hard.docx"));
  symlinkSync(folder, at("again"));
  writeFileSync(at("notes.md"), "Art. 22 BV");
  const before = readdirSync(folder);
  for (const path of [brief, at("soft.docx"), at("hard.docx"), at("again/Klage & Co.DOCX")]) {
    await expect(run(check, brief, { comments: path })).rejects.toThrow("that is the original");
    await expect(run(check, at("soft.docx"), { html: path })).rejects.toThrow("that is the original");
  }
  await expect(run(check, brief, { html: at("notes.md") })).rejects.toThrow("exists and is no .html file");
  await expect(run(check, brief, { html: folder })).rejects.toThrow("that is no file");
  await expect(run(check, brief, { html: at("none/a.html") })).rejects.toThrow("folder is missing");
  await expect(run(check, brief, { html: at("a"), comments: at("again/a") })).rejects.toThrow("two files");
  await expect(run(check, at("notes.md"), { comments: at("b.docx") })).rejects.toThrow("needs a Word file");
  expect(readdirSync(folder)).toEqual(before);
  expect(readFileSync(brief)).toEqual(BRIEF);
});

test("what is no draft is named as what it is", async () => {
  writeFileSync(at("scan.pdf"), "%PDF-1.4\n(Art. 41 OR) Tj");
  await expect(run(citations, at("scan.pdf"))).rejects.toThrow("it is a PDF");
  await expect(run(citations, folder)).rejects.toThrow("it is a folder");
  await expect(run(check, at("Klage"))).rejects.toThrow("it does not exist");
});

test.each(["\n", "\r\n", "\r"])(
  "lines and columns count as in an editor, with %j and a byte order mark",
  async (eol) => {
    writeFileSync(at("lines.txt"), `\ufeffArt. 22 BV${eol}${eol}Vgl. BGE 148 I 33`);
    expect((await run(citations, at("lines.txt"))).map((line) => line.split(" ")[0])).toEqual(["1:1", "3:6"]);
  },
);
