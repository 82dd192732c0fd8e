import { expect, test } from "vitest";
import { addLaw } from "../../../server/engine/add-law";
import { write } from "../../../server/library/file/schema";
import { importLaw, storeLaw } from "../../../server/library/import/import";
import { matchTerms, weighTerms } from "../../../server/library/index/keywords";
import { occurrences, updateCommonTerms } from "../../../server/library/index/postings";
import { termsOf } from "../../../server/library/index/terms";
import { loadEmbedder } from "../../../server/models/embedder";
import { readLaw } from "../../../server/sources/files/files";
import { FLAT_EMBEDDER, fileOf, libraryOf } from "./fixture";

const WORDS = "Miete Pacht Zins Frist Mangel Schaden Verzug Irrtum Auftrag Kauf Leihe Pfand Erbe Lohn".split(" ");
const textOf = (n) =>
  `Der Streit: ${WORDS.filter((_, index) => n % (index + 2) === 0).join(" ")} ${"Mangel ".repeat(n % 13 ? 0 : 3)}${"und ".repeat(n % 170)}`;
const judgment = (number, count) => ({
  docket: `0A_${number}/2020`,
  language: "de",
  considerations: Array.from({ length: count }, (_, n) => ({ number: `${n + 1}`, text: textOf(n + number) })),
});
const pack = (library) => write(library.folder, async (db) => updateCommonTerms(db, 5));

test("rows are scored and ordered as by FTS5's own BM25, packed or not", async () => {
  const library = await libraryOf([judgment(1, 400)]);
  const words = termsOf("Streit Mangel Pfand Erbe Lohn Unbekanntes");
  const terms = weighTerms(library, "passage_terms", words);
  const weight = terms.reduce((sum, term) => sum + term.weight, 0);
  const expected = library.db
    .prepare("SELECT rowid, -bm25(passage_terms) FROM passage_terms(?) ORDER BY 2 DESC, 1 LIMIT 40")
    .raw()
    .all(terms.map(({ term }) => term).join(" OR "))
    .map(([id, score]) => [id, expect.closeTo(score / weight, 10)]);
  expect([...matchTerms(library, "passage_terms", terms, 40)]).toEqual(expected);
  await pack(library);
  expect(library.db.prepare("SELECT term FROM postings").pluck().all()).toContain("pfand");
  expect([...matchTerms(library, "passage_terms", terms, 40)]).toEqual(expected);
});

test("packed rows follow what is added and deleted", async () => {
  const library = await libraryOf([judgment(1, 300), judgment(2, 300)]);
  await pack(library);
  const packed = library.db.prepare("SELECT * FROM postings").raw().all();
  await addLaw(library.folder, [fileOf([judgment(3, 200)])]);
  await importLaw(library.folder, [{ origin: "", withdrawn: { docket: "0A_1/2020" } }], FLAT_EMBEDDER);
  // So small a library packs nothing by itself, so the earlier rows are put back.
  for (const row of packed) library.db.prepare("INSERT OR REPLACE INTO postings VALUES (?, ?, ?)").run(row);
  await pack(library);
  const indexed = library.db.prepare("SELECT doc FROM passage_terms_instances WHERE term = ?").pluck();
  for (const term of termsOf(WORDS.join(" "))) {
    expect(Array.from(occurrences(library.db, "passage_terms", term))).toEqual(indexed.all(term));
  }
});

test("a portion adds to the packed rows without writing them again, and the next count takes it in", async () => {
  const library = await libraryOf([judgment(1, 300), judgment(2, 300)]);
  await pack(library);
  const packed = library.db.prepare("SELECT * FROM postings WHERE name = 'passage_terms' AND term != ''");
  const before = packed.all();
  const indexed = library.db.prepare("SELECT doc FROM passage_terms_instances WHERE term = ?").pluck();
  const expectWhole = () => {
    for (const term of termsOf(WORDS.join(" ")))
      expect(Array.from(occurrences(library.db, "passage_terms", term))).toEqual(indexed.all(term));
  };
  for (const number of [3, 4]) {
    await storeLaw(library.folder, readLaw([fileOf([judgment(number, 100)])]), await loadEmbedder(), {
      isPortion: true,
    });
    expectWhole();
  }
  expect([before.length > 0, packed.all()]).toEqual([true, before]);
  await pack(library);
  expectWhole();
});
