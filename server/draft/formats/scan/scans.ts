import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { UserError } from "../../../errors";
import type { Page } from "../pdf/types";
import { mendedRuns } from "./confusions";
import { ALL_SCAN_FILES } from "./files";
import { ScanThread } from "./thread";

export const MOST_SCANNED_PAGES = 300;
/** A scan may bear a court's stamp or a running foot as real text. A page with more is printed on a letterhead. */
const LONGEST_STAMP = 400;
/** All threads together, each of which holds a copy of the file. */
const MEMORY = { all: 700e6, thread: 200e6 };
/** A scanner does not tell how sure it was. */
const OF_A_SCANNER = 0.8;

type OnPage = (done: number, total: number) => void;

/** The same pages, in which the text of scans is recognised. All recognised runs have a `confidence`, a scanner's too. */
export async function withScans(bytes: Buffer, pages: Page[], onPage?: OnPage): Promise<Page[]> {
  const lacksText = ({ unread }: Page): boolean => unread === "image" || unread === "garbled";
  if (!pages.some(lacksText) && !hasImage(bytes)) return pages;
  const missing = ALL_SCAN_FILES.find((path) => !existsSync(path));
  if (missing) throw new UserError(`${missing} is missing. Install Consid again`, "installation", missing);

  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  const fitting = Math.floor((MEMORY.all - bytes.length) / (MEMORY.thread + bytes.length));
  const length = Math.max(Math.min(availableParallelism(), fitting), 1);
  const threads = Array.from({ length }, () => new ScanThread(shared));
  const read = [...pages];
  try {
    const waiting: number[] = [];
    for (const [at, page] of pages.entries()) {
      const makeup = lacksText(page) ? undefined : await threads[0].ask("makeup", page.number);
      if (lacksText(page) || (makeup?.isScan && lengthOf(page) < LONGEST_STAMP && !makeup.hasLayer)) waiting.push(at);
      else if (makeup?.hasLayer)
        read[at] = { ...page, runs: mendedRuns(page.runs).map((run) => ({ ...run, confidence: OF_A_SCANNER })) };
    }
    const total = waiting.length;
    if (total > MOST_SCANNED_PAGES)
      throw new UserError(`it has more than ${MOST_SCANNED_PAGES} scanned pages. Split it`, "too-large");
    let done = 0;
    if (total > 0) onPage?.(0, total);
    const work = async (thread: ScanThread): Promise<void> => {
      for (let at = waiting.shift(); at !== undefined; at = waiting.shift()) {
        read[at] = better(pages[at], await thread.ask("text", pages[at].number));
        onPage?.(++done, total);
      }
    };
    await Promise.all(threads.map(work));
    return read;
  } finally {
    await Promise.all(threads.map((thread) => thread.close()));
  }
}

/** An image is a stream, whose dictionary is never packed. `/ImageC` and its kin stand in most files, and name none. */
function hasImage(bytes: Buffer): boolean {
  for (let at = bytes.indexOf("/Image"); at >= 0; at = bytes.indexOf("/Image", at + 1))
    if (!/\w/.test(bytes.toString("latin1", at + 6, at + 7))) return true;
  return false;
}

function better(page: Page, recognised: Omit<Page, "number"> | undefined): Page {
  if (!recognised || recognised.unread) return { ...page, unread: page.unread ?? "image" };
  // Real text is surer. But the page may have little, beside a logo or a signature.
  const isScan = lengthOf(recognised) > 1.2 * lengthOf(page) + Math.min(lengthOf(page), 10);
  if (isScan) return { ...recognised, number: page.number };
  return page.unread === "image" ? { ...page, unread: undefined } : page;
}

function lengthOf({ runs }: Pick<Page, "runs">): number {
  return runs.reduce((sum, { text }) => sum + text.length, 0);
}
