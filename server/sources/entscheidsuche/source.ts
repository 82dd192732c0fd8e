import { yearOf } from "../../citations/years";
import type { LawRecord } from "../../library/types";
import { seriesOf } from "../first-pages";
import { isSelected, type Selection } from "../selection";
import type { NamedSource, Plan, RulingName, Visit } from "../source";
import { type Document, fetchDocument, fingerprintOf, isSaved, readDocument } from "./documents";
import { BLOCKLIST, isStrasbourg, type Listed, listDocuments, listWithdrawn, rulingNamed, SPIDERS } from "./lists";

/** A run asks for no more, as each takes a request or two with a pause, and the service is no bulk source. */
export const MOST_DOCUMENTS = 1000;
/** The lists give no sizes. */
const DOCUMENT_BYTES = 60_000;
const CHECKSUM_DIGITS = 8;
const FAILED = "failed";
const POSTPONED = `left for the next update, as a run fetches at most ${MOST_DOCUMENTS} documents`;

interface State {
  selection: Selection;
  /** By name, the checksum that a document had when the library's ruling was last known to agree with it, or `FAILED`. */
  checksums: Record<string, string>;
  upTo: string | null;
}

/** The daily additions, a document at a time, and the list of withdrawn rulings. */
export const entscheidsuche: NamedSource = { address: "https://entscheidsuche.ch", pauseMs: 500, plan };

async function plan(visit: Visit): Promise<Plan> {
  const { service, selection, today } = visit;
  const before = visit.state as State | undefined;
  const withdrawn = new Set(await listWithdrawn(service));
  const lists: Awaited<ReturnType<typeof listDocuments>>[] = [];
  for (const kind of ["bge", "judgments"] as const) {
    if (selection[kind].length > 0) lists.push(await listDocuments(service, SPIDERS[kind]));
  }
  const listed = lists.flatMap(({ documents }) => documents);
  const selected = listed
    .filter((each): each is Document => each.ruling !== null && isSelected(each.ruling, selection))
    .filter(({ name }) => !withdrawn.has(name))
    .sort((a, b) => dayOf(b.ruling).localeCompare(dayOf(a.ruling)));
  let due = dueAmong(selected, before, visit);
  const faults = new Map<Document, string>();

  return {
    bytes: DOCUMENT_BYTES * due.now.filter((document) => !isSaved(document, visit)).length,
    async download(onProgress) {
      // Only now is it known what the bulk source brings.
      due = dueAmong(selected, before, visit);
      for (const [done, document] of due.now.entries()) {
        const fault = isSaved(document, visit) ? undefined : await fetchDocument(document, visit);
        if (fault) faults.set(document, fault);
        onProgress(done + 1, due.now.length);
      }
    },
    *read(onProgress) {
      for (const name of withdrawn) yield* withdrawal(name);
      for (const [done, document] of due.now.entries()) {
        const skipped = faults.get(document);
        yield skipped ? { origin: document.name, skipped } : readDocument(document, visit);
        onProgress(done + 1, due.now.length);
      }
      for (const { name } of due.later) yield { origin: name, skipped: POSTPONED };
      for (const { name, ruling } of listed) {
        if (!ruling && !isStrasbourg(name)) yield { origin: name, skipped: "no BGE reference or docket number" };
      }
      yield* seriesOf(
        listed.flatMap(({ ruling }) => ruling?.bge ?? []),
        service.address,
      );

      const later = new Set(due.later);
      const checksums = { ...before?.checksums };
      for (const document of selected) {
        if (!later.has(document)) checksums[document.name] = faults.has(document) ? FAILED : digitsOf(document);
      }
      // A document that fails twice is the service's own gap, and must not hold the day back for ever.
      const isBehind = due.isCatchingUp || [...faults.keys()].some(({ name }) => before?.checksums[name] !== FAILED);
      const [lastRun = null] = lists.map(({ day }) => (day && day < today ? day : today)).sort();
      const upTo = isBehind ? (before?.upTo ?? null) : lastRun;
      const state: State = { selection, checksums, upTo };
      yield { origin: service.address, source: { name: "entscheidsuche", upTo, checked: today, state } };
    },
  };
}

/** What the library lacks goes first, then what the service has revised since it was last asked. */
function dueAmong(
  selected: Document[],
  before: State | undefined,
  { has, hasRead }: Visit,
): { now: Document[]; later: Document[]; isCatchingUp: boolean } {
  const lacking: Document[] = [];
  const revised: Document[] = [];
  for (const document of selected) {
    if (hasRead(fingerprintOf(document))) continue;
    const known = before?.checksums[document.name];
    if (!has(document.ruling)) lacking.push(document);
    else if (known === undefined ? document.isRevised : known !== digitsOf(document)) revised.push(document);
  }
  const all = [...lacking, ...revised];
  return {
    now: all.slice(0, MOST_DOCUMENTS),
    later: all.slice(MOST_DOCUMENTS),
    isCatchingUp: lacking.length > MOST_DOCUMENTS,
  };
}

function* withdrawal(name: string): Generator<LawRecord> {
  const withdrawn = rulingNamed(name);
  if (withdrawn) yield { origin: `${BLOCKLIST}: ${name}`, withdrawn };
  else if (!isStrasbourg(name)) yield { origin: name, skipped: "withdrawn, but no BGE reference or docket number" };
}

/** The day, or else the year, as far as a name tells it. A BGE ranks as the newest ruling of its year. */
function dayOf(ruling: RulingName): string {
  return ruling.bge ? `${yearOf(ruling)}-99` : (ruling.date ?? `${yearOf(ruling) ?? ""}`);
}

function digitsOf({ checksum }: Listed): string {
  return checksum.slice(0, CHECKSUM_DIGITS);
}
