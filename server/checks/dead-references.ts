// A draft's references to its own Randziffern: `vorne Rz. 27`, `ch. 12 ci-dessus`, `supra n. 8`.

import { oneLine } from "../draft/escape";
import type { ParsedDraft } from "../draft/snapshot";
import { NO_MARGIN_NUMBER } from "../messages/checks/dead-references";
import { lastStartingBy } from "../text/spans";
import type { Steps } from "../text/steps";
import type { Locale } from "../text/types";
import type { Finding } from "./finding";

const MARGIN_SIGN = String.raw`Rzn?\.?|Rn\.?|Randzif(?:f\.|fern?)|Randnummern?|n(?:um[ée]ros?|[°º.]s?) marg(?:\.|ina\p{L}+)|ch\. marg\.|chiffres? margina\p{L}+|marg\.|Nm\.?|allégués?|all\.`;
/** These also stand for headings, prayers for relief and notes. */
const OTHER_SIGN = String.raw`N\.?|Ziff(?:\.|ern?)|ch\.|chiffres?|n[°º]s?|nos?\.?|n\.|nn\.|par\.|§§?|punt[oi]|cifr[ae]`;
const NUMBER = String.raw`\d{1,4}(?:\.\d{1,2})*(?![\p{L}\d/]|\.\d)`;
const REFERENCE = new RegExp(
  String.raw`(?<![\p{L}.])(?:(?<margin>${MARGIN_SIGN})|${OTHER_SIGN})\s*(?<numbers>${NUMBER}(?:\s*(?:[,–—-]|--|und|bis|sowie|et|à|e|a)\s*${NUMBER}){0,8})(?:\s*(?:ff?|ss?|segg?)(?!\p{L})\.?)?`,
  "dgu",
);
const HERE =
  "vorne?|oben|hinten|unten|hie?r?vor|hier?nach|vor(?:an)?stehend(?:e[nr]?)?|nach(?:stehend|folgend)(?:e[nr]?)?|(?:oben|unten)stehend(?:e[nr]?)?|obige[nr]?|supra|infra|ci-(?:dessus|dessous|avant|après|devant)|plus (?:haut|bas|loin)|(?:qui |più )?(?:sopra|sotto)|più avanti|precedent[ei]|successiv[oi]";
const HERE_BEFORE = new RegExp(
  String.raw`(?<!\p{L})(?:${HERE})[\s,(]+(?:(?:in|bei|unter|au|aux|sous|al|ai|alla)\s+)?$`,
  "iu",
);
const HERE_BEHIND = new RegExp(String.raw`^[\s,]*(?:${HERE})(?![\p{L}-])(?!\s+(?:\p{Lu}|\d|cit|erwähnt|zitiert))`, "u");
/** Nothing but a signal stands before it in its bracket or footnote. */
const OPENS_ASIDE = /(?:\(|\]:|\{)\s*(?:(?:vgl|siehe|s|dazu|auch|bereits|cf|voir|aussi|cfr|vedi|v)\.?\s+){1,3}$/iu;
/** The name of another text, a page or an article, right before it. */
const OF_OTHER =
  /(?:\p{L}*(?:klage|antwort|schrift|begründung|eingabe|urteil|entscheid|verfügung|gutachten|stellungnahme|bericht)|Replik|Duplik|Beschwerde|Berufung|Gesuch|demande|réponse|réplique|duplique|recours|appel|mémoire|arrêt|jugement|petizione|risposta|replica|duplica|ricorso|sentenza|a\. ?a\. ?O\.|op\. ?cit\.|ebd\.|ibid\.|(?:act|Urk|Beilage|pièce|doc|Art|S|p|pag|Fn|E|consid)\.? ?\d[\da-z./]*(?: ?f{1,2}\.)?\)?(?: \p{Lu}\p{L}{1,4})?|Aufl\.? ?\d{4})[\s,]*$/iu;
const OF_OTHER_BEHIND = /^[\s,]*(?:de[rs]|du|de la|de l['’]|dell?[a'’]?|zu|ad)(?!\p{L})/u;
const REACH = 60;
const FURTHEST_ASIDE = 100;

/** The references to a Randziffer that the draft does not have. None for a draft without Randziffern. */
export function* deadReferences(draft: ParsedDraft, locale: Locale | null): Steps<Finding[]> {
  const { prose } = draft;
  const findings: Finding[] = [];
  let known: { labels: Set<string>; last: number } | undefined;
  for (const { 0: written, index, groups = {}, indices } of prose.matchAll(REFERENCE)) {
    const before = prose.slice(Math.max(0, index - REACH), index);
    const behind = prose.slice(index + written.length, index + written.length + REACH);
    const pointer = HERE_BEFORE.exec(before);
    const isPointed = pointer !== null || HERE_BEHIND.test(behind);
    const isAside = groups.margin !== undefined && OPENS_ASIDE.test(before) && /^\.?\s*(?:[)}]|$)/m.test(behind);
    if (!isPointed && !isAside) continue;
    yield;
    if (
      OF_OTHER.test(before.slice(0, pointer?.index)) ||
      OF_OTHER_BEHIND.test(behind) ||
      index < (draft.citations[lastStartingBy(draft.citations, index)]?.end ?? 0)
    )
      continue;
    if (draft.marginNumbers.all.length === 0) return [];
    known ??= numbersIn(draft);
    const { labels, last } = known;
    const from = indices?.groups?.numbers[0] ?? index;
    for (const { 0: number, index: at } of groups.numbers.matchAll(/\d+(?:\.\d+)*/g)) {
      if (labels.has(number) || (!groups.margin && (number.includes(".") || Number(number) <= last))) continue;
      // Directives number theirs in the thousands.
      if (!isPointed && Number(number) > last + FURTHEST_ASIDE) continue;
      const [start, end] = [at === 0 ? index : from + at, from + at + number.length];
      const name = oneLine(`${prose.slice(index, from).trim()} ${number}`);
      const message = NO_MARGIN_NUMBER[locale ?? draft.languageOf()](name, last);
      const severity = isPointed ? "warning" : "info";
      findings.push({ code: "reference-missing", severity, start, end, message, fixes: [], evidence: [] });
    }
  }
  return findings;
}

/** The Randziffern, and whatever else opens a line as one would. */
function numbersIn({ marginNumbers, text }: ParsedDraft): { labels: Set<string>; last: number } {
  const opening = Array.from(
    text.matchAll(/^[#=*_ \t[(]{0,10}(\d+(?:\.\d+)*)[.)\]*_]{0,3}[ \t]+\p{Lu}/gmu),
    ([, label]) => label,
  );
  const labels = [...marginNumbers.all.map(({ label }) => label), ...opening];
  const last = marginNumbers.all.reduce((highest, { label }) => Math.max(highest, Number.parseInt(label, 10)), 0);
  return { labels: new Set(labels.flatMap((label) => [label, label.split(".")[0]])), last };
}
