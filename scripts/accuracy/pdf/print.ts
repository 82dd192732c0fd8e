import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Brief } from "./brief";
import { htmlOf, type Look, latexOf, typstOf, wordOf } from "./sources";

interface Printer {
  ending: string;
  sourceOf(brief: Brief, look: Look): string | Uint8Array;
  looks: Look[];
  /** Runs in the source's folder. */
  command(source: string, pdf: string, profile: string): string[];
}

export const PRINTERS = {
  libreoffice: {
    ending: "docx",
    sourceOf: wordOf,
    looks: ["list", "left", "columns"],
    command: (source, _, profile) => [
      "soffice",
      `-env:UserInstallation=${pathToFileURL(profile)}`,
      "--headless",
      "--convert-to",
      "pdf",
      source,
    ],
  },
  latex: {
    ending: "tex",
    sourceOf: latexOf,
    looks: ["right", "left", "columns"],
    command: (source) => ["pdflatex", "-interaction=batchmode", source],
  },
  typst: {
    ending: "typ",
    sourceOf: typstOf,
    looks: ["list", "left", "columns"],
    command: (source) => ["typst", "compile", source],
  },
  chromium: {
    ending: "html",
    sourceOf: htmlOf,
    looks: ["list", "right"],
    // The page is our own, and the sandbox does not start in a container.
    command: (source, pdf, profile) => [
      "chromium",
      "--headless",
      "--no-sandbox",
      "--disable-background-networking",
      `--user-data-dir=${profile}`,
      `--print-to-pdf=${pdf}`,
      source,
    ],
  },
} satisfies Record<string, Printer>;

/** Writes `pdf`, and its source beside it. */
export function print(brief: Brief, program: keyof typeof PRINTERS, look: Look, pdf: string): void {
  const { ending, sourceOf, command }: Printer = PRINTERS[program];
  const [folder, source] = [dirname(pdf), `${basename(pdf, ".pdf")}.${ending}`];
  writeFileSync(join(folder, source), sourceOf(brief, look));
  const [name, ...args] = command(source, pdf, join(folder, `.${program}`));
  execFileSync(name, args, { cwd: folder, stdio: "pipe" });
}
