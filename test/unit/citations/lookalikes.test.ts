import { describe, expect, test } from "vitest";
import { findCitations } from "../../../server/citations/find";
import { check } from "./check";

const reads = (cases: [text: string, expected: string][]): void =>
  test.each(cases)("%s", (text, expected) => check(text, expected));

describe("a cantonal court's number is neither an article nor a federal ruling", () => {
  reads([
    ["Entscheid des Versicherungsgerichts BV 2021/14 und UVG 605 2022 31", "SG BV 2021/14"],
    ["Urteil BV 23 7 vom 2. Februar 2024", ""],
    ["arrêt de la Cour civile CC 45/2020 du 3 mars 2021", ""],
    ["arrêt CP 31/19 du 3 mars 2021", ""],
    ["sentenza CC 12 del 4 maggio 2022", ""],
    ["Urteil des Kantonsgerichts Luzern 1B 14/2020 E. 3", ""],
    ["Urteil 7H 112/2021 vom 1. Juni 2022", ""],
    ["Urteil des Verwaltungsgerichts des Kantons Zug vom 3. Mai 2004 U 17/03", ""],
    ["arrêt C 41/02 du Tribunal cantonal", ""],
    ["sentenza del Tribunale cantonale delle assicurazioni I 5/04", ""],
    ["Das Obergericht verkennt Urteil K 12/05.", "K 12/05"],
    ["Urteil des Eidg. Versicherungsgerichts U 17/03", "U 17/03"],
    ["Urteil des eidgenössischen Versicherungsgerichts I 58/05", "I 58/05"],
    ["arrêt du Tribunal fédéral des assurances C 41/02", "C 41/02"],
    ["OR 19 und 20, BV 29 II", "Art. 19 OR; Art. 20 OR; Art. 29 Abs. 2 BV"],
  ]);
});

describe("an exhibit is no ruling", () => {
  reads([
    ["Beschwerdebeilagen B 3/04, B 4/04 und B 7/04", ""],
    ["act. K 2/01; Rechnung Nr. P 88/03", ""],
    ["cf. pièce P 14/06 et annexes C 2/03 à C 5/03", ""],
    ["cfr. doc. B 9/02 e allegato H 1/07", ""],
    ["Beilage 4; Urteil B 3/04 E. 2", "B 3/04 E. 2"],
    ["Beilage 4A_12/2020", "4A_12/2020"],
  ]);
});

describe("«this act» is the last one that was named", () => {
  reads([
    ["Art. 41 OR gilt neben dem Jagdgesetz. Art. 7 dieses Gesetzes schweigt.", "Art. 41 OR"],
    ["Art. 41 OR gilt neben dem PBG. Art. 7 leg. cit. schweigt.", "Art. 41 OR"],
    ["L'art. 8 CC vaut sous la loi sur les auberges. L'art. 5 de cette loi se tait.", "Art. 8 ZGB"],
    ["L'art. 8 CC vale sotto la legge edilizia. L'art. 5 di tale legge tace.", "Art. 8 ZGB"],
    ["L'art. 9 Cst. est violé. L'art. 215 de cette loi le montre.", "Art. 9 BV"],
    ["Art. 3 UWG und Art. 4 dieser Verordnung", "Art. 3 UWG"],
    [
      "Art. 3 UWG (BGE 140 III 86). Dieses Gesetz, das UWG, hilft: Art. 9 dieses Gesetzes.",
      "Art. 3 UWG; BGE 140 III 86; Art. 9 UWG",
    ],
    ["L'art. 3 LCD s'applique. Cette loi protège, selon l'art. 9 de cette loi.", "Art. 3 UWG; Art. 9 UWG"],
  ]);
});

describe("a word behind a number is no suffix", () => {
  reads([
    ["Zins nach OR 104 I bis zur Zahlung", "Art. 104 Abs. 1 OR"],
    ["nach ZGB 125 Abs. 1 bis auf Weiteres", "Art. 125 Abs. 1 ZGB"],
    ["nach OR 127 bis Vertragsende", "Art. 127 OR"],
    ["nach OR 127 bis 2031", "Art. 127 OR"],
    ["nach OR 12 bis 31. Mai", "Art. 12 OR"],
    ["nach ZGB 277 II bis 30. Juni 2027", "Art. 277 Abs. 2 ZGB"],
    ["nach OR 336c I lit. b bis spätestens Mai", "Art. 336c Abs. 1 lit. b OR"],
    ["CO 41 a été violé", "Art. 41 OR"],
    ["CO 49 a favore dell'attore", "Art. 49 OR"],
    ["StGB 305 bis verlangt eine Vortat", "Art. 305bis StGB"],
    ["Art. 305 bis Ziffer 2 Strafgesetzbuch", "Art. 305bis Ziff. 2 StGB"],
    ["Art. 305 bis Strafgesetzbuch", "Art. 305bis StGB"],
  ]);
});

describe("a letter that stands apart belongs to its article", () => {
  reads([
    ["Art. 257 e Abs. 3 OR", "Art. 257e Abs. 3 OR"],
    ["art. 257 e al. 3 CO", "Art. 257e Abs. 3 OR"],
    ["art. 266 o cpv. 1 CO", "Art. 266o Abs. 1 OR"],
    ["Art. 257 f Abs. 3 OR", "Art. 257f Abs. 3 OR"],
    ["Art. 257 e und 257 g OR", "Art. 257e OR; Art. 257g OR"],
    ["art. 257 e du Code des obligations", "Art. 257e OR"],
    ["art. 8 cpv. 1 e cpv. 2 Cost.", "Art. 8 Abs. 1 BV; Art. 8 Abs. 2 BV"],
    ["art. 8 e 9 Cost. e art. 5 e art. 6 CEDU", "Art. 8 BV; Art. 9 BV; Art. 5 EMRK; Art. 6 EMRK"],
  ]);
});

describe("a second page is no second ruling", () => {
  reads([
    ["ATF 140 III 86, 89 consid. 2 et 91 consid. 4.1", "BGE 140 III 86 E. 2; BGE 140 III 86 E. 4.1"],
    ["DTF 140 III 86 pag. 89 consid. 2; 91 seg. consid. 3", "BGE 140 III 86 E. 2; BGE 140 III 86 E. 3"],
    ["BGE 140 III 86 E. 2 und S. 91 E. 3", "BGE 140 III 86 E. 2; BGE 140 III 86 E. 3"],
    ["BGE 140 III 86 E. 2 S. 89, 115 E. 2", "BGE 140 III 86 E. 2; BGE 140 III 115 E. 2"],
    ["BGE 140 III 86, 89 E. 2; 264 E. 2.3", "BGE 140 III 86 E. 2; BGE 140 III 264 E. 2.3"],
  ]);

  test("each Erwägung keeps its own page", () => {
    expect(findCitations("BGE 140 III 86, 89 E. 2 und 91 f. E. 3")).toMatchObject([{ page: 89 }, { page: 91 }]);
  });
});

describe("a heading may be typed in capitals", () => {
  reads([
    ["VERLETZUNG VON ART. 29 ABS. 2 BV", "Art. 29 Abs. 2 BV"],
    ["ART. 336 AL. 1 CO ET ATF 140 III 86 CONSID. 2", "Art. 336 Abs. 1 OR; BGE 140 III 86 E. 2"],
  ]);
});
