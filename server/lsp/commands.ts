import {
  type CancellationToken,
  ErrorCodes,
  type ExecuteCommandParams,
  MessageType,
  ResponseError,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { z } from "zod";
import { anchoredSentence } from "../drafting/anchor";
import { Choice, carryOut } from "../drafting/choice";
import type { Insertion } from "../drafting/insert";
import { findSupport } from "../drafting/offers";
import { MAX_DRAFT_MEGABYTES } from "../drafting/snapshot";
import type { OpenDocument } from "./documents";
import { withoutLinks } from "./markdown";
import { editsOf } from "./positions";
import { FIND_SUPPORT, type FindSupportArgument, INSERT_CITATION } from "./protocol";
import { locate, type Session, signalOf, tell } from "./session";

const START = { line: 0, character: 0 };
const InsertArgument = z.object({ uri: z.string(), choice: Choice });
const FindArgument = z.object({
  uri: z.string(),
  position: z.object({ line: z.number(), character: z.number() }),
  anchor: Choice.shape.sentence.optional(),
});

export async function onCommand(
  session: Session,
  params: ExecuteCommandParams,
  token: CancellationToken,
): Promise<null> {
  const argument = <T>(schema: z.ZodType<T>): T => {
    const parsed = schema.safeParse(params.arguments?.[0]);
    if (parsed.success) return parsed.data;
    throw new ResponseError(ErrorCodes.InvalidParams, `${params.command}: ${z.prettifyError(parsed.error)}`);
  };
  if (params.command === INSERT_CITATION) await insert(session, argument(InsertArgument));
  else if (params.command === FIND_SUPPORT) await searchAndPick(session, argument(FindArgument), signalOf(token));
  else throw new ResponseError(ErrorCodes.InvalidParams, `Unknown command ${params.command}.`);
  return null;
}

/** With the document's version where the editor takes one, so that it refuses an edit that a keystroke has overtaken. */
export function workspaceEdit({ params }: Session, { text }: OpenDocument, insertions: Insertion[]): WorkspaceEdit {
  const { uri, version } = text;
  const edits = editsOf(text, insertions);
  return params.capabilities.workspace?.workspaceEdit?.documentChanges
    ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
    : { changes: { [uri]: edits } };
}

async function insert(session: Session, { uri, choice }: z.infer<typeof InsertArgument>): Promise<void> {
  const { connection } = session;
  const place = await locate(session, uri, START);
  if (!place) return tell(connection, session.configuration.say.sentenceChanged);
  const { holdings, draft, say } = place.context;
  const insertions = carryOut(holdings?.library, draft, choice);
  if (!Array.isArray(insertions)) return tell(connection, say[insertions]);
  const edit = workspaceEdit(session, place.document, insertions);
  const answer = await connection.workspace.applyEdit({ label: say.insert, edit }).catch(() => null);
  if (!answer?.applied) tell(connection, say.editRefused);
}

async function searchAndPick(
  session: Session,
  { uri, position, anchor }: FindSupportArgument,
  signal: AbortSignal,
): Promise<void> {
  const { connection, configuration, documents } = session;
  if (documents.get(uri)?.snapshot.tooLarge) return tell(connection, configuration.say.tooLarge(MAX_DRAFT_MEGABYTES));
  const place = await locate(session, uri, anchor ? START : position);
  if (!place) return tell(connection, configuration.say.noSentence);
  const sentence = anchor && anchoredSentence(place.context.draft, anchor);
  if (anchor && !sentence) return tell(connection, place.context.say.sentenceChanged);
  const context = (sentence && session.desk.contextAt(place.document.snapshot, sentence.start)) || place.context;
  const { message, offers } = await findSupport(context, signal);
  if (signal.aborted) return;
  if (offers.length === 0) return tell(connection, message, MessageType.Info);
  const items = offers.map(({ title }) => ({ title }));
  const picked = await connection.window.showInformationMessage(withoutLinks(message), ...items);
  const offer = offers.find(({ title }) => title === picked?.title);
  if (offer) await insert(session, { uri, choice: offer.choice });
}
