// The platforms for which every native module has a binary, by VS Code's names for them.
import { resolve } from "node:path";
import manifest from "../package.json";

export interface Target {
  /** The name that `tokenizers` gives the platform. */
  triple: string;
  /** What ONNX Runtime's binding loads. */
  libraries: string[];
}

const LINUX = ["libonnxruntime.so.1"];
const WINDOWS = ["onnxruntime.dll", "DirectML.dll", "dxcompiler.dll"];

const TARGETS: Record<string, Target> = {
  "linux-x64": { triple: "linux-x64-gnu", libraries: LINUX },
  "linux-arm64": { triple: "linux-arm64-gnu", libraries: LINUX },
  "win32-x64": { triple: "win32-x64-msvc", libraries: WINDOWS },
  "win32-arm64": { triple: "win32-arm64-msvc", libraries: WINDOWS },
  "darwin-arm64": { triple: "darwin-arm64", libraries: ["libonnxruntime.1.dylib"] },
};

export const HOST = `${process.platform}-${process.arch}`;

export function vsixPath(target = HOST): string {
  return resolve(__dirname, "..", `${manifest.name}-${target}-${manifest.version}.vsix`);
}

export function targetNamed(name: string): Target {
  if (Object.hasOwn(TARGETS, name)) return TARGETS[name];
  throw new Error(`There are no native modules for ${name}. Choose one of ${Object.keys(TARGETS).join(", ")}.`);
}

/** The platform that an ELF, PE or Mach-O file's header names; null for any other file. */
export function platformOfBinary(bytes: Uint8Array): string | null {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.length < 64) return null;
  const named = (system: string, machine: number, x64: number, arm64: number): string =>
    `${system}-${{ [x64]: "x64", [arm64]: "arm64" }[machine] ?? "other"}`;
  const magic = file.readUInt32BE(0);
  if (magic === 0x7f454c46) return named("linux", file.readUInt16LE(18), 0x3e, 0xb7);
  if (magic === 0xcffaedfe) return named("darwin", file.readUInt32LE(4), 0x01000007, 0x0100000c);
  if (magic === 0xcafebabe) return "darwin-universal";
  const header = file.readUInt32LE(60);
  const windows = magic >>> 16 === 0x4d5a && file.toString("latin1", header, header + 4) === "PE\0\0";
  return windows ? named("win32", file.readUInt16LE(header + 4), 0x8664, 0xaa64) : null;
}
