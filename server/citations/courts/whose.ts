// Which court a docket number belongs to. It is resolved only where one place remains.
import { CANTONS } from "../../law/cantons";
import { courtNumber, STRASBOURG } from "../../law/courts/keys";
import { COURTS, type CourtRow } from "../../law/courts/table";
import type { Court } from "../../law/ruling-id";
import type { Label } from "./label";

export interface Owner {
  place: string;
  court: Court | null;
}

const SWISS = COURTS.filter(({ code }) => code !== STRASBOURG);
/** These have a year and a number, but so have a date, an amount and a journal's page. */
const FAINT = /^[\d ./]+$|^[A-Z]+ \d+[ /-]\d+$/;

function numbering(rows: readonly CourtRow[], written: string, kind: "numbers" | "telling" = "numbers"): CourtRow[] {
  return rows.filter((row) => row[kind].test(courtNumber(row.place, written)));
}

/** The only place among the rows, or else her own. */
function settled(rows: readonly CourtRow[], home: string | undefined): Owner | undefined {
  const row = rows.every(({ place }) => place === rows[0].place) ? rows[0] : rows.find(({ place }) => place === home);
  return row && { place: row.place, court: row.code };
}

/** For a number with a court's or a canton's name beside it. `home` is her canton. */
export function namedOwner(written: string, label: Label, home: string | undefined): Owner | undefined {
  const { canton, courts } = label;
  const called = SWISS.filter((row) => row.called.test(courts));
  const federal = called.filter(({ place }) => !CANTONS.has(place));
  // "Tribunal administratif fédéral" holds the name of a cantonal court.
  if (federal.length > 0) return settled(numbering(federal, written), undefined);
  if (canton) {
    const inCanton = SWISS.filter(({ place }) => place === canton);
    const local = inCanton.filter((row) => !courts || called.includes(row));
    const [row] = [...numbering(local, written), ...numbering(inCanton, written, "telling")];
    if (row) return { place: canton, court: row.code };
    if (!courts && (!label.hasNoun || /^[\d ./]+$/.test(written))) return undefined;
    // `… des Verwaltungsgerichts Zürich 2019/20` may be a yearbook.
    if (/^\d+\/\d\d$|^[A-Z]+ \d{4} \d+$/.test(written) && !label.hasNoun) return undefined;
    return { place: canton, court: courts ? (local[0]?.code ?? null) : null };
  }
  if (!courts) return undefined;
  const fitting = numbering(called, written);
  if (fitting.length > 0) return settled(fitting, home);
  if (FAINT.test(written)) return undefined;
  const only = called.length > 0 ? settled(called, undefined) : undefined;
  return only ?? tellingOwner(written) ?? (home && label.hasNoun ? { place: home, court: null } : undefined);
}

/** For a number that is like no other court's. */
export function tellingOwner(written: string): Owner | undefined {
  const rows = numbering(SWISS, written, "telling");
  // Zurich pads its numbers with zeros to five digits, which no other court's reach.
  const padded = rows.filter(({ place }) => place === "ZH");
  return settled(padded.length > 0 ? padded : rows, undefined);
}

/** For a bare number that is cited as a decision, with its date or an Erwägung. */
export function likelyOwner(written: string, home: string | undefined): Owner | undefined {
  const rows = numbering(SWISS, written);
  return settled(FAINT.test(written) ? rows.filter(({ place }) => place === home) : rows, home);
}

/** For the next number of a list. A list seldom changes its court without saying so, but its number may. */
export function listedOwner(written: string, before: Owner, isAlike: boolean): Owner | undefined {
  const local = SWISS.filter(({ place }) => place === before.place);
  if (before.court === null && isAlike) return before;
  const rows = numbering(local, written);
  const row = rows.find(({ code }) => code === before.court) ?? rows[0];
  return row ? { place: row.place, court: row.code } : isAlike && !tellingOwner(written) ? before : undefined;
}
