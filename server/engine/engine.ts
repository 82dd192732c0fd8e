import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Code } from "../checks/finding";
import { digestOf, HiddenFindings } from "../checks/hidden";
import { type ActTable, BUILT_IN_ACTS } from "../citations/acts/table";
import type { ParsedDraft, Snapshot } from "../draft/snapshot";
import { UserError } from "../errors";
import type { Context, EngineStatus, Revision } from "../features/context";
import { forOrAgainst } from "../features/for-or-against";
import { type HoverOptions, hover } from "../features/hover/hover";
import { type Choice, carryOut } from "../features/insert/choice";
import { queryFor } from "../features/support";
import { isLawUnderWay } from "../library/file/under-way";
import { LibraryWatch } from "../library/file/watch";
import type { ImportOptions, ImportSummary } from "../library/import/import";
import type { Library } from "../library/library";
import type { LibraryInfo } from "../library/types";
import { messagesAbout } from "../messages/library/filling";
import { SHIPPED_MODELS } from "../models/files";
import { Reader } from "../reader/reader";
import type { Asking, Question } from "../reader/types";
import { type LookUp, lookUp } from "../search/look-up";
import { createSearcher } from "../search/searcher";
import { Reranker } from "../search/second-stage/reranker";
import { type Timings, timings } from "../search/timings";
import type { Ranking, Searcher, SearchRequest } from "../search/types";
import { inSlices } from "../text/slices";
import type { Checked, CheckedWhole, Plan } from "./checker";
import { LookAhead, sentencesAhead } from "./look-ahead";
import { Migration } from "./migration";
import { OpenLibrary, type SearcherFactory } from "./open-library";
import { DEFAULTS, type EngineSettings } from "./settings";

export interface Listeners {
  onStatus?(status: EngineStatus): void;
  /** `check` has other findings for this draft or, without an `id`, perhaps for all. */
  onFindings?(id?: string): void;
}

interface Place {
  snapshot: Snapshot;
  offset: number;
}

/**
 * The one door to searches and checks. An editor names its drafts by an `id`, and gets each new revision of the library.
 * A command or a script stays with the library that it first opened.
 */
export class Engine {
  /** Undefined unless she has set one up. */
  reader: Reader | undefined;
  private settings: EngineSettings;
  private hidden: HiddenFindings;
  private readonly open: OpenLibrary;
  private watch: LibraryWatch | undefined;
  private migration: Migration | undefined;
  /** Each revision has an object of its own. Undefined before the first look. */
  private seen: LibraryInfo | null | undefined;
  private readonly lookAhead = new LookAhead<Place>((id, place, signal) => {
    // A failing model shows in the status. Whoever asks for the draft next meets any other fault, and reports it.
    this.workAhead(id, place, signal).catch(() => {});
  });

  constructor(
    settings: Pick<EngineSettings, "folder"> & Partial<EngineSettings>,
    /** Stand in for the models. No library is migrated for them. */
    private readonly searchers?: SearcherFactory,
    private readonly listeners: Listeners = {},
  ) {
    this.settings = { ...DEFAULTS, ...settings };
    this.hidden = new HiddenFindings(settings.folder);
    this.open = new OpenLibrary(this.settings, searchers ?? createSearcher, () => this.changed());
    this.useReader();
  }

  /** From now on it also follows what other processes write to the library, and migrates one of an earlier release. */
  configure(settings: EngineSettings): void {
    const { folder } = settings;
    this.settings = settings;
    this.open.use(settings);
    this.useReader();
    if (this.hidden.folder !== folder) this.hidden = new HiddenFindings(folder);
    if (this.watch?.folder !== folder) {
      this.watch?.close();
      this.watch = new LibraryWatch(folder, () => this.open.current());
      this.migration?.close();
      this.migration = this.searchers ? undefined : new Migration(folder, () => this.migrated());
      this.migration?.follow(this.open.revision?.library);
    }
    this.redo();
  }

  /** Looks at the library's folder again. */
  status(): EngineStatus {
    this.open.current();
    return this.knownStatus();
  }

  libraryChanged(): void {
    this.open.current();
    this.redo();
  }

  /** Whether an import or a download is at work on the library, in whichever process. */
  isLawUnderWay(): boolean {
    return isLawUnderWay(this.settings.folder);
  }

  /** Throws a `UserError` where there is none. */
  get library(): Library {
    return this.open.held().library;
  }

  get timings(): Timings {
    return timings;
  }

