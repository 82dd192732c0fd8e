import { existsSync } from "node:fs";
import { inTurns } from "../../text/steps";
import type { Library } from "../library";
import { isDamaged } from "./check";
import { currentFile, fitsGraph, graphInUse, releaseGraph } from "./graph-file";
import { SketchScan } from "./sketch-scan";

/** In points. A narrower search of the graph misses some of the very nearest. */
const NARROWEST_SEARCH = 240;

/** The ids of the passages and glosses nearest to a vector, nearest first. */
export interface Neighbours {
  passages: number[];
  glosses: number[];
}

export interface NeighbourIndex {
  kind: "hnsw" | "sketches";
  nearest(query: Float32Array, count: number): Promise<Neighbours>;
}

/** The HNSW file of the library's revision. Without a sound one, as in a large library, its sketches. */
export async function openNeighbours(
  library: Library,
  dimensions: number,
  onDamage?: (file: string) => void,
): Promise<NeighbourIndex> {
  const { db } = library;
  const file = currentFile(db);
  const isSound =
    fitsGraph(library.info().considerations) && existsSync(file) && !(await isDamaged(db, file, onDamage));
  const graph = isSound && (await graphInUse(db, file, dimensions));
  if (!graph) {
    releaseGraph(db);
    return openSketches(library, dimensions);
  }
  return {
    kind: "hnsw",
    async nearest(query, count) {
      // A newer file has taken this one's memory since the search began.
      if (graph.getCurrentCount() === 0) return (await openSketches(library, dimensions)).nearest(query, count);
      graph.setEf(Math.max(2 * count, NARROWEST_SEARCH));
      const { neighbors } = graph.searchKnn(Array.from(query), Math.min(count, graph.getCurrentCount()));
      return byKind(neighbors);
    },
  };
}

export async function openSketches({ db }: Library, dimensions: number): Promise<NeighbourIndex> {
  const scan = await inTurns(SketchScan.of(db, dimensions));
  return {
    kind: "sketches",
    nearest: async (query, count) => byKind((await inTurns(scan.nearest(query, count))).map(({ label }) => label)),
  };
}

export function byKind(labels: number[]): Neighbours {
  const ids = (bit: number): number[] => labels.filter((label) => (label & 1) === bit).map((label) => label >> 1);
  return { passages: ids(0), glosses: ids(1) };
}
