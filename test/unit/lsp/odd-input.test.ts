// The built server with the shipped models, given what editors and files really give it.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type {
  CodeAction,
  CompletionList,
  DocumentLink,
  Hover,
  Range,
  SymbolInformation,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { LspClient } from "../../../scripts/lsp-client";
import { FIND_SUPPORT, SIDE_VIEW_REQUEST } from "../../../server/lsp/protocol";
import { checker } from "../checks/fixture";

const { folder } = checker();
const SHORT = "Kundgebungen sind nach Art. 22 BV frei. Vgl. Art. 226a OR.\nEnde";
let client: LspClient;

beforeAll(async () => {
  // Without a threshold these tests hold for any weights.
  const options = { threshold: 0, device: "cpu", searchAhead: false, commandLinks: true } as const;
  client = await LspClient.start(folder, { options });
  // The first search embeds this library anew, which makes it another revision.
  await client.connection.sendRequest(SIDE_VIEW_REQUEST, { text: "Die Frist ist gewahrt." });
});
afterAll(() => client.stop());

async function insertion(uri: string, place: string): Promise<CodeAction> {
  await client.rankedHover(uri, place);
  return (await client.codeActions(uri, place, { only: ["refactor"] }))[0];
}

test.each([
  "file:///Akten%20%231/50%25%20Kl%C3%A4ger.md",
  "file:///Akten #1/50% Kläger?.md",
  "file:///c%3A/Users/M%C3%BCller/Klage.md",
  "file:///C:/Users/Müller/Klage.md",
  "file://server/Freigabe/Klage.md",
  "untitled:Untitled-1",
  "vscode-remote://ssh-remote%2Bkanzlei/home/Klage.md",
  'git:/Klage.md?{"ref":"HEAD"}',
  "file:///home/consid/law-texts/000000000000/Klage.txt",
  "%zz",
  "__proto__",
])("the draft %s is checked, explained and edited under that very name", async (uri) => {
  client.open(uri, SHORT);
  expect(await client.diagnostics(uri)).toMatchObject([{ code: "article-repealed" }]);
  const [, command, query] =
    /\(command:([\w.]+)\?([^)]+)\)/.exec((await client.rankedHover(uri, "Art. 22")) ?? "") ?? [];
  await client.run({ command: { title: "", command, arguments: JSON.parse(decodeURIComponent(query)) } });
  expect(client.text(uri)).toMatch(/frei \((BGE|Urteil) .+\)\. Vgl/);
  const [symbol] = await client.request<SymbolInformation[]>("documentSymbol", uri);
  expect(symbol.location.uri).toBe(uri);
  client.close(uri);
});

describe("a position out of range", () => {
  const URI = "file:///range.md";
  const NOWHERE = [
    { line: 2, character: 0 },
    { line: 2 ** 31 - 1, character: 2 ** 31 - 1 },
    { line: -1, character: -1 },
    { line: 0.5, character: 25 },
    { line: 0, character: 25.5 },
  ];

  test.each(NOWHERE)("%j gets an empty answer to every request", async (position) => {
    client.open(URI, SHORT);
    for (const method of ["hover", "definition", "references", "completion"]) {
      expect(await client.request(method, URI, position), method).toBeNull();
    }
    expect(await client.codeActions(URI, position)).toEqual([]);
    const cursor = { uri: URI, position };
    expect(await client.connection.sendRequest(SIDE_VIEW_REQUEST, { cursor })).toMatchObject({ sentence: null });
    await client.run({ command: { title: "", command: FIND_SUPPORT, arguments: [cursor] } });
    expect([client.messages.pop(), client.text(URI)]).toEqual([expect.stringContaining("sentence"), SHORT]);
  });

  test("behind its line means the line's end, and a selection may end anywhere", async () => {
    client.open(URI, "Vgl. Art. 226a OR\r\nEnde");
    expect(await client.hover(URI, { line: 0, character: 999 })).toContain("226a");
    for (const end of NOWHERE.slice(0, 2)) {
      const range = { start: { line: 0, character: 0 }, end };
      const params = { textDocument: { uri: URI }, range, context: { diagnostics: [], only: ["quickfix"] } };
      expect(await client.connection.sendRequest("textDocument/codeAction", params)).toHaveLength(2);
    }
  });

  test.each<[string, number[], string, number[]]>([
    ["behind the text", [7, 0, 9, 9], "\nArt. 226b OR", [0, 2]],
    ["behind its line", [0, 999, 0, 1000], "\nArt. 226b OR", [0, 1]],
    ["before the text", [-3, -3, -1, 0], "Art. 226b OR\n", [0, 1]],
    ["from the middle to nowhere", [0, 5, 99, 0], "\n\nArt. 226b OR", [2]],
    ["backwards", [1, 0, 0, 0], "\n\n\nArt. 226b OR ", [3]],
    ["in fractions", [0.5, 0.5, 0.5, 0.5], "Art. 226b OR\n", [0, 1]],
  ])("in an edit %s leaves the lines right", async (_, [line, character, endLine, endCharacter], text, lines) => {
    client.open(URI, "Vgl. Art. 226a OR.\nEnde");
    const range = { start: { line, character }, end: { line: endLine, character: endCharacter } };
    const change = { textDocument: { uri: URI, version: 2 }, contentChanges: [{ range, text }] };
    await client.connection.sendNotification("textDocument/didChange", change);
    expect((await client.diagnostics(URI, 2)).map((each) => each.range.start.line)).toEqual(lines);
  });
});

