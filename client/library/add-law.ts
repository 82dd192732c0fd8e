// The ways to more law. None asks a service before the user has chosen it, so the sizes here are the documented ones.

import { setTimeout as sleep } from "node:timers/promises";
import { type Memento, type QuickPickItem, QuickPickItemKind, window } from "vscode";
import type { LibraryInfo } from "../../server/library/types";
import type { Look } from "../../server/lsp/protocol";
import { type Message, t } from "../l10n";
import { describeStock, type Stock, sentences } from "./job-text";
import type { Job, LibraryJobs } from "./library-job";
import { pickCantonsForActs } from "./pick-acts";
import { pickCourts } from "./pick-courts";

const BGE_MEGABYTES = 220;
const JUDGMENTS_MEGABYTES = 800;
const DECLINED = "downloadDeclined";
const LOOK_AGAIN_MS = 3000;
const INTERRUPTED: Record<Job["kind"], Message> = {
  import: "Consid’s import was interrupted when the window closed.",
  download: "Consid’s download was interrupted when the window closed. It goes on where it stopped.",
  update: "Consid’s update of the library was interrupted when the window closed.",
};

const download = (...args: string[]): Job => ({ kind: "download", args: ["add", ...args] });
const EVERYTHING = download("opencaselaw", "fedlex");
/** Half of the federal rulings that cantonal courts cite are no BGE. */
const RECENT_YEARS = 10;
const firstRecentYear = (): number => new Date().getFullYear() - RECENT_YEARS;
const withJudgments = (): Job => download("opencaselaw", "fedlex", "--judgments", `${firstRecentYear()}-`);

/**
 * At each start, says what was interrupted, or offers the law that she lacks until she declines. Of the messages with
 * buttons, VS Code leaves only errors on the screen until they are answered.
 */
export async function offerLaw(jobs: LibraryJobs, memory: Memento): Promise<void> {
  const look = await afterOthers(jobs);
  if (!look || look.problem || jobs.isRunning) return;
  const { library } = look;
  const { interrupted } = jobs;
  const [resume, never] = [t("Resume"), t("Don’t Ask Again")];
  if (interrupted) {
    const message = sentences(t(INTERRUPTED[interrupted.kind]), describeStock(library));
    const answer = await window.showErrorMessage(message, resume, t("Not Now"));
    return answer === resume ? jobs.run(interrupted) : jobs.forgetInterrupted();
  }

  const rest = restOf(library);
  if ((library && !rest) || memory.get(DECLINED)) return;
  const [yes, more, folder] = [rest ? resume : t("Download"), t("With Judgments"), t("Choose a Folder…")];
  const answer = rest
    ? await window.showErrorMessage(
        sentences(
          t("Consid’s download of the law is unfinished. It goes on where it stopped."),
          describeStock(library),
        ),
        yes,
        never,
      )
    : await window.showErrorMessage(
        sentences(
          t(
            "Consid needs a library. Download all BGE since 1954 (about {0} MB, from huggingface.co) and federal law (several hundred MB, from Fedlex), or choose a folder with your own files. You can go on writing, and nothing of your drafts is sent.",
            BGE_MEGABYTES,
          ),
          t(
            "The other federal judgments of the last ten years can follow the BGE (about {0} MB more).",
            JUDGMENTS_MEGABYTES,
          ),
        ),
        yes,
        more,
        folder,
        never,
      );
  if (answer === never) await memory.update(DECLINED, true);
  if (answer === more) return jobs.run(withJudgments());
  const job = answer === yes ? (rest ?? EVERYTHING) : answer === folder ? await pickPaths(true) : undefined;
  if (job) await jobs.run(job);
}

/** What another window or the command line is adding is neither interrupted nor missing, so this follows it to its end. */
async function afterOthers(jobs: LibraryJobs): Promise<Look | undefined> {
  let look = await jobs.host.look();
  while (look?.underWay && !jobs.isRunning) {
    jobs.host.activity(t("law is being added"));
    await sleep(LOOK_AGAIN_MS);
    look = await jobs.host.look();
  }
  if (!jobs.isRunning) jobs.host.activity(undefined);
  return look;
}

