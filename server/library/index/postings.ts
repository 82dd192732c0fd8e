// FTS5 takes two microseconds to score a row, and a sentence's terms stand in a third of all rows. So the rows of
// common terms are kept packed in `postings`. That table is derived: what it lacks is read from FTS5.
import type { Database } from "better-sqlite3";
import { readMeta, statement, writeMeta } from "../file/schema";
import { termsOf } from "./terms";

/** Each index with the table of its texts. Provisions are not simply a text's terms, and are read anew when acts change. */
const TEXTS = { passage_terms: "passages", gloss_terms: "glosses", passage_provisions: null };
export type TermIndex = keyof typeof TEXTS;
const INDEXES = Object.keys(TEXTS) as TermIndex[];

/** FTS5 counts a term by reading all its rows. From this many on, the count is kept in a table. */
const COUNTED = 1000;
/** From how many rows on a term is packed. A small library can spare the room for nearly all, a large one cannot. */
const PACKED = { fewest: 30, most: 3000, mostFrom: 400_000 };
/** A term in a larger share of the passages costs much and tells little, so a search seldom uses it. */
export const COMMONEST_SHARE = 0.12;
/** Stands in for a term in the row that holds the lengths. */
const LENGTHS = "";
/** Behind an index's name: the rows that came since the last count. Apart, so that an import need not write the rest again. */
const LATER = " later";
/** A library of so many passages takes long to count, and is counted only when it has grown by this share. */
const LARGE = { passages: 100_000, growth: 0.1 };
/** How many passages there were when the terms were last counted, and when their counts were last scaled. */
const COUNTED_AT = "terms_counted_at";

/** The ids of the rows that hold a term, in rising order, each as often as the term stands in it. */
export function occurrences(db: Database, index: TermIndex, term: string): Uint32Array {
  const packed = packedIds(db, index, term);
  if (!packed) return indexedOccurrences(db, index, term);
  const later = packedIds(db, index + LATER, term);
  if (!later) return packed;
  const ids = new Uint32Array(packed.length + later.length);
  ids.set(packed);
  ids.set(later, packed.length);
  return ids;
}

/** By id, one more than the number of a row's terms; 0 where there is no such row. */
export function rowLengths(db: Database, index: TermIndex): Uint32Array {
  return stored(db, index, LENGTHS) ?? indexedLengths(db, index);
}

/** Brings the counts and the packed rows of the common terms up to the indexes. */
export function updateCommonTerms(db: Database, fewestPacked = fewestPackedIn(db)): void {
  db.exec("DELETE FROM common_terms");
  for (const index of INDEXES) {
    db.exec(`INSERT INTO common_terms SELECT '${index}', term, doc FROM ${index}_counts
      WHERE doc >= ${Math.min(COUNTED, fewestPacked)}`);
    const wanted = `SELECT term FROM common_terms WHERE name = '${index}' AND rows >= ${fewestPacked}
      AND rows <= ${COMMONEST_SHARE} * (SELECT count(*) FROM passages)`;
    const packedUpTo = stored(db, index, LENGTHS)?.length ?? 0;
    db.exec(`DELETE FROM postings WHERE name = '${index}' ${TEXTS[index] ? `AND term NOT IN (${wanted})` : ""}`);
    repack(db, index, db.prepare<[], string>(wanted).pluck().all(), packedUpTo);
    db.exec(`DELETE FROM postings WHERE name = '${index + LATER}'`);
  }
  writeMeta(db, COUNTED_AT, JSON.stringify([passagesIn(db), passagesIn(db)]));
}

/**
 * The same for an import that has only added and removed rulings, without counting everything for each: the packed rows
 * gain the new ones, and the counts grow with the library. One that `isFilling` is counted whenever it has doubled.
 */
