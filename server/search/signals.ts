import { type GlossLink, type PassageFacts, passageFacts, rulingFacts } from "../library/evidence";
import { termTest, type WeightedTerm } from "../library/keywords";
import type { Library } from "../library/library";
import { cosinesWith } from "../library/vectors";
import type { Query } from "./query";

/** Numbers by name, as the manifests weigh them. */
export type Signals = Record<string, number>;

/** A gloss that is no nearer to the query than this says nothing for the passage. */
const UNRELATED = 0.25;

export interface Evidence {
  /** These depend on the query and the passage, and keep their scale as the library grows. */
  relevance: Signals;
  /** These weigh on the order only. */
  authority: Signals;
  glosses: GlossLink[];
}

/** By id, what the library knows of some passages, measured against a query. */
export function evidenceFor(library: Library, query: Query, passages: readonly number[]): Map<number, Evidence> {
  const facts = passageFacts(library, passages);
  const rulings = rulingFacts(library, [...new Set([...facts.values()].map(({ ruling }) => ruling))]);
  const glosses = new Set<number>();
  for (const each of facts.values()) for (const { id } of each.glosses) glosses.add(id);
  for (const { headings, sentences } of rulings.values()) for (const id of [...headings, ...sentences]) glosses.add(id);
  const glossCosines = cosinesWith(library.db, query.vector, "gloss_vectors", glosses);
  const nearness = (gloss: number): number => Math.max(0, (glossCosines.get(gloss) ?? 0) - UNRELATED);
  const cites = termTest(library, "passage_provisions", query.provisions);
  const provisionShare = (passage: number): number => coverage(query.provisions, (term) => cites(passage, term));

  const ofRulings = new Map<number, Signals>();
  for (const [id, { headings, sentences, passages: own }] of rulings) {
    const heading = best(headings.map(nearness));
    const mentions = own.reduce((sum, passage) => sum + provisionShare(passage), 0);
    ofRulings.set(id, {
      heading,
      rulingRegeste: Math.max(heading, best(sentences.map(nearness))),
      rulingProvision: Math.sqrt(mentions / Math.max(own.length, 1)),
    });
  }

  const evidence = new Map<number, Evidence>();
  for (const [id, cosine] of cosinesWith(library.db, query.vector, "passage_vectors", facts.keys())) {
    const { ruling, language, bytes, leading, printed, citedBy, glosses } = facts.get(id) as PassageFacts;
    const { heading, rulingRegeste, rulingProvision } = ofRulings.get(ruling) as Signals;
    const pointing = glosses.filter(({ kind }) => kind !== "citing");
    const citing = glosses.filter(({ kind }) => kind === "citing");
    const foreign = Number(language !== query.language);
    evidence.set(id, {
      relevance: {
        cosine,
        foreign,
        foreignCosine: foreign * cosine,
        regeste: best(pointing.map((gloss) => nearness(gloss.id))),
        regesteAlone: best(pointing.map((gloss) => nearness(gloss.id) * gloss.share)),
        citing: best(citing.map((gloss) => nearness(gloss.id))),
        citingAlone: best(citing.map((gloss) => nearness(gloss.id) * gloss.share)),
        provision: provisionShare(id),
        length: Math.log(Math.min(Math.max(bytes, 100), 6000) / 1000),
        heading,
        rulingRegeste,
        rulingProvision,
      },
      authority: {
        leading,
        printed,
        cited: Math.log1p(citedBy),
        citedForThis: Math.log1p(citing.reduce((sum, gloss) => sum + 10 * nearness(gloss.id) ** 2 * gloss.share, 0)),
      },
      glosses,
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
export function coverage(terms: readonly WeightedTerm[], has: (term: string) => boolean): number {
  let total = 0;
  let covered = 0;
  for (const { term, weight } of terms) {
    total += weight;
    if (has(term)) covered += weight;
  }
  return total && covered / total;
}

export function best(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}
