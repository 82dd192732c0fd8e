import type { Provision } from "../../law/types";
import { type ActTable, BUILT_IN_ACTS } from "./table";

/** A reform after which an act's name and an article's number mean another provision than before. */
export interface Reform {
  /** The German abbreviation. */
  act: string;
  /** The first day of the new law or, where only that is known, the day of its adoption. */
  day: string;
  /** The first and last article, where only a part of the act was replaced. */
  articles?: readonly [number, number];
  /** The year of the former act of the same name, by which a text may cite it. */
  formerYear?: number;
  /** Before the reform, the bare abbreviation meant a canton's code. */
  cantonal?: true;
  /** The day of the act's adoption, where its name is taken to mean it from then on, with no years of transition. */
  namedSince?: string;
}

const REFORMS: readonly Reform[] = [
  { act: "BV", day: "2000-01-01", formerYear: 1874 },
  { act: "BGG", day: "2007-01-01", namedSince: "2005-06-17" },
  { act: "ZPO", day: "2011-01-01", cantonal: true },
  { act: "StPO", day: "2011-01-01", cantonal: true },
  { act: "DSG", day: "2023-09-01", formerYear: 1992 },
  { act: "StGB", day: "2007-01-01", articles: [1, 110] },
  { act: "StGB", day: "1995-01-01", articles: [137, 172] },
  { act: "StGB", day: "1992-10-01", articles: [187, 212] },
  { act: "StGB", day: "2007-01-01", articles: [333, 401] },
  { act: "ZGB", day: "2000-01-01", articles: [90, 158] },
  { act: "ZGB", day: "1988-01-01", articles: [159, 251] },
  { act: "ZGB", day: "1978-01-01", articles: [270, 327] },
  { act: "ZGB", day: "2013-01-01", articles: [360, 456] },
  { act: "OR", day: "1990-07-01", articles: [253, 304] },
  { act: "OR", day: "1972-01-01", articles: [319, 362] },
  { act: "OR", day: "2008-01-01", articles: [772, 827] },
  { act: "LugÜ", day: "2011-01-01", formerYear: 1988 },
  { act: "UWG", day: "1988-03-01", formerYear: 1943 },
  { act: "MSchG", day: "1993-04-01", formerYear: 1890 },
  { act: "URG", day: "1993-07-01", formerYear: 1922 },
  { act: "KG", day: "1996-07-01", formerYear: 1985 },
  { act: "OHG", day: "2009-01-01", formerYear: 1991 },
  { act: "MWSTG", day: "2010-01-01", formerYear: 1999 },
  { act: "BüG", day: "2018-01-01", formerYear: 1952 },
  { act: "BöB", day: "2021-01-01", formerYear: 1994 },
];

/** The reform that gave a federal provision's number its present meaning: a listed one, else the act's adoption. */
export function reformOf({ act, sr, part, article }: Provision, acts: ActTable = BUILT_IN_ACTS): Reform | undefined {
  if (sr === null) return undefined;
  const number = Number.parseInt(article, 10);
  const listed = REFORMS.find(
    ({ act: name, articles }) =>
      name === act && (!articles || (!part && articles[0] <= number && number <= articles[1])),
  );
  const adopted = acts.withSr(sr)?.adopted;
  return listed ?? (adopted === undefined ? undefined : { act, day: adopted, namedSince: adopted });
}

/** The reform that replaced the act of this name as a whole, or that gave it its name. */
export function replacementOf(sr: string): Reform | undefined {
  const name = BUILT_IN_ACTS.withSr(sr)?.name;
  return REFORMS.find(({ act, articles }) => act === name && !articles);
}

/** The year of the act that this abbreviation named before today's. */
export function formerYearOf(act: string): number | undefined {
  return REFORMS.find((reform) => reform.act === act)?.formerYear;
}
