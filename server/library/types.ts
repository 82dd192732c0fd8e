import type { RulingId } from "../law/ruling-id";
import type { ActName, Pinpoint } from "../law/types";
import type { Language } from "../text/types";

export interface Ruling extends Omit<RulingRecord, "considerations" | "cutOff"> {
  id: number;
  /** `BGE 148 I 33`, or the docket number of a judgment that is no BGE. An interim order's may carry its date. */
  key: string;
  /** The library has only what the BGE prints, so the judgment may have further Erwägungen. */
  excerptOnly: boolean;
  /** A ruling of the sample library, which no court has given. */
  invented: boolean;
}

/** One Erwägung. */
export interface Passage extends Pinpoint {
  id: number;
  /** `BGE 148 I 33 E. 6.3`. */
  key: string;
  ruling: Ruling;
  text: string;
  /** How many other rulings of the library cite it. */
  citedBy: number;
}

export interface Paragraph {
  number: string | null;
  text: string;
  /** The day from which this wording is in force, where a source says so. */
  since?: string;
  /** The day before which there was no such paragraph, where a source says so. */
  inserted?: string;
}

export interface Article {
  act: ActName & { asOf: string | null; url: string | null; complete: boolean };
  number: string;
  through: string | null;
  part: string | null;
  repealed: boolean;
  anchor: string | null;
  /** From the outermost division down to the article's own title, with their numbering. */
  headings: string[];
  paragraphs: Paragraph[];
  /** The day from which the article's wording is in force, where a source says so. A paragraph's own may be later. */
  since?: string;
  /** The day of the last amendment to any of its parts, where no more may be known of that. */
  lastAmended?: string;
  /**
   * Set where the text is from after the day for which it is read, and is not known to have held then. `changed` is the
   * day on which the cited part got this wording, which is then left out, and `inserted` the day on which it was added.
   */
  later?: { changed?: string; inserted?: string };
}

/** A day on which the wording of an article changed, or that of one of its paragraphs. */
export interface Amendment {
  day: string;
  paragraph: string | null;
  /** Something was added: the article or the paragraph, or only an item or a sentence of it. */
  adds?: true;
}

export interface AmendmentsRecord {
  sr: string;
  article: string;
  amendments: Amendment[];
}

/** A sentence, verbatim, in which a ruling of the library cites another. */
export interface CitingSentence {
  source: Passage;
  text: string;
  /** The Erwägung that it cites, if it names one. */
  number: string | null;
}

/** A later ruling's words on giving up an earlier one's practice. */
export interface PracticeChange {
  /**
   * `stated`: the Court says so of this ruling. `announced`: its Regeste announces a change, and the reasons dwell on it.
   * `reported`: the Court tells of a rule that it has given up, and this ruling stood for that.
   */
  kind: "stated" | "announced" | "reported";
  /** The key or docket number under which the later ruling names the old one. */
  old: string;
  /** The old ruling's Erwägungen that are concerned; none where the Court names none. */
  numbers: string[];
  later: Ruling;
  /** Where the later ruling says so; null for its Regeste. */
  passage: Passage | null;
  /** Verbatim. */
  text: string;
  language: Language;
  /** The other rulings named there, such as the one that made the change. */
  others: string[];
}

export type LawKind = "acts" | "rulings";

export interface LibraryInfo {
  rulings: number;
  leadingCases: number;
  considerations: number;
  /** These two count the versions that govern today. */
  acts: number;
  articles: number;
  /** How many of them are which canton's. Left out where there are none. */
  cantons?: { canton: string; acts: number; articles: number }[];
  /** The dates of the oldest and the newest ruling. */
  firstDate: string | null;
  lastDate: string | null;
  /** The lowest and the highest volume of the BGE whose texts it holds. */
  firstVolume: number | null;
  lastVolume: number | null;
  /** The days of the oldest and the newest version of a federal act. */
  oldestActDate: string | null;
  newestActDate: string | null;
  /** The versions of acts that are stored and do not govern yet. Left out where there are none. */
  coming?: VersionName[];
  /** The named sources from which it was filled. */
  sources: SourceCoverage[];
  /**
   * What a first download has yet to bring, whether it is running or was interrupted. Such a library proves no absence.
   * Left out once all has arrived.
   */
  filling?: LawKind[];
  sample: boolean;
}

