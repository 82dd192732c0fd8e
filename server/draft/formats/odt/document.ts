import { UserError } from "../../../errors";
import { INVISIBLE } from "../../../text/clean";
import type { Span } from "../../../text/types";
import { OBJECT } from "../mask";
import { AUTHOR, Flow, type FlowText, openingOf, type Place } from "../word/flow";
import type { Look } from "../word/looks";
import { damaged, encrypted, Package, type Part } from "../word/package";
import { asSeen } from "../word/runs";
import { child, descendants, type Element } from "../word/xml";
import { type Level, Lists } from "./lists";
import { lookOf, nameOf, PLAIN, Styles } from "./styles";

/** A stretch of the body's text, and of `content.xml`. */
export interface Piece extends Span {
  source: Span;
  /** Where it is text between two tags, which may be cut. Anything else is an element. */
  words?: string;
}

export interface OdtDocument extends FlowText {
  package: Package;
  content: Part;
  pieces: Piece[];
  /** Consid's comments of an earlier check. */
  earlier: { start: number; words: string }[];
}

/** What is not printed. Deleted text stands apart in `tracked-changes`, so the rest reads as if all were accepted. */
const UNPRINTED = /^(?:tracked-changes|forms|number|ruby-text|title|desc|script|binary-data)$|-(?:decls|source)$/;
const DRAWINGS = /^(?:frame|custom-shape|rect|ellipse|circle|polygon|path|line|caption|connector|g|control)$/;
const SIGNS: Readonly<Record<string, string>> = { tab: "\t", "line-break": "\n", s: " " };
/** Fields and other elements that are one stretch of text, into which nothing can be put. */
const isWhole = ({ name }: Element): boolean => !/^(?:p|h|span|a|meta|ruby|ruby-base)$/.test(name);

/** Reads an .odt as if all tracked changes were accepted. */
export function readOdt(bytes: Buffer): OdtDocument {
  const file = new Package(bytes);
  const manifest = file.part("META-INF/manifest.xml")?.root.children ?? [];
  if (manifest.some((entry) => child(entry, "encryption-data"))) throw encrypted(file.program);
  const content = file.part("content.xml");
  if (!content) throw damaged("content.xml is missing", file.program);
  const body = child(content.root, "body", "text");
  if (!body) throw new UserError("it is an OpenDocument file, but no text. Copy its text into an .odt or a .docx");
  return new Reader(file, content).read(body);
}

/** The body, a note, a text box, a header or a footer, and how its text looks at this point. */
interface Story {
  place?: Place;
  look: Look;
}

class Reader {
  private readonly flow = new Flow();
  private readonly pieces: Piece[] = [];
  private readonly earlier: OdtDocument["earlier"] = [];
  private readonly common: Element | undefined;
  private styles: Styles;
  private readonly lists: Lists;

  constructor(
    private readonly file: Package,
    private readonly content: Part,
  ) {
    this.common = file.part("styles.xml")?.root;
    this.styles = new Styles(this.common, content.root);
    this.lists = new Lists(this.styles);
  }

  read(body: Element): OdtDocument {
    const { flow, pieces, earlier, content } = this;
    this.readBlocks(body, { look: PLAIN });
    const anchor = openingOf({ ...flow.done, pieces });
    // The automatic styles of the two parts share their names.
    this.styles = new Styles(this.common);
    for (const page of child(this.common, "master-styles")?.children ?? [])
      for (const part of page.children) {
        const margin = (["header", "footer"] as const).find((each) => part.name.startsWith(each));
        if (margin && part.attributes.display !== "false")
          this.readBlocks(part, { look: PLAIN, place: { paragraph: 1, margin, anchor } });
      }
    return { ...flow.done, package: this.file, content, pieces, earlier };
  }

  private readBlocks(parent: Element, story: Story, level?: Level): void {
    let isFirst = parent.name === "list-item" || parent.name === "numbered-paragraph";
    for (const element of parent.children) {
      const { name, attributes } = element;
      if (UNPRINTED.test(name)) continue;
      if (name === "p" || name === "h")
        this.readParagraph(element, story, isFirst && level ? [parent, level] : undefined);
      else if (name === "list" || name === "numbered-paragraph")
        this.readBlocks(element, story, this.lists.open(element, level));
      else if (DRAWINGS.test(name)) {
        this.carryDrawing(element, story, this.flow.add(INVISIBLE));
        this.flow.endParagraph(story.place);
      } else {
        const isHidden = name === "section" && attributes.display === "none";
        this.readBlocks(element, isHidden ? { ...story, look: { ...story.look, hidden: true } } : story, level);
      }
      isFirst &&= name === "soft-page-break";
    }
  }

