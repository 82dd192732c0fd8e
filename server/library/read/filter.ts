import type { Court } from "../../law/ruling-id";
import type { Language } from "../../text/types";
import type { Library } from "../library";
import { courtsIn } from "./courts";

/** Which Erwägungen a search may find. A ruling without a date passes no limit on the year. */
export interface Filter {
  firstYear?: number;
  lastYear?: number;
  /** The language in which the ruling is written. */
  language?: Language;
  /** Only what a BGE is known to print, and so may be cited as BGE. */
  bgeOnly?: boolean;
  court?: Court;
}

/** Those of the passages that pass the filter, in their order. */
export function admitted(library: Library, filter: Filter | undefined, ids: number[]): number[] {
  if (!filter) return ids;
  const { firstYear = null, lastYear = null, language = null, bgeOnly, court } = filter;
  const { of } = courtsIn(library);
  const wanted = court ? ids.filter((id) => of(id) === court) : ids;
  return library
    .prepared<{ id: number; published: number | null }>(
      `SELECT passages.id, published FROM json_each(@ids) AS wanted
       CROSS JOIN passages ON passages.id = wanted.value JOIN rulings ON rulings.id = passages.ruling
       WHERE (@firstYear IS NULL OR CAST(date AS INTEGER) >= @firstYear)
         AND (@lastYear IS NULL OR CAST(date AS INTEGER) <= @lastYear)
         AND (@language IS NULL OR language = @language)
         AND (NOT @bgeOnly OR bge IS NOT NULL)
       ORDER BY wanted.key`,
    )
    .all({ ids: JSON.stringify(wanted), firstYear, lastYear, language, bgeOnly: bgeOnly ? 1 : 0 })
    .filter(({ id, published }) => !bgeOnly || published === 1 || library.passage(id)?.published)
    .map(({ id }) => id);
}
