import type { ParsedDraft } from "../draft/snapshot";
import type { Engine } from "../engine/engine";
import { type Failure, failureOf } from "../errors";
import { arranged, type Placed, selected } from "../features/selection";
import { queryFor } from "../features/support";
import type { Sentence } from "../law/types";
import type { Progress } from "../library/types";
import type { Span } from "../text/types";

const RESULTS = 3;
/** Each takes a search, and a report on 100 pages must not take minutes. */
const MOST_SENTENCES = 30;
/** Fewer words beside the citations make a heading or a reference, not a proposition. */
const FEWEST_WORDS = 3;

export interface Suggestions {
  sentences: { sentence: Sentence; results: Placed[] }[];
  /** How many further sentences were not searched. */
  passedOver: number;
  /** Why the search ended before the last sentence. */
  failure?: Failure;
}

/** The sentences that cite a provision and no ruling, not even in a footnote. `tables` are tables of authorities. */
export function withoutAuthority(draft: ParsedDraft, tables: Span[]): Sentence[] {
  return draft.sentences.filter(({ start, text, citations }) => {
    if (citations.length === 0 || citations.some(({ kind }) => kind === "ruling")) return false;
    if (tables.some((table) => table.start <= start && start < table.end)) return false;
    const own = citations.reduce((rest, { start, end }) => rest.replace(draft.prose.slice(start, end), " "), text);
    return (own.match(/\p{L}{2,}/gu)?.length ?? 0) >= FEWEST_WORDS;
  });
}

export async function suggest(
  draft: ParsedDraft,
  all: Sentence[],
  engine: Pick<Engine, "search">,
  progress?: Progress,
): Promise<Suggestions> {
  const found: Suggestions["sentences"] = [];
  const sentences = all.slice(0, MOST_SENTENCES);
  const passedOver = all.length - sentences.length;
  try {
    for (const sentence of sentences) {
      progress?.("Searching", found.length, sentences.length);
      const ranking = await engine.search(queryFor(draft, sentence, RESULTS, null));
      const threshold = ranking.defaultThreshold;
      found.push({ sentence, results: arranged(selected(ranking, threshold, RESULTS), threshold, draft.canton) });
    }
  } catch (error) {
    // The verdicts need no model, and are worth having without the suggestions.
    return { sentences: found, passedOver, failure: failureOf(error) };
  }
  if (found.length > 0) progress?.("Searching", 1, 1);
  return { sentences: found, passedOver };
}
