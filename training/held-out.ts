import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { named } from "../server/law/numbering";
import { readMeta, write, writeMeta } from "../server/library/file/schema";
import { recordRevision } from "../server/library/import/import";
import { linkCitations } from "../server/library/import/link";
import { Library } from "../server/library/library";
import { regesteSentences } from "../server/library/read/regeste";
import type { Ruling } from "../server/library/types";
import { LANGUAGES, type Language } from "../server/text/types";
import { readLines } from "./dataset";
import { isHeldOutLibrary } from "./queries/leak";
import { draw } from "./random";

const HELD_OUT_JUDGMENTS = 0.45;
const UNSEEN_BGE = 0.3;
const HELD_OUT_REGESTEN = 0.08;
const MOST_TARGETS = 3;
const RESERVED = new Set(readFileSync(join(__dirname, "data/reserved.txt"), "utf8").split("\n"));

/** A sentence of the Court's, with the passages that the Court names for it. */
export interface CourtQuery {
  language: Language;
  query: string;
  cited: string[];
  /** The cited ruling, by which these queries are split. */
  ruling: string;
}

/** The evaluation's sentences were written from these rulings, so nothing is learnt from their words. */
export function isReserved({ key }: Pick<Ruling, "key">): boolean {
  return RESERVED.has(key);
}

/**
 * Nearly all of a user's library is new to the models. So these rulings are kept from the embedder and the transformer,
 * and the weights and the calibration are fitted on the sentences that were written from them.
 */
export function isUnseen({ key }: Pick<Ruling, "key">): boolean {
  return isReserved({ key }) || isHeldOut({ key }) || (key.startsWith("BGE") && draw("ruling", key) < UNSEEN_BGE);
}

/** A held-out judgment is in neither the embedder's training nor the held-out library. Its citing sentences are queries. */
export function isHeldOut({ key }: Pick<Ruling, "key">): boolean {
  return !key.startsWith("BGE") && draw("judgment", key) < HELD_OUT_JUDGMENTS;
}

/** The same for a Regeste in all its languages; its ruling stays. */
export function isRegesteHeldOut({ key }: Pick<Ruling, "key">): boolean {
  return draw("regeste", key) < HELD_OUT_REGESTEN;
}

export function allRulings(library: Library): Ruling[] {
  const keys = library.prepared<string>("SELECT key FROM rulings ORDER BY id").pluck().all();
  return keys.flatMap((key) => library.ruling(key) ?? []);
}

/** The sentences in which held-out judgments cite one Erwägung of a ruling that stays; each wording once. */
export function citingQueries(library: Library): CourtQuery[] {
  const glosses = library.prepared<{ id: number; text: string }>(
    "SELECT id, text FROM glosses WHERE ruling = ? AND kind = 'citing'",
  );
  const targets = library.prepared<number>("SELECT passage FROM gloss_targets WHERE gloss = ? AND share = 1").pluck();
  const queries = new Map<string, CourtQuery>();
  for (const { id, language } of allRulings(library).filter(isHeldOut)) {
    for (const gloss of glosses.all(id)) {
      const cited = targets
        .all(gloss.id)
        .flatMap((target) => library.passage(target) ?? [])
        .filter(({ ruling }) => !isHeldOut(ruling) && !isReserved(ruling));
      if (cited.length === 0 || gloss.text.length < 60 || gloss.text.length > 700) continue;
      const ruling = cited[0].ruling.key;
      queries.set(gloss.text, {
        language,
        query: gloss.text,
        cited: cited.map(({ key }) => key),
        ruling,
      });
    }
  }
  return [...queries.values()];
}

/** Italian judgments are too few to measure on. These restate citing sentences of held-out judgments and of other courts. */
export function italianQueries(library: Library): CourtQuery[] {
  return readLines<Pick<CourtQuery, "query" | "cited">>(join(__dirname, "data/italian.jsonl")).flatMap((line) => {
    const cited = line.cited
      .flatMap((key) => library.passageByKey(key) ?? [])
      .filter(({ ruling }) => !isHeldOut(ruling));
    if (cited.length === 0) return [];
    return [{ language: "it", query: line.query, cited: cited.map(({ key }) => key), ruling: cited[0].ruling.key }];
  });
}

/** The sentences of held-out Regesten that point at a few Erwägungen, each in all three languages. */
export function regesteQueries(library: Library): Record<Language, CourtQuery>[] {
  return allRulings(library)
    .filter((ruling) => isRegesteHeldOut(ruling) && !isReserved(ruling))
    .flatMap((ruling) => {
      const passages = library.considerations(ruling);
      return parallelRegeste(ruling).flatMap(({ texts, pointers }) => {
        const cited = pointers.flatMap((pointer) => named(passages, pointer)).map(({ key }) => key);
        if (cited.length === 0 || cited.length > MOST_TARGETS || texts.de.length < 80) return [];
        const inLanguage = (language: Language): CourtQuery => ({
          language,
          query: texts[language],
          cited,
          ruling: ruling.key,
        });
        return [{ de: inLanguage("de"), fr: inLanguage("fr"), it: inLanguage("it") }];
      });
    });
}

/** A Regeste's sentences side by side; none where the translations are cut differently. */
export function parallelRegeste({ regeste }: Ruling): { texts: Record<Language, string>; pointers: string[] }[] {
  const [de, fr, it] = LANGUAGES.map((language) => regesteSentences(regeste[language] ?? ""));
  if (de.length !== fr.length || de.length !== it.length) return [];
  return de.map(({ text, pointers }, index) => ({
    texts: { de: text, fr: fr[index].text, it: it[index].text },
    pointers,
  }));
}

/** A copy of the library without the held-out judgments and Regesten, so that none of their sentences finds itself. */
export async function heldOutLibrary(library: Library, work: string): Promise<Library> {
  if (isHeldOutLibrary(library)) return library;
  const folder = join(work, "held-out-library");
  const earlier = Library.open(folder);
  if (earlier && readMeta(earlier.db, "copy_of") === library.revision()) return earlier;
  earlier?.close();
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await library.db.backup(join(folder, "library.sqlite"));
  for (const file of readdirSync(library.folder).filter((name) => name.endsWith(".hnsw"))) {
    copyFileSync(join(library.folder, file), join(folder, file));
  }
  await write(folder, async (db) => {
    for (const ruling of allRulings(library)) {
      if (isHeldOut(ruling)) db.prepare("DELETE FROM rulings WHERE id = ?").run(ruling.id);
      else if (isRegesteHeldOut(ruling))
        db.prepare("DELETE FROM glosses WHERE ruling = ? AND kind != 'citing'").run(ruling.id);
    }
    linkCitations(db, Number.MAX_SAFE_INTEGER);
    recordRevision(db, library.info().sample);
    writeMeta(db, "copy_of", library.revision());
  });
  return Library.open(folder) as Library;
}
