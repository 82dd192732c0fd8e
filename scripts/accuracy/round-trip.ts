// Measures the splitter: writes the corpus's rulings out as the sources lay them out, and reads them back.
// Usage: CONSID_TEST_DATA=DIR npm run round-trip -- [--misses] [LAYOUT]
import { parseArgs } from "node:util";
import { measure, readCorpus, TRIALS } from "./round-trip/measure";

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
  const data = process.env.CONSID_TEST_DATA;
  if (!data) throw new Error("Set CONSID_TEST_DATA to the folder that holds corpus/.");
  const corpus = await readCorpus(data);
  const share = ({ right, of }: { right: number; of: number }): string =>
    of === 0 ? "" : `${(Math.floor((right / of) * 1e4) / 100).toFixed(2)}%`;
  console.log("| Layout | Form | Erwägungen | Right | With spaces | False numbers | Pages | Head | Regesten |");
  for (const trial of TRIALS.filter(({ layout }) => positionals.length === 0 || positionals.includes(layout))) {
    const { considerations, spacing, falseNumbers, pages, heads, regesten, misses } = measure(corpus, trial);
    const shares = [share(considerations), share(spacing), falseNumbers, share(pages), share(heads), share(regesten)];
    console.log(`| ${[trial.layout, trial.form, considerations.of, ...shares].join(" | ")} |`);
    if (values.misses) for (const miss of misses) console.log(`  ${miss}`);
  }
}

void main();
