// The files that `consid check` writes: the report and the commented copy.
import { basename } from "node:path";
import type { ParsedDraft } from "../draft/snapshot";
import type { CheckedWhole } from "../engine/checker";
import type { Engine } from "../engine/engine";
import { UserError } from "../errors";
import { findTables } from "../features/authorities/layout";
import { dayRemark } from "../features/day/remarks";
import { localDay } from "../law/today";
import { commentOn, commentOnFile, wordingOf } from "../report/comment";
import { withOdtComments } from "../report/odt-comments";
import { omissionsOf, shownAnyway } from "../report/omissions";
import { scannedPages } from "../report/recognised";
import { reportHtml } from "../report/report";
import { suggest, withoutAuthority } from "../report/suggestions";
import { withComments } from "../report/word-comments";
import type { Locale } from "../text/types";
import type { DraftFile } from "./draft-file";
import type { Options } from "./options";
import { type OutputFile, outputFile, save } from "./output-file";
import { progressBar } from "./progress";

export interface Outputs {
  html?: OutputFile;
  comments?: OutputFile;
  /** Whether omitted authority is sought and the report suggests some, which takes many searches. */
  suggests: boolean;
}

interface Checked extends CheckedWhole {
  draft: ParsedDraft;
  /** Null for the draft's language. */
  locale: Locale | null;
}

/** Refuses a bad path before the work begins. */
export function outputsOf(file: { path: string; word?: unknown; pdf?: unknown }, options: Options): Outputs {
  if (options.comments !== undefined && !file.word && !file.pdf)
    throw new UserError(`--comments needs a Word file or a PDF, and ${file.path} is text. Use --html for a report.`);
  // Word refuses a file whose ending does not fit its content.
  const ending = file.pdf ? ".pdf" : (/\.(?:do[ct][xm]|o[dt]t)$/i.exec(file.path)?.[0].toLowerCase() ?? ".docx");
  const html = options.html === undefined ? undefined : outputFile("html", options.html, file.path, ".html");
  const comments =
    options.comments === undefined ? undefined : outputFile("comments", options.comments, file.path, ending);
  if (html && html.path === comments?.path) throw new UserError("--html and --comments need two files.");
  return { html, comments, suggests: !options["no-suggestions"] };
}

export async function writeOutputs(
  engine: Engine,
  file: DraftFile,
  { html, comments, suggests }: Outputs,
  checked: Checked,
): Promise<void> {
  const { library } = engine;
  const { draft, findings, gaps, hidden, read } = checked;
  const language = draft.languageOf();
  const locale = checked.locale ?? language;
  const { word, pdf } = file;
  const caveats = scannedPages(pdf, locale);
  const remarks = [...omissionsOf(gaps, draft, library, locale), ...caveats, ...shownAnyway(hidden, locale)];
  const dated = dayRemark(draft, locale);
  if (dated) remarks.unshift(dated.message);
  if (comments && word) {
    const all = [
      ...commentOnFile(remarks, word),
      ...findings.map((finding) => commentOn(finding, word, locale, language)),
    ];
    save(comments, "content" in word ? withOdtComments(word, all) : withComments(word, all));
  }
  if (comments && pdf) {
    const { withPdfComments } = await import("../report/pdf-comments");
    const all = findings.map((finding) => ({ ...finding, paragraphs: wordingOf(finding, locale, language) }));
    save(comments, await withPdfComments(pdf, all, remarks));
  }
  if (!html) return;
  const sentences = withoutAuthority(draft, findTables(file.text, file.format, (word ?? file.pdf) !== undefined));
  const suggestions =
    suggests && library.info().rulings > 0 ? await suggest(draft, sentences, engine, progressBar()) : undefined;
  if (suggestions?.failure) console.error(`consid: The report lacks suggestions. ${suggestions.failure.message}`);
  const [name, day] = [basename(file.path), localDay()];
  const { locate } = file;
  save(
    html,
    Buffer.from(
      reportHtml({ name, day, locale, draft, library, findings, gaps, hidden, caveats, read, suggestions, locate }),
    ),
  );
}
