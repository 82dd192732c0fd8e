// What the result of a whole check says about the draft's day.
import { olderDay } from "../../draft/day/borne";
import type { ParsedDraft } from "../../draft/snapshot";
import { isLater } from "../../library/day/standing";
import type { Library } from "../../library/library";
import { shortDate } from "../../messages/features/cards";
import { DAY } from "../../messages/features/day";
import type { Locale } from "../../text/types";

export interface DayRemark {
  message: string;
  /** The draft's day, where that is not today. */
  day: string | null;
  /** Else the date that an older text bears. */
  offer: string | null;
}

export function dayRemark(draft: ParsedDraft, locale: Locale): DayRemark | undefined {
  const [say, { day }] = [DAY[locale], draft];
  if (day) return { message: say.readBy(shortDate(day)), day, offer: null };
  const offer = draft.citations.some(({ kind }) => kind === "provision") ? olderDay(draft) : undefined;
  return offer ? { message: say.bears(shortDate(offer), offer), day: null, offer } : undefined;
}

/** How many citations could only be held against a later wording, if any. */
export function laterWordings({ day, citations }: ParsedDraft, library: Library, locale: Locale): string | undefined {
  if (!day) return undefined;
  const then = library.on(day);
  const { length } = citations.filter((each) => each.kind === "provision" && isLater(then, each.provision));
  return length > 0 ? DAY[locale].unsure(length, shortDate(day)) : undefined;
}
