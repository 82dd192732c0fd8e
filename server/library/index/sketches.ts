// A vector's sketch is the sign of each dimension, a 32nd of its floats. The table is derived: a reader sketches
// the vectors that it lacks.
import type { Database } from "better-sqlite3";
import { statement } from "../file/schema";
import { packedRows, SCALE_BYTES, VECTOR_TABLES, type VectorTable } from "./packed";

/** The sketch of a deleted vector stays. Beyond this share of them, all are made anew. */
const MOST_DELETED = 0.2;
const WORD_BYTES = 8;

/** The sketches of some vectors, one behind the other, in the rising order of their ids. */
export interface Sketched {
  ids: Uint32Array;
  bits: Uint8Array;
}

export function sketchBytes(dimensions: number): number {
  return WORD_BYTES * Math.ceil(dimensions / (8 * WORD_BYTES));
}

/** Sets the bits of one sketch, which are zero before. */
export function sketchInto(bits: Uint8Array, vector: ArrayLike<number>): void {
  for (let at = 0; at < vector.length; at++) bits[at >> 3] |= Number(vector[at] > 0) << (at & 7);
}

/** Stores the sketches of the vectors that have come since the last call, or with `anew` those of all. */
export function storeSketches(db: Database, anew: boolean): void {
  db.exec(`CREATE TABLE IF NOT EXISTS sketches (
    vectors TEXT, last INTEGER, ids BLOB NOT NULL, bits BLOB NOT NULL, PRIMARY KEY (vectors, last))`);
  for (const table of VECTOR_TABLES) {
    const number = (sql: string): number => db.prepare<[], number | null>(sql).pluck().get() ?? 0;
    const ofTable = `FROM sketches WHERE vectors = '${table}'`;
    const sketched = number(`SELECT sum(length(ids)) / ${Uint32Array.BYTES_PER_ELEMENT} ${ofTable}`);
    if (anew || (1 - MOST_DELETED) * sketched > number(`SELECT count(*) FROM ${table}`)) db.exec(`DELETE ${ofTable}`);
    for (const { ids, bits } of sketchVectors(db, table, number(`SELECT max(last) ${ofTable}`)))
      statement(db, "INSERT INTO sketches VALUES (?, ?, ?, ?)").run(table, ids.at(-1), Buffer.from(ids.buffer), bits);
  }
}

/** The sketches of a table's vectors behind an id, part by part. `schema` is the database that holds the table. */
export function* sketchesBehind(db: Database, schema: string, table: VectorTable, id: number): Generator<Sketched> {
  const isStored = statement(db, `SELECT 1 FROM ${schema}.sqlite_schema WHERE name = 'sketches'`).get();
  const sql = `SELECT ids, bits FROM ${schema}.sketches WHERE vectors = ? AND last > ? ORDER BY last LIMIT 1`;
  let last = id;
  while (isStored) {
    const row = statement<{ ids: Buffer; bits: Buffer }>(db, sql).get(table, last);
    if (!row) break;
    const ids = new Uint32Array(new Uint8Array(row.ids).buffer);
    const first = ids.findIndex((each) => each > last);
    last = ids[ids.length - 1];
    yield { ids: ids.subarray(first), bits: row.bits.subarray((first * row.bits.length) / ids.length) };
  }
  yield* sketchVectors(db, table, last);
}

function* sketchVectors(db: Database, table: VectorTable, behind: number): Generator<Sketched> {
  for (const { ids, vectors } of packedRows(db, table, behind)) {
    const size = vectors.length / ids.length;
    const bytes = sketchBytes(size - SCALE_BYTES);
    const signed = new Int8Array(vectors.buffer, vectors.byteOffset, vectors.length);
    const bits = new Uint8Array(ids.length * bytes);
    for (let row = 0; row < ids.length; row++)
      sketchInto(bits.subarray(row * bytes), signed.subarray(row * size + SCALE_BYTES, (row + 1) * size));
    yield { ids: Uint32Array.from(ids), bits };
  }
}
