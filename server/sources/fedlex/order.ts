import { ACT_ROWS } from "../../law/act-names";
import type { Language } from "../../text/types";
import type { Version } from "./catalogue";

const MOST_CITED = 100;
/** Each of their versions is a whole copy, in three languages. */
const WITH_HISTORY = 50;
const CITED = [...new Set(ACT_ROWS.flatMap(([sr]) => sr ?? []))];
const RANKS = new Map(CITED.map((sr, rank) => [sr, rank]));

export function isMostCited({ sr }: Version): boolean {
  return (RANKS.get(sr) ?? MOST_CITED) < MOST_CITED;
}

/** Whether the act's earlier and coming versions are wanted too. */
export function hasHistory({ sr }: Pick<Version, "sr">): boolean {
  return (RANKS.get(sr) ?? WITH_HISTORY) < WITH_HISTORY;
}

/** The acts that the Court cites, then the other federal acts, then the other treaties; each in her language first. */
export function inOrderOfNeed(versions: Version[], hers: Language): Version[] {
  const group = ({ sr, language, abbreviation }: Version): number => {
    const kind = RANKS.has(sr) ? 0 : !sr.startsWith("0.") ? 1 : abbreviation ? 2 : 3;
    return 2 * kind + Number(language !== hers);
  };
  return versions.toSorted((a, b) => group(a) - group(b) || (RANKS.get(a.sr) ?? 0) - (RANKS.get(b.sr) ?? 0));
}
