import { join, resolve } from "node:path";
import { openLibrary } from "../../server/engine/library";
import { UserError } from "../../server/errors";
import { readLines, writeLines } from "../dataset";
import { readFlags, readJson, runPython } from "../workspace";
import type { Distillation } from "./distil";
import type { Group, Lessons } from "./pairs";
import type { Student } from "./train";
import { glossary, restatements } from "./translations";

/** The earlier lessons that go on, or the embedder would forget them, with their weights. */
const KEPT: Record<string, number> = { sentences: 2, glosses: 0.7, statutes: 0.6, regesten: 0.6 };
const TRANSLATIONS = new Set(["statutes", "regesten"]);

/**
 * Draws the distilled static embedder's Italian and French towards its German, and writes it to `--models`. An Italian
 * word that comes `--often` enough gets a token of its own. `--pull` weighs a translation's cosine beside InfoNCE.
 */
export async function alignEmbedder(args: string[]): Promise<void> {
  const flags = readFlags(args, { steps: 900, batch: 512, rate: 0.03, temperature: 0.05, pull: 3, often: 3 });
  const { steps, batch, rate, temperature, pull, often, seed } = flags;
  const earlier = resolve(flags.work, "embedder");
  const { student } = readJson<{ student: Student }>(join(earlier, "prepared.json"));
  if (student.base) throw new UserError("Only a static embedder is aligned. A transformer is finished after distil.");
  const [lessons] = readLines<Lessons>(join(earlier, "lessons.json"));
  const known = readLines<string>(join(earlier, "texts.jsonl"));

  const places = new Map<string, number>();
  const placeOf = (text: string): number => {
    if (!places.has(text)) places.set(text, places.size);
    return places.get(text) as number;
  };
  const group = (name: string, weight: number, pull: number, matches: string[][][]): Group => ({
    name,
    weight,
    pull,
    span: false,
    matches: matches.map(([left, right]) => [left.map(placeOf), right.map(placeOf)]),
  });
  const restated = restatements(openLibrary(flags.library));
  const words = glossary();
  const toSentence = restated.map(({ italian, original }) => [[italian], [original]]);
  const toPassage = restated.map(({ italian, passage }) => [[italian], [passage]]);
  const [french, italian] = (["fr", "it"] as const).map((to) => words.map((entry) => [entry[to], [entry.de]]));
  const groups = [
    group("restatements", 4, pull, toSentence),
    group("restated passages", 1.5, 0, toPassage),
    group("Italian words", 2, pull, italian),
    group("French words", 0.7, pull, french),
    ...lessons.groups
      .filter(({ name }) => name in KEPT)
      .map(({ name, matches }) => {
        const texts = matches.map((sides) => sides.map((side) => side.map((place) => known[place])));
        return group(name, KEPT[name], TRANSLATIONS.has(name) ? pull : 0, texts);
      }),
  ].filter(({ matches }) => matches.length > 1);

  const folder = join(flags.work, "aligned");
  writeLines(join(folder, "texts.jsonl"), [...places.keys()]);
  writeLines(join(folder, "lessons.json"), [{ groups, probes: {}, passageKeys: [] }]);
  writeLines(
    join(folder, "italian.jsonl"),
    [...toSentence, ...italian].flatMap(([left]) => left),
  );
  const { chosen } = readJson<Distillation>(join(earlier, "distillation.json"));
  runPython("embedder.align", folder, {
    ...{ student, steps, batch, rate, temperature, often, seed },
    vectors: join(earlier, `round-${chosen}.pt`),
    tokenizer: join(earlier, "tokenizer.json"),
    out: resolve(flags.models, "embedder"),
  });
  console.log(`Aligned on ${restated.length} restatements and ${words.length} words.`);
}
