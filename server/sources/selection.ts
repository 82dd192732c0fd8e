import { UserError } from "../errors";
import { CANTONS } from "../law/cantons";
import { placeOfCourt } from "../law/courts/keys";
import type { Court } from "../law/ruling-id";
import { type DatedRuling, FIRST_YEAR, yearOf } from "../law/years";

/** From one year to another, both included. Without a last year, it goes on into the future. */
export type Years = [first: number, last: number | null];

/** Which rulings a library is to have: BGE by the year of their volume, other judgments by their date. */
export interface Selection {
  bge: Years[];
  judgments: Years[];
  /** Other courts, of all years: OpenCaseLaw's codes, and cantons for all of theirs. Left out where there are none. */
  courts?: string[];
}

export type SupremeKind = "bge" | "judgments";

/** Before 1954, the sources have only uncorrected OCR. */
export const DEFAULT_SELECTION: Selection = { bge: [[1954, null]], judgments: [] };

/** Reads `2024`, `2018-2022`, `2020-`, `all`, `none`, or several with commas between. */
export function parseYears(flag: string, text: string): Years[] {
  if (text === "none") return [];
  if (text === "all") return [[FIRST_YEAR, null]];
  return text.split(",").map((part) => {
    const [, first, dash, last] = /^\s*(\d{4})\s*(?:([-–])\s*(\d{4})?\s*)?$/.exec(part) ?? [];
    if (!first || first > (last ?? first))
      throw new UserError(`--${flag} takes years such as 2024, 2018-2022 or 2020-, or all or none, not "${text}".`);
    return [Number(first), dash && !last ? null : Number(last ?? first)];
  });
}

/** Reads `bvger,ZH`. */
export function parseCourts(text: string): string[] {
  return text.split(",").map((part) => {
    const [canton, court] = [part.trim().toUpperCase(), part.trim().toLowerCase()];
    if (CANTONS.has(canton)) return canton;
    if (placeOfCourt(court)) return court;
    throw new UserError(
      `--courts takes cantons such as ZH and courts such as bvger or zh_obergericht, not "${part}". "consid library courts" lists them; the Federal Supreme Court is chosen by --years and --judgments.`,
    );
  });
}

export function isChosen(choices: readonly string[], court: Court): boolean {
  const place = placeOfCourt(court);
  return place !== undefined && (choices.includes(court) || choices.includes(place));
}

export function hasYear(years: Years[], year: number | undefined): boolean {
  return year !== undefined && years.some(([first, last]) => first <= year && year <= (last ?? year));
}

export function kindOf({ bge }: DatedRuling): SupremeKind {
  return bge ? "bge" : "judgments";
}

export function isSelected(ruling: DatedRuling, selection: Selection): boolean {
  return hasYear(selection[kindOf(ruling)], yearOf(ruling));
}

/** The years of both, as few ranges as possible, in order. */
export function union(a: Years[], b: Years[]): Years[] {
  const merged: Years[] = [];
  for (const [first, last] of [...a, ...b].sort((x, y) => x[0] - y[0])) {
    const before = merged.at(-1);
    if (!before || first > (before[1] ?? first) + 1) merged.push([first, last]);
    else before[1] = before[1] === null || last === null ? null : Math.max(before[1], last);
  }
  return merged;
}

/** The selection that a source of rulings keeps in its state. */
export function selectionIn(state: unknown): Selection | undefined {
  return (state as { selection?: Selection } | null | undefined)?.selection;
}

export function widened(selection: Selection, by: Partial<Selection> = {}): Selection {
  const courts = [...new Set([...(selection.courts ?? []), ...(by.courts ?? [])])].sort();
  return {
    bge: union(selection.bge, by.bge ?? []),
    judgments: union(selection.judgments, by.judgments ?? []),
    ...(courts.length > 0 && { courts }),
  };
}

/** `2010, 2018 to 2022, since 2024`. */
export function describeYears(years: Years[]): string {
  return years
    .map(([first, last]) => (last === null ? `since ${first}` : first === last ? first : `${first} to ${last}`))
    .join(", ");
}
