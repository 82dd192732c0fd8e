// The paragraphs of a text that carry a number, whether it is typed or counted by the typesetter.
import type { DraftFormat } from "../../law/types";
import { endsInCitation, isBlank, linesOf, startsWithDate } from "../formats/lines";

export interface Numbered {
  /** Where its paragraph starts. */
  start: number;
  /** As printed: `5`, `5.`, `[5]`, `2.1`. */
  label: string;
  /** Tells lists apart whose labels look alike, such as Word's number of the list. */
  list?: string;
  /** Known by its style. Its label does not count. */
  isHeading?: boolean;
}

const DIGITS = String.raw`[1-9]\d{0,3}(?:\.[1-9]\d?){0,3}`;
const TYPED = new RegExp(
  String.raw`^([ \t]{0,16})[*_]{0,2}((?:(?:Rz|Rn|N|n|ch)\.?\s?)?(?:\\?\[${DIGITS}\\?\]|\(${DIGITS}\)|${DIGITS}(?:\\?[.)]|\.?[-–])?))[*_]{0,2}(?:\s|$)`,
);
const NAMES = "[Rr]z|[Rr]n|RZ|RN|[Rr]and(?:ziffer|nummer|nr)|pnum|numpar";
const LATEX = new RegExp(
  [
    String.raw`\\[\\%]|%.*`,
    String.raw`\\(?<edge>begin|end)\{(?<list>enumerate|itemize|description)\}(?:\[(?<options>[^\]]{0,200})\])?`,
    String.raw`\\setcounter\{enumi\}\{(?<counter>\d+)\}`,
    String.raw`(?<item>\\item)\b(?:\[(?<given>[^\]]{0,20})\])?`,
    String.raw`\\margin(?:par|note|line)\{(?:\\\w{1,20}[ {]){0,3}(?<margin>\d{1,4})\.?\}`,
    String.raw`^[ \t]*(?:\\noindent\s?)?(?<macro>\\(?:${NAMES}))\b(?:\{(?<argument>\d{1,4})\})?`,
  ].join("|"),
  "gm",
);
const TYPST = new RegExp(
  String.raw`^(?:(?<item>\+ )|(?<macro>#(?:${NAMES}))\b(?:[([](?<argument>\d{1,4})[)\]])?|\S)`,
  "gm",
);

export function numberedIn(text: string, format: DraftFormat): Numbered[] {
  const counted = format === "latex" ? countedInLatex(text) : format === "typst" ? countedInTypst(text) : [];
  return [...typedIn(text, format), ...counted];
}

function* typedIn(text: string, format: DraftFormat): Generator<Numbered> {
  let [previous, words] = ["", ""];
  let item: { typed: string; number: number } | undefined;
  for (const line of linesOf(text)) {
    const [, indent, typed] = TYPED.exec(line.text.slice(0, 50)) ?? [];
    const opens = isBlank(previous) || /[.:;!?»”")\]\u2060]\s*$|^[#=]/.test(previous) || TYPED.test(previous);
    if (typed && opens && !endsInCitation(words) && !startsWithDate(line.text.slice(0, 50))) {
      const isInner = indent.length > 1;
      let label = typed.replaceAll("\\", "");
      // Markdown counts on where every item is typed as "1.".
      if (format === "markdown" && !isInner && /^\d+\.$/.test(typed)) {
        item = { typed, number: item?.typed === typed ? item.number + 1 : Number.parseInt(typed, 10) };
        label = `${item.number}.`;
      }
      yield { start: line.start, label, list: format !== "plaintext" && isInner ? "inner" : undefined };
    } else if (isBlank(previous) && /^\S/.test(line.text)) item = undefined;
    previous = line.text;
    if (!isBlank(previous)) words = previous;
  }
}

function* countedInLatex(text: string): Generator<Numbered> {
  const lists: string[] = [];
  let [items, macros] = [0, 0];
  for (const { index: start, groups = {} } of text.matchAll(LATEX)) {
    const { edge, list, options = "", counter, item, given, margin, macro, argument } = groups;
    if (edge === "end") lists.pop();
    else if (edge && lists.push(list) === 1 && list === "enumerate") {
      if (/\\(?:[Aa]lph|[Rr]oman)|^\(?[aAiI][.)]/.test(options)) lists[0] = "lettered";
      else if (!options.includes("resume")) items = Number(/start\s*=\s*(\d+)/.exec(options)?.[1] ?? 1) - 1;
    } else if (counter) items = Number(counter);
    else if (given) yield { start, label: given };
    else if (item && lists.join() === "enumerate") yield { start, label: `${++items}.` };
    else if (margin) yield { start, label: margin, list: "margin" };
    else if (macro) {
      macros = argument ? Number(argument) : macros + 1;
      yield { start, label: String(macros), list: "margin" };
    }
  }
}

function* countedInTypst(text: string): Generator<Numbered> {
  let [items, macros] = [0, 0];
  for (const { index: start, groups = {} } of text.matchAll(TYPST)) {
    const { item, macro, argument } = groups;
    items = item ? items + 1 : Number(/^(\d{1,4})\. /.exec(text.slice(start, start + 6))?.[1] ?? 0);
    if (item) yield { start, label: `${items}.` };
    else if (macro) {
      macros = argument ? Number(argument) : macros + 1;
      yield { start, label: String(macros), list: "margin" };
    }
  }
}
