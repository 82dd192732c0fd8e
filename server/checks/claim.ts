// What a citation is meant to back. It runs for every citation after every edit, so it only cuts text.

import { splitSentences } from "../citations/sentences";
import { withoutRulingCitations } from "../citations/strip";
import { beforeOf } from "../draft/before";
import { MAX_QUERY_LENGTH } from "../search/types";
import { lastStartingBy } from "../text/spans";
import type { Span } from "../text/types";
import type { Occurrence } from "./occurrence";

/** The pieces of the draft around a citation, with their citations. */
export interface Surroundings {
  sentence: string;
  /** The sentence before it in the same paragraph, unless that has authority of its own. */
  previous: string;
  /** What a search reads before `sentence`, and before `previous`. */
  before: string;
  beforePrevious: string;
  /** From the end of the bracket or footnote before, or the start of the sentence, up to this citation's. */
  clause: string;
  /** In a footnote, the footnote's own sentence. */
  note: string;
  /** The words that lead up to the citation in its bracket or footnote. */
  lead: string;
  /** The words right behind it. */
  trail: string;
}

/** One way to read what a citation backs. */
export interface Claim {
  text: string;
  before: string;
}

const FEWEST_WORDS = 6;
const FEWEST_IN_SHORT = 4;
const SHORTEST_CLAIM = 45;
const MOST_CITATIONS = 60;
const LEAD = 300;
const TRAIL = 24;
/** Two line breaks, or one before a heading or a list item. */
const NEW_PARAGRAPH = /(?:\n|\r(?!\n))[ \t]*(?:[\r\n#=*+-]|\d+[.)] |\\item)|\u2029/;
/** The citation is there for a side issue, or for the opposite view. */
const OTHER_PURPOSE =
  /(?<!\p{L})(?:zu[mr]?(?! Ganzen|(?: amtlichen)? Publ)|betreffend|anders|abweichend|a\. ?[MA]\.|aber|dagegen|demgegenüber|offen ?gelassen|analog|e contrario|sur(?! le tout| ce point)|concernant|à propos|quant|contra|toutefois|par analogie|sul(?:la|le)?(?! tutto)|in merito|però|per analogia)(?!\p{L})/iu;
const CONCLUDES =
  /(?<!\p{L})(?:daher|deshalb|deswegen|somit|folglich|demnach|demzufolge|mithin|donc|par conséquent|partant|dès lors(?! qu)|pertanto|quindi|dunque|perciò|di conseguenza)(?!\p{L})/iu;
const EXPLAINED =
  /^[\s,]*(?:\[(?!Pra\b|= |nicht publ|non pub|zur (?:amtl\S+ )?Publ)|\(?(?:betreffend|betr\.|zu[mr]? (?!(?:amtl\S+ )?Publ)|wonach|wo |analog|e contrario|a contrario|concernant|par analogie|per analogia))/u;

export function surroundingsOf({ draft, citation, sentence }: Occurrence): Surroundings | undefined {
  if (!sentence || sentence.text.length > MAX_QUERY_LENGTH || sentence.citations.length > MOST_CITATIONS)
    return undefined;
  const cut = (start: number, end: number): string => draft.prose.slice(start, end).replace(/\s+/g, " ");
  const footnote = sentence.footnotes.find((span) => contains(span, citation.start));
  const before = cut(Math.max((footnote ?? sentence).start, citation.start - LEAD), citation.start);
  const isInBracket = before.lastIndexOf("(") > before.lastIndexOf(")");
  const lead = isInBracket
    ? before.slice(before.lastIndexOf("("))
    : footnote
      ? (before.split(/(?<=\p{L}{5}\.) /u).at(-1) ?? "")
      : "";

  const earlier = draft.sentences[lastStartingBy(draft.sentences, sentence.start) - 1];
  const leadsUp =
    earlier?.citations.every(({ kind }) => kind !== "ruling") &&
    !NEW_PARAGRAPH.test(draft.text.slice(earlier.end, sentence.start + 3));
  return {
    sentence: sentence.text,
    previous: leadsUp ? earlier.text.slice(0, MAX_QUERY_LENGTH) : "",
    before: beforeOf(draft, sentence),
    beforePrevious: leadsUp ? beforeOf(draft, earlier) : "",
    clause: clauseOf(draft.prose, sentence, footnote?.start ?? citation.start - lead.length),
    note: footnote ? sentenceIn(draft.prose, footnote, citation.start) : "",
    lead,
    trail: cut(citation.end, Math.min(citation.end + TRAIL, (footnote ?? sentence).end)),
  };
}

/** The ways to read what the citation backs, the likeliest first. None where that is too little to judge. */
export function claimsOf(around: Surroundings): Claim[] {
  if (isForSideIssue(around)) return [];
  const claim = (text: string, before = around.before): Claim => ({ text: withoutRulingCitations(text), before });
  const [whole, part, own] = [around.sentence, around.clause, around.note].map((text) => claim(text));
  const previous = claim(around.previous, around.beforePrevious);
  // "Vgl. BGE …" as a sentence of its own backs the one before. A short sentence backs itself, whatever it means.
  if (wordsIn(whole.text) < 2) return OTHER_PURPOSE.test(around.sentence) ? [] : [own, previous].filter(isClaim);
  if (!isClaim(whole)) return [own].filter(isClaim);
  const parts = part.text.length < 0.7 * whole.text.length ? [part] : [];
  const both = isClaim(previous) ? [{ ...previous, text: `${previous.text} ${whole.text}` }] : [];
  return [own, ...parts, whole, ...both].filter(isClaim);
}

/** Also a sentence too short to be judged alone. That, and a conclusion, is read with those before it too. */
export function subjectsOf(around: Surroundings): Claim[] {
  const claims = claimsOf(around);
  const text = withoutRulingCitations(around.sentence);
  const { before } = around;
  const together = before ? [{ text: `${before} ${text}`, before: "" }] : [];
  if (claims.length > 0) return CONCLUDES.test(text) ? [...claims, ...together] : claims;
  return isForSideIssue(around) || wordsIn(text) < FEWEST_IN_SHORT ? [] : [{ text, before }, ...together];
}

export function isForSideIssue({ lead, trail }: Surroundings): boolean {
  return OTHER_PURPOSE.test(withoutLiterature(lead)) || EXPLAINED.test(trail);
}

export function isClaim({ text }: Claim): boolean {
  return text.length >= SHORTEST_CLAIM && wordsIn(text) >= FEWEST_WORDS;
}

function wordsIn(text: string): number {
  return text.match(/\p{L}{3,}/gu)?.length ?? 0;
}

/** The "zu" of "N 3 zu Art. 41 OR" leads to no side issue. */
function withoutLiterature(lead: string): string {
  return lead.replace(/\d\S* (?:ff?\. )?zu /g, "");
}

/** The sentence's words up to `end`, behind the last bracket or footnote that holds a ruling. */
function clauseOf(prose: string, sentence: NonNullable<Occurrence["sentence"]>, end: number): string {
  let start = sentence.start;
  for (const other of sentence.citations) {
    if (other.kind !== "ruling" || other.end > end) continue;
    const footnote = sentence.footnotes.find((span) => contains(span, other.start));
    const closing = prose.slice(other.end, end).indexOf(")");
    start = Math.max(start, footnote?.end ?? (closing < 0 ? start : other.end + closing + 1));
  }
  // A footnote whose body stands elsewhere does not show where in the sentence it hangs.
  return end > sentence.end ? "" : prose.slice(start, end).replace(/\s+/g, " ").replace(/\($/, "");
}

function sentenceIn(prose: string, { start, end }: Span, offset: number): string {
  if (end - start > MAX_QUERY_LENGTH) return "";
  const body = prose.slice(start, end);
  const own = splitSentences(body).find((span) => contains(span, offset - start));
  return own ? body.slice(own.start, own.end).replace(/\s+/g, " ") : "";
}

function contains({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset < end;
}
