import { describe, expect, test } from "vitest";
import { provisionChecker } from "./fixture";

const { findings, codes, fixed } = provisionChecker();

describe("letters and Ziffern", () => {
  test.each([
    ["Art. 336c Abs. 1 lit. f OR", "error"],
    ["Art. 336c Abs. 1 lit. a-g OR", "error"],
    ["art. 176 al. 1 ch. 3 CC", "error"],
    ["Art. 139 Ziff. 3 lit. c StGB", "error"],
    ["Art. 139 Ziff. 4 StGB", "error"],
    ["Art. 336c Abs. 1 lit. f/aa OR", "error"],
    ["Art. 336c Abs. 1 lit. a/f OR", "error"],
    ["Art. 139 Ziff. 2 StGB", "warning"],
    ["Art. 336c Abs. 1 lit. d OR", "warning"],
    ["Art. 336c Abs. 2 lit. a OR", "warning"],
    ["Es gilt Art. 336c OR, vor allem Abs. 1 lit. f.", "warning"],
  ])("%s is an %s", (text, severity) => expect(codes(text)).toEqual([`${severity} item-missing`]));

  test.each([
    ["it exists", "Art. 336c Abs. 1 lit. a-c OR; Art. 139 Ziff. 3 Abs. 2 StGB"],
    ["a doubled letter is an item within it", "Art. 336c Abs. 1 lit. a/aa und b/cc OR; art. 336c al. 1 let. b/aa CO"],
    ["a doubled letter opens a line", "Art. 176 Abs. 2 lit. bb ZGB"],
    ["the paragraph is left out", "Art. 336c lit. b OR"],
    ["a paragraph is called a Ziffer", "Art. 336a Ziff. 2 OR"],
    ["the source has lost the list", "Art. 336c Abs. 3 lit. a OR"],
    ["the act is incomplete", "Art. 59 Abs. 2 lit. f ZPO"],
    ["it is former law", "aArt. 139 Ziff. 2 StGB; der frühere Art. 139 Ziff. 2 StGB"],
  ])("nothing is claimed where %s", (_, text) => expect(findings(text)).toEqual([]));

  test("the message lists what there is, and the fix is the item that fits", () => {
    expect(findings("Gemäss Art. 336c Abs. 1 lit. f OR")[0].message).toContain("keine lit. f, nur lit. a, b, c, e.");
    expect(fixed("Das gilt bei Krankheit (Art. 336c Abs. 1 Bst. f OR).")).toContain("(Art. 336c Abs. 1 Bst. b OR)");
    expect(fixed("Dies folgt aus Art. 336c Abs. 2 lit. c OR.")).toContain("Art. 336c Abs. 1 lit. c OR.");
    expect(fixed("Dies folgt aus Art. 176 Abs. 1 lit. b ZGB.")).toContain("Art. 176 Abs. 1 Ziff. 2 ZGB.");
  });
});

test("what is inferred is checked, says so, and is no error", () => {
  const [finding] = findings("Es gilt Art. 336c OR. Nach Art. 336a Abs. 7 ist zu zahlen.");
  expect(finding).toMatchObject({ code: "paragraph-missing", severity: "warning" });
  expect(finding.message).toContain("aus dem Zusammenhang erschlossen");
  expect(codes("Es gilt Art. 336c OR. Nach Art. 999 ist zu zahlen.")).toEqual(["info article-missing"]);
});

describe("a quoted statute", () => {
  const right = "den Betrag nicht übersteigen, der dem Lohn des Arbeitnehmers für sechs Monate entspricht";
  const wrong = right.replace("sechs", "zwölf");

  test.each([
    `Nach Art. 336a Abs. 2 OR darf sie «${wrong}».`,
    `Sie darf «${wrong}» (Art. 336a OR).`,
    `Sie darf «${wrong}».[^1]\n\n[^1]: Art. 336a Abs. 2 OR.`,
    `Art. 336a Abs. 2 OR lautet:\n\n> Die Entschädigung nach Abs. 1 darf ${wrong}.`,
  ])("is mended in: %s", (text) => {
    expect(codes(text)).toEqual(["warning quote-mismatch"]);
    expect(fixed(text)).toBe(text.replace("zwölf", "sechs"));
    expect(findings(fixed(text))).toEqual([]);
  });

  test("is compared in its own language", () => {
    const text =
      "Selon l'art. 18 CC, « les actes de celui qui est capable de discernement n'ont pas d'effet juridique ».";
    expect(fixed(text)).toContain("est incapable de");
  });

  test("may stand in another paragraph, or nowhere", () => {
    expect(fixed(`Nach Art. 336a Abs. 1 OR darf sie «${right}».`)).toContain("Art. 336a Abs. 2 OR");
    const invented =
      "Art. 336a Abs. 1 OR lautet: «Wer ohne Grund entlassen wird, hat das Recht auf seine alte Stelle».";
    expect(findings(invented)[0].message).toContain("steht nicht in Art. 336a Abs. 1 OR");
  });

  test.each([
    ["passes over items", "Nach Art. 336c OR «darf der Arbeitgeber nicht kündigen während der Schwangerschaft»."],
    ["has omissions", "Nach Art. 336a Abs. 2 OR darf sie «den Betrag nicht übersteigen, der dem Lohn […] entspricht»."],
    ["is a translation", "L'art. 127 CO dispose : « Toutes les actions se prescrivent par dix ans dans ce cas »."],
    [
      "is the client's",
      "Sie schrieb «Ihre Stelle fällt leider schon morgen ersatzlos weg, tut uns leid» (Art. 336a OR).",
    ],
    ["is former law", `Nach Art. 336a Abs. 2 OR in der damals geltenden Fassung darf sie «${wrong}».`],
  ])("is left alone if it %s", (_, text) => expect(findings(text)).toEqual([]));
});

describe("a reference to a Randziffer", () => {
  const brief = (words: string): string =>
    ["Die Klägerin trat im Mai ein.", "Die Beklagte kündigte im Juli.", `Das war missbräuchlich ${words}.`]
      .map((text, at) => `${at + 1}. ${text}`)
      .join("\n\n");

  test.each(["(vorne Rz. 27)", "(Rz. 2 und 27 hiervor)", "(cf. ch. 27 ci-dessus)", "(cfr. supra n. 27)"])(
    "is dead in %s",
    (words) => {
      const [{ code, severity, end }, ...others] = findings(brief(words));
      expect([code, severity, brief(words).slice(end - 2, end), others]).toEqual([
        "reference-missing",
        "warning",
        "27",
        [],
      ]);
    },
  );

  test.each([
    "(vorne Rz. 2)",
    "(Klageantwort Rz. 27)",
    "(Replik, oben Rz. 27)",
    "(Muster, Arbeitsrecht, 2020, Rz. 27)",
    "(siehe oben Rz. 27 der Klage)",
  ])("is none in %s", (words) => expect(findings(brief(words))).toEqual([]));

  test("is not judged in a text without Randziffern", () => {
    expect(findings("Das war missbräuchlich (vorne Rz. 27).")).toEqual([]);
  });
});
