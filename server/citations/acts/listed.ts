// All federal acts that have an abbreviation, for the texts that cite one which is neither usual nor in the library.

import ROWS from "../../law/federal-acts.json";
import { Phrases } from "../../text/phrases";
import type { Read, Tokens } from "../../text/tokens";
import { LANGUAGES } from "../../text/types";
import { subjectPattern } from "./namesakes";
import type { Act } from "./table";
import { Titles } from "./titles";

/**
 * A row of the list. `sr` is empty where a later act has taken the number. A subject is given for an abbreviation that
 * mostly means something else, `-` if the title has no telling word.
 */
type Row = [sr: string, de: string, fr: string, it: string, adopted: string, ...subjectsAndTitles: string[]];

const KIND_OF_ACT = /gesetz|ordnung|übereinkommen|^loi$|^legge$/i;
const FIRST_SUBJECT = 5;
const FIRST_TITLE = FIRST_SUBJECT + LANGUAGES.length;

/** It enters a row only when a text asks for it, so that the list costs the start next to nothing. */
class ListedActs {
  private readonly rows = ROWS.map((row) => row.split("|") as Row);
  private readonly bySr = new Map<string, Row>();
  private readonly byName = new Map<string, Row>();
  private readonly waiting = new Map<string, [abbreviation: string, row: Row][]>();
  private readonly byAbbreviation = new Phrases<Act[]>();
  private readonly acts = new Map<Row, Act>();
  private titles: Titles<Row> | undefined;

  constructor() {
    for (const row of this.rows) {
      if (row[0]) this.bySr.set(row[0], row);
      this.byName.set(nameOf(row), row);
      for (const abbreviation of new Set(row.slice(1, 4))) {
        const first = /^[A-Za-zÀ-ɏ]+/.exec(abbreviation)?.[0];
        if (first && !this.waiting.get(first)?.push([abbreviation, row]))
          this.waiting.set(first, [[abbreviation, row]]);
      }
    }
  }

  withSr(sr: string): Act | undefined {
    const row = this.bySr.get(sr);
    return row && this.actOf(row);
  }

  named(name: string): Act | undefined {
    const row = this.byName.get(name);
    return row && this.actOf(row);
  }

  readAbbreviation(tokens: Tokens, index: number, first = tokens.text(index)): Read<Act[]> | undefined {
    for (const [abbreviation, row] of this.waiting.get(first)?.splice(0) ?? [])
      this.byAbbreviation.add(abbreviation, []).push(this.actOf(row));
    return this.byAbbreviation.read(tokens, index, first);
  }

  readTitle(tokens: Tokens, index: number): Read<Act> | undefined {
    if (![0, 1, 2].some((ahead) => KIND_OF_ACT.test(tokens.text(index + ahead)))) return undefined;
    if (!this.titles) {
      this.titles = new Titles();
      for (const row of this.rows) for (const title of row.slice(FIRST_TITLE)) this.titles.add(title, row);
    }
    const title = this.titles.read(tokens, index);
    return title && { value: this.actOf(title.value), next: title.next };
  }

  private actOf(row: Row): Act {
    const known = this.acts.get(row);
    if (known) return known;
    const [sr, , , , adopted] = row;
    const act: Act = {
      name: nameOf(row),
      sr: sr || null,
      abbreviations: {},
      usual: false,
      adopted: adopted || undefined,
    };
    for (const [at, language] of LANGUAGES.entries()) {
      const [abbreviation, subject] = [row[1 + at], row[FIRST_SUBJECT + at]];
      if (abbreviation) act.abbreviations[language] = abbreviation;
      if (subject && !act.subjects?.has(abbreviation)) {
        const pattern = subjectPattern(sr || "-", subject === "-" ? undefined : subject);
        act.subjects = (act.subjects ?? new Map()).set(abbreviation, pattern);
      }
    }
    this.acts.set(row, act);
    return act;
  }
}

function nameOf([, de, fr, it]: Row): string {
  return de || fr || it;
}

let listed: ListedActs | undefined;

export function listedActs(): ListedActs {
  listed ??= new ListedActs();
  return listed;
}
