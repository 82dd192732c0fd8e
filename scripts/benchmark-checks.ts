// Times the checks on a brief of 100 pages, made of the Court's judgments with a planted citation on every page.
// Usage: CONSID_TEST_DATA=DIR npm run benchmark:checks -- --library DIR

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkText } from "../server/checking/check";
import { openLibrary } from "../server/cli/options";
import { escapeText } from "../server/drafting/escape";
import { messageOf, UserError } from "../server/errors";
import type { Library } from "../server/library/library";
import { carriersOf, Dice, type Judgment, readJudgments } from "./accuracy/checks/material";
import { sentenceWith } from "./accuracy/checks/measure";
import { kindsOf } from "./accuracy/checks/planters";
import { LspClient, SERVER } from "./lsp-client";
import { machine, milliseconds, report, spread, timed } from "./timing";

const PAGES = 100;
const PAGE_LENGTH = 3000;
const EDITS = 40;
const URI = "file:///brief.md";
const REPORT_CPU = "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.cpuUsage())))";

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { library: { type: "string" } } });
  const library = openLibrary(values.library);
  const brief = briefOf(library, await readJudgments());
  const { draft, findings } = checkText(brief, "markdown", library);
  report("Machine", machine());
  report("Brief", `${brief.length} characters, ${draft.citations.length} citations, ${findings.length} findings`);

  // Each edit makes a citation that has not been seen, on another page.
  const edits = Array.from({ length: EDITS }, (_, index): [string, string] => {
    const heading = `# Seite ${1 + Math.floor((index * PAGES) / EDITS)}\n`;
    return [heading, `${heading}Der Mieter haftet für den Schaden (BGE ${110 + index} II ${102 + 3 * index} E. 2).\n`];
  });
  const client = await LspClient.start(library.folder, { options: { searchAhead: false } });
  client.open(URI, brief);
  report("Open, until the findings", milliseconds(await timed(() => client.diagnostics(URI))));
  const waits: number[] = [];
  for (const [words, replacement] of edits) {
    client.replace(URI, words, replacement);
    waits.push(await timed(() => client.diagnostics(URI)));
  }
  await client.stop();
  report("Edit, until the findings", spread(waits, "edits"));
  const work = edits.map(([words, replacement]) => {
    const [text, before] = [brief.replace(words, replacement), process.cpuUsage()];
    checkText(text, "markdown", library);
    return cpuTime(process.cpuUsage(before));
  });
  report("Edit, CPU time of parse and check", spread(work, "edits"));

  const folder = mkdtempSync(join(tmpdir(), "consid-benchmark-"));
  try {
    writeFileSync(join(folder, "brief.md"), brief);
    const args = [
      "--import",
      REPORT_CPU,
      SERVER,
      "check",
      join(folder, "brief.md"),
      "--json",
      "--library",
      library.folder,
    ];
    const start = performance.now();
    const { stderr, status } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 26 });
    if (status !== 1) throw new Error(`consid check should have found errors: ${stderr}`);
    const cpu = cpuTime(JSON.parse(stderr.slice(stderr.lastIndexOf("{"))));
    report("consid check", `${milliseconds(performance.now() - start)}, CPU time ${milliseconds(cpu)}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function briefOf(library: Library, judgments: Judgment[]): string {
  const dice = new Dice(1);
  const [kinds, carriers] = [kindsOf(library, dice), carriersOf(judgments)];
  const paragraphs = judgments.flatMap(({ text }) => text.split("\n\n")).filter(({ length }) => length > 200);
  let [brief, next] = ["", 0];
  for (let page = 1; page <= PAGES; page++) {
    brief += `# Seite ${page}\n\n${sentenceWith(kinds[page % kinds.length], carriers, dice, "markdown", page).text}\n\n`;
    while (brief.length < page * PAGE_LENGTH)
      brief += `${escapeText(paragraphs[next++ % paragraphs.length], "markdown")}\n\n`;
  }
  return brief;
}

function cpuTime({ user, system }: NodeJS.CpuUsage): number {
  return (user + system) / 1000;
}

main().catch((error) => {
  console.error(error instanceof UserError ? messageOf(error) : error);
  process.exitCode = 2;
});
