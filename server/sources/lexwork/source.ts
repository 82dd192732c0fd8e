// The collections of 19 cantons run on LexWork. It publishes no interface: these are the requests of its own pages.

import { z } from "zod";
import { UserError } from "../../errors";
import { COLLECTIONS, officialPage } from "../../law/collections";
import { cantonalSr, jurisdictionOf, numberOf } from "../../law/jurisdiction";
import { DAY_MS } from "../../law/today";
import type { LawRecord } from "../../library/types";
import type { Language } from "../../text/types";
import { NetworkFault } from "../net/faults";
import type { NamedSource, Portion, Visit } from "../source";
import { articlesIn } from "./articles";

const NAME = "lexwork";
/** A guess, as LexWork lists no sizes. */
const USUAL_BYTES = 80_000;
const PAUSE_MS = 250;
const PORTION = 150;
/** Nothing promises that a new version changes the list, so an act is fetched again after so many days. */
const KEPT_DAYS = 30;
/** So many acts in a row fail only where the service does. */
const MOST_FAILURES = 10;

const Index = z.record(
  z.string(),
  z.array(
    z.object({
      systematic_number: z.string(),
      abrogated: z.boolean().nullish(),
      structured_document_id: z.number().nullish(),
    }),
  ),
);
const Version = z.object({ version_dates_str: z.string().nullish(), xhtml_tol: z.string().nullish() }).nullish();
const Detail = z.object({
  text_of_law: z.object({
    title: z.string(),
    abbreviation: z.string().nullish(),
    abrogated: z.boolean().nullish(),
    abrogated_dates_str: z.string().nullish(),
    selected_version: Version,
    current_version: Version,
  }),
});
/** By an act's number and language: the id of the text that was last fetched, and the day on which it was. */
const State = z.record(z.string(), z.record(z.string(), z.tuple([z.number().nullable(), z.string()])));
type State = z.infer<typeof State>;

interface Wanted {
  sr: string;
  language: Language;
  id: number | null;
}

/** A canton's acts in force. Each canton has a host of its own, and a mirror has a folder for each. */
export const lexwork: NamedSource = {
  address: "",
  pauseMs: PAUSE_MS,
  async size(visit) {
    const state = stateOf(visit);
    let count = 0;
    for (const canton of cantonsOf(visit, state)) count += (await wantedOf(visit, canton, state)).length;
    return count * USUAL_BYTES;
  },
  portions,
};

async function* portions(visit: Visit): AsyncGenerator<Portion> {
  const { today } = visit;
  const state = stateOf(visit);
  const wanted: Wanted[] = [];
  let isWhole = true;
  for (const canton of cantonsOf(visit, state)) {
    try {
      wanted.push(...(await wantedOf(visit, canton, state)));
    } catch (fault) {
      if (!(fault instanceof NetworkFault)) throw fault;
      visit.fail(canton, fault);
      isWhole = false;
    }
  }
  visit.requireRoom(wanted.length * USUAL_BYTES);
  const records: LawRecord[] = [];
  const portion = (days: { upTo?: string; checked?: string; unfinished?: true }): Portion => {
    const source = { origin: NAME, source: { name: NAME, state: structuredClone(state), ...days } };
    return { urgency: "other acts", records: [...records.splice(0), source] };
  };
  let failures = 0;
  for (const [done, each] of wanted.entries()) {
    visit.report((done * PAUSE_MS) / 1000, (wanted.length * PAUSE_MS) / 1000);
    try {
      records.push(await fetched(visit, each, state));
      failures = 0;
    } catch (fault) {
      if (!(fault instanceof NetworkFault)) throw fault;
      visit.fail(originOf(each), fault);
      isWhole = false;
      if (fault.details.ofService || ++failures === MOST_FAILURES) break;
    }
    if (records.length === PORTION) yield portion({ unfinished: true });
  }
  // Failures alone must not make a library.
  if (isWhole || records.length > 0) yield portion(isWhole ? { upTo: today, checked: today } : { unfinished: true });
}

function stateOf({ state }: Visit): State {
  return State.safeParse(state).data ?? {};
}

