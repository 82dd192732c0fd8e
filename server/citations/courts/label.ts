// The words beside a docket number that say whose it is: `Urteil des Obergerichts des Kantons Zürich vom 3. Mai 2021`.
import { CANTONS, cantonNamed } from "../../law/cantons";
import { COURT_NAMES } from "../../law/courts/table";
import { Tokens } from "../../text/tokens";
import { readDate } from "../dates";

export interface Label {
  /** Where its first word of substance stands, or the number if it has none. */
  start: number;
  /** Its courts' names. Empty where it names none. */
  courts: string;
  canton?: string;
  /** Whether it speaks of a decision. */
  hasNoun: boolean;
  date?: string;
}

/** Within `LOOK_BACK`, since a number begins a little before its anchor. */
const WINDOW = 170;
const NOUN = String.raw`(?:\p{L}*[uU]rteil|\p{L}*[eE]ntscheid|Beschl[uü]ss|Verfügung|[Aa]rrêt|[Jj]ugement|[Dd]écision|[Oo]rdonnance|[Ss]entenz|[Dd]ecision|[Dd]ecret)(?:e[sn]?|[sai]|o|en)?`;
const OTHER_COURT = String.raw`\p{L}*[gG]ericht(?:e?s)?|\p{L}+Ger|\p{L}*[kK]ammer|Abteilung|\p{L}*[kK]ommission|Aufsichtsbehörde|(?:Tribunale?|Cour|Corte|Chambre|Camera)(?: (?:d[eiu]s?|d'|et|della|delle|dei)? ?(?:appel|appello|civile?s?|p[eé]nale?|administrati(?:ve|f)|constitutionnelle|recours|révision|droit|public|assurances|sociales|baux|loyers|poursuites|faillites|plaintes|première|instance|arrondissement|police|prud'hommes|surveillance|reclami|penali|revisione|esecuzione|fallimenti|protezione))*`;
const SUPREME = /Bundesgericht|^BGer$|Eidg|fédéral des assurances/;
const PLACE = String.raw`Basel[- ]?(?:Stadt|Land(?:schaft)?)|(?:St\.|Sankt|Saint-) ?Gall(?:en|er)?|Appenzell (?:[AI]\. ?Rh\.|\p{L}+rhoden)`;
const DATE = String.raw`(?:(?:vom|du|del|dell') ?)?\d\d?(?:\.|er|[°º])? ?(?:\p{L}{3,9}\.?|\d\d?\.) ?\d{4}`;
const FILLER = String.raw`[Kk]antons?|Kt\.|[Cc]anton[e]?|République|de[srl]?|du|l[ae]|l'|et|della|di|Nrn?\.|n[°º.o]s?|(?:Geschäfts|Prozess|Verfahrens)-Nr\.|im Verfahren|[IUBK]V|EL|ALV|AHV|TCV|inc(?:arto|\.)|I{1,3}(?:\.|[eè]?r?e)|\d\.|[,:([\])]`;
const PART = new RegExp(
  String.raw`(?<![\p{L}\d])(?:(${COURT_NAMES}|${OTHER_COURT})|(${NOUN})|(${DATE})|(${PLACE})|(${FILLER})|(\p{L}+))(?!(?<=[\p{L}\d])[\p{L}\d])|([,:([\])])|\S`,
  "gu",
);
/** A label has one of these, and most numbers have none near them. */
const TRACE =
  /[A-Z]{2}|ericht|Ger|rteil|ntscheid|Beschl|Verfüg|rrêt|ugement|cision|rdonnance|entenz|ecret|Tribunal|Cour|Corte|amer|ammer|Chambre/;

function cantonOf(word: string): string | undefined {
  if (/^Basel/.test(word)) return /Stadt/.test(word) ? "BS" : /Land/.test(word) ? "BL" : undefined;
  if (/^Appenzell /.test(word)) return word[10] === "A" ? "AR" : "AI";
  return /Gall/.test(word) ? "SG" : CANTONS.has(word) ? word : cantonNamed(word);
}

/** Adds a part to a label, and says whether it can be one of its parts. */
function take(label: Label, part: RegExpExecArray, offset: number): boolean {
  const [written, court, noun, date, place, filler, word, mark] = part;
  const canton = cantonOf(place ?? word ?? "");
  if (court && SUPREME.test(court)) return false;
  if (court) label.courts = `${court}; ${label.courts}`;
  else if (noun) label.hasNoun = true;
  else if (date) label.date ??= readDate(new Tokens(written), 0)?.value;
  // Bern puts the subject before its numbers, and `SH` is welfare there. The canton next to the court's name counts.
  else if (canton) label.canton = label.courts ? (label.canton ?? canton) : canton;
  else return Boolean(filler ?? mark) || word === "Basel";
  if (!date) label.start = Math.min(label.start, offset + part.index);
  return true;
}

/** Reads back from `end`, but not beyond `limit` or the word for the decision. */
export function labelBefore(text: string, end: number, limit = 0): Label {
  const label: Label = { start: end, courts: "", hasNoun: false };
  const from = Math.max(limit, end - WINDOW, 0);
  const window = text.slice(from, end).replace(/\s/g, (blank) => (blank === "\u2029" ? "." : " "));
  if (!TRACE.test(window)) return label;
  const parts = [...window.matchAll(PART)];
  let brackets = 0;
  for (const part of parts.reverse()) {
    // What stands before a bracket is her own sentence, unless it ends with the court's name or a date.
    if (/^[([]$/.test(part[0]) && --brackets < 0 && (label.courts || label.canton)) break;
    if (
      /^[)\]]$/.test(part[0]) &&
      ++brackets > 0 &&
      !label.courts &&
      !/^[^\s()]{2,9}[)\]]/.test(window.slice(window.lastIndexOf(part[0] === ")" ? "(" : "[") + 1))
    )
      break;
    if ((part.index === 0 && from > limit) || !take(label, part, from)) break;
    if (label.hasNoun && label.courts) break;
  }
  return label;
}

/** `… des Obergerichts Zürich`, `… de la Cour de justice`. Its `start` says nothing. */
export function labelBehind(text: string, start: number): Label & { end: number } {
  const label = { start, end: start, courts: "", hasNoun: false };
  const window = text.slice(start, start + WINDOW).replace(/[^\S\u2029]/g, " ");
  if (!/^ (?:de[srl]?|du|della) /.test(window)) return label;
  for (const part of window.matchAll(PART)) {
    if (part[2] || part[3] || /^\W$/.test(part[0]) || !take(label, part, start)) break;
    if (!part[5] && label.courts) label.end = start + part.index + part[0].length;
  }
  return label;
}

/** The first court and the first canton that a ruling's first lines name, also in capitals. */
export function letterheadOf(lines: readonly string[]): Label {
  const label: Label = { start: 0, courts: "", hasNoun: true };
  for (const line of lines) {
    const text = line.slice(0, WINDOW);
    const spellings = /\p{Ll}/u.test(text)
      ? [text]
      : [/(?<=\p{L})\p{L}/gu, /(?<=.)\p{L}/gu].map((rest) => text.replace(rest, (letter) => letter.toLowerCase()));
    const own: Label = { start: 0, courts: "", hasNoun: true };
    for (const spelling of spellings)
      for (const part of spelling.matchAll(PART)) if (!CANTONS.has(part[0])) take(own, part, 0);
    label.courts ||= own.courts;
    label.canton ??= own.canton;
  }
  return label;
}
