// Mends what recognition often gets wrong in a citation, but only where just one reading is possible.
import type { Run } from "../pdf/types";

/** What the picture says of a word, where there is one. */
export interface Shape {
  /** How many upright strokes it has, if it has nothing else. */
  strokes?: number;
  /** How many of its signs reach above the small letters and below the line, as § does and 8 does not. */
  hanging?: number;
  opensLine?: boolean;
}

const STROKES = String.raw`[Il1|!i\]\[]`;
/** Strokes whose serifs touch may be read as any narrow word. */
const MAYBE_STROKES = /^[Il1|!i\][/HULMNmnut]{1,4}$/;
const VOLUME_BEFORE = /(?:(?:BGE|ATF|DTF)\s*|[;,]\s|\b(?:und|et|e|sowie)\s)(?:[7-9]\d|1[0-6]\d)\s$/;
const SERIES_BEFORE = /(?:BGE|ATF|DTF)\s*\d{2,3}\s$/;
const SECTION_SIGN = /^(\(?)([&8S]?[$§][$§&S]?)(\d{1,4}[a-z]*)?$/;
const SECTION_SHAPE = /^(\(?)([&8S5]{1,2})$/;
const SECTION_BEHIND =
  /^\s?\d{1,4}[a-z]*\s(?:(?:Abs|al|cpv|lit|Ziff|ff?)\.|(?!USD|CHF|EUR)\p{Lu}\p{L}{0,6}\p{Lu}(?!\p{L}))/u;

/** A speck makes a comma of a full stop. */
const LABEL = /^\(?(?:Art|Abs|Ziff|Rz|E|art|al|consid|cpv)[,:]$/;

const SPELLINGS: [RegExp, string][] = [
  // 4A_123/2020, whose underscore is read as a space too.
  [/^(\(?\d[A-Z])[_\-—.]{0,2}_[_\-—.]{0,2}(?=\d{1,4}\/\d)/, "$1_"],
  [/^(\(?)[I1|!]it\.$/, "$1lit."],
  [/^(\(?)[I1|!](ett?\.)$/, "$1l$2"],
  [/^(\(?)S(?=[A-G]_\d{1,4}\/\d)/, "$015"],
  [/^(\(?L)['’](?=TF\b)/, "$1"],
  [/^(\d{1,3})(?=BGE|ATF|DTF)/, "$1 "],
  [/^a[I1|]\.$/, "al."],
  [/a\.a\.[0O]{1,2}\./, "a.a.O."],
  [/^(\(?(?:ZP|StP))0(?!\d)/, "$1O"],
  [/^(\(?)0R(?![\p{L}\d])/u, "$1OR"],
];

/** For a scanner's text, whose runs come in the order of reading. */
export function mendedRuns(runs: Run[]): Run[] {
  const around = (from: number, to: number): string =>
    runs
      .slice(Math.max(from, 0), to)
      .map(({ text }) => text)
      .join(" ");
  const spaced = (text: string): string => text.replace(/\s+/g, " ");
  return runs.map((run, at) => ({
    ...run,
    text: run.text.replace(/\S+/g, (word, start: number) => {
      const before = `${around(at - 4, at)} ${run.text.slice(0, start)}`.slice(-40);
      const behind = `${run.text.slice(start + word.length)} ${around(at + 1, at + 5)}`.slice(0, 40);
      return mended(word, spaced(before), spaced(behind));
    }),
  }));
}

/** `before` and `behind` are the text around the word, with its spaces. */
export function mended(word: string, before: string, behind: string, shape: Shape = {}): string {
  const strokes = shape.strokes && shape.strokes <= 3 ? "I".repeat(shape.strokes) : "";
  const [, part, page] = /^([Il|]{1,3}|[Il]?V)([2-9]\d{0,2}\W?)$/.exec(word) ?? [];
  if (part && VOLUME_BEFORE.test(before)) return `${part.replace(/[l|]/g, "I")} ${page}`;
  if (/^\s\d/.test(behind) && VOLUME_BEFORE.test(before)) {
    if (strokes && MAYBE_STROKES.test(word)) return strokes;
    // Two strokes may be what is left of three, but a letter for a stroke is as likely to be in its place.
    if (new RegExp(`^${STROKES}{1,3}(?:[ab]|V)?$`).test(word) && (/\D/.test(word) || SERIES_BEFORE.test(before)))
      return word.replace(new RegExp(STROKES, "g"), "I");
  }
  const [, open = "", signs, number = ""] =
    SECTION_SIGN.exec(word) ?? (shape.hanging ? SECTION_SHAPE.exec(word) : null) ?? [];
  if (signs && !/^§+$/.test(signs) && SECTION_BEHIND.test(number + behind))
    return open + (signs.length > 1 && (shape.hanging ?? 2) > 1 ? "§§" : "§") + number;
  if (LABEL.test(word) && /^\s\d/.test(behind)) return `${word.slice(0, -1)}.`;
  const isNumeral = shape.opensLine && word.endsWith(".") && /^[^\d]*[Il][^\d]*$/.test(word);
  if (isNumeral && strokes && MAYBE_STROKES.test(word.slice(0, -1))) return `${strokes}.`;
  return SPELLINGS.reduce((text, [wrong, right]) => text.replace(wrong, right), word);
}
