import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { withoutRulingCitations } from "../citations/strip";
import type { Library } from "../library/library";
import type { Passage } from "../library/types";
import { type Address, addressOf, keyFor, TIMEOUT_SECONDS } from "./address";
import { disclosureOf, hasConsent, storeConsent } from "./consent";
import { promptOf } from "./prompt";
import type { Asking, Problem, Question, ReaderSettings, ReaderStatus, Verdict } from "./types";
import { verdictOf } from "./verdict";

const KEPT_VERDICTS = 20_000;
/** A model on this machine answers one request at a time, and the others would spend their time waiting. */
const AT_ONCE = { loopback: 1, elsewhere: 3 };
/** After so many of one problem in a row, the remaining questions would meet it too, and are not sent. */
const GIVES_UP: Partial<Record<Problem, number>> = {
  key: 1,
  address: 1,
  unreachable: 1,
  busy: 3,
  timeout: 3,
  rejected: 3,
};

/** Whether one Erwägung is for or against a sentence. The sentence's own citations would only suggest an answer. */
export function questionOn({ text, before }: { text: string; before: string }, passage: Passage): Question {
  return { sentence: withoutRulingCitations(text), before, ruling: passage.ruling, passages: [passage] };
}

/** A language model that she has set up. Only `ask` sends anything, and verdicts are kept in memory alone. */
export class Reader {
  readonly address: Address;
  private readonly verdicts = new WeakMap<Library, LRUCache<string, Verdict>>();
  private readonly closing = new AbortController();
  private pending = 0;

  /** Throws a `UserError` for an address that cannot be used. */
  constructor(
    readonly settings: ReaderSettings,
    private readonly onChange: () => void = () => {},
  ) {
    this.address = addressOf(settings);
  }

  status(): ReaderStatus {
    const { origin, model, isLoopback } = this.address;
    return { origin, model, isLoopback, pending: this.pending };
  }

  hasVerdicts(library: Library): boolean {
    return this.verdicts.has(library);
  }

  known(library: Library, question: Question): Verdict | undefined {
    return this.verdicts.get(library)?.get(keyOf(question));
  }

  /** The requests that `ask` would make, retries aside. */
  unanswered(library: Library, questions: readonly Question[]): Question[] {
    const distinct = new Map(questions.map((question) => [keyOf(question), question]));
    return [...distinct.values()].filter((question) => !this.known(library, question) && !this.withholds(question));
  }

  /** A verdict for each question. One that has a problem is not kept, so that she can ask again. */
  async ask(library: Library, questions: readonly Question[], asking: Asking): Promise<Verdict[]> {
    const open = this.unanswered(library, questions);
    const mayGo = open.length > 0 && (await this.consentTo(open, asking));
    const failed = mayGo ? await this.send(library, open, asking) : new Map<string, Problem>();
    return questions.map(
      (question) =>
        this.known(library, question) ?? {
          stance: null,
          problem: failed.get(keyOf(question)) ?? (this.withholds(question) ? "own-file" : "no-consent"),
        },
    );
  }

  /** Ends the requests in flight, and sends no other. */
  close(): void {
    this.closing.abort();
  }

  /** A ruling from her own file may name her client, and so stays on this machine. */
  private withholds({ ruling }: Question): boolean {
    return !this.address.isLoopback && ruling.url?.startsWith("file:") === true;
  }

  private async consentTo(questions: Question[], asking: Asking): Promise<boolean> {
    if (hasConsent(this.address)) return true;
    const consent = await asking.consent((locale) => disclosureOf(this.address, questions, locale));
    if (consent === "always") storeConsent(this.address);
    return consent === "always" || consent === "once";
  }

  private async send(library: Library, questions: Question[], asking: Asking): Promise<Map<string, Problem>> {
    const { address, settings } = this;
    const { connect } = await import("./messages-api");
    const line = connect(address, settings.key || keyFor(address.origin), settings.timeout ?? TIMEOUT_SECONDS.usual);
    const signal = AbortSignal.any([this.closing.signal, ...(asking.signal ? [asking.signal] : [])]);
    const failed = new Map<string, Problem>();
    const waiting = [...questions];
    let streak: { problem?: Problem; length: number } = { length: 0 };
    let hopeless: Problem | undefined;
    let done = 0;

    const answer = async (question: Question): Promise<Verdict> => {
      if (signal.aborted || !library.db.open) return { stance: null, problem: "interrupted" };
      if (hopeless) return { stance: null, problem: hopeless };
      const reply = await line.send(promptOf(question), signal);
      const { problem } = reply;
      streak = { problem, length: problem === streak.problem ? streak.length + 1 : 1 };
      if (problem && streak.length >= (GIVES_UP[problem] ?? Number.POSITIVE_INFINITY)) hopeless = problem;
      if (reply.problem) return { stance: null, problem: reply.problem };
      // An import may have closed the library meanwhile.
      return library.db.open ? verdictOf(library, question, reply.text) : { stance: null, problem: "interrupted" };
    };
    const work = async (): Promise<void> => {
      for (let question = waiting.shift(); question; question = waiting.shift()) {
        const verdict = await answer(question);
        if (verdict.problem) failed.set(keyOf(question), verdict.problem);
        else this.keep(library, question, verdict);
        asking.onProgress?.(++done, questions.length);
      }
    };
    try {
      this.count(questions.length);
      asking.onProgress?.(0, questions.length);
      await Promise.all(Array.from({ length: address.isLoopback ? AT_ONCE.loopback : AT_ONCE.elsewhere }, work));
      return failed;
    } finally {
      waiting.length = 0;
      line.close();
      this.count(-questions.length);
    }
  }

  private count(more: number): void {
    this.pending += more;
    this.onChange();
  }

  private keep(library: Library, question: Question, verdict: Verdict): void {
    const kept = this.verdicts.get(library) ?? new LRUCache<string, Verdict>({ max: KEPT_VERDICTS });
    this.verdicts.set(library, kept.set(keyOf(question), verdict));
  }
}

function keyOf({ sentence, before, ruling, passages }: Question): string {
  const all = [sentence, before, ruling.id, passages.map(({ id }) => id)];
  return createHash("sha256").update(JSON.stringify(all)).digest("base64");
}
