// A library whose first download is unfinished proves no absence that the rest of the download may fill.

import { formatProvision, formatRulingKey } from "../citations/format";
import { isFederal } from "../law/jurisdiction";
import { isBgeKey } from "../law/ruling-id";
import type { Citation } from "../law/types";
import type { Library } from "../library/library";
import { FILLING } from "../messages/library/filling";
import { LANGUAGES } from "../text/types";
import type { Finding } from "./finding";
import { awaits, remembered, rulingsUnder } from "./memory";
import { found, type Occurrence } from "./occurrence";

/** An occurrence's findings, with one hint in place of those that what has yet to arrive may prove wrong. */
export function withoutPremature(occurrence: Occurrence, findings: Finding[]): Finding[] {
  const { library, draft, citation } = occurrence;
  if (!awaits(library, "acts") && !awaits(library, "rulings")) return findings;
  const sure = findings.filter((finding) => !isPremature(occurrence, finding));
  // No check speaks of an act that is not there, and silence would pass for a check.
  const isSilent = citation.kind === "provision" && isAwaited(library, citation);
  if (sure.length === findings.length && !isSilent) return findings;
  const name =
    citation.kind === "ruling"
      ? formatRulingKey(citation.canonical, occurrence.language)
      : formatProvision(citation.provision, occurrence.language, draft.acts);
  return [...sure, found(occurrence, "not-arrived", "hint", FILLING[occurrence.locale].notChecked(name))];
}

function isPremature({ library, citation, sentence }: Occurrence, { code, severity }: Finding): boolean {
  if (citation.kind === "provision") {
    // The text in another language may be a later version, which has the article.
    const isAbsence = code === "article-missing" || code === "paragraph-missing" || code === "item-missing";
    const { sr } = citation.provision;
    return isAbsence && awaits(library, "acts") && isFederal(sr) && languagesOf(library, sr) < LANGUAGES.length;
  }
  // The words may be those of another source that the sentence cites.
  if (code === "quote-mismatch" && sentence?.citations.some((other) => isAwaited(library, other))) return true;
  if (!awaits(library, "rulings")) return false;
  const lacksJudgment = code === "consideration-unpublished" && severity === "info";
  // Several decisions may bear one docket number.
  const dates = isBgeKey(citation.ruling) ? [] : rulingsUnder(library, citation.ruling).map(({ date }) => date);
  const mayBeAnother = citation.date !== undefined && dates.length > 0 && !dates.includes(citation.date);
  return code === "ruling-not-in-library" || lacksJudgment || mayBeAnother;
}

function isAwaited(library: Library, citation: Citation): boolean {
  if (citation.kind === "ruling")
    return awaits(library, "rulings") && rulingsUnder(library, citation.ruling).length === 0;
  const { sr, version } = citation.provision;
  return awaits(library, "acts") && isFederal(sr) && !version && languagesOf(library, sr) === 0;
}

function languagesOf(library: Library, sr: string | null): number {
  return remembered(library, "languages", sr ?? "", () => library.actNames(sr ?? "").length);
}
