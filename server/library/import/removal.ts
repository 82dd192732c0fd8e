// `consid library remove`. What is derived from a ruling goes with its row, and the import that removes it recounts the rest.

import type { Database } from "better-sqlite3";
import { findCitations } from "../../citations/find";
import { UserError } from "../../errors";
import { CANTONS } from "../../law/cantons";
import { collectedAs } from "../../law/collections";
import { placeOfCourt } from "../../law/courts/keys";
import { isFederal, jurisdictionOf, numberOf } from "../../law/jurisdiction";
import { bgeKey } from "../../law/ruling-id";
import { type ActVersion, storedVersions, versionName } from "../act-versions";
import { statement } from "../file/schema";
import type { Library } from "../library";
import type { Removal, Ruling } from "../types";
import { removeVersion } from "./store-act";
import { removeRulings } from "./store-ruling";

const REMOVED = "removed";

/** What the library holds under these names. `day` picks one version of an act, or one decision under a docket number. */
export function removalOf(library: Library, names: readonly string[], day?: string): Removal {
  const found = names.map((name) => {
    const rulings = rulingsNamed(library, name.trim());
    const versions = rulings.length > 0 ? [] : versionsNamed(library, name.trim());
    const days = [...new Set([...rulings.map(({ date }) => date), ...versions.map(({ asOf }) => asOf)])];
    if (days.length === 0) {
      throw new UserError(
        `The library has no ruling and no act "${name}". Name a BGE, a docket number, an act's abbreviation or its SR number, or a cantonal act as GOG/BS.`,
      );
    }
    if (day !== undefined && !days.includes(day)) {
      const held = days.map((each) => each ?? "no date").join(", ");
      throw new UserError(`The library has no "${name}" of ${day}, but of: ${held}.`);
    }
    return { rulings, versions };
  });
  const once = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  const rulings = found.flatMap((each) => each.rulings).filter(({ date }) => !day || date === day);
  const versions = found.flatMap((each) => each.versions).filter(({ asOf }) => !day || asOf === day);
  return {
    rulings: once(rulings.map(({ key, bge, docket, date }) => ({ key, bge, docket, date }))),
    acts: once(versions.map(versionName)),
  };
}

/** Unlike a withdrawal, it keeps nothing out. */
export function remove(db: Database, { rulings, acts }: Removal): void {
  forgetDownloads(db, { rulings, acts });
  removeRulings(
    db,
    rulings.map(({ key }) => key),
  );
  const unlist = statement(db, "DELETE FROM series WHERE volume = ? AND part = ? AND page = ? AND NOT listed");
  for (const { bge } of rulings) if (bge) unlist.run(bge.split(" "));
  for (const { sr, language, asOf } of acts) {
    for (const version of storedVersions(db, sr))
      if (version.language === language && version.asOf === asOf) removeVersion(db, version);
  }
}

/** Whether she has ever removed a ruling with this BGE or docket number. Its fingerprint then proves nothing. */
export function wasRemoved(library: Library, { bge, docket }: Pick<Ruling, "bge" | "docket">): boolean {
  return library.hasRead(`${REMOVED} ${bge ?? docket}`);
}

/** A source passes over what it believes to have delivered. */
function forgetDownloads(db: Database, { rulings, acts }: Removal): void {
  const forgetAct = statement(db, "UPDATE sources SET state = json_remove(state, ?) WHERE name = ?");
  for (const { sr } of acts) forgetAct.run(`$."${sr}"`, isFederal(sr) ? "fedlex" : "lexwork");
  // With its last act, a canton is no longer followed.
  for (const canton of new Set(acts.flatMap(({ sr }) => (isFederal(sr) ? [] : jurisdictionOf(sr))))) {
    const removed = new Set(acts.map(({ sr }) => sr));
    if (storedVersions(db).some(({ sr, jurisdiction }) => jurisdiction === canton && !removed.has(sr))) continue;
    const sql = `UPDATE sources SET state = (
      SELECT json_group_object(key, json(value)) FROM json_each(state) WHERE substr(key, 1, 2) != ?) WHERE name = 'lexwork'`;
    statement(db, sql).run(canton);
  }
  // The whole file is large, so it is fetched again only if the ruling came from it, or may have.
  const forgetFile = statement(
    db,
    `UPDATE sources SET state = json_remove(state, '$.read.' || @kind) WHERE name = 'opencaselaw'
     AND (state -> '$.delivered' IS NULL OR EXISTS (
       SELECT 1 FROM json_each(state, '$.delivered.' || @kind) WHERE instr(key || ' ', @name || ' ') = 1))`,
  );
  const files = statement<string>(db, "SELECT key FROM sources, json_each(state, '$.read') WHERE name = 'opencaselaw'");
  const courts = files.pluck().all().filter(placeOfCourt);
  for (const { bge, docket } of rulings) {
    const others = courts.map((court) => [court, docket] as const);
    for (const [kind, name] of [...Object.entries({ bge, judgments: docket }), ...others]) {
      if (name === null) continue;
      forgetFile.run({ kind, name });
      statement(db, "INSERT OR IGNORE INTO fingerprints VALUES (?)").run(`${REMOVED} ${name}`);
    }
  }
}

