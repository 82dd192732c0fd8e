// Measures `authority-omitted` on sentences that were written from a ruling, with their citation left out.
// Usage: npm run evaluate:omitted -- --library DIR [--half fit|test] [--sentences N]
import { parseArgs } from "node:util";
import { withoutRulingCitations } from "../../server/citations/strip";
import { ParsedDraft } from "../../server/draft/snapshot";
import { Engine } from "../../server/engine/engine";
import { openLibrary } from "../../server/engine/library";
import { briefTexts, type Half } from "./support/material";

const { values } = parseArgs({
  options: {
    library: { type: "string" },
    half: { type: "string", default: "test" },
    sentences: { type: "string", default: "150" },
  },
});

async function main(): Promise<void> {
  const library = openLibrary(values.library);
  const engine = new Engine({ folder: library.folder, device: "cpu" });
  const count = { sentences: 0, found: 0, itsOwnRuling: 0 };
  for (const { name, text } of briefTexts(values.half as Half, Number(values.sentences))) {
    const draft = new ParsedDraft(withoutRulingCitations(text), "plaintext", library.acts());
    const plan = { locale: null, off: [], hides: false, models: "must", searches: true } as const;
    const finding = (await engine.checkWhole(draft, plan)).findings.find(({ code }) => code === "authority-omitted");
    const isOwn = finding?.evidence[0].passage?.ruling.key === name;
    count.sentences++;
    count.found += Number(!!finding);
    count.itsOwnRuling += Number(isOwn);
    if (finding && !isOwn) console.log(`${name}\t${draft.text}\t${finding.message}`);
  }
  console.log(count);
  engine.close();
}

void main();
