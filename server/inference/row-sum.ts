// Adding up token vectors is a search's hottest loop, and JavaScript has no SIMD. So this one function is WebAssembly,
// spelt out here in its binary format (https://webassembly.github.io/spec/core/binary/) to need no compiler.

const [I32, F32, V128] = [0x7f, 0x7d, 0x7b];
/** The function's parameters, then its local. */
const [SUM, END, ROW, WEIGHT, WEIGHTS] = [0, 1, 2, 3, 4];

const get = (local: number): number[] => [0x20, local];
const set = (local: number): number[] => [0x21, local];
const advance = (local: number, bytes: number): number[] => [...get(local), 0x41, bytes, 0x6a, ...set(local)];
const simd = (opcode: number): number[] => (opcode < 128 ? [0xfd, opcode] : [0xfd, opcode, 1]);
/** With no promise of alignment, and no offset. */
const access = (opcode: number): number[] => [...simd(opcode), 0, 0];
/** Nothing here is longer than 127 bytes, so a length is one byte. */
const sized = (bytes: number[]): number[] => [bytes.length, ...bytes];
const name = (text: string): number[] => sized([...Buffer.from(text)]);
const section = (id: number, entry: number[]): number[] => [id, ...sized([1, ...entry])];

const BODY = [
  [1, 1, V128], // one local
  get(WEIGHT),
  simd(0x13), // f32x4.splat
  set(WEIGHTS),
  [0x03, 0x40], // loop
  get(SUM),
  get(SUM),
  access(0x00), // v128.load
  get(ROW),
  access(0x5c), // v128.load32_zero
  simd(0x87), // i16x8.extend_low_i8x16_s
  simd(0xa7), // i32x4.extend_low_i16x8_s
  simd(0xfa), // f32x4.convert_i32x4_s
  get(WEIGHTS),
  simd(0xe6), // f32x4.mul
  simd(0xe4), // f32x4.add
  access(0x0b), // v128.store
  advance(SUM, 16),
  advance(ROW, 4),
  get(SUM),
  get(END),
  [0x49], // i32.lt_u
  [0x0d, 0], // br_if
  [0x0b, 0x0b], // end of the loop and of the function
].flat();

const MODULE = [
  [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  section(1, [0x60, ...sized([I32, I32, I32, F32]), 0]), // the function's type
  section(2, [...name("table"), ...name("memory"), 0x02, 0, 0]), // an imported memory
  section(3, [0]), // a function of that type
  section(7, [...name("addRow"), 0x00, 0]), // its export
  section(10, sized(BODY)),
].flat();

const PAGE = 65_536;

export interface RowSum {
  memory: ArrayBuffer;
  /** Adds `weight` times the signed bytes at `row` to the floats from `sum` to `end`, four at a time. All are offsets into `memory`. */
  addRow(sum: number, end: number, row: number, weight: number): void;
}

export function createRowSum(bytes: number): RowSum {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(MODULE)), { table: { memory } });
  return { memory: memory.buffer, addRow: exports.addRow as RowSum["addRow"] };
}
