import { readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { fileURLToPath } from "node:url";
import { afterEach, expect, test, vi } from "vitest";
import {
  type CodeLens,
  type CompletionList,
  createConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { type ClientOptions, LspClient } from "../../../scripts/lsp-client";
import { COMPARE_WORDINGS, type Compared, SET_DAY } from "../../../server/lsp/protocol";
import { serve } from "../../../server/lsp/server";
import { libraryOf } from "../checks/fixture";
import { fakeSearcher, temporaryFolder } from "../features/fixture";
import { LAW, NEW_WORDS, OLD_WORDS, on } from "./fixture";

const { folder } = libraryOf(LAW);
const cache = temporaryFolder();
const URI = "file:///klage.md";
let client: LspClient;

async function start(draft: string, { options, ...rest }: ClientOptions = {}): Promise<void> {
  vi.stubEnv("XDG_CACHE_HOME", cache);
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)), fakeSearcher());
  client = await LspClient.connect(down, up, { ...rest, options: { library: folder, searchAhead: false, ...options } });
  client.open(URI, draft);
}
const run = <T>(command: string, argument: object): Promise<T> =>
  client.connection.sendRequest("workspace/executeCommand", { command, arguments: [argument] });
const lenses = async () => (await client.request<CodeLens[]>("codeLens", URI)).map((each) => each.command);

afterEach(async () => {
  await client.stop();
  vi.unstubAllEnvs();
});

test.each([
  [undefined, "314 Abs. 2 ZPO", [NEW_WORDS, "Wortlaut seit 1.1.2025"], "Recht am"],
  ["2024-12-01", "314 Abs. 2 ZPO", [OLD_WORDS, "Recht am 1.12.2024", "geändert am 1.1.2025"], NEW_WORDS],
  ["2025-06-01", "314 Abs. 2 ZPO", [NEW_WORDS, "Recht am 1.6.2025"], "⚠"],
  [undefined, "41 OR", ["zufügt", "ändert am 1.1.2999"], "stiftet"],
  ["2019-06-01", "60 Abs. 1 OR", ["Geändert am 1.1.2020", "Wortlaut vom 1.6.2019"], "drei Jahren"],
  ["2019-06-01", "31 OR", ["Jahresfrist", "weiss die Bibliothek nicht"], "Wortlaut seit"],
  ["2022-06-01", "8 DSG", ["erst seit dem 1.9.2023"], "Datensicherheit"],
])("on %s the hover of Art. %s has %j, and not %j", async (day, cited, has, lacks) => {
  await start(on(day, `Das folgt aus Art. ${cited}.`));
  const hover = await client.hover(URI, cited);
  for (const words of has) expect(hover).toContain(words);
  expect(hover).not.toContain(lacks);
});

test("an older text's date is offered, shown once it is taken, and given up again", async () => {
  await start("Basel, 3. Dezember 2024\n\nDas folgt aus Art. 142 Abs. 1bis ZPO.");
  const [offer] = await lenses();
  expect(offer?.title).toContain("Text vom 3.12.2024");
  await client.run({ command: offer });
  expect(await lenses()).toMatchObject([{ title: "Gelesen nach dem Recht vom 3.12.2024." }]);
  await vi.waitFor(async () => expect(await client.diagnostics(URI)).toMatchObject([{ code: "law-changed" }]));

  await run(SET_DAY, { uri: URI, day: "31.2.2024" });
  expect(client.messages.at(-1)).toContain("kein Tag");
  const actions = await client.codeActions(URI, "1bis");
  await client.run(actions.filter(({ title }) => title === "Nach heutigem Recht lesen")[0]);
  await vi.waitFor(async () => expect(await client.diagnostics(URI)).toEqual([]));
});

test.each([
  [undefined, ["141a", "142"]],
  ["2024-12-01", ["142"]],
])("on %s completion offers the articles %j", async (day, numbers) => {
  await start(on(day, "Nach Art. 314 ZPO und Art. 14"));
  const end = { line: day ? 3 : 0, character: 29 };
  const { items } = await client.request<CompletionList>("completion", URI, end);
  expect(items.map(({ label }) => label.split(" ")[0])).toEqual(numbers);
});

test("an editor gets the two wordings as two files, or as one with the differences marked", async () => {
  const read = (uri: string): string => readFileSync(fileURLToPath(uri), "utf8");
  const draft = "Das folgt aus Art. 200 Abs. 1 ZPO.";
  await start(draft, { options: { commandLinks: true, showsDiffs: true } });
  expect(await client.hover(URI, "200")).toContain(`[Vergleichen](command:${COMPARE_WORDINGS}?`);
  const { before, after } = await run<Compared>(COMPARE_WORDINGS, { uri: URI, position: client.position(URI, "200") });
  expect([read(before), read(after)]).toEqual([
    expect.stringContaining("20 Tagen"),
    expect.stringContaining("40 Tagen"),
  ]);
  await client.stop();

  await start(draft, { capabilities: { window: { showDocument: { support: true } } } });
  let shown = "";
  client.connection.onRequest("window/showDocument", ({ uri }: { uri: string }) => {
    shown = read(uri);
    return { success: true };
  });
  await client.run((await client.codeActions(URI, "200")).filter(({ title }) => title.includes("vergleichen"))[0]);
  expect(shown).toContain("innert [-20-]{+40+} Tagen");
});
