import { rulingKey } from "../../citations/format";
import { yearOfVolume } from "../../citations/years";
import { UserError } from "../../errors";
import type { LawRecord } from "../../library/types";
import { seriesOf } from "../first-pages";
import { isSelected } from "../selection";
import type { RulingName, Visit } from "../source";
import { ParquetFault, ParquetFile } from "./parquet";
import {
  COLUMNS,
  type FullRow,
  fingerprintOf,
  type Identity,
  identify,
  type Kind,
  mayBeSelected,
  NAME_COLUMNS,
  readRow,
  textOf,
} from "./rows";
import { bestOf, WaitingRoom } from "./twins";

const TWIN = "a second row of the same ruling";

/** One of OpenCaseLaw's files. A first pass over the short columns tells which rulings it holds, and how often. */
export class Table {
  /** The last day on which, by its own rows, the file has gained something. */
  newestDay = "";
  private readonly twinCounts = new Map<string, number>();
  private readonly keys = new Set<string>();
  private readonly references: string[] = [];

  private constructor(
    private readonly file: ParquetFile,
    private readonly place: string,
    private readonly url: string,
    private readonly kind: Kind,
    private readonly visit: Visit,
  ) {}

  static async open(place: string, url: string, kind: Kind, visit: Visit): Promise<Table> {
    try {
      const file = await ParquetFile.open(place);
      const missing = ["decision_id", "full_text"].find((column) => !file.has(column));
      if (missing) throw new ParquetFault(`it has no column ${missing}`);
      const table = new Table(file, place, url, kind, visit);
      table.survey();
      return table;
    } catch (error) {
      throw explained(error, url);
    }
  }

  get rowCount(): number {
    return this.file.rowCount;
  }

  has(ruling: RulingName): boolean {
    return this.keys.has(rulingKey(ruling));
  }

  *records(onRow: () => void): Generator<LawRecord> {
    const years = this.visit.selection[this.kind];
    const room = new WaitingRoom<FullRow>(`${this.place}.twins`);
    try {
      for (const row of this.file.rows(COLUMNS)) {
        onRow();
        const identity = identify(row, this.kind);
        if (typeof identity === "string") yield { origin: this.originOf(row), skipped: identity };
        // Twins of a BGE have one year, so that only those of a judgment must all be seen before they are judged.
        else if (identity.docket || mayBeSelected(row, identity, years)) {
          const rows = room.join(identity.twins, row, this.twinCounts.get(identity.twins) ?? 1);
          if (rows?.some((each) => mayBeSelected(each, identity, years))) yield* this.read(rows, identity);
        }
      }
      yield* seriesOf(this.references, this.url);
    } catch (error) {
      throw explained(error, this.url);
    } finally {
      room.close();
    }
  }

  private survey(): void {
    for (const row of this.file.rows([...NAME_COLUMNS, "scraped_at"])) {
      const identity = identify(row, this.kind);
      if (typeof identity === "string") continue;
      this.twinCounts.set(identity.twins, (this.twinCounts.get(identity.twins) ?? 0) + 1);
      this.keys.add(rulingKey(identity));
      // A mistyped volume must not pass for the newest one.
      if (identity.bge && yearOfVolume(identity.bge) <= Number(this.visit.today.slice(0, 4)))
        this.references.push(identity.bge);
      this.noteDay(textOf(row.scraped_at).slice(0, 10));
    }
  }

  private *read(rows: FullRow[], identity: Identity): Generator<LawRecord> {
    const fingerprint = fingerprintOf(rows);
    const origins = rows.map((row) => this.originOf(row));
    if (this.visit.hasRead(fingerprint)) return yield { origin: origins[0], unchanged: true };
    const readings = rows.map((row) => readRow(row, identity));
    const twins = readings.filter((reading) => typeof reading !== "string");
    const chosen = twins.length > 0 ? bestOf(twins) : null;
    if (chosen && !chosen.ruling.bge && !isSelected(chosen.ruling, this.visit.selection)) return;
    this.noteDay(chosen?.ruling.date ?? "");
    for (const [index, reading] of readings.entries()) {
      if (chosen && reading === chosen.best) yield { origin: origins[index], fingerprint, ruling: chosen.ruling };
      else yield { origin: origins[index], skipped: typeof reading === "string" ? reading : TWIN };
    }
  }

  private noteDay(day: string): void {
    if (/^\d{4}-\d\d-\d\d$/.test(day) && day > this.newestDay && day <= this.visit.today) this.newestDay = day;
  }

  private originOf(row: FullRow): string {
    return textOf(row.decision_id) || `a row of ${this.url}`;
  }
}

function explained(error: unknown, url: string): unknown {
  if (!(error instanceof ParquetFault)) return error;
  return new UserError(
    `${url} is not the Parquet file that Consid expects (${error.message}). Try again later, or update Consid.`,
  );
}
