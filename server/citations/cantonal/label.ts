import type { Read, Tokens } from "../../text/tokens";
import { HEREINAFTER } from "../acts/definitions";
import { looksAbbreviated } from "../acts/references";
import { type Collected, readCollected } from "./number";

/** What stands behind an act's title to say which it is. */
export interface Label {
  /** The last one, if there are several. */
  abbreviation?: string;
  collected?: Collected;
}

const MOST_TOKENS = 40;
const SHORT_TITLE = /^(?:\p{L}+- und |\p{L}+e[sr]? )?[\p{L}\d-]*(?:gesetz|ordnung|reglement|dekret)e?s?(?:[/ ]|$)/iu;
const ABBREVIATION = /^\p{L}[\p{L}\d./-]{1,24}(?: (?:zu[mr] )?[A-Z][\p{L}/-]{1,11}){0,2}$/u;

/**
 * `(GOG, SG 154.100)`, `[Gerichtsorganisationsgesetz], GOG, SG 154.100`, `(Steuergesetz [StG])`. It ends behind a
 * number or a closed bracket. Null where it gives a federal number.
 */
export function readLabel(tokens: Tokens, start: number): Read<Label> | undefined | null {
  let label: Read<Label> | undefined;
  let abbreviation: string | undefined;
  let depth = 0;
  for (let index = start; index < start + MOST_TOKENS && tokens.at(index).kind !== "end"; ) {
    const collected = readCollected(tokens, index);
    if (collected) {
      let { next } = collected;
      for (; depth > 0 && /^[)\]]$/.test(tokens.text(next)); next++) depth--;
      return { value: { abbreviation, collected: collected.value }, next };
    }
    const text = tokens.text(index);
    if (/^(?:SR|RS)$/.test(text)) return null;
    if (/^[,;([)\]]$/.test(text)) {
      index++;
      depth += /[([]/.test(text) ? 1 : /[)\]]/.test(text) ? -1 : 0;
      if (depth < 0) break;
      if (depth === 0 && abbreviation && /[)\]]/.test(text)) label = { value: { abbreviation }, next: index };
      continue;
    }
    const first = index;
    do index++;
    while (index < first + 9 && !endsField(tokens, index));
    const field = tokens.slice(first, index).replace(/\s+/g, " ").replace(HEREINAFTER, "").replace(SHORT_TITLE, "");
    if (field && !(ABBREVIATION.test(field) && looksAbbreviated(field.split(" ")[0]))) break;
    abbreviation = field || abbreviation;
  }
  return label;
}

function endsField(tokens: Tokens, index: number): boolean {
  return /^(?:[,;([)\]]|SR|RS|)$/.test(tokens.text(index)) || readCollected(tokens, index) !== undefined;
}
