// What OpenCaseLaw's dataset on Hugging Face lists.
import { z } from "zod";
import { UserError } from "../../errors";
import type { ListedFile } from "../net/checked-file";
import { NetworkFault } from "../net/faults";
import type { Service } from "../net/service";
import { codeOf, type Kind } from "./rows";

const DATASET = "datasets/voilaj/swiss-caselaw";
const TREE = `/api/${DATASET}/tree/main/data`;
const SHA_256 = /^[\da-f]{64}$/;

const Tree = z.array(
  z.object({ path: z.string(), size: z.number().optional(), lfs: z.object({ oid: z.string() }).nullish() }),
);
const Manifest = z.object({
  deltas: z.array(
    z.object({
      date: z.string().regex(/^\d{4}-\d\d-\d\d$/),
      parquet: z
        .object({ path: z.string().regex(/^[\w/-]+\.parquet$/), sha256: z.string().regex(SHA_256), bytes: z.number() })
        .nullish(),
    }),
  ),
});

/** The rows of all courts that were new on one day. */
export interface Delta extends ListedFile {
  day: string;
}

/** The files that are listed with their size and checksum, by OpenCaseLaw's code of their court. */
export async function listedFiles(service: Service, wanted?: Kind[]): Promise<Map<string, ListedFile>> {
  const hasAll = (listed: z.infer<typeof Tree>): boolean =>
    wanted?.every((kind) => listed.some(({ path }) => path === fileOf(kind))) ?? false;
  const files = new Map<string, ListedFile>();
  for (const { path, size, lfs } of await service.list(TREE, Tree, hasAll)) {
    const code = /^data\/(\w+)\.parquet$/.exec(path)?.[1];
    if (code && size && lfs && SHA_256.test(lfs.oid)) files.set(code, { path: pathOf(path), size, sha256: lfs.oid });
  }
  return files;
}

/** The whole file of each kind. */
export async function wholeFiles(
  service: Service,
  kinds: Kind[],
  known?: Map<string, ListedFile>,
): Promise<ListedFile[]> {
  const listed = known ?? (await listedFiles(service, kinds));
  return kinds.map((kind) => {
    const file = listed.get(codeOf(kind));
    if (file) return file;
    throw new UserError(
      `${service.url(TREE)} does not list ${fileOf(kind)} with its size and checksum. Try again later, or update Consid.`,
      "source-data",
    );
  });
}

/** The oldest first. Null where their list cannot be had, so that only the whole files can serve. */
export async function deltas(service: Service): Promise<Delta[] | null> {
  try {
    const manifest = await service.json(pathOf("artifacts/manifest.json"), Manifest);
    return manifest.deltas
      .flatMap(({ date, parquet }) =>
        parquet ? { day: date, path: pathOf(parquet.path), size: parquet.bytes, sha256: parquet.sha256 } : [],
      )
      .sort((a, b) => a.day.localeCompare(b.day));
  } catch (error) {
    if (error instanceof NetworkFault && !error.details.ofService) return null;
    throw error;
  }
}

function pathOf(file: string): string {
  return `/${DATASET}/resolve/main/${file}`;
}

/** The files of the same names at the dataset's root are stale. */
function fileOf(kind: Kind): string {
  return `data/${codeOf(kind)}.parquet`;
}
