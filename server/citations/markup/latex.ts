import { PARAGRAPH_BREAK } from "../clean";
import type { Steps } from "../steps";
import { isLetter } from "../tokens";
import type { Span } from "../types";
import { endOfLine, markParagraphs, matchAt } from "./lines";
import type { Mask } from "./mask";

const EVENT = /\\(?:[A-Za-z]+\*?|[^A-Za-z])|[%{}~&$]|---?|``|''|"(?:[`'=~-]|(?<=[A-Za-z]")[aouAOU])/g;
const DOCUMENT = /^[ \t\ufeff]*\\begin\{document\}/m;
const OPTIONS = /[ \t]?\[[^[\]]{0,300}\]/y;
const NAME = /\{[\w*]{1,40}\}/y;
const ACCENTED = /\{\\?[A-Za-z]\}|\\i(?![A-Za-z])|[A-Za-z]/y;
const MATH = /\$?[^$\n]{1,300}\$\$?/y;

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));
const HEADINGS = names("part chapter section subsection subsubsection paragraph subparagraph title caption minisec");
const FOOTNOTES = names("footnote footnotetext endnote");
const BREAKS = names("item par maketitle newpage clearpage tableofcontents");
const VERBATIM = names(
  "verbatim verbatim* Verbatim lstlisting minted comment equation equation* align align* tikzpicture",
);
/** Commands whose arguments are keys, addresses or settings. */
const NO_TEXT = names(`label index cite citep citet autocite parencite footcite nocite input include includegraphics
  usepackage documentclass bibliography bibliographystyle addbibresource newcommand renewcommand providecommand setlength
  setcounter addcontentsline vspace hspace pagestyle thispagestyle selectlanguage color`);
const OBJECTS = names("ref pageref autoref cref Cref eqref url texttt textcite");
/** Commands of which only the second argument is text. */
const SECOND_IS_TEXT = names("href textcolor foreignlanguage");

const SYMBOLS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "\\S": "§",
    "\\textsection": "§",
    "\\ss": "ß",
    "\\oe": "œ",
    "\\dots": "…",
    "\\ldots": "…",
    "\\glqq": "„",
    "\\grqq": "“",
    "\\flqq": "«",
    "\\frqq": "»",
    "\\og": "«",
    "\\fg": "»",
    "\\textdegree": "°",
    "\\no": "n°",
    "\\ier": "er",
    "\\textunderscore": "_",
    "\\textendash": "–",
    "\\slash": "/",
    "\\newline": " ",
    "\\thinspace": " ",
    "\\nobreakspace": " ",
    "\\space": " ",
    "\\quad": " ",
    "~": " ",
    "&": PARAGRAPH_BREAK,
    "--": "–",
    "---": "—",
    "``": "“",
    "''": "”",
    '"`': "„",
    "\"'": "“",
    '"=': "-",
    '"~': "-",
    '"-': "",
  }),
);
const ACCENTS: Readonly<Record<string, string>> = {
  '"': "\u0308",
  "'": "\u0301",
  "`": "\u0300",
  "^": "\u0302",
  c: "\u0327",
};
const MAX_ARGUMENT_LENGTH = 1000;
const MAX_ARGUMENT_DEPTH = 6;

interface Group extends Span {
  kind: "plain" | "footnote" | "heading" | "quotation";
}

