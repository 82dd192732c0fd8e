import { rmSync } from "node:fs";
import { basename } from "node:path";
import { UserError } from "../../errors";
import type { LawRecord } from "../../library/types";
import { fetchChecked, type ListedFile, missingBytes } from "../net/checked-file";
import { NetworkFault } from "../net/faults";
import { isChosen, widened } from "../selection";
import type { NamedSource, Portion, Visit } from "../source";
import { type Delta, wholeFiles } from "./dataset";
import { nameOf, takeVanished } from "./delivered";
import { type Plan, planOf, type State, stampOf } from "./plan";
import type { Kind } from "./rows";
import { Table } from "./table";

const USUAL_BYTES = 220_000_000;
const SECONDS_PER_BYTE = { fetching: 0.4e-6, storing: 3.6e-6 };
/** The first rulings come soon. Later portions are large, since each makes an editor read the library anew. */
const PORTION = { first: 150, largest: 1200 };

/** The bulk source of rulings: a Parquet file for each court on Hugging Face, which are replaced daily, and their daily deltas. */
export const opencaselaw: NamedSource = {
  address: "https://huggingface.co",
  pauseMs: 0,
  fills: { kind: "rulings", seconds: secondsFor(USUAL_BYTES) },
  size: async (visit) => bytesOf(await planOf(visit, stateOf(visit)), visit),
  portions: (visit) => new Run(visit).portions(),
};

function stateOf({ state, selection }: Visit): State {
  return { ...structuredClone(state as State | undefined), selection };
}

function bytesOf({ wholes, deltas }: Plan, { folder }: Visit): number {
  return [...wholes, ...deltas].reduce((sum, { file }) => sum + missingBytes(file, folder), 0);
}

function secondsFor(bytes: number): number {
  return bytes * (SECONDS_PER_BYTE.fetching + SECONDS_PER_BYTE.storing);
}

class Run {
  private readonly state: State;
  private portionSize = PORTION.first;
  /** Of the files that are done, and of all. */
  private seconds = { done: 0, total: 0 };

  constructor(private readonly visit: Visit) {
    this.state = stateOf(visit);
  }

  async *portions(): AsyncGenerator<Portion> {
    const { visit, state } = this;
    const plan = await planOf(visit, state);
    visit.requireRoom(bytesOf(plan, visit));
    this.seconds.total = [...plan.wholes, ...plan.deltas].reduce((sum, { file }) => sum + secondsFor(file.size), 0);
    for (const choice of plan.unlisted) this.giveUp(choice);
    const faults: UserError[] = [];
    for (const { kind, file } of plan.wholes) {
      try {
        yield* this.whole(kind, file, plan.deltaInWholes);
      } catch (error) {
        if (!isOfOneFile(error)) throw error;
        faults.push(error);
      }
    }
    let hasGap = false;
    for (const { kinds, file } of plan.deltas) {
      try {
        yield* this.delta(kinds, file);
        if (!hasGap) this.note("deltasUpTo", kinds, file.day);
      } catch (error) {
        if (!isOfOneFile(error)) throw error;
        visit.fail(basename(file.path), error);
        hasGap = true;
      }
      if (!hasGap) this.noteDay(file.day);
    }
    const isWhole = faults.length === 0;
    if (isWhole || faults.length < plan.wholes.length) yield { urgency: "BGE", records: [this.record(isWhole)] };
    if (!isWhole)
      throw new UserError(faults.map(({ message }) => message).join("\n"), faults[0].code, faults[0].subject);
  }

  /** A mistyped court is not remembered, or every update would fail on it. One that has been read may come back. */
  private giveUp(choice: string): void {
    const { visit, state } = this;
    const message = `OpenCaseLaw lists no file for ${choice}. "consid library courts" shows those that it has.`;
    visit.fail(choice, { code: "source-data", message });
    if (Object.keys(state.readOn ?? {}).some((kind) => isChosen([choice], kind))) return;
    const { courts = [], ...years } = state.selection;
    state.selection = widened(years, { courts: courts.filter((each) => each !== choice) });
  }

