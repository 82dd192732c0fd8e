import { Phrases } from "../text/phrases";
import { type Read, Tokens } from "../text/tokens";
import type { Language } from "../text/types";

export const MONTHS: Readonly<Record<Language, readonly string[]>> = {
  de: "Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split(" "),
  fr: "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split(" "),
  it: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre".split(" "),
};

const SHORT_MONTHS = [
  "Jan. | janv.",
  "Feb. | Febr. | févr.",
  "Mrz.",
  "Apr. | avr.",
  "Mai",
  "Jun.",
  "Jul. | juil.",
  "Aug. | aout",
  "Sep. | sept.",
  "Okt. | oct.",
  "nov.",
  "Dez. | déc.",
];

export const MONTH: Phrases<number> = Phrases.of(
  ...SHORT_MONTHS.map((short, i) => [[MONTHS.de[i], MONTHS.fr[i], MONTHS.it[i], short].join("|"), i + 1] as const),
);

const DATE_INTRO = Phrases.set(
  "vom | v. | du | del | dell' | dello | datato | en date du | rendu le | resa il | beide vom | alle vom | je vom",
);
const DAY_SUFFIX = Phrases.set("er | ° | º | o");

/** `vom 3. März 2021`, `du 1er mars 2021`, `3.3.2021`, as an ISO date. */
export function readDate(tokens: Tokens, index: number): Read<string> | undefined {
  const dayAt = DATE_INTRO.skip(tokens, index);
  const day = tokens.text(dayAt);
  if (!tokens.isNumber(dayAt) || day.length > 2) return undefined;
  const monthAt = tokens.skip(DAY_SUFFIX.skip(tokens, dayAt + 1), ".");
  const month =
    tokens.isNumber(monthAt) && tokens.isGlued(monthAt + 1, ".")
      ? { value: Number(tokens.text(monthAt)), next: monthAt + 2 }
      : MONTH.read(tokens, monthAt);
  if (!month || month.value < 1 || month.value > 12 || Number(day) < 1 || Number(day) > 31) return undefined;
  // Without a word before it, "3.9.21" is rather an Erwägung.
  const isShort = dayAt > index && tokens.isNumber(monthAt) && /^[012]\d$/.test(tokens.text(month.next));
  const year = (isShort ? "20" : "") + tokens.text(month.next);
  if (!tokens.isNumber(month.next) || year.length !== 4) return undefined;
  return { value: `${year}-${String(month.value).padStart(2, "0")}-${day.padStart(2, "0")}`, next: month.next + 1 };
}

/** The first date in an act's title or in a citation of it. */
export function firstDateIn(text: string): string | undefined {
  const at = text.search(/(?<![\d.])\d\d?(?:\.|er|[°º])?\s+\p{L}+\.?\s+\d{4}/u);
  return at < 0 ? undefined : readDate(new Tokens(text, at), 0)?.value;
}

/** The day that a text is nothing but: `2024-12-01`, `1.12.2024`, `1er décembre 2024`. Undefined if the calendar lacks it. */
export function dayOf(written: string): string | undefined {
  const tokens = new Tokens(written.trim().slice(0, 60));
  const read = readDate(tokens, 0);
  const day = read && tokens.at(read.next).kind === "end" ? read.value : written.trim();
  return /^(?:18|19|2\d)\d\d-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day) ? day : undefined;
}

/** Undefined for anything but an ISO date. */
export function formatDate(date: string, language: Language): string | undefined {
  const [, year, month, day] = (/^(\d{4})-(\d\d)-(\d\d)/.exec(date) ?? []).map(Number);
  const name = MONTHS[language][month - 1];
  if (!name) return undefined;
  const suffix = language === "de" ? "." : day !== 1 ? "" : language === "fr" ? "er" : "°";
  return `${day}${suffix} ${name} ${year}`;
}
