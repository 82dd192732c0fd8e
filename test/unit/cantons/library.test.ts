// Cantonal acts in a library. Their wording is made up.
import { describe, expect, test } from "vitest";
import { checkDraft } from "../../../server/checks/check";
import { ParsedDraft } from "../../../server/draft/snapshot";
import { complete } from "../../../server/features/completion/complete";
import { hover } from "../../../server/features/hover/hover";
import { removalOf } from "../../../server/library/import/removal";
import { omissionsOf } from "../../../server/report/omissions";
import { citedArticles, expand } from "../../../server/search/expansion";
import { parseRecord } from "../../../server/sources/files/records";
import { libraryOf } from "../checks/fixture";
import { check } from "../features/fixture";

const act = (canton, sr, abbreviation, title, more = {}) => ({
  ...{ canton, sr, abbreviation, title, language: "de", sign: "§", asOf: "2020-01-01", complete: true },
  url: `https://example.org/${canton}`,
  articles: [
    { number: "8", headings: ["(B.)I.2. Kognition"], paragraphs: [{ number: "1", text: `So gilt es in ${canton}.` }] },
    { number: "9", paragraphs: [{ number: "1", text: "…" }] },
  ],
  ...more,
});
const { folder, library } = libraryOf([
  act("BS", "270.100", "VRPG", "Gesetz über die Verfassungs- und Verwaltungsrechtspflege"),
  act("BS", "154.100", "GOG", "Gerichtsorganisationsgesetz", { complete: false }),
  act("BS", "220", null, "Brunnenverordnung (220)"),
  act("BS", "RiE 220", "VRPG", "Verordnung der Gemeinde Riehen"),
  act("AG", "SAR 271.200", "VRPG", "VRPG (SAR 271.200)"),
  act("AR", "220", null, "Gesetz über etwas anderes (220)", { sign: "Art." }),
  act("CH", "220", "OR", "Obligationenrecht", { sign: undefined }),
]);
const onlyCantonal = libraryOf([act("BS", "270.100", "VRPG", "Verwaltungsrechtspflegegesetz")]);
const draftOf = (text: string, canton?: string) => new ParsedDraft(text, "markdown", library().acts().inCanton(canton));
const codes = (text: string, canton?: string) =>
  checkDraft(draftOf(text, canton), library()).map(({ severity, code }) => `${severity} ${code}`);
const hovered = async (text: string, canton = "BS") =>
  JSON.stringify((await check(folder, text, { canton }, (context) => hover(context)))?.card);

test("one number in two cantons and in the SR names three acts", async () => {
  expect(library().info()).toMatchObject({
    acts: 7,
    articles: 14,
    cantons: [
      { canton: "AG", acts: 1, articles: 2 },
      { canton: "AR", acts: 1, articles: 2 },
      { canton: "BS", acts: 4, articles: 8 },
    ],
  });
  expect(await hovered("§ ‸8 der Brunnenverordnung")).toContain("So gilt es in BS.");
  expect(await hovered("Art. ‸8 bGS 220")).toContain("So gilt es in AR.");
  expect(await hovered("Art. ‸8 OR")).toContain("So gilt es in CH.");
});

test.each([
  [{ canton: "XX" }, "expected a canton such as BS"],
  [{ sr: '1"]' }, "expected the act's number"],
  [{ sign: "Ziff." }, "sign"],
])("a line with %j is refused", (fields, message) => {
  expect(() => parseRecord(act("BS", "1", null, "Gesetz", fields))).toThrow(message);
});

describe("checks", () => {
  test("a complete act proves an absence, unless its canton is only inferred", () => {
    expect(codes("§ 8 Abs. 1 VRPG, § 8 Abs. 4 VRPG und § 80 VRPG; § 9 VRPG", "BS")).toEqual([
      "error paragraph-missing",
      "error article-missing",
      "warning article-repealed",
    ]);
    expect(codes("§ 80 VRPG/AG")).toEqual(["error article-missing"]);
    expect(codes("Appellationsgericht Basel-Stadt\n\nEs gilt § 80 VRPG.")).toEqual(["warning article-missing"]);
    expect(codes("Art. 80 VRPG", "BS")).toEqual(["warning article-missing"]);
  });

  test("an incomplete one says what it lacks", () => {
    const lacking = "info provision-not-in-library";
    expect(codes("§ 8 Abs. 1 GOG, § 8 Abs. 7 GOG und § 200 GOG", "BS")).toEqual([lacking, lacking]);
  });

  test("an act that the library lacks gives no finding, and is named as not checked", () => {
    const draft = draftOf("§ 200 Abs. 7 GOG/ZH, § 8 VRPG und Art. 8 OR", "BS");
    expect(checkDraft(draft, library())).toEqual([]);
    expect(omissionsOf([], draft, library(), "en")).toContain(
      "Not checked, since your library lacks the cantonal act: § 200 Abs. 7 GOG/ZH.",
    );
  });

  test("a library of cantonal acts alone says that federal law was not checked", () => {
    const omissions = (text: string) => omissionsOf([], draftOf(text, "BS"), onlyCantonal.library(), "en");
    expect(omissions("§ 8 VRPG und Art. 8 OR")).toEqual([expect.stringContaining("federal law was not looked up")]);
    expect(omissions("§ 8 VRPG")).toEqual([]);
  });
});

