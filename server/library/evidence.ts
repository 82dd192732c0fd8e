import type { Language } from "../citations/types";
import type { GlossKind } from "./glosses";
import type { Library } from "./library";

/** What the ranking needs to know of a passage, without its text. */
export interface PassageFacts {
  ruling: number;
  language: Language;
  bytes: number;
  leading: 0 | 1;
  printed: 0 | 1;
  citedBy: number;
  /** The glosses that speak of it. */
  glosses: GlossLink[];
}

export interface GlossLink {
  id: number;
  kind: GlossKind;
  share: number;
}

export interface Target {
  passage: number;
  share: number;
}

// A search asks for hundreds of rows, and SQLite hands over one JSON text much faster than so many objects.
function gathered<Row>(library: Library, sql: string, ids: readonly number[]): Row[] {
  return JSON.parse(library.prepared<string>(sql).pluck().get(JSON.stringify(ids)) as string);
}

/** By id, for those of the passages that the library has. */
export function passageFacts(library: Library, passages: readonly number[]): Map<number, PassageFacts> {
  type Row = [number, number, Language, number, 0 | 1, 0 | 1, number, [number, GlossKind, number][]];
  const sql = `SELECT json_group_array(json_array(passages.id, ruling, language, octet_length(text), bge IS NOT NULL,
      bge IS NOT NULL AND (published IS 1 OR cited_as_printed IS 1), coalesce(cited_by, 0),
      (SELECT json_group_array(json_array(gloss, kind, share)) FROM gloss_targets
       CROSS JOIN glosses ON glosses.id = gloss WHERE gloss_targets.passage = passages.id)))
    FROM json_each(?) AS wanted CROSS JOIN passages ON passages.id = wanted.value CROSS JOIN rulings ON rulings.id = ruling
    LEFT JOIN authority ON authority.passage = passages.id`;
  const facts = new Map<number, PassageFacts>();
  for (const [id, ruling, language, bytes, leading, printed, citedBy, links] of gathered<Row>(library, sql, passages)) {
    const glosses = links.map(([gloss, kind, share]) => ({ id: gloss, kind, share }));
    facts.set(id, { ruling, language, bytes, leading, printed, citedBy, glosses });
  }
  return facts;
}

/** What the ranking needs to know of a ruling: the ids of its Regeste's glosses, in all languages, and of its passages. */
export interface RulingFacts {
  headings: number[];
  sentences: number[];
  passages: number[];
}

export function rulingFacts(library: Library, rulings: readonly number[]): Map<number, RulingFacts> {
  const glosses = (kind: GlossKind): string =>
    `(SELECT json_group_array(id) FROM glosses WHERE ruling = wanted.value AND kind = '${kind}')`;
  const sql = `SELECT json_group_array(json_array(value, ${glosses("heading")}, ${glosses("regeste")},
    (SELECT json_group_array(id) FROM passages WHERE ruling = wanted.value))) FROM json_each(?) AS wanted`;
  const rows = gathered<[number, number[], number[], number[]]>(library, sql, rulings);
  return new Map(rows.map(([id, headings, sentences, passages]) => [id, { headings, sentences, passages }]));
}

export function passagesOfRuling(library: Library, ruling: number): number[] {
  return library.prepared<number>("SELECT id FROM passages WHERE ruling = ?").pluck().all(ruling);
}

export function targetsOf(library: Library, gloss: number): Target[] {
  return library.prepared<Target>("SELECT passage, share FROM gloss_targets WHERE gloss = ?").all(gloss);
}

/** The passages of the library that a passage cites. */
export function citedIn(library: Library, passage: number): Target[] {
  const sql = `SELECT gloss_targets.passage, max(share) AS share FROM glosses JOIN gloss_targets ON gloss = glosses.id
    WHERE glosses.passage = ? GROUP BY gloss_targets.passage`;
  return library.prepared<Target>(sql).all(passage);
}
