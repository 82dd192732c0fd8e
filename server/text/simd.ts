// A search's hottest loops run over vectors, and JavaScript has no SIMD. So these functions are WebAssembly,
// spelt out here in its binary format (https://webassembly.github.io/spec/core/binary/) to need no compiler.

/**
 * All but `weight` are offsets into `memory`. The first three walk the floats from `start` to `end` four at a time, and
 * so up to three past the end. A `row` is signed bytes.
 */
export interface Kernels {
  memory: ArrayBuffer;
  addRow(start: number, end: number, row: number, weight: number): void;
  dotRow(start: number, end: number, row: number): number;
  dotFloats(start: number, end: number, floats: number): number;
  /** Walks signed bytes, eight at a time. */
  dotBytes(start: number, end: number, row: number): number;
  /**
   * Walks rows of `bytes`, a multiple of 8, and counts the bits in which each differs from the row at offset 0. The
   * counts go behind that row, in 16 bits each.
   */
  differingBits(start: number, end: number, bytes: number): void;
}

const PAGE = 65_536;
const [I32, I64, F32, V128] = [0x7f, 0x7e, 0x7d, 0x7b];
/** The locals: the parameters, then one vector. */
const [START, END, OTHER, WEIGHT, WEIGHTS, TOTAL] = [0, 1, 2, 3, 4, 3];

const leb128 = (number: number): number[] => (number < 128 ? [number] : [(number & 127) | 128, ...leb128(number >> 7)]);
const sized = (bytes: number[]): number[] => [...leb128(bytes.length), ...bytes];
const name = (text: string): number[] => sized([...Buffer.from(text)]);
const section = (id: number, entries: number[][]): number[] => [id, ...sized([entries.length, ...entries.flat()])];
const body = (...code: number[][]): number[] => sized([1, 1, V128, ...code.flat(), 0x0b]);

const get = (local: number): number[] => [0x20, local];
const set = (local: number): number[] => [0x21, local];
const simd = (opcode: number, ...immediates: number[]): number[] => [0xfd, ...leb128(opcode), ...immediates];
const SPLAT = simd(0x13);
const STORE = simd(0x0b, 0, 0);
const ADD = simd(0xe4);
const MULTIPLY = simd(0xe6);
const ADD_SCALARS = [0x92];
const lane = (local: number, index: number): number[] => [...get(local), ...simd(0x1f, index)];
const floatsAt = (local: number): number[] => [...get(local), ...simd(0x00, 0, 0)];
/** v128.load32_zero, i16x8.extend_low_i8x16_s, i32x4.extend_low_i16x8_s, f32x4.convert_i32x4_s */
const bytesAt = (local: number): number[] => [get(local), simd(0x5c, 0, 0), simd(0x87), simd(0xa7), simd(0xfa)].flat();
/** i32.const, i32.add */
const advance = (local: number, bytes: number): number[] => [...get(local), 0x41, bytes, 0x6a, ...set(local)];

/** `do { step } while (local < limit)` */
function whileBelow(local: number, limit: number, ...step: number[][]): number[] {
  return [0x03, 0x40, ...step.flat(), ...get(local), ...get(limit), 0x49, 0x0d, 0, 0x0b];
}

function loop(stride: number, ...step: number[][]): number[] {
  return whileBelow(START, END, ...step, advance(START, 16), advance(OTHER, stride));
}

function dotBytes(): number[] {
  // v128.load8x8_s; i32x4.dot_i16x8_s, i32x4.add; f32x4.convert_i32x4_s
  const [own, other] = [START, OTHER].map((local) => [...get(local), ...simd(0x01, 0, 0)]);
  const step = [get(TOTAL), own, other, simd(0xba), simd(0xae), set(TOTAL), advance(START, 8), advance(OTHER, 8)];
  return body(whileBelow(START, END, ...step), get(TOTAL), simd(0xfa), set(TOTAL), ...SUM_OF_LANES);
}

function differingBits(): number[] {
  const [BYTES, AT, OUT, COUNT] = [2, 3, 4, 5];
  const wordAt = (local: number): number[] => [...get(local), 0x29, 0, 0];
  // i64.xor, i64.popcnt, i64.add
  const word = [
    get(COUNT),
    wordAt(START),
    wordAt(AT),
    [0x85, 0x7b, 0x7c],
    set(COUNT),
    advance(START, 8),
    advance(AT, 8),
  ];
  // i32.const, i64.const; i64.store16
  const zero = [[0x41, 0], set(AT), [0x42, 0], set(COUNT)];
  const store = [get(OUT), get(COUNT), [0x3d, 0, 0], advance(OUT, 2)];
  const rows = whileBelow(START, END, ...zero, whileBelow(AT, BYTES, ...word), ...store);
  return sized([2, 2, I32, 1, I64, ...get(BYTES), ...set(OUT), ...rows, 0x0b]);
}

const SUM_OF_LANES = [lane(TOTAL, 0), ...[1, 2, 3].flatMap((index) => [lane(TOTAL, index), ADD_SCALARS])];

function dot(stride: number, other: number[]): number[] {
  return body(loop(stride, get(TOTAL), floatsAt(START), other, MULTIPLY, ADD, set(TOTAL)), ...SUM_OF_LANES);
}

const FUNCTIONS = {
  addRow: body(
    get(WEIGHT),
    SPLAT,
    set(WEIGHTS),
    loop(4, get(START), floatsAt(START), bytesAt(OTHER), get(WEIGHTS), MULTIPLY, ADD, STORE),
  ),
  dotRow: dot(4, bytesAt(OTHER)),
  dotFloats: dot(16, floatsAt(OTHER)),
  dotBytes: dotBytes(),
  differingBits: differingBits(),
};

const MODULE = [
  [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  // Three types, an imported memory, each function's type, their exports and their code.
  section(1, [
    [0x60, ...sized([I32, I32, I32, F32]), 0],
    [0x60, ...sized([I32, I32, I32]), 1, F32],
    [0x60, ...sized([I32, I32, I32]), 0],
  ]),
  section(2, [[...name("host"), ...name("memory"), 0x02, 0, 0]]),
  section(3, [[0], [1], [1], [1], [2]]),
  section(
    7,
    Object.keys(FUNCTIONS).map((each, index) => [...name(each), 0x00, index]),
  ),
  section(10, Object.values(FUNCTIONS)),
].flat();

/** With a memory of at least so many bytes, all zero. */
export function createKernels(bytes: number): Kernels {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(MODULE)), { host: { memory } });
  return { ...(exports as unknown as Kernels), memory: memory.buffer };
}

/** The bytes that so many floats take, with the room that a function may walk past them. */
export function roomFor(floats: number): number {
  return 16 * Math.ceil(floats / 4);
}
