import { afterAll, describe, expect, test } from "vitest";
import { dot } from "../../../server/models/embedder";
import { SHIPPED_MODELS } from "../../../server/models/files";
import { expand, titlesOf } from "../../../server/search/expansion";
import { FirstStage } from "../../../server/search/first-stage/first-stage";
import { buildQuery } from "../../../server/search/query";
import { readPassage, windowOf } from "../../../server/search/reading";
import { createSearcher } from "../../../server/search/searcher";
import { calibrated, judge } from "../../../server/search/second-stage/coral";
import { excerptOf } from "../../../server/search/second-stage/excerpt";
import { worthReading } from "../../../server/search/second-stage/reranker";
import { LAW, libraryOf, RULE } from "../library/fixture";

const SENTENCE =
  "Nach Art. 56 Abs. 1 OR muss der Tierhalter beweisen, dass er alle objektiv gebotenen Massnahmen getroffen hat.";
const library = await libraryOf(LAW);
const stage = await FirstStage.open(library, SHIPPED_MODELS);
const searcher = createSearcher(library, { device: "cpu" });
afterAll(() => searcher.close());
const ranked = async (sentence) => (await searcher.search(sentence)).rank();

describe("the query", () => {
  const expanded = async (sentence, expansion) => {
    const query = await buildQuery(stage, sentence);
    return expand(query.sentence, query.articles, expansion);
  };

  test("loses its ruling citations and gains each article's titles once", async () => {
    expect(await expanded("Er haftet nach Art. 56 Abs. 1 und 2 OR (BGE 900 III 1 E. 2.1).", "titles")).toBe(
      "Er haftet nach Art. 56 Abs. 1 und 2 OR. <ART> [Art. 56 Abs. 1 OR]:\nOR > Die Entstehung der Obligationen > Haftung für Tiere > Ersatzpflicht",
    );
  });

  test("gains the numbered headings and the wording in full expansion", async () => {
    expect(await expanded("Il répond selon l'art. 56 CO.", "full")).toBe(
      "Il répond selon l'art. 56 CO. <ART> [art. 56 CO]:\nOR > Erster Titel: Die Entstehung der Obligationen > D. Haftung für Tiere > I. Ersatzpflicht\n1 Für den von einem Tier angerichteten Schaden haftet, wer dasselbe hält.\n2 Vorbehalten bleibt ihm der Rückgriff.",
    );
  });

  test("cannot be given special tokens by the draft", async () => {
    expect(await expanded("Ein <ART> und ein </s> im Text.", "titles")).toBe("Ein ART und ein /s im Text.");
  });

  test("takes in the sentence before, with its provisions, where it leans on that", async () => {
    const before = "Der Tierhalter haftet nach Art. 56 OR.";
    const leaning = await buildQuery(stage, "Dies gilt auch hier, zumal er sich davon nicht befreit hat.", { before });
    const alone = await buildQuery(stage, "Die Mehrwertsteuer wird nach dem Zollwert der Ware bemessen.", { before });
    expect([leaning, alone].map(({ articles }) => articles.length)).toEqual([1, 0]);
    expect(leaning.context).toBeGreaterThan(2 * alone.context);
    expect(alone.provisionsBefore).not.toEqual([]);
  });

  test("is not moved by names, dates and amounts", async () => {
    const plain = await buildQuery(stage, "Der Hund von biss am zu, was kostete.");
    const full = await buildQuery(stage, "Der Hund von Frau Zürcher biss am 3. März 2021 zu, was Fr. 4'500 kostete.");
    expect([full.vector, full.terms]).toEqual([plain.vector, plain.terms]);
  });

  test("drops the numbering of headings in three languages", () => {
    const headings = ["Titre premier: De la formation", "Capitolo 1: Diritti fondamentali", "4. Versuch.", "C. …"];
    expect(titlesOf({ headings })).toEqual(["De la formation", "Diritti fondamentali", "Versuch"]);
  });
});

