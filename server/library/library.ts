import type { Database, Statement } from "better-sqlite3";
import { ActTable } from "../citations/acts/table";
import { passageKey } from "../citations/format";
import { named, shareConsideration } from "../law/numbering";
import { SUPREME_COURT } from "../law/ruling-id";
import { swissDay } from "../law/today";
import type { ActName, Provision, ProvisionCitation } from "../law/types";
import type { Language } from "../text/types";
import { actFigures, actNumbers, hasComingVersions, lastChangeOfLaw } from "./act-versions";
import { articlesOn } from "./day/versions";
import { fileOf } from "./file/read-only";
import { formatOf, openForReading, readMeta, statement } from "./file/schema";
import { FORMAT } from "./file/tables";
import { cleanOffset, cleanRegesten, cleanText } from "./import/blanks";
import { releaseGraph } from "./index/graph-file";
import { CITES, citesValues, IS_SUPREME, isNamed, JOINED } from "./named";
import { isPrinted } from "./read/printing";
import { actNames, articleVersions, rangedVersions, resolved } from "./read/statutes";
import { newestListedVolume, readSeries } from "./series";
import type { Article, CitingSentence, LibraryInfo, Passage, Ruling, Series } from "./types";

type RulingRow = Pick<Ruling, "id" | "key" | "bge" | "docket" | "date" | "language" | "url"> & {
  /** Format 1 has no such column. */
  court?: string;
  joined: string;
  regeste: string;
  judgment_checksum: string | null;
};

interface PassageRow {
  id: number;
  ruling: number;
  number: string;
  text: string;
  published: number | null;
  first_page: number | null;
  last_page: number | null;
  cited_by: number | null;
}

const RULINGS = `SELECT *, ${JOINED} AS joined FROM rulings`;
const NAMESAKES = `${RULINGS} WHERE ${isNamed("rulings", "@key")} ORDER BY bge IS NULL, date DESC, id`;
const PASSAGES = "SELECT * FROM passages LEFT JOIN authority ON authority.passage = passages.id";

/** The Court has no division 0X; only the sample library's rulings carry it. */
export function isInvented(docket: string | null): boolean {
  return docket?.startsWith("0X_") ?? false;
}

/** Reads statutes and rulings. An import by another process shows at once, and changes `revision()`. */
export class Library {
  /** The day whose law it reads, where that is not today. */
  readonly day: string | undefined;
  private readonly cache = { revision: "", values: new Map<string, unknown>() };
  private readonly seen = { stored: "", day: "", revision: "" };
  private givenActs: ActTable | undefined;
  /** Whether it was opened in format 1, whose texts are cleaned as they are read. */
  readonly isOutdated: boolean;

  private constructor(
    readonly folder: string,
    /** For the other files of this folder; nothing outside it speaks SQL. */
    readonly db: Database,
  ) {
    this.isOutdated = formatOf(db) < FORMAT;
  }

  /** Null where the folder holds no library. Throws a `UserError` for a damaged one or one of a newer format. */
  static open(folder: string): Library | null {
    const db = openForReading(folder);
    return db && new Library(folder, db);
  }

  /** The same library, which reads federal acts as they stood on a day: by default a draft's day is today. */
  on(day: string | undefined): Library {
    if (day === this.day) return this;
    const today: Library = this.day === undefined ? this : Object.getPrototypeOf(this);
    if (day === undefined) return today;
    return this.derived(`on ${day}`, () => Object.create(today, { day: { value: day } }));
  }

  get file(): string {
    return fileOf(this.db);
  }

  close(): void {
    releaseGraph(this.db);
    this.db.close();
  }

  /** Changes with every import that changes something, and on the day from which a stored version of an act governs. */
  revision(): string {
    const [stored, day] = [readMeta(this.db, "revision") ?? "", swissDay()];
    if (stored !== this.seen.stored || day !== this.seen.day)
      Object.assign(this.seen, { stored, day, revision: stored + lastChangeOfLaw(this.db) });
    return this.seen.revision;
  }

