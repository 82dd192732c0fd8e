// What the rulings that she cites beside a provision say for or against it.

import type { Provision, ProvisionCitation, Sentence } from "../../../law/types";
import { termsOf } from "../../../library/index/terms";
import { lastStartingBy } from "../../../text/spans";
import { remembered, rulingsUnder } from "../../memory";
import type { Occurrence } from "../../occurrence";
import { otherParts } from "./rivals";
import { citationsOf, usageOf } from "./usage";
import { type Doubt, touches } from "./weigh";
import { weightOf } from "./words";

const SENTENCES_AROUND = 2;
const MOST_RULINGS = 6;
/** Terms of at least this weight say what an item is about, and it takes a few of them to know that. */
const [TELLING, FEWEST_TELLING] = [2.5, 3];

/** Whether a ruling that she cites for the sentence rests on the very provision that she names. */
export function isBorneOut(occurrence: Occurrence<ProvisionCitation>): boolean {
  const { citation, sentence } = occurrence;
  const own = `${place(citation.provision)}/`;
  return partsCitedBy(occurrence, sentence ? [sentence] : []).some((each) => own === "/" || `${each}/`.startsWith(own));
}

/** A letter on a subject that her words never touch, where the rulings that she cites there rest on another letter. */
export function doubtByAuthority(occurrence: Occurrence<ProvisionCitation>): Doubt | undefined {
  const { library, draft, citation, sentence, language } = occurrence;
  const { provision } = citation;
  if (!sentence || provision.subdivisions.at(-1)?.level !== "lit.") return undefined;
  const at = lastStartingBy(draft.sentences, sentence.start);
  const around = draft.sentences.slice(Math.max(0, at - SENTENCES_AROUND), at + SENTENCES_AROUND + 1);
  const theirs = partsCitedBy(occurrence, around);
  if (theirs.length === 0 || theirs.some((each) => each.startsWith(place(provision)))) return undefined;
  const siblings = otherParts(library, provision, language).filter(
    ({ own }) => place(own.provision) === place(provision),
  );
  const count = ({ other }: (typeof siblings)[number]): number =>
    theirs.filter((each) => each === place(other.provision)).length;
  const [rival] = siblings.filter((each) => count(each) > 0).sort((a, b) => count(b) - count(a));
  if (!rival) return undefined;

  const isTelling = (term: string): boolean =>
    weightOf(library, term, language) >= TELLING && !touches(rival.other, term);
  const subject = { ...rival.own, terms: new Set([...rival.own.terms].filter(isTelling)), broader: new Set<string>() };
  const usage = usageOf(library, provision, language).terms;
  const hers = termsOf(around.map(({ text }) => text).join(" "));
  const isTouched = hers.some((term) => (touches(subject, term) || (usage.get(term) ?? 0) > 1) && isTelling(term));
  return subject.terms.size >= FEWEST_TELLING && !isTouched ? { ...rival, isStrong: false } : undefined;
}

function place({ subdivisions }: Provision): string {
  return subdivisions.map(({ value }) => value).join("/");
}

/** The parts of her article that the rulings of these sentences cite, once for each citation. */
function partsCitedBy(
  { library, citation: { provision } }: Occurrence<ProvisionCitation>,
  sentences: Sentence[],
): string[] {
  const rulings = sentences.flatMap(({ citations }) => citations.filter((each) => each.kind === "ruling"));
  return [...new Set(rulings.map(({ ruling }) => ruling))].slice(0, MOST_RULINGS).flatMap((key) =>
    remembered(library, "parts cited", `${key} ${provision.sr} ${provision.article}`, () =>
      rulingsUnder(library, key)
        .flatMap((ruling) => library.considerations(ruling))
        .flatMap(({ text }) => [...citationsOf(library, provision, text)])
        .flatMap(({ own }) => own.map((each) => place(each.provision))),
    ),
  );
}