describe("hovers", () => {
  test("show the text of her canton's act, with its title and number", async () => {
    expect(await hovered("§ ‸8 Abs. 1 VRPG")).toMatch(
      /§ 8 Abs. 1 VRPG\/BS · Kognition.*SG 270.100 ↗.*Verfassungs-.*in BS/,
    );
    expect(await hovered("§ ‸8 Abs. 1 VRPG", "AG")).toMatch(/SAR 271.200 ↗.*über die Verwaltungsrechtspflege.*in AG/);
  });

  test.each([
    ["§ ‸20 GOG/ZH", "https://www.zhlex.zh.ch/Erlass.html?Open&Ordnr=211.1", "Gerichts- und Behördenorganisation"],
    ["art. ‸60 LPA/GE", "https://silgeneve.ch/legis/data/rsg_e5_10.htm", "Loi sur la procédure administrative"],
    ["§ ‸129 VRG/LU", "https://srl.lu.ch/app/de/texts_of_law/40", "Gesetz über die Verwaltungsrechtspflege"],
    ["§ ‸3 XyzG/SO", "https://bgs.so.ch/", "bgs.so.ch ↗"],
  ])("without the act, %s has a link", async (text, url, title) => {
    const card = await hovered(text);
    for (const part of [`"${url}"`, title]) expect(card).toContain(part);
  });
});

test.each([
  ["Nach § 8 Abs. 1 VR‸", ["VRPG"]],
  ["Nach § 8 ‸", ["GOG", "VRPG"]],
  ["Nach § Kogn‸", ["8 GOG", "8 VRPG"]],
  ["Nach § GOG Kogn‸", ["8 GOG"]],
  ["Nach Art. 8 ‸", ["OR"]],
])("completion of %s", async (text, expected) => {
  const completion = await check(folder, text, { canton: "BS" }, complete);
  expect(completion?.proposals.map(({ text }) => text)).toEqual(expected);
});

test("an opened act means its own sections and its own canton's acts, whichever is hers", () => {
  const about = {
    subject: { kind: "act", sr: "BS 270.100", isOrdinance: false },
    language: "de",
    sections: [],
  } as const;
  const text = "Es gilt § 9.\n\nVorbehalten ist Art. 3.\n\nEs gilt § 8 GOG.";
  const { citations } = new ParsedDraft(text, "plaintext", library().acts().inCanton("ZH"), about);
  expect(citations.map(({ canonical }) => canonical)).toEqual(["§ 9 VRPG/BS", "§ 8 GOG/BS"]);
});

test("a query is expanded with the cantonal article", () => {
  const [citation] = draftOf("§ 8 Abs. 1 VRPG", "BS").citations;
  const articles = citation.kind === "provision" ? citedArticles(library(), [citation.provision], "de") : [];
  expect(expand("Satz.", articles, "titles")).toBe("Satz. <ART> [§ 8 Abs. 1 VRPG/BS]:\nVRPG > Kognition");
});

test("an act is removed by its name with the canton, and a bare number is the SR's", () => {
  const removed = (name: string) => removalOf(library(), [name]).acts.map(({ sr }) => sr);
  expect(["VRPG/BS", "AG 271.200", "SG 154.100", "GOG", "220", "AR/all"].flatMap(removed)).toEqual([
    "BS 270.100",
    "AG 271.200",
    "BS 154.100",
    "BS 154.100",
    "220",
    "AR 220",
  ]);
  expect(() => removed("VRPG")).toThrow('Choose one of "AG 271.200", "BS 270.100", "BS RiE 220"');
  expect(() => removed("BS")).toThrow("BS/all");
});
