import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { useLanguage } from "../../../client/l10n";
import { offerLaw } from "../../../client/library/add-law";
import { describeProgress } from "../../../client/library/job-text";
import { type Job, LibraryJobs } from "../../../client/library/library-job";
import { NO_LIBRARY } from "../../../server/library/info";
import type { Look } from "../../../server/lsp/protocol";

const screen = vi.hoisted(() => ({
  messages: [] as string[],
  answers: [] as string[],
  bar: [] as object[],
  draft: "",
}));

vi.mock("vscode", () => {
  const show =
    (kind: string) =>
    async (message: string, ...buttons: string[]) => {
      screen.messages.push(`${kind}: ${message} [${buttons.join(" | ")}]`);
      return screen.answers.shift();
    };
  return {
    ProgressLocation: {},
    workspace: { getConfiguration: () => ({ get: (_, fallback) => fallback }) },
    window: {
      showInformationMessage: show("info"),
      showWarningMessage: show("warning"),
      showErrorMessage: show("error"),
      showOpenDialog: async () => [{ fsPath: "Akten" }],
      withProgress: (_, work) => work({ report: (step) => screen.bar.push(step) }, { onCancellationRequested() {} }),
      activeTextEditor: { document: { getText: () => screen.draft } },
    },
  };
});
vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));

const DOWNLOAD: Job = { kind: "download", args: ["add", "opencaselaw", "fedlex"] };
const SUMMARY = { added: 7, replaced: 0, unchanged: 0, withdrawn: 0, acts: 0, skipped: [], failed: [], warnings: [] };
const SOME = { ...NO_LIBRARY, rulings: 2400, acts: 100 };
const BUSY = { code: "source-down", message: "https://source.invalid/a answered 503 Service Unavailable." };
const line = (value: object | string): string => (typeof value === "string" ? value : JSON.stringify(value));

let stored: Map<string, unknown>;
const memory = { get: (key) => stored.get(key), update: async (key, value) => void stored.set(key, value) } as never;

beforeEach(() => {
  stored = new Map();
  Object.assign(screen, { messages: [], answers: [], bar: [], draft: "" });
});
afterEach(() => useLanguage("en"));

/** A window whose command line prints these lines and ends. */
function windowWith(
  library: Look["library"],
  errors: (object | string)[] = [],
  summary: object | null = SUMMARY,
  status = 0,
) {
  const script =
    "console.error(process.env.ERR); process.stdout.write(process.env.OUT); process.exitCode = +process.env.END";
  const env = { ...process.env, ERR: errors.map(line).join("\n"), OUT: line(summary ?? ""), END: String(status) };
  const cli = vi.fn((_: string[]) => ({
    command: process.execPath,
    args: ["-e", script, "--"],
    options: { cwd: ".", env },
  }));
  const host = { look: vi.fn(async (): Promise<Look> => ({ library, underWay: false })), activity: vi.fn() };
  const jobs = new LibraryJobs(cli, { warn() {}, error() {} } as never, memory, host);
  return { jobs, host, cli };
}

