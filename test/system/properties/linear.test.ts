// biome-ignore-all assist/source/organizeImports: ./work has to load before the code whose work it counts.
import { workOf } from "./work";
import { expect, it } from "vitest";
import { readDraft } from "../../../server/draft/read";
import { findCitations } from "../../../server/citations/find";
import { splitSentences } from "../../../server/citations/sentences";
import { splitRuling, splitRulings } from "../../../server/sources/rulings/split";
import { checker } from "../../unit/checks/fixture";
import { times } from "../../unit/properties/arbitrary";

const { findings } = checker();
const list = (count: number, item: (number: number) => string, separator = " "): string =>
  times(count, (index) => item(index + 1)).join(separator);
const head = (page: number): string =>
  `Urteilskopf\n99 II ${page}\n7. Urteil vom 3. Mai 1973\nRegeste\nKauf.\nErwägungen\n`;
const citations = (text: string): number => findCitations(text).length;
const fixable = (text: string): number => findings(text).filter(({ fixes }) => fixes.length > 0).length;

/** Each takes the number of items, and returns how many of them it has dealt with. */
const TASKS: Record<string, (count: number) => number> = {
  articles: (count) => citations(`Art. ${list(count, (n) => `${10 + (n % 900)}`, ", ")} OR`),
  paragraphs: (count) => citations(`art. 5 ${list(count, (n) => `al. ${1 + (n % 5)}`, " et ")} CO`),
  "articles without an act": (count) => count - citations(`${list(count, () => "Art. 12,")} der Statuten`),
  Erwägungen: (count) => citations(`BGE 148 I 33 ${list(count, (n) => `E. 2.${1 + (n % 9)}`, ", ")}`),
  "a chain of rulings": (count) => citations(`BGE ${list(count, (n) => `140 III ${1 + (n % 600)}`, "; ")}`),
  "back references": (count) =>
    readDraft(`BGE 148 I 33. ${list(count, () => "Ja (a.a.O., E. 2).")}`, "plaintext").citations.length - 1,
  "joined cases": (count) => citations(list(count, (n) => `4A_${n}/2020`, ", ")),
  sentences: (count) => splitSentences(list(count, () => "Das gilt (vgl. Ziff. 3).")).length,
  "footnotes in Markdown": (count) =>
    readDraft(`${list(count, (n) => `Ja.[^${n}]`)}\n\n${list(count, (n) => `[^${n}]: Nein.`, "\n")}`, "markdown")
      .sentences.length,
  "fixes in one list": (count) => fixable(`Art. 41 ${list(count, () => "Abs. 7", ", ")} OR`),
  "one fix for a whole list": (count) => count * fixable(`BGE 148 I 33 ${list(count, () => "E. 1.2", ", ")}`),
  "numbered lines of a ruling": (count) => {
    const lines = list(
      count,
      (n) => `${1 + Math.floor(n / 900)}.${1 + (Math.floor(n / 30) % 30)}.${1 + (n % 30)} Ja.`,
      "\n",
    );
    return splitRuling(head(900) + lines).considerations.length;
  },
  "rulings in one text": (count) => 10 * splitRulings(list(count / 10, (n) => `${head(n)}1.\nJa.`, "\n")).length,
};

it.each(Object.entries(TASKS))("%s: ten times the items take ten times the work", async (_, task) => {
  const work = (count: number): Promise<number> => workOf(() => expect(task(count)).toBe(count));
  task(10);
  const ratio = (await work(10_000)) / (await work(1000));
  expect(ratio).toBeGreaterThan(5);
  // Binary searches add a logarithm. Quadratic work would give 100.
  expect(ratio).toBeLessThan(14);
});
