import type { Database } from "better-sqlite3";
import type { ActName, Language, Provision, ProvisionCitation } from "../citations/types";
import { compareArticles } from "./numbering";
import { statement } from "./schema";
import type { Article } from "./types";

interface ArticleRow extends ActName {
  as_of: string | null;
  url: string | null;
  complete: number;
  part: string;
  number: string;
  through: string | null;
  repealed: number;
  anchor: string | null;
  headings: string;
  paragraphs: string;
  since: string | null;
}

export function actNames(db: Database): ActName[] {
  return db.prepare<[], ActName>("SELECT sr, language, abbreviation, title FROM acts ORDER BY sr, language").all();
}

/** The cited article in every language that has it, the wanted language first and then the newest. */
export function articleVersions(db: Database, provision: Provision, language: Language): Article[] {
  // The library holds the wording in force, which must never pass for an earlier or a planned one.
  if (provision.sr === null || provision.version === "old" || provision.version === "draft") return [];
  const rows = statement<ArticleRow>(
    db,
    `SELECT * FROM acts CROSS JOIN articles ON articles.act = acts.id
       WHERE sr = ? AND part = ? AND (number = ? OR through IS NOT NULL) ORDER BY language = ? DESC, as_of DESC`,
  ).all(provision.sr, provision.part ?? "", provision.article, language);
  return rows.filter((row) => covers(row, provision.article)).map(toArticle);
}

/** In `art. 29 al. 2 et 9 Cst.` the grammar reads a ninth paragraph. Where the article has none, 9 is an article. */
export function resolved(db: Database, { provision, alternative }: ProvisionCitation): Provision {
  const [subdivision] = provision.subdivisions;
  if (!alternative || subdivision?.level !== "Abs.") return provision;
  const versions = articleVersions(db, provision, "de").filter(({ act }) => act.complete);
  const numbers = versions.flatMap(({ paragraphs }) => paragraphs.flatMap(({ number }) => number ?? []));
  return numbers.length > 0 && !numbers.includes(subdivision.value.split(/[- ]/)[0]) ? alternative : provision;
}

function covers({ number, through }: ArticleRow, article: string): boolean {
  if (number === article) return true;
  return through !== null && compareArticles(number, article) <= 0 && compareArticles(article, through) <= 0;
}

function toArticle(row: ArticleRow): Article {
  const { sr, language, abbreviation, title, url, number, through, anchor } = row;
  return {
    act: { sr, language, abbreviation, title, url, asOf: row.as_of, complete: row.complete === 1 },
    number,
    through,
    anchor,
    part: row.part || null,
    repealed: row.repealed === 1,
    headings: JSON.parse(row.headings),
    paragraphs: JSON.parse(row.paragraphs),
    ...(row.since && { since: row.since }),
  };
}
