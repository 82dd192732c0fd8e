import type { OdtDocument, Piece } from "../draft/formats/odt/document";
import { AUTHOR } from "../draft/formats/word/flow";
import { escapeXml, type Splice, spliced } from "../draft/formats/word/xml";
import { pack, writeZip } from "../draft/formats/word/zip";
import { type Comment, localTime, placed } from "./anchors";

/** Declared on each mark, since the file may lack them or give them other prefixes. */
const OFFICE = 'xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"';
const OTHERS =
  'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" xmlns:dc="http://purl.org/dc/elements/1.1/"';

interface Mark {
  offset: number;
  opens: boolean;
  xml: string;
}

/** A copy of the file with further comments. Only the text in which one starts or ends is written anew. */
export function withOdtComments(document: OdtDocument, comments: Comment[], date = new Date()): Buffer {
  const { content } = document;
  const earlier = new Set(document.earlier.map(({ start, words }) => `${start} ${escapeXml(words)}`));
  const marks = new Map<Piece, Mark[]>();
  const mark = (piece: Piece, own: Mark): unknown => marks.get(piece)?.push(own) ?? marks.set(piece, [own]);
  for (const [index, { first, last, start, end, paragraphs }] of placed(document, comments).entries()) {
    if (earlier.has(`${first.words ? start : first.start} ${escapeXml(paragraphs.join("\n"))}`)) continue;
    const name = `${OFFICE} office:name="${AUTHOR}_${date.getTime()}_${index}"`;
    const text = paragraphs.map((each) => `<text:p>${escapeXml(each)}</text:p>`).join("");
    const head = `<dc:creator>${AUTHOR}</dc:creator><dc:date>${localTime(date)}</dc:date>`;
    const xml = `<office:annotation ${OTHERS} ${name}>${head}${text}</office:annotation>`;
    mark(first, { offset: start, opens: true, xml });
    mark(last, { offset: end, opens: false, xml: `<office:annotation-end ${name}/>` });
  }
  const source = spliced(content.source, [...marks].flatMap(splicesOf));
  const { entries } = document.package;
  return writeZip(
    entries.map((entry) => (entry.name === content.name ? pack(entry.name, Buffer.from(source)) : entry)),
  );
}

function splicesOf([{ start, source, words }, marks]: [Piece, Mark[]]): Splice[] {
  marks.sort((a, b) => a.offset - b.offset || Number(a.opens) - Number(b.opens));
  if (words === undefined)
    return marks.map(({ opens, xml }) => ({
      start: source[opens ? "start" : "end"],
      end: source[opens ? "start" : "end"],
      xml,
    }));
  const cuts = [0, ...marks.map(({ offset }) => offset - start)];
  const parts = cuts.map((cut, at) => escapeXml(words.slice(cut, cuts[at + 1])) + (marks[at]?.xml ?? ""));
  return [{ ...source, xml: parts.join("") }];
}
