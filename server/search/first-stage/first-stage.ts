import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type NeighbourIndex, openNeighbours } from "../../library/index/neighbours";
import { adoptEmbedder } from "../../library/index/own-vectors";
import { storedSentences, type TokenisedSentence } from "../../library/index/sentences";
import type { Library } from "../../library/library";
import type { Passage } from "../../library/types";
import { type Embedder, loadEmbedder } from "../../models/embedder";
import { readManifest } from "../../models/manifest";
import { matcherFor } from "../matching";
import type { Means, Query } from "../query";
import { readPassage } from "../reading";
import { placeSignals, voiceSignals } from "../role";
import { timed } from "../timings";
import { type Words, wordsManifest } from "../word-scores";
import { type Candidates, gatherCandidates } from "./candidates";
import { type Candidate, foldInto } from "./fold";
import { type Fused, fuse, type Ranking, rankingManifest } from "./fusion";
import { byPrecedence } from "./precedence";
import { weighted } from "./signals";

/** In characters. More would hold up the editor's other requests. */
const READ_AT_ONCE = 8000;

/** What the first stage has found for a query. */
export interface Found {
  /** The best hits that do not repeat one another, best first. They are the same however many results are wanted. */
  field: Candidate[];
  /** The next ones, where more were asked for. */
  further: Candidate[];
  /** Any passage as a hit. */
  examine(passage: Passage): Promise<Candidate>;
}

/** Finds, fuses and folds the candidates for a query. */
export class FirstStage implements Means {
  private neighbours: { revision: string; index: Promise<NeighbourIndex> } | undefined;

  constructor(
    readonly library: Library,
    readonly embedder: Embedder,
    readonly words: Words,
    public ranking: Ranking,
    private readonly onDamagedIndex?: (file: string) => void,
  ) {}

  static async open(
    library: Library,
    models: string,
    onDamagedIndex?: (file: string) => void,
    loading = loadEmbedder(models),
  ): Promise<FirstStage> {
    const embedder = await loading;
    const ranking = readManifest(join(models, "ranking.json"), rankingManifest);
    const words = readManifest(join(models, "words.json"), wordsManifest);
    await adoptEmbedder(library, embedder);
    return new FirstStage(library, embedder, words, ranking, onDamagedIndex);
  }

  /** The vector index of the library's present revision. The HNSW file takes over from the sketches once it is written. */
  async index(): Promise<NeighbourIndex> {
    const revision = this.library.revision();
    if (this.neighbours?.revision !== revision || (await this.neighbours.index).kind !== "hnsw") {
      this.neighbours = {
        revision,
        index: openNeighbours(this.library, this.embedder.dimensions, this.onDamagedIndex),
      };
    }
    return this.neighbours.index;
  }

  async gather(query: Query, depth = 0): Promise<Candidates> {
    return gatherCandidates(this.library, await this.index(), query, depth);
  }

  fuse(query: Query, candidates: Candidates): Promise<Fused[]> {
    const { library, ranking } = this;
    return timed("fusion", async () =>
      byPrecedence(library, query, await fuse(library, query, candidates, ranking.fusion)),
    );
  }

  async find(query: Query, depth = 0, signal?: AbortSignal): Promise<Found> {
    return this.read(query, await this.gather(query, depth), depth, signal);
  }

  /** Reads and folds the best candidates. */
  async read(query: Query, candidates: Candidates, depth = 0, signal?: AbortSignal): Promise<Found> {
    const { library, embedder, words, ranking } = this;
    const placeOf = placeSignals(library);
    const match = matcherFor(library, embedder.tokens, query);
    const fetched = (id: number): [Passage | null, TokenisedSentence[] | undefined] =>
      library.atOnce(() => [library.passage(id), storedSentences(library.db, id, embedder)]);
    const hitOf = async (fused: Fused, passage: Passage, sentences?: TokenisedSentence[]): Promise<Candidate> => {
      const reading = await readPassage(this, query, passage.text, sentences);
      const [{ signals, regeste }, place] = library.atOnce(() => [match(passage, reading), placeOf(passage)] as const);
      const relevance = Object.assign(
        {},
        fused.relevance,
        reading.signals,
        signals,
        voiceSignals(reading, words),
        place,
      );
      const added = weighted(ranking.reading, relevance);
      const merit = weighted(ranking.fusion, fused.relevance) + added;
      return { ...fused, relevance, score: fused.score + added, merit, passage, reading, regeste, restatedIn: [] };
    };

    const waiting = (await this.fuse(query, candidates)).reverse();
    let unpaused = READ_AT_ONCE;
    const next = async (count: number): Promise<Candidate[]> => {
      const kept: Candidate[] = [];
      while (kept.length < count) {
        const fused = waiting.pop();
        if (!fused) break;
        const [passage, sentences] = fetched(fused.id);
        if (!passage) continue;
        unpaused += passage.text.length;
        if (unpaused > READ_AT_ONCE) {
          await setImmediate();
          unpaused = passage.text.length;
        }
        signal?.throwIfAborted();
        const hit = await hitOf(fused, passage, sentences);
        if (hit.reading.core) foldInto(library, kept, hit, query.canton);
      }
      return kept.sort((a, b) => b.score - a.score);
    };
    const field = await timed("reading", () => next(ranking.depth));
    return {
      field,
      further: await next(depth - ranking.depth),
      examine: async (passage) => {
        const { id } = passage;
        const known = field.find((hit) => hit.id === id);
        if (known) return known;
        const [fused = { id, relevance: {}, signals: {}, score: 0 }] = await this.fuse(query, {
          ...candidates,
          ids: [id],
        });
        return hitOf(fused, passage, storedSentences(library.db, id, embedder));
      },
    };
  }
}
