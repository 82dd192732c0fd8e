import { join } from "node:path";
import { LRUCache } from "lru-cache";
import type { Library } from "../library/library";
import { type Embedder, loadEmbedder } from "../models/embedder";
import { SHIPPED_MODELS } from "../models/files";
import { affinityOf, nearRegesten } from "./first-stage/affinity";
import { FirstStage } from "./first-stage/first-stage";
import { buildQuery } from "./query";
import { Reranker } from "./second-stage/reranker";
import { searchOf } from "./second-stage/second-stage";
import { shortlist } from "./shortlist";
import type { Search, Searcher, SearchOptions } from "./types";

/** What a searcher has loaded that does not depend on the library. */
interface Loaded {
  reranker: Reranker;
  embedder?: Promise<Embedder>;
}

export function createSearcher(library: Library, options: SearchOptions = {}): Searcher {
  const { device, models = SHIPPED_MODELS, onDevice } = options;
  return searcherOf(library, options, { reranker: new Reranker(join(models, "reranker"), device, onDevice) });
}

function searcherOf(library: Library, options: SearchOptions, loaded: Loaded): Searcher {
  const { models = SHIPPED_MODELS, onDamagedIndex } = options;
  const { reranker } = loaded;
  let opening: Promise<FirstStage> | undefined;
  const firstStage = (): Promise<FirstStage> => {
    loaded.embedder ??= loadEmbedder(models).catch((error) => {
      loaded.embedder = undefined;
      throw error;
    });
    opening ??= FirstStage.open(library, models, onDamagedIndex, loaded.embedder).catch((error) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };

  const search: Searcher["search"] = async (sentence, { depth, signal, ...options } = {}) => {
    const stage = await firstStage();
    const query = await buildQuery(stage, sentence, options);
    return searchOf(library, query, await stage.find(query, depth, signal), reranker, stage.ranking.order);
  };
  // A check asks about several passages for one sentence.
  const recent = new LRUCache<string, Search>({ max: 3 });

  return {
    defaultThreshold: reranker.manifest.threshold,
    warmUp() {
      // A failure here comes again in the first search, which reports it.
      void Promise.allSettled([reranker.warmUp(), firstStage().then((stage) => stage.index())]);
    },
    over: (next) => searcherOf(next, options, loaded),
    search,
    async score(sentence, passage, before, canton) {
      const key = JSON.stringify([sentence, before, canton]);
      const found = recent.get(key) ?? (await search(sentence, { before, canton }));
      recent.set(key, found);
      return found.judge(passage);
    },
    async shortlist(sentence, passages, before) {
      const stage = await firstStage();
      return shortlist(library, await buildQuery(stage, sentence, { before }), passages, stage.ranking.fusion);
    },
    async affinity(sentence, all, cited, before) {
      const stage = await firstStage();
      return affinityOf(stage, await buildQuery(stage, sentence, { before }), all, cited);
    },
    async nearRegesten(sentence, before) {
      const stage = await firstStage();
      return nearRegesten(library, await stage.index(), await buildQuery(stage, sentence, { before }));
    },
    close() {
      reranker.model.close();
      loaded.embedder?.then(
        (embedder) => embedder.close(),
        () => {},
      );
    },
  };
}
