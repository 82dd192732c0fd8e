import { describe, expect, test } from "vitest";
import { Reader } from "../../../server/reader/reader";
import { readOwnFile } from "../../../server/sources/files/own-files";
import { splitOtherRuling } from "../../../server/sources/rulings/other-courts";
import { splitRulings } from "../../../server/sources/rulings/split";
import { addTo, fileOf, newFolder, open, RULE } from "../library/fixture";
import { docx, p, r } from "../word/docx";
import { zurichText } from "./fixture";

const numbersOf = ({ considerations }) => considerations.map(({ number }) => number);

describe("another court's text", () => {
  test("loses its head, its page numbers, its hyphenation and its Dispositiv", () => {
    expect(splitRulings(zurichText("PS260151"))).toMatchObject([
      {
        ...{ court: "zh_obergericht", docket: "ZH PS260151", joined: [], date: "2026-04-23", cutOff: false },
        considerations: [
          { number: "1", text: `${RULE}.` },
          { number: "2.1", text: "Die Beschwerdeführerin hat den Zaun nicht unterhalten und das Tor offen gelassen." },
          { number: "2.2", text: "Die Beschwerde ist abzuweisen." },
        ],
      },
    ]);
  });

  const GENEVA = `RÉPUBLIQUE ET CANTON DE GENÈVE\nC/1234/2022 ACJC/123/2024\nARRÊT\nDE LA COUR DE JUSTICE\nDU JEUDI 1ER FEVRIER 2024
EN FAIT\n1. Le bail a été résilié.\nEN DROIT\n\n1. L'appel est recevable.\n\n2. Le congé est nul.\nPAR CES MOTIFS,\nLa Chambre :\n1. Confirme.`;

  test.each([
    [GENEVA, "GE ACJC/123/2024", "2024-02-01"],
    [
      "Tribunale amministrativo federale\nCorte VI\nF-4218/2026\nSentenza del 19 giugno 2026\nFatti:\nA. Uno.\nDiritto:\n\n1. Il ricorso è ammissibile.\n\n2. Esso è infondato.\nPer questi motivi, il Tribunale amministrativo federale pronuncia:\n1. Respinto.",
      "BVGer F-4218/2026",
      "2026-06-19",
    ],
    [
      "Appellationsgericht\ndes Kantons Basel-Stadt\nSB.2025.48\nU R T E I L\nvom 3. März 2026\nSachverhalt\nEr fuhr.\nErwägungen\n\n1. Die Berufung ist zulässig.\n\n2. Sie ist unbegründet.\nDemgemäss erkennt das Appellationsgericht (Kammer):\n://: Abgewiesen.",
      "BS SB.2025.48",
      "2026-03-03",
    ],
  ])("is known by its head: %#", (text, docket, date) => {
    const [ruling] = splitRulings(text);
    expect([ruling.docket, ruling.date, numbersOf(ruling)]).toEqual([docket, date, ["1", "2"]]);
  });

  test("that a source lists by its case is found by its decision's number too", () => {
    const hints = { court: "ge_gerichte", dockets: ["GE C/1234/2022"], date: "2024-02-01", url: null };
    expect(splitOtherRuling(GENEVA, hints).joined).toEqual(["GE ACJC/123/2024"]);
  });

  test("is not mistaken for a brief that names the court and the case", () => {
    const brief =
      "An das Obergericht des Kantons Zürich\nLB260012\nBerufung gegen das\nUrteil vom 3. März 2026\nBegründung\n1. Es irrt.";
    expect(() => splitRulings(brief)).toThrow("neither the head");
  });
});

describe("her own Word file", () => {
  const paragraphs = zurichText("LB260012").replace(/-\n(?:\n- 2 -\n\n)?/g, "");
  const file = () => fileOf(docx(paragraphs.replace(/.+/g, (line) => p(r(line)))), "Urteil.docx");

  test("is added, and is not sent to a reader elsewhere", async () => {
    const folder = newFolder();
    await addTo(folder, ...(await readOwnFile(file())));
    const library = open(folder);
    const passage = library.passageByKey("ZH LB260012 E. 1");
    expect(passage.text).toBe(`${RULE}.`);

    const questions = [{ sentence: "Er haftet.", before: "", ruling: passage.ruling, passages: [passage] }];
    const wouldSend = (url) => new Reader({ url, model: "any" }).unanswered(library, questions).length;
    expect([wouldSend("https://reader.invalid"), wouldSend("http://127.0.0.1:1")]).toEqual([0, 1]);
  });

  test("that is damaged is named as such", async () => {
    const [record] = await readOwnFile(fileOf("PK\x03\x04 half", "Urteil.docx"));
    expect(record).toMatchObject({ skipped: expect.stringContaining("cannot be read") });
  });
});
