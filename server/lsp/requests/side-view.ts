import { type CancellationToken, type Location, LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import { z } from "zod";
import type { Place } from "../../draft/law-text";
import { Snapshot } from "../../draft/snapshot";
import type { Context } from "../../features/context";
import { Choice } from "../../features/insert/choice";
import { definition } from "../../features/reading/definition";
import { placeInRuling } from "../../features/reading/ruling-text";
import { type SideView, sideView } from "../../features/side-view";
import { messagesAbout } from "../../messages/library/filling";
import { LANGUAGES, LOCALES } from "../../text/types";
import { locationsIn, readingFault } from "../law-location";
import { DRAFT_PLACE, paramsOf } from "../params";
import { LOCATE_REQUEST, type LocateParams, SIDE_VIEW_REQUEST, type SideViewParams, type Viewpoint } from "../protocol";
import { isOvertaken, locate, type Session, signalOf } from "../session";

const VIEWPOINT = z.object({
  cursor: DRAFT_PLACE.optional(),
  locale: z.enum(LOCALES).optional(),
});
const FILTER = z
  .object({
    firstYear: z.int(),
    lastYear: z.int(),
    language: z.enum(LANGUAGES),
    bgeOnly: z.boolean(),
    court: z.string(),
  })
  .partial();
const SIDE_VIEW: z.ZodType<SideViewParams> = VIEWPOINT.extend({
  text: z.string().optional(),
  filter: FILTER.optional(),
});
const LOCATE: z.ZodType<LocateParams> = VIEWPOINT.extend({ passage: Choice.shape.passage.optional() });

/** The two requests of the side view. */
export function serveSideView(session: Session): void {
  session.connection.onRequest(SIDE_VIEW_REQUEST, (params: unknown, token) =>
    onSideView(session, paramsOf(SIDE_VIEW, params), token),
  );
  session.connection.onRequest(LOCATE_REQUEST, (params: unknown) => onLocate(session, paramsOf(LOCATE, params)));
}

async function onSideView(session: Session, params: SideViewParams, token: CancellationToken): Promise<SideView> {
  // Without a filter the search is the hover's, and is often done already.
  const filter = Object.values(params.filter ?? {}).some(Boolean) ? params.filter : undefined;
  const context = await contextOf(session, params);
  const answer = await sideView(context, { text: params.text, filter, signal: signalOf(token) });
  return isOvertaken(context) && !token.isCancellationRequested ? onSideView(session, params, token) : answer;
}

async function onLocate(session: Session, params: LocateParams): Promise<Location | null> {
  const context = await contextOf(session, params);
  try {
    const place = placeOf(context, params.passage);
    return place ? locationsIn(place.law, [place.span])[0] : null;
  } catch (error) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, readingFault(error, context));
  }
}

function placeOf(context: Context, wanted: LocateParams["passage"]): Place | undefined {
  const library = context.revision?.library;
  const citation = context.draft.citationAt(context.offset);
  if (!wanted) return citation && definition(context, citation).place;
  const passage = library?.passage(wanted.id);
  return library && passage?.key === wanted.key ? placeInRuling(library, passage.ruling, passage, context) : undefined;
}

/** Without a draft, the context is that of an empty one in the reader's language. */
async function contextOf(session: Session, { cursor, locale }: Viewpoint): Promise<Context> {
  await session.configuration.settled;
  const place = cursor && (await locate(session, cursor.uri, cursor.position));
  const context = place?.context ?? (session.engine.contextAt(new Snapshot("", "plaintext"), 0) as Context);
  if (!locale) return context;
  const say = messagesAbout(context.revision?.info, locale);
  return { ...context, locale, say, language: place || locale === "en" ? context.language : locale };
}
