import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, inject, test } from "vitest";
import { checkText } from "../../server/checks/check";
import { Library } from "../../server/library/library";

const library = Library.open(inject("corpusLibrary")) as Library;
afterAll(() => library.close());

test.each([
  ["brief-with-mistakes.md", ["Art. 8 DSG", "Art. 60 Abs. 1 OR"]],
  ["brief-correct.md", []],
])("in %s the law has changed for %j", (name, cited) => {
  const text = readFileSync(join(process.env.CONSID_TEST_DATA ?? "", "cases", "files", name), "utf8");
  const changed = checkText(text, "markdown", library).findings.filter(({ code }) => code === "law-changed");
  expect(changed.map(({ citation }) => citation?.canonical)).toEqual(cited);
});
