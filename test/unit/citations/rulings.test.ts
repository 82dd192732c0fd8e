import { describe, expect, it } from "vitest";
import { findCitations } from "../../../server/citations/find";
import { check, written } from "./check";

describe("published rulings", () => {
  it.each([
    ["BGE 148 I 33", "BGE 148 I 33"],
    ["ATF 132 I 256 c. 3 p. 258 s.", "BGE 132 I 256 E. 3"],
    ["DTF 117 IA 472 cons. 3a/bb pag. 475 segg.", "BGE 117 Ia 472 E. 3a/bb"],
    ["BGE 107 I b 12 Erw. 2 b aa", "BGE 107 Ib 12 E. 2b/aa"],
    ["BGE 100 la 392 E. II/3", "BGE 100 Ia 392 E. II/3"],
    ["BGE 130 (2004) III 28 ff. E. 4", "BGE 130 III 28 E. 4"],
    ["BGE 130 III 28, 32 f. E. 4.2", "BGE 130 III 28 E. 4.2"],
    ["BGE 130 III 28 S. 32, E. 4.2", "BGE 130 III 28 E. 4.2"],
    ["BGE 1 30 III 28 E. 4. 2)", "BGE 130 III 28 E. 4.2"],
    ["ATF 130 III 28 précité consid. 4", "BGE 130 III 28 E. 4"],
    ["In BGE 130 III 28 (E. 4.2) heisst es", "BGE 130 III 28 E. 4.2"],
    ["le consid. 4 de l'ATF 130 III 28", "BGE 130 III 28 E. 4"],
    ["BGE 130 III 28 E. 4.1 S. 31 und E. 5 S. 35", "BGE 130 III 28 E. 4.1; BGE 130 III 28 E. 5"],
    ["DTF 130 III 28 consid. 2 e 3", "BGE 130 III 28 E. 2; BGE 130 III 28 E. 3"],
    ["BGE 120 II 20 E. 3a und b", "BGE 120 II 20 E. 3a; BGE 120 II 20 E. 3b"],
    ["BGE 120 II 20 E. 3b/aa und bb", "BGE 120 II 20 E. 3b/aa; BGE 120 II 20 E. 3b/bb"],
    ["BGE 130 III 28 E. 4.1–4.3", "BGE 130 III 28 E. 4.1-4.3"],
    ["ATF 130 III 28 consid. 2 à 4", "BGE 130 III 28 E. 2-4"],
    ["BGE 130 III 28 E. 4 ff.", "BGE 130 III 28 E. 4"],
    ["l'ATF 130 III 28 consid. 4 a tranché", "BGE 130 III 28 E. 4"],
    ["BGE 130 III 28 E. 4. 6 Monate später", "BGE 130 III 28 E. 4"],
    ["BGE 130 III 28 E. 4 und 12 Urteile", "BGE 130 III 28 E. 4"],
    ["BGE 130 III 28, E. 4 des angefochtenen Urteils", "BGE 130 III 28"],
    ["BGE 130 III 28 (E. 4 hiervor)", "BGE 130 III 28"],
    ["BGE 130 III 28 (32) E. 4", "BGE 130 III 28 E. 4"],
    ["BGE 999 VI 1", "BGE 999 VI 1"],
  ])("%s", (text, expected) => check(text, expected));
});

describe("chains", () => {
  it.each([
    ["BGE 144 I 50 E. 4 S. 54 mit Hinweisen; 143 I 147", "BGE 144 I 50 E. 4; BGE 143 I 147"],
    ["ATF 144 I 50 consid. 4, 96 I 219 consid. 5", "BGE 144 I 50 E. 4; BGE 96 I 219 E. 5"],
    ["BGE 144 I 50; vgl. auch 127 I 164", "BGE 144 I 50; BGE 127 I 164"],
    ["BGE 144 I 50 E. 4, 126 E. 3; II 1 E. 2", "BGE 144 I 50 E. 4; BGE 144 I 126 E. 3; BGE 144 II 1 E. 2"],
    ["BGE 144 I 50 = JdT 2018 I 12; SJ 99 I 1", "BGE 144 I 50"],
    ["BGE 144 I 50, 12 IV 2019", "BGE 144 I 50"],
    ["wie in 127 I 164", ""],
  ])("%s", (text, expected) => check(text, expected));
});

