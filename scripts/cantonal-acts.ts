// Writes server/law/cantonal-acts.json: number, names and title of the cantonal acts that have a known abbreviation.
// The abbreviations are those in the acts' titles and those that courts define, such as "(VRG/ZH; LS 175.2)".
// Usage: CONSID_TEST_DATA=DIR npx tsx scripts/cantonal-acts.ts
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { looksAbbreviated, splitCanton, splitVersion } from "../server/citations/acts/references";
import { COMMUNAL, namesIn } from "../server/citations/cantonal/acts";
import { readLabel } from "../server/citations/cantonal/label";
import { COLLECTIONS, withoutSign } from "../server/law/collections";
import { clean } from "../server/text/clean";
import { Tokens } from "../server/text/tokens";

/** What an act of this title is called in any canton. */
const BY_TITLE: Record<string, string> = {
  Anwaltsgesetz: "AnwG",
  Baugesetz: "BauG",
  Gerichtsorganisationsgesetz: "GOG",
  Justizgesetz: "JG",
  "Planungs- und Baugesetz": "PBG",
  Sozialhilfegesetz: "SHG",
  Steuergesetz: "StG",
  "Einführungsgesetz zum Schweizerischen Zivilgesetzbuch": "EG ZGB",
  "Einführungsgesetz zur Schweizerischen Zivilprozessordnung": "EG ZPO",
  "Einführungsgesetz zur Schweizerischen Strafprozessordnung": "EG StPO",
};
/** Acts on courts, procedure, taxes and building that the material does not abbreviate. A title is given where it has none. */
const FURTHER = `AG 713.100 BauG; AI 172.600 VerwVG; BE 155.21 VRPG,LPJA; BE 161.1 GSOG,LOJM; BE 168.11 KAG; BL 170 GOG;
  BL 271 VPO; BL 175 VwVG; BS 270.100 VRPG,Verwaltungsrechtspflegegesetz; FR 150.1 CPJA,VRG; FR 631.1 LICD; FR 710.1 LATeC;
  GL III G/1 VRG; JU 175.1 Cpa; JU 181.1 LOJ; JU 641.11 LI; JU 701.1 LCAT; LU 40 VRG; LU 260 JusG; NW 265.1 VRG;
  OW 134.1 GOG; SG 941.1 GerG; SH 172.200 VRG; SO 124.11 VRG; SZ 231.110 JG; UR 2.2345 VRPV; UR 2.3221 GOG; UR 3.2211 StG;
  VD 173.36 LPA; VD 211.02 CDPJ; VD 173.01 LOJV; VS 172.6 VVRG,LPJA; ZG 161.1 GOG;
  ZH 230 EG ZGB|Einführungsgesetz zum Schweizerischen Zivilgesetzbuch; ZH 631.1 StG|Steuergesetz;
  ZH 700.1 PBG|Planungs- und Baugesetz; ZH 851.1 SHG|Sozialhilfegesetz; ZH 215.1 AnwG|Anwaltsgesetz;
  ZH 212.81 GSVGer|Gesetz über das Sozialversicherungsgericht; ZH 550.1 PolG|Polizeigesetz;
  ZH 232.3 EG KESR|Einführungsgesetz zum Kindes- und Erwachsenenschutzrecht; ZH 412.100 VSG|Volksschulgesetz`;
/** Of the acts that no court in the material cites, only statutes are kept. */
const STATUTE = /^(?:\S*gesetz|Gesetz|Loi|Code|Legge)\b/i;
const TREATY = /konkordat|vereinbarung|vertrag|abkommen|accord|concordat|convention|convenzione/i;
const LONGEST_TITLE = 130;

