import { isDeepStrictEqual } from "node:util";
import type { Database } from "better-sqlite3";
import { bgeKey, datedKey, docketsOf, mergeDockets, rulingKey, SUPREME_COURT, withDockets } from "../../law/ruling-id";
import { readBreaks, storeBreaks } from "../cut-off";
import { statement } from "../file/schema";
import { isNamed, JOINED } from "../named";
import { storeFirstPage } from "../series";
import type { RulingRecord, Withdrawal } from "../types";
import { cleanRuling } from "./blanks";
import { withJoinedCases } from "./joined";
import {
  asMerged,
  type Consideration,
  hasSameWording,
  isOtherDecision,
  isSameDecision,
  type MergedRuling,
  merge,
} from "./merge";
import { mergeCopy } from "./poorer";
import { checksumOf, type Outcome } from "./store-act";

type Head = Omit<MergedRuling, "joined" | "regeste" | "considerations" | "breaks"> & {
  id: number;
  key: string;
  joined: string;
  regeste: string;
};
export type StoredRuling = { id: number; key: string; ruling: MergedRuling };

const HEADS = `SELECT id, key, court, bge, docket, ${JOINED} AS joined, date, language, url, regeste,
  excerpt_checksum AS excerptChecksum, judgment_checksum AS judgmentChecksum FROM rulings`;

/** Stores a ruling's texts, or merges them into the ruling that the library has under its BGE or a docket number. */
export function storeRuling(db: Database, record: RulingRecord): Outcome {
  const { court, joined, cutOff } = record;
  // What format 1 did not know counts only where it says something, so a migrated library knows its records again.
  const checksum = checksumOf({
    ...record,
    court: court === SUPREME_COURT ? undefined : court,
    joined: joined.length > 0 ? joined : undefined,
    cutOff: cutOff ? undefined : cutOff,
  });
  const heads = headsNamed(db, [rulingKey(record), ...docketsOf(record)]);
  const isKnown = heads.some((head) => head.excerptChecksum === checksum || head.judgmentChecksum === checksum);
  // A copy from format 1 is read again to mark its cut.
  if (isKnown && !cutOff) return "unchanged";
  if (record.bge) storeFirstPage(db, record.bge);
  return place(db, asMerged(withJoinedCases(cleanRuling(record)), checksum), cutOff === false);
}

/** Stores a ruling under other docket numbers, where it may meet a twin. */
export function storeAgain(db: Database, { id }: StoredRuling, ruling: MergedRuling): void {
  statement(db, "DELETE FROM rulings WHERE id = ?").run(id);
  place(db, ruling, false);
}

/** The ruling with the lowest id above this one. */
export function nextRuling(db: Database, id: number): StoredRuling | undefined {
  const head = statement<Head>(db, `${HEADS} WHERE id > ? ORDER BY id LIMIT 1`).get(id);
  return head && load(db, head);
}

/** A withdrawal without a date takes every decision under its docket number. */
export function isWithdrawn(db: Database, record: RulingRecord): boolean {
  const sql = "SELECT 1 FROM withdrawn WHERE key = @key AND (date = '' OR @date IS NULL OR date = @date)";
  return [rulingKey(record), ...docketsOf(record)].some((key) => statement(db, sql).get({ key, date: record.date }));
}

/** Removes the rulings that a withdrawal names, keeps them out from now on, and says how many there were. */
export function withdraw(db: Database, { bge, docket, date }: Withdrawal): number {
  const remember = statement(db, "INSERT OR IGNORE INTO withdrawn VALUES (?, ?)");
  const key = bge ? bgeKey(bge) : null;
  if (key) remember.run(key, "");
  if (docket) remember.run(docket, date ?? "");
  const named = headsNamed(db, [key, docket]).filter(
    (head) => head.key === key || !date || !head.date || head.date === date,
  );
  for (const head of named) {
    // The ruling holds the texts of all its names, and must come back under none.
    if (head.bge) remember.run(head.key, "");
    for (const number of docketsIn(head)) remember.run(number, head.date ?? "");
  }
  removeRulings(
    db,
    named.map(({ key }) => key),
  );
  return named.length;
}

