import { availableParallelism } from "node:os";
import { messageOf } from "../errors";
import { batchesByLength, shares } from "./batches";
import { Lane } from "./lane";
import type { Assignment, Output, Request } from "./messages";
import type { Placement } from "./placement";
import { failureOf, obstacleTo } from "./remedies";

const MOST_THREADS = 4;

/**
 * One model on one provider, in child processes. After its first failure it refuses everything.
 * The CPU gets two processes: a second thread hardly speeds up so small a model, and a second process nearly doubles it.
 */
export class InferenceProcess {
  /** How many processes share the rows of a request. */
  readonly width: number;
  failure: Error | undefined;
  private readonly lanes: Lane[] = [];

  constructor(readonly assignment: Omit<Assignment, "threads">) {
    const cores = Math.min(MOST_THREADS, availableParallelism());
    this.width = assignment.provider === "cpu" ? Math.min(2, cores) : 1;
    this.failure = obstacleTo(assignment.provider);
    try {
      while (!this.failure && this.lanes.length < this.width)
        this.lanes.push(
          new Lane({ ...assignment, threads: Math.floor(cores / this.width) }, (error) => this.end(error)),
        );
    } catch (error) {
      this.end(failureOf(assignment.provider, `its process does not start (${messageOf(error)})`));
    }
  }

  /** Known on a GPU once it is ready. */
  get placement(): Placement | undefined {
    return this.lanes[0]?.loaded?.placement;
  }

  /** Resolves once the model has loaded in each process. */
  async ready(): Promise<void> {
    if (this.failure) throw this.failure;
    await Promise.all(this.lanes.map((lane) => lane.run([])));
  }

  async run(request: Request): Promise<Output> {
    if (this.failure) throw this.failure;
    const parts = this.assignment.provider === "cpu" ? shares(request, this.width) : batchesByLength(request);
    const rows: Float32Array[] = [];
    const lanes = this.lanes.toSorted((a, b) => a.load - b.load);
    const busy = this.lanes.map(() => 0);
    await Promise.all(
      parts.map(async (part, index) => {
        const output = await lanes[index % this.width].run(part.map((row) => request[row]));
        for (const [place, row] of part.entries()) rows[row] = output.rows[place];
        busy[index % this.width] += output.milliseconds;
      }),
    );
    return { rows, milliseconds: Math.max(...busy) };
  }

  /** As `run`, but the CPU gets one row for each process at a time, so that other requests get in between. */
  async runInTurns(request: Request): Promise<Output> {
    if (this.assignment.provider !== "cpu") return this.run(request);
    const all: Output = { rows: [], milliseconds: 0 };
    while (all.rows.length < request.length) {
      const { rows, milliseconds } = await this.run(request.slice(all.rows.length, all.rows.length + this.width));
      all.rows.push(...rows);
      all.milliseconds += milliseconds;
    }
    return all;
  }

  end(reason: string | Error): void {
    this.failure ??= typeof reason === "string" ? new Error(reason) : reason;
    for (const lane of this.lanes) lane.end(this.failure);
  }
}
