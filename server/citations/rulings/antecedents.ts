// Which ruling a pointer means. Where another source may be meant, it means none.
import { isBgeKey, SUPREME_COURT } from "../../law/ruling-id";
import type { BackReference, RulingCitation } from "../../law/types";
import { clean } from "../../text/clean";
import type { Span } from "../../text/types";
import type { Named, Pointer } from "./pointers";

/** A citation, and its span in the text as it is read. */
interface Mention extends Span {
  citation: RulingCitation;
}

export interface Antecedent extends BackReference {
  citation: RulingCitation;
}

/** About three pages. From further away, a pointer has to name something of its ruling. */
const REACH = 8000;
/** How far a ruling that the running text discusses stays its subject. */
const SUBJECT_REACH = 2500;
const LONGEST_BRACKET = 600;
const MOST_MENTIONS = 2000;
const MOST_RIVALS = 8;
const MOST_PAGES = 100;

const SERIES = /^(?:BGE|ATF|DTF)$/;
const SUPREME = /^(?:BGer|S?TFA?|Bundesgericht.*)$/;
const ANY_RULING = /^(?:Urteil|(?:Leite|E)ntscheid|[Aa]rrêt|[Ss]entenza)/;
/** How the keys of other courts' rulings begin, by the word that names them. */
const KEYS: readonly [noun: RegExp, key: RegExp][] = [
  [/^(?:BVGE|ATAF|DTAF)$/, /^BVGE /],
  [/^(?:BVGer|TAF)$/, /^BVG/],
  [/^(?:BStGer|TPF)$/, /^(?:BStGer|TPF) /],
  [/^BPatGer$/, /^BPatGer /],
  [/^(?:EGMR|CourEDH)$/, /^EGMR /],
  [/./, /^[A-Z]{2} /],
];

