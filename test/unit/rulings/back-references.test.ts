import { describe, expect, test } from "vitest";
import { BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { readDraft, readInSteps } from "../../../server/draft/read";
import type { DraftFormat } from "../../../server/law/types";
import { finish } from "../../../server/text/steps";
import { checker } from "../checks/fixture";

const { findings, codes, fixed } = checker();

const meant = (text: string, format: DraftFormat = "markdown"): string =>
  readDraft(text, format)
    .citations.flatMap((each) => (each.kind === "ruling" && each.back ? each.canonical : []))
    .join("; ");

describe("behind BGE 148 I 33 E. 6.2", () => {
  const behind = (words: string): string => meant(`Das gilt (BGE 148 I 33 E. 6.2).\n\n${words}`);

  test.each([
    "Ebenso a.a.O., E. 6.3.",
    "Mehr (a. a. O. S. 43 E. 6.3).",
    "Mehr (vgl. *ebd.*, Erw. 6.3 f.).",
    "Mehr (BGer, aaO, E. 6.3).",
    "Mehr (BGE, a.a.O., E. 6.3).",
    "Das Bundesgericht hat a.a.O. in E. 6.3 anders entschieden.",
    "Im genannten Entscheid (E. 6.3) heisst es mehr.",
    "In E. 6.3 des zitierten Urteils heisst es mehr.",
    "Das ist bestritten (Müller, N 3). Mehr (a.a.O., E. 6.3).",
    "Plus (ibidem consid. 6.3).",
    "Plus (Id., consid. 6.3).",
    "Voir l’ATF précité, au consid. 6.3.",
    "Plus (ATF 140 III 16; ATF 148 précité consid. 6.3 p. 43).",
    "Plus (ATF 140 III 16; 148 I précité consid. 6.3).",
    "Plus (arrêt cité ci-dessus, consid. 6.3).",
    "Au consid. 6.3 de cet arrêt, il le précise.",
    "Altro (ivi, consid. 6.3).",
    "Altro (DTF cit., consid. 6.3).",
    "Altro (sentenza testé citata, consid. 6.3).",
  ])("%s means its E. 6.3", (words) => expect(behind(words)).toBe("BGE 148 I 33 E. 6.3"));

  test.each([
    ["Mehr (ebd.).", "BGE 148 I 33 E. 6.2"],
    ["Das gilt auch für die Kündigung (a.a.O., S. 43).", "BGE 148 I 33"],
    ["Mehr (ebd., 43).", "BGE 148 I 33"],
    ["Mehr (a.a.O., E. 6.1 und 6.3).", "BGE 148 I 33 E. 6.1; BGE 148 I 33 E. 6.3"],
  ])("%s means %s", (words, canonical) => expect(behind(words)).toBe(canonical));

  test.each([
    "Mehr (Müller, a.a.O., S. 43).",
    "Mehr (Müller/Meier, a.a.O., E. 2).",
    "Anders Müller (a.a.O., S. 43).",
    "Mehr (a.a.O., N 12).",
    "Mehr (a.a.O., S. 512).",
    "Mehr (Müller, Grundrechte, S. 40). Noch mehr (ebd., S. 43).",
    "Mehr (Art. 8 ZGB). Noch mehr (ebd.).",
    "Selon Tercier (op. cit., p. 43), oui.",
    "Plus (CSIAS, op. cit., E.2.1).",
    "Er wohnt ebenda.",
    "Die Vorinstanz hat erwogen, es gelte nicht (a.a.O., E. 9.3).",
    "Anders das angefochtene Urteil. Es irrt (a.a.O., E. 9.3).",
    "La cour cantonale a retenu le contraire (ibid., consid. 9).",
    "Selon l’arrêt précité (consid. 3 supra), oui.",
    "Plus (ATF 147 précité consid. 2).",
    "Ne bis in idem.",
  ])("%s means no ruling", (words) => expect(behind(words)).toBe(""));
});

test("a footnote points to what is read before it, wherever its text stands", () => {
  const notes = "[^b]: Ebd., E. 4.\n\n[^c]: BGE 140 III 16.\n\n[^a]: BGE 148 I 33.\n\n[^d]: BGE (Fn. 1), E. 5.";
  expect(meant(`Eins.[^a] Zwei.[^b] Drei.[^c] Vier.[^d]\n\n${notes}`)).toBe("BGE 148 I 33 E. 4; BGE 148 I 33 E. 5");
  const latex = "A.\\footnote{BGE 148 I 33 E. 2.} B.\\footnote{Ebd.} C.\\footnote{Müller, N 3.} D.\\footnote{Ebd.}";
  expect(meant(latex, "latex")).toBe("BGE 148 I 33 E. 2");
});

test("the ruling under discussion goes before one in a bracket, but not for ebd.", () => {
  const text = "In BGE 148 I 33 ging es um eine Kundgebung (anders BGE 140 III 16). Sie war erlaubt";
  expect(meant(`${text} (a.a.O., E. 6).`)).toBe("BGE 148 I 33 E. 6");
  expect(meant(`${text} (ebd., E. 6).`)).toBe("BGE 140 III 16 E. 6");
});

test("its words choose among the rulings, also of other courts", () => {
  const text = "(AGE SB.2025.48 E. 1; Urteil 4A_1/2020 vom 3. März 2021; BGE 148 I 33; Urteil des BVGer F-3740/2026). ";
  expect(
    meant(`${text}(Ebd., E. 2; AGE, a.a.O., E. 3; BGE, a.a.O., E. 4; arrêt du 3 mars 2021 précité consid. 5)`),
  ).toBe("BVGer F-3740/2026 E. 2; BS SB.2025.48 E. 3; BGE 148 I 33 E. 4; 4A_1/2020 E. 5");
});

test("an edit pages away changes what it means", () => {
  const text = `Vgl. BGE 148 I 33. ${"Der Mieter haftet für den Schaden.\n\n".repeat(300)} Vgl. BGE, a.a.O., E. 2.`;
  const earlier = finish(readInSteps(text, "markdown", BUILT_IN_ACTS));
  const after = finish(readInSteps(text.replace("148 I 33", "140 I 21"), "markdown", BUILT_IN_ACTS, { earlier }));
  expect([earlier, after].map(({ draft }) => draft.citations[1].canonical)).toEqual([
    "BGE 148 I 33 E. 2",
    "BGE 140 I 21 E. 2",
  ]);
});

describe("its findings", () => {
  test("are no errors", () => {
    expect(codes("BGE 148 I 33 E. 12. Ebd., E. 12.")).toEqual(
      ["error", "warning"].map((each) => `${each} consideration-missing`),
    );
  });

  test("are notes where another decision may be meant", () => {
    const [, finding] = findings("Das gilt (BGE 140 III 16; BGE 148 I 33). Das auch (a.a.O., E. 12).");
    expect(finding).toMatchObject({ severity: "info", message: expect.stringContaining("auch BGE 140 III 16 meinen") });
    expect(codes("BGE 148 I 33. Die Vorinstanz verkennt das (a.a.O., E. 12).")).toEqual(["info consideration-missing"]);
    expect(codes("(Urteil 1C_9/2022; BGE 148 I 33). Ja (a.a.O., E. 12).")).toEqual(["warning consideration-missing"]);
  });

  test("do not repeat those on the ruling's name and date", () => {
    expect(codes("BGE 248 I 33. Ebd., E. 2.")).toEqual(["error ruling-impossible"]);
    expect(codes("Urteil 1C_9/2022 vom 5. Mai 2022. Ebd., E. 2.")).toEqual(["warning ruling-date"]);
    expect(codes("Urteil 2C_308/2021. Ebd., E. 6.3.")).toEqual(["info ruling-published"]);
  });

  test("keep its words in a fix", () => {
    const text = "Vgl. BGE 148 I 33. Kundgebungen bedürfen einer Bewilligung der Behörde (a.a.O., E. 9.3).";
    expect(fixed(text)).toBe(text.replace("9.3", "6.3"));
  });
});
