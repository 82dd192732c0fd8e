import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { batchesByLength, shares } from "./batches";
import { PACKAGE_ROOT } from "./manifest";
import type { Assignment, Output, Reply, Request } from "./messages";

const MOST_THREADS = 4;

interface Lane {
  child: ChildProcess;
  waiting: { resolve: (output: Output) => void; reject: (error: Error) => void }[];
}

/**
 * One model on one provider, in child processes. After its first failure it refuses everything.
 * The CPU gets two processes: a second thread hardly speeds up so small a model, and a second process nearly doubles it.
 */
export class InferenceProcess {
  private readonly lanes: Lane[];
  failure: Error | undefined;

  constructor(readonly assignment: Omit<Assignment, "threads">) {
    const cores = Math.min(MOST_THREADS, availableParallelism());
    const count = assignment.provider === "cpu" ? Math.min(2, cores) : 1;
    this.lanes = Array.from({ length: count }, () => this.start({ ...assignment, threads: Math.floor(cores / count) }));
  }

  /** How many processes share the rows of a request. */
  get width(): number {
    return this.lanes.length;
  }

  async run(request: Request): Promise<Output> {
    if (this.failure) throw this.failure;
    const parts = this.assignment.provider === "cpu" ? shares(request, this.width) : batchesByLength(request);
    const rows: Float32Array[] = [];
    const busy = this.lanes.map(() => 0);
    await Promise.all(
      parts.map(async (part, index) => {
        const { child, waiting } = this.lanes[index % this.width];
        const output = await new Promise<Output>((resolve, reject) => {
          waiting.push({ resolve, reject });
          child.send(part.map((row) => request[row]));
        });
        for (const [place, row] of part.entries()) rows[row] = output.rows[place];
        busy[index % this.width] += output.milliseconds;
      }),
    );
    return { rows, milliseconds: Math.max(...busy) };
  }

  end(reason: string): void {
    this.failure ??= new Error(reason);
    for (const { child, waiting } of this.lanes) {
      child.kill("SIGKILL");
      for (const { reject } of waiting.splice(0)) reject(this.failure);
    }
  }

  private start(assignment: Assignment): Lane {
    const child = fork(join(PACKAGE_ROOT, "dist/server/inference.js"), [JSON.stringify(assignment)], {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
    });
    const waiting: Lane["waiting"] = [];
    child.on("message", (reply: Reply) => {
      if ("error" in reply) this.end(reply.error);
      else waiting.shift()?.resolve(reply);
    });
    child.on("error", (error) => this.end(error.message));
    child.on("exit", (code, signal) => this.end(`the inference process ended (${signal ?? `status ${code}`})`));
    return { child, waiting };
  }
}
