import { readdirSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findCitations } from "../../../server/citations/find";
import { addLaw } from "../../../server/engine/add-law";
import { named } from "../../../server/law/numbering";
import { releaseGraph } from "../../../server/library/index/graph-file";
import { openNeighbours } from "../../../server/library/index/neighbours";
import { provisionTerms, termsOf } from "../../../server/library/index/terms";
import { passageFacts } from "../../../server/library/read/evidence";
import { regesteSentences } from "../../../server/library/read/regeste";
import { loadEmbedder } from "../../../server/models/embedder";
import { finish } from "../../../server/text/steps";
import { FRENCH, fileOf, LAW, LEADING, libraryOf, RULE } from "./fixture";

const library = await libraryOf(LAW);
const embedder = await loadEmbedder();
const provision = (text) => library.resolve(findCitations(text).at(-1));

test.each([
  ["3", ["3", "3.1", "3.2", "3.10"]],
  ["3.1", ["3.1"]],
  ["3.2-4", ["3.2", "3.10", "4a", "4b/aa", "4c"]],
  ["4a-b", ["4a", "4b/aa"]],
  ["9", []],
])("E. %s names %j", (cited, numbers) => {
  const all = ["3", "3.1", "3.2", "3.10", "4a", "4b/aa", "4c", "30"].map((number) => ({ number }));
  expect(named(all, cited).map(({ number }) => number)).toEqual(numbers);
});

test("a Regeste's sentences get the Court's pointers, and another ruling's Erwägung is none", () => {
  const regeste =
    "Art. 8 ZGB; Beweis.\nDie Regel gilt. Sie kennt Ausnahmen (E. 2.1 und 2.3-2.5). Neu gilt anderes (Änderung der Rechtsprechung; E. 4). So schon früher (BGE 100 II 1 E. 9).";
  expect(regesteSentences(regeste).map(({ text, pointers }) => [text, ...pointers])).toEqual([
    ["Art. 8 ZGB; Beweis."],
    ["Die Regel gilt.", "2.1", "2.3-2.5"],
    ["Sie kennt Ausnahmen.", "2.1", "2.3-2.5"],
    ["Neu gilt anderes (Änderung der Rechtsprechung).", "4"],
    ["So schon früher (BGE 100 II 1 E. 9)."],
  ]);
});

test("a word meets its inflections however it is typed, and a provision its translations", () => {
  expect(termsOf("Kündigungen KÜNDIGUNG Ku\u0308n\u00addigung")).toEqual(["kundig", "kundig", "kundig"]);
  expect(provisionTerms([provision("art. 29 al. 2 Cst.")])).toEqual(provisionTerms([provision("Art. 29 Abs. 2 BV")]));
});

test("an Erwägung that the Court cites as BGE is printed, unless it cites it as unprinted", () => {
  expect(library.passageByKey("BGE 900 III 1 E. 2.1")).toMatchObject({ published: true, citedBy: 1, pages: [3, 4] });
  expect(library.passageByKey("BGE 900 III 1 E. 1")).toMatchObject({ published: false, citedBy: 1 });
});

test("an Erwägung is indexed under the sentences that cite it and those of the Regeste that point at it", () => {
  const kinds = (key) =>
    [...finish(passageFacts(library, [library.passageByKey(key).id])).values()].flatMap(({ pointing, citing }) => [
      ...pointing.map(({ share }) => `regeste ${share}`),
      ...citing.map(({ share }) => `citing ${share}`),
    ]);
  expect(kinds("BGE 900 III 1 E. 2.1")).toEqual(["regeste 1", "regeste 1", "citing 1"]);
  expect(kinds("BGE 900 III 1 E. 3.2")).toEqual(["regeste 0.5", "regeste 0.5"]);
});

test("the library knows for what a ruling that it lacks is cited", () => {
  expect(library.citationCount("BGE 100 II 1")).toBe(1);
  expect(library.citingSentences("BGE 100 II 1", "2", 3).map(({ text }) => text)).toEqual([
    FRENCH.considerations[0].text,
  ]);
  expect(library.citingSentences("BGE 100 II 1", "3", 3)).toEqual([]);
});

test("articles are found inside a repealed range, and never for old law", () => {
  expect(library.articles(provision("Art. 226c OR"), "de")).toMatchObject([{ number: "226a", repealed: true }]);
  expect(library.articles(provision("Art. 226e OR"), "de")).toEqual([]);
  expect(library.articles(provision("Art. 56 aOR"), "de")).toEqual([]);
});

test("a bare number is an article where the act has no such paragraph", () => {
  expect(provision("art. 56 al. 1 et 2 CO")).toMatchObject({ article: "56", subdivisions: [{ value: "2" }] });
  expect(provision("art. 56 al. 1 et 9 CO")).toMatchObject({ article: "9", subdivisions: [] });
});

test("the HNSW file follows imports, and the sketches answer alike where it is damaged or missing", async () => {
  const own = await libraryOf([{ ...LEADING, considerations: [{ number: "1", text: RULE }] }]);
  for (const records of [LAW, [{ ...FRENCH, date: null }]]) await addLaw(own.folder, [fileOf(records)]);
  const [query] = await embedder.embedQueries([RULE]);
  const answer = async () => {
    releaseGraph(own.db);
    const index = await openNeighbours(own, embedder.dimensions);
    return { kind: index.kind, ...(await index.nearest(query, 100)) };
  };
  const indexed = await answer();
  expect(indexed.kind).toBe("hnsw");
  expect(indexed.passages).toHaveLength(8);
  const files = readdirSync(own.folder).filter((name) => name.includes(".hnsw"));
  expect(files).toHaveLength(1);
  truncateSync(join(own.folder, files[0]), 500);
  expect(await answer()).toEqual({ ...indexed, kind: "sketches" });
  rmSync(join(own.folder, files[0]));
  expect(await answer()).toEqual({ ...indexed, kind: "sketches" });
});
