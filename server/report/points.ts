// What the report's first page lists, in which group and order.

import type { Finding } from "../checks/finding";
import { KINDS } from "../checks/list";
import { referenceOf, standingOf } from "../checks/rulings/series";
import { formatProvision, formatRulingKey } from "../citations/format";
import { type Group, SEVERITIES } from "../messages/checks/kinds";
import type { Entry } from "./entries";

/** A finding, and the others that say the same. */
export type Point = [Finding, ...Finding[]];

/** Rulings that may not exist at all, provisions, and rulings that the series lists or a court cites. */
export const LACKING = ["unknown", "provision", "listed"] as const;

export type Lack = (typeof LACKING)[number];

/** What a check only suspects is no proof that something does not exist. */
function groupOf({ code, severity }: Finding): Group {
  const { group } = KINDS[code];
  return group === "absent" && severity !== "error" && severity !== "warning" ? "unverified" : group;
}

/** The gravest first, then in the text's order. */
export function pointsIn(group: Group, findings: readonly Finding[], entries: ReadonlyMap<unknown, Entry>): Point[] {
  const points = new Map<string, Point>();
  for (const finding of findings) {
    if (groupOf(finding) !== group || (isMereLack(finding) && entries.get(finding.citation)?.verdict === "unverified"))
      continue;
    const key = `${finding.code} ${finding.message}`;
    if (!points.get(key)?.push(finding)) points.set(key, [finding]);
  }
  // Changed words weigh more than a slip in a number, however sure that is.
  const gravity = ([{ code, severity }]: Point): number =>
    code === "quote-mismatch" && severity === "warning" ? -1 : SEVERITIES.indexOf(severity);
  return [...points.values()].sort((a, b) => gravity(a) - gravity(b));
}

/** By name, the citations of which nothing is known but that the library lacks their text. */
export function lackingIn(entries: Iterable<Entry>): Record<Lack, Map<string, Entry[]>> {
  const lacking: Record<Lack, Map<string, Entry[]>> = { unknown: new Map(), provision: new Map(), listed: new Map() };
  for (const entry of entries) {
    const isPoint = (finding: Finding): boolean => groupOf(finding) !== "form" && !isMereLack(finding);
    if (entry.verdict !== "unverified" || entry.findings.some(isPoint)) continue;
    const [lack, name] = lackOf(entry);
    if (!lacking[lack].get(name)?.push(entry)) lacking[lack].set(name, [entry]);
  }
  return lacking;
}

function isMereLack({ code, severity }: Finding): boolean {
  return KINDS[code].group === "unverified" && severity === "hint";
}

function lackOf({ citation, library, draft, language }: Entry): [Lack, name: string] {
  if (citation.kind !== "ruling") return ["provision", formatProvision(citation.provision, language, draft.acts)];
  if (library.ruling(citation.ruling)) return ["listed", formatRulingKey(citation.canonical, language)];
  const reference = referenceOf(citation.ruling);
  const isListed = reference
    ? standingOf(library, reference).is === "first-page"
    : library.citationCount(citation.ruling) > 0;
  return [isListed ? "listed" : "unknown", formatRulingKey(citation.ruling, language)];
}
