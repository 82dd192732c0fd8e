// Whose acts a draft means where a citation names no canton.
import type { ActTable } from "../citations/acts/table";
import { readCollected } from "../citations/cantonal/number";
import { readCanton } from "../citations/cantonal/place";
import { CANTONS } from "../law/cantons";
import type { DraftFormat } from "../law/types";
import { clean } from "../text/clean";
import { Tokens } from "../text/tokens";
import { frontMatterOf } from "./day/stated";

const STATED = /^[ \t%/]{0,8}["']?(?:[ck]anton|cantone)["']?[ \t]*[:=][ \t"']*([^\n"'#]+)/im;
/** A brief's first page names the court. */
const HEAD = 1500;
/** Definitions stand where an act is first cited. */
const DEFINITIONS = 100_000;
const COURT =
  /(?<!\p{L})(?:(?!Bundes)\p{Lu}\p{Ll}+(?:gericht(?:e?s)?|rekurskommission)|Regierungsrat(?:e?s)?|Staatsanwaltschaft|(?:Tribunale?|Cour)(?! (?:\p{L}+ )?f[ée]d)|Conseil d'[EÉ]tat|Consiglio di Stato|Pretura)(?!\p{L})/gu;
/** Only one canton has a court of this name. */
const UNIQUE: readonly [RegExp, string][] = [
  [/^Appellationsgericht/, "BS"],
  [/^Cour de droit administratif et public/, "VD"],
  [/^(?:Tribunale (?:d'appello|cantonale amministrativo)|Pretura)/, "TI"],
];
const NAME_REACH = 16;
const SEATS: Readonly<Record<string, string>> = {
  Aarau: "AG",
  Lausanne: "VD",
  Liestal: "BL",
  Lugano: "TI",
  Sion: "VS",
};
/** The start of a line in an address, perhaps with markup. */
const ADDRESSING = /(?:^|[\n\u2029])[^\p{L}\d\n]{0,8}(?:(?:An (?:das|den|die)|Au|[AÀ] la|Al|Alla)\s+)?$/u;
const IN_BRACKET = /[([,;]\s?(?=[A-Za-z]{2,4}[ /\u00a0][\dA-Z][\d.\sA-Z])/g;

/**
 * The table for the draft's canton. That is the first of: the canton given for this run, its front matter's, that of the
 * court in its address, her usual one, that of the acts which it defines, and that of the courts on its first page.
 */
export function actsFor(source: string, prose: string, format: DraftFormat, acts: ActTable): ActTable {
  if (acts.canton && acts.cantonIs === "given") return acts;
  const written = STATED.exec(frontMatterOf(source, format))?.[1].trim() ?? "";
  const stated = CANTONS.has(written.toUpperCase()) ? written.toUpperCase() : readCanton(new Tokens(written), 0)?.value;
  if (stated) return acts.inCanton(stated);
  const courts = courtsIn(clean(prose.slice(0, HEAD)).text);
  const addressed = courts.find(({ isAddressed }) => isAddressed)?.canton;
  if (acts.canton && (addressed ?? acts.canton) === acts.canton) return acts;
  const inferred =
    addressed ??
    prevailing(collectionsIn(prose.slice(0, DEFINITIONS))) ??
    prevailing(courts.map(({ canton }) => canton));
  return acts.inCanton(inferred, "inferred");
}

function courtsIn(head: string): { canton: string; isAddressed: boolean }[] {
  return [...head.matchAll(COURT)].flatMap(({ index }) => {
    // An address runs over several lines, but a sentence ends the court's name.
    const [words] = head.slice(index, index + 160).split(/(?<=\p{Ll}{3}|\))[.;:]\s|[([]/u);
    const tokens = new Tokens(words.replace(/[\s\u2029]+/g, " "));
    let canton = UNIQUE.find(([name]) => name.test(tokens.source))?.[1];
    for (let at = 1; at < NAME_REACH && !canton; at++) {
      const word = tokens.text(at);
      canton = readCanton(tokens, at)?.value ?? (Object.hasOwn(SEATS, word) ? SEATS[word] : undefined);
      if (/^(?:vom|hat|ist|a|ha|gegen|contre|contro)$/.test(word)) break;
    }
    const line = head.slice(index).split(/[\n\u2029]/, 1)[0];
    const isAddressed = line.length <= 90 && !/\d{4}|\p{Ll}{3}\.\s*$/u.test(line.replace(/\d{4} \p{Lu}/u, ""));
    return canton ? { canton, isAddressed: isAddressed && ADDRESSING.test(head.slice(0, index)) } : [];
  });
}

function collectionsIn(text: string): string[] {
  return [...text.matchAll(IN_BRACKET)].flatMap(({ 0: opening, index }) => {
    const after = clean(text.slice(index + opening.length, index + 40)).text;
    const cantons = readCollected(new Tokens(after), 0)?.value.cantons;
    return cantons?.length === 1 ? cantons : [];
  });
}

/** The canton that more than two thirds name. */
function prevailing(cantons: string[]): string | undefined {
  return [...new Set(cantons)].find(
    (canton) => 3 * cantons.filter((each) => each === canton).length > 2 * cantons.length,
  );
}
