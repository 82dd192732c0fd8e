// What a check needs to know of rulings and acts, without reading their long texts.
import { isSupremeKey } from "../../law/courts/keys";
import { swissDay } from "../../law/today";
import { fullestOn, versionsOn } from "../day/versions";
import type { Library } from "../library";
import { IS_SUPREME } from "../named";
import type { Article, Paragraph, Ruling } from "../types";
import { isPrinted } from "./printing";

export interface OutlinedConsideration {
  number: string;
  published: boolean | null;
  lastPage: number | null;
}

export type OutlinedArticle = Pick<Article, "number" | "through" | "repealed"> & {
  id: number;
  part: string;
};

/** The newest complete one of the governing versions of an act, which is the one that can prove an absence. */
export interface ActOutline {
  asOf: string | null;
  articles: OutlinedArticle[];
}

/** A sentence in which a ruling of the library cites another, or itself. */
export interface Mention {
  /** The citing ruling's id. */
  source: number;
  number: string | null;
  date: string | null;
  text: string;
}

export function rulingOutline(library: Library, ruling: Ruling): OutlinedConsideration[] {
  const sql = "SELECT number, published, last_page AS lastPage FROM passages WHERE ruling = ? ORDER BY id";
  return library
    .prepared<{ number: string; published: number | null; lastPage: number | null }>(sql)
    .all(ruling.id)
    .map((row) => ({ ...row, published: isPrinted(library, ruling, row) }));
}

export function actOutline(library: Library, sr: string): ActOutline | null {
  const { db, day = swissDay() } = library;
  const act = fullestOn(day, versionsOn(db, sr, day));
  if (!act) return null;
  const rows = library
    .prepared<Omit<OutlinedArticle, "repealed"> & { repealed: number }>(
      `SELECT id, part, number, through, repealed FROM articles WHERE act = ? ORDER BY id`,
    )
    .all(act.id);
  return { asOf: act.asOf, articles: rows.map((row) => ({ ...row, repealed: row.repealed === 1 })) };
}

export function paragraphsOf(library: Library, { id }: OutlinedArticle): Paragraph[] {
  const sql = "SELECT paragraphs FROM articles WHERE id = ?";
  return JSON.parse(library.prepared<string>(sql).pluck().get(id) as string);
}

/** Up to `limit` of the sentences that cite a key, in no order: a leading case has tens of thousands. */
export function mentionsOf(library: Library, key: string, limit: number): Mention[] {
  const sql = `SELECT ruling AS source, citations.number, date,
                 substr(text, sentence_start + 1, sentence_end - sentence_start) AS text
               FROM citations CROSS JOIN passages ON passages.id = passage WHERE target = ? LIMIT ?`;
  return library.prepared<Mention>(sql).all(key, limit);
}

/** How many rulings cite a key, or exactly this Erwägung of it, counted up to `limit`. No lower court vouches for the Court. */
export function countCiting(library: Library, key: string, number: string | undefined, limit: number): number {
  const sql = `SELECT count(*) FROM (SELECT DISTINCT ruling FROM citations CROSS JOIN passages ON passages.id = passage
               ${isSupremeKey(key) ? `CROSS JOIN rulings ON rulings.id = ruling AND ${IS_SUPREME}` : ""}
               WHERE target = ? ${number === undefined ? "" : "AND citations.number = ?"} LIMIT ?)`;
  const values = number === undefined ? [key, limit] : [key, number, limit];
  return library
    .prepared<number>(sql)
    .pluck()
    .get(...values) as number;
}