export interface SourceCoverage {
  name: string;
  /** The day up to which the library has what the source offers. */
  upTo: string | null;
  /** The day on which the source was last asked. */
  checked: string | null;
}

/** The pages on which the BGE of one volume and part begin. */
export interface Series {
  /** In rising order: those that a source has listed, and those of the stored BGE. */
  firstPages: number[];
  /** The last page that a source has listed. Beyond it, or where it is null, a missing page proves nothing. */
  listedThrough: number | null;
}

/** A ruling as a source hands it to the library. */
export interface RulingRecord extends RulingId {
  date: string | null;
  language: Language;
  url: string | null;
  regeste: Partial<Record<Language, string>>;
  considerations: { number: string; text: string; published: boolean | null; pages: [number, number] | null }[];
  /** Whether the copy lacks the ruling's end. Left out where the source cannot tell. */
  cutOff?: boolean;
}

/** One version of an act in one language, as a source hands it to the library. */
export interface ActRecord extends ActName {
  asOf: string | null;
  url: string | null;
  complete: boolean;
  articles: Omit<Article, "act">[];
}

/** `day` is the first on which the act is no longer in force. */
export type Repeal = Pick<ActRecord, "sr"> & { day: string };

export interface SeriesRecord {
  volume: number;
  part: string;
  firstPages: number[];
}

/** A ruling that its publisher has taken back. A date tells it from other decisions under the same docket number. */
export type Withdrawal = Partial<Pick<RulingRecord, "bge" | "docket" | "date">>;

/** One version of an act in one language. */
export type VersionName = Pick<ActRecord, "sr" | "language" | "abbreviation" | "asOf">;

/** What she has asked to be taken out of her library. */
export interface Removal {
  rulings: Pick<Ruling, "key" | "bge" | "docket" | "date">[];
  acts: VersionName[];
}

export interface SourceRecord extends Partial<SourceCoverage> {
  name: string;
  /** Any JSON that the source needs for its next update. */
  state: unknown;
  /** More is to come in this run, so the days stay as they are. */
  unfinished?: boolean;
  /** What the library lacks until a record of this source is no longer unfinished. */
  fills?: LawKind;
}

export type LawRecord = {
  /** Where the record was read, for messages: `rulings.jsonl:12`. */
  origin: string;
  /** Stands for the raw row behind the record, so that a later download can ask `Library.hasRead` and spare the work. */
  fingerprint?: string;
} & (
  | { ruling: RulingRecord }
  /** `inForce` says that its source lists this version as today's law, whatever repeal it has told of before. */
  | { act: ActRecord; inForce?: boolean }
  | { repeal: Repeal }
  | { amended: AmendmentsRecord }
  | { series: SeriesRecord }
  | { withdrawn: Withdrawal }
  /** A ruling that its source has ceased to offer. */
  | { unlisted: Pick<RulingRecord, "bge" | "docket" | "date"> }
  | { removal: Removal }
  | { source: SourceRecord }
  /** A row that was left out, and why. */
  | { skipped: string }
  /** A ruling that was not read again, since the library has its fingerprint. */
  | { unchanged: true }
);

/** What the library needs of an embedder. Vectors have unit length. */
export interface VectorSource {
  /** Changes whenever the vectors would. */
  id: string;
  dimensions: number;
  embedPassages(texts: string[]): Promise<Float32Array[]>;
  embedQueries(texts: string[]): Promise<Float32Array[]>;
  /** Where a text's vector follows from its tokens alone, and their ids fit 16 bits. */
  tokens?: { of(text: string): number[] };
}

export type Progress = (stage: string, done: number, total: number) => void;
