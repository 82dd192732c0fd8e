// What is being typed, read from the text alone. Editors ask at every word, so prose must be turned down at once.
import type { ActTable } from "../../citations/acts/table";
import { readDraft } from "../../draft/read";
import type { Citation, DraftFormat, Provision, RulingCitation } from "../../law/types";

export type Cue = {
  /** What has been typed of the thing to complete. It ends at the cursor. */
  typed: string;
} & (
  | { kind: "consideration"; ruling: RulingCitation }
  /** `Art. 41 O` */
  | { kind: "act"; provision: Provision }
  /** `Art. 33`, `Art. Kündig` and `Art. OR Kündig`. `behind` is set where the act already follows the cursor. */
  | { kind: "article"; marker: Provision["marker"]; behind?: Provision }
  /** `OR 33` */
  | { kind: "number"; provision: Provision }
);

const REACH = 200;
const GAP = "[ \\u00a0\\u202f~]";
const MARKER = "(?<![\\p{L}\\d])(?:[Aa]rtt?\\.|Artikel|[Aa]rticles?|[Aa]rticol[oi]|§)";
const CONSIDERATION = new RegExp(`(?<!\\p{L})(?:E|Erw|consid|cons|c)\\.${GAP}(\\d[\\da-z./]*)?$`, "u");
const ARTICLE = new RegExp(`${MARKER}${GAP}(\\d+[a-z]*|\\p{L}[\\p{L}.'’-]*(?: [\\p{L}\\d'’-]*){0,3})?$`, "u");
const ACT = new RegExp(
  `${MARKER}${GAP}?\\d[^()]{0,80}?(?<=[\\d.]|\\d[a-z]+|${GAP}[a-z]|${GAP}ss)${GAP}(\\p{Lu}\\p{L}*)?$`,
  "u",
);
const NUMBER = new RegExp(`(?<![\\p{L}\\d])\\p{Lu}\\p{L}*[\\p{Lu}.]${GAP}(\\d{1,4}[a-z]*)$`, "u");
/** The noun: `auf diese Art. Der …`, `technischer Art. Die …`, `les règles de l'art. Le …`. */
const NO_MARKER =
  /(?:(?<!\p{L})(?:(?!(?:üb|unt|od|ab|wed|fern|weit|dah|hi)er )\p{L}+er|die|diese|jede|jegliche|alle|eine|keine|andere|solche|gleiche|selbe|derselbe|ihre|seine|welche|neue|besondere)[rn]? Art|(?:règles|état|homme) de l['’]art|d['’]art)\.[^.]*$/iu;

export function mayComplete(text: string, offset: number): boolean {
  const before = lead(text, offset);
  return [CONSIDERATION, ARTICLE, ACT, NUMBER].some((pattern) => pattern.test(before));
}

/** The grammar has the last word: a cue counts only if the text, once completed, would be read as a citation. */
export function cueAt(text: string, offset: number, format: DraftFormat, acts: ActTable): Cue | undefined {
  const before = lead(text, offset);
  const typedFor = (pattern: RegExp): string | undefined => {
    const match = pattern.exec(before);
    return match ? (match[1] ?? "") : undefined;
  };
  const probe = (typed: string, filler: string, rest = ""): Citation | undefined => {
    const head = before.slice(0, before.length - typed.length) + filler;
    const { citations } = readDraft(head + rest, format, acts);
    const cited = citations.find(({ start, end }) => start < head.length && head.length <= end);
    // She has yet to type the act.
    return cited?.kind === "provision" && cited.inferred === "context" ? undefined : cited;
  };

  let typed = typedFor(CONSIDERATION);
  if (typed !== undefined) {
    const ruling = probe(typed, "1");
    // A full stop may as well end the sentence, and the Enter behind it must not pick a part of that Erwägung.
    return ruling?.kind === "ruling" && !typed.endsWith(".") ? { kind: "consideration", typed, ruling } : undefined;
  }
  typed = typedFor(ARTICLE);
  if (typed !== undefined) {
    const isNumber = /^\d/.test(typed);
    if (!isNumber && (NO_MARKER.test(before) || !isAbbreviated(before, typed))) return undefined;
    const rest = /^[\p{L}\d]*(.*)/u.exec(text.slice(offset, offset + REACH))?.[1];
    const whole = probe(typed, "1", rest);
    const marker = before[before.length - typed.length - 2] === "§" ? "§" : "Art.";
    return { kind: "article", typed, marker, behind: whole?.kind === "provision" ? whole.provision : undefined };
  }
  typed = typedFor(ACT);
  if (typed !== undefined) {
    const cited = probe(typed, "OR") ?? probe(typed, "KV/ZH");
    const hasAct = typed === "" && probe("", "", text.slice(offset, offset + REACH)) !== undefined;
    if (cited?.kind === "provision" && !hasAct) return { kind: "act", typed, provision: cited.provision };
  }
  typed = typedFor(NUMBER);
  const cited = typed === undefined ? undefined : probe(typed, "1");
  return typed && cited?.kind === "provision" ? { kind: "number", typed, provision: cited.provision } : undefined;
}

/** `Artikel` and `article` are everyday words too, so only a number behind them is a cue. */
function isAbbreviated(before: string, typed: string): boolean {
  return /[.§]/.test(before[before.length - typed.length - 2]);
}

/** The words before the cursor, as far back as a citation may reach. */
function lead(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - REACH), offset).replace(/\r\n?/g, "\n");
  return (
    before
      .split(/\n\s*\n/)
      .at(-1)
      ?.replace(/\n(?=.)/g, " ")
      .replace(/^\s+/, "") ?? ""
  );
}
