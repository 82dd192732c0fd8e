import { expect, test } from "vitest";
import { checkText } from "../../../server/checks/check";
import { libraryOf } from "../checks/fixture";
import { LAW, NEW_WORDS, OLD_WORDS, on } from "./fixture";

const { library } = libraryOf(LAW);
const TODAY = undefined;
const findings = (day: string | undefined, text: string) =>
  checkText(on(day, text), "markdown", library(), { locale: "en" }).findings.filter((each) => each.severity !== "hint");

test.each([
  ["2024-12-01", "Art. 142 Abs. 1bis ZPO", "warning", "not yet law on 1.12.2024: it came into force on 1.1.2025"],
  ["2024-12-01", "art. 141a CPC", "warning", "came into force on 1.1.2025"],
  ["2019-06-01", "Art. 60 Abs. 1bis OR", "warning", "came into force on 1.1.2020"],
  [TODAY, "Art. 41 Abs. 2 OR", "warning", "comes into force on 1.1.2999"],
  [TODAY, "Art. 200 Abs. 2 ZPO", "warning", "removed between 1.1.2024 and 1.1.2026"],
  [TODAY, "Art. 201 ZPO", "warning", "no longer in force"],
  [TODAY, `Nach Art. 314 Abs. 2 ZPO gilt: «${OLD_WORDS}»`, "warning", "earlier wording of Art. 314 Abs. 2 ZPO"],
  ["2024-12-01", `«${NEW_WORDS}» (Art. 314 Abs. 2 ZPO).`, "warning", "later wording"],
  [TODAY, "Vorgeladen wird innert zwanzig Tagen (Art. 200 Abs. 1 ZPO).", "warning", "earlier version"],
  [TODAY, "Die Forderung verjährt nach Art. 60 Abs. 1 OR in einem Jahr.", "warning", "changed on 1.1.2020"],
  [TODAY, "Le délai de prescription d’un an de l’art. 60 CO est échu.", "warning", "changed on 1.1.2020"],
  [TODAY, "Vale la prescrizione annuale (art. 60 cpv. 1 CO).", "warning", "changed on 1.1.2020"],
  ["2019-06-01", "Es gilt die dreijährige Frist von Art. 60 Abs. 1 OR.", "warning", "later version"],
  ["2019-06-01", "Art. 60 Abs. 1 OR und nochmals Art. 60 Abs. 1 OR", "info", "lacks its wording of 1.6.2019"],
  [TODAY, "Sie verlangt Auskunft nach Art. 8 DSG.", "warning", "stands in Art. 25 DSG"],
  [TODAY, "Elle invoque son droit d’accès (art. 8 LPD).", "warning", "stands in art. 25 LPD"],
  [TODAY, "Das ist gratis (Art. 8 Abs. 5 DSG).", "warning", "stands in Art. 25 DSG"],
  ["2022-06-01", "Sie verlangt Auskunft nach Art. 25 DSG.", "warning", "On 1.6.2022 it was Art. 8 DSG"],
  ["2022-06-01", "Art. 60 DSG", "warning", "came into force on 1.9.2023"],
  ["2022-06-01", "Auskunft nach Art. 8 Abs. 5 DSG, und Art. 4 Abs. 3 DSG", "info", "not checked"],
  [TODAY, "Art. 62 AuG", "info", "called AIG since 1.1.2019"],
  [TODAY, "Voir l’art. 87 OJ et l’art. 88 OJ.", "info", "In its place: LTF"],
])("on %s, %s gets one %s: %s", (day, text, severity, words) => {
  expect(findings(day, text)).toMatchObject([
    { code: "law-changed", severity, message: expect.stringContaining(words) },
  ]);
});

test.each([
  ["2025-06-01", "Art. 142 Abs. 1bis ZPO und Art. 141a ZPO"],
  ["2024-12-01", "Art. 200 Abs. 2 ZPO und Art. 201 ZPO"],
  ["2022-06-01", "Art. 200 Abs. 2 ZPO und Art. 201 ZPO"],
  ["2999-06-01", "Art. 41 Abs. 2 OR"],
  ["2024-12-01", `Nach Art. 314 Abs. 2 ZPO gilt: «${OLD_WORDS}»`],
  ["2025-06-01", `Nach Art. 314 Abs. 2 ZPO gilt: «${NEW_WORDS}»`],
  [TODAY, `Nach Art. 314 Abs. 1 ZPO gilt: «${OLD_WORDS}»`],
  [TODAY, `In der früheren Fassung lautete Art. 314 Abs. 2 ZPO: «${OLD_WORDS}»`],
  [TODAY, "Die Frist von Art. 60 Abs. 1 OR wurde von einem Jahr auf drei Jahre verlängert."],
  [TODAY, "Verjährt ist nichts (Art. 60 Abs. 1 OR), da sie erst vor einem Jahr davon erfuhr."],
  [TODAY, "Neben der Verjährung (Art. 60 OR) läuft die Jahresfrist von Art. 31 OR."],
  [TODAY, "Technische Massnahmen zur Datensicherheit (Art. 8 DSG) hindern Dritte an der Einsicht."],
  [TODAY, "Die Auskunft (Art. 25 DSG) muss sicher erfolgen (Art. 8 DSG)."],
  [TODAY, "Sie verlangte Auskunft nach Art. 8 aDSG."],
  [TODAY, "Sie verlangte Auskunft nach Art. 8 [a]DSG."],
  ["2018-06-01", "Art. 62 AuG"],
  ["2005-06-01", "Art. 87 OG"],
])("on %s, %s is right", (day, text) => {
  expect(findings(day, text)).toEqual([]);
});

test("a quotation that differs is told since when the wording holds", () => {
  const text =
    "Art. 60 Abs. 1 OR lautet: «Der Anspruch verjährt mit Ablauf von vier Jahren, jedenfalls von zehn Jahren.»";
  expect(findings(TODAY, text)).toMatchObject([
    { code: "quote-mismatch", message: expect.stringContaining("1.1.2020") },
  ]);
});

test("a fix stays with the subject", () => {
  const fixes = (text: string) => findings(TODAY, text).flatMap((each) => each.fixes.map(({ text }) => text));
  expect(fixes("Die Auskunft ist gratis (Art. 8 Abs. 5 DSG).")).toEqual(["Art. 25 DSG"]);
  expect(fixes("Voir l’art. 62 al. 1 LEtr.")).toEqual(["art. 62 al. 1 LEI"]);
  expect(fixes("Art. 200 Abs. 2 ZPO. Sie verlangt Auskunft (Art. 8 und 13 DSG).")).toEqual([]);
});

test("a draft that was written for the former act has its other citations marked too", () => {
  const text = "Es gilt Treu und Glauben (Art. 4 DSG). Sie will Auskunft (Art. 8 DSG). Dazu kommt Art. 13 DSG.";
  expect(findings(TODAY, text).map(({ severity }) => severity)).toEqual(["warning", "warning", "info"]);
  for (const todays of ["Ferner gilt Art. 60 DSG.", "Die Zertifizierung regelt Art. 13 DSG."])
    expect(findings(TODAY, `${text} ${todays}`)).toHaveLength(2);
});

test("what never existed is still missing, but a later wording alone proves no error", () => {
  const codes = (day: string, text: string) => findings(day, text).map(({ severity, code }) => `${severity} ${code}`);
  expect(codes("2024-12-01", "Art. 142 Abs. 9 ZPO")).toEqual(["error paragraph-missing"]);
  expect(codes("2019-06-01", "Art. 31 Abs. 9 OR")).toEqual(["warning paragraph-missing"]);
});
