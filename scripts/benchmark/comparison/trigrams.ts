// The reference's keyword search. Its time is also the unit in which a hover compares between machines.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openLibrary } from "../../../server/engine/library";
import { openSqlite } from "../../../server/library/file/sqlite";

/** The ids of the best 30 Erwägungen by BM25, with every word of the sentence OR-ed. */
export type TrigramSearch = (sentence: string) => number[];

export async function withTrigrams<T>(folder: string, use: (search: TrigramSearch) => Promise<T>): Promise<T> {
  const library = openLibrary(folder);
  const scratch = mkdtempSync(join(tmpdir(), "consid-trigrams-"));
  const db = openSqlite(join(scratch, "trigrams.sqlite"));
  try {
    db.exec("CREATE VIRTUAL TABLE trigrams USING fts5(text, content = '', tokenize = 'trigram')");
    const insert = db.prepare("INSERT INTO trigrams (rowid, text) VALUES (@id, @text)");
    db.transaction(() => {
      for (const row of library.prepared("SELECT id, text FROM passages").iterate()) insert.run(row);
      db.exec("INSERT INTO trigrams (trigrams) VALUES ('optimize')");
    })();
    const best = db.prepare<[string], number>("SELECT rowid FROM trigrams(?) ORDER BY rank LIMIT 30").pluck();
    return await use((sentence) => {
      // A shorter word has no trigram.
      const words = new Set(sentence.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));
      return best.all([...words].map((word) => `"${word}"`).join(" OR "));
    });
  } finally {
    db.close();
    library.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
