import { randomUUID } from "node:crypto";
import type { Database } from "better-sqlite3";
import { breathe } from "../../system/breathe";
import { readMeta, writeMeta } from "../file/schema";
import type { Progress, VectorSource } from "../types";
import { packVector } from "./packed";
import { storeSketches } from "./sketches";

const BATCH = 64;

/** In `meta`, from a change of embedder until the vector index is written. */
export const UNINDEXED = "unindexed";

export const EMBEDDED = [
  { texts: "passages", vectors: "passage_vectors", embed: "embedPassages" },
  // A gloss is compared with a lawyer's sentence as one sentence with another.
  { texts: "glosses", vectors: "gloss_vectors", embed: "embedQueries" },
] as const;

/**
 * Embeds what has no vector yet, and everything where the embedder is not the one that made the stored vectors.
 * The texts are those of `source`.
 */
export async function embedMissing(
  db: Database,
  embedder: VectorSource,
  progress?: Progress,
  source = db,
): Promise<number> {
  const earlier = readMeta(db, "embedder");
  if (earlier !== embedder.id) {
    db.exec("DELETE FROM passage_vectors; DELETE FROM gloss_vectors");
    writeMeta(db, "embedder", embedder.id);
    writeMeta(db, "vector_space", randomUUID());
    if (earlier !== undefined) writeMeta(db, UNINDEXED, "");
  }
  const idsIn = (from: Database, sql: string): number[] => from.prepare<[], number>(sql).pluck().all();
  const jobs = EMBEDDED.map((job) => {
    const newest = `SELECT coalesce(max(id), 0) FROM ${job.vectors}`;
    if (source === db) return { ...job, ids: idsIn(db, `SELECT id FROM ${job.texts} WHERE id > (${newest})`) };
    const held = new Set(idsIn(db, `SELECT id FROM ${job.vectors}`));
    return { ...job, ids: idsIn(source, `SELECT id FROM ${job.texts} ORDER BY id`).filter((id) => !held.has(id)) };
  });
  const total = jobs.reduce((sum, { ids }) => sum + ids.length, 0);
  let done = 0;
  for (const { texts, vectors, embed, ids } of jobs) {
    const textOf = source.prepare<[number], string>(`SELECT text FROM ${texts} WHERE id = ?`).pluck();
    const insert = db.prepare(`INSERT INTO ${vectors} VALUES (?, ?)`);
    for (let from = 0; from < ids.length; from += BATCH) {
      const batch = ids.slice(from, from + BATCH);
      const embedded = await embedder[embed](batch.map((id) => textOf.get(id) as string));
      for (const [index, id] of batch.entries()) insert.run(id, packVector(embedded[index]));
      done += batch.length;
      progress?.("Embedding", done, total);
      await breathe();
    }
  }
  storeSketches(db, earlier !== embedder.id || source !== db);
  return total;
}
