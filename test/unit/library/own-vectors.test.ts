import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { vectorCache } from "../../../server/library/file/location";
import { readMeta } from "../../../server/library/file/schema";
import { openNeighbours } from "../../../server/library/index/neighbours";
import { adoptEmbedder, embedOwn, vectorsOf } from "../../../server/library/index/own-vectors";
import { packedCosines } from "../../../server/library/index/packed";
import { addTo, FLAT_EMBEDDER, FOLLOWING, FRENCH, LAW, LEADING, newFolder, open } from "./fixture";

beforeEach(() => void vi.stubEnv("CONSID_CACHE", newFolder()));
afterEach(() => void vi.unstubAllEnvs());

function another(id = "another", second = -0.8) {
  const passages: string[] = [];
  const embed = async (texts: string[]) => texts.map(() => Float32Array.of(0.6, second));
  const embedPassages = (texts: string[]) => (passages.push(...texts) ? embed(texts) : undefined);
  return { id, dimensions: 2, passages, embedPassages, embedQueries: embed };
}

async function folderWith(...law) {
  const folder = newFolder();
  await addTo(folder, ...law);
  return folder;
}

const secondsIn = ({ db }) =>
  db
    .prepare("SELECT vector FROM passage_vectors")
    .pluck()
    .all()
    .map((vector) => packedCosines(Float32Array.of(0, 1), vector)[0]);

test("a connection reads the vectors of each embedder that it adopts, and the library keeps its own", async () => {
  const library = open(await folderWith(...LAW));
  await adoptEmbedder(library, another());
  expect(secondsIn(library)).toEqual(Array(8).fill(expect.closeTo(-0.8, 2)));
  expect((await openNeighbours(library, 2)).kind).toBe("sketches");
  expect(readMeta(open(library.folder).db, "embedder")).toBe("flat");
  await adoptEmbedder(library, another("a third", 0.8));
  expect(secondsIn(library)).toEqual(Array(8).fill(expect.closeTo(0.8, 2)));
  await adoptEmbedder(library, FLAT_EMBEDDER);
  expect(secondsIn(library)).toEqual(Array(8).fill(expect.closeTo(0, 2)));
  expect((await openNeighbours(library, 2)).kind).toBe("hnsw");
});

test("only what its owner has added is embedded the next time", async () => {
  const folder = await folderWith(LEADING, FOLLOWING);
  await embedOwn(folder, another());
  await addTo(folder, FRENCH);
  expect(vectorsOf(open(folder), "another")).toBe("missing");
  const embedder = another();
  await embedOwn(folder, embedder);
  expect(embedder.passages).toEqual(FRENCH.considerations.map(({ text }) => text));
});

test("another library in the same folder is embedded anew, and so is one whose cache is damaged", async () => {
  const folder = await folderWith(FOLLOWING);
  await embedOwn(folder, another());
  copyFileSync(join(await folderWith(FRENCH), "library.sqlite"), join(folder, "library.sqlite"));
  const embedder = another();
  writeFileSync(join(await embedOwn(folder, embedder), "library.sqlite"), "no database ".repeat(100));
  expect(embedder.passages).toHaveLength(2);
  await adoptEmbedder(open(folder), embedder);
  expect(embedder.passages).toHaveLength(4);
});

test("the cache lets go of vectors that the library has itself by now", async () => {
  const folder = await folderWith(FRENCH);
  await embedOwn(folder, FLAT_EMBEDDER);
  await adoptEmbedder(open(folder), FLAT_EMBEDDER);
  expect(readdirSync(join(vectorCache(), "vectors"))).toEqual([]);
});
