import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { readDraftFile } from "../../../server/cli/draft-file";

/** Each citation of a file with its place, and what was not read. */
export async function placesIn(bytes: Buffer, name = "Brief.docx"): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "consid-places-"));
  try {
    writeFileSync(join(folder, name), bytes);
    const file = await readDraftFile(join(folder, name), {});
    const { citations, reading } = file.parse(BUILT_IN_ACTS);
    return [
      ...citations.map(({ start, canonical }) => `${file.locate(start).name("de")}: ${canonical}`),
      ...(reading.draft.unread ?? []).map(({ words }) => `not read: ${words}`),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
