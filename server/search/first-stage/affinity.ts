// Cheap evidence, by which the checks choose the few sentences that are worth a search.
import type { NeighbourIndex } from "../../library/index/neighbours";
import { cosinesWith } from "../../library/index/packed";
import { storedSentences } from "../../library/index/sentences";
import type { Library } from "../../library/library";
import { rulingsOfRegesten } from "../../library/read/evidence";
import type { Passage } from "../../library/types";
import { finish } from "../../text/steps";
import { matcherFor } from "../matching";
import type { Means, Query } from "../query";
import { readPassage } from "../reading";
import type { Affinity } from "../types";
import { best, evidenceFor, type Signals } from "./signals";

/** So many Erwägungen are matched word by word. */
const MATCHED = 3;
const NEIGHBOURS = 60;

/** `cited` are some or all of the ruling's Erwägungen. Each signal is that of the nearest among them, or the ruling's. */
export async function affinityOf(
  means: Means,
  query: Query,
  all: readonly Passage[],
  cited: readonly Passage[],
): Promise<Affinity> {
  const { library, embedder } = means;
  const ids = all.map(({ id }) => id);
  const evidence = finish(evidenceFor(library, query, ids));
  const of =
    (name: string) =>
    ({ id }: Passage): number =>
      evidence.get(id)?.relevance[name] ?? 0;
  const nearness = (passage: Passage): number =>
    of("cosine")(passage) + Math.max(of("citing")(passage), of("regeste")(passage));
  const nearest = cited.toSorted((a, b) => nearness(b) - nearness(a)).slice(0, MATCHED);
  const share = best(cited, nearness) / (best(all, nearness) || 1);
  if (!embedder.tokens) return { nearest, share };

  const match = matcherFor(library, embedder.tokens, query);
  const read: Signals[] = [];
  for (const passage of nearest) {
    const reading = await readPassage(means, query, passage.text, storedSentences(library.db, passage.id, embedder));
    read.push({ ...reading.signals, ...match(passage, reading).signals });
  }
  const hasRegeste = Object.values(all[0].ruling.regeste).some(Boolean);
  const signals = {
    cosine: best(cited, of("cosine")),
    citing: best(cited, of("citing")),
    words: best(read, ({ matchAnywhere }) => matchAnywhere),
    terms: best(read, ({ coreCoverage }) => coreCoverage),
    // These four tell the ruling's field of law.
    mean: all.reduce((sum, each) => sum + of("cosine")(each), 0) / all.length,
    regeste: hasRegeste ? best(all, of("rulingRegeste")) : best(all, of("cosine")) / 2,
    provision: best(all, of("provision")),
    provisions: best(all, of("rulingProvision")),
    // A sentence is further from everything if it is in another language, leans on the one before, or tells facts.
    foreign: best(all, of("foreign")),
    leaning: query.leaning,
    fact: -query.claim,
  };
  return { nearest, share, signals, lacksProvisions: query.provisions.length > 0 && signals.provision === 0 };
}

export async function nearRegesten(
  library: Library,
  index: NeighbourIndex,
  { vector }: Query,
): Promise<Map<number, number>> {
  const rulings = rulingsOfRegesten(library, (await index.nearest(vector, NEIGHBOURS)).glosses);
  const near = new Map<number, number>();
  for (const [gloss, cosine] of cosinesWith(library.db, vector, "gloss_vectors", rulings.keys())) {
    const ruling = rulings.get(gloss) as number;
    near.set(ruling, Math.max(cosine, near.get(ruling) ?? 0));
  }
  return near;
}
