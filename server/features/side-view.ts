// All that a search finds, with whole texts, for a view that has more room than a hover.

import { formatRulingKey } from "../citations/format";
import { ownLanguage } from "../citations/quotations";
import { anchorOf } from "../draft/anchor";
import { courtName, nameOfCourt } from "../law/courts/keys";
import type { Court } from "../law/ruling-id";
import type { Library } from "../library/library";
import { citationOf, cites } from "../library/read/cited";
import { courtsIn } from "../library/read/courts";
import type { Filter } from "../library/read/filter";
import { type LookUp, lookUp } from "../search/look-up";
import type { Hit } from "../search/types";
import { MAX_QUERY_LENGTH } from "../search/types";
import type { Span } from "../text/types";
import { reportedIn } from "../voices/voices";
import { type Context, missingLibrary, thresholdOf, whyNoSearch, withVerdict } from "./context";
import { holdingOf } from "./holding";
import { type Choice, choiceOf, isQuotable } from "./insert/choice";
import { stylesFor } from "./insert/insert";
import { rulingLink } from "./links";
import { arranged, selected } from "./selection";
import { queryFor } from "./support";
import { judgementOf, labelledHolding, marksOf, nothingFound, percentage } from "./support-card";

/** A result that is less likely than this is not worth a look, even as a weaker match. */
const NOISE = 0.05;

export interface SideViewEntry {
  passage: Choice["passage"];
  citation: string;
  /** Its name. */
  court: string;
  /** The year, the percentage and how often it is cited, as far as they are known. */
  facts: string[];
  warnings: string[];
  /** What the Regeste says of it. */
  holding?: { label: string; text: string; language: string };
  /** The language of `text`. */
  language: string;
  text: string;
  /** The offsets of the sentences in `text` that bear on the query. */
  match: [number, number];
  /** The stretches of `text` that give another's view, each with whose it is. */
  reported: (Span & { label: string })[];
  /** Under the threshold. */
  weak: boolean;
  /** Weak, but the best there is, and with a real chance. */
  nearest?: boolean;
  /** The sentence cites it already. */
  cited: boolean;
  /** Absent without a sentence to insert it into, and for a hit that was not judged. */
  insert?: { plain: Choice; quoted?: Choice };
  url: string | null;
}

export interface SideView {
  /** The sentence at the cursor, into which an entry is inserted. */
  sentence: string | null;
  /** What to say above the entries. */
  notes: string[];
  entries: SideViewEntry[];
  /** Those of the library, for the filter. */
  courts?: { code: Court; name: string }[];
}

export interface SideViewOptions {
  /** Searched in place of the sentence. */
  text?: string;
  filter?: Filter;
  signal?: AbortSignal;
}

export async function sideView(context: Context, { text, filter, signal }: SideViewOptions): Promise<SideView> {
  const { draft, sentence, revision, preferences, say } = context;
  const answer = (notes: string[], entries: SideViewEntry[] = []): SideView => ({
    sentence: sentence?.text.slice(0, MAX_QUERY_LENGTH) ?? null,
    notes,
    entries,
    courts: revision
      ? courtsIn(revision.library).courts.map((code) => ({ code, name: nameOfCourt(code, context.language) }))
      : undefined,
  });
  if (!revision) return answer([missingLibrary(context)]);
  const { library } = revision;
  const typed = text?.trim().slice(0, MAX_QUERY_LENGTH);
  const named = typed && revision.info.rulings > 0 ? lookUp(library, typed) : undefined;
  const entryOf = entryMaker(context, library);
  if (named)
    return answer(
      notesOn(named, context),
      named.hits.map((hit) => entryOf(hit)),
    );
  const obstacle = whyNoSearch(context, revision);
  if (obstacle) return answer([obstacle]);

  const query = typed
    ? { text: typed, before: "", language: ownLanguage(typed, undefined, context.language), depth: preferences.results }
    : sentence && queryFor(draft, sentence, preferences.results);
  if (!query) return answer([say.noSentence]);
  const outcome = await revision.queue.ask({ ...query, filter }, { signal });
  if (outcome.state === "provisional") return answer([say.tryAgain]);
  if (outcome.state === "failed") {
    const unjudged = outcome.hits.map((hit) => ({ ...entryOf(hit), insert: undefined }));
    return answer([say.searchFailed(outcome), ...(unjudged.length > 0 ? [say.unranked] : [])], unjudged);
  }
  const threshold = thresholdOf(context, outcome);
  // What a hover would show comes first, in the hover's order.
  const best = selected(outcome, threshold, preferences.results);
  const entries = [
    ...arranged(best, threshold, draft.canton)
      .map((result) => (typed ? result : withVerdict(context, result)))
      .map((result) => ({
        ...entryOf(result, judgementOf(result, say), query.text),
        weak: result.uncertain,
        nearest: result.uncertain,
      })),
    ...outcome.results
      .filter((result) => !best.includes(result) && result.probability >= Math.min(threshold, NOISE))
      .map((result) => ({
        ...entryOf(result, [percentage(result.probability)], query.text),
        weak: result.probability < threshold,
      })),
  ];
  return answer(
    [entries.some(({ weak }) => !weak) ? say.meaning : nothingFound(revision.info, threshold, say)],
    entries,
  );
}

/** Beside a list of other Erwägungen, a note has to say which ruling it means. */
function notesOn({ absent, hits }: LookUp, { say, language }: Context): string[] {
  return absent.map(({ ruling, consideration }) => {
    const note = consideration ? say.considerationAbsent(consideration) : say.rulingAbsent;
    return hits.length > 0 || absent.length > 1 ? `${formatRulingKey(ruling, language)}: ${note}` : note;
  });
}

function entryMaker(
  context: Context,
  library: Library,
): (hit: Hit, judgement?: string[], searched?: string) => SideViewEntry {
  const { draft, sentence, language, preferences, say } = context;
  const target = sentence && {
    anchor: anchorOf(draft, sentence),
    style: stylesFor(draft, sentence, preferences.citationStyle)[0],
  };
  return (hit, judgement = [], searched = "") => {
    const { passage, excerpt, answers } = hit;
    const start = passage.text.indexOf(excerpt);
    const cited = sentence !== undefined && cites(library, sentence, passage);
    const insert = target && {
      plain: choiceOf(target.anchor, hit, target.style),
      quoted: isQuotable(hit) ? choiceOf(target.anchor, hit, target.style, true) : undefined,
    };
    const holding = holdingOf(passage, language, searched);
    const facts = [
      passage.date?.slice(0, 4),
      ...judgement,
      passage.citedBy > 0 && say.timesCited(passage.citedBy),
      answers &&
        say.voices.answers(
          formatRulingKey(` E. ${answers.passage.number}`, language).trim(),
          say.voices.names[answers.voice],
        ),
    ];
    return {
      passage: { id: passage.id, key: passage.key },
      citation: citationOf(passage, language, false),
      court: courtName(passage.ruling.key, passage.ruling.court, language),
      facts: facts.filter((fact) => typeof fact === "string"),
      warnings: marksOf(hit, say, language),
      // A ruling that is looked up would repeat its heading above each Erwägung.
      holding:
        holding && (searched || holding.own)
          ? { ...labelledHolding(holding, say), language: holding.language }
          : undefined,
      language: passage.ruling.language,
      text: passage.text,
      match: [start, start + excerpt.length],
      reported: reportedIn(library, passage).map(({ start, end, voice }) => ({
        start,
        end,
        label: say.voices.names[voice],
      })),
      weak: false,
      cited,
      insert: cited ? undefined : insert,
      url: rulingLink(passage.ruling, language),
    };
  };
}
