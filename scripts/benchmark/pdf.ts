// Times `consid check` on a PDF of 100 pages, without the models and with them. It needs typst, and Linux.
// Usage: npm run benchmark:pdf -- --library DIR

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { PDFDocument } from "@cantoo/pdf-lib";
import { openLibrary } from "../../server/engine/library";
import { messageOf, UserError } from "../../server/errors";
import { briefOf } from "../accuracy/pdf/brief";
import { print } from "../accuracy/pdf/print";
import { SERVER } from "../lsp-client";
import { machine, milliseconds, report } from "../timing";
import { PAGES } from "./brief";
import { familyOf, megabytesOf } from "./processes";

/** More than a page holds. */
const PAGE_LENGTH = 4500;
const SAMPLED_EVERY = 200;

/** CPU time and memory are those of the command and its children. */
async function measure(name: string, args: string[]): Promise<void> {
  const start = performance.now();
  const child = spawn(process.execPath, [SERVER, "check", "--json", ...args], { stdio: ["ignore", "pipe", "ignore"] });
  let [cpu, megabytes] = [0, 0];
  const sampling = setInterval(() => {
    try {
      cpu = Math.max(cpu, cpuOf(Number(child.pid)));
      megabytes = Math.max(
        megabytes,
        megabytesOf(Number(child.pid), "VmHWM").reduce((sum, each) => sum + each),
      );
    } catch {
      // A process has ended in between.
    }
  }, SAMPLED_EVERY);
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  clearInterval(sampling);
  if (status !== 1) throw new Error(`consid check should have found errors, but ended with status ${status}.`);
  const findings = output.trim().split("\n").length;
  report(
    name,
    `${milliseconds(performance.now() - start)}, CPU time ${milliseconds(cpu)}, ${megabytes} MB, ${findings} findings`,
  );
}

/** In milliseconds, with the threads that have ended, such as that of pdf.js. */
function cpuOf(pid: number): number {
  const fields = familyOf(pid).map((id) => readFileSync(`/proc/${id}/stat`, "latin1").split(") ")[1].split(" "));
  return 10 * fields.flatMap((each) => each.slice(11, 15)).reduce((sum, ticks) => sum + Number(ticks), 0);
}

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { library: { type: "string" } } });
  const library = openLibrary(values.library);
  report("Machine", machine());
  const folder = mkdtempSync(join(tmpdir(), "consid-benchmark-"));
  try {
    const path = join(folder, "brief.pdf");
    print(briefOf(library, "de", PAGES * PAGE_LENGTH, 1), "typst", "list", path);
    const file = await PDFDocument.load(readFileSync(path));
    if (file.getPageCount() < PAGES) throw new Error(`The brief has only ${file.getPageCount()} pages.`);
    while (file.getPageCount() > PAGES) file.removePage(PAGES);
    writeFileSync(path, await file.save());
    await measure("Without the models", [path, "--library", library.folder]);
    await measure("With the models", [path, "--library", library.folder, "--support"]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

main().catch((error) => {
  console.error(error instanceof UserError ? messageOf(error) : error);
  process.exitCode = 2;
});
