import { posix } from "node:path";
import { messageOf, UserError } from "../../../errors";
import { type Element, parseXml } from "./xml";
import { type Entry, readZip, unpack } from "./zip";

export const LARGEST_WORD_FILE = 200e6;
const LARGEST_UNPACKED = 1000e6;
/** For the parts that are read, together. */
const LARGEST_XML = 50e6;
const MOST_TAGS = 2e6;

const COMPOUND_FILE = Buffer.from("d0cf11e0a1b11ae1", "hex");
const SAVE_AS_DOCX = "Open it in Word and save it as .docx";

type Program = "Word" | "LibreOffice";

export interface Part {
  name: string;
  source: string;
  root: Element;
}

/** Whether a file is one for `WordPackage` to read or to refuse, rather than text. */
export function isWordProcessorFile(name: string, firstBytes: Buffer): boolean {
  const magic = firstBytes.toString("latin1", 0, 5);
  return (
    /\.(?:do[ct][xm]|doc|o[dt]t|rtf)$/i.test(name) ||
    firstBytes.subarray(0, 8).equals(COMPOUND_FILE) ||
    magic.startsWith("PK\x03\x04") ||
    magic === "{\\rtf"
  );
}

/** Its type stands first, unless the file was unpacked and packed again. */
export function isOpenDocument(bytes: Buffer): boolean {
  const hasContent = (): boolean => bytes.includes("META-INF/manifest.xml") && !bytes.includes("[Content_Types].xml");
  return bytes.toString("latin1", 0, 2) === "PK" && (bytes.toString("latin1", 30, 38) === "mimetype" || hasContent());
}

export function relationshipsOf(name: string): string {
  return posix.join(posix.dirname(name), "_rels", `${posix.basename(name)}.rels`);
}

/** The parts of a .docx or an .odt. Every fault is a `UserError` that goes on from "Cannot read FILE: ". */
export class Package {
  readonly entries: Entry[];
  /** The program that writes such files. */
  readonly program: Program;
  private readonly parts = new Map<Entry, Part>();
  private readonly left = { bytes: LARGEST_XML, tags: MOST_TAGS };

  constructor(bytes: Buffer) {
    refuseOtherFormats(bytes);
    this.program = isOpenDocument(bytes) ? "LibreOffice" : "Word";
    this.entries = this.orDamaged(() => readZip(bytes));
    if (this.entries.some(({ encrypted }) => encrypted)) throw encrypted(this.program);
    if (this.entries.reduce((sum, { size }) => sum + size, 0) > LARGEST_UNPACKED)
      throw tooLarge(`it unpacks to more than ${LARGEST_UNPACKED / 1e6} MB`);
  }

  /** The names of parts ignore case. */
  entry(name: string): Entry | undefined {
    const wanted = name.toLowerCase();
    return this.entries.find((entry) => entry.name.toLowerCase() === wanted);
  }

  part(name: string): Part | undefined {
    const entry = this.entry(name);
    if (entry && !this.parts.has(entry)) this.parts.set(entry, this.read(entry));
    return entry && this.parts.get(entry);
  }

  private read(entry: Entry): Part {
    const { left } = this;
    left.bytes -= entry.size;
    if (left.bytes < 0) throw tooLarge(`its text and formatting unpack to more than ${LARGEST_XML / 1e6} MB`);
    const bytes = this.orDamaged(() => unpack(entry));
    const source = this.orDamaged(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes), entry.name);
    for (let at = source.indexOf("<"); at >= 0; at = source.indexOf("<", at + 1))
      if (--left.tags < 0) throw tooLarge(`it has more than ${MOST_TAGS / 1e6} million XML tags`);
    return { name: entry.name, source, root: this.orDamaged(() => parseXml(source), entry.name) };
  }

  private orDamaged<T>(read: () => T, part?: string): T {
    try {
      return read();
    } catch (error) {
      throw damaged(part ? `${part}: ${messageOf(error)}` : messageOf(error), this.program);
    }
  }
}

export class WordPackage extends Package {
  readonly main: Part;

  constructor(bytes: Buffer) {
    super(bytes);
    const main = this.related("", "officeDocument") ?? this.part("word/document.xml");
    if (main?.root.name !== "w:document") throw new UserError(`it holds no Word document. ${SAVE_AS_DOCX}`);
    this.main = main;
  }

  /** The name of the part of a kind, such as `footnotes`, to which a part points. The package itself is "". */
  target(from: string, kind: string): string | undefined {
    return this.targetWhere(from, ({ Type }) => Type?.endsWith(`/${kind}`));
  }

  /** The name to which an element of `from` points by the id of a relationship. */
  linkTarget(from: string, id: string | undefined): string | undefined {
    return id && this.targetWhere(from, ({ Id }) => Id === id);
  }

  linked(from: string, id: string | undefined): Part | undefined {
    const name = this.linkTarget(from, id);
    return name ? this.part(name) : undefined;
  }

  related(from: string, kind: string): Part | undefined {
    const name = this.target(from, kind);
    return name ? this.part(name) : undefined;
  }

  private targetWhere(from: string, fits: (relationship: Element["attributes"]) => boolean): string | undefined {
    const links = this.part(relationshipsOf(from))?.root.children;
    const target = links?.find(({ attributes }) => fits(attributes))?.attributes.Target;
    return target && posix.resolve("/", posix.dirname(from), target).slice(1);
  }
}

function refuseOtherFormats(bytes: Buffer): void {
  if (bytes.length === 0) throw new UserError("it is empty");
  if (bytes.subarray(0, 8).equals(COMPOUND_FILE)) {
    // Word wraps an encrypted .docx in the container of the old format.
    if (bytes.includes("EncryptedPackage", 0, "utf16le")) throw encrypted();
    throw new UserError(`it has the old .doc format, or a password. ${SAVE_AS_DOCX}, without a password`);
  }
  const magic = bytes.toString("latin1", 0, 5);
  if (magic === "{\\rtf") throw new UserError(`it is an RTF file. ${SAVE_AS_DOCX}`);
  if (!magic.startsWith("PK")) throw new UserError(`it is no Word file, despite its name. ${SAVE_AS_DOCX}`);
}

export function damaged(cause: string, program: Program = "Word"): UserError {
  return new UserError(`it is damaged (${cause}). Open it in ${program}, let ${program} repair it and save it again`);
}

export function encrypted(program: Program = "Word"): UserError {
  return new UserError(`it is encrypted. In ${program}, save a copy without the password or the protection label`);
}

function tooLarge(cause: string): UserError {
  return new UserError(`it is too large: ${cause}. Split it`, "too-large");
}
