// Splitting and tokenising its hits would take half of a search. So the result is stored.
// The table is derived: a passage that it lacks, as in a library of an earlier Consid, is split when it is found.
import type { Database } from "better-sqlite3";
import { splitSentences } from "../../citations/sentences";
import { statementOf } from "../../citations/statement";
import type { Span } from "../../text/types";
import { readMeta, statement, writeMeta } from "../file/schema";
import { ANALYSIS_VERSION } from "../import/analyse";
import type { VectorSource } from "../types";
import { termsOf } from "./terms";

const FIELDS = 5;

/** What a search compares of a sentence's `statementOf`. */
export interface TokenisedSentence extends Span {
  length: number;
  /** The `termHash` of each distinct term. */
  terms: Int32Array;
  /** Empty unless the embedder has `tokens`. */
  tokens: Uint16Array;
}

type Tokeniser = Pick<VectorSource, "id" | "tokens">;

/** FNV-1a, cut to the 30 bits that V8 holds without allocating. */
export function termHash(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

export function tokenise(text: string, { tokens }: Tokeniser): TokenisedSentence[] {
  return splitSentences(text).map((span) => {
    const read = statementOf(text, span);
    return {
      start: span.start,
      end: span.end,
      length: read.length,
      terms: new Int32Array([...new Set(termsOf(read).map(termHash))]),
      tokens: new Uint16Array(tokens?.of(read) ?? []),
    };
  });
}

/** What `tokenise` gives for a passage's text, where that is stored. */
export function storedSentences(db: Database, passage: number, embedder: Tokeniser): TokenisedSentence[] | undefined {
  if (readMeta(db, "sentences") !== versionOf(embedder)) return undefined;
  const packed = statement<Buffer>(db, "SELECT packed FROM passage_sentences WHERE id = ?").pluck().get(passage);
  return packed && unpack(packed);
}

/** Drops the rows that are outdated, and gives the passages that are to be stored. */
export function lackingSentences(db: Database, embedder: Tokeniser): number[] {
  db.exec(`CREATE TABLE IF NOT EXISTS passage_sentences (
    id INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE, packed BLOB NOT NULL)`);
  if (readMeta(db, "sentences") !== versionOf(embedder)) db.exec("DELETE FROM passage_sentences");
  writeMeta(db, "sentences", versionOf(embedder));
  const sql = "SELECT id FROM passages WHERE id > (SELECT coalesce(max(id), 0) FROM passage_sentences)";
  return statement<number>(db, sql).pluck().all();
}

export function storeSentences(db: Database, passage: number, embedder: Tokeniser): void {
  const text = statement<string>(db, "SELECT text FROM passages WHERE id = ?").pluck().get(passage) as string;
  statement(db, "INSERT INTO passage_sentences VALUES (?, ?)").run(passage, pack(tokenise(text, embedder)));
}

function versionOf({ id }: Tokeniser): string {
  return `${ANALYSIS_VERSION} ${id}`;
}

/** For each sentence its span, its length and two counts, then its terms, then its tokens, padded to four bytes. */
function pack(sentences: TokenisedSentence[]): Buffer {
  return Buffer.concat(
    sentences.flatMap(({ start, end, length, terms, tokens }) => [
      new Uint8Array(Int32Array.of(start, end, length, terms.length, tokens.length).buffer),
      new Uint8Array(terms.buffer),
      new Uint8Array(tokens.buffer),
      new Uint8Array(tokens.byteLength % 4),
    ]),
  );
}

function unpack(packed: Buffer): TokenisedSentence[] {
  // A copy starts at a multiple of four.
  const { buffer } = new Uint8Array(packed);
  const [words, halves] = [new Int32Array(buffer), new Uint16Array(buffer)];
  const sentences: TokenisedSentence[] = [];
  for (let at = 0; at < words.length; ) {
    const first = at + FIELDS;
    const terms = words.subarray(first, first + words[at + 3]);
    const behind = first + terms.length;
    const tokens = halves.subarray(2 * behind, 2 * behind + words[at + 4]);
    sentences.push({ start: words[at], end: words[at + 1], length: words[at + 2], terms, tokens });
    at = behind + Math.ceil(tokens.length / 2);
  }
  return sentences;
}
