/** By the German abbreviation of a repealed act: its first day out of force, and what took its place. */
export const SUCCESSORS: Readonly<Record<string, [day: string, ...acts: string[]]>> = {
  OG: ["2007-01-01", "BGG"],
  ANAG: ["2008-01-01", "AIG"],
  BStP: ["2011-01-01", "StPO"],
  GestG: ["2011-01-01", "ZPO"],
  KUVG: ["1996-01-01", "KVG", "UVG"],
  BdBSt: ["1995-01-01", "DBG"],
  BEHG: ["2020-01-01", "FINIG", "FinfraG"],
  SBG: ["2019-01-01", "BGS"],
  VDSG: ["2023-09-01", "DSV"],
  VegüV: ["2023-01-01", "OR"],
};

/** By today's German abbreviation: the day on which an act got it, and what it was called before in any language. */
export const RENAMED: Readonly<Record<string, [day: string, former: RegExp]>> = {
  AIG: ["2019-01-01", /(?<!\p{L})(?:AuG|LEtr|LStr)(?!\p{L})/u],
};

/** The last article of the former act, for those that were replaced so lately that templates still cite them. */
export const FORMER_LAST_ARTICLE: Readonly<Record<string, number>> = { DSG: 39, BöB: 37, BüG: 59 };
