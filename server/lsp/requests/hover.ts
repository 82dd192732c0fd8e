import { type CancellationToken, type Hover, type HoverParams, MarkupKind } from "vscode-languageserver/node";
import { type Action, plainText } from "../../features/card";
import { markdown } from "../markdown";
import { rangeOf } from "../positions";
import { ADD_LAW, COMPARE_WORDINGS, INSERT_CITATION, type LocateParams, OPEN_LAW } from "../protocol";
import { isCurrent, isOvertaken, locate, type Session, signalOf } from "../session";

export async function onHover(session: Session, params: HoverParams, token: CancellationToken): Promise<Hover | null> {
  const { uri } = params.textDocument;
  const place = await locate(session, uri, params.position);
  if (!place) return null;
  const { document, context } = place;
  const { snapshot } = document;

  const { capabilities, initializationOptions } = session.params;
  const rich = capabilities.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) ?? true;
  const insertLinks = rich && initializationOptions?.commandLinks === true;
  const openLinks = insertLinks && initializationOptions?.openLinks === true;
  const compareLinks = insertLinks && initializationOptions?.showsDiffs === true;
  const addLawUrl = insertLinks ? `command:${ADD_LAW}` : undefined;
  const answer = await session.engine.explain(context, {
    insertLinks,
    openLinks,
    compareLinks,
    addLawUrl,
    signal: signalOf(token),
  });
  if (isOvertaken(context) && !token.isCancellationRequested && isCurrent(session, uri, snapshot))
    return onHover(session, params, token);
  // After an edit the hover's range, and perhaps its sentence, are those of a text that is gone.
  if (!answer || !isCurrent(session, uri, snapshot)) return null;
  session.engine.visited(uri, snapshot, context.offset);

  const cursor = { uri, position: params.position };
  const commandUrl = (action: Action): string => {
    if (action.kind === "compare") return linkTo(COMPARE_WORDINGS, cursor);
    return action.kind === "insert"
      ? linkTo(INSERT_CITATION, { uri, choice: action.choice })
      : linkTo(OPEN_LAW, { cursor, passage: action.passage } satisfies LocateParams);
  };
  return {
    range: rangeOf(document.text, answer.span),
    contents: rich
      ? { kind: MarkupKind.Markdown, value: markdown(answer.card, commandUrl) }
      : { kind: MarkupKind.PlainText, value: plainText(answer.card) },
  };
}

/** VS Code decodes a command link twice, which would undo the percent signs of the document's URI. */
function linkTo(command: string, argument: unknown): string {
  return `command:${command}?${encodeURIComponent(JSON.stringify([argument]).replaceAll("%", "\\u0025"))}`;
}
