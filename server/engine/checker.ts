import { type CheckOptions, checkInSteps, inOrder } from "../checks/check";
import type { Code, Finding } from "../checks/finding";
import { type HiddenFindings, withoutDismissed } from "../checks/hidden";
import { comparisonsIn, contradicted } from "../checks/rulings/contradicted";
import type { SlowChecker, SlowOptions } from "../checks/slow";
import { omittedAuthority, openPoints } from "../checks/support/omitted";
import type { ParsedDraft } from "../draft/snapshot";
import { type Failure, failureOf } from "../errors";
import { ownHolding } from "../features/holding";
import type { Citation } from "../law/types";
import type { Library } from "../library/library";
import { nameOf } from "../reader/consent";
import type { Reader } from "../reader/reader";
import type { Asking, Question, Verdict } from "../reader/types";
import { finish, type Steps, shared } from "../text/steps";
import type { Locale } from "../text/types";
import { voicesFailure } from "../voices/voices";
import type { SearchQueue } from "./search-queue";

export { HIDDEN_KEY } from "../checks/hidden";
export { CODES, checkName } from "../checks/list";

const VOICE: Code = "not-the-courts-view";
const OMITTED: Code = "authority-omitted";

/** What is known so far of a draft that is being written. */
export interface Checked {
  draft: ParsedDraft;
  locale: Locale;
  /** The dismissed ones too. */
  findings: Finding[];
  /** The codes that she has hidden. */
  off: Code[];
  /** By which a finding is hidden. */
  keyOf(finding: Finding): string;
  isDismissed(finding: Finding): boolean;
}

export interface Plan {
  locale: Locale | null;
  off: readonly Code[];
  /** Whether what she has hidden in an editor is left out. */
  hides: boolean;
  /** Whether the checks that need the models run, and whether their failure is thrown. */
  models: "no" | "try" | "must";
  /** Whether the text's points are searched for `authority-omitted`. */
  searches?: boolean;
  onProgress?(done: number, total: number): void;
  /** For `contradicted`. */
  reading?: { reader: Reader; asking: Asking };
}

/** A check that did not run, or whose findings were left out. */
export interface Gap {
  code: Code;
  /** Turned off by `--off` or in an editor, spared in a long draft, failed, or left without the reader's verdict. */
  why: "flag" | "editor" | "length" | "failure" | "reader";
  /** The citations on which it found something or, for a check that needs the models, might have. */
  citations: Set<Citation | undefined>;
  failure?: Failure;
  /** They say why the reader has not judged these citations. */
  verdicts?: Verdict[];
}

export interface CheckedWhole {
  findings: Finding[];
  gaps: Gap[];
  /** What she has hidden in an editor: the codes that ran all the same, and how many findings of this draft. */
  hidden: { off: Code[]; dismissed: number };
  /** Undefined unless a reader was asked. */
  read?: { reader: string; verdicts: Map<Citation, Verdict> };
}

/** The checks of one revision of the library, and what they have found. */
export class Checker {
  /** An editor asks for code actions at every move of the cursor. */
  private readonly quick = new WeakMap<ParsedDraft, { key: string; findings: () => Steps<Finding[]> }>();

  constructor(
    private readonly library: Library,
    private readonly queue: SearchQueue,
    private readonly slow: SlowChecker,
  ) {}

  /** The quick checks' findings, and those of the slow ones and of the reader so far. */
  *known(draft: ParsedDraft, options: CheckOptions, reader?: Reader): Steps<Finding[]> {
    const key = JSON.stringify(options);
    let quick = this.quick.get(draft);
    if (quick?.key !== key) {
      quick = { key, findings: shared(() => checkInSteps(draft, this.library, options)) };
      this.quick.set(draft, quick);
    }
    const { library } = this;
    const isRead = reader?.hasVerdicts(library) && !options.off?.includes("contradicted");
    const comparisons = isRead ? yield* comparisonsIn(draft, library, options.locale ?? null) : [];
    return inOrder([
      ...(yield* quick.findings()),
      ...(yield* this.slow.knownInSteps(draft, options)),
      ...comparisons.flatMap((each) => contradicted(each, reader?.known(library, each.question))),
    ]);
  }

