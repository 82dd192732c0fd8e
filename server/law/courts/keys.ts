// The key of another court's ruling: `BS SB.2025.48`, `BVGer F-3740/2026`, `BVGE 2017 VI/7`, `EGMR 7334/13`.
import type { Language } from "../../text/types";
import { CANTONS } from "../cantons";
import type { Court } from "../ruling-id";
import { COURTS, type CourtRow } from "./table";

export const STRASBOURG: Court = "egmr";

/** The official series, each with the place of its court. */
const SERIES: Readonly<Record<string, string>> = { BVGE: "BVGer", TPF: "BStGer" };
const PLACES: ReadonlySet<string> = new Set(COURTS.map(({ place }) => place));
/** These cantons' courts write a year in full, and those who cite them often do not. The others' write two digits. */
const FULL_YEAR: ReadonlySet<string> = new Set(["BE", "FR", "GR", "JU", "SZ", "ZG"]);
/** OpenCaseLaw's codes for a canton's portal, which holds the rulings of several courts. */
const PORTAL = /_(?:gerichte|findinfo|omni|publikationen|weitere)$/;

const SUPREME_NAME: Readonly<Record<Language, string>> = {
  de: "Bundesgericht",
  fr: "Tribunal fédéral",
  it: "Tribunale federale",
};
const SOME_COURT: Readonly<Record<Language, string>> = { de: "Gericht", fr: "Tribunal", it: "Tribunale" };
const ALL_COURTS: typeof SOME_COURT = { de: "Gerichte", fr: "Tribunaux", it: "Tribunali" };

export interface CourtKey {
  /** A canton's two letters, or `BVGer`, `BStGer`, `BPatGer`, `EGMR`. */
  place: string;
  /** The docket number, or the reference in a series. */
  number: string;
  series?: string;
}

/** Undefined for a key of the Federal Supreme Court. */
export function parseCourtKey(key: string): CourtKey | undefined {
  const space = key.indexOf(" ");
  const [first, number] = [key.slice(0, Math.max(space, 0)), key.slice(space + 1).replace(/ \(.*/, "")];
  if (Object.hasOwn(SERIES, first)) return { place: SERIES[first], number, series: first };
  return PLACES.has(first) ? { place: first, number } : undefined;
}

export function isSupremeKey(key: string): boolean {
  return parseCourtKey(key) === undefined;
}

export function cantonOfKey(key: string): string | undefined {
  const place = parseCourtKey(key)?.place;
  return place && CANTONS.has(place) ? place : undefined;
}

/** Undefined for the Federal Supreme Court, and for a code that is no Swiss court's. */
export function placeOfCourt(court: Court): string | undefined {
  const canton = /^([a-z]{2})_[a-z_]+$/.exec(court)?.[1].toUpperCase();
  if (canton) return CANTONS.has(canton) ? canton : undefined;
  return court === STRASBOURG ? undefined : COURTS.find(({ code }) => code === court)?.place;
}

/** The one spelling of a docket number at a place. */
export function courtNumber(place: string, written: string): string {
  const number = written
    .replace(/\s+/g, " ")
    .replace(/ ?\/ ?/g, "/")
    .trim();
  if (place === "BVGer") return number.replace(/^([A-F])[- ]*0*/, "$1-");
  if (place === "BPatGer") return number.replace(/^([OS]\d{4})[_ ]?/, "$1_");
  // Zurich adds the court's letter, the kind of decision and a clerk's initials: `LF110048-O/U`.
  if (place === "ZH" && /^[A-Z]{2} ?\d{6}/.test(number)) return number.replace(" ", "").slice(0, 8);
  const spaced = /^((?:OG )?[A-Z\d]{1,4})[ .]((?:19|20)?\d\d)[ .](\d+)$/.exec(number);
  if (spaced && (FULL_YEAR.has(place) || !number.includes("."))) {
    const [, division, year, count] = spaced;
    const full = year.length === 4 ? year : `${year < "60" ? 20 : 19}${year}`;
    return `${division} ${FULL_YEAR.has(place) ? full : year.slice(-2)} ${count}`;
  }
  return number.replace(/^([A-Z][A-Z\d]{0,5})[.: -]{1,2}(\d{4})[. ]{1,2}(\d+)(?:-[A-Z]+\d?)?$/, "$1.$2.$3");
}

/** The keys for a source's field, which may name joined cases: `S2024_005, S2024_006`. */
export function courtKeys(place: string, field: string): string[] {
  return field
    .split(/\s*[,;+&]\s*|\s(?:und|et)\s/)
    .map((written) => written.trim().replace(new RegExp(`^${place} (?=\\S*[A-Z]|\\d+ )`), ""))
    .filter((written) => /\d/.test(written))
    .map((written) =>
      SERIES[written.split(" ")[0]] === place
        ? written
        : `${place} ${courtNumber(place, written.replace(/ \(.*/, ""))}`,
    );
}

/** The table's line for a ruling. Where a source or a text has told its `court`, no line of another court is taken. */
export function courtRow(key: string, court?: Court | null): CourtRow | undefined {
  const parsed = parseCourtKey(key);
  if (!parsed) return undefined;
  const local = COURTS.filter(({ place }) => place === parsed.place);
  if (!CANTONS.has(parsed.place)) return local[0];
  const rows = local.filter(({ code }) => !court || code === court || PORTAL.test(court) || PORTAL.test(code));
  const own = local.filter(({ code }) => code === court && !PORTAL.test(code));
  return rows.find(({ numbers }) => numbers.test(parsed.number)) ?? own[0];
}

/** `Bundesgericht`, `Appellationsgericht Basel-Stadt`. A cantonal court has its name in its own language only. */
export function courtName(key: string, court: Court | null | undefined, language: Language): string {
  const place = parseCourtKey(key)?.place;
  if (!place) return SUPREME_NAME[language];
  const row = court === null && CANTONS.has(place) ? undefined : courtRow(key, court);
  if (row) return row.name[language];
  return court ? nameOfCourt(court, language, SOME_COURT) : `${SOME_COURT[language]} ${place}`;
}

/** For a code alone, which may stand for all courts of a canton: `Gerichte AG`. */
export function nameOfCourt(court: Court, language: Language, unknown = ALL_COURTS): string {
  const place = placeOfCourt(court);
  if (!place) return SUPREME_NAME[language];
  const row = PORTAL.test(court) ? undefined : COURTS.find(({ code }) => code === court);
  if (row) return row.name[language];
  const words = PORTAL.test(court) ? [] : court.split("_").slice(1);
  return `${words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ") || unknown[language]} ${place}`;
}

/** Whether one ruling can give up another's practice: a court its own, and the Federal Supreme Court any. */
export function speaksFor(later: string, earlier: string): boolean {
  const [own, other] = [later, earlier].map((key) => courtRow(key)?.name.de ?? key);
  return isSupremeKey(later) || own === other;
}
