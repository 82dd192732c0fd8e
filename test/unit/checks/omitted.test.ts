import { expect, test } from "vitest";
import { ParsedDraft, Snapshot } from "../../../server/draft/snapshot";
import type { Plan } from "../../../server/engine/checker";
import { Engine } from "../../../server/engine/engine";
import type { SearcherFactory } from "../../../server/engine/open-library";
import { fakeSearcher } from "../features/fixture";
import { libraryOf } from "./fixture";

const HOLDING = "Der Vermieter trägt die Kosten der Reparatur (E. 2).";
const POINT = "Die Kosten der Reparatur der Waschmaschine hat allein der Vermieter zu tragen";
const considerations = ["1", "2", "3"].map((number) => ({ number, text: "Ein Satz.", published: number !== "1" }));
const { folder, library } = libraryOf([
  { bge: "147 III 70", date: "2021-03-04", language: "de", regeste: { de: `Miete.\n${HOLDING}` }, considerations },
  { bge: "146 III 50", date: "2020-02-03", language: "de", regeste: { de: "Miete.\nAnderes (E. 2)." }, considerations },
  { docket: "4A_1/2022", date: "2022-05-04", language: "de", considerations },
]);

function engineFinding(found: Record<string, number>, searched: string[] = []): Engine {
  const near = ["BGE 147 III 70", "4A_1/2022"].map((key): [number, number] => [library().ruling(key)?.id ?? 0, 0.8]);
  const searchers: SearcherFactory = (...given) => ({
    ...fakeSearcher({ found, searched })(...given),
    nearRegesten: async (sentence) => new Map(sentence.includes("Reparatur") ? near : []),
  });
  return new Engine({ folder }, searchers);
}

async function check(
  text: string,
  found = { "BGE 147 III 70 E. 2": 0.9 } as Record<string, number>,
  plan: Partial<Plan> = {},
) {
  const searched: string[] = [];
  const engine = engineFinding(found, searched);
  const draft = new ParsedDraft(text, "markdown", engine.library.acts());
  const { findings, gaps } = await engine
    .checkWhole(draft, { locale: null, off: [], hides: false, models: "must", searches: true, ...plan })
    .finally(() => engine.close());
  return { omitted: findings.filter(({ code }) => code === "authority-omitted"), gaps, searched };
}

test("a leading ruling that decides a sentence's point is named once, with its holding", async () => {
  const fact = "Die Mieterin zog im Frühling mit ihren beiden Kindern in die Wohnung ein. ";
  const { omitted, searched } = await check(`${fact}${POINT}. ${POINT}, auch hier.`);
  expect(omitted).toMatchObject([
    {
      ...{ severity: "info", start: fact.length, end: fact.length + POINT.length + 1 },
      message: expect.stringMatching(/^BGE 147 III 70 E\. 2 .*«Der Vermieter trägt/),
      evidence: [{ citation: "BGE 147 III 70 E. 2", text: HOLDING }],
    },
  ]);
  expect(searched).toHaveLength(2);
});

test.each([
  [`${POINT} (BGE 120 II 10).`, 1],
  [`${POINT} (BGE 147 VI 70).`, 1],
  [`${POINT} (BGE 149 III 10).`, 0],
  [`${POINT} (BGE 146 III 50).`, 0],
  [`${POINT}.\n\nDazu sogleich mehr (BGE 147 III 70 E. 3).`, 0],
  [`---\nas-of: 2020-06-01\n---\n\n${POINT}.`, 0],
])("%j omits %i", async (text, count) => {
  expect((await check(text)).omitted).toHaveLength(count);
});

test.each<[string, Record<string, number>]>([
  ["unlikely", { "BGE 147 III 70 E. 2": 0.4 }],
  ["not printed", { "BGE 147 III 70 E. 1": 0.9 }],
  ["without a holding", { "BGE 147 III 70 E. 3": 0.9 }],
  ["no BGE", { "4A_1/2022 E. 2": 0.9 }],
  ["on a point for which the text has authority", { "BGE 147 III 70 E. 2": 0.9, "BGE 146 III 50 E. 2": 0.8 }],
])("no finding for a result that is %s", async (_, found) => {
  expect((await check(`${POINT}.\n\nVgl. BGE 146 III 50.`, found)).omitted).toEqual([]);
});

test("without the models the check is named as missing", async () => {
  const { gaps, searched } = await check(`${POINT}.`, undefined, { models: "no" });
  expect([gaps, searched]).toMatchObject([[{ code: "authority-omitted", why: "length" }], []]);
});

test("it says nothing while she types", async () => {
  const engine = engineFinding({ "BGE 147 III 70 E. 2": 0.9 });
  const checked = await engine.check(new Snapshot(`${POINT} (BGE 120 II 10).`, "markdown"), () => true);
  engine.close();
  expect(checked?.findings.map(({ code }) => code)).toEqual(["ruling-not-in-library"]);
});
