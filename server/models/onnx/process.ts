import { type ChildProcess, fork } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../errors";
import { PACKAGE_ROOT } from "../../system/root";
import { batchesByLength, batchesInOrder, tokensOf } from "./batches";
import type { Placement } from "./placement";
import type { Assignment, Fault, Output, Reply, Request } from "./protocol";
import { crashRemedy, explainFault, modelFault, obstacleTo, RESTARTS } from "./remedies";

const MOST_THREADS = 4;
/** A process hangs if it is silent this long before its first run, or later so many times longer than expected. */
const SILENCE = { atStart: 120, least: 10, slowdown: 20 };
const KEPT_LOG = 2000;

interface Waiter {
  tokens: number;
  resolve: (output: Output) => void;
  reject: (error: Error) => void;
}

/** One model on one provider, in a child process. Once that has failed, died or hung, it refuses everything. */
export class InferenceProcess {
  /** The CPU gets two: a second thread in one session hardly speeds up so small a model, and a second session nearly doubles it. */
  readonly sessions: number;
  failure: Error | undefined;
  /** Known on a GPU once it is ready. */
  placement: Placement | undefined;
  private child: ChildProcess | undefined;
  private hasLoaded = false;
  private scratch: string | undefined;
  private readonly waiting: Waiter[] = [];
  private millisecondsPerToken: number | undefined;
  private watch: NodeJS.Timeout | undefined;
  private fault: Fault | undefined;

  constructor(readonly assignment: Omit<Assignment, "sessions" | "threads">) {
    const cores = Math.min(MOST_THREADS, availableParallelism());
    this.sessions = assignment.provider === "cpu" ? Math.min(2, cores) : 1;
    this.failure = obstacleTo(assignment.provider);
    try {
      if (!this.failure) this.child = this.start(Math.floor(cores / this.sessions));
    } catch (error) {
      this.end(modelFault(assignment.provider, `its process does not start (${messageOf(error)})`));
    }
  }

  /** Resolves once the model has loaded. */
  async ready(): Promise<void> {
    await this.ask([]);
  }

  /** The CPU gets one row for each session at a time, so that other requests get in between. */
  async run(request: Request): Promise<Output> {
    // Even a request without rows tells whether the model works.
    if (request.length === 0 && (this.failure || !this.hasLoaded)) await this.ready();
    const onCpu = this.assignment.provider === "cpu";
    const all: Output = { rows: [], milliseconds: 0 };
    for (const batch of onCpu ? batchesInOrder(request, this.sessions) : batchesByLength(request)) {
      const { rows, milliseconds } = await this.ask(batch.map((row) => request[row]));
      for (const [place, row] of batch.entries()) all.rows[row] = rows[place];
      all.milliseconds += milliseconds;
    }
    return all;
  }

  end(reason: string | Error): void {
    this.failure ??= typeof reason === "string" ? new Error(reason) : reason;
    clearInterval(this.watch);
    this.child?.kill("SIGKILL");
    this.removeScratch();
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }

  private start(threads: number): ChildProcess {
    const { assignment, sessions } = this;
    if (assignment.provider !== "cpu") this.scratch = mkdtempSync(join(tmpdir(), "consid-"));
    const argument = JSON.stringify({ ...assignment, sessions, threads, scratch: this.scratch });
    const child = fork(join(PACKAGE_ROOT, "dist/server/inference.js"), [argument], {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
    });
    // Only its log names the system library that a provider lacks.
    let log = "";
    child.stderr?.on("data", (data) => {
      log = (log + data).slice(-KEPT_LOG);
    });
    child.on("message", (reply: Reply) => this.receive(reply));
    child.on("error", (error) => this.fail(`its process does not start (${error.message})`));
    child.on("close", (code, signal) => {
      if (this.fault) this.end(explainFault(assignment.provider, this.fault, log));
      else
        this.fail(
          `its process ended (${signal ?? `status ${code}`})`,
          crashRemedy(assignment.provider, this.hasLoaded),
        );
    });
    return child;
  }

  private ask(request: Request): Promise<Output> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      if (this.waiting.push({ tokens: tokensOf(request), resolve, reject }) === 1) this.watchForSilence();
      // A process that cannot be reached is about to close, which tells why.
      this.child?.send(request, () => {});
    });
  }

  private receive(reply: Reply): void {
    if ("error" in reply) {
      this.fault ??= reply;
      this.child?.kill("SIGKILL");
    }
    // After a fault, an answer would go to the request that failed.
    if (this.fault) return;
    if ("loaded" in reply) {
      this.hasLoaded = true;
      this.placement = reply.placement;
      this.millisecondsPerToken = reply.millisecondsPerToken;
      this.removeScratch();
    } else if ("rows" in reply) {
      const waiter = this.waiting.shift();
      if (waiter?.tokens) this.millisecondsPerToken = reply.milliseconds / waiter.tokens;
      waiter?.resolve(reply);
    }
    this.watchForSilence();
  }

  /** It counts seconds and does not read the clock, which goes on while a laptop sleeps. */
  private watchForSilence(): void {
    clearInterval(this.watch);
    if (this.waiting.length === 0) return;
    const expected = ((this.millisecondsPerToken ?? Number.NaN) * this.waiting[0].tokens) / 1000;
    const limit = Number.isNaN(expected) ? SILENCE.atStart : Math.max(SILENCE.least, SILENCE.slowdown * expected);
    let seconds = 0;
    this.watch = setInterval(() => {
      if (++seconds >= limit) this.fail(`its process gave no answer for ${seconds} seconds`);
    }, 1000);
  }

  private fail(cause: string, remedy = RESTARTS): void {
    this.end(modelFault(this.assignment.provider, cause, remedy));
  }

  private removeScratch(): void {
    try {
      if (this.scratch) rmSync(this.scratch, { recursive: true, force: true });
    } catch {
      // Windows keeps a file that a dying process has open. It goes when that has closed.
    }
  }
}
