// The leading rulings that decide a point of the text and are nowhere cited in it. It needs the whole text, and many
// searches, so it never runs while she types.
import { withoutRulingCitations } from "../../citations/strip";
import { beforeOf } from "../../draft/before";
import { oneLine } from "../../draft/escape";
import type { ParsedDraft } from "../../draft/snapshot";
import { namesOf } from "../../law/ruling-id";
import type { Sentence } from "../../law/types";
import { yearOfRuling } from "../../law/years";
import type { Library } from "../../library/library";
import { citationOf } from "../../library/read/cited";
import type { Passage, Ruling } from "../../library/types";
import type { Group } from "../../messages/checks/kinds";
import { SUPPORT } from "../../messages/checks/support";
import { MAX_QUERY_LENGTH, type Result } from "../../search/types";
import { quoted } from "../../text/quotation-marks";
import type { Language, Locale } from "../../text/types";
import { type Claim, isClaim } from "../claim";
import type { Finding } from "../finding";
import { KINDS } from "../list";
import type { SlowTools } from "../slow";

/** The cosine from which a Regeste is near enough to a sentence to be worth a search. */
const NEAR = 0.4;
const NO_AUTHORITY: readonly Group[] = ["absent", "unrelated"];
const SURE = 0.6;
const RESULTS = 5;
const MOST_SEARCHED = 30;
const MOST_FOUND = 5;

interface Tools extends Pick<SlowTools, "searcher"> {
  locale: Locale | null;
  /** The Regeste's words on an Erwägung, as a hover chooses them. */
  holdingOf(passage: Passage, language: Language, sentence: string): { whole: string; shown: string } | undefined;
}

/** A sentence for which the text gives no ruling that the library bears out. */
export interface OpenPoint {
  sentence: Sentence;
  claim: Claim;
  /** The year of the newest ruling that it cites and the library lacks. An older one adds nothing to that. */
  since: number;
}

export function openPoints(draft: ParsedDraft, library: Library, findings: readonly Finding[]): OpenPoint[] {
  if (library.info().leadingCases === 0) return [];
  const faulted = new Set(
    findings.flatMap(({ code, citation }) => (NO_AUTHORITY.includes(KINDS[code].group) ? [citation] : [])),
  );
  return draft.sentences.flatMap((sentence) => {
    if (sentence.text.length > MAX_QUERY_LENGTH) return [];
    const keys = sentence.citations.flatMap((each) =>
      each.kind === "ruling" && !faulted.has(each) ? each.ruling : [],
    );
    const claim = { text: withoutRulingCitations(sentence.text), before: beforeOf(draft, sentence) };
    if (!isClaim(claim) || keys.some((key) => library.ruling(key))) return [];
    return { sentence, claim, since: Math.max(0, ...keys.map((key) => yearOfRuling(key) ?? 0)) };
  });
}

export async function omittedAuthority(
  draft: ParsedDraft,
  library: Library,
  points: readonly OpenPoint[],
  tools: Tools,
): Promise<Finding[]> {
  const { searcher } = tools;
  const keys = new Set(draft.citations.flatMap((each) => (each.kind === "ruling" ? each.ruling : [])));
  const isCited = (ruling: Ruling): boolean => namesOf(ruling).some((name) => keys.has(name));
  const cited = new Set([...keys].flatMap((key) => library.rulings(key).map(({ id }) => id)));

  const promising: (OpenPoint & { near: Map<number, number>; cosine: number })[] = [];
  const seen = new Set<string>();
  for (const point of points) {
    if (seen.has(point.claim.text)) continue;
    seen.add(point.claim.text);
    const near = await (await searcher()).nearRegesten(point.claim.text, point.claim.before);
    const [ruling, cosine] = [...near].reduce((best, each) => (each[1] > best[1] ? each : best), [0, 0]);
    if (cosine >= NEAR && !cited.has(ruling)) promising.push({ ...point, near, cosine });
  }

  const found: { finding: Finding; ruling: number; probability: number }[] = [];
  promising.sort((a, b) => b.cosine - a.cosine);
  for (const { sentence, claim, since, near } of promising.slice(0, MOST_SEARCHED)) {
    const ready = await searcher();
    const search = await ready.search(claim.text, { before: claim.before, language: draft.languageOf(sentence) });
    const results = await search.rank(undefined, { limit: RESULTS, threshold: ready.defaultThreshold });
    // The text has authority for this point, if in another place.
    if (results.some(({ passage, probability }) => probability >= SURE && isCited(passage.ruling))) continue;
    for (const result of results) {
      const { ruling } = result.passage;
      const isOfItsTime =
        !ruling.date || (Number(ruling.date.slice(0, 4)) > since && ruling.date <= (draft.day ?? ruling.date));
      const isNew = isOfItsTime && !isCited(ruling) && (near.get(ruling.id) ?? 0) >= NEAR;
      const finding = isNew && isLeading(result) ? findingOn(draft, sentence, result, tools) : undefined;
      if (!finding) continue;
      // The same words are said of the time limits of many acts.
      const all = library.considerations(ruling);
      if ((await ready.affinity(claim.text, all, [result.passage], claim.before)).lacksProvisions) continue;
      found.push({ finding, ruling: ruling.id, probability: result.probability });
      break;
    }
  }
  found.sort((a, b) => b.probability - a.probability);
  return found
    .filter(({ ruling }, at) => found.findIndex((other) => other.ruling === ruling) === at)
    .slice(0, MOST_FOUND)
    .map(({ finding }) => finding);
}

function isLeading({ passage, probability, voice = "court", changed, olderThan = [] }: Result): boolean {
  const isGoodLaw = voice === "court" && !changed && olderThan.length === 0;
  return probability >= SURE && passage.bge !== null && passage.published !== false && isGoodLaw;
}

/** Undefined unless the Regeste gives the Erwägung a holding. */
function findingOn(
  draft: ParsedDraft,
  sentence: Sentence,
  { passage }: Result,
  { locale, holdingOf }: Tools,
): Finding | undefined {
  const language = draft.languageOf(sentence);
  const holding = holdingOf(passage, language, sentence.text);
  if (!holding) return undefined;
  const citation = citationOf(passage, language, false);
  const words = quoted(holding.shown, language);
  const message = oneLine(SUPPORT[locale ?? draft.languageOf()].omitted(citation, words));
  const { start, end } = sentence;
  const evidence = [{ citation, text: holding.whole, passage }];
  return { code: "authority-omitted", severity: "info", start, end, message, fixes: [], evidence };
}
