// Finds near vectors in three steps, each slower and finer than the one before: by the signs that differ from the
// query's, by the query's own numbers against the signs, and by the stored vectors. Only the signs are held in memory.
import type { Database } from "better-sqlite3";
import { createKernels, type Kernels } from "../../text/simd";
import type { Steps } from "../../text/steps";
import { readMeta } from "../file/schema";
import { attachedFolder } from "./own-vectors";
import { cosinesWith, type Near, VECTOR_TABLES } from "./packed";
import { type Sketched, sketchBytes, sketchesBehind, sketchInto } from "./sketches";

/** How many pass the first step and the second, for up to 120 neighbours among up to 100,000 vectors. */
const PASSED = { first: 3000, second: 240 };
/** Sketches between two pauses. */
const AT_ONCE = 1 << 18;
/** Of the second step's scores, which lie between -1 and 1. */
const BANDS = 2048;

const scans = new WeakMap<Database, SketchScan>();

export class SketchScan {
  private readonly bytes: number;
  /** Their memory holds the query's sketch, the distances of one stretch, and then all sketches. */
  private kernels: Kernels;
  private readonly first: number;
  private labels = new Uint32Array(0);
  private count = 0;
  /** The highest id of each table that is held. */
  private readonly upTo = VECTOR_TABLES.map(() => 0);

  private constructor(
    private readonly db: Database,
    private readonly space: string | undefined,
    private readonly dimensions: number,
  ) {
    this.bytes = sketchBytes(dimensions);
    this.first = this.bytes + Uint16Array.BYTES_PER_ELEMENT * AT_ONCE;
    this.kernels = createKernels(this.first);
  }

  /** A connection keeps one scan, which takes in what each import has added. */
  static *of(db: Database, dimensions: number): Steps<SketchScan> {
    const space = readMeta(db, "vector_space");
    const known = scans.get(db);
    const scan = known && known.space === space ? known : new SketchScan(db, space, dimensions);
    scans.set(db, scan);
    for (const [bit, table] of VECTOR_TABLES.entries()) {
      for (const part of sketchesBehind(db, attachedFolder(db) ? "own" : "main", table, scan.upTo[bit])) {
        scan.add(part, bit);
        yield;
      }
    }
    return scan;
  }

  *nearest(query: Float32Array, count: number): Steps<Near[]> {
    // The near ones of more vectors lie closer together, so more must pass.
    const [more, larger] = [Math.max(1, count / 120), Math.max(1, this.count / 100_000)];
    const rows = yield* this.bySigns(query, PASSED.first * Math.sqrt(more * larger));
    const labels = this.byNumbers(query, rows, PASSED.second * more * larger ** 0.25).map((row) => this.labels[row]);
    yield;
    const near = VECTOR_TABLES.flatMap((table, bit) => {
      const ids = labels.filter((label) => (label & 1) === bit).map((label) => label >> 1);
      return Array.from(cosinesWith(this.db, query, table, ids), ([id, cosine]) => ({ label: 2 * id + bit, cosine }));
    });
    return near.sort((a, b) => b.cosine - a.cosine).slice(0, count);
  }

  private add({ ids, bits }: Sketched, bit: number): void {
    // Another search may have taken them in meanwhile.
    const from = ids.findIndex((id) => id > this.upTo[bit]);
    if (from < 0) return;
    const needed = this.count + ids.length - from;
    if (needed > this.labels.length) this.grow(needed);
    new Uint8Array(this.kernels.memory).set(bits.subarray(from * this.bytes), this.first + this.count * this.bytes);
    for (const id of ids.subarray(from)) this.labels[this.count++] = 2 * id + bit;
    this.upTo[bit] = ids[ids.length - 1];
  }

  /** Room that is never written to takes no memory, so it grows seldom and by much. */
  private grow(needed: number): void {
    const room = Math.max(2 * needed, 8 * AT_ONCE);
    const [kernels, labels] = [createKernels(this.first + room * this.bytes), new Uint32Array(room)];
    new Uint8Array(kernels.memory).set(new Uint8Array(this.kernels.memory, 0, this.first + this.count * this.bytes));
    labels.set(this.labels.subarray(0, this.count));
    [this.kernels, this.labels] = [kernels, labels];
  }

  /** At least so many rows, those with the fewest signs that differ. */
  private *bySigns(query: Float32Array, wanted: number): Steps<number[]> {
    const { bytes, first, count } = this;
    const own = new Uint8Array(bytes);
    sketchInto(own, query);
    const byDistance = Array.from({ length: this.dimensions + 1 }, (): number[] => []);
    let [farthest, kept] = [this.dimensions, 0];
    for (let from = 0; from < count; from += AT_ONCE) {
      const rows = Math.min(AT_ONCE, count - from);
      new Uint8Array(this.kernels.memory).set(own);
      this.kernels.differingBits(first + from * bytes, first + (from + rows) * bytes, bytes);
      const distances = new Uint16Array(this.kernels.memory, bytes, rows);
      for (let row = 0; row < rows; row++) {
        if (distances[row] > farthest) continue;
        byDistance[distances[row]].push(from + row);
        for (kept++; kept - byDistance[farthest].length >= wanted; ) kept -= byDistance[farthest--].length;
      }
      yield;
    }
    return ([] as number[]).concat(...byDistance.slice(0, farthest + 1));
  }

  /** At least so many of the rows, those whose signs agree with the query's largest numbers. */
  private byNumbers(query: Float32Array, rows: number[], wanted: number): number[] {
    const { bytes, first } = this;
    // For each byte of a sketch and each value of it, the sum of the query's numbers at the bits that are set.
    const sums = new Float32Array(256 * bytes);
    for (let at = 0; at < 8 * bytes; at++) {
      const [start, mask] = [256 * (at >> 3), 1 << (at & 7)];
      for (let lower = 0; lower < mask; lower++) sums[start + mask + lower] = sums[start + lower] + (query[at] ?? 0);
    }
    const reach = query.reduce((sum, value) => sum + Math.abs(value), 0) || 1;
    const memory = new Uint8Array(this.kernels.memory);
    const counts = new Uint32Array(BANDS + 1);
    const bands = new Uint16Array(rows.length);
    for (let at = 0; at < rows.length; at++) {
      bands[at] = Math.round((BANDS / 2) * (1 + sumOf(sums, memory, first + rows[at] * bytes) / reach));
      counts[bands[at]]++;
    }
    let lowest = counts.length;
    for (let taken = 0; lowest > 0 && taken < wanted; ) taken += counts[--lowest];
    return rows.filter((_, at) => bands[at] >= lowest);
  }
}

function sumOf(sums: Float32Array, memory: Uint8Array, start: number): number {
  let sum = 0;
  for (let table = 0, at = start; table < sums.length; table += 256) sum += sums[table + memory[at++]];
  return sum;
}
