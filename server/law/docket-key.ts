// The one spelling of a docket number, under which a source's ruling is stored and a draft's citation is looked up.

export interface DocketParts {
  /** `4A`, or a letter alone for the Insurance Court. */
  division: string;
  /** What stands between the division and the number. */
  joint: string;
  number: number;
  year: string;
}

const FIRST_YEAR_OF_BGG = 2007;
/** Divisions that ended in 2006. Their last cases carry later years. */
const FORMER_DIVISION = /^(?:1[AP]|2[AP]|[45][CP]|6[APS])$/;
/** These never had the dot, and neither has the sample's 0X. */
const NEW_DIVISION = /^(?:0.|1[BCD]|2[CD]|[45]D|6B|[89][CD]|\dF)$/;
/** Lucerne's courts have such divisions as 7H and 5V. */
const FEDERAL_LETTER = /[A-GPSTXY]$/;
/** Cantonal courts write `B 2005/03` with the year first. */
const MAX_INSURANCE_CASES = 1500;
const WHOLE = /^(\d\d?[A-Z]{1,2}|[A-Z])([_. ])(\d+)\/(\d{2,4})$/;
export const DOCKET_NUMBER = /(?<![\p{L}\d])(?:\d\d?[A-Z]{1,2}[_. ]|[A-Z][ _])\d{1,5}\/\d{2,4}/gu;

/** `I 594/01`, `7B.12/2004` or `7B_12/2024`. Undefined where the Court has no such number. */
export function docketKey({ division, joint, number, year: written }: DocketParts): string | undefined {
  const year = Number(written) + (written.length !== 2 ? 0 : Number(written) < 60 ? 2000 : 1900);
  if (!/^\d/.test(division)) {
    const wasSitting = year >= 1960 && year <= FIRST_YEAR_OF_BGG;
    return wasSitting && /[ _]/.test(joint) && number < MAX_INSURANCE_CASES
      ? `${division} ${number}/${written.slice(-2)}`
      : undefined;
  }
  if (year < 1900 || year > 2999 || (written.length === 2 && !/[_.]/.test(joint))) return undefined;
  if (joint !== "_" && !FEDERAL_LETTER.test(division)) return undefined;
  // The chamber for debt enforcement closed its last cases in 2007; the criminal division took its name in 2023.
  const isEarly = year < FIRST_YEAR_OF_BGG || (division === "7B" && year === FIRST_YEAR_OF_BGG);
  const isOld = FORMER_DIVISION.test(division) || (isEarly && !(joint === "_" && NEW_DIVISION.test(division)));
  return `${division}${isOld ? "." : "_"}${number}/${year}`;
}

/** For a text that is a docket number and nothing else. */
export function docketParts(text: string): DocketParts | undefined {
  const [, division, joint, number, year] = WHOLE.exec(text) ?? [];
  return division ? { division, joint, number: Number(number), year } : undefined;
}

export function docketKeyOf(text: string): string | undefined {
  const parts = docketParts(text);
  return parts && docketKey(parts);
}

/** For a source's field or a ruling's head, where whatever looks like a docket number is one. */
export function docketsIn(text: string): string[] {
  return [...text.matchAll(DOCKET_NUMBER)].flatMap(([docket]) => docketKeyOf(docket) ?? []);
}
