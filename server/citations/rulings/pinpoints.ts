import { Phrases } from "../../text/phrases";
import { isCapitalised, type Read, type Tokens } from "../../text/tokens";
import { MONTH } from "../dates";
import {
  CONNECTOR,
  CONSIDERATION,
  FOLLOWING,
  LEVEL,
  PAGE,
  POSITION,
  RANGE,
  readSeparator,
  WITH_REFERENCES,
} from "../vocabulary";
import { LETTERS, readConsideration, readPage, skipFollowing, skipSubLevels } from "./pinpoint-numbers";

/** One Erwägung of a list, or only a page. Its tokens go from `first` up to `next`. */
export interface Place {
  consideration?: string;
  page?: number;
  unpublished?: boolean;
  first: number;
  next: number;
}

const HIGHEST_CONSIDERATION = 40;
/** From one Erwägung of a list to the next. */
const LONGEST_STEP = 4;

const UNIT = Phrases.set(
  `% | ‰ | ans | années | mois | semaines | jours | heures | francs | fr. | millions | personnes | fois | m | km | kg |
  anni | mesi | settimane | giorni | ore | franchi | milioni | persone | volte | per cento | pour cent`,
);
/** How a remark on an Erwägung begins. */
const REMARK = Phrases.set(
  `mit | je | m.H. | m.w.H. | nicht | in | zur | zum | betreffend | avec | non | publié | publiés | destiné | destinés |
  con | pubblicato | pubblicati`,
);

/** What may stand between a ruling and its Erwägung. */
const ASIDE = Phrases.set(
  `précité | précités | cité | déjà cité | susmentionné | susvisé | cité ci-dessus | cité plus haut | citata | citato |
  citate | già citata | sopra citata | succitata | precitata | summenzionata | cit. | zit. | a.a.O. | aaO. | op. cit. |
  loc. cit. | ibid. | ibidem | ebd. | dort |
  insb. | insbes. | insbesondere | spéc. | spécialement | en particulier | in particolare |
  je | in | ad | au | aux | al | ai`,
);
const IN_THE_CASE = Phrases.set("i.S. | in Sachen | dans la cause | en la cause | in re | nella causa");
const MAX_PARTY_TOKENS = 14;
const MAX_REMARK_TOKENS = 14;
const CITES = /^(?:BGE|ATF|DTF|[Aa]rt|Urteil|arrêt|sentenza|[§_/;])$/;
const JOURNAL = /^(?:Pra|JdT|JT|SJ|RDAF|RtiD|ZBl)$/;
const IN_JOURNAL = /^(?:\d+|I{1,3}|IV|Nr|no?|S|p|ss?|ff?|[°./])$/;
const TO_BE_PUBLISHED = Phrases.set(
  `zur Publikation vorgesehen | zur Publikation bestimmt | zur Publ. vorgesehen | zur Publ. bestimmt |
  zur Veröffentlichung vorgesehen | zur Veröffentlichung bestimmt | destiné à la publication | destiné à publication |
  prévu pour la publication | destinata alla pubblicazione | destinato alla pubblicazione | destinata a pubblicazione`,
);
const UNPUBLISHED = Phrases.set(
  "nicht publ. | nicht publizierte | nicht veröffentlichte | unpubl. | unveröffentlichte",
);

/** What shows that an Erwägung belongs to the text itself or to the judgment under appeal. */
const ELSEWHERE = Phrases.set(
  `hiervor | hievor | hiernach | hienach | oben | unten | vorne | hinten | vorstehend | nachfolgend | supra | infra |
  ci-dessus | ci-dessous | ci-après | ci-avant | sopra | qui sopra | des angefochtenen | des vorinstanzlichen |
  de l'arrêt attaqué | de l'arrêt entrepris | du jugement | de la décision | della sentenza impugnata | del giudizio`,
);

const OF_ANOTHER_TEXT = Phrases.set(
  "ihres | seines | ihrer | seiner | des Urteils | des Entscheids | von BGE | de son | de sa | de l'arrêt | de l'ATF | della sentenza",
);

