import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, expect, test } from "vitest";
import { checkDraft } from "../../../server/checks/check";
import type { Code, Finding, Severity } from "../../../server/checks/finding";
import { CODES } from "../../../server/checks/list";
import { lineLocator } from "../../../server/draft/places/location";
import { ParsedDraft } from "../../../server/draft/snapshot";
import { Engine } from "../../../server/engine/engine";
import type { DraftFormat } from "../../../server/law/types";
import { Library } from "../../../server/library/library";
import { SAY } from "../../../server/messages/checks/findings";
import { SEVERITIES } from "../../../server/messages/checks/kinds";
import { SCANS } from "../../../server/messages/checks/scans";
import { type Report, reportHtml } from "../../../server/report/report";
import { suggest, withoutAuthority } from "../../../server/report/suggestions";
import { judge } from "../../../server/report/verdict";
import { fakeSearcher, fixtureLibrary } from "../features/fixture";

type Element = NonNullable<ReturnType<typeof DomUtils.findOne>>;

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
  for (const { attribs } of elements) if (attribs.href) expect(attribs.href).toMatch(/^(?:#[a-z]+$|https:\/\/)/);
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

/** What shows before any fold is opened, a line for each heading and point. */
function unfolded(source: string): string[] {
  const main = DomUtils.findOne(({ name }) => name === "body", parseDocument(source).children);
  const isFolded = (node: Element | null): boolean =>
    !!node?.parent &&
    ((node.name !== "summary" && (node.parent as Element).name === "details") || isFolded(node.parent as Element));
  const isLine = ({ name, attribs }: Element): boolean =>
    ["h2", "summary", "p"].includes(name) || attribs.class === "names";
  const lines = DomUtils.findAll((node) => isLine(node) && !isFolded(node), main?.children ?? []);
  return lines.map((line) => DomUtils.textContent(line).trim());
}

const remark = (draft: ParsedDraft, at: number, code: Code, severity: Severity, message: string = code): Finding => {
  const citation = draft.citations[at];
  return { start: citation.start, end: citation.end, citation, code, severity, message, fixes: [], evidence: [] };
};

test("the first page gives the points gravest first, then the omitted authority, and the rest folds away", () => {
  const draft = parse("Eins (BGE 148 I 33).\nZwei (BGE 148 I 33).");
  const evidence = [{ citation: "BGE 148 I 33 E. 6.3", text: "" }];
  const findings: Finding[] = [
    { start: 0, end: 4, code: "authority-omitted", severity: "info", message: "omitted", fixes: [], evidence },
    remark(draft, 0, "ruling-published", "info"),
    remark(draft, 0, "ruling-inner-page", "info"),
    remark(draft, 0, "weak-support", "info"),
    remark(draft, 0, "practice-changed", "warning"),
    remark(draft, 0, "contradicted", "warning"),
    remark(draft, 0, "not-the-courts-view", "warning"),
    remark(draft, 0, "quote-mismatch", "warning"),
    remark(draft, 0, "consideration-missing", "warning"),
    remark(draft, 1, "consideration-missing", "warning"),
    remark(draft, 1, "article-missing", "error"),
  ];
  expect(unfolded(render(draft, { findings }).source).slice(1)).toEqual([
    expect.stringMatching(/^Not checked: .*whether a ruling says the opposite/),
    ...["Does not exist", "line 2 article-missing", "line 1 +1 consideration-missing"],
    ...["Misquoted", "line 1 quote-mismatch"],
    ...["Not the Court’s view", "line 1 not-the-courts-view"],
    ...["Says the opposite", "line 1 contradicted"],
    ...["Overtaken", "line 1 practice-changed"],
    ...["Does not treat the point", "line 1 weak-support"],
    ...["Could not be verified · may be right or wrong", "line 1 ruling-inner-page"],
    ...["Omitted authority", "line 1 omitted"],
    ...["Form of citations (1)", "All citations (2)", "Case law on sentences that cite only a statute"],
  ]);
});

test.each(CODES)("%s has its place in the report", (code) => {
  const draft = parse("Eins (BGE 148 I 33).");
  for (const severity of SEVERITIES) {
    const { source } = render(draft, { findings: [remark(draft, 0, code, severity, "The point.")] });
    expect(source).toMatch(/<summary><span class="place">line 1<\/span> <span>The point\./);
  }
});

test("many points of one group do not push the others off the page, and none is lost", () => {
  const draft = parse("Eins (BGE 148 I 33).");
  const many = Array.from({ length: 40 }, (_, at) => remark(draft, 0, "article-missing", "error", `Missing ${at}.`));
  const { source, text } = render(draft, { findings: [...many, remark(draft, 0, "weak-support", "info")] });
  const lines = unfolded(source);
  expect(lines.filter((line) => line.startsWith("line 1"))).toHaveLength(22);
  expect(lines).toEqual(
    expect.arrayContaining(["line 1 Missing 0.", "line 1 weak-support", expect.stringMatching(/^\d+ more$/)]),
  );
  expect(text).toContain("line 1 Missing 39.");
});

test("what could not be verified stands apart, with a link, even where no check speaks of it", () => {
  const draft = parse("Urteil 4A_18/2021 vom 3. Mai 2021; BGE 148 VI 33; Art. 41 ZGB\n\\input{<b>}", "latex");
  const { source } = render(draft, { findings: checkDraft(draft, library, { locale: "en" }) });
  const lines = unfolded(source);
  const at = lines.indexOf("Could not be verified · may be right or wrong");
  expect(lines.slice(0, at).join("\n")).toMatch(/Does not exist\nline 1 BGE 148 VI 33 cannot exist[^\n]*$/);
  expect(lines.slice(at + 1, at + 4)).toEqual([
    "line 2 The included text (\\input{<b>}) was not read. Check it on its own.",
    "Rulings that the library lacks: 4A_18/2021 (line 1)",
    "Provisions whose text is missing: Art. 41 ZGB (line 1)",
  ]);
  expect(source).toMatch(/<a href="https:\/\/search\.bger\.ch[^"]*"[^>]*>4A_18\/2021</);
});

test("a line gives the page and the Randziffer, drops what can wait, and keeps the doubt about a scan", () => {
  const draft = parse("Eins (Art. 22 BV).");
  const message = `No such thing. ${SAY.en.libraryAsOf("1.1.2026")} Look. ${SCANS.en.mark}`;
  const locate: Report["locate"] = () => ({
    name: () => "page 4, footnote 7",
    fields: {},
    page: 4,
    marginNumber: "12",
  });
  const { source, text } = render(draft, {
    locate,
    findings: [remark(draft, 0, "article-missing", "warning", message)],
  });
  expect(unfolded(source)).toContain("p. 4, para. 12 No such thing. Look. (scan: compare with the page)");
  expect(text).toMatch(/page 4, footnote 7.*1\.1\.2026/s);
});
