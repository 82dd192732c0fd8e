import { describe, expect, test } from "vitest";
import { checkText } from "../../../server/checks/check";
import { checker, libraryOf } from "../checks/fixture";
import { check } from "../citations/check";

const { findings, codes, fixed } = checker();

describe("a malformed name", () => {
  test.each([
    ["BGE 140 IIII 16 E. 2", "BGE 140 III 16 E. 2"],
    ["ATF 148 33 consid. 6.3", "ATF 148 I 33 consid. 6.3"],
    ["DTF 140 3 16", "DTF 140 III 16"],
    ["BGE 116 1a 11", "BGE 116 Ia 11"],
    ["BGE 1488 I 33", "BGE 148 I 33"],
    ["ATF 2022 I 33", "ATF 148 I 33"],
    ["BGE I 148 33", "BGE 148 I 33"],
    ["BGE 140 I 21; 148 33 E. 6.3", "BGE 140 I 21; 148 I 33 E. 6.3"],
    ["Urteil 8C_451/214 vom 10. Oktober 2014", "Urteil 8C_451/2014 vom 10. Oktober 2014"],
    ["arrêt 2C_308/202 du 8 septembre 2021", "arrêt 2C_308/2021 du 8 septembre 2021"],
    ["sentenza 2C_30812021", "sentenza 2C_308/2021"],
    ["Urteil 2_308/2021", "Urteil 2C_308/2021"],
    ["BGer C_9/2022 vom 4. Mai 2022", "BGer 1C_9/2022 vom 4. Mai 2022"],
  ])("%s is an error, and becomes %s", (text, right) => {
    expect(codes(text)).toEqual(["error ruling-malformed"]);
    expect(fixed(text)).toBe(right);
    expect(findings(text).at(-1)?.fixes[0].isGuess).toBe(true);
  });

  test.each([
    ["BGE 148 I E. 6.3 S. 43", "BGE 148 I 33 E. 6.3 S. 43"],
    ["BGE 148 I 33. Auch BGE 148 I E. 6.3", "BGE 148 I 33. Auch BGE 148 I 33 E. 6.3"],
    ["Urteil 1C_9 vom 4. Mai 2022", "Urteil 1C_9/2022 vom 4. Mai 2022"],
  ])("%s may be short on purpose", (text, right) => {
    expect(codes(text)).toEqual(["warning ruling-malformed"]);
    expect(fixed(text)).toBe(right);
  });

  test.each([
    ["BGE 148 l 33 E. 6.3", "BGE 148 I 33 E. 6.3"],
    ["DFT 148 I 33", "DTF 148 I 33"],
    ["BGE 148, I 33", "BGE 148 I 33"],
    ["BGE 140 III I", "BGE 140 III 1"],
    ["1C_9/2O22", "1C_9/2022"],
    ["1C_9_2022", "1C_9/2022"],
  ])("%s is still read, as %s", (text, right) => {
    expect(codes(text)).toEqual(["info ruling-malformed"]);
    expect(fixed(text)).toBe(right);
  });

  test("gets no fix that nothing bears out, and its fix is escaped", () => {
    expect(findings("BGE 140 IIII 17")).toMatchObject([{ code: "ruling-malformed", fixes: [] }]);
    expect(fixed("Urteil 1C\\_9/222 vom 4. Mai 2022", "latex")).toBe("Urteil 1C\\_9/2022 vom 4. Mai 2022");
  });

  test.each([
    "in BGE 150 V bestimmt",
    "BGE 140, 141 und 142",
    "BGE 20 940 E. 7",
    "ATFA 1962 150 consid. 2",
    "BGE 148 I",
    "das Verfahren 4A_123 ist hängig",
    "Video 1_05 und act. 9_18/2020, dossiers P_90 et P_91",
    "die Datei 4A_123_2020.pdf",
    "Beilage B_12/2020",
  ])("is not seen in %s", (text) => expect(findings(text)).toEqual([]));
});

describe("a docket number", () => {
  test.each([
    "7B_210/2012",
    "7B_88/2020",
    "1B_45/2025",
    "6B_123/2004",
    "9C_5/2005",
    "1P.200/2015",
    "4C_497/2014",
    "3A_12/2020",
    "5B_120/2019",
    "4A_12/2099",
    "4A_0/2020",
    "6B_13414/2016",
    "Urteil des EVG I 123/15",
  ])("%s cannot exist", (text) => expect(codes(text)).toEqual(["error ruling-impossible"]));

  test.each([
    "7B.12/2004",
    "7B_6/2021",
    "1B_323/2023",
    "1A.1/2009",
    "6S.133/2007",
    "4C_1/2013",
    "2C.1/2001",
    "5A.5/2001",
    "12T_1/2007",
    "9E_1/2023",
    "I 732/06",
  ])("%s may exist", (text) => expect(findings(text)).toMatchObject([{ code: "ruling-not-in-library" }]));

  test.each(["7B_210/2022 vom 4. Juni 2022", "4C.12/2004 vom 3. März 2003", "U 12/04 vom 3. März 2003"])(
    "%s is too early",
    (text) => expect(codes(text)).toEqual(["warning ruling-date"]),
  );
});

