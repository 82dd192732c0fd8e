import { expect, test } from "vitest";
import { mended, mendedRuns } from "../../../server/draft/formats/scan/confusions";
import { lettersIn } from "../../../server/draft/formats/scan/picture";
import { raisedIn } from "../../../server/draft/formats/scan/raised";
import { angleOf } from "../../../server/draft/formats/scan/upright";
import { line, pictureOf, turned } from "./pages";

const mend = (text: string): string => mendedRuns([{ text, x: 0, y: 0, width: 1, size: 1 }])[0].text;

test.each([
  ["BGE 147 Ill 127; 148 lV 33", "BGE 147 III 127; 148 IV 33"],
  ["ATF 150 111 78 et DTF 118 la 11", "ATF 150 III 78 et DTF 118 Ia 11"],
  ["BGE 147 Ill345, 3BGE 148 | 33", "BGE 147 III 345, 3 BGE 148 I 33"],
  ["nach $ 200 Abs. 7 GOG und ($$ 8 ff. VRPG)", "nach § 200 Abs. 7 GOG und (§§ 8 ff. VRPG)"],
  ["Art, 336 Abs. 1 Iit. a 0R, vorne Rz, 27", "Art. 336 Abs. 1 lit. a OR, vorne Rz. 27"],
  ["art. 105 aI. 1 L'TF; SA_11/2020", "art. 105 al. 1 LTF; 5A_11/2020"],
])("mends %s", (read, expected) => {
  expect(mend(read)).toBe(expected);
});

test.each([
  "in dieser Art, die niemand kennt",
  "Fr. 1, 120 111 300 und $ 200 USD",
  "Art. 8 200 Abs. 7 oder BGE 147 IH 127",
  "BGE 1A7 III 127, BGE 141 IIII 12 und Art. 33b0 OR",
])("leaves %s", (read) => {
  expect(mend(read)).toBe(read);
});

test("the picture decides what the letters leave open", () => {
  expect(mended("Il", "BGE 147 ", " 127", { strokes: 3 })).toBe("III");
  expect(mended("8", "nach ", " 200 Abs. 7", { hanging: 1 })).toBe("§");
  expect(mended("8", "nach ", " 200 Abs. 7", { hanging: 0 })).toBe("8");
});

const LINES = [
  line("Gilt das zu 100 %? Ja! So „sagt“ es d’Alembert in BGE 148 I 33^5 und öfter.^12", 450),
  line("Die Klägerin hat mit Einschreiben vom 12. August 2025 Einsprache erhoben.", 430),
];

test.each([0, -3, 91.5, 270])("finds that a page is turned by %d°", async (by) => {
  const angle = (angleOf(lettersIn(await pictureOf(turned(-by), ...LINES))) * 180) / Math.PI;
  expect(angle).toBeCloseTo(by, 0);
});

test("raised numbers are told from quotation marks, accents and the parts of signs", async () => {
  const raised = raisedIn(lettersIn(await pictureOf(...LINES)));
  expect(raised.map(({ left, right }) => Math.round((right - left) / 14))).toEqual([1, 2]);
});
