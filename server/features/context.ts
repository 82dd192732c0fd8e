import type { ActTable } from "../citations/acts/table";
import type { ParsedDraft } from "../draft/snapshot";
import type { Failure } from "../errors";
import type { Sentence } from "../law/types";
import { isLawUnderWay } from "../library/file/under-way";
import type { Library } from "../library/library";
import { cites } from "../library/read/cited";
import type { LibraryInfo } from "../library/types";
import { failureText } from "../messages/failures";
import type { Messages } from "../messages/features/cards";
import { FILLING } from "../messages/library/filling";
import { migrationNote } from "../messages/library/migration";
import type { DeviceState } from "../models/devices";
import { questionOn, type Reader } from "../reader/reader";
import type { ReaderStatus, Verdict } from "../reader/types";
import type { Hit, Ranking, Searches } from "../search/types";
import type { Language, Locale } from "../text/types";
import type { CitationStyle } from "./insert/insert";
import { arranged, selected } from "./selection";
import { queryFor, type Suggestion } from "./support";

export interface Preferences {
  /** Null for the model's own. */
  threshold: number | null;
  results: number;
  citationStyle: CitationStyle;
  searchAhead: boolean;
  /** Null to follow the draft. */
  locale: Locale | null;
  /** The editor has a command that adds law, so she needs no shell. */
  addsLaw?: boolean;
}

/** One revision of a library, with all that is derived from it. */
export interface Revision {
  library: Library;
  info: LibraryInfo;
  acts: ActTable;
  queue: Searches;
}

/** The library gets this release's format and vectors, in the background. */
export interface MigrationState {
  /** Null while another process does the work, and after a failure. */
  percent: number | null;
  /** The vectors are not there yet. All else works meanwhile. */
  holdsSearch: boolean;
  failure?: Failure;
}

export interface EngineStatus {
  folder: string;
  /** Null where the folder holds no library, or one that cannot be opened. */
  library: LibraryInfo | null;
  /** Why the library cannot be opened. */
  problem?: string;
  failure?: Failure;
  /** The file of a vector index that searches do without. */
  damagedIndex?: string;
  migration?: MigrationState;
  /** Null until the first search starts the reranker. */
  device: DeviceState | null;
  /** How many sentences are still to be searched. */
  pending: number;
  reader?: ReaderStatus;
}

/** What every feature needs to know about one place in a draft. */
export interface Context {
  draft: ParsedDraft;
  offset: number;
  sentence: Sentence | undefined;
  /** The draft's language at this place, in which citations are written. */
  language: Language;
  /** The language of `say`. */
  locale: Locale;
  say: Messages;
  preferences: Preferences;
  revision: Revision | null;
  status: EngineStatus;
  reader?: Reader;
}

export function thresholdOf({ preferences }: Context, ranking: Ranking): number {
  return preferences.threshold ?? ranking.defaultThreshold;
}

/** The results that the user's settings let through, or else the nearest. */
export function shown(context: Context, revision: Revision, sentence: Sentence, ranking: Ranking): Suggestion[] {
  const threshold = thresholdOf(context, ranking);
  return arranged(selected(ranking, threshold, context.preferences.results), threshold, context.draft.canton).map(
    (result) => ({
      ...withVerdict(context, result),
      cited: cites(revision.library, sentence, result.passage),
    }),
  );
}

/** A hit for her sentence with what the reader has said of it, if she has asked. The deciding words become its excerpt. */
export function withVerdict<T extends Hit>(context: Context, hit: T): T & { verdict?: Verdict } {
  const { reader, revision, draft, sentence } = context;
  if (!sentence || !revision || !reader?.hasVerdicts(revision.library)) return hit;
  const verdict = reader.known(revision.library, questionOn(queryFor(draft, sentence, 0), hit.passage));
  return { ...hit, verdict, ...(verdict?.quotation?.passage && { excerpt: verdict.quotation.text, voice: "court" }) };
}

/** Why the library cannot be searched now, if it cannot. */
export function whyNoSearch({ status: { migration }, say, locale }: Context, { info }: Revision): string | undefined {
  if (info.rulings === 0) return say.noRulings;
  if (!migration?.holdsSearch) return undefined;
  return migration.failure ? say.searchFailed(migration.failure) : migrationNote(migration.percent, true, locale);
}

/** Why there is no library, and what to do about it. */
export function missingLibrary(context: Context): string {
  const { preferences, status, locale } = context;
  const say = FILLING[locale];
  const remedy = preferences.addsLaw ? say.byCommand : say.byShell(status.folder);
  return obstacleIn(context) ?? `${say.noLibrary} ${remedy}`;
}

/** Why there is no library, unless it is that she has yet to add law. */
export function obstacleIn({ status, say, locale }: Context): string | undefined {
  if (status.failure) return say.libraryProblem(failureText(status.failure, locale));
  return isLawUnderWay(status.folder) ? FILLING[locale].underWay : undefined;
}
