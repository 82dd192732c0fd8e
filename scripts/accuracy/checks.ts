// Measures the quick checks: planted errors that are found, and alarms on real rulings.
// Usage: CONSID_TEST_DATA=DIR npm run evaluate:checks -- --library DIR [--seed 1] [--each 200] [--basel 300]
//   [--since 2023-01-01] [--misses]

import { parseArgs } from "node:util";
import { openLibrary } from "../../server/engine/library";
import { messageOf, UserError } from "../../server/errors";
import type { Library } from "../../server/library/library";
import { carriersOf, type Judgment, readBaselRulings, readJudgments } from "./checks/material";
import { type Alarms, measureAlarms, measureIntended, measurePlanted } from "./checks/measure";

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      library: { type: "string" },
      seed: { type: "string", default: "1" },
      each: { type: "string", default: "200" },
      basel: { type: "string", default: "300" },
      since: { type: "string" },
      misses: { type: "boolean" },
    },
  });
  if (!/^\d+ \d+ \d+$/.test(`${values.seed} ${values.each} ${values.basel}`))
    throw new UserError("--seed, --each and --basel take whole numbers.");
  const [library, judgments] = [openLibrary(values.library), await readJudgments()];
  const carriers = carriersOf(judgments);

  console.log("| Planted | Code | Right | First fix mends it |");
  for (const tally of measurePlanted(library, carriers, Number(values.seed), Number(values.each))) {
    const { name, code, planted, right, fixes, mended, misses } = tally;
    console.log(
      `| ${name} | ${code ?? "none"} | ${right} of ${planted} | ${fixes > 0 ? `${mended} of ${fixes}` : ""} |`,
    );
    if (values.misses) for (const miss of misses) console.log(`  ${miss}`);
  }
  const { slips, first, offered } = measureIntended(library, carriers, Number(values.seed));
  console.log(
    `\nOf ${slips} mistyped BGE that were found, the true one is the first fix of ${first}, and among the fixes of ${offered}.`,
  );

  const report = (name: string, { citations, alarms, counts }: Alarms): void => {
    console.log(`\n${name}: ${citations} citations, ${alarms.length} errors and warnings.`);
    for (const [kind, count] of [...counts].sort()) console.log(`  ${count} ${kind}`);
    if (values.misses) console.log(alarms.sort().join("\n"));
  };
  report(`${judgments.length} judgments of the Court`, measureAlarms(library, judgments));
  const basel = await readBaselRulings(Number(values.basel), Number(values.seed));
  report(`${basel.length} rulings of Basel-Stadt`, measureAlarms(library, basel));
  if (values.since !== undefined)
    report(`The library's rulings since ${values.since}`, measureAlarms(library, rulingsSince(library, values.since)));
}

function* rulingsSince(library: Library, date: string): Generator<Judgment> {
  for (const name of library.prepared<string>("SELECT key FROM rulings WHERE date >= ?").pluck().all(date)) {
    const rulings = library.rulings(name);
    const passages = rulings.flatMap((ruling) => library.considerations(ruling));
    yield { name, date: rulings[0].date ?? undefined, text: passages.map(({ text }) => text).join("\n\n") };
  }
}

main().catch((error) => {
  console.error(error instanceof UserError ? messageOf(error) : error);
  process.exitCode = 2;
});
