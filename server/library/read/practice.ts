// Which later rulings give up a ruling's practice. It is read from the stored texts when first asked for.

import { ANNOUNCES, CUES, RULE_CUES } from "../../citations/rulings/change-phrases";
import { type StatedChange, statedChanges } from "../../citations/rulings/changes";
import { speaksFor } from "../../law/courts/keys";
import { shareConsideration } from "../../law/numbering";
import { namesOf } from "../../law/ruling-id";
import { finish, mapInSteps, type Steps, shared } from "../../text/steps";
import { LANGUAGES } from "../../text/types";
import { termsOf } from "../index/terms";
import type { Library } from "../library";
import { IS_SUPREME } from "../named";
import type { Passage, PracticeChange, Ruling } from "../types";
import { announcedChanges } from "./announced";
import { passagesOfRuling } from "./evidence";

const REGESTE_CUES = [
  ..."Änderung Praxisänderung Rechtsprechungsänderung Aufgabe changement modification revirement abandon cambiamento modifica".split(
    " ",
  ),
  ...CUES,
];
const NAMES_RULING = /\d [IV]+[ab]? \d|\d\/\d\d/;
/** In words. */
const RULE_REACH = 12;
const MOST_REMEMBERED = 5000;

/** The changes that concern a ruling, which need not be in the library: stated ones first, then leading cases, then the oldest. */
export function practiceChanges(library: Library, key: string): PracticeChange[] {
  return finish(changesInSteps(library, key));
}

export function* changesInSteps(library: Library, key: string): Steps<PracticeChange[]> {
  const known = library.derived("practice changes", () => new Map<string, PracticeChange[]>());
  let changes = known.get(key);
  if (!changes) {
    if (known.size >= MOST_REMEMBERED) known.clear();
    changes = yield* lookUp(library, key);
    known.set(key, changes);
  }
  return changes;
}

/** What every look-up needs, and what takes the first one so long. */
export function signsOfChange(library: Library): ReturnType<typeof collectSigns> {
  return library.derived("practice signs", () => shared(() => collectSigns(library)))();
}

/** Whether a change concerns an Erwägung: `maybe` where only one side names one. */
export function concerns({ numbers }: PracticeChange, number: string | undefined): "yes" | "maybe" | "no" {
  if (!number || numbers.length === 0) return !number && numbers.length === 0 ? "yes" : "maybe";
  return numbers.some((each) => shareConsideration(each, number)) ? "yes" : "no";
}

/** The later ruling that a reader of a passage must know of. It is `sure` where the Court names this very Erwägung. */
export function changeOf(library: Library, { ruling, number }: Passage): { later: string; sure: boolean } | undefined {
  const changes = practiceChanges(library, ruling.key).filter(
    (change) => isSure(change, number) || (concerns(change, number) !== "no" && !isCitedSince(library, change, number)),
  );
  const sure = changes.find((change) => isSure(change, number));
  const change = sure ?? changes[0];
  return change && { later: change.later.key, sure: sure !== undefined };
}

export function isSure(change: PracticeChange, number: string | undefined): boolean {
  return change.kind === "stated" && concerns(change, number) === "yes";
}

/** Whether rulings have gone on citing an Erwägung since a change, which then leaves some of it standing. */
export function isCitedSince(library: Library, { old, later }: PracticeChange, number: string): boolean {
  const sql = `SELECT count(*) FROM (SELECT DISTINCT ruling FROM citations CROSS JOIN passages ON passages.id = passage
               CROSS JOIN rulings ON rulings.id = ruling WHERE target = ? AND citations.number = ? AND rulings.date > ?
               AND ${IS_SUPREME} LIMIT 2)`;
  return library.prepared<number>(sql).pluck().get(old, number, later.date) === 2;
}

/** A ruling's names, and the Erwägungen that cite it and have a word of change or stand in a ruling that announces one. */
export function* passagesOnChange(library: Library, key: string): Steps<{ names: string[]; passages: number[] }> {
  const { names, passages } = citationsOf(library, key);
  const { cued, announcing } = yield* signsOfChange(library);
  return { names, passages: passages.filter((id) => cued.has(id) || announcing.has(id)) };
}

/** The Erwägungen that may tell of the end of a rule with a name. */
export function passagesEndingRules(library: Library): Passage[] {
  return library.derived("practice rules", () =>
    matching(library, "passage_terms", RULE_CUES, RULE_REACH).flatMap((id) => library.passage(id) ?? []),
  );
}

function citationsOf(library: Library, key: string): { names: string[]; passages: number[] } {
  const ruling = library.ruling(key);
  const names = [...new Set([key, ...(ruling ? namesOf(ruling) : [])])];
  const citing = library.prepared<number>("SELECT DISTINCT passage FROM citations WHERE target = ?").pluck();
  return { names, passages: [...new Set(names.flatMap((name) => citing.all(name)))] };
}

