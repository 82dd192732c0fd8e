// Prints briefs with four programs, and holds what is found in each PDF against the brief's Word file.
// Usage: npm run evaluate:pdf -- --library DIR --folder DIR [--seed 1] [--misses]
// It needs soffice, pdflatex, typst and chromium. PDFs that are in the folder are not printed again.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { checkDraft } from "../../server/checks/check";
import { readDraftFile } from "../../server/cli/draft-file";
import { openLibrary } from "../../server/engine/library";
import { messageOf, UserError } from "../../server/errors";
import type { Library } from "../../server/library/library";
import { LANGUAGES } from "../../server/text/types";
import { briefOf } from "./pdf/brief";
import { PRINTERS, print } from "./pdf/print";
import { wordOf } from "./pdf/sources";

const LENGTH = 40_000;
const MEASURES = ["findings", "with their Randziffer", "citations with their sentence"];

/** For each measure, what a file gives outside its running head. */
async function readingOf(path: string, library: Library): Promise<string[][]> {
  const file = await readDraftFile(path, {});
  const draft = file.parse(library.acts());
  const isText = ({ start }: { start: number }): boolean => !file.locate(start).fields.header;
  const findings = checkDraft(draft, library).filter(isText);
  const names = findings.map(({ code, severity, citation }) => `${severity} ${code} ${citation?.canonical}`);
  return [
    names,
    names.map((name, at) => `${name} in ${file.locate(findings[at].start).marginNumber}`),
    draft.sentences.flatMap(({ text, citations }) =>
      citations.filter(isText).map(({ canonical }) => `${canonical}: ${text.replace(/[^\p{L}\d]/gu, "")}`),
    ),
  ];
}

function without(all: string[], others: string[]): string[] {
  const left = [...others];
  return all.filter((each) => !left.includes(each) || left.splice(left.indexOf(each), 1).length === 0);
}

async function main(): Promise<void> {
  const [string, boolean] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values } = parseArgs({ options: { library: string, folder: string, seed: string, misses: boolean } });
  if (!values.folder) throw new UserError("Name a --folder for the PDFs.");
  const [library, folder, seed] = [openLibrary(values.library), values.folder, Number(values.seed ?? 1)];
  mkdirSync(folder, { recursive: true });
  const briefs = [];
  for (const language of LANGUAGES) {
    const brief = briefOf(library, language, LENGTH, seed);
    const path = resolve(folder, `${seed}-${language}.docx`);
    writeFileSync(path, wordOf(brief, "list"));
    briefs.push({ brief, expected: await readingOf(path, library) });
  }
  for (const program of Object.keys(PRINTERS) as (keyof typeof PRINTERS)[]) {
    const sums = MEASURES.map(() => ({ all: 0, lost: 0, added: 0 }));
    const { looks } = PRINTERS[program];
    for (const [at, { brief, expected }] of briefs.entries()) {
      const look = looks[(at + seed) % looks.length];
      const path = resolve(folder, `${seed}-${brief.language}-${program}-${look}.pdf`);
      if (!existsSync(path)) print(brief, program, look, path);
      for (const [measure, found] of (await readingOf(path, library)).entries()) {
        const [lost, added] = [without(expected[measure], found), without(found, expected[measure])];
        sums[measure].all += expected[measure].length;
        sums[measure].lost += lost.length;
        sums[measure].added += added.length;
        if (values.misses && lost.length + added.length > 0)
          console.log([path, ...lost.map((each) => `- ${each}`), ...added.map((each) => `+ ${each}`)].join("\n"));
      }
    }
    const cells = sums.map(({ all, lost, added }, at) => `${MEASURES[at]} ${all - lost} of ${all} (+${added})`);
    console.log(`${program}: ${cells.join(", ")}`);
  }
}

main().catch((error) => {
  console.error(error instanceof UserError ? messageOf(error) : error);
  process.exitCode = 2;
});
