// What the checks say where they cannot be sure of a cantonal provision.
import { formatProvision } from "../../citations/format";
import { MOSTLY_CANTONAL } from "../../law/act-names";
import { cantonOfAct } from "../../law/jurisdiction";
import type { Draft, Provision, ProvisionCitation } from "../../law/types";
import { lacksParagraph } from "../../library/day/wording";
import type { Library } from "../../library/library";
import { CANTONAL } from "../../messages/checks/cantonal";
import type { Locale } from "../../text/types";
import type { Finding } from "../finding";
import { actUnder, remembered } from "../memory";
import { found, type Occurrence } from "../occurrence";
import { isQuoted } from "../quotations/quotations";
import { speaksOfOtherLaw } from "./other-law";

const MOST_NAMED = 8;

/** An incomplete text proves no absence, but silence would pass for a check. */
export function checkInCopy(occurrence: Occurrence<ProvisionCitation>): Finding[] {
  const { library, citation, draft } = occurrence;
  const { sr, version, part } = citation.provision;
  if (sr === null || version || part || !cantonOfAct(citation.provision)) return [];
  const isLacking = remembered(library, "lacking", `${sr} ${citation.canonical}`, () => {
    if (!isHeld(library, sr) || library.repealOf(sr) || actUnder(library, sr)) return false;
    return [citation.provision, citation.alternative].every((each) => !each || lacks(library, each));
  });
  if (!isLacking || speaksOfOtherLaw(occurrence) || isQuoted(draft, citation)) return [];
  const name = formatProvision(citation.provision, occurrence.language, draft.acts);
  return [found(occurrence, "provision-not-in-library", "info", CANTONAL[occurrence.locale].notInCopy(name))];
}

/** A sentence that names the cited provisions of cantonal acts that the library lacks. */
export function uncheckedCantonal({ citations }: Draft, library: Library, locale: Locale): string | undefined {
  const unchecked = citations.filter((citation) => {
    if (citation.kind !== "provision") return false;
    const { act, sr } = citation.provision;
    return sr === null
      ? cantonOfAct({ act, sr }) || MOSTLY_CANTONAL.has(act)
      : cantonOfAct({ act, sr }) && !isHeld(library, sr);
  });
  const names = [...new Set(unchecked.map(({ canonical }) => canonical))];
  if (names.length === 0) return undefined;
  return CANTONAL[locale].notChecked(names.slice(0, MOST_NAMED).join("; "), Math.max(0, names.length - MOST_NAMED));
}

function isHeld(library: Library, sr: string): boolean {
  return library.actNames(sr).length > 0;
}

function lacks(library: Library, provision: Provision): boolean {
  return library.articles(provision, "de").every((article) => {
    const { paragraphs, repealed } = article;
    // An unnumbered paragraph may hold any number of them.
    const isNumbered = paragraphs.every(({ number }) => number !== null && /^\d+[a-z]*$/.test(number));
    return repealed || paragraphs.length === 0 || (isNumbered && lacksParagraph(article, provision));
  });
}
