// Rulings for a benchmark: as long as real ones, citing one another as often, and alike in the frequency of their words.
import { createHash } from "node:crypto";
import type { RulingRecord } from "../../server/library/types";

const WORD = /\p{L}{5,}/gu;
/** The commonest words hold the sentences and the citations together. */
const KEPT_WORDS = 100;
const SWAPPED_SHARE = 0.4;
/** A word is swapped for one of so many that are about as frequent. */
const PEERS = 40;
const BGE = /\b(\d{2,3})( (?:Ia|Ib|I{1,3}|IV|V) )(\d+)/g;
const DOCKET = /\b(\d{1,2}[A-Z][_.])(\d+)\/(\d{4})\b/g;
const BASEL_DOCKET = /\b([A-Z]{1,4}\.20\d\d\.)(\d{1,3})\b/g;
/** No chamber has so many cases in a year. */
const CASES = 2000;
/** More volumes and years than a corpus of recent rulings spans, so that copies do not meet. */
const SHIFT = 20;

/** How far a copy's years and volumes, and its pages and docket numbers, lie from the original's. */
export type Shift = (copy: number) => { years: number; numbers: number };

/** Returns a function that makes the nth copy of rulings. Copy 0 is the original. */
export function copier(
  corpus: readonly RulingRecord[],
  shiftOf: Shift = (copy) => ({ years: SHIFT * copy, numbers: 0 }),
): (rulings: RulingRecord[], copy: number) => RulingRecord[] {
  const vocabularies = vocabulariesOf(corpus);
  return (rulings, copy) => {
    if (copy === 0) return rulings;
    const swaps = new Map([...vocabularies].map(([language, words]) => [language, swapsOf(words, copy)]));
    const { years, numbers } = shiftOf(copy);
    const renumber = (text: string): string =>
      text
        .replace(
          BGE,
          (_, volume, part, page) => `${Math.max(1, Number(volume) + years)}${part}${Number(page) + numbers}`,
        )
        .replace(
          DOCKET,
          (_, head, number, year) => `${head}${Number(number) + CASES * numbers}/${Number(year) + years}`,
        )
        .replace(BASEL_DOCKET, (_, head, number) => `${head}${Number(number) + CASES * copy}`);
    const vary = (text: string, language: string): string =>
      renumber(text).replace(WORD, (word) => swaps.get(language)?.get(word) ?? word);
    return rulings.map((ruling) => ({
      ...ruling,
      bge: ruling.bge && renumber(ruling.bge),
      docket: ruling.docket && renumber(ruling.docket),
      date:
        ruling.date && `${Number(ruling.date.slice(0, 4)) + years}${ruling.date.slice(4).replace("02-29", "02-28")}`,
      regeste: Object.fromEntries(Object.entries(ruling.regeste).map(([each, text]) => [each, vary(text, each)])),
      considerations: ruling.considerations.map((each) => ({ ...each, text: vary(each.text, ruling.language) })),
    }));
  };
}

/** Each language's words with their counts, the commonest first. */
function vocabulariesOf(corpus: readonly RulingRecord[]): Map<string, [string, number][]> {
  const counts = new Map<string, Map<string, number>>();
  for (const { language, considerations } of corpus) {
    const words = counts.get(language) ?? new Map<string, number>();
    counts.set(language, words);
    for (const word of considerations.flatMap(({ text }) => text.match(WORD) ?? [])) {
      words.set(word, (words.get(word) ?? 0) + 1);
    }
  }
  return new Map([...counts].map(([language, words]) => [language, [...words].sort((a, b) => b[1] - a[1])]));
}

function swapsOf(words: [string, number][], copy: number): Map<string, string> {
  const swaps = new Map<string, string>();
  for (const [rank, [word, count]] of words.entries()) {
    const [chance, peer] = createHash("md5").update(`${copy} ${word}`).digest();
    if (rank < KEPT_WORDS || chance / 256 >= SWAPPED_SHARE) continue;
    const [other] = words[Math.min(rank + 1 + (peer % PEERS), words.length - 1)];
    // A larger library has more rare words, most of them compounds.
    swaps.set(word, count === 1 ? word + other.toLowerCase() : other);
  }
  return swaps;
}
