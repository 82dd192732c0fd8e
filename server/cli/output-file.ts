// Writes a file beside a draft. It replaces only what Consid wrote and nobody has changed since.
import { createHash, randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { LARGEST_WORD_FILE } from "../draft/formats/word/package";
import { messageOf, UserError } from "../errors";
import { renameFresh } from "../system/files";

export interface OutputFile {
  flag: "html" | "comments";
  /** As she wrote it. */
  name: string;
  /** Without links. */
  path: string;
  original: string;
}

/** An output ends in the digest of all that stands before it: a comment in HTML or PDF, and a zip archive's own. */
function sealOf(content: Buffer): Buffer {
  return Buffer.from(`<!-- Consid ${createHash("sha256").update(content).digest("hex")} -->\n`);
}

const SEAL_LENGTH = sealOf(Buffer.of()).length;

const isZip = (bytes: Buffer): boolean => bytes.toString("latin1", 0, 2) === "PK";

function sealed(content: Buffer, { flag }: OutputFile): Buffer {
  // The last field of a zip archive is the length of its comment. In a PDF, % starts one.
  if (isZip(content)) content.writeUInt16LE(SEAL_LENGTH, content.length - 2);
  const open = flag === "comments" && !isZip(content) ? Buffer.concat([content, Buffer.from("\n%")]) : content;
  return Buffer.concat([open, sealOf(open)]);
}

function isSealed(bytes: Buffer): boolean {
  return sealOf(bytes.subarray(0, -SEAL_LENGTH)).equals(bytes.subarray(-SEAL_LENGTH));
}

function refusal({ flag, name }: Pick<OutputFile, "flag" | "name">, cause: string): UserError {
  return new UserError(`Cannot write --${flag} ${name}: ${cause}.`, "output-file");
}

/** Refuses a bad path before the work begins. */
export function outputFile(flag: OutputFile["flag"], name: string, original: string, ending: string): OutputFile {
  if (name.trim() === "" || /[\\/]$/.test(name)) throw refusal({ flag, name }, `name a file, such as checked${ending}`);
  let path: string;
  try {
    path = existsSync(name) ? realpathSync.native(name) : join(realpathSync.native(dirname(name)), basename(name));
    accessSync(dirname(path), constants.W_OK);
    if (!statSync(dirname(path)).isDirectory()) throw new Error(`${dirname(name)} is a file`);
  } catch (error) {
    throw refusal({ flag, name }, `its folder is missing or read-only (${messageOf(error)})`);
  }
  const output = { flag, name, path, original };
  const obstacle = obstacleTo(output);
  if (obstacle) throw refusal(output, `${obstacle}. Give --${flag} a new name, such as checked${ending}`);
  return output;
}

/** The original is known by its identity, since links and case give a file many names. */
function obstacleTo({ flag, path, original }: OutputFile): string | undefined {
  const existing = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  if (!existing) return undefined;
  const source = statSync(original, { bigint: true });
  const isSame = existing.ino !== 0n && existing.ino === source.ino && existing.dev === source.dev;
  if (isSame || path === realpathSync.native(original)) return "that is the original, which is never changed";
  if (!existing.isFile()) return "that is no file";
  if ((existing.mode & 0o200n) === 0n) return "that file exists and is read-only";
  // A script may have reserved the name.
  if (existing.size === 0n) return undefined;
  const bytes = existing.size < 2 * LARGEST_WORD_FILE ? readFileSync(path) : Buffer.of();
  if (!isSealed(bytes)) return "that file exists, and Consid did not write it or it has been changed since";
  const isCopy = isZip(bytes) || bytes.at(-SEAL_LENGTH - 1) === "%".charCodeAt(0);
  return isCopy === (flag === "comments") ? undefined : `that file is ${isCopy ? "a commented copy" : "a report"}`;
}

/** All or nothing. */
export function save(output: OutputFile, content: Buffer): void {
  const temporary = join(dirname(output.path), `.consid-${randomUUID()}`);
  try {
    writeFileSync(temporary, sealed(content, output), { flag: "wx", mode: 0o600 });
    share(temporary, output);
    // The checks may have taken minutes.
    const obstacle = obstacleTo(output);
    if (obstacle) throw refusal(output, obstacle);
    // Word holds an open file for good, and she should hear of that soon.
    renameFresh(temporary, output.path, 3000);
  } catch (error) {
    rmSync(temporary, { force: true });
    if (error instanceof UserError) throw error;
    throw new UserError(
      `Cannot write ${output.path}: ${messageOf(error)}. If it is open in another program, close it.`,
      "output-file",
    );
  }
  console.error(`Wrote ${output.path}`);
}

/** Opens a private file to those who may read both the original and the file that it replaces. */
function share(file: string, { path, original }: OutputFile): void {
  const { gid, mode } = statSync(original);
  const replaced = statSync(path, { throwIfNoEntry: false })?.mode ?? ~process.umask();
  try {
    if (statSync(file).gid !== gid) chownSync(file, -1, gid);
    chmodSync(file, (mode & replaced & 0o066) | 0o600);
  } catch {
    // She is not in the original's group, or the disk knows no rights. The file stays hers alone.
  }
}
