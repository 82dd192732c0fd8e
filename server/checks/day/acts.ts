// Acts that were renamed, repealed or replaced as a whole.
import type { Reform } from "../../citations/acts/reforms";
import { FORMER_LAST_ARTICLE, RENAMED, SUCCESSORS } from "../../law/former/acts";
import { MOVED_RULES } from "../../law/former/numbers";
import type { Provision } from "../../law/types";
import { LAW_CHANGED } from "../../messages/checks/law-changed";
import { shortDate } from "../../messages/features/cards";
import type { Finding } from "../finding";
import { found, wordsAt } from "../occurrence";
import { atPlace, type Cited, dayOf, isFirst, nameOf } from "./subject";

export function renamedAct(occurrence: Cited): Finding[] {
  const { draft, citation, locale } = occurrence;
  const { act } = citation.provision;
  const [day, former] = Object.hasOwn(RENAMED, act) ? RENAMED[act] : [];
  const source = day && day <= dayOf(occurrence) ? draft.text.slice(citation.start, citation.end) : "";
  const written = former?.exec(source)?.[0];
  if (!day || !written) return [];
  const name = draft.acts.abbreviation(act, occurrence.language);
  if (wordsAt(occurrence).includes(name)) return [];
  const fixes = [{ text: source.replace(written, name), label: name }];
  return [
    found(occurrence, "law-changed", "info", LAW_CHANGED[locale].renamed(written, shortDate(day), name), { fixes }),
  ];
}

/** Said once, since whoever cites it often is likely to know. */
export function repealedAct(occurrence: Cited): Finding[] {
  const { draft, citation } = occurrence;
  const { act } = citation.provision;
  const [day, ...successors] = Object.hasOwn(SUCCESSORS, act) ? SUCCESSORS[act] : [];
  if (!day || day > dayOf(occurrence) || citation.provision.marker === "§" || !isFirst(occurrence, act)) return [];
  const [name, ...others] = [act, ...successors].map((each) => draft.acts.abbreviation(each, occurrence.language));
  const message = LAW_CHANGED[occurrence.locale].replaced(name, shortDate(day), others.join(", "));
  return [found(occurrence, "law-changed", "info", message)];
}

/** On the draft's day the number stood in a law that the library lacks, or in none. */
export function beforeReform(occurrence: Cited, provision: Provision, reform: Reform): Finding[] {
  const { act, article } = provision;
  const say = LAW_CHANGED[occurrence.locale];
  const [name, since, day] = [nameOf(occurrence, provision), shortDate(reform.day), shortDate(dayOf(occurrence))];
  const about = MOVED_RULES.filter(
    (rule) => rule.act === act && rule.day === reform.day && rule.subject.test(wordsAt(occurrence)),
  );
  const isOf = (place: string): boolean => place.split("/")[0] === article;
  const moved = about.some(({ former }) => isOf(former))
    ? undefined
    : about.find(({ now, subject }) => isOf(now) && !subject.test(""));
  if (moved) {
    const then = nameOf(occurrence, atPlace(provision, moved.former));
    return [found(occurrence, "law-changed", "warning", say.laterNumber(name, since, day, then))];
  }
  const isBeyond = !reform.articles && Number.parseInt(article, 10) > FORMER_LAST_ARTICLE[act];
  if (isBeyond) return [found(occurrence, "law-changed", "warning", say.notYet(name, say.on(since), day))];
  if (!isFirst(occurrence, `${act} ${reform.day}`)) return [];
  return [found(occurrence, "law-changed", "info", say.beforeReform(name, since, day))];
}
