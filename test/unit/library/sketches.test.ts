import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { exactNeighbours } from "../../../scripts/benchmark/exact-scan";
import { examineIndex } from "../../../server/library/file/examine";
import { importLaw } from "../../../server/library/import/import";
import { openNeighbours, openSketches } from "../../../server/library/index/neighbours";
import { normalised } from "../../../server/models/embedder";
import { readLaw } from "../../../server/sources/files/files";
import { draw } from "../../../training/random";
import { fileOf, newFolder, open } from "./fixture";

const DIMENSIONS = 100;
const randomVector = (name) => Float32Array.from({ length: DIMENSIONS }, (_, at) => draw(`${at}`, name) - 0.5);
const TOPICS = Array.from({ length: 300 }, (_, topic) => randomVector(`topic ${topic}`));
/** Texts of one topic lie near one another. */
function vectorOf(text) {
  const number = Number(text.match(/\d+/)[0]);
  const [topic, other] = [TOPICS[number % 300], TOPICS[Math.floor(number / 300) % 300]];
  return normalised(topic.map((value, at) => value + 0.8 * other[(at + 1) % DIMENSIONS]));
}
const embed = async (texts) => texts.map(vectorOf);
const EMBEDDER = { id: "topics", dimensions: DIMENSIONS, embedPassages: embed, embedQueries: embed };
const QUERIES = [80_001, 80_107, 80_213].map((number) => vectorOf(`${number}`));

const judgment = (number, count = 1000) => ({
  docket: `0A_${number}/2020`,
  language: "de",
  considerations: Array.from({ length: count }, (_, n) => ({ number: `${n + 1}`, text: `Satz ${1000 * number + n}` })),
});
const add = (folder, ...rulings) => importLaw(folder, readLaw([fileOf(rulings)]), EMBEDDER);
const sketched = ({ db }) => db.prepare("SELECT sum(length(ids)) / 4 FROM sketches").pluck().get();

async function expectExact(library, openIndex = openSketches) {
  const index = await openIndex(library, DIMENSIONS);
  const found = await Promise.all(QUERIES.map((query) => index.nearest(query, 12)));
  expect(found.map(({ passages }) => passages.slice(0, 3))).toEqual(
    exactNeighbours(library, QUERIES, 3).map(({ passages }) => passages),
  );
}

test("the sketches find the nearest vectors while rulings come and go, and in a library that stores none", async () => {
  const folder = newFolder();
  await add(folder, judgment(1), judgment(2));
  const library = open(folder);
  await expectExact(library);
  await add(folder, judgment(3));
  await expectExact(library);
  await importLaw(folder, [{ origin: "", withdrawn: { docket: "0A_1/2020" } }], EMBEDDER);
  expect(sketched(library)).toBe(2000);
  await expectExact(library);
  library.db.exec("DROP TABLE sketches");
  await expectExact(open(folder));
});

test("a library that outgrows the HNSW file loses it, and is sound", async () => {
  const folder = newFolder();
  await add(folder, judgment(1));
  const library = open(folder);
  expect((await openNeighbours(library, DIMENSIONS)).kind).toBe("hnsw");
  await expectExact(library, openNeighbours);
  await add(folder, ...Array.from({ length: 30 }, (_, number) => judgment(number + 2)));
  expect(readdirSync(folder).filter((name) => name.endsWith(".hnsw"))).toEqual([]);
  expect((await openNeighbours(library, DIMENSIONS)).kind).toBe("sketches");
  expect(await examineIndex(library)).toEqual({ state: "sound", file: null });
  await expectExact(library);
});
