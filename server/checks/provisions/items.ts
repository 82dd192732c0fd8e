import { formatProvision, formatSubdivision } from "../../citations/format";
import type { Provision, ProvisionCitation, Subdivision } from "../../law/types";
import { newestFirst } from "../../library/act-versions";
import type { Library } from "../../library/library";
import type { Article } from "../../library/types";
import { SAY } from "../../messages/checks/findings";
import { SAY_OF_PROVISIONS } from "../../messages/checks/provisions";
import { shortDate } from "../../messages/features/cards";
import type { Finding, Fix } from "../finding";
import { bestFitting } from "../fit";
import { asGuesses } from "../guess";
import { remembered } from "../memory";
import { found, type Occurrence, wordsAt } from "../occurrence";
import { isQuoted } from "../quotations/quotations";
import { withProvision } from "./fixes";
import { speaksOfOtherLaw } from "./other-law";
import { isStruck, labelOf, linesOf, named, narrowest, ofLevel, type Part, partsOf } from "./parts";
import { unnamedAct } from "./unnamed-act";

interface Lack {
  /** How many of the cited subdivisions lead to it. */
  depth: number;
  step: Subdivision;
  /** The items in force that stand in its place, of whichever kind. */
  others: Part[];
  /** `beyond`: the list ends before it. `gap`: the list passes over it, or there is none. */
  is: "beyond" | "gap" | "struck";
}

const LEAST_FIT = 0.03;

/** Whether the cited letter or Ziffer stands in the law in force. */
export function checkItem(occurrence: Occurrence<ProvisionCitation>): Finding[] {
  const { library, draft, citation, locale } = occurrence;
  const { provision } = citation;
  if (provision.version || provision.through || provision.subdivisions.every(({ level }) => level === "Abs."))
    return [];
  const lacking = remembered(library, "item", `${provision.sr} ${citation.canonical}`, () =>
    lackOf(library, provision),
  );
  if (!lacking || speaksOfOtherLaw(occurrence) || isQuoted(draft, citation)) return [];
  // In "Ziff. 2 und 9" the 9 may be an article.
  if (citation.alternative && library.articles(citation.alternative, "de").length > 0) return [];

  const { article, lack } = lacking;
  const say = SAY_OF_PROVISIONS[locale];
  const nameOf = (step: Subdivision): string => formatSubdivision(step, occurrence.language);
  const within = { ...provision, following: undefined, subdivisions: provision.subdivisions.slice(0, lack.depth) };
  const name = formatProvision(within, occurrence.language, draft.acts);
  const [first] = lack.others;
  const others = first && nameOf({ level: first.path[first.path.length - 1].level, value: listed(lack.others) });
  const message = [
    lack.is === "struck" ? say.repealedItem(nameOf(lack.step), name) : say.noItem(nameOf(lack.step), name, others),
    ...(article.act.asOf ? [SAY[locale].libraryAsOf(shortDate(article.act.asOf))] : []),
  ].join(" ");
  const own = unnamedAct(occurrence, provision, (other) => !lackOf(library, other));
  if (own) {
    const perhaps = SAY[locale].perhapsMeant(formatProvision(own, occurrence.language, draft.acts));
    return [found(occurrence, "item-missing", "info", `${message} ${perhaps}`)];
  }
  const fixes = likelyItems(occurrence, lack);
  // The text of a later day only suggests what the draft's had.
  const severity = article.later ? "info" : lack.is === "beyond" ? "error" : "warning";
  return [found(occurrence, "item-missing", severity, message, { fixes })];
}

function lackOf(library: Library, provision: Provision): { article: Article; lack: Lack } | undefined {
  const versions = library.articles(provision, "de").sort((a, b) => newestFirst(a.act, b.act));
  const article = versions.find(({ act }) => act.complete);
  if (!article || article.repealed || article.later?.changed) return undefined;
  const lack = lackIn(partsOf(article.paragraphs), provision.subdivisions);
  // Another text of that day or a later one may have what a source has lost.
  const isElsewhere = (other: Article): boolean =>
    other !== article &&
    newestFirst(other.act, article.act) <= 0 &&
    !lackIn(partsOf(other.paragraphs), provision.subdivisions);
  return lack && !versions.some(isElsewhere) ? { article, lack } : undefined;
}

