// A draft's day: choosing it, showing it, and comparing a provision's wordings.
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type CodeLens,
  type CodeLensParams,
  type Command,
  type ExecuteCommandParams,
  MessageType,
} from "vscode-languageserver/node";
import { z } from "zod";
import { dayOf } from "../../citations/dates";
import { formatProvision } from "../../citations/format";
import { olderDay } from "../../draft/day/borne";
import { statedDay } from "../../draft/day/stated";
import { TOP } from "../../draft/law-text";
import type { Context } from "../../features/context";
import { comparisonAt } from "../../features/day/comparison";
import { changeAt } from "../../features/day/dating";
import { swissDay } from "../../law/today";
import { shortDate } from "../../messages/features/cards";
import { DAY } from "../../messages/features/day";
import { locationsIn, readingFault } from "../law-location";
import { withoutLinks } from "../markdown";
import { admits, argumentOf, DRAFT_PLACE } from "../params";
import { CHOOSE_DAY, COMPARE_WORDINGS, type Compared, SET_DAY } from "../protocol";
import { locate, type Session, START, tell } from "../session";

const KIND = CodeActionKind.RefactorRewrite;
const DayArgument = z.object({ uri: z.string(), day: z.string().max(100).optional() });

/** Reads the draft by another day's law until it is closed. Without a day, she picks one of those on offer. */
export async function setDay(session: Session, params: ExecuteCommandParams): Promise<null> {
  const { connection, documents, engine } = session;
  const { uri, day: given } = argumentOf(DayArgument, params);
  const context = (await locate(session, uri, START))?.context;
  if (!context) return null;
  const say = DAY[context.locale];
  const written = given ?? (await picked(session, context));
  const day = written === undefined ? undefined : written.trim() === "" ? swissDay() : dayOf(written);
  const document = documents.get(uri);
  if (written !== undefined && !day) tell(connection, say.badDay(written));
  if (!day || !document) return null;
  // Where the front matter says the same, an edit to it counts again.
  const { text, format } = document.snapshot;
  const isStated = day === (statedDay(text, format)?.day ?? swissDay());
  document.snapshot = document.snapshot.on(isStated ? undefined : day);
  engine.dayChanged(uri, document.snapshot);
  if (session.params.capabilities.workspace?.codeLens?.refreshSupport)
    connection.sendRequest("workspace/codeLens/refresh").catch(() => {});
  tell(connection, day === swissDay() ? say.readToday : say.readBy(shortDate(day)), MessageType.Info);
  return null;
}

/** Above the first line: the day, wherever it is not today, or the offer of the date that an older text bears. */
export async function dayLenses(session: Session, { textDocument: { uri } }: CodeLensParams): Promise<CodeLens[]> {
  if (session.documents.get(uri)?.snapshot.tooLarge) return [];
  const context = (await locate(session, uri, START))?.context;
  if (!context || context.draft.about) return [];
  const { draft, locale } = context;
  const say = DAY[locale];
  const stated = statedDay(draft.text, draft.format);
  const title = draft.day ? say.readBy(shortDate(draft.day)) : stated && !stated.day && say.badDay(stated.written);
  const command = session.params.initializationOptions?.choosesDay === true ? CHOOSE_DAY : SET_DAY;
  const commands = title
    ? [{ title: withoutLinks(title), command, arguments: [{ uri }] }]
    : offers(context).map(({ title, day }) => ({ title, command: SET_DAY, arguments: [{ uri, day }] }));
  return commands.map((each) => ({ range: { start: START, end: START }, command: each }));
}

/** On a cited provision. */
export async function dayActions(session: Session, params: CodeActionParams): Promise<CodeAction[]> {
  const { uri } = params.textDocument;
  if (!admits(params.context.only, KIND) || session.documents.get(uri)?.snapshot.tooLarge) return [];
  const position = params.range.start;
  const context = (await locate(session, uri, position))?.context;
  const citation = context?.draft.citationAt(context.offset);
  if (!context?.revision || citation?.kind !== "provision") return [];
  const { draft, revision, language, locale } = context;
  const library = revision.library.on(draft.day);
  const provision = library.resolve(citation);
  const commands: Command[] = offers(context).map(({ title, day }) => ({
    title,
    command: SET_DAY,
    arguments: [{ uri, day }],
  }));
  if (changeAt(library, provision, language)) {
    const title = DAY[locale].compareAction(formatProvision(provision, language, draft.acts));
    commands.unshift({ title, command: COMPARE_WORDINGS, arguments: [{ uri, position }] });
  }
  return commands.map((command) => ({ title: command.title, kind: KIND, command }));
}

export async function compareWordings(session: Session, params: ExecuteCommandParams): Promise<Compared | null> {
  const { connection } = session;
  const { uri, position } = argumentOf(DRAFT_PLACE, params);
  const context = (await locate(session, uri, position))?.context;
  if (!context) return null;
  try {
    const comparison = comparisonAt(context);
    if (!comparison) return tell(connection, DAY[context.locale].oneWording, MessageType.Info) ?? null;
    const { capabilities, initializationOptions } = session.params;
    const fileOf = (part: "before" | "after" | "both"): string => locationsIn(comparison[part], [TOP])[0].uri;
    if (initializationOptions?.showsDiffs === true)
      return { title: comparison.title, before: fileOf("before"), after: fileOf("after") };
    if (capabilities.window?.showDocument?.support)
      await connection.window.showDocument({ uri: fileOf("both"), takeFocus: true });
    else tell(connection, comparison.both.text.slice(0, comparison.both.about.sections[0].end), MessageType.Info);
  } catch (error) {
    tell(connection, readingFault(error, context));
  }
  return null;
}

/** The days to which she may want to change. */
function offers({ draft, locale }: Context): { title: string; day: string }[] {
  const say = DAY[locale];
  if (draft.day) return [{ title: say.useToday, day: swissDay() }];
  if (draft.about || !draft.citations.some(({ kind }) => kind === "provision")) return [];
  const [stated, borne] = [statedDay(draft.text, draft.format)?.day, olderDay(draft)];
  if (stated) return stated === swissDay() ? [] : [{ title: say.useDay(shortDate(stated)), day: stated }];
  return borne ? [{ title: say.useBorne(shortDate(borne)), day: borne }] : [];
}

async function picked({ connection }: Session, context: Context): Promise<string | undefined> {
  const all = offers(context);
  const items = all.map(({ title }) => ({ title }));
  const answer = await connection.window.showInformationMessage(DAY[context.locale].whichDay, ...items);
  return all.find(({ title }) => title === answer?.title)?.day;
}
