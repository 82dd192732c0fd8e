import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../errors";
import { stepBack } from "../../system/priority";
import { LibraryBusy } from "../file/faults";
import { updateGraph } from "../index/indexer";
import { Library } from "../library";
import type { LawRecord, Progress, VectorSource } from "../types";
import { type ImportSummary, indexOrWarn, storeLaw } from "./import";
import { emptySummary, sumOf } from "./intake";

const BUSY_MS = 1000;
/** From so many on, a run keeps the cores busy for long, while she goes on writing. */
const RULINGS_OF_A_LONG_RUN = 1000;

interface Listeners {
  progress?: Progress;
  onWait(): void;
  onStored?(summary: ImportSummary): void;
}

/** An import that readers see portion by portion. What spans the whole library is left to `finish`. */
export class PortionedImport {
  private summary = emptySummary();

  constructor(
    private readonly folder: string,
    private readonly embedder: VectorSource,
    private readonly listeners: Listeners,
  ) {}

  /** All of the records or none. */
  async store(records: AsyncIterable<LawRecord>): Promise<void> {
    const { folder, embedder, listeners } = this;
    const portion = await this.inTurn(() => storeLaw(folder, records, embedder, { isPortion: true }));
    const summary = sumOf(this.summary, portion);
    this.summary = summary;
    if (summary.added >= RULINGS_OF_A_LONG_RUN) stepBack();
    listeners.onStored?.(summary);
  }

  /** Also completes what an interrupted run has left. `onShare` hears how far the work before the index has come. */
  async finish(onShare: (share: number) => void): Promise<ImportSummary> {
    const { folder, embedder, listeners, summary } = this;
    const library = Library.open(folder);
    library?.close();
    if (!library) return summary;
    const progress: Progress = (stage, done, total) =>
      onShare(stage === "Linking" ? (0.7 * done) / total : 0.7 + (0.2 * done) / total);
    try {
      await this.inTurn(() => storeLaw(folder, [], embedder, { progress }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { ...summary, warnings: [`Searches stay slower until the next update. ${error.message}`] };
    }
    onShare(1);
    listeners.onStored?.(summary);
    listeners.progress?.("Indexing", 0, 1);
    return {
      ...summary,
      warnings: await indexOrWarn(() => updateGraph(folder, embedder.dimensions, listeners.progress)),
    };
  }

  /** An import of her own files may slip in between two portions. */
  private async inTurn<T>(write: () => Promise<T>): Promise<T> {
    for (let waits = 0; ; waits++) {
      try {
        return await write();
      } catch (error) {
        if (!(error instanceof LibraryBusy)) throw error;
        if (waits === 0) this.listeners.onWait();
        await sleep(BUSY_MS);
      }
    }
  }
}