describe("dockets", () => {
  it.each([
    ["Urteil 1C_20/2018 vom 17. Juli 2018 E. 3.2", "1C_20/2018 E. 3.2"],
    ["TF 1C 20/2018, 1C.20/2018, 1C-20/2018, 1C\\_20/2018", Array(4).fill("1C_20/2018").join("; ")],
    ["sentenza 12T_1/2007 dell'8 maggio 2007 consid. 3", "12T_1/2007 E. 3"],
    ["Urteil 4A_1/2020 des Bundesgerichts vom 3. März 2021, E. 2", "4A_1/2020 E. 2"],
    ["Urteil 0X_1/2020 E. 2", "0X_1/2020 E. 2"],
    ["arrêts 1P.53/2001 et 5C.8/2007", "1P.53/2001; 5C.8/2007"],
    ["Urteil des EVG U 38/01 vom 5.6.2003 E. 5", "U 38/01 E. 5"],
    ["6B_3/2020 und 6B_4/2020 vom 1. Mai 2020", "6B_3/2020; 6B_4/2020"],
    ["arrêt 4A_9/2020 consid. 1, non publié à l'ATF 146 III 1", "4A_9/2020 E. 1; BGE 146 III 1"],
    [
      "BVGE 2011/4, A-123/2019, SK.2010.3, Rs. C 415/93, Pra 2010 Nr. 7, FF 2001 I 4",
      "BVGE 2011/4; BVGer A-123/2019; BStGer SK.2010.3",
    ],
  ])("%s", (text, expected) => check(text, expected));

  it("takes the frame into the span and reads the date on either side", () => {
    const after = "Urteil des Bundesgerichts 4A_9/2020 vom 2. April 2020 E. 1.1";
    const before = "arrêt du TF du 1er avril 2020, 4A_9/2020, consid. 1.1";
    expect(written(`Vgl. ${after} und ${before}.`)).toEqual([after, before]);
    expect(findCitations(`${after}; ${before}`)).toMatchObject([{ date: "2020-04-02" }, { date: "2020-04-01" }]);
  });
});

it("keeps the page, and that an Erwägung is said to be unpublished", () => {
  expect(findCitations("BGE 148 I 33 E. 6.3 S. 43 f.; BGE 148 I 33, nicht publ. E. 1.2")).toMatchObject([
    { ruling: "BGE 148 I 33", consideration: "6.3", page: 43 },
    { consideration: "1.2", unpublished: true },
  ]);
});

describe("words between the parts of a citation", () => {
  it.each([
    ["BGE 144 III 481; anders noch 115 II 6 E. 3c", "BGE 144 III 481; BGE 115 II 6 E. 3c"],
    ["ATF 144 III 481; contra: 115 II 6", "BGE 144 III 481; BGE 115 II 6"],
    ["Urteil vom 3. März 2021 (4A_123/2020) E. 2.1", "4A_123/2020 E. 2.1"],
    ["arrêt 5A_1/2023 du 5 mai 2024, destiné à la publication, consid. 3.2", "5A_1/2023 E. 3.2"],
    ["Urteil 5A_1/2023 (zur Publikation vorgesehen) E. 3.2", "5A_1/2023 E. 3.2"],
    ["Urteil 4C.263/2001 vom 22. Januar 2002 i.S. X. gegen Y., E. 1b", "4C.263/2001 E. 1b"],
    ["Urteil 4C.263/2001 i.S. X. widerspricht E. 4", "4C.263/2001"],
    ["ATF 140 III 86 au consid. 2", "BGE 140 III 86 E. 2"],
    ["Sie zitiert BGE 140 III 86 in E. 4 ihres Urteils", "BGE 140 III 86"],
    ["BGE 140 III 86 E. 2 mit Hinweisen und E. 4.1", "BGE 140 III 86 E. 2; BGE 140 III 86 E. 4.1"],
  ])("%s", (text, expected) => check(text, expected));
});

it("keeps the brackets of a docket number paired in its span", () => {
  const citation = "Urteil vom 3. März 2021 (4A_123/2020) E. 2.1";
  expect(written(`Vgl. ${citation}.`)).toEqual([citation]);
});
