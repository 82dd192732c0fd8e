// Reads Basel's rulings as drafts, and counts how many references to Basel rulings are read and which get a finding.
// Usage: npm run evaluate:courts -- --library LIBRARY [--every N] [--misses]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { checkDraft } from "../../server/checks/check";
import { ParsedDraft } from "../../server/draft/snapshot";
import { isSupremeKey } from "../../server/law/courts/keys";
import { Library } from "../../server/library/library";

const { values } = parseArgs({
  options: { library: { type: "string" }, every: { type: "string", default: "1" }, misses: { type: "boolean" } },
});
const rulings: { docket: string; considerations: { text: string }[] }[] = gunzipSync(
  readFileSync(join(process.env.CONSID_TEST_DATA ?? "", "wider/rulings.jsonl.gz")),
)
  .toString()
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ canton }) => canton === "BS");

// It owes nothing to the table of courts: the letters are those of the file's own docket numbers. Zurich pads with zeros.
const letters = [...new Set(rulings.map(({ docket }) => docket.split(".")[0]))].join("|");
const LOOSE = new RegExp(String.raw`\b(?:(?:AGE|VGE)\s[A-Z]+|${letters})\W{1,2}(\d{4})\W{1,2}([1-9]\d*)`, "g");

const library = Library.open(values.library ?? "") as Library;
const count: Record<string, number> = { rulings: 0, references: 0, read: 0, citations: 0 };
for (const ruling of rulings.filter((_, at) => at % Number(values.every) === 0)) {
  const text = ruling.considerations.map((each) => each.text).join("\n\n");
  const draft = new ParsedDraft(text, "plaintext", library.acts());
  const show = (label: string, start: number, end: number): void => {
    if (values.misses)
      console.log(`${label} ${ruling.docket}: ${text.slice(start - 40, end + 30).replace(/\s+/g, " ")}`);
  };
  const cited = draft.citations.filter((each) => each.kind === "ruling" && !isSupremeKey(each.ruling));
  count.rulings++;
  count.citations += cited.length;
  for (const { 0: words, 1: year, 2: number, index } of text.matchAll(LOOSE)) {
    const key = new RegExp(`^BS [A-Z\\d]+\\.${year}\\.${number}\\b`);
    const last = index + words.length;
    count.references++;
    if (cited.some(({ start, end, canonical }) => start < last && last <= end && key.test(canonical))) count.read++;
    else show("unread", index, last);
  }
  for (const { code, severity, citation, message, start, end } of checkDraft(draft, library)) {
    if (!citation || !cited.includes(citation) || (severity !== "error" && severity !== "warning")) continue;
    count[`${severity} ${code}`] = (count[`${severity} ${code}`] ?? 0) + 1;
    show(`${severity} ${message}`, start, end);
  }
}
library.close();
console.log(count);
