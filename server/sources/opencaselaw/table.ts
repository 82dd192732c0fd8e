import { UserError } from "../../errors";
import { yearOfVolume } from "../../law/years";
import type { LawRecord } from "../../library/types";
import { breathe } from "../../system/breathe";
import { seriesOf } from "../first-pages";
import { isSelected } from "../selection";
import type { Visit } from "../source";
import type { Delivered } from "./delivered";
import { ParquetFault, ParquetFile, type Row } from "./parquet";
import {
  COLUMNS,
  codeOf,
  type FullRow,
  fingerprintOf,
  type Identity,
  identify,
  type Kind,
  mayBeSelected,
  NAME_COLUMNS,
  readRow,
  textOf,
  yearsOf,
} from "./rows";
import { bestOf, WaitingRoom } from "./twins";

const TWIN = "a second row of the same ruling";

export interface TableFile {
  place: string;
  url: string;
  kind: Kind;
  /** A delta holds the rows of all courts. */
  isDelta: boolean;
}

/** One of OpenCaseLaw's files. A first pass over the short columns tells which rulings it holds, and how often. */
export class Table {
  /** The last day on which, by its own rows, the file has gained something. */
  newestDay = "";
  /** The number of rows, by the `twins` name of each ruling. */
  readonly twinCounts = new Map<string, number>();

  private constructor(
    private readonly file: ParquetFile,
    private readonly about: TableFile,
    private readonly visit: Visit,
  ) {}

  static async open(about: TableFile, visit: Visit): Promise<Table> {
    try {
      const file = await ParquetFile.open(about.place);
      const missing = ["decision_id", "full_text"].find((column) => !file.has(column));
      if (missing) throw new ParquetFault(`it has no column ${missing}`);
      const table = new Table(file, about, visit);
      await table.scan();
      return table;
    } catch (error) {
      throw explained(error, about.url);
    }
  }

  /** The first pages that the file proves. */
  series(): Iterable<LawRecord> {
    const { kind, isDelta, url } = this.about;
    // A mistyped volume must not pass for the newest one.
    const isPast = (bge: string): boolean => yearOfVolume(bge) <= Number(this.visit.today.slice(0, 4));
    return kind === "bge" && !isDelta ? seriesOf([...this.twinCounts.keys()].filter(isPast), url) : [];
  }

  /**
   * The chosen rulings, each noted in `delivered`. The BGE come from the newest back, and so only after the whole file
   * has been read. `onShare` hears how much of the work is done.
   */
  async *records(delivered: Delivered, onShare: (share: number) => void): AsyncGenerator<LawRecord> {
    const { kind, place, url } = this.about;
    const years = yearsOf(kind, this.visit.selection);
    const room = new WaitingRoom<FullRow>(`${place}.waiting`);
    const skipped: LawRecord[] = [];
    const leadingCases = new Map<string, Identity>();
    let rowsRead = 0;
    try {
      for (const row of this.file.rows(COLUMNS)) {
        await breathe();
        if (kind !== "bge") onShare(++rowsRead / this.file.rowCount);
        const identity = this.identify(row);
        if (typeof identity === "string") skipped.push({ origin: this.originOf(row), skipped: identity });
        else if (identity?.docket) {
          // Twins of a judgment may bear different years, so all must be seen before they are judged.
          const count = this.twinCounts.get(identity.twins) ?? 1;
          const rows = count === 1 ? [row] : room.put(identity.twins, row) === count ? room.take(identity.twins) : [];
          if (rows.some((each) => mayBeSelected(each, identity, years))) yield* this.read(rows, identity, delivered);
        } else if (identity && mayBeSelected(row, identity, years)) {
          room.put(identity.twins, row);
          leadingCases.set(identity.twins, identity);
        }
      }
      const volumeOf = ({ twins }: Identity): number => Number.parseInt(twins, 10);
      for (const [done, identity] of [...leadingCases.values()].sort((a, b) => volumeOf(b) - volumeOf(a)).entries()) {
        yield* this.read(room.take(identity.twins), identity, delivered);
        onShare((done + 1) / leadingCases.size);
      }
      yield* skipped;
    } catch (error) {
      throw explained(error, url);
    } finally {
      room.close();
    }
  }

  /** Null for a delta's row of another court, which is no flaw. */
  private identify(row: Row<(typeof NAME_COLUMNS)[number]>): Identity | string | null {
    const { kind, isDelta } = this.about;
    return isDelta && textOf(row.court).replace("_historical", "") !== codeOf(kind) ? null : identify(row, kind);
  }

  private async scan(): Promise<void> {
    for (const row of this.file.rows([...NAME_COLUMNS, "scraped_at"])) {
      await breathe();
      const identity = this.identify(row);
      if (typeof identity === "string" || !identity) continue;
      this.twinCounts.set(identity.twins, (this.twinCounts.get(identity.twins) ?? 0) + 1);
      this.noteDay(textOf(row.scraped_at).slice(0, 10));
    }
  }

  private *read(rows: FullRow[], identity: Identity, delivered: Delivered): Generator<LawRecord> {
    const fingerprint = fingerprintOf(rows);
    const origins = rows.map((row) => this.originOf(row));
    const wasDelivered = identity.twins in delivered;
    const deliver = (): void => {
      delivered[identity.twins] = this.about.isDelta ? (delivered[identity.twins] ?? this.visit.today) : "";
    };
    // A ruling that was withdrawn and has come back has a known fingerprint too.
    if (wasDelivered && this.visit.hasRead(fingerprint, { ...identity, date: null })) {
      deliver();
      return yield { origin: origins[0], unchanged: true };
    }
    const readings = rows.map((row) => readRow(row, identity));
    const twins = readings.filter((reading) => typeof reading !== "string");
    const chosen = twins.length > 0 ? bestOf(twins) : null;
    if (chosen && this.about.kind === "judgments" && !isSelected(chosen.ruling, this.visit.selection)) return;
    this.noteDay(chosen?.ruling.date ?? "");
    if (chosen) deliver();
    for (const [index, reading] of readings.entries()) {
      if (chosen && reading === chosen.best) yield { origin: origins[index], fingerprint, ruling: chosen.ruling };
      else yield { origin: origins[index], skipped: typeof reading === "string" ? reading : TWIN };
    }
  }

  private noteDay(day: string): void {
    if (/^\d{4}-\d\d-\d\d$/.test(day) && day > this.newestDay && day <= this.visit.today) this.newestDay = day;
  }

  private originOf(row: FullRow): string {
    return textOf(row.decision_id) || `a row of ${this.about.url}`;
  }
}

function explained(error: unknown, url: string): unknown {
  if (!(error instanceof ParquetFault)) return error;
  return new UserError(
    `${url} is not the Parquet file that Consid expects (${error.message}). Try again later, or update Consid.`,
    "source-data",
  );
}
