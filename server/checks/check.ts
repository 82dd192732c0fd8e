import { ParsedDraft } from "../draft/snapshot";
import type { DraftFormat, ProvisionCitation } from "../law/types";
import type { Library } from "../library/library";
import { finish, type Steps } from "../text/steps";
import type { Locale } from "../text/types";
import { inLightOfDay } from "./day/check";
import { deadReferences } from "./dead-references";
import { withoutPremature } from "./filling";
import type { Code, Finding } from "./finding";
import { CHECKS } from "./list";
import { isRuling, type Occurrence, occurrencesOf } from "./occurrence";
import { asInferred } from "./provisions/inferred";
import { changesOf } from "./rulings/practice";
import { notRead } from "./unread";

export interface CheckOptions {
  /** The language of messages; by default that of each sentence. */
  locale?: Locale | null;
  /** The codes that are turned off. */
  off?: readonly Code[];
}

/** All findings that need no model, in the draft's order. `slow.ts` has the others. */
export function checkDraft(draft: ParsedDraft, library: Library, options: CheckOptions = {}): Finding[] {
  return finish(checkInSteps(draft, library, options));
}

export function* checkInSteps(draft: ParsedDraft, library: Library, options: CheckOptions): Steps<Finding[]> {
  const { locale = null, off = [] } = options;
  const findings: Finding[] = [];
  const occurrences = occurrencesOf(draft, library, locale);
  yield;
  for (const occurrence of occurrences) {
    if (occurrence.citation.kind === "ruling") yield* changesOf(library, occurrence.citation);
    const all = isRuling(occurrence)
      ? CHECKS.flatMap(({ ruling }) => ruling?.(occurrence) ?? [])
      : checkProvision(occurrence as Occurrence<ProvisionCitation>);
    for (const finding of withoutPremature(occurrence, all)) if (!off.includes(finding.code)) findings.push(finding);
    yield;
  }
  for (const each of off.includes("not-read") ? [] : (draft.reading.draft.unread ?? [])) {
    findings.push(notRead(draft, each, locale));
    yield;
  }
  if (!off.includes("reference-missing")) for (const each of yield* deadReferences(draft, locale)) findings.push(each);
  return inOrder(findings);
}

function checkProvision(occurrence: Occurrence<ProvisionCitation>): Finding[] {
  const findings = CHECKS.flatMap(({ provision }) => provision?.(occurrence) ?? []);
  return asInferred(occurrence, inLightOfDay(occurrence, findings));
}

export function checkText(
  text: string,
  format: DraftFormat,
  library: Library,
  options: CheckOptions = {},
): { draft: ParsedDraft; findings: Finding[] } {
  const draft = new ParsedDraft(text, format, library.acts());
  return { draft, findings: checkDraft(draft, library, options) };
}

/** Of two findings that say the same of one place the later stands, since the slow pass repeats some with better fixes. */
export function inOrder(findings: Finding[]): Finding[] {
  const distinct = new Map(findings.map((each) => [`${each.start} ${each.end} ${each.message}`, each]));
  return [...distinct.values()].sort((a, b) => a.start - b.start);
}
