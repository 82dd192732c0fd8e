import { rmSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Snapshot } from "../../../server/draft/snapshot";
import { Engine } from "../../../server/engine/engine";
import { DEBOUNCE_MS, REACH } from "../../../server/engine/look-ahead";
import { CACHE_SIZE, HEAD_START_MS, KEPT_SEARCHES } from "../../../server/engine/search-queue";
import type { EngineSettings } from "../../../server/engine/settings";
import type { Context } from "../../../server/features/context";
import { hover } from "../../../server/features/hover/hover";
import { findSupport, readyOffers } from "../../../server/features/insert/offers";
import { addRecords, fakeSearcher, fixtureLibrary, LAW, SETTINGS, temporaryFolder } from "./fixture";

const RANK_MS = 300;
const library = fixtureLibrary();
const changing = temporaryFolder();

let engine: Engine;
let searched: string[];
let aborts: number;
let broken: boolean;

function rank(signal?: AbortSignal): Promise<void> {
  if (broken) return Promise.reject(new Error("no model"));
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, RANK_MS);
    signal?.addEventListener("abort", () => {
      aborts++;
      clearTimeout(timer);
      reject(signal.reason);
    });
  });
}

const configure = (settings: Partial<EngineSettings>): void =>
  engine.configure({ ...SETTINGS, folder: library, ...settings });
const sentence = (number: number): string => `Der Fall Nr${number}x folgt aus Art. 22 BV.`;
const brief = (length: number): Snapshot =>
  new Snapshot(Array.from({ length }, (_, at) => sentence(at)).join("\n"), "markdown");
const offsetOf = (draft: Snapshot, number: number): number =>
  draft.text.indexOf("Art.", draft.text.indexOf(sentence(number)));
const at = (draft: Snapshot, number: number): Context => engine.contextAt(draft, offsetOf(draft, number)) as Context;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  [searched, aborts, broken] = [[], 0, false];
  engine = new Engine({ ...SETTINGS, folder: library }, fakeSearcher({ rank, searched }));
});

afterEach(() => {
  engine.close();
  vi.useRealTimers();
});

test("searches nothing while she types, then nearest to her last edit first, and then rests", async () => {
  const draft = brief(4);
  for (let keystroke = 0; keystroke < 5; keystroke++) {
    engine.edited("a", draft, offsetOf(draft, 2));
    await vi.advanceTimersByTimeAsync(DEBOUNCE_MS - 1);
  }
  expect(searched).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  expect(engine.status().pending).toBe(4);
  await vi.runAllTimersAsync();
  expect(searched).toEqual([2, 3, 1, 0].map(sentence));
  expect(engine.status().pending).toBe(0);
  expect(await hover(at(draft, 0))).not.toBeNull();
  expect(searched).toHaveLength(4);
  expect(vi.getTimerCount()).toBe(0);
});

test("stays near her in a long brief, and follows her hover", async () => {
  const draft = brief(500);
  engine.edited("a", draft, 0);
  await engine.prepare(draft);
  await vi.runAllTimersAsync();
  expect(searched).toHaveLength(REACH);
  engine.visited("a", draft, offsetOf(draft, 400));
  await vi.runAllTimersAsync();
  expect(searched).toHaveLength(2 * REACH);
  expect(searched[REACH]).toBe(sentence(400));
});

test("an edit stops the search in flight, and only the changed sentence is searched anew", async () => {
  const draft = brief(2);
  engine.edited("a", draft, 0);
  await vi.advanceTimersByTimeAsync(DEBOUNCE_MS + RANK_MS + 1);
  engine.edited("a", new Snapshot(`${draft.text} ${sentence(7)}`, "markdown"), 0);
  expect(aborts).toBe(1);
  await vi.runAllTimersAsync();
  expect(searched).toEqual([0, 1, 7].map(sentence));
});

test("a hover goes before the background, which then resumes", async () => {
  const draft = brief(5);
  engine.edited("a", draft, 0);
  await vi.advanceTimersByTimeAsync(DEBOUNCE_MS + 1);
  const answer = hover(at(draft, 4));
  await vi.advanceTimersByTimeAsync(RANK_MS);
  expect(JSON.stringify(await answer)).toContain("87 %");
  await vi.runAllTimersAsync();
  expect(searched).toEqual([0, 4, 1, 2, 3].map(sentence));
  expect(readyOffers(at(draft, 0))).not.toEqual([]);
});

