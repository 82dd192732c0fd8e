import { formatProvision } from "../../citations/format";
import type { ProvisionCitation } from "../../law/types";
import { SAY_OF_PROVISIONS } from "../../messages/checks/provisions";
import type { Finding } from "../finding";
import type { Occurrence } from "../occurrence";

/** Where the act is only inferred, a finding says so and is no error: the inference may be what is wrong. */
export function asInferred(occurrence: Occurrence<ProvisionCitation>, findings: Finding[]): Finding[] {
  const { citation, draft } = occurrence;
  if (!citation.inferred) return findings;
  return findings.map((finding) => {
    const name = formatProvision(citation.provision, occurrence.language, draft.acts);
    const message = `${finding.message} ${SAY_OF_PROVISIONS[occurrence.locale].inferred(name)}`;
    // An act that lacks the whole article, or its whole list, is seldom the one that was meant.
    const isFar =
      finding.code.startsWith("article-") || (finding.code === "item-missing" && finding.severity !== "error");
    const isUnlikely = citation.inferred === "context" && isFar;
    const severity = isUnlikely ? "info" : finding.severity === "error" ? "warning" : finding.severity;
    return { ...finding, severity, message };
  });
}