function lackIn(article: Part, subdivisions: readonly Subdivision[]): Lack | undefined {
  let scopes = [article];
  for (const [depth, { level, value }] of subdivisions.entries()) {
    const ends = value.split(" ")[0].split("-");
    const found = ends.map((end) => scopes.flatMap((scope) => named(scope, level, end)));
    const missing = ends.find((_, at) => found[at].length === 0);
    if (level === "Abs." && missing && ofLevel(article, "Abs.").length > 0) return undefined;
    // Paragraphs without numbers cannot be told apart, and those of a Ziffer have none.
    if (level === "Abs." && (missing || depth > 0)) continue;
    const others = (): Part[] => {
      const [same, any] = [scopes.flatMap((scope) => ofLevel(scope, level)), scopes.flatMap(({ parts }) => parts)];
      return (same.length > 0 ? same : any).filter((part) => !isStruck(part));
    };
    if (missing) {
      const lines = scopes.flatMap(linesOf);
      if (missing.includes(".") || scopes.every(isStruck) || lines.some((line) => opensIn(line, missing)))
        return undefined;
      // A source loses a list that is set as a table.
      if (lines.at(-1)?.endsWith(":")) return undefined;
      const list = scopes.flatMap((scope) => ofLevel(scope, level));
      const isPast = (part: Part): boolean => compareLabels(labelOf(part), missing) < 0;
      const isBeyond = list.length > 0 && list.every(isPast) && !isStruck(list[list.length - 1]);
      return { depth, step: { level, value: missing }, others: others(), is: isBeyond ? "beyond" : "gap" };
    }
    if (value !== ends[0]) return undefined;
    if (found[0].every(isStruck))
      return level === "Abs." ? undefined : { depth, step: { level, value }, others: others(), is: "struck" };
    [scopes] = found;
  }
  return undefined;
}

/** A source may have run a list into one line, and doubled letters make no parts of their own. */
function opensIn(line: string, label: string): boolean {
  return new RegExp(
    String.raw`(?:^|[:;,]|\s(?:und|oder|et|ou|e|o)) ?\(?${label}[.)] (?!\p{Lu}\p{Ll}+ \d{4})`,
    "u",
  ).test(line);
}

const compareLabels = new Intl.Collator("en", { numeric: true }).compare;

/** `a–e`, or `a, b, d` where some are missing. */
function listed(parts: Part[]): string {
  const labels = [...new Set(parts.map(labelOf))];
  const rank = (label: string): number => (/^\d+$/.test(label) ? Number(label) : label.charCodeAt(0));
  const isRun = labels.every((label, at) => /^(?:\d+|.)$/.test(label) && rank(label) === rank(labels[0]) + at);
  return isRun && labels.length > 2 ? `${labels[0]}–${labels.at(-1)}` : labels.join(", ");
}

/** The same item in another paragraph, its twin of the other kind (Ziff. 2 for lit. b), and those that fit her sentence. */
function likelyItems(occurrence: Occurrence<ProvisionCitation>, { depth, step, others }: Lack): Fix[] {
  const { provision } = occurrence.citation;
  const versions = occurrence.library.articles(provision, occurrence.language);
  const [tree, own] = [versions.find(({ act }) => act.complete) ?? versions[0], versions[0]].map(({ paragraphs }) =>
    partsOf(paragraphs),
  );
  const rank = step.level === "lit." ? step.value.charCodeAt(0) - 97 : Number(step.value) - 1;
  const isOtherKind = others.every(({ path }) => path.at(-1)?.level !== step.level);
  const evident = [
    ...(isOtherKind ? others.slice(rank, rank + 1) : []),
    ...(depth > 0 ? named(tree, step.level, step.value).filter((part) => !isStruck(part)) : []),
  ];
  const candidates = [...new Set([...evident, ...others])].map((part) => {
    const translated = narrowest(own, part.path);
    const wording = linesOf(translated.depth === part.path.length ? translated.part : part).join(" ");
    return { part, wording, text: roots(wording) };
  });
  const fitting = bestFitting(roots(wordsAt(occurrence)), candidates, LEAST_FIT);
  const likely = fitting.length > 0 ? fitting : candidates.slice(0, Math.min(evident.length, 2));
  return likely.flatMap(({ part, wording }) =>
    asGuesses(occurrence, withProvision(occurrence, { ...provision, subdivisions: part.path }), wording),
  );
}

/** Items are short, so "kranke" must meet "Krankheit". The added letter keeps the index from cutting more. */
function roots(text: string): string {
  return text.replace(/(\p{L}{5})\p{L}*/gu, "$1q");
}
