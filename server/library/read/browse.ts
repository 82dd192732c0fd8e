// An act as a whole, for reading it and for completing its articles.
import { swissDay } from "../../law/today";
import type { Language } from "../../text/types";
import { type ActVersion, governingVersions, newestFirst, storedVersions } from "../act-versions";
import { versionsOn } from "../day/versions";
import type { Library } from "../library";
import type { Article } from "../types";

/** An article without its wording. */
export type Entry = Pick<Article, "number" | "through" | "part" | "repealed" | "anchor" | "headings"> & {
  act: Pick<Article["act"], "url">;
};

export interface Contents {
  /** In the act's order, by `entryKey`. */
  entries: Map<string, Entry>;
  /** Whether an article that is not among them does not exist. */
  complete: boolean;
}

type Row = Pick<Entry, "number" | "through" | "anchor"> & { part: string; repealed: number; headings: string };

const COLUMNS = "number, through, part, repealed, anchor, headings";

export function entryKey(number: string, part: string | null | undefined): string {
  return part ? `${number} ${part}` : number;
}

/** Which articles an act has is for its newest complete version to say; their titles are in `language` if possible. */
export function contentsOf(library: Library, sr: string, language: Language): Contents {
  return library.derived(`contents ${sr} ${language} ${library.day}`, () => {
    const { db, day = swissDay() } = library;
    const isLater = ({ asOf }: ActVersion): number => Number((asOf ?? "") > day);
    const versions = preferring(language, versionsOn(db, sr, day)).sort(
      (a, b) => b.complete - a.complete || isLater(a) - isLater(b) || newestFirst(a, b) * (isLater(a) ? -1 : 1),
    );
    const [newest] = versions;
    if (!newest) return { entries: new Map(), complete: false };
    const entries = new Map(entriesOf(library, newest));
    const translation = versions.find((version) => version !== newest && version.language === language);
    for (const [key, entry] of translation ? entriesOf(library, translation) : []) {
      const governing = entries.get(key);
      if (governing ? governing.repealed === entry.repealed : !newest.complete) entries.set(key, entry);
    }
    for (const [key, entry] of isLater(newest) ? entries : []) {
      // Only an article with a letter can have been added between others, and only a repealed one has gone since.
      if (!entry.repealed && /^\d+$/.test(entry.number)) continue;
      const provision = { marker: "Art." as const, act: "", sr, subdivisions: [], article: entry.number };
      const [article] = library.articles({ ...provision, part: entry.part ?? undefined }, language);
      if (!article || article.later?.inserted) entries.delete(key);
      else if (entry.repealed) entries.set(key, { ...entry, repealed: article.repealed, headings: article.headings });
    }
    return { entries, complete: newest.complete === 1 };
  });
}

/** All articles of one version, in their order. */
export function articlesOf(library: Library, act: Article["act"]): (Entry & Pick<Article, "paragraphs">)[] {
  const version = storedVersions(library.db, act.sr).find(
    ({ language, asOf }) => language === act.language && asOf === act.asOf,
  );
  if (!version) return [];
  const sql = `SELECT ${COLUMNS}, paragraphs FROM articles WHERE act = ? ORDER BY id`;
  const rows = library.prepared<Row & { paragraphs: string }>(sql).all(version.id);
  return rows.map((row) => ({ ...toEntry(row, act), paragraphs: JSON.parse(row.paragraphs) }));
}

/** The title of each act by its SR number, in `language` where the library has that. */
export function actTitles(library: Library, language: Language): Map<string, string> {
  return library.derived(`titles ${language}`, () => {
    const versions = preferring(language, governingVersions(library.db).sort(newestFirst));
    return new Map(versions.reverse().map(({ sr, title }) => [sr, title]));
  });
}

function preferring(language: Language, versions: ActVersion[]): ActVersion[] {
  return versions.sort((a, b) => Number(b.language === language) - Number(a.language === language));
}

function entriesOf(library: Library, version: ActVersion): [string, Entry][] {
  const sql = `SELECT ${COLUMNS} FROM articles WHERE act = ? ORDER BY id`;
  const rows = library.prepared<Row>(sql).all(version.id);
  // These stay in memory, and nearly all of an article's headings are those of the one before.
  let before: string[] = [];
  return rows.map((row) => {
    const entry = toEntry(row, version);
    entry.headings = entry.headings.map((heading, level) => (heading === before[level] ? before[level] : heading));
    before = entry.headings;
    return [entryKey(row.number, row.part), entry];
  });
}

function toEntry({ number, through, part, repealed, anchor, headings }: Row, act: Entry["act"]): Entry {
  return { act, number, through, anchor, part: part || null, repealed: repealed === 1, headings: JSON.parse(headings) };
}
