import { setImmediate } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import { renameFresh } from "../../system/files";
import { LibraryBusy } from "../file/faults";
import { statement, write } from "../file/schema";
import type { Progress } from "../types";
import { isDamaged, recordChecksum } from "./check";
import {
  bestFile,
  currentFile,
  empty,
  fitsGraph,
  type Graph,
  newGraph,
  readGraph,
  removeFilesBut,
  writeGraph,
} from "./graph-file";
import { unpackVector, VECTOR_TABLES } from "./packed";
import { UNINDEXED } from "./vectors";

const LINKS = 16;
const EF_CONSTRUCTION = 100;
/** A deleted point keeps its room in the graph. Beyond this share of them, the graph is built anew. */
const MOST_DELETED = 0.2;
const POINTS_AT_ONCE = 200;

/** Brings a library's HNSW file up to date, from an earlier revision's where there is one. A large library has none. */
export async function updateGraph(folder: string, dimensions: number, progress?: Progress): Promise<void> {
  try {
    // The transaction's lock keeps a second import from building the same file.
    await write(folder, async (db) => {
      if (fitsGraph(statement<number>(db, "SELECT count(*) FROM passage_vectors").pluck().get() as number)) {
        await updateFile(db, dimensions, progress);
        await recordChecksum(db);
      } else {
        removeFilesBut(db, undefined);
        progress?.("Indexing", 1, 1);
      }
      db.prepare("DELETE FROM meta WHERE name = ?").run(UNINDEXED);
    });
  } catch (error) {
    // An import that has slipped in writes the file when it is done.
    if (!(error instanceof LibraryBusy)) throw error;
  }
}

async function updateFile(db: Database, dimensions: number, progress?: Progress): Promise<void> {
  const [file, best] = [currentFile(db), bestFile(db)];
  const earlier = best && !(await isDamaged(db, best)) ? best : undefined;
  removeFilesBut(db, earlier);
  if (earlier === file) return;
  const read = earlier ? await readGraph(earlier, dimensions) : null;
  const graph = read ?? (await newGraph(dimensions));
  if (!graph) return;
  try {
    const labels = VECTOR_TABLES.flatMap((table, bit) =>
      db.prepare<[], number>(`SELECT id * 2 + ${bit} FROM ${table}`).pluck().all(),
    );
    const gone = new Set(read?.getIdsList());
    let missing = labels.filter((label) => !gone.delete(label));
    if (!read || gone.size > MOST_DELETED * labels.length) {
      graph.initIndex(1, LINKS, EF_CONSTRUCTION);
      missing = labels;
    } else {
      const deleted = [...gone].filter((label) => markDeleted(graph, label));
      if (earlier && missing.length + deleted.length === 0) return renameFresh(earlier, file);
    }
    await add(db, graph, missing, progress);
    writeGraph(db, graph);
    removeFilesBut(db, file);
  } finally {
    empty(graph);
  }
}

async function add(db: Database, graph: Graph, labels: number[], progress?: Progress): Promise<void> {
  graph.resizeIndex(Math.max(1, graph.getCurrentCount() + labels.length));
  const vectors = VECTOR_TABLES.map((table) =>
    statement<Buffer>(db, `SELECT vector FROM ${table} WHERE id = ?`).pluck(),
  );
  for (const [done, label] of labels.entries()) {
    graph.addPoint(unpackVector(vectors[label & 1].get(label >> 1) as Buffer), label);
    progress?.("Indexing", done + 1, labels.length);
    if (done % POINTS_AT_ONCE === 0) await setImmediate();
  }
}

/** False where an earlier revision has marked it already; hnswlib lists such labels with the live ones. */
function markDeleted(graph: Graph, label: number): boolean {
  try {
    graph.markDelete(label);
    return true;
  } catch {
    return false;
  }
}
