// Drafts that were once passed over or faulted wrongly. cases/README.md in CONSID_TEST_DATA describes the fields.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, inject, test } from "vitest";
import { checkText } from "../../server/checks/check";
import { provisionKey } from "../../server/citations/format";
import { formatOfFile } from "../../server/draft/read";
import { Library } from "../../server/library/library";

interface Case {
  group: string;
  kind: string;
  suffix: string;
  text: string;
  citations?: string[];
  has?: string[];
  hasOneOf?: string[];
  quiet?: boolean;
  noFixHas?: string;
}

const cases: Case[] = readFileSync(join(process.env.CONSID_TEST_DATA ?? "", "cases", "texts.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const library = Library.open(inject("corpusLibrary"));
afterAll(() => library.close());

/** This kind needs the models, and is tested with them. */
const SLOW = "unrelated-ruling";

describe.each(["unread", "misread", "voice", "forms", "checks"])("%s", (name) => {
  test.each(cases.filter(({ group, kind }) => group === name && kind !== SLOW))(
    "$kind",
    ({ text, suffix, ...right }) => {
      expect.hasAssertions();
      const { draft, findings } = checkText(text, formatOfFile(suffix), library);
      const codes: string[] = findings.map(({ code }) => code);
      const cited = draft.citations.map((citation) =>
        citation.kind === "provision" ? provisionKey(library.resolve(citation)) : citation.canonical,
      );
      if (right.citations) expect(cited).toEqual(right.citations);
      if (right.has) expect(codes).toEqual(expect.arrayContaining(right.has));
      if (right.hasOneOf) expect(codes).toContainEqual(expect.toBeOneOf(right.hasOneOf));
      if (right.quiet)
        expect(findings.filter(({ severity }) => severity === "error" || severity === "warning")).toEqual([]);
      if (right.noFixHas) {
        expect(findings.flatMap(({ fixes }) => fixes.map(({ text }) => text)).join("\n")).not.toContain(right.noFixHas);
      }
    },
  );
});

describe("the rulings of the two briefs", () => {
  const alarmsIn = (name: string): string[] => {
    const text = readFileSync(join(process.env.CONSID_TEST_DATA ?? "", "cases", "files", name), "utf8");
    return checkText(text, "markdown", library)
      .findings.filter(({ citation, severity }) => citation?.kind === "ruling" && severity !== "hint")
      .map(({ code, citation }) => `${code} ${citation?.canonical}`);
  };

  test("have their planted mistakes found", () => {
    expect(alarmsIn("brief-with-mistakes.md")).toEqual([
      "quote-mismatch BGE 149 III 202 E. 2.2.3",
      "ruling-inner-page BGE 147 III 127 E. 2.1",
      "consideration-missing BGE 150 III 78 E. 3.7",
      "ruling-doubtful 4A_918/2023 E. 4.2",
      "ruling-inner-page BGE 149 III 412 E. 3.2",
      "ruling-date 4A_412/2022",
      "consideration-missing BGE 149 III 202 E. 2.9",
    ]);
  });

  test("are left alone where they are right", () => expect(alarmsIn("brief-correct.md")).toEqual([]));
});

describe("the provisions of the two briefs", () => {
  /** `code: words` for each finding that is not about a ruling. */
  const findingsIn = (name: string): string[] => {
    const text = readFileSync(join(process.env.CONSID_TEST_DATA ?? "", "cases", "files", name), "utf8");
    return checkText(text, "markdown", library)
      .findings.filter(({ citation, severity }) => citation?.kind !== "ruling" && severity !== "hint")
      .map(({ code, start, end, fixes }) => `${code}: ${text.slice(start, end)} > ${fixes[0]?.text ?? ""}`);
  };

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
});
