import { isDeepStrictEqual } from "node:util";
import { UserError } from "../errors";
import type { Library } from "../library/library";
import { NAMED_SOURCES } from "./named";
import { DEFAULT_SELECTION, type Selection, selectionIn, widened } from "./selection";

const BULK = "opencaselaw";
const DAILY = "entscheidsuche";

/** What the user has asked for. */
export interface Wish {
  /** An update without names asks every source that concerns the library. */
  names: string[];
  isUpdate: boolean;
  /** Years and courts beyond those that the library follows already. */
  years: Partial<Selection>;
}

export interface Stop {
  name: string;
  /** The rulings that it is to bring. */
  selection: Selection;
  /** The library has never had all that this source is asked for. */
  isFirst: boolean;
}

/** The sources to ask. */
export function itinerary(wish: Wish, library: Library | null, today: string): Stop[] {
  if (library?.info().sample) {
    throw new UserError(
      `The sample's invented rulings are never mixed with real law. Choose another folder than ${library.folder}.`,
      "library-foreign",
      library.folder,
    );
  }
  const names = wish.isUpdate ? namesToUpdate(wish.names, library) : wish.names;
  if (!names.includes(BULK) && !names.includes(DAILY) && (wish.years.bge || wish.years.judgments))
    throw new UserError(`--years and --judgments choose the rulings of ${BULK} and ${DAILY}. Name one of them.`);
  if (!names.includes(BULK) && wish.years.courts)
    throw new UserError(`--courts chooses the rulings of ${BULK}. Run "consid library add ${BULK} --courts …".`);
  const stored = (name: string): Selection | undefined => selectionIn(library?.sourceState(name));
  const first = (bge: Selection["bge"]): Selection => ({ bge: wish.years.bge ?? bge, judgments: [] });
  const bulk = names.includes(BULK) ? widened(stored(BULK) ?? first(DEFAULT_SELECTION.bge), wish.years) : stored(BULK);
  // To a library made of files, an update brings what is new, and not seventy years one request at a time.
  const unasked = first(wish.isUpdate ? [[Number(today.slice(0, 4)) - 1, null]] : DEFAULT_SELECTION.bge);
  // The daily source follows the bulk one, but not the reverse: a few recent judgments must not cost the file of all.
  const { courts: _, ...daily } = widened(widened(stored(DAILY) ?? bulk ?? unasked, bulk), wish.years);
  if (names.includes(BULK) && bulk?.bge.length === 0 && bulk.judgments.length === 0 && !bulk.courts)
    throw new UserError("No rulings are chosen. Give years to --years or to --judgments, or name --courts.");
  const isFirst = (name: string): boolean =>
    !library?.info().sources.some((source) => source.name === name && source.checked) ||
    (name === BULK && !isDeepStrictEqual(stored(BULK), bulk));
  return Object.keys(NAMED_SOURCES)
    .filter((name) => names.includes(name))
    .map((name) => ({ name, selection: name === DAILY ? daily : (bulk ?? DEFAULT_SELECTION), isFirst: isFirst(name) }));
}

function namesToUpdate(named: string[], library: Library | null): string[] {
  const info = library?.info();
  const known = [...(info?.sources.map(({ name }) => name) ?? []), ...(info?.rulings ? [DAILY] : [])];
  if (known.length === 0)
    throw new UserError(
      `There is nothing to update yet. Begin with "consid library add ${BULK} fedlex".`,
      "library-missing",
    );
  const stranger = named.find((name) => !known.includes(name));
  if (stranger)
    throw new UserError(`The library has nothing from ${stranger} yet. Run "consid library add ${stranger}".`);
  return named.length > 0 ? named : known;
}
