// Dates of amendments that come apart from an act's text. Each stored version of the act holds them all, and a reader
// takes those up to that version's day.
import type { Database } from "better-sqlite3";
import { FEDERAL, type Jurisdiction } from "../law/jurisdiction";
import { swissDay } from "../law/today";
import { statement } from "./file/schema";
import type { Amendment, AmendmentsRecord, Article, Paragraph } from "./types";

/** Only imports know this table, and make it when they first need it. */
const WAITING = `CREATE TABLE waiting_amendments (
  sr TEXT, number TEXT, amendments TEXT NOT NULL, PRIMARY KEY (sr, number)) WITHOUT ROWID`;
const HAS_ITEMS = /^(?:[a-z]+|\d+[a-z]*)\.\s/m;
const OF_ACT = "act IN (SELECT id FROM acts WHERE jurisdiction = @jurisdiction AND sr = @sr) AND part = ''";

/** Replaces an article's dates. Gives the ids of the versions that changed. Where none has the article, they wait for one. */
export function storeAmendments(db: Database, { sr, article, amendments }: AmendmentsRecord): number[] {
  const stored = JSON.stringify(amendments);
  const rows = statement<{ id: number; act: number; amendments: string | null }>(
    db,
    `SELECT id, act, amendments FROM articles WHERE ${OF_ACT} AND number = @article`,
  ).all({ jurisdiction: FEDERAL, sr, article });
  if (rows.length === 0 && !hasWaiting(db)) db.exec(WAITING);
  if (hasWaiting(db)) statement(db, "DELETE FROM waiting_amendments WHERE sr = ? AND number = ?").run(sr, article);
  if (rows.length === 0) statement(db, "INSERT INTO waiting_amendments VALUES (?, ?, ?)").run(sr, article, stored);
  const changed = rows.filter((row) => row.amendments !== stored);
  for (const { id } of changed) statement(db, "UPDATE articles SET amendments = ? WHERE id = ?").run(stored, id);
  return changed.map(({ act }) => act);
}

/** By article number and as they are stored, for a further version of the act to take over. */
export function storedAmendments(db: Database, sr: string, jurisdiction: Jurisdiction): Map<string, string> {
  const rows = statement<{ number: string; amendments: string }>(
    db,
    `SELECT number, amendments FROM articles WHERE ${OF_ACT} AND amendments IS NOT NULL`,
  ).all({ jurisdiction, sr });
  const sql = "SELECT number, amendments FROM waiting_amendments WHERE sr = ?";
  const waiting = jurisdiction === FEDERAL && hasWaiting(db) ? statement<(typeof rows)[number]>(db, sql).all(sr) : [];
  return new Map([...waiting, ...rows].map(({ number, amendments }) => [number, amendments]));
}

function hasWaiting(db: Database): boolean {
  return statement(db, "SELECT 1 FROM sqlite_schema WHERE name = 'waiting_amendments'").get() !== undefined;
}

/** The article with the days of its wording. Those that its own text gave stay, as they are more exact. */
export function withAmendments(article: Article, amendments: readonly Amendment[]): Article {
  if (article.since || article.paragraphs.some(({ since }) => since)) return article;
  const past = amendments
    .filter(({ day }) => day <= (article.act.asOf ?? swissDay()))
    .sort((a, b) => a.day.localeCompare(b.day));
  const dayOf = (number: string | null): string | undefined =>
    past.findLast(({ paragraph }) => paragraph === number)?.day;
  // Where an article has Ziffern for paragraphs, a date without a paragraph may be that of any one of them.
  const hasZiffern = article.paragraphs.some(({ number, text }) => number === null && /^\d+[a-z]*\.\s/.test(text));
  const added = (number: string | null): string | undefined =>
    past.find(({ paragraph, adds }) => adds && paragraph === number)?.day;
  const isInserted = /\d[a-z]/.test(article.number) && article.paragraphs.every(isOneWhole);
  return {
    ...article,
    since: hasZiffern ? undefined : dayOf(null),
    lastAmended: past.at(-1)?.day,
    paragraphs: article.paragraphs.map((each) => {
      const { number, text } = each;
      const isWhole = number !== null && !HAS_ITEMS.test(text) && (/\d[a-z]/.test(number) || isLoneSentence(each));
      const inserted = (isWhole && added(number)) || (isInserted && added(null));
      return { ...each, ...(number !== null && { since: dayOf(number) }), ...(inserted && { inserted }) };
    }),
  };
}

/** A date of "added" may be that of an item, so it tells of the whole only where the item would have another's date. */
function isOneWhole({ number, text }: Paragraph): boolean {
  return number !== null || !HAS_ITEMS.test(text);
}

/** Nor is it that of a sentence, in a paragraph that has only one. */
function isLoneSentence({ number, text }: Paragraph): boolean {
  return number !== "1" && !/[.;] \p{L}/u.test(text);
}
