import CATALOGUE from "../../law/cantonal-acts.json";
import { COLLECTIONS, collectedAs } from "../../law/collections";
import { cantonalSr, numberOf } from "../../law/jurisdiction";
import type { ActName, Provision } from "../../law/types";
import type { Read, Tokens } from "../../text/tokens";
import { type ActReference, cantonalAct, looksAbbreviated } from "../acts/references";
import { Titles } from "../acts/titles";

export interface CantonalAct {
  /** With its canton: `GOG/BS`. */
  name: string;
  sr: string;
  title: string;
  markers: readonly Provision["marker"][];
}

/** An act by one of its abbreviations. Without `act`, several share it. */
export interface Called {
  written: string;
  act?: CantonalAct;
}

const LONGEST_ABBREVIATION = 5;
const CONSTITUTION = /^(?:Kantonsverfassung|(?:Verfassung des Kantons|Constitution d|Costituzione d))/i;
/** Basel's collection has its communes' acts too. They are known by their numbers alone. */
export const COMMUNAL = /^(?:Ri|Be|Ba)[EB] /;
/** A house, a club, a firm or any office has one as well. */
const ANYONES =
  /^(?:Haus|Geschäfts|Gebühren|Benutzungs|Personal|Finanz|Spesen|Organisations)(?:(?:ver)?ordnung|reglement)$/;

/** The acts of one canton that the parser knows: the built-in ones, and those of a library. */
export class CantonalActs {
  private readonly byNumber = new Map<string, CantonalAct>();
  private readonly byAbbreviation = new Map<string, Called>();
  private readonly byTitle = new Titles<CantonalAct>();

  constructor(
    readonly canton: string,
    held: readonly ActName[],
  ) {
    const rows = ((CATALOGUE as Record<string, string[]>)[canton] ?? []).map((row) => row.split("|"));
    for (const [number, names, title] of rows) this.add(number, names.split(","), title);
    const own = new Set<string>();
    for (const { sr, abbreviation, title, marker, repealed } of held) {
      if (repealed) continue;
      const act = this.add(numberOf(sr), namesIn(abbreviation, title, canton), title, own);
      act.markers = [marker ?? "Art."];
    }
  }

  withNumber(number: string): CantonalAct | undefined {
    return this.byNumber.get(number);
  }

  /** The SR numbers of all, the built-in ones first. */
  numbers(): string[] {
    return [...this.byNumber.values()].map(({ sr }) => sr);
  }

  called(name: string): Called | undefined {
    return this.byAbbreviation.get(keyOf(name));
  }

  /** The longest abbreviation at this token. `first` stands in for a word from which a prefix was taken. */
  readAbbreviation(tokens: Tokens, index: number, first = tokens.text(index)): Read<Called> | undefined {
    if (first.length < 2) return undefined;
    let longest: Read<Called> | undefined;
    let name = "";
    for (let next = index; next < index + LONGEST_ABBREVIATION && tokens.at(next).kind !== "end"; next++) {
      name += ` ${next === index ? first : tokens.text(next)}`;
      const isLast = tokens.at(next).kind !== "mark" && !/^zu[mr]$/.test(tokens.text(next));
      const value = isLast && this.called(name);
      if (value) longest = { value, next: next + 1 };
    }
    return longest;
  }

  readTitle(tokens: Tokens, index: number): Read<CantonalAct> | undefined {
    return this.byTitle.read(tokens, index);
  }

  /** A number that does not fit the abbreviation is a former act's or a commune's. If it is another's, one is a slip. */
  reference(name: string, number?: string): ActReference {
    const reference = cantonalAct(name, this.canton);
    const called = this.called(reference.act.slice(0, -3))?.act?.sr ?? null;
    if (number === undefined) return { ...reference, sr: called };
    const sr = cantonalSr(this.canton, number);
    if (called === `${sr}.0` || called === sr) return { ...reference, sr: called };
    const numbered = COMMUNAL.test(number) ? undefined : this.byNumber.get(number);
    const isAnother = numbered && (called !== null || this.isForerunner(reference.act, numbered));
    return { ...reference, sr: isAnother ? null : sr };
  }

