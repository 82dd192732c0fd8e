import { expect, test } from "vitest";
import { addLaw } from "../../../server/engine/add-law";
import { write } from "../../../server/library/file/schema";
import { storedSentences, tokenise } from "../../../server/library/index/sentences";
import { loadEmbedder } from "../../../server/models/embedder";
import { SHIPPED_MODELS } from "../../../server/models/files";
import { FirstStage } from "../../../server/search/first-stage/first-stage";
import { buildQuery } from "../../../server/search/query";
import { CODE, fileOf, LAW, LEADING, libraryOf, RULE } from "./fixture";

const embedder = await loadEmbedder();
const passagesOf = ({ db }) => db.prepare("SELECT id, text FROM passages").all();
const storedIn = (library, by = embedder) =>
  passagesOf(library).flatMap(({ id }) => (storedSentences(library.db, id, by) ? library.passage(id).key : []));

test("what is stored is what splitting gives, also after a ruling was replaced", async () => {
  const text = `Erstens 😀 gilt das. ${RULE} (BGE 100 II 1). (BGE 101 II 1) ...`;
  const library = await libraryOf(LAW, [{ ...LEADING, considerations: [{ number: "2.1", text }] }]);
  expect(passagesOf(library).map((each) => each.text)).toContain(text);
  for (const { id, text } of passagesOf(library))
    expect(storedSentences(library.db, id, embedder)).toEqual(tokenise(text, embedder));
  expect(library.db.prepare("SELECT count(*) FROM passage_sentences").pluck().get()).toBe(passagesOf(library).length);
});

test("a library without them gives the same hits, and gains them with the next import", async () => {
  const library = await libraryOf(LAW);
  const stage = await FirstStage.open(library, SHIPPED_MODELS);
  const hits = async () => (await stage.find(await buildQuery(stage, RULE))).field;
  const [before, all] = [await hits(), storedIn(library)];
  expect(before.length).toBeGreaterThan(3);

  await write(library.folder, async (db) =>
    db.exec("DROP TABLE passage_sentences; DELETE FROM meta WHERE name = 'sentences'"),
  );
  expect(await hits()).toEqual(before);
  await addLaw(library.folder, [fileOf([CODE])]);
  expect(storedIn(library)).toEqual(all);
});

test("another embedder's tokens are not used", async () => {
  expect(storedIn(await libraryOf(LAW), { ...embedder, id: "other" })).toEqual([]);
});
