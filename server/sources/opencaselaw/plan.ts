import { DAY_MS } from "../../law/today";
import type { ListedFile } from "../net/checked-file";
import { isChosen, type Selection } from "../selection";
import type { Visit } from "../source";
import { type Delta, deltas, listedFiles, wholeFiles } from "./dataset";
import type { Delivered } from "./delivered";
import { type Kind, yearsOf } from "./rows";

/** Deltas hold neither corrections nor withdrawals, so a whole file is read again after so many days. */
const DAYS_BETWEEN_WHOLES = 30;
/** Beyond this, deltas are fetched only if they are smaller than the whole files. A new court can swell one. */
const SMALL_DELTAS = 20_000_000;

export interface State {
  selection: Selection;
  /** The checksum of each whole file as it was last read, and the years that were taken from it. */
  read?: Partial<Record<Kind, string>>;
  /** The day on which it was. */
  readOn?: Partial<Record<Kind, string>>;
  /** The day of the last delta that the library is known to hold. */
  deltasUpTo?: Partial<Record<Kind, string>>;
  delivered?: Partial<Record<Kind, Delivered>>;
  upTo?: string | null;
}

export interface Plan {
  wholes: { kind: Kind; file: ListedFile }[];
  deltas: { kinds: Kind[]; file: Delta }[];
  /** The last delta that a whole file surely holds. The newest may have been published ahead of it. */
  deltaInWholes: string;
  /** The chosen courts and cantons of which no file is listed. */
  unlisted: string[];
}

export function stampOf(kind: Kind, { sha256 }: ListedFile, selection: Selection): string {
  return `${sha256} ${JSON.stringify(yearsOf(kind, selection))}`;
}

/** Which whole files and which deltas bring the library up to date. */
export async function planOf({ service, selection, today, full }: Visit, state: State): Promise<Plan> {
  const { courts: choices = [] } = selection;
  const supreme = (["bge", "judgments"] as const).filter((kind) => selection[kind].length > 0);
  const offered = await listedFiles(service, choices.length > 0 ? undefined : supreme);
  const courts = [...offered.keys()].filter((court) => isChosen(choices, court));
  const kinds = [...supreme, ...courts];
  const files = await wholeFiles(service, kinds, offered);
  const listed = await deltas(service);
  const lacking = (kind: Kind): Delta[] => listed?.filter(({ day }) => day > (state.deltasUpTo?.[kind] ?? "")) ?? [];
  const needsWhole = ({ kind, file }: Plan["wholes"][number]): boolean => {
    const [read = "", readOn] = [state.read?.[kind], state.readOn?.[kind]];
    if (read === stampOf(kind, file, selection)) return false;
    const isRecent = readOn !== undefined && Date.parse(today) - Date.parse(readOn) < DAYS_BETWEEN_WHOLES * DAY_MS;
    const hasSameYears = read.endsWith(` ${JSON.stringify(yearsOf(kind, selection))}`);
    const areHeavy = bytesOf(lacking(kind)) > Math.max(bytesOf(files), SMALL_DELTAS);
    return full || !listed || !isRecent || !hasSameYears || areHeavy;
  };
  const wholes = kinds.map((kind, at) => ({ kind, file: files[at] })).filter(needsWhole);
  const others = kinds.filter((kind) => state.readOn?.[kind] && !wholes.some((whole) => whole.kind === kind));
  return {
    wholes,
    deltas: (listed ?? [])
      .map((file) => ({ file, kinds: others.filter((kind) => lacking(kind).includes(file)) }))
      .filter(({ kinds }) => kinds.length > 0),
    deltaInWholes: listed?.at(-2)?.day ?? "",
    unlisted: choices.filter((choice) => !courts.some((court) => isChosen([choice], court))),
  };
}

function bytesOf(files: ListedFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
