// For `consid doctor`.

import { isDamaged, recordedChecksum } from "../index/check";
import { bestFile, currentFile, fitsGraph, newGraph } from "../index/graph-file";
import type { Library } from "../library";
import { damagedLibrary } from "./faults";
import { openSqlite } from "./sqlite";

export interface IndexState {
  /** `stale` is an earlier revision's file, and `unverified` one without a checksum. */
  state: "sound" | "unverified" | "stale" | "missing" | "damaged";
  file: string | null;
}

/** Reads every page, and throws a `UserError` for damage. */
export function examinePages(library: Library): void {
  const finding = library.prepared<string>("PRAGMA quick_check(1)").pluck().get();
  if (finding !== "ok") throw damagedLibrary(library.folder, finding?.split("\n").at(-1) ?? "");
}

export async function examineIndex(library: Library): Promise<IndexState> {
  const { db } = library;
  if (!fitsGraph(library.info().considerations)) return { state: "sound", file: null };
  const file = bestFile(db);
  if (!file) return { state: "missing", file: null };
  if (await isDamaged(db, file)) return { state: "damaged", file };
  if (file !== currentFile(db)) return { state: "stale", file };
  return { state: recordedChecksum(db, file) ? "sound" : "unverified", file };
}

export function sqliteVersion(): string {
  const db = openSqlite(":memory:");
  const version = db.prepare<[], string>("SELECT sqlite_version()").pluck().get();
  db.close();
  return version ?? "";
}

export async function loadHnswlib(): Promise<void> {
  if (!(await newGraph(1))) throw new Error("it is not installed, or does not load in this Node");
}
