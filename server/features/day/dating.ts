// What a hover says about the time of a provision's wording.
import { swissDay } from "../../law/today";
import type { Provision } from "../../law/types";
import { type Change, changesTo, nearestChange } from "../../library/day/history";
import type { Library } from "../../library/library";
import type { Article } from "../../library/types";
import { shortDate } from "../../messages/features/cards";
import { DAY } from "../../messages/features/day";
import type { Language, Locale } from "../../text/types";

/** The change between two stored wordings that is nearest to the library's day. */
export function changeAt(library: Library, provision: Provision, language: Language): Change | undefined {
  return nearestChange(library.day ?? swissDay(), changesTo(library, provision, language));
}

export function whenChanged({ day, before, by }: Change, locale: Locale): string {
  const say = DAY[locale];
  if (!day) return say.changedBetween(shortDate(before.version.asOf), shortDate(by));
  return (day > swissDay() ? say.willChange : say.changed)(shortDate(day));
}

/** Why a text that is later than the day does not show its wording, or may not. */
export function laterNote({ later }: Article, day: string | undefined, locale: Locale): string | undefined {
  const say = DAY[locale];
  if (!later || !day) return undefined;
  if (later.inserted) return say.notYet(shortDate(later.inserted));
  return later.changed ? say.lacksWording(shortDate(later.changed), shortDate(day)) : say.unknown(shortDate(day));
}
