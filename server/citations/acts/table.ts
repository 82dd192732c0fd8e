import { ACT_ROWS, ALIASES, WRITTEN_OUT } from "../../law/act-names";
import { isFederal, jurisdictionOf, numberOf } from "../../law/jurisdiction";
import type { ActName, Provision } from "../../law/types";
import { clean } from "../../text/clean";
import { Phrases } from "../../text/phrases";
import { finish, type Steps } from "../../text/steps";
import { type Read, Tokens } from "../../text/tokens";
import { LANGUAGES, type Language } from "../../text/types";
import { CantonalActs } from "../cantonal/acts";
import { firstDateIn } from "../dates";
import { listedActs } from "./listed";
import { isCantonalConstitution, subjectOf } from "./namesakes";
import { Titles } from "./titles";

export interface Act {
  /** The German abbreviation, where the act has one. */
  name: string;
  sr: string | null;
  abbreviations: Partial<Record<Language, string>>;
  /** One of the most cited acts, which the parser knows without a library. */
  usual: boolean;
  /** Left out for a federal act. */
  marker?: Provision["marker"];
  /** The date in its title. */
  adopted?: string;
  /** For each abbreviation that commonly means something else, what a text must show to mean this act by it. */
  subjects?: Map<string, RegExp>;
}

/** The acts that the parser knows: the usual ones, those of a library, and behind both the list of all. */
export class ActTable {
  private readonly byName = new Map<string, Act>();
  private readonly bySr = new Map<string, Act>();
  private readonly byAbbreviation = new Phrases<Act[]>();
  private readonly byTitle = new Titles<Act>();
  private readonly views = new Map<string, ActTable>([["", this]]);
  /** The library's acts of each canton. They are entered when a text first needs them. */
  private readonly held = new Map<string, ActName[]>();
  private readonly cantons = new Map<string, CantonalActs>();
  /** Whose acts a text means where it names no canton. */
  readonly canton: string | undefined;
  /** Her `usual` canton yields to what a draft says, and a `given` one does not. */
  readonly cantonIs: "given" | "usual" | "inferred" = "given";

  constructor(extra: readonly ActName[] = []) {
    for (const [sr, de, fr, it] of ACT_ROWS) {
      const act = this.addAct(de, sr, true);
      act.abbreviations = { de, fr, it };
      for (const abbreviation of [de, fr, it, ...(ALIASES[de] ?? [])]) this.addAbbreviation(abbreviation, act);
      for (const title of WRITTEN_OUT[de] ?? []) this.byTitle.add(title, act);
    }
    finish(this.extendAll(extra));
  }

  /** A table that is ready to the last title. */
  static *inSteps(extra: readonly ActName[]): Steps<ActTable> {
    const table = new ActTable();
    yield* table.extendAll(extra);
    yield* table.warmUp();
    return table;
  }

  /** The same acts, for a text of this canton. One canton always gives the same object, so that a parse can be kept. */
  inCanton(canton: string | undefined, cantonIs: ActTable["cantonIs"] = "given"): ActTable {
    const key = canton ? canton + cantonIs : "";
    const view = this.views.get(key) ?? Object.assign(Object.create(this), { canton, cantonIs });
    this.views.set(key, view);
    return view;
  }

  ofCanton(canton: string): CantonalActs {
    const acts = this.cantons.get(canton) ?? new CantonalActs(canton, this.held.get(canton) ?? []);
    this.cantons.set(canton, acts);
    return acts;
  }

  /** Does now what the first reading of a written-out name would have to. */
  warmUp(): Steps {
    return this.byTitle.enterAll();
  }

  /** What the act with this German abbreviation is called in a language. An unknown act keeps its name. */
  abbreviation(act: string, language: Language): string {
    const own = this.byName.get(act);
    const listed = (): Act | undefined => (own ? listedActs().withSr(own.sr ?? "") : listedActs().named(act));
    return own?.abbreviations[language] ?? (listed()?.name === act ? listed()?.abbreviations[language] : act) ?? act;
  }

  /** Whether the abbreviation on its own might be read as another act than the one with this number. */
  namesAnotherAct(abbreviation: string, sr: string): boolean {
    const [likeliest, ...others] = this.readAbbreviation(new Tokens(abbreviation), 0)?.value ?? [];
    if (!likeliest) return false;
    const isDoubtful = !likeliest.usual && (others.length > 0 || likeliest.subjects?.has(abbreviation) === true);
    return likeliest.sr !== sr || isDoubtful;
  }

  withSr(sr: string): Act | undefined {
    if (isFederal(sr)) return this.bySr.get(sr) ?? listedActs().withSr(sr);
    const act = this.ofCanton(jurisdictionOf(sr)).withNumber(numberOf(sr));
    if (!act) return undefined;
    const { name, markers } = act;
    return { name, sr, abbreviations: { de: name, fr: name, it: name }, usual: false, marker: markers[0] };
  }

