import { expect, test } from "vitest";
import { BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { layOut } from "../../../server/draft/formats/pdf/layout/layout";
import { boxesOf, locateInPdf } from "../../../server/draft/formats/pdf/places";
import type { Page, Run } from "../../../server/draft/formats/pdf/types";
import { ParsedDraft } from "../../../server/draft/snapshot";

/** A page as a typewriter shows it, from near its top. `^3` is raised, and a line that ends in `~` is small. */
function page(drawn: string, number: number): Page {
  const runs = drawn.split("\n").flatMap((line, row) => {
    const size = line.endsWith("~") ? 8 : 10;
    const parts = line.replace(/~$/, "").matchAll(/\^\w+|[^\s^]+(?: [^\s^]+)*/g);
    return Array.from(parts, ({ 0: part, index }): Run => {
      const [text, isRaised] = [part.replace("^", ""), part.startsWith("^")];
      const x = 50 + (line.slice(0, index).replaceAll("^", "").length * size) / 2;
      return {
        text,
        x,
        y: 40 + 13 * row - (isRaised ? 4 : 0),
        width: (text.length * size) / 2,
        size: isRaised ? 6 : size,
      };
    });
  });
  return { number, width: 400, height: 60 + 13 * drawn.split("\n").length + 300, runs, toPdf: [1, 0, 0, -1, 0, 0] };
}

function read(...drawn: (string | Partial<Page>)[]) {
  const pdf = layOut(
    drawn.map((each, at) => (typeof each === "string" ? page(each, at + 1) : { ...page("", at + 1), ...each })),
  );
  const draft = new ParsedDraft(pdf.text, "plaintext", BUILT_IN_ACTS, undefined, {
    notes: pdf.footnotes,
    numbered: pdf.numbered,
  });
  return {
    pdf,
    paragraphs: pdf.text.replaceAll("\u2060", "").trim().split("\n\n"),
    cited: draft.sentences.flatMap(({ text, citations }) =>
      citations.map(({ canonical }) => `${text.split(" ")[0]}: ${canonical}`),
    ),
    numbers: draft.citations.map(({ start }) => draft.marginNumbers.at(start)?.label),
  };
}

test.each([
  ["die Kündi-", "gung", "die Kündigung"],
  ["die Kündi\u00ad", "gung", "die Kündigung"],
  ["im Straf-", "und Zivilrecht", "im Straf- und Zivilrecht"],
  ["die Corona-", "Pandemie", "die Corona-Pandemie"],
  ["Art. 83 Sch-", "KG", "Art. 83 SchKG"],
  ["Art. 95-", "97 BGG", "Art. 95-97 BGG"],
  ["Art. 95–", "97 BGG", "Art. 95–97 BGG"],
  ["Art. 305-", "bis StGB", "Art. 305bis StGB"],
  ["Urteil 4A_", "918/2023", "Urteil 4A_918/2023"],
  ["Urteil 4A_918/", "2023", "Urteil 4A_918/2023"],
  ["Urteil F-", "3740/2026", "Urteil F-3740/2026"],
  ["§ 200 GOG/", "ZH", "§ 200 GOG/ZH"],
  ["Fr. 34.–", "je Stunde", "Fr. 34.– je Stunde"],
  ["vom 3.", "März 2026", "vom 3. März 2026"],
  ["vgl. Art.", "8. Die Frist", "vgl. Art. 8. Die Frist"],
  ["celui-", "ci", "celui-ci"],
  ["sous-location, une sous-", "location", "sous-location, une sous-location"],
])("«%s» and «%s» are joined at the end of a line and of a page", (end, start, joined) => {
  const line = `So steht es geschrieben, nämlich ${end}`;
  for (const pages of [[`${line}\n${start} und mehr.`], [line, `${start} und mehr.`]])
    expect(read(...pages).paragraphs).toEqual([`So steht es geschrieben, nämlich ${joined} und mehr.`]);
});

test.each([
  ["- 1 -", "- 2 -", "- 3 -"],
  ["", "Urteil 4A_1/2020", "Urteil 4A_1/2020"],
  ["", "Replik                       Seite 2 von 3", "Duplik                       Seite 3 von 3"],
  ["", "Formelles                                  2", "Materielles                                3"],
])("the heads «%s», «%s» and «%s» drop out", (...heads) => {
  const lines = ["Die Kündigung ist nichtig nach Art. 336c", "Abs. 2 OR, wie es schon in BGE 150 III", "78 steht."];
  const { paragraphs } = read(...heads.map((head, at) => `${head}\n\n${lines[at]}`));
  expect(paragraphs).toEqual([lines.join(" ")]);
});

test("a page that repeats the last loses no text", () => {
  const drawn = `\n\n\nI. Zu Art. 1 OR\n\n${"Die Kündigung ist nichtig nach Art. 2 OR.\n".repeat(9)}`;
  expect(read(drawn, drawn, drawn).cited).toHaveLength(30);
});

test("a note in the text's own size runs over the page, and so does its sentence", () => {
  const { cited, pdf } = read(
    `Erstens ist die Kündigung nichtig.^1 Zweitens
schuldet die Beklagte den Lohn, wie es sich

^1 Art. 1 OR; so auch die Lehre, welche sich`,
    `aus dem Gesetz ergibt.^2 Drittens nichts.

dafür auf Art. 2 OR beruft.
^2 Art. 3 OR.`,
  );
  expect(cited).toEqual(["Erstens: Art. 1 OR", "Erstens: Art. 2 OR", "Zweitens: Art. 3 OR"]);
  expect(locateInPdf(pdf, pdf.text.indexOf("Art. 2")).name("fr")).toBe("page 2, note 1");
});

test("a raised number is a note's mark, an Absatz or a statute's own", () => {
  const { cited } = read(`Es gilt Art. 212^4 StPO und BGE 148 I 33^1, wo steht:

    ^1 Wer kündigt, beachtet Art. 5 OR genau.

Dazu kommt noch Art. 305^bis StGB, wie gesagt.

^1 Art. 6 OR.~`);
  expect(cited).toEqual([
    "Es: Art. 212 Abs. 4 StPO",
    "Es: BGE 148 I 33",
    "Es: Art. 6 OR",
    expect.stringContaining("Art. 5 OR"),
    "Dazu: Art. 305bis StGB",
  ]);
});

test("a narrow digit is raised only where it touches its word", () => {
  const run = (text: string, x: number, width: number): Run => ({ text, x, y: 300, width, size: 10 });
  const runs = [
    run("So Art. 8 Abs.", 50, 70),
    run("1", 123, 3.5),
    run("BV und BGE 148 I 33", 130, 95),
    run("5", 225, 3.5),
  ];
  expect(read({ runs }).cited).toEqual(["So: Art. 8 Abs. 1 BV", "So: BGE 148 I 33"]);
});

test("a letter's address at its foot does not part a sentence", () => {
  const { cited } = read(
    `Die Beklagte hat den Lohn nicht bezahlt, und\ndie Kündigung ist nichtig nach Art. 336c Abs.\n\n\nMuster AG · Bahnhofstrasse 1 · 8001 Zürich~`,
    "2 OR, wie gesagt.",
  );
  expect(cited).toEqual(["Die: Art. 336c Abs. 2 OR"]);
});

test("the cells of a table are read one by one", () => {
  const cells = [
    page("Lohn nach Art. 324\nAbs. 1 OR", 1),
    page(`${" ".repeat(25)}Ferien nach Art. 329d\n${" ".repeat(25)}Abs. 2 OR`, 1),
  ];
  expect(read({ runs: cells.flatMap(({ runs }) => runs) }).cited).toEqual([
    "Lohn: Art. 324 Abs. 1 OR",
    "Ferien: Art. 329d Abs. 2 OR",
  ]);
});

test("wide spaces under each other make no table", () => {
  const { paragraphs } = read(
    "Die Kündigung der Beklagten   erfolgte zur\nUnzeit und ist deshalb ganz   nichtig hier.",
  );
  expect(paragraphs).toEqual(["Die Kündigung der Beklagten erfolgte zur Unzeit und ist deshalb ganz nichtig hier."]);
});

test.each([
  [
    "left",
    "7   Die Kündigung ist nichtig, so Art. 1\n    OR, und das gilt auch für die zweite.\n8   Der Lohn bleibt geschuldet, Art. 2 OR.",
  ],
  [
    "right",
    "Die Kündigung ist nichtig, so Art. 1     7\nOR, und das gilt auch für die zweite.\nDer Lohn bleibt geschuldet, Art. 2 OR.   8",
  ],
  [
    "text",
    "7. Die Kündigung ist nichtig, so Art. 1\nOR, und das gilt auch für diese zweite.\n8. Der Lohn bleibt geschuldet, Art. 2 OR.",
  ],
])("Randziffern on the %s", (_, drawn) => {
  const { cited, numbers } = read(drawn);
  expect([cited, numbers]).toEqual([
    ["Die: Art. 1 OR", "Der: Art. 2 OR"],
    ["7", "8"],
  ]);
});

test("a number of the text is no Randziffer, however wide the space behind it", () => {
  const indented = "\n    Und so geht es eingerückt noch weiter.".repeat(3);
  expect(read(`Es gilt hier Art. 8 Abs.\n1   BV, wie schon gesagt.\n${indented}`).cited).toEqual([
    "Es: Art. 8 Abs. 1 BV",
  ]);
});

test("a line that ends in a year ends no sentence", () => {
  expect(
    read("So der Basler Kommentar, 2. Aufl. 2016,\nN. 22 zu Art. 142 ZPO, und auch andere.").paragraphs,
  ).toHaveLength(1);
});

test("a list within a Randziffer has numbers of its own", () => {
  const { numbers } = read(`1. Die Klägerin verlangt dreierlei von ihr:

     1. den Lohn, der ihr nach Art. 1 OR zusteht;
     2. die Ferien, die ihr nach Art. 2 OR bleiben.

2. Die Beklagte bestreitet das nach Art. 3 OR.`);
  expect(numbers).toEqual(["1", "1", "2"]);
});

test("numbers that count the lines part no sentence", () => {
  const { cited, numbers } = read(
    "1   Die Kündigung ist nichtig nach Art.\n2   336c Abs. 2 OR, wie schon das Gericht\n3   in BGE 150 III 78 entschieden hat.",
  );
  expect([cited, numbers]).toEqual([
    ["Die: Art. 336c Abs. 2 OR", "Die: BGE 150 III 78"],
    [undefined, undefined],
  ]);
});

test("pages that were not read are named, and no citation runs over them", () => {
  const { pdf, cited } = read(
    "Die Kündigung ist nichtig, BGE 150 III",
    { unread: "image" },
    { unread: "image" },
    { unread: "garbled" },
    "78 Tage sind offen.",
    { sideways: "Art. 8 ZGB" },
  );
  const unread = pdf.unread.map(({ reason, words, start }) => `${reason} ${words} on ${locateInPdf(pdf, start).page}`);
  expect(unread).toEqual(["image 2–3 on 2", "garbled 4 on 4", "left-out Art. 8 ZGB on 6"]);
  expect(cited).toEqual([]);
});

test("a span has a box on each of its lines", () => {
  const { pdf } = read("Die Kündigung ist nichtig nach Art. 336c\nOR, wie gesagt.");
  const start = pdf.text.indexOf("Art.");
  expect(boxesOf(pdf, { start, end: start + "Art. 336c OR".length })).toEqual([
    { page: 1, left: 205, right: 250, top: 31.5, bottom: 42.5 },
    { page: 1, left: 50, right: 60, top: 44.5, bottom: 55.5 },
  ]);
});