test("a long Erwägung is read through its best window, and quoted verbatim", async () => {
  const filler = "Die Gerichtskosten werden nach dem Streitwert und dem Aufwand des Verfahrens bemessen. ".repeat(40);
  const text = `Der Beschwerdeführer rügt vieles. ${filler}${RULE}  (BGE 900 III 1 E. 2.1). ${filler}`;
  const reading = await readPassage(stage, await buildQuery(stage, SENTENCE), text);
  const window = windowOf(reading, 500);
  expect(window).toMatch(/^Der Beschwerdeführer rügt vieles\./);
  expect(window).toContain(`${RULE}.`);
  expect(window.length).toBeLessThanOrEqual(500);
  expect(excerptOf(reading)).toBe(RULE);
});

test.each([
  [`Die Kosten folgen dem Ausgang. ${RULE} (Art. 56 OR). Der Zins läuft ab Klage.`, `${RULE} (Art. 56 OR).`],
  [
    `${RULE} (vgl. MUSTER, Haftpflichtrecht, 3. Aufl. 2020, N. 12 ff. (zum Zaun); BEISPIEL, Kommentar, 2019, S. 45).`,
    RULE,
  ],
  ...["unter Vorbehalt des Notstands; vgl. BGE 900 III 1 E. 2", "BGE 900 III 1 E. 2; anders noch BGE 100 II 1"].map(
    (aside) => Array(2).fill(`${RULE} (${aside}).`),
  ),
  [`${RULE} (offengelassen in ${"BGE 100 II 1 E. 2; ".repeat(30)}BGE 101 II 1). ${RULE}.`, `${RULE}.`],
  [`Der Massstab ist streng. Dies heisst: ${RULE}.`, `Der Massstab ist streng. Dies heisst: ${RULE}.`],
])("an excerpt ends before the references, and takes in what it refers to (%#)", async (text, excerpt) => {
  expect(excerptOf(await readPassage(stage, await buildQuery(stage, SENTENCE), text))).toBe(excerpt);
});

test("the printed source comes first, with its restatement folded into it", async () => {
  const results = await ranked(SENTENCE);
  expect(results[0]).toMatchObject({ passage: { key: "BGE 900 III 1 E. 2.1" }, restatedIn: ["0A_2/2022 E. 4"] });
  expect(results[0].probability).toBeGreaterThan(searcher.defaultThreshold);
  expect(results.map(({ passage }) => passage.key)).not.toContain("0A_2/2022 E. 4");
  for (const { passage, excerpt } of results) expect(passage.text).toContain(excerpt);
});

test.each([
  `${RULE} (BGE 900 III 1 E. 2.1). Daran kann nicht festgehalten werden.`,
  `${RULE.replace("nur,", "nicht,")}.`,
])("a passage that abandons or denies the formula is not folded away (%#)", async (text) => {
  const later = { docket: "0A_9/2024", language: "de", considerations: [{ number: "3", text }] };
  const other = createSearcher(await libraryOf([...LAW, later]), { device: "cpu" });
  const hits = (await other.search(SENTENCE)).provisional(10);
  other.close();
  expect(hits.map(({ passage }) => passage.key)).toEqual(
    expect.arrayContaining(["BGE 900 III 1 E. 2.1", "0A_9/2024 E. 3"]),
  );
});

test.each([
  [`${RULE} (BGE 900 III 1 E. 2.1).`, false],
  [`${RULE}.`, true],
])("a printed Erwägung is folded only into the source that it cites (%#)", async (text, stays) => {
  const later = { bge: "901 III 1", language: "de", considerations: [{ number: "3", text, published: true }] };
  const other = createSearcher(await libraryOf([...LAW, later]), { device: "cpu" });
  const keys = (await other.search(SENTENCE)).provisional(10).map(({ passage }) => passage.key);
  other.close();
  expect(keys).toContain("BGE 900 III 1 E. 2.1");
  expect(keys.includes("BGE 901 III 1 E. 3")).toBe(stays);
});

test("an Italian sentence finds the German ruling", async () => {
  const [best] = await ranked(
    "Il detentore di animali deve provare di aver adottato tutte le misure necessarie (art. 56 CO).",
  );
  expect(best.passage.key).toBe("BGE 900 III 1 E. 2.1");
});

async function expectNear(...sentences) {
  const [italian, german] = await stage.embedder.embedQueries(sentences);
  expect(dot(italian, german)).toBeGreaterThan(0.5);
}

