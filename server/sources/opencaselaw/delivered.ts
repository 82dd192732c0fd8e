// A ruling that OpenCaseLaw withdraws just vanishes from its file. So the library remembers what came from there.
import { DAY_MS } from "../../law/today";
import type { RulingName } from "../source";
import type { Kind } from "./rows";

/** A whole file may lag behind a delta by so many days. */
const LAG_DAYS = 3;
/** A file that has lost more than both of these is broken, and withdraws nothing. */
const MOST_WITHDRAWN = { rulings: 50, share: 0.05 };

/** By the `twins` name of each ruling, the day on which a delta brought it, or nothing if a whole file did. */
export type Delivered = Record<string, string>;

/** Forgets the names that a whole file no longer holds, and gives those of withdrawn rulings. Null if they are too many to believe. */
export function takeVanished(
  delivered: Delivered,
  present: Iterable<string>,
  kind: Kind,
  today: string,
): string[] | null {
  const settled = new Date(Date.parse(today) - LAG_DAYS * DAY_MS).toISOString().slice(0, 10);
  const now = new Set(present);
  const missing = Object.keys(delivered).filter((name) => !now.has(name) && delivered[name] <= settled);
  // A judgment whose date was corrected comes under a new name.
  const newDockets = new Set([...now].filter((name) => !(name in delivered)).map((name) => nameOf(name, kind).docket));
  const gone = missing.filter((name) => kind === "bge" || !newDockets.has(nameOf(name, kind).docket));
  const most = Math.max(MOST_WITHDRAWN.rulings, MOST_WITHDRAWN.share * Object.keys(delivered).length);
  if (gone.length > most) return null;
  for (const name of missing) delete delivered[name];
  return gone;
}

export function nameOf(twins: string, kind: Kind): RulingName {
  if (kind === "bge") return { bge: twins, docket: null, date: null };
  const [, docket, date] = (kind === "judgments" ? /^(.*?\/\d+) ?(.*)$/ : /^(.*) (\S*)$/).exec(twins) ?? [];
  return { bge: null, docket: docket ?? twins, date: date || null };
}
