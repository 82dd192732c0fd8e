// The protocol's side of the server, in this process and with a fake search.

import { readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  CodeActionTriggerKind,
  createConnection,
  type Location,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { type ClientOptions, LspClient } from "../../../scripts/lsp-client";
import { PATIENCE } from "../../../scripts/patience";
import type { SearcherFactory } from "../../../server/engine/open-library";
import {
  FIND_SUPPORT,
  INSERT_CITATION,
  LIBRARY_CHANGED_NOTIFICATION,
  LOCATE_REQUEST,
  WRITE_AUTHORITIES,
} from "../../../server/lsp/protocol";
import { serve } from "../../../server/lsp/server";
import { addRecords, fakeSearcher, fixtureLibrary, LAW, temporaryFolder } from "../features/fixture";

const library = fixtureLibrary();
const [cache, home] = [temporaryFolder(), temporaryFolder()];
const URI = "file:///Akten%20%231/Kl%C3%A4ger.md";
const DRAFT = "😀 Gemäss Art. 22 BV besteht ein Anspruch.\r\n\r\nDie Gebühr ist zu hoch.\r\n";
const CITED = "(BGE 148 I 33 E. 6.3 S. 43 f.).";

let client: LspClient;
let searched: string[];

async function start(
  { options, ...rest }: ClientOptions = {},
  draft = DRAFT,
  searchers?: SearcherFactory,
): Promise<void> {
  const [up, down] = [new PassThrough(), new PassThrough()];
  searched = [];
  serve(
    createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)),
    searchers ?? fakeSearcher({ searched }),
  );
  client = await LspClient.connect(down, up, { ...rest, options: { library, searchAhead: false, ...options } });
  client.open(URI, draft);
}

/** The arguments of a hover's command links with this label, decoded twice as in VS Code. */
async function linked(label: string, words: string): Promise<unknown[]> {
  const links = ((await client.hover(URI, words)) ?? "").matchAll(
    new RegExp(`\\[${label}\\]\\(command:.+?\\?(.+?)\\)`, "g"),
  );
  return Array.from(links, ([, query]) => JSON.parse(decodeURIComponent(decodeURIComponent(query)))[0]);
}

afterEach(() => client.stop());

