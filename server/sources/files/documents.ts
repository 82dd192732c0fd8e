// The words of a ruling that she has as a PDF or from a word processor.
import { readOdt } from "../../draft/formats/odt/document";
import { layOut } from "../../draft/formats/pdf/layout/layout";
import { isPdf, readPages } from "../../draft/formats/pdf/read";
import { readWord } from "../../draft/formats/word/document";
import { isOpenDocument } from "../../draft/formats/word/package";
import { UserError } from "../../errors";

/** With the numbers that the typesetter has put before its paragraphs. Its errors complete "Cannot read FILE: …". */
export async function textOfDocument(file: string, bytes: Buffer): Promise<string> {
  if (!isPdf(file, bytes)) {
    const { text, paragraphs } = isOpenDocument(bytes) ? readOdt(bytes) : readWord(bytes);
    const body = paragraphs.filter(({ place }) => !place.anchor);
    return body.map(({ start, end, number }) => `${number?.label ?? ""} ${text.slice(start, end)}`).join("\n\n");
  }
  const pages = await readPages(bytes);
  // A library's text is quoted and checked against, so it takes no gap and no misread word.
  const poor = pages.find(({ unread, runs }) => unread || runs.some(({ confidence }) => confidence !== undefined));
  if (poor) throw new UserError(`page ${poor.number} is a scan or damaged. Ask the court for its own PDF`);
  const { text, numbered } = layOut(pages);
  const inMargin = numbered.filter(({ start, label }) => !text.startsWith(label, start));
  const starts = [0, ...inMargin.map(({ start }) => start)];
  const labels = ["", ...inMargin.map(({ label }) => `${label} `)];
  return starts.map((start, at) => labels[at] + text.slice(start, starts[at + 1])).join("");
}
