import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, inject, onTestFinished, test } from "vitest";
import { checkDraft } from "../../../server/checks/check";
import { check } from "../../../server/cli/check";
import { readDraftFile } from "../../../server/cli/draft-file";
import { openLibrary } from "../../../server/engine/library";

const library = openLibrary(inject("corpusLibrary"));
const caseFile = (name: string): string => join(process.env.CONSID_TEST_DATA ?? "", "cases/files", name);
afterAll(() => library.close());

test.each([
  ["nested-field", "BGE 146 IV 136 E. 2.2", []],
  ["raised-by-position", "BGE 146 IV 136 E. 2.2", []],
  ["direction-marks", "BGE 146 IV 136 E. 99", ["error consideration-missing"]],
  ["superscript-absatz", "Art. 212 Abs. 4 StPO", ["error paragraph-missing"]],
  ["all-caps", "BGE 146 VI 136", ["error ruling-impossible"]],
])("word-%s.docx cites %s", async (name, canonical, findings) => {
  const draft = (await readDraftFile(caseFile(`word-${name}.docx`), {})).parse(library.acts());
  expect(draft.citations).toMatchObject([{ canonical }]);
  expect(checkDraft(draft, library).map(({ severity, code }) => `${severity} ${code}`)).toEqual(findings);
});

test("check --comments *.docx replaces neither of two briefs", async () => {
  const folder = mkdtempSync(join(tmpdir(), "consid-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const names = ["Beschwerde.docx", "Replik.docx"];
  for (const name of names) writeFileSync(join(folder, name), readFileSync(caseFile(name)));
  const [comments, draft] = names.map((name) => join(folder, name));
  await expect(check([draft], { comments, library: library.folder })).rejects.toThrow("Consid did not write it");
  for (const name of names) expect(readFileSync(join(folder, name))).toEqual(readFileSync(caseFile(name)));
});
