import { formatProvision } from "../../citations/format";
import { collectedAs, officialPage } from "../../law/collections";
import { cantonOfAct, isFederal } from "../../law/jurisdiction";
import type { Provision } from "../../law/types";
import type { Change } from "../../library/day/history";
import { inForceSince } from "../../library/day/wording";
import { SAY_OF_PROVISIONS } from "../../messages/checks/provisions";
import { shortDate } from "../../messages/features/cards";
import { DAY } from "../../messages/features/day";
import { titlesOf } from "../../search/expansion";
import { aside, type Card, facts, type Inline, type Line, link, type Opener, SEPARATOR, strong } from "../card";
import type { Context } from "../context";
import { laterNote, whenChanged } from "../day/dating";
import { articleLink } from "../links";
import type { Clause } from "./article-text";
import type { ProvisionExplanation } from "./explain-provision";

const SUPERSCRIPTS = new Map(
  [..."0123456789abcdeinopqrstuvx"].map((sign, at) => [sign, "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉⁱⁿᵒᵖqʳˢᵗᵘᵛˣ"[at]]),
);

interface Setting extends Pick<Context, "draft" | "language" | "locale" | "say"> {
  /** The change of the provision that is nearest to the draft's day. */
  change?: Change;
  /** Whether the editor can show its two wordings from here. */
  compares?: boolean;
  /** The draft does not write the act beside the article. */
  isInferred?: boolean;
}

export function provisionCard(
  provision: Provision,
  explanation: ProvisionExplanation,
  { draft, language, locale, say, change, compares, isInferred }: Setting,
  open?: Opener,
  withPath = true,
): Card {
  const day = draft.day && strong(DAY[locale].lawOf(shortDate(draft.day)));
  const changeFacts = (since?: string): (Inline | undefined | false)[] => [
    change && (!since || change.day !== since) && whenChanged(change, locale),
    change && compares && { kind: "compare", text: DAY[locale].compare },
  ];
  if (explanation.kind !== "article") {
    const [name, ...rest] = withoutText(provision, { draft, language });
    const dated = facts(day, ...changeFacts());
    return [
      [dated.length > 0 ? [...name, SEPARATOR, ...dated] : name, ...rest, [absence(explanation, { say, locale })]],
    ];
  }

  const { article, clauses, newer, missingParagraph } = explanation;
  const { act } = article;
  // A repealed article has no title: the headings above it are its neighbour's.
  const headings = article.repealed ? [] : titlesOf(article);
  // Of a range only the first article is shown, and so only that one is named.
  const name = formatProvision({ ...provision, through: undefined, following: undefined }, language, draft.acts);
  const since = article.repealed || article.later ? undefined : inForceSince(article, provision);
  const title = facts(
    strong([name, ...headings.slice(-1)].join(" · ")),
    day,
    act.asOf && !article.later?.changed && say.asOf(shortDate(act.asOf)),
    since && say.wordingSince(shortDate(since)),
    ...changeFacts(since),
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
    isInferred && SAY_OF_PROVISIONS[locale].inferred(name),
    provision.version === "new" && say.newVersion,
  ].flatMap((note) => (note ? [[aside(note)]] : []));
  const wording = article.repealed ? [strong(say.repealed)] : article.later?.changed ? [] : wordingOf(clauses);
  const later = laterNote(article, draft.day, locale);
  return [
    [title, path ? [aside(path)] : [], later ? [`⚠ ${later}`] : [], wording, ...notes].filter(
      (line) => line.length > 0,
    ),
  ];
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

export function absence(
  explanation: Exclude<ProvisionExplanation, { kind: "article" }>,
  { say, locale }: Pick<Context, "say" | "locale">,
): string {
  if (explanation.kind === "before-reform")
    return DAY[locale].beforeReform(shortDate(explanation.reform), shortDate(explanation.day));
  return {
    "other-version": say.otherVersion,
    cantonal: say.cantonal,
    "act-repealed": say.actRepealed,
    "not-in-library": say.articleAbsent,
  }[explanation.kind];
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