describe("a number that the library lacks", () => {
  const judgments = (year: number, numbers: number[]) =>
    numbers.map((number) => ({
      docket: `4A_${number}/${year}`,
      date: number === 59 ? `${year}-07-07` : `${year + Number(number === 120)}-06-01`,
      language: "de",
      considerations: [{ number: "1", text: number === 1 ? `Vgl. Urteil 4A_30/${year}.` : "Ja." }],
    }));
  const upTo = (last: number, step = 1): number[] => Array.from({ length: last / step }, (_, at) => (at + 1) * step);
  const whole = upTo(120).filter((number) => number % 30 !== 0 || number === 120);
  const { library } = libraryOf([...judgments(2019, whole), ...judgments(2020, upTo(100, 5))]);
  const found = (text: string): string[] =>
    checkText(text, "markdown", library()).findings.map(({ severity, code }) => `${severity} ${code}`);

  test.each([
    ["its year is whole", "Urteil 4A_90/2019 vom 3. Dezember 2019"],
    ["it is far above its year's", "Urteil 4A_418/2019"],
  ])("is doubtful where %s", (_, text) => expect(found(text)).toEqual(["warning ruling-doubtful"]));

  test.each([
    ["a ruling cites it", "Urteil 4A_30/2019 vom 3. Dezember 2019"],
    ["it may be joined to a neighbour of that day", "Urteil 4A_60/2019 vom 7. Juli 2019"],
    ["it may be pending", "Verfahren 4A_90/2019"],
    ["it is later than the library's last", "Urteil 4A_90/2019 vom 3. Dezember 2020"],
    ["it is an order", "Verfügung 4A_90/2019 vom 3. Dezember 2019"],
    ["the library has only some of its year", "Urteil 4A_91/2020 vom 3. März 2020"],
    ["the library may end within its year", "Urteil 4A_418/2020"],
  ])("is only not verified where %s", (_, text) => expect(found(text)).toEqual(["hint ruling-not-in-library"]));
});

describe("joined cases", () => {
  test.each([
    ["4A_1/2020, 4A_3/2020 vom 3. März 2021 E. 2", "4A_1/2020 E. 2; 4A_3/2020 E. 2"],
    ["6P.239/2006 et 6S.558/2006 du 21 mars 2007 consid. 5", "6P.239/2006 E. 5; 6S.558/2006 E. 5"],
    ["4A_1/2020/4A_3/2020 E. 2", "4A_1/2020 E. 2; 4A_3/2020 E. 2"],
    ["2C_732 und 733/2016 E. 2", "2C_732/2016 E. 2; 2C_733/2016 E. 2"],
    ["6B_24/25/26/2019", "6B_24/2019; 6B_25/2019; 6B_26/2019"],
    ["1C_247-248/2018 del 12 marzo 2019 consid. 7", "1C_247/2018 E. 7; 1C_248/2018 E. 7"],
    ["6B_1/2020 und 3/2020, beide vom 4. Mai 2020, E. 1", "6B_1/2020 E. 1; 6B_3/2020 E. 1"],
    ["4A_1/2020, 4A_500/2020 E. 2", "4A_1/2020; 4A_500/2020 E. 2"],
    ["4A_1/2020, 5A_2/2020 vom 3. März 2021 E. 2", "4A_1/2020; 5A_2/2020 E. 2"],
  ])("%s", (text, expected) => check(text, expected));

  test("are checked under the number that the library has", () => {
    expect(codes("Urteil 1C_9/2022, 1C_11/2022 vom 4. Mai 2022 E. 7")).toEqual(["error consideration-missing"]);
  });
});

describe("habits of firms, and of French and Italian texts", () => {
  test.each([
    "BGE 148 I 33 vom 8. September 2021 E. 6.3",
    "BGE 148 I 33 = Pra 2022 Nr. 12 E. 6.3",
    "BGE 148 I 33 (= Pra 111 [2022] Nr. 12), E. 6.3",
    "BGE 148 I 33 ff., insb. 43, E. 6.3",
    "BGE 148 I 33/43 E. 6.3",
    "BGE 148 I 33 Erw. Ziff. 6.3",
    "BGE 148 I 33, dort E. 6.3",
    "BGE 148 I 33 (Fn. 1), E. 6.3",
    "bge 148 i 33 E. 6.3",
    "ATF 148 I 33, JdT 2022 I 12, consid. 6.3",
    "RO 148 I 33 consid. 6.3",
    "ATF 148 I 33 consid. 6.3, 20 manifestants étant présents",
    "ATF 148 I 33 consid. 6.3 et 7,5 % du salaire",
    "DTF 148 I 33 succitata, consid. 6.3 e 15 persone",
  ])("%s", (text) => check(text, "BGE 148 I 33 E. 6.3"));

  test.each([
    "BGer, Urteil v. 5.5.2022 – 1C_9/2022, E. 2",
    "Urteil des BGer vom 05.05.22, 1C_9/2022, Erw. 2",
    "BGer 1C_9/2022 (5. Mai 2022) E. 2",
    "Urteil 1c_9/2022 E. 2 vom 5. Mai 2022",
    "TF, 05.05.2022, 1C_9/2022, cons. 2",
    "arrêt n° 1C_9/2022 rendu le 5 mai 2022, consid. 2",
    "sentenza 5 maggio 2022 del Tribunale federale, inc. n. 1C_9/2022, consid. 2",
  ])("%s has its date checked and mended", (text) => {
    check(text, "1C_9/2022 E. 2");
    expect(codes(text)).toEqual(["warning ruling-date"]);
    expect(codes(fixed(text))).toEqual([]);
  });
});
