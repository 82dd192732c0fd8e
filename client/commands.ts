import { commands, type TextEditor, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { type DraftPlace, SETTINGS_SECTION } from "../server/lsp/protocol";
import { t } from "./l10n";
import { isDraft } from "./language-client";
import { readSettings, writeSetting } from "./settings";

/** The extension's own commands. The language client registers the server's. */
export const COMMANDS = {
  addLaw: "consid.addLaw",
  updateLibrary: "consid.updateLibrary",
  findSupportHere: "consid.findSupportHere",
  forOrAgainstHere: "consid.forOrAgainstHere",
  setUpReader: "consid.setUpReader",
  showSupport: "consid.showSupport",
  authorities: "consid.authorities",
  toggleSearchAhead: "consid.toggleSearchAhead",
  checkWord: "consid.checkWord",
  commentWord: "consid.commentWord",
  openExample: "consid.openExample",
  openWalkthrough: "consid.openWalkthrough",
  restart: "consid.restart",
  showLog: "consid.showLog",
  showMenu: "consid.showMenu",
} as const;

/** The editor of the draft in which she is. Where there is none, she is told. */
export function draftAtHand(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  if (editor && isDraft(editor.document)) return editor;
  void window.showInformationMessage(
    t("Put the cursor in a sentence of a Markdown, text, LaTeX or Typst draft first."),
  );
  return undefined;
}

/** Runs one of the server's commands at the cursor. */
export async function runHere(client: LanguageClient, command: string): Promise<void> {
  const editor = draftAtHand();
  if (!editor) return;
  if (!client.isRunning()) await client.start();
  const argument: DraftPlace = {
    uri: client.code2ProtocolConverter.asUri(editor.document.uri),
    position: client.code2ProtocolConverter.asPosition(editor.selection.start),
  };
  await commands.executeCommand(command, argument);
}

export async function toggleSearchAhead(): Promise<void> {
  await writeSetting("searchAhead", !readSettings().searchAhead);
}

export async function openWalkthrough(extension: string): Promise<void> {
  // VS Code reads the extensions' walkthroughs only when one is first opened, and meanwhile shows its own.
  for (let time = 0; time < 2; time++) {
    await commands.executeCommand("workbench.action.openWalkthrough", `${extension}#firstSteps`);
  }
}

/** What a click on the status item offers. */
export async function showMenu(): Promise<void> {
  const toggle = readSettings().searchAhead
    ? `$(debug-pause) ${t("Pause Searching Ahead")}`
    : `$(play) ${t("Resume Searching Ahead")}`;
  const choice = await window.showQuickPick(
    [
      { label: `$(law) ${t("Show Case Law in the Side Bar")}`, command: COMMANDS.showSupport },
      { label: `$(add) ${t("Add Law to the Library")}…`, command: COMMANDS.addLaw },
      { label: `$(sync) ${t("Update the Library")}`, command: COMMANDS.updateLibrary },
      { label: toggle, command: COMMANDS.toggleSearchAhead },
      { label: `$(comment-discussion) ${t("Set Up a Reader")}…`, command: COMMANDS.setUpReader },
      { label: `$(rocket) ${t("First Steps")}`, command: COMMANDS.openWalkthrough },
      {
        label: `$(globe) ${t("Language")}`,
        command: "workbench.action.openSettings",
        argument: `@id:${SETTINGS_SECTION}.language`,
      },
      { label: `$(gear) ${t("Settings")}`, command: "workbench.action.openSettings", argument: `${SETTINGS_SECTION}.` },
      { label: `$(output) ${t("Show the Log")}`, command: COMMANDS.showLog },
      { label: `$(debug-restart) ${t("Restart the Server")}`, command: COMMANDS.restart },
    ],
    { title: "Consid" },
  );
  if (choice) await commands.executeCommand(choice.command, choice.argument);
}
