import { cantonsWithSign } from "../../law/collections";
import { type Read, Tokens } from "../../text/tokens";
import { type Collected, cantonOf, readCollected } from "../cantonal/number";
import { type ActReference, looksAbbreviated, splitCanton, splitVersion } from "./references";
import type { ActTable } from "./table";

export interface Definition {
  /** The abbreviations that the bracket introduces. */
  names: string[];
  act: ActReference;
  /** Who has written a commentary on it, where a reference to that is what introduces the act. */
  author?: string;
}

const MAX_BRACKET_LENGTH = 200;
const FEDERAL_NUMBER = /^(?:SR|RS) (\d+(?:\.\d+)*)/;
export const HEREINAFTER =
  /^(?:nachfolgend|nachstehend|im Folgenden|fortan|ci-après|in seguito|di seguito) ?:? ?(?:la |le )?/;

export function isCollection(word: string): boolean {
  return word === "SR" || word === "RS" || cantonsWithSign(word).length > 0;
}

/** The bracket behind an act's name: `(UWG; SR 241)`, `[StG; LS 631.1]`, `(ci-après: LPD)`. */
export function readDefinition(tokens: Tokens, index: number, acts: ActTable): Read<Definition> | undefined {
  const open = tokens.at(index);
  if (open.text !== "(" && open.text !== "[") return undefined;
  let close = index + 1;
  for (; tokens.text(close) !== ")" && tokens.text(close) !== "]"; close++) {
    const token = tokens.at(close);
    if (token.kind === "end" || token.text === "(" || token.end - open.end > MAX_BRACKET_LENGTH) return undefined;
  }

  const names: string[] = [];
  let sr: string | undefined;
  let collected: Collected | undefined;
  const content = tokens.source.slice(open.end, tokens.at(close).start).replace(/\s+/g, " ");
  for (const segment of content.split(/[;,]/)) {
    const field = segment.trim().replace(HEREINAFTER, "");
    if (sr || collected) break;
    sr = FEDERAL_NUMBER.exec(field)?.[1];
    collected = readCollected(new Tokens(field), 0)?.value;
    if (!sr && !collected && isName(field)) names.push(field);
  }
  const act = resolve(names, sr, collected, acts);
  return act && { value: { names, act }, next: close + 1 };
}

function isName(field: string): boolean {
  if (/^\p{L}[\p{L}\d./-]{1,24}(?: (?:[\dIV]{1,3}|[A-Z][\p{L}/-]{1,11})){0,2}$/u.test(field)) {
    return looksAbbreviated(field.split(" ")[0]) && !/^(?:BGE|ATF|DTF|AS|RO|RU|BBl|FF) \d/.test(field);
  }
  return false;
}

function resolve(names: string[], sr: string | undefined, collected: Collected | undefined, acts: ActTable) {
  const name = names.at(-1);
  const { stem, canton: named } = splitCanton(name ?? "");
  const known = name === undefined ? undefined : lookUp(name, acts);
  // The end of "OPC-AVS/AI" is no canton.
  if (named && !known) return acts.ofCanton(named).reference(stem, collected?.number);
  if (collected) {
    const canton = cantonOf(collected, name, acts);
    return name && canton ? acts.ofCanton(canton).reference(name, collected.number) : undefined;
  }

  const numbered = sr === undefined ? undefined : acts.withSr(sr);
  // A number that does not fit the abbreviation is a slip of the pen, unless it is unknown and from another field.
  const sameField = known?.acts.find((act) => !sr || act.sr === null || act.sr.slice(0, 2) === sr.slice(0, 2));
  const act =
    numbered && known?.acts.includes(numbered) ? numbered : (sameField ?? (numbered && (known?.acts[0] ?? numbered)));
  const reference = act ? { act: act.name, sr: act.sr } : name && sr ? { act: name, sr } : undefined;
  return reference && act && known?.version && act.sr ? { ...reference, version: known.version } : reference;
}

function lookUp(name: string, table: ActTable) {
  const whole = (text: string) => {
    const tokens = new Tokens(text);
    const found = table.readAbbreviation(tokens, 0);
    return found && tokens.at(found.next).kind === "end" ? found.value : undefined;
  };
  const current = whole(name);
  if (current) return { acts: current, version: undefined };
  const split = splitVersion(name);
  const acts = split && whole(split.rest);
  return acts && { acts, version: split.version };
}
