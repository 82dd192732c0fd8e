import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Database } from "better-sqlite3";
import { ActTable } from "../../citations/acts/table";
import { messageOf, UserError } from "../../errors";
import { breathe } from "../../system/breathe";
import { governingVersions } from "../act-versions";
import { coverage } from "../coverage";
import { readMeta, write, writeMeta } from "../file/schema";
import { updateGraph } from "../index/indexer";
import { extendCommonTerms, updateCommonTerms } from "../index/postings";
import { lackingSentences, storeSentences } from "../index/sentences";
import { embedMissing } from "../index/vectors";
import { countLibrary } from "../info";
import { actNames } from "../read/statutes";
import type { LawRecord, LibraryInfo, Progress, VectorSource } from "../types";
import { forgetOutdatedAnalysis, rereadProvisions, rulingAnalyser } from "./analyse";
import { type ImportSummary, storeAll } from "./intake";
import { linkCitations } from "./link";
import { migrate } from "./migrate";

export type { ImportSummary };

export interface ImportOptions {
  /** Builds the sample library, the only one that takes invented rulings. */
  sample?: boolean;
  progress?: Progress;
}

type Records = AsyncIterable<LawRecord> | Iterable<LawRecord>;

/** Set by a portion, for the import that follows: the id of the last ruling whose provisions are to be read again. */
const UNSETTLED = "unsettled";

/** Adds law to a library, all of it or none. The vector index follows once the library is already searchable. */
export async function importLaw(
  folder: string,
  records: Records,
  embedder: VectorSource,
  options: ImportOptions = {},
): Promise<ImportSummary> {
  const summary = await storeLaw(folder, records, embedder, options);
  const warnings = await indexOrWarn(() => updateGraph(folder, embedder.dimensions, options.progress));
  return { ...summary, warnings };
}

/** The sketches find what the index would, so an index that fails is no failure of the import. */
export function indexOrWarn(index: () => Promise<void>): Promise<string[]> {
  return index().then(
    () => [],
    (error) => [
      `The law is in the library and can be searched, but its vector index could not be written, so searches are slower until the next import. ${messageOf(error)}`,
    ],
  );
}

/** One transaction. With `isPortion`, what takes as long as the whole library is left to the next one without it. */
export function storeLaw(
  folder: string,
  records: Records,
  embedder: VectorSource,
  { sample = false, progress, isPortion = false }: ImportOptions & { isPortion?: boolean },
): Promise<ImportSummary> {
  return write(folder, async (db) => {
    const earlier: LibraryInfo | null = JSON.parse(readMeta(db, "info") ?? "null");
    if (earlier && earlier.sample !== sample) {
      throw new UserError(
        `The sample's invented rulings are never mixed with real law. Choose another folder than ${folder}.`,
        "library-foreign",
        folder,
      );
    }
    const hasMigrated = await migrate(db, progress);
    const newest = db.prepare<[], number | null>("SELECT max(id) FROM rulings").pluck().get() ?? 0;
    const known = forgetOutdatedAnalysis(db) ? 0 : newest;
    const actsBefore = whatCitationsRestOn(db);
    const summary = await storeAll(db, records, sample);

    const fresh = db.prepare<[number], number>("SELECT id FROM rulings WHERE id > ?").pluck().all(known);
    const acts = (): ActTable => new ActTable(actNames(db));
    const unsettled = readMeta(db, UNSETTLED);
    const misread = whatCitationsRestOn(db) === actsBefore ? Math.min(Number(unsettled ?? 0), known) : known;
    const report = (done: number, earlier: number): void => progress?.("Linking", done, earlier + fresh.length);
    const reread = isPortion || misread === 0 ? 0 : await rereadProvisions(db, acts(), misread, report);
    if (fresh.length > 0) {
      const analyse = rulingAnalyser(db, acts());
      for (const [done, id] of fresh.entries()) {
        analyse(id);
        report(reread + done + 1, reread);
        await breathe();
      }
    }
    await linkCitations(db, known);
    const embedded = await embedAndTokenise(db, embedder, progress);
    const hasNewTexts = fresh.length + embedded + summary.withdrawn > 0;
    const hasChanged = hasNewTexts || summary.acts + summary.firstPages > 0 || !earlier || hasMigrated;
    if (!isPortion && (hasChanged || unsettled !== undefined)) {
      db.prepare("DELETE FROM meta WHERE name = ?").run(UNSETTLED);
      if (known === 0 || reread > 0) updateCommonTerms(db);
      else extendCommonTerms(db, false);
      announce(db, sample);
    } else if (hasChanged) {
      writeMeta(db, UNSETTLED, String(misread));
      if (hasNewTexts) extendCommonTerms(db, true);
      announce(db, sample);
    } else if (
      !isDeepStrictEqual({ ...earlier, filling: undefined, ...coverage(db) }, { filling: undefined, ...earlier })
    )
      announce(db, sample);
    return summary;
  });
}

/** One stage for the user. Gives the number of new vectors. */
async function embedAndTokenise(db: Database, embedder: VectorSource, progress?: Progress): Promise<number> {
  const passages = lackingSentences(db, embedder);
  const report = (done: number, vectors: number): void => progress?.("Embedding", done, vectors + passages.length);
  const embedded = await embedMissing(db, embedder, (_, done, total) => report(done, total));
  for (const [done, id] of passages.entries()) {
    storeSentences(db, id, embedder);
    report(embedded + done + 1, embedded);
    await breathe();
  }
  return embedded;
}

/** Counts the library anew, and tells its readers that it has changed. */
export function recordRevision(db: Database, sample: boolean): void {
  updateCommonTerms(db);
  announce(db, sample);
}

function announce(db: Database, sample: boolean): void {
  writeMeta(db, "info", JSON.stringify(countLibrary(db, sample)));
  writeMeta(db, "revision", randomUUID());
}

/** Reading all rulings again takes minutes, and a mere amendment of an act, the daily case, is no reason for it. */
function whatCitationsRestOn(db: Database): string {
  const names = governingVersions(db).map(({ sr, language, abbreviation, title, complete }) => [
    sr,
    language,
    abbreviation,
    title,
    complete,
  ]);
  return JSON.stringify(names);
}
