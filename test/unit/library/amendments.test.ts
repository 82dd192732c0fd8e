import { expect, test } from "vitest";
import { findCitations } from "../../../server/citations/find";
import { importLaw } from "../../../server/library/import/import";
import { Library } from "../../../server/library/library";
import { datedWordings } from "../../../server/search/wording";
import { readLaw } from "../../../server/sources/files/files";
import { act, FLAT_EMBEDDER, fileOf, newFolder } from "./fixture";

const ARTICLES = [
  { number: "41", paragraphs: ["1", "2", "3"].map((number) => ({ number, text: "Ein Absatz." })) },
  { number: "42", paragraphs: [{ text: "1. Eine Ziffer." }, { text: "2. Noch eine." }] },
];
const CODE = act("220", "OR", ARTICLES);
const DATES = [
  {
    ...{ sr: "220", article: "41" },
    events: [
      { date: "2024-01-01", kind: "fassung", paragraph: "1" },
      { date: "1989-01-01", kind: "eingefuegt", paragraph: null },
      { date: "2013-01-01", kind: "ausdruck", paragraph: "2" },
      { date: "2026-03-01", kind: "fassung", paragraph: "3" },
    ],
  },
  { sr: "220", article: "42", events: [{ date: "2023-07-01", kind: "fassung", paragraph: null }] },
];

const add = (folder: string, records: unknown[]) => importLaw(folder, readLaw([fileOf(records)]), FLAT_EMBEDDER);

function since(folder: string, cited: string): string | undefined {
  const library = Library.open(folder) as Library;
  const provisions = findCitations(cited).flatMap((each) => (each.kind === "provision" ? each.provision : []));
  const [wording] = datedWordings(library, provisions, "de");
  library.close();
  return wording?.since;
}

const dated = newFolder();
await add(dated, [...DATES, CODE]);

test.each([
  ["Art. 41 Abs. 1 lit. c OR", "2024-01-01", "its paragraph's"],
  ["Art. 41 Abs. 2 OR", "1989-01-01", "not that of a changed term"],
  ["Art. 41 Abs. 3 OR", "1989-01-01", "not one behind the text's own day"],
  ["Art. 42 OR", "2023-07-01", "that of any part"],
  ["Art. 42 Ziff. 1 OR", undefined, "not one that may be another Ziffer's"],
])("the day of %s is %s, %s", (cited, day) => {
  expect(since(dated, cited)).toBe(day);
});

test("dates wait for their act, change it once, and pass to its next version", async () => {
  const folder = newFolder();
  expect((await add(folder, [DATES[0]])).skipped).toEqual([]);
  await add(folder, [CODE]);
  expect(since(folder, "Art. 41 Abs. 1 OR")).toBe("2024-01-01");
  expect([(await add(folder, DATES)).acts, (await add(folder, DATES)).acts]).toEqual([1, 0]);
  await add(folder, [{ ...CODE, asOf: "2026-04-01" }]);
  expect(since(folder, "Art. 41 Abs. 3 OR")).toBe("2026-03-01");
});

test("a bad date is refused with its line", async () => {
  const bad = { ...DATES[1], events: [{ date: "1.1.2024", kind: "fassung" }] };
  await expect(add(newFolder(), [CODE, bad])).rejects.toThrow(/:2: "events\.0\.date": expected a date/);
});
