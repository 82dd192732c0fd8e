// Says to which citation each of a draft's quotations belongs.

import type { ParsedDraft } from "../../draft/snapshot";
import type { Citation, ProvisionCitation, RulingCitation } from "../../law/types";
import { INVISIBLE } from "../../text/clean";
import { lastStartingBy } from "../../text/spans";
import type { Span } from "../../text/types";
import { quotedSpans } from "./quote-marks";

/** The span is that of the words between the marks. */
export interface Quotation extends Span {
  /** The other citations around it, from which it may come as well. */
  others: Citation[];
  /** `direct`: the citation follows or introduces it, with no "vgl.". `sole`: and no other source or speaker is near. */
  tie: "sole" | "direct" | "loose";
  /** Footnotes that stand inside it. */
  footnotes: Span[];
}

const PUNCTUATION = /^[\s\ufffc.,;:()[\]–—-]*$/;
const DIRECT = /^[\s\ufffc.,;:()[\]–—-]*(?:(?:so|wörtlich|ainsi|così|Hervorhebung\p{L}* \p{L}+)[\s;:,]+)?$/u;
const LOOSE = /^[\s\ufffc.,;:()[\]–—-]*(?:[\p{L}.]{1,14}[\s,;:]+){0,4}$/u;
const OTHER_VOICE =
  /Vorinstanz|Beschwerde(?:führ|gegn)|Kläger|Beklagte|Partei|Vertrag|Klausel|Schreiben|Botschaft|Lehre|Gutacht|Zeug|[Üü]berse?tz|sinngemäss|recourant|intimé|cantonal|contrat|clause|doctrine|[Mm]essage|expert|trad[u.]|ricorrente|contratto|dottrina|perizia/;
/** What may stand between a citation and the words that it introduces as the Court's own. */
const COURT_SPEAKS =
  /^[\s):]*$|Bundesgericht|h[äi]e?lt|festgeh|heisst|erw[oäa]g|führt|ausgeführt|lautet|Tribunal|ret(?:ient|enu)|consid|jugé|précis|indiqu|\blit\b|stabil|afferm|ril[ei]v|legge/;
