import type { Database } from "better-sqlite3";
import { withoutRulingCitations } from "../../citations/strip";
import { named } from "../../law/numbering";
import { SUPREME_COURT } from "../../law/ruling-id";
import { breathe } from "../../system/breathe";
import type { Language } from "../../text/types";
import { isNamed, MEANS_CITED } from "../named";
import { glossWriter } from "./glosses";

interface Edge {
  passage: number;
  sentence_start: number;
  sentence_end: number;
  number: string;
  source: number;
  language: Language;
  target: number;
}

// A citation without a number names an Erwägung only in a ruling whose reasons are not numbered.
const EDGE = `passage, sentence_start, sentence_end, coalesce(citations.number, '') AS number, source.id AS source,
  source.language, cited.id AS target, citations.rowid AS position`;
// What a lower court reads into the Federal Supreme Court is not the Court's gloss, and lends no authority. The Court
// in turn names a lower court's ruling mostly as the one under appeal.
const ON_ONE_LEVEL = `(source.court = '${SUPREME_COURT}') = (cited.court = '${SUPREME_COURT}')`;
const EDGES = `
  SELECT ${EDGE} FROM rulings AS cited CROSS JOIN citations ON ${MEANS_CITED}
    CROSS JOIN passages ON passages.id = passage CROSS JOIN rulings AS source ON source.id = passages.ruling
    WHERE cited.id > @known AND ${ON_ONE_LEVEL}
  UNION ALL
  SELECT ${EDGE} FROM rulings AS source CROSS JOIN passages ON passages.ruling = source.id
    CROSS JOIN citations ON citations.passage = passages.id
    CROSS JOIN rulings AS cited ON ${isNamed("cited", "citations.target")}
    WHERE source.id > @known AND +cited.id <= @known AND ${ON_ONE_LEVEL} AND ${MEANS_CITED}
  ORDER BY passage, sentence_start, target, position`;

/** Joins citations to the Erwägungen that they name, wherever either end is a ruling with an id above `known`. */
export async function linkCitations(db: Database, known: number): Promise<void> {
  const edges = db.prepare<[{ known: number }], Edge>(EDGES).all({ known });
  const passagesOf = db.prepare<[number], { id: number; number: string }>(
    "SELECT id, number FROM passages WHERE ruling = ? ORDER BY id",
  );
  const textOf = db.prepare<[number], string>("SELECT text FROM passages WHERE id = ?").pluck();
  const glosses = glossWriter(db);
  for (const { passage, sentence_start: start, sentence_end: end, number, source, language, target } of edges) {
    await breathe();
    const cited = target === source ? [] : named(passagesOf.all(target), number);
    if (cited.length === 0) continue;
    const text = withoutRulingCitations((textOf.get(passage) as string).slice(start, end));
    glosses.point(glosses.add({ kind: "citing", ruling: source, language, text, source: { passage, start } }), cited);
  }
  recountAuthority(db);
}

/** Triggers note each link that is made or lost, so that an import counts only those Erwägungen again. */
function recountAuthority(db: Database): void {
  db.exec(`
    DELETE FROM glosses WHERE id IN (SELECT gloss FROM changed_links) AND kind = 'citing'
      AND NOT EXISTS (SELECT 1 FROM gloss_targets WHERE gloss = glosses.id);
    DELETE FROM authority WHERE passage IN (SELECT passage FROM changed_links);
    INSERT INTO authority
      SELECT gloss_targets.passage, count(DISTINCT ruling), 0 FROM gloss_targets CROSS JOIN glosses ON glosses.id = gloss
      WHERE gloss_targets.passage IN (SELECT passage FROM changed_links) AND kind = 'citing' GROUP BY gloss_targets.passage;
    UPDATE authority SET cited_as_printed = EXISTS (
      SELECT 1 FROM passages JOIN rulings ON rulings.id = ruling
      JOIN citations ON citations.target = rulings.key AND citations.number = passages.number
      WHERE passages.id = authority.passage AND as_printed)
      WHERE passage IN (SELECT passage FROM changed_links);
    DELETE FROM changed_links;`);
}
