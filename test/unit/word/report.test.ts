import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, expect, test } from "vitest";
import { checkDraft } from "../../../server/checks/check";
import type { Finding } from "../../../server/checks/finding";
import { lineLocator } from "../../../server/draft/places/location";
import { ParsedDraft } from "../../../server/draft/snapshot";
import { Engine } from "../../../server/engine/engine";
import type { DraftFormat } from "../../../server/law/types";
import { Library } from "../../../server/library/library";
import { type Report, reportHtml } from "../../../server/report/report";
import { suggest, withoutAuthority } from "../../../server/report/suggestions";
import { judge } from "../../../server/report/verdict";
import { fakeSearcher, fixtureLibrary } from "../features/fixture";

const folder = fixtureLibrary();
let library: Library;
beforeAll(() => {
  library = Library.open(folder) as Library;
});
afterAll(() => library.close());

const parse = (text: string, format: DraftFormat = "plaintext") => new ParsedDraft(text, format, library.acts());

function render(draft: ParsedDraft, rest: Partial<Report> = {}) {
  const [locate, day] = [lineLocator(draft.text), "2026-03-01"];
  const source = reportHtml({
    name: "a.md",
    day,
    locale: "en",
    draft,
    library,
    findings: [],
    gaps: [],
    hidden: { off: [], dismissed: 0 },
    suggestions: undefined,
    locate,
    ...rest,
  });
  const page = parseDocument(source);
  return { source, text: DomUtils.textContent(page), elements: DomUtils.findAll(() => true, page.children) };
}

// No finding is given: these verdicts rest on the library alone.
test.each([
  ["BGE 148 I 33 E. 6.3 S. 44", "found", []],
  ["BGE 148 I 33", "found", []],
  ["Urteil 1C_9/2022 vom 4. Mai 2022 E. 2", "found", []],
  ["Art. 336c Abs. 1 lit. b OR", "found", []],
  ["Art. 22 Abs. 1-2 BV", "found", []],
  ["BGE 148 I 33 E. 6.3 S. 50", "partial", ["page"]],
  ["BGE 148 I 33 E. 1.2", "partial", ["printed"]],
  ["BGE 148 I 33 E. 6.2-6.9", "partial", ["range"]],
  ["Urteil 1C_9/2022 vom 5. Mai 2022", "partial", ["date"]],
  ["Art. 336c Abs. 1 lit. z OR", "partial", ["subdivision"]],
  ["Art. 22 Abs. 1-7 BV", "partial", ["subdivision"]],
  ["Art. 22-23 BV", "partial", ["range"]],
  ["BGE 127 I 164 E. 3b", "unverified", []],
  ["BGE 148 I 33 E. 9", "unverified", []],
  ["Art. 41 ZGB", "unverified", []],
  ["Art. 48 OR", "unverified", []],
  ["aArt. 22 BV", "unverified", []],
  ["§ 230 StPO/AG", "unverified", []],
])("%s is %s", (text, verdict, unconfirmed) => {
  expect(judge(parse(text).citations[0], [], library, "de")).toEqual({ verdict, unconfirmed });
});

test("shows each citation with its verdict, sentence and source, in four languages", () => {
  const draft = parse("Es *gilt* Art.&nbsp;22 BV.[^1]\n\n[^1]: BGE 148 I 33 E. 6.3; BGE 127 I 164.", "markdown");
  const { text } = render(draft);
  expect(text).toContain("Found in the library · Art. 22 BV · line 1\nEs gilt Art. 22 BV.");
  expect(text).toContain("Die Versammlungsfreiheit ist gewährleistet.");
  expect(text).toContain("Der Anspruch ist bedingt. Mehr folgt.");
  expect(text).toContain("Cannot be checked · BGE 127 I 164 · line 3");
  expect(render(draft, { locale: "de" }).text).toContain("Nicht prüfbar · BGE 127 I 164 · Zeile 3");
  expect(render(draft, { locale: "fr" }).text).toContain("Non vérifiable · BGE 127 I 164 · ligne 3");
  expect(render(draft, { locale: "it" }).text).toContain("Non verificabile · BGE 127 I 164 · riga 3");
});

test("text from the draft, a finding, a ruling or the file's name stays text", () => {
  const hostile = '</title><script>alert(1)</script><img src=x onerror="y">';
  const draft = parse(`${hostile} 1C_9/2022 E. 3`);
  const [citation] = draft.citations;
  const [fixes, evidence] = [[{ text: hostile, label: hostile }], [{ citation: hostile, text: hostile }]];
  const finding: Finding = {
    ...citation,
    citation,
    code: "ruling-date",
    severity: "error",
    message: hostile,
    fixes,
    evidence,
  };
  const { text, elements } = render(draft, { name: hostile, findings: [finding] });
  expect(text).toContain(`Suggestion: ${hostile}`);
  expect(text).toContain("[B](command:x) <b>#1</b>");
  expect(elements.filter(({ name }) => ["script", "img", "b", "link"].includes(name))).toEqual([]);
  for (const { attribs } of elements) if (attribs.href) expect(attribs.href).toMatch(/^(?:#c1|https:\/\/)/);
});

test("suggests authority for the sentences that cite only a statute", async () => {
  const draft = parse(
    "# Art. 22 BV\n\nDer Platz steht allen offen.[^1] Art. 22 BV gilt auch hier (BGE 148 I 33). Mehr nicht.\n\n[^1]: Art. 22 BV.",
    "markdown",
  );
  const searched: string[] = [];
  const engine = new Engine({ folder: library.folder }, fakeSearcher({ searched }));
  const suggestions = await suggest(draft, withoutAuthority(draft, []), engine).finally(() => engine.close());
  expect(searched).toEqual(["Der Platz steht allen offen. (Art. 22 BV)"]);
  const { text } = render(draft, { suggestions });
  expect(text).toContain("BGE 148 I 33 E. 6.3 · 2021 · 87 %");
  expect(text).not.toContain("10 %");

  const failed = await suggest(draft, withoutAuthority(draft, []), {
    search: () => Promise.reject(new Error("no model")),
  });
  expect(render(draft, { suggestions: failed }).text).toMatch(/failed: no model/);
});

test("what was not read stands among the things to look at first", () => {
  const draft = parse("Text\n\\input{<b>}", "latex");
  const { text } = render(draft, { findings: checkDraft(draft, library, { locale: "en" }) });
  expect(text).toContain("The included text (\\input{<b>}) was not read. Check it on its own. · line 2");
});
