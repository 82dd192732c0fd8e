// The library seldom has the very version of an earlier day. The versions on both sides of that day and the dates in
// their footnotes tell what it read.
import type { Database } from "better-sqlite3";
import { replacementOf } from "../../citations/acts/reforms";
import { firstDateIn } from "../../citations/dates";
import { swissDay } from "../../law/today";
import type { Provision } from "../../law/types";
import { OMISSION } from "../../text/shorten";
import { LANGUAGES } from "../../text/types";
import { type ActVersion, governingVersions, isRepealedOn, newestFirst, storedVersions } from "../act-versions";
import type { Article, Paragraph } from "../types";
import { citedParagraphs, lacksParagraph } from "./wording";

/**
 * The versions by which an act is read on a day. For an earlier day, in each language: the last one before it, the next
 * one, and the next complete one. Those of the act's successor or predecessor are left out.
 */
export function versionsOn(db: Database, sr: string, day = swissDay()): ActVersion[] {
  if (day >= swissDay()) return governingVersions(db, sr, day);
  const replaced = replacementOf(sr)?.day ?? "";
  const stored = storedVersions(db, sr).filter(
    ({ asOf, title }) =>
      (asOf ?? "") <= swissDay() &&
      (asOf ?? swissDay()) >= replaced === day >= replaced &&
      (firstDateIn(title) ?? "") <= day,
  );
  return LANGUAGES.flatMap((language) => {
    const own = stored.filter((version) => version.language === language);
    const before = own.find((version) => isBy(day, version));
    if (before && isRepealedOn(day, before)) return [];
    const later = own.filter((version) => !isBy(day, version)).reverse();
    return [...new Set([before, later[0], later.find(({ complete }) => complete)])].flatMap((each) => each ?? []);
  });
}

/** Of these, the one that can best prove an absence on the day: a complete one, the last before it or else the next. */
export function fullestOn(day: string, versions: readonly ActVersion[]): ActVersion | undefined {
  const complete = versions.filter((version) => version.complete).sort(oldestFirst);
  return complete.findLast((version) => isBy(day, version)) ?? complete[0];
}

/**
 * Of an article's texts in `versionsOn`, those of the day, one for each language. A later text stands in where no other
 * is at hand, but without the paragraphs that its footnotes date behind the day.
 */
export function articlesOn(day: string, articles: Article[], provision: Provision, versions: ActVersion[]): Article[] {
  const chosen = [...new Set(articles.map(({ act }) => act.language))].flatMap((language) => {
    const own = articles.filter(({ act }) => act.language === language).sort((a, b) => oldestFirst(a.act, b.act));
    const before = own.find(({ act }) => isBy(day, act));
    const later = own.filter(({ act }) => !isBy(day, act));
    // A partial copy leaves out what is struck out, and with it the date.
    const after = later.find((each) => each.act.complete || !lacksParagraph(each, provision)) ?? later[0];
    if (!after) return before ?? [];
    const last = versions.find((version) => version.language === language && isBy(day, version));
    const changed = changedOn(after, provision);
    const holds = changed !== undefined && changed <= day;
    if (!before) return last?.complete && !holds ? [] : withoutLater(day, after, provision);
    const isOvertaken = after.paragraphs.some((each) => isWithin(before.act.asOf, dayOf(after, each), day));
    const isStruck = after.repealed && isWithin(before.act.asOf, after.since, day);
    const isLost = !before.act.complete && lacksParagraph(before, provision) && !lacksParagraph(after, provision);
    return holds && (isOvertaken || isStruck || isLost) ? withoutLater(day, after, provision) : before;
  });
  const sure = chosen.filter(({ later }) => !later);
  return sure.length > 0 ? sure : chosen;
}

/** The last day on which the cited part changed: empty if the footnotes report none, undefined if they are unknown. */
export function changedOn(article: Article, provision: Provision): string | undefined {
  const cited = citedParagraphs(article.paragraphs, provision);
  const days = [article.since, ...cited.map((each) => dayOf(article, each))].filter((day) => day !== undefined);
  return days.sort().at(-1) ?? (article.lastAmended && "");
}

function dayOf({ since, lastAmended }: Article, paragraph: Paragraph): string | undefined {
  const days = [since, paragraph.since].filter((day) => day !== undefined);
  return days.sort().at(-1) ?? (paragraph.number === null ? lastAmended : undefined);
}

function withoutLater(day: string, article: Article, provision: Provision): Article {
  const changed = changedOn(article, provision);
  const cited = citedParagraphs(article.paragraphs, provision);
  const isNew = ({ inserted = "" }: Paragraph): boolean => inserted > day;
  const paragraphs = article.paragraphs.map((each) =>
    (dayOf(article, each) ?? "") > day ? { number: each.number, text: OMISSION } : each,
  );
  if (changed !== undefined && changed <= day) return { ...article, paragraphs };
  const inserted = cited.length > 0 && cited.every(isNew) ? cited.map((each) => each.inserted).sort()[0] : undefined;
  return {
    ...article,
    ...(changed && { repealed: false, since: undefined, lastAmended: undefined }),
    paragraphs,
    later: { changed, inserted },
  };
}

function isWithin(start: string | null, day: string | undefined, end: string): boolean {
  return day !== undefined && (start ?? "") < day && day <= end;
}

/** A text without a date is taken for today's, and so for no earlier day's. */
function isBy(day: string, { asOf }: Pick<ActVersion, "asOf">): boolean {
  return (asOf ?? swissDay()) <= day;
}

function oldestFirst(a: Pick<ActVersion, "asOf">, b: Pick<ActVersion, "asOf">): number {
  return newestFirst(b, a);
}
