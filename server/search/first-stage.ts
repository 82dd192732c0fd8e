import { join } from "node:path";
import { type Embedder, loadEmbedder } from "../inference/embedder";
import { readManifest } from "../inference/manifest";
import type { Library } from "../library/library";
import { type NeighbourIndex, openNeighbours } from "../library/neighbours";
import type { Passage } from "../library/types";
import { adoptEmbedder } from "../library/vectors";
import { gatherCandidates } from "./candidates";
import { type Candidate, foldInto } from "./fold";
import { type Fused, fuse, type Ranking, rankingManifest } from "./fusion";
import type { Query } from "./query";
import { type Reading, readingSignals, readPassage } from "./reading";
import { evidenceFor, weighted } from "./signals";

/** More would hold up the editor's other requests. */
const READ_AT_ONCE = 12;

/** Finds, fuses and folds the candidates for a query. */
export class FirstStage {
  private neighbours: { revision: string; index: Promise<NeighbourIndex> } | undefined;

  constructor(
    readonly library: Library,
    readonly embedder: Embedder,
    public ranking: Ranking,
  ) {}

  static async open(library: Library, models: string): Promise<FirstStage> {
    const ranking = readManifest(join(models, "ranking.json"), rankingManifest);
    const embedder = await loadEmbedder(models);
    await adoptEmbedder(library, embedder);
    return new FirstStage(library, embedder, ranking);
  }

  /** The vector index of the library's present revision. The HNSW file takes over from the scan once it is written. */
  async index(): Promise<NeighbourIndex> {
    const revision = this.library.revision();
    if (this.neighbours?.revision !== revision || (await this.neighbours.index).kind !== "hnsw") {
      this.neighbours = { revision, index: openNeighbours(this.library, this.embedder.dimensions) };
    }
    return this.neighbours.index;
  }

  async fused(query: Query, depth = this.ranking.depth): Promise<Fused[]> {
    if (query.terms.length === 0) return [];
    const candidates = await gatherCandidates(this.library, await this.index(), query, depth);
    return fuse(this.library, query, candidates, this.ranking.fusion);
  }

  /** The best `depth` candidates that do not repeat one another. */
  async candidates(query: Query, depth = this.ranking.depth, signal?: AbortSignal): Promise<Candidate[]> {
    const kept: Candidate[] = [];
    const waiting = await this.fused(query, depth);
    for await (const { fused, passage, reading } of this.read(query, waiting, () => depth - kept.length)) {
      signal?.throwIfAborted();
      if (reading.core) foldInto(this.library, kept, { ...fused, passage, reading, restatedIn: [] });
    }
    return kept
      .map((candidate) => ({ ...candidate, score: candidate.score + this.readingScore(query, candidate.reading) }))
      .sort((a, b) => b.score - a.score);
  }

  /** What a hit's sentences add to its fused score. */
  readingScore(query: Query, reading: Reading): number {
    return weighted(this.ranking.reading, readingSignals(reading, query));
  }

  /** What the reranker needs of a passage that no search has found. */
  async examine(query: Query, passage: Passage): Promise<Pick<Candidate, "relevance" | "reading">> {
    return {
      relevance: evidenceFor(this.library, query, [passage.id]).get(passage.id)?.relevance ?? {},
      reading: await readPassage(this.embedder, query, passage.text),
    };
  }

  /** Reads hits while more are `wanted`, several at once, so that the tokenizer's threads work beside this one. */
  private async *read(
    query: Query,
    waiting: Fused[],
    wanted: () => number,
  ): AsyncGenerator<{ fused: Fused } & Pick<Candidate, "passage" | "reading">> {
    while (waiting.length > 0 && wanted() > 0) {
      const next = waiting.splice(0, Math.min(wanted(), READ_AT_ONCE)).flatMap((fused) => {
        const passage = this.library.passage(fused.id);
        return passage ? [{ fused, passage }] : [];
      });
      yield* await Promise.all(
        next.map(async (hit) => ({ ...hit, reading: await readPassage(this.embedder, query, hit.passage.text) })),
      );
    }
  }
}
