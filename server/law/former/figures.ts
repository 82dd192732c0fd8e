// Well-known periods and amounts that a reform has changed under the same number.

export interface ChangedFigure {
  /** The German abbreviation, and the article with the paragraph that holds the figure: `OR 60/1`. */
  place: string;
  day: string;
  /** As German writes them in figures, so that the reader of a sentence can read them too. */
  former: string;
  now: string;
  /** What a sentence about the rule says, in German, French or Italian. */
  subject: RegExp;
}

const LIMITATION = /verjähr|frist|prescri|délai|termine/i;
const FORFEITURE = /verjähr|verwirk|erlischt|frist|prescri|péri[mr]|péremption|délai|peren|termine/i;

const changed = (place: string, day: string, former: string, now: string, subject: RegExp): ChangedFigure => ({
  place,
  day,
  former,
  now,
  subject,
});

export const CHANGED_FIGURES: readonly ChangedFigure[] = [
  changed("OR 60/1", "2020-01-01", "1 Jahr", "3 Jahre", LIMITATION),
  changed("OR 67/1", "2020-01-01", "1 Jahr", "3 Jahre", LIMITATION),
  changed("OR 760/1", "2023-01-01", "5 Jahre", "3 Jahre", LIMITATION),
  changed("OR 210/1", "2013-01-01", "1 Jahr", "2 Jahre", LIMITATION),
  changed("OR 371/1", "2013-01-01", "1 Jahr", "2 Jahre", LIMITATION),
  changed("OR 40e/2", "2016-01-01", "7 Tage", "14 Tage", /widerruf|révo[cq]|revoc/i),
  changed("ZGB 114", "2004-06-01", "4 Jahre", "2 Jahre", /getrennt|trennung|sépar|separa/i),
  changed("ZGB 455/1", "2020-01-01", "1 Jahr", "3 Jahre", LIMITATION),
  changed("ZGB 471", "2023-01-01", "3/4", "1/2", /pflichtteil|réserve|legittima/i),
  changed("VVG 46/1", "2022-01-01", "2 Jahre", "5 Jahre", LIMITATION),
  changed("SchKG 292/1", "2020-01-01", "2 Jahre", "3 Jahre", FORFEITURE),
  changed("SchKG 6/1", "2020-01-01", "1 Jahr", "3 Jahre", LIMITATION),
  changed("VG 20/1", "2020-01-01", "1 Jahr", "3 Jahre", FORFEITURE),
  changed("SVG 83/1", "2020-01-01", "2 Jahre", "3 Jahre", LIMITATION),
  changed("AHVG 52/3", "2020-01-01", "2 Jahre", "3 Jahre", LIMITATION),
  changed("ATSG 25/2", "2021-01-01", "1 Jahr", "3 Jahre", FORFEITURE),
  changed("BVG 35a/2", "2021-01-01", "1 Jahr", "3 Jahre", FORFEITURE),
  changed("StGB 34/1", "2018-01-01", "360 Tagessätze", "180 Tagessätze", /./),
  changed("ZPO 210/1", "2025-01-01", "5000 Franken", "10000 Franken", /./),
];