export function extendCommonTerms(db: Database, isFilling: boolean): void {
  const [counted, scaled]: number[] = JSON.parse(readMeta(db, COUNTED_AT) ?? "[0, 0]");
  const passages = passagesIn(db);
  const isSlight = passages >= LARGE.passages && Math.abs(passages - counted) < LARGE.growth * counted;
  if (isFilling ? passages >= 2 * counted || scaled === 0 : !isSlight) {
    updateCommonTerms(db);
    return;
  }
  db.prepare("UPDATE common_terms SET rows = round(rows * ?)").run(passages / scaled);
  for (const index of INDEXES) {
    for (const [term, added] of occurrencesSince(db, index, stored(db, index, LENGTHS)?.length ?? 0)) {
      if (added.length > 0) store(db, index + LATER, term, gapsOf([packedIds(db, index + LATER, term) ?? [], added]));
    }
    store(db, index, LENGTHS, indexedLengths(db, index));
  }
  writeMeta(db, COUNTED_AT, JSON.stringify([counted, passages]));
}

/** Packs the terms' rows, and the lengths. What is packed already gains the rows from the id `packedUpTo` on. */
function repack(db: Database, index: TermIndex, terms: string[], packedUpTo: number): void {
  const lengths = indexedLengths(db, index);
  const added = occurrencesSince(db, index, packedUpTo);
  for (const term of terms)
    store(db, index, term, gapsOf([occurrences(db, index, term), added.get(term) ?? []], lengths));
  store(db, index, LENGTHS, lengths);
}

/** Each id's distance from the one before. With `lengths`, without the rows that are gone. */
function gapsOf(lists: ArrayLike<number>[], lengths?: Uint32Array): Uint32Array {
  const gaps = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let [count, last] = [0, 0];
  for (const ids of lists) {
    for (let at = 0; at < ids.length; at++) {
      if (lengths && !(lengths[ids[at]] > 0)) continue;
      gaps[count++] = ids[at] - last;
      last = ids[at];
    }
  }
  return gaps.subarray(0, count);
}

function packedIds(db: Database, name: string, term: string): Uint32Array | undefined {
  const ids = stored(db, name, term);
  for (let at = 1; ids && at < ids.length; at++) ids[at] += ids[at - 1];
  return ids;
}

function store(db: Database, name: string, term: string, numbers: Uint32Array): void {
  statement(db, "INSERT OR REPLACE INTO postings VALUES (?, ?, ?)").run(name, term, pack(numbers));
}

function packedTerms(db: Database, index: TermIndex): string[] {
  const sql = "SELECT term FROM postings WHERE name = ? AND term != ?";
  return statement<string>(db, sql).pluck().all(index, LENGTHS);
}

function passagesIn(db: Database): number {
  return statement<number>(db, "SELECT count(*) FROM passages").pluck().get() as number;
}

function fewestPackedIn(db: Database): number {
  return Math.max(Math.round(PACKED.most * Math.min(passagesIn(db) / PACKED.mostFrom, 1) ** 2), PACKED.fewest);
}

/** Where the terms that are packed already stand in the rows from the id `first` on. */
function occurrencesSince(db: Database, index: TermIndex, first: number): Map<string, number[]> {
  const found = new Map(packedTerms(db, index).map((term): [string, number[]] => [term, []]));
  if (found.size === 0) return found;
  const texts = TEXTS[index];
  const sql = texts ? `SELECT id, text FROM ${texts}` : "SELECT id, provisions AS text FROM passages";
  for (const { id, text } of statement<{ id: number; text: string }>(db, `${sql} WHERE id >= ?`).iterate(first)) {
    // A provision that a passage cites twice counts once, until the next whole count.
    for (const term of texts ? termsOf(text) : text.split(" ")) found.get(term)?.push(id);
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

function stored(db: Database, name: string, term: string): Uint32Array | undefined {
  const sql = "SELECT numbers FROM postings WHERE name = ? AND term = ?";
  const packed = statement<Buffer>(db, sql).pluck().get(name, term);
  return packed && unpack(packed);
}

/** Seven bits a byte, the low ones first. The eighth says that more follow. */
function pack(numbers: Uint32Array): Buffer {
  const bytes = Buffer.allocUnsafe(5 * numbers.length);
  let size = 0;
  for (let at = 0; at < numbers.length; at++) {
    let number = numbers[at];
    for (; number > 127; number >>>= 7) bytes[size++] = (number & 127) | 128;
    bytes[size++] = number;
  }
  return bytes.subarray(0, size);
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
