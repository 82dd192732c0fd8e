import { type ChildProcess, fork } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tokensOf } from "./batches";
import { PACKAGE_ROOT } from "./manifest";
import type { Assignment, Fault, Loaded, Output, Reply, Request } from "./messages";
import { explainFault, failureOf, RESTARTS } from "./remedies";

/** A process hangs if it is silent this long before its first run, or later so many times longer than expected. */
const SILENCE = { atStart: 120, least: 10, slowdown: 20 };
const KEPT_LOG = 2000;

interface Waiter {
  tokens: number;
  resolve: (output: Output) => void;
  reject: (error: Error) => void;
}

/** One child process. It calls `onFailure` when it fails, dies or hangs, and must then be ended. */
export class Lane {
  /** Undefined until the model has loaded. */
  loaded: Loaded | undefined;
  private readonly child: ChildProcess;
  private readonly scratch: string | undefined;
  private readonly waiting: Waiter[] = [];
  private millisecondsPerToken: number | undefined;
  private watch: NodeJS.Timeout | undefined;
  private fault: Fault | undefined;

  constructor(
    private readonly assignment: Assignment,
    private readonly onFailure: (error: Error) => void,
  ) {
    const { provider } = assignment;
    if (provider !== "cpu") this.scratch = mkdtempSync(join(tmpdir(), "consid-"));
    const argument = JSON.stringify({ ...assignment, scratch: this.scratch });
    this.child = fork(join(PACKAGE_ROOT, "dist/server/inference.js"), [argument], {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
    });
    // Only its log names the system library that a provider lacks.
    let log = "";
    this.child.stderr?.on("data", (data) => {
      log = (log + data).slice(-KEPT_LOG);
    });
    this.child.on("message", (reply: Reply) => this.receive(reply));
    this.child.on("error", (error) => this.fail(`its process does not start (${error.message})`));
    this.child.on("close", (code, signal) => {
      this.removeScratch();
      if (this.fault) onFailure(explainFault(provider, this.fault, log));
      else this.fail(`its process ended (${signal ?? `status ${code}`})`);
    });
  }

  /** How many requests it has yet to answer. */
  get load(): number {
    return this.waiting.length;
  }

  run(request: Request): Promise<Output> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ tokens: tokensOf(request), resolve, reject }) === 1) this.watchForSilence();
      // A process that cannot be reached is about to close, which tells why.
      this.child.send(request, () => {});
    });
  }

  end(failure: Error): void {
    clearInterval(this.watch);
    this.child.kill("SIGKILL");
    this.removeScratch();
    for (const { reject } of this.waiting.splice(0)) reject(failure);
  }

  private receive(reply: Reply): void {
    if ("error" in reply) {
      this.fault ??= reply;
      this.child.kill("SIGKILL");
    }
    // After a fault, an answer would go to the request that failed.
    if (this.fault) return;
    if ("loaded" in reply) {
      this.loaded = reply;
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

  private fail(cause: string): void {
    this.onFailure(failureOf(this.assignment.provider, cause, RESTARTS));
  }

  private removeScratch(): void {
    try {
      if (this.scratch) rmSync(this.scratch, { recursive: true, force: true });
    } catch {
      // Windows keeps a file that a dying process has open. It goes when that has closed.
    }
  }
}
