import { formatRulingKey } from "../../citations/format";
import { isBgeKey } from "../../law/ruling-id";
import type { RulingCitation } from "../../law/types";
import { citationOf } from "../../library/read/cited";
import { SAY } from "../../messages/checks/findings";
import { quoted as inMarks } from "../../text/quotation-marks";
import type { Evidence, Finding } from "../finding";
import { remembered, rulingsUnder } from "../memory";
import { found, type Occurrence, takesInFollowing } from "../occurrence";
import { citedDecision } from "../rulings/dockets";
import { withConsideration } from "../rulings/rewrite";
import { trueWording } from "./difference";
import { judge } from "./fidelity";
import { quotationsOf, readingOf } from "./quotations";

/** Whether the quotations that belong to a citation are the ruling's words. */
export function checkQuotations(occurrence: Occurrence<RulingCitation>): Finding[] {
  const { library, draft, citation } = occurrence;
  const quotations = quotationsOf(draft, citation);
  const ruling = quotations.length > 0 ? citedDecision(occurrence) : undefined;
  if (!ruling) return [];
  return quotations.flatMap((quotation): Finding[] => {
    const { start, end, others, tie } = quotation;
    const reading = readingOf(draft, quotation);
    const key = [ruling.key, tie, ...[citation, ...others].map(({ canonical }) => canonical), reading].join("\n");
    const verdict = remembered(library, "quotation", key, () => judge(library, ruling, citation, quotation, reading));
    if (verdict.is === "faithful") return [];
    const say = SAY[occurrence.locale];
    if (!("passage" in verdict)) {
      const message = say.quoteAbsent(formatRulingKey(citation.canonical, occurrence.language));
      return [found(occurrence, "quote-mismatch", "warning", message, { start, end })];
    }

    const { passage, wording } = verdict;
    const name = formatRulingKey(passage.key, occurrence.language);
    const evidence: Evidence[] = [
      { citation: citationOf(passage, occurrence.language, false), text: wording, passage },
    ];
    // The Court repeats its formulas with small changes, and another cited ruling may have just these words.
    const isUnsure = others.some(
      (other) => other.kind === "ruling" && rulingsUnder(library, other.ruling).length === 0,
    );
    const severity = isUnsure ? "info" : "warning";
    if (verdict.is === "different") {
      const message = say.quoteDiffers(name, inMarks(verdict.around, occurrence.language));
      return [
        found(occurrence, "quote-mismatch", severity, message, {
          start,
          end,
          evidence,
          fixes: trueWording(occurrence, quotation, verdict),
        }),
      ];
    }
    if (takesInFollowing(occurrence)) return [];
    const isCitable = passage.published !== false || !isBgeKey(citation.ruling);
    const fixes = isCitable ? withConsideration(occurrence, passage.number) : [];
    return [found(occurrence, "quote-mismatch", severity, say.quoteElsewhere(name), { evidence, fixes })];
  });
}
