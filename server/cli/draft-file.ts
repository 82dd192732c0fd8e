import { readFileSync, statSync } from "node:fs";
import { type ActTable, BUILT_IN_ACTS } from "../citations/acts/table";
import { statedDay } from "../draft/day/stated";
import { type OdtDocument, readOdt } from "../draft/formats/odt/document";
import { layOut } from "../draft/formats/pdf/layout/layout";
import { locateInPdf } from "../draft/formats/pdf/places";
import { isPdf, LARGEST_PDF, readPages } from "../draft/formats/pdf/read";
import type { PdfDocument } from "../draft/formats/pdf/types";
import { withScans } from "../draft/formats/scan/scans";
import { readWord, type WordDocument } from "../draft/formats/word/document";
import { unreadInWord } from "../draft/formats/word/left-out";
import { isOpenDocument, isWordProcessorFile, LARGEST_WORD_FILE } from "../draft/formats/word/package";
import { locateInWord, numberedInWord } from "../draft/formats/word/places";
import { type Location, lineLocator, readable, withMarginNumber } from "../draft/places/location";
import { formatOfFile } from "../draft/read";
import { type FromFile, ParsedDraft } from "../draft/snapshot";
import { messageOf, UserError } from "../errors";
import type { DraftFormat } from "../law/types";
import { NOT_READ } from "../messages/checks/unread";
import { isRecognised, scannedPages } from "../report/recognised";
import { decodeText } from "../text/decode";
import type { Locale, Span } from "../text/types";
import { asOf, cantonOf, type Options, oneOf } from "./options";
import { emit, progressBar } from "./progress";

const FORMATS: readonly DraftFormat[] = ["markdown", "latex", "typst", "plaintext"];
const LARGEST_TEXT = 20e6;
const CAUSES: Record<string, string> = {
  ENOENT: "it does not exist. Check its name, and put a name with spaces in quotation marks",
  EISDIR: "it is a folder. Name one file in it",
  EACCES: "you have no permission to read it. Ask its owner for a copy",
  EBUSY: "another program has locked it. Close it there",
};

/** A draft on disk: text in one of the formats, or a Word file or a PDF, which is read as plain text. */
export interface DraftFile {
  path: string;
  text: string;
  format: DraftFormat;
  word?: WordDocument | OdtDocument;
  pdf?: PdfDocument;
  parse(acts: ActTable): ParsedDraft;
  locate(offset: number): Location;
}

export async function readDraftFile(path: string, options: Options): Promise<DraftFile> {
  const chosen = oneOf("format", options.format ?? formatOfFile(path), FORMATS);
  const canton = cantonOf(options);
  const day = asOf(options);
  const content = await contentOf(path);
  const [text, document] = typeof content === "string" ? [content, undefined] : [content.text, content];
  const [pdf, word] = document && "pages" in document ? [document, undefined] : [undefined, document];
  const format = document ? "plaintext" : chosen;
  const stated = day ? undefined : statedDay(text, format);
  if (stated && !stated.day)
    throw new UserError(`${path}: "as-of" must be a day such as 2024-12-01, not "${stated.written}".`, "draft-file");
  const carried = (acts: ActTable): FromFile | undefined =>
    pdf
      ? { notes: pdf.footnotes, lacking: pdf.unread, numbered: pdf.numbered }
      : word && { notes: word.footnotes, lacking: unreadInWord(word, acts), numbered: numberedInWord(word) };
  let parsed: ParsedDraft | undefined;
  let inText: DraftFile["locate"] | undefined;
  const parse = (acts: ActTable): ParsedDraft => {
    parsed = new ParsedDraft(text, format, acts.inCanton(canton), undefined, carried(acts)).on(day);
    return parsed;
  };
  const placeOf = (offset: number): Location => {
    if (pdf) return locateInPdf(pdf, offset);
    if (word) return locateInWord(word, offset);
    inText ??= lineLocator(text);
    return inText(offset);
  };
  const locate = (offset: number): Location =>
    withMarginNumber(placeOf(offset), (parsed ?? parse(BUILT_IN_ACTS)).marginNumbers.at(offset)?.label);
  return { path, text, format, word, pdf, parse, locate };
}

/** Where a span stands. For a Word file or a PDF, whose offsets point into no file, also what it says. */
export function placeFields(file: DraftFile, { start, end }: Span): object {
  const { name, fields, page = null, marginNumber = null } = file.locate(start);
  const place = { page, marginNumber: /^\d+$/.test(marginNumber ?? "") ? Number(marginNumber) : marginNumber };
  if (!file.word && !file.pdf) return place;
  const recognised = isRecognised(file.pdf, { start, end }) || undefined;
  return { ...place, location: name("en"), ...fields, text: readable(file.text.slice(start, end)), recognised };
}

/** A sentence for each page that was not read, or only recognised. */
export function remarksOnPages({ pdf }: DraftFile, locale: Locale): string[] {
  const unread = pdf?.unread.filter(({ reason }) => reason !== "left-out") ?? [];
  return [...unread.map(({ reason, words }) => NOT_READ[locale][reason](words)), ...scannedPages(pdf, locale)];
}

/** For the commands that give no findings. */
export function nameUnreadPages(file: DraftFile, locale: Locale = "en"): void {
  for (const message of remarksOnPages(file, locale))
    if (!emit({ event: "incomplete", message })) console.error(`consid: ${file.path}: ${message}`);
}

async function contentOf(path: string): Promise<string | WordDocument | OdtDocument | PdfDocument> {
  const tooLarge = (limit: number): UserError =>
    new UserError(`it is larger than ${limit / 1e6} MB. Split it`, "too-large");
  const progress = progressBar();
  const onPage = (done: number, total: number): void => progress("Recognising", done, total);
  let bytes: Buffer;
  try {
    const { size } = statSync(path);
    if (isPdf(path, Buffer.of())) {
      if (size > LARGEST_PDF) throw tooLarge(LARGEST_PDF);
    } else if (size > LARGEST_WORD_FILE)
      throw tooLarge(isWordProcessorFile(path, Buffer.of()) ? LARGEST_WORD_FILE : LARGEST_TEXT);
    bytes = readFileSync(path);
    if (isPdf(path, bytes)) return { ...layOut(await withScans(bytes, await readPages(bytes), onPage)), bytes };
    if (isOpenDocument(bytes)) return readOdt(bytes);
    if (isWordProcessorFile(path, bytes)) return readWord(bytes);
    if (bytes.length > LARGEST_TEXT) throw tooLarge(LARGEST_TEXT);
  } catch (error) {
    const cause = CAUSES[String((error as NodeJS.ErrnoException).code)] ?? messageOf(error);
    throw new UserError(
      `Cannot read ${path}: ${cause.replace(/\p{Cc}/gu, " ")}.`,
      error instanceof UserError && error.code !== "input" ? error.code : "draft-file",
    );
  }
  const text = decodeText(bytes);
  if (text.includes("\0")) {
    throw new UserError(
      `${path} is not text: it has NUL bytes. Save it as .docx, or as Markdown, LaTeX, Typst or plain text in UTF-8.`,
      "draft-file",
    );
  }
  return text;
}
