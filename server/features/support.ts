import { formatProvision } from "../citations/format";
import { assertionOf } from "../citations/quotations";
import { beforeOf } from "../draft/before";
import { quotationsAround, quotedIn } from "../draft/quoted-words";
import type { ParsedDraft } from "../draft/snapshot";
import { cantonOfAct } from "../law/jurisdiction";
import type { Sentence } from "../law/types";
import { MAX_QUERY_LENGTH, type SearchRequest } from "../search/types";
import type { Span } from "../text/types";
import type { Placed } from "./selection";

export interface Suggestion extends Placed {
  /** The sentence cites this Erwägung already. */
  cited: boolean;
}

/** What is searched for a sentence: what it asserts, and the provisions that only its footnotes name outside quotations. */
export function queryFor(
  draft: ParsedDraft,
  sentence: Sentence,
  depth: number,
  threshold?: number | null,
): SearchRequest {
  const language = draft.languageOf(sentence);
  const holds = (spans: Span[], at: number): boolean => spans.some(({ start, end }) => start <= at && at < end);
  const quoted = sentence.footnotes.flatMap((footnote) =>
    quotationsAround(draft, footnote).filter(({ start }) => start >= footnote.start),
  );
  const inFootnotes = sentence.citations.flatMap((citation) =>
    citation.kind === "provision" && holds(sentence.footnotes, citation.start) && !holds(quoted, citation.start)
      ? [formatProvision(citation.provision, language, draft.acts)]
      : [],
  );
  const assertion = assertionOf(sentence.text, quotedIn(draft, sentence));
  const text = inFootnotes.length > 0 ? `${assertion} (${inFootnotes.join("; ")})` : assertion;
  // The draft may have defined the sentence's act as another canton's.
  const cited = new Set(
    sentence.citations.flatMap((each) => (each.kind === "provision" && cantonOfAct(each.provision)) || []),
  );
  const canton = cited.size === 1 ? [...cited][0] : draft.canton;
  const before = beforeOf(draft, sentence);
  return { text: text.slice(0, MAX_QUERY_LENGTH), before, language, canton, depth, threshold };
}