/** A decision that was not read as a citation, such as the one under appeal. */
const OTHER_DECISION = new RegExp(
  [
    /(?:[Aa]ngefochten|[Vv]orinstanzlich|[Ee]rstinstanzlich|[Kk]antonal)e[nrs]? (?:Urteil|Entscheid|Beschluss|Verfügung)/,
    /(?:Urteil|Entscheid|Beschluss)(?:e?s)? (?:der Vorinstanz|des (?!Bundesgericht)\p{L}+gericht)/u,
    /(?:[Aa]rrêt|[Jj]ugement|[Dd]écision) (?:attaqué|entrepris|querellé|cantonal|de la [Cc]our)/,
    /(?:[Ss]entenza|[Dd]ecisione|[Gg]iudizio) (?:impugnat|cantonale|di primo)/,
    /(?:Urteil|Entscheid|[Aa]rrêt|[Ss]entenza) [A-Z]{0,5}[-. /]?\d+[./]\d/,
    /[([;] ?(?:Urteil|Entscheid|[Aa]rrêt|[Jj]ugement|[Ss]entenza|act\.)[^()]{0,80}?\s(?:E\.|Erw\.|consid\.) ?\d/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "u",
);
const LOWER_COURT = `(?:Vorinstanz|(?:Ober|Kantons|Bezirks|Handels|(?<!Bundes)[Vv]erwaltungs|Straf|Zivil)gericht|cour cantonale|(?:autorité|instance) (?:précédente|inférieure)|(?:[Cc]orte|autorità) (?:cantonale|inferiore))`;
const SAYS =
  "(?:erwog|erwäg|hielt|hält|führt|stellt|kam|begründe|festge|ausgeführt|considér|rete?nu|jugé|estim|constat|ritenu|accerta)";
const NAMES_LOWER_COURT = new RegExp(LOWER_COURT);
/** Its words are reported, so the pointer is rather to its decision. */
const REPORTS_LOWER_COURT = new RegExp(
  String.raw`${LOWER_COURT} (?:\p{L}+ ){0,4}${SAYS}|${SAYS}\p{L}* (?:die|das) ${LOWER_COURT}`,
  "u",
);
/** What may cite a book, a file or a statute: another bracket or footnote, or a number with its label. */
const OTHER_SOURCE =
  /[([]|(?<![\p{L}.])(?:S|pp?|pag|N|Rz|Rn|n|no|Art|art|act|doc|Ziff|Beilage|pièce|Aufl|éd|ed)[.°]? ?\d|(?:19|20)\d\d ?[,)]|^[^)]*[;:] ?\p{Lu}/u;

/** The rulings that a text has cited so far. Its footnotes stand in brackets, at their marks. */
export class Antecedents {
  private readonly mentions: Mention[] = [];
  /** The last ruling that the running text names or a pointer has meant. */
  private subject: Mention | undefined;

  constructor(
    private readonly text: string,
    private readonly notes: readonly Span[],
  ) {}

  add(citation: RulingCitation, { start, end }: Span): void {
    const mention = { citation, start, end };
    this.mentions.push(mention);
    if (citation.back || this.bracketAt(start) === undefined) this.subject = mention;
  }

  /** For a pointer that starts at `at`. */
  of(pointer: Pointer, at: number): Antecedent | undefined {
    const { noun, beginning, date, note, places } = pointer;
    const fits = ({ citation }: Mention): boolean => isNamed(citation, pointer) && hasPage(citation, pointer);
    const within = note === undefined ? undefined : (this.notes[note - 1] ?? { start: 0, end: 0 });
    const opening = this.bracketAt(at) ?? at;
    // In "ATF 148 précité consid. 2; arrêt précité consid. 3" the second is another ruling.
    const isOtherKind = ({ citation, start }: Mention): boolean =>
      ANY_RULING.test(noun ?? "") && start > opening && citation.back !== undefined && isBgeKey(citation.ruling);
    const index = this.lastIndex(
      (each) => fits(each) && !isOtherKind(each) && (!within || (within.start <= each.start && each.end <= within.end)),
    );
    const mention = this.mentions[index];
    if (!mention || mention.citation.garbled) return undefined;
    const hasConsideration = places[0]?.consideration !== undefined;
    const isSeries = SERIES.test(noun ?? "");
    const isSpecific = beginning !== undefined || date !== undefined || (note !== undefined && noun !== undefined);
    if (isSpecific) return this.withRivals(mention, index, fits);
    if (note !== undefined && hasConsideration) return this.withRivals(mention, index, fits);
    if (at - mention.end > REACH && !isSeries) return undefined;

    const between = clean(this.text.slice(Math.max(mention.end, at - REACH), at)).text;
    const namesCourt = noun !== undefined && !ANY_RULING.test(noun);
    if (!namesCourt && OTHER_DECISION.test(between)) return undefined;
    if (!hasConsideration && !isSeries) {
      // Its own bracket is no other source.
      const passed = opening > mention.end ? clean(this.text.slice(mention.end, opening)).text : between;
      const isCited = noun ? places.length > 0 || namesCourt : opening < at || places.length > 0 || pointer.isStrict;
      const isAuthors = pointer.followsName && !pointer.isStrict;
      const isNext = index === this.mentions.length - 1 && !OTHER_SOURCE.test(passed);
      if (!isCited || isAuthors || !(noun || (isNext && this.endsAt(pointer, at)))) return undefined;
    }
    if (!namesCourt && REPORTS_LOWER_COURT.test(between)) return undefined;

    const { subject } = this;
    const found = this.withRivals(mention, index, fits);
    if (!namesCourt && NAMES_LOWER_COURT.test(between)) found.mayBeLower = true;
    const isOther = subject && !isOtherKind(subject) && subject.citation.ruling !== mention.citation.ruling;
    if (!subject || !isOther || !fits(subject) || at - subject.end > SUBJECT_REACH) return found;
    const isDiscussed = !pointer.isStrict && !subject.citation.back;
    return isDiscussed
      ? { ...found, citation: subject.citation, rivals: [mention.citation.ruling, ...found.rivals] }
      : { ...found, rivals: pointer.isStrict ? found.rivals : [subject.citation.ruling, ...found.rivals] };
  }

  /** Without an Erwägung or a page, nothing else may follow: `ebd., N 12` is a book's. */
  private endsAt({ start, end, places }: Pointer, at: number): boolean {
    const behind = at + end - start;
    return (
      places.length > 0 ||
      /^[\s\u2060*_]*(?:[.;)\]]|$|,? ?(?:m\. ?w?|mit |et |con ))/.test(this.text.slice(behind, behind + 20))
    );
  }

  /** The other rulings of its bracket or footnote have as good a claim. */
  private withRivals({ citation, start }: Mention, index: number, fits: (mention: Mention) => boolean): Antecedent {
    const opening = this.bracketAt(start) ?? start;
    const rivals = this.mentions
      .slice(Math.max(0, index - MOST_RIVALS), index)
      .filter((each) => each.start > opening && fits(each) && !each.citation.joined)
      .map((each) => each.citation.ruling);
    const all = [...(citation.back?.rivals ?? []), ...rivals].filter((key) => key !== citation.ruling);
    return {
      citation,
      rivals: [...new Set(all)].slice(0, MOST_RIVALS),
      mayBeLower: citation.back?.mayBeLower ?? false,
    };
  }

  private lastIndex(fits: (mention: Mention) => boolean): number {
    const { mentions } = this;
    for (let index = mentions.length - 1; index >= 0 && index >= mentions.length - MOST_MENTIONS; index--)
      if (fits(mentions[index])) return index;
    return -1;
  }

  /** Where the bracket or footnote opens in which an offset lies. */
  private bracketAt(offset: number): number | undefined {
    for (let at = offset - 1, depth = 0; at >= 0 && at > offset - LONGEST_BRACKET; at--) {
      const mark = this.text[at];
      if (mark === ")" || mark === "]") depth++;
      else if ((mark === "(" || mark === "[") && depth-- === 0) return at;
    }
    return undefined;
  }
}

function isNamed({ ruling, court, date }: RulingCitation, named: Named): boolean {
  const { noun, beginning } = named;
  if (named.date !== undefined && named.date !== date) return false;
  if (beginning !== undefined && !`${ruling.replace(/^BGE /, "").replace("/", " ")} `.startsWith(`${beginning} `))
    return false;
  if (noun === undefined || ANY_RULING.test(noun)) return true;
  if (SERIES.test(noun)) return isBgeKey(ruling);
  if (SUPREME.test(noun)) return court === SUPREME_COURT;
  return KEYS.find(([name]) => name.test(noun))?.[1].test(ruling) ?? false;
}

/** A page alone must be one of a BGE. Beside an Erwägung it may be mistyped, which is for the checks to say. */
function hasPage({ ruling }: RulingCitation, { places: [place] }: Pointer): boolean {
  if (place?.page === undefined || place.consideration !== undefined) return true;
  const first = isBgeKey(ruling) ? Number(ruling.split(" ")[3]) : Number.NaN;
  return first <= place.page && place.page < first + MOST_PAGES;
}
