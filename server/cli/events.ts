import type { Failure } from "../errors";
import type { DayRemark } from "../features/day/remarks";
import type { Disclosure } from "../reader/types";

/** A line on standard error with `--progress json`. */
export type Event =
  /**
   * For `library`, one figure for the whole run, which never falls; otherwise that of the stage. `secondsLeft` is null
   * where there is no pace to go by.
   */
  | { event: "progress"; stage: string; percent: number; secondsLeft: number | null }
  /** A portion is in the library, and readers should look again. The counts are those of this run so far. */
  | { event: "stored"; rulings: number; acts: number }
  /** The library gets today's format or vectors, before the command's own work. */
  | { event: "migrating"; percent: number }
  /** All law is stored. What follows only makes searching faster. */
  | { event: "indexing" }
  /** The run is held up by another import or download, or by a source that does not answer. */
  | { event: "waiting"; for: "library" | "source"; message: string }
  /** So many requests are about to go to the reader. */
  | { event: "reader"; requests: number; message: string }
  | CheckEvent
  /** Why the command ends with status 2. */
  | ({ event: "failure" } & Failure);

/** `consid check --json` always tells these. */
export type CheckEvent =
  /** Something was not checked, or its findings are left out. */
  | { event: "incomplete"; message: string }
  /** The draft is read by another day's law than today's, or bears an older date. */
  | ({ event: "day" } & DayRemark);

/** What `consid check --reader URL --dry-run --json` prints. */
export interface ReaderPlan {
  requests: number;
  message: string;
  needsConsent: boolean;
  disclosure: Disclosure;
}
