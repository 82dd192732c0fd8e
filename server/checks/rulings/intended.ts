import { named } from "../../law/numbering";
import type { RulingCitation } from "../../law/types";
import type { Library } from "../../library/library";
import { countCiting, mentionsOf } from "../../library/read/outlines";
import { regesteOf } from "../../library/read/regeste";
import { fits, slipsOf, topicOf } from "../fit";
import { remembered, rulingsUnder } from "../memory";
import { type Occurrence, wordsAt } from "../occurrence";
import { firstPagesOf, keyOf, liesOutside, partsOf, type Reference } from "./series";

const OFFERED = 3;
const MENTIONS = 12;
const MOST_COUNTED = 50;
/** A candidate that lags the best by more is not worth her time. */
const MARGIN = 3;
const WEIGHT = { fit: 12, consideration: 1.5, page: 2.5, cited: 0.5, inDraft: 1.5, container: 1.5, part: 0.7 };

interface Candidate {
  topic: ReadonlySet<string>;
  /** What speaks for it, apart from the draft's words. */
  prior: number;
}

/** The BGE that are one slip away from a wrong reference, the likeliest first. `container` is the first page before it. */
export function intendedRulings(
  occurrence: Occurrence<RulingCitation>,
  written: Reference,
  container?: number,
): Reference[] {
  const isContainer = ({ volume, part, page }: Reference): boolean =>
    volume === written.volume && part === written.part && page === container;
  const { library, citation } = occurrence;
  const neighbours = remembered(library, "neighbours", citation.ruling, () =>
    neighboursOf(library, written, container),
  );
  const likely = likeliest(occurrence, neighbours, (each) => {
    if (each.volume === written.volume && each.part !== written.part) return WEIGHT.part;
    return isContainer(each) ? WEIGHT.container : 0;
  });
  // The message names the ruling in which the page lies, so it is always among the fixes.
  return [...new Set([...likely, ...neighbours.filter(isContainer)])];
}

/** The few of these rulings that fit the citation and its sentence best. */
export function likeliest(
  occurrence: Occurrence<RulingCitation>,
  references: Reference[],
  bonus: (reference: Reference) => number = () => 0,
): Reference[] {
  const { library, draft, citation } = occurrence;
  const key = `${citation.canonical} ${citation.page}`;
  const candidates = remembered(library, "candidates", key, () =>
    references.map((reference) => examine(library, reference, citation)),
  );
  const text = wordsAt(occurrence);
  const fit = remembered(library, "fit", `${key} ${text}`, () =>
    fits(
      text,
      candidates.map(({ topic }) => topic),
    ),
  );
  const inDraft = rulingsCitedIn(draft.citations);
  const ranked = references
    .map((reference, index) => {
      const inItself = candidates[index].prior + bonus(reference);
      return {
        reference,
        score: inItself + WEIGHT.fit * fit[index] + (inDraft.has(keyOf(reference)) ? WEIGHT.inDraft : 0),
      };
    })
    .sort((a, b) => b.score - a.score);
  return ranked
    .filter(({ score }, index) => index < OFFERED && score > ranked[0].score - MARGIN)
    .map(({ reference }) => reference);
}

/** The heading of its Regeste. */
export function subjectOf({ library, language }: Occurrence, reference: Reference): string | undefined {
  const [ruling] = rulingsUnder(library, keyOf(reference));
  return ruling && regesteOf(ruling, language)?.split("\n")[0];
}

function neighboursOf(library: Library, written: Reference, container: number | undefined): Reference[] {
  const { volume, part, page } = written;
  const pages = new Set([container ?? page, page - 1, page + 1, ...slipsOf(String(page))]);
  const volumes = new Set([volume - 1, volume + 1, ...slipsOf(String(volume))]);
  return [
    ...partsOf(volume).map((other) => ({ volume, part: other, page })),
    ...Array.from(pages, (other) => ({ volume, part, page: other })),
    ...Array.from(volumes, (other) => ({ volume: other, part, page })),
  ].filter(
    (each) =>
      partsOf(each.volume).includes(each.part) && firstPagesOf(library, each.volume, each.part).includes(each.page),
  );
}

/** The library may know a ruling by its text, or only by what others cite it for. */
function examine(library: Library, reference: Reference, { consideration, page }: RulingCitation): Candidate {
  const key = keyOf(reference);
  const [ruling] = rulingsUnder(library, key);
  const cited = ruling && consideration ? named(library.considerations(ruling), consideration) : [];
  const mentions = mentionsOf(library, key, MENTIONS);
  const texts = [
    ...Object.values(ruling?.regeste ?? {}),
    ...[...cited.slice(0, 3), ...mentions].map(({ text }) => text),
  ];

  let prior = WEIGHT.cited * Math.log1p(countCiting(library, key, undefined, MOST_COUNTED));
  if (consideration) {
    const isPrinted = cited.some(({ published }) => published !== false);
    if (isPrinted || countCiting(library, key, consideration, 1) > 0) prior += WEIGHT.consideration;
    else if (ruling) prior -= WEIGHT.consideration;
  }
  if (page !== undefined && !liesOutside(library, reference, page)) prior += WEIGHT.page;
  return { prior, topic: topicOf(texts.join(" ")) };
}

const citedIn = new WeakMap<object, Set<string>>();

export function rulingsCitedIn(citations: Occurrence["draft"]["citations"]): Set<string> {
  const keys =
    citedIn.get(citations) ??
    new Set(citations.flatMap((each) => (each.kind === "ruling" && !each.garbled ? each.ruling : [])));
  citedIn.set(citations, keys);
  return keys;
}
