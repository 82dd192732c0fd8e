import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, test } from "vitest";
import { measure, readCorpus, TRIALS } from "../../../scripts/accuracy/round-trip/measure";
import type { RulingRecord } from "../../../server/library/types";
import { readOwnFile } from "../../../server/sources/files/own-files";
import { splitRuling } from "../../../server/sources/rulings/split";

const DATA = process.env.CONSID_TEST_DATA ?? "";
const sample = (name: string): string => join(DATA, "samples", name);
const contentOf = (name: string): string => readFileSync(sample(name), name.includes("108-IV-25") ? "latin1" : "utf8");

async function read(name: string): Promise<{ ruling: RulingRecord; source: string }> {
  const content = contentOf(name);
  if (name.endsWith(".json")) {
    const source = JSON.parse(content).full_text;
    return { ruling: splitRuling(source), source };
  }
  const [record] = await readOwnFile(sample(name));
  if (!("ruling" in record)) throw new Error(JSON.stringify(record));
  const page = name.endsWith(".html") && DomUtils.getElementById("highlight_content", parseDocument(content).children);
  return { ruling: record.ruling, source: page ? DomUtils.textContent(page) : content };
}

const head = ({ bge, docket, date, language }: RulingRecord): string =>
  [bge, docket, date, language].filter(Boolean).join(", ");
const outline = ({ considerations }: RulingRecord): string =>
  considerations.map(({ number, pages }) => number + (pages ? `@${[...new Set(pages)].join("-")}` : "")).join(" ");

/** The Erwägungen are the source's text from its opener to its Dispositiv, with nothing but their numbers between. */
function expectWhole({ bge, considerations }: RulingRecord, source: string): void {
  const unspaced = (text: string): string => text.replace(/[\s\u00ad]/g, "");
  const whole = unspaced(source.replace(new RegExp(`BGE ${bge} S\\. \\d+`, "g"), ""));
  let end = 0;
  for (const [index, { number, text }] of considerations.entries()) {
    const start = whole.indexOf(unspaced(text), end);
    expect(start, number).toBeGreaterThan(0);
    const before = whole.slice(end, start);
    expect(before, number).toMatch(
      index === 0
        ? /(?:Erwägung(?:en)?|considérants|considerandi|droit|iritto)(?::|abSeite\d+)?[\d.-]*(?:[a-z]\))?$/
        : /^(?:[\d.-]|[a-z]+\)|\(\.{3}\))+$/,
    );
    if (number) expect(before.replace(/[.)-]+$/, "").endsWith(number.replace(/^\d+(?=[a-z])/, "")), number).toBe(true);
    end = start + unspaced(text).length;
  }
  expect(whole.slice(end)).toMatch(/^(?:$|Dispositi|Demnach|Parcesmotifs|Perquestimotivi)/);
}

describe("a real BGE has its head, Regesten, numbers and pages", () => {
  test.each([
    ["opencaselaw/BGE_84_II_146.json", "84 II 146, 1958-04-28, de", "de fr it", "@146-148"],
    ["opencaselaw/BGE_90_III_33.json", "90 III 33, 1964-06-08, de", "de fr it", "2@34-36"],
    ["opencaselaw/BGE_104_II_302.json", "104 II 302, 1978-12-21, de", "de fr it", "2@303-304 3@304-306 4@306"],
    [
      "opencaselaw/BGE_110_II_391.json",
      "110 II 391, 1984-04-10, de",
      "de",
      "1@393 2@393-394 2a@394 2b@394-395 2c@395 3@395",
    ],
    ["opencaselaw/BGE_112_III_52.txt", "112 III 52, 1986-04-09, it", "de", "1@55 2@55-56 3@56-57 4@57-58 5@58 6@58"],
    [
      "opencaselaw/BGE_113_II_522.txt",
      "113 II 522, 1987-02-17, it",
      "de",
      "3@523-524 4@524 4a@524 4b@524-525 5@525 5a@525-526 5b@526-527 5c@527",
    ],
    ["opencaselaw/BGE_120_IV_317.json", "120 IV 317, 1994-11-17, fr", "de fr it", "2a@318-319"],
    ["pasted-text/BGE_105_II_23.txt", "105 II 23, 1979-02-20, de", "de", "1@24 2a@24-25 2b@25-26 2c@26 3@27"],
    [
      "pasted-text/BGE_114_II_131.txt",
      "114 II 131, 1988-06-07, de",
      "de",
      "1@133 1a@133-135 1b@136-138 1c@138 1d@138-139 2@139 2a@139-140 2b@140-141 2c@141 3@141 3a@141-142 3b@142-144 3c@144",
    ],
    // These two copies have lost all their page markers, and those of pages 396 to 398.
    ["pasted-text/BGE_132_III_285.txt", "132 III 285, 4C.1/2005, 2005-12-20, de", "de", "1 1.1 1.2 1.3 1.4 2"],
    [
      "pasted-text/BGE_136_III_392.txt",
      "136 III 392, 4A_91/2010, 2010-06-29, fr",
      "de",
      "2.1@394-395 2.2 2.3 2.3.1 2.3.2 2.3.3 2.3.3.1 2.3.3.2",
    ],
    ["bger-bge-pages/108-IV-25.html", "108 IV 25, 1982-03-25, de", "fr", "1c@26-27"],
    [
      "bger-bge-pages/146-II-304.html",
      "146 II 304, 1C_22/2019, 2020-04-06, de",
      "de",
      "9@306 9.1@306 9.1.1@306 9.1.2@306-307 9.2@307-308 9.3@308",
    ],
    [
      "bger-bge-pages/147-III-463.html",
      "147 III 463, 4A_606/2020, 2021-09-01, fr",
      "de",
      "4@466 4.1@466 4.2.1@466-467 4.2.2@467 4.2.3@467-468 4.3@468",
    ],
    [
      "bger-bge-pages/148-I-1.html",
      "148 I 1, 2C_451/2020, 2021-06-09, fr",
      "de",
      "4@4 5@5 5.1@5 5.2@5-6 5.3@6 6.1@6 6.2@6 6.2.1@6-7 6.2.2@7 6.2.3@7 7@7 7.1@7-8 7.2@8 7.3@8 7.3.1@8 7.3.2@8-9 7.3.3@9-10 " +
        "8@10 8.1@10 8.1.1@10 8.1.2@11 8.1.3@11-12 8.2@12 8.2.1@12-13 8.2.2@13 8.2.3@13-14 8.2.4@14 9@14 9.1@14-15 9.2@15 " +
        "10@15 10.1@15 10.2@15-16 11@16 12@16 12.1@16 12.2@16-17 12.3@17 12.4@17-18 12.5@18-19",
    ],
  ])("%s", async (name, expectedHead, regesten, expectedOutline) => {
    const { ruling, source } = await read(name);
    expect([head(ruling), Object.keys(ruling.regeste).sort().join(" "), outline(ruling)]).toEqual([
      expectedHead,
      regesten,
      expectedOutline,
    ]);
    expectWhole(ruling, source);
    // A Regeste has a heading and a body, and ends where the source's next section or the facts begin.
    const flat = source.replace(/\s/g, "");
    for (const regeste of Object.values(ruling.regeste)) {
      expect(regeste).toMatch(/^.+\n.+/);
      expect(flat.split(regeste.replace(/\s/g, "")).at(-1)).toMatch(
        /^(?:Regest|Urteilskopf|Sachverhalt|Erwägungen|Considérants|DieX\.AG)/,
      );
    }
  });
});

