import { basename } from "node:path";
import { type Uri, window, workspace } from "vscode";
import { withoutLinks } from "../server/lsp/markdown";
import { reasonOf } from "../server/messages/failures";
import { run } from "./child";
import type { Cli } from "./cli";
import { locale, t } from "./l10n";
import { libraryFlag } from "./settings";

/** Shows the table of authorities of a Word file or a PDF as an unsaved text, from which she copies it. */
export async function showAuthorities(cli: Cli, file: Uri): Promise<void> {
  const name = basename(file.fsPath);
  try {
    const remarks: string[] = [];
    const stdout = await run(cli(["authorities", file.fsPath, ...libraryFlag()]), new AbortController().signal, {
      onEvent: (event) => event.event === "incomplete" && remarks.push(event.message),
    });
    if (remarks.length > 0) void window.showWarningMessage(withoutLinks(`${name}: ${remarks.join(" ")}`));
    if (!stdout) {
      const message = t("{0} cites no ruling and no Swiss act.", name);
      return void window.showInformationMessage(withoutLinks(message));
    }
    await window.showTextDocument(await workspace.openTextDocument({ language: "plaintext", content: stdout }));
  } catch (error) {
    const reason = reasonOf(error, locale());
    void window.showErrorMessage(withoutLinks(t("Consid could not read {0}. {1}", name, reason)));
  }
}
