import { createKernels, type Kernels, roomFor } from "../text/simd";

const SCALE_BYTES = 4;

/**
 * A static embedder's vectors. A row holds a token's float32 scale, then a signed byte for each dimension.
 * A text is the sum of its distinct tokens' vectors, each weighted by the root of its count.
 */
export class TokenTable {
  /** Their memory holds the sum, a query and the rows. The first two take `room` bytes each. */
  private readonly kernels: Kernels;
  private readonly room: number;
  private readonly floats: Float32Array;
  private readonly view: DataView;
  /** By token, all zero between calls. */
  private readonly counts: Uint32Array;
  /** By token, its vector's length once that is known. */
  private readonly lengths: Float32Array;

  constructor(
    table: Buffer,
    private readonly dimensions: number,
  ) {
    this.room = roomFor(dimensions);
    this.kernels = createKernels(3 * this.room + table.length);
    new Uint8Array(this.kernels.memory).set(table, 2 * this.room);
    this.floats = new Float32Array(this.kernels.memory, 0, this.room / 2);
    this.view = new DataView(this.kernels.memory);
    this.counts = new Uint32Array(table.length / (SCALE_BYTES + dimensions));
    this.lengths = new Float32Array(this.counts.length);
  }

  get size(): number {
    return this.counts.length;
  }

  /** Of unit length, or zero for a text without tokens. */
  vectorOf(ids: readonly number[]): Float32Array {
    const length = this.sum(ids);
    const vector = this.floats.slice(0, this.dimensions);
    for (let index = 0; index < vector.length; index++) vector[index] /= length;
    return vector;
  }

  cosines(query: Float32Array, texts: readonly ArrayLike<number>[]): number[] {
    this.floats.set(query, this.room / 4);
    return texts.map((ids) => {
      const length = this.sum(ids);
      return this.kernels.dotFloats(0, this.room, this.room) / length;
    });
  }

  /** The length of a token's vector, which training has made large for the words that decide a match. */
  weight(id: number): number {
    this.lengths[id] ||= this.sum([id]);
    return this.lengths[id];
  }

  /** Returns a function that gives, for each of these tokens, its best cosine with a token of a text, and 0 at least. */
  counterparts(ids: readonly number[]): (text: ArrayLike<number>) => Float32Array {
    const { dimensions, kernels } = this;
    const scaleOf = (id: number): number => this.view.getFloat32(this.rowOf(id), true) / this.weight(id);
    const rows = ids.map((id) => this.rowOf(id) + SCALE_BYTES);
    const scales = ids.map(scaleOf);
    const bytes = new Uint8Array(kernels.memory);
    const known = new Map<number, number[]>();
    const cosinesOf = (token: number): number[] => {
      const [scale, own] = [scaleOf(token), this.rowOf(token) + SCALE_BYTES];
      // A copy with zeros behind it, since the kernel may walk past the end.
      bytes.copyWithin(0, own, own + dimensions).fill(0, dimensions, dimensions + 7);
      const cosines = rows.map((row, at) => kernels.dotBytes(0, dimensions, row) * scales[at] * scale);
      known.set(token, cosines);
      return cosines;
    };
    return (text) => {
      const best = new Float32Array(ids.length);
      for (let index = 0; index < text.length; index++) {
        const cosines = known.get(text[index]) ?? cosinesOf(text[index]);
        for (let at = 0; at < best.length; at++) if (cosines[at] > best[at]) best[at] = cosines[at];
      }
      return best;
    };
  }

  private rowOf(id: number): number {
    return 2 * this.room + id * (SCALE_BYTES + this.dimensions);
  }

  /** Leaves the sum in the memory, and gives its length, or 1 for none. */
  private sum(ids: ArrayLike<number>): number {
    const { counts, floats, room, dimensions } = this;
    const { addRow, dotFloats } = this.kernels;
    floats.fill(0, 0, dimensions);
    for (let at = 0; at < ids.length; at++) counts[ids[at]]++;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at];
      if (counts[id] === 0) continue;
      const row = this.rowOf(id);
      addRow(0, room, row + SCALE_BYTES, Math.sqrt(counts[id]) * this.view.getFloat32(row, true));
      counts[id] = 0;
    }
    floats.fill(0, dimensions, room / 4);
    return Math.sqrt(dotFloats(0, room, 0)) || 1;
  }
}
