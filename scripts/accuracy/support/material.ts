// Texts whose citations are taken to be right, each in one of two halves.
import { join } from "node:path";
import type { Library } from "../../../server/library/library";
import type { RulingRecord } from "../../../server/library/types";
import { type Query, readLines } from "../../../training/dataset";
import { allRulings, isHeldOut, isReserved, isUnseen } from "../../../training/held-out";
import { draw, shuffled } from "../../../training/random";

export interface Text {
  source: "court" | "basel" | "brief";
  name: string;
  text: string;
}

/** The check's weights and limits are chosen on `fit`, and `test` is reported. */
export type Half = "fit" | "test";

const halfOf = (name: string): Half => (draw("support", name) < 0.5 ? "fit" : "test");
const joined = (parts: { text: string }[]): string => parts.map(({ text }) => text).join("\n\n");

/** The held-out judgments of `library`, and at most so many Basel rulings and sentences as in a brief. */
export function textsOf(library: Library, data: string, half: Half, most: { basel: number; brief: number }): Text[] {
  const court = allRulings(library)
    .filter(isHeldOut)
    .map((ruling): Text => ({ source: "court", name: ruling.key, text: joined(library.considerations(ruling)) }));
  const basel = readLines<RulingRecord & { canton?: string }>(join(data, "wider/rulings.jsonl.gz"))
    .filter(({ canton }) => canton === "BS")
    .map(({ docket, considerations }): Text => ({ source: "basel", name: docket ?? "", text: joined(considerations) }));
  return [...some(court, half), ...some(basel, half, most.basel), ...briefTexts(half, most.brief)];
}

export function briefTexts(half: Half, most: number): Text[] {
  // The models know nothing of these rulings, as of nearly all in a user's library.
  const brief = readLines<Query>(join(__dirname, "../../../training/data/queries.jsonl")).flatMap(
    ({ group: key = "", source, before, query }): Text[] =>
      source && isUnseen({ key }) && !isReserved({ key })
        ? [{ source: "brief", name: key, text: `${before ?? ""} ${query.replace(/\.$/, "")} (${source}).`.trim() }]
        : [],
  );
  return some(brief, half, most);
}

function some(texts: Text[], half: Half, most?: number): Text[] {
  const own = texts.filter(({ name }) => halfOf(name) === half);
  return shuffled(own, "support").slice(0, most);
}
