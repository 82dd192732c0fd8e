// Reads Basel's rulings as drafts, and counts how many references to the GOG and the VRPG are read and which get an error.
// The acts are imported as if they were complete, since only then can a check give an error.
// Usage: npm run evaluate:cantonal -- [--canton BS] [--every N] [--misses]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { checkDraft } from "../../server/checks/check";
import { ParsedDraft } from "../../server/draft/snapshot";
import { cantonOfAct } from "../../server/law/jurisdiction";
import { importLaw } from "../../server/library/import/import";
import { Library } from "../../server/library/library";
import { loadEmbedder } from "../../server/models/embedder";
import { parseRecord } from "../../server/sources/files/records";

/** A numbered marker and, in the same sentence and before any other act or marker, a name of one of the two acts. */
const LOOSE =
  /(?:§|Art\.)\s*\d(?:(?!§|Art\.|\p{Lu}\p{L}*\p{Lu}|\p{Ll}gesetz|ordnung|reglement|\p{Ll}{5}\.|\)\.).){0,170}?(GOG|VRPG|Gerichtsorganisationsgesetz|Verwaltungsrechtspflegegesetz)/gsu;

const { values } = parseArgs({
  options: { canton: { type: "string" }, every: { type: "string", default: "1" }, misses: { type: "boolean" } },
});
const linesOf = (file: string) =>
  gunzipSync(readFileSync(join(process.env.CONSID_TEST_DATA ?? "", "wider", file)))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ canton }) => canton === "BS");

async function measure(folder: string): Promise<void> {
  const acts = linesOf("cantonal-acts.jsonl.gz").map((act) => ({
    origin: act.sr,
    ...parseRecord({ ...act, complete: true }),
  }));
  await importLaw(folder, acts, await loadEmbedder());
  const library = Library.open(folder) as Library;
  const table = library.acts().inCanton(values.canton);
  const count = { rulings: 0, references: 0, read: 0, cantonalCitations: 0, errors: 0, warnings: 0 };
  for (const ruling of linesOf("rulings.jsonl.gz").filter((_, at) => at % Number(values.every) === 0)) {
    const text: string = ruling.considerations.map((each: { text: string }) => each.text).join("\n\n");
    const draft = new ParsedDraft(text, "plaintext", table);
    const show = (label: string, start: number, end: number): void => {
      if (values.misses) console.log(`${label} ${ruling.docket}: ${text.slice(start, end).replace(/\s+/g, " ")}`);
    };
    const cited = draft.citations.filter((each) => each.kind === "provision" && cantonOfAct(each.provision));
    // The checks of the other citations would only take time.
    const onlyCantonal: ParsedDraft = Object.create(draft, { citations: { value: cited } });
    count.rulings++;
    count.cantonalCitations += cited.length;
    for (const { 0: words, 1: name, index } of text.matchAll(LOOSE)) {
      const act = new RegExp(`${name.startsWith("G") ? "GOG" : "VRPG"}/`);
      const isRead = cited.some(
        ({ start, end, canonical }) => start <= index + 1 && index < end && act.test(canonical),
      );
      count.references++;
      if (isRead) count.read++;
      else show("unread", index, index + words.length + 20);
    }
    for (const { severity, citation, message, start, end } of checkDraft(onlyCantonal, library)) {
      if (!citation || !cited.includes(citation) || (severity !== "error" && severity !== "warning")) continue;
      count[`${severity}s`]++;
      show(`${severity} ${message}`, start - 30, end + 40);
    }
  }
  library.close();
  console.log(count);
}

const folder = mkdtempSync(join(tmpdir(), "consid-"));
measure(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
