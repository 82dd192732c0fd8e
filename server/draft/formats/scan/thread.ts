import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { SCAN_FILES } from "./files";
import type { Answers, Question } from "./worker";

/** A page takes about 5 seconds. */
const PATIENCE = 180_000;

/** Answers one question at a time. A page that stops or crashes it has no answer, and the next gets a new thread. */
export class ScanThread {
  private worker: Worker | undefined;

  constructor(private readonly pdf: Uint8Array) {}

  async ask<About extends keyof Answers>(about: About, page: number): Promise<Answers[About] | undefined> {
    this.worker ??= new Worker(SCAN_FILES.worker, { workerData: this.pdf, execArgv: [] });
    this.worker.postMessage({ about, page } satisfies Question);
    try {
      return (await once(this.worker, "message", { signal: AbortSignal.timeout(PATIENCE) }))[0];
    } catch {
      await this.close();
      return undefined;
    }
  }

  async close(): Promise<void> {
    await this.worker?.on("error", () => {}).terminate();
    this.worker = undefined;
  }
}
