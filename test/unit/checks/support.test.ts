import { expect, test, vi } from "vitest";
import { SlowChecker } from "../../../server/checks/slow";
import { weakSupport } from "../../../server/checks/support/weak";
import { ParsedDraft } from "../../../server/draft/snapshot";
import type { DraftFormat } from "../../../server/law/types";
import type { Passage } from "../../../server/library/types";
import type { Searcher } from "../../../server/search/types";
import { fakeSearcher } from "../features/fixture";
import { libraryOf } from "./fixture";

const TOPICS = ["Kündigung", "Verjährung", "Kosten", "Zinsen", "Pfand", "Bürgschaft"];
const on = (topic: string): string => `Zur Frage der ${topic} gilt nach dem Gesetz und dem Vertrag das Folgende`;
const part = (number: string, topic: string, published = true) => ({
  ...{ number, published },
  text: `Vorab ist an den Sachverhalt zu erinnern, den die Vorinstanz festgestellt hat. ${on(topic)}.`,
});

const LAW = [
  {
    ...{ bge: "146 III 50", docket: "4A_5/2019", date: "2020-02-03", language: "de" },
    considerations: [
      part("1", "Kosten", false),
      part("3.1", "Zinsen"),
      part("3.2", "Kündigung"),
      part("4", "Verjährung"),
      { number: "5", text: "Ein Rest.", published: true },
      part("6.1", "Zinsen"),
      part("6.3", "Zinsen"),
    ],
  },
  {
    ...{ bge: "147 III 70", date: "2021-03-04", language: "de" },
    regeste: { de: "Art. 884 ZGB; Faustpfand.\nEs braucht Besitz (E. 2)." },
    considerations: [part("2", "Pfand")],
  },
];

const { library } = libraryOf(LAW);

const treats = (sentence: string, { text }: Passage): boolean =>
  TOPICS.some((topic) => sentence.includes(topic) && text.includes(topic));

/** It takes a passage to treat a sentence if both name the same topic. */
function searcherOf(scored: string[] = [], judges = treats): Searcher {
  const fake = fakeSearcher({ found: { "BGE 147 III 70 E. 2": 0.9, "BGE 146 III 50 E. 3.2": 0.8 } })(library(), {});
  const sorted = (sentence: string, passages: readonly Passage[]): Passage[] =>
    passages.toSorted((a, b) => +treats(sentence, b) - +treats(sentence, a));
  return {
    ...fake,
    shortlist: async (sentence, passages) => sorted(sentence, passages),
    async affinity(sentence, all, cited) {
      const [isCited, isInRuling] = [cited, all].map((some) => some.some((each) => treats(sentence, each)));
      const signals = { cosine: Number(isCited), mean: Number(isInRuling) };
      return { nearest: sorted(sentence, cited).slice(0, 3), share: Number(isCited || !isInRuling), signals };
    },
    search: async (sentence, options) => ({
      ...(await fake.search(sentence, options)),
      async judge(passage) {
        scored.push(passage.key);
        return judges(sentence, passage) ? { probability: 0.9, expected: 3.5 } : { probability: 0.01, expected: 0.2 };
      },
    }),
  };
}

const parse = (text: string, format: DraftFormat = "markdown"): ParsedDraft =>
  new ParsedDraft(text, format, library().acts());

async function findings(text: string, format?: DraftFormat, searcher = searcherOf()) {
  const checker = new SlowChecker(library(), [weakSupport]);
  await checker.complete(parse(text, format), { searcher: async () => searcher });
  return checker.known(parse(text, format));
}
const fixes = async (text: string, format?: DraftFormat): Promise<string[][]> =>
  (await findings(text, format)).map(({ fixes }) => fixes.map(({ text }) => text));