/**
 * Removes a ruling that a source no longer offers, and says how many there were. Unlike a withdrawn one, it may come
 * back. A judgment that has become a BGE stays with it, and so does one that is only no longer listed twice.
 */
export function unlist(db: Database, name: Pick<RulingRecord, "bge" | "docket" | "date">): number {
  const { bge, docket, date } = name;
  const heads = statement<Head>(db, `${HEADS} WHERE key = ? OR docket = ? AND bge IS NULL`).all(
    rulingKey(name),
    docket,
  );
  // The source's date can be wrong, so it only tells apart the decisions under one number.
  const named = bge || heads.length === 1 ? heads : heads.filter((head) => head.date === date);
  removeRulings(
    db,
    named.map(({ key }) => key),
  );
  return named.length;
}

/** The other decisions under their docket numbers are stored anew, since one of them may take over the bare key. */
export function removeRulings(db: Database, keys: readonly string[]): void {
  const heads = keys.flatMap((key) => statement<Head>(db, `${HEADS} WHERE key = ?`).all(key));
  for (const { id } of heads) statement(db, "DELETE FROM rulings WHERE id = ?").run(id);
  for (const head of heads) insert(db, takeOut(db, docketsIn(head)));
}

function headsNamed(db: Database, names: readonly (string | null | undefined)[]): Head[] {
  const named = statement<Head>(db, `${HEADS} WHERE ${isNamed("rulings", "@name")}`);
  const heads = [...new Set(names)].flatMap((name) => (name ? named.all({ name }) : []));
  return [...new Map(heads.map((head) => [head.id, head])).values()].sort((a, b) => a.id - b.id);
}

function docketsIn({ docket, joined }: Head): string[] {
  return docketsOf({ docket, joined: JSON.parse(joined) });
}

function place(db: Database, incoming: MergedRuling, isWhole: boolean): Outcome {
  const namesakes = headsNamed(db, [rulingKey(incoming), ...docketsOf(incoming)]).map((head) => load(db, head));
  const twins = twinsOf(incoming, namesakes);
  // One judgment can be printed as two BGE, and then completes both.
  const apart = incoming.bge === null && twins.every(({ ruling }) => ruling.bge !== null) && twins.length > 1;
  const outcomes = (apart ? twins.map((twin) => [twin]) : [twins]).map((group) =>
    replace(db, group, incoming, isWhole),
  );
  return outcomes.find((outcome) => outcome !== "unchanged") ?? "unchanged";
}

function twinsOf(record: RulingRecord, namesakes: StoredRuling[]): StoredRuling[] {
  const sameBge = namesakes.filter(({ ruling }) => ruling.bge !== null && ruling.bge === record.bge);
  const candidates = namesakes
    .filter(({ ruling }) => ruling.bge === null || record.bge === null)
    // Parallel cases are decided on one day, and a joined one may also have a decision of its own.
    .filter(({ ruling }) => ruling.docket === record.docket || hasSameWording(ruling, record))
    .filter(({ ruling }) => !isOtherDecision(ruling, record));
  const sameDay = candidates.filter(({ ruling }) => ruling.date === record.date);
  const [likeliest] = candidates
    .filter(({ ruling }) => isSameDecision(ruling, record))
    .sort((a, b) => byRank(a.ruling, b.ruling));
  return [...(sameDay.length > 0 || !likeliest ? sameDay : [likeliest]), ...sameBge];
}

