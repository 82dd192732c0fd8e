import { z } from "zod";
import { UserError } from "../../errors";
import { fetchChecked, type ListedFile, missingBytes } from "../net/checked-file";
import type { Service } from "../net/service";
import { isSelected, kindOf, type Selection } from "../selection";
import type { NamedSource, Plan, Visit } from "../source";
import type { Kind } from "./rows";
import { Table } from "./table";

const DATASET = "datasets/voilaj/swiss-caselaw";
const TREE = `/api/${DATASET}/tree/main/data`;
/** The files of the same names at the dataset's root are stale. */
const FILES: Record<Kind, string> = { bge: "data/bge.parquet", judgments: "data/bger.parquet" };

const tree = z.array(
  z.object({ path: z.string(), size: z.number().optional(), lfs: z.object({ oid: z.string() }).nullish() }),
);

interface State {
  selection: Selection;
  /** The checksum of each file as it was last read, and the years that were taken from it. */
  read: Partial<Record<Kind, string>>;
  upTo: string | null;
}

/** The bulk source of rulings: two Parquet files on Hugging Face, which are replaced daily. */
export const opencaselaw: NamedSource = { address: "https://huggingface.co", pauseMs: 0, plan };

async function plan(visit: Visit): Promise<Plan> {
  const { service, folder, selection, today } = visit;
  const before = visit.state as State | undefined;
  const kinds = (["bge", "judgments"] as const).filter((kind) => selection[kind].length > 0);
  if (kinds.length === 0) throw new UserError("No rulings are chosen. Give years to --years or to --judgments.");
  const stamp = (kind: Kind, file: ListedFile): string => `${file.sha256} ${JSON.stringify(selection[kind])}`;
  const listed = await service.json(TREE, tree);
  const due = kinds
    .map((kind) => ({ kind, file: find(service, listed, kind) }))
    .filter(({ kind, file }) => before?.read[kind] !== stamp(kind, file));
  const read = { ...before?.read };
  const tables = new Map<Kind, Table>();

  return {
    bytes: due.reduce((sum, { file }) => sum + missingBytes(file, folder), 0),
    async download(onProgress) {
      const total = due.reduce((sum, { file }) => sum + file.size, 0);
      let done = 0;
      for (const { kind, file } of due) {
        const listAgain = async (): Promise<ListedFile> => find(service, await service.json(TREE, tree), kind);
        const fetched = await fetchChecked(service, file, listAgain, folder, (have) => onProgress(done + have, total));
        done += file.size;
        tables.set(kind, await Table.open(fetched.place, service.url(file.path), kind, visit));
        read[kind] = stamp(kind, fetched);
      }
    },
    brings(ruling) {
      const kind = kindOf(ruling);
      const isDue = due.some((each) => each.kind === kind) && isSelected(ruling, selection);
      return isDue && (tables.get(kind)?.has(ruling) ?? true);
    },
    *read(onProgress) {
      const all = [...tables.values()];
      const total = all.reduce((sum, { rowCount }) => sum + rowCount, 0);
      let done = 0;
      for (const table of all) yield* table.records(() => onProgress(++done, total));
      const upTo = [before?.upTo ?? "", ...all.map(({ newestDay }) => newestDay)].sort().at(-1) || null;
      const state: State = { selection, read, upTo };
      yield { origin: service.address, source: { name: "opencaselaw", upTo, checked: today, state } };
    },
  };
}

function find(service: Service, listed: z.infer<typeof tree>, kind: Kind): ListedFile {
  const { size, lfs } = listed.find(({ path }) => path === FILES[kind]) ?? {};
  if (!size || !lfs || !/^[\da-f]{64}$/.test(lfs.oid)) {
    throw new UserError(
      `${service.url(TREE)} does not list ${FILES[kind]} with its size and checksum. Try again later, or update Consid.`,
    );
  }
  return { path: `/${DATASET}/resolve/main/${FILES[kind]}`, size, sha256: lfs.oid };
}
