import { formatRulingKey } from "../../citations/format";
import { docketsOf, isBgeKey } from "../../law/ruling-id";
import type { RulingCitation } from "../../law/types";
import type { Ruling } from "../../library/types";
import { SAY } from "../../messages/checks/findings";
import type { Finding } from "../finding";
import { found, type Occurrence } from "../occurrence";
import { isQuoted } from "../quotations/quotations";
import { citeProperly, printingOf } from "./considerations";
import { citedDecision } from "./dockets";
import { inPlaceOf, listAround, spanOf } from "./rewrite";

/** How many citations away the BGE may stand and still be named with its docket number. */
const NEARBY = 3;
const NEARBY_CHARACTERS = 250;
const ANNOUNCED =
  /^,?\s*(?:zur (?:amtlichen )?(?:Publ(?:ikation|\.)|Veröffentlichung) (?:vorgesehen|bestimmt)|(?:destiné|prévu) (?:à|pour) (?:la )?publication|destinat[ao] a(?:lla)? pubblicazione)/;

/** Whether a judgment that is cited by its docket number has become a BGE. */
export function checkPublished(occurrence: Occurrence<RulingCitation>): Finding[] {
  const { library, draft, citation, index } = occurrence;
  const ruling = isBgeKey(citation.ruling) || citation.back ? undefined : citedDecision(occurrence);
  // Under another date it may be another decision, and the date has a finding of its own.
  if (!ruling?.bge || citation.unpublished || (citation.date ?? ruling.date) !== (ruling.date ?? citation.date))
    return [];
  const list = listAround(occurrence);
  if (list[0] !== citation || isQuoted(draft, citation)) return [];
  // In "4A_1/2020, 4A_3/2020 vom …" the last number carries the finding, and its fix replaces them all.
  let first = index;
  while (isJoinedTo(occurrence, ruling, first)) first--;
  const span = spanOf([draft.citations[first], ...list]);
  const isNamed = draft.citations
    .slice(Math.max(0, index - NEARBY), index + list.length + NEARBY)
    .some(
      (other) =>
        other.kind === "ruling" &&
        other.ruling === ruling.key &&
        Math.max(other.start - span.end, span.start - other.end) < NEARBY_CHARACTERS,
    );
  if (isNamed) return [];

  span.end += ANNOUNCED.exec(draft.prose.slice(span.end, span.end + 60))?.[0].length ?? 0;
  const printed = list.map(({ consideration }) => (consideration ? printingOf(library, ruling, consideration) : true));
  const say = SAY[occurrence.locale];
  const words = printed.every((each) => each === false) ? say.publishedWithout : say.published;
  const message = words(citation.ruling, formatRulingKey(ruling.key, occurrence.language));
  const proper = citeProperly(library, ruling, list, occurrence.language);
  const fixes = citation.joined ? [] : inPlaceOf(occurrence, span, proper);
  // For what the BGE does not print, the docket number remains the right citation.
  return [found(occurrence, "ruling-published", printed.includes(true) ? "info" : "hint", message, { ...span, fixes })];
}

/** Whether the citation before the one at `index` is another of this ruling's joined numbers. */
function isJoinedTo({ draft }: Occurrence, ruling: Ruling, index: number): boolean {
  const before = draft.citations[index - 1];
  return before?.kind === "ruling" && before.joined === true && docketsOf(ruling).includes(before.ruling);
}
