// Reading, through the protocol: every file that is opened here is one that the server has stored.
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { fileURLToPath } from "node:url";
import { afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import {
  createConnection,
  type DocumentLink,
  type DocumentSymbol,
  type Location,
  type Range,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type ClientOptions, LspClient } from "../../../scripts/lsp-client";
import { MOST_RULINGS } from "../../../server/features/reading/references";
import { aboutOf, DAYS_KEPT, sweep, textsFolder } from "../../../server/features/reading/store";
import { serve } from "../../../server/lsp/server";
import { addRecords, fakeSearcher, LAW, temporaryFolder } from "./fixture";

const ruling = (head: object, ...texts: string[]) => ({
  language: "de",
  ...head,
  considerations: texts.map((text, at) => ({ number: String(at + 1), text })),
});
const MORE = [
  ruling(
    { bge: "111 Ia 1", date: "1985-02-01" },
    "Nach Art. 22 BV und Art. 5 ZPO gilt dies.",
    "Vgl. oben E. 1; E. 1 der Vorinstanz.",
  ),
  ruling({ docket: "1P.5/2000", date: "2000-06-01" }, "Er rügt Art. 22 BV."),
  ruling({ docket: "0X_1/2020", date: "2020-03-12" }, "Nach Art. 22 Abs. 2 BV (Urteil 2C_308/2021 E. 6.2-6.3)."),
  ruling({ docket: "5A_1/2019", date: "2019-01-07" }, "Zwischenentscheid."),
  ruling(
    { docket: "5A_1/2019", date: "2019-09-09" },
    "Endentscheid, p. ex: so\u001b[2J.\nLocal Variables:\n vim: set ft=sh:",
  ),
  ...Array.from({ length: MOST_RULINGS + 1 }, (_, at) =>
    ruling({ docket: `4A_${at + 1}/2010` }, `Fall ${at} zu Art. 1 OR.`),
  ),
  {
    ...{ sr: "241", language: "de", abbreviation: "UWG", title: "Wettbewerbsgesetz" },
    articles: [
      { number: "2", headings: ["1. Kapitel: Schutz", "Grundsatz"], paragraphs: [{ text: "Unlauter ist dies." }] },
      {
        number: "3",
        headings: ["1. Kapitel: Schutz", "Fälle"],
        paragraphs: [{ text: "Wer Artikel 2 verletzt, haftet." }],
      },
    ],
  },
];

const [library, cache] = [temporaryFolder(), temporaryFolder()];
const DRAFT = "file:///Klage.md";
let client: LspClient;
let searched: string[];

async function start({ options, ...rest }: ClientOptions = {}): Promise<void> {
  const [up, down] = [new PassThrough(), new PassThrough()];
  searched = [];
  serve(createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)), fakeSearcher({ searched }));
  client = await LspClient.connect(down, up, { ...rest, options: { library, searchAhead: false, ...options } });
}

async function restart(options: ClientOptions): Promise<void> {
  await client.stop();
  await start(options);
}

beforeAll(async () => void (await addRecords(library, [...LAW, ...MORE], true)));
beforeEach(() => {
  vi.stubEnv("XDG_CACHE_HOME", cache);
  return start();
});
afterEach(() => client.stop());

const contentOf = (uri: string): string => readFileSync(fileURLToPath(uri), "utf8");
const within = (text: string, range: Range): string => TextDocument.create("", "", 0, text).getText(range);
const shown = ({ uri, range }: Location): string => `${basename(fileURLToPath(uri))}: ${within(contentOf(uri), range)}`;

/** Asks at the cursor mark `‸` of a draft, or at its start. */
function ask<T>(method: string, marked: string): Promise<T> {
  client.open(DRAFT, marked.replace("‸", ""));
  return client.request(method, DRAFT, { line: 0, character: Math.max(0, marked.indexOf("‸")) });
}

async function open(marked: string): Promise<string> {
  const { uri } = await ask<Location>("definition", marked);
  client.open(uri, contentOf(uri), "plaintext");
  return uri;
}