/** All that stands between a provision and the words that it introduces as its own. */
const STATUTE_SPEAKS =
  /^[\s),]*(?:(?:der|die|das|welche[rs]?|qui|lequel|che|il quale|ausdrücklich|wörtlich|wie folgt|Folgendes|es|vor|fest|denn auch|expressément|ce qui suit|ainsi|comme suit|que|qu['’]|espressamente|testualmente|quanto segue|così|(?:lautet|bestimmt|besagt|heisst|sieht|hält|statuiert|schreibt|dispose|prévoit|énonce|stipule|a la teneur suivante|est (?:ainsi )?libellé|se lit|recita|prevede|dispone|stabilisce|sancisce|ha il seguente tenore))[\s,]*)+:?[\s>]*$/u;
const REACH = 200;
/** Bounds the work in a text without full stops. */
const MOST_AROUND = 40;

const known = new WeakMap<ParsedDraft, { all: Quotation[]; bySource: Map<Citation, Quotation[]> }>();

/** A quotation may be a ruling's and a provision's at once, until their words tell. */
export function quotationsOf(draft: ParsedDraft, citation: Citation): Quotation[] {
  return attributed(draft).bySource.get(citation) ?? [];
}

/** Whether a citation is part of a ruling's quoted words, which cite the law of their day and are not hers to change. */
export function isQuoted(draft: ParsedDraft, citation: Citation): boolean {
  const { all } = attributed(draft);
  const quotation = all[lastStartingBy(all, citation.start)];
  return quotation !== undefined && quotation.tie !== "loose" && citation.end <= quotation.end;
}

/** The quotation as it reads, with its offsets kept: markup and footnotes take no room. */
export function readingOf({ prose, text }: ParsedDraft, { start, end, footnotes }: Quotation): string {
  let reading = prose
    .slice(start, end)
    .replace(/ /g, (space, at: number) => (/[\s~]/.test(text[start + at]) ? space : INVISIBLE));
  for (const note of footnotes) {
    const [from, to] = [note.start - start, Math.min(note.end, end) - start];
    reading = reading.slice(0, from) + INVISIBLE.repeat(to - from) + reading.slice(to);
  }
  return reading;
}

function attributed(draft: ParsedDraft): NonNullable<ReturnType<typeof known.get>> {
  const found = known.get(draft) ?? { all: [], bySource: new Map<Citation, Quotation[]>() };
  if (known.has(draft)) return found;
  known.set(draft, found);
  const notes = draft.sentences.flatMap((sentence) => sentence.footnotes).sort((a, b) => a.start - b.start);
  for (const quoted of quotedSpans(draft)) {
    const { inner } = quoted;
    const note = notes[lastStartingBy(notes, quoted.start)];
    const isInNote = note !== undefined && quoted.end <= note.end + 1;
    const around = (isInNote ? citationsIn(draft, note, quoted) : citationsAround(draft, quoted)).filter(
      ({ start, end }) => end <= inner.start || start >= inner.end,
    );
    const [source, tie] = sourceOf(draft, quoted, around) ?? (isInNote ? [] : fromBefore(draft, quoted));
    const footnotes = isInNote
      ? []
      : notes.slice(lastStartingBy(notes, inner.start) + 1, lastStartingBy(notes, inner.end - 1) + 1);
    const attribute = (citation: Citation, tie: Quotation["tie"]): Quotation => {
      const quotation = { ...inner, others: around.filter((each) => each !== citation), tie, footnotes };
      if (!found.bySource.get(citation)?.push(quotation)) found.bySource.set(citation, [quotation]);
      return quotation;
    };
    if (source && tie) found.all.push(attribute(source, tie));
    const statute = source && tie !== "loose" ? undefined : statuteOf(draft, quoted, around);
    if (statute) attribute(...statute);
  }
  return found;
}

function citationsIn({ citations }: ParsedDraft, { start, end }: Span, quoted: Span): Citation[] {
  const at = lastStartingBy(citations, quoted.end);
  return citations
    .slice(Math.max(0, at - MOST_AROUND / 2), at + MOST_AROUND / 2)
    .filter((each) => start <= each.start && each.end <= end);
}

/** Those of the sentences that the quotation touches, of one that leads up to it, and of a source that stands alone behind it. */
function citationsAround(draft: ParsedDraft, quoted: Span): Citation[] {
  const { sentences, prose, citations } = draft;
  let first = Math.max(0, lastStartingBy(sentences, quoted.start));
  let last = lastStartingBy(sentences, quoted.end - 1);
  const opensSentence = (at: number): boolean =>
    quoted.start - at < REACH && PUNCTUATION.test(prose.slice(at, quoted.start));
  if (sentences[first - 1]?.text.endsWith(":") && opensSentence(sentences[first].start)) first--;
  const next = citations[lastStartingBy(citations, quoted.end - 1) + 1];
  if (next && next.start - quoted.end < REACH) {
    const [between, own] = [prose.slice(quoted.end, next.start), lastStartingBy(sentences, next.start)];
    const standsAlone = /^[\s.]*[(—–]/.test(between) || Math.abs(sentences[own]?.end - next.end) < 3;
    if (standsAlone && LOOSE.test(between)) last = Math.max(last, own);
  }
  const touched = sentences.slice(first, last + 1);
  return touched.some((sentence) => sentence.citations.length > MOST_AROUND)
    ? citationsIn(draft, { start: quoted.start - REACH, end: quoted.end + REACH }, quoted)
    : touched.flatMap((sentence) => sentence.citations);
}

function sourceOf(
  draft: ParsedDraft,
  quoted: Span,
  around: Citation[],
): [RulingCitation, Quotation["tie"]] | undefined {
  const { prose, sentences } = draft;
  const rulings = around.filter((each) => each.kind === "ruling");
  if (rulings.length === 0) return undefined;
  const lead = prose
    .slice(Math.max(0, quoted.start - REACH), quoted.start)
    .trimEnd()
    .split(/\n\s*\n|\p{Ll}{4}\.\s|\)\.\s/u);
  const [tail] = prose.slice(quoted.end, quoted.end + REACH / 2).split(/\)|\n\s*\n/);
  const isAlone =
    around.every((each) => each.kind === "ruling" && each.ruling === rulings[0].ruling) &&
    !OTHER_VOICE.test(`${lead.at(-1)} ${tail}`);

  // A footnote's text may stand pages away from its mark, which is taken to close the sentence.
  const host = sentences[lastStartingBy(sentences, quoted.end - 1)];
  const note = host?.footnotes.at(-1);
  const isApart = note !== undefined && note.start > Math.max(host.end, quoted.end);
  const later = rulings.filter(({ start }) => start >= quoted.end);
  const behind = later.find(({ start }) => !isApart || start < host.end || start >= note.start);
  if (behind) {
    const isInNote = isApart && behind.start >= note.start;
    const between = isInNote
      ? prose.slice(quoted.end, host.end) + prose.slice(note.start, behind.start)
      : prose.slice(quoted.end, behind.start);
    const tie = !DIRECT.test(between) ? "loose" : isAlone ? "sole" : "direct";
    if (between.length < REACH && LOOSE.test(between)) return [behind, tie];
  }
  const before = rulings.findLast(({ end }) => end <= quoted.start);
  if (!before) return later[0] && [later[0], "loose"];
  const between = prose.slice(before.end, quoted.start);
  if (between.length > REACH / 2 || !/^[^;]*:\s*$/.test(between)) return [before, "loose"];
  return [before, isAlone && COURT_SPEAKS.test(between) ? "sole" : "direct"];
}

/** "… (BGE 148 I 33 E. 6.3). Dort heisst es: «…»" */
function fromBefore({ sentences }: ParsedDraft, quoted: Span): [RulingCitation, "loose"] | [] {
  const previous = sentences[lastStartingBy(sentences, quoted.start) - 1];
  const rulings =
    previous && quoted.start - previous.end < REACH
      ? previous.citations.slice(-MOST_AROUND).filter((each) => each.kind === "ruling")
      : [];
  return rulings.length === 1 ? [rulings[0], "loose"] : [];
}

/** The provision nearest to a quotation: in its sentence, or in the one before if hers cites nothing. */
function statuteOf(
  draft: ParsedDraft,
  quoted: Span,
  around: Citation[],
): [ProvisionCitation, Quotation["tie"]] | undefined {
  const { prose, sentences } = draft;
  const previous = sentences[lastStartingBy(sentences, quoted.start) - 1];
  const isLedUp = around.length === 0 && previous && quoted.start - previous.end < REACH / 2;
  const provisions = (isLedUp ? previous.citations.slice(-MOST_AROUND) : around).filter(
    (each) => each.kind === "provision",
  );
  const before = provisions.findLast(({ end }) => end <= quoted.start);
  const behind = provisions.find(({ start }) => start >= quoted.end);
  const [lead] = prose
    .slice(Math.max(0, quoted.start - REACH), quoted.start)
    .trimEnd()
    .split(/\n\s*\n(?=\S)|\p{Ll}{4}\.\s|\)\.\s/u)
    .slice(-1);
  if (behind && behind.start - quoted.end < REACH && DIRECT.test(prose.slice(quoted.end, behind.start)))
    return [behind, OTHER_VOICE.test(lead) ? "loose" : "direct"];
  if (!before || isLedUp) return (before ?? behind) && [(before ?? behind) as ProvisionCitation, "loose"];
  const between = prose.slice(Math.max(before.end, quoted.start - REACH), quoted.start);
  if (around.length === 1 && STATUTE_SPEAKS.test(between)) return [before, "sole"];
  return [before, between.length < REACH / 2 && !OTHER_VOICE.test(between) ? "direct" : "loose"];
}
