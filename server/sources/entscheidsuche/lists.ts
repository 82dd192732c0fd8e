import { z } from "zod";
import { docketsIn } from "../../law/docket-key";
import type { Service } from "../net/service";
import { bgeIn } from "../rulings/head";
import type { SupremeKind } from "../selection";
import type { RulingName } from "../source";

export const SPIDERS: Record<SupremeKind, string> = { bge: "CH_BGE", judgments: "CH_BGer" };
export const BLOCKLIST = "/docs/Blockliste.json";

/** `CH_BGer_005_5A-459-2025_2025-06-17`: the chamber, the number with dashes for all other signs, and the date. */
const NAME = /^CH_(?:BGE|BGer)_\d+_([\dA-Za-z-]+)(?:_([\dA-Za-z-]+))?$/;
/** What the service writes where it knows no date. */
const NO_DATE = "2021-01-01";
const GONE = "nicht_mehr_da";

const jobs = z.object({
  time: z.string().nullish(),
  dateien: z.record(z.string(), z.object({ status: z.string().nullish(), checksum: z.string().nullish() })),
});
const blocklist = z.union([z.record(z.string(), z.array(z.string())), z.array(z.string())]);

export interface Listed {
  /** Without folder and ending. */
  name: string;
  /** The address of its files, but for the ending. */
  path: string;
  /** Null for a name that is neither a BGE's nor a docket number. */
  ruling: RulingName | null;
  checksum: string;
  /** The service's last run found another text than the one before. */
  isRevised: boolean;
}

/** All documents of a spider, and the day of its last run. The list of that run's changes alone would miss earlier ones. */
export async function listDocuments(
  service: Service,
  spider: string,
): Promise<{ documents: Listed[]; day: string | null }> {
  const { dateien, time } = await service.json(`/docs/Jobs/${spider}/last`, jobs);
  const documents = Object.entries(dateien)
    .filter(([path, { status }]) => path.endsWith(".html") && status !== GONE)
    .map(([path, { status, checksum }]): Listed => {
      const name = nameIn(path);
      const isRevised = status === "update" || status === "anders_wieder_da";
      return { name, path: `/docs/${spider}/${name}`, ruling: rulingNamed(name), checksum: checksum ?? "", isRevised };
    });
  return { documents, day: /^\d{4}-\d\d-\d\d/.exec(time ?? "")?.[0] ?? null };
}

/** The names of the Federal Supreme Court's withdrawn documents. */
export async function listWithdrawn(service: Service): Promise<string[]> {
  const names = Object.values(await service.json(BLOCKLIST, blocklist))
    .flat()
    .map(nameIn);
  return names.filter((name) => Object.values(SPIDERS).some((spider) => name.startsWith(`${spider}_`)));
}

export function rulingNamed(name: string): RulingName | null {
  const [, number = "", day = ""] = NAME.exec(name) ?? [];
  const bge = bgeIn(number.replaceAll("-", " "));
  if (bge) return { bge, docket: null, date: null };
  const [docket] = docketsIn(number.replace(/^(\w+)-(\d+)-(\d+)/, "$1 $2/$3"));
  return docket ? { bge: null, docket, date: /^\d{4}-\d\d-\d\d$/.test(day) && day !== NO_DATE ? day : null } : null;
}

/** The spider of the BGE also holds judgments of the European Court: `CH_BGE_012_20160823-53377-11_2016-08-23`. */
export function isStrasbourg(name: string): boolean {
  return /^CH_BGE_\d+_\d{8}-/.test(name);
}

function nameIn(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.(?:html|json|pdf)$/, "");
}
