import type { Language, Span } from "../text/types";
import type { Court, RulingId } from "./ruling-id";

/** What an act is called in one language. A library hands its acts to the parser in this form. */
export interface ActName {
  sr: string;
  language: Language;
  abbreviation: string;
  title: string;
  /** Left out for `Art.`. */
  marker?: "§";
  /** The day since which the act is repealed. Its name then yields to that of any act in force. */
  repealed?: string;
}

export interface Subdivision {
  level: "Abs." | "lit." | "Ziff.";
  /** `1`, `1bis`, `a`, or with its range or "following" as in `1-3` and `2 f.`. */
  value: string;
}

export interface Provision {
  marker: "Art." | "§";
  /** `22`, `336c`, `305bis`. */
  article: string;
  /** The last article of a range. */
  through?: string;
  following?: "f." | "ff.";
  subdivisions: Subdivision[];
  /** A part with its own numbering, in German: `SchlT`, `Anhang I`. */
  part?: string;
  /** The German abbreviation without a version prefix; a cantonal act carries its canton (`StPO/AG`). */
  act: string;
  /**
   * A cantonal act's begins with its canton (`BS 270.100`). Null where it is unknown, and for a repealed act, whose
   * number may have passed to its successor.
   */
  sr: string | null;
  /** Neither the citation nor she has named the canton. */
  cantonInferred?: true;
  /** Set where the writer marks the wording as not the one in force. */
  version?: "old" | "new" | "draft";
}

export interface ProvisionCitation extends Span {
  kind: "provision";
  canonical: string;
  provision: Provision;
  /** The other reading of a bare number, for whoever knows the act: in `art. 29 al. 2 et 9 Cst.`, Art. 9 BV. */
  alternative?: Provision;
  /** The act does not stand with the article: a commentary's `title` names it, or the `context` suggests it. */
  inferred?: "title" | "context";
}

export interface RulingCitation extends Span {
  kind: "ruling";
  canonical: string;
  /** Null where only the canton is known. */
  court: Court | null;
  /** The ruling's key: `BGE 148 I 33`, `2C_308/2021` or `BS SB.2025.48`. */
  ruling: string;
  /** `6.3`, `3b/bb`, or a range such as `2-4`. */
  consideration?: string;
  page?: number;
  /** ISO date, where the citation gives one. */
  date?: string;
  /** The writer says that no BGE prints this Erwägung: `BGE 147 I 103, nicht publ. E. 5.3`, `E. 1.2, nicht publ. in:`. */
  unpublished?: boolean;
  /** One of joined cases, which has its date and Erwägung from the last of their numbers. */
  joined?: boolean;
  /** Set for `a.a.O.` and its kin, whose ruling is only inferred. The items of a list share one. */
  back?: BackReference;
  /** The ruling's name as it is written, where that is faulty. */
  misspelt?: string;
  /** Set where the faulty name tells no ruling, so that `ruling` is no key. */
  garbled?: Garbled;
}

/** What else a back reference may mean. */
export interface BackReference {
  /** The keys of other rulings. */
  rivals: string[];
  /** The decision of a lower court that the text has just spoken of. */
  mayBeLower: boolean;
}

/** The pieces of a faulty name of a BGE or a judgment. One that is missing is empty. */
export type Garbled =
  { volume: string; part: string; page: string } | { division: string; number: string; year: string };

export type Citation = ProvisionCitation | RulingCitation;

export type DraftFormat = "markdown" | "latex" | "typst" | "plaintext";

export interface Sentence extends Span {
  /** The sentence on one line, without markup, comments and footnotes. */
  text: string;
  /** The citations in the sentence and in the footnotes that hang on it. */
  citations: Citation[];
  /** Where the bodies of those footnotes stand. */
  footnotes: Span[];
}

/** A page shows only pictures, its fonts do not tell their characters, or it cannot be decoded. */
export type UnreadPage = "image" | "garbled" | "damaged";

/** A place that no check has read, although it looks like a citation or may hold some. */
export interface Unread extends Span {
  /** It is no running text, such as a comment or code; markup stands for a part of it; or it includes another file. */
  reason: "left-out" | "markup" | "file" | UnreadPage;
  /** What to call it in a message. For pages, `3` or `3–5`. */
  words: string;
}

export interface Draft {
  /** The source with markup, code and comments blanked out, so offsets are the same in both. */
  prose: string;
  citations: Citation[];
  sentences: Sentence[];
  unread?: Unread[];
}

/** What a citation of one Erwägung is built from. */
export interface Pinpoint extends Pick<RulingId, "bge" | "docket"> {
  court?: Court | null;
  date: string | null;
  /** Empty for a ruling whose reasons are not numbered. */
  number: string;
  /** Whether the BGE prints this Erwägung; null where that is unknown. */
  published: boolean | null;
  pages: [first: number, last: number] | null;
}
