import { createHash } from "node:crypto";
import { version } from "../../../package.json";
import { courtKeys, courtRow, placeOfCourt } from "../../law/courts/keys";
import { docketsIn } from "../../law/docket-key";
import { type Court, SUPREME_COURT } from "../../law/ruling-id";
import { yearOfVolume } from "../../law/years";
import type { RulingRecord } from "../../library/types";
import { LANGUAGES } from "../../text/types";
import { rulingOrReason } from "../attempt";
import { bgeIn } from "../rulings/head";
import { splitOtherRuling } from "../rulings/other-courts";
import { splitRuling } from "../rulings/split";
import { hasYear, type Selection, type SupremeKind, type Years } from "../selection";
import type { Row } from "./parquet";

export const NAME_COLUMNS = ["decision_id", "court", "docket_number", "bge_reference", "decision_date"] as const;
export const COLUMNS = [
  ...NAME_COLUMNS,
  "docket_number_2",
  "language",
  "regeste",
  "abstract_de",
  "abstract_fr",
  "abstract_it",
  "full_text",
  "source_url",
] as const;
export type FullRow = Row<(typeof COLUMNS)[number]>;
/** What one file holds: the BGE, the Federal Supreme Court's other judgments, or another court's rulings. */
export type Kind = SupremeKind | Court;

/** `20201020_78630_12`: the day, and the number of the application. */
const STRASBOURG = /(?:^|_)\d{8}_\d+_\d+/;
/** A judgment's date stands within so many bytes of its start. */
const HEAD_BYTES = 600;
const LONGEST_NUMBER = 200;

/** `twins` is the same for all rows of one ruling. */
export type Identity = { bge: string | null; docket: string | null; twins: string; court?: Court };

const decoder = new TextDecoder();

export function textOf(cell: Uint8Array | null): string {
  return cell ? decoder.decode(cell) : "";
}

/** What OpenCaseLaw calls a kind's court. */
export function codeOf(kind: Kind): string {
  return kind === "judgments" ? SUPREME_COURT : kind;
}

/** Another court's rulings come of all years. */
export function yearsOf(kind: Kind, selection: Selection): Years[] {
  return kind === "bge" || kind === "judgments" ? selection[kind] : [[0, null]];
}

/** Which ruling a row stands for, or the reason for which it is skipped. */
export function identify(row: Row<(typeof NAME_COLUMNS)[number]>, kind: Kind): Identity | string {
  const [id, court, number, reference, date] = NAME_COLUMNS.map((column) => textOf(row[column]));
  const place = placeOfCourt(kind);
  if (place) {
    const [docket] = courtKeys(place, number.slice(0, LONGEST_NUMBER));
    if (court && placeOfCourt(court) !== place) return "a ruling of another court";
    return docket ? { bge: null, docket, twins: `${docket} ${date}`, court: court || kind } : "no docket number";
  }
  if (STRASBOURG.test(id) || STRASBOURG.test(number) || court === "bge_egmr") return "a Strasbourg judgment";
  if (court && !/^bge(?:r|_historical)?$/.test(court)) return "a ruling of another court";
  const names = [number, id.replace(/^bger?_(?:historical_)?/, "")];
  if (kind === "judgments") {
    const [docket] = names.flatMap((name) => docketsIn(name.replace(/[_ ](\d+)$/, "/$1")));
    return docket ? { bge: null, docket, twins: `${docket} ${date}` } : "no docket number of the Court";
  }
  const bge = [reference, ...names].map((name) => bgeIn(name.replace(/[_\s]+/g, " ").trim())).find(Boolean);
  return bge ? { bge, docket: null, twins: bge } : "no BGE reference";
}

/** Decided without splitting the text. As a row's date can be wrong, the years in a judgment's head count too. */
export function mayBeSelected(row: FullRow, { bge }: Identity, years: Years[]): boolean {
  if (bge) return hasYear(years, yearOfVolume(bge));
  const head = `${textOf(row.decision_date)} ${textOf(row.full_text?.subarray(0, HEAD_BYTES) ?? null)}`;
  const named = head.match(/(?<![\d/_])(?:19|20)\d\d(?![\d/])/g);
  return named?.some((year) => hasYear(years, Number(year))) ?? true;
}

/** Another version of Consid may split the same rows better. */
export function fingerprintOf(rows: FullRow[]): string {
  const hashes = rows.map((row) =>
    COLUMNS.reduce((hash, column) => hash.update(row[column] ?? "").update("\0"), createHash("sha256")).digest("hex"),
  );
  return createHash("sha256").update(`${version} ${hashes.sort()}`).digest("base64").slice(0, 22);
}

/** The ruling in a row, or the reason for which it is skipped. */
export function readRow(row: FullRow, { bge, docket, court }: Identity): RulingRecord | string {
  const text = textOf(row.full_text);
  if (!text.trim()) return "no text";
  const language = LANGUAGES.find((each) => each === textOf(row.language));
  if (court) {
    const [own, further] = [[row.docket_number], [row.docket_number_2, row.bge_reference]].map((cells) =>
      cells.flatMap((cell) => courtKeys(placeOfCourt(court) ?? "", textOf(cell).slice(0, LONGEST_NUMBER))),
    );
    // A further number that no court is known to give may be anything, such as that of the court below.
    const dockets = [...own, ...further.filter((key) => courtRow(key, null))];
    const date = /^\d{4}-\d\d-\d\d/.exec(textOf(row.decision_date))?.[0] ?? null;
    const url = /^https?:\/\//.test(textOf(row.source_url)) ? textOf(row.source_url) : null;
    return rulingOrReason(() => splitOtherRuling(text, { court, dockets, date, language, url }));
  }
  return rulingOrReason(() =>
    splitRuling(text, {
      bge,
      docket: docket ? `${docket} ${textOf(row.docket_number)}` : textOf(row.docket_number_2),
      date: textOf(row.decision_date),
      language,
      url: textOf(row.source_url),
      regeste: {
        de: textOf(row.abstract_de) || textOf(row.regeste),
        fr: textOf(row.abstract_fr),
        it: textOf(row.abstract_it),
      },
    }),
  );
}