test("the checks wait for a hover's search, but not for a slow one", async () => {
  const draft = brief(1);
  await engine.prepare(draft);
  let isChecked = false;
  const answer = hover(at(draft, 0));
  const checked = engine.check(draft, () => true).then(() => (isChecked = true));
  for (let turn = 0; turn < 100; turn++) await setImmediate();
  expect(isChecked).toBe(false);
  await vi.advanceTimersByTimeAsync(HEAD_START_MS);
  await checked;
  expect(engine.status().pending).toBe(1);
  await vi.runAllTimersAsync();
  await answer;
});

test("two requests that wait are both answered, and a cancelled one at once", async () => {
  const draft = brief(3);
  const abort = new AbortController();
  const [cancelled, ...others] = [
    findSupport(at(draft, 0), abort.signal),
    findSupport(at(draft, 1)),
    findSupport(at(draft, 2)),
  ];
  abort.abort();
  expect((await cancelled).offers).toEqual([]);
  await vi.runAllTimersAsync();
  for (const { offers } of await Promise.all(others)) expect(offers).toHaveLength(2);
});

test("does nothing in a draft that cites nothing, once closed, or when turned off", async () => {
  engine.edited("a", new Snapshot("Einkaufen gehen. Die Art und Weise zählt.", "markdown"), 0);
  engine.edited("b", brief(2), 0);
  engine.closed("b");
  await vi.runAllTimersAsync();
  engine.edited("c", brief(2), 0);
  configure({ searchAhead: false });
  await vi.runAllTimersAsync();
  expect(searched).toEqual([]);
  expect(engine.status().device).toBeNull();
});

test("opening a file without citations does not stop the work on a brief", async () => {
  engine.edited("a", brief(5), 0);
  await vi.advanceTimersByTimeAsync(DEBOUNCE_MS + 1);
  engine.edited("b", new Snapshot("Einkaufen gehen.", "markdown"), 0);
  await vi.runAllTimersAsync();
  expect([searched.length, aborts]).toEqual([5, 0]);
});

test("gives up on a failing reranker until she asks", async () => {
  const draft = brief(5);
  broken = true;
  engine.edited("a", draft, 0);
  await vi.runAllTimersAsync();
  expect([searched.length, engine.status().pending]).toEqual([1, 0]);
  broken = false;
  const answer = findSupport(at(draft, 0));
  await vi.runAllTimersAsync();
  expect((await answer).offers).toHaveLength(2);
});

test("forgets the results that were used longest ago", async () => {
  const draft = brief(CACHE_SIZE + 1);
  for (let number = 0; number <= CACHE_SIZE; number++) {
    await Promise.all([findSupport(at(draft, number)), vi.runAllTimersAsync()]);
  }
  expect(readyOffers(at(draft, 0))).toEqual([]);
  expect(readyOffers(at(draft, 1))).not.toEqual([]);
});

test("picks up a library that appears, changes or goes", async () => {
  const draft = brief(1);
  configure({ folder: changing });
  engine.edited("a", draft, 0);
  await vi.runAllTimersAsync();
  expect(engine.status().library).toBeNull();

  await addRecords(changing, LAW);
  engine.libraryChanged();
  await vi.runAllTimersAsync();
  expect(readyOffers(at(draft, 0))).not.toEqual([]);

  await addRecords(changing, [{ docket: "1C_1/2023", language: "de", considerations: [] }]);
  expect(readyOffers(at(draft, 0))).toEqual([]);
  expect(engine.status().library?.rulings).toBe(3);

  // Windows does not delete a file that is open.
  if (process.platform === "win32") return;
  rmSync(changing, { recursive: true });
  expect(engine.status().library).toBeNull();
});

test("a damaged model leaves the statute in the hover", async () => {
  engine.close();
  engine = new Engine({ ...SETTINGS, folder: library }, () => {
    throw new Error("no manifest");
  });
  expect(JSON.stringify(await hover(at(brief(1), 0)))).toMatch(/gewährleistet.*Die Suche ist fehlgeschlagen/);
  expect(engine.status().device).toMatchObject({ state: "failed", message: "no manifest" });
});

test("only the searches that were interrupted last keep their candidates", async () => {
  const draft = brief(KEPT_SEARCHES + 1);
  const interrupt = async (number) => {
    engine.edited("a", draft, offsetOf(draft, number));
    await vi.advanceTimersByTimeAsync(DEBOUNCE_MS + 1);
  };
  for (let number = 0; number <= KEPT_SEARCHES; number++) await interrupt(number);
  searched.length = 0;
  await interrupt(1);
  await interrupt(0);
  expect(searched).toEqual([sentence(0)]);
});
