import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  CodeActionTriggerKind,
  createConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { type ClientOptions, LspClient, SERVER } from "../../../scripts/lsp-client";
import { PATIENCE } from "../../../scripts/patience";
import { checkText } from "../../../server/checks/check";
import { found } from "../../../server/checks/occurrence";
import { type SlowCheck, SlowChecker } from "../../../server/checks/slow";
import { Library } from "../../../server/library/library";
import { HIDE_FINDINGS } from "../../../server/lsp/protocol";
import { serve } from "../../../server/lsp/server";
import { fakeSearcher, temporaryFolder } from "../features/fixture";
import { checker } from "./fixture";

const { folder } = checker();
const HIDDEN = join(folder, "hidden-findings.txt");
const URI = "file:///brief.md";
const DRAFT = "😀 Frau Geheim darf demonstrieren (BGE 184 I 33 E. 6.3).\r\n\r\nSie haftet nach Art. 41 Abs. 3 OR.\r\n";
const BOTH = ["ruling-impossible", "paragraph-missing"];

const clients: LspClient[] = [];
afterEach(async () => {
  await Promise.all(clients.splice(0).map((client) => client.stop()));
  rmSync(HIDDEN, { force: true });
});

async function start({ options, ...rest }: ClientOptions = {}): Promise<LspClient> {
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)), fakeSearcher());
  const client = await LspClient.connect(down, up, {
    ...rest,
    options: { library: folder, searchAhead: false, ...options },
  });
  clients.push(client);
  client.open(URI, DRAFT);
  return client;
}

function shows(client: LspClient, codes: string[]): Promise<void> {
  return vi.waitFor(
    async () => expect((await client.diagnostics(URI)).map(({ code }) => code)).toEqual(codes),
    PATIENCE,
  );
}

async function choose(client: LspClient, place: string, title: RegExp): Promise<void> {
  const actions = await client.codeActions(URI, place, { only: ["quickfix"] });
  const matching = actions.filter((action) => title.test(action.title));
  expect(matching).toHaveLength(1);
  await client.run(matching[0]);
}

describe("in an editor", () => {
  test("findings follow the edits, and a quick fix ends one", async () => {
    const client = await start({ locale: "fr" });
    expect((await client.diagnostics(URI))[0]).toMatchObject({
      range: { start: { line: 0, character: 35 }, end: { line: 0, character: 54 } },
      severity: 1,
      message: expect.stringContaining("ne peut pas exister"),
    });
    await choose(client, "184", /Remplacer par : BGE 148 I 33/);
    expect(client.text(URI)).toContain("(BGE 148 I 33 E. 6.3)");
    await shows(client, ["paragraph-missing"]);
    client.replace(URI, client.text(URI), "Nichts.");
    await shows(client, []);
  });

  test("nothing is sent for a text without a Swiss citation", async () => {
    const client = await start();
    const sent: string[] = [];
    client.connection.onNotification("textDocument/publishDiagnostics", ({ uri }) => void sent.push(uri));
    client.open("file:///notes.md", "«Buy milk and eggs on the way home» (§ 823 BGB).");
    client.open("file:///last.md", DRAFT);
    await vi.waitFor(() => expect(sent).toContain("file:///last.md"), PATIENCE);
    expect([sent.includes("file:///notes.md"), client.messages]).toEqual([false, []]);
  });

  test("a dismissal outlasts edits elsewhere and a restart, stores none of her words, and can be undone", async () => {
    const client = await start();
    await choose(client, "184", /ausblenden/);
    await shows(client, ["paragraph-missing"]);
    client.replace(URI, "Sie haftet", "Auch hier BGE 184 I 33 E. 6.3. Sie haftet");
    await shows(client, BOTH);
    expect(readFileSync(HIDDEN, "utf8")).toMatch(/^hide [0-9a-f]{32}\n$/);

    const next = await start();
    await shows(next, ["paragraph-missing"]);
    const automatic = { only: ["quickfix"], triggerKind: CodeActionTriggerKind.Automatic };
    expect(await next.codeActions(URI, "184", automatic)).toEqual([]);
    await choose(next, "184", /wieder zeigen/);
    await shows(next, BOTH);
  });

  test("a code is turned off by an action or by the setting", async () => {
    const client = await start();
    await choose(client, "Abs. 3", /ausschalten/);
    await shows(client, ["ruling-impossible"]);
    expect(client.messages).toEqual([
      expect.stringMatching(/^Wieder einschalten: Schnellkorrektur.*in allen Entwürfen/),
    ]);
    await choose(client, "184", /wieder einschalten/);
    await shows(client, BOTH);
    await shows(await start({ options: { checksOff: ["ruling-impossible"] } }), ["paragraph-missing"]);
  });

  test("a ruling that was not verified is looked up by its number alone, and only when she asks", async () => {
    const client = await start({ capabilities: { window: { showDocument: { support: true } } } });
    const opened: unknown[] = [];
    client.connection.onRequest("window/showDocument", (params) => ({ success: opened.push(params) > 0 }));
    client.replace(URI, client.text(URI), "Frau Geheim irrt (Urteil 4A_77/2020 vom 3. März 2021 E. 2).");
    await shows(client, ["ruling-not-in-library"]);
    const uri =
      "https://search.bger.ch/ext/eurospider/live/de/php/aza/http/index.php?lang=de&type=simple_query&query_words=4A_77%2F2020&top_subcollection_aza=all";
    expect([(await client.diagnostics(URI))[0].codeDescription, opened]).toEqual([{ href: uri }, []]);
    await choose(client, "4A_77", /bger.ch suchen/);
    expect(opened).toEqual([{ uri, external: true }]);
  });

  test("the command takes no words", async () => {
    const command = { title: "", command: HIDE_FINDINGS, arguments: [{ key: "Frau Geheim", hidden: true }] };
    await expect((await start()).run({ command })).rejects.toThrow(HIDE_FINDINGS);
  });
});