  info(): LibraryInfo {
    const { coming, ...counted }: LibraryInfo = JSON.parse(readMeta(this.db, "info") as string);
    // An import's figures hold until a waiting version's day comes.
    const figures = this.derived("act figures", () =>
      coming || hasComingVersions(this.db) ? actFigures(this.db) : {},
    );
    return { ...counted, ...figures };
  }

  /** The built-in acts and the library's. */
  acts(): ActTable {
    return this.givenActs ?? this.derived("acts", () => new ActTable(this.on(undefined).actNames()));
  }

  /** From now on `acts` gives this table, which its owner keeps up to date. */
  useActs(table: ActTable): void {
    this.givenActs = table;
  }

  /** Of one act in its languages, or of all. */
  actNames(sr?: string): ActName[] {
    return this.derived(`act names ${sr} ${this.day}`, () => actNames(this.db, sr, this.day));
  }

  /** The day since which no act with this SR number is in force, where the library has the repealed one. */
  repealOf(sr: string | null): string | undefined {
    return sr === null ? undefined : this.actNames(sr)[0]?.repealed;
  }

  /** The SR numbers of all acts. */
  actNumbers(): string[] {
    return actNumbers(this.db);
  }

  /** A value that is computed once for each revision. */
  derived<T>(name: string, compute: () => T): T {
    const revision = this.revision();
    if (this.cache.revision !== revision) Object.assign(this.cache, { revision, values: new Map() });
    if (!this.cache.values.has(name)) this.cache.values.set(name, compute());
    return this.cache.values.get(name) as T;
  }

  /** The cited article in every language that has it, `language` first. Empty for old and draft law. */
  articles(provision: Provision, language: Language): Article[] {
    const { day } = this;
    const versionsOf = (sr: string) => this.derived(`versions ${sr} ${day}`, () => rangedVersions(this.db, sr, day));
    const all = articleVersions(this.db, provision, language, versionsOf);
    return day && provision.sr ? articlesOn(day, all, provision, versionsOf(provision.sr)) : all;
  }

  /** The provision that a citation means, where only the act's text can tell. */
  resolve(citation: ProvisionCitation): Provision {
    return resolved(this.db, citation, (provision) => this.articles(provision, "de"));
  }

  /** The ruling with this key or docket number. Of several under one number: that of `date`, else the BGE, else the latest. */
  ruling(key: string, date?: string): Ruling | null {
    const all = this.rulings(key);
    return all.find((ruling) => ruling.date === date) ?? all[0] ?? null;
  }

  /** All decisions with this key or docket number: the Court gives its interim orders the number of the case. */
  rulings(key: string): Ruling[] {
    return this.prepared<RulingRow>(NAMESAKES)
      .all({ key })
      .map((row) => toRuling(this, row));
  }

  series(volume: number, part: string): Series {
    return readSeries(this.db, volume, part);
  }

  /** The highest volume of which a source has listed first pages. It, and the one before, may still be growing. */
  newestListedVolume(): number | null {
    return newestListedVolume(this.db);
  }

  /** What a named source stored with its last import; undefined if there was none. */
  sourceState(name: string): unknown {
    const state = this.prepared<string>("SELECT state FROM sources WHERE name = ?").pluck().get(name);
    return state === undefined ? undefined : JSON.parse(state);
  }

  /** Whether an earlier import had a record with this fingerprint. */
  hasRead(fingerprint: string): boolean {
    return this.prepared("SELECT 1 FROM fingerprints WHERE fingerprint = ?").get(fingerprint) !== undefined;
  }

  /** All Erwägungen of a ruling in order, or those that `number` names: `3` takes in `3.1`, and `2-4` is a range. */
  considerations(ruling: Ruling, number?: string): Passage[] {
    const rows = this.prepared<PassageRow>(`${PASSAGES} WHERE ruling = ? ORDER BY id`).all(ruling.id);
    return (number === undefined ? rows : named(rows, number)).map((row) => toPassage(this, row, ruling));
  }

  passage(id: number): Passage | null {
    const row = this.prepared<PassageRow>(`${PASSAGES} WHERE id = ?`).get(id);
    const ruling = row && this.prepared<RulingRow>(`${RULINGS} WHERE id = ?`).get(row.ruling);
    return row && ruling ? toPassage(this, row, toRuling(this, ruling)) : null;
  }

