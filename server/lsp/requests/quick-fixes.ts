import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type ExecuteCommandParams,
  MessageType,
} from "vscode-languageserver/node";
import { z } from "zod";
import type { Finding } from "../../checks/finding";
import { CODES, checkName, HIDDEN_KEY } from "../../engine/checker";
import { messageOf } from "../../errors";
import { SAY } from "../../messages/checks/findings";
import { SEVERITIES } from "../../messages/checks/kinds";
import { LOCALES, type Span } from "../../text/types";
import { diagnosticOf } from "../findings";
import { withoutLinks } from "../markdown";
import { admits, argumentOf } from "../params";
import { offsetOf, rangeOf, spanOf } from "../positions";
import { HIDE_FINDINGS } from "../protocol";
import { check, type Session, tell } from "../session";
import { workspaceEdit } from "./insertion";
import { lookUpAction } from "./look-up";

export const FIX_KIND = CodeActionKind.QuickFix;
/** A selection may take in a whole brief. */
const MOST_FINDINGS = 20;

const HideArgument = z.object({
  key: z.string().regex(HIDDEN_KEY),
  hidden: z.boolean(),
  locale: z.enum(LOCALES).optional(),
});

/** The fixes of the findings in a range, and the actions that hide findings or bring them back. */
export async function quickFixes(session: Session, params: CodeActionParams): Promise<CodeAction[]> {
  const { only, triggerKind } = params.context;
  if (!admits(only, FIX_KIND)) return [];
  const { uri } = params.textDocument;
  const document = session.documents.get(uri);
  const from = document && offsetOf(document.text, params.range.start);
  const checked = document && from !== undefined ? await check(session, document) : undefined;
  if (!document || from === undefined || !checked) return [];
  const range = spanOf(document.text, params.range);
  const isInRange = ({ start, end }: Span): boolean => start <= range.end && range.start <= end;
  const { draft, locale } = checked;
  const say = SAY[locale];
  const isAsked = triggerKind !== CodeActionTriggerKind.Automatic;

  const fixesOf = (finding: Finding): CodeAction[] =>
    finding.fixes.map(({ text, label, isGuess }) => {
      const edits = [{ range: rangeOf(document.text, finding), newText: text }];
      const isQuotation = finding.code === "quote-mismatch" && finding.start !== finding.citation.start;
      return {
        title: withoutLinks(isQuotation ? say.trueWording : say.replaceBy(label)),
        kind: FIX_KIND,
        diagnostics: [diagnosticOf(document, finding, draft)],
        // An editor applies a preferred fix without asking, so a guess or an addition is never one.
        isPreferred: !isGuess && finding.code !== "practice-changed" && finding.fixes.length === 1,
        edit: workspaceEdit(session, document, edits),
      };
    });
  const hiding = (title: string, key: string, hidden: boolean, finding?: Finding): CodeAction => ({
    title,
    kind: FIX_KIND,
    diagnostics: finding && [diagnosticOf(document, finding, draft)],
    command: { title, command: HIDE_FINDINGS, arguments: [{ key, hidden, locale }] },
  });

  const here = checked.findings
    .filter(isInRange)
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    .slice(0, MOST_FINDINGS)
    .map((finding) => ({ finding, digest: checked.keyOf(finding) }));
  const shown = here.filter(({ finding }) => !checked.isDismissed(finding));
  const codes = new Map(shown.map(({ finding }) => [finding.code, finding]));
  const actions = [
    ...shown.flatMap(({ finding }) => fixesOf(finding)),
    ...shown.flatMap(({ finding }) => lookUpAction(finding, draft.languageOf(), locale)),
    ...shown.map(({ finding, digest }) => hiding(say.dismiss(checkName(finding.code, locale)), digest, true, finding)),
    ...Array.from(codes, ([code, finding]) => hiding(say.turnOff(checkName(code, locale)), code, true, finding)),
  ];
  // What she has hidden must not light a bulb, but she can ask for it.
  if (!isAsked) return actions;
  const off = draft.citations.some(isInRange) ? checked.off : [];
  return [
    ...actions,
    ...here
      .filter((each) => !shown.includes(each))
      .map(({ finding, digest }) => hiding(say.showAgain(checkName(finding.code, locale)), digest, false)),
    ...off.map((code) => hiding(say.turnOn(checkName(code, locale)), code, false)),
  ];
}

export function onHideFindings(session: Session, params: ExecuteCommandParams): null {
  const { key, hidden, locale = session.configuration.current.locale ?? "en" } = argumentOf(HideArgument, params);
  const say = SAY[locale];
  try {
    session.engine.hide(key, hidden);
  } catch (error) {
    tell(session.connection, say.notSaved(messageOf(error)));
  }
  const code = CODES.find((each) => each === key);
  if (code && hidden) tell(session.connection, say.turnedOff(checkName(code, locale)), MessageType.Info);
  return null;
}
