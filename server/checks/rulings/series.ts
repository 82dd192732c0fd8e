import { bgeKey } from "../../law/ruling-id";
import { volumeOfYear } from "../../law/years";
import type { Library } from "../../library/library";
import { awaits, outlineOf, remembered, rulingsUnder } from "../memory";

export interface Reference {
  volume: number;
  part: string;
  page: number;
}

/** What the series of the BGE says about a reference. */
export type Standing =
  | { is: "first-page" | "unknown" | "no-volume" }
  | { is: "no-part"; parts: string[] }
  /** `nearest` is the first page of the first or the last ruling, where that is known. */
  | { is: "no-page"; nearest?: number }
  /** `last`: in or just behind the last ruling, whose end no list gives. */
  | { is: "inner-page"; first: number; last: boolean };

/** The first and last volume of each part. The volumes 21 to 23 were bound in two halves, and are cited so too. */
const PARTS: readonly [part: string, from: number, through?: number][] = [
  ["I", 1, 97],
  ["I", 121],
  ["Ia", 98, 120],
  ["Ib", 98, 120],
  ["II", 21],
  ["III", 40],
  ["IV", 68],
  ["V", 96],
];
/** The lists of earlier volumes come from scans, and have holes. */
export const FIRST_RELIABLE_VOLUME = 80;
const HIGHEST_PAGE = 2500;
const LONGEST_RULING = 70;
/** No finished part has fewer, so a shorter list has stopped early. */
const FEWEST_RULINGS = 10;
const LATEST_START = 3;

export function referenceOf(key: string): Reference | undefined {
  const [series, volume, part, page] = key.split(" ");
  return series === "BGE" && page ? { volume: Number(volume), part, page: Number(page) } : undefined;
}

export function keyOf({ volume, part, page }: Reference): string {
  return bgeKey(`${volume} ${part} ${page}`);
}

export function partsOf(volume: number): string[] {
  return PARTS.filter(([, from, through = volume]) => from <= volume && volume <= through).map(([part]) => part);
}

export function firstPagesOf(library: Library, volume: number, part: string): number[] {
  return seriesOf(library, volume, part).firstPages;
}

/** The calendar bounds the volumes, unless the clock is behind the library. */
export function newestVolume(library: Library): number {
  return Math.max(volumeOfYear(new Date().getFullYear()), newestListed(library));
}

export function standingOf(library: Library, reference: Reference): Standing {
  const { volume, part, page } = reference;
  const { firstPages, listedThrough } = seriesOf(library, volume, part);
  if (firstPages.includes(page)) return { is: "first-page" };
  if (volume < 1 || volume > newestVolume(library)) return { is: "no-volume" };
  if (!partsOf(volume).includes(part)) return { is: "no-part", parts: partsOf(volume) };
  if (page < 1 || page > HIGHEST_PAGE) return { is: "no-page" };

  const first = firstPages.findLast((each) => each < page);
  if (first === undefined) {
    const startsInTime = listedThrough !== null && firstPages[0] <= LATEST_START && volume >= FIRST_RELIABLE_VOLUME;
    return startsInTime ? { is: "no-page", nearest: firstPages[0] } : { is: "unknown" };
  }
  if (listedThrough !== null && page < listedThrough) return { is: "inner-page", first, last: false };
  // A stored ruling proves its own pages, though the next may begin on its last.
  if (page < lastPageOf(library, { ...reference, page: first })) return { is: "inner-page", first, last: false };

  const isFinished = volume < newestListed(library) - 1 && volume >= FIRST_RELIABLE_VOLUME;
  if (!isFinished || first !== listedThrough || firstPages.length < FEWEST_RULINGS) return { is: "unknown" };
  return page - first > LONGEST_RULING ? { is: "no-page", nearest: first } : { is: "inner-page", first, last: true };
}

/** Whether the list proves that the ruling which begins at `reference` does not reach a page. */
export function liesOutside(library: Library, { volume, part, page: first }: Reference, page: number): boolean {
  const next = firstPagesOf(library, volume, part).find((each) => each > first);
  return page < first || page > (next ?? first + 2 * LONGEST_RULING);
}

function lastPageOf(library: Library, reference: Reference): number {
  const [ruling] = rulingsUnder(library, keyOf(reference));
  return Math.max(0, ...(ruling ? outlineOf(library, ruling) : []).map(({ lastPage }) => lastPage ?? 0));
}

function seriesOf(library: Library, volume: number, part: string): ReturnType<Library["series"]> {
  return remembered(library, "series", `${volume} ${part}`, () => {
    const series = library.series(volume, part);
    // A list that is still arriving has holes anywhere.
    return awaits(library, "rulings") ? { ...series, listedThrough: null } : series;
  });
}

function newestListed(library: Library): number {
  return remembered(library, "newest listed volume", "", () => library.newestListedVolume() ?? 0);
}
