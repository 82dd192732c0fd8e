import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { exactNeighbours } from "../../../scripts/benchmark/exact-scan";
import { LspClient, SERVER } from "../../../scripts/lsp-client";
import { addLaw } from "../../../server/engine/add-law";
import { currentFile, isWhole } from "../../../server/library/index/graph-file";
import { openNeighbours } from "../../../server/library/index/neighbours";
import { Library } from "../../../server/library/library";
import { loadEmbedder } from "../../../server/models/embedder";
import { createSearcher } from "../../../server/search/searcher";
import { CODE, FOLLOWING, FRENCH, fileOf, LAW, LEADING, libraryOf, newFolder, RULE } from "../../unit/library/fixture";

const many = (count) =>
  fileOf(Array.from({ length: count }, (_, index) => ({ ...FRENCH, docket: `0B_${index + 1}/2022` })));
const adding = (folder, file) => [SERVER, "library", "add", file, "--library", folder];
const ownFiles = (folder) => readdirSync(folder).filter((name) => !name.startsWith("library.sqlite"));

async function bestHit(library) {
  const searcher = createSearcher(library, { device: "cpu" });
  const search = await searcher.search(RULE).finally(() => searcher.close());
  return search.provisional(1)[0].passage.key;
}

test.each([
  ["Reading", 3],
  ["Linking", 3],
  ["Embedding", 3],
  ["Indexing", 1503],
])("a kill while %s leaves a whole library, and the next import tidies up", async (stage, rulings) => {
  const library = await libraryOf(LAW);
  const child = spawn(process.execPath, adding(library.folder, many(1500)));
  child.stderr.on("data", (data) => String(data).includes(stage) && child.kill("SIGKILL"));
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
  expect(library.info().rulings).toBe(rulings);
  expect(library.db.pragma("integrity_check", { simple: true })).toBe("ok");
  expect(await bestHit(library)).toBe("BGE 900 III 1 E. 2.1");

  // What a kill in the midst of writing the vector index leaves.
  writeFileSync(`${currentFile(library.db)}.part`, "cut off");
  await addLaw(library.folder, [fileOf([CODE])]);
  expect(ownFiles(library.folder).map((name) => join(library.folder, name))).toEqual([currentFile(library.db)]);
  expect(statSync(`${library.file}-wal`).size).toBe(0);
});

// A small file system in a namespace of its own, which Linux grants to any user unless it is set not to.
describe("a full disk (needs Linux's user namespaces)", () => {
  beforeAll(() => void execFileSync("unshare", ["-Urm", "mount", "-t", "tmpfs", "none", newFolder()]));

  /** Adds `file` to a copy of the fixture's library on a disk with so much room, and looks at what is left. */
  async function addWithRoom(megabytes, file) {
    const [library, disk, out] = [await libraryOf(LAW), newFolder(), newFolder()];
    const script = `mount -t tmpfs -o size=${megabytes}m none "$DISK" && cp "$FROM"/* "$DISK" || exit
      "$@"; status=$?; cp "$DISK"/* "$OUT"; exit $status`;
    const command = ["-Urm", "sh", "-c", script, "sh", process.execPath, ...adding(disk, file)];
    const env = { ...process.env, DISK: disk, FROM: library.folder, OUT: out };
    const { code = 0, stderr } = await promisify(execFile)("unshare", command, { env }).catch((error) => error);
    // SQLite's log may stay, since a full disk has no room to fold it into the database.
    expect(ownFiles(out)).toEqual(ownFiles(library.folder));
    const left = Library.open(out);
    onTestFinished(() => left.close());
    expect(await bestHit(left)).toBe("BGE 900 III 1 E. 2.1");
    return { code, message: stderr, rulings: left.info().rulings };
  }

  test("during the import leaves the library as it was", async () => {
    expect(await addWithRoom(2, many(1500))).toEqual({
      code: 2,
      message: expect.stringContaining("disk is full"),
      rulings: 3,
    });
  });

  test("during the vector index leaves the new law searchable", async () => {
    const { code, message, rulings } = await addWithRoom(5, many(1500));
    expect(message).toMatch(/Warning: .* can be searched, but its vector index .* disk is full/);
    expect([code, rulings]).toEqual([0, 1503]);
  });
});

test("two windows go on while command lines import, and show the new law without a restart", async () => {
  const { folder } = await libraryOf([CODE, FOLLOWING]);
  const options = { options: { searchAhead: false, device: "cpu" } };
  const windows = await Promise.all([LspClient.start(folder, options), LspClient.start(folder, options)]);
  onTestFinished(() => Promise.all(windows.map((window) => window.stop())).then());
  for (const window of windows) window.open("untitled:1", "Siehe BGE 900 III 1 E. 3.1 und Urteil 0A_2/2022 E. 4.");
  const hovers = (words) => Promise.all(windows.map((window) => window.hover("untitled:1", words)));
  for (const hover of await hovers("BGE 900")) expect(hover).not.toContain("Herrschaft");

  let running = 2;
  const imports = [fileOf([LEADING]), many(200)].map(async (file) => {
    // Whichever meets the other's lock is told so, and is run again.
    for (let refused = true; refused; ) {
      refused = await promisify(execFile)(process.execPath, adding(folder, file)).then(
        () => false,
        (error) => (/Another import is writing/.test(error.stderr) ? true : Promise.reject(error)),
      );
    }
  });
  for (const each of imports) each.finally(() => running--).catch(() => {});
  while (running > 0) for (const hover of await hovers("0A_2/2022")) expect(hover).toContain("Zaun");
  await Promise.all(imports);

  for (const hover of await hovers("BGE 900")) expect(hover).toContain("Herrschaft");
  for (const window of windows) await window.until(({ library }) => library?.rulings === 202);
  expect(ownFiles(folder)).toHaveLength(1);
});

describe("the vector index", () => {
  test("of an earlier revision still finds what came since", async () => {
    const library = await libraryOf([FRENCH]);
    const [earlier, aside] = [currentFile(library.db), join(newFolder(), "earlier")];
    renameSync(earlier, aside);
    await addLaw(library.folder, [fileOf(LAW)]);
    rmSync(currentFile(library.db));
    renameSync(aside, earlier);
    const embedder = await loadEmbedder();
    const [query] = await embedder.embedQueries([RULE]);
    const index = await openNeighbours(library, embedder.dimensions);
    expect(index.kind).toBe("sketches");
    expect(await index.nearest(query, 12)).toEqual(exactNeighbours(library, [query], 12)[0]);
  });

  test("does not grow when the same rulings are replaced again and again", async () => {
    const library = await libraryOf(LAW);
    const before = statSync(currentFile(library.db)).size;
    for (const day of [1, 2, 3]) await addLaw(library.folder, [fileOf([{ ...LEADING, date: `2020-04-0${day}` }])]);
    expect(statSync(currentFile(library.db)).size).toBe(before);
  });

  test("is written again by the next import if it is cut off, even by one byte", async () => {
    const library = await libraryOf(LAW);
    const file = currentFile(library.db);
    truncateSync(file, statSync(file).size - 1);
    expect(isWhole(file)).toBe(false);
    await addLaw(library.folder, [fileOf(LAW)]);
    expect(isWhole(file)).toBe(true);
  });
});

test("a file in the place of the library's folder is named", async () => {
  await expect(addLaw(fileOf("text"), [fileOf(LAW)])).rejects.toThrow(/Cannot make the library's folder/);
});
