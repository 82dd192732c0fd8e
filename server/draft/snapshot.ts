import { type ActTable, BUILT_IN_ACTS } from "../citations/acts/table";
import { ownLanguage } from "../citations/quotations";
import { swissDay } from "../law/today";
import type { Citation, Draft, DraftFormat, Sentence, Unread } from "../law/types";
import { inSlices } from "../text/slices";
import { finish, type Steps } from "../text/steps";
import type { Language, Span } from "../text/types";
import { statedDay } from "./day/stated";
import type { Footnote } from "./formats/mask";
import type { About } from "./law-text";
import { MarginNumbers } from "./places/margin-numbers";
import type { Numbered } from "./places/numbered";
import { quotationsAround, quotedIn } from "./quoted-words";
import { type Reading, readInSteps } from "./read";
import { readLawText } from "./read-law-text";

export const MAX_DRAFT_MEGABYTES = 5;
const LANGUAGE_SAMPLE = 20_000;
/** About a page, which is read in less time than a slice takes. */
const READ_AT_ONCE = 3000;

/** What the versions of one draft share. */
interface History {
  /** The version that was parsed last. */
  parsed?: ParsedDraft;
  running?: Promise<void>;
  /** The day that she has chosen in the editor. */
  day?: string;
}

/** One version of a draft. It is parsed when first needed, and again only if the library's acts change. */
export class Snapshot {
  private parsed: ParsedDraft | undefined;
  private history: History = {};
  private isOutdated = false;

  constructor(
    readonly text: string,
    readonly format: DraftFormat,
    /** Set for a ruling or an act that was opened for reading. */
    readonly about?: About,
  ) {}

  get tooLarge(): boolean {
    return this.text.length > MAX_DRAFT_MEGABYTES * 2 ** 20;
  }

  /** The version that replaces this one. Of it, only what differs is parsed. */
  followedBy(text: string): Snapshot {
    const next = new Snapshot(text, this.format, this.about);
    next.history = this.history;
    this.isOutdated = true;
    return next;
  }

  /** The same text, read for this day from now on. Without one, its front matter decides again. */
  on(day: string | undefined): Snapshot {
    this.history.day = day;
    return this.followedBy(this.text);
  }

  parse(acts: ActTable = BUILT_IN_ACTS): ParsedDraft {
    return this.parsed?.acts === acts ? this.parsed : finish(this.parsing(acts));
  }

  /** Does the work of `parse` in slices, unless a later version comes before it has begun. */
  async prepare(acts: ActTable = BUILT_IN_ACTS): Promise<void> {
    const { history } = this;
    // A parse that has begun goes on, for the next version to build on: else a long draft never gets read while she types.
    while (history.running && !this.isOutdated) await history.running;
    if (this.parsed?.acts === acts || this.isOutdated || this.tooLarge) return;
    if (this.text.length <= READ_AT_ONCE) return void this.parse(acts);
    history.running = inSlices(this.parsing(acts))
      .then(() => {})
      .finally(() => {
        history.running = undefined;
      });
    return history.running;
  }

  private *parsing(acts: ActTable): Steps<ParsedDraft> {
    const { text, format, about, history } = this;
    const reading = about
      ? { draft: yield* readLawText(text, about, acts) }
      : yield* readInSteps(text, format, acts, { earlier: history.parsed?.reading });
    this.parsed = history.parsed = new ParsedDraft(text, format, acts, about, undefined, reading).on(history.day);
    return this.parsed;
  }
}

/** What a Word file or a PDF holds besides its text. */
export interface FromFile {
  notes?: Footnote[];
  lacking?: Unread[];
  /** The numbers of paragraphs that the text lacks. */
  numbered?: Numbered[];
}

export class ParsedDraft implements Draft {
  readonly prose: string;
  readonly citations: Citation[];
  readonly sentences: Sentence[];
  private namedDay: string | undefined;
  private numbers: MarginNumbers | undefined;
  private mainLanguage: Language | undefined;
  private readonly languages = new Map<Sentence, Language>();

  constructor(
    readonly text: string,
    readonly format: DraftFormat,
    readonly acts: ActTable,
    readonly about?: About,
    private readonly fromFile?: FromFile,
    readonly reading: Partial<Reading> & { draft: Draft } = about
      ? { draft: finish(readLawText(text, about, acts)) }
      : finish(readInSteps(text, format, acts, fromFile)),
  ) {
    this.mainLanguage = about?.language;
    this.prose = reading.draft.prose;
    this.citations = reading.draft.citations;
    this.sentences = reading.draft.sentences;
    this.namedDay = about ? undefined : statedDay(text, format)?.day;
  }

  /** The day whose law it is read by. Undefined for today. */
  get day(): string | undefined {
    return this.namedDay === swissDay() ? undefined : this.namedDay;
  }

  /** Gives a newly parsed draft the day that she has chosen, if any, in place of its front matter's. */
  on(day: string | undefined): this {
    this.namedDay = day ?? this.namedDay;
    return this;
  }

  /** The canton in which she pleads. */
  get canton(): string | undefined {
    return this.reading.cited?.acts.canton;
  }

  get marginNumbers(): MarginNumbers {
    this.numbers ??= new MarginNumbers(this.text, this.format, this.sentences, this.fromFile?.numbered);
    return this.numbers;
  }

  /** Another text, of which only what differs from this one is parsed. */
  *variant(text: string): Steps<ParsedDraft> {
    const reading = yield* readInSteps(text, this.format, this.acts, { earlier: this.reading });
    return new ParsedDraft(text, this.format, this.acts, undefined, undefined, reading).on(this.namedDay);
  }

  citationAt(offset: number): Citation | undefined {
    return spanAt(this.citations, offset);
  }

  /** In a footnote this is the sentence on which the footnote hangs, since that is what its citations support. */
  sentenceAt(offset: number): Sentence | undefined {
    return this.sentences.find(({ footnotes }) => spanAt(footnotes, offset)) ?? spanAt(this.sentences, offset);
  }

  /** The sentence's own language where it shows one, else that of the draft as a whole. Quotations count for neither. */
  languageOf(sentence?: Sentence): Language {
    this.mainLanguage ??= ownLanguage(
      this.prose.slice(0, LANGUAGE_SAMPLE),
      quotationsAround(this, { start: 0, end: LANGUAGE_SAMPLE }),
    );
    if (!sentence) return this.mainLanguage;
    const language =
      this.languages.get(sentence) ?? ownLanguage(sentence.text, quotedIn(this, sentence), this.mainLanguage);
    this.languages.set(sentence, language);
    return language;
  }
}

/** A cursor just behind a span still means that span, unless the next one starts there. */
function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans.find(({ start, end }) => start <= offset && offset < end) ?? spans.find(({ end }) => end === offset);
}
