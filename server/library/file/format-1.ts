// A library of format 1 is read as it is while it migrates, and for good where it is read-only. What it lacks stands
// in the connection's own `temp` schema, where SQLite looks for a name first.
import type { Database } from "better-sqlite3";
import { docketKeyOf } from "../../law/docket-key";
import { FEDERAL } from "../../law/jurisdiction";

/** Only a number from before 2008 has changed its spelling. */
const OLD_DOCKETS =
  "SELECT id, docket FROM rulings WHERE docket GLOB '*/19??' OR docket GLOB '*/200[0-7]' OR docket GLOB '*/??'";

export function presentFormat1(db: Database): void {
  db.exec(`
    CREATE TEMP VIEW acts AS SELECT id, '${FEDERAL}' AS jurisdiction, sr, language, abbreviation, title, as_of, url,
      complete, checksum, 'Art.' AS marker FROM main.acts;
    CREATE TEMP TABLE repeals (jurisdiction TEXT, sr TEXT, day TEXT);
    CREATE TEMP TABLE breaks (ruling INTEGER PRIMARY KEY, excerpt TEXT, judgment TEXT);
    CREATE TEMP TABLE joined_dockets (ruling INTEGER PRIMARY KEY, docket TEXT);
    CREATE INDEX temp.joined_by_docket ON joined_dockets (docket);`);
  const alias = db.prepare("INSERT INTO joined_dockets VALUES (?, ?)");
  for (const { id, docket } of db.prepare<[], { id: number; docket: string }>(OLD_DOCKETS).all()) {
    const key = docketKeyOf(docket) ?? docket;
    if (key !== docket) alias.run(id, key);
  }
}

export function stopPresentingFormat1(db: Database): void {
  db.exec("DROP VIEW temp.acts; DROP TABLE temp.repeals; DROP TABLE temp.breaks; DROP TABLE temp.joined_dockets");
}
