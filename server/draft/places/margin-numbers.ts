// Tells a text's Randziffern from its other numbers: those of the prayers for relief, of headings, lists and exhibits.
import type { DraftFormat, Sentence } from "../../law/types";
import { lastStartingBy } from "../../text/spans";
import type { Span } from "../../text/types";
import { type Numbered, numberedIn } from "./numbered";

/** A Randziffer. It governs the text up to the next one, or up to a heading. */
export interface MarginNumber extends Span {
  /** `27`, or `2.1` in a text that is numbered so. */
  label: string;
}

interface Candidate extends Span {
  levels: number[];
  style: string;
  isHeading: boolean;
}

const HEADING = new RegExp(
  [
    "^(?:#{1,6}|={1,6}) ",
    String.raw`^\\(?:part|chapter|(?:sub){0,2}section|addsec)\b`,
    String.raw`(?<=\n\r?\n)[*_]{0,2}(?:[IVX]{1,4}|[A-H])[.)]\s[^\n]{0,90}[\p{L}\d)?*_]\r?$(?!\n\S)`,
    String.raw`^(?:Beilagen(?:verzeichnis)?|Beweismittelverzeichnis|Bordereau|Annexes|Allegati):?\r?$`,
  ].join("|"),
  "gmu",
);
/** The line before a list that has its own numbers. */
const OWN_LIST =
  /(?:begehren|antr[äa]ge?n?|beilagen\p{L}*|verzeichnis|erkennt|erkannt|beschliesst|conclusions?|bordereau|annexes|prononce|domande|conclusioni|allegati|pronuncia)(?!\p{L})[^\n.]{0,30}(?:\s*\\begin\{enumerate\}.*)?\s*$/iu;
const LONGEST_HEADING = 90;
/** A number may be missing where a paragraph was deleted, or a page could not be read. */
const WIDEST_GAP = 12;
/** Of the running text, for the numbered paragraphs to be more than a list in it. */
const LEAST_SHARE = 0.2;
const OPEN_LISTS = 40;

export class MarginNumbers {
  /** In the order of the text. Empty where it has none. */
  readonly all: MarginNumber[];
  private readonly notes: (Span & { host: number })[];

  /** `given` are the numbers that the text lacks: those that Word counts, or that stand in a page's margin. */
  constructor(text: string, format: DraftFormat, sentences: readonly Sentence[], given: readonly Numbered[] = []) {
    this.notes = sentences
      .flatMap(({ start: host, footnotes }) => footnotes.map((note) => ({ ...note, host })))
      .sort((a, b) => a.start - b.start);
    const numbered = [...given, ...numberedIn(text, format)]
      .filter(({ start }) => !this.noteAt(start))
      .sort((a, b) => a.start - b.start)
      .filter(({ start }, at, all) => start !== all[at - 1]?.start);
    const candidates = numbered.flatMap((each, at) => candidateOf(text, each, numbered[at + 1]?.start ?? text.length));
    const length = sentences.reduce((sum, sentence) => sum + sentence.text.length, 0);
    const styled = given.flatMap(({ start, isHeading }) => (isHeading ? [start] : []));
    const headings = [...styled, ...Array.from(text.matchAll(HEADING), ({ index }) => index)]
      .sort((a, b) => a - b)
      .map((start) => ({ start, end: start }));
    const chosen = choose(text, chainsOf(candidates), headings, length);
    const stops = [...headings, ...chosen].sort((a, b) => a.start - b.start);
    this.all = chosen.map(({ start, levels }) => ({
      start,
      end: stops[lastStartingBy(stops, start) + 1]?.start ?? text.length,
      label: levels.join("."),
    }));
  }

  /** A footnote has the Randziffer of the sentence on which it hangs. */
  at(offset: number): MarginNumber | undefined {
    const place = this.noteAt(offset)?.host ?? offset;
    const last = this.all[lastStartingBy(this.all, place)];
    return last && place < last.end ? last : undefined;
  }

