import type { Failure } from "../errors";
import type { LawKind, LawRecord, RulingRecord } from "../library/types";
import type { Language } from "../text/types";
import type { Service } from "./net/service";
import type { Selection } from "./selection";

/** A public source of law, which `consid library add NAME` downloads and `consid library update` keeps current. */
export interface NamedSource {
  /** The base address, unless `--NAME-url` or `CONSID_NAME_URL` gives another. */
  address: string;
  /** The pause between two requests that the service asks for. */
  pauseMs: number;
  /** What a library lacks until this source's first download is complete, and about how many seconds that takes. */
  fills?: { kind: LawKind; seconds: number };
  /** It brings only what this other source has not, and so waits for it. */
  follows?: string;
  /** How many bytes there are to download; an estimate where the service lists no sizes. Writes nothing. */
  size(visit: Visit): Promise<number>;
  /** Downloads what the library lacks. Each portion is stored before the next is asked for. */
  portions(visit: Visit): AsyncIterable<Portion>;
}

/** The order in which a lawyer needs law. */
export const URGENCIES = [
  "cited acts",
  "BGE",
  "other acts",
  "other judgments",
  "other versions",
  "other courts",
] as const;

/** What is stored whole or not at all. */
export interface Portion {
  urgency: (typeof URGENCIES)[number];
  /**
   * They are read in the write transaction, so they ask no service. The source's own record comes last, and is
   * `unfinished` in all portions but the last.
   */
  records: AsyncIterable<LawRecord> | Iterable<LawRecord>;
}

export interface Visit {
  service: Service;
  /** For this source's downloads. They outlast a failure or a kill. While only the size is asked for, it may not exist. */
  folder: string;
  /** The `state` that this source last stored in the library, or undefined. */
  state: unknown;
  /** Which rulings the library is to have. */
  selection: Selection;
  /** The cantons whose acts she has asked for. */
  cantons: readonly string[];
  /** The language whose acts come first. */
  language: Language;
  /** Whole files are wanted, although their daily deltas might do. */
  full: boolean;
  today: string;
  has(ruling: RulingName): boolean;
  /** Whether the library has had a record with this fingerprint, and she has not removed its ruling since. */
  hasRead(fingerprint: string, ruling: RulingName): boolean;
  /** Throws where the disk cannot take so many bytes. */
  requireRoom(bytes: number): void;
  /** How far the source has come, in seconds of a usual machine and line. */
  report(done: number, total: number): void;
  /** Names a file that could not be had. The source goes on without it. */
  fail(file: string, failure: Failure): void;
  /** The line that all sources share. An urgent download says that it is flowing, and the others let it pass. */
  line: { take(): void; isTaken(): boolean };
}

/** A source or a file that a run could not have. Everything else has been stored. */
export interface SourceFailure extends Failure {
  /** Its name in `NAMED_SOURCES`. */
  source: string;
  /** Null where the source as a whole failed. */
  file: string | null;
}

export type RulingName = Pick<RulingRecord, "bge" | "docket" | "date">;