function rulingsNamed(library: Library, name: string): Ruling[] {
  const stored = [name, bgeKey(name)].flatMap((key) => library.rulings(key));
  if (stored.length > 0) return stored;
  const [citation, ...others] = findCitations(/^\d+ [IV]/.test(name) ? bgeKey(name) : name);
  if (citation?.kind !== "ruling" || others.length > 0) return [];
  if (citation.consideration) throw new UserError(`Only a whole ruling can be removed. Name it as ${citation.ruling}.`);
  return library.rulings(citation.ruling).filter(({ date }) => !citation.date || date === citation.date);
}

/** `GOG/BS`, `BS 154.100` or `SG 154.100`. The last may be St. Gallen's number or one in Basel's collection. */
function cantonalSrOf(library: Library, name: string): string | undefined {
  const [citation] = findCitations(`§ 1 ${name}`, library.acts());
  const isWhole =
    citation?.kind === "provision" && citation.end === `§ 1 ${name}`.length && !citation.provision.version;
  const meant = [...new Set([name, isWhole ? citation.provision.sr : null])];
  const held = meant.filter(
    (sr): sr is string => sr !== null && !isFederal(sr) && storedVersions(library.db, sr).length > 0,
  );
  if (held.length > 1)
    throw new UserError(`"${name}" names two acts. Choose "${collectedAs(held[0], "de")}" or "${held[1]}".`);
  return held[0];
}

function versionsNamed(library: Library, name: string): ActVersion[] {
  const cantonal = cantonalSrOf(library, name);
  if (cantonal) return storedVersions(library.db, cantonal);
  const stored = storedVersions(library.db);
  if (CANTONS.has(name)) {
    const own = stored.filter(({ jurisdiction }) => jurisdiction === name);
    if (own.length > 0)
      throw new UserError(`To remove all ${own.length} texts of that canton's acts, name them as ${name}/all.`);
  }
  if (/^[A-Z]{2}\/all$/.test(name)) return stored.filter(({ sr }) => sr.startsWith(`${name.slice(0, 2)} `));
  const all = stored.filter(({ sr }) => isFederal(sr));
  const numbersOf = (test: (version: ActVersion) => boolean): string[] => [
    ...new Set(all.filter(test).map(({ sr }) => sr)),
  ];
  const [citation] = findCitations(`Art. 1 ${name}`, library.acts());
  const isWholeName =
    citation?.kind === "provision" && citation.end === `Art. 1 ${name}`.length && !/\b\d{1,3}\b/.test(name);
  const cited = isWholeName && !citation.provision.version && !citation.provision.part ? citation.provision.sr : null;
  const numbers =
    [
      numbersOf(({ sr, abbreviation }) => sr === name.replace(/^(?:SR|RS)\s*/i, "") || abbreviation === name),
      // "CO" names the OR also where the library has only its German text.
      numbersOf(({ sr }) => sr === cited),
      numbersOf(({ abbreviation }) => abbreviation.toLowerCase() === name.toLowerCase()),
    ].find((each) => each.length > 0) ?? [];
  const ofCantons = stored.filter(
    ({ sr, abbreviation }) => !isFederal(sr) && [abbreviation, numberOf(sr)].includes(name),
  );
  if (name && numbers.length === 0 && ofCantons.length > 0) {
    const choices = [...new Set(ofCantons.map(({ sr }) => `"${sr}"`))];
    if (choices.length > 1)
      throw new UserError(`"${name}" names several cantonal acts. Choose one of ${choices.join(", ")}.`);
    return storedVersions(library.db, ofCantons[0].sr);
  }
  if (numbers.length > 1)
    throw new UserError(`"${name}" names several acts. Choose one of SR ${numbers.join(", SR ")}.`);
  return name ? all.filter(({ sr }) => sr === numbers[0]) : [];
}