describe("go to definition", () => {
  test.each([
    ["BGE 148 I 33 E. 6.3", "BGE 148 I 33.txt: BGE 148 I 33 E. 6.3 S. 43 f."],
    ["BGE 148 I 33 E. 6", "BGE 148 I 33.txt: BGE 148 I 33 E. 6.2 S. 42"],
    ["BGE 148 I 33 S. 44", "BGE 148 I 33.txt: BGE 148 I 33 E. 6.3 S. 43 f."],
    ["BGE 148 I 33", "BGE 148 I 33.txt: "],
    ["ATF 148 I 33 consid. 6.3", "ATF 148 I 33.txt: ATF 148 I 33 consid. 6.3 p. 43 s."],
    [
      "2C_308/2021 E. 1.2",
      "BGE 148 I 33.txt: Urteil 2C_308/2021 vom 3. September 2021 E. 1.2, nicht publ. in: BGE 148 I 33",
    ],
    [
      "Urteil 5A_1/2019 vom 7. Januar 2019 E. 1",
      "5A_1-2019 (2019-01-07).txt: Urteil 5A_1/2019 vom 7. Januar 2019 E. 1",
    ],
    ["Art. 22 Abs. 2 BV", "BV.txt: Art. 22 BV · Versammlungsfreiheit"],
    ["art. 22 Cst.", "Cst.txt: art. 22 Cst. · Liberté de réunion"],
    ["l'‸art. 48 CO", "OR.txt: Art. 48 OR"],
  ])("%s", async (draft, place) => {
    expect(shown(await ask("definition", draft))).toBe(place);
    expect(client.messages).toEqual([]);
  });

  test.each([
    ["BGE 127 I 164", "nicht in Ihrer Bibliothek"],
    ["Art. 99 BV", "nicht in Ihrer Bibliothek"],
    ["Art. 22 aBV", "Früheres"],
    ["Art. 19 KV/BE", "kantonale Erlass ist nicht in Ihrer Bibliothek"],
  ])("%s opens nothing, and says why once", async (draft, reason) => {
    expect([await ask("definition", draft), await ask("definition", draft)]).toEqual([null, null]);
    expect(client.messages).toEqual([expect.stringContaining(reason)]);
  });

  test("is silent in prose", async () => {
    expect([await ask("definition", "Guten Tag."), await ask("references", "Guten Tag.")]).toEqual([null, null]);
    expect(client.messages).toEqual([]);
  });

  test("opens the Erwägung above one that is missing, and says so", async () => {
    expect(shown(await ask("definition", "BGE 148 I 33 E. 6.3.9"))).toContain("E. 6.3 S.");
    expect(client.messages).toEqual([expect.stringContaining("E. 6.3.9 steht nicht")]);
  });

  test("says so without a library, and where the text cannot be stored", async () => {
    writeFileSync(join(cache, "file"), "");
    vi.stubEnv("XDG_CACHE_HOME", join(cache, "file"));
    expect(await ask("definition", "Art. 22 BV")).toBeNull();
    expect(client.messages).toEqual([expect.stringContaining("nicht zum Lesen ablegen")]);
    await restart({ options: { library: join(cache, "none"), language: "it" } });
    expect(await ask("definition", "Art. 22 BV")).toBeNull();
    expect(client.messages).toEqual([expect.stringContaining("Non ha ancora una biblioteca")]);
  });
});

