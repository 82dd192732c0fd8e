import { PLACES } from "../../../messages/checks/report";
import { shorten } from "../../../text/shorten";
import { lastStartingBy } from "../../../text/spans";
import { type Location, readable } from "../../places/location";
import type { WordDocument } from "./document";

const OPENING_LENGTH = 40;

export function locateInWord({ text, paragraphs }: WordDocument, offset: number): Location {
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
