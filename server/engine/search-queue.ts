import { LRUCache } from "lru-cache";
import { type Failure, failureOf } from "../errors";
import { timed } from "../search/timings";
import type { Outcome, Ranking, Search, Searcher, Searches, SearchRequest } from "../search/types";
import { NEAREST, REAL_CHANCE } from "../search/types";
import { answered, nextTurn } from "../text/slices";
import { REACH } from "./look-ahead";

export const CACHE_SIZE = 200;
/** Small enough that planned work never pushes its own results out of the cache. */
const MAX_PLANNED = 60;
/** A search holds all its candidates, so only those around her place are kept. */
export const KEPT_SEARCHES = REACH + 8;
/** Longer than nearly any search. One that waits for a model to load must not keep her findings back. */
export const HEAD_START_MS = 200;

interface Job {
  query: SearchRequest;
  ranking?: Ranking;
  failure?: Failure;
  waiters: Set<() => void>;
}

/**
 * Runs one search at a time: the latest that the user asked for, else the next that is planned.
 * A queue and its cache belong to one revision of the library.
 */
export class SearchQueue implements Searches {
  private readonly jobs = new LRUCache<string, Job>({ max: CACHE_SIZE });
  /** With what they have judged: an interrupted ranking goes on from there, and so does the side view's after a hover. */
  private readonly searches = new LRUCache<string, Search>({ max: KEPT_SEARCHES });
  private asked: Job[] = [];
  private planned: { owner: string; job: Job }[] = [];
  private running: { job: Job; abort: AbortController } | undefined;
  /** Made for the first search, so that a damaged model fails that search and nothing else. */
  private searcher: Searcher | undefined;
  private isWarm = false;
  private isClosed = false;
  /** Those who wait in `whenFree`. */
  private readonly sleepers: (() => void)[] = [];
  private headStart: Promise<void> | undefined;

  constructor(
    private readonly createSearcher: () => Searcher,
    private readonly onChange: () => void,
  ) {}

  get pending(): number {
    return new Set(this.open()).size;
  }

  cached(query: SearchRequest): Ranking | undefined {
    return this.jobs.peek(jobKey(query))?.ranking;
  }

  async ask(
    query: SearchRequest,
    { patience, signal }: { patience?: number; signal?: AbortSignal } = {},
  ): Promise<Outcome> {
    const job = this.jobFor(query);
    if (job.ranking || signal?.aborted) return this.outcomeOf(job);
    job.failure = undefined;
    this.asked = [job, ...this.asked.filter((other) => other !== job && other.waiters.size > 0)];
    const released = new Promise<void>((resolve) => {
      const release = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", release);
        job.waiters.delete(release);
        resolve();
      };
      const timer = patience === undefined ? undefined : setTimeout(release, patience);
      signal?.addEventListener("abort", release);
      job.waiters.add(release);
      this.advance();
    });
    this.headStart = new Promise((resolve) => {
      const timer = setTimeout(resolve, HEAD_START_MS);
      void released.then(() => {
        clearTimeout(timer);
        return answered().then(resolve);
      });
    });
    await released;
    return this.outcomeOf(job);
  }

  /** A turn of the event loop for work that can wait a moment, behind the search that she has just asked for. */
  async turnBehind(): Promise<void> {
    await this.headStart;
    await nextTurn();
  }

  /** The searcher, for background work of another kind, once no search is left that the user asked for. */
  async whenFree(): Promise<Searcher> {
    // Also a turn of the event loop, so that a long row of such work lets requests in.
    await nextTurn();
    while (this.asked.some(isOpen)) await new Promise<void>((wake) => this.sleepers.push(wake));
    if (this.isClosed) throw new Error("The library was closed.");
    return this.started();
  }

  /** Replaces the background work of one draft, and puts it before that of the others. */
  plan(owner: string, queries: SearchRequest[]): void {
    const own = queries.map((query) => ({ owner, job: this.jobFor(query) }));
    const others = this.planned.filter((entry) => entry.owner !== owner);
    this.planned = [...own, ...others].filter(({ job }) => isOpen(job)).slice(0, MAX_PLANNED);
    this.advance();
  }

  /** Drops a draft's background work, and every search for which nobody waits any more. */
  withdraw(owner: string): void {
    this.asked = this.asked.filter(({ waiters }) => waiters.size > 0);
    this.plan(owner, []);
  }

  /** The searcher stays open: its models serve the next revision too. */
  close(): void {
    this.isClosed = true;
    const waiting = this.asked;
    this.asked = [];
    this.planned = [];
    this.running?.abort.abort();
    // Their provisional hits would be read from a library that is closed.
    this.searches.clear();
    for (const job of waiting) releaseAll(job);
    for (const wake of this.sleepers.splice(0)) wake();
  }

  private open(): Job[] {
    return [...this.asked, ...this.planned.map(({ job }) => job)].filter(isOpen);
  }

  private jobFor(query: SearchRequest): Job {
    const job = this.jobs.get(jobKey(query)) ?? { query, waiters: new Set() };
    this.jobs.set(jobKey(query), job);
    return job;
  }

  private advance(): void {
    const [next] = this.open();
    if (this.running && this.running.job !== next) this.running.abort.abort();
    if (!this.running && next) {
      const abort = new AbortController();
      this.running = { job: next, abort };
      void this.run(next, abort.signal).then(() => {
        this.running = undefined;
        this.advance();
      });
    }
    for (const wake of this.sleepers.splice(0)) wake();
    this.onChange();
  }

  private started(): Searcher {
    this.searcher ??= this.createSearcher();
    return this.searcher;
  }

  private outcomeOf({ query, ranking, failure }: Job): Outcome {
    if (ranking) return { state: "ranked", ...ranking };
    const hits = this.searches.get(searchKey(query))?.provisional(query.depth) ?? [];
    return failure === undefined ? { state: "provisional", hits } : { state: "failed", hits, ...failure };
  }

  private async run(job: Job, signal: AbortSignal): Promise<void> {
    const { text, threshold, ...options } = job.query;
    try {
      const searcher = this.started();
      if (!this.isWarm) searcher.warmUp();
      this.isWarm = true;
      const key = searchKey(job.query);
      const search =
        this.searches.get(key) ?? (await timed("first", () => searcher.search(text, { ...options, signal })));
      if (!this.isClosed) this.searches.set(key, search);
      if (signal.aborted) return;
      const { defaultThreshold } = searcher;
      const wanted =
        threshold === undefined ? undefined : { limit: options.depth, threshold: threshold ?? defaultThreshold };
      const results = await timed("reranking", () => search.rank(signal, wanted));
      const nearest =
        wanted && wanted.threshold > REAL_CHANCE && results.length === 0
          ? await timed("reranking", () => search.rank(signal, { limit: NEAREST, threshold: REAL_CHANCE }))
          : undefined;
      job.ranking = { results, nearest, language: search.language, defaultThreshold };
    } catch (error) {
      if (signal.aborted) return;
      job.failure = failureOf(error);
      // What failed once would fail for each of them.
      this.planned = [];
    }
    releaseAll(job);
  }
}

function searchKey({ text, before, language, canton, depth, filter }: SearchRequest): string {
  return JSON.stringify([language, canton, depth, filter, before, text]);
}

function jobKey(query: SearchRequest): string {
  return `${query.threshold} ${searchKey(query)}`;
}

function isOpen(job: Job): boolean {
  return job.ranking === undefined && job.failure === undefined;
}

function releaseAll(job: Job): void {
  for (const release of [...job.waiters]) release();
}
