import { findCitations } from "../citations/find";
import { assertionOf, ownLanguage } from "../citations/quotations";
import { statementOf } from "../citations/statement";
import { UserError } from "../errors";
import type { Provision } from "../law/types";
import { type WeightedTerm, weighTerms } from "../library/index/keywords";
import { provisionTerms, termsOf } from "../library/index/terms";
import type { Library } from "../library/library";
import type { Filter } from "../library/read/filter";
import { type Embedder, normalised } from "../models/embedder";
import type { Language } from "../text/types";
import { type CitedArticle, citedArticles } from "./expansion";
import { withoutParticulars } from "./particulars";
import { sigmoid } from "./second-stage/coral";
import { timed } from "./timings";
import { LONGEST_QUERY } from "./types";
import { sentenceHashes, sentenceScore, type Words } from "./word-scores";
import { type DatedWording, datedWordings } from "./wording";

/** Of what precedes a sentence, the last so many characters count. */
const LONGEST_BEFORE = 600;
/** How much that weighs beside the sentence: as another point of law, as facts, and where the sentence leans on it. */
const CONTEXT = { point: 0.15, facts: 0.4, leaning: 0.9 };

/** What a query is built with. */
export interface Means {
  library: Library;
  embedder: Embedder;
  words: Words;
}

export interface Query {
  /** The sentence without its ruling citations and the quotations that back it. */
  sentence: string;
  /** The sentences that precede it in its paragraph, read alike; empty for the first. */
  before: string;
  /** The probability that the sentence needs them. */
  leaning: number;
  /** Their weight, where the sentence's is 1. */
  context: number;
  /** The logit that the sentence says something of the law. */
  claim: number;
  language: Language;
  /** Her canton's two letters. */
  canton?: string;
  articles: CitedArticle[];
  wordings: DatedWording[];
  /** Rarest first. A sentence that leans has those before it too. */
  terms: WeightedTerm[];
  provisions: WeightedTerm[];
  provisionsBefore: WeightedTerm[];
  /** Of the sentence with its context, and of the sentence alone. */
  vector: Float32Array;
  ownVector: Float32Array;
  filter?: Filter;
}

export interface QueryOptions {
  before?: string;
  language?: Language;
  canton?: string;
  filter?: Filter;
}

export async function buildQuery(means: Means, written: string, options: QueryOptions = {}): Promise<Query> {
  if (written.length > LONGEST_QUERY) {
    throw new UserError(
      `The query has ${written.length} characters, and the limit is ${LONGEST_QUERY}. Search for one sentence.`,
      "too-large",
    );
  }
  return timed("query", () => analyse(means, written, options));
}

export function leans({ leaning }: Pick<Query, "leaning">): boolean {
  return leaning > 0.5;
}

async function analyse({ library, embedder, words }: Means, written: string, options: QueryOptions): Promise<Query> {
  const texts = [written, options.before?.slice(-LONGEST_BEFORE) ?? ""].map((text) => statementOf(assertionOf(text)));
  const [sentence, before] = texts;
  const [point, pointBefore] = texts.map(withoutParticulars);
  const { canton } = options;
  const acts = library.acts().inCanton(canton);
  const [cited, citedBefore] = texts.map((text): Provision[] =>
    findCitations(text, acts).flatMap((each) => (each.kind === "provision" ? library.resolve(each) : [])),
  );
  const language = options.language ?? ownLanguage(written);
  const hashes = sentenceHashes(point);
  const leaning = before ? sigmoid(sentenceScore(words.leans, hashes)) : 0;
  const isPoint = sigmoid(sentenceScore(words.claim, sentenceHashes(pointBefore)));
  const least = isPoint * CONTEXT.point + (1 - isPoint) * CONTEXT.facts;
  const context = before ? least + (CONTEXT.leaning - least) * leaning : 0;
  const [ownVector, earlier] = await embedder.embedQueries(before ? [point, pointBefore] : [point]);
  const withContext = <T>(own: T[], other: T[]): T[] => (leans({ leaning }) ? [...own, ...other] : own);
  return library.atOnce(() => ({
    sentence,
    before,
    leaning,
    context,
    claim: sentenceScore(words.claim, hashes),
    language,
    canton,
    articles: citedArticles(library, withContext(cited, citedBefore), language),
    wordings: datedWordings(library, withContext(cited, citedBefore), language),
    terms: weighTerms(library, "passage_terms", withContext(termsOf(point), termsOf(pointBefore))),
    provisions: weighTerms(library, "passage_provisions", provisionTerms(cited)),
    provisionsBefore: weighTerms(library, "passage_provisions", provisionTerms(citedBefore)),
    vector: earlier ? normalised(ownVector.map((value, index) => value + context * earlier[index])) : ownVector,
    ownVector,
    filter: options.filter,
  }));
}
