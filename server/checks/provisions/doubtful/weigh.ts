// Whether the words of a sentence are another provision's rather than the cited one's.

import type { Provision } from "../../../law/types";
import { termsOf } from "../../../library/index/terms";
import type { Library } from "../../../library/library";
import type { Language } from "../../../text/types";
import { isNear, otherArticles, otherParts, type Rival, type Subject, subjectOf } from "./rivals";
import { type Usage, usageOf } from "./usage";
import { type Words, weightOf } from "./words";

export interface Doubt extends Rival {
  /** So many words speak for the other that a slip is likelier than not. */
  isStrong: boolean;
}

type Terms = (readonly [term: string, weight: number])[];

/** `… Fluchtgefahr (lit. a), Kollusionsgefahr (lit. b)` */
const NAMES_PARTS = /(?<!\p{L})(?:lit|let|lett|Bst)\. ?[a-z](?!\p{L})/u;
const SHORTEST_STEM = 5;
const TELLING = 1.2;
/** An article whose wording has this share of her sentence is not mistaken as a whole. */
const FITTING = 0.45;
/**
 * The lead is the weight of her words that only the other provision has, less twice that of those which speak for the
 * cited one. These leads and shares of her clause were chosen on rulings of Basel-Stadt.
 */
const DOUBT = { act: 3, article: 4.5, part: 3.5, share: 0.2 };
const STRONG = { act: 6, article: 9, part: 12, share: 0.5 };
/** A term that so many of the rulings use when they cite a provision is its name, as "Fluchtgefahr" is. It needs little more. */
const CATCHWORD = { rulings: 2, share: 0.3, lead: 1.4, ofClause: 0.15 };
/** The rulings are read only for a rival whose wording has so much, since that takes milliseconds. */
const WORTH_READING = 1.5;

/** The near provision that fits her words clearly better, if there is one. */
export function doubtOn(library: Library, provision: Provision, words: Words, language: Language): Doubt | undefined {
  const whole = subjectOf(library, { ...provision, subdivisions: [] }, language);
  if (!whole) return undefined;
  const weight = (term: string): number => weightOf(library, term, language);
  const [clause, sentence, previous] = [words.clause, words.sentence, words.previous].map(
    (text): Terms =>
      [...new Set(termsOf(text))].map((term) => [term, weight(term)] as const).filter(([, each]) => each > 0),
  );
  const sum = (terms: Terms, share: (term: string) => number): number =>
    terms.reduce((total, [term, each]) => total + each * Math.max(0, share(term)), 0);
  const usages = new Map<Subject, Usage>();
  const used = (subject: Subject, term: string, fewest: number): number => {
    if (!usages.has(subject)) usages.set(subject, usageOf(library, subject.provision, language));
    const { rulings, terms } = usages.get(subject) as Usage;
    const count = terms.get(term) ?? 0;
    return count >= fewest ? Math.min(1, (3 * count) / (rulings + 2)) : 0;
  };
  /** German joins its words: "Fluchtgefahr" is about "Flucht", as far as that word tells anything. */
  const worded = ({ terms }: Subject, term: string): number => {
    if (terms.has(term)) return 1;
    const stems =
      term.length > SHORTEST_STEM
        ? [...terms].filter(
            (each) => each.length > SHORTEST_STEM && (term.includes(each) || each.slice(0, -1) === term),
          )
        : [];
    return Math.min(0.8, Math.max(0, ...stems.map(weight)) / weight(term));
  };
  const companions = words.others.flatMap(
    ({ provision: each }) =>
      subjectOf(library, each, language) ?? subjectOf(library, { ...each, subdivisions: [] }, language) ?? [],
  );
  const open = clause.filter(([term]) => !companions.some((each) => touches(each, term)));
  const total = sum(clause, () => 1);
  const isFitting = sum(clause, (term) => Number(whole.terms.has(term))) >= FITTING * total;
  const rivals = [
    ...(isFitting ? [] : otherArticles(library, whole, language)),
    ...(NAMES_PARTS.test(words.sentence) ? [] : otherParts(library, provision, language)),
  ].filter(({ other }) => !words.others.some((each) => isNear(each.provision, other.provision)));
  const isCatchword = ({ provision }: Subject, term: string): boolean => {
    const { rulings, terms } = usageOf(library, provision, language);
    return (terms.get(term) ?? 0) >= Math.max(CATCHWORD.rulings, CATCHWORD.share * rulings);
  };

  const doubts = rivals.flatMap((rival): (Doubt & { lead: number }) | [] => {
    const { own, other, differsBy } = rival;
    const isPart = differsBy === "part";
    const theirs = open.filter(([term]) => !touches(own, term));
    // The letters of one paragraph are read together, so they cost nothing more.
    const isItem = other.provision.subdivisions.length > 1;
    if (!isItem && sum(theirs, (term) => worded(other, term)) < WORTH_READING) return [];
    const forOther = (term: string): number => {
      const [inWording, inUse] = [worded(other, term), used(other, term, 2)];
      // Nothing can then speak for it, and the rulings on her own provision need not be read.
      if (inWording + inUse === 0) return 0;
      const explained = Math.max(used(own, term, 1), ...companions.map((each) => used(each, term, 2)));
      const holders = isPart ? Math.max(1, whole.holders(term)) : 1;
      return (Math.max(inWording, inUse) + Math.min(inWording, inUse) / 2) / holders - 2 * explained;
    };
    const gain = sum(theirs, forOther);
    if (gain < CATCHWORD.lead) return [];
    // What two parts of an article share speaks for neither, whereas an article that has her words fits.
    const forOwn = (term: string): number => {
      const inUse = isPart && whole.terms.has(term) ? 0 : used(own, term, 1);
      const shared = Math.max(isPart ? Number(touches(other, term)) : worded(other, term), used(other, term, 2));
      return Math.max(Number(touches(own, term)), inUse) - shared * (isPart ? 1 : 0.7);
    };
    const lead = gain - 2 * (sum(sentence, forOwn) + sum(previous, forOwn) / 4);
    const reaches = (least: typeof DOUBT): boolean => lead >= least[differsBy] && gain >= least.share * total;
    const isNamed =
      lead >= CATCHWORD.lead &&
      gain >= CATCHWORD.ofClause * total &&
      theirs.some(([term, each]) => each * forOther(term) >= CATCHWORD.lead && isCatchword(other, term));
    // What she cites beside another provision, or a part with a telling word of its own, is seldom a slip.
    const isTold = isPart && sentence.some(([term, each]) => each * forOwn(term) >= TELLING);
    const isMeant = isTold || (differsBy !== "act" && words.isListed);
    const isDoubtful = isMeant ? reaches(STRONG) && !words.isListed : reaches(DOUBT) || isNamed;
    return isDoubtful ? { ...rival, lead, isStrong: reaches(STRONG) && words.others.length === 0 } : [];
  });
  return doubts.sort((a, b) => b.lead - a.lead)[0];
}

/** Generously, since this only ever speaks for what she has cited. */
export function touches({ terms, broader }: Subject, term: string): boolean {
  if (terms.has(term) || broader.has(term)) return true;
  if (term.length < SHORTEST_STEM) return false;
  const opening = term.slice(0, SHORTEST_STEM + 2);
  for (const each of terms) {
    if (each.length >= SHORTEST_STEM && (term.includes(each) || each.includes(opening))) return true;
  }
  return false;
}
