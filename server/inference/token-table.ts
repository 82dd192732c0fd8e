const SCALE_BYTES = 4;
/** The sum is read and written once for this many rows. */
const ROWS_AT_ONCE = 4;

/** A static embedder's vectors. A row holds a token's float32 scale, then a signed byte for each dimension. */
export class TokenTable {
  private readonly bytes: Int8Array;
  private readonly scales: DataView;
  /** By token, all zero between calls. */
  private readonly counts: Uint32Array;
  private readonly sum: Float64Array;

  constructor(table: Buffer, dimensions: number) {
    this.bytes = new Int8Array(table.buffer, table.byteOffset, table.length);
    this.scales = new DataView(table.buffer, table.byteOffset, table.length);
    this.counts = new Uint32Array(table.length / (SCALE_BYTES + dimensions));
    this.sum = new Float64Array(dimensions);
  }

  /** Writes the unit vector of a text: the sum of its distinct tokens' vectors, each weighted by the root of its count. */
  pool(ids: readonly number[], vector: Float32Array): void {
    const { counts, sum } = this;
    const rows: number[] = [];
    const weights: number[] = [];
    for (const id of ids) counts[id]++;
    for (const id of ids) {
      if (counts[id] === 0) continue;
      const row = id * (SCALE_BYTES + sum.length);
      rows.push(row + SCALE_BYTES);
      weights.push(Math.sqrt(counts[id]) * this.scales.getFloat32(row, true));
      counts[id] = 0;
    }
    while (rows.length % ROWS_AT_ONCE > 0) {
      rows.push(0);
      weights.push(0);
    }
    sum.fill(0);
    for (let at = 0; at < rows.length; at += ROWS_AT_ONCE) addRows(sum, this.bytes, rows, weights, at);
    let squares = 0;
    for (let index = 0; index < sum.length; index++) squares += sum[index] * sum[index];
    const scale = 1 / (Math.sqrt(squares) || 1);
    for (let index = 0; index < sum.length; index++) vector[index] = sum[index] * scale;
  }
}

function addRows(sum: Float64Array, bytes: Int8Array, rows: number[], weights: number[], at: number): void {
  const a = rows[at] | 0;
  const b = rows[at + 1] | 0;
  const c = rows[at + 2] | 0;
  const d = rows[at + 3] | 0;
  const ofA = weights[at];
  const ofB = weights[at + 1];
  const ofC = weights[at + 2];
  const ofD = weights[at + 3];
  for (let index = 0, size = sum.length; index < size; index++) {
    sum[index] +=
      ofA * bytes[(a + index) | 0] +
      ofB * bytes[(b + index) | 0] +
      (ofC * bytes[(c + index) | 0] + ofD * bytes[(d + index) | 0]);
  }
}
