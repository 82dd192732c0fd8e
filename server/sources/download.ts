import { mkdirSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { failureOf, UserError } from "../errors";
import { rulingKey } from "../law/ruling-id";
import { localDay } from "../law/today";
import { downloadsFolder } from "../library/file/downloads";
import { wasRemoved } from "../library/import/removal";
import { Library } from "../library/library";
import type { LawKind, LawRecord } from "../library/types";
import type { Language } from "../text/types";
import { itinerary, type Stop, type Wish } from "./itinerary";
import { NAMED_SOURCES } from "./named";
import { diskFault } from "./net/faults";
import { type Patience, Service } from "./net/service";
import { isSelected } from "./selection";
import { type Portion, type RulingName, type SourceFailure, URGENCIES, type Visit } from "./source";
import type { Tally } from "./tally";
import { Turnstile } from "./turnstile";

/** An urgent download that has been silent for so long holds up no other. */
const LINE_KEPT_MS = 2000;
/** What an update of one source is expected to take until the source knows better. */
const UPDATE_SECONDS = 10;

export interface DownloadOptions extends Wish, Patience {
  /** By the source's name, where it is not the public one. */
  addresses: Record<string, string | undefined>;
  cantons?: readonly string[];
  language?: Language;
  full?: boolean;
}

export type Store = (records: AsyncIterable<LawRecord>) => Promise<void>;

/** One run's dealings with the named sources. It is to be closed. */
export class Download {
  private readonly today = localDay();
  private readonly stops: Stop[];
  private readonly services: Service[] = [];
  private readonly failures: SourceFailure[] = [];
  private readonly turnstile = new Turnstile();
  /** The sources whose first download this is, with what they are to bring. */
  private readonly filling = new Map<string, LawKind>();
  private opened: Library | null;
  private lineTakenAt = Number.NEGATIVE_INFINITY;

  /** Throws a `UserError` for a wish that the library cannot fulfil. */
  constructor(
    private readonly folder: string,
    private readonly options: DownloadOptions,
  ) {
    this.opened = Library.open(folder);
    try {
      this.stops = itinerary(options, this.opened, this.today);
    } catch (error) {
      this.opened?.close();
      throw error;
    }
    for (const { name, isFirst } of this.stops) {
      const { fills } = NAMED_SOURCES[name];
      if (isFirst && fills) this.filling.set(name, fills.kind);
    }
  }

  /** How much each source has to download. Writes nothing. */
  async sizes(): Promise<{ name: string; bytes: number }[]> {
    const sizes: { name: string; bytes: number }[] = [];
    for (const stop of this.stops) {
      const source = NAMED_SOURCES[stop.name];
      const ahead = this.stops.find(({ name }, at) => name === source.follows && sizes[at].bytes > 0);
      const has = (ruling: RulingName): boolean => this.has(ruling) || (!!ahead && isSelected(ruling, ahead.selection));
      sizes.push({ name: stop.name, bytes: await source.size({ ...this.visit(stop), has }) });
    }
    return sizes;
  }

  /** Runs all sources side by side, and hands their portions to `store` one at a time, the most urgent first. */
  async run(store: Store, tally: Tally): Promise<SourceFailure[]> {
    const runs = new Map<string, Promise<void>>();
    for (const stop of this.stops) {
      const { fills, follows = "" } = NAMED_SOURCES[stop.name];
      tally.report(stop.name, 0, stop.isFirst && fills ? fills.seconds : UPDATE_SECONDS);
      const ahead = runs.get(follows) ?? Promise.resolve();
      runs.set(
        stop.name,
        ahead.then(() => this.runSource(stop, store, tally)),
      );
    }
    for (const ending of await Promise.allSettled(runs.values())) if (ending.status === "rejected") throw ending.reason;
    return this.failures;
  }

  async close(): Promise<void> {
    await Promise.all(this.services.map((service) => service.close()));
    this.opened?.close();
  }

  private async runSource(stop: Stop, store: Store, tally: Tally): Promise<void> {
    const { name } = stop;
    let visit: Visit | undefined;
    try {
      visit = this.visit(stop, tally);
      mkdirSync(visit.folder, { recursive: true });
      for await (const portion of NAMED_SOURCES[name].portions(visit))
        await this.turnstile.pass(URGENCIES.indexOf(portion.urgency), () => store(this.recordsOf(name, portion)));
      rmSync(visit.folder, { recursive: true, force: true });
    } catch (error) {
      const fault = diskFault(error, downloadsFolder(this.folder));
      if (!(fault instanceof UserError)) throw fault;
      this.failures.push({ source: name, file: null, ...failureOf(fault) });
    } finally {
      tally.drop(name);
      await visit?.service.close();
    }
  }

  /** Every portion says which sources are still to come, so that an interrupted run never looks like a whole one. */
  private async *recordsOf(from: string, { records }: Portion): AsyncGenerator<LawRecord> {
    for (const { name, selection } of this.stops) {
      const kind = this.filling.get(name);
      if (!kind) continue;
      const stored = this.library?.sourceState(name) as object | undefined;
      const state = kind === "rulings" ? { ...stored, selection } : stored;
      yield { origin: name, source: { name, state, unfinished: true, fills: kind } };
    }
    for await (const record of records) {
      if ("source" in record && !record.source.unfinished) this.filling.delete(from);
      yield record;
    }
  }

  private visit({ name, selection }: Stop, tally?: Tally): Visit {
    const { options, today } = this;
    const source = NAMED_SOURCES[name];
    const service = new Service(options.addresses[name] ?? source.address, source.pauseMs, options);
    this.services.push(service);
    return {
      service,
      folder: join(downloadsFolder(this.folder), name),
      state: this.library?.sourceState(name),
      selection,
      cantons: options.cantons ?? [],
      language: options.language ?? "de",
      full: options.full ?? false,
      today,
      has: (ruling) => this.has(ruling),
      hasRead: (fingerprint, ruling) => this.hasRead(fingerprint, ruling),
      requireRoom: (bytes) => requireRoom(this.folder, bytes),
      report: (done, total) => tally?.report(name, done, total),
      fail: (file, { code, message }) => this.failures.push({ source: name, file, code, message }),
      line: {
        take: () => {
          this.lineTakenAt = performance.now();
        },
        isTaken: () => performance.now() - this.lineTakenAt < LINE_KEPT_MS,
      },
    };
  }

  /** The first portion makes it. */
  private get library(): Library | null {
    this.opened ??= Library.open(this.folder);
    return this.opened;
  }

  private hasRead(fingerprint: string, name: RulingName): boolean {
    const { library } = this;
    return library?.hasRead(fingerprint) === true && (!wasRemoved(library, name) || this.has(name));
  }

  private has(name: RulingName): boolean {
    const namesakes = this.library?.rulings(rulingKey(name)) ?? [];
    // A BGE's excerpt is not the judgment behind it, nor is an interim order under the same number.
    return namesakes.some(
      ({ date, excerptOnly }) => name.bge !== null || (!excerptOnly && (!date || !name.date || date === name.date)),
    );
  }
}

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6)} MB`;
}

function requireRoom(folder: string, bytes: number): void {
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some network drives give no figures.
  if (blocks > 0 && bavail * bsize < bytes) {
    throw new UserError(
      `The disk is too full: the download needs ${megabytes(bytes)}, and ${folder} has ${megabytes(bavail * bsize)} free. Free some space, or choose another folder with --library.`,
      "disk-full",
      folder,
    );
  }
}