/** Those that she names, else those that the library follows. */
function cantonsOf({ cantons, state: stored }: Visit, state: State): readonly string[] {
  const all = cantons.length > 0 ? cantons : [...new Set(Object.keys(state).map(jurisdictionOf))];
  if (all.length > 0 || stored) return all;
  throw new UserError(`Name the cantons whose acts you want: "consid library add ${NAME} --canton BS,BL".`);
}

/** What is new or due in the canton's main language and in hers, and what the list has ceased to name. */
async function wantedOf(visit: Visit, canton: string, state: State): Promise<Wanted[]> {
  const held = Object.keys(state).filter((sr) => jurisdictionOf(sr) === canton);
  const languages = COLLECTIONS[canton].languages.filter(
    (language, at) => at === 0 || language === visit.language || held.some((sr) => language in state[sr]),
  );
  const wanted: Wanted[] = [];
  for (const language of languages) {
    const url = urlOf(visit, canton, language, "lightweight_index");
    const rows = Object.values(await visit.service.json(url, Index)).flat();
    const listed = new Map(
      rows.filter((row) => !row.abrogated).map((row) => [cantonalSr(canton, row.systematic_number), row]),
    );
    if (listed.size === 0)
      throw new NetworkFault(`${url} lists no act. Try again later, or update Consid.`, "source-data");
    for (const sr of new Set([...listed.keys(), ...held.filter((each) => language in state[each])])) {
      const id = listed.get(sr)?.structured_document_id ?? null;
      const [known, day] = state[sr]?.[language] ?? [];
      const isFresh = day && known === id && Date.parse(visit.today) - Date.parse(day) < KEPT_DAYS * DAY_MS;
      if (visit.full || !isFresh || !listed.has(sr)) wanted.push({ sr, language, id });
    }
  }
  return wanted;
}

/** It notes the act in `state`. */
async function fetched(visit: Visit, wanted: Wanted, state: State): Promise<LawRecord> {
  const { sr, language, id } = wanted;
  const [canton, origin] = [jurisdictionOf(sr), originOf(wanted)];
  const url = urlOf(visit, canton, language, encodeURIComponent(numberOf(sr)));
  const detail = await visit.service.json(url, Detail).catch((fault) => {
    if (!(fault instanceof NetworkFault && fault.details.status === 404)) throw fault;
  });
  const act = detail?.text_of_law;
  const day = act?.abrogated && dayIn(act.abrogated_dates_str);
  if (day) {
    delete state[sr];
    return { origin, repeal: { sr, day } };
  }
  const note = (): void => {
    state[sr] = { ...state[sr], [language]: [id, visit.today] };
  };
  if (!act || act.abrogated) {
    note();
    return { origin, skipped: "the canton gives neither a text nor a day of repeal, so an earlier text stays" };
  }
  let text: ReturnType<typeof articlesIn>;
  try {
    text = articlesIn(act.selected_version?.xhtml_tol ?? "");
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new NetworkFault(`Cannot read ${url}. ${error.message}.`, "source-data");
  }
  note();
  if (text.articles.length === 0) return { origin, skipped: "an act without articles, or one that is only a PDF" };
  const asOf = dayIn(act.selected_version?.version_dates_str ?? act.current_version?.version_dates_str);
  const names = { title: act.title.trim(), abbreviation: act.abbreviation?.trim() ?? "" };
  return {
    origin,
    act: { sr, language, ...names, asOf, url: officialPage(canton, sr, language), ...text },
    inForce: true,
  };
}

function urlOf({ service }: Visit, canton: string, language: Language, name: string): string {
  const site = service.address ? `${service.address}/${canton}/` : COLLECTIONS[canton].site;
  return `${site}api/${language}/texts_of_law/${name}`;
}

/** The first day in `Aktuelle Version in Kraft seit: 01.01.2026 (Beschlussdatum: 27.11.2023)`. */
function dayIn(text: string | null | undefined): string | null {
  const [, day, month, year] = /(\d\d)\.(\d\d)\.(\d{4})/.exec(text ?? "") ?? [];
  return z.iso.date().safeParse(`${year}-${month}-${day}`).data ?? null;
}

function originOf({ sr, language }: Wanted): string {
  return `${sr} (${language})`;
}