describe.each([
  ["markdown", "---\ntitle: Art. 99b OR\n---\n# Klage\n\n", "> ", "\n> ", ""],
  ["latex", "% Art. 99b OR\n\\section{Klage}\n\n", "\\begin{quote}\n", "\n", "\n\\end{quote}"],
  ["typst", '#set text(lang: "de")\n// Art. 99b OR\n= Klage\n\n', "#quote[", "\n", "]"],
  ["plaintext", "Klage\n\n", "«", "\n", "»"],
])("in %s", (format, head, opening, lineBreak, closing) => {
  const CLEAN = `${head}Grüezi. Für Kundgebungen auf öffentlichem Grund besteht gemäss Art. 22
BV ein Anspruch. Grüezi. Die Behörde prüft Art. 226a OR und BGE 148 I 33 E. 1.2.

Das Bundesgericht hält in BGE 148 I 33 E. 6.3 fest:

${opening}Diese hat die gegenläufigen Interessen${lineBreak}oberflächlich abzuwägen und darf dabei${closing}

Grüezi. Vgl. Urteil 1C_9/2022 vom 4. März 2022 und Art. 41 Abs. 1

OR. Grüezi. Zur Kündigung siehe Art.
33`;
  const undone = (text: string): string =>
    text
      .normalize("NFC")
      .replace(/\r\n?/g, "\n")
      .replace(/^\ufeff/, "")
      .replaceAll(" 👩‍⚖️😀", "");

  /** All that she would see, with each range replaced by the words in it. */
  async function resultsOf(text: string): Promise<unknown> {
    const uri = `untitled:${format}`;
    client.open(uri, text, format);
    const typed = TextDocument.create(uri, format, 1, text);
    const worded = (key: string, value: unknown): unknown =>
      key === "range" ? undone(typed.getText(value as Range)) : typeof value === "string" ? undone(value) : value;
    const diagnostics = await client.diagnostics(uri);
    const action = await insertion(uri, "Art. 22");
    const results = {
      diagnostics,
      hovers: await Promise.all(["Art. 22", "E. 6.3"].map((place) => client.request<Hover>("hover", uri, place))),
      links: await client.request<DocumentLink[]>("documentLink", uri),
      symbols: await client.request<SymbolInformation[]>("documentSymbol", uri),
      completion: await client.request<CompletionList>("completion", uri, typed.positionAt(text.length)),
      fixes: await Promise.all(
        diagnostics.map(({ range }) => client.codeActions(uri, range.start, { only: ["quickfix"] })),
      ),
    };
    await client.run(action);
    await client.run((await client.codeActions(uri, "Klage", { only: ["source"] }))[0]);
    const edited = client.text(uri);
    const breaks = (each: string): Set<string> => new Set(each.match(/\r\n|\r|\n/g));
    expect(breaks(edited)).toEqual(breaks(text));
    client.close(uri);
    return JSON.parse(JSON.stringify({ ...results, edited }, worded));
  }

  let clean: unknown;
  beforeAll(async () => {
    clean = await resultsOf(CLEAN);
  });

  test("a clean draft has its findings, proposals and insertion", () => {
    expect(clean).toMatchObject({
      diagnostics: [
        ...(head.includes("99b") ? [{ code: "not-read", range: "Art. 99b OR" }] : []),
        { code: "article-repealed", range: "Art. 226a OR" },
        { code: "consideration-unpublished", range: "BGE 148 I 33 E. 1.2" },
        { code: "quote-mismatch" },
        { code: "ruling-date", range: "Urteil 1C_9/2022 vom 4. März 2022" },
        { code: "article-missing", range: "Art.\n33", severity: 3 },
      ],
      hovers: [{ range: "Art. 22\nBV" }, { range: "BGE 148 I 33 E. 6.3" }],
      completion: { items: [{ textEdit: { range: "33", newText: "336c OR" } }] },
      edited: expect.stringMatching(/ein Anspruch \((BGE|Urteil) /),
    });
  });

  test.each<[string, string]>([
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["lone CR", CLEAN.replaceAll("\n", "\r")],
    ["emoji", CLEAN.replaceAll("Grüezi", "Grüezi 👩‍⚖️😀")],
    ["decomposed umlauts", CLEAN.normalize("NFD")],
    ["a byte order mark", `\ufeff${CLEAN}`],
  ])("a draft with %s gives the same", async (_, text) => {
    expect(await resultsOf(text)).toEqual(clean);
  });
});