export function* maskLatex(source: string, mask: Mask): Steps {
  yield* markParagraphs(source, mask);
  const groups: Group[] = [];
  const events = new RegExp(EVENT);
  events.lastIndex = DOCUMENT.exec(source)?.index ?? 0;
  mask.hide(0, events.lastIndex);

  for (let event = events.exec(source); event; event = events.exec(source)) {
    const { 0: found, index: start } = event;
    let end = start + found.length;
    const symbol = SYMBOLS.get(found);
    if (symbol !== undefined) {
      // TeX swallows the space behind a command, which matters inside a word.
      if (/^\\(?:ss|oe|textunderscore)$/.test(found) && source[end] === " ") end++;
      mask.replace(start, end, symbol);
    } else if (found === "%") {
      end = endOfLine(source, start);
      mask.hide(start, end);
    } else if (found === "$") {
      end += matchAt(MATH, source, end).length;
      maskMath(source, mask, start, end);
    } else if (found === "{") {
      mask.hide(start, end);
      groups.push({ kind: "plain", start, end });
    } else if (found === "}") {
      closeGroup(mask, groups.pop(), start);
    } else if (found[0] === '"') {
      mask.replace(start, end, `${found[1]}\u0308`);
    } else if (Object.hasOwn(ACCENTS, found.slice(1))) {
      end = maskAccent(source, mask, start, end);
    } else if (isLetter(found.charCodeAt(1))) {
      end = maskCommand(source, mask, groups, start, end);
    } else {
      if (found === "\\\\") end += matchAt(OPTIONS, source, end).length;
      mask.replace(start, end, /[%&_#${}]/.test(found[1]) ? found[1] : /[-/@!]/.test(found[1]) ? "" : " ");
    }
    events.lastIndex = end;
    yield;
  }
}

/** `305$^{bis}$` is an ordinal; other mathematics is not text. */
function maskMath(source: string, mask: Mask, start: number, end: number): void {
  const ordinal = /^\$\^\{(?:\\(?:text|mathrm)\{)?([a-z]+)\}{1,2}\$$/.exec(source.slice(start, end));
  if (ordinal) mask.replace(start, end, ordinal[1]);
  else mask.replaceByObject(start, end);
}

function maskAccent(source: string, mask: Mask, start: number, from: number): number {
  const argument = matchAt(ACCENTED, source, from);
  const end = from + argument.length;
  const letter = argument ? (argument.replace(/[{}\\]/g, "") + ACCENTS[source[start + 1]]).normalize("NFC") : "";
  // The letter goes to the outer end of the command, so that the span of its word covers all of it.
  mask.hide(start, end);
  if (isLetter(source.charCodeAt(start - 1))) mask.replace(end - letter.length, end, letter);
  else mask.replace(start, end, letter);
  return end;
}

/** Returns where reading goes on. */
function maskCommand(source: string, mask: Mask, groups: Group[], start: number, from: number): number {
  const name = source.slice(start + 1, from).replace("*", "");
  if (name === "begin" || name === "end") return maskEnvironment(source, mask, start, from);
  if (name === "verb" || name === "lstinline") {
    const close = source.slice(from + 1, from + MAX_ARGUMENT_LENGTH).indexOf(source[from] === "{" ? "}" : source[from]);
    const end = close < 0 ? from : from + close + 2;
    mask.replaceByObject(start, end);
    return end;
  }

  const isNoteNumber = name === "textsuperscript" && /^\{\d/.test(source.slice(from, from + 2));
  if (NO_TEXT.has(name) || OBJECTS.has(name) || SECOND_IS_TEXT.has(name) || isNoteNumber) {
    const end = skipArguments(source, from, SECOND_IS_TEXT.has(name) ? 1 : 4);
    if (OBJECTS.has(name)) mask.replaceByObject(start, end);
    else mask.hide(start, end);
    return end;
  }

  const kind = FOOTNOTES.has(name)
    ? "footnote"
    : HEADINGS.has(name)
      ? "heading"
      : name === "enquote"
        ? "quotation"
        : undefined;
  let end = kind || name === "item" || name === "footnotemark" ? from + matchAt(OPTIONS, source, from).length : from;
  if (kind && source[end] === "{") groups.push({ kind, start, end: ++end });
  mask.replace(start, end, BREAKS.has(name) || kind === "heading" ? PARAGRAPH_BREAK : kind === "quotation" ? "«" : "");
  return end;
}

function maskEnvironment(source: string, mask: Mask, start: number, from: number): number {
  const name = matchAt(NAME, source, from);
  const isBegin = source[start + 1] === "b";
  let end = from + name.length;
  if (isBegin && VERBATIM.has(name.slice(1, -1))) {
    const close = source.indexOf(`\\end${name}`, end);
    end = close < 0 ? source.length : close;
  } else if (isBegin) {
    end = skipArguments(source, end, 3);
  } else if (name === "{document}") {
    end = source.length;
  }
  mask.replaceByBreak(start, end);
  return end;
}

function closeGroup(mask: Mask, group: Group | undefined, close: number): void {
  if (group?.kind === "footnote") {
    mask.addInlineFootnote({ start: group.start, end: close + 1 }, { start: group.end, end: close });
  } else {
    mask.replace(
      close,
      close + 1,
      group?.kind === "heading" ? PARAGRAPH_BREAK : group?.kind === "quotation" ? "»" : "",
    );
  }
}

/** Over up to `count` arguments in braces, and over the optional ones between them. */
function skipArguments(source: string, from: number, count: number): number {
  let end = from;
  for (let taken = 0; taken < count; taken++) {
    for (let options = 0; options < 2 && source[end] === "["; options++) end += matchAt(OPTIONS, source, end).length;
    if (source[end] !== "{") break;
    let [index, depth] = [end + 1, 1];
    for (; depth > 0 && depth <= MAX_ARGUMENT_DEPTH && index < end + MAX_ARGUMENT_LENGTH; index++) {
      if (source[index] === "\\") index++;
      else if (source[index] === "{") depth++;
      else if (source[index] === "}") depth--;
    }
    if (depth > 0) break;
    end = index;
  }
  return end;
}
