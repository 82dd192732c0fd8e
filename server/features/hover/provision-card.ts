import { formatProvision } from "../../citations/format";
import { collectedAs, officialPage } from "../../law/collections";
import { cantonOfAct, isFederal } from "../../law/jurisdiction";
import type { Provision } from "../../law/types";
import { inForceSince } from "../../library/day/wording";
import { type Messages, shortDate } from "../../messages/features/cards";
import { titlesOf } from "../../search/expansion";
import { aside, type Card, facts, type Line, link, type Opener, strong } from "../card";
import type { Context } from "../context";
import { articleLink } from "../links";
import type { Clause } from "./article-text";
import type { ProvisionExplanation } from "./explain-provision";

const SUPERSCRIPTS = new Map(
  [..."0123456789abcdeinopqrstuvx"].map((sign, at) => [sign, "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉⁱⁿᵒᵖqʳˢᵗᵘᵛˣ"[at]]),
);

export function provisionCard(
  provision: Provision,
  explanation: ProvisionExplanation,
  { draft, language, say }: Pick<Context, "draft" | "language" | "say">,
  open?: Opener,
  withPath = true,
): Card {
  if (explanation.kind !== "article")
    return [[...withoutText(provision, { draft, language }), [absence(explanation.kind, say)]]];

  const { article, clauses, newer, missingParagraph } = explanation;
  const { act } = article;
  // A repealed article has no title: the headings above it are its neighbour's.
  const headings = article.repealed ? [] : titlesOf(article);
  // Of a range only the first article is shown, and so only that one is named.
  const name = formatProvision({ ...provision, through: undefined, following: undefined }, language, draft.acts);
  const since = article.repealed ? undefined : inForceSince(article, provision);
  const title = facts(
    strong([name, ...headings.slice(-1)].join(" · ")),
    act.asOf && say.asOf(shortDate(act.asOf)),
    since && say.wordingSince(shortDate(since)),
    open?.(),
    link(isFederal(act.sr) ? "Fedlex ↗" : `${collectedAs(act.sr, language)} ↗`, articleLink(article)),
  );
  // The abbreviation of a seldom cited act may be a canton's too, so its title says which act this is.
  const actTitle = draft.acts.withSr(act.sr)?.usual ? [] : [draft.acts.cantonalTitle(act.sr) ?? act.title];
  const path = [...actTitle, ...(withPath ? headings.slice(0, -1) : [])].join(" › ");
  const notes = [
    act.language !== language && say.otherLanguage(say.languages[act.language]),
    newer?.asOf && say.newerVersion(say.languages[newer.language], shortDate(newer.asOf)),
    missingParagraph && say.paragraphAbsent(missingParagraph),
    provision.version === "new" && say.newVersion,
  ].flatMap((note) => (note ? [[aside(note)]] : []));
  const wording = article.repealed ? [strong(say.repealed)] : wordingOf(clauses);
  return [[title, path ? [aside(path)] : [], wording, ...notes].filter((line) => line.length > 0)];
}

/** A provision's name. Of a cantonal act, also its title and where the official collection has it. */
export function withoutText(provision: Provision, { draft, language }: Pick<Context, "draft" | "language">): Line[] {
  const name = strong(formatProvision(provision, language, draft.acts));
  const canton = cantonOfAct(provision);
  // The collection shows today's act.
  if (!canton || provision.version === "old" || provision.version === "draft") return [[name]];
  const { sr } = provision;
  const url = officialPage(canton, sr, language);
  const title = draft.acts.cantonalTitle(sr);
  const collection = link(`${sr === null ? new URL(url).hostname : collectedAs(sr, language)} ↗`, url);
  return [facts(name, collection), ...(title ? [[aside(title)]] : [])];
}

export function absence(kind: Exclude<ProvisionExplanation["kind"], "article">, say: Messages): string {
  return {
    "other-version": say.otherVersion,
    cantonal: say.cantonal,
    "act-repealed": say.actRepealed,
    "not-in-library": say.articleAbsent,
  }[kind];
}

/** A paragraph's number as a statute prints it. */
export function raised(number: string): string {
  return [...number].map((sign) => SUPERSCRIPTS.get(sign) ?? sign).join("");
}

function wordingOf(clauses: Clause[]): Line {
  return clauses.flatMap(({ number, text, cited }, index) => {
    const clause = number ? `${raised(number)} ${text}` : text;
    return [...(index > 0 ? [" "] : []), cited ? strong(clause) : clause];
  });
}
