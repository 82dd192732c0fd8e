// The date that a text bears: that of its front matter, of a judgment's head, or of the line "Basel, 3. März 2022".
import { dayOf } from "../../citations/dates";
import { DAY_MS, swissDay } from "../../law/today";
import type { ParsedDraft } from "../snapshot";

const ENDS = 3000;
/** A draft that she is still writing bears the date of last week. */
const LEAST_AGE_MS = 90 * DAY_MS;
const DATE = String.raw`(\d{4}-\d\d-\d\d|\d\d?(?:\.|er|[°º])? ?(?:\p{L}+\.? |\d\d?\. ?)\d{4})`;
const FORMS = [
  String.raw`(?:date|datum|data)["']? ?[:=] ?["']?${DATE}(?:["']|[T ]\d\d:.*)?`,
  String.raw`\\date\{${DATE}\}`,
  String.raw`(?:Urteil|Entscheid|Beschluss|Verfügung|Arrêt|Jugement|Décision|Ordonnance|Sentenza|Decisione|Decreto)(?: und \p{L}+)?\s+(?:vom|du|del|dell['’]) ?${DATE}`,
  String.raw`(?:\d{4} )?\p{L}[\p{L}.'’/ -]{1,30}, (?:(?:den|am|le|il|lì) )?${DATE}\.?`,
].map((form) => new RegExp(`^ ?${form} ?$`, "imu"));

/** The date that the draft bears, where it is read by today's law and is so old that the law may have changed since. */
export function olderDay({ text, day, about }: Pick<ParsedDraft, "text" | "day" | "about">): string | undefined {
  if (day || about) return undefined;
  const [head, tail] = [text.slice(0, ENDS), text.slice(-ENDS)].map((part) =>
    part.replace(/[*_#\r]/g, "").replace(/[^\S\n]+/g, " "),
  );
  // A brief's head also names the judgment that it attacks, and a judgment's the day of the one below.
  const dates = [...FORMS.map((form) => form.exec(head)), FORMS.at(-1)?.exec(tail)];
  const borne = dates
    .flatMap((match) => (match && dayOf(match[1])) ?? [])
    .sort()
    .at(-1);
  return borne && Date.parse(swissDay()) - Date.parse(borne) >= LEAST_AGE_MS ? borne : undefined;
}
