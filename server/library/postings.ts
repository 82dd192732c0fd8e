// FTS5 takes two microseconds to score a row, and a sentence's terms stand in a third of all rows. So the rows of
// common terms are kept packed in `postings`. That table is derived: what it lacks is read from FTS5.
import type { Database } from "better-sqlite3";
import { statement } from "./schema";
import { termsOf } from "./terms";

/** Each index with the table of its texts. Provisions are not simply a text's terms, and are read anew when acts change. */
const TEXTS = { passage_terms: "passages", gloss_terms: "glosses", passage_provisions: null };
export type TermIndex = keyof typeof TEXTS;

/** FTS5 counts a term by reading all its rows. From this many on, the count is kept in a table. */
const COUNTED = 1000;
/** From how many rows on a term is packed. A small library can spare the room for nearly all, a large one cannot. */
const PACKED = { fewest: 30, most: 3000, mostFrom: 400_000 };
/** A term in a larger share of the passages costs much and tells little, so a search seldom uses it. */
export const COMMONEST_SHARE = 0.12;
/** Stands in for a term in the row that holds the lengths. */
const LENGTHS = "";

/** The ids of the rows that hold a term, in rising order, each as often as the term stands in it. */
export function occurrences(db: Database, index: TermIndex, term: string): Uint32Array {
  const ids = stored(db, index, term);
  if (!ids) return indexedOccurrences(db, index, term);
  for (let at = 1; at < ids.length; at++) ids[at] += ids[at - 1];
  return ids;
}

/** By id, one more than the number of a row's terms; 0 where there is no such row. */
export function rowLengths(db: Database, index: TermIndex): Uint32Array {
  return stored(db, index, LENGTHS) ?? indexedLengths(db, index);
}

/** Brings the counts and the packed rows of the common terms up to the indexes. */
export function updateCommonTerms(db: Database, fewestPacked = fewestPackedIn(db)): void {
  db.exec("DELETE FROM common_terms");
  for (const index of Object.keys(TEXTS) as TermIndex[]) {
    db.exec(`INSERT INTO common_terms SELECT '${index}', term, doc FROM ${index}_counts
      WHERE doc >= ${Math.min(COUNTED, fewestPacked)}`);
    const wanted = `SELECT term FROM common_terms WHERE name = '${index}' AND rows >= ${fewestPacked}
      AND rows <= ${COMMONEST_SHARE} * (SELECT count(*) FROM passages)`;
    const packedUpTo = stored(db, index, LENGTHS)?.length ?? 0;
    db.exec(`DELETE FROM postings WHERE name = '${index}' ${TEXTS[index] ? `AND term NOT IN (${wanted})` : ""}`);

    const lengths = indexedLengths(db, index);
    const added = occurrencesSince(db, index, packedUpTo);
    const store = statement(db, "INSERT OR REPLACE INTO postings VALUES (?, ?, ?)");
    for (const term of db.prepare<[], string>(wanted).pluck().all()) {
      const ids: number[] = [];
      for (const id of occurrences(db, index, term)) if (lengths[id] > 0) ids.push(id);
      for (const id of added.get(term) ?? []) ids.push(id);
      store.run(index, term, pack(ids.map((id, at) => (at > 0 ? id - ids[at - 1] : id))));
    }
    store.run(index, LENGTHS, pack(lengths));
  }
}

function fewestPackedIn(db: Database): number {
  const passages = statement<number>(db, "SELECT count(*) FROM passages").pluck().get() as number;
  return Math.max(Math.round(PACKED.most * Math.min(passages / PACKED.mostFrom, 1) ** 2), PACKED.fewest);
}

/** Where the terms that are packed already stand in the rows from the id `first` on. */
function occurrencesSince(db: Database, index: TermIndex, first: number): Map<string, number[]> {
  const terms = statement<string>(db, "SELECT term FROM postings WHERE name = ?").pluck().all(index);
  const found = new Map(terms.map((term): [string, number[]] => [term, []]));
  if (found.size === 0) return found;
  const rows = statement<{ id: number; text: string }>(db, `SELECT id, text FROM ${TEXTS[index]} WHERE id >= ?`);
  for (const { id, text } of rows.iterate(first)) {
    for (const term of termsOf(text)) found.get(term)?.push(id);
  }
  return found;
}

function indexedOccurrences(db: Database, index: TermIndex, term: string): Uint32Array {
  const sql = `SELECT json_group_array(doc) FROM ${index}_instances WHERE term = ?`;
  return new Uint32Array(JSON.parse(statement<string>(db, sql).pluck().get(term) as string));
}

/** FTS5's documented `docsize` table holds each row's length as a varint, the high bits first. */
function indexedLengths(db: Database, index: TermIndex): Uint32Array {
  const sql = `SELECT json_group_array(json_array(id, hex(sz))) FROM ${index}_docsize`;
  const rows: [number, string][] = JSON.parse(statement<string>(db, sql).pluck().get() as string);
  const lengths = new Uint32Array((rows.at(-1)?.[0] ?? 0) + 1);
  for (const [id, hex] of rows) {
    let length = 0;
    for (let at = 0; at < hex.length; at += 2)
      length = length * 128 + (Number.parseInt(hex.slice(at, at + 2), 16) & 127);
    lengths[id] = length + 1;
  }
  return lengths;
}

function stored(db: Database, index: TermIndex, term: string): Uint32Array | undefined {
  const sql = "SELECT numbers FROM postings WHERE name = ? AND term = ?";
  const packed = statement<Buffer>(db, sql).pluck().get(index, term);
  return packed && unpack(packed);
}

/** Seven bits a byte, the low ones first. The eighth says that more follow. */
function pack(numbers: Iterable<number>): Buffer {
  const bytes: number[] = [];
  for (let number of numbers) {
    for (; number > 127; number >>>= 7) bytes.push((number & 127) | 128);
    bytes.push(number);
  }
  return Buffer.from(bytes);
}

function unpack(bytes: Buffer): Uint32Array {
  const numbers = new Uint32Array(bytes.length);
  let count = 0;
  for (let at = 0, shift = 0; at < bytes.length; at++) {
    numbers[count] |= (bytes[at] & 127) << shift;
    shift = bytes[at] > 127 ? shift + 7 : 0;
    if (shift === 0) count++;
  }
  return numbers.subarray(0, count);
}