  /** The passage with a key such as `BGE 148 I 33 E. 6.3`. */
  passageByKey(key: string): Passage | null {
    const [rulingKey, number = ""] = key.split(" E. ");
    const ruling = this.ruling(rulingKey);
    if (!ruling) return null;
    const row = this.prepared<PassageRow>(`${PASSAGES} WHERE ruling = ? AND number = ?`).get(ruling.id, number);
    return row ? toPassage(this, row, ruling) : null;
  }

  /** How many other rulings of the library cite a ruling, which need not be in the library itself. */
  citationCount(key: string): number {
    const sql = `SELECT count(DISTINCT ruling) AS count FROM citations JOIN passages ON passages.id = passage
                 WHERE ${CITES}`;
    return this.prepared<{ count: number }>(sql).get(citesValues(key, this.ruling(key)))?.count ?? 0;
  }

  /** Sentences that cite a ruling or one of its Erwägungen, one for each citing ruling: leading cases first, then the newest. */
  citingSentences(key: string, number: string | undefined, limit: number): CitingSentence[] {
    type Row = { passage: number; ruling: number; sentence_start: number; sentence_end: number; number: string | null };
    const rows = this.prepared<Row>(
      `SELECT passage, ruling, sentence_start, sentence_end, citations.number FROM citations
       JOIN passages ON passages.id = passage JOIN rulings ON rulings.id = ruling
       WHERE ${CITES} ORDER BY bge IS NULL, NOT ${IS_SUPREME}, rulings.date DESC, passage`,
    ).all(citesValues(key, this.ruling(key)));
    const found = new Map<number, CitingSentence>();
    for (const row of rows) {
      if (found.size >= limit) break;
      const isMeant = number === undefined || (row.number !== null && shareConsideration(row.number, number));
      if (found.has(row.ruling) || !isMeant) continue;
      const source = this.passage(row.passage);
      const text = source && this.sentenceOf(source, row.sentence_start, row.sentence_end);
      if (source && text) found.set(row.ruling, { source, text, number: row.number });
    }
    return [...found.values()];
  }

  /** Runs many statements under one lock, since taking it costs more than a small statement does. */
  atOnce<T>(read: () => T): T {
    if (this.db.inTransaction) return read();
    this.prepared("BEGIN").run();
    try {
      return read();
    } finally {
      if (this.db.inTransaction) this.prepared("ROLLBACK").run();
    }
  }

  /** A statement that is compiled once. */
  prepared<Row>(sql: string): Statement<unknown[], Row> {
    return statement(this.db, sql);
  }

  /** The offsets are those of the stored text, which may have blanks that the passage's has lost. */
  private sentenceOf({ id, text }: Passage, start: number, end: number): string {
    if (!this.isOutdated) return text.slice(start, end);
    const stored = this.prepared<string>("SELECT text FROM passages WHERE id = ?").pluck().get(id) as string;
    return text.slice(cleanOffset(stored, text, start), cleanOffset(stored, text, end)).trim();
  }
}

function toRuling(library: Library, row: RulingRow): Ruling {
  const { id, key, court = SUPREME_COURT, bge, docket, date, language, url } = row;
  const regeste = JSON.parse(row.regeste);
  return {
    id,
    key,
    court,
    bge,
    docket,
    joined: JSON.parse(row.joined),
    date,
    language,
    url,
    regeste: library.isOutdated ? cleanRegesten(regeste) : regeste,
    invented: isInvented(docket),
    excerptOnly: row.judgment_checksum === null,
  };
}

function toPassage(library: Library, row: PassageRow, ruling: Ruling): Passage {
  const { bge, docket, date } = ruling;
  return {
    id: row.id,
    key: passageKey({ bge, docket, number: row.number }, ruling.key),
    ruling,
    court: ruling.court,
    bge,
    docket,
    date,
    number: row.number,
    text: library.isOutdated ? cleanText(row.text, ruling.language) : row.text,
    published: isPrinted(library, ruling, row),
    pages: row.first_page === null || row.last_page === null ? null : [row.first_page, row.last_page],
    citedBy: row.cited_by ?? 0,
  };
}
