// The words that point back to a ruling: `a.a.O., E. 3`, `ibid.`, `ATF 143 précité`, `zit. Urteil E. 5`.
import type { Steps } from "../../text/steps";
import { Tokens } from "../../text/tokens";
import type { Span } from "../../text/types";
import { readDate } from "../dates";
import { skipFollowing } from "./pinpoint-numbers";
import { isElsewhereAt, type Place, readPlaces } from "./pinpoints";

/** What a pointer says of its ruling. */
export interface Named {
  /** `BGE`, `Urteil`, `TAF`. */
  noun?: string;
  /** How the ruling's key goes on behind its series, `143 III`, or begins, `4A_12`. */
  beginning?: string;
  date?: string;
  /** The number of the footnote that cites it in full. */
  note?: number;
}

/** Its span is that of its words without the Erwägungen. */
export interface Pointer extends Span, Named {
  /** `ebd.` means the source right before it, whereas `a.a.O.` may mean an earlier one. */
  isStrict: boolean;
  /** The word before it may be the name of an author. */
  followsName: boolean;
  /** Their spans lie back to back, from the pointer's start on. */
  places: (Span & Omit<Place, "first" | "next">)[];
}

const either = (...patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");

const STRICT = either(/[Ee]b(?:d\.?|enda|endort)/, /[Ii]bid(?:em|\.)?/);
/** These are also ordinary words. */
const WEAK = either(/[Ii]dem|[Ii][bd]\.|[Ii]vi/);
const LOOSE = either(/[Aa]\. ?a\. ?O\.?|aaO\.?/, /(?:[Ll]oc|[Oo]p)\. ?cit\.?|l\. ?c\./, /[Aa]m angegebenen Ort/);
const ADJECTIVE = either(
  /[Pp]récitée?|susmentionnée?|susvisée?|suscitée?|citée?(?: ci-dessus| plus haut)?|[Ll]edit|dudit/,
  /(?:[Mm]ême|[Cc]et|desselben|selben|gleichen|tale|detta)(?= (?:arrêt|ATF|Urteil|Entscheid|BGE|sentenza|DTF))/,
  /(?:[Pp]re|[Ss]opra|[Ss]uc)?[Cc]itat[ao]|cit\.|(?:[Ss]um)?[Mm]enzionat[ao]|[Ss]uddett[ao]|[Pp]redett[ao]|[Ss]tessa|[Mm]edesima/,
  /[Zz]it\.|(?:[Vv]or|[Oo]b(?:en)?)?(?:[Zz]itiert|[Ee]rwähnt|[Gg]enannt)(?:e[nrs]?)?|[Bb]esagte[nrs]?/,
);
const NOTE = String.raw`[(\[](?:(?:oben|vorne|supra|op\. cit\.|cit\.|zit\.),? )?(?:Fn|FN|Anm|note|nbp|nota|n)\.? ?(\d{1,3})[)\]]`;
const MARK = new RegExp(`(?:(${STRICT})|(${WEAK})|(${LOOSE})|${ADJECTIVE})(?![A-Za-zÀ-ÿ])|${NOTE}`, "g");
const NOTE_BEHIND = new RegExp(`^ ?${NOTE}`);

const NOUN = either(
  /BGE|ATF|DTF|BGer|S?TFA?|Bundesgericht(?:s(?:urteil|entscheid)(?:e?s)?)?/,
  /Urteils?|(?:Leite|E)ntscheid(?:e?s)?|[Aa]rrêt|[Ss]entenza/,
  /BVGE|ATAF|DTAF|BVGer|TAF|BStGer|TPF|BPatGer|EGMR|CourEDH|AGE|VGE|[OKVH]Ger/,
);
const NAME =
  `(${NOUN})(?: (?:des|du|del) (Bundesgerichts|BGer|Tribunal fédéral|Tribunale federale|TF))?` +
  String.raw`(?: (\d{1,3}(?: (?:I[ab]?|II|III|IV|V))?|\d[A-Z][_.]\d{1,4})(?![\d/]| ?[IV]| ?\d))?(?![\p{L}\d])` +
  String.raw`(?: ((?:vom|du|del) \d\d?\S{0,2} ?\S{1,10} ?\d{4}))?`;
const NAME_BEFORE = new RegExp(
  String.raw`(?<!\p{L})${NAME},? ?[(\[]?(?:(?:déjà|già|appena|testé|sopra|poc'anzi|bereits|oben) )?$`,
  "u",
);
/** In a chain the series is left out. The groups are those of `NAME`. */
const VOLUME_BEFORE = /(?<=; )()()(\d{2,3}(?: (?:I[ab]?|II|III|IV|V))?),? $/;
const NAME_BEHIND = new RegExp(`^ ${NAME}`, "u");
const SIGNAL = /^(?:Vgl|Siehe|S|So|Auch|Ebenso|Ferner|Dazu|Hierzu|Ganzen|Anders|Ähnlich|Cf|Voir|V|Cfr|Vedi|Così|In)$/;
/** A comma or a number right before it ties it to an author, a title or a case that was not read. */
const TIED = /(?:[^\d\s],|\d,?|(?<word>\p{Lu}[\p{L}.]*)(?<!\.)) ?$/u;
/** A German noun has an article or an adjective before it. */
const AUTHOR = /(?<!(?:\p{L}e[rnsm]?|das|zu[mr]|[ai]m|vom|ein) |\p{L})\p{Lu}\p{L}+ ?[([]$/u;
/** `E. 6.3 des zitierten Urteils`. */
const LEAD =
  /(?<![\p{L}.])(?:E\.|Erw\.|Erwägung|consid\.|considérant|considerando) ?(\d\d?(?:\.\d\d?){0,4}[a-z]?) (?:des |de l'|de |du |della |di )?$/u;
const OPENING = /(?:^|[([;:.\u2029]|(?<!\p{L})(?:siehe|auch|so|ebenso|voir|aussi|vedi|anche))\s*$/iu;
const WINDOW = 80;

/** In a clean text. Whether each points to a ruling at all, only what precedes it can tell. */
export function* findPointers(text: string): Steps<Pointer[]> {
  const pointers: Pointer[] = [];
  let end = 0;
  for (const mark of text.matchAll(MARK)) {
    if (mark.index < end || /[\p{L}.]/u.test(text.charAt(mark.index - 1))) continue;
    const pointer = readPointer(text, mark, end);
    if (pointer) {
      pointers.push(pointer);
      end = (pointer.places.at(-1) ?? pointer).end;
    }
    yield;
  }
  return pointers;
}

function readPointer(text: string, mark: RegExpExecArray, limit: number): Pointer | undefined {
  const [words, strict, weak, loose, ownNote] = mark;
  let [start, end] = [mark.index, mark.index + words.length];
  const around = (from: number, to: number): string => text.slice(from, to).replace(/[\r\n\t]/g, " ");
  const before = around(Math.max(limit, start - WINDOW), start);
  const isAdverb = Boolean(strict || weak || loose);
  const leading = isAdverb || ownNote ? null : NAME_BEHIND.exec(around(end, end + WINDOW));
  const name = leading ?? NAME_BEFORE.exec(before) ?? VOLUME_BEFORE.exec(before);
  if (leading) end += leading[0].length;
  else if (name) start -= name[0].length;
  else if (!isAdverb || isTied(before)) return undefined;
  if (!leading && name && /[([][^)\]]*$/.test(name[0]) && /[)\]]/.test(text.charAt(end))) end++;
  const noteBehind = NOTE_BEHIND.exec(around(end, end + WINDOW));
  end += noteBehind?.[0].length ?? 0;

  const tokens = new Tokens(text, end);
  const date = readDate(tokens, tokens.skip(0, ","));
  const behind = tokens.isGlued(0, ",") && tokens.isGlued(1, ".") ? 2 : (date?.next ?? 0);
  const listed = readPlaces(tokens, behind);
  const read = listed.length === 0 && isAdverb ? readBarePage(tokens) : listed;
  // "dans l'arrêt précité (consid. 3 supra)" means an Erwägung of the text itself.
  const isElsewhere = read.length > 0 && isElsewhereAt(tokens, read[read.length - 1].next);
  // Without a place it cites only where it stands on its own, unlike "er wohnt ebenda".
  const isOrdinary = read.length === 0 && (weak || (!name && !OPENING.test(before)));
  if (isElsewhere || isOrdinary) return undefined;
  const places: Pointer["places"] = read.map(({ first, next, ...place }, index) => ({
    ...place,
    start: index === 0 ? start : tokens.at(first).start,
    end: tokens.at((read[index + 1]?.first ?? next) - 1).end,
  }));
  const lead = name && places.length === 0 ? LEAD.exec(around(Math.max(limit, start - WINDOW), start)) : null;
  if (lead) {
    start -= lead[0].length;
    places.push({ start, end, consideration: lead[1] });
  }
  const note = ownNote ?? noteBehind?.[1];
  return {
    start,
    end,
    places,
    noun: name?.[2] ? "BGer" : name?.[1] === "" ? "BGE" : name?.[1],
    beginning: name?.[3],
    date: date?.value ?? (name?.[4] ? readDate(new Tokens(name[4]), 0)?.value : undefined),
    note: note === undefined ? undefined : Number(note),
    isStrict: Boolean(strict || weak),
    followsName: !name && (/^[Oo]p/.test(words) || AUTHOR.test(before)),
  };
}

/** `ebd., 43`. */
function readBarePage(tokens: Tokens): Place[] {
  const next = skipFollowing(tokens, 2);
  const isPage = tokens.text(0) === "," && /^\d{1,3}$/.test(tokens.text(1)) && /^[.;)]?$/.test(tokens.text(next));
  return isPage ? [{ page: Number(tokens.text(1)), first: 0, next }] : [];
}

function isTied(before: string): boolean {
  const tied = TIED.exec(before);
  return tied !== null && !SIGNAL.test(tied.groups?.word ?? "");
}
