import type { Database } from "better-sqlite3";
import { UserError } from "../../errors";
import { breathe } from "../../system/breathe";
import { storeAmendments } from "../amendments";
import { storeSource } from "../coverage";
import { statement } from "../file/schema";
import { isInvented } from "../library";
import { storeSeries } from "../series";
import type { AmendmentsRecord, LawRecord } from "../types";
import { remove } from "./removal";
import { type Outcome, storeAct, storeRepeal } from "./store-act";
import { isWithdrawn, storeRuling, unlist, withdraw } from "./store-ruling";

const ORIGINS_NAMED = 3;
const WITHDRAWN = "withdrawn by its publisher";

/** `added`, `replaced`, `unchanged` and `withdrawn` count rulings. */
export interface ImportSummary extends Record<Outcome, number> {
  withdrawn: number;
  /** The language versions of acts that were stored, dated, repealed or removed. */
  acts: number;
  /** The first pages of BGE that were not listed before. */
  firstPages: number;
  /** By reason, each with the origins of its first few records. */
  skipped: { reason: string; count: number; origins: string[] }[];
  /** What went wrong although all law is stored. */
  warnings: string[];
}

export function emptySummary(): ImportSummary {
  return { added: 0, replaced: 0, unchanged: 0, withdrawn: 0, acts: 0, firstPages: 0, skipped: [], warnings: [] };
}

export function sumOf(a: ImportSummary, b: ImportSummary): ImportSummary {
  const sum = structuredClone(a);
  for (const field of ["added", "replaced", "unchanged", "withdrawn", "acts", "firstPages"] as const)
    sum[field] += b[field];
  for (const { reason, count, origins } of b.skipped) skip(sum, reason, origins, count);
  return sum;
}

/** Stores each record by its kind. Nothing is derived from them yet. */
export async function storeAll(
  db: Database,
  records: AsyncIterable<LawRecord> | Iterable<LawRecord>,
  sample: boolean,
): Promise<ImportSummary> {
  const summary = emptySummary();
  const dates: AmendmentsRecord[] = [];
  for await (const record of records) {
    await breathe();
    if ("ruling" in record) {
      if (isInvented(record.ruling.docket) && !sample) {
        throw new UserError(
          `${record.origin}: ${record.ruling.docket} is an invented ruling of the sample, which never enters a library of real law. "consid demo" shows the sample.`,
          "law-file",
          record.origin,
        );
      }
      if (isWithdrawn(db, record.ruling)) skip(summary, WITHDRAWN, [record.origin]);
      else summary[storeRuling(db, record.ruling)]++;
    } else if ("act" in record) summary.acts += Number(storeAct(db, record.act, record.inForce) !== "unchanged");
    else if ("repeal" in record) summary.acts += storeRepeal(db, record.repeal);
    else if ("amended" in record) dates.push(record.amended);
    else if ("series" in record) summary.firstPages += storeSeries(db, record.series);
    else if ("withdrawn" in record) summary.withdrawn += withdraw(db, record.withdrawn);
    else if ("unlisted" in record) summary.withdrawn += unlist(db, record.unlisted);
    else if ("removal" in record) {
      remove(db, record.removal);
      summary.withdrawn += record.removal.rulings.length;
      summary.acts += record.removal.acts.length;
    } else if ("source" in record) storeSource(db, record.source);
    else if ("skipped" in record) skip(summary, record.skipped, [record.origin]);
    else summary.unchanged++;
    if (record.fingerprint) statement(db, "INSERT OR IGNORE INTO fingerprints VALUES (?)").run(record.fingerprint);
  }
  // Last, since their acts may follow them in a folder.
  const dated = new Set<number>();
  for (const amended of dates) {
    await breathe();
    for (const version of storeAmendments(db, amended)) dated.add(version);
  }
  // A version that was stored and dated in one import counts once.
  summary.acts = Math.max(summary.acts, dated.size);
  return summary;
}

function skip({ skipped }: ImportSummary, reason: string, origins: string[], count = 1): void {
  let entry = skipped.find((each) => each.reason === reason);
  if (!entry) {
    entry = { reason, count: 0, origins: [] };
    skipped.push(entry);
  }
  entry.count += count;
  entry.origins = [...entry.origins, ...origins].slice(0, ORIGINS_NAMED);
}
