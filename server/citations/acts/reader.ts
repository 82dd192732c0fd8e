import { MOSTLY_CANTONAL } from "../../law/act-names";
import { cantonOfAct, numberOf } from "../../law/jurisdiction";
import type { Provision, ProvisionCitation } from "../../law/types";
import { Phrases } from "../../text/phrases";
import { isCapitalised, type Read, Tokens } from "../../text/tokens";
import { LANGUAGES } from "../../text/types";
import { readCantonName } from "../cantonal/place";
import { readOwnAct } from "../cantonal/reader";
import { firstDateIn, readDate } from "../dates";
import { MARKER, OF_THE, OLD_WORDING, PART, ROMAN, SAME_ACT } from "../vocabulary";
import { readCantonal } from "./cantonal";
import { type Definition, readDefinition } from "./definitions";
import { bracketsBehindTitle } from "./long-titles";
import { properSpelling } from "./miscased";
import type { Namesakes } from "./namesakes";
import { type ActReference, looksAbbreviated, splitVersion } from "./references";
import { formerYearOf } from "./reforms";
import { mayBeCalled, namesOtherAct } from "./same-act";
import type { ActTable } from "./table";

const VERSION_WORD = Phrases.of<ActReference["version"]>(
  ["E- | VE- | P- | AP-", "draft"],
  ["alt | alten | ancien | ancienne | anc. | vecchio | vecchia", "old"],
  ["rev. | rev- | n- | revidierten | neuen | nouveau | nouvelle | nuovo | nuova", "new"],
);
const SWISS = Phrases.set("schweizerischen | eidgenössischen | eidg. | schweiz.");
/** `in der bis Ende 2006 gültigen Fassung` */
const UNTIL = Phrases.set(
  `in der bis | in seiner bis | in ihrer bis | in der Fassung bis | dans sa teneur en vigueur jusqu' |
  dans sa version en vigueur jusqu' | dans leur teneur en vigueur jusqu' | nella versione in vigore fino |
  nel tenore in vigore fino`,
);
const NUMBER_SIGN = Phrases.set("Nr. | n° | nº | no. | n.");
const FOREIGN =
  /^(?:français|allemand|italien|italienn|belge|autrichien|autrichienn|espagnol|liechtensteinois|luxembourgeois|italian[oa]|frances|tedesc[oa]|cantonal)e?$/;
const FOREIGN_CODE = /^(?:FL|LI|D|DE|A|AT|F|I|IT)$/;
const MAX_BACK_REFERENCE = 1500;
const FOR_THE_CANTON = Phrases.set("des Kantons | für den Kanton | pour le canton | per il Cantone");

const MOST_MENTIONS = 8;
const FINAL_TITLE_OF = { act: "ZGB", sr: "210" };

/** A provision that a text has cited, as far as a bare article or paragraph may go on from it. */
export interface Mention extends Pick<Provision, "marker" | "article"> {
  act: ActReference;
  /** It is one article, and no range. */
  isSingle: boolean;
  hasParagraph: boolean;
  end: number;
}

/** Reads which act an article stands in. One reader serves one text, as it remembers what that text has defined. */
export class ActReader {
  /** In the text's order. */
  readonly definitions: Definition[] = [];
  last: { act: ActReference; end: number } | undefined;
  mentions: Mention[] = [];
  private readonly commentators = new Map<string, ActReference[]>();
  private readonly defined = new Phrases<{ act: ActReference }>();

  constructor(
    readonly table: ActTable,
    private readonly namesakes: Namesakes,
  ) {}

