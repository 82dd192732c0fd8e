import { posix } from "node:path";
import { INVISIBLE } from "../../../text/clean";
import type { Span } from "../../../text/types";
import { OBJECT } from "../mask";
import { contentsOf, textOf } from "./drawings";
import { Fields } from "./fields";
import { AUTHOR, Flow, type FlowText, type NoteKind, openingOf, type Place } from "./flow";
import { isOn, Looks } from "./looks";
import { Numbering } from "./numbering";
import { damaged, type Part, WordPackage } from "./package";
import { accepted, runsOn, wordsOf } from "./runs";
import { nameOf, Styles } from "./styles";
import { child, type Element } from "./xml";

/** The text that one child of a run in the body gives. */
export interface Piece extends Span {
  run: Element;
  node: Element;
  /** An element around the run that must not be cut, such as a content control for plain text. */
  sealed?: Element;
}

export interface WordDocument extends FlowText {
  package: WordPackage;
  pieces: Piece[];
  /** Where the ranges of its comments start, by their ids. */
  commentStarts: Map<string, number>;
}

const NOTE_KINDS: readonly NoteKind[] = ["footnote", "endnote"];
const SEALED_CONTROLS = ["w:text", "w:dropDownList", "w:comboBox", "w:date", "w:dataBinding"];

/** Reads a .docx as if all tracked changes were accepted. */
export function readWord(bytes: Buffer): WordDocument {
  return new Reader(new WordPackage(bytes)).read();
}

/** The body, a note, a text box, a header or a footer. */
interface Story {
  part: Part;
  /** Undefined for the body, whose paragraphs each get their own. */
  place?: Place;
}

class Reader {
  private readonly flow = new Flow();
  private readonly pieces: Piece[] = [];
  private readonly commentStarts = new Map<string, number>();
  private readonly styles: Styles;
  private readonly numbering: Numbering;
  private readonly looks: Looks;
  private readonly fields = new Fields();
  private readonly notes = new Map<string, { part: Part; note: Element }>();
  /** The words of other people's comments, by their ids. */
  private readonly remarks = new Map<string, string>();
  private readonly margins = new Map<Part, Place["margin"]>();
  /** A section's settings stand at its end, so its notes are numbered only then. */
  private unnumbered: NonNullable<Place["note"]>[] = [];
  private readonly nextNumber: Partial<Record<NoteKind, number>> = {};

  constructor(private readonly file: WordPackage) {
    this.styles = new Styles(file.related(file.main.name, "styles")?.root);
    this.looks = new Looks(this.styles);
    this.numbering = new Numbering(file.related(file.main.name, "numbering")?.root, this.styles);
    for (const kind of NOTE_KINDS) {
      const part = file.related(file.main.name, `${kind}s`) ?? file.part(`word/${kind}s.xml`);
      if (part) for (const note of part.root.children) this.notes.set(`${kind} ${note.attributes.id}`, { part, note });
    }
    for (const comment of file.related(file.main.name, "comments")?.root.children ?? [])
      if (comment.attributes.author !== AUTHOR) this.remarks.set(comment.attributes.id, textOf(comment).join("\n"));
  }

  read(): WordDocument {
    const { main } = this.file;
    const body = child(main.root, "w:body");
    if (body) this.readStory(body, { part: main });
    this.endSection(child(body, "w:sectPr"));
    const { flow, pieces, commentStarts } = this;
    const anchor = openingOf({ ...flow.done, pieces });
    for (const [part, margin] of this.margins)
      this.readStory(part.root, { part, place: { paragraph: 1, margin, anchor } });
    return { ...flow.done, package: this.file, pieces, commentStarts };
  }

  private readStory(element: Element, story: Story): void {
    this.fields.add(element);
    this.walk(element, story);
    this.flow.endParagraph(story.place);
  }

  private walk(parent: Element, story: Story, sealed?: Element, paragraph?: { style?: string }): void {
    for (const element of accepted(parent)) {
      const { name, attributes } = element;
      this.flow.count(this.fields.numbers.get(element));
      if (name === "w:r") this.readRun(element, story, sealed, paragraph?.style);
      else if (name === "w:p") {
        this.walk(element, story, undefined, { style: child(element, "w:pPr", "w:pStyle")?.attributes.val });
        if (runsOn(element)) continue;
        this.noteRole(element);
        this.flow.endParagraph(story.place);
        const section = child(element, "w:pPr", "w:sectPr");
        if (section) this.endSection(section);
      } else if (name === "w:tc") {
        this.flow.endParagraph(story.place);
        this.walk(element, story);
        this.flow.endParagraph(story.place);
      } else if (name === "w:commentRangeStart") this.commentStarts.set(attributes.id, this.flow.add("").start);
      else if (name === "oMath") this.carryLabels(textOf(element), this.flow.add(OBJECT));
      else if (name === "w:altChunk" || name === "w:subDoc") {
        const target = this.file.linkTarget(story.part.name, attributes.id);
        this.flow.leaveOut("document", posix.basename(target ?? element.tag), this.flow.add(OBJECT));
        if (!paragraph) this.flow.endParagraph(story.place);
      } else this.walk(element, story, sealed ?? (paragraph && isSealed(element) ? element : undefined), paragraph);
    }
  }

