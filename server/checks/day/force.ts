// Whether the cited part was in force on the draft's day, and whether the library has its wording of that day.
import { swissDay } from "../../law/today";
import type { Provision } from "../../law/types";
import { citedParagraphs, citedText } from "../../library/day/wording";
import type { Article } from "../../library/types";
import { LAW_CHANGED } from "../../messages/checks/law-changed";
import { shortDate } from "../../messages/features/cards";
import { DAY } from "../../messages/features/day";
import type { Finding } from "../finding";
import { remembered } from "../memory";
import { found } from "../occurrence";
import { atPlace, type Cited, changesOf, dayOf, evidenceOf, isFirst, nameOf, placeOf, whenOf } from "./subject";

const ABSENCES = new Set<string>(["article-missing", "article-repealed", "paragraph-missing", "item-missing"]);

/** Not yet or no longer in force. */
export function outOfForce(occurrence: Cited, provision: Provision, findings: Finding[]): Finding | undefined {
  const { library } = occurrence;
  const isFaulted = findings.some(({ code }) => ABSENCES.has(code));
  if ((!isFaulted && !library.day) || provision.through || provision.following) return undefined;
  const articles = articlesOf(occurrence, provision);
  const [article] = articles;
  const inserted = article?.later?.inserted;
  const passedOver = article?.later && !article.later.changed ? copyWithout(occurrence, provision) : undefined;
  if (!inserted && !passedOver && !isFaulted && articles.some((each) => citedText(each, provision))) return undefined;

  const day = dayOf(occurrence);
  const changes = changesOf(occurrence, provision, occurrence.language);
  const added = changes.find(({ before, after, by }) => by > day && !before.text && after.text);
  const struck = changes.findLast(({ before, after, by }) => by <= day && before.text && !after.text);
  const say = LAW_CHANGED[occurrence.locale];
  const name = nameOf(occurrence, provision);
  const warning = (message: string, evidence: Finding["evidence"] = []): Finding =>
    found(occurrence, "law-changed", "warning", message, { evidence });
  if (inserted) return warning(say.notYet(name, say.on(shortDate(inserted)), shortDate(day)));
  if (struck)
    return warning(say.noLonger(name, whenOf(occurrence, struck)), evidenceOf(occurrence, provision, struck.before));
  if (added) {
    const message = (added.by > swissDay() ? say.coming : say.notYet)(name, whenOf(occurrence, added), shortDate(day));
    return warning(message, evidenceOf(occurrence, provision, added.after));
  }
  if (passedOver) return found(occurrence, "law-changed", "info", say.onlyLater(name, shortDate(passedOver)));
  if (!article || article.repealed || article.later) return undefined;
  if (isFaulted) {
    const [paragraph, ...others] = citedParagraphs(article.paragraphs, provision);
    const isStruck = others.length === 0 && !citedText(article, atPlace(provision, placeOf(provision)));
    return isStruck && paragraph?.since ? warning(say.noLonger(name, say.on(shortDate(paragraph.since)))) : undefined;
  }
  // A partial copy of that time lacks it and today's text has it, which is no proof.
  const isNew = library
    .on(undefined)
    .articles(provision, "de")
    .some((each) => citedText(each, provision));
  if (!isNew || !article.act.asOf) return undefined;
  return found(occurrence, "law-changed", "info", say.onlyLater(name, shortDate(article.act.asOf)));
}

/** A later wording faults nothing of an earlier day. `own` leaves out what she knows. */
export function lackingWording(
  occurrence: Cited,
  provision: Provision,
  findings: Finding[],
  own: (findings: Finding[]) => Finding[],
): Finding[] {
  const { library, locale } = occurrence;
  if (!library.day) return findings;
  const day = shortDate(library.day);
  const [article] = articlesOf(occurrence, provision);
  const changed = article?.later?.changed;
  if (changed) {
    const isNumbered = article.paragraphs.some(({ number }) => number !== null);
    const name = nameOf(occurrence, atPlace(provision, isNumbered ? placeOf(provision) : provision.article));
    if (!isFirst(occurrence, name)) return [];
    return own([found(occurrence, "law-changed", "info", LAW_CHANGED[locale].lacking(name, shortDate(changed), day))]);
  }
  // The text that is nearest to the day has it, and the library's complete one is further away.
  const isThere = article && citedText(article, provision) !== undefined;
  return findings.flatMap((finding): Finding | [] => {
    if (isThere && ABSENCES.has(finding.code)) return [];
    if (!article?.later) return finding;
    const severity =
      finding.severity === "error" ? "warning" : finding.severity === "warning" ? "info" : finding.severity;
    return { ...finding, severity, message: `${finding.message} ${DAY[locale].unknown(day)}`, fixes: [] };
  });
}

/** The day of a partial copy from that time which has Art. 141 and lacks Art. 141a. */
function copyWithout({ library }: Cited, provision: Provision): string | undefined {
  const article = provision.article.replace(/\D+$/, "");
  const [before] = article === provision.article ? [] : library.articles(atPlace(provision, article), "de");
  const day = before?.act.asOf;
  return day && library.day && day <= library.day ? day : undefined;
}

function articlesOf({ library, citation }: Cited, provision: Provision): Article[] {
  return remembered(library, "articles of the day", `${provision.article} ${citation.canonical}`, () =>
    library.articles(provision, "de"),
  );
}
