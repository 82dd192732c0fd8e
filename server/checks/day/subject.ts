// What the checks of the law of the day share.
import { formatProvision } from "../../citations/format";
import { swissDay } from "../../law/today";
import type { Provision, ProvisionCitation } from "../../law/types";
import { type Change, changesTo, type Wording } from "../../library/day/history";
import { LAW_CHANGED } from "../../messages/checks/law-changed";
import { shortDate } from "../../messages/features/cards";
import { DAY } from "../../messages/features/day";
import type { Evidence } from "../finding";
import { remembered } from "../memory";
import type { Occurrence } from "../occurrence";

export type Cited = Occurrence<ProvisionCitation>;

export function dayOf({ library }: Cited): string {
  return library.day ?? swissDay();
}

export function nameOf({ language, draft }: Cited, provision: Provision): string {
  return formatProvision(provision, language, draft.acts);
}

/** `314/2` for Art. 314 Abs. 2. */
export function placeOf({ article, subdivisions: [first] }: Provision): string {
  return first?.level === "Abs." ? `${article}/${first.value}` : article;
}

export function atPlace(provision: Provision, place: string): Provision {
  const [article, value] = place.split("/");
  const subdivisions = value ? [{ level: "Abs." as const, value }] : [];
  return { ...provision, article, through: undefined, following: undefined, subdivisions };
}

export function changesOf({ library }: Cited, provision: Provision, language: Cited["language"] = "de"): Change[] {
  const key = `${provision.sr} ${provision.part} ${provision.article} ${JSON.stringify(provision.subdivisions)} ${language}`;
  return remembered(library, "changes", key, () => changesTo(library, provision, language));
}

/** `am 1.1.2025`, or between the days of two versions. */
export function whenOf({ locale }: Cited, { day, before, by }: Change): string {
  const say = LAW_CHANGED[locale];
  return day ? say.on(shortDate(day)) : say.between(shortDate(before.version.asOf), shortDate(by));
}

export function evidenceOf(occurrence: Cited, provision: Provision, { version, article, text }: Wording): Evidence[] {
  const citation = `${nameOf(occurrence, provision)} (${DAY[occurrence.locale].version(shortDate(version.asOf))})`;
  return text ? [{ citation, text: text.split("\n")[0], article }] : [];
}

const firsts = new WeakMap<object, Map<string, number>>();

/** Whether no earlier citation of the draft has had this said of it. */
export function isFirst({ draft, index }: Cited, remark: string): boolean {
  const seen = firsts.get(draft) ?? new Map<string, number>();
  firsts.set(draft, seen.set(remark, Math.min(index, seen.get(remark) ?? index)));
  return seen.get(remark) === index;
}