  /** After this, `contextAt` has nothing long to do for a draft's latest version. */
  async prepare(snapshot: Snapshot): Promise<void> {
    if (snapshot.tooLarge) return;
    let acts = this.actsOf(this.open.current());
    // A download may bring further acts meanwhile.
    for (let prepared = false; !prepared; ) {
      await snapshot.prepare(acts);
      const before = acts;
      acts = this.actsOf(this.open.current());
      prepared = acts === before;
    }
  }

  /** Null for a draft that is too large to read. */
  contextAt(snapshot: Snapshot, offset: number): Context | null {
    if (snapshot.tooLarge) return null;
    const revision = this.open.current();
    const draft = snapshot.parse(this.actsOf(revision));
    const sentence = draft.sentenceAt(offset);
    const language = draft.languageOf(sentence);
    const locale = this.settings.locale ?? draft.languageOf();
    return {
      draft,
      offset,
      sentence,
      language,
      locale,
      say: messagesAbout(revision?.info, locale),
      revision,
      preferences: this.settings,
      status: this.knownStatus(),
      reader: this.reader,
    };
  }

  /** The hover for the citation at this place. */
  explain(context: Context, options?: HoverOptions): ReturnType<typeof hover> {
    return hover(context, options);
  }

  /** Asks the reader about the sentence's citations and results. Hovers and findings then show its verdicts. */
  forOrAgainst(context: Context, asking: Asking): ReturnType<typeof forOrAgainst> {
    const { draft, sentence } = context;
    const cited = sentence && this.open.revision?.checker.questions(draft, sentence.citations);
    return forOrAgainst(context, cited ?? [], asking).finally(() => this.listeners.onFindings?.());
  }

  /** What `checkWhole` would ask a reader. */
  questionsOn(draft: ParsedDraft, plan: Pick<Plan, "off" | "hides">): Question[] {
    const off = [...(plan.hides ? this.hidden.read().off : []), ...plan.off];
    return off.includes("contradicted") ? [] : this.open.held().checker.questions(draft);
  }

  /** The insertions that carry out her choice, or why there are none. */
  insert({ revision, draft }: Context, choice: Choice): ReturnType<typeof carryOut> {
    return carryOut(revision?.library, draft, choice);
  }

  /** Undefined unless the text is nothing but a ruling's citation. */
  lookUp(text: string): LookUp | undefined {
    return lookUp(this.library, text);
  }

  /** Waits for the ranking however long it takes, and throws where it fails. */
  async search(request: SearchRequest): Promise<Ranking> {
    const outcome = await this.open.held().queue.ask(request);
    if (outcome.state === "failed") throw new UserError(outcome.message, outcome.code, outcome.subject);
    if (outcome.state === "provisional") throw new Error("The library was closed.");
    return outcome;
  }

  /** For judging single pairs, and for measuring. It resolves once no search is left that the user waits for. */
  searcher(): Promise<Searcher> {
    return this.open.held().queue.whenFree();
  }

  /**
   * The findings of a draft that is being written; it never runs a model. Undefined where there is nothing to check
   * (no library, no citation, or a text of the library), and once they cease to be wanted.
   */
  async check(snapshot: Snapshot, isWanted: () => boolean): Promise<Checked | undefined> {
    if (snapshot.about || snapshot.tooLarge) return undefined;
    await this.prepare(snapshot);
    const revision = isWanted() ? this.open.current() : null;
    if (!revision) return undefined;
    const draft = snapshot.parse(this.actsOf(revision));
    if (draft.citations.length === 0 && !draft.reading.draft.unread?.length) return undefined;
    const { off, dismissed } = this.hidden.read();
    const steps = revision.checker.known(draft, this.checkOptions(off), this.reader);
    const isCurrent = (): boolean => isWanted() && revision.library.db.open;
    const findings = await inSlices(steps, isCurrent, () => revision.queue.turnBehind());
    if (!findings) return this.check(snapshot, isWanted);
    return {
      draft,
      locale: this.settings.locale ?? draft.languageOf(),
      findings,
      off,
      keyOf: (finding) => digestOf(draft, finding),
      isDismissed: (finding) => dismissed.size > 0 && dismissed.has(digestOf(draft, finding)),
    };
  }

  /** Checks a draft to its end. */
  checkWhole(draft: ParsedDraft, plan: Plan): Promise<CheckedWhole> {
    return this.open.held().checker.whole(draft, this.hidden, plan);
  }