describe("a run", () => {
  test("has one bar with the time left, and tells the server of each portion", async () => {
    const portion = { event: "stored", rulings: 1, acts: 1 };
    const progress = (percent: number, secondsLeft: number | null) => ({ event: "progress", percent, secondsLeft });
    const events = [progress(2, null), portion, progress(40, 1190), portion, { event: "indexing" }, progress(97, 9)];
    const { jobs, host } = windowWith(SOME, events);
    await jobs.run(DOWNLOAD);
    expect(screen.bar.slice(1)).toEqual([
      { message: "2%", increment: 2 },
      { message: "40% · about 20 min left", increment: 38 },
      { message: "40% · Indexing; you can use the library already", increment: 0 },
      { message: "97% · Indexing; you can use the library already", increment: 57 },
    ]);
    expect(host.look).toHaveBeenCalledTimes(4);
    expect(screen.messages).toEqual(["info: Your library is ready. New rulings: 7. []"]);
  });

  test("shows a migration that comes first, and leaves the bar to the download", async () => {
    const events = [
      { event: "migrating", percent: 80 },
      { event: "progress", percent: 2, secondsLeft: null },
    ];
    await windowWith(SOME, events).jobs.run(DOWNLOAD);
    expect(screen.bar.slice(1)).toEqual([
      { message: "Converting the library to its new format 80%", increment: undefined },
      { message: "2%", increment: 2 },
    ]);
  });

  test.each([
    [59, "less than a minute left"],
    [60, "about 1 min left"],
    [9000, "about 3 hours left"],
  ])("with %i seconds to go", (secondsLeft, words) => {
    expect(describeProgress(5, { event: "progress", percent: 5, secondsLeft })).toBe(`5% · ${words}`);
  });

  test.each([
    ["it", "Der Pächter hat zu giessen.", "it"],
    ["en", "Le fermier est tenu d’arroser le jardin.", "fr"],
    ["en", "", "de"],
  ])("in an editor in %s, with the draft “%s”, asks for the acts in %s first", async (editor, draft, language) => {
    useLanguage(editor);
    screen.draft = draft;
    const { jobs, cli } = windowWith(SOME);
    await jobs.run(DOWNLOAD);
    expect(cli.mock.calls[0][0]).toContain(`--language=${language}`);
  });

  test("that fails in part gives the advice first, names what failed, and says what she has", async () => {
    useLanguage("de");
    const files = [..."12345"].map((name) => ({
      source: "fedlex",
      file: `SR ${name} (de)`,
      message: "",
    }));
    const failed = [{ source: "opencaselaw", file: null, ...BUSY }, ...files];
    await windowWith(SOME, [], { ...SUMMARY, failed }, 2).jobs.run(DOWNLOAD);
    expect(screen.messages).toEqual([
      "error: Die Quelle ist überlastet oder gestört. Versuchen Sie es später nochmals. Nicht geladen werden konnte: " +
        "OpenCaseLaw; Fedlex – SR 1 (de), SR 2 (de), SR 3 (de), 2 weitere. " +
        "Mit dem Vorhandenen können Sie arbeiten: 100 Erlasse, 2’400 Entscheide. [Nochmals versuchen | Protokoll anzeigen]",
    ]);
  });

  test("whose index fails has still added the law", async () => {
    await windowWith(SOME, [], { ...SUMMARY, warnings: ["No index."] }).jobs.run(DOWNLOAD);
    expect(screen.messages).toEqual([
      "warning: Your library is ready. New rulings: 7. Searches stay slower until the library is next updated. [Show the Log]",
    ]);
  });
});

describe("the next start", () => {
  test("after a failure at which nothing arrived makes the first offer again", async () => {
    await windowWith(null, [{ event: "failure", ...BUSY }], null, 2).jobs.run(DOWNLOAD);
    await offerLaw(windowWith(null).jobs, memory);
    expect(screen.messages).toEqual([
      expect.stringMatching(/^error: The source is busy or down\..*You have no library yet\. \[Try Again/),
      expect.stringMatching(
        /^error: Consid needs a library.*\[Download \| With Judgments \| Choose a Folder… \| Don’t Ask Again\]$/,
      ),
    ]);
  });

  test("offers the last ten years of judgments behind the BGE", async () => {
    screen.answers = ["With Judgments"];
    const { jobs, cli } = windowWith(null);
    await offerLaw(jobs, memory);
    const years = `${new Date().getFullYear() - 10}-`;
    expect(cli.mock.calls[0][0].slice(1, 6)).toEqual(["add", "opencaselaw", "fedlex", "--judgments", years]);
  });

  test("takes a folder for an answer", async () => {
    screen.answers = ["Choose a Folder…"];
    const { jobs, cli } = windowWith(null);
    await offerLaw(jobs, memory);
    expect(cli.mock.calls[0][0].slice(0, 3)).toEqual(["library", "add", "Akten"]);
  });

  test.each<Job>([DOWNLOAD, { kind: "import", args: ["add", "Akten"] }, { kind: "update", args: ["update"] }])(
    "says that the $kind ended with its window, and resumes it",
    async (job) => {
      const closed = windowWith(SOME).jobs;
      const run = closed.run(job);
      closed.dispose();
      await run;
      screen.answers = ["Resume"];
      const { jobs, cli } = windowWith(SOME);
      await offerLaw(jobs, memory);
      await offerLaw(jobs, memory);
      expect(cli.mock.calls.map(([args]) => args.slice(1, job.args.length + 1))).toEqual([job.args]);
      expect(screen.messages).toEqual([
        expect.stringMatching(`${job.kind}.* was interrupted.*100 acts, 2’400 rulings`),
        expect.stringContaining("ready"),
      ]);
    },
  );

  test("offers the rest of a library that is filling, until she declines", async () => {
    screen.answers = ["Don’t Ask Again"];
    for (const _ of [1, 2]) await offerLaw(windowWith({ ...SOME, filling: ["rulings"] }).jobs, memory);
    expect(screen.messages).toEqual([expect.stringMatching(/unfinished.*\[Resume/)]);
  });

  test("offers nothing while another window is at work", async () => {
    const { jobs, host } = windowWith(SOME);
    host.look.mockResolvedValueOnce({ library: null, underWay: true });
    await offerLaw(jobs, memory);
    expect(host.activity.mock.calls).toEqual([["law is being added"], [undefined]]);
    expect(screen.messages).toEqual([]);
  });
});
