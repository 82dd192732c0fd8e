import { formatPinpoint, formatRulingKey } from "../../citations/format";
import { isSupremeKey } from "../../law/courts/keys";
import { compareConsiderations, endsOf, isWithin, levelsOf, named } from "../../law/numbering";
import { isBgeKey } from "../../law/ruling-id";
import type { Pinpoint, RulingCitation } from "../../law/types";
import { breaksOffIn } from "../../library/cut-off";
import type { Library } from "../../library/library";
import { countCiting, type OutlinedConsideration } from "../../library/read/outlines";
import { regestePointers } from "../../library/read/regeste";
import type { Ruling } from "../../library/types";
import { SAY } from "../../messages/checks/findings";
import type { Language } from "../../text/types";
import type { Finding } from "../finding";
import { outlineOf, remembered } from "../memory";
import { found, type Occurrence } from "../occurrence";
import { citedDecision } from "./dockets";
import { likelyConsiderations } from "./likely-considerations";
import { inPlaceOf, listAround, spanOf } from "./rewrite";

/** `certain`: more than one lost Erwägung would be needed to explain it. `gap`: the library's text proves nothing. */
type Absence = "certain" | "likely" | "gap";

const WITNESSES = 2;
const NUMBERED = /^\d+(?:\.\d+)*(?:[a-z](?:\/[a-z]+)*)?$/;

/** Whether the ruling has the cited Erwägung, and whether the BGE prints it. */
export function checkConsideration(occurrence: Occurrence<RulingCitation>): Finding[] {
  const { library, citation } = occurrence;
  const ruling = citation.consideration === undefined ? undefined : citedDecision(occurrence);
  if (!ruling || citation.consideration === undefined) return [];
  const { consideration } = citation;
  const absent = remembered(library, "absent", `${ruling.key} ${consideration}`, () => {
    const outline = outlineOf(library, ruling);
    return endsOf(consideration, outline).find((number) => named(outline, number).length === 0);
  });
  const findings = absent === undefined ? [] : [missing(occurrence, ruling, absent)];
  return isBgeKey(citation.ruling) ? [...findings, ...unprinted(occurrence, ruling)] : findings;
}

/** One finding for a whole list: it names the ruling once, so the fix has to write it anew. */
function unprinted(occurrence: Occurrence<RulingCitation>, ruling: Ruling): Finding[] {
  const { library, citation } = occurrence;
  const list = listAround(occurrence);
  if (list[0] !== citation) return [];
  const numbers = list.flatMap(({ consideration, unpublished }) =>
    consideration && !unpublished && printingOf(library, ruling, consideration) === false ? consideration : [],
  );
  if (numbers.length === 0) return [];
  const message = SAY[occurrence.locale].unpublished([...new Set(numbers)].join(", "), nameOf(occurrence, ruling));
  const fixes = inPlaceOf(occurrence, spanOf(list), citeProperly(library, ruling, list, occurrence.language));
  return [found(occurrence, "consideration-unpublished", "warning", message, { ...spanOf(list), fixes })];
}

/** Whether the BGE prints any part of an Erwägung; null where that is unknown. */
export function printingOf(library: Library, ruling: Ruling, number: string): boolean | null {
  return remembered(library, "printing", `${ruling.key} ${number}`, () => {
    const flags = named(outlineOf(library, ruling), number).map(({ published }) => published);
    if (flags.includes(true)) return true;
    return flags.length === 0 || flags.includes(null) || isInRegeste(ruling, number) ? null : false;
  });
}

/** What a lawyer may write for a list of Erwägungen of one ruling. */
export function citeProperly(library: Library, ruling: Ruling, list: RulingCitation[], language: Language): string {
  const pinpoints = list.map(({ consideration: number = "" }): Pinpoint => {
    const published = number ? printingOf(library, ruling, number) : true;
    return { ...ruling, number, published, pages: null };
  });
  const kinds = [...new Set(pinpoints.map(({ published }) => published))];
  return kinds
    .map((kind) => pinpoints.filter(({ published }) => published === kind))
    .map((alike) => formatPinpoint({ ...alike[0], number: alike.map(({ number }) => number).join(", ") }, language))
    .join("; ");
}

