// Reads rulings as drafts, by today's law and by that of their own date, and counts what is said of their provisions.
// Usage: npm run evaluate:day -- --library DIR [--rulings N] [--offset N] [--texts] FILE…
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { checkDraft } from "../../server/checks/check";
import { ParsedDraft } from "../../server/draft/snapshot";
import { openLibrary } from "../../server/engine/library";

interface Line {
  docket: string | null;
  date: string | null;
  canton?: string;
  considerations: { text: string }[];
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    library: { type: "string" },
    rulings: { type: "string", default: "150" },
    offset: { type: "string", default: "0" },
    texts: { type: "boolean" },
  },
});
const library = openLibrary(values.library);

for (const file of positionals) {
  const lines = gunzipSync(readFileSync(file)).toString().trim().split("\n");
  const step = Math.ceil(lines.length / Number(values.rulings));
  const sample = lines
    .filter((_, at) => at % step === Number(values.offset))
    .map((line): Line => JSON.parse(line))
    .filter(({ date }) => date);
  const counts = new Map<string, number>();
  let citations = 0;
  for (const { docket, date, canton, considerations } of sample) {
    const text = considerations.map(({ text }) => text).join("\n\n");
    const whole = new ParsedDraft(text, "plaintext", library.acts().inCanton(canton));
    // Checking the rulings that it cites would take most of the time.
    const own = { ...whole.reading.draft, citations: whole.citations.filter(({ kind }) => kind === "provision") };
    citations += own.citations.length;
    for (const day of [undefined, date ?? undefined]) {
      const draft = new ParsedDraft(text, "plaintext", whole.acts, undefined, undefined, { draft: own }).on(day);
      for (const { code, severity, message, start, end } of checkDraft(draft, library, { locale: "en" })) {
        const row = `${day ? "own date" : "today"}\t${severity}\t${code}`;
        counts.set(row, (counts.get(row) ?? 0) + 1);
        if (!values.texts || (code !== "law-changed" && (!day || severity === "info" || severity === "hint"))) continue;
        const around = text.slice(Math.max(0, start - 160), end + 100).replace(/\s+/g, " ");
        console.log([row, docket, date, message, around].join("\t"));
      }
    }
  }
  console.log(`${file}: ${sample.length} rulings, ${citations} citations of provisions`);
  for (const [row, count] of [...counts].sort()) console.log(`  ${row}\t${count}`);
}
library.close();