test("it offers the Erwägung of the same ruling that treats the sentence", async () => {
  expect(await findings(`${on("Kündigung")} (BGE 146 III 50 E. 4 S. 55).`)).toMatchObject([
    {
      ...{ code: "weak-support", severity: "info" },
      message:
        "BGE 146 III 50 E. 4 scheint die Frage dieses Satzes nicht zu behandeln. Eher einschlägig: BGE 146 III 50 E. 3.2.",
      fixes: [{ text: "BGE 146 III 50 E. 3.2" }],
      evidence: [{ citation: "BGE 146 III 50 E. 3.2", text: `${on("Kündigung")}.` }],
    },
  ]);
});

test.each([
  [`${on("Pfand")} (BGE 146 III 50 E. 4).`, "BGE 147 III 70 E. 2"],
  [
    `${on("Kosten")} (BGE 146 III 50 E. 4).`,
    "Urteil 4A_5/2019 vom 3. Februar 2020 E. 1, nicht publ. in: BGE 146 III 50",
  ],
  [`${on("Pfand")} (Urteil 4A_5/2019 vom 3. Februar 2020 E. 4).`, "BGE 147 III 70 E. 2"],
  [`${on("Verjährung")} (BGE 146 III 50 E. 3).`, "BGE 146 III 50 E. 4"],
  [`${on("Kündigung")}.[^1]\n\n[^1]: Vgl. BGE 146 III 50 E. 4.`, "BGE 146 III 50 E. 3.2"],
  [`${on("Kündigung")}. Vgl. BGE 146 III 50 E. 4.`, "BGE 146 III 50 E. 3.2"],
  [`${on("Pfand")} (BGE 146 III 50).`, "BGE 147 III 70 E. 2"],
  [`${on("Kündigung")} (MUSTER, Kommentar, N 3 zu Art. 1 OR; BGE 146 III 50 E. 4).`, "BGE 146 III 50 E. 3.2"],
])("%s", async (text, better) => {
  expect(await fixes(text)).toEqual([[better]]);
});

test.each([
  ["without an Erwägung", `${on("Bürgschaft")} (BGE 147 III 70).`],
  ["with one", `${on("Bürgschaft")} (BGE 147 III 70 E. 2).`],
  ["in a list", `${on("Verjährung")} (BGE 146 III 50 E. 4; 147 III 70 E. 2).`],
  ["in a footnote", `${on("Bürgschaft")}.[^1]\n\n[^1]: BGE 147 III 70.`],
  ["for a short sentence", "Die Bürgschaft ist gültig (BGE 147 III 70)."],
  ["for a sentence that leans on the one before", `${on("Bürgschaft")}. Das gilt auch hier (BGE 147 III 70).`],
  ["with its place in the Praxis", `${on("Bürgschaft")} (BGE 147 III 70 [Pra 2022 Nr. 5]).`],
])("an unrelated ruling needs no better one: %s", async (_, text) => {
  const message = expect.stringMatching(
    /^BGE 147 III 70.* nicht zu behandeln\. Der Entscheid betrifft: «Faustpfand\.»$/,
  );
  expect(await findings(text)).toMatchObject([{ code: "weak-support", severity: "info", message, fixes: [] }]);
});

test("the reranker is asked only about suspects, and may clear them", async () => {
  const scored: string[] = [];
  expect(await findings(`${on("Pfand")} (BGE 147 III 70).`, "markdown", searcherOf(scored))).toEqual([]);
  expect(scored).toEqual([]);
  expect(
    await findings(
      `${on("Bürgschaft")} (BGE 147 III 70).`,
      "markdown",
      searcherOf(scored, () => true),
    ),
  ).toEqual([]);
  expect(scored).toEqual(["BGE 147 III 70 E. 2"]);
});

test("a sentence is searched once, however many citations it has", async () => {
  const searcher = searcherOf();
  const search = vi.spyOn(searcher, "search");
  expect(await findings(`${on("Bürgschaft")} (BGE 146 III 50 E. 4; 147 III 70).`, "markdown", searcher)).toHaveLength(
    2,
  );
  expect(search).toHaveBeenCalledTimes(1);
});

test("it reads a footnote of LaTeX with the sentence on which it hangs", async () => {
  const text = `${on("Kündigung")}.\\footnote{BGE~146 III 50 E.~4.}`;
  expect(await fixes(text, "latex")).toEqual([["BGE~146 III 50 E.~3.2"]]);
});

