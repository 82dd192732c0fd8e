// How SQL finds a ruling under any of its names.
import { namesOf } from "../law/ruling-id";
import type { Ruling } from "./types";

/** For a row of `rulings`: its further docket numbers, as JSON. */
export const JOINED = "(SELECT json_group_array(docket) FROM joined_dockets WHERE ruling = rulings.id)";

/** Whether a row of `table` has the key or docket number `name`. */
export function isNamed(table: string, name: string): string {
  return `(${table}.key = ${name} OR ${table}.docket = ${name}
    OR ${table}.id IN (SELECT ruling FROM joined_dockets WHERE joined_dockets.docket = ${name}))`;
}

/**
 * Whether a row of `citations` means the ruling `cited`. Of several decisions under one docket number,
 * it means the one of its date, and otherwise the one that has no date in its key.
 */
export const MEANS_CITED = `citations.target IN (
    SELECT cited.key UNION SELECT cited.docket UNION SELECT docket FROM joined_dockets WHERE ruling = cited.id)
  AND (citations.target LIKE 'BGE %' OR citations.date = cited.date OR (cited.bge IS NOT NULL OR cited.key = cited.docket)
    AND NOT EXISTS (SELECT 1 FROM rulings WHERE ${isNamed("rulings", "citations.target")} AND rulings.date = citations.date))`;

/** Whether a row of `citations` cites the ruling with `@id`, or, where that is null, the one of the JSON list `@names`. */
export const CITES = `target IN (SELECT value FROM json_each(@names))
  AND (@id IS NULL OR EXISTS (SELECT 1 FROM rulings AS cited WHERE cited.id = @id AND ${MEANS_CITED}))`;

/** The values for `CITES`. `cited` is null for a ruling that the library knows only by the `key` that others cite. */
export function citesValues(key: string, cited: Ruling | null): { id: number | null; names: string } {
  return { id: cited?.id ?? null, names: JSON.stringify(cited ? namesOf(cited) : [key]) };
}

/** Whether a row of `rulings` is the Federal Supreme Court's. Format 1 has no `court`, so the key must tell. */
export const IS_SUPREME = "(rulings.bge IS NOT NULL OR rulings.key NOT GLOB '[A-Z][A-Za-z]*')";
