import { posix } from "node:path";
import type { Piece, WordDocument } from "../draft/formats/word/document";
import { AUTHOR } from "../draft/formats/word/flow";
import { damaged, type Part, relationshipsOf, type WordPackage } from "../draft/formats/word/package";
import {
  appended,
  child,
  descendants,
  type Element,
  escapeXml,
  parseXml,
  type Splice,
  spliced,
  WORD_NAMESPACE,
} from "../draft/formats/word/xml";
import { pack, writeZip } from "../draft/formats/word/zip";
import { type Comment, localTime, placed } from "./anchors";

/** Markup that goes into the text at an offset, on the edge of a piece or inside it. */
interface Mark {
  piece: Piece;
  offset: number;
  opens: boolean;
  xml: string;
}

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const CONTENT_TYPES = "[Content_Types].xml";
const COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships";
const COMMENTS_RELATIONSHIP = {
  transitional: "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments",
  strict: "http://purl.oclc.org/ooxml/officeDocument/relationships/comments",
};

/** A copy of the file with further comments. Only the runs in which one starts or ends are written anew. */
export function withComments(document: WordDocument, comments: Comment[], date = new Date()): Buffer {
  const file = document.package;
  const { main } = file;
  const dialect = main.source.slice(0, main.root.contentStart).includes(WORD_NAMESPACE.strict)
    ? "strict"
    : "transitional";
  const declared = ` xmlns:w="${WORD_NAMESPACE[dialect]}"`;
  const name = file.target(main.name, "comments") ?? posix.join(posix.dirname(main.name), "comments.xml");
  const list = file.part(name) ?? newPart(name, `<w:comments${declared}/>`);
  const notes = ["footnotes", "endnotes"].flatMap((kind) => file.related(main.name, kind) ?? []);
  const ids = freeIds([main, list, ...notes]);
  const earlier = earlierComments(document, list);

  const marks: Mark[] = [];
  let added = "";
  for (const comment of placed(document, comments)) {
    const { first, last, start, end } = comment;
    if (earlier.has(keyOf(first.sealed ? undefined : start, comment.paragraphs.join("")))) continue;
    const id = ids.next().value;
    const w = main.root.tag.startsWith("w:") ? "" : declared;
    const reference = `<w:r${w}><w:commentReference w:id="${id}"/></w:r>`;
    marks.push(
      { piece: first, offset: start, opens: true, xml: `<w:commentRangeStart${w} w:id="${id}"/>` },
      { piece: last, offset: end, opens: false, xml: `<w:commentRangeEnd${w} w:id="${id}"/>${reference}` },
    );
    added += commentXml(comment, id, date, list.root.tag.startsWith("w:") ? "" : declared);
  }
  if (added === "") return writeZip(file.entries);

  const changed = new Map([
    [main.name, spliced(main.source, splicesOf(marks, main.source))],
    [list.name, appended(list.source, list.root, added)],
    ...registration(file, list.name, COMMENTS_RELATIONSHIP[dialect]),
  ]);
  const entries = new Map(file.entries.map((entry) => [entry.name, entry]));
  for (const [part, source] of changed) entries.set(part, pack(part, Buffer.from(source)));
  return writeZip([...entries.values()]);
}

function newPart(name: string, xml: string): Part {
  return { name, source: DECLARATION + xml, root: parseXml(DECLARATION + xml) };
}

/** Comments share their ids with bookmarks and tracked changes. */
function* freeIds(parts: Part[]): Generator<number, never> {
  const taken = new Set<number>();
  for (const { root } of parts) for (const { attributes } of descendants(root)) taken.add(Number(attributes.id));
  for (let id = 1; ; id++) if (!taken.has(id)) yield id;
}

const keyOf = (start: number | undefined, text: string): string => `${start} ${escapeXml(text)}`;

/** Those of an earlier check, so that checking the copy does not repeat them. */
function earlierComments({ commentStarts }: WordDocument, list: Part): Set<string> {
  const own = list.root.children.filter(({ attributes }) => attributes.author === AUTHOR);
  return new Set(
    own.flatMap((comment) => {
      const text = [...descendants(comment)].map((each) => (each.name === "w:t" ? each.text : "")).join("");
      return [keyOf(commentStarts.get(comment.attributes.id), text), keyOf(undefined, text)];
    }),
  );
}

