// Whole drafts, checked with the models. cases/README.md in CONSID_TEST_DATA lists what is planted in them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, inject, test } from "vitest";
import { readDraftFile } from "../../server/cli/draft-file";
import { ParsedDraft } from "../../server/draft/snapshot";
import { Engine } from "../../server/engine/engine";
import { omissionsOf } from "../../server/report/omissions";

const CASES = join(process.env.CONSID_TEST_DATA ?? "", "cases");
const PLAN = { locale: null, off: [], hides: false, models: "must", searches: true } as const;
const engine = new Engine({ folder: inject("corpusLibrary"), device: "cpu" });
afterAll(() => engine.close());

/** The Randziffer, words of the citation or quotation, and the code. */
const PLANTED = [
  ["2", "147 III 127", "ruling-inner-page"],
  ["4", "lit. f", "item-missing"],
  ["4", "3.7", "consideration-missing"],
  ["4", "lit. e", "provision-doubtful"],
  ["4", "4A_918/2023", "ruling-doubtful"],
  ["4", "149 III 412", "ruling-inner-page"],
  ["4", "147 III 218", "weak-support"],
  ["5", "Abs. 4", "paragraph-missing"],
  ["5", "11. Mai 2022", "ruling-date"],
  ["5", "zwölf Monate", "quote-mismatch"],
  ["6", "überhaupt nicht", "quote-mismatch"],
  ["6", "2.9", "consideration-missing"],
  ["7", "Rz. 27", "reference-missing"],
  ["7", "Art. 18 ZGB", "provision-doubtful"],
  ["7", "Art. 8 DSG", "law-changed"],
  ["7", "Art. 60", "law-changed"],
  ["7", "149 III 304", "weak-support"],
];

async function check(name: string) {
  const file = await readDraftFile(join(CASES, "files", name), {});
  const draft = file.parse(engine.library.acts());
  const checked = await engine.checkWhole(draft, PLAN);
  const findings = checked.findings.map(({ start, end, code }) => {
    const words = draft.prose.slice(start, end).replace(/\s+/g, " ");
    return { marginNumber: file.locate(start).marginNumber, words, code };
  });
  return { findings, unchecked: omissionsOf(checked.gaps, draft, engine.library, "en") };
}

test.each(["brief-with-mistakes.md", "brief-with-mistakes.pdf"])("%s gives its planted mistakes", async (name) => {
  const { findings, unchecked } = await check(name);
  const missed = PLANTED.filter(
    ([marginNumber, words, code]) =>
      !findings.some((each) => each.marginNumber === marginNumber && each.words.includes(words) && each.code === code),
  );
  expect(missed).toEqual([]);
  expect(unchecked).toEqual([expect.stringContaining("§ 200 Abs. 7 GOG/ZH")]);
});

test("the correct brief gives no finding", async () => {
  expect((await check("brief-correct.md")).findings).toEqual([]);
});

const cases: { kind: string; text: string; has: string[] }[] = readFileSync(join(CASES, "texts.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases.filter(({ kind }) => kind === "unrelated-ruling" || kind === "rule-given-up"))(
  "$kind",
  async ({ text, has }) => {
    const { findings } = await engine.checkWhole(new ParsedDraft(text, "markdown", engine.library.acts()), PLAN);
    expect(findings.map(({ code }) => code)).toEqual(expect.arrayContaining(has));
  },
);
