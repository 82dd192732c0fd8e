import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { detectLanguage } from "../../../server/citations/language";
import { withoutRulingCitations } from "../../../server/citations/strip";
import { readDraft } from "../../../server/draft/read";
import { UserError } from "../../../server/errors";
import { isBgeKey } from "../../../server/law/ruling-id";
import { textOfHtml } from "../../../server/sources/rulings/html";
import { decodeText } from "../../../server/text/decode";
import type { Language } from "../../../server/text/types";

export interface Judgment {
  name: string;
  text: string;
  /** For a ruling that is read as a draft of its day and canton. */
  date?: string;
  canton?: string;
}

/** A sentence of a judgment without its rulings, and the BGE that it cited. */
export interface Carrier {
  text: string;
  language: Language;
  cited: { ruling: string; consideration?: string }[];
}

/** The Court's own judgments, as pages saved from bger.ch. */
export function readJudgments(data = process.env.CONSID_TEST_DATA): Promise<Judgment[]> {
  if (!data) throw new UserError("Set CONSID_TEST_DATA to the folder that holds samples/bger-pages/.");
  const folder = join(data, "samples", "bger-pages");
  const read = async (name: string): Promise<Judgment> => ({
    name,
    text: textOfHtml(decodeText(await readFile(join(folder, name)))),
  });
  return Promise.all(readdirSync(folder).sort().map(read));
}

/** A sample of the rulings of Basel-Stadt. A larger sample takes in a smaller one of the same seed. */
export async function readBaselRulings(count: number, seed: number): Promise<Judgment[]> {
  const file = await readFile(join(process.env.CONSID_TEST_DATA ?? "", "wider", "rulings.jsonl.gz"));
  const dice = new Dice(seed);
  return gunzipSync(file)
    .toString()
    .split("\n")
    .filter((line) => /"canton": ?"BS"/.test(line))
    .map((line) => ({ line, lot: dice.between(0, 2 ** 30) }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, count)
    .map(({ line }) => {
      const { docket, date, canton, considerations } = JSON.parse(line);
      const text = considerations.map(({ text }: { text: string }) => text).join("\n\n");
      return { name: docket, date: date ?? undefined, canton, text };
    });
}

export function carriersOf(judgments: Judgment[]): Carrier[] {
  return judgments.flatMap(({ text }) =>
    readDraft(text, "plaintext").sentences.flatMap((sentence) => {
      const cited = sentence.citations.flatMap((each) => (each.kind === "ruling" && isBgeKey(each.ruling) ? each : []));
      const words = withoutRulingCitations(sentence.text).replace(/[\s.]+$/, "");
      return cited.length > 0 && words.length > 60 ? { text: words, language: detectLanguage(words), cited } : [];
    }),
  );
}

export class Dice {
  constructor(private state: number) {}

  /** From `low` to `high`, both included (mulberry32). */
  between(low: number, high: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return low + Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * (high - low + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }
}