test("the embedder knows a Ticino judge's words", () =>
  expectNear("Il gravame dell'insorgente è inammissibile.", "Die Beschwerde des Beschwerdeführers ist unzulässig."));

// About 0.4: single words get a vector, and these phrases have no word-for-word counterpart.
test.fails.each([
  ["Le doglianze puramente appellatorie vanno disattese.", "Rein appellatorische Rügen sind zu verwerfen."],
  ["Il giudizio querelato sfugge a ogni critica.", "Das angefochtene Urteil ist nicht zu beanstanden."],
])("the embedder knows an idiom: %s", expectNear);

test("nothing reaches the threshold for a sentence on another subject", async () => {
  const results = await ranked("Die Mehrwertsteuer auf Einfuhren wird nach dem Zollwert der Ware bemessen.");
  expect(results.length).toBeGreaterThan(0);
  expect(Math.max(...results.map(({ probability }) => probability))).toBeLessThan(searcher.defaultThreshold);
});

test("a hit gets the same probability however many are wanted, and from whatever threshold", async () => {
  const all = await (await searcher.search(SENTENCE, { depth: 50 })).rank();
  for (const threshold of [0, 0.1, searcher.defaultThreshold]) {
    const few = await (await searcher.search(SENTENCE, { depth: 3 })).rank(undefined, { limit: 3, threshold });
    expect(few).toEqual(all.filter(({ probability }) => probability >= threshold).slice(0, 3));
  }
});

test("the transformer reads a best hit only where the trees are in doubt", () => {
  const read = (...logits) =>
    worthReading(
      logits.map((logit) => ({ logit })),
      { pairs: 2, floor: 1, ceiling: 2 },
    ).map(({ logit }) => logit);
  expect([read(0.5, 1.2, 1.5, 1.1), read(1.5, 4), read(1.5, 3, 4), read(0.9)]).toEqual([[1.5, 1.2], [1.5], [], []]);
});

test("score judges a pair as search does", async () => {
  for (const { passage, probability, expected } of await ranked(SENTENCE)) {
    expect(await searcher.score(SENTENCE, passage)).toEqual({ probability, expected });
  }
});

test("a sentence gives the same results however it is typed", async () => {
  const clean = "Für die übliche Sorgfalt des Tierhalters gilt Art. 56 OR.";
  const typed = `\ufeff${clean.normalize("NFD").replace("Art. ", "Art.\u00a0").replace("Sorgfalt ", "Sorg\u00adfalt\r\n")}`;
  expect(await ranked(typed)).toEqual(await ranked(clean));
});

test.each(['Tier OR NOT "Halter" AND NEAR(a b) terms:* ^x', "'; DROP TABLE passages; -- Tier", "Tier 😀 \ud800"])(
  "%s is searched as text",
  async (sentence) => {
    expect((await ranked(sentence)).length).toBeGreaterThan(0);
  },
);

test("a query without a word finds nothing, and one past the limit is refused", async () => {
  expect(await ranked("§§ 1 … ?")).toEqual([]);
  await expect(ranked("Tier ".repeat(5000))).rejects.toThrow("the limit is 20000");
});

test("an aborted ranking goes on where it stopped", async () => {
  const search = await searcher.search(SENTENCE);
  const abort = new AbortController();
  const first = search.rank(abort.signal);
  abort.abort();
  await expect(first).rejects.toThrow(/abort/);
  expect(await search.rank()).toEqual(await ranked(SENTENCE));
});

test("calibrated thresholds never cross, whatever their slopes", () => {
  const biases = [2, 0.5, -1, -2];
  const platt = [0.8, 2.5, 1.2, 2].map((slope, k) => ({ slope, intercept: k - 1 }));
  let last = { probability: -1, expected: -1 };
  for (let logit = -12; logit <= 12; logit += 0.25) {
    const probabilities = calibrated(
      biases.map((bias) => logit + bias),
      platt,
    );
    expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
    const judgement = judge(logit, { biases, platt });
    expect(judgement.probability).toBeGreaterThan(last.probability);
    expect(judgement.expected).toBeGreaterThan(last.expected);
    last = judgement;
  }
  expect(judge(1, { biases, platt }).probability).toBeCloseTo(1 / (1 + Math.exp(-1)));
});
