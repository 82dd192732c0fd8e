// Findings in the form of LSP.
import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver/node";
import type { Finding } from "../checks/finding";
import { oneLine } from "../draft/escape";
import { MAX_DRAFT_MEGABYTES, type ParsedDraft } from "../draft/snapshot";
import type { Checked } from "../engine/checker";
import { followUpLink } from "../features/links";
import { SEVERITIES, type Severity } from "../messages/checks/kinds";
import { MOST_DIAGNOSTICS, ONLY_GRAVEST } from "../messages/checks/limits";
import type { Messages } from "../messages/features/cards";
import { shorten } from "../text/shorten";
import { mapInSteps, type Steps } from "../text/steps";
import type { OpenDocument } from "./documents";
import { rangeOf } from "./positions";

const SEVERITY: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};
const LONGEST_EVIDENCE = 600;

export function* diagnosticsOf(
  document: OpenDocument,
  checked: Checked | undefined,
  say: Messages,
): Steps<Diagnostic[]> {
  if (document.snapshot.tooLarge) return [notice(say.tooLarge(MAX_DRAFT_MEGABYTES))];
  if (!checked) return [];
  const { findings, isDismissed, locale } = checked;
  const all = (yield* mapInSteps(findings, (finding) => (isDismissed(finding) ? [] : [finding]))).flat();
  const shown = all.length > MOST_DIAGNOSTICS ? gravest(all) : all;
  const diagnostics = yield* mapInSteps(shown, (finding) => diagnosticOf(document, finding, checked.draft));
  if (shown === all) return diagnostics;
  return [notice(ONLY_GRAVEST[locale](shown.length, all.length)), ...diagnostics];
}

export function diagnosticOf({ text }: OpenDocument, finding: Finding, draft: ParsedDraft): Diagnostic {
  const { code, severity, message, evidence } = finding;
  const range = rangeOf(text, finding);
  const diagnostic: Diagnostic = { range, severity: SEVERITY[severity], code, source: "Consid", message };
  const href = followUpLink(finding, draft.languageOf());
  if (href) diagnostic.codeDescription = { href };
  if (evidence.length > 0) {
    diagnostic.relatedInformation = evidence.map((each) => ({
      location: { uri: text.uri, range },
      message: oneLine(`${each.citation}: «${shorten(each.text, LONGEST_EVIDENCE)}»`),
    }));
  }
  return diagnostic;
}

function gravest(findings: Finding[]): Finding[] {
  const sorted = SEVERITIES.flatMap((each) => findings.filter(({ severity }) => severity === each));
  return sorted.slice(0, MOST_DIAGNOSTICS).sort((a, b) => a.start - b.start);
}

/** About the draft as a whole. */
function notice(message: string): Diagnostic {
  return { range: Range.create(0, 0, 0, 0), severity: DiagnosticSeverity.Warning, source: "Consid", message };
}
