import { describe, expect, test } from "vitest";
import { BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { findCitations } from "../../../server/citations/find";
import { formatPinpoint } from "../../../server/citations/format";
import { CANTONS } from "../../../server/law/cantons";
import { courtKeys, courtName } from "../../../server/law/courts/keys";
import { COURTS } from "../../../server/law/courts/table";
import { LANGUAGES } from "../../../server/text/types";
import { check, written } from "../citations/check";

const rulings = (text: string) => findCitations(text).filter((each) => each.kind === "ruling");

describe("other courts", () => {
  test.each([
    ["Urteil des BVGer F-3740/2026 vom 16. Juni 2026 E. 3", "BVGer F-3740/2026 E. 3", "bvger"],
    ["arrêt du Tribunal administratif fédéral E-165/2026 du 16 juin 2026 consid. 2", "BVGer E-165/2026 E. 2", "bvger"],
    ["sentenza del TAF F‑4218/2026 del 19 giugno 2026", "BVGer F-4218/2026", "bvger"],
    ["Urteil des Bundesverwaltungsgerichts C 1469/2007 vom 3. Mai 2008", "BVGer C-1469/2007", "bvger"],
    ["DTAF 2017 VI/7 consid. 4", "BVGE 2017 VI/7 E. 4", "bvger"],
    ["ATAF 2009/10", "BVGE 2009/10", "bvger"],
    ["Beschluss des Bundesstrafgerichts BB.2026.50", "BStGer BB.2026.50", "bstger"],
    ["décision du TPF BV.2020.3", "BStGer BV.2020.3", "bstger"],
    ["TPF 2019 38 E. 2.1", "TPF 2019 38 E. 2.1", "bstger"],
    ["BPatGer O2025_005", "BPatGer O2025_005", "bpatger"],
    ["AGE SB.2025.48 vom 3. März 2026 E. 1.1", "BS SB.2025.48 E. 1.1", "bs_appellationsgericht"],
    ["VGE VD. 2017.156 vom 8. März 2018", "BS VD.2017.156", "bs_appellationsgericht"],
    ["Urteil des Sozialversicherungsgerichts Basel-Stadt BV.2021.24", "BS BV.2021.24", "bs_sozialversicherungsgericht"],
    ["Urteil des Strafgerichts Basel-Stadt SG.2024.174", "BS SG.2024.174", null],
    ["OGer ZH PS260151-O/U vom 23. April 2026 E. 2", "ZH PS260151 E. 2", "zh_obergericht"],
    ["Urteil LB190012 des Obergerichts des Kantons Zürich vom 2. Mai 2019", "ZH LB190012", "zh_obergericht"],
    ["Urteil des Bezirksgerichts Zürich vom 2. Mai 2020, GG200012", "ZH GG200012", null],
    ["SB.2017.00073", "ZH SB.2017.00073", "zh_verwaltungsgericht"],
    ["ACJC/123/2024 du 1er février 2024 consid. 3.1", "GE ACJC/123/2024 E. 3.1", "ge_gerichte"],
    ["VGE 200 2023 118", "BE 200 2023 118", "be_verwaltungsgericht"],
    ["VGE BE 200 24 691 vom 13. Februar 2025 E. 4.1", "BE 200 2024 691 E. 4.1", "be_verwaltungsgericht"],
    ["Urteil des Verwaltungsgerichts des Kantons Bern SH 200 2026 45", "BE 200 2026 45", "be_verwaltungsgericht"],
    ["HGer ZH, 17.11.2014, HG110021", "ZH HG110021", "zh_handelsgericht"],
    ["VGer BE 100.2021.218", "BE 100 2021 218", "be_verwaltungsgericht"],
    ["KGer LU 7H 18 129", "LU 7H 18 129", "lu_gerichte"],
    ["KGer GR ZK2 20 18", "GR ZK2 2020 18", "gr_gerichte"],
    ["Entscheid des Versicherungsgerichts St. Gallen BV 2024/21 E. 2", "SG BV 2024/21 E. 2", "sg_gerichte"],
    ["Urteil des Verwaltungsgerichts St. Gallen B 2005/03", "SG B 2005/03", "sg_gerichte"],
    ["arrêt du Tribunal cantonal fribourgeois 101 2018 312", "FR 101 2018 312", "fr_gerichte"],
    ["CDAP PE.2020.0123 du 4 mai 2021", "VD PE.2020.0123", "vd_gerichte"],
    ["CACI 12 mars 2020/123 consid. 3", "VD CACI 2020/123 E. 3", "vd_gerichte"],
    ["sentenza del Tribunale d'appello 12.2020.45 del 3 maggio 2021", "TI 12.2020.45", "ti_gerichte"],
    ["EGMR 7334/13 vom 20. Oktober 2016, § 114", "EGMR 7334/13", "egmr"],
  ])("%s", (text, canonical, court) => {
    expect(rulings(`(${text})`)).toMatchObject([{ canonical, court }]);
    expect(written(`So gilt es (vgl. ${text}).`)).toEqual([text]);
  });

  test.each([
    ["Urteil des EGMR Muster gegen Schweiz vom 2. April 2013, Nr. 4380/09, §§ 46 f.", "EGMR 4380/09"],
    ["arrêt Muster c. Suisse du 8 novembre 2016 [requêtes nos 56971/10 et 32547/96]", "EGMR 56971/10; EGMR 32547/96"],
    ["sentenza della CorteEDU Rossi contro Italia (ricorso n. 7334/13)", "EGMR 7334/13"],
    ["KGer BL 430 20 284 E. 2 mit Hinweisen, 400 19 1 E. 3", "BL 430 20 284 E. 2; BL 400 19 1 E. 3"],
    ["AGE AK.2016.25 E. 1, BO.2020.1 E. 2", "BS AK.2016.25 E. 1; BS BO.2020.1 E. 2"],
    ["VGE VD.2023.10/VD.2023.20 vom 24. Juli 2023 E. 1.2", "BS VD.2023.10 E. 1.2; BS VD.2023.20 E. 1.2"],
    ["VGE VD.2021.281/285 vom 24. Mai 2022 E. 4", "BS VD.2021.281 E. 4; BS VD.2021.285 E. 4"],
    [
      "AGE HB.2023.11/13/17, BES.2024.92-94 E. 2",
      "BS HB.2023.11; BS HB.2023.13; BS HB.2023.17; BS BES.2024.92 E. 2; BS BES.2024.94 E. 2",
    ],
    ["décision du TPF RR.2020.11+12 du 3 mai 2020 consid. 1", "BStGer RR.2020.11 E. 1; BStGer RR.2020.12 E. 1"],
    ["AGE SB.2015.149/003 E. 1; AGE SB.2020.12/2021", "BS SB.2015.149 E. 1; BS SB.2020.12"],
    ["BVGE 2020 VI/1 E. 10; 2009/10 E. 2", "BVGE 2020 VI/1 E. 10; BVGE 2009/10 E. 2"],
    ["OGer ZH PS260151; BGer 5A_1/2020; Urteil I 732/06", "ZH PS260151; 5A_1/2020; I 732/06"],
    ["Das Obergericht Zürich verkennt das Urteil 4A 123/2020.", "4A_123/2020"],
    ["Rechnung RE260005 vom 3. Mai 2026, Beilage B-12/2020, Vertrag Nr. 4380/09", ""],
    ["EuGH C-131/12; BGH XII ZB 530/17; Verordnung 2016/679; ZBl 122/2021 S. 114", ""],
    ["AS 2020 123; SJ 2015 I 1; am 12.03.2020; Tel. 061 20 30; CHF 200 2023 118; ZR 2019 12", ""],
    ["Das Obergericht Zürich entschied 2019/2020 anders. BV.2021.24 ist hängig.", ""],
  ])("%s", (text, expected) => check(text, expected));

  test("her canton settles a number that several courts give", () => {
    check("Urteil BV.2021.24 vom 20. September 2022", "BS BV.2021.24", BUILT_IN_ACTS.inCanton("BS"));
    check("Urteil des Obergerichts SB130314", "ZH SB130314", BUILT_IN_ACTS.inCanton("BS"));
  });

  test("every canton has a court", () => {
    expect([...CANTONS].filter((canton) => !COURTS.some(({ place }) => place === canton))).toEqual([]);
  });

  test("a source's field gives the keys of joined cases", () => {
    expect(courtKeys("BPatGer", "S2024_005, S2024_006")).toEqual(["BPatGer S2024_005", "BPatGer S2024_006"]);
    expect(courtKeys("BS", "VD.2020.1 (AG.2020.123)")).toEqual(["BS VD.2020.1"]);
  });

  test.each([
    ["BS SB.2025.48", "bs_appellationsgericht", "AGE SB.2025.48", "Appellationsgericht Basel-Stadt"],
    ["BS VD.2025.48", "bs_appellationsgericht", "VGE VD.2025.48", "Appellationsgericht Basel-Stadt"],
    ["BVGer F-3740/2026", "bvger", "Urteil des BVGer F-3740/2026", "Bundesverwaltungsgericht"],
    ["BPatGer O2025_005", "bpatger", "Urteil des BPatGer O2025_005", "Bundespatentgericht"],
    ["BStGer RR.2026.5", "bstger", "Entscheid des BStGer RR.2026.5", "Bundesstrafgericht"],
    ["AG HOR.2024.19", "ag_gerichte", "HGer AG HOR.2024.19", "Handelsgericht Aargau"],
    ["GE ACJC/123/2024", "ge_gerichte", "ACJC/123/2024", "Cour de justice de Genève"],
    ["BE 200 2024 417", "be_verwaltungsgericht", "VGE 200 2024 417", "Verwaltungsgericht Bern"],
    ["SG BV 2024/21", "sg_gerichte", "VersGer SG BV 2024/21", "Versicherungsgericht St. Gallen"],
    ["ZH GG200012", "zh_bezirksgericht_horgen", "Urteil ZH GG200012", "Bezirksgericht Horgen ZH"],
  ])("%s is written in its court's form, and read back", (docket, court, form, name) => {
    const pinpoint = { bge: null, docket, court, date: "2026-03-03", number: "1.1", published: null, pages: null };
    expect(formatPinpoint(pinpoint, "de")).toBe(`${form} vom 3. März 2026 E. 1.1`);
    expect(courtName(docket, court, "de")).toBe(name);
    for (const language of LANGUAGES) check(formatPinpoint(pinpoint, language), `${docket} E. 1.1`);
    if (!court.includes("bezirk")) check(`${docket} E. 1.1`, `${docket} E. 1.1`);
  });
});