  /** Undefined for a federal act, and for one that is known by its number alone. */
  cantonalTitle(sr: string | null): string | undefined {
    return sr === null || isFederal(sr) ? undefined : this.ofCanton(jurisdictionOf(sr)).withNumber(numberOf(sr))?.title;
  }

  /** The acts that go by the abbreviation at this token, the likeliest first. */
  readAbbreviation(tokens: Tokens, index: number, first?: string): Read<readonly Act[]> | undefined {
    const own = this.byAbbreviation.read(tokens, index, first);
    // Only a hyphen, a number or a capital can make it the start of a longer one: "GwV-FINMA", "ArGV 1", "GebV SchKG".
    if (own && !/^[-\d\p{Lu}]/u.test(tokens.text(own.next))) return own;
    const listed = listedActs().readAbbreviation(tokens, index, first);
    if (!listed || listed.next <= (own?.next ?? 0)) return own;
    return { value: listed.value.map((act) => this.asKnown(act)), next: listed.next };
  }

  readTitle(tokens: Tokens, index: number): Read<Act> | undefined {
    const own = this.byTitle.read(tokens, index);
    const listed = own ? undefined : listedActs().readTitle(tokens, index);
    return listed ? { value: this.asKnown(listed.value), next: listed.next } : own;
  }

  /** One number has one name, also where the library or the usual acts call it otherwise than the list. */
  private asKnown(listed: Act): Act {
    const known = listed.sr === null ? undefined : this.bySr.get(listed.sr);
    return known ? { ...listed, name: known.name } : listed;
  }

  private *extendAll(all: readonly ActName[]): Steps {
    const extra = all.filter(({ sr }) => isFederal(sr));
    for (const name of all.filter(({ sr }) => !isFederal(sr))) {
      const canton = jurisdictionOf(name.sr);
      if (!this.held.get(canton)?.push(name)) this.held.set(canton, [name]);
    }
    // German comes first, because it gives an act its name.
    for (const names of [extra.filter(({ repealed }) => !repealed), extra.filter(({ repealed }) => repealed)]) {
      for (const language of LANGUAGES) {
        for (const name of names) {
          if (name.language === language && !isCantonalConstitution(name.sr)) this.extend(name);
          yield;
        }
      }
    }
  }

  private extend({ sr, language, abbreviation: typed, title, repealed }: ActName): void {
    const written = clean(typed).text.trim();
    const abbreviation = repealed && this.isAnothers(written, sr) ? "" : written;
    // A name is an act's key, so an act whose abbreviation is taken goes by its number.
    const isFree = abbreviation !== "" && !this.byName.get(abbreviation)?.sr;
    const act = this.bySr.get(sr) ?? this.addAct(isFree ? abbreviation : `SR ${sr}`, sr, false);
    // An earlier act of the same number is not the usual one: "OG" is not the BGG, nor "Cst. 1874" today's constitution.
    if (act.usual && this.namesFormerAct(abbreviation, act)) return;
    act.adopted ??= firstDateIn(title);
    if (abbreviation) {
      act.abbreviations[language] ??= abbreviation;
      this.addAbbreviation(abbreviation, act);
      const subject = act.usual ? undefined : subjectOf(abbreviation, sr, title);
      if (subject && !act.subjects?.has(abbreviation))
        act.subjects = (act.subjects ?? new Map()).set(abbreviation, subject);
    }
    this.byTitle.add(title, act);
  }

  private isAnothers(abbreviation: string, sr: string): boolean {
    const tokens = new Tokens(abbreviation);
    const known = this.byAbbreviation.read(tokens, 0);
    return known !== undefined && tokens.at(known.next).kind === "end" && known.value.every((act) => act.sr !== sr);
  }

  private namesFormerAct(abbreviation: string, act: Act): boolean {
    const tokens = new Tokens(abbreviation);
    const known = this.byAbbreviation.read(tokens, 0);
    if (!known) return false;
    return /^\d{4}$/.test(tokens.text(known.next)) || known.value.every((other) => other !== act && other.sr === null);
  }

  private addAct(name: string, sr: string | null, usual: boolean): Act {
    const act: Act = { name, sr, abbreviations: {}, usual };
    if (!this.byName.has(name)) this.byName.set(name, act);
    if (sr !== null && !this.bySr.has(sr)) this.bySr.set(sr, act);
    return act;
  }

  private addAbbreviation(abbreviation: string, act: Act): void {
    const acts = this.byAbbreviation.add(abbreviation, []);
    if (!acts.includes(act)) acts.push(act);
  }
}

export const BUILT_IN_ACTS: ActTable = new ActTable();
