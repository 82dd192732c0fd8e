import { commands, Uri, window } from "vscode";
import { dayOf } from "../../server/citations/dates";
import { type Compared, SET_DAY } from "../../server/lsp/protocol";
import { draftAtHand } from "../commands";
import { hideHover } from "../insertion";
import { t } from "../l10n";

/** Asks by which day's law the draft in the editor is to be read. */
export async function chooseDay(): Promise<void> {
  const uri = draftAtHand()?.document.uri.toString();
  if (!uri) return;
  const day = await window.showInputBox({
    title: t("Read this draft by the law of which day?"),
    prompt: t("A day such as 1.12.2024. Leave it empty for today."),
    validateInput: (typed) =>
      typed.trim() === "" || dayOf(typed) ? undefined : t("A day such as 1.12.2024. Leave it empty for today."),
  });
  if (day !== undefined) await commands.executeCommand(SET_DAY, { uri, day });
}

export async function showComparison({ before, after, title }: Compared): Promise<void> {
  await hideHover();
  await commands.executeCommand("vscode.diff", Uri.parse(before), Uri.parse(after), title);
}