function* lookUp(library: Library, key: string): Steps<PracticeChange[]> {
  const ruling = library.ruling(key);
  const { names, passages } = citationsOf(library, key);
  const signs = yield* signsOfChange(library);
  const isAbout = ({ old, later }: PracticeChange): boolean =>
    names.includes(old) && later.id !== ruling?.id && speaksFor(later.key, old);
  const inReasons = yield* mapInSteps(
    passages.filter((id) => signs.cued.has(id)),
    (id) => changesInPassage(library, id),
  );
  const stated = [...inReasons.flat(), ...signs.stated].filter(isAbout);
  const announcing = [...new Set(passages.flatMap((id) => signs.announcing.get(id) ?? []))].filter(({ id }) =>
    stated.every(({ later }) => later.id !== id),
  );
  const announced = yield* mapInSteps(announcing, (later) =>
    library.derived(`practice announced ${later.id}`, () => announcedChanges(library, later)),
  );

  // The Erwägungen that a ruling names in one place hold for its other words on the same change.
  const named = (later: Ruling): string[] => stated.flatMap((each) => (each.later.id === later.id ? each.numbers : []));
  const rank = ({ kind, later, passage }: PracticeChange): string =>
    `${+(kind !== "stated")} ${+!later.bge} ${later.date} ${+!passage}`;
  return [...stated, ...announced.flat().filter(isAbout)]
    .map((each) => ({ ...each, numbers: [...new Set(each.numbers.length > 0 ? each.numbers : named(each.later))] }))
    .sort((a, b) => rank(a).localeCompare(rank(b)));
}

function changesInPassage(library: Library, id: number): PracticeChange[] {
  // One passage cites many rulings. Few have a change, so little is kept.
  const known = library.derived("practice passages", () => new Map<number, PracticeChange[]>());
  if (!known.has(id)) {
    const passage = library.passage(id);
    const stated = passage ? statedChanges(passage.text, "reasons") : [];
    known.set(id, passage ? stated.flatMap((each) => recorded(each, passage.text, passage.ruling, passage)) : []);
  }
  return known.get(id) ?? [];
}

/**
 * The changes that Regesten state, the rulings that announce one, by the ids of their passages, and the passages with
 * a word of change.
 */
function* collectSigns(
  library: Library,
): Steps<{ stated: PracticeChange[]; announcing: Map<number, Ruling>; cued: Set<number> }> {
  const inReasons = yield* mapInSteps(CUES, (cue) => matching(library, "passage_terms", [cue]));
  const sql = `SELECT rulings.key, text FROM json_each(?) AS cued CROSS JOIN glosses ON glosses.id = cued.value
               CROSS JOIN rulings ON rulings.id = ruling WHERE kind != 'citing'`;
  const cued = JSON.stringify(matching(library, "gloss_terms", REGESTE_CUES));
  yield;
  const glosses = library.prepared<{ key: string; text: string }>(sql).all(cued);
  yield;
  const rulingsWith = (test: (text: string) => boolean): Ruling[] =>
    [...new Set(glosses.flatMap(({ key, text }) => (test(text) ? key : [])))].flatMap(
      (key) => library.ruling(key) ?? [],
    );
  const lines = rulingsWith((text) => NAMES_RULING.test(text)).flatMap((later) =>
    LANGUAGES.flatMap((language) =>
      (later.regeste[language] ?? "").split("\n").map((line) => ({ later, language, line })),
    ),
  );
  const stated = yield* mapInSteps(lines, ({ later, language, line }) =>
    statedChanges(line, "regeste").flatMap((each) => recorded(each, line, later, null, language)),
  );
  const announcing = yield* mapInSteps(
    rulingsWith((text) => ANNOUNCES.test(text)),
    (ruling) => passagesOfRuling(library, ruling.id).map((id): [number, Ruling] => [id, ruling]),
  );
  return { stated: stated.flat(), announcing: new Map(announcing.flat()), cued: new Set(inReasons.flat()) };
}

function recorded(
  { start, end, old, others }: StatedChange,
  text: string,
  later: Ruling,
  passage: Passage | null,
  language = later.language,
): PracticeChange[] {
  return [...new Set(old.map(({ ruling }) => ruling))].map((key) => {
    const own = old.flatMap(({ ruling, consideration }) => (ruling === key && consideration) || []);
    return { kind: "stated", old: key, numbers: own, later, passage, text: text.slice(start, end), language, others };
  });
}

function matching(
  library: Library,
  index: "passage_terms" | "gloss_terms",
  cues: readonly string[],
  reach = 1,
): number[] {
  const query = cues
    .map(
      (cue) =>
        `NEAR(${termsOf(cue)
          .map((term) => `"${term}"`)
          .join(" ")}, ${reach})`,
    )
    .join(" OR ");
  return library.prepared<number>(`SELECT rowid FROM ${index} WHERE ${index} MATCH ?`).pluck().all(query);
}
