import { describe, expect, test } from "vitest";
import { findCitations } from "../../../../server/citations/find";
import { formatProvision } from "../../../../server/citations/format";
import type { ProvisionCitation } from "../../../../server/law/types";
import { check } from "../check";

const reads = (cases: [text: string, expected: string][]): void =>
  test.each(cases)("%s", (text, expected) => check(text, expected));

describe("a commentary names the act before the article", () => {
  reads([
    ["Keller, in: Donatsch et al. (Hrsg.), Kommentar zur StPO, 3. Aufl., Zürich 2020, Art. 396 N 9", "Art. 396 StPO"],
    ["Kieser, ATSG-Kommentar, 4. Aufl. 2020, Art. 56 N. 27", "Art. 56 ATSG"],
    ["Geth, Schweizerisches Strafgesetzbuch, Praxiskommentar, 4. Aufl. 2021, Art. 47 Rz. 6", "Art. 47 StGB"],
    ["Maeder, in: Basler Kommentar, Strafrecht II, 4. Aufl. 2019, Art. 133 N 10", "Art. 133 StGB"],
    ["Härri, Basler Kommentar StPO/JStPO, 2023, Art. 237 N 9", "Art. 237 StPO"],
    ["Tappy, in Commentaire romand, Code de procédure civile, 2e éd. 2019, n° 12 ad art. 59", "Art. 59 ZPO"],
    ["CR CO I-Thévenoz, art. 97 n. 3", "Art. 97 OR"],
    ["Trezzini, Commentario pratico al CPC, 2a ed. 2017, art. 55 n. 4", "Art. 55 ZPO"],
    ["Früh, Kommentar zum AHVG und IVG, 2025, Art. 52 Rz 68", ""],
    ["Kommentar zur ZPO, 2016; Rohrer, Das Mietrecht, 4. Aufl. 2018, Art. 253 N 2", ""],
    [
      "Heer, Basler Kommentar, Art. 56 StGB N 3. Die Klage folgt Art. 221 ZPO (Heer, a.a.O., Art. 64 N 7).",
      "Art. 56 StGB; Art. 221 ZPO; Art. 64 StGB",
    ],
  ]);
});

describe("a bare article goes on with its act", () => {
  reads([
    ["L'art. 41 CO s'applique. Selon l'art. 42 al. 1, la preuve incombe au lésé.", "Art. 41 OR; Art. 42 Abs. 1 OR"],
    ["Vale l'art. 41 CO. Secondo l'art. 44 cpv. 1 il giudice può ridurre.", "Art. 41 OR; Art. 44 Abs. 1 OR"],
    ["Es gilt Art. 41 OR (Art. 8 ZGB). Nach Art. 43 bestimmt der Richter.", "Art. 41 OR; Art. 8 ZGB; Art. 43 OR"],
    ["Das Obligationenrecht regelt die Haftung in Art. 41 ff. abschliessend.", "Art. 41 ff. OR"],
    ["Es gilt Art. 130 StGB. Vorbehalten bleibt Artikel 135 (Art. 426 StPO).", "Art. 130 StGB; Art. 426 StPO"],
    ["(Art. 41; Art. 55 OR)", "Art. 41 OR; Art. 55 OR"],
    ["Nach Art. 4 aBV und später nach Art. 4 war das so.", "Art. 4 aBV; Art. 4 aBV"],
  ]);

  test("and is marked as inferred", () => {
    const found = findCitations("Es gilt Art. 41 OR. So auch Art. 42. BSK OR I-Kessler, Art. 43 N 1");
    expect(found).toMatchObject([{ canonical: "Art. 41 OR" }, { inferred: "context" }, { inferred: "title" }]);
    expect(found[0]).not.toHaveProperty("inferred");
  });
});

