import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, UserError } from "../../errors";
import { SUPREME_COURT } from "../../law/ruling-id";
import type { LawRecord, RulingRecord } from "../../library/types";
import { decodeText } from "../../text/decode";
import { textOfHtml } from "../rulings/html";
import { splitRulings } from "../rulings/split";

const READ = /\.(?:x?html?|php|te?xt)$/i;
const DOCUMENT = /\.(?:pdf|docx|odt)$/i;
/** What else a ruling gets saved as. These are not read, and she is told so. */
const NOT_READ = /\.(?:doc|rtfd?|pages|mht|mhtml|webarchive)$/i;
/** What is left of an umlaut or an accent once a program has saved it in the wrong encoding. */
const DAMAGED_LETTER = /\ufffd|Ã[¤¶¼©¨]/g;
/** The longest rulings have less than 1 MB. */
const LARGEST_FILE = 20_000_000;

/** Whether a file's name is that of a saved page, a text or a document, and not of the import format. */
export function isOwnFile(name: string): boolean {
  return READ.test(name) || DOCUMENT.test(name) || NOT_READ.test(name);
}

/** The rulings in a saved page or text, or else one record that says why it was skipped. */
export async function readOwnFile(file: string): Promise<LawRecord[]> {
  try {
    return (await rulingsIn(file)).map((ruling) => {
      // It may be her own case's, with its names. This address keeps it from a reader elsewhere.
      const isPrivate = !ruling.bge && (DOCUMENT.test(file) || ruling.court !== SUPREME_COURT);
      return { origin: file, ruling: isPrivate ? { ...ruling, url: pathToFileURL(file).href } : ruling };
    });
  } catch (error) {
    if (error instanceof UserError) return [{ origin: file, skipped: error.message }];
    if (error instanceof Error && "syscall" in error)
      return [{ origin: file, skipped: `The file cannot be read (${messageOf(error)}).` }];
    throw error;
  }
}

async function rulingsIn(file: string): Promise<RulingRecord[]> {
  if (NOT_READ.test(file)) {
    throw new UserError(
      `A ${extname(file).toLowerCase()} file is not read. Save the ruling as PDF, .docx or HTML, or paste its text into a .txt file.`,
    );
  }
  if ((await stat(file)).size > LARGEST_FILE)
    throw new UserError(`The file is larger than ${LARGEST_FILE / 1e6} MB, which no ruling is.`);
  const bytes = await readFile(file);
  if (DOCUMENT.test(file)) {
    const { textOfDocument } = await import("./documents");
    const text = await textOfDocument(file, bytes).catch((error) => {
      throw new UserError(`The file cannot be read: ${messageOf(error)}.`);
    });
    return splitRulings(text);
  }
  const content = decodeText(bytes);
  if (!content.trim()) throw new UserError("The file is empty.");
  if (content.includes("\0") || /^(?:%PDF|\{\\rtf)/.test(content))
    throw new UserError("The file is neither plain text nor HTML. Save it as plain text in UTF-8.");
  if ((content.match(DAMAGED_LETTER)?.length ?? 0) > 3)
    throw new UserError("The file's umlauts and accents are damaged. Save or copy the ruling again, as UTF-8.");
  const rulings = splitRulings(/<(?:html|body|div|p|br)[\s/>]/i.test(content) ? textOfHtml(content) : content);
  // A BGE's text does not show its end, but its page does.
  if (/<body[\s>]/i.test(content) && !/<\/body>/i.test(content)) rulings[rulings.length - 1].cutOff ??= true;
  return rulings;
}
