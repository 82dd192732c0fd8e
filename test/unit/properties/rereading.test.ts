// After an edit a draft is read only in part, and nobody must be able to tell.
import { describe, expect, it } from "vitest";
import { ActTable, BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { findCitations } from "../../../server/citations/find";
import { splitSentences } from "../../../server/citations/sentences";
import { PIECE_LENGTH } from "../../../server/draft/pieces";
import { type Reading, readDraft, readInSteps } from "../../../server/draft/read";
import type { DraftFormat } from "../../../server/law/types";
import { finish } from "../../../server/text/steps";
import { FORMATS, forAll, type Pick, times } from "./arbitrary";

const EDITS = 30;
const ACTS = new ActTable([{ sr: "745.1", language: "de", abbreviation: "PG", title: "Personenbeförderungsgesetz" }]);

/** Above all what makes one place depend on another: definitions, back references, subjects, chains and brackets. */
const PHRASES =
  `Der Mieter haftet für den Schaden. | Le bailleur répond du dommage. | Die Frist läuft am 3. März ab. | und | ; | , | .
  | Art. 41 OR | art. 29 al. 2 et 9 Cst. | Art. 1, 2, 3, 4, 5, 6, 7, 8 und 9 ZGB | Art. 5 dieses Gesetzes | art. 7 de cette loi
  | Art. 3 des Lauterkeitsgesetzes (LautG; SR 241) | (nachfolgend: LautG; SR 220) | Art. 2 LautG | Art. 4 PG | Art. 6 StG
  | art. 11 AIMP | Art. 9 XYZ | BSK OR I-Kessler, | Art. 41 N 12 | OR 97 I | BGE 148 I 33 E. 6.3 | ; 141 IV 249 | E. 3.2 von
  | Urteil des Bundesgerichts vom 3. März 2021 | 4A_123/2020 E. 2 | ( | ) | (Das ist so.) | (vgl. BGE 140 III 16) Die | [ | ] | 1. | z. B.
  | a.a.O., E. 3 | Ebd. | ATF 148 précité | 4A_1/2020, | BGE 142 448 | 8C_451/214 | «Wort.» | Art.\u00a08\u00a0ZGB | Gebu\u0308hr | Bundes\u00ad\nverfassung | 😀 | \u2060`.split(
    /\s+\| /,
  );
const RARE = ["Personenbeförderungsgesetz", "SR 745.1", "SR 642.14", " ".repeat(1500), "und so fort ".repeat(500)];
const GAPS = [" ", " ", " ", " ", " ", "", "\n", "\n\n", "\r\n", "\r"];
const MARKUP: Record<DraftFormat, string[]> = {
  markdown: "*Wort.*|**|[^1]|\n\n[^1]: |[^2]|\n[^2]: |^[Vgl. Art. 8 ZGB.]|`|\n```\n|<!--|-->|\n# |\n- |\n> ".split("|"),
  latex:
    "\\emph{Wort.}|\\footnote{Art. 8 ZGB.}|\\footnote{|{|}|%|$|~|\\ |\\item |\\begin{comment}|\\end{comment}".split(
      "|",
    ),
  typst: "_Wort._|#footnote[Art. 8 ZGB.]|#footnote[|#emph[|//|/* x */|/*|*/|$|`|\n#let a = |\n= |\n- |~".split("|"),
  plaintext: ["\n1. ", "\n- ", "\nDie ", "\n---\n", "\nA. Titel\n"],
};

const below = (pick: Pick, limit: number): number => pick(times(limit, (index) => index));

function jumble(pick: Pick, format: DraftFormat, count: number, gaps = GAPS): string {
  const pool = (): string[] => (below(pick, 150) === 0 ? RARE : below(pick, 12) === 0 ? MARKUP[format] : PHRASES);
  return times(count, () => pick(pool()) + pick(gaps)).join("");
}

function edited(pick: Pick, format: DraftFormat, text: string, seams: number[]): string {
  const nearSeam = pick(seams) + below(pick, 41) - 20;
  const start = Math.max(0, pick([nearSeam, nearSeam, nearSeam + below(pick, PIECE_LENGTH), text.length, 0]));
  const end = start + pick([0, 0, 0, 1, 1, 7, 60, 900]);
  const typed = pick(["", "a", " ", ".", "\n", "1", jumble(pick, format, 1), jumble(pick, format, 12)]);
  return text.slice(0, start) + typed + text.slice(end);
}

function read(text: string, format: DraftFormat, earlier?: Reading, acts = ACTS): Reading {
  return finish(readInSteps(text, format, acts, { earlier }));
}

describe.each(FORMATS)("in %s", (format) => {
  it("a draft reads after any edits as it does when read anew", () => {
    let citations = 0;
    const rereads = (gaps: string[]) => (pick: Pick) => {
      let text = jumble(pick, format, 500, gaps);
      let reading = read(text, format);
      for (let edit = 0; edit < EDITS; edit++) {
        const seams = [...reading.cited.cleaned.pieces, ...reading.split.pieces].map(({ start }) => start);
        text = edited(pick, format, text, seams);
        reading = read(text, format, reading);
        const { draft, cited, split } = reading;
        const spans = split.pieces.flatMap(({ start, piece }) =>
          piece.sentences.map((each) => ({ start: start + each.start, end: start + each.end })),
        );
        // The other two know nothing of pieces.
        const anew = [
          readDraft(text, format, ACTS),
          findCitations(cited.cleaned.text, ACTS),
          splitSentences(split.text),
        ];
        const again = [draft, cited.citations, spans];
        if (JSON.stringify(again) !== JSON.stringify(anew)) expect(again, `edit ${edit}`).toEqual(anew);
        citations += draft.citations.length;
      }
    };
    forAll(2, rereads(GAPS));
    // One long line.
    forAll(1, rereads([" "]));
    expect(citations).toBeGreaterThan(10 * 3 * EDITS);
  });

  it.each(["\n\n", "\n", " "])("an edit reads about a paragraph again, with %j between paragraphs", (gap) => {
    const paragraphs = times(1000, (at) => `Der Mieter ${at} haftet (Art. 41 OR). Er zahlt.`);
    const before = read(paragraphs.join(gap), format);
    const after = read(
      paragraphs.join(gap).replace("Mieter 500 haftet", "Mieter haftet nach Art. 8 ZGB"),
      format,
      before,
    );
    const piecesOf = ({ cited, split }: Reading) => [cited.cleaned, cited.found, split].map(({ pieces }) => pieces);
    const known = new Set(piecesOf(before).flatMap((pieces) => pieces.map(({ piece }) => piece)));
    for (const pieces of piecesOf(after)) {
      const length = pieces.reduce((sum, { piece }) => sum + (known.has(piece) ? 0 : piece.length), 0);
      expect(length).toBeGreaterThan(0);
      expect(length).toBeLessThan(6 * PIECE_LENGTH);
    }
    expect(after.draft.citations).toHaveLength(1001);
  });
});

describe("an edit reaches a citation pages away", () => {
  const pages = "Der Mieter haftet für den Schaden.\n\n".repeat(300);
  const last = ({ draft }: Reading): string | undefined => draft.citations.at(-1)?.canonical;

  it("through a definition", () => {
    const text = `Das Gesetz (nachfolgend: LautG; SR 241) gilt. ${pages} Vgl. Art. 2 LautG.`;
    const before = read(text, "markdown");
    const after = read(text.replace("241", "220"), "markdown", before);
    expect([last(before), last(after)]).toEqual(["Art. 2 UWG", "Art. 2 OR"]);
  });

  it("through the subject that makes an abbreviation a federal act's", () => {
    const before = read(`Vgl. Art. 4 PG. ${pages}`, "markdown");
    const after = read(`Vgl. Art. 4 PG. ${pages} (SR 745.1)`, "markdown", before);
    expect([last(before), last(after)]).toEqual([undefined, "Art. 4 PG"]);
  });

  it("through other acts in the library", () => {
    const text = `Vgl. Art. 4 PG (SR 745.1). ${pages}`;
    const before = read(text.replace("(SR", "und (SR"), "markdown", undefined, BUILT_IN_ACTS);
    const after = read(text.replace("(SR", "und (SR"), "markdown", before);
    expect([last(before), last(after)]).toEqual([undefined, "Art. 4 PG"]);
  });
});
