// What the vector indexes are measured against.
import { byKind, type Neighbours } from "../../server/library/index/neighbours";
import { type Near, packedCosines, packedRows, VECTOR_TABLES } from "../../server/library/index/packed";
import type { Library } from "../../server/library/library";

/** For each query its nearest, from one walk over all vectors. */
export function exactNeighbours({ db }: Library, queries: Float32Array[], count: number): Neighbours[] {
  const best = queries.map((): Near[] => []);
  for (const [bit, table] of VECTOR_TABLES.entries()) {
    for (const { ids, vectors } of packedRows(db, table, 0)) {
      for (const [index, query] of queries.entries()) {
        const floor = best[index][count - 1]?.cosine ?? Number.NEGATIVE_INFINITY;
        for (const [at, cosine] of packedCosines(query, vectors).entries())
          if (cosine > floor) best[index].push({ label: 2 * ids[at] + bit, cosine });
        best[index] = best[index].sort((a, b) => b.cosine - a.cosine).slice(0, count);
      }
    }
  }
  return best.map((near) => byKind(near.map(({ label }) => label)));
}
