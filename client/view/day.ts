import { commands, Uri, window } from "vscode";
import { dayOf } from "../../server/citations/dates";
import { type Compared, SET_DAY } from "../../server/lsp/protocol";
import { shortDate } from "../../server/messages/features/cards";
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

/** A file that she has checked bears an older date. */
export async function offerDay(day: string, checkAgain: (day: string) => Promise<void>): Promise<void> {
  const message = t("The text is dated {0}, and was checked by today’s law.", shortDate(day));
  if (await window.showInformationMessage(message, t("Check by the Law of That Day"))) await checkAgain(day);
}

export async function showComparison({ before, after, title }: Compared): Promise<void> {
  await hideHover();
  await commands.executeCommand("vscode.diff", Uri.parse(before), Uri.parse(after), title);
}
