import { z } from "zod";
import { DAY_MS } from "../../law/today";
import type { LawRecord, VersionName } from "../../library/types";
import { LANGUAGES } from "../../text/types";
import { NetworkFault } from "../net/faults";
import type { NamedSource, Portion, Visit } from "../source";
import { ActFiles, ADDRESS, stampOf } from "./act-files";
import { SR_NUMBER } from "./akoma-ntoso";
import { type Catalogue, ENDPOINT, endsOf, type Version, versionsInForce, versionsSince2021 } from "./catalogue";
import { hasHistory, inOrderOfNeed, isMostCited } from "./order";

/** A guess, as Fedlex lists no sizes. */
const USUAL_BYTES = 60_000;
const CITED_BYTES = 500_000;
const USUAL_FILES = 15_700;
const SECONDS = { fetching: 0.03, storing: 0.005 };
/** The great codes come at once. Later portions are large, since each makes an editor read the library anew. */
const PORTION = { first: 8, other: 1500, history: 200 };

/**
 * By SR number and language: the day and the stamp of the version in force that was last fetched, or an empty stamp if
 * that failed. Each version of an act with a history also stands under its language and day.
 */
const State = z.record(z.string().regex(SR_NUMBER), z.record(z.string(), z.tuple([z.string(), z.string()])));
type State = z.infer<typeof State>;

/** All federal law in force, in three languages, and then the earlier and coming versions of the most cited acts. */
export const fedlex: NamedSource = {
  address: ADDRESS,
  pauseMs: 50,
  fills: { kind: "acts", seconds: USUAL_FILES * (SECONDS.fetching + SECONDS.storing) },
  async size(visit) {
    const run = new Run(visit);
    for (const language of LANGUAGES) run.add(await versionsInForce(visit.service, language, visit.today));
    const lacking = (versions: Version[]): number => versions.filter((version) => !run.files.has(version)).length;
    return USUAL_BYTES * lacking(run.wanted()) + CITED_BYTES * lacking(run.due(await run.history()));
  },
  portions: (visit) => new Run(visit).portions(),
};

class Run {
  readonly files: ActFiles;
  private readonly state: State;
  private readonly catalogue: Catalogue = { versions: [], unreadable: [] };
  private readonly handled = new Set<Version>();
  /** The versions that are not in force. */
  private readonly others = new Set<Version>();
  private readonly withdrawn: VersionName[] = [];
  /** Failed files wait for a portion with some law, because they alone must not make a library. */
  private failed: Version[] = [];
  private seconds = { done: 0, total: 0 };

  constructor(private readonly visit: Visit) {
    this.state = State.safeParse(visit.state).data ?? {};
    this.files = new ActFiles(visit, () => this.advance(SECONDS.fetching));
  }

  add({ versions, unreadable }: Catalogue): void {
    this.catalogue.versions.push(...versions);
    this.catalogue.unreadable.push(...unreadable);
  }

  wanted(): Version[] {
    const isDue = (version: Version): boolean =>
      !this.handled.has(version) && this.state[version.sr]?.[version.language]?.[1] !== stampOf(version);
    return inOrderOfNeed(this.catalogue.versions.filter(isDue), this.visit.language);
  }

  /** The other versions of the most cited acts. One that is later than the one in force must be yet to come. */
  async history(): Promise<Version[]> {
    const { service, today } = this.visit;
    const all: Version[] = [];
    for (const language of LANGUAGES) {
      const inForce = this.catalogue.versions.filter((version) => version.language === language && hasHistory(version));
      const days = new Map(inForce.map(({ sr, asOf }) => [sr, asOf]));
      const listed = await versionsSince2021(service, language, [...days.keys()]);
      all.push(...listed.filter(({ sr, asOf }) => asOf < (days.get(sr) ?? "") || asOf > today));
      this.withdrawn.push(...inForce.flatMap((version) => this.postponed(version, listed)));
    }
    for (const version of all) this.others.add(version);
    return all;
  }

  /** The newest first, in her language first. */
  due(history: Version[]): Version[] {
    const due = history.filter((version) => this.state[version.sr]?.[datedKey(version)]?.[1] !== stampOf(version));
    const rank = ({ language }: Version): number => Number(language !== this.visit.language);
    return due.sort((a, b) => rank(a) - rank(b) || b.asOf.localeCompare(a.asOf));
  }

  async *portions(): AsyncGenerator<Portion> {
    const { service, language: hers, today } = this.visit;
    this.add(await versionsInForce(service, hers, today));
    this.expect(LANGUAGES.length * this.wanted().length);
    const cited = this.wanted().filter(isMostCited);
    yield* this.bring([cited.slice(0, PORTION.first), cited.slice(PORTION.first)], "cited acts");

    // What is listed is fetched even if another list fails.
    const faults: unknown[] = [];
    for (const language of LANGUAGES.filter((each) => each !== hers)) {
      await versionsInForce(service, language, today).then(
        (catalogue) => this.add(catalogue),
        (fault) => faults.push(fault),
      );
    }
    const rest = this.wanted();
    this.expect(rest.length);
    this.visit.requireRoom(USUAL_BYTES * rest.length);
    yield* this.bring(inPortions(rest, PORTION.other), "other acts");
    if (faults.length > 0) throw faults[0];
    if (this.catalogue.versions.length === 0)
      throw new NetworkFault(
        `${service.url(ENDPOINT)} lists no act. Try again later, or update Consid.`,
        "source-data",
      );
    if (Object.keys(this.state).length === 0) throw this.files.failures.get(this.failed[0])?.fault;

    const listed = new Set(this.catalogue.versions.map(({ sr }) => sr));
    const unlisted = Object.keys(this.state).filter((sr) => !listed.has(sr));
    yield { urgency: "other acts", records: this.lastRecords(unlisted, await endsOf(service, unlisted, today)) };

    const history = this.due(await this.history());
    if (this.withdrawn.length > 0) yield { urgency: "other versions", records: this.withdrawals() };
    this.expect(history.length);
    this.visit.requireRoom(CITED_BYTES * history.length);
    yield* this.bring(inPortions(history, PORTION.history), "other versions");
    if (this.failed.length > 0) yield { urgency: "other versions", records: this.recordsOf([]) };
  }

