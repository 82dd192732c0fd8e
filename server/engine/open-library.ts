import { SlowChecker } from "../checks/slow";
import { failureOf, messageOf, UserError } from "../errors";
import type { EngineStatus, Revision } from "../features/context";
import { fileIdentity } from "../library/file/read-only";
import { Library } from "../library/library";
import { signsOfChange } from "../library/read/practice";
import type { DeviceState } from "../models/devices";
import { inOwnVoice } from "../search/own-voice";
import type { Searcher, SearchOptions } from "../search/types";
import { inSlices } from "../text/slices";
import { Checker } from "./checker";
import { KnownActs } from "./known-acts";
import { noLibrary } from "./library";
import { SearchQueue } from "./search-queue";
import type { EngineSettings } from "./settings";

export type SearcherFactory = (library: Library, options: SearchOptions) => Searcher;

/** Every cache of the engine hangs on it, and goes with it. */
export interface OpenRevision extends Revision {
  queue: SearchQueue;
  checker: Checker;
}

/** Keeps the user's library open. It looks for a new or changed one when asked, and never polls. */
export class OpenLibrary {
  private open: { revision: OpenRevision; identity: string } | undefined;
  /** These three outlast a revision, since a download makes a new one every few seconds. */
  private searcher: Searcher | undefined;
  private slow: SlowChecker | undefined;
  private readonly acts = new KnownActs(() => {
    this.release();
    this.current();
  });
  private trouble: Pick<EngineStatus, "problem" | "failure"> = {};
  private damagedIndex: string | undefined;
  private deviceState: DeviceState | null = null;
  private isClosed = false;

  constructor(
    private settings: EngineSettings,
    private readonly createSearcher: SearcherFactory,
    private readonly onChange: () => void,
  ) {}

  use(settings: EngineSettings): void {
    if ((["folder", "device", "models"] as const).some((key) => settings[key] !== this.settings[key])) {
      this.release();
      this.unload();
    }
    this.settings = settings;
  }

  /** Null where there is no library or it cannot be opened; `status()` then tells which. */
  current(): OpenRevision | null {
    if (this.isClosed) return null;
    if (this.open && this.isUnchanged(this.open.revision.library, this.open.identity)) return this.open.revision;
    this.release();
    let library: Library | null = null;
    try {
      library = Library.open(this.settings.folder);
      if (library) this.open = { identity: identityOf(library), revision: this.revisionOf(library) };
    } catch (error) {
      library?.close();
      this.trouble = { problem: messageOf(error), failure: failureOf(error) };
    }
    if (!this.open) this.unload();
    this.onChange();
    return this.open?.revision ?? null;
  }

  /** The revision that is open, without looking for a newer one. Throws where there is none. */
  held(): OpenRevision {
    const revision = this.open?.revision ?? this.current();
    if (revision) return revision;
    const { failure } = this.trouble;
    if (failure) throw new UserError(failure.message, failure.code, failure.subject);
    throw new UserError(noLibrary(this.settings.folder), "library-missing");
  }

  /** The revision that is open now, without looking at the disk. */
  get revision(): OpenRevision | undefined {
    return this.open?.revision;
  }

  status(): EngineStatus {
    const { settings, trouble, damagedIndex, deviceState: device } = this;
    return {
      folder: settings.folder,
      library: this.open?.revision.info ?? null,
      ...trouble,
      damagedIndex,
      device,
      pending: this.revision?.queue.pending ?? 0,
    };
  }

  /** For good: work that is still under way opens nothing again. */
  close(): void {
    this.isClosed = true;
    this.release();
    this.unload();
  }

  private unload(): void {
    this.searcher?.close();
    this.searcher = undefined;
    this.slow = undefined;
    this.deviceState = null;
  }

  private release(): void {
    const revision = this.open?.revision;
    this.open = undefined;
    this.trouble = {};
    this.damagedIndex = undefined;
    revision?.queue.close();
    revision?.library.close();
  }

  private isUnchanged(library: Library, identity: string): boolean {
    try {
      return identityOf(library) === identity;
    } catch {
      // Gone or damaged: opening it again tells which.
      return false;
    }
  }

  private revisionOf(library: Library): OpenRevision {
    const { device, models, searchAhead } = this.settings;
    const info = library.info();
    const acts = this.acts.tableFor(library, info.acts);
    library.useActs(acts);
    const onDevice = (state: DeviceState): void => {
      if (!this.open) return;
      this.deviceState = state;
      this.onChange();
    };
    const onDamagedIndex = (file: string): void => {
      this.damagedIndex = file;
      this.onChange();
    };
    const searcher = (): Searcher => {
      // The first results would else read these all at once. If it fails, so does their search, and says why.
      inSlices(signsOfChange(library), () => library.db.open).catch(() => {});
      try {
        this.searcher =
          this.searcher?.over?.(library) ?? this.createSearcher(library, { device, models, onDevice, onDamagedIndex });
        return inOwnVoice(library, this.searcher);
      } catch (error) {
        onDevice({ state: "failed", ...failureOf(error) });
        throw error;
      }
    };
    const queue = new SearchQueue(searcher, this.onChange);
    // Without searching ahead, nothing would look at an earlier finding again.
    this.slow = (searchAhead && this.slow?.followedBy(library)) || new SlowChecker(library);
    return { library, info, acts, queue, checker: new Checker(library, queue, this.slow) };
  }
}

/** An open connection goes on reading a file that was deleted or replaced, so the revision alone would not do. */
function identityOf(library: Library): string {
  return `${fileIdentity(library.db)} ${library.revision()}`;
}
