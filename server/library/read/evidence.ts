import type { Steps } from "../../text/steps";
import type { Language } from "../../text/types";
import type { GlossKind } from "../import/glosses";
import type { Library } from "../library";

/** Of one Erwägung, the Regeste's first. Thousands of judgments may cite it for the same formula. */
const MOST_GLOSSES = 250;

/** What the ranking needs to know of a ruling: the ids of its Regeste's glosses, in all languages, and of its passages. */
export interface RulingFacts {
  language: Language;
  leading: 0 | 1;
  headings: number[];
  sentences: number[];
  passages: number[];
}

/** What the ranking needs to know of a passage, without its text. */
export interface PassageFacts {
  /** One object for all its passages. */
  ruling: RulingFacts;
  bytes: number;
  printed: 0 | 1;
  citedBy: number;
  /** The glosses of its Regeste that point at it. */
  pointing: GlossLink[];
  citing: GlossLink[];
}

export interface GlossLink {
  id: number;
  share: number;
}

export interface Target {
  passage: number;
  share: number;
}

// A search asks for hundreds of rows, and SQLite hands over one JSON text much faster than so many objects.
// A subquery's array needs json(): SQLite 3.54, which VS Code gets, would nest it as a string.
function gathered<Row>(library: Library, sql: string, ids: Iterable<number>): Row[] {
  return JSON.parse(
    library
      .prepared<string>(sql)
      .pluck()
      .get(`[${Uint32Array.from(ids).sort()}]`) as string,
  );
}

/** By id, for those of the passages that the library has. */
export function* passageFacts(library: Library, passages: readonly number[]): Steps<Map<number, PassageFacts>> {
  const sql = `SELECT json_group_array(json_array(passages.id, ruling, octet_length(text),
      published IS 1 OR cited_as_printed IS 1, coalesce(cited_by, 0),
      json((SELECT json_group_array(json_array(gloss, share))
        FROM (SELECT gloss, share FROM gloss_targets WHERE passage = passages.id ORDER BY gloss LIMIT ${MOST_GLOSSES})))))
    FROM json_each(?) AS wanted CROSS JOIN passages ON passages.id = wanted.value
    LEFT JOIN authority ON authority.passage = passages.id`;
  const rows = gathered<[number, number, number, 0 | 1, number, [number, number][]]>(library, sql, passages);
  yield;
  const rulings = rulingFacts(library, new Set(rows.map((row) => row[1])));
  const facts = new Map<number, PassageFacts>();
  for (const [id, rulingId, bytes, published, citedBy, links] of rows) {
    const ruling = rulings.get(rulingId);
    if (!ruling) continue;
    const pointing: GlossLink[] = [];
    const citing: GlossLink[] = [];
    // A Regeste points only into its own ruling, so a gloss's row need not be read for its kind.
    for (const [gloss, share] of links)
      (ruling.sentences.includes(gloss) || ruling.headings.includes(gloss) ? pointing : citing).push({
        id: gloss,
        share,
      });
    facts.set(id, { ruling, bytes, printed: ruling.leading && published, citedBy, pointing, citing });
  }
  return facts;
}

function rulingFacts(library: Library, rulings: Iterable<number>): Map<number, RulingFacts> {
  const glosses = (kind: GlossKind): string =>
    `json((SELECT json_group_array(id) FROM glosses WHERE ruling = rulings.id AND kind = '${kind}'))`;
  const sql = `SELECT json_group_array(json_array(rulings.id, json_object('language', language, 'leading', bge IS NOT NULL,
      'headings', ${glosses("heading")}, 'sentences', ${glosses("regeste")},
      'passages', json((SELECT json_group_array(id) FROM passages WHERE ruling = rulings.id)))))
    FROM json_each(?) AS wanted CROSS JOIN rulings ON rulings.id = wanted.value`;
  return new Map(gathered<[number, RulingFacts]>(library, sql, rulings));
}

export function passagesOfRuling(library: Library, ruling: number): number[] {
  return library.prepared<number>("SELECT id FROM passages WHERE ruling = ?").pluck().all(ruling);
}

/** In their order. */
export function numbersOfRuling(library: Library, ruling: number): string[] {
  return library.prepared<string>("SELECT number FROM passages WHERE ruling = ? ORDER BY id").pluck().all(ruling);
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

/** For those of the glosses that are a Regeste's, their ruling. */
export function rulingsOfRegesten(library: Library, glosses: readonly number[]): Map<number, number> {
  const sql = `SELECT json_group_array(json_array(glosses.id, ruling)) FROM json_each(?) AS wanted
    CROSS JOIN glosses ON glosses.id = wanted.value WHERE kind != 'citing'`;
  return new Map(gathered<[number, number]>(library, sql, glosses));
}

/** The headings and sentences of a ruling's Regeste in one language, each with the passages that it points at. */
export function regesteGlosses(
  library: Library,
  ruling: number,
  language: Language,
): { text: string; passages: number[] }[] {
  const sql = `SELECT json_group_array(json_object('text', text,
      'passages', json((SELECT json_group_array(passage) FROM gloss_targets WHERE gloss = glosses.id))))
    FROM glosses WHERE ruling = ? AND kind IN ('heading', 'regeste') AND language = ?`;
  return JSON.parse(library.prepared<string>(sql).pluck().get(ruling, language) as string);
}
