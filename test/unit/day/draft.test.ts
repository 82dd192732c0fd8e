import { expect, test } from "vitest";
import { readDraftFile } from "../../../server/cli/draft-file";
import { olderDay } from "../../../server/draft/day/borne";
import { Snapshot } from "../../../server/draft/snapshot";
import { swissDay } from "../../../server/law/today";
import type { DraftFormat } from "../../../server/law/types";

test.each<[DraftFormat, string, string | undefined]>([
  ["markdown", "---\ntitle: Klage\nas-of: 2024-12-01\n---\nText.", "2024-12-01"],
  ["markdown", '\ufeff+++\r\nasOf = "2024-12-01" # Kündigung\r\n+++\r\n', "2024-12-01"],
  ["markdown", "---\nas_of: 1.12.2024\n---\n", "2024-12-01"],
  ["markdown", "---\nas-of: 1er décembre 2024\n---\n", "2024-12-01"],
  ["latex", "% !TeX program = lualatex\n% as-of: 2024-12-01\n\\section{A}", "2024-12-01"],
  ["markdown", "---\ras-of: 2024-12-01\r---\r", "2024-12-01"],
  ["plaintext", "\ufeffas-of: 2024-12-01\n", "2024-12-01"],
  ["typst", "// as-of: 2024-12-01\n= A", "2024-12-01"],
  ["plaintext", "as-of: 2024-12-01\n\nText.", "2024-12-01"],
  ["markdown", "---\ndate: 2024-12-01\n---\n", undefined],
  ["markdown", "Güterrecht\n\nas-of: 1.12.2024\n", undefined],
  ["plaintext", "Text.\nas-of: 1.12.2024\n", undefined],
  ["markdown", "---\nas-of: 2023-02-29\n---\n", undefined],
  ["markdown", `---\nas-of: ${swissDay()}\n---\n`, undefined],
])("the day of %s %j is %s", (format, text, day) => {
  expect(new Snapshot(text, format).parse().day).toBe(day);
});

test("a chosen day goes before the front matter, and lasts through edits", () => {
  const text = "---\nas-of: 2024-12-01\n---\nText.";
  const chosen = new Snapshot(text, "markdown").on("2020-01-01").followedBy(`${text} Mehr.`);
  expect(chosen.parse().day).toBe("2020-01-01");
  expect(chosen.on(swissDay()).parse().day).toBeUndefined();
  expect(chosen.on(undefined).parse().day).toBe("2024-12-01");
});

test.each(["2024-13-01", "2024-02-30", "gestern", "", "2024"])("--as-of %j is refused", async (day) => {
  await expect(readDraftFile("README.md", { "as-of": day })).rejects.toThrow("a day such as 2024-12-01");
});

test.each([
  ["---\ndate: 2022-03-03\n---\n", "2022-03-03"],
  ["Appellationsgericht\n\n**URTEIL**\n\nvom 3. März 2022\n\nMitwirkende", "2022-03-03"],
  ["Arrêt du 1er mars 2022\nIre Cour de droit civil", "2022-03-01"],
  [`${"Un testo lungo.\n".repeat(400)}Lugano, 3 marzo 2022\n\nAvv. Rossi`, "2022-03-03"],
  ["La Chaux-de-Fonds, le 3.3.2022", "2022-03-03"],
  ["Angefochten ist das Urteil vom 3. März 2022.", undefined],
  ["Zürich, 3. Juni 2021\n\nBeschwerde gegen das\nUrteil vom 3. März 2021\n", "2021-06-03"],
  [`Zürich, ${swissDay()}\n\nBeschwerde gegen das\nUrteil vom 3. März 2021\n`, undefined],
])("the date that an older text bears (%#)", (text, day) => {
  expect(olderDay(new Snapshot(text, "markdown").parse())).toBe(day);
});
