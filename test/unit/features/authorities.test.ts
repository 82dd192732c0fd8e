import { PassThrough } from "node:stream";
import { describe, expect, test } from "vitest";
import { createConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { LspClient } from "../../../scripts/lsp-client";
import { findTables, tableLines } from "../../../server/features/authorities/layout";
import { listAuthorities, tableEditInSteps } from "../../../server/features/authorities/table";
import type { DraftFormat } from "../../../server/law/types";
import { serve } from "../../../server/lsp/server";
import { finish } from "../../../server/text/steps";
import { check, fakeSearcher, fixtureLibrary } from "./fixture";

const library = fixtureLibrary();

const entries = (text: string): Promise<string[]> =>
  check(library, text, {}, ({ draft, revision }) =>
    listAuthorities(draft, [], revision?.library ?? null).authorities.map(({ section, text }) => `${section} ${text}`),
  );

const edited = (text: string, format: DraftFormat): Promise<string> =>
  check(library, text, { format }, ({ draft, revision }) => {
    const edit = finish(tableEditInSteps(draft, revision?.library ?? null, 0));
    return edit ? text.slice(0, edit.start) + edit.text + text.slice(edit.end) : text;
  });

test("lists rulings by volume, part and page, then judgments by date", async () => {
  const text = `BGE 148 V 2; BGE 148 I 133; BGE 148 I 33 E. 6.10; BGE 148 IV 9; BGE 99 II 1; BGE 99 Ia 7; BGE 148 I 33 E. 6.2;
    BGE 148 I 33; 5A_2/2021; 4C.263/2001; Urteil 9C_1/2023 vom 1. Juni 2023 E. 3; 1C_9/2022 E. 2; 9C_1/2023 E. 1.`;
  expect(await entries(text)).toEqual([
    "leading BGE 99 Ia 7",
    "leading BGE 99 II 1",
    "leading BGE 148 I 33 E. 6.2, 6.10",
    "leading BGE 148 I 133",
    "leading BGE 148 IV 9",
    "leading BGE 148 V 2",
    "judgments Urteil 1C_9/2022 vom 4. Mai 2022 E. 2",
    "judgments Urteil 9C_1/2023 vom 1. Juni 2023 E. 1, 3",
    "judgments Urteil 4C.263/2001",
    "judgments Urteil 5A_2/2021",
  ]);
});

test("lists acts by SR number, and their articles as the act orders them", async () => {
  const text = `Art. 6 EMRK; Art. 305a StGB; aArt. 41 StGB; Art. 305bis StGB; § 20 VRG/ZH; Art. 19 KV/BE; Art. 31 VGG;
    Art. 336c Abs. 2 OR; Art. 97 OR; Art. 336c Abs. 1 OR; Art. 97 OR; Art. 95 BGG; Art. 9 BV; Art. 84 OG.`;
  expect(await entries(text)).toEqual([
    "federal Bundesverfassung (BV; SR 101): Art. 9 BV",
    "federal BGG (SR 173.110): Art. 95 BGG",
    "federal VGG (SR 173.32): Art. 31 VGG",
    "federal Obligationenrecht (OR; SR 220): Art. 97 OR; Art. 336c Abs. 1 OR; Art. 336c Abs. 2 OR",
    "federal StGB (SR 311.0): Art. 305bis StGB; Art. 305a StGB",
    "treaties EMRK (SR 0.101): Art. 6 EMRK",
    "cantonal Verfassung des Kantons Bern (KV/BE; BSG 101.1): Art. 19 KV/BE",
    "cantonal Verwaltungsrechtspflegegesetz (VRG/ZH; LS 175.2): § 20 VRG/ZH",
    "other OG: Art. 84 OG",
    "other aStGB: Art. 41 aStGB",
  ]);
});

test("writes the draft's language", async () => {
  expect(await entries("Selon l'art. 41 al. 1 CO, il faut une faute (ATF 148 I 33 consid. 6.3; 1C_9/2022).")).toEqual([
    "leading ATF 148 I 33 consid. 6.3",
    "judgments Arrêt 1C_9/2022 du 4 mai 2022",
    "federal Code des obligations (CO; RS 220)\u00a0: art. 41 al. 1 CO",
  ]);
  expect(await entries("Secondo l'art. 9 cpv. 1 Cost. non è così.")).toEqual([
    "federal Cost. (RS 101): art. 9 cpv. 1 Cost.",
  ]);
});

describe.each(["markdown", "latex", "typst", "plaintext"] as const)("in %s", (format) => {
  const DRAFT = "Es gilt Art. 22 BV (BGE 148 I 33).\r\n";

  test("a refresh counts the draft alone, and keeps what stands around the table", async () => {
    const first = await edited(DRAFT, format);
    expect(first.startsWith(`${DRAFT}\r\n`)).toBe(true);
    expect(first).not.toMatch(/[^\r]\n/);
    expect(await edited(first, format)).toBe(first);

    const after = "\r\n– Beilage zu Art. 97 OR\r\n";
    const second = await edited(first.replace("Art. 22 BV (BGE 148 I 33)", "Art. 9 BV") + after, format);
    expect(second).toBe(
      (await edited("Es gilt Art. 9 BV.\r\n", format)).replace("Art. 9 BV\r\n", (entry) => {
        const item = { markdown: "-", latex: "  \\item", typst: "-", plaintext: "–" }[format];
        return `${entry}${item} Obligationenrecht (OR; SR 220): Art. 97 OR\r\n`;
      }) + after,
    );
  });
});

test("stays inside a LaTeX document, and escapes each entry", async () => {
  const latex = await edited("\\begin{document}\nSo 1C\\_9/2022.\n\\end{document}\n", "latex");
  expect(latex).toMatch(
    /\\item Urteil 1C\\_9\/2022 .*\n\\end\{itemize\}\n\n% \/consid:authorities\n\\end\{document\}\n$/,
  );
  const entry = {
    section: "federal",
    kind: "act",
    canonical: "",
    text: "[a](b)\n#x \\y",
    cited: [],
    count: 1,
  } as const;
  const lineIn = (format: DraftFormat) =>
    tableLines([{ ...entry, cited: [] }], format, "de").find((line) => line.includes("(b)"));
  expect(lineIn("markdown")).toBe("- \\[a\\](b) #x \\\\y");
  expect(lineIn("latex")).toBe("  \\item {[}a](b) \\#x \\textbackslash{}y");
  expect(lineIn("typst")).toBe("- \\[a\\](b) \\#x \\\\y");
});

test("a table that has lost its closing line claims none of her text", async () => {
  const text = "<!-- consid:authorities -->\n\nEs gilt Art. 22 BV.\n";
  const once = await edited(text, "markdown");
  expect(once.startsWith(text)).toBe(true);
  expect(await edited(once, "markdown")).toBe(once);
});

test("finds a table that was pasted into Word", () => {
  const table = "Entscheid- und Erlassverzeichnis\n\nErlasse des Bundes\n\n–\tBV: Art. 9 BV\n\n– OR: Art. 1 OR";
  expect(findTables(`${table}\n\nArt. 2 ZGB`, "plaintext", true)).toEqual([{ start: 0, end: table.length }]);
});

test("the code action inserts on request, and on saving only refreshes", async () => {
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)), fakeSearcher());
  const client = await LspClient.connect(down, up, { options: { library, searchAhead: false, language: "en" } });
  const offered = async (uri: string, context = {}) =>
    (await client.codeActions(uri, "Art.", context)).filter(({ title }) => title.includes("authorities"));
  const saving = { only: ["source.authorities"], triggerKind: 2 };
  try {
    client.open("file:///a.md", "Es gilt Art. 22 BV.");
    expect(await offered("file:///a.md", { triggerKind: 2 })).toEqual([]);
    expect(await offered("file:///a.md", saving)).toEqual([]);
    await client.run((await offered("file:///a.md"))[0]);
    expect(client.text("file:///a.md")).toContain(
      "### Erlasse des Bundes\n\n- Bundesverfassung (BV; SR 101): Art. 22 BV\n",
    );

    client.open("file:///b.md", client.text("file:///a.md").replace("Art. 22", "Art. 9"));
    await client.run((await offered("file:///b.md", saving))[0]);
    expect(client.text("file:///b.md")).not.toContain("Art. 22");
  } finally {
    await client.stop();
  }
});
