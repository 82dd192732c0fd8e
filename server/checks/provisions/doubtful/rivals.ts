// The provisions that one slip turns into the cited one, and what each is about.

import type { Provision, Subdivision } from "../../../law/types";
import { termsOf } from "../../../library/index/terms";
import type { Library } from "../../../library/library";
import type { Article } from "../../../library/types";
import { titlesOf } from "../../../search/expansion";
import type { Language } from "../../../text/types";
import { actUnder, remembered } from "../../memory";
import { isStruck, labelOf, leadOf, linesOf, narrowest, type Part, partsOf } from "../parts";
import { GENERAL_ACTS } from "../unnamed-act";

/** A provision in force, in one language. */
export interface Subject {
  provision: Provision;
  article: Article;
  part: Part;
  /** The terms of its wording and of what leads up to it, and those of the article's own title. */
  terms: Set<string>;
  /** The terms of the titles above it. */
  broader: Set<string>;
  /** How many of its paragraphs and items have a term in their own words. */
  holders(term: string): number;
}

export interface Rival {
  differsBy: "act" | "article" | "part";
  /** What is compared: whole articles, or two parts of one. */
  own: Subject;
  other: Subject;
}

const MOST_SIBLINGS = 26;
/** Acts that are taken for one another, beside the general ones. */
const KINDRED = [
  ["831.20", "831.201"],
  ["832.20", "832.202"],
  ["832.10", "832.102"],
  ["831.10", "831.101"],
  ["837.0", "837.02"],
  ["831.30", "831.301"],
  ["142.20", "142.201", "142.31"],
  ["700", "700.1"],
  ["741.01", "741.11"],
  ["642.11", "642.14"],
  ["101", "0.101"],
];

export function subjectOf(library: Library, provision: Provision, language: Language): Subject | undefined {
  const { sr, part: inPart, article: number, subdivisions } = provision;
  const key = `${sr} ${inPart} ${number} ${subdivisions.map(({ level, value }) => level + value)} ${language}`;
  return remembered(library, "subject", key, () => {
    const [article] = library.articles(provision, language);
    if (article?.act.language !== language || article.repealed || article.later?.changed) return undefined;
    const tree = partsOf(article.paragraphs);
    const { part, depth } = narrowest(tree, subdivisions);
    if (depth < subdivisions.length || isStruck(part)) return undefined;
    const titles = titlesOf(article);
    const terms = new Set(termsOf([...titles.slice(-1), ...leadOf(tree, part), ...linesOf(part)].join(" ")));
    const broader = new Set(termsOf(titles.slice(0, -1).join(" ")));
    const holders = (term: string): number => linesOf(part).filter((line) => termsOf(line).includes(term)).length;
    return { provision, article, part, terms, broader, holders };
  });
}

/** The same number in another act, and near numbers in the same. */
export function otherArticles(library: Library, own: Subject, language: Language): Rival[] {
  const { provision } = own;
  const { sr, act, article, part } = provision;
  return remembered(library, "other articles", `${sr} ${part} ${article} ${language}`, () => {
    const rival = (differsBy: Rival["differsBy"], changes: Partial<Provision>): Rival | [] => {
      const other = subjectOf(library, { ...provision, ...changes }, language);
      return other ? { differsBy, own, other } : [];
    };
    const kindred = KINDRED.find((group) => group.includes(sr ?? "")) ?? [];
    const isGeneral = GENERAL_ACTS.includes(sr ?? "");
    const acts = part ? [] : [...new Set([...kindred, ...(isGeneral ? GENERAL_ACTS : [])])];
    return [
      ...acts.flatMap((other) => {
        const name = library.acts().withSr(other)?.name;
        return name && name !== act ? rival("act", { sr: other, act: name }) : [];
      }),
      ...[...nearNumbers(library, provision)].flatMap((number) =>
        number === article ? [] : rival("article", { article: number }),
      ),
    ];
  });
}

/** The neighbours of the cited paragraph, and of the cited item. */
export function otherParts(library: Library, provision: Provision, language: Language): Rival[] {
  const { subdivisions } = provision;
  const at = (path: Subdivision[]): Subject | undefined =>
    subjectOf(library, { ...provision, subdivisions: path }, language);
  return subdivisions.flatMap(({ level }, depth) => {
    const [above, own] = [depth, depth + 1].map((length) => at(subdivisions.slice(0, length)));
    if (!above || !own?.part.path.length || !above.part.parts.some((each) => isSamePart(each, own.part))) return [];
    return above.part.parts.slice(0, MOST_SIBLINGS).flatMap((sibling): Rival | [] => {
      const other =
        !isSamePart(sibling, own.part) && at([...subdivisions.slice(0, depth), { level, value: labelOf(sibling) }]);
      return other ? { differsBy: "part", own, other } : [];
    });
  });
}

/** Whether a cited provision is the other one, lies in it, or is a range around it. */
export function isNear(cited: Provision, other: Provision): boolean {
  if (cited.sr !== other.sr) return false;
  if (cited.through || cited.following) return true;
  const isWithin = other.subdivisions.every(({ value }, at) => cited.subdivisions[at]?.value === value);
  return cited.article === other.article && isWithin;
}

function isSamePart(a: Part, b: Part): boolean {
  return a.path.length === b.path.length && labelOf(a) === labelOf(b);
}

/** The neighbours, the same number with another letter, and the number with two digits swapped. */
function nearNumbers(library: Library, { sr, part = "", article }: Provision): Set<string> {
  const [, digits, suffix] = /^(\d*)(.*)$/.exec(article) ?? [];
  const numbers = (actUnder(library, sr ?? "")?.articles ?? []).flatMap((each) =>
    each.part === part && each.number.startsWith(digits) && !/\d/.test(each.number.charAt(digits.length))
      ? each.number
      : [],
  );
  const swapped = [...digits.slice(1)].map(
    (digit, at) => digits.slice(0, at) + digit + digits[at] + digits.slice(at + 2),
  );
  const others = [Number(digits) - 1, Number(digits) + 1, ...swapped.map(Number)];
  return new Set([...numbers, ...others.map((number) => number + suffix)]);
}