  /** Hides a code or a finding, or shows it again. Where that cannot be saved it throws, and holds until the engine ends. */
  hide(key: string, hidden: boolean): void {
    try {
      this.hidden.set(key, hidden);
    } finally {
      this.redo();
    }
  }

  /** Adds the rulings and acts in `paths`, all of them or none. */
  async addLaw(paths: readonly string[], options: ImportOptions = {}): Promise<ImportSummary> {
    const { folder, models } = this.settings;
    // An editor's server never imports, and need not load the readers.
    return (await import("./add-law")).addLaw(folder, paths, { ...options, models });
  }

  /** Throws where the GPU that was named fails, even if nothing has needed it so far. */
  async confirmDevice(): Promise<void> {
    const { device, models = SHIPPED_MODELS } = this.settings;
    const state = this.open.status().device;
    if (device === "auto" || device === "cpu" || state?.state === "ready") return;
    if (state?.state === "failed") throw new UserError(state.message, state.code);
    const { model } = new Reranker(join(models, "reranker"), device);
    await model.warmUp().finally(() => model.close());
  }

  /** The draft was opened or changed. Its background work stops until the user rests. */
  edited(id: string, snapshot: Snapshot, offset: number): void {
    this.open.revision?.queue.withdraw(id);
    this.lookAhead.moveTo(id, { snapshot, offset });
  }

  /** She has chosen another day for the draft. */
  dayChanged(id: string, snapshot: Snapshot): void {
    this.edited(id, snapshot, 0);
    this.listeners.onFindings?.(id);
  }

  visited(id: string, snapshot: Snapshot, offset: number): void {
    this.lookAhead.moveTo(id, { snapshot, offset });
  }

  closed(id: string): void {
    this.lookAhead.forget(id);
    this.open.revision?.queue.withdraw(id);
  }

  close(): void {
    this.reader?.close();
    this.watch?.close();
    this.migration?.close();
    this.lookAhead.close();
    this.open.close();
  }

  private actsOf(revision: Revision | null): ActTable {
    return (revision?.acts ?? BUILT_IN_ACTS).inCanton(this.settings.canton || undefined, "usual");
  }

  private knownStatus(): EngineStatus {
    return { ...this.open.status(), migration: this.migration?.state, reader: this.reader?.status() };
  }

  private useReader(): void {
    const { reader } = this.settings;
    if (isDeepStrictEqual(reader, this.reader?.settings)) return;
    this.reader?.close();
    this.reader = reader && new Reader(reader, () => this.changed());
  }

  private changed(): void {
    const { info = null, library } = this.open.revision ?? {};
    const earlier = this.seen;
    this.seen = info;
    if (earlier !== info) this.migration?.follow(library);
    // Whichever request has come upon a new revision, all drafts follow.
    if (earlier !== info && earlier !== undefined) this.redo();
    this.listeners.onStatus?.(this.knownStatus());
  }

  /** The migration has come further, or has ended. */
  private migrated(): void {
    const wasHeld = this.migration?.state?.holdsSearch;
    this.migration?.follow(this.open.current()?.library);
    if (wasHeld && !this.migration?.state?.holdsSearch) this.redo();
    this.changed();
  }

  private redo(): void {
    this.lookAhead.repeat();
    this.listeners.onFindings?.();
  }

  private checkOptions(off = this.hidden.read().off): { locale: EngineSettings["locale"]; off: Code[] } {
    return { locale: this.settings.locale, off: [...off, ...(this.settings.checksOff ?? [])] };
  }

  /** Searches the sentences around her place, and runs the checks that need the models. */
  private async workAhead(id: string, { snapshot, offset }: Place, signal: AbortSignal): Promise<void> {
    const { searchAhead, results, threshold } = this.settings;
    if (searchAhead) await this.prepare(snapshot);
    if (signal.aborted) return;
    const revision = searchAhead && !snapshot.tooLarge && !snapshot.about ? this.open.current() : null;
    if (!revision || revision.info.rulings === 0 || this.migration?.state?.holdsSearch)
      return this.open.revision?.queue.plan(id, []);
    const draft = snapshot.parse(this.actsOf(revision));
    const queries = sentencesAhead(draft, offset).map((sentence) => queryFor(draft, sentence, results, threshold));
    revision.queue.plan(id, queries);
    const onFound = (): void => this.listeners.onFindings?.(id);
    await revision.checker.complete(draft, { ...this.checkOptions(), offset, onFound }, signal);
  }
}