function missing(occurrence: Occurrence<RulingCitation>, ruling: Ruling, number: string): Finding {
  const { library, citation } = occurrence;
  const say = SAY[occurrence.locale];
  const name = nameOf(occurrence, ruling);
  const outline = outlineOf(library, ruling);
  const absence = remembered(library, "absence", `${ruling.key} ${number}`, () => absenceOf(library, ruling, number));
  const isCitedAsPrinted = isBgeKey(citation.ruling) && !citation.unpublished;
  if (absence === "gap" || (ruling.excerptOnly && !isCitedAsPrinted)) {
    return found(occurrence, "ruling-not-in-library", "hint", say.considerationNotInLibrary(number, name));
  }
  const fixes = number === citation.consideration ? likelyConsiderations(occurrence, ruling) : [];
  const { parent, siblings } = familyOf(outline, number);
  if (ruling.excerptOnly) {
    const printed = siblings.join(", ") || parent;
    return found(occurrence, "consideration-unpublished", "info", say.notInExcerpt(number, name, printed), { fixes });
  }
  const last = siblings.at(-1);
  const extent = !parent ? say.endsWith(last ?? "") : last ? say.partEndsWith(parent, last) : say.undivided(parent);
  const message = `${say.noConsideration(number, name)} ${extent}`;
  // Without its date, another court's number may mean a decision that the library lacks.
  const isCertain = absence === "certain" && (isSupremeKey(ruling.key) || citation.date !== undefined);
  return found(occurrence, "consideration-missing", isCertain ? "error" : "warning", message, { fixes });
}

function absenceOf(library: Library, ruling: Ruling, number: string): Absence {
  const outline = outlineOf(library, ruling);
  if (breaksOffIn(library, ruling) !== null) return "gap";
  if (!NUMBERED.test(number) || outline.length === 0 || !outline.every((each) => NUMBERED.test(each.number)))
    return "gap";
  const { parent, cited, siblings } = familyOf(outline, number);
  // The splitter may have left an Erwägung inside the one before it, or the ruling may speak of it.
  const texts = library.considerations(ruling).filter((each) => isWithin(each.number, parent || each.number));
  const letters = /[a-z]+$/.exec(cited)?.[0];
  const mark = letters ? `(?<![\\p{L}\\d(])${letters}\\)` : `${cited.replaceAll(".", "\\.")}\\.?(?![.\\d]?\\d)`;
  const opening = new RegExp(
    letters || parent ? `(?<![\\d.]|(?:E|consid|Ziff|ch)\\. )${mark}` : `(?:^|\\n)${mark}\\s`,
    "u",
  );
  if (texts.some(({ text }) => opening.test(text))) return "gap";
  if (ruling.excerptOnly) return isInRegeste(ruling, number) ? "gap" : "likely";

  const last = siblings.at(-1);
  if (last !== undefined && compareConsiderations(cited, last) < 0 && !letters === !/[a-z]$/.test(last)) return "gap";
  if (isInRegeste(ruling, number) || countCiting(library, ruling.key, number, WITNESSES) >= WITNESSES) return "gap";
  const position = (each: string): number => Number(/\d+$/.exec(each)?.[0]);
  return last !== undefined && position(cited) > position(last) + 1 ? "certain" : "likely";
}

/** The first level of a number that the ruling lacks, the level above it, and what the ruling has on that level. */
function familyOf(
  outline: OutlinedConsideration[],
  number: string,
): { parent: string; cited: string; siblings: string[] } {
  const levels = levelsOf(number);
  const depth = levels.findIndex((level) => named(outline, level).length === 0);
  const parent = levels[depth - 1] ?? "";
  const own = outline.filter((each) => !parent || isWithin(each.number, parent));
  const siblings = new Set(own.flatMap((each) => levelsOf(each.number)[depth] ?? []));
  return { parent, cited: levels[depth], siblings: [...siblings].sort(compareConsiderations) };
}

/** The Regeste speaks of what the BGE prints, so its pointers outweigh a source's gaps. */
function isInRegeste(ruling: Ruling, number: string): boolean {
  const pointers = Object.values(ruling.regeste).flatMap(regestePointers);
  return pointers.some((pointer) => endsOf(pointer).some((end) => isWithin(end, number)));
}

function nameOf({ citation, language }: Occurrence<RulingCitation>, ruling: Ruling): string {
  return formatRulingKey(isBgeKey(citation.ruling) ? ruling.key : citation.ruling, language);
}
