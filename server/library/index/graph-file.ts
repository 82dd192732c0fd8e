// The HNSW file is named for the embedding and the revision whose vectors it holds.
import {
  appendFileSync,
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Database } from "better-sqlite3";
import type { HierarchicalNSW } from "hnswlib-node";
import { isDiskFull, messageOf, UserError } from "../../errors";
import { renameFresh } from "../../system/files";
import { fileOf } from "../file/read-only";
import { readMeta } from "../file/schema";
import { readWithAsciiPath, withAsciiPath } from "./ascii-path";
import { attachedFolder } from "./own-vectors";

export type Graph = HierarchicalNSW;

const ANY_FILE = /^vectors-.*\.hnsw/;
/** Where hnswlib's header has the number of points and the size of one, and where it ends. */
const HEADER = { count: 16, pointSize: 24, end: 96 };
/** More than is left in a file's last block. */
const PROBE_BYTES = 1 << 20;

/** Erwägungen. Each takes nearly 3 kB of a graph, with its glosses, and each editor window has only 600 MB. */
const MOST_IN_A_GRAPH = 30_000;

const inUse = new WeakMap<Database, { file: string; graph: Promise<Graph | null> }>();

export function fitsGraph(considerations: number): boolean {
  return considerations <= MOST_IN_A_GRAPH;
}

export function currentFile(db: Database): string {
  return join(folderOf(db), `${prefixOf(db)}${readMeta(db, "revision")?.slice(0, 8)}.hnsw`);
}

/** The file of the library's revision, else that of an earlier one with the same embedding. */
export function bestFile(db: Database): string | undefined {
  const folder = folderOf(db);
  const files = readdirSync(folder)
    .filter((name) => name.startsWith(prefixOf(db)) && name.endsWith(".hnsw"))
    .map((name) => join(folder, name));
  return files.find((file) => file === currentFile(db)) ?? files[0];
}

/** Null where hnswlib-node, which is optional, is not installed or does not load. */
export async function newGraph(dimensions: number): Promise<Graph | null> {
  const hnswlib = await import("hnswlib-node").catch(() => null);
  return hnswlib && new hnswlib.default.HierarchicalNSW("ip", dimensions);
}

export async function readGraph(file: string, dimensions: number): Promise<Graph | null> {
  const graph = await newGraph(dimensions);
  if (!graph) return null;
  return readWithAsciiPath(file, (path) => graph.readIndex(path)).then(
    () => graph,
    () => null,
  );
}

/** A connection keeps one graph in memory, since each can take over 100 MB. */
export async function graphInUse(db: Database, file: string, dimensions: number): Promise<Graph | null> {
  const known = inUse.get(db);
  if (known?.file === file) return known.graph;
  releaseGraph(db);
  const graph = readGraph(file, dimensions);
  inUse.set(db, { file, graph });
  // The next import mends a damaged file under the same name.
  if (!(await graph) && inUse.get(db)?.graph === graph) inUse.delete(db);
  return graph;
}

export function releaseGraph(db: Database): void {
  void inUse.get(db)?.graph.then((graph) => graph && empty(graph));
  inUse.delete(db);
}

/** Frees a graph's memory at once. The garbage collector does not see its size, and would take its time. */
export function empty(graph: Graph): void {
  graph.initIndex(1);
}

/** Writes the file of the library's revision, whole or not at all. */
export function writeGraph(db: Database, graph: Graph): void {
  const file = currentFile(db);
  const unfinished = `${file}.part`;
  try {
    // hnswlib reports no failure, so it is Node that creates the file, and that tries to go on where hnswlib has stopped.
    writeFileSync(unfinished, "");
    withAsciiPath(unfinished, (path) => graph.writeIndexSync(path));
    if (!isWhole(unfinished)) {
      appendFileSync(unfinished, Buffer.alloc(PROBE_BYTES));
      throw new Error("hnswlib wrote only a part of it");
    }
    const written = openSync(unfinished, "r+");
    try {
      fsyncSync(written);
    } finally {
      closeSync(written);
    }
    renameFresh(unfinished, file);
  } catch (error) {
    const cause = isDiskFull(error) ? "the disk is full. Free some space" : messageOf(error);
    throw new UserError(`Cannot write to ${dirname(file)}: ${cause}.`);
  } finally {
    rmSync(unfinished, { force: true });
  }
}

/** Removes the files of other revisions and embeddings, and what a killed import left. */
export function removeFilesBut(db: Database, kept: string | undefined): void {
  const folder = folderOf(db);
  for (const name of readdirSync(folder)) {
    if (ANY_FILE.test(name) && join(folder, name) !== kept) rmSync(join(folder, name), { force: true });
  }
}

/** hnswlib's own test of a file, without loading it: behind the points stands a list for each, led by its size. */
export function isWhole(file: string): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const header = bytesOf(descriptor, 0, HEADER.end);
    const count = Number(header.readBigUInt64LE(HEADER.count));
    const start = HEADER.end + count * Number(header.readBigUInt64LE(HEADER.pointSize));
    const lists = bytesOf(descriptor, start, fstatSync(descriptor).size - start);
    let end = 0;
    for (let point = 0; point < count; point++) end += 4 + lists.readUInt32LE(end);
    return end === lists.length;
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function bytesOf(descriptor: number, start: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, start));
}

function prefixOf(db: Database): string {
  return `vectors-${readMeta(db, "vector_space")?.slice(0, 8)}-`;
}

function folderOf(db: Database): string {
  return attachedFolder(db) ?? dirname(fileOf(db));
}
