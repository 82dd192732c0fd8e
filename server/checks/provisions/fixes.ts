import { formatProvision } from "../../citations/format";
import type { Provision, ProvisionCitation, Subdivision } from "../../law/types";
import type { Fix } from "../finding";
import { bestFitting, slipsOf } from "../fit";
import { asGuesses } from "../guess";
import { actUnder, remembered } from "../memory";
import { type Occurrence, wordsAt } from "../occurrence";
import { inPlaceOf, withReplaced } from "../rulings/rewrite";

const LEAST_FIT = 0.12;
const LABELS = {
  "Abs.": "Abs|al|cpv|par|Absatz|alinéa|capoverso",
  "lit.": "litt?|Bst|lett?|Buchstabe|lettre|lettera",
  "Ziff.": "Ziff|ch|n|Nr|Z|Ziffer|chiffre|cifra|numero|par|Abs",
};
const BEHIND_LABEL = String.raw`(?<=^|(?:${LABELS["Abs."]})\.?\s*)`;

/** The articles one slip away whose wording shares something with her sentence. */
export function likelyArticles(occurrence: Occurrence, provision: Provision, written: string): Fix[] {
  const { library, language } = occurrence;
  const likely = remembered(library, "likely articles", keyOf(occurrence), () => {
    const [, digits, suffix] = /^(\d*)(.*)$/.exec(written) ?? [];
    const slips = new Set(slipsOf(digits).map((slip) => slip + suffix));
    const candidates = (actUnder(library, provision.sr ?? "")?.articles ?? [])
      .filter(({ part, repealed }) => part === (provision.part ?? "") && !repealed)
      .filter(({ number }) => slips.has(number) || Number.parseInt(number, 10) === Number(digits))
      .map(({ number }) => {
        const [{ headings, paragraphs }] = library.articles({ ...provision, article: number }, language);
        const wording = paragraphs.map(({ text }) => text).join(" ");
        return { number, wording, text: [...headings.slice(-2), wording].join(" ") };
      });
    return bestFitting(wordsAt(occurrence), candidates, LEAST_FIT);
  });
  return likely.flatMap(({ number, wording }) =>
    asGuesses(
      occurrence,
      withReplaced(occurrence, patternOf("", written), [number], articleName(occurrence, provision, number)),
      wording,
    ),
  );
}

/** Of the paragraphs in force, those that share the most with her sentence. */
export function likelyParagraphs(
  occurrence: Occurrence,
  provision: Provision,
  written: string,
  inForce: string[],
): Fix[] {
  const likely = remembered(occurrence.library, "likely paragraphs", keyOf(occurrence), () => {
    const [{ paragraphs }] = occurrence.library.articles(provision, occurrence.language);
    const candidates = inForce.map((number) => ({
      number,
      text: paragraphs.find((each) => each.number === number)?.text ?? "",
    }));
    return bestFitting(wordsAt(occurrence), candidates, 0);
  });
  return likely.flatMap(({ number: value, text }) => {
    const label = articleName(occurrence, provision, provision.article, [{ level: "Abs.", value }]);
    return asGuesses(occurrence, withReplaced(occurrence, patternOf(BEHIND_LABEL, written), [value], label), text);
  });
}

/** The citation turned into one of another provision. Her own style stays where only a label or the act changes. */
export function withProvision(occurrence: Occurrence<ProvisionCitation>, other: Provision): Fix[] {
  const { draft, citation, language, index } = occurrence;
  const { article, act, subdivisions } = citation.provision;
  const label = formatProvision(other, language, draft.acts);
  const isAlike = subdivisions.map(({ level }) => level).join() === other.subdivisions.map(({ level }) => level).join();
  const changed = subdivisions.flatMap(({ value }, at) => (value === other.subdivisions[at]?.value ? [] : at));
  const [previous, next] = [draft.citations[index - 1], draft.citations[index + 1]];
  const isListed = (previous && citation.start - previous.end < 2) || (next && next.start - citation.end < 2);
  let kept: Fix[] = [];
  if (isAlike && changed.length === 1 && act === other.act && article === other.article) {
    const { level, value } = subdivisions[changed[0]];
    const pattern = new RegExp(`(?:^|(?:${LABELS[level]})\\.?\\s*)(${value})(?![\\p{L}\\d])`, "du");
    kept = withReplaced(occurrence, pattern, [other.subdivisions[changed[0]].value], label);
  } else if (isAlike && changed.length === 0 && act === other.act) {
    kept = withReplaced(occurrence, patternOf("", article), [other.article], label);
  } else if (isAlike && changed.length === 0 && article === other.article && !isListed) {
    const [written, meant] = [act, other.act].map((each) => draft.acts.abbreviation(each, language));
    const pattern = new RegExp(`(?<!\\p{L})(${written.replace(/[^\p{L}\d]/gu, ".")})(?!\\p{L})`, "du");
    kept = withReplaced(occurrence, pattern, [meant], label);
  }
  // An item of a list shares its marker or its act with the others, and cannot be written anew on its own.
  if (kept.length > 0 || isListed) return kept;
  const [initial] = draft.prose.slice(citation.start);
  return inPlaceOf(occurrence, citation, /a/i.test(initial) && /^a/i.test(label) ? initial + label.slice(1) : label);
}

/** Another article or paragraph of the same act, in the draft's language. */
export function articleName(
  occurrence: Occurrence,
  provision: Provision,
  article: string,
  subdivisions: Subdivision[] = [],
): string {
  const other = { ...provision, article, through: undefined, following: undefined, subdivisions };
  return formatProvision(other, occurrence.language, occurrence.draft.acts);
}

function keyOf(occurrence: Occurrence): string {
  return `${occurrence.citation.canonical} ${occurrence.language} ${wordsAt(occurrence)}`;
}

/** `305bis` may be written `305 bis`. */
function patternOf(before: string, number: string): RegExp {
  return new RegExp(`${before}(?<!\\d)(${number.replace(/^\d+(?=\D)/, "$&\\s*")})(?!\\d)`, "d");
}
