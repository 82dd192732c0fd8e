import { createRowSum, type RowSum } from "./row-sum";

const FLOAT = 4;
/** The sum is taken four dimensions at a time, which may run past the last one. */
const SPARE_BYTES = 4 * FLOAT;

/** A static embedder's vectors. A row holds a token's float32 scale, then a signed byte for each dimension. */
export class TokenTable {
  private readonly addRow: RowSum["addRow"];
  /** The memory begins with the sum, and the rows follow from `firstRow` on. */
  private readonly sum: Float32Array;
  private readonly memory: DataView;
  private readonly firstRow: number;
  /** By token, all zero between calls. */
  private readonly counts: Uint32Array;

  constructor(table: Buffer, dimensions: number) {
    this.firstRow = FLOAT * dimensions + SPARE_BYTES;
    const { memory, addRow } = createRowSum(this.firstRow + table.length + SPARE_BYTES);
    new Uint8Array(memory).set(table, this.firstRow);
    this.addRow = addRow;
    this.sum = new Float32Array(memory, 0, dimensions);
    this.memory = new DataView(memory);
    this.counts = new Uint32Array(table.length / (FLOAT + dimensions));
  }

  /** Writes the unit vector of a text: the sum of its distinct tokens' vectors, each weighted by the root of its count. */
  pool(ids: readonly number[], vector: Float32Array): void {
    const { counts, sum, addRow } = this;
    const size = sum.length;
    sum.fill(0);
    for (const id of ids) counts[id]++;
    for (const id of ids) {
      if (counts[id] === 0) continue;
      const row = this.firstRow + id * (FLOAT + size);
      addRow(0, FLOAT * size, row + FLOAT, Math.sqrt(counts[id]) * this.memory.getFloat32(row, true));
      counts[id] = 0;
    }
    let squares = 0;
    for (let index = 0; index < size; index++) squares += sum[index] * sum[index];
    const scale = 1 / (Math.sqrt(squares) || 1);
    for (let index = 0; index < size; index++) vector[index] = sum[index] * scale;
  }
}
