import { termShare, type WeightedTerm } from "../../library/index/keywords";
import { cosinesWith } from "../../library/index/packed";
import type { Library } from "../../library/library";
import { type GlossLink, type PassageFacts, passageFacts, type RulingFacts } from "../../library/read/evidence";
import type { Steps } from "../../text/steps";
import type { Query } from "../query";

/** Numbers by name, as the manifests weigh them. */
export type Signals = Record<string, number>;

/** A gloss that is no nearer to the query than this says nothing for the passage. */
const UNRELATED = 0.25;

export interface Evidence {
  /** These depend on the query and the passage. */
  relevance: Signals;
  /** These weigh on the order only. */
  authority: Signals;
  pointing: GlossLink[];
  citing: GlossLink[];
}

/** By id, what the library knows of some passages, measured against a query. */
export function* evidenceFor(
  library: Library,
  query: Query,
  passages: readonly number[],
): Steps<Map<number, Evidence>> {
  const facts = yield* passageFacts(library, passages);
  yield;
  const rulings = new Set([...facts.values()].map(({ ruling }) => ruling));
  const glosses = new Set<number>();
  for (const { citing } of facts.values()) for (const { id } of citing) glosses.add(id);
  for (const { headings, sentences } of rulings) for (const id of headings.concat(sentences)) glosses.add(id);
  const glossCosines = cosinesWith(library.db, query.vector, "gloss_vectors", glosses);
  yield;
  const nearness = (gloss: number): number => Math.max(0, (glossCosines.get(gloss) ?? 0) - UNRELATED);
  const nearnessOf = ({ id }: GlossLink): number => nearness(id);
  const nearnessAlone = ({ id, share }: GlossLink): number => nearness(id) * share;
  const [own, before] = [query.provisions, query.provisionsBefore].map((terms) =>
    termShare(library, "passage_provisions", terms),
  );
  const provisionShare = (passage: number): number => Math.max(own(passage), query.context * before(passage));

  const ofRulings = new Map<RulingFacts, Signals>();
  for (const ruling of rulings) {
    const heading = best(ruling.headings, nearness);
    const mentions = ruling.passages.reduce((sum, passage) => sum + provisionShare(passage), 0);
    ofRulings.set(ruling, {
      heading,
      rulingRegeste: Math.max(heading, best(ruling.sentences, nearness)),
      rulingProvision: Math.sqrt(mentions / Math.max(ruling.passages.length, 1)),
    });
  }

  const evidence = new Map<number, Evidence>();
  const alone = query.before ? cosinesWith(library.db, query.ownVector, "passage_vectors", facts.keys()) : undefined;
  for (const [id, cosine] of cosinesWith(library.db, query.vector, "passage_vectors", facts.keys())) {
    const { ruling, bytes, printed, citedBy, pointing, citing } = facts.get(id) as PassageFacts;
    const { heading, rulingRegeste, rulingProvision } = ofRulings.get(ruling) as Signals;
    const foreign = Number(ruling.language !== query.language);
    evidence.set(id, {
      relevance: {
        cosine,
        ownCosine: alone?.get(id) ?? cosine,
        foreign,
        foreignCosine: foreign * cosine,
        // The Court writes little in Italian, so an Italian passage has her words whatever it treats.
        italian: Number(!foreign && query.language === "it"),
        regeste: best(pointing, nearnessOf),
        regesteAlone: best(pointing, nearnessAlone),
        citing: best(citing, nearnessOf),
        citingAlone: best(citing, nearnessAlone),
        provision: provisionShare(id),
        length: Math.log(Math.min(Math.max(bytes, 100), 6000) / 1000),
        heading,
        rulingRegeste,
        rulingProvision,
      },
      authority: {
        leading: ruling.leading,
        printed,
        cited: Math.log1p(citedBy),
        citedForThis: Math.log1p(citing.reduce((sum, gloss) => sum + 10 * nearness(gloss.id) ** 2 * gloss.share, 0)),
      },
      pointing,
      citing,
    });
  }
  return evidence;
}

export function weighted(weights: Signals, signals: Signals): number {
  let sum = 0;
  for (const name in weights) sum += weights[name] * (signals[name] ?? 0);
  return sum;
}

/** The share of the terms' weight that lies on those which `has` accepts. */
export function coverage(terms: readonly WeightedTerm[], has: (term: string, index: number) => boolean): number {
  let total = 0;
  let covered = 0;
  for (let index = 0; index < terms.length; index++) {
    const { term, weight } = terms[index];
    total += weight;
    if (has(term, index)) covered += weight;
  }
  return total && covered / total;
}

/** The highest value, and 0 at least. */
export function best<T>(items: readonly T[], measure: (item: T) => number): number {
  let most = 0;
  for (const item of items) most = Math.max(most, measure(item));
  return most;
}
