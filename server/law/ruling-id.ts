// What names a ruling, and the one key under which it is stored, cited and looked up.

/** OpenCaseLaw's code of a court, such as `bger` or `bs_appellationsgericht`. */
export type Court = string;

/** The Federal Supreme Court, with its BGE and the former Insurance Court. */
export const SUPREME_COURT: Court = "bger";

export interface RulingId {
  court: Court;
  /** `148 I 33`. */
  bge: string | null;
  /** The docket number by which it is cited, as `docketKey` spells it. Another court's has its place in front. */
  docket: string | null;
  /** The docket numbers of the further cases that it decides, sorted. */
  joined: readonly string[];
}

type Dockets = Pick<RulingId, "docket" | "joined">;

const SERIES = "BGE ";

/** `BGE 148 I 33`, else the docket number. */
export function rulingKey({ bge, docket }: Pick<RulingId, "bge" | "docket">): string {
  return bge ? bgeKey(bge) : (docket ?? "");
}

/** The key of a decision whose docket number also names a later one: `4A_1/2020 (2020-03-02)`. */
export function datedKey({ docket, date }: Pick<RulingId, "docket"> & { date: string | null }): string {
  return `${docket} (${date})`;
}

export function bgeKey(bge: string): string {
  return SERIES + bge;
}

export function isBgeKey(key: string): boolean {
  return key.startsWith(SERIES);
}

/** What a key tells of a ruling. */
export function parseRulingKey(key: string): Pick<RulingId, "bge" | "docket"> {
  return isBgeKey(key) ? { bge: key.slice(SERIES.length), docket: null } : { bge: null, docket: key };
}

export function docketsOf({ docket, joined }: Dockets): string[] {
  return docket === null ? [] : [docket, ...joined];
}

/** The first number is the one to cite. */
export function withDockets(numbers: readonly string[]): Dockets {
  const [docket = null, ...joined] = new Set(numbers);
  return { docket, joined: joined.sort() };
}

/** Two tellings of one ruling's numbers add up. A later one that shares none with the earlier corrects it. */
export function mergeDockets(earlier: Dockets, later: Dockets): Dockets {
  const [known, added] = [docketsOf(earlier), docketsOf(later)];
  const isCorrection = added.length > 0 && !added.some((docket) => known.includes(docket));
  return withDockets(isCorrection ? added : [...known, ...added]);
}

/** All keys under which a text may cite a stored ruling. */
export function namesOf(ruling: Dockets & { key: string }): string[] {
  return [...new Set([ruling.key, ...docketsOf(ruling)])];
}
