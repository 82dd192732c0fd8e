import type { Database } from "better-sqlite3";
import { compareArticles } from "../../law/numbering";
import { swissDay } from "../../law/today";
import type { ActName, Provision, ProvisionCitation } from "../../law/types";
import type { Language } from "../../text/types";
import { type ActVersion, isRepealedOn, latestOn, newestFirst, storedVersions } from "../act-versions";
import { withAmendments } from "../amendments";
import { versionsOn } from "../day/versions";
import { statement } from "../file/schema";
import type { Article } from "../types";

interface ArticleRow {
  part: string;
  number: string;
  through: string | null;
  repealed: number;
  anchor: string | null;
  headings: string;
  paragraphs: string;
  since: string | null;
  /** Format 1 has no such column. */
  amendments?: string | null;
}

/** Of the acts in force, and of those that are repealed and have no successor under their number. */
export function actNames(db: Database, sr?: string, day = swissDay()): ActName[] {
  const earlier = sr && day < swissDay() ? versionsOn(db, sr, day) : [];
  if (earlier.length > 0)
    return earlier.filter(({ language }, at) => language !== earlier[at - 1]?.language).map(nameOf);
  const latest = latestOn(day, storedVersions(db, sr));
  const inForce = new Set(latest.filter((version) => !isRepealedOn(day, version)).map(({ sr }) => sr));
  return latest.flatMap((version): ActName | [] => {
    if (!isRepealedOn(day, version)) return nameOf(version);
    return inForce.has(version.sr) ? [] : { ...nameOf(version), repealed: version.until ?? day };
  });
}

function nameOf({ sr, language, abbreviation, title, marker }: ActVersion): ActName {
  return { sr, language, abbreviation, title, ...(marker === "§" && { marker }) };
}

/** An entry for several articles, such as `Art. 226a-226d`. */
type Range = Pick<ArticleRow, "number" | "through"> & { id: number };
type RangedVersion = ActVersion & { ranges: Range[] };

/** The governing versions of an act. This reads all of their articles, so a reader that asks often remembers it. */
export function rangedVersions(db: Database, sr: string, day?: string): RangedVersion[] {
  return versionsOn(db, sr, day).map((version) => withRanges(db, version));
}

export function withRanges(db: Database, version: ActVersion): RangedVersion {
  const sql = `SELECT id, number, through FROM articles WHERE act = ? AND through IS NOT NULL`;
  return { ...version, ranges: statement<Range>(db, sql).all(version.id) };
}

/** The cited article in every language that has it, the wanted language first and then the newest. */
export function articleVersions(
  db: Database,
  provision: Provision,
  language: Language,
  versionsOf = (sr: string): RangedVersion[] => rangedVersions(db, sr),
): Article[] {
  // The library gives the wording in force, which must never pass for an earlier or a planned one.
  if (provision.sr === null || provision.version === "old" || provision.version === "draft") return [];
  return versionsOf(provision.sr)
    .toSorted((a, b) => Number(b.language === language) - Number(a.language === language) || newestFirst(a, b))
    .flatMap((version) => {
      const rows = statement<ArticleRow>(
        db,
        `WITH wanted AS (
           SELECT id FROM articles WHERE act = @act AND part = @part AND number = @number
           UNION SELECT value FROM json_each(@ranges))
         SELECT * FROM wanted CROSS JOIN articles USING (id) WHERE part = @part ORDER BY number, id`,
      ).all({
        act: version.id,
        part: provision.part ?? "",
        number: provision.article,
        ranges: JSON.stringify(version.ranges.flatMap((range) => (covers(range, provision.article) ? range.id : []))),
      });
      return rows.map((row) => {
        const article = toArticle(version, row);
        return row.amendments ? withAmendments(article, JSON.parse(row.amendments)) : article;
      });
    });
}

/** In `art. 29 al. 2 et 9 Cst.` the grammar reads a ninth paragraph. Where the article has none, 9 is an article. */
export function resolved(
  db: Database,
  { provision, alternative }: ProvisionCitation,
  articlesOf = (cited: Provision): Article[] => articleVersions(db, cited, "de"),
): Provision {
  if (!alternative) return provision;
  // "ZPO 319 a" is an item, since there is no Art. 319a and Art. 319 has such a letter.
  const [item] = alternative.subdivisions;
  if (item) {
    const opening = new RegExp(`^${item.value}[.)] `, "m");
    const hasItem = articlesOf(alternative).some(({ paragraphs }) => paragraphs.some(({ text }) => opening.test(text)));
    return hasItem && articlesOf(provision).length === 0 ? alternative : provision;
  }
  const [subdivision] = provision.subdivisions;
  if (subdivision?.level !== "Abs.") return provision;
  const versions = articlesOf(provision).filter(({ act }) => act.complete);
  const numbers = versions.flatMap(({ paragraphs }) => paragraphs.flatMap(({ number }) => number ?? []));
  return numbers.length > 0 && !numbers.includes(subdivision.value.split(/[- ]/)[0]) ? alternative : provision;
}

function covers({ number, through }: Range, article: string): boolean {
  if (number === article) return true;
  return through !== null && compareArticles(number, article) <= 0 && compareArticles(article, through) <= 0;
}

function toArticle({ sr, language, abbreviation, title, url, asOf, complete }: ActVersion, row: ArticleRow): Article {
  const { number, through, anchor } = row;
  return {
    act: { sr, language, abbreviation, title, url, asOf, complete: complete === 1 },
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
