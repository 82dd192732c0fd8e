import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { UserError } from "../../../errors";
import { PACKAGE_ROOT } from "../../../system/root";
import type { PdfReply } from "./child";
import type { Page } from "./types";

export const LARGEST_PDF = 200e6;
const MOST_PAGES = 2000;
/** Several times what the densest page holds. */
const MOST_RUNS = 20_000;
const MOST_CHARACTERS = 10e6;
const MOST_MEGABYTES = 800;
const SECONDS_A_PAGE = 60;
const WATCHED_EVERY = 50;

const PROGRAM = join(PACKAGE_ROOT, "dist/server/pdf.js");

export function isPdf(path: string, bytes: Buffer): boolean {
  const head = bytes.toString("latin1", 0, 1024);
  return head.startsWith("%PDF-") || (/\.pdf$/i.test(path) && !head.startsWith("PK"));
}

/** All pages, also those that could not be read. Its errors complete the sentence "Cannot read FILE: …". */
export async function readPages(bytes: Buffer): Promise<Page[]> {
  const memory = process.memoryUsage.rss() + bytes.length + MOST_MEGABYTES * 1e6;
  const data = new Uint8Array(bytes);
  const options = { workerData: data, transferList: [data.buffer], execArgv: [], stdout: true, stderr: true };
  const worker = new Worker(PROGRAM, options);
  const pages: Page[] = [];
  let [count, characters, silence] = [0, 0, 0];
  let watch: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const refuse = (cause: string): void => reject(new UserError(cause, "too-large"));
      const tooMuch = (what: string): void => refuse(`page ${pages.length + 1} ${what}. Print the file to a new PDF`);
      watch = setInterval(() => {
        silence += WATCHED_EVERY;
        if (process.memoryUsage.rss() > memory) tooMuch(`needs more than ${MOST_MEGABYTES} MB of memory`);
        if (silence > SECONDS_A_PAGE * 1000) tooMuch(`takes more than ${SECONDS_A_PAGE} seconds`);
      }, WATCHED_EVERY);
      worker.on("error", reject);
      worker.on("exit", () => reject(damaged("its pages cannot be found")));
      worker.on("message", (reply: PdfReply) => {
        silence = 0;
        if ("failed" in reply) return reject(reply.name === "PasswordException" ? locked() : damaged(reply.failed));
        if ("count" in reply) count = reply.count;
        else {
          if (reply.page.runs.length > MOST_RUNS) return tooMuch(`has more than ${MOST_RUNS} pieces of text`);
          pages.push(reply.page);
          for (const { text } of reply.page.runs) characters += text.length;
        }
        if (count > MOST_PAGES) refuse(`it has ${count} pages, and Consid reads ${MOST_PAGES}. Split it`);
        else if (characters > MOST_CHARACTERS)
          refuse(`it has over ${MOST_CHARACTERS / 1e6} million characters. Split it`);
        else if (pages.length < count) return;
        else if (pages.some(({ unread, runs }) => unread !== "damaged" || runs.length > 0)) resolve(pages);
        else reject(damaged("no page can be read"));
      });
    });
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}

function locked(): UserError {
  return new UserError(
    "it is encrypted. Open it with its password, and save or print a copy without one",
    "pdf-locked",
  );
}

function damaged(detail: string): UserError {
  const cause = detail.replace(/\.$/, "").slice(0, 100);
  return new UserError(`it is damaged or no PDF (${cause}). Ask for the file again`, "pdf-damaged");
}
