// The periods, amounts and shares that a text names, in a form that is the same in every language.

const NUMBERS: Record<string, string> = {
  1: "ein|eine[mnrs]?|un|une|uno|una",
  2: "zwei|deux|due",
  3: "drei|trois|tre",
  4: "vier|quatre|quattro",
  5: "fünf|cinq|cinque",
  6: "sechs|six|sei",
  7: "sieben|sept|sette",
  8: "acht|huit|otto",
  9: "neun|neuf|nove",
  10: "zehn|dix|dieci",
  12: "zwölf|douze|dodici",
  14: "vierzehn|quatorze|quattordici",
  15: "fünfzehn|quinze|quindici",
  20: "zwanzig|vingt|venti",
  30: "dreissig|trente|trenta",
};
const UNITS: Record<string, string> = {
  dayFines: String.raw`tagess[aä]tz\p{L}*|jours?-amende|aliquote`,
  years: String.raw`jahr(?:e[ns]?)?|jährig\p{L}*|jahresfrist|ans?|années?|ann[oi]`,
  months: String.raw`monat(?:e[ns]?|s)?|monatig\p{L}*|monatsfrist|mois|mes[ei]`,
  days: String.raw`tag(?:e[ns]?)?|tägig\p{L}*|tagesfrist|jours?|giorn[oi]`,
  francs: "franken|francs|franchi",
};
const DIGITS = String.raw`\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+|\d+`;
/** Figures that are one word, or no number before a unit. */
const WORDS: Record<string, string> = {
  "1 years": String.raw`jahresfrist|(?:délai|prescription)(?: relati\p{L}+)? annale?|(?:termine|prescrizione)(?: relativ\p{L})? annuale`,
  "2 years": "biennale?",
  "3 years": "triennale?",
  "5 years": "quinquennale?",
  "3/4": String.raw`3/4|¾|drei ?viertel\p{L}?|trois[ -]quarts|tre quarti|75 ?%`,
  "1/2": "1/2|½|hälfte|moitié|metà|50 ?%",
};

const any = (table: Record<string, string>): string => Object.values(table).join("|");
const FIGURE = new RegExp(
  String.raw`(?<![\p{L}\d]|\d[.'’])(?:(?<number>${DIGITS}|${any(NUMBERS)})[\s'’-]?(?<unit>${any(UNITS)})|(?:fr\.|chf) ?(?<francs>${DIGITS})|(?<word>${any(WORDS)}))(?![\p{L}\d])`,
  "giu",
);
/** What makes a figure a fact of the case: `vor einem Jahr`, `un an plus tard`. */
const STORY_BEFORE =
  /(?<!\p{L})(?:vor|seit|erst|knapp|rund|etwa|fast|kaum|gut|über|(?:mehr|weniger) als|il y a|depuis|(?:plus|moins|près) d[e'’]|environ|(?:più|meno) di|oltre|circa|quasi)\s?$/iu;
const STORY_BEHIND = /^\s(?:später|zuvor|früher|lang|plus t[aô]|auparavant|fa\b|prima\b|più tardi)/i;

const keyIn = (table: Record<string, string>): ((written: string) => string) => {
  const patterns = Object.entries(table).map(([key, words]) => [key, new RegExp(`^(?:${words})$`, "iu")] as const);
  return (written) => patterns.find(([, pattern]) => pattern.test(written))?.[0] ?? written.replace(/\D/g, "");
};
const [numberOf, unitOf, wordOf] = [NUMBERS, UNITS, WORDS].map(keyIn);

/** Each with the words in which it first stands. `asRule` leaves out those that tell what happened. */
export function figuresIn(text: string, asRule = false): Map<string, string> {
  const figures = new Map<string, string>();
  for (const { 0: written, index, groups = {} } of text.matchAll(FIGURE)) {
    const { number, unit, francs, word } = groups;
    const [before, behind] = [text.slice(Math.max(0, index - 14), index), text.slice(index + written.length)];
    if (asRule && (STORY_BEFORE.test(before) || STORY_BEHIND.test(behind))) continue;
    const key = word ? wordOf(word) : `${numberOf(number ?? francs)} ${francs ? "francs" : unitOf(unit)}`;
    if (!figures.has(key)) figures.set(key, written);
  }
  return figures;
}
