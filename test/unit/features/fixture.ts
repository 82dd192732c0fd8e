import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { Snapshot } from "../../../server/draft/snapshot";
import { Engine } from "../../../server/engine/engine";
import type { SearcherFactory } from "../../../server/engine/open-library";
import type { EngineSettings } from "../../../server/engine/settings";
import type { Context } from "../../../server/features/context";
import type { DraftFormat } from "../../../server/law/types";
import { importLaw } from "../../../server/library/import/import";
import type { Library } from "../../../server/library/library";
import type { Passage, VectorSource } from "../../../server/library/types";
import type { Result, Searcher } from "../../../server/search/types";
import { parseRecord } from "../../../server/sources/files/records";

const paragraphs = (...texts: string[]) => texts.map((text, at) => ({ number: String(at + 1), text }));
const FEDLEX = "https://www.fedlex.admin.ch/eli/cc";
const LONG = "Dieser Absatz ist lang und sagt wenig. ".repeat(12).trim();

/** The references look real so that they are formatted as real ones are; the rulings' words are made up. */
export const LAW = [
  {
    ...{ sr: "101", language: "de", abbreviation: "BV", title: "Bundesverfassung", asOf: "2024-03-03", complete: true },
    url: `${FEDLEX}/1999/404/de`,
    articles: [
      {
        number: "22",
        anchor: "art_22",
        headings: [
          "2. Titel: Grundrechte, Bürgerrechte und Sozialziele",
          "1. Kapitel: Grundrechte",
          "Versammlungsfreiheit",
        ],
        paragraphs: paragraphs("Die Versammlungsfreiheit ist gewährleistet.", "Jede Person hat das Recht."),
      },
    ],
  },
  {
    ...{ sr: "101", language: "fr", abbreviation: "Cst.", title: "Constitution", asOf: "2024-11-18" },
    articles: [{ number: "22", headings: ["Liberté de réunion"], paragraphs: paragraphs("La liberté est garantie.") }],
  },
  {
    ...{
      sr: "220",
      language: "de",
      abbreviation: "OR",
      title: "Obligationenrecht",
      asOf: "2026-01-01",
      complete: true,
    },
    articles: [
      { number: "1", paragraphs: paragraphs(LONG, LONG, LONG, "Der vierte Absatz.", LONG) },
      { number: "48", repealed: true, headings: ["V. Besondere Fälle"], paragraphs: [] },
      {
        number: "336c",
        paragraphs: paragraphs("Nicht kündigen:\na. im Dienst;\nb. bei Krankheit.", "Sie ist nichtig."),
      },
    ],
  },
  {
    ...{ sr: "220", language: "fr", abbreviation: "CO", title: "Code des obligations", asOf: "2024-11-18" },
    articles: [
      { number: "48", paragraphs: paragraphs("Texte périmé.") },
      { number: "336c", paragraphs: paragraphs("Ne pas résilier.") },
    ],
  },
  {
    ...{ bge: "148 I 33", docket: "2C_308/2021", date: "2021-09-03", language: "de", url: "https://example.org/a(1)" },
    regeste: { de: "Art. 22 BV; Kundgebung.\nTragweite (E. 6.3).", fr: "Art. 22 Cst.; manifestation." },
    considerations: [
      { number: "1.2", text: "Die Frist ist gewahrt.", published: false },
      { number: "6.2", text: "Vorab zum Begriff.", published: true, pages: [42, 42] },
      { number: "6.3", text: "Der Anspruch ist bedingt. Mehr folgt.", published: true, pages: [43, 44] },
    ],
  },
  {
    ...{ docket: "1C_9/2022", date: "2022-05-04", language: "de" },
    considerations: [
      {
        number: "2",
        text: "Der Platz steht allen offen (BGE 148 I 33 E. 6.3). Die Gebühr muss mässig sein (BGE 127 I 164 E. 3b).",
      },
      {
        number: "3",
        text: "5 % von *A_* & [B](command:x) <b>#1</b> \\input{x} $y$ @z // https://example.org\n# Titel.",
      },
    ],
  },
];

const embed = async (texts: string[]): Promise<Float32Array[]> => texts.map(() => Float32Array.of(1, 0));
const EMBEDDER: VectorSource = { id: "constant", dimensions: 2, embedPassages: embed, embedQueries: embed };

export function addRecords(folder: string, records: unknown[], sample = false): Promise<unknown> {
  const parsed = records.map((record) => ({ origin: "fixture", ...parseRecord(record) }));
  return importLaw(folder, parsed, EMBEDDER, { sample });
}

/** A folder that is removed after the file's tests. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "consid-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function fixtureLibrary(): string {
  const folder = temporaryFolder();
  beforeAll(async () => void (await addRecords(folder, LAW)));
  return folder;
}

export interface FakeSearch {
  /** Passage keys with their probabilities, best first. */
  found?: Record<string, number>;
  /** Stands in for the reranker's work. */
  rank?: (signal?: AbortSignal) => Promise<void>;
  /** Receives each sentence that is searched. */
  searched?: string[];
  /** Receives what precedes it. */
  befores?: (string | undefined)[];
}

const FOUND = { "BGE 148 I 33 E. 6.3": 0.87, "1C_9/2022 E. 2": 0.6, "BGE 148 I 33 E. 1.2": 0.1 };

/** Finds the same for every sentence. An excerpt is a passage's first sentence. */
export function fakeSearcher({ found = FOUND, rank, searched, befores }: FakeSearch = {}): SearcherFactory {
  return (library: Library, { onDevice }): Searcher => ({
    defaultThreshold: 0.3,
    warmUp: () => onDevice?.({ state: "ready", provider: "cpu" }),
    score: () => Promise.reject(new Error("not used")),
    shortlist: async (_, passages) => [...passages],
    affinity: async (_, __, cited) => ({ nearest: [...cited], share: 1 }),
    nearRegesten: async () => new Map(),
    close: () => {},
    async search(sentence, options) {
      searched?.push(sentence);
      befores?.push(options?.before);
      const results = Object.entries(found).map(([key, probability]): Result => {
        const passage = library.passageByKey(key) as Passage;
        return { passage, excerpt: passage.text.split(/(?<=[a-z)]\.) /)[0], restatedIn: [], probability, expected: 3 };
      });
      return {
        language: options?.language ?? "de",
        provisional: (limit) => results.slice(0, limit),
        rank: async (signal, wanted) => {
          await rank?.(signal);
          return results.filter(({ probability }) => probability >= (wanted?.threshold ?? 0)).slice(0, wanted?.limit);
        },
      };
    },
  });
}

export const SETTINGS: Omit<EngineSettings, "folder"> = {
  device: "cpu",
  threshold: null,
  results: 3,
  citationStyle: "brackets",
  searchAhead: true,
  locale: null,
};

export interface Setting extends Partial<EngineSettings>, FakeSearch {
  format?: DraftFormat;
}

/** Runs a feature at the cursor mark `‸` of a small draft. */
export async function check<T>(
  folder: string,
  marked: string,
  { format = "markdown", ...setting }: Setting,
  feature: (context: Context) => T | Promise<T>,
): Promise<T> {
  const engine = new Engine({ ...SETTINGS, folder, ...setting }, fakeSearcher(setting));
  try {
    const snapshot = new Snapshot(marked.replace("‸", ""), format);
    return await feature(engine.contextAt(snapshot, Math.max(marked.indexOf("‸"), 0)) as Context);
  } finally {
    engine.close();
  }
}
