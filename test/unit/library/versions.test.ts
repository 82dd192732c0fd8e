import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { checkText } from "../../../server/checks/check";
import { removeLaw } from "../../../server/engine/remove-law";
import { explainProvision } from "../../../server/features/hover/explain-provision";
import { governingVersions } from "../../../server/library/act-versions";
import { importLaw } from "../../../server/library/import/import";
import { contentsOf } from "../../../server/library/read/browse";
import { parseRecord } from "../../../server/sources/files/records";
import { act, addTo, alarms, FLAT_EMBEDDER, newFolder, open } from "./fixture";

const version = (asOf, paragraphs, more = {}) =>
  act(
    "220",
    "OR",
    [
      {
        number: "56",
        paragraphs: Array.from({ length: paragraphs }, (_, at) => ({ number: `${at + 1}`, text: asOf })),
      },
    ],
    { asOf, ...more },
  );
const [OLD, PRESENT, COMING, LATER] = [
  version("2020-01-01", 2),
  version("2026-01-01", 3),
  version("2029-01-01", 1),
  version("2031-07-01", 4),
];
const wording = (library) =>
  library.articles({ sr: "220", article: "56", subdivisions: [] }, "de")[0]?.paragraphs[0].text;

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-06-01T12:00Z") }));
afterEach(() => void vi.useRealTimers());

test.each([[[OLD, PRESENT, COMING, LATER]], [[LATER, COMING, PRESENT, OLD]]])(
  "each version governs from its day in Switzerland, in a library that stays open",
  async (versions) => {
    const folder = newFolder();
    for (const each of versions) await addTo(folder, each);
    const library = open(folder);
    vi.setSystemTime("2028-12-31T22:59Z");
    expect([wording(library), alarms(library, "Art. 56 Abs. 3 OR")]).toEqual(["2026-01-01", []]);
    expect(library.info()).toMatchObject({ newestActDate: "2026-01-01", coming: [{}, { asOf: "2029-01-01" }] });
    const revision = library.revision();

    vi.setSystemTime("2028-12-31T23:00Z");
    expect(library.revision()).not.toBe(revision);
    expect([wording(library), alarms(library, "Art. 56 Abs. 3 OR")]).toEqual(["2029-01-01", ["law-changed"]]);
    expect(library.info()).toMatchObject({
      articles: 1,
      newestActDate: "2029-01-01",
      coming: [{ asOf: "2031-07-01" }],
    });
    expect(contentsOf(library, "220", "de").entries.size).toBe(1);
    expect(await addTo(folder, PRESENT, COMING)).toMatchObject({ acts: 0 });

    vi.setSystemTime("2031-07-01T08:00Z");
    expect(wording(library)).toBe("2031-07-01");
  },
);

test("the newer version wins, complete or not, and of one day the complete one", async () => {
  const excerpt = version("2026-01-01", 1, { complete: false });
  for (const order of [(pair) => pair, (pair) => pair.toReversed()]) {
    const folder = newFolder();
    await addTo(folder, ...order([OLD, excerpt]));
    const library = open(folder);
    expect([wording(library), alarms(library, "Art. 56 Abs. 3 OR")]).toEqual(["2026-01-01", []]);
    await addTo(folder, ...order([PRESENT, excerpt]));
    expect(alarms(library, "Art. 56 Abs. 4 OR")).toEqual(["paragraph-missing"]);
  }
});

test("every version is kept, and any day has the one that governed on it", async () => {
  const folder = newFolder();
  for (const each of [PRESENT, COMING, OLD]) expect(await addTo(folder, each)).toMatchObject({ acts: 1 });
  const library = open(folder);
  const on = (day) => governingVersions(library.db, "220", day).map(({ asOf }) => asOf);
  expect(["2019-12-31", "2025-12-31", "2026-01-01", "2030-01-01"].map(on)).toEqual([
    [],
    ["2020-01-01"],
    ["2026-01-01"],
    ["2029-01-01"],
  ]);
  expect(library.info()).toMatchObject({ acts: 1, articles: 1, oldestActDate: "2026-01-01" });
  await removeLaw(library, ["OR"], { day: "2026-01-01" });
  expect(wording(library)).toBe("2020-01-01");
});

describe("a repealed act", () => {
  const ztg = (sr, asOf) => act(sr, "ZTG", [{ number: "1", paragraphs: [{ text: asOf }] }], { asOf });
  const store = (folder, record) => importLaw(folder, [{ origin: "a test", ...record }], FLAT_EMBEDDER);
  async function repealed() {
    const folder = newFolder();
    await addTo(folder, ztg("999.1", "2020-01-01"));
    expect(await store(folder, { repeal: { sr: "999.1", day: "2025-01-01" } })).toMatchObject({ acts: 1 });
    return open(folder);
  }

  test("is kept, and a citation of it gets a finding unless she marks it as old", async () => {
    const library = await repealed();
    const { draft, findings } = checkText("Das folgt aus Art. 1 ZTG.", "markdown", library);
    expect(findings).toMatchObject([
      { code: "article-repealed", severity: "warning", message: expect.stringContaining("1.1.2025") },
    ]);
    expect(explainProvision(library, draft.citations[0].provision, "de")).toEqual({ kind: "act-repealed" });
    expect(alarms(library, "Art. 1 aZTG und der frühere Art. 1 ZTG")).toEqual([]);
    expect([library.info().acts, governingVersions(library.db, "999.1", "2024-12-31").length]).toEqual([0, 1]);
  });

  test.each(["999.1", "998.1", "999.2"])("yields its name to its successor under SR %s", async (sr) => {
    const library = await repealed();
    await addTo(library.folder, ztg(sr, "2025-01-01"));
    const { draft, findings } = checkText("Das folgt aus Art. 1 ZTG.", "markdown", library);
    expect([draft.citations[0].provision.sr, findings]).toEqual([sr, []]);
  });

  test("stays so when its file is added again, but not when its source lists it as law", async () => {
    const library = await repealed();
    await addTo(library.folder, ztg("999.1", "2020-01-01"));
    expect(alarms(library, "Art. 1 ZTG")).toEqual(["article-repealed"]);
    await store(library.folder, { ...parseRecord(ztg("999.1", "2020-01-01")), inForce: true });
    expect(alarms(library, "Art. 1 ZTG")).toEqual([]);
  });
});

test("one version is removed by its day", async () => {
  const folder = newFolder();
  await addTo(folder, PRESENT, COMING);
  const library = open(folder);
  await expect(removeLaw(library, ["OR"], { day: "2030-01-01" })).rejects.toThrow("2029-01-01, 2026-01-01");
  expect((await removeLaw(library, ["OR"], { day: "2029-01-01" })).acts).toHaveLength(1);
  vi.setSystemTime("2029-06-01T08:00Z");
  expect(wording(library)).toBe("2026-01-01");
});