/** What follows a ruling's name: `E. 3.1 und 3.2 S. 150 f.`, `S. 150 E. 3`. */
export function readPlaces(tokens: Tokens, start: number): Place[] {
  const direct = readList(tokens, start);
  if (direct.length > 0) return direct;

  const aside = ASIDE.read(tokens, tokens.skip(start, ","));
  if (aside) return readOwnList(tokens, ASIDE.skip(tokens, tokens.skip(aside.next, ",")));
  const behindRemark = skipRemark(tokens, start) ?? skipJournal(tokens, start);
  const remarked = behindRemark === undefined ? [] : readOwnList(tokens, behindRemark);
  if (remarked[0]?.consideration) return remarked;
  const behindParties = skipParties(tokens, tokens.skip(start, ","));
  if (behindParties !== undefined) return readOwnList(tokens, behindParties);
  const note = TO_BE_PUBLISHED.read(tokens, /^[,([]$/.test(tokens.text(start)) ? start + 1 : start);
  if (note) return readOwnList(tokens, note.next);
  const unpublished = UNPUBLISHED.read(tokens, tokens.skip(start, ","));
  if (unpublished) return readList(tokens, unpublished.next).map((place) => ({ ...place, unpublished: true }));

  // "BGE 138 III 675 (E. 3.3)", but not "(E. 3.3 hiervor)".
  const bracketed = /^[([]$/.test(tokens.text(start)) ? readList(tokens, start + 1) : [];
  const last = bracketed.at(-1);
  if (!last || !/^[)\]]$/.test(tokens.text(last.next))) return [];
  last.next++;
  return bracketed;
}

/** Over a short bracket that cites nothing itself: `(Fn. 3)`, `(= Pra 2022 Nr. 12)`, `(«Kundgebung»)`. */
function skipRemark(tokens: Tokens, start: number): number | undefined {
  const closing = { "(": ")", "[": "]" }[tokens.text(start)];
  for (let index = start + 1; closing && index < start + MAX_REMARK_TOKENS; index++) {
    if (tokens.text(index) === closing) return index + 1;
    if (tokens.at(index).kind === "end" || CITES.test(tokens.text(index)) || CONSIDERATION.read(tokens, index)) break;
  }
  return undefined;
}

/** Over a reprint or a translation, which has the same Erwägungen: `= Pra 2022 Nr. 12`, `, JdT 2022 I 12`. */
function skipJournal(tokens: Tokens, start: number): number | undefined {
  if (!/^[=,]$/.test(tokens.text(start)) || !JOURNAL.test(tokens.text(start + 1))) return undefined;
  let index = start + 2;
  while (index < start + MAX_REMARK_TOKENS && IN_JOURNAL.test(tokens.text(index))) index++;
  return index;
}

/** Over `i.S. X. gegen Y.`, if an Erwägung follows. Only names may stand there, so that no prose is skipped. */
function skipParties(tokens: Tokens, start: number): number | undefined {
  const first = IN_THE_CASE.read(tokens, start)?.next;
  if (first === undefined) return undefined;
  for (let index = first; index < first + MAX_PARTY_TOKENS; index++) {
    const label = CONSIDERATION.read(tokens, index);
    if (label && tokens.isNumber(label.next)) return index;
    const text = tokens.text(index);
    if (!isCapitalised(text) && !/^(?:[.,&-]|gegen|und|c|contre|et|contro|e)$/.test(text)) break;
  }
  return undefined;
}

/** Set apart from its ruling, an Erwägung may be another text's: "BGE 140 III 86 in E. 4 ihres Urteils". */
export function readOwnList(tokens: Tokens, start: number): Place[] {
  const places = readList(tokens, start);
  return isElsewhereAt(tokens, places.at(-1)?.next ?? start) ? [] : places;
}

export function isElsewhereAt(tokens: Tokens, index: number): boolean {
  return (ELSEWHERE.read(tokens, index) ?? OF_ANOTHER_TEXT.read(tokens, index)) !== undefined;
}

function readList(tokens: Tokens, start: number): Place[] {
  const page = readPage(tokens, tokens.skip(start, ","));
  const behindPage = page?.next ?? start;
  const labelAt = tokens.skip(behindPage, ",");
  const label = CONSIDERATION.read(tokens, labelAt);
  // "Erw. Ziff. 3", and "Ziff. 6.3", whose number no operative part has.
  const isItem = tokens.text(label?.next ?? labelAt) === "Ziff" && tokens.isGlued((label?.next ?? labelAt) + 1, ".");
  const numberAt = (label?.next ?? labelAt) + (isItem ? 2 : 0);
  const hasParts =
    isItem && tokens.isGlued(numberAt + 1, ".") && tokens.at(numberAt + 2).glued && tokens.isNumber(numberAt + 2);
  const first = label || hasParts ? readPlace(tokens, start, numberAt) : undefined;
  if (!first || (labelAt > behindPage && ELSEWHERE.read(tokens, first.next))) {
    return page ? [{ page: page.value, first: start, next: page.next }] : [];
  }
  first.page ??= page?.value;
  const places: Place[] = [];
  for (let place: Place | undefined = first; place; place = readNextPlace(tokens, place)) places.push(place);
  return places;
}

function readNextPlace(tokens: Tokens, previous: Place): Place | undefined {
  const separator = readSeparator(tokens, WITH_REFERENCES.skip(tokens, previous.next));
  if (!separator) return undefined;
  const first = separator.next;
  const label = CONSIDERATION.read(tokens, first);
  if (!label && WITH_REFERENCES.read(tokens, previous.next)) return undefined;
  const place = label
    ? readPlace(tokens, first, label.next)
    : readBarePlace(tokens, first, previous.consideration ?? "");
  return place && !ELSEWHERE.read(tokens, place.next) ? place : undefined;
}

function readBarePlace(tokens: Tokens, index: number, previous: string): Place | undefined {
  const text = tokens.text(index);
  // "E. 4a und b", "E. 3b/aa und bb"
  const stem = LETTERS.test(text) ? new RegExp(`^(.*[\\d/])([a-z]{${text.length}})(?:/[a-z]+)?$`).exec(previous) : null;
  if (stem) {
    const isWord =
      tokens.isGlued(index + 1, "'") ||
      (tokens.isGlued(index + 1, ".") && tokens.at(index + 2).kind !== "end" && !isCapitalised(tokens.text(index + 2)));
    const levels = skipSubLevels(tokens, index + 1, stem[1] + text);
    return text > stem[2] && !isWord ? closePlace(tokens, index, levels) : undefined;
  }

  const number = tokens.isNumber(index) ? readConsideration(tokens, index) : undefined;
  if (!number || Number(text) > HIGHEST_CONSIDERATION) return undefined;
  const behind = tokens.at(number.next);
  const startsOther =
    CONSIDERATION.read(tokens, number.next) ??
    LEVEL.read(tokens, number.next) ??
    MONTH.read(tokens, tokens.skip(number.next, "."));
  if (startsOther || (behind.glued && /^[\p{L}_/%']/u.test(behind.text) && !FOLLOWING.read(tokens, number.next)))
    return undefined;
  if (isCapitalised(behind.text) && !readPage(tokens, number.next)) return undefined;
  const step = Number(text) - Number.parseInt(previous, 10);
  if ((number.value === text && step <= 0) || isQuantity(tokens, index, number, step)) return undefined;
  return /\.\d{4}/.test(number.value) ? undefined : closePlace(tokens, index, number);
}

/** `consid. 6.3, 15 persone`, `E. 2, 7,5 %`: the sentence goes on with a number. */
function isQuantity(tokens: Tokens, index: number, { value, next }: Read<string>, step: number): boolean {
  const isThousands = tokens.isNumber(next) && tokens.text(next).length === 3;
  if (isThousands || UNIT.read(tokens, tokens.isGlued(next, ",") && tokens.at(next + 1).glued ? next + 2 : next))
    return true;
  const isProse =
    tokens.at(next).kind === "word" &&
    ![FOLLOWING, RANGE, POSITION, PAGE, CONNECTOR, REMARK].some((phrases) => phrases.read(tokens, next));
  return isProse && value === tokens.text(index) && (tokens.text(index - 1) === "," || step > LONGEST_STEP);
}

function readPlace(tokens: Tokens, first: number, index: number): Place | undefined {
  const number = readConsideration(tokens, index);
  return number && closePlace(tokens, first, number);
}

/** Reads the range, the "following" and the page behind an Erwägung's number. */
function closePlace(tokens: Tokens, first: number, number: Read<string>): Place {
  let { value: consideration, next } = number;
  const lastAt = RANGE.skip(tokens, next);
  if (lastAt > next) {
    const isLetter = tokens.isGlued(next, "-") && LETTERS.test(tokens.text(lastAt));
    const last = isLetter ? { value: tokens.text(lastAt), next: lastAt + 1 } : readConsideration(tokens, lastAt);
    const isOther =
      last &&
      (Number.parseInt(last.value, 10) > HIGHEST_CONSIDERATION || MONTH.read(tokens, tokens.skip(last.next, ".")));
    if (last && !isOther) [consideration, next] = [`${consideration}-${last.value}`, last.next];
  }
  next = POSITION.skip(tokens, skipFollowing(tokens, next));
  const page = readPage(tokens, tokens.skip(next, ","));
  return { consideration, page: page?.value, first, next: page?.next ?? next };
}
