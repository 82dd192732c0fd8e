// The VS Code extension starts the server and shows what it sends. Every feature works without it, through LSP.

import { commands, type ExtensionContext, Uri, window, workspace } from "vscode";
import { type LanguageClient, ShowMessageRequest, State } from "vscode-languageclient/node";
import {
  CHOOSE_DAY,
  FIND_SUPPORT,
  FOR_OR_AGAINST,
  LIBRARY_CHANGED_NOTIFICATION,
  LOOK_REQUEST,
  type Look,
  OPEN_LAW,
  SETTINGS_SECTION,
  STATUS_NOTIFICATION,
  type Status,
  WRITE_AUTHORITIES,
} from "../server/lsp/protocol";
import { showAuthorities } from "./authorities";
import { checkWord } from "./check-word";
import { askInList } from "./choices";
import { bundledCli } from "./cli";
import { COMMANDS, openWalkthrough, runHere, showMenu, toggleSearchAhead } from "./commands";
import { openExample } from "./example";
import { createClient } from "./language-client";
import { addLaw, offerLaw, updateLibrary } from "./library/add-law";
import { LibraryJobs } from "./library/library-job";
import { followReader } from "./reader/follow";
import { setUpReader } from "./reader/settings";
import { registerReportEditor } from "./report-editor";
import { followLanguage } from "./settings";
import { StatusItem } from "./status-item";
import { chooseDay } from "./view/day";
import { SUPPORT_VIEW, SupportView } from "./view/support-view";

let running: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(followLanguage());
  const cli = bundledCli(context.extensionPath);
  const log = window.createOutputChannel("Consid", { log: true });
  const client = createClient(cli, log);
  const statusItem = new StatusItem();
  const view = new SupportView(client, context.extensionUri);
  const libraryChanged = (): void => {
    if (client.isRunning()) void client.sendNotification(LIBRARY_CHANGED_NOTIFICATION);
  };
  const jobs = new LibraryJobs(cli, log, context.globalState, {
    look: async () => (client.isRunning() ? client.sendRequest<Look>(LOOK_REQUEST).catch(() => undefined) : undefined),
    activity: (text) => statusItem.showActivity(text),
  });
  running = client;

  let latest: Status | undefined;
  const onStatus = (status: Status): void => {
    if (!latest) void offerLaw(jobs, context.globalState);
    // The reader has answered.
    if (latest?.reader?.pending && !status.reader?.pending) view.refresh(0, true);
    latest = status;
    statusItem.update(status);
    view.onStatus(status);
    void commands.executeCommand("setContext", "consid.hasLibrary", status.library !== null);
    void commands.executeCommand("setContext", "consid.hasReader", status.reader !== undefined);
  };

  context.subscriptions.push(
    log,
    statusItem,
    jobs,
    view,
    window.registerWebviewViewProvider(SUPPORT_VIEW, view, { webviewOptions: { retainContextWhenHidden: true } }),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTINGS_SECTION) && view.refresh()),
    client.onNotification(STATUS_NOTIFICATION, onStatus),
    followReader(client, context.secrets),
    client.onRequest(ShowMessageRequest.type, askInList),
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) view.refresh();
      else statusItem.update(newState === State.Starting ? "starting" : "stopped");
    }),
    // The server is not told of what another computer writes to a shared folder.
    window.onDidChangeWindowState(({ focused }) => focused && libraryChanged()),
    commands.registerCommand(COMMANDS.addLaw, () => addLaw(jobs)),
    commands.registerCommand(COMMANDS.updateLibrary, () => updateLibrary(jobs, latest?.library)),
    commands.registerCommand(COMMANDS.findSupportHere, () => runHere(client, FIND_SUPPORT)),
    commands.registerCommand(COMMANDS.forOrAgainstHere, () =>
      latest?.reader ? runHere(client, FOR_OR_AGAINST) : setUpReader(context.secrets),
    ),
    commands.registerCommand(COMMANDS.setUpReader, () => setUpReader(context.secrets)),
    commands.registerCommand(COMMANDS.authorities, (file) =>
      file instanceof Uri ? showAuthorities(cli, file) : runHere(client, WRITE_AUTHORITIES),
    ),
    commands.registerCommand(CHOOSE_DAY, chooseDay),
    commands.registerCommand(OPEN_LAW, (params) => view.openFromHover(params)),
    commands.registerCommand(COMMANDS.showSupport, () => view.show()),
    commands.registerCommand(COMMANDS.toggleSearchAhead, toggleSearchAhead),
    registerReportEditor(),
    commands.registerCommand(COMMANDS.checkWord, (file) => checkWord(cli, context.secrets, "html", file)),
    commands.registerCommand(COMMANDS.commentWord, (file) => checkWord(cli, context.secrets, "comments", file)),
    commands.registerCommand(COMMANDS.openExample, () => openExample(context.extensionUri)),
    commands.registerCommand(COMMANDS.openWalkthrough, () => openWalkthrough(context.extension.id)),
    commands.registerCommand(COMMANDS.restart, () => client.restart()),
    commands.registerCommand(COMMANDS.showLog, () => log.show()),
    commands.registerCommand(COMMANDS.showMenu, showMenu),
  );
  // The client reports a failed start itself, and the commands must stay available for a second try.
  await client.start().catch(() => statusItem.update("stopped"));
}

export async function deactivate(): Promise<void> {
  if (running?.isRunning()) await running.stop();
}