test("of two brackets in a sentence, each is judged by its own clause too", async () => {
  const text = `${on("Verjährung")} (BGE 146 III 50 E. 4), und ${on("Kündigung")} (BGE 147 III 70 E. 2).`;
  expect(await findings(text)).toMatchObject([
    { message: expect.stringMatching(/^BGE 147 III 70 E\. 2 .* E\. 3\.2\. /) },
  ]);
});

test.each([
  ["the right Erwägung", `${on("Kündigung")} (BGE 146 III 50 E. 3.2).`],
  ["its parent", `${on("Kündigung")} (BGE 146 III 50 E. 3).`],
  ["a list that holds it", `${on("Kündigung")} (BGE 146 III 50 E. 3.2 und 4).`],
  ["no Erwägung", `${on("Kündigung")} (BGE 146 III 50).`],
  ["one that the ruling lacks", `${on("Kündigung")} (BGE 146 III 50 E. 9).`],
  ["a scrap", `${on("Kündigung")} (BGE 146 III 50 E. 5).`],
  ["a parent with a lost part", `${on("Kündigung")} (BGE 146 III 50 E. 6).`],
  ["a few words", "So auch hier (BGE 146 III 50 E. 4)."],
  ["the BGE behind a docket number", `${on("Bürgschaft")} (Urteil 4A_9/2020 E. 1, nicht publ. in: BGE 147 III 70).`],
  ["a side issue", `${on("Kündigung")} (zur Frist vgl. BGE 146 III 50 E. 4).`],
  ["the sentence before", `${on("Verjährung")}. ${on("Kündigung")} (BGE 146 III 50 E. 4).`],
  ...["daher", "par conséquent", "pertanto"].map((word) => [
    `a conclusion with "${word}" from a sentence that has authority`,
    `${on("Pfand")} (BGE 147 III 70 E. 2). Die Beklagte hat es ${word} ein zweites Mal herauszugeben (BGE 147 III 70 E. 2).`,
  ]),
  [
    "a footnote's own claim",
    `${on("Kündigung")}.[^1]\n\n[^1]: Bei der Verjährung gilt nach dem Gesetz eine andere Regel, BGE 146 III 50 E. 4.`,
  ],
  ["another paragraph", `${on("Kündigung")}.\n\nVgl. BGE 146 III 50 E. 4.`],
])("no finding for %s", async (_, text) => {
  expect(await findings(text)).toEqual([]);
});

test("a claim is judged with what precedes it, and again when that changes", async () => {
  const checker = new SlowChecker(library());
  const searcher = searcherOf();
  const score = vi.spyOn(searcher, "affinity");
  for (const before of ["Sie kam.", "Sie ging."]) {
    score.mockClear();
    await checker.complete(parse(`${before} ${on("Pfand")} (BGE 146 III 50 E. 4).`), {
      searcher: async () => searcher,
    });
    expect([...new Set(score.mock.calls.map((call) => call[3]))]).toEqual([before]);
  }
});

test("an edit elsewhere scores nothing again, and an abort stops between two pairs", async () => {
  const text = `${on("Kündigung")} (BGE 146 III 50 E. 4).`;
  const scored: string[] = [];
  const checker = new SlowChecker(library());
  const abort = new AbortController();
  const searcher = async (): Promise<Searcher> => searcherOf(scored);
  const aborting = (): Promise<Searcher> => {
    if (scored.length > 0) abort.abort();
    return searcher();
  };
  await checker.complete(parse(text), { searcher: aborting, signal: abort.signal });
  expect([scored.length, checker.known(parse(text))]).toEqual([1, []]);

  await checker.complete(parse(text), { searcher });
  scored.length = 0;
  const edited = parse(`# Titel\n\n${text}`);
  await checker.complete(edited, { searcher });
  expect(scored).toEqual([]);
  expect(checker.known(edited)).toMatchObject([{ start: edited.citations[0].start }]);
});