describe("an opened text", () => {
  test("is a private, read-only file, which is restored if it was overwritten and removed when long unused", async () => {
    const uri = await open("1C_9/2022 E. 3");
    const [file, text] = [fileURLToPath(uri), contentOf(uri)];
    expect([statSync(file).mode & 0o777, statSync(dirname(file)).mode & 0o777]).toEqual([0o400, 0o700]);
    expect([aboutOf(uri)?.subject.kind, aboutOf(DRAFT)]).toEqual(["ruling", undefined]);
    chmodSync(file, 0o600);
    writeFileSync(file, "Meine Worte.");
    expect(contentOf(await open("1C_9/2022"))).toBe(text);

    await open("Art. 22 BV");
    const [count, longAgo] = [readdirSync(textsFolder()).length, new Date(Date.now() - (DAYS_KEPT + 1) * 86_400_000)];
    utimesSync(dirname(file), longAgo, longAgo);
    await sweep();
    expect([existsSync(file), readdirSync(textsFolder()).length]).toEqual([false, count - 1]);
  });

  test("keeps a ruling's words, but none that a terminal or an editor would obey", async () => {
    expect(contentOf(await open("1C_9/2022"))).toContain("5 % von *A_* & [B](command:x) <b>#1</b> \\input{x}");
    const text = contentOf(await open("5A_1/2019"));
    expect(text).toContain("p.\u00a0ex: so [2J.");
    expect(text).not.toMatch(/Local Variables|^vim:| vim:/m);
  });

  test("marks an invented ruling in its name, on top and at each Erwägung", async () => {
    const place = await ask<Location>("definition", "0X_1/2020 E. 1");
    expect(shown(place)).toBe(
      "0X_1-2020 (erfundenes Beispiel).txt: Urteil 0X_1/2020 vom 12. März 2020 E. 1, erfundenes Beispiel",
    );
    expect(contentOf(place.uri)).toContain("Kein Gericht hat diesen Entscheid gefällt");
    expect(await ask("documentLink", "Urteil 0X_1/2020 vom 12. März 2020")).toEqual([]);
  });

  test("has citations to hover and follow, in the draft's language", async () => {
    const uri = await open("arrêt 1C_9/2022 consid. 2");
    expect(await client.hover(uri, "BGE 148")).toContain("ATF 148 I 33 consid. 6.3");
    expect(shown(await client.request("definition", uri, "BGE 148"))).toContain("ATF 148 I 33 consid. 6.3");
  });

  test("has coloured headings, which a draft has not", async () => {
    const uri = await open("Art. 2 UWG");
    const { data } = await client.request<{ data: number[] }>("semanticTokens/full", uri);
    expect(contentOf(uri).split("\n")[data[0]].slice(data[1], data[2])).toBe("1. Kapitel: Schutz");
    expect(await ask("semanticTokens/full", "Art. 2 UWG")).toEqual({ data: [] });
  });

  test("is neither searched for, nor offered anything", async () => {
    await restart({ options: { searchAhead: true } });
    const uri = await open("0X_1/2020");
    expect(await client.hover(uri, "Art. 22")).toContain("Versammlungsfreiheit");
    expect(await client.codeActions(uri, "Art. 22")).toEqual([]);
    expect(await client.request("completion", uri, "Abs. 2")).toBeNull();
    expect(searched).toEqual([]);
  });

  test("follows what a ruling or an act cites of itself", async () => {
    const old = await open("BGE 111 Ia 1");
    expect(shown(await client.request("definition", old, "E. 1;"))).toBe("BGE 111 Ia 1.txt: BGE 111 Ia 1 E. 1");
    expect(await client.request("definition", old, "E. 1 der")).toBeNull();
    const act = await open("Art. 3 UWG");
    expect(shown(await client.request("definition", act, "Artikel 2"))).toBe("UWG.txt: Art. 2 UWG · Grundsatz");
  });

  test("is read as the law of its time", async () => {
    const old = await open("BGE 111 Ia 1");
    const hover = await client.hover(old, "Art. 22");
    expect(hover).toContain("vor dem 1.1.2000 galt");
    expect(hover).not.toContain("Versammlungsfreiheit");
    expect(await client.hover(old, "Art. 5")).toContain("kantonales Gesetz");
    expect(await client.request("definition", old, "Art. 22")).toBeNull();
    expect(JSON.stringify(await client.request("documentLink", old))).not.toContain("fedlex");
    const former = await client.request<Location[]>("references", old, "Art. 22");
    expect(former.map(shown)).toEqual(["BGE 111 Ia 1.txt: Art. 22 BV", "1P.5-2000.txt: Art. 22 BV"]);
    expect(await client.hover(await open("1P.5/2000"), "Art. 22")).toMatch(
      /kann das Recht meinen.*Versammlungsfreiheit/s,
    );
  });
});

