import { PLACES } from "../../../messages/checks/report";
import { shorten } from "../../../text/shorten";
import { lastStartingBy } from "../../../text/spans";
import { type Location, readable } from "../../places/location";
import type { Numbered } from "../../places/numbered";
import type { FlowText } from "./flow";

const OPENING_LENGTH = 40;
const MARGIN_STYLE = /rand\s?(?:ziff|num|nr|zahl|note)|^r[zn]\b|margin(?:al)?\s?n|num[eé]ro margin/i;
/** Some writers take a heading's style for running text, to have it numbered. */
const LONGEST_HEADING = 200;

export function locateInWord({ text, paragraphs }: FlowText, offset: number): Location {
  const { start, end, place } = paragraphs[Math.max(lastStartingBy(paragraphs, offset), 0)];
  const { paragraph, note, box, margin } = place;
  if (margin) return { name: (locale) => PLACES[locale][margin], fields: { [margin]: true } };
  if (note) {
    const label = /^\d+$/.test(note.label) ? Number(note.label) : note.label;
    return { name: (locale) => `${PLACES[locale][note.kind]} ${label}`, fields: { paragraph, [note.kind]: label } };
  }
  return {
    name: (locale) => `${PLACES[locale][box ? "box" : "paragraph"]} ${paragraph}`,
    opening: shorten(readable(text.slice(start, Math.min(end, start + 4 * OPENING_LENGTH))), OPENING_LENGTH),
    fields: box ? { paragraph, textBox: true } : { paragraph },
  };
}

/** The headings, and the automatic numbers of the other paragraphs in the body. */
export function numberedInWord({ paragraphs }: FlowText): Numbered[] {
  return paragraphs.flatMap(({ start, end, place, number, isHeading, styles = [] }): Numbered[] => {
    if (place.anchor) return [];
    if (number && styles.some((name) => MARGIN_STYLE.test(name)))
      return [{ start, label: number.label, list: "margin" }];
    if (isHeading && end > start && end - start < LONGEST_HEADING) return [{ start, label: "", isHeading }];
    return number ? [{ start, ...number }] : [];
  });
}
