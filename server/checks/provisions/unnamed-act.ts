// In "Art. 89 Abs. 2 i.V.m. Art. 12 NHG" the grammar lends the NHG to an article that may stand in the BGG.

import { provisionKey } from "../../citations/format";
import { CONNECTOR } from "../../citations/vocabulary";
import type { Citation, Provision } from "../../law/types";
import { clean } from "../../text/clean";
import { Tokens } from "../../text/tokens";
import { remembered } from "../memory";
import type { Occurrence } from "../occurrence";

/** BGG, ZPO, StPO, VwVG, ATSG, SchKG, BV, ZGB, OR and StGB. */
export const GENERAL_ACTS: readonly string[] = [
  "173.110",
  "272",
  "312.0",
  "172.021",
  "830.1",
  "281.1",
  "101",
  "210",
  "220",
  "311.0",
];
const MOST_ITEMS = 10;

const citedActs = new WeakMap<object, Set<string>>();

/** The provision in an act that she may have taken for granted: one that she cites elsewhere, or a general one. */
export function unnamedAct(
  occurrence: Occurrence,
  provision: Provision,
  isSound: (other: Provision) => boolean,
): Provision | undefined {
  const { library, draft } = occurrence;
  if (!borrowsAct(occurrence)) return undefined;
  for (const sr of new Set([...actsCitedIn(draft.citations), ...GENERAL_ACTS])) {
    const act = draft.acts.withSr(sr);
    if (!act || sr === provision.sr) continue;
    const other = { ...provision, sr, act: act.name, part: undefined };
    const holds = (): boolean => library.articles(other, "de").length > 0 && isSound(other);
    if (remembered(library, "holds", provisionKey(other), holds)) return other;
  }
  return undefined;
}

/** The spans of a list lie back to back, and each but the last ends with the words that lead to the next. */
function borrowsAct({ draft: { citations, prose }, index }: Occurrence): boolean {
  for (let at = index; at < index + MOST_ITEMS; at++) {
    const [item, next] = [citations[at], citations[at + 1]];
    if (!next || /\S/.test(prose.slice(item.end, next.start))) return false;
    const tokens = new Tokens(clean(prose.slice(item.start, item.end)).text);
    for (let token = 0; tokens.at(token).kind !== "end"; token++) {
      // A bare number behind it goes on with the same act.
      if (CONNECTOR.read(tokens, token)?.value === "with") return !/\d/.test(prose[next.start]);
    }
  }
  return false;
}

function actsCitedIn(citations: readonly Citation[]): Set<string> {
  const numbers =
    citedActs.get(citations) ??
    new Set(citations.flatMap((each) => (each.kind === "provision" ? (each.provision.sr ?? []) : [])));
  citedActs.set(citations, numbers);
  return numbers;
}
