import { findCitations } from "../../server/citations/find";
import { UserError } from "../../server/errors";
import { type Query, readLines } from "../../training/dataset";
import { evenly } from "../timing";

export interface Sample {
  uri: string;
  text: string;
  /** Where its first provision is cited. */
  position: { line: number; character: number };
}

/** The server's first search. It loads the models, and no stage's time counts it. */
export const FIRST_SENTENCE =
  "Für Kundgebungen auf öffentlichem Grund besteht gemäss Art. 22 BV ein bedingter Anspruch auf Bewilligung.";

/** Sentences that cite a provision, spread evenly over the file so that languages and fields of law vary. */
export function samplesOf(file: string, count: number): Sample[] {
  const all = readLines<Query>(file).flatMap(({ id, query }) => {
    const text = query.replace(/\s+/g, " ");
    const provision = findCitations(text).find(({ kind }) => kind === "provision");
    return provision ? [{ uri: `untitled:${id}`, text, position: { line: 0, character: provision.start } }] : [];
  });
  if (all.length < count) throw new UserError(`${file} has only ${all.length} sentences that cite a provision.`);
  return evenly(all, count);
}
