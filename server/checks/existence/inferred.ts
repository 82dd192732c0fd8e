// The ruling of `a.a.O.` is only inferred, and so is all that is found about it.
import { formatRulingKey } from "../../citations/format";
import { named } from "../../law/numbering";
import { EXISTENCE } from "../../messages/checks/existence";
import type { Finding } from "../finding";
import { outlineOf, rulingsUnder } from "../memory";
import type { Occurrence } from "../occurrence";

type Verdict = Pick<Finding, "severity" | "message">;

/** No error, and only a note where another ruling may be meant that may have the Erwägung. */
export function tempered(occurrence: Occurrence, { severity, message }: Verdict): Verdict {
  const { library, citation } = occurrence;
  if (citation.kind !== "ruling" || !citation.back || severity === "hint") return { severity, message };
  const { consideration } = citation;
  const rivals = citation.back.rivals.filter((key) => {
    const [ruling] = rulingsUnder(library, key);
    return !ruling || !consideration || named(outlineOf(library, ruling), consideration).length > 0;
  });
  const say = EXISTENCE[occurrence.locale];
  const names = rivals.map((key) => formatRulingKey(key, occurrence.language));
  if (citation.back.mayBeLower) names.push(say.lowerDecision);
  if (names.length === 0) return { severity: severity === "error" ? "warning" : severity, message };
  return { severity: "info", message: `${message} ${say.mayMean(names.join(", "))}` };
}