  /** A new act takes over its forerunner's number, as the HoR did from the HO. Swapped letters are the same name. */
  private isForerunner(name: string, act: CantonalAct): boolean {
    const letters = (word: string): string => [...word.toLowerCase()].sort().join("");
    const hasOneName = COLLECTIONS[this.canton].languages.length === 1 && /^\p{L}+\p{Lu}\p{L}*\//u.test(act.name);
    return hasOneName && letters(name) !== letters(act.name);
  }

  /** `own` are the abbreviations that the library has given so far. They go before the built-in ones. */
  private add(number: string, names: string[], title: string, own?: Set<string>): CantonalAct {
    const { canton } = this;
    const sr = cantonalSr(canton, number);
    const isConstitution = names[0] === "KV";
    const markers = isConstitution ? (["Art.", "§"] as const) : COLLECTIONS[canton].markers;
    const isCommunal = COMMUNAL.test(number);
    const isFree = names[0] && !isCommunal && !own?.has(keyOf(names[0]));
    const name = `${isFree ? names[0] : collectedAs(sr, "de")}/${canton}`;
    const act = this.byNumber.get(number) ?? { name, sr, title, markers };
    this.byNumber.set(number, act);
    if (isCommunal) return act;
    for (const written of names.filter((each) => each && !ANYONES.test(each))) {
      const key = keyOf(written);
      const isShared = own?.has(key) && this.byAbbreviation.get(key)?.act !== act;
      this.byAbbreviation.set(key, isShared ? { written } : { written, act });
      own?.add(key);
      if (!looksAbbreviated(written)) this.byTitle.add(written, act);
    }
    if (isConstitution) return act;
    for (const each of titlesIn(title)) if (!ANYONES.test(each)) this.byTitle.add(each, act);
    return act;
  }
}

/** An act's abbreviations and short titles, the usual one first. */
export function namesIn(abbreviation: string, title: string, canton: string): string[] {
  if (CONSTITUTION.test(title)) return ["KV"];
  const bracket = /^\S+ .*\((\S+(?: \p{Lu}+)?)\)$/u.exec(title)?.[1] ?? "";
  const isOwn = looksAbbreviated(bracket) && !/Bundes|fédéral|federal|Schweizerisch|eidgen/i.test(title);
  const given = abbreviation.replace(/^.*\((.+)\)$|^\p{L}{10,} (\p{Lu}{3,})$/u, "$1$2").replace(` ${canton}`, "");
  const short = titlesIn(title).filter((each) => !each.includes(" "));
  return [...new Set([given, isOwn ? bracket : "", ...short].filter(Boolean))];
}

/** `Gesetz über die Gerichtsorganisation` is also called `Gerichtsorganisationsgesetz`. A short title follows a comma. */
function titlesIn(title: string): string[] {
  const bare = title.replace(/ \(.*/, "");
  const [, long = bare, short] = /^(.+), (\p{Lu}[^,]*(?:gesetz|ordnung|reglement))$/u.exec(bare) ?? [];
  const subject = /^Gesetz über d(?:ie|en|as) (\p{L}+)$/u.exec(long)?.[1];
  const compound = subject && `${subject}${/(?:ion|ung|keit|schaft|zug)$/.test(subject) ? "s" : ""}gesetz`;
  return [long, short, compound].filter((each): each is string => !!each && !/^\S*\p{Lu}\S*\p{Lu}\S*$/u.test(each));
}

/** `EG ZGB`, `EG-ZGB`, `EGZGB` and `EG zum ZGB` are one. */
function keyOf(name: string): string {
  return name.replace(/ zu[mr] |[\s./-]/g, "");
}
