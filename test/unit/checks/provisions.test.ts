import { expect, test } from "vitest";
import { checker } from "./fixture";

const { findings, codes, fixed } = checker();

test.each([
  ["Art. 41z OR", "error article-missing"],
  ["Art. 1500 OR", "error article-missing"],
  ["art. 41 à 999 CO", "error article-missing"],
  ["Art. 226b Abs. 2 OR", "warning article-repealed"],
  ["Der Entscheid wird aufgehoben, denn er verletzt Art. 226a OR.", "warning article-repealed"],
  ["Art. 40 OR", "warning article-missing"],
  ["Art. 226a OR ist verletzt, weshalb der Entscheid aufgehoben wird.", "warning article-repealed"],
  ["Hier übersieht der Anwalt Art. 226a OR.", "warning article-repealed"],
  ["Es galt Art. 226a OR in der Fassung vor 2003.\n\nNach Art. 226a OR zahlt er.", "info article-repealed"],
  ["OR 41 III", "error paragraph-missing"],
  ["Art. 41 Abs. 1-3 OR", "error paragraph-missing"],
  ["Art. 41 Abs. 1bis OR", "error paragraph-missing"],
  ["art. 336c al. 3 CO", "error paragraph-missing"],
  ["Art. 43 Abs. 3 OR", "warning paragraph-missing"],
])("%s is an %s", (text, code) => expect(codes(text)).toEqual([code]));

test.each([
  ["the newest version has it", "art. 41 al. 2 CO"],
  ["a later translation has it", "Art. 22a BV und Art. 22 Abs. 2 BV"],
  ["the act is incomplete", "Art. 999 ZPO; Art. 1 Abs. 7 ZPO"],
  ["the act is not in the library", "Art. 999 StGB"],
  ["the paragraphs are not numbered", "Art. 42 Abs. 2 OR"],
  ["a range spans repealed paragraphs", "Art. 43 Abs. 2-4 OR"],
  ["the bare number is an article", "Art. 41 Abs. 2 und 42 OR"],
  ["the letter has lost its label", "art. 41 al. 1 d CO"],
  ["the part is not stored", "Art. 999 ÜbBest. OR"],
  ["it is former law", "aArt. 226a OR; Art. 999 aOR; Art. 41 aAbs. 4 OR"],
  ["it is a bill", "Art. 999 E-OR"],
  ["it is cantonal or foreign", "Art. 999 KV/BE; art. 1240 CC"],
  ["she names the time", "Es gilt Art. 226a und 226b OR, und zwar in der damals geltenden Fassung."],
  ["she calls it former", "Der frühere Art. 226a OR war strenger."],
  ["she knows of the repeal", "Art. 226a OR wurde am 1. Januar 2003 aufgehoben. L'art. 226b CO a été abrogé."],
])("nothing is claimed where %s", (_, text) => expect(findings(text)).toEqual([]));

test("a fix is the article or paragraph that fits the sentence", () => {
  expect(fixed("Bei Krankheit darf der Arbeitgeber nicht kündigen (Art. 336z OR).")).toContain("(Art. 336c OR)");
  expect(fixed("Die Kündigung ist nichtig (Art. 336c Abs. 5 OR).")).toContain("(Art. 336c Abs. 2 OR)");
  expect(findings("Das Wetter ist schön (Art. 336z OR).")[0].fixes).toEqual([]);
});

test("the message names the version on which it rests", () => {
  expect(findings("Gemäss Art. 41 Abs. 3 OR")[0].message).toBe(
    "Art. 41 OR hat keinen Abs. 3, nur Abs. 1, 2. Stand Ihrer Bibliothek: 1.1.2026.",
  );
});
