import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Database, Statement } from "better-sqlite3";
import { messageOf, UserError } from "../../errors";
import { explained, explainingFaults, NoAccess, readOnlyLibrary } from "./faults";
import { presentFormat1 } from "./format-1";
import { hasSharedLog, isReadOnly, unchangingName } from "./read-only";
import { openSqlite } from "./sqlite";
import { FORMAT, TABLES } from "./tables";

const APPLICATION_ID = 0x436f6e73;
export const FILE_NAME = "library.sqlite";

/** Null where the folder holds no library, which is also what a first import that failed leaves behind. */
export function openForReading(folder: string): Database | null {
  if (!existsSync(join(folder, FILE_NAME))) return null;
  const db = connectReader(folder);
  // In KiB. It holds the inner pages of the trees. The system keeps the file's pages anyway.
  db.pragma("cache_size = -32000");
  try {
    if (formatOf(db) === 1) presentFormat1(db);
  } catch (error) {
    db.close();
    throw explained(error, folder);
  }
  if (hasSchema(db)) return explainingFaults(db, folder);
  db.close();
  return null;
}

/** Makes the library's folder, and refuses a library that she may only read. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new UserError(
      `Cannot make the library's folder ${folder} (${messageOf(error)}). Choose another one.`,
      "no-access",
      folder,
    );
  }
  if (isReadOnly(join(folder, FILE_NAME))) throw readOnlyLibrary(folder);
}

/** Runs `change` in one transaction, so that a failure or a kill leaves the library as it was. */
export async function write<T>(folder: string, change: (db: Database) => Promise<T>, tables = TABLES): Promise<T> {
  prepareFolder(folder);
  const db = connect(folder);
  let began = false;
  try {
    // Smaller pages waste a fifth of their room on Erwägungen. Only a new file takes the size.
    db.pragma("page_size = 16384");
    db.pragma("journal_mode = WAL");
    db.pragma("foreign_keys = ON");
    db.pragma("journal_size_limit = 0");
    db.pragma("cache_size = -64000");
    db.exec("BEGIN IMMEDIATE");
    began = true;
    if (!hasSchema(db)) db.exec(`${tables} PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}`);
    if (formatOf(db) === 1) presentFormat1(db);
    const result = await change(db);
    db.exec("COMMIT");
    return result;
  } catch (error) {
    throw explained(error, folder);
  } finally {
    if (began) giveBackLog(db);
    db.close();
  }
}

/** While an editor has the library open, the log would keep the size of the import, even of one that filled the disk. */
function giveBackLog(db: Database): void {
  try {
    if (db.inTransaction) db.exec("ROLLBACK");
    db.pragma("wal_checkpoint(TRUNCATE)");
  } catch {
    // What is committed is safe in the log, and the next connection moves it when there is room.
  }
}

const statements = new WeakMap<Database, Map<string, Statement>>();

/** A statement that is compiled once for each connection. */
export function statement<Row>(db: Database, sql: string): Statement<unknown[], Row> {
  const compiled = statements.get(db) ?? new Map<string, Statement>();
  if (!compiled.has(sql)) statements.set(db, compiled.set(sql, db.prepare(sql)));
  return compiled.get(sql) as Statement<unknown[], Row>;
}

export function readMeta(db: Database, name: string): string | undefined {
  return statement<string>(db, "SELECT value FROM meta WHERE name = ?").pluck().get(name);
}

export function writeMeta(db: Database, name: string, value: string): void {
  db.prepare("INSERT OR REPLACE INTO meta VALUES (?, ?)").run(name, value);
}

export function formatOf(db: Database): number {
  return db.pragma("user_version", { simple: true }) as number;
}

function connectReader(folder: string): Database {
  const file = join(folder, FILE_NAME);
  try {
    if (!isReadOnly(file) || hasSharedLog(file)) return connect(folder);
  } catch (error) {
    // Windows does not tell beforehand what a share's permissions forbid.
    if (!(error instanceof NoAccess)) throw error;
  }
  return connect(folder, unchangingName(file));
}

function connect(folder: string, name = join(folder, FILE_NAME)): Database {
  const file = join(folder, FILE_NAME);
  let db: Database | undefined;
  try {
    db = openSqlite(name, { timeout: 3000 });
    const version = formatOf(db);
    if (hasSchema(db) && db.pragma("application_id", { simple: true }) !== APPLICATION_ID) {
      const message = `${file} belongs to another program. Choose another folder for the library.`;
      throw new UserError(message, "library-foreign", folder);
    }
    if (version > FORMAT) {
      const message = `The library in ${folder} has format ${version}, which is newer than this Consid. Update Consid.`;
      throw new UserError(message, "library-newer", folder);
    }
    return db;
  } catch (error) {
    db?.close();
    throw explained(error, folder);
  }
}

function hasSchema(db: Database): boolean {
  return db.prepare("SELECT 1 FROM sqlite_schema LIMIT 1").get() !== undefined;
}
