import { LRUCache } from "lru-cache";
import { formatRulingKey } from "../../citations/format";
import { splitSentences } from "../../citations/sentences";
import { isBgeKey } from "../../law/ruling-id";
import type { RulingCitation } from "../../law/types";
import { citationOf, cites } from "../../library/read/cited";
import { changeOf } from "../../library/read/practice";
import { subjectOf } from "../../library/read/regeste";
import type { Passage, Ruling } from "../../library/types";
import { SUPPORT } from "../../messages/checks/support";
import type { Judgement, Search, Searcher } from "../../search/types";
import { quoted } from "../../text/quotation-marks";
import { shorten } from "../../text/shorten";
import { type Claim, surroundingsOf } from "../claim";
import type { Finding, Fix } from "../finding";
import { fits, topicOf } from "../fit";
import { asGuesses } from "../guess";
import { found, isRuling, type Occurrence } from "../occurrence";
import { inPlaceOf, listAround, withConsideration } from "../rulings/rewrite";
import type { SlowCheck, SlowTools } from "../slow";
import { judgedRuling, suspicionOf } from "./suspicion";

/** Under both, an Erwägung is not even on the same subject for sure. The Court's own citations often get little more. */
const WEAK: Judgement = { probability: 0.05, expected: 0.8 };
/** That she chose the ruling speaks for its own Erwägungen. */
const BETTER = { ruling: 0.2, library: 0.5 };
/** How many better Erwägungen the reranker is asked about: of the same ruling, and of the library. */
const READ = { ruling: 4, library: 2 };
const LONGEST_SUBJECT = 160;

type RulingOccurrence = Occurrence<RulingCitation>;

/** The citations of one sentence share its searches. */
const searches = new WeakMap<Searcher, LRUCache<string, Search>>();

/** Whether the cited ruling, or its Erwägung, treats the sentence's question. */
export const weakSupport: SlowCheck = {
  code: "weak-support",
  keyOf(occurrence) {
    const around = isRuling(occurrence) && judgedRuling(occurrence) ? surroundingsOf(occurrence) : undefined;
    // Only a sentence with few citations has surroundings, so listing them for each stays linear.
    return around && JSON.stringify([around, occurrence.sentence?.citations.map(({ canonical }) => canonical)]);
  },
  async run(occurrence, tools) {
    if (!isRuling(occurrence)) return [];
    try {
      return await check(occurrence, tools);
    } catch (error) {
      if (tools.signal?.aborted) return [];
      throw error;
    }
  },
};

async function check(occurrence: RulingOccurrence, tools: SlowTools): Promise<Finding[]> {
  const { library, sentence, language } = occurrence;
  const { signal } = tools;
  // Every step waits for the searches that she waits for.
  const searcher = async (): Promise<Searcher> => {
    const ready = await tools.searcher();
    signal?.throwIfAborted();
    return ready;
  };
  const searchFor = async ({ text, before }: Claim): Promise<Search> => {
    const ready = await searcher();
    const recent = searches.get(ready) ?? new LRUCache<string, Search>({ max: 4 });
    const key = JSON.stringify([text, before, language]);
    const search = recent.get(key) ?? (await ready.search(text, { before, language, signal }));
    searches.set(ready, recent.set(key, search));
    return search;
  };

  const suspicion = await suspicionOf(occurrence, searcher);
  if (!suspicion || !sentence || !(suspicion.unrelatedUnder || suspicion.isOutshone)) return [];
  const { ruling, all, cited, readings, unrelatedUnder } = suspicion;
  for (const { claim, nearest } of readings) {
    for (const passage of nearest) {
      const { probability, expected } = await (await searchFor(claim)).judge(passage);
      if (probability >= (unrelatedUnder ?? WEAK.probability) || (!unrelatedUnder && expected >= WEAK.expected))
        return [];
    }
  }

  const [{ claim }] = readings;
  const isCited = (passage: Passage): boolean =>
    passage.ruling.id === ruling.id ? cited.includes(passage) : cites(library, sentence, passage);
  const isOffered = (passage: Passage): boolean => !isCited(passage) && !changeOf(library, passage);
  const bestOf = async (passages: Passage[], least: number): Promise<Passage | undefined> => {
    let best: { passage?: Passage; probability: number } = { probability: least };
    for (const passage of passages) {
      const { probability } = await (await searchFor(claim)).judge(passage);
      if (probability >= best.probability) best = { passage, probability };
      if (probability >= BETTER.library) break;
    }
    return best.passage;
  };
  const own = all.filter(isOffered);
  const likeliest = own.length > 1 ? await (await searcher()).shortlist(claim.text, own, claim.before) : own;
  let better = await bestOf(likeliest.slice(0, READ.ruling), BETTER.ruling);
  if (!better && !unrelatedUnder) return [];
  if (!better) {
    const hits = (await searchFor(claim)).provisional(5 * READ.library).map(({ passage }) => passage);
    const others = hits.filter((each) => each.ruling.id !== ruling.id && isOffered(each));
    better = await bestOf(others.slice(0, READ.library), BETTER.library);
  }
  return [finding(occurrence, ruling, better, claim.text)];
}

function finding(occurrence: RulingOccurrence, ruling: Ruling, better: Passage | undefined, claim: string): Finding {
  const { citation, language } = occurrence;
  const say = SUPPORT[occurrence.locale];
  const name = better && citationOf(better, language, false);
  const subject = better?.ruling.id === ruling.id ? "" : subjectOf(ruling, language);
  const message = [
    say.weak(formatRulingKey(citation.canonical, language)),
    name && say.better(name),
    subject && say.about(quoted(shorten(subject, LONGEST_SUBJECT), language)),
  ]
    .filter(Boolean)
    .join(" ");
  if (!better || !name) return found(occurrence, "weak-support", "info", message);
  const evidence = [{ citation: name, text: nearestWords(better.text, claim), passage: better }];
  const fixes = asGuesses(occurrence, fixesFor(occurrence, ruling, better, name), better.text);
  return found(occurrence, "weak-support", "info", message, { evidence, fixes });
}

/** The sentence that shares the most with hers, and the next. */
function nearestWords(text: string, claim: string): string {
  const sentences = splitSentences(text);
  const fit = fits(
    claim,
    sentences.map(({ start, end }) => topicOf(text.slice(start, end))),
  );
  const at = fit.indexOf(Math.max(...fit));
  return text.slice(sentences[at]?.start, sentences[at + 1]?.end);
}

function fixesFor(occurrence: RulingOccurrence, ruling: Ruling, better: Passage, name: string): Fix[] {
  const { draft, citation, index } = occurrence;
  // "nicht publ." would not be true of another Erwägung, and stands outside the citation's span.
  if (citation.unpublished) return [];
  const keepsForm = better.ruling.id === ruling.id && (better.published === true || !isBgeKey(citation.ruling));
  if (keepsForm) return withConsideration(occurrence, better.number);
  // In "BGE 140 III 16 E. 2, 167 E. 1" the next citation takes its volume from this one.
  const next = draft.citations[index + 1];
  const isLeanedOn =
    next?.kind === "ruling" &&
    next.start - citation.end < 40 &&
    /^\d{1,3}(?:$|[\s,](?!\s*[IV]+[ab]?\s))/.test(draft.prose.slice(next.start, next.end));
  return listAround(occurrence).length > 1 || isLeanedOn ? [] : inPlaceOf(occurrence, citation, name);
}