/** The download that brings what a library still awaits. */
function restOf(library: Stock): Job | undefined {
  return library?.filling?.length ? download(...library.sources.map(({ name }) => name)) : undefined;
}

/** The command "Add Law to the Library…". */
export async function addLaw(jobs: LibraryJobs): Promise<void> {
  if (jobs.isBusy()) return;
  const unfinished = restOf((await jobs.host.look())?.library);
  const separator = (label: string): QuickPickItem => ({ label, kind: QuickPickItemKind.Separator });
  const choices: (QuickPickItem & { job?: () => Job | Promise<Job | undefined> })[] = [
    separator(t("From the internet")),
    ...(unfinished ? [{ label: `$(debug-continue) ${t("Resume the download")}`, job: () => unfinished }] : []),
    {
      label: `$(cloud-download) ${t("All BGE since 1954 and federal law")}`,
      detail: t("About {0} MB from huggingface.co, and several hundred MB from Fedlex", BGE_MEGABYTES),
      job: () => EVERYTHING,
    },
    {
      label: `$(cloud-download) ${t("Judgments that are no BGE…")}`,
      detail: t("About {0} MB more from huggingface.co", JUDGMENTS_MEGABYTES),
      job: pickJudgments,
    },
    {
      label: `$(cloud-download) ${t("Cantonal and other federal courts…")}`,
      detail: t("Asks huggingface.co for their sizes"),
      async job() {
        const offered = await jobs.offeredCourts();
        const courts = offered ? await pickCourts(offered) : [];
        return courts.length > 0 ? download("opencaselaw", "--courts", courts.join()) : undefined;
      },
    },
    {
      label: `$(cloud-download) ${t("Cantonal acts…")}`,
      detail: t("From the cantons’ official collections; a few minutes each"),
      job: async () => {
        const cantons = await pickCantonsForActs();
        return cantons.length > 0 ? download("lexwork", "--canton", cantons.join()) : undefined;
      },
    },
    // Two entries, because on Windows and Linux one dialog cannot offer both folders and files.
    separator(t("From this computer")),
    {
      label: `$(folder) ${t("A folder…")}`,
      detail: t("With files of rulings and statutes"),
      job: () => pickPaths(true),
    },
    {
      label: `$(files) ${t("Files…")}`,
      detail: t("Rulings as PDF, Word, HTML or text, Fedlex XML or JSON Lines"),
      job: () => pickPaths(false),
    },
  ];
  const choice = await window.showQuickPick(choices, { title: t("Add Law to the Library") });
  const job = await choice?.job?.();
  if (job) await jobs.run(job);
}

/** The command "Update the Library". The command line refuses a library that has nothing to update. */
export function updateLibrary(jobs: LibraryJobs, library: LibraryInfo | null | undefined): Promise<void> {
  const isEmpty = library === null || (library?.rulings === 0 && library.sources.length === 0);
  return isEmpty ? addLaw(jobs) : jobs.run({ kind: "update", args: ["update"] });
}

async function pickJudgments(): Promise<Job | undefined> {
  const thisYear = new Date().getFullYear();
  const isYear = (text: string): boolean => /^\d{4}$/.test(text.trim()) && Number(text) <= thisYear;
  const year = await window.showInputBox({
    title: t("Add Law to the Library"),
    prompt: t("From which year on? Each year makes the library larger and slower to build."),
    value: String(firstRecentYear()),
    validateInput: (text) => (isYear(text) ? undefined : t("Enter a year, such as {0}.", String(thisYear))),
  });
  return year ? download("opencaselaw", "--judgments", `${year.trim()}-`) : undefined;
}

async function pickPaths(folder: boolean): Promise<Job | undefined> {
  const picked = await window.showOpenDialog({
    title: t("Add Law to the Library"),
    openLabel: t("Add"),
    canSelectFolders: folder,
    canSelectFiles: !folder,
    canSelectMany: !folder,
  });
  return picked && { kind: "import", args: ["add", ...picked.map(({ fsPath }) => fsPath)] };
}
