import { type LogOutputChannel, type Memento, type Progress, ProgressLocation, window, workspace } from "vscode";
import { detectLanguage } from "../../server/citations/language";
import type { Event } from "../../server/cli/events";
import { withoutLinks } from "../../server/lsp/markdown";
import type { Look } from "../../server/lsp/protocol";
import { reasonOf } from "../../server/messages/failures";
import type { OfferedCourt } from "../../server/sources/opencaselaw/courts";
import { runJson } from "../child";
import type { Cli, Invocation } from "../cli";
import { locale, type Message, t } from "../l10n";
import { libraryFlag } from "../settings";
import {
  describeFailures,
  describeFatal,
  describeProgress,
  describeStock,
  describeSuccess,
  type Summary,
  sentences,
} from "./job-text";
import { withNetwork } from "./network";

/** One run of `consid library`. */
export interface Job {
  kind: "import" | "download" | "update";
  args: string[];
}

export interface JobHost {
  /** Has the server take up what is stored. Undefined while the server does not run. */
  look(): Promise<Look | undefined>;
  activity(text: string | undefined): void;
}

type Outcome = Summary | Error | "unindexed" | "cancelled";

/** The job that is running. Only a window that ends before it leaves this behind. */
const RUNNING = "runningJob";
const TITLES: Record<Job["kind"], Message> = {
  import: "Adding law to the library",
  download: "Downloading law",
  update: "Updating the library",
};

/** Runs one job at a time, with progress and a button to cancel, and says how it ended. */
export class LibraryJobs {
  private running: AbortController | undefined;
  private isDisposed = false;

  constructor(
    private readonly cli: Cli,
    private readonly log: LogOutputChannel,
    private readonly memory: Memento,
    readonly host: JobHost,
  ) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  /** The job that ended with its window, or that another window is running. */
  get interrupted(): Job | undefined {
    return this.running ? undefined : this.memory.get<Job>(RUNNING);
  }

  async forgetInterrupted(): Promise<void> {
    if (!this.running) await this.memory.update(RUNNING, undefined);
  }

  /** Tells the user if it is. */
  isBusy(): boolean {
    if (this.running)
      void window.showInformationMessage(t("Consid is already adding law. Let it finish, or cancel it."));
    return this.isRunning;
  }

  async run(job: Job): Promise<void> {
    if (this.isBusy()) return;
    const abort = new AbortController();
    this.running = abort;
    await this.memory.update(RUNNING, job);
    const outcome = await window.withProgress(
      { location: ProgressLocation.Notification, title: t(TITLES[job.kind]), cancellable: true },
      (progress, token) => {
        token.onCancellationRequested(() => abort.abort());
        return this.work(job, abort.signal, progress).catch((error: Error) => error);
      },
    );
    if (this.isDisposed) return;
    this.running = undefined;
    await this.forgetInterrupted();
    const look = await this.host.look();
    this.host.activity(undefined);
    void this.conclude(job, outcome, look);
  }

  /** Null where she cancels, or has been told why the source does not say. */
  async offeredCourts(): Promise<OfferedCourt[] | null> {
    const abort = new AbortController();
    const options = { location: ProgressLocation.Notification, title: t("Asking the sources"), cancellable: true };
    try {
      return await window.withProgress(options, (_, token) => {
        token.onCancellationRequested(() => abort.abort());
        return withNetwork(
          (name) => workspace.getConfiguration().get(name),
          (variables) =>
            runJson<OfferedCourt>(this.invocation({ kind: "download", args: ["courts"] }, variables), abort.signal),
        );
      });
    } catch (error) {
      void window.showErrorMessage(withoutLinks(reasonOf(error, locale())));
      return null;
    }
  }

  dispose(): void {
    this.isDisposed = true;
    this.running?.abort();
  }

  private invocation({ kind, args }: Job, variables: Record<string, string>): Invocation {
    const flags = [...(kind === "import" ? [] : [`--language=${herLanguage()}`]), ...libraryFlag()];
    return this.cli(["library", ...args, ...flags], variables);
  }

  private async work(
    job: Job,
    signal: AbortSignal,
    progress: Progress<{ message: string; increment?: number }>,
  ): Promise<Outcome> {
    const show = (message: string, increment?: number): void => {
      progress.report({ message, increment });
      this.host.activity(message);
    };
    let percent = 0;
    let indexing: Event | undefined;
    const onEvent = (event: Event): void => {
      if (event.event === "stored" || event.event === "indexing") void this.host.look();
      if (event.event === "migrating") show(t("Converting the library to its new format {0}%", event.percent));
      if (event.event === "stored" || event.event === "migrating") return;
      if (event.event === "waiting") this.log.warn(event.message);
      if (event.event === "indexing") indexing = event;
      const before = percent;
      if (event.event === "progress") percent = Math.floor(event.percent);
      show(describeProgress(percent, indexing ?? event), percent - before);
    };
    show(job.kind === "import" ? t("{0}%", 0) : t("Asking the sources"));
    const lines = await withNetwork(
      (name) => workspace.getConfiguration().get(name),
      (variables) => runJson<Summary>(this.invocation(job, variables), signal, { statuses: [0, 2], onEvent }),
    );
    return lines?.[0] ?? (indexing ? "unindexed" : "cancelled");
  }

  private async conclude(job: Job, outcome: Outcome, look: Look | undefined): Promise<void> {
    const tell = window.showInformationMessage;
    if (outcome === "unindexed") {
      await tell(t("Indexing was cancelled. The law is in your library, but searching it may be slower."));
    } else if (outcome === "cancelled") {
      const what = job.kind === "import" ? t("The import was cancelled.") : t("The download was cancelled.");
      if (await tell(sentences(what, describeStock(look?.library)), t("Resume"))) await this.run(job);
    } else if (outcome instanceof Error) {
      this.log.error(`consid library ${job.args[0]} failed: ${outcome.cause || outcome.message}`);
      await this.offerAgain(job, describeFatal(outcome, look?.library, job.kind === "import"));
    } else {
      await this.summarise(job, outcome, look);
    }
  }

  private async summarise(job: Job, summary: Summary, look: Look | undefined): Promise<void> {
    const { skipped, failed, warnings } = summary;
    for (const { count, reason, origins } of skipped) this.log.warn(`Skipped ${count}: ${reason} (${origins})`);
    for (const warning of warnings) this.log.warn(warning);
    for (const { source, file, message } of failed) this.log.error(`${file ?? source} failed: ${message}`);
    if (failed.length > 0) return this.offerAgain(job, describeFailures(failed, look?.library));

    const tell = warnings.length > 0 ? window.showWarningMessage : window.showInformationMessage;
    const buttons = skipped.length + warnings.length > 0 ? [t("Show the Log")] : [];
    const message = sentences(
      describeSuccess(summary),
      warnings.length > 0 ? t("Searches stay slower until the library is next updated.") : undefined,
    );
    if (await tell(withoutLinks(message), ...buttons)) this.log.show();
  }

  private async offerAgain(job: Job, message: string): Promise<void> {
    const again = t("Try Again");
    const choice = await window.showErrorMessage(withoutLinks(message), again, t("Show the Log"));
    if (choice === again) await this.run(job);
    else if (choice) this.log.show();
  }
}

/** Many who write German or French run their editor in English, and then the draft tells. */
function herLanguage(): string {
  return locale() === "en" ? detectLanguage(window.activeTextEditor?.document.getText() ?? "") : locale();
}
