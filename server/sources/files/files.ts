import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UserError } from "../../errors";
import type { LawRecord, Progress } from "../../library/types";
import { isActFile, readActFile } from "../fedlex/file";
import { everythingIn, type Found } from "./folders";
import { readJsonLines } from "./json-lines";
import { isOwnFile, readOwnFile } from "./own-files";
import { parseRecord } from "./records";

const LAW_FILE = /\.(xml|jsonl(\.gz)?)$/i;
const KINDS = ".pdf, .docx, .odt, .html, .txt, .xml, .jsonl or .jsonl.gz";
const REFUSALS_NAMED = 5;

/** The rulings and acts in files and folders. A path that holds none is refused. */
export function readLaw(paths: readonly string[], progress?: Progress): AsyncIterable<LawRecord> {
  return recordsOf(
    paths.map((path) => ({ path, files: lawFiles(path) })),
    progress,
  );
}

async function* recordsOf(named: { path: string; files: Found[] }[], progress?: Progress): AsyncGenerator<LawRecord> {
  const sizeOf = ({ file, skipped }: Found): number =>
    skipped ? 0 : (statSync(file, { throwIfNoEntry: false })?.size ?? 0);
  const total = named.flatMap(({ files }) => files).reduce((sum, file) => sum + sizeOf(file), 0);
  let before = 0;
  for (const { path, files } of named) {
    const refusals: string[] = [];
    for (const found of files) {
      const onBytes = (read: number): void => progress?.("Reading", before + read, total);
      for await (const record of recordsIn(found, path, onBytes)) {
        if ("skipped" in record) refusals.push(`${found.file}: ${record.skipped}`);
        yield record;
      }
      onBytes(sizeOf(found));
      before += sizeOf(found);
    }
    // A folder may hold her notes beside the rulings, but a path that gives nothing is a mistake.
    if (refusals.length === files.length) {
      const lead = files[0].file === path ? [] : [`No file in ${path} could be read as a ruling or an act.`];
      throw new UserError([...lead, ...refusals.slice(0, REFUSALS_NAMED)].join("\n"), "law-file", path);
    }
  }
}

async function* recordsIn(
  { file, skipped }: Found,
  named: string,
  onBytes: (read: number) => void,
): AsyncGenerator<LawRecord> {
  if (skipped) return yield { origin: file, skipped };
  if (isOwnFile(file)) return yield* await readOwnFile(file);
  if (isActFile(file)) return yield readActFile(file);
  let empty = true;
  try {
    for await (const { origin, value } of readJsonLines(file, parseRecord, onBytes)) {
      empty = false;
      yield { origin, ...value };
    }
    if (empty) throw new UserError(`${file} is empty. Remove it, or fetch it again.`, "law-file", file);
  } catch (error) {
    // Deep in her folders, a file that does not even begin with law is another program's.
    const isInSubfolder = file !== named && resolve(dirname(file)) !== resolve(named);
    if (!empty || !isInSubfolder) throw error;
    yield { origin: file, skipped: "The file does not begin with a line of the import format. Name it to see why." };
  }
}

function lawFiles(path: string): Found[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats)
    throw new UserError(`${path} does not exist. Name a ${KINDS} file, or a folder of them.`, "law-file", path);
  if (!stats.isDirectory()) return [{ file: path }];
  const isRead = ({ file }: Found): boolean => LAW_FILE.test(file) || isOwnFile(file);
  const files = everythingIn(path);
  if (files.every((found) => !isRead(found) && !found.skipped))
    throw new UserError(`${path} holds no rulings or statutes. They come as ${KINDS} files.`, "law-file", path);
  return files.map((found) =>
    found.skipped || isRead(found) ? found : { ...found, skipped: `It is no ${KINDS} file.` },
  );
}