describe("hover", () => {
  test("gives the citation's range in UTF-16", async () => {
    await start();
    const position = { line: 0, character: 12 };
    expect(
      await client.connection.sendRequest("textDocument/hover", { textDocument: { uri: URI }, position }),
    ).toMatchObject({
      range: { start: { line: 0, character: 10 }, end: { line: 0, character: 20 } },
      contents: { kind: "markdown", value: expect.not.stringContaining("command:") },
    });
  });

  test("is plain text for an editor that takes nothing else", async () => {
    await start({
      capabilities: { textDocument: { hover: { contentFormat: ["plaintext"] } } },
      options: { commandLinks: true },
    });
    const text = await client.hover(URI, "Art. 22");
    expect(text).toContain("BGE 148 I 33 E. 6.3 · 2021 · 87 % · 1× zitiert · https://example.org/a(1)");
    expect(text).not.toMatch(/\*|Einfügen/);
  });

  test("links to the insert command, without any text of draft or ruling", async () => {
    await start({ options: { commandLinks: true } });
    const [, command, query] =
      /\[Einfügen\]\(command:([\w.]+)\?([^)]+)\)/.exec((await client.hover(URI, "Art. 22")) ?? "") ?? [];
    const json = decodeURIComponent(decodeURIComponent(query));
    expect(json).not.toContain("Anspruch");
    await client.run({ command: { title: "", command, arguments: JSON.parse(json) } });
    expect(client.text(URI)).toContain(`Anspruch ${CITED}\r\n`);
  });

  test("inserts once for a double click or a second one, and says where the insertion ends", async () => {
    await start({ options: { commandLinks: true } });
    const [first, second] = await linked("Einfügen", "Art. 22");
    const click = (argument) =>
      client.connection.sendRequest("workspace/executeCommand", { command: INSERT_CITATION, arguments: [argument] });
    const places = [...(await Promise.all([click(first), click(first)])), await click(first)];
    expect(client.text(URI)).toBe(DRAFT.replace("Anspruch.", `Anspruch ${CITED}`));
    expect(places).toEqual(Array(3).fill({ uri: URI, version: 1, position: client.position(URI, ".\r\n") }));

    await click(second);
    await click(second);
    expect(client.text(URI)).toContain("S. 43 f.; Urteil 1C_9/2022 vom 4. Mai 2022 E. 2).");
    client.replace(URI, client.text(URI), DRAFT);
    await click(second);
    expect(client.text(URI)).toContain("Anspruch (Urteil 1C_9/2022 vom 4. Mai 2022 E. 2).");
    expect(client.messages).toEqual([]);
  });

  test("opens the library's text where the editor can, and names the web's site", async () => {
    vi.stubEnv("XDG_CACHE_HOME", cache);
    await start({ options: { commandLinks: true, openLinks: true } }, `${DRAFT}So BGE 148 I 33 E. 6.2.`);
    expect(await client.hover(URI, "Art. 22")).toMatch(/\[example\.org ↗\]\(https:.*\[bger\.ch ↗\]\(https:/s);
    const lines = [...(await linked("Öffnen", "Art. 22")), ...(await linked("Öffnen", "148"))].map(async (params) => {
      const { uri, range } = await client.connection.sendRequest<Location>(LOCATE_REQUEST, params);
      return readFileSync(new URL(uri), "utf8").split("\n")[range.start.line];
    });
    expect(await Promise.all(lines)).toEqual([
      expect.stringContaining("Art. 22 BV"),
      "BGE 148 I 33 E. 6.3 S. 43 f.",
      "Urteil 1C_9/2022 vom 4. Mai 2022 E. 2",
      "BGE 148 I 33 E. 6.2 S. 42",
    ]);
  });

  test("survives odd documents, positions and changes", async () => {
    await start({}, "Vgl. Art. 22 BV");
    for (const line of [-1, 99, 0.5]) expect(await client.hover(URI, { line, character: 7 })).toBeNull();
    expect(await client.hover("file:///never-opened", { line: 0, character: 0 })).toBeNull();
    for (const uri of ["untitled:Untitled-1", "%zz#?", ""]) {
      client.open(uri, "Vgl. Art. 22 BV.", "constructor");
      expect(await client.hover(uri, "Art.")).toContain("Versammlungsfreiheit");
    }
    const range = { start: { line: 7, character: 0 }, end: { line: 9, character: 9 } };
    const change = { textDocument: { uri: URI, version: 2 }, contentChanges: [{ range, text: ".\nArt. 48 OR" }] };
    await client.connection.sendNotification("textDocument/didChange", change);
    expect(await client.hover(URI, { line: 1, character: 1 })).toContain("Aufgehoben");
  });

  test("follows a change that replaces the whole text", async () => {
    await start();
    const change = { textDocument: { uri: URI, version: 2 }, contentChanges: [{ text: "Art. 48 OR" }] };
    await client.connection.sendNotification("textDocument/didChange", change);
    expect(await client.hover(URI, { line: 0, character: 1 })).toContain("Aufgehoben");
  });
});

describe("code actions", () => {
  test("insert a searched sentence's citation where the sentence now stands", async () => {
    await start();
    await client.hover(URI, "Art. 22");
    const [action] = await client.codeActions(URI, "besteht");
    client.replace(URI, "😀", "Vorab dies.\r\n\r\n😀");
    await client.run(action);
    expect(client.text(URI)).toContain(`Anspruch ${CITED}\r\n`);
  });

  test("refuse a sentence that has changed", async () => {
    await start();
    await client.hover(URI, "Art. 22");
    const [action] = await client.codeActions(URI, "besteht");
    client.replace(URI, "ein Anspruch", "kein Anspruch");
    await client.run(action);
    expect(client.text(URI)).not.toContain("BGE");
    expect(client.messages).toEqual([expect.stringContaining("Der Satz hat sich inzwischen geändert")]);
  });

  test("search only once she asks, and insert what she picks", async () => {
    await start();
    const [action] = await client.codeActions(URI, "Gebühr");
    expect([action.command?.command, searched]).toEqual([FIND_SUPPORT, []]);
    client.pick = () => undefined;
    await client.run(action);
    expect(client.text(URI)).toBe(DRAFT);
    client.pick = () => 1;
    await client.run(action);
    expect(client.questions[1].message).toContain("«Der Anspruch ist bedingt.»");
    expect(client.text(URI)).toContain("zu hoch (Urteil 1C_9/2022 vom 4. Mai 2022 E. 2).");
  });

  test("say when nothing is found", async () => {
    await start({}, DRAFT, fakeSearcher({ found: {} }));
    await client.run((await client.codeActions(URI, "Gebühr"))[0]);
    expect(client.messages).toEqual([expect.stringContaining("Keine Erwägung gefunden")]);
  });

  test("stay away from a file without citations, and from a request for another kind", async () => {
    await start({}, "Die Gebühr ist zu hoch.");
    expect(await client.codeActions(URI, "Gebühr", { triggerKind: CodeActionTriggerKind.Automatic })).toEqual([]);
    expect(await client.codeActions(URI, "Gebühr", { only: ["source.fixAll"] })).toEqual([]);
    expect(
      await client.codeActions(URI, "Gebühr", { triggerKind: CodeActionTriggerKind.Invoked, only: ["refactor"] }),
    ).toHaveLength(1);
  });

  test("carry their edit for an editor that takes none from a command", async () => {
    await start({ capabilities: {}, options: { citationStyle: "footnote" } });
    await client.hover(URI, "Art. 22");
    const [{ edit }] = await client.codeActions(URI, "besteht");
    await client.run({ edit });
    expect(client.text(URI)).toBe(
      `${DRAFT.replace("Anspruch.", "Anspruch.[^1]")}\r\n[^1]: BGE 148 I 33 E. 6.3 S. 43 f.\r\n`,
    );
  });

  test("take the format from the file's name where the editor knows none", async () => {
    await start({ options: { citationStyle: "footnote" } });
    client.open("file:///a.typ", "Das gilt.", "plaintext");
    await client.run((await client.codeActions("file:///a.typ", "gilt"))[0]);
    expect(client.text("file:///a.typ")).toContain("#footnote[");
  });

  test("reject malformed arguments", async () => {
    await start();
    for (const command of [INSERT_CITATION, FIND_SUPPORT, "consid.other"]) {
      await expect(client.run({ command: { title: "", command, arguments: [{ uri: 1 }] } })).rejects.toThrow(command);
    }
  });
});

describe("settings", () => {
  const push = (consid: unknown): Promise<void> =>
    client.connection.sendNotification("workspace/didChangeConfiguration", { settings: { consid } });

  test("are asked for before the first hover, and may change", async () => {
    await start({ capabilities: { workspace: { configuration: true } }, configuration: { results: 1 } });
    expect(await client.hover(URI, "Art. 22")).not.toContain("1C_9/2022");
    await push({ results: 2, language: "en" });
    expect(await client.hover(URI, "Art. 22")).toMatch(/as of 3\.3\.2024.*1C_9\/2022/s);
  });

  test("of the wrong type are named once, and have their default", async () => {
    await start();
    await push({ threshold: "high", results: 0, device: null });
    await push({ threshold: "high", results: 0, searchAhead: false });
    expect(await client.hover(URI, "Art. 22")).toContain("60 %");
    expect(client.messages).toEqual([
      "The setting consid.threshold must be a number from 0 to 1 or null. The default applies.",
      "The setting consid.results must be a whole number from 1 to 20. The default applies.",
    ]);
  });

  test.each([
    ["fr-CH", "État le"],
    ["en-US", "Stand"],
  ])("leave the language to the editor's locale %s, or else to the draft", async (locale, words) => {
    await start({ locale });
    expect(await client.hover(URI, "Art. 22")).toContain(words);
  });
});

describe("the language", () => {
  const MIXED =
    "Das folgt nach der Praxis aus BGE 148 VI 33, und es ist nicht bestritten.\n\nIl en est de même selon l'ATF 148 VI 34.";

  test.each([
    [{}, /kann es nicht geben/, /Prüfung «Unmöglicher Entscheid»/],
    [{ locale: "en" }, /cannot exist/, /Impossible ruling/],
    [{ locale: "en", language: "it" }, /non può esistere/, /«Sentenza impossibile»/],
  ] as const)("is one for all findings and actions, which show no code: %o", async (options, finding, action) => {
    await start({ options }, MIXED);
    const diagnostics = await client.diagnostics(URI);
    expect(diagnostics).toMatchObject(
      Array(2).fill({ code: "ruling-impossible", message: expect.stringMatching(finding) }),
    );
    const titles = (await client.codeActions(URI, "VI 34")).map(({ title }) => title).join("\n");
    expect(titles).toMatch(action);
    expect(titles).not.toContain("ruling-");
  });
});

test("a command writes the table of authorities, or says why it does not", async () => {
  await start();
  const write = (uri: string) =>
    client.connection.sendRequest("workspace/executeCommand", {
      command: WRITE_AUTHORITIES,
      arguments: [{ uri, position: { line: 0, character: 0 } }],
    });
  expect(await write(URI)).toEqual({ uri: URI, version: 1, position: { line: 4, character: 0 } });
  expect(client.text(URI)).toMatch(/Entscheid- und Erlassverzeichnis.*Bundesverfassung/s);
  await write(URI);
  client.open("untitled:1", "Die Gebühr ist zu hoch.");
  await write("untitled:1");
  expect(client.messages).toEqual([expect.stringContaining("ist aktuell"), expect.stringContaining("zitiert weder")]);
});

test("findings follow a library that is made and filled, without a word from the editor", async () => {
  const folder = `${home}/not/yet`;
  const codes = () => client.published.get(URI)?.diagnostics.map(({ code }) => code);
  await start({ options: { library: folder } }, "So Urteil 1C_1/2023 und Art. 48 OR.");
  await client.until(({ library }) => library === null);
  await addRecords(folder, LAW);
  await vi.waitFor(() => expect(codes()).toEqual(["ruling-not-in-library", "article-repealed"]), PATIENCE);
  await addRecords(folder, [{ docket: "1C_1/2023", language: "de", considerations: [{ number: "1", text: "Neu." }] }]);
  await vi.waitFor(() => expect(codes()).toEqual(["article-repealed"]), PATIENCE);
});

test("a hover that an import overtakes is answered from the new library, by the models that are loaded", async () => {
  const folder = `${home}/growing`;
  await addRecords(folder, LAW);
  const rank = vi.fn(async () => {});
  rank.mockImplementationOnce(async () => {
    await addRecords(folder, [{ docket: "1C_1/2023", language: "de", considerations: [] }]);
    await client.connection.sendNotification(LIBRARY_CHANGED_NOTIFICATION);
    await client.until(({ library }) => library?.rulings === 3);
  });
  const fake = fakeSearcher({ rank });
  const loaded = vi.fn<typeof fake>((first, options) => ({
    ...fake(first, options),
    over: (next) => fake(next, options),
  }));
  await start({ options: { library: folder } }, DRAFT, loaded);
  expect(await client.rankedHover(URI, "Art. 22")).toContain("87 %");
  expect([rank.mock.calls.length, loaded.mock.calls.length]).toEqual([2, 1]);
});

describe("status", () => {
  test("follows the library, the device and the search ahead", async () => {
    await start({ options: { searchAhead: true } });
    await client.until(({ device, pending }) => device !== null && pending === 0);
    expect(client.statuses[0]).toMatchObject({ folder: library, library: { rulings: 2 }, device: null, pending: 0 });
    expect(client.statuses.some(({ pending }) => pending === 1)).toBe(true);
    expect(searched).toHaveLength(1);
  });

  test("follows a change of folder", async () => {
    await start();
    const settings = { consid: { library: `${library}/none` } };
    await client.connection.sendNotification("workspace/didChangeConfiguration", { settings });
    await vi.waitFor(
      () => expect(client.statuses.at(-1)).toMatchObject({ folder: expect.stringContaining("none"), library: null }),
      PATIENCE,
    );
  });

  test("goes only to a client that wants it", async () => {
    await start({ options: { status: false } });
    await client.hover(URI, "Art. 22");
    expect(client.statuses).toEqual([]);
  });
});
