import { formatProvision } from "../../citations/format";
import { cantonOfAct } from "../../law/jurisdiction";
import type { ProvisionCitation } from "../../law/types";
import { CANTONAL } from "../../messages/checks/cantonal";
import { SAY_OF_PROVISIONS } from "../../messages/checks/provisions";
import type { Finding } from "../finding";
import type { Occurrence } from "../occurrence";

/** Where the act or its canton is only inferred, a finding says so and is no error: the inference may be what is wrong. */
export function asInferred(occurrence: Occurrence<ProvisionCitation>, findings: Finding[]): Finding[] {
  const { citation, draft } = occurrence;
  const canton = citation.provision.cantonInferred && cantonOfAct(citation.provision);
  if (!citation.inferred && !canton) return findings;
  return findings.map((finding) => {
    const name = formatProvision(citation.provision, occurrence.language, draft.acts);
    const { locale } = occurrence;
    const notes = [
      citation.inferred && SAY_OF_PROVISIONS[locale].inferred(name),
      canton && CANTONAL[locale].inferred(canton),
    ];
    const message = [finding.message, ...notes].filter(Boolean).join(" ");
    // An act that lacks the whole article, or its whole list, is seldom the one that was meant.
    const isFar =
      finding.code.startsWith("article-") || (finding.code === "item-missing" && finding.severity !== "error");
    const isUnlikely = citation.inferred === "context" && isFar;
    const severity = isUnlikely ? "info" : finding.severity === "error" ? "warning" : finding.severity;
    return { ...finding, severity, message };
  });
}
