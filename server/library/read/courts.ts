// Which court gave an Erwägung. A search asks it of thousands, so it is kept in memory.
import { type Court, SUPREME_COURT } from "../../law/ruling-id";
import type { Library } from "../library";

export interface CourtsOfPassages {
  /** The Federal Supreme Court first, if the library has any of its rulings; then the others, by their codes. */
  courts: Court[];
  /** The share of the Erwägungen that are the Federal Supreme Court's. */
  supremeShare: number;
  of(passage: number): Court;
  /** For another court than the Federal Supreme Court. Undefined where it has more than `limit`. */
  passagesOf(court: Court, limit: number): number[] | undefined;
}

export function courtsIn(library: Library): CourtsOfPassages {
  return library.derived("courts", () => {
    // A ruling's Erwägungen are stored together. Format 1 has neither the column nor other courts.
    const sql = `SELECT court, (SELECT min(id) FROM passages WHERE ruling = rulings.id) AS first,
      (SELECT count(*) FROM passages WHERE ruling = rulings.id) AS count
      FROM rulings WHERE court != '${SUPREME_COURT}' ORDER BY id`;
    const runs = library.isOutdated ? [] : library.prepared<{ court: Court; first: number; count: number }>(sql).all();
    const all = [SUPREME_COURT, ...[...new Set(runs.map(({ court }) => court))].sort()];
    const places = new Map(all.map((court, place) => [court, place]));
    const byId = new Uint16Array(runs.reduce((end, { first, count }) => Math.max(end, first + count), 0));
    for (const { court, first, count } of runs) byId.fill(places.get(court) ?? 0, first, first + count);
    const { rulings, considerations } = library.info();
    const sizeOf = (some: typeof runs): number => some.reduce((sum, { count }) => sum + count, 0);
    return {
      courts: rulings > runs.length ? all : all.slice(1),
      supremeShare: runs.length > 0 ? 1 - sizeOf(runs) / considerations : 1,
      of: (passage) => all[byId[passage] ?? 0],
      passagesOf(court, limit) {
        const own = runs.filter((run) => run.court === court);
        if (court === SUPREME_COURT || sizeOf(own) > limit) return undefined;
        return own.flatMap(({ first, count }) => Array.from({ length: count }, (_, at) => first + at));
      },
    };
  });
}
