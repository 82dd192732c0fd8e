// The years that a ruling's name tells.
import { isSupremeKey } from "./courts/keys";
import type { Pinpoint } from "./types";

export type DatedRuling = Pick<Pinpoint, "date" | "bge" | "docket">;

/** Volume 1 of the BGE holds the rulings of this year. */
export const FIRST_YEAR = 1875;

/** For a reference such as `148 I 33`. */
export function yearOfVolume(bge: string): number {
  return Number.parseInt(bge, 10) + FIRST_YEAR - 1;
}

export function volumeOfYear(year: number): number {
  return year - FIRST_YEAR + 1;
}

/** In another court's number. In `F-2010/2024` the year is the last, and Strasbourg's has none in full. */
const OTHER_YEAR = /(?<!\d|EGMR )(?:19|20)\d\d(?!\d|\/\d{4}$)/;

/** The year in which a case came in. The Insurance Court wrote two digits: `I 732/06`. */
export function yearOfDocket(docket: string): number | undefined {
  const written = isSupremeKey(docket) ? /\/(\d{4}|\d\d)$/.exec(docket)?.[1] : OTHER_YEAR.exec(docket)?.[0];
  if (written === undefined) return undefined;
  return Number(written) + (written.length === 4 ? 0 : written < "50" ? 2000 : 1900);
}

/** A BGE goes by its volume, and a judgment by its date, else by its docket number. */
export function yearOf({ bge, docket, date }: DatedRuling): number | undefined {
  if (bge) return yearOfVolume(bge);
  return date ? Number(date.slice(0, 4)) : yearOfDocket(docket ?? "");
}

/** By its key alone: the year of a BGE's volume, or that in which a case was opened. */
export function yearOfRuling(key: string): number | undefined {
  return key.startsWith("BGE ") ? yearOfVolume(key.slice(4)) : yearOfDocket(key);
}
