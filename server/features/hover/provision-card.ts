import { formatProvision } from "../../citations/format";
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
  if (explanation.kind !== "article") {
    return [[[strong(formatProvision(provision, language, draft.acts))], [absence(explanation.kind, say)]]];
  }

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
    link("Fedlex ↗", articleLink(article)),
  );
  // The abbreviation of a seldom cited act may be a canton's too, so its title says which act this is.
  const actTitle = draft.acts.withSr(act.sr)?.usual ? [] : [act.title];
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