function replace(db: Database, twins: StoredRuling[], incoming: MergedRuling, isWhole: boolean): Outcome {
  const stored = twins.length > 0 ? twins.map(({ ruling }) => ruling).reduce(merge) : null;
  // Twins may share a number only with the incoming ruling, and must not be taken to correct each other.
  const dockets = twins.reduceRight(
    (later, { ruling }) => mergeDockets(ruling, later),
    withDockets(docketsOf(incoming)),
  );
  const merged = stored ? { ...mergeCopy(stored, incoming, isWhole), ...dockets } : incoming;
  const { excerptChecksum, judgmentChecksum } = merged;
  if (twins.length === 1 && isDeepStrictEqual({ ...twins[0].ruling, excerptChecksum, judgmentChecksum }, merged)) {
    const sql = "UPDATE rulings SET excerpt_checksum = ?, judgment_checksum = ? WHERE key = ?";
    statement(db, sql).run(excerptChecksum, judgmentChecksum, twins[0].key);
    return "unchanged";
  }
  // By key, since completing one of two BGE has given the other a new id.
  for (const { key } of twins) statement(db, "DELETE FROM rulings WHERE key = ?").run(key);
  insert(db, [...takeOut(db, docketsOf(merged)), merged]);
  return twins.length > 0 ? "replaced" : "added";
}

/** The decisions under one docket number are stored anew together, since each one's key and links depend on the others. */
function takeOut(db: Database, dockets: readonly string[]): MergedRuling[] {
  const heads = headsNamed(db, dockets);
  const rulings = heads.map((head) => load(db, head).ruling);
  for (const { id } of heads) statement(db, "DELETE FROM rulings WHERE id = ?").run(id);
  return rulings.length > 0 ? [...rulings, ...takeOut(db, rulings.flatMap(docketsOf))] : [];
}

/** A bare docket number means the BGE, else the latest decision. The others have their date in their key. */
function byRank(a: RulingRecord, b: RulingRecord): number {
  return Number(a.bge === null) - Number(b.bge === null) || (b.date ?? "").localeCompare(a.date ?? "");
}

function insert(db: Database, namesakes: MergedRuling[]): void {
  const taken = new Set<string | null>();
  for (const ruling of namesakes.sort(byRank)) {
    const { court, bge, docket, date, language, url, regeste, judgmentChecksum, excerptChecksum } = ruling;
    let key = bge === null && taken.has(docket) ? datedKey(ruling) : rulingKey(ruling);
    for (let count = 2; bge === null && taken.has(key); count++) key = datedKey({ docket, date: `${date}, ${count}` });
    for (const name of [key, ...docketsOf(ruling)]) taken.add(name);
    const row = [key, bge, docket, date, language, url, JSON.stringify(regeste), judgmentChecksum, excerptChecksum];
    const id = statement(db, "INSERT INTO rulings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)").run(
      row,
      court,
    ).lastInsertRowid;
    for (const number of ruling.joined) statement(db, "INSERT INTO joined_dockets VALUES (?, ?)").run(id, number);
    storeBreaks(db, id, ruling.breaks);
    const insertPassage = statement(
      db,
      `INSERT INTO passages (ruling, number, published, first_page, last_page, excerpted, provisions, text)
       VALUES (?, ?, ?, ?, ?, ?, '', ?)`,
    );
    for (const { number, text, published, pages, excerpted } of ruling.considerations) {
      const flag = published === null ? null : Number(published);
      insertPassage.run(id, number, flag, pages?.[0] ?? null, pages?.[1] ?? null, Number(excerpted), text);
    }
  }
}

function load(db: Database, { id, key, ...head }: Head): StoredRuling {
  type Row = { number: string; text: string; excerpted: number } & Record<
    "published" | "first" | "last",
    number | null
  >;
  const sql = `SELECT number, text, published, first_page AS first, last_page AS last, excerpted FROM passages
    WHERE ruling = ? ORDER BY id`;
  const considerations = statement<Row>(db, sql)
    .all(id)
    .map(
      ({ number, text, published, first, last, excerpted }): Consideration => ({
        number,
        text,
        published: published === null ? null : published === 1,
        pages: first === null || last === null ? null : [first, last],
        excerpted: excerpted === 1,
      }),
    );
  return {
    id,
    key,
    ruling: {
      ...head,
      joined: JSON.parse(head.joined),
      regeste: JSON.parse(head.regeste),
      considerations,
      breaks: readBreaks(db, id),
    },
  };
}