  private readParagraph(paragraph: Element, story: Story, item?: [Element, Level]): void {
    const styles = this.styles.lineage("paragraph", paragraph.attributes["style-name"]);
    const listStyle = styles.map(({ attributes }) => attributes["list-style-name"]).find(Boolean);
    const number = item && this.lists.next(...item, listStyle);
    this.flow.role = { number, isHeading: paragraph.name === "h", styles: styles.map(nameOf) };
    const look = lookOf(styles, story.look);
    const isHidden = story.look.hidden || child(paragraph, "hidden-paragraph")?.attributes["is-hidden"] === "true";
    this.readInline(paragraph, { ...story, look: { ...look, hidden: look.hidden || isHidden } });
    this.flow.endParagraph(story.place);
  }

  private readInline(parent: Element, story: Story): void {
    let [read, start] = [0, parent.contentStart];
    for (const element of [...parent.children, undefined]) {
      const words = parent.text.slice(read, element?.textBefore);
      const end = element?.start ?? this.content.source.lastIndexOf("<", parent.end - 1);
      if (words !== "") this.add(asSeen(words).replaceAll("\t", " "), story, { start, end }, words);
      if (!element) return;
      this.readElement(element, story);
      [read, start] = [element.textBefore, element.end];
    }
  }

  private readElement(element: Element, story: Story): void {
    const { name, attributes } = element;
    const { flow } = this;
    if (Object.hasOwn(SIGNS, name)) this.add(SIGNS[name], story, element);
    else if (name === "annotation") this.noteComment(element, story);
    else if (name === "note") this.carryNote(element, story);
    else if (DRAWINGS.test(name)) this.carryDrawing(element, story, this.add(INVISIBLE, story, element));
    else if (name === "number" || name === "ruby-text" || name === "script") return;
    else if (!isWhole(element) || element.children.length > 0) {
      const look = lookOf(this.styles.lineage("text", attributes["style-name"]), story.look);
      this.readInline(element, { ...story, look: { ...look, hidden: look.hidden || story.look.hidden } });
    } else if (element.text !== "") {
      if (name === "sequence") flow.count(element.text);
      const hidden = story.look.hidden || attributes["is-hidden"] === "true" || attributes.display === "none";
      const isNoteMark = story.look.isNoteMark || name === "note-ref";
      this.add(asSeen(element.text), { ...story, look: { ...story.look, hidden, isNoteMark } }, element);
    }
  }

  private add(seen: string, { look, place }: Story, { start, end }: Span, words?: string): Span {
    const span = look.hidden ? this.flow.add(INVISIBLE.repeat(seen.length)) : this.flow.add(seen, look);
    if (look.hidden) this.flow.leaveOut("hidden", seen, span);
    if (!place) this.pieces.push({ ...span, source: { start, end }, words });
    return span;
  }

  private noteComment(comment: Element, story: Story): void {
    const words = wordsIn(comment);
    if (child(comment, "creator")?.text === AUTHOR) this.earlier.push({ start: this.flow.add("").start, words });
    else this.flow.leaveOut("comment", words, this.add(INVISIBLE, story, comment));
  }

  private carryNote(note: Element, story: Story): void {
    const mark = this.add(INVISIBLE, story, note);
    const kind = note.attributes["note-class"] === "endnote" ? "endnote" : "footnote";
    const label = child(note, "note-citation")?.text.trim().slice(0, 10) || "*";
    const body = child(note, "note-body");
    const look = { ...PLAIN, hidden: story.look.hidden };
    if (body) this.flow.carryNote({ kind, label }, mark, (place) => this.readBlocks(body, { place, look }));
  }

  private carryDrawing(drawing: Element, story: Story, anchor: Span): void {
    const look = { ...PLAIN, hidden: story.look.hidden };
    this.flow.carryBox(anchor, (place) => this.readBlocks(drawing, { place, look }));
    if (drawing.children.some(({ name }) => name === "object" || name === "object-ole"))
      this.flow.leaveOut("document", drawing.attributes.name ?? "OLE", this.add(OBJECT, story, drawing));
  }
}

/** The paragraphs of a comment, without regard to formatting. */
function wordsIn(comment: Element): string {
  const inOrder = ({ name, text, children }: Element): string =>
    children
      .map((each, at) => text.slice(children[at - 1]?.textBefore ?? 0, each.textBefore) + inOrder(each))
      .join("") + (Object.hasOwn(SIGNS, name) ? " " : text.slice(children.at(-1)?.textBefore ?? 0));
  return [...descendants(comment)]
    .filter(({ name }) => name === "p")
    .map(inOrder)
    .join("\n");
}
