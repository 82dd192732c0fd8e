import { CANTONS } from "../../law/cantons";
import type { Provision } from "../../law/types";

/** The part of a provision that says which act it stands in. */
export type ActReference = Pick<Provision, "act" | "sr" | "version" | "part" | "cantonInferred">;

const CONSTITUTION = /^(?:Cst|Cost|KV|Kantonsverfassung|Verfassung|Constitution|Costituzione)\.?$/;

/** `StG`, `LPA`, `LIPAD`, `Cst`: a word with a capital behind its first letter, or a constitution. */
export function looksAbbreviated(word: string): boolean {
  return /^.+\p{Lu}|^L\p{Ll}{2,3}$/u.test(word) || CONSTITUTION.test(word);
}

export function cantonalAct(name: string, canton: string): ActReference {
  const split = splitVersion(name);
  const stem = split?.rest ?? name;
  const act = `${CONSTITUTION.test(stem) ? "KV" : stem.replace(/\.$/, "")}/${canton}`;
  return split ? { act, sr: null, version: split.version } : { act, sr: null };
}

/** Takes the `a` off `aStGB`, and so on. Look the word up whole first. */
export function splitVersion(word: string): { version: NonNullable<Provision["version"]>; rest: string } | undefined {
  const [prefix, old] = /^(?:(alt|a|v)|rev|neu|n)(?=\p{Lu})/u.exec(word) ?? [];
  return prefix ? { version: old ? "old" : "new", rest: word.slice(prefix.length) } : undefined;
}

/** `StG/ZH`, `LPA-VD` and `KV BE` end in a canton. */
export function splitCanton(name: string): { stem: string; canton?: string } {
  const [, stem, canton] = /^(.+?)[/ -]([A-Z]{2})$/.exec(name) ?? [];
  return CANTONS.has(canton) ? { stem, canton } : { stem: name };
}
