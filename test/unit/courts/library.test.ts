import { describe, expect, test } from "vitest";
import { checkText } from "../../../server/checks/check";
import { findCitations } from "../../../server/citations/find";
import { authoritiesOf } from "../../../server/features/authorities/collect";
import { courtLink } from "../../../server/features/links";
import { sideView } from "../../../server/features/side-view";
import { practiceChanges } from "../../../server/library/read/practice";
import { SHIPPED_MODELS } from "../../../server/models/files";
import { FirstStage } from "../../../server/search/first-stage/first-stage";
import { buildQuery } from "../../../server/search/query";
import { parseRecord } from "../../../server/sources/files/records";
import { finish } from "../../../server/text/steps";
import { check } from "../features/fixture";
import { addTo, LEADING, libraryOf, newFolder, open, RULE } from "../library/fixture";
import { otherRuling } from "./fixture";

const BASEL = "bs_appellationsgericht";
const ORDER = "Die aufschiebende Wirkung wird entzogen, weil der Hund weiterhin frei auf dem Spielplatz umherläuft";
const library = await libraryOf([
  LEADING,
  otherRuling(BASEL, "ZB.2022.1", "2022-06-01", `${RULE} (BGE 900 III 1 E. 2.1).`, `${ORDER}.`),
  otherRuling(
    BASEL,
    "ZB.2023.2",
    "2023-06-01",
    "An der in BGE 900 III 1 E. 3.1 begründeten Rechtsprechung kann nicht festgehalten werden.",
    "Wer Tiere hält, muss sie auch des Nachts sicher verwahren (AGE ZB.2022.1 vom 1. Juni 2022 E. 1).",
    "Die Frist war gewahrt, wie das Bundesgericht entschieden hat (BGE 900 III 1 E. 1).",
  ),
  otherRuling("zh_obergericht", "LB220001", "2022-07-01", `${ORDER}.`),
  otherRuling("bvger", "A-1/2022", "2022-08-01", "Die Zollschuld entsteht mit der Annahme der Anmeldung."),
]);

describe("the import", () => {
  test("keeps every decision under one number, also of one day, and each once", async () => {
    const folder = newFolder();
    const lines = [
      otherRuling(BASEL, "SB.2020.1", "2021-01-05", `${ORDER}.`),
      otherRuling(BASEL, "SB.2020.1", "2021-01-05", "Das Ausstandsgesuch ist verspätet und daher abzuweisen."),
      otherRuling(BASEL, "SB.2020.1", "2022-02-02", `${RULE}.`),
    ];
    await addTo(folder, ...lines);
    expect(await addTo(folder, ...lines)).toMatchObject({ added: 0, replaced: 0, unchanged: 3 });
    const keys = open(folder)
      .rulings("BS SB.2020.1")
      .map(({ key }) => key);
    expect(keys.sort()).toEqual(["BS SB.2020.1", "BS SB.2020.1 (2021-01-05)", "BS SB.2020.1 (2021-01-05, 2)"]);
  });

  test.each(["egmr", "bge_egmr", "ecthr_chamber", "xx_gerichte"])("refuses the court %s", (court) => {
    expect(() => parseRecord(otherRuling(court, "7334/13", "2016-10-20", "Text."))).toThrow("Swiss court");
  });

  test("lets a lower court gloss its own rulings, and say nothing for the Federal Supreme Court", () => {
    expect(library.passageByKey("BS ZB.2022.1 E. 1").citedBy).toBe(1);
    expect(library.passageByKey("BGE 900 III 1 E. 2.1").citedBy).toBe(0);
    expect(library.passageByKey("BGE 900 III 1 E. 1").published).toBe(false);
    expect(practiceChanges(library, "BGE 900 III 1")).toEqual([]);
  });
});

describe("a search", async () => {
  const stage = await FirstStage.open(library, SHIPPED_MODELS);
  const found = async (sentence, options = {}) => (await stage.find(await buildQuery(stage, sentence, options))).field;

  test("shows the Federal Supreme Court where it says the same", async () => {
    const [first] = await found(`${RULE}.`, { canton: "BS" });
    expect([first.passage.key, first.restatedIn]).toEqual(["BGE 900 III 1 E. 2.1", ["BS ZB.2022.1 E. 1"]]);
  });

  test.each([
    ["BS", "BS ZB.2022.1 E. 2"],
    ["ZH", "ZH LB220001 E. 1"],
  ])("shows her canton %s before another", async (canton, key) => {
    expect((await found(`${ORDER}.`, { canton }))[0].passage.key).toBe(key);
  });

  test("keeps to the court of the filter", async () => {
    const hits = await found(`${RULE}.`, { filter: { court: "bvger" } });
    expect(hits.map(({ passage }) => passage.key)).toEqual(["BVGer A-1/2022 E. 1"]);
  });

  test("names each result's court in the side view, and the courts to filter by", async () => {
    const view = await check(library.folder, `${RULE}‸.`, { found: { "BS ZB.2022.1 E. 1": 0.9 } }, (context) =>
      sideView(context, {}),
    );
    expect(view.entries).toMatchObject([
      { citation: "AGE ZB.2022.1 vom 1. Juni 2022 E. 1", court: "Appellationsgericht Basel-Stadt" },
    ]);
    expect(view.courts.map(({ code }) => code)).toEqual(["bger", BASEL, "bvger", "zh_obergericht"]);
  });
});

test.each([
  ["AGE ZB.2022.1 vom 1. Juni 2022 E. 2", ""],
  ["AGE ZB.2022.1 vom 1. Juni 2022 E. 9", "consideration-missing error"],
  ["AGE ZB.2022.1 E. 9", "consideration-missing warning"],
  ["AGE ZB.2022.1 vom 1. Mai 2022 E. 9", "ruling-date info"],
  ["AGE ZB.2024.1 vom 1. Mai 2022", "ruling-date warning, ruling-not-in-library hint"],
  ["OGer ZH LB220009", "ruling-not-in-library hint"],
  ["EGMR 2050/12 vom 3. Mai 2015", "ruling-not-in-library hint"],
])("the check of %s", (citation, expected) => {
  const { findings } = checkText(`Das gilt (${citation}).`, "markdown", library);
  const found = findings.map(({ code, severity }) => `${code} ${severity}`);
  expect(found.sort().join(", ")).toBe(expected);
});

test("the table of authorities has a section for each kind of court", () => {
  const cited = findCitations("EGMR 7334/13; AGE ZB.2022.1 E. 2; BVGer A-1/2022; BVGE 2009/10; Urteil 4A_1/2020");
  const table = finish(authoritiesOf(cited, "de", library.acts(), library));
  expect(table.map(({ section, text }) => `${section}: ${text}`)).toEqual([
    "judgments: Urteil 4A_1/2020",
    "federalCourts: BVGE 2009/10",
    "federalCourts: Urteil des BVGer A-1/2022 vom 1. August 2022",
    "cantonalCourts: AGE ZB.2022.1 vom 1. Juni 2022 E. 2",
    "strasbourg: Urteil des EGMR Nr. 7334/13",
  ]);
});

test("no other court is linked to bger.ch", () => {
  expect(courtLink("EGMR 7334/13", null, "de")).toBe(
    "https://hudoc.echr.coe.int/eng#%7B%22appno%22:%5B%227334/13%22%5D%7D",
  );
  expect(courtLink("ZH LB220009", "2022-01-01", "de")).toBe("https://entscheidsuche.ch/search?query=%22LB220009%22");
});