  private noteRole(paragraph: Element): void {
    const { flow, styles } = this;
    // Word passes over a paragraph that is hidden with its mark.
    const vanish = child(paragraph, "w:pPr", "w:rPr", "w:vanish");
    const isShown = !vanish || !isOn(vanish.attributes.val ?? "1");
    flow.role = {
      number: (isShown ? this.numbering.next(paragraph) : undefined) ?? flow.role.number,
      isHeading: styles.isHeading(paragraph),
      styles: styles.ofParagraph(paragraph).map(nameOf),
    };
  }

  private readRun(run: Element, story: Story, sealed: Element | undefined, style: string | undefined): void {
    const { fields } = this;
    const look = this.looks.of(run, style);
    for (const node of run.children) {
      if (!look.hidden) this.flow.count(fields.numbers.get(node));
      if (fields.code.has(node)) continue;
      const remark = node.name === "w:commentReference" ? this.remarks.get(node.attributes.id) : undefined;
      const code = fields.unresolved.get(node);
      const words = remark || code ? INVISIBLE : (fields.words.get(node) ?? wordsOf(node));
      if (words === "") continue;
      const isNoteMark = look.isNoteMark || fields.noteNumbers.has(node);
      const span = look.hidden
        ? this.flow.add(INVISIBLE.repeat(words.length))
        : this.flow.add(words, remark || code ? undefined : { ...look, isNoteMark });
      if (!story.place) this.pieces.push({ ...span, run, node, sealed });
      const kind = NOTE_KINDS.find((each) => node.name === `w:${each}Reference`);
      if (remark) this.flow.leaveOut("comment", remark, span);
      else if (code) this.flow.leaveOut("field", code, span);
      else if (look.hidden) {
        const within = kind ? this.notes.get(`${kind} ${node.attributes.id}`)?.note : node;
        this.flow.leaveOut("hidden", within && words === INVISIBLE ? textOf(within).join("\n") : words, span);
      } else if (kind) this.carryNote(kind, node, run, span);
      else if (node.children.length > 0) this.carryDrawing(node, story, span);
    }
  }

  private carryDrawing(node: Element, story: Story, anchor: Span): void {
    const { part } = story;
    const { boxes, labels, embedded } = contentsOf(node, (id) => this.file.linked(part.name, id)?.root);
    for (const box of boxes) this.flow.carryBox(anchor, (place) => this.readStory(box, { part, place }));
    this.carryLabels(labels, anchor);
    if (embedded) this.flow.leaveOut("document", embedded, anchor);
  }

  /** The words of a chart or a formula are read like a text box. */
  private carryLabels(labels: string[], anchor: Span): void {
    for (const label of labels)
      this.flow.carryBox(anchor, (place) => {
        this.flow.add(label);
        this.flow.endParagraph(place);
      });
  }

  private carryNote(kind: NoteKind, reference: Element, run: Element, mark: Span): void {
    const key = `${kind} ${reference.attributes.id}`;
    const found = this.notes.get(key);
    if (!found) throw damaged(`the text of a ${kind} is missing`);
    const { part, note: content } = found;
    if (content.children.length === 0) return;
    // A note is read once, even if it is referred to again, or by itself.
    this.notes.set(key, { part, note: { ...content, children: [] } });
    const note = { kind, label: "*" };
    if (!isOn(reference.attributes.customMarkFollows)) this.unnumbered.push(note);
    else note.label = run.children[run.children.indexOf(reference) + 1]?.text.trim().slice(0, 10) || "*";
    this.flow.carryNote(note, mark, (place, host) => {
      if (host.note) throw damaged("one note stands in another");
      this.readStory(content, { part, place });
    });
  }

  private endSection(section: Element | undefined): void {
    for (const { name, attributes } of section?.children ?? []) {
      const margin = (["header", "footer"] as const).find((each) => name === `w:${each}Reference`);
      const part = margin && this.file.linked(this.file.main.name, attributes.id);
      if (part) this.margins.set(part, margin);
    }
    this.numberNotes(section);
  }

  private numberNotes(section: Element | undefined): void {
    for (const kind of NOTE_KINDS) {
      const setting = (name: string): string | undefined => child(section, `w:${kind}Pr`, name)?.attributes.val;
      const continued = setting("w:numRestart") === "eachSect" ? undefined : this.nextNumber[kind];
      let number = continued ?? (Number(setting("w:numStart")) || 1);
      for (const note of this.unnumbered) if (note.kind === kind) note.label = String(number++);
      this.nextNumber[kind] = number;
    }
    this.unnumbered = [];
  }
}

function isSealed(element: Element): boolean {
  return element.name === "AlternateContent" || SEALED_CONTROLS.some((name) => child(element, "w:sdtPr", name));
}
