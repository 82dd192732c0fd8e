import type { ActTable } from "../citations/acts/table";
import { findCitations } from "../citations/find";
import { findOwnArticles, findOwnConsiderations } from "../citations/inward";
import { withBackReferences } from "../citations/rulings/back-references";
import { cantonOfKey } from "../law/courts/keys";
import { isFederal, jurisdictionOf } from "../law/jurisdiction";
import type { Citation, Draft } from "../law/types";
import type { Steps } from "../text/steps";
import { scanCitations } from "./citation-pieces";
import { type About, sectionAt } from "./law-text";

/** A ruling or an act has citations, but no sentences of hers: so nothing is searched for it, or inserted into it. */
export function* readLawText(text: string, about: About, hers: ActTable): Steps<Draft> {
  const acts = hers.inCanton(cantonOf(about));
  const isInHead = ({ start }: Citation): boolean => start < (sectionAt(about, start)?.headEnd ?? Infinity);
  const scan = yield* scanCitations(withBreaks(text), acts);
  // In an act a bare article is its own, whatever was cited before.
  const outward =
    about.subject.kind === "act"
      ? scan.citations.filter(isWritten)
      : yield* withBackReferences(scan, [], (citation) => !isInHead(citation));
  const taken = new Uint8Array(text.length);
  for (const { start, end } of outward) taken.fill(1, start, end);
  const inward = inwardCitations(text, about, acts).filter(({ start, end }) => !taken.subarray(start, end).includes(1));
  return { prose: text, citations: [...outward, ...inward].sort((a, b) => a.start - b.start), sentences: [] };
}

export function citationsIn(text: string, acts: ActTable): Citation[] {
  return findCitations(withBreaks(text), acts).filter(isWritten);
}

function isWritten(citation: Citation): boolean {
  return citation.kind !== "provision" || citation.inferred !== "context";
}

/** A cantonal text means its own canton's acts, whichever is hers. */
function cantonOf({ subject }: About): string | undefined {
  if (subject.kind === "ruling") return cantonOfKey(subject.docket ?? "");
  return isFederal(subject.sr) ? undefined : jurisdictionOf(subject.sr);
}

function inwardCitations(text: string, about: About, acts: ActTable): Citation[] {
  if (about.subject.kind === "ruling") return findOwnConsiderations(text, about.subject);
  const act = acts.withSr(about.subject.sr);
  const found = act ? findOwnArticles(withBreaks(text), { act: act.name, sr: act.sr }, about.subject.isOrdinance) : [];
  // In the Schlusstitel a bare number may be its own or the code's.
  return found.filter(
    ({ start, provision }) => provision.marker === (act?.marker ?? "Art.") && !sectionAt(about, start)?.inPart,
  );
}

/** No line of such a text is wrapped, so no citation runs on into the next. */
function withBreaks(text: string): string {
  return text.replaceAll("\n", "\u2029");
}
