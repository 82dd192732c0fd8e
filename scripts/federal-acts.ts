// Writes server/law/federal-acts.json: the abbreviations and short titles of all federal acts.
// Usage: CONSID_TEST_DATA=DIR npx tsx scripts/federal-acts.ts

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { isCantonalConstitution, isCommonlyOther, subjectWord } from "../server/citations/acts/namesakes";
import { firstDateIn } from "../server/citations/dates";
import { PACKAGE_ROOT } from "../server/system/root";
import { clean } from "../server/text/clean";

const read = (path: string): Buffer => readFileSync(join(process.env.CONSID_TEST_DATA ?? "", path));
const linesOf = (file: Buffer): string[] => file.toString().trim().split(/\r?\n/);
const tidy = (text = ""): string =>
  clean(text.replace(/<\/?\w+>/g, ""))
    .text.replace(/\s+/g, " ")
    .trim();
const rowsOf = (path: string): string[][] =>
  linesOf(read(path))
    .slice(1)
    .map((line) => line.split("\t").map(tidy));

const cantonalTitles = rowsOf("reference/cantonal-acts.tsv").map(([, , title = ""]) => title);
const cantonalNames = new Set<string>([
  ...cantonalTitles.flatMap((title) => title.split(/[(),;[\]]/).map((part) => part.trim())),
  ...linesOf(gunzipSync(read("wider/cantonal-acts.jsonl.gz"))).map((line) => JSON.parse(line).abbreviation),
]);
/** Each title and each of its brackets opens a line. A "Verordnung zum Waffengesetz" is no namesake of that act. */
const cantonalOpenings = `\n${[...cantonalNames].join("\n").toLowerCase()}`;

const acts = rowsOf("reference/acts.tsv")
  .filter(([sr]) => !isCantonalConstitution(sr))
  .map(([sr, de, fr, it, link, ...titles]) => ({
    sr,
    names: [de, fr, it].map((name) => (/1874/.test(name) ? "" : name)),
    titles,
    isLinked: link !== "",
    adopted: firstDateIn(titles[0] ?? "") ?? "",
  }))
  // Of those that share a number or an abbreviation, the one in force comes first.
  .sort((a, b) => Number(b.isLinked) - Number(a.isLinked) || b.adopted.localeCompare(a.adopted));

const [numbers, keys] = [new Set<string>(), new Set<string>()];
const rows = acts.flatMap(({ sr, names, titles, isLinked, adopted }) => {
  const key = names.find(Boolean);
  if (!key || keys.has(key)) return [];
  const isReplaced = numbers.has(sr);
  keys.add(key);
  numbers.add(sr);
  const subjects = names.map((name, at) => {
    const isDoubtful = isCommonlyOther(name) || cantonalNames.has(name) || name.length <= (isLinked ? 2 : 3);
    return name && isDoubtful ? (subjectWord(titles[at] ?? "") ?? "-") : "";
  });
  const shortTitles = titles.flatMap((title) => {
    const short = /\(([^()[\],;]+)[,;] [^(),;]+\)/.exec(title)?.[1] ?? "";
    const isName = /^\S+(?:gesetz|ordnung|übereinkommen)$|^(?:Loi|Legge) (?:fédérale |federale )?su/i.test(short);
    return isLinked && !isReplaced && isName && !cantonalOpenings.includes(`\n${short.toLowerCase()}`) ? short : [];
  });
  return [isReplaced ? "" : sr, ...names, adopted, ...subjects, ...shortTitles].join("|").replace(/\|+$/, "");
});
writeFileSync(join(PACKAGE_ROOT, "server/law/federal-acts.json"), `${JSON.stringify(rows, null, 2)}\n`);
