// Which numbers of a division the library knows.
import { docketParts } from "../../law/docket-key";
import type { Library } from "../library";

/** The numbers that a division has given in one year. */
export interface DocketYear {
  /** Those whose ruling is stored, with its date. */
  stored: Map<number, string | null>;
  /** Those that are stored or that a stored ruling cites. */
  known: Set<number>;
}

const STORED = `SELECT docket, date FROM rulings WHERE docket > @from AND docket < @to
  UNION ALL SELECT joined.docket, date FROM joined_dockets AS joined JOIN rulings ON rulings.id = ruling
  WHERE joined.docket > @from AND joined.docket < @to`;
const CITED = "SELECT DISTINCT target FROM citations WHERE target > @from AND target < @to";

/** By year, for the keys that begin with `prefix`, such as `4A_`. */
export function docketYears(library: Library, prefix: string): Map<number, DocketYear> {
  const years = new Map<number, DocketYear>();
  const note = (docket: string, date?: string | null): void => {
    const parts = docketParts(docket);
    if (!parts) return;
    const year = years.get(Number(parts.year)) ?? { stored: new Map(), known: new Set() };
    years.set(Number(parts.year), year);
    year.known.add(parts.number);
    if (date !== undefined) year.stored.set(parts.number, date);
  };
  // A colon sorts right behind the digits.
  const range = { from: prefix, to: `${prefix}:` };
  for (const { docket, date } of library.prepared<{ docket: string; date: string | null }>(STORED).all(range))
    note(docket, date);
  for (const docket of library.prepared<string>(CITED).pluck().all(range)) note(docket);
  return years;
}