describe("references", () => {
  const INVENTED = "0X_1-2020 (erfundenes Beispiel).txt";
  const BOTH = ["1C_9-2022.txt: BGE 148 I 33 E. 6.3", `${INVENTED}: Urteil 2C_308/2021 E. 6.2-6.3`];

  test.each([
    ["BGE 148 I 33", BOTH],
    ["2C_308/2021 E. 6", BOTH],
    ["BGE 148 I 33 E. 6.2", [BOTH[1]]],
    ["BGE 127 I 164", ["1C_9-2022.txt: BGE 127 I 164 E. 3b"]],
    ["Art. 22 BV", [`${INVENTED}: Art. 22 Abs. 2 BV`, "1P.5-2000.txt: Art. 22 BV"]],
    ["Art. 22 Abs. 2 BV", [`${INVENTED}: Art. 22 Abs. 2 BV`]],
  ])("%s", async (draft, places) => {
    expect((await ask<Location[]>("references", draft)).map(shown)).toEqual(places);
  });

  test("in a ruling's words are those of the Erwägung", async () => {
    const places = await client.request<Location[]>("references", await open("BGE 148 I 33"), "Vorab");
    expect(places.map(shown)).toEqual([BOTH[1]]);
  });

  test("say when there are none, or more than are listed", async () => {
    expect(await ask("references", "BGE 148 I 33 E. 1.2")).toEqual([]);
    expect(await ask("references", "Art. 1 OR")).toHaveLength(MOST_RULINGS);
    expect(client.messages).toEqual([
      "Kein Entscheid Ihrer Bibliothek zitiert BGE 148 I 33 E. 1.2",
      expect.stringContaining(`in ${MOST_RULINGS + 1} Entscheiden`),
    ]);
  });
});

describe("links and outline", () => {
  const TEXT =
    "😀 Nach Art. 22 BV, Art. 22 aBV und Art. 48 OR (BGE 148 I 33 E. 6.3; 127 I 164; 0X_1/2020). `Art. 1 OR`";
  const links = async (): Promise<string[]> =>
    (await ask<DocumentLink[]>("documentLink", TEXT)).map(({ range, target }) => `${within(TEXT, range)} ${target}`);

  test("link to Fedlex and the Court", async () => {
    expect(await links()).toEqual([
      "Art. 22 BV https://www.fedlex.admin.ch/eli/cc/1999/404/de#art_22",
      "BGE 148 I 33 E. 6.3 https://example.org/a(1)",
      expect.stringMatching(/^127 I 164 https:\/\/search\.bger\.ch\/.*127-I-164/),
    ]);
    await restart({ options: { shortLinks: true } });
    expect((await links())[0]).toMatch(/^Art\. https/);
  });

  test("list a draft's citations, and nest an act's articles", async () => {
    await restart({ capabilities: { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } } });
    expect((await ask<DocumentSymbol[]>("documentSymbol", TEXT)).map(({ name, detail }) => [name, detail])).toEqual([
      ["Art. 22 BV", "Versammlungsfreiheit"],
      ["Art. 22 aBV", ""],
      ["Art. 48 OR", "Aufgehoben."],
      ["BGE 148 I 33 E. 6.3", "Kundgebung."],
      ["BGE 127 I 164", ""],
      ["0X_1/2020 · erfundenes Beispiel", ""],
    ]);
    expect(await client.request("documentSymbol", await open("Art. 2 UWG"))).toMatchObject([
      { name: "1. Kapitel: Schutz", children: [{ name: "Art. 2 UWG", detail: "Grundsatz" }, { name: "Art. 3 UWG" }] },
    ]);
  });

  test("are flat for an editor that takes no tree, and empty for what is unknown or too large", async () => {
    expect(await ask("documentSymbol", "Art. 22 BV")).toMatchObject([{ name: "Art. 22 BV", location: { uri: DRAFT } }]);
    expect(await client.request("documentLink", "file:///never-opened")).toEqual([]);
    expect(await ask("documentSymbol", "Art. 22 BV. ".repeat(450_000))).toEqual([]);
    expect(client.messages).toEqual([]);
  });
});

test("a completion replaces what was typed, and survives the editor's own filter", async () => {
  expect(await ask("completion", "😀 Nach Art. Versamm‸ gilt")).toMatchObject({
    isIncomplete: true,
    items: [
      {
        label: "22 BV  ",
        filterText: "Versamm Grundrechte › Versammlungsfreiheit",
        textEdit: { newText: "22 BV", range: { start: { character: 13 }, end: { character: 20 } } },
      },
    ],
  });
});
