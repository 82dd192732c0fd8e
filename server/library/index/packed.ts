// The vectors as the library stores them.
import type { Database } from "better-sqlite3";
import { createKernels, type Kernels, roomFor } from "../../text/simd";
import { statement } from "../file/schema";

export const SCALE_BYTES = 4;
const ROWS_AT_ONCE = 4000;

/** Passages and glosses share one index. A label is twice the id, plus the place of its table here. */
export const VECTOR_TABLES = ["passage_vectors", "gloss_vectors"] as const;
export type VectorTable = (typeof VECTOR_TABLES)[number];

export interface Near {
  label: number;
  cosine: number;
}

let kernels: Kernels | undefined;

/** A vector is stored as a float32 scale and one signed byte for each dimension. */
export function packVector(vector: Float32Array): Buffer {
  const scale = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127 || 1;
  const packed = Buffer.alloc(SCALE_BYTES + vector.length);
  packed.writeFloatLE(scale);
  for (let index = 0; index < vector.length; index++) packed[SCALE_BYTES + index] = Math.round(vector[index] / scale);
  return packed;
}

export function unpackVector(packed: Buffer): number[] {
  const scale = packed.readFloatLE();
  const vector = new Array<number>(packed.length - SCALE_BYTES);
  for (let index = 0; index < vector.length; index++)
    vector[index] = ((packed[SCALE_BYTES + index] << 24) >> 24) * scale;
  return vector;
}

/** The cosines of a query with packed vectors that follow one another. */
export function packedCosines(query: Float32Array, packed: Buffer): number[] {
  const room = roomFor(query.length);
  const size = SCALE_BYTES + query.length;
  const needed = 2 * room + packed.length;
  if (!kernels || kernels.memory.byteLength < needed) kernels = createKernels(2 * needed);
  const { memory, dotRow } = kernels;
  new Float32Array(memory, 0, room / 4).fill(0).set(query);
  new Uint8Array(memory).set(packed, room);
  const cosines: number[] = [];
  for (let row = 0; row < packed.length; row += size)
    cosines.push(dotRow(0, room, room + row + SCALE_BYTES) * packed.readFloatLE(row));
  return cosines;
}

/** By id, the cosines of a query with those of the texts that have a vector. */
export function cosinesWith(
  db: Database,
  query: Float32Array,
  table: VectorTable,
  wanted: Iterable<number>,
): Map<number, number> {
  // A buffer for each row would cost more than its cosine, so the vectors come as one, and in the order of the file.
  const sql = `SELECT json_group_array(stored.id) AS ids, CAST(group_concat(vector, '') AS BLOB) AS vectors
    FROM json_each(?) AS wanted CROSS JOIN ${table} AS stored ON stored.id = wanted.value`;
  const row = statement<{ ids: string; vectors: Buffer | null }>(db, sql).get(`[${Uint32Array.from(wanted).sort()}]`);
  const cosines = new Map<number, number>();
  if (!row?.vectors) return cosines;
  const ids: number[] = JSON.parse(row.ids);
  const found = packedCosines(query, row.vectors);
  for (let at = 0; at < ids.length; at++) cosines.set(ids[at], found[at]);
  return cosines;
}

/** A table's vectors behind an id, many at a time. */
export function* packedRows(
  db: Database,
  table: VectorTable,
  behind: number,
): Generator<{ ids: number[]; vectors: Buffer }> {
  const rows = statement<{ ids: string; vectors: Buffer | null }>(
    db,
    `SELECT json_group_array(id) AS ids, CAST(group_concat(vector, '') AS BLOB) AS vectors
     FROM (SELECT id, vector FROM ${table} WHERE id > ? ORDER BY id LIMIT ${ROWS_AT_ONCE})`,
  );
  for (let row = rows.get(behind); row?.vectors; ) {
    const ids: number[] = JSON.parse(row.ids);
    yield { ids, vectors: row.vectors };
    row = rows.get(ids.at(-1));
  }
}
