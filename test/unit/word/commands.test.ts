import {
  chmodSync,
  chownSync,
  linkSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { authorities } from "../../../server/cli/authorities";
import { check } from "../../../server/cli/check";
import { citations } from "../../../server/cli/citations";
import type { Options } from "../../../server/cli/options";
import { readZip, writeZip } from "../../../server/draft/formats/word/zip";
import { fixtureLibrary, temporaryFolder } from "../features/fixture";
import { docx, field, mark, note, p, r, unzipped } from "./docx";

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
  await expect(run(check, brief, { html: at("notes.md") })).rejects.toThrow("Consid did not write it");
  await expect(run(check, brief, { html: folder })).rejects.toThrow("that is no file");
  await expect(run(check, brief, { html: at("none/a.html") })).rejects.toThrow("folder is missing");
  await expect(run(check, brief, { html: at("a"), comments: at("again/a") })).rejects.toThrow("two files");
  await expect(run(check, at("notes.md"), { comments: at("b.docx") })).rejects.toThrow("needs a Word file");
  expect(readdirSync(folder)).toEqual(before);
  expect(readFileSync(brief)).toEqual(BRIEF);
});

test("an output replaces only an earlier one that nobody has changed", async () => {
  const [html, comments] = [at("twice.html"), at("twice.docx")];
  for (const language of ["de", "fr"]) await run(check, brief, { html, comments, language });
  const [report, copy] = [readFileSync(html, "utf8"), readFileSync(comments)];
  expect(report).toContain("note 1");
  expect(unzipped(copy)["word/comments.xml"]).toContain("Note 1");

  const others: [flag: string, content: string | Buffer, mode?: number][] = [
    ["comments", docx(p("Replik"))],
    ["comments", writeZip(readZip(copy))],
    ["comments", copy, 0o444],
    ["comments", report],
    ["html", "<p>Meine Notizen</p>"],
    ["html", report.replace("<main>", "<main>Erledigt.")],
    ["html", copy],
  ];
  for (const [index, [flag, content, mode]] of others.entries()) {
    const path = at(`hers-${index}.${flag === "html" ? "html" : "docx"}`);
    writeFileSync(path, content, { mode });
    await expect(run(check, brief, { [flag]: path })).rejects.toThrow(`Cannot write --${flag} ${path}: that file`);
    expect(readFileSync(path)).toEqual(Buffer.from(content));
  }
});

test("a file that appears during the check is not replaced", async () => {
  const running = run(check, brief, { html: at("late.html") });
  writeFileSync(at("late.html"), "Meine Notizen");
  await expect(running).rejects.toThrow("Consid did not write it");
  expect(readFileSync(at("late.html"), "utf8")).toBe("Meine Notizen");
});

test("an output has the original's group and no wider rights", async ({ skip }) => {
  skip(process.platform === "win32", "NOT TESTED: Windows has no groups and modes of files.");
  const secret = at("secret.docx");
  writeFileSync(secret, BRIEF);
  const gid = process.getuid?.() === 0 ? 4711 : (process.getgroups?.().at(-1) as number);
  chownSync(secret, -1, gid);
  chmodSync(secret, 0o640);
  const outputs = { html: at("secret.html"), comments: at("secret copy.docx") };
  const rights = (): number[][] =>
    Object.values(outputs).map((path) => [statSync(path).gid, statSync(path).mode & 0o777]);
  await run(check, secret, outputs);
  const shared = [gid, 0o640 & ~process.umask()];
  expect(rights()).toEqual([shared, shared]);
  chmodSync(outputs.html, 0o600);
  await run(check, secret, outputs);
  expect(rights()).toEqual([[gid, 0o600], shared]);
});

test("what is left out of a Word file is reported, and commented on", async () => {
  const comments = `<w:comment w:id="9" w:author="A">${p("Besser BGE 148 I 33?")}</w:comment>`;
  const hidden = r("Art. 4", "<w:vanish/>") + r("1 OR", "<w:vanish/>");
  const body = [
    p("Eins", hidden),
    p("Zwei", '<w:r><w:commentReference w:id="9"/></w:r>'),
    p("Drei", field(['QUOTE "Art. 9 BV"']), field(['XE "Art. 8 BV"']), r("ohne Zitat", "<w:vanish/>")),
    "<w:altChunk/>",
    p("Vier", '<w:r><w:object><OLEObject ProgID="Word.Document.12"/></w:object></w:r>'),
  ];
  writeFileSync(at("out.docx"), docx(body.join(""), { comments }));
  const lines = await run(check, at("out.docx"), { json: true, comments: at("out copy.docx"), html: at("out.html") });
  const found = (paragraph: number, words: string) => ({
    code: "not-read",
    paragraph,
    message: expect.stringContaining(words),
  });
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    found(1, "Art. 41 OR"),
    found(2, "BGE 148 I 33"),
    found(3, "Art. 9 BV"),
    found(3, "eingebundene"),
    found(4, "eingebundene"),
  ]);
  const marks = unzipped(readFileSync(at("out copy.docx")))["word/document.xml"].match(
    /(?<=commentRange)Start|(?<=commentRange)End/g,
  );
  expect(marks).toEqual(Array(5).fill(["Start", "End"]).flat());
  expect(readFileSync(at("out.html"), "utf8")).toContain("Art. 41 OR");
});

test("what is no draft is named as what it is", async () => {
  writeFileSync(at("scan.pdf"), "%PDF-1.4\n(Art. 41 OR) Tj");
  await expect(run(citations, at("scan.pdf"))).rejects.toThrow("it is damaged or no PDF");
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