  private async *whole(kind: Kind, listed: ListedFile, deltaInWholes: string): AsyncGenerator<Portion> {
    const { service, selection, today } = this.visit;
    const file = await this.fetch(listed, async () => (await wholeFiles(service, [kind]))[0], kind === "bge");
    const url = service.url(file.path);
    const table = await Table.open({ place: file.place, url, kind, isDelta: false }, this.visit);
    const gone = takeVanished(this.deliveredOf(kind), table.twinCounts.keys(), kind, today);
    if (!gone) {
      const message = `${url} lacks too many of the rulings that it had, so none was taken for withdrawn. Try again later.`;
      this.visit.fail(basename(file.path), { code: "source-data", message });
    }
    const removals = (gone ?? []).map((name): LawRecord => ({ origin: url, unlisted: nameOf(name, kind) }));
    yield* this.inPortions(table, kind, file, [...removals, ...table.series()]);
    if (gone) this.note("read", [kind], stampOf(kind, file, selection));
    this.note("readOn", [kind], today);
    this.note("deltasUpTo", [kind], deltaInWholes);
    this.noteDay(table.newestDay);
    this.seconds.done += secondsFor(file.size);
    // A kill in a later file must not make this one due again.
    yield { urgency: "BGE", records: [this.record(false)] };
    rmSync(file.place);
  }

  private async *delta(kinds: Kind[], listed: Delta): AsyncGenerator<Portion> {
    const file = await this.fetch(listed, async () => listed, false);
    const url = this.visit.service.url(file.path);
    for (const kind of kinds)
      yield* this.inPortions(await Table.open({ place: file.place, url, kind, isDelta: true }, this.visit), kind, file);
    this.seconds.done += secondsFor(file.size);
  }

  private fetch(
    file: ListedFile,
    again: () => Promise<ListedFile>,
    isUrgent: boolean,
  ): ReturnType<typeof fetchChecked> {
    const { service, folder, line } = this.visit;
    return fetchChecked(service, file, again, folder, (bytes) => {
      if (isUrgent) line.take();
      this.report(bytes * SECONDS_PER_BYTE.fetching);
    });
  }

  private async *inPortions(
    table: Table,
    kind: Kind,
    file: ListedFile,
    lead: LawRecord[] = [],
  ): AsyncGenerator<Portion> {
    const { fetching, storing } = SECONDS_PER_BYTE;
    const records = table.records(this.deliveredOf(kind), (share) =>
      this.report(file.size * (fetching + share * storing)),
    );
    // One record is read ahead, so that no transaction waits for the file to be unpacked.
    let next = await records.next();
    async function* portion(size: number, last: () => LawRecord): AsyncGenerator<LawRecord> {
      yield* lead.splice(0);
      for (let rulings = 0; !next.done && rulings < size; next = await records.next()) {
        if ("ruling" in next.value) rulings++;
        yield next.value;
      }
      yield last();
    }
    try {
      while (!next.done || lead.length > 0) {
        const urgency = kind === "bge" ? "BGE" : kind === "judgments" ? "other judgments" : "other courts";
        yield { urgency, records: portion(this.portionSize, () => this.record(false)) };
        this.portionSize = Math.min(2 * this.portionSize, PORTION.largest);
      }
    } finally {
      await records.return(undefined);
    }
  }

  private deliveredOf(kind: Kind): Record<string, string> {
    this.state.delivered ??= {};
    this.state.delivered[kind] ??= {};
    return this.state.delivered[kind];
  }

  private note(field: "read" | "readOn" | "deltasUpTo", kinds: Kind[], value: string): void {
    for (const kind of kinds) this.state[field] = { ...this.state[field], [kind]: value };
  }

  private noteDay(day: string): void {
    if (day > (this.state.upTo ?? "") && day <= this.visit.today) this.state.upTo = day;
  }

  private record(isLast: boolean): LawRecord {
    const { state, visit } = this;
    const ending = isLast ? { upTo: state.upTo ?? null, checked: visit.today } : { unfinished: true };
    return { origin: visit.service.address, source: { name: "opencaselaw", state, ...ending } };
  }

  private report(secondsOfFile: number): void {
    this.visit.report(this.seconds.done + secondsOfFile, this.seconds.total);
  }
}

/** The other files may still come. */
function isOfOneFile(error: unknown): error is UserError {
  return error instanceof UserError && !(error instanceof NetworkFault && error.details.ofService);
}
