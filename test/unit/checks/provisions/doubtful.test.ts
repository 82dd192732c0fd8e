import { expect, test } from "vitest";
import { provisionChecker } from "./fixture";

const { findings, codes, fixed } = provisionChecker();

test.each([
  ["Massgebend ist der übereinstimmende wirkliche Wille (Art. 18 ZGB).", "(Art. 18 OR)"],
  ["Das gilt auch in der Schwangerschaft (Art. 336c Abs. 1 Bst. b OR).", "(Art. 336c Abs. 1 Bst. c OR)"],
])("a near provision fits better in: %s", (text, right) => {
  expect(codes(text)).toEqual([expect.stringMatching(/^(?:warning|info) provision-doubtful$/)]);
  expect(findings(text)[0].fixes[0].isGuess).toBe(true);
  expect(fixed(text)).toContain(right);
  expect(findings(fixed(text))).toEqual([]);
});

test.each([
  ["Die Forderung verjährt nach Art. 127 OR in fünf Jahren.", "zehn Jahren"],
  ["L'indemnité est de douze mois de salaire au plus (art. 336a al. 2 CO).", "sechs Monate"],
])("the provision has another figure than: %s", (text, figure) => {
  expect(codes(text)).toEqual(["warning provision-doubtful"]);
  expect(findings(text)[0].message).toContain(figure);
});

test.each([
  ["it says nothing of either", "Das Wetter war an jenem Dienstag schön (Art. 18 ZGB)."],
  ["it cites both", "Der übereinstimmende wirkliche Wille fehlt dem Urteilsunfähigen (Art. 18 OR; Art. 18 ZGB)."],
  ["it cites a commentary", "Massgebend ist der übereinstimmende wirkliche Wille (Muster, Art. 18 ZGB N 3)."],
  ["its figure lies within a cap", "Angemessen ist eine Entschädigung von vier Monaten Lohn (Art. 336a Abs. 2 OR)."],
  ["its figure is the same", "Die Forderung verjährt nach Art. 127 OR in 120 Monaten."],
  ["it tells of the contract", "Vereinbart ist abweichend von Art. 127 OR eine Verjährung in fünf Jahren."],
])("nothing is doubted where %s", (_, text) => expect(findings(text)).toEqual([]));
