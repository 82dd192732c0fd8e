// A library that is read-only, or on which other models are tried, keeps the vectors that it has. Those of the
// embedder in use then lie in the user's cache, in a small database with a vector index of its own.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import type { Database } from "better-sqlite3";
import { failureOf } from "../../errors";
import { LibraryBusy } from "../file/faults";
import { vectorCache, writableCache } from "../file/location";
import { FILE_NAME, openForReading, readMeta, statement, write, writeMeta } from "../file/schema";
import { FORMAT } from "../file/tables";
import type { Progress, VectorSource } from "../types";
import { EMBEDDED, embedMissing, UNINDEXED } from "./vectors";

const TABLES = `
  CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE passage_vectors (id INTEGER PRIMARY KEY, vector BLOB NOT NULL);
  CREATE TABLE gloss_vectors (id INTEGER PRIMARY KEY, vector BLOB NOT NULL);
  CREATE TABLE checksums (texts TEXT, id INTEGER, checksum INTEGER NOT NULL, PRIMARY KEY (texts, id)) WITHOUT ROWID;`;
const OWN_META = "('embedder', 'vector_space', 'index_checksum')";
const KEPT_UNUSED_MS = 30 * 24 * 3600 * 1000;
const BUSY_MS = 500;

interface Held {
  folder: string;
  db: Database;
}

/** `library`: the library's are this embedder's. `own` and `unindexed`: the cache has all, with or without an index. */
export function vectorsOf({ folder, db }: Held, embedder: string): "library" | "own" | "unindexed" | "missing" {
  if (statement(db, "SELECT value FROM main.meta WHERE name = 'embedder'").pluck().get() === embedder) return "library";
  let own: Database | null = null;
  try {
    own = openForReading(ownFolder(folder, embedder));
    if (!own || readMeta(own, "revision") !== readMeta(db, "revision")) return "missing";
    return readMeta(own, UNINDEXED) === undefined ? "own" : "unindexed";
  } catch {
    return "missing";
  } finally {
    own?.close();
  }
}

/** Embeds into the cache what it lacks of the library in `folder`. Gives the cache's folder, for `updateGraph`. */
export async function embedOwn(folder: string, embedder: VectorSource, progress?: Progress): Promise<string> {
  const own = ownFolder(folder, embedder.id);
  const source = openForReading(folder);
  if (!source) return own;
  removeUnused(dirname(own));
  try {
    // Its owner may add law meanwhile.
    source.exec("BEGIN");
    for (let failures = 0; ; ) {
      try {
        await write(own, (db) => catchUp(db, source, embedder, progress), TABLES);
        return own;
      } catch (error) {
        // Another process does the same work, and leaves none.
        if (error instanceof LibraryBusy) await sleep(BUSY_MS);
        else if (isDamage(error) && failures++ === 0) rmSync(own, { recursive: true, force: true });
        else throw error;
      }
    }
  } finally {
    source.close();
  }
}

/** Lets this connection read the embedder's vectors. It never writes to the library. */
export async function adoptEmbedder(library: Held, embedder: VectorSource): Promise<void> {
  const { folder, db } = library;
  if (attachedFolder(db))
    db.exec("DROP VIEW temp.meta; DROP VIEW temp.passage_vectors; DROP VIEW temp.gloss_vectors; DETACH own");
  const vectors = vectorsOf(library, embedder.id);
  if (vectors === "library") return remove(ownFolder(folder, embedder.id, vectorCache()));
  if (vectors === "missing") await embedOwn(folder, embedder);
  const own = ownFolder(folder, embedder.id);
  utimesSync(own, new Date(), new Date());
  db.prepare("ATTACH ? AS own").run(join(own, FILE_NAME));
  // SQLite looks for a name in `temp` first.
  db.exec(`
    CREATE TEMP VIEW passage_vectors AS SELECT id, vector FROM own.passage_vectors;
    CREATE TEMP VIEW gloss_vectors AS SELECT id, vector FROM own.gloss_vectors;
    CREATE TEMP VIEW meta AS SELECT name, value FROM main.meta WHERE name NOT IN ${OWN_META}
      UNION ALL SELECT name, value FROM own.meta WHERE name IN ${OWN_META}`);
}

/** Where the vectors lie that this connection has adopted, unless they are the library's. */
export function attachedFolder(db: Database): string | undefined {
  const file = statement<string>(db, "SELECT file FROM pragma_database_list WHERE name = 'own'").pluck().get();
  return file && dirname(file);
}

async function catchUp(db: Database, source: Database, embedder: VectorSource, progress?: Progress): Promise<void> {
  const revision = readMeta(source, "revision") ?? "";
  if (readMeta(db, "revision") === revision) return;
  // A library that was made anew, or restored, has other texts under the same ids.
  if (!followTexts(db, source)) db.exec("DELETE FROM meta WHERE name = 'embedder'");
  await embedMissing(db, embedder, progress, source);
  writeMeta(db, "revision", revision);
  writeMeta(db, UNINDEXED, "");
}

/** Drops the vectors of texts that are gone. False where an id names another text than it did. */
function followTexts(db: Database, source: Database): boolean {
  let isSame = true;
  const record = db.prepare("INSERT INTO checksums VALUES (?, ?, ?)");
  for (const { texts, vectors } of EMBEDDED) {
    const rows = db.prepare<[string], [number, number]>("SELECT id, checksum FROM checksums WHERE texts = ?");
    const earlier = new Map(rows.raw().all(texts));
    db.prepare("DELETE FROM checksums WHERE texts = ?").run(texts);
    for (const [id, text] of source.prepare<[], [number, string]>(`SELECT id, text FROM ${texts}`).raw().iterate()) {
      const checksum = crc32(text);
      isSame &&= (earlier.get(id) ?? checksum) === checksum;
      record.run(texts, id, checksum);
    }
    db.prepare(`DELETE FROM ${vectors} WHERE id NOT IN (SELECT id FROM checksums WHERE texts = ?)`).run(texts);
  }
  return isSame;
}

function ownFolder(folder: string, embedder: string, cache = writableCache()): string {
  const name = createHash("sha256").update([FORMAT, folder, embedder].join("\n")).digest("hex");
  return join(cache, "vectors", name.slice(0, 16));
}

function isDamage(error: unknown): boolean {
  return failureOf(error).code === "library-damaged";
}

function removeUnused(parent: string): void {
  if (!existsSync(parent)) return;
  for (const folder of readdirSync(parent).map((name) => join(parent, name))) {
    const used = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - used > KEPT_UNUSED_MS) remove(folder);
  }
}

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // On Windows another process may still hold it, and a later search tries again.
  }
}
