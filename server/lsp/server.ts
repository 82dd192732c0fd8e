import { setFlagsFromString } from "node:v8";
import {
  type CodeAction,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { Engine } from "../engine/engine";
import type { SearcherFactory } from "../engine/open-library";
import { DAMAGED_INDEX } from "../messages/library/vector-index";
import { Configuration } from "./configuration";
import { connect } from "./connection";
import { Diagnostics } from "./diagnostics";
import { syncDocuments } from "./documents";
import { migrationReporter } from "./migration";
import {
  COMPARE_WORDINGS,
  FIND_SUPPORT,
  FOR_OR_AGAINST,
  HIDE_FINDINGS,
  INSERT_CITATION,
  LIBRARY_CHANGED_NOTIFICATION,
  LOOK_REQUEST,
  LOOK_UP_RULING,
  type Look,
  SET_DAY,
  STATUS_NOTIFICATION,
  type Status,
  TIMINGS_REQUEST,
  WRITE_AUTHORITIES,
} from "./protocol";
import { AUTHORITIES_KIND, authoritiesActions } from "./requests/authorities";
import { ACTION_KIND, onCodeAction } from "./requests/code-actions";
import { onCommand } from "./requests/commands";
import { compareWordings, dayActions, dayLenses, setDay } from "./requests/day";
import { onHover } from "./requests/hover";
import { onLookUp } from "./requests/look-up";
import { FIX_KIND, onHideFindings, quickFixes } from "./requests/quick-fixes";
import { READING_CAPABILITIES, serveReading } from "./requests/reading";
import { serveSideView } from "./requests/side-view";
import { isCurrent, type Session, tell } from "./session";

const CAPABILITIES: ServerCapabilities = {
  positionEncoding: "utf-16",
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
  hoverProvider: true,
  codeLensProvider: {},
  ...READING_CAPABILITIES,
  codeActionProvider: { codeActionKinds: [FIX_KIND, ACTION_KIND, AUTHORITIES_KIND] },
  executeCommandProvider: {
    commands: [
      INSERT_CITATION,
      FIND_SUPPORT,
      HIDE_FINDINGS,
      LOOK_UP_RULING,
      WRITE_AUTHORITIES,
      FOR_OR_AGAINST,
      SET_DAY,
      COMPARE_WORDINGS,
    ],
  },
};

/** Serves on standard input and output until the editor ends the connection. */
export function startServer(): void {
  // On a machine with much memory V8 lets its heap grow fourfold between collections, and each keystroke leaves megabytes.
  setFlagsFromString("--heap-growing-percent=50");
  serve(connect(process.stdin, process.stdout));
}

export function serve(connection: Connection, searchers?: SearcherFactory): void {
  connection.onInitialize((params) => {
    wire(connection, params, searchers);
    return { capabilities: CAPABILITIES, serverInfo: { name: "Consid" } };
  });
  connection.listen();
}

function wire(connection: Connection, params: InitializeParams, searchers?: SearcherFactory): void {
  const wantsStatus = params.initializationOptions?.status === true;
  let lastStatus = "";
  let damagedIndex: string | undefined;
  const reportMigration = migrationReporter(connection, !wantsStatus);
  const report = (status: Status): void => {
    reportMigration(status.migration, configuration.current.locale ?? "en");
    const json = JSON.stringify(status);
    if (wantsStatus && json !== lastStatus) connection.sendNotification(STATUS_NOTIFICATION, status).catch(() => {});
    lastStatus = json;
    if (status.damagedIndex && status.damagedIndex !== damagedIndex)
      tell(connection, DAMAGED_INDEX[configuration.current.locale ?? "en"](status.damagedIndex));
    damagedIndex = status.damagedIndex;
  };

  const configuration = new Configuration(connection, params);
  const engine = new Engine(configuration.current, searchers, {
    onStatus: report,
    onFindings: (uri) => diagnostics.refresh(uri),
  });
  const documents = syncDocuments(connection, engine, {
    edited: (uri) => diagnostics.edited(uri),
    closed: (uri) => diagnostics.closed(uri),
  });
  const session: Session = { connection, params, configuration, engine, documents };
  const diagnostics = new Diagnostics(session);

  connection.onInitialized(() =>
    configuration.watch(
      (settings) => {
        engine.configure(settings);
        if (wantsStatus) report(engine.status());
      },
      (complaint) => tell(connection, complaint),
    ),
  );
  connection.onNotification(LIBRARY_CHANGED_NOTIFICATION, () => engine.libraryChanged());
  connection.onRequest(LOOK_REQUEST, (): Look => {
    // In this order, a download that ends in between is not taken for an unfinished one.
    const underWay = engine.isLawUnderWay();
    const { library, problem } = engine.status();
    return { library, problem, underWay };
  });
  connection.onRequest(TIMINGS_REQUEST, () => engine.timings);
  connection.onHover((request, token) => onHover(session, request, token));
  connection.onCodeAction(async (request, token) => {
    const { uri } = request.textDocument;
    const snapshot = documents.get(uri)?.snapshot;
    const actions: CodeAction[] = [];
    for (const more of [
      () => quickFixes(session, request),
      () => onCodeAction(session, request),
      () => dayActions(session, request),
      () => authoritiesActions(session, request),
    ]) {
      actions.push(...(await more()));
      // After an edit the range is that of a text that is gone.
      if (token.isCancellationRequested || !isCurrent(session, uri, snapshot)) return [];
    }
    return actions;
  });
  connection.onCodeLens((request) => dayLenses(session, request));
  connection.onExecuteCommand((request, token) => {
    if (request.command === SET_DAY) return setDay(session, request);
    if (request.command === COMPARE_WORDINGS) return compareWordings(session, request);
    if (request.command === LOOK_UP_RULING) return onLookUp(session, request);
    return request.command === HIDE_FINDINGS ? onHideFindings(session, request) : onCommand(session, request, token);
  });
  serveReading(session);
  serveSideView(session);
  connection.onShutdown(() => {
    documents.clear();
    diagnostics.close();
    engine.close();
  });
}