  /** Everything that may follow a list of articles: `OR`, `SchlT ZGB`, `der Bundesverfassung`, `StPO/AG`. */
  read(tokens: Tokens, index: number, marker: Provision["marker"] = "Art."): Read<ActReference> | undefined {
    const before = readPart(tokens, OF_THE.skip(tokens, index));
    const start = before?.next ?? index;
    const named =
      this.readOwn(tokens, OF_THE.skip(tokens, start), marker) ??
      this.readAct(tokens, start) ??
      finalTitle(tokens, before);
    if (!named) return undefined;
    const act = withFormerYear(tokens, index, named);
    // In "Art. 41 OR Anhang 3 der Klage" the annex is not the act's.
    const trailing = before ? undefined : readPart(tokens, act.next);
    const behind = trailing && !OF_THE.read(tokens, trailing.next) ? trailing : undefined;
    const part = before?.value ?? behind?.value;
    const end = behind?.next ?? act.next;
    const next = OLD_WORDING.skip(tokens, end);
    const value = { ...act.value };
    if (part) value.part = part;
    if (next > end || UNTIL.read(tokens, /^[,([]$/.test(tokens.text(end)) ? end + 1 : end)) value.version = "old";
    this.last = { act: act.value, end: tokens.at(next - 1).end };
    return { value, next };
  }

  /** An article of an unknown act was cited, so "that act" no longer means the last known one. */
  forget(): void {
    this.last = undefined;
    this.mentions = [];
  }

  /** Keeps a cited provision in mind for the bare ones that follow. */
  note({ provision, end }: ProvisionCitation): void {
    const { marker, article, act: name, sr, part, version, cantonInferred } = provision;
    const whole = { act: name, sr, ...(version && { version }), ...(cantonInferred && { cantonInferred }) };
    const act = { ...whole, ...(part && { part }) };
    const isSingle = !provision.through && !provision.following;
    const hasParagraph = provision.subdivisions.length > 0;
    this.mentions = [...this.mentions.slice(1 - MOST_MENTIONS), { marker, article, act, isSingle, hasParagraph, end }];
    if (this.last?.act.act !== name || this.last.end < end) this.last = { act: whole, end };
  }

  mentionsAt(offset: number): Mention[] {
    return this.mentions.filter(({ end }) => offset - end < MAX_BACK_REFERENCE);
  }

  /** Keeps the act on which an author has commented, for an `a.a.O.` that may follow. */
  noteAuthor(author: string, { act, sr }: ActReference): void {
    if (!this.commentedBy(author).some((each) => each.act === act)) this.learn({ names: [], act: { act, sr }, author });
  }

  commentedBy(author: string): ActReference[] {
    return this.commentators.get(author.toLowerCase()) ?? [];
  }

  /** Whether these words name an act other than this one, known or not. */
  namesOther(words: string, act: ActReference): boolean {
    return namesOtherAct(words, 0, words.length, act, this.table);
  }

  /** Reads a bracket such as `(UWG; SR 241)` and keeps its abbreviation for the rest of the text. */
  define(tokens: Tokens, index: number): Read<Definition> | undefined {
    const definition = readDefinition(tokens, index, this.table);
    if (definition) this.learn(definition.value);
    return definition;
  }

  learn(definition: Definition): void {
    const { names, act, author } = definition;
    this.definitions.push(definition);
    if (author) this.commentators.set(author.toLowerCase(), [...this.commentedBy(author), act]);
    // An act that is cited with its canton or version leaves the bare abbreviation to the one in force.
    for (const name of names) if (!act.version) this.defined.add(name, { act }).act = act;
  }

  /** The act that "that act" would mean at an offset. */
  lastWithinReachOf(text: string, offset: number): ActReader["last"] {
    const { last, table } = this;
    if (!last || offset - last.end >= MAX_BACK_REFERENCE) return undefined;
    return namesOtherAct(text, last.end, offset, last.act, table) ? undefined : last;
  }

  readAbbreviated(tokens: Tokens, start: number): Read<ActReference> | undefined {
    const prefix = VERSION_WORD.read(tokens, start);
    const current = prefix ? this.readFederal(tokens, start) : undefined;
    if (current) return current;
    const index = prefix?.next ?? start;
    const written = readCantonal(tokens, index);
    const cantonal = written && { value: this.withNumber(written.value), next: written.next };
    // "GR-WEKO" and "HES-SO" are federal abbreviations as a whole.
    const isFederal = !cantonal || this.table.readAbbreviation(tokens, index)?.next === cantonal.next;
    const act = (isFederal ? this.readFederal(tokens, index) : undefined) ?? cantonal;
    if (act) return prefix ? withVersion(act, prefix.value) : act;
    const split = splitVersion(tokens.text(index));
    const stem = split && this.readFederal(tokens, index, split.rest);
    return stem && withVersion(stem, split.version);
  }

  /** The written-out name of a known act. */
  readTitle(tokens: Tokens, index: number): Read<ActReference> | undefined {
    const title = this.table.readTitle(tokens, index);
    if (!title || isQualified(tokens, title.next) || isOfAnotherPlace(tokens, title.next)) return undefined;
    const { name, sr, usual, adopted } = title.value;
    // An "Energieverordnung" of another year is a canton's or a former one.
    const year = firstDateIn(tokens.slice(index, title.next))?.slice(0, 4) ?? "";
    return usual || (adopted ?? year).startsWith(year) ? { value: { act: name, sr }, next: title.next } : undefined;
  }

  /** An act of the text's canton, unless the text has given its name to another. */
  private readOwn(tokens: Tokens, index: number, marker: Provision["marker"]): Read<ActReference> | undefined {
    const { table } = this;
    const defined = this.defined.read(tokens, index);
    const canton = defined && cantonOfAct(defined.value.act);
    if (defined && canton && !readCantonal(tokens, index) && !isQualified(tokens, defined.next)) {
      const { act } = defined.value;
      const known = act.sr === null ? undefined : table.ofCanton(canton).withNumber(numberOf(act.sr));
      if (known?.markers.includes(marker) === false) {
        // "§ 5 EnG" and "Art. 5 EnG" are two acts. Otherwise the marker may be a slip.
        const federal = marker === "Art." ? table.readAbbreviation(tokens, index) : undefined;
        const meant =
          federal &&
          !MOSTLY_CANTONAL.has(tokens.text(index)) &&
          this.namesakes.choose(federal, tokens, index, tokens.text(index));
        if (meant) return { value: { act: meant.name, sr: meant.sr }, next: federal.next };
        return { value: { ...act, cantonInferred: true }, next: defined.next };
      }
    }
    const isFederal = (abbreviation: string): boolean => {
      const act = this.readFederal(tokens, index)?.value ?? this.readFederal(new Tokens(abbreviation), 0)?.value;
      return act !== undefined && !cantonOfAct(act) && !(act.sr === null && MOSTLY_CANTONAL.has(act.act));
    };
    const own = readOwnAct(tokens, index, { table, marker, isFederal });
    if (!own || (canton && own.value.names.length === 0 && own.next <= defined.next)) return undefined;
    if (own.value.names.length > 0) this.learn(own.value);
    return { value: own.value.act, next: own.next };
  }

  private withNumber(act: ActReference): ActReference {
    const canton = cantonOfAct(act);
    return { ...act, sr: (canton && this.table.ofCanton(canton).called(act.act.slice(0, -3))?.act?.sr) || null };
  }

  private readAct(tokens: Tokens, start: number): Read<ActReference> | undefined {
    const same = SAME_ACT.read(tokens, start);
    if (same) {
      const last = this.lastWithinReachOf(tokens.source, tokens.at(start).start);
      return last && mayBeCalled(last.act, same.value) ? { value: last.act, next: same.next } : undefined;
    }
    const index = OF_THE.skip(tokens, start);
    const abbreviated = this.readAbbreviated(tokens, SWISS.skip(tokens, index));
    if (abbreviated) {
      // "AIMP (RS 172.056.5)": the number chooses among the acts that share the abbreviation.
      const bracket = /^(?:SR|RS)$/.test(tokens.text(abbreviated.next + 1)) && this.define(tokens, abbreviated.next);
      if (!bracket) return abbreviated;
      const { act, sr } = bracket.value.act;
      const written = tokens.slice(index, abbreviated.next);
      const agrees =
        sr === abbreviated.value.sr ||
        LANGUAGES.some((language) => written.endsWith(this.table.abbreviation(act, language)));
      return agrees ? { value: { ...abbreviated.value, act, sr }, next: bracket.next } : abbreviated;
    }
    return this.readWrittenOut(tokens, index) ?? this.readByNumber(tokens, index) ?? this.readMiscased(tokens, index);
  }

  private readFederal(tokens: Tokens, index: number, first?: string): Read<ActReference> | undefined {
    const defined = this.defined.read(tokens, index, first);
    const listed = this.table.readAbbreviation(tokens, index, first);
    if (defined && defined.next >= (listed?.next ?? 0) && !MOSTLY_CANTONAL.has(defined.value.act.act)) {
      return isQualified(tokens, defined.next) ? undefined : { value: defined.value.act, next: defined.next };
    }
    if (!listed || isQualified(tokens, listed.next)) return undefined;
    const written = first ?? tokens.text(index);
    const subject = MOSTLY_CANTONAL.get(written);
    if (subject && !this.namesakes.shows(subject)) return { value: { act: written, sr: null }, next: listed.next };
    const act = this.namesakes.choose(listed, tokens, index, written);
    return act && { value: { act: act.name, sr: act.sr }, next: listed.next };
  }

  /** `MschG`, `STPO`. Only behind an article, and only where the word as it is typed is no act's. */
  private readMiscased(tokens: Tokens, index: number): Read<ActReference> | undefined {
    if (this.table.readAbbreviation(tokens, index)) return undefined;
    const split = splitVersion(tokens.text(index));
    const spelling = properSpelling(split?.rest ?? tokens.text(index));
    const act = spelling === undefined ? undefined : this.readFederal(tokens, index, spelling);
    return act && split ? withVersion(act, split.version) : act;
  }

  private readWrittenOut(tokens: Tokens, start: number): Read<ActReference> | undefined {
    const prefix = VERSION_WORD.read(tokens, start);
    const index = prefix?.next ?? start;
    const knownEnd = this.table.readTitle(tokens, index)?.next;
    const act = this.readUpToBracket(tokens, index, knownEnd) ?? this.readTitle(tokens, index);
    return act && prefix ? withVersion(act, prefix.value) : act;
  }

  /** A long title is not compared with anything: the bracket behind it says which act it is. */
  private readUpToBracket(tokens: Tokens, start: number, knownEnd?: number): Read<ActReference> | undefined {
    for (const index of bracketsBehindTitle(tokens, start, knownEnd)) {
      const definition = this.define(tokens, index);
      if (definition) return { value: definition.value.act, next: definition.next };
    }
    return undefined;
  }

  /** `Art. 3 SR 241` or `Art. 3 (SR 241)`, for acts that have no abbreviation. */
  readByNumber(tokens: Tokens, start: number): Read<ActReference> | undefined {
    const index = /^[([]$/.test(tokens.text(start)) ? start + 1 : start;
    if (!/^(?:SR|RS)$/.test(tokens.text(index)) || !tokens.isNumber(index + 1)) return undefined;
    let next = index + 2;
    while (tokens.isGlued(next, ".") && tokens.at(next + 1).glued && tokens.isNumber(next + 1)) next += 2;
    const act = this.table.withSr(tokens.slice(index + 1, next));
    const isClosed = index > start && /^[)\]]$/.test(tokens.text(next));
    return act && { value: { act: act.name, sr: act.sr }, next: isClosed ? next + 1 : next };
  }
}

/** Only the ZGB has a Schlusstitel that is cited, so it goes without saying. */
function finalTitle(tokens: Tokens, part: Read<string> | undefined): Read<ActReference> | undefined {
  if (part?.value !== "SchlT" || looksAbbreviated(tokens.text(OF_THE.skip(tokens, part.next)))) return undefined;
  return { value: FINAL_TITLE_OF, next: part.next };
}

function withVersion({ value, next }: Read<ActReference>, version: ActReference["version"]): Read<ActReference> {
  return { value: { ...value, version }, next };
}

/** `BV 1874`, `DSG vom 19. Juni 1992` and `Bundesverfassung vom 29. Mai 1874` name the former act by its year. */
function withFormerYear(tokens: Tokens, start: number, act: Read<ActReference>): Read<ActReference> {
  const year = act.value.sr === null ? undefined : formerYearOf(act.value.act)?.toString();
  if (!year || act.value.version) return act;
  const yearAt = /^(?:von|de|del|\/)$/.test(tokens.text(act.next)) ? act.next + 1 : act.next;
  const behind = tokens.text(yearAt) === year ? { value: year, next: yearAt + 1 } : readDate(tokens, act.next);
  if (behind?.value.startsWith(year)) return withVersion({ value: act.value, next: behind.next }, "old");
  return firstDateIn(tokens.slice(start, act.next))?.startsWith(year) ? withVersion(act, "old") : act;
}

/** `Code civil du Québec`, `Datenschutzgesetz des Kantons Bern`. */
function isOfAnotherPlace(tokens: Tokens, index: number): boolean {
  if (readCantonName(tokens, index) || FOR_THE_CANTON.read(tokens, index)) return true;
  const place = tokens.text(OF_THE.skip(tokens, index));
  const isRomance = /^(?:du|de|della)$/.test(tokens.text(index));
  return isRomance && isCapitalised(place) && !/^Conf[ée]d/.test(place);
}

/** Whether what follows a name makes it another one: `CC français`, `StGB-FL`, `OR-Entwurf`. */
function isQualified(tokens: Tokens, index: number): boolean {
  const { text, glued } = tokens.at(index);
  if (FOREIGN.test(text) || (glued && text === "2" && tokens.text(index - 1) === "CO")) return true;
  if (/^milita(?:ire|re)$/.test(text) && /^p[ée]nale?$/.test(tokens.text(index - 1))) return true;
  if (text !== "/" && !(glued && text === "-")) return false;
  const behind = tokens.at(index + 1);
  if (!behind.glued || MARKER.read(tokens, index + 1)) return false;
  return text === "-" ? isCapitalised(behind.text) : FOREIGN_CODE.test(behind.text);
}

/** `SchlT`, `Anhang I`, `Prot. Nr. 7`, `7. ZP`. */
function readPart(tokens: Tokens, index: number): Read<string> | undefined {
  if (tokens.isNumber(index) && tokens.isGlued(index + 1, ".")) {
    const protocol = PART.read(tokens, index + 2);
    return protocol?.value === "Prot." ? { value: `Prot. Nr. ${tokens.text(index)}`, next: protocol.next } : undefined;
  }
  const part = PART.read(tokens, index);
  if (!part || (part.value !== "Anhang" && part.value !== "Prot.")) return part;
  const numberAt = NUMBER_SIGN.skip(tokens, part.next);
  const number = tokens.text(numberAt);
  if (!tokens.isNumber(numberAt) && !ROMAN.has(number) && !/^[A-Z]$/.test(number)) return part;
  return { value: `${part.value === "Prot." ? "Prot. Nr." : "Anhang"} ${number}`, next: numberAt + 1 };
}
