import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fileOf, LAW, LEADING, libraryOf, newFolder } from "../library/fixture";

const SENTENCE =
  "Nach Art. 56 OR muss der Tierhalter beweisen, dass er alle objektiv gebotenen Massnahmen getroffen hat.";
const { folder } = await libraryOf(LAW);

function consid(...args) {
  const env = { ...process.env, CONSID_LIBRARY: folder };
  return spawnSync(process.execPath, ["dist/server/consid.js", ...args], { env, encoding: "utf8" });
}

function json(...args) {
  const { status, stdout, stderr } = consid(...args, "--json");
  expect(status, stderr).toBe(0);
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("library add and info", () => {
  const library = join(newFolder(), "new", "library");
  expect(json("library", "info", "--library", library)).toMatchObject([{ rulings: 0, considerations: 0, articles: 0 }]);
  const { stdout, stderr } = consid("library", "add", fileOf(LAW), "--library", library, "--json");
  expect(JSON.parse(stdout)).toMatchObject({ added: 3, acts: 1 });
  expect(stderr).toContain("Embedding 100%");
  expect(json("library", "info", "--library", library)).toMatchObject([{ rulings: 3, considerations: 8, articles: 2 }]);
  expect(consid("library", "info").stdout).toContain("3, of which 1 BGE, from 2020-03-02 to 2023-01-16");
});

test("citations needs no library, and gives UTF-16 offsets", () => {
  const draft = fileOf("😀 art. 9 Cst. `Art. 1 OR`\r\nATF 148 I 33 consid. 6.3", "draft.md");
  const unplaced = { page: null, marginNumber: null };
  expect(json("citations", draft, "--library", newFolder())).toEqual([
    { kind: "provision", start: 3, end: 14, canonical: "Art. 9 BV", ...unplaced },
    { kind: "ruling", start: 28, end: 52, canonical: "BGE 148 I 33 E. 6.3", court: "bger", ...unplaced },
  ]);
  expect(consid("citations", draft).stdout).toBe("1:4       Art. 9 BV\n2:1       BGE 148 I 33 E. 6.3\n");
});

test("citations goes on where the library is damaged", () => {
  const damaged = dirname(fileOf("no database ".repeat(50), "library.sqlite"));
  expect(json("citations", fileOf("Art. 9 BV", "a.txt"), "--library", damaged)).toMatchObject([
    { canonical: "Art. 9 BV" },
  ]);
});

test("search gives the contract's fields, and score the same judgement", () => {
  const [{ id, results }] = json("search", SENTENCE, "--limit", "1");
  expect(id).toBeNull();
  expect(results).toMatchObject([
    {
      passage: "BGE 900 III 1 E. 2.1",
      citation: "BGE 900 III 1 E. 2.1",
      text: LEADING.considerations[1].text,
      holding: "Anforderungen an den Entlastungsbeweis (E. 2.1).",
      restatedIn: ["0A_2/2022 E. 4"],
    },
  ]);
  const [{ passage, probability, expected, voices }] = results;
  expect(json("score", fileOf([{ query: SENTENCE, passage }]))).toEqual([
    { passage, probability, expected, voices, stance: null },
  ]);
});

test("a batch keeps its ids, and cites in each query's language", () => {
  const lines = [
    { id: 7, query: "Le recours a été déposé en temps utile." },
    { id: "b", query: SENTENCE },
  ];
  const answers = json("search", "--batch", fileOf(lines), "--all");
  expect(answers.map(({ id }) => id)).toEqual([7, "b"]);
  expect(
    answers.map(({ results }) => results.find(({ passage }) => passage === "BGE 900 III 1 E. 1").citation),
  ).toEqual([
    "arrêt 0A_1/2020 du 2 mars 2020 consid. 1, non publié in ATF 900 III 1",
    "Urteil 0A_1/2020 vom 2. März 2020 E. 1, nicht publ. in: BGE 900 III 1",
  ]);
});

test("a holding is in the query's language or null, and the Regeste is shown in any case", () => {
  const lines = ["DTF", "ATF"].map((series) => ({ query: `${series} 900 III 1 consid. 2.1` }));
  expect(
    json("search", "--batch", fileOf(lines)).map(({ results: [first] }) => [first.holding, first.regeste]),
  ).toEqual([
    Array(2).fill("Esigenze poste alla prova liberatoria (consid. 2.1)."),
    [null, "Anforderungen an den Entlastungsbeweis (E. 2.1)."],
  ]);
});

test("search names the nearest apart from its results", () => {
  const [{ results, nearest }] = json("search", SENTENCE, "--threshold", "1", "--limit", "1");
  expect([results, nearest]).toMatchObject([[], [{ passage: "BGE 900 III 1 E. 2.1" }]]);
  expect(consid("search", SENTENCE, "--threshold", "1").stdout).toMatch(
    /uncertain:\s+\d+ %.*\n {2}Regeste: Anforderungen/,
  );
});

test("search says when it has nothing, and what the library covers", () => {
  const sentence = "Die Mehrwertsteuer auf Einfuhren wird nach dem Zollwert der Ware bemessen.";
  expect(consid("search", sentence).stdout).toMatch(
    /^No Erwägung reaches \d+ %\. The library holds 3 rulings from 2020/,
  );
  expect(json("search", sentence)).toEqual([{ id: null, results: [], notInLibrary: [] }]);
});

test.each([
  [[], "Name a command"],
  [["constructor"], "Unknown command 'constructor'"],
  [["search", "x", "--limt", "3"], "Unknown option '--limt'"],
  [["citations", "x.md", "--limit", "3"], "Unknown option '--limit'"],
  [["search"], "Usage: consid search"],
  [["search", "x", "--limit", "0"], "--limit must be a whole number"],
  [["search", "x", "--device", "tpu"], "--device must be one of"],
  [["search", "x", "--library", newFolder()], "consid library add"],
  [["search", "--batch", fileOf([{ query: "x" }, { id: 2 }], "q.jsonl")], 'q.jsonl:2: "query"'],
  [
    ["score", fileOf([{ query: "x", passage: "BGE 1 I 1 E. 1" }], "q.jsonl")],
    'q.jsonl:1: "passage": the library has no passage',
  ],
  [["score", "missing.jsonl"], "Cannot read missing.jsonl"],
  [["citations", fileOf(Buffer.from("Art. 1 OR", "utf16le"), "a.txt")], "has NUL bytes"],
  [["citations", newFolder()], "Cannot read"],
  [["library", "add", newFolder()], "holds no rulings or statutes"],
  [["library", "add", "missing"], "missing does not exist"],
])("bad input ends with status 2 and its cause (%#)", (args, message) => {
  expect(consid(...args, "--json")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
