// A version of an act governs from its day until a newer one does, or until the act is repealed. The library keeps them
// all, and readers choose anew each day, without a write.
import type { Database } from "better-sqlite3";
import { FEDERAL, type Jurisdiction, jurisdictionOf } from "../law/jurisdiction";
import { swissDay } from "../law/today";
import type { ActName, Provision } from "../law/types";
import { statement } from "./file/schema";
import type { LibraryInfo, VersionName } from "./types";

export interface ActVersion extends Omit<ActName, "repealed" | "marker"> {
  marker: Provision["marker"];
  id: number;
  jurisdiction: Jurisdiction;
  asOf: string | null;
  /** The day of the first repeal behind its own. */
  until: string | null;
  url: string | null;
  complete: number;
  checksum: string;
}

export type ActFigures = Pick<
  LibraryInfo,
  "acts" | "articles" | "oldestActDate" | "newestActDate" | "coming" | "cantons"
>;

/** The stored versions of one act or of all, by SR number and language, the newest first. */
export function storedVersions(db: Database, sr?: string, jurisdiction = jurisdictionOf(sr ?? "")): ActVersion[] {
  const sql = `SELECT id, jurisdiction, sr, language, abbreviation, title, as_of AS asOf, url, complete, checksum, marker,
      (SELECT min(day) FROM repeals WHERE repeals.jurisdiction = acts.jurisdiction AND repeals.sr = acts.sr
        AND day > coalesce(as_of, '')) AS until
    FROM acts ${sr === undefined ? "" : "WHERE jurisdiction = @jurisdiction AND sr = @sr"}
    ORDER BY sr, language, as_of DESC`;
  return statement<ActVersion>(db, sql).all({ sr, jurisdiction });
}

/** Of `storedVersions`, for each act and language the newest whose day has come, repealed or not. */
export function latestOn(day: string, stored: readonly ActVersion[]): ActVersion[] {
  return stored
    .filter(({ asOf }) => (asOf ?? "") <= day)
    .filter(({ sr, language }, at, all) => sr !== all[at - 1]?.sr || language !== all[at - 1].language);
}

export function isRepealedOn(day: string, { until }: ActVersion): boolean {
  return until !== null && until <= day;
}

/** For each language, the version that is law on a day. */
export function governingVersions(db: Database, sr?: string, day = swissDay()): ActVersion[] {
  return latestOn(day, storedVersions(db, sr)).filter((version) => !isRepealedOn(day, version));
}

export function actNumbers(db: Database): string[] {
  return statement<string>(db, "SELECT DISTINCT sr FROM acts ORDER BY sr").pluck().all();
}

export function versionName({ sr, language, abbreviation, asOf }: ActVersion): VersionName {
  return { sr, language, abbreviation, asOf };
}

export function newestFirst(a: Pick<ActVersion, "asOf">, b: Pick<ActVersion, "asOf">): number {
  return (b.asOf ?? "").localeCompare(a.asOf ?? "");
}

/** The last day on which a stored version began or ceased to govern. */
export function lastChangeOfLaw(db: Database): string {
  const sql = "SELECT max(day) FROM (SELECT as_of AS day FROM acts UNION ALL SELECT day FROM repeals) WHERE day <= ?";
  return statement<string | null>(db, sql).pluck().get(swissDay()) ?? "";
}

export function hasComingVersions(db: Database): boolean {
  return statement(db, "SELECT 1 FROM acts WHERE as_of > ?").get(swissDay()) !== undefined;
}

/** Of the law of today. */
export function actFigures(db: Database): ActFigures {
  const governing = governingVersions(db);
  const days = governing.flatMap(({ jurisdiction, asOf }) => (jurisdiction === FEDERAL && asOf) || []).sort();
  const count = statement<number>(db, "SELECT count(*) FROM articles WHERE act = ?").pluck();
  const coming = storedVersions(db).filter(({ asOf }) => (asOf ?? "") > swissDay());
  const figuresOf = (versions: ActVersion[]): Pick<LibraryInfo, "acts" | "articles"> => ({
    acts: new Set(versions.map(({ sr }) => sr)).size,
    articles: versions.reduce((sum, { id }) => sum + (count.get(id) as number), 0),
  });
  const cantons = [...new Set(governing.map(({ jurisdiction }) => jurisdiction))]
    .filter((each) => each !== FEDERAL)
    .map((canton) => ({ canton, ...figuresOf(governing.filter(({ jurisdiction }) => jurisdiction === canton)) }));
  return {
    ...figuresOf(governing),
    ...(cantons.length > 0 && { cantons }),
    oldestActDate: days[0] ?? null,
    newestActDate: days.at(-1) ?? null,
    ...(coming.length > 0 && { coming: coming.map(versionName) }),
  };
}