  private noteAt(offset: number): { host: number } | undefined {
    const note = this.notes[lastStartingBy(this.notes, offset)];
    return note && offset < note.end ? note : undefined;
  }
}

function candidateOf(text: string, { start, label, list = "" }: Numbered, limit: number): Candidate[] {
  const [, before, digits, behind] = /^([^\d]{0,5})(\d+(?:\.\d+)*)(\W{0,2})$/.exec(label.trim()) ?? [];
  if (!digits) return [];
  const [paragraph] = /^(?:\S{1,12}\s+)?.*?(?=\n\r?\n|$)/s.exec(text.slice(start, limit)) ?? [""];
  const words = paragraph.replaceAll("\u2060", "").trim();
  const levels = digits.split(".").map(Number);
  const sign = levels.length > 1 ? "." : behind;
  const isHeading = sign === "." && words.length < LONGEST_HEADING && /^.*\p{L}{3}[)?*_]{0,2}$/u.test(words);
  const style = `${list} ${before}${sign}`;
  return [{ start, end: start + paragraph.length, levels, style, isHeading }];
}

/** How far `next` lies behind `last`: 1 for its successor, and Infinity where it does not follow. */
function step({ levels: last }: Candidate, { levels: next }: Candidate): number {
  const level = next.findIndex((number, at) => number !== last[at]);
  const distance = next[level] - (last[level] ?? 0);
  return distance > 0 && next.slice(level + 1).every((number) => number === 1) ? distance : Infinity;
}

/** Each number joins the latest list that it continues. */
function chainsOf(candidates: Candidate[]): Candidate[][] {
  const chains: Candidate[][] = [];
  let open: Candidate[][] = [];
  for (const next of candidates) {
    const continued = (gap: number, isHeading: boolean): Candidate[] | undefined =>
      open.find(
        (chain) =>
          chain[0].style === next.style &&
          chain[0].isHeading === isHeading &&
          step(chain[chain.length - 1], next) <= gap,
      );
    const chain =
      continued(1, next.isHeading) ?? (next.isHeading ? continued(1, false) : continued(WIDEST_GAP, false)) ?? [];
    if (chain.push(next) === 1) chains.push(chain);
    open = [chain, ...open.filter((other) => other !== chain)].slice(0, OPEN_LISTS);
  }
  return chains;
}

/** The list with the most text, and its like before and behind it, since some writers start anew in each part. */
function choose(text: string, chains: Candidate[][], headings: Span[], length: number): Candidate[] {
  const extent = (chain: Candidate[]): Span => ({ start: chain[0].start, end: chain[chain.length - 1].end });
  const weight = (chain: Candidate[]): number => chain.reduce((sum, { start, end }) => sum + end - start, 0);
  const isOwnList = ({ start, end }: Span): boolean =>
    lastStartingBy(headings, start) === lastStartingBy(headings, end - 1) &&
    OWN_LIST.test(text.slice(Math.max(0, start - 120), start));
  const possible = chains
    .filter((chain) => !chain[0].isHeading && (chain.length > 1 || chain[0].style !== " "))
    .filter((chain) => !isOwnList(extent(chain)) || weight(chain) > length / 2 + 2000);
  const rank = (chain: Candidate[]): number => weight(chain) / (chain[0]?.style.startsWith("inner") ? 3 : 1);
  const main = possible.reduce((best, chain) => (rank(chain) > rank(best) ? chain : best), []);
  if (main.length === 0) return [];
  const whole = extent(main);
  let reached = 0;
  const chosen = possible.flatMap((chain) => {
    const { start, end } = extent(chain);
    const isApart = start >= reached && (end <= whole.start || start >= whole.end);
    const isAlike =
      chain[0].style === main[0].style && lastStartingBy(headings, start) > lastStartingBy(headings, reached - 1);
    if (chain !== main && !(isApart && isAlike && chain[0].levels.at(-1) === 1)) return [];
    reached = end;
    return chain;
  });
  return main[0].style.startsWith("margin") || weight(chosen) >= LEAST_SHARE * length ? chosen : [];
}
