import { join } from "node:path";
import { afterAll, expect, inject, test } from "vitest";
import { checkDraft } from "../../../server/checks/check";
import { readDraftFile } from "../../../server/cli/draft-file";
import { Library } from "../../../server/library/library";

const library = Library.open(inject("corpusLibrary"));
afterAll(() => library.close());

async function read(ending: string) {
  const file = await readDraftFile(
    join(process.env.CONSID_TEST_DATA ?? "", "cases/files", `brief-with-mistakes.${ending}`),
    {},
  );
  const draft = file.parse(library.acts());
  const findings = checkDraft(draft, library).map((finding) => ({ ...finding, ...file.locate(finding.start) }));
  const said = findings.map(
    ({ marginNumber, severity, code, citation }) => `${marginNumber} ${severity} ${code} ${citation?.canonical}`,
  );
  const cited = draft.sentences.map(({ citations }) => citations.map(({ canonical }) => canonical).sort());
  return { findings, said: said.sort(), cited };
}

test("a brief's PDF gives the findings of its Markdown, in the same Randziffern", async () => {
  const [pdf, markdown] = [await read("pdf"), await read("md")];
  expect(pdf.said).toEqual(markdown.said);
  expect(pdf.cited).toEqual(markdown.cited);
  // Its mark stands on the first page.
  expect(pdf.findings).toContainEqual(expect.objectContaining({ page: 2, marginNumber: "4", fields: { footnote: 6 } }));
});
