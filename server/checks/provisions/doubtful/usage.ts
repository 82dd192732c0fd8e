// The words with which the library's rulings cite a provision. They know the terms that a statute does not use.

import { findCitations } from "../../../citations/find";
import type { Provision, ProvisionCitation, Subdivision } from "../../../law/types";
import { articleTerm, provisionTerms, termsOf } from "../../../library/index/terms";
import type { Library } from "../../../library/library";
import { someCitingProvision } from "../../../library/read/citing";
import type { Language, Span } from "../../../text/types";
import { remembered } from "../../memory";
import { withoutReferences } from "./words";

/** For a part of an article: how many rulings cite it, and how many of them with each term. */
export interface Usage {
  rulings: number;
  terms: Map<string, number>;
}

const MOST_PASSAGES = 60;
const [BEFORE, BEHIND] = [200, 130];
const LONGEST_CITATION = 70;
const CLAUSE_END = /(?<=\p{Ll}{4}|\))[.;:]\s+|\n|[Aa]rt\. ?\d\S*/u;
const NONE: Usage = { rulings: 0, terms: new Map() };

export function usageOf(library: Library, provision: Provision, language: Language): Usage {
  const term = provisionTerms([provision], () => ({ law: "current" })).at(-1) ?? "";
  const today = library.on(undefined);
  const all = remembered(today, "usage", `${term} ${language}`, () => gather(today, term, provision, language));
  return all.get(keyOf(provision.subdivisions)) ?? NONE;
}

/** The citations of an article in a text. Only the words at its number are parsed, which spares nine tenths of the work. */
export function* citationsOf(
  library: Library,
  provision: Provision,
  text: string,
): Generator<Span & { own: ProvisionCitation[] }> {
  const cue = new RegExp(`[Aa]rt\\. ?${provision.article}(?!\\d)`, "g");
  for (const { index } of text.matchAll(cue)) {
    const words = text.slice(index, index + LONGEST_CITATION);
    const cited = findCitations(words, library.acts()).filter((each) => each.kind === "provision");
    const own = cited.filter((each) => !each.inferred && articleTerm(each.provision) === articleTerm(provision));
    if (own.length > 0 && !own[0].provision.version) yield { own, start: index, end: index + own[own.length - 1].end };
  }
}

function gather(library: Library, term: string, provision: Provision, language: Language): Map<string, Usage> {
  const byPart = new Map<string, Map<number, Set<string>>>();
  for (const { ruling, text } of someCitingProvision(library, term, language, MOST_PASSAGES)) {
    for (const { own, start, end } of citationsOf(library, provision, text)) {
      const before = withoutReferences(text.slice(Math.max(0, start - BEFORE), start)).split(CLAUSE_END);
      // What follows the bracket of a citation is another matter.
      const [behind] = text.slice(end, end + BEHIND).split(/[);]|\n|[Aa]rt\. ?\d|(?<=\p{Ll}{4}|^)\.\s/u);
      const terms = termsOf(`${before.at(-1)} ${behind}`);
      const { subdivisions } = own[0].provision;
      // Of "lit. a und b", the words may be either's.
      const depths = subdivisions.findIndex((step, at) =>
        own.some((each) => each.provision.subdivisions[at]?.value !== step.value),
      );
      for (let depth = 0; depth <= (depths < 0 ? subdivisions.length : depths); depth++) {
        const key = keyOf(subdivisions.slice(0, depth));
        const rulings = byPart.get(key) ?? new Map<number, Set<string>>();
        byPart.set(key, rulings.set(ruling, new Set([...(rulings.get(ruling) ?? []), ...terms])));
      }
    }
  }
  return new Map([...byPart].map(([key, rulings]) => [key, counted([...rulings.values()])]));
}

function counted(rulings: Set<string>[]): Usage {
  const terms = new Map<string, number>();
  for (const own of rulings) for (const term of own) terms.set(term, (terms.get(term) ?? 0) + 1);
  return { rulings: rulings.length, terms };
}

function keyOf(subdivisions: readonly Subdivision[]): string {
  return subdivisions.map(({ value }) => value).join("/");
}