test("a slow check runs once for a sentence, and its finding moves with the citation", async () => {
  const library = Library.open(folder) as Library;
  const run = vi.fn<SlowCheck["run"]>(async (occurrence) => [found(occurrence, "weak-support", "info", "Schwach.")]);
  const slow = new SlowChecker(library, [
    { code: "weak-support", keyOf: (occurrence) => occurrence.sentence?.text, run },
  ]);
  const tools = { searcher: () => Promise.reject(new Error("not used")) };
  const [first, second] = ["", "Vorweg. "].map(
    (lead) => checkText(`${lead}So BGE 148 I 33.`, "plaintext", library).draft,
  );
  expect(slow.known(first)).toEqual([]);
  await slow.complete(first, tools);
  await slow.complete(second, tools);
  expect(slow.known(second)).toMatchObject([{ start: 11, end: 23, citation: second.citations[0] }]);
  expect(run).toHaveBeenCalledOnce();

  // After an import the finding stands until the check has run again.
  const [next, onFound] = [slow.followedBy(library).followedBy(library), vi.fn()];
  expect(next.known(second)).toHaveLength(1);
  run.mockResolvedValue([]);
  await next.complete(second, tools, { onFound });
  expect([next.known(second), onFound.mock.calls.length]).toEqual([[], 1]);
  library.close();
});

describe("consid check", () => {
  const drafts = temporaryFolder();
  function check(text: string, ...flags: string[]) {
    const file = join(drafts, "brief.md");
    writeFileSync(file, text);
    const args = [SERVER, "check", file, "--library", folder, "--off", "weak-support", ...flags];
    return spawnSync(process.execPath, args, { encoding: "utf8" });
  }

  test("prints a line for each finding, and exits with 1 for an error", () => {
    const { status, stdout } = check(DRAFT, "--json");
    const lines = stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([status, lines.map(({ code }) => code)]).toEqual([1, BOTH]);
    expect(lines[0]).toMatchObject({ severity: "error", start: 35, end: 54, fixes: ["BGE 148 I 33 E. 6.3"] });
  });

  test("exits with 0 for a warning or no citation, and with 2 for an unknown code", () => {
    expect(check("Art. 226a OR")).toMatchObject({ status: 0, stdout: expect.stringContaining("[article-repealed]") });
    expect(check("Nichts.", "--json")).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect(check(DRAFT, "--off", "typo")).toMatchObject({ status: 2, stderr: expect.stringContaining('"typo"') });
  });

  test("leaves out what is hidden, and says so", () => {
    writeFileSync(HIDDEN, "hide ruling-impossible\r\n");
    expect(check(DRAFT, "--off", "paragraph-missing")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("--all"),
    });
    expect(check(DRAFT, "--off", "paragraph-missing", "--all").status).toBe(1);
  });
});

test("a draft whose only citation was not read says so", async () => {
  const client = await start();
  client.open("file:///code.md", "So `Art. 41 OR`.");
  await vi.waitFor(
    async () => expect(await client.diagnostics("file:///code.md")).toMatchObject([{ code: "not-read" }]),
    PATIENCE,
  );
});