  /** The coming versions that were fetched and are no longer listed. They would else govern on a day that was called off. */
  private postponed({ sr, language, asOf: inForce }: Version, listed: Version[]): VersionName[] {
    const days = listed.filter((version) => version.sr === sr).map(({ asOf }) => asOf);
    return Object.entries(days.length > 0 ? (this.state[sr] ?? {}) : {}).flatMap(([key, [asOf]]) =>
      key === datedKey({ language, asOf }) && asOf > inForce && !days.includes(asOf)
        ? { sr, language, asOf, abbreviation: "" }
        : [],
    );
  }

  private *withdrawals(): Generator<LawRecord> {
    for (const version of this.withdrawn) delete this.state[version.sr][datedKey(version)];
    yield { origin: "fedlex", removal: { rulings: [], acts: this.withdrawn } };
    yield* this.recordsOf([]);
  }

  /** The files are fetched ahead, however long a portion waits for its turn. */
  private async *bring(batches: Version[][], urgency: Portion["urgency"]): AsyncGenerator<Portion> {
    const { files } = this;
    let fetching = Promise.resolve();
    const fetched = batches.map((batch) => {
      fetching = fetching.then(() => files.fetch(batch, urgency === "cited acts"));
      return fetching;
    });
    for (const [at, batch] of batches.entries()) {
      await fetched[at];
      for (const version of batch) this.handled.add(version);
      this.failed.push(...batch.filter((version) => files.failures.has(version)));
      const arrived = batch.filter((version) => files.has(version));
      if (arrived.length > 0) yield { urgency, records: this.recordsOf(arrived) };
      for (const version of arrived) files.remove(version);
    }
    if (files.breakdown) throw files.breakdown.error;
  }

  private *recordsOf(arrived: Version[]): Generator<LawRecord> {
    for (const version of arrived) {
      yield { origin: originOf(version), ...this.files.read(version), inForce: !this.others.has(version) };
      this.note(version, stampOf(version));
      this.advance(SECONDS.storing);
    }
    yield* this.failures();
    yield { origin: "fedlex", source: { name: "fedlex", state: this.state, unfinished: true } };
  }

  private *failures(): Generator<LawRecord> {
    for (const version of this.failed.splice(0)) {
      const failure = this.files.failures.get(version);
      if (!failure) continue;
      this.visit.fail(originOf(version), failure.fault);
      this.note(version, "");
      yield { origin: originOf(version), skipped: `${failure.reason}; the next update asks again` };
    }
  }

  private *lastRecords(unlisted: string[], ends: Map<string, string>): Generator<LawRecord> {
    const { state, visit } = this;
    yield* this.failures();
    for (const origin of this.catalogue.unreadable)
      yield { origin, skipped: "a row of Fedlex's list that names no act's file" };
    for (const sr of unlisted) {
      const origin = `SR ${sr}`;
      const [end, newest] = [
        ends.get(sr),
        LANGUAGES.map((language) => state[sr][language]?.[0] ?? "")
          .sort()
          .at(-1) ?? "",
      ];
      // An end before the stored version is that of an earlier act with this number.
      if (end && newest <= end) {
        // Fedlex gives the first day out of force or the last day in force, and only that can be a version's own.
        yield { origin, repeal: { sr, day: newest < end ? end : dayAfter(end) } };
        delete state[sr];
      } else yield { origin, skipped: "Fedlex lists no XML of the version in force, so the earlier one stays" };
    }
    yield { origin: "fedlex", source: { name: "fedlex", state, upTo: visit.today, checked: visit.today } };
  }

  private note(version: Version, stamp: string): void {
    const { sr, language, asOf } = version;
    const keys = [...(this.others.has(version) ? [] : [language]), ...(hasHistory(version) ? [datedKey(version)] : [])];
    for (const key of keys) this.state[sr] = { ...this.state[sr], [key]: [asOf, stamp] };
  }

  private expect(files: number): void {
    this.seconds.total = this.seconds.done + files * (SECONDS.fetching + SECONDS.storing);
    this.advance(0);
  }

  private advance(seconds: number): void {
    this.seconds.done += seconds;
    this.visit.report(this.seconds.done, this.seconds.total);
  }
}

function inPortions(versions: Version[], size: number): Version[][] {
  return Array.from({ length: Math.ceil(versions.length / size) }, (_, at) =>
    versions.slice(at * size, (at + 1) * size),
  );
}

function datedKey({ language, asOf }: Pick<VersionName, "language" | "asOf">): string {
  return `${language} ${asOf}`;
}

function dayAfter(day: string): string {
  return new Date(Date.parse(day) + DAY_MS).toISOString().slice(0, 10);
}

function originOf({ sr, language }: Version): string {
  return `SR ${sr} (${language})`;
}