  /** What a reader is asked about a draft's citations, or about some. */
  questions(draft: ParsedDraft, only?: readonly Citation[]): Question[] {
    return finish(comparisonsIn(draft, this.library, null))
      .filter(({ occurrence }) => only?.includes(occurrence.citation) ?? true)
      .map(({ question }) => question);
  }

  /** Runs the slow checks, behind the searches that she waits for. */
  complete(draft: ParsedDraft, options: SlowOptions, signal?: AbortSignal): Promise<void> {
    return this.slow.complete(draft, { searcher: () => this.queue.whenFree(), signal }, options);
  }

  /** Checks a draft to its end, and accounts for every check that it does not carry through. */
  async whole(draft: ParsedDraft, hiddenFindings: HiddenFindings, plan: Plan): Promise<CheckedWhole> {
    const { locale, hides, models, onProgress } = plan;
    const hidden = hiddenFindings.read();
    const off = [...(hides ? hidden.off : []), ...plan.off];
    // First, so that she is not asked for her consent after minutes of work.
    const read = plan.reading && !off.includes("contradicted") ? await this.read(draft, plan.reading) : undefined;
    let failure: Failure | undefined;
    const withModels = async <T>(work: () => Promise<T>): Promise<T | undefined> => {
      try {
        return models === "no" || failure ? undefined : await work();
      } catch (error) {
        if (models === "must") throw error;
        failure = failureOf(error);
      }
    };
    await withModels(() => this.complete(draft, { locale, off, onProgress }));
    const all = finish(this.known(draft, { locale }, plan.reading?.reader));
    const points = plan.searches && !off.includes(OMITTED) ? openPoints(draft, this.library, all) : [];
    const tools = { searcher: () => this.queue.whenFree(), locale, holdingOf: ownHolding };
    const omitted =
      points.length > 0 ? await withModels(() => omittedAuthority(draft, this.library, points, tools)) : [];
    const gaps = new Map<Code, Gap>(
      off.map((code) => [code, { code, why: plan.off.includes(code) ? "flag" : "editor", citations: new Set() }]),
    );
    for (const { code, citation } of [
      ...all.filter(({ code }) => off.includes(code)),
      ...this.slow.unfinished(draft, { locale }),
    ]) {
      const gap = gaps.get(code) ?? { code, why: failure ? "failure" : "length", citations: new Set(), failure };
      gaps.set(code, gap);
      gap.citations.add(citation);
    }
    if (!omitted)
      gaps.set(OMITTED, { code: OMITTED, why: failure ? "failure" : "length", citations: new Set(), failure });
    const unvoiced = draft.citations.filter(({ kind }) => kind === "ruling");
    const damage = unvoiced.length > 0 && !gaps.has(VOICE) && voicesFailure();
    if (damage) gaps.set(VOICE, { code: VOICE, why: "failure", citations: new Set(unvoiced), failure: damage });
    const unread = new Map([...(read?.verdicts ?? [])].filter(([, { problem }]) => problem));
    if (unread.size > 0) {
      const [citations, verdicts] = [new Set(unread.keys()), [...unread.values()]];
      gaps.set("contradicted", { code: "contradicted", why: "reader", citations, verdicts });
    }
    const findings = inOrder([...all, ...(omitted ?? [])]).filter(({ code }) => !off.includes(code));
    const undismissed = withoutDismissed(draft, findings, hidden.dismissed);
    return {
      findings: hides ? undismissed : findings,
      gaps: [...gaps.values()],
      hidden: { off: hidden.off.filter((code) => !gaps.has(code)), dismissed: findings.length - undismissed.length },
      read,
    };
  }

  private async read(draft: ParsedDraft, { reader, asking }: Required<Plan>["reading"]): Promise<CheckedWhole["read"]> {
    const comparisons = finish(comparisonsIn(draft, this.library, null));
    const questions = comparisons.map(({ question }) => question);
    const answers = await reader.ask(this.library, questions, asking);
    const verdicts = new Map(comparisons.map(({ occurrence }, at) => [occurrence.citation, answers[at]]));
    return { reader: nameOf(reader.address), verdicts };
  }
}
