import { describe, expect, test } from "vitest";
import { BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { findCitations } from "../../../server/citations/find";
import { ParsedDraft } from "../../../server/draft/snapshot";
import type { DraftFormat, ProvisionCitation } from "../../../server/law/types";
import { check } from "../citations/check";

test.each([
  ["BS", "§ 92 Abs. 1 Ziff. 1 GOG", "§ 92 Abs. 1 Ziff. 1 GOG/BS"],
  ["ZH", "§§ 20 und 21 GOG", "§ 20 GOG/ZH; § 21 GOG/ZH"],
  ["BS", "§ 8 Abs. 1 i.V.m. § 13 VRPG und Art. 29 BV", "§ 8 Abs. 1 VRPG/BS; § 13 VRPG/BS; Art. 29 BV"],
  ["BS", "§ 17 EG StPO, § 4 EG-StPO und § 3 aGOG", "§ 17 EG StPO/BS; § 4 EG StPO/BS; § 3 aGOG/BS"],
  ["BS", "§ 92 des Gerichtsorganisationsgesetzes und § 13 Verwaltungsrechtspflegegesetz", "§ 92 GOG/BS; § 13 VRPG/BS"],
  ["BS", "§ 12 des Gesetzes über die Verfassungs- und Verwaltungsrechtspflege", "§ 12 VRPG/BS"],
  ["BS", "§ 12 KV, § 11 der Kantonsverfassung", "§ 12 KV/BS; § 11 KV/BS"],
  ["BS", "§ 42 OG, § 5 EnG, aber Art. 5 EnG und Art. 84 OG", "§ 42 OG/BS; § 5 EnG/BS; Art. 5 EnG; Art. 84 OG"],
  ["BS", "§ 33 Gerichtsorganisationsgesetz [GOG, SR 154.100]", "§ 33 GOG/BS"],
  ["BS", "§ 8 des Gesetzes über den Justizvollzug Justizvollzugsgesetz, JVG, SG 258.200", "§ 8 JVG/BS"],
  ["BS", "Art. 30 Abs. 1 VRPG", "Art. 30 Abs. 1 VRPG/BS"],
  ["AG", "§ 7 GastG", "§ 7 GastG/AG"],
  ["BE", "Art. 65 VRPG, Art. 5 StG und Art. 26 KV", "Art. 65 VRPG/BE; Art. 5 StG/BE; Art. 26 KV/BE"],
  ["BE", "Art. 5 DSG, Art. 3 USG und Art. 4 XYZG", "Art. 5 DSG; Art. 3 USG"],
  ["BE", "Art. 5 des kantonalen Baugesetzes, Art. 4 kant. DSG", "Art. 5 BauG/BE; Art. 4 DSG/BE"],
  ["BE", "Die Emissionsabgabe richtet sich nach Art. 5 StG.", "Art. 5 StG"],
  [
    "GE",
    "art. 60 al. 1 let. b LPA, art. 132 LOJ et art. 29 Cst.",
    "Art. 60 Abs. 1 lit. b LPA/GE; Art. 132 LOJ/GE; Art. 29 BV",
  ],
  ["GE", "art. 3 de la loi fédérale sur la protection des animaux (LPA)", "Art. 3 TSchG"],
  [
    "VD",
    "art. 75 de la loi sur la procédure administrative (LPA), art. 27 Cst. cant.",
    "Art. 75 LPA/VD; Art. 27 KV/VD",
  ],
  ["TI", "art. 65 cpv. 1 LPAmm e art. 10 Cost. cant.", "Art. 65 Abs. 1 LPAmm/TI; Art. 10 KV/TI"],
])("in %s: %s", (canton, text, expected) => check(text, expected, BUILT_IN_ACTS.inCanton(canton)));

test.each([
  ["§ 20 GOG/ZH, § 21 VRG ZH und § 3 ZH-StG", "§ 20 GOG/ZH; § 21 VRG/ZH; § 3 StG/ZH"],
  ["§ 20 GOG (LS 211.1). Nach § 21 GOG", "§ 20 GOG/ZH; § 21 GOG/ZH"],
  ["Das Gesetz (VRPG; SAR 271.200) sagt in § 42 VRPG", "§ 42 VRPG/AG"],
  ["§ 5 des Zürcher Steuergesetzes, § 6 des Steuergesetzes des Kantons Aargau", "§ 5 StG/ZH; § 6 StG/AG"],
  ["§ 2 des Personalgesetzes Riehen (SG RiE 162.100)", "§ 2 SG RiE 162.100/BS"],
  ["§ 5 Steuergesetz ZH", "§ 5 StG/ZH"],
  ["§ 5 GOG des Kantons Basel-Landschaft", "§ 5 GOG/BL"],
  ["§ 5 des Hundegesetzes des Kantons Schwyz", ""],
  ["§ 7 des Gesetzes über den Rechtsschutz (VRG; BGS 124.11)", "§ 7 VRG/SO"],
])("another canton wins: %s", (text, expected) => check(text, expected, BUILT_IN_ACTS.inCanton("BS")));

test.each([
  "§ 823 BGB",
  "§ 263 StGB",
  "§ 5 der Statuten",
  "§ 43 GmbHG und § 1 UWG",
  "§ 256 ZPO",
  "§ 12 AVB",
  "§ 3 der Hausordnung",
  "§ 4 des Vertrags (VRPG)",
  "§ 5 des deutschen Steuergesetzes",
  "§ 5 GOG-Entwurf",
  "§ 12a G.-OG",
  "§ 5 Steuergesetz (ZH)",
  "MERKLI, Kommentar, § 8 N 12",
])("%s is nothing", (text) => check(text, "", BUILT_IN_ACTS.inCanton("BS")));

test.each([
  "des Gerichtsorganisationsgesetzes (GOG, SG 154.100)",
  "des Gerichtsorganisationsgesetzes [SG 154.100]",
  "des basel-städtischen Gerichtsorganisationsgesetzes vom 3. Juni 2015",
  "des Gesetzes betreffend die Organisation der Gerichte [Gerichtsorganisationsgesetz], GOG, SG 154.100",
  "des Gesetzes betreffend die Organisation der Gerichte (Gerichtsorganisationsgesetz [GOG], SG 154.100)",
  "[GOG, SG 154.100]",
  "GOG, SG 154.100",
  "SG 154.100",
])("without a canton, § 92 %s", (act) => {
  const text = `Nach § 92 ${act} gilt das.`;
  const [citation, ...others] = new ParsedDraft(text, "plaintext", BUILT_IN_ACTS).citations as ProvisionCitation[];
  expect([citation.canonical, citation.provision.sr, others]).toEqual(["§ 92 GOG/BS", "BS 154.100", []]);
  expect(citation.provision.cantonInferred).toBeUndefined();
  expect(text.slice(citation.end)).toBe(" gilt das.");
});

test("a number that contradicts the abbreviation gives no other act's text", () => {
  const srOf = (bracket: string) => (findCitations(`§ 1 GOG (${bracket})`)[0] as ProvisionCitation).provision.sr;
  expect(["SG 154.100", "SG 154.900", "SG 270.100"].map(srOf)).toEqual(["BS 154.100", "BS 154.900", null]);
  const defined = findCitations("§ 4 HO (SG 291.400), § 5 VPRG (SG 270.100), § 6 des Schulgesetzes (SchG, SG 410.100)");
  expect(defined.map((each) => (each as ProvisionCitation).provision.sr)).toEqual([null, "BS 270.100", "BS 410.100"]);
});

describe("the draft's canton", () => {
  /** `?` marks an inferred one. */
  const cantonOf = (head: string, acts = BUILT_IN_ACTS, format: DraftFormat = "markdown"): string => {
    const last = new ParsedDraft(`${head}\n\nEs gilt § 9 KV.`, format, acts).citations.at(-1) as ProvisionCitation;
    return last?.provision.act.startsWith("KV/")
      ? last.provision.act.slice(3) + (last.provision.cantonInferred ? "?" : "")
      : "";
  };

  test.each([
    ["---\ncanton: BS\n---", "BS"],
    ['---\ntitle: Rekurs\nkanton: "Basel-Landschaft"\n---', "BL"],
    ["Einschreiben\n\nAppellationsgericht Basel-Stadt\nBäumleingasse 1", "BS?"],
    ["**An das Verwaltungsgericht**\ndes Kantons Zürich", "ZH?"],
    ["Bezirksgericht Dietikon\nBahnhofplatz 10\n8953 Dietikon", ""],
    ["À la Chambre administrative de la Cour de justice de Genève", "GE?"],
    ["Al Tribunale cantonale amministrativo", "TI?"],
    ["Beschwerde an das Bundesgericht gegen das Urteil des Obergerichts des Kantons Aargau vom 3. Mai 2025", "AG?"],
    ["Das Gesetz (GOG, SG 154.100) gilt.", "BS?"],
    ["Die Gesetze (GOG, SG 154.100) und (VRG; LS 175.2) gelten.", ""],
    ["An das Bundesgericht\n1000 Lausanne 14", ""],
    ["Die Klägerin wohnt in Zürich.", ""],
  ])("%j", (head, expected) => expect(cantonOf(head)).toBe(expected));

  test("a flag goes before the draft, and the draft's address before the setting", () => {
    const [flag, setting] = [BUILT_IN_ACTS.inCanton("BS"), BUILT_IN_ACTS.inCanton("BS", "usual")];
    const heads = [
      "---\ncanton: ZH\n---",
      "Obergericht des Kantons Zürich",
      "Anders das Obergericht Zürich (VRG; LS 175.2).",
    ];
    expect(heads.map((head) => cantonOf(head, flag))).toEqual(["BS", "BS", "BS"]);
    expect(heads.map((head) => cantonOf(head, setting))).toEqual(["ZH", "ZH?", "BS"]);
    expect(cantonOf("% canton: LU", setting, "latex")).toBe("LU");
  });
});
