import type { Provision } from "../../law/types";
import { laterReform } from "../../library/day/standing";
import type { Finding } from "../finding";
import { remembered } from "../memory";
import { speaksOfOtherLaw } from "../provisions/other-law";
import { isQuoted } from "../quotations/quotations";
import { beforeReform, renamedAct, repealedAct } from "./acts";
import { lackingWording, outOfForce } from "./force";
import { formerNumber } from "./former-number";
import type { Cited } from "./subject";
import { otherFigure, otherQuotation, withLastChange } from "./wording";

/**
 * A cited provision's findings in the light of the draft's day. Where the law has changed, that is the finding: the
 * others would describe its symptoms, and offer fixes on another subject.
 */
export function inLightOfDay(occurrence: Cited, findings: Finding[]): Finding[] {
  const { library, draft, citation } = occurrence;
  if (citation.provision.version) return findings;
  const own = (all: Finding[]): Finding[] =>
    all.length > 0 && (speaksOfOtherLaw(occurrence) || isQuoted(draft, citation)) ? [] : all;
  if (citation.provision.sr === null) return [...findings, ...own(repealedAct(occurrence))];

  const provision: Provision = citation.alternative
    ? remembered(library, "resolved", `${citation.canonical} ${citation.alternative.article}`, () =>
        library.resolve(citation),
      )
    : citation.provision;
  const reform =
    library.day && remembered(library, "later reform", citation.canonical, () => laterReform(library, provision));
  if (reform) return own(beforeReform(occurrence, provision, reform));

  const renamed = own(renamedAct(occurrence));
  for (const check of [otherQuotation, formerNumber, outOfForce, otherFigure]) {
    const changed = check(occurrence, provision, findings);
    if (!changed) continue;
    if (own([changed]).length > 0) return [...renamed, changed];
    // She knows that she cites other law, whose words the wording of the day cannot fault.
    return [];
  }
  const dated = findings.map((finding) => withLastChange(occurrence, provision, finding));
  return [...renamed, ...lackingWording(occurrence, provision, dated, own)];
}