function splicesOf(marks: Mark[], source: string): Splice[] {
  const splices: Splice[] = [];
  const byRun = new Map<Element, Mark[]>();
  for (const mark of marks.toSorted((a, b) => a.offset - b.offset || Number(a.opens) - Number(b.opens))) {
    const { sealed, run } = mark.piece;
    const edge = mark.opens ? sealed?.start : sealed?.end;
    if (edge !== undefined) splices.push({ start: edge, end: edge, xml: mark.xml });
    else if (byRun.has(run)) byRun.get(run)?.push(mark);
    else byRun.set(run, [mark]);
  }
  for (const [run, own] of byRun) splices.push({ start: run.start, end: run.end, xml: cutRun(run, own, source) });
  return splices;
}

/** The run as several with the same formatting, and the marks between them. */
function cutRun(run: Element, marks: Mark[], source: string): string {
  const written = (element?: Element): string => (element ? source.slice(element.start, element.end) : "");
  const properties = child(run, "w:rPr");
  let [xml, content] = ["", ""];
  const cut = (between: string): void => {
    if (content) xml += `${source.slice(run.start, run.contentStart)}${written(properties)}${content}</${run.tag}>`;
    xml += between;
    content = "";
  };
  for (const node of run.children) {
    if (node === properties) continue;
    const own = marks.filter(({ piece }) => piece.node === node);
    const length = node.name === "w:t" ? node.text.length : 1;
    const add = (from: number, to: number): void => {
      if (own.length === 0 || (to > from && node.name !== "w:t")) content += written(node);
      else if (to > from)
        content += `<${node.tag} xml:space="preserve">${escapeXml(node.text.slice(from, to))}</${node.tag}>`;
    };
    let copied = 0;
    for (const { piece, offset, xml } of own) {
      const at = Math.min(offset - piece.start, length);
      add(copied, at);
      cut(xml);
      copied = at;
    }
    add(copied, length);
  }
  cut("");
  return xml;
}

function commentXml({ paragraphs }: Comment, id: number, date: Date, declared: string): string {
  const content = paragraphs.map((text, index) => {
    const anchor = index === 0 ? "<w:r><w:annotationRef/></w:r>" : "";
    return `<w:p>${anchor}<w:r><w:t xml:space="preserve">${escapeXml(text)}</w:t></w:r></w:p>`;
  });
  // Word reads this date as local time, in spite of its Z.
  const attributes = `w:id="${id}" w:author="${AUTHOR}" w:date="${localTime(date)}Z" w:initials="C"`;
  return `<w:comment${declared} ${attributes}>${content.join("")}</w:comment>`;
}

/** The parts that must change so that Word finds the comments. */
function registration(file: WordPackage, name: string, relationship: string): [name: string, source: string][] {
  const changed: [string, string][] = [];
  const add = ({ name, source, root }: Part, tag: string, attributes: string): void => {
    const prefix = root.tag.slice(0, root.tag.indexOf(":") + 1);
    changed.push([name, appended(source, root, `<${prefix}${tag} ${attributes}/>`)]);
  };
  const types = file.part(CONTENT_TYPES);
  if (!types) throw damaged(`${CONTENT_TYPES} is missing`);
  if (!types.root.children.some(({ attributes }) => attributes.PartName?.toLowerCase() === `/${name.toLowerCase()}`))
    add(types, "Override", `PartName="/${escapeXml(name)}" ContentType="${COMMENTS_TYPE}"`);
  if (file.target(file.main.name, "comments")) return changed;

  const linksName = relationshipsOf(file.main.name);
  const links = file.part(linksName) ?? newPart(linksName, `<Relationships xmlns="${RELATIONSHIPS}"/>`);
  const taken = new Set(links.root.children.map(({ attributes }) => attributes.Id));
  let number = 1;
  while (taken.has(`rId${number}`)) number++;
  add(links, "Relationship", `Id="rId${number}" Type="${relationship}" Target="${escapeXml(posix.basename(name))}"`);
  return changed;
}
