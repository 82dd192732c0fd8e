import { PLACES } from "../../messages/checks/report";
import { lastStartingBy } from "../../text/spans";
import type { Locale } from "../../text/types";
import { linesOf } from "../formats/lines";

/** Where something stands in a file, in the terms of the program in which the file is read. */
export interface Location {
  /** `footnote 3`, `line 40`, `page 4, para. 12, footnote 7`. */
  name(locale: Locale): string;
  /** The first words of a paragraph whose number the reader does not see. */
  opening?: string;
  /** For JSON. */
  fields: Record<string, number | string | boolean>;
  /** In a PDF, counted from its first page. */
  page?: number;
  /** The label of the Randziffer. */
  marginNumber?: string;
}

export function lineLocator(text: string): (offset: number) => Location {
  const lines = [...linesOf(text)];
  return (offset) => {
    const line = Math.max(lastStartingBy(lines, offset), 0) + 1;
    return { name: (locale) => `${PLACES[locale].line} ${line}`, fields: { line } };
  };
}

/** `Rz. 27`, but `Ziff. 2.1`. */
export function marginNumberName(label: string, locale: Locale): string {
  return `${PLACES[locale][label.includes(".") ? "section" : "marginNumber"]} ${label}`;
}

/** The Randziffer follows the page or line, and replaces the count of paragraphs, which she cannot see. */
export function withMarginNumber(location: Location, marginNumber: string | undefined): Location {
  if (marginNumber === undefined) return location;
  const { fields, page } = location;
  const name = (locale: Locale): string => {
    const [own, number] = [location.name(locale), marginNumberName(marginNumber, locale)];
    if (page !== undefined) return own.replace(/,|$/, (comma) => `, ${number}${comma}`);
    if ("line" in fields) return `${own}, ${number}`;
    return "footnote" in fields || "endnote" in fields ? `${number}, ${own}` : number;
  };
  return { name, fields, page, marginNumber };
}

/** On one line, and without what stands for footnote marks and objects. */
export function readable(text: string): string {
  return text
    .replace(/[\u2060\u00ad\ufffc]/g, "")
    .replace(/[ \t\r\n]+/g, " ")
    .trim();
}
