import type { Database } from "better-sqlite3";
import { type LawMeant, lawInRuling } from "../../citations/acts/law-meant";
import type { ActTable } from "../../citations/acts/table";
import { findCitations } from "../../citations/find";
import { splitSentences } from "../../citations/sentences";
import { withoutRulingCitations } from "../../citations/strip";
import { cantonOfKey, isSupremeKey } from "../../law/courts/keys";
import { named } from "../../law/numbering";
import { isBgeKey, namesOf } from "../../law/ruling-id";
import type { Citation, Provision, RulingCitation } from "../../law/types";
import type { DatedRuling } from "../../law/years";
import { breathe } from "../../system/breathe";
import type { Language, Span } from "../../text/types";
import { readMeta, writeMeta } from "../file/schema";
import { provisionTerms, termsOf } from "../index/terms";
import { JOINED } from "../named";
import { regesteSentences } from "../read/regeste";
import { resolved } from "../read/statutes";
import { glossWriter, setGlossesAside } from "./glosses";

const SHORTEST_STATEMENT = 40;

/** Raise it when the grammar, the sentence splitter or the graph's rules change: the next import then reads every stored ruling again. */
export const ANALYSIS_VERSION = "4";

/** Clears what another version has derived from the rulings, and says whether it did. */
export function forgetOutdatedAnalysis(db: Database): boolean {
  if (readMeta(db, "analysis") === ANALYSIS_VERSION) return false;
  setGlossesAside(db);
  db.exec(`
    DELETE FROM citations; DELETE FROM postings;
    INSERT INTO passage_terms (passage_terms) VALUES ('delete-all');
    INSERT INTO passage_provisions (passage_provisions) VALUES ('delete-all');`);
  writeMeta(db, "analysis", ANALYSIS_VERSION);
  return true;
}

/** Returns a function that enters a stored ruling in the term indexes and the citation graph. */
export function rulingAnalyser(db: Database, acts: ActTable): (rulingId: number) => void {
  const rulingById = db.prepare<[number], DatedRuling & { key: string; joined: string; regeste: string }>(
    `SELECT key, bge, docket, ${JOINED} AS joined, date, regeste FROM rulings WHERE id = ?`,
  );
  const passagesOf = db.prepare<[number], { id: number; number: string; text: string }>(
    "SELECT id, number, text FROM passages WHERE ruling = ? ORDER BY id",
  );
  const insertTerms = db.prepare("INSERT INTO passage_terms (rowid, terms) VALUES (?, ?)");
  const indexProvisions = provisionIndexer(db, acts);
  const insertCitation = db.prepare("INSERT INTO citations VALUES (?, ?, ?, ?, ?, ?, ?)");
  const glosses = glossWriter(db);

  return (rulingId) => {
    const ruling = rulingById.get(rulingId);
    if (!ruling) return;
    const own = namesOf({ ...ruling, joined: JSON.parse(ruling.joined) });
    const passages = withCitations(passagesOf.all(rulingId), ruling, acts);
    indexProvisions(ruling, passages);
    for (const { id, text, citations } of passages) {
      insertTerms.run(id, termsOf(text).join(" "));
      for (const { citation, sentence } of inSentences(text, citations)) {
        if (own.includes(citation.ruling)) continue;
        // Only the Court's own word shows what its series prints.
        const printed = isSupremeKey(ruling.key) && isBgeKey(citation.ruling) && !citation.unpublished;
        insertCitation.run(
          id,
          sentence.start,
          sentence.end,
          citation.ruling,
          citation.consideration ?? null,
          Number(printed),
          citation.date ?? null,
        );
      }
    }
    for (const [language, regeste] of Object.entries<string>(JSON.parse(ruling.regeste))) {
      for (const { text, pointers, heading } of regesteSentences(regeste)) {
        const kind = heading ? "heading" : "regeste";
        const gloss = glosses.add({ kind, ruling: rulingId, language: language as Language, text });
        for (const pointer of pointers) glosses.point(gloss, named(passages, pointer));
      }
    }
  };
}

/** Reads the provisions in the rulings up to the id `known` again, since new acts bring new abbreviations. Counts them. */
export async function rereadProvisions(
  db: Database,
  acts: ActTable,
  known: number,
  report: (done: number, total: number) => void,
): Promise<number> {
  const indexProvisions = provisionIndexer(db, acts);
  const rulings = db.prepare<[number], DatedRuling & { id: number }>(
    "SELECT id, bge, docket, date FROM rulings WHERE id <= ?",
  );
  const passagesOf = db.prepare<[number], { id: number; text: string; provisions: string }>(
    "SELECT id, text, provisions FROM passages WHERE ruling = ?",
  );
  const all = rulings.all(known);
  for (const [done, ruling] of all.entries()) {
    indexProvisions(ruling, withCitations(passagesOf.all(ruling.id), ruling, acts));
    report(done + 1, all.length);
    await breathe();
  }
  return all.length;
}

/** A cantonal court means its own canton's acts and rulings. */
function withCitations<T extends { text: string }>(
  passages: T[],
  { docket }: DatedRuling,
  acts: ActTable,
): (T & { citations: Citation[] })[] {
  const local = acts.inCanton(cantonOfKey(docket ?? ""));
  return passages.map((each) => ({ ...each, citations: findCitations(each.text, local) }));
}

/**
 * A ruling is indexed as a whole, since how it cites an act in one place tells which law it means in another. A
 * passage that comes with its stored `provisions` is left alone if they are the same.
 */
function provisionIndexer(
  db: Database,
  acts: ActTable,
): (ruling: DatedRuling, passages: { id: number; citations: Citation[]; provisions?: string }[]) => void {
  const insert = db.prepare("INSERT OR REPLACE INTO passage_provisions (rowid, terms) VALUES (?, ?)");
  const update = db.prepare("UPDATE passages SET provisions = ? WHERE id = ?");
  return (ruling, passages) => {
    const cited = passages.map(({ citations }) =>
      citations.filter((each) => each.kind === "provision").filter(({ inferred }) => inferred !== "context"),
    );
    const all = cited.flat().map(({ provision }) => provision);
    const lawOf = (provision: Provision): LawMeant => lawInRuling(provision, ruling, all, acts);
    for (const [index, { id, provisions: stored }] of passages.entries()) {
      // Today's paragraphs say nothing of how a citation of another law is to be read.
      const provisions = cited[index].map((each) =>
        lawOf(each.provision).law === "current" ? resolved(db, each) : each.provision,
      );
      const terms = provisionTerms(provisions, lawOf);
      const distinct = [...new Set(terms)].join(" ");
      if (distinct === stored) continue;
      insert.run(id, terms.join(" "));
      update.run(distinct, id);
    }
  };
}

/** Each ruling citation with the sentence that it backs: its own, and the one before where its own says nothing. */
function inSentences(text: string, citations: Citation[]): { citation: RulingCitation; sentence: Span }[] {
  const rulings = citations.filter(
    (citation): citation is RulingCitation => citation.kind === "ruling" && !citation.garbled,
  );
  const sentences = rulings.length > 0 ? splitSentences(text) : [];
  let index = -1;
  let sentence: Span = { start: 0, end: text.length };
  return rulings.map((citation) => {
    const before = index;
    while (index + 1 < sentences.length && sentences[index + 1].start <= citation.start) index++;
    if (index !== before) {
      const { start, end } = sentences[index];
      const bare = index > 0 && withoutRulingCitations(text.slice(start, end)).length < SHORTEST_STATEMENT;
      sentence = { start: bare ? sentences[index - 1].start : start, end };
    }
    return { citation, sentence };
  });
}
