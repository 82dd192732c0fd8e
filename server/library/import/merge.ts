import { compareConsiderations } from "../../law/numbering";
import { mergeDockets, SUPREME_COURT } from "../../law/ruling-id";
import { type Breaks, endsInSentence, isPastBreak, NO_BREAKS } from "../cut-off";
import type { RulingRecord } from "../types";
import { shareIn, wordRuns } from "./overlap";

/** From this share on, a text counts as standing in another. */
const CONTAINED = 0.5;
/** Two orders in one case share their formulas, so it takes more to be the same decision. */
const SAME_DECISION = 0.9;
/** All that a BGE prints of an Erwägung that it leaves out: `(...)`, `(Eintreten)`. */
const PLACEHOLDER = /^[\s.…]*(?:[([][^()[\]]{0,80}[)\]][\s.…]*)?$/;

/** `excerpted` says that the wording is the BGE's, which may be abridged, and not the judgment's. */
export type Consideration = RulingRecord["considerations"][number] & { excerpted: boolean };

/** A ruling as one or several records tell it. Each checksum is that of the last record of its kind. */
export interface MergedRuling extends Omit<RulingRecord, "considerations" | "cutOff"> {
  considerations: Consideration[];
  excerptChecksum: string | null;
  judgmentChecksum: string | null;
  breaks: Breaks;
}

/** A record is the BGE's excerpt if it holds nothing but what the BGE prints. Any other has the judgment's wording. */
export function asMerged({ cutOff, ...record }: RulingRecord, checksum: string): MergedRuling {
  const excerpted = record.bge !== null && record.considerations.every(({ published }) => published);
  const last = record.considerations.at(-1);
  const breaksIn = last && (cutOff ?? endsInSentence(last.text)) ? last.number : null;
  return {
    ...record,
    breaks: { ...NO_BREAKS, [excerpted ? "excerpt" : "judgment"]: breaksIn },
    considerations: record.considerations.map((consideration) => ({ ...consideration, excerpted })),
    excerptChecksum: excerpted ? checksum : null,
    judgmentChecksum: excerpted ? null : checksum,
  };
}

/** Two tellings of one ruling as one. The later one corrects the earlier, but what it lacks is not lost. */
export function merge(earlier: MergedRuling, later: MergedRuling): MergedRuling {
  // A BGE's link shows its pages, while the date in its head is only copied from the judgment.
  const [linked, unlinked] = earlier.bge !== null && later.bge === null ? [earlier, later] : [later, earlier];
  const [dated, undated] = later.judgmentChecksum || !earlier.judgmentChecksum ? [later, earlier] : [earlier, later];
  const breaks = {
    excerpt: (later.excerptChecksum ? later : earlier).breaks.excerpt,
    judgment: (later.judgmentChecksum ? later : earlier).breaks.judgment,
  };
  return {
    court: later.court,
    bge: later.bge ?? earlier.bge,
    ...mergeDockets(earlier, later),
    date: dated.date ?? undated.date,
    language: dated.language,
    url: linked.url ?? unlinked.url,
    regeste: { ...unlinked.regeste, ...linked.regeste },
    considerations: mergeConsiderations(earlier, later, breaks),
    breaks,
    excerptChecksum: later.excerptChecksum ?? earlier.excerptChecksum,
    judgmentChecksum: later.judgmentChecksum ?? earlier.judgmentChecksum,
  };
}

/** Whether two rulings with one docket number are one decision, and not an interim order and the judgment. */
export function isSameDecision(a: RulingRecord, b: RulingRecord): boolean {
  // Sources get dates wrong, so the wording has the last word.
  return a.date === null || b.date === null || a.date === b.date || hasSameWording(a, b);
}

/** The other courts give one number to a judgment and an order of the same day, and two of a canton may share one. */
export function isOtherDecision(a: RulingRecord, b: RulingRecord): boolean {
  if (a.court === SUPREME_COURT || (a.url !== null && a.url === b.url && a.date === b.date)) return false;
  const [left, right] = [wordRuns(a.considerations), wordRuns(b.considerations)];
  return Math.max(shareIn(left, right), shareIn(right, left)) < CONTAINED;
}

export function hasSameWording(a: RulingRecord, b: RulingRecord): boolean {
  const [left, right] = [wordRuns(a.considerations), wordRuns(b.considerations)];
  if (a.bge === null && b.bge === null) return Math.min(shareIn(left, right), shareIn(right, left)) >= SAME_DECISION;
  return (a.bge === null ? shareIn(right, left) : shareIn(left, right)) >= CONTAINED;
}

function mergeConsiderations(earlier: MergedRuling, later: MergedRuling, breaks: Breaks): Consideration[] {
  const isBge = earlier.bge !== null || later.bge !== null;
  // A judgment's flags say nothing of the BGE that prints it.
  const [stored, incoming] = [earlier, later].map(({ bge, considerations }) =>
    isBge && bge === null ? considerations.map((each) => ({ ...each, published: null, pages: null })) : considerations,
  );
  const unmatched = new Map(stored.map((each) => [each.number, each]));
  const merged = incoming.map((each) => {
    const before = unmatched.get(each.number);
    unmatched.delete(each.number);
    return before ? mergeOne(before, each, breaks) : each;
  });
  const kept = withoutRenumbered([...unmatched.values()], incoming, new Set(stored.map(({ number }) => number)));
  const all = [...merged, ...kept];
  if (kept.length > 0 && merged.length > 0) all.sort((a, b) => compareConsiderations(a.number, b.number));
  return earlier.excerptChecksum || later.excerptChecksum ? withUnprinted(all, [...stored, ...incoming], breaks) : all;
}

function mergeOne(earlier: Consideration, later: Consideration, breaks: Breaks): Consideration {
  const published = later.published ?? earlier.published;
  const pages = published === false ? null : (later.pages ?? earlier.pages);
  if (earlier.excerpted === later.excerpted) return { ...later, published, pages };
  const [printed, full] = later.excerpted ? [later, earlier] : [earlier, later];
  if (printed.number === breaks.excerpt && full.text.length > printed.text.length)
    return { ...full, published: true, pages: null };
  if (PLACEHOLDER.test(printed.text) && !PLACEHOLDER.test(full.text)) return { ...full, published: false, pages: null };
  const [printedRuns, fullRuns] = [wordRuns([printed]), wordRuns([full])];
  const isAbridged = printedRuns.size < fullRuns.size && shareIn(printedRuns, fullRuns) >= CONTAINED;
  return { ...(isAbridged ? full : printed), published: true, pages: printed.pages ?? full.pages };
}

/** An Erwägung whose text comes again under new numbers was split wrongly before, and would stand twice. */
function withoutRenumbered(left: Consideration[], incoming: Consideration[], known: Set<string>): Consideration[] {
  const renumbered = wordRuns(incoming.filter(({ number }) => !known.has(number)));
  return left.filter(
    (each) => each.excerpted !== incoming[0]?.excerpted || shareIn(wordRuns([each]), renumbered) < SAME_DECISION,
  );
}

/** What the BGE lacks is not printed. Where it has the words under another number, or breaks off, that stays unknown. */
function withUnprinted(all: Consideration[], tellings: Consideration[], breaks: Breaks): Consideration[] {
  const printed = wordRuns(tellings.filter(({ published }) => published));
  if (printed.size === 0) return all;
  return all.map((each) =>
    each.published === null &&
    !isPastBreak(each.number, breaks.excerpt) &&
    shareIn(wordRuns([each]), printed) < CONTAINED
      ? { ...each, published: false }
      : each,
  );
}
