// Rulings and acts as files, since every editor can open those. They hold nothing of a draft.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, utimesSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { About, LawText } from "../../draft/law-text";
import { messageOf } from "../../errors";
import { DAY_MS } from "../../law/today";
import { cacheFolder } from "../../library/file/location";
import { writeWhole } from "../../system/files";

export const DAYS_KEPT = 14;
const ABOUT = "about.json";
const DIGEST = /^[\da-f]{12}$/;
const STORED = /\/consid\/law-texts\/([\da-f]{12})\/[^/]+\.txt$/;

export class CannotStore extends Error {}

export function textsFolder(): string {
  return join(cacheFolder(), "law-texts");
}

/** Returns the file. Its folder is named by its content, so no import changes a text under an editor that shows it. */
export function store({ name, text, about }: LawText): string {
  const json = JSON.stringify(about);
  const folder = join(textsFolder(), createHash("sha256").update(text).update(json).digest("hex").slice(0, 12));
  const file = join(
    folder,
    `${name
      .replace(/[^\p{L}\p{N}_.() -]/gu, "-")
      .slice(0, 80)
      .replace(/^\.+|\.+$/g, "")}.txt`,
  );
  try {
    // Which rulings she has read is her own business.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    ensure(join(folder, ABOUT), json);
    ensure(file, text);
    utimesSync(folder, new Date(), new Date());
  } catch (error) {
    throw new CannotStore(messageOf(error));
  }
  return file;
}

/** An editor can be made to save over a read-only file, and her changes must not pass for the Court's words. */
function ensure(file: string, content: string): void {
  if (existsSync(file) && readFileSync(file, "utf8") === content) return;
  // The editor waits meanwhile.
  writeWhole(file, content, { mode: 0o400, patienceMs: 500 });
}

/** Undefined for any document but a stored ruling or act. Editors respell a path, so only its end counts. */
export function aboutOf(uri: string): About | undefined {
  const digest = STORED.exec(uri)?.[1];
  if (!digest) return undefined;
  try {
    return JSON.parse(readFileSync(join(textsFolder(), digest, ABOUT), "utf8"));
  } catch {
    return undefined;
  }
}

/** Removes the texts that nobody has asked for lately. It never fails: what stays is removed another time. */
export async function sweep(): Promise<void> {
  const names = await readdir(textsFolder()).catch(() => []);
  for (const folder of names.filter((name) => DIGEST.test(name)).map((name) => join(textsFolder(), name))) {
    const used = (await stat(folder).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Date.now() - used > DAYS_KEPT * DAY_MS) await rm(folder, { recursive: true }).catch(() => {});
  }
}
