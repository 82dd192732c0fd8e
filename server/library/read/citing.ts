// Which Erwägungen cite a ruling or a provision.

import type { Language } from "../../text/types";
import type { Library } from "../library";
import { CITES, citesValues, IS_SUPREME } from "../named";
import type { Ruling } from "../types";

/** The ids of the citing Erwägungen, a list for each ruling: leading cases first, then the newest. */
export type Citing = number[][];

interface Row {
  passage: number;
  ruling: number;
}

const ORDER = `ORDER BY rulings.bge IS NULL, NOT ${IS_SUPREME}, rulings.date DESC, ruling, passages.id`;

/** `cited` is null for a ruling that the library knows only by the `key` under which others cite it. */
export function citingRuling(
  library: Library,
  key: string,
  cited: Ruling | null,
  means: (number: string | undefined) => boolean,
): Citing {
  const rows = library
    .prepared<Row & { number: string | null }>(
      `SELECT passage, ruling, citations.number FROM citations
       JOIN passages ON passages.id = passage JOIN rulings ON rulings.id = ruling
       WHERE ${CITES} ${ORDER}`,
    )
    .all(citesValues(key, cited));
  return byRuling(rows.filter(({ number }) => means(number ?? undefined)));
}

/** `term` is one of `provisionTerms`. */
export function citingProvision(library: Library, term: string): Citing {
  const sql = `SELECT passages.id AS passage, ruling FROM passage_provisions
               CROSS JOIN passages ON passages.id = passage_provisions.rowid CROSS JOIN rulings ON rulings.id = ruling
               WHERE passage_provisions MATCH ? ${ORDER}`;
  return byRuling(library.prepared<Row>(sql).all(`"${term}"`));
}

/** The texts of the last few Erwägungen in one language that cite a provision. */
export function someCitingProvision(
  library: Library,
  term: string,
  language: Language,
  limit: number,
): { ruling: number; text: string }[] {
  const sql = `SELECT ruling, text FROM passage_provisions
               CROSS JOIN passages ON passages.id = passage_provisions.rowid CROSS JOIN rulings ON rulings.id = ruling
               WHERE passage_provisions MATCH ? AND language = ? ORDER BY passage_provisions.rowid DESC LIMIT ?`;
  return library.prepared<{ ruling: number; text: string }>(sql).all(`"${term}"`, language, limit);
}

function byRuling(rows: Row[]): Citing {
  const found = new Map<number, Set<number>>();
  for (const { passage, ruling } of rows) found.set(ruling, (found.get(ruling) ?? new Set()).add(passage));
  return [...found.values()].map((passages) => [...passages]);
}
