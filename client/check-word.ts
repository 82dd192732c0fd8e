import { existsSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { commands, env, ProgressLocation, type SecretStorage, Uri, window } from "vscode";
import type { CheckEvent } from "../server/cli/events";
import { UserError } from "../server/errors";
import { withoutLinks } from "../server/lsp/markdown";
import { reasonOf } from "../server/messages/failures";
import { runJson } from "./child";
import type { Cli, Invocation } from "./cli";
import { locale, type Message, t } from "./l10n";
import { withReaderIfWanted } from "./reader/report";
import { REPORT_EDITOR } from "./report-editor";
import { libraryFlag, readSettings } from "./settings";
import { offerDay } from "./view/day";

type Output = "html" | "comments";
type Severities = { severity: string }[];

const STAGES: Partial<Record<string, Message>> = {
  Recognising: "Recognising scanned pages {0}%",
  Asking: "Asking the reader {0}%",
  Checking: "Reading the cited considerations {0}%",
};

/** Checks a Word file or a PDF, and writes the report or the commented copy beside it. Without a file, it asks for one. */
export async function checkWord(
  cli: Cli,
  secrets: SecretStorage,
  output: Output,
  given?: unknown,
  day?: string,
): Promise<void> {
  const file = given instanceof Uri ? given : await pickFile();
  if (!file) return;
  const name = basename(file.fsPath);
  const target = freePath(file.fsPath, output);
  try {
    const omissions: string[] = [];
    let offer: string | null = null;
    const flags = [`--${output}=${target}`, `--device=${readSettings().device}`, `--language=${locale()}`];
    const { canton } = readSettings();
    if (canton) flags.push(`--canton=${canton}`);
    if (day) flags.push(`--as-of=${day}`);
    const args = ["check", file.fsPath, ...flags, ...libraryFlag()];
    const chosen = await withReaderIfWanted(cli, secrets, args);
    const onRemark = (event: CheckEvent): void => {
      if (event.event === "day") offer = event.offer;
      else omissions.push(event.message);
    };
    const findings = chosen && (await check(chosen(args), file.fsPath, onRemark));
    if (!findings) return;
    if (!existsSync(target)) throw new UserError(`${target} was not written.`, "output-file");
    if (output === "html")
      await commands.executeCommand("vscode.openWith", Uri.file(target), REPORT_EDITOR, { preview: false });
    void conclude(Uri.file(target), findings, omissions);
    if (offer) void offerDay(offer, (chosenDay) => checkWord(cli, secrets, output, file, chosenDay));
  } catch (error) {
    const reason = reasonOf(error, locale());
    void window.showErrorMessage(withoutLinks(t("Consid could not check {0}. {1}", name, reason)));
  }
}

async function pickFile(): Promise<Uri | undefined> {
  const filters = { "Word, PDF, ODT": ["docx", "docm", "dotx", "dotm", "pdf", "odt"] };
  return (await window.showOpenDialog({ openLabel: t("Check"), filters }))?.[0];
}

/** Never an existing file: she may have worked on an earlier copy. package.json knows a report by these names. */
function freePath(original: string, output: Output): string {
  const { dir, name, ext } = parse(original);
  const [label, ending] = output === "html" ? [t("report"), ".html"] : [t("with comments"), ext];
  for (let number = 1; ; number++) {
    const path = join(dir, `${name} (${label}${number > 1 ? ` ${number}` : ""})${ending}`);
    if (!existsSync(path)) return path;
  }
}

function check(
  invocation: Invocation,
  path: string,
  onRemark: (event: CheckEvent) => void,
): Thenable<Severities | null> {
  const title = withoutLinks(t("Checking {0}", basename(path)));
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    (progress, token) => {
      const abort = new AbortController();
      token.onCancellationRequested(() => abort.abort());
      return runJson<Severities[number]>(invocation, abort.signal, {
        statuses: [0, 1],
        onEvent(event) {
          if (event.event === "incomplete" || event.event === "day") onRemark(event);
          if (event.event === "migrating")
            progress.report({ message: t("Converting the library to its new format {0}%", event.percent) });
          if (event.event !== "progress") return;
          const doing = STAGES[event.stage] ?? "Searching case law {0}%";
          progress.report({ message: t(doing, Math.floor(event.percent)) });
        },
      });
    },
  );
}

async function conclude(target: Uri, findings: Severities, omissions: string[]): Promise<void> {
  const count = (wanted: string): number => findings.filter(({ severity }) => severity === wanted).length;
  const message = t(
    "Errors: {0}. Warnings: {1}. Saved as {2}.",
    count("error"),
    count("warning"),
    basename(target.fsPath),
  );
  // A file on a remote machine cannot be handed to a program on this one.
  const button = env.remoteName ? t("Show in the Explorer") : t("Open");
  const show = omissions.length > 0 ? window.showWarningMessage : window.showInformationMessage;
  if (!(await show(withoutLinks([message, ...omissions].join(" ")), button))) return;
  await (env.remoteName ? commands.executeCommand("revealInExplorer", target) : env.openExternal(target));
}