test("each saved judgment has the numbers that its page sets in bold", async () => {
  const names = readdirSync(sample("bger-pages"));
  expect(names).toHaveLength(25);
  for (const name of names) {
    const { ruling, source } = await read(`bger-pages/${name}`);
    const html = contentOf(`bger-pages/${name}`);
    const reasons = html.slice(
      html.search(/<b>(?:Erwägungen|Considérant|Diritto)/),
      html.search(/<b> ?(?:Demnach|Par ces|Per questi)/),
    );
    const bold = [...reasons.matchAll(/<b>([\d.]+)\.<\/b>/g)].map(([, number]) => number);
    const numbers = ruling.considerations.map(({ number }) => number);
    // A parent without text of its own is no Erwägung.
    expect(numbers, name).toEqual(
      bold.filter((number, i) => numbers.includes(number) || bold[i + 1] !== `${number}.1`),
    );
    const [, day, year] = /<b>(?:Urteil|Verfügung|Arrêt|Sentenza)\D+(\d+)\D+(\d{4})/.exec(html) ?? [];
    expect(ruling.date, name).toMatch(new RegExp(`^${year}-\\d\\d-${day.padStart(2, "0")}$`));
    expect(ruling.docket).toBe(name.replace("-", "/").replace(".html", ""));
    expect(ruling.language, name).toBe(/<b>Arrêt/.test(html) ? "fr" : /<b>Sentenza/.test(html) ? "it" : "de");
    expectWhole(ruling, source);
  }
});

test("OpenCaseLaw's judgment", async () => {
  const { ruling, source } = await read("opencaselaw/5A_1100_2025.json");
  expect(head(ruling)).toBe("5A_1100/2025, 2026-06-05, fr");
  expect(outline(ruling)).toBe("1 2 2.1 2.2 3.1 3.2 4.1.1 4.1.2 4.1.3 4.1.4 4.2 4.3 4.4 5 6");
  expectWhole(ruling, source);
});

test("entscheidsuche.ch's texts are read, but not those of cantonal courts", async () => {
  const hits = ["search_bger_1", "search_law_1"].flatMap(
    (name) => JSON.parse(contentOf(`entscheidsuche/${name}.json`)).hits.hits,
  );
  const heads = hits.flatMap(({ _id, _source: { attachment } }) => {
    if (!_id.startsWith("CH_")) {
      expect(() => splitRuling(attachment.content)).toThrow("neither the head");
      return [];
    }
    const ruling = splitRuling(attachment.content);
    expectWhole(ruling, attachment.content);
    return head(ruling);
  });
  expect(heads).toEqual([
    "5A_459/2025, 2025-06-17, de",
    "5A_253/2025, 2025-04-17, de",
    "6B_60/2025, 2025-04-16, de",
    "5A_56/2024, 2025-01-14, de",
    "151 II 245, 2C_1016/2022, 2024-09-25, de",
  ]);
  expect(await readOwnFile(sample("entscheidsuche/AG_OG_005_AGVE-2018-9_2018-07-02.html"))).toMatchObject([
    { skipped: expect.stringContaining("neither the head") },
  ]);
});

describe("the corpus, written out and read back", async () => {
  const corpus = await readCorpus(DATA);

  test.each(TRIALS)("$layout, $form", (trial) => {
    // All but the first take every fifth ruling, to save time. `npm run round-trip` takes them all.
    const rulings = trial === TRIALS[0] ? corpus : corpus.filter((_, index) => index % 5 === 0);
    const { considerations, heads, pages, regesten } = measure(rulings, trial);
    expect(considerations.of).toBeGreaterThan(3000);
    for (const { right, of } of [considerations, heads, pages, regesten])
      expect(right).toBeGreaterThanOrEqual(of * (trial.layout === "full_text" ? 0.99 : 0.98));
  });
});
