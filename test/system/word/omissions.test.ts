import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { checkText } from "../../../server/checks/check";
import { digestOf, HiddenFindings } from "../../../server/checks/hidden";
import { check } from "../../../server/cli/check";
import type { Options } from "../../../server/cli/options";
import { openLibrary } from "../../../server/engine/library";
import { addRecords, fakeSearcher, fixtureLibrary, temporaryFolder } from "../../unit/features/fixture";
import { docx, p, unzipped } from "../../unit/word/docx";

const models = vi.hoisted(() => ({ affinity: vi.fn(), search: vi.fn() }));
vi.mock("../../../server/search/searcher", () => ({
  createSearcher: (...given: Parameters<ReturnType<typeof fakeSearcher>>) => ({
    ...fakeSearcher()(...given),
    ...models,
  }),
}));

const library = fixtureLibrary();
const folder = temporaryFolder();
const IMPOSSIBLE = "So BGE 148 VI 33.";
const WEAK =
  "Der Vermieter muss die Kündigung auf Verlangen des Mieters schriftlich begründen (Urteil 4A_7/2023 E. 1).";
const FILLER = "Das wird bestritten. ".repeat(5000);

beforeAll(async () => {
  const considerations = ["Die Kosten trägt die Partei. ", "Die Kündigung ist zu begründen. "].map((text, at) => ({
    number: String(at + 1),
    text: text.repeat(6),
  }));
  await addRecords(library, [{ docket: "4A_7/2023", date: "2023-05-04", language: "de", considerations }]);
});

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = 0;
  rmSync(join(library, "hidden-findings.txt"), { force: true });
});

async function run(paragraphs: string[], options: Options = {}) {
  const file = join(folder, "brief.docx");
  writeFileSync(file, docx(paragraphs.map((each) => p(each)).join("")));
  const [out, err] = [[] as string[], [] as string[]];
  vi.spyOn(console, "log").mockImplementation((line) => out.push(line));
  vi.spyOn(console, "error").mockImplementation((line) => err.push(line));
  vi.spyOn(process.stderr, "write").mockImplementation((line) => err.push(String(line)) > 0);
  process.exitCode = 0;
  await check([file], { library, language: "en", "no-suggestions": true, ...options });
  return { out: out.join("\n"), err: err.join("\n"), status: process.exitCode };
}

async function written(paragraphs: string[], options: Options = {}) {
  const [html, comments] = [join(folder, "report.html"), join(folder, "copy.docx")];
  const ran = await run(paragraphs, { html, comments, ...options });
  const [report, copy] = [readFileSync(html, "utf8"), unzipped(readFileSync(comments))["word/comments.xml"] ?? ""].map(
    (source) => DomUtils.textContent(parseDocument(source)),
  );
  return { ...ran, report, copy };
}

test("what is hidden in an editor stays out of a plain check, which says so, but not out of a report or a copy", async () => {
  const opened = openLibrary(library);
  const { draft, findings } = checkText("Art. 336c Abs. 7 OR.", "plaintext", opened);
  opened.close();
  for (const key of ["ruling-impossible", digestOf(draft, findings[0])]) new HiddenFindings(library).set(key, true);
  const brief = [IMPOSSIBLE, draft.text];

  const plain = await run(brief);
  expect(plain.status).toBe(0);
  expect(plain.out).toMatch(/“Impossible ruling” is missing.*--all runs it\.\n.*dismissed in your editor: 1/);

  const { status, report, copy } = await written(brief);
  expect(status).toBe(1);
  expect(report).toContain("Error · BGE 148 VI 33");
  expect(report).toContain("Error · Art. 336c Abs. 7 OR");
  expect(copy.match(/Error · /g)).toHaveLength(2);
  for (const text of [report, copy]) expect(text).toMatch(/turned off in your editor.*dismissed in your editor/s);
});

test("a citation that --off has spared is not called fine or uncheckable", async () => {
  const { report, copy } = await written([IMPOSSIBLE, WEAK, "Art. 22 BV."], {
    off: ["ruling-impossible,weak-support"],
  });
  expect(report).toContain("Not fully checked · BGE 148 VI 33");
  expect(report).toMatch(/Not fully checked · (Urteil )?4A_7\/2023/);
  expect(report).toContain("Found in the library · Art. 22 BV");
  for (const text of [report, copy]) expect(text).toMatch(/--off ruling-impossible.*--off weak-support/s);
});

test("a long draft gets every check for a report, with progress, and a plain check names what it spares", async () => {
  models.affinity.mockImplementation(async (_, __, cited) => ({ nearest: cited, share: 0 }));
  models.search.mockResolvedValue({
    judge: async ({ number }: { number: string }) => ({ probability: number === "2" ? 0.9 : 0, expected: 0 }),
  });
  const { err, report, copy } = await written([FILLER, WEAK]);
  expect(err).toMatch(/Checking 0%.*Checking 100%/s);
  expect(report).toMatch(/Note · (Urteil )?4A_7\/2023/);
  expect(copy).toMatch(/^\s*Note · .*E\. 2/);
  expect((await run([FILLER, WEAK])).out).toMatch(/Incomplete: .*Seems off topic.*--support/);
  expect(await run([FILLER, WEAK], { json: true })).toMatchObject({
    out: "",
    err: expect.stringContaining("--support"),
  });
});

test("failing models are named, and so are the citations that they leave unchecked", async () => {
  models.affinity.mockRejectedValue(new Error("No memory."));
  const { out, report, copy } = await written([WEAK]);
  expect(report).toMatch(/Not fully checked · (Urteil )?4A_7\/2023/);
  for (const text of [out, report, copy]) expect(text).toMatch(/the models failed.*No memory/);
  await expect(run([WEAK], { support: true })).rejects.toThrow("No memory.");
});
