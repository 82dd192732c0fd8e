// The way from a ruling that could not be verified to the Court's own site. Nothing is sent before she chooses it.
import {
  type CodeAction,
  CodeActionKind,
  type ExecuteCommandParams,
  MessageType,
  ShowMessageNotification,
} from "vscode-languageserver/node";
import { z } from "zod";
import type { Finding } from "../../checks/finding";
import { formatRulingKey } from "../../citations/format";
import { courtLink, followUpLink } from "../../features/links";
import { SUPREME_COURT } from "../../law/ruling-id";
import { EXISTENCE } from "../../messages/checks/existence";
import { LANGUAGES, type Language, type Locale } from "../../text/types";
import { argumentOf } from "../params";
import { LOOK_UP_RULING } from "../protocol";
import type { Session } from "../session";

const Argument = z.object({
  ruling: z.string().regex(/^(?:BGE \d{1,3} [IV]{1,3}[ab]? \d{1,4}|\d{0,2}[A-Z][_. ]\d{1,5}\/\d{2,4})$/),
  language: z.enum(LANGUAGES),
});

export function lookUpAction(finding: Finding, language: Language, locale: Locale): CodeAction[] {
  const { citation } = finding;
  if (citation?.kind !== "ruling" || citation.court !== SUPREME_COURT || !followUpLink(finding, language)) return [];
  const title = EXISTENCE[locale].lookUp(formatRulingKey(citation.ruling, language));
  const command = { title, command: LOOK_UP_RULING, arguments: [{ ruling: citation.ruling, language }] };
  return [{ title, kind: CodeActionKind.QuickFix, command }];
}

export async function onLookUp({ connection, params }: Session, request: ExecuteCommandParams): Promise<null> {
  const { ruling, language } = argumentOf(Argument, request);
  const uri = courtLink(ruling, null, language);
  if (uri === null) return null;
  const canShow = params.capabilities.window?.showDocument?.support;
  const shown = canShow ? await connection.window.showDocument({ uri, external: true }) : undefined;
  if (!shown?.success)
    await connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message: uri });
  return null;
}