test.each([
  "Nach Art. 5 der Statuten ist das anders.",
  "Nach Art. 5 der Zürcher Bauordnung ist das anders.",
  "Der Vertrag sieht in Art. 5 anderes vor.",
  "Die AVB schliessen das in Art. 45 aus.",
  "Das Jagdgesetz sieht in Art. 45 anderes vor.",
  "Anders Art. 3 GG und die Lehre.",
  "Selon l'art. 45 du règlement, il en va autrement.",
  "Selon l'art. 45 de cette convention, il en va autrement.",
  "Così anche l'art. 2043 c.c.",
  "Siehe Art. 45 hiervor.",
  "Siehe Art. 45.2 und dort den Schluss.",
  "Fälle dieser Art. 45 weitere folgten.",
  "\n\nArt. 45\n\nDer Mieter zahlt.",
  "Nach Art. 5 der Statuten und nach Art. 44 ist das anders.",
  "Siehe Ziff. 3 Abs. 2 und S. 4, Abs. 1.",
  "Siehe Abs. 2 des Schreibens.",
  "So Muster et al. 2019.",
])("behind Art. 41 OR, nothing is inferred in: %s", (text) => check(`Es gilt Art. 41 OR. ${text}`, "Art. 41 OR"));

describe("a bare paragraph goes on with its article", () => {
  reads([
    [
      "Nach Art. 47 StGB zählt die Schuld (Abs. 1), und wie (Abs. 2).",
      "Art. 47 StGB; Art. 47 Abs. 1 StGB; Art. 47 Abs. 2 StGB",
    ],
    ["L'art. 29 Cst. vaut. L'alinéa 2 de cette disposition aussi.", "Art. 29 BV; Art. 29 Abs. 2 BV"],
    [
      "Vale l'art. 221 CPP, in specie il cpv. 1 lett. a e b.",
      "Art. 221 StPO; Art. 221 Abs. 1 lit. a StPO; Art. 221 Abs. 1 lit. b StPO",
    ],
    ["Es gelten Art. 29 BV und Art. 6 EMRK. Nach Abs. 2 ist er zu hören.", "Art. 29 BV; Art. 6 EMRK"],
    ["Er hinterlegt bei einer Bank nach Art. 633 Abs. 3 OR (Abs. 1).", "Art. 633 Abs. 3 OR"],
  ]);
});

describe("lists and numbers", () => {
  reads([
    ["art. 26 al. II LAsi; art. 8 cpv. III Cost.", "Art. 26 Abs. 2 AsylG; Art. 8 Abs. 3 BV"],
    ["art. 55 Tit. fin. et art. 1 tit. fin. CC", "Art. 55 SchlT ZGB; Art. 1 SchlT ZGB"],
    ["art. 56 et, le cas échéant, 52 CPC", "Art. 56 ZPO; Art. 52 ZPO"],
    ["art. 56, 59 ecc. CP", "Art. 56 StGB; Art. 59 StGB"],
    ["art. 28a et b CC; art. 269a, b e c CO", "Art. 28a ZGB; Art. 28b ZGB; Art. 269a OR; Art. 269b OR; Art. 269c OR"],
    ["art. 28a e 29 CC", "Art. 28a ZGB; Art. 29 ZGB"],
    ["RS 311.0, art. 146 e art. 14 (RS 210)", "Art. 146 StGB; Art. 14 ZGB"],
  ]);
});

describe("every federal act is known without a library", () => {
  reads([
    ["art. 24 LTBC; art. 9 de la loi sur la Banque nationale", "Art. 24 KGTG; Art. 9 NBG"],
    ["art. 4 della legge sulle armi; Art. 13 GwV-FINMA", "Art. 4 WG; Art. 13 GwV-FINMA"],
    [
      "Art. 10 STPO, Art. 47 Stgb, Art. 82 SCHKG, art. 25 LAMAL",
      "Art. 10 StPO; Art. 47 StGB; Art. 82 SchKG; Art. 25 KVG",
    ],
    ["Art. 5 SHG, Art. 7 WAG, Art. 3 des Personalgesetzes", ""],
  ]);

  test("and is written in her language", () => {
    const [{ provision }] = findCitations("Art. 24 KGTG") as ProvisionCitation[];
    expect([provision.sr, formatProvision(provision, "fr")]).toEqual(["444.1", "art. 24 LTBC"]);
  });
});