const read = (file: string): string[] => {
  const bytes = readFileSync(join(process.env.CONSID_TEST_DATA ?? "", file));
  return (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n");
};
const acts = new Map<string, { title: string; names: string[]; isCited?: boolean }>();

for (const line of read("reference/cantonal-acts.tsv").slice(1)) {
  const [canton, listed, written] = line.split("\t");
  // Geneva's and Ticino's numbers stand before the title.
  const [, number = listed, rest = written] = /^(?:GE|TI)$/.test(canton)
    ? (/^([A-Z] \d \S+|[\d.]+) (.*)/.exec(written) ?? [])
    : [];
  const title = rest
    .replace(/(?:, du| -) \d+\S* \p{L}+ \d{4}$/u, "")
    .replace(/^\p{Lu}{3,}/u, (word) => word[0] + word.slice(1).toLowerCase());
  const names = namesIn("", title, canton).filter(looksAbbreviated);
  acts.set(`${canton} ${number}`, { title, names: [...names, BY_TITLE[title] ?? []].flat() });
}
for (const line of read("wider/cantonal-acts.jsonl.gz")) {
  const { canton, sr, abbreviation, title } = JSON.parse(line);
  const key = `${canton} ${withoutSign(canton, sr)}`;
  const own = title.replace(` (${sr})`, "");
  const act = acts.get(key) ?? { title: own, names: [] };
  const names = namesIn(abbreviation ?? "", own, canton).filter(
    (name) => looksAbbreviated(name) || own.includes(`, ${name}`),
  );
  acts.set(key, { ...act, names: [...names, ...act.names] });
}

/** For each canton and abbreviation, how often courts give which number. */
const defined = new Map<string, Map<string, number>>();
for (const line of [...read("corpus/rulings.jsonl.gz"), ...read("wider/rulings.jsonl.gz")]) {
  const { canton: own, considerations } = JSON.parse(line);
  for (const { text } of considerations) {
    for (const [bracket] of text.matchAll(/[([][^()[\]]{2,60}[,;]\s[A-Za-z/]{2,6}\s[^()[\]]{1,14}[)\]]/g)) {
      const { abbreviation = "", collected } = readLabel(new Tokens(clean(bracket).text), 0)?.value ?? {};
      const { stem: name, canton: suffix } = splitCanton(abbreviation);
      const canton = collected?.cantons.find((each, _, all) => all.length === 1 || each === (suffix ?? own));
      if (!canton || !collected || !name || splitVersion(name) || /^(?:KV|Cst|Cost)|[/\d]/.test(name)) continue;
      const counts = defined.get(`${canton} ${name}`) ?? new Map();
      defined.set(`${canton} ${name}`, counts.set(collected.number, (counts.get(collected.number) ?? 0) + 1));
    }
  }
}
for (const [key, counts] of defined) {
  const [canton, name] = [key.slice(0, 2), key.slice(3)];
  const [[number]] = [...counts].sort((a, b) => b[1] - a[1]);
  const act = acts.get(`${canton} ${number}`);
  // An act that has another abbreviation may have replaced the cited one, and one without its letters is a slip.
  const fits = [...name.replace(/\P{Lu}/gu, "")].every((letter) => act?.title.toUpperCase().includes(letter));
  if (!act || (!act.names.includes(name) && (act.names.some(looksAbbreviated) || !fits))) continue;
  if (!act.names.includes(name)) act.names.unshift(name);
  act.isCited = true;
}
for (const entry of FURTHER.split(/;\s+/)) {
  const [, key, names, title] = /^(.+?\d) ([^|]+)(?:\|(.+))?$/.exec(entry) ?? [];
  const act = acts.get(key) ?? (title && { title, names: [] });
  if (!act) throw new Error(`No act ${key}`);
  acts.set(key, { ...act, names: [...names.split(","), ...act.names], isCited: true });
}

const table: Record<string, string[]> = {};
const taken = new Set<string>();
const cited = [...acts].sort(([, a], [, b]) => Number(b.isCited ?? 0) - Number(a.isCited ?? 0));
for (const [key, { title, names, isCited }] of cited) {
  const [canton, number] = [key.slice(0, 2), key.slice(3)];
  const free = [...new Set(names)].filter((name) => !taken.has(`${canton} ${name}`) && !/[,|]/.test(name));
  const isWanted = isCited || free[0] === "KV" || (STATUTE.test(title) && title.length <= LONGEST_TITLE / 2);
  if (
    !isWanted ||
    !free.some(looksAbbreviated) ||
    TREATY.test(title.split(" ").slice(0, 2).join(" ")) ||
    COMMUNAL.test(number)
  )
    continue;
  for (const name of free) taken.add(`${canton} ${name}`);
  table[canton] = [...(table[canton] ?? []), [number, free.join(), title.replace(/ \([^()]*\)$/, "")].join("|")];
}
const sorted = Object.keys(COLLECTIONS).map((canton) => [canton, table[canton].sort()]);
writeFileSync("server/law/cantonal-acts.json", `${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n`);
