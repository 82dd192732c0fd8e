import { sharesFullStop } from "../draft/ending";
import { escapeText, oneLine } from "../draft/escape";
import type { ParsedDraft } from "../draft/snapshot";
import type { Citation, RulingCitation, Sentence } from "../law/types";
import type { Library } from "../library/library";
import type { Language, Locale } from "../text/types";
import { tempered } from "./existence/inferred";
import type { Code, Finding, Fix, Severity } from "./finding";
import { remembered, renewMemory } from "./memory";

export const LONGEST_SENTENCE = 2000;

/** One citation in its draft, with all that a check needs. */
export interface Occurrence<C extends Citation = Citation> {
  /** It reads the law of the draft's day. */
  library: Library;
  draft: ParsedDraft;
  citation: C;
  /** The citation's place in `draft.citations`. */
  index: number;
  /** For a citation in a footnote, the sentence on which the footnote hangs. */
  sentence: Sentence | undefined;
  /** The draft's language at this place, in which fixes are written. */
  readonly language: Language;
  /** The language of messages. */
  readonly locale: Locale;
}

export function occurrencesOf(draft: ParsedDraft, today: Library, locale: Locale | null): Occurrence[] {
  const library = today.on(draft.day);
  for (const each of new Set([today, library])) renewMemory(each);
  const sentences = new Map<Citation, Sentence>();
  for (const sentence of draft.sentences) for (const citation of sentence.citations) sentences.set(citation, sentence);
  return draft.citations.map(
    (citation, index) => new LazyOccurrence(library, draft, citation, index, sentences.get(citation), locale),
  );
}

/** A class, since getters in an object literal would keep each version of a draft alive until a full garbage collection. */
class LazyOccurrence implements Occurrence {
  constructor(
    readonly library: Library,
    readonly draft: ParsedDraft,
    readonly citation: Citation,
    readonly index: number,
    readonly sentence: Sentence | undefined,
    private readonly chosen: Locale | null,
  ) {}

  /** Most citations are right, and then nobody asks for their language. */
  get language(): Language {
    const { library, draft, sentence } = this;
    return remembered(library, `language in ${draft.languageOf()}`, wordsAt(this), () => draft.languageOf(sentence));
  }

  get locale(): Locale {
    return this.chosen ?? this.draft.languageOf();
  }
}

export function isRuling(occurrence: Occurrence): occurrence is Occurrence<RulingCitation> {
  return occurrence.citation.kind === "ruling";
}

/** `E. 2 f.`, `consid. 2 ss`. */
export function takesInFollowing({ draft, citation }: Occurrence<RulingCitation>): boolean {
  const [beforePages] = draft.prose.slice(citation.start, citation.end).split(/\b(?:S|p|pag)\./);
  return /(?:\d|\s)(?:ff?|ss?|segg?)(?!\p{L})/u.test(beforePages);
}

/** Her sentence, cut off where a text has no full stops. */
export function wordsAt({ sentence }: Occurrence): string {
  return sentence?.text.slice(0, LONGEST_SENTENCE) ?? "";
}

/** A finding on the occurrence's citation. */
export function found(
  occurrence: Occurrence,
  code: Code,
  severity: Severity,
  message: string,
  rest: Partial<Pick<Finding, "start" | "end" | "fixes" | "evidence">> = {},
): Finding {
  const { draft, citation, sentence } = occurrence;
  const { start = citation.start, end = citation.end, evidence = [] } = rest;
  // In "vgl. BGE 148 I 33 E. 9 S. 43 f." the span holds the sentence's full stop, which a fix must not take away.
  const fixes = (rest.fixes ?? []).map((fix) =>
    !fix.text.endsWith(".") && sentence && sharesFullStop(draft, sentence, end)
      ? { ...fix, text: `${fix.text}.` }
      : fix,
  );
  return {
    code,
    ...tempered(occurrence, { severity, message: oneLine(message) }),
    start,
    end,
    fixes,
    evidence,
    citation,
  };
}

/** A fix that puts plain words in the span's place. */
export function fixTo({ draft }: Occurrence, words: string): Fix {
  return { text: escapeText(words, draft.format), label: oneLine(words) };
}
