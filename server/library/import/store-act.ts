import { createHash } from "node:crypto";
import type { Database } from "better-sqlite3";
import { jurisdictionOf } from "../../law/jurisdiction";
import { type ActVersion, governingVersions, storedVersions } from "../act-versions";
import { storedAmendments } from "../amendments";
import { statement } from "../file/schema";
import type { ActRecord, Repeal } from "../types";

export type Outcome = "added" | "replaced" | "unchanged";

/** Stores a version of an act beside the others. Of two texts of one day, a complete one goes before an excerpt. */
export function storeAct(db: Database, act: ActRecord, inForce = false): Outcome {
  const { sr, language, asOf } = act;
  const jurisdiction = jurisdictionOf(sr);
  const lift = "DELETE FROM repeals WHERE jurisdiction = ? AND sr = ? AND day > ?";
  const isRevived = inForce && statement(db, lift).run(jurisdiction, sr, asOf ?? "").changes > 0;
  const checksum = checksumOf(act);
  const rival = storedVersions(db, sr, jurisdiction).find((each) => each.language === language && each.asOf === asOf);
  if (rival && (rival.checksum === checksum || rival.complete > Number(act.complete)))
    return isRevived ? "replaced" : "unchanged";

  const amendments = storedAmendments(db, sr, jurisdiction);
  if (rival) statement(db, "DELETE FROM acts WHERE id = ?").run(rival.id);
  const id = statement(
    db,
    `INSERT INTO acts (jurisdiction, sr, language, abbreviation, title, as_of, url, complete, checksum, marker)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  ).run(
    jurisdiction,
    sr,
    language,
    act.abbreviation,
    act.title,
    asOf,
    act.url,
    Number(act.complete),
    checksum,
    act.marker ?? "Art.",
  ).lastInsertRowid;
  const insertArticle = statement(
    db,
    `INSERT INTO articles (act, part, number, through, repealed, anchor, headings, paragraphs, since, amendments)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  for (const { part, number, through, repealed, anchor, headings, paragraphs, since } of act.articles) {
    const texts = [JSON.stringify(headings), JSON.stringify(paragraphs)];
    const dates = [since ?? null, (!part && amendments.get(number)) || null];
    insertArticle.run(id, part ?? "", number, through, Number(repealed), anchor, texts, dates);
  }
  return rival ? "replaced" : "added";
}

/** The act's versions stay. Returns how many of them have ceased to govern. */
export function storeRepeal(db: Database, { sr, day }: Repeal): number {
  const before = governingVersions(db, sr).length;
  statement(db, "INSERT OR IGNORE INTO repeals VALUES (?, ?, ?)").run(jurisdictionOf(sr), sr, day);
  return before - governingVersions(db, sr).length;
}

/** A repeal goes with the act's last version. */
export function removeVersion(db: Database, { id, jurisdiction, sr }: ActVersion): void {
  statement(db, "DELETE FROM acts WHERE id = ?").run(id);
  if (storedVersions(db, sr, jurisdiction).length === 0)
    statement(db, "DELETE FROM repeals WHERE jurisdiction = ? AND sr = ?").run(jurisdiction, sr);
}

export function checksumOf(record: object): string {
  return createHash("sha256").update(JSON.stringify(record)).digest("base64");
}
