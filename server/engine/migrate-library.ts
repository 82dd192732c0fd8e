// What a new release does to a library: it gets today's format, and the vectors of today's embedder.
import { isReadOnly } from "../library/file/read-only";
import { readMeta } from "../library/file/schema";
import { isLawUnderWay } from "../library/file/under-way";
import { embedOwn, vectorsOf } from "../library/index/own-vectors";
import { UNINDEXED } from "../library/index/vectors";
import type { Library } from "../library/library";
import type { Progress } from "../library/types";
import { embedderId, loadEmbedder } from "../models/embedder";

/** Each stage with the percentages at which it starts and ends. */
type Stages = Record<string, [from: number, to: number]>;

const OF_FORMAT: Stages = { Migrating: [0, 20], Linking: [20, 70], Embedding: [70, 95], Indexing: [95, 99] };
const OF_VECTORS: Stages = { Linking: [0, 0], Embedding: [0, 50], Indexing: [50, 99] };

/** Where the vectors of these models are. Models that cannot be read lack none: the first search says what is wrong. */
export function vectorsFor(library: Library, models?: string): ReturnType<typeof vectorsOf> {
  try {
    return vectorsOf(library, embedderId(models));
  } catch {
    return "library";
  }
}

/** A library that is read-only, or that another process writes to, is read as it is. */
export function isFreeToMigrate(library: Library): boolean {
  return !isReadOnly(library.file) && !isLawUnderWay(library.folder);
}

/** Also true where a migration was killed while it wrote the vector index. */
export function awaitsMigration(library: Library, models?: string): boolean {
  return (
    library.isOutdated || vectorsFor(library, models) !== "library" || readMeta(library.db, UNINDEXED) !== undefined
  );
}

/** Brings a library up to date, all of it or none. Gives the warnings. */
export async function migrateLibrary(
  library: Library,
  onPercent: (percent: number) => void,
  models?: string,
): Promise<string[]> {
  if (!awaitsMigration(library, models)) return [];
  // Every command comes by here, and few need this.
  const { importLaw } = await import("../library/import/import");
  const embedder = await loadEmbedder(models);
  const progress = inPercent(library.isOutdated ? OF_FORMAT : OF_VECTORS, onPercent);
  const options = { sample: library.info().sample, progress };
  const { warnings } = await importLaw(library.folder, [], embedder, options).finally(() => embedder.close());
  onPercent(100);
  return warnings;
}

/** Leaves the library as it is, and embeds it into the user's cache. A trial of other `models` does without an index. */
export async function embedIntoCache(
  library: Library,
  onPercent: (percent: number) => void,
  models?: string,
): Promise<string[]> {
  if (vectorsFor(library, models) === "library") return [];
  const [{ indexOrWarn }, { updateGraph }] = await Promise.all([
    import("../library/import/import"),
    import("../library/index/indexer"),
  ]);
  const embedder = await loadEmbedder(models);
  const progress = inPercent(models ? { Embedding: [0, 99] } : OF_VECTORS, onPercent);
  const folder = await embedOwn(library.folder, embedder, progress).finally(() => embedder.close());
  const warnings = models ? [] : await indexOrWarn(() => updateGraph(folder, embedder.dimensions, progress));
  onPercent(100);
  return warnings;
}

function inPercent(stages: Stages, onPercent: (percent: number) => void): Progress {
  return (stage, done, total) => {
    const [from, to] = stages[stage];
    onPercent(Math.floor(from + ((to - from) * done) / total));
  };
}
