// The mistakes with federal provisions that are planted in a brief. cases/README.md in CONSID_TEST_DATA lists them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, inject, test } from "vitest";
import { checkText } from "../../server/checks/check";
import { openLibrary } from "../../server/engine/library";

const library = openLibrary(inject("corpusLibrary"));
afterAll(() => library.close());

/** `code: words` for each finding that is not about a ruling. */
function findingsIn(name: string): string[] {
  const text = readFileSync(join(process.env.CONSID_TEST_DATA ?? "", "cases", "files", name), "utf8");
  return checkText(text, "markdown", library)
    .findings.filter(({ citation, severity }) => citation?.kind !== "ruling" && severity !== "hint")
    .map(({ code, start, end, fixes }) => `${code}: ${text.slice(start, end)} > ${fixes[0]?.text ?? ""}`);
}

test("the planted mistakes are found", () => {
  expect(findingsIn("brief-with-mistakes.md")).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^item-missing: Art\. 336c Abs\. 1 lit\. f OR/),
      "provision-doubtful: Art. 336 Abs. 1 lit. e OR > Art. 336 Abs. 1 lit. a OR",
      expect.stringMatching(/^paragraph-missing: Art\. 336b Abs\. 4 OR/),
      expect.stringMatching(/^quote-mismatch: .*zwölf Monate.* > .*sechs Monate/),
      "provision-doubtful: Art. 18 ZGB > Art. 18 OR",
      expect.stringMatching(/^law-changed: Art\. 60 Abs\. 1 OR/),
      "reference-missing: Rz. 27 > ",
    ]),
  );
});

test("the correct brief has none", () => expect(findingsIn("brief-correct.md")).toEqual([]));
