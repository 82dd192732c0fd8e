import { setImmediate } from "node:timers/promises";
import { findCitations } from "../../citations/find";
import { formatProvision } from "../../citations/format";
import { ACT_ROWS } from "../../law/act-names";
import { isFederal } from "../../law/jurisdiction";
import type { Provision } from "../../law/types";
import { actTitles, type Contents, contentsOf, type Entry, entryKey } from "../../library/read/browse";
import { titlesOf } from "../../search/expansion";
import { Tokens } from "../../text/tokens";
import { LANGUAGES } from "../../text/types";
import { SEPARATOR } from "../card";
import type { Context } from "../context";
import { provisionOf } from "../reading/act-text";
import { folded, MOST_PROPOSALS, type Proposal, wordsOf } from "./proposal";

type Marker = Provision["marker"];

/** Where nothing names an act, these are looked through after the draft's own. */
const COMMON_ACTS = 20;
/** A canton's constitution, and its acts on courts, procedure and taxes. */
const COMMON_CANTONAL = /^(?:KV|GOG|GSOG|JG|JusG|LOJV?|LJ|V+RP?[GV]?|VPO|LPA|LPAmm|LPJA|CPJA|StG)\//;
const SHORTEST_WORD = 4;
const BUILT_IN = ACT_ROWS.flatMap(([sr]) => sr ?? []);
const NOTHING: Contents = { entries: new Map(), complete: false };

/** The acts that have the article, by the start of their abbreviation or of a word in their title, or by a whole
 * abbreviation in another language. */
export async function acts(context: Context, provision: Provision, typed: string): Promise<Proposal[]> {
  const { draft, language, revision } = context;
  const titles = revision ? actTitles(revision.library, language) : new Map<string, string>();
  const start = folded(typed);
  const { marker } = provision;
  const federal = marker === "§" ? [] : [...BUILT_IN, ...[...titles.keys()].filter(isFederal)];
  const all = [
    ...new Set([...likelyActs(context, marker), ...(typed ? [...federal, ...ownActs(context, marker)] : [])]),
  ];
  const titleOf = (sr: string): string | undefined => draft.acts.cantonalTitle(sr) ?? titles.get(sr);
  const names = (sr: string): string[] =>
    [language, ...LANGUAGES].flatMap((each) => draft.acts.withSr(sr)?.abbreviations[each] ?? []).map(folded);
  const isInTitle = (sr: string): boolean =>
    typed.length >= SHORTEST_WORD && wordsOf(titleOf(sr) ?? "").some((word) => word.startsWith(start));
  const matching = new Set([
    ...all.filter((sr) => names(sr).some((name) => name.replace(/\.$/, "") === start)),
    ...all.filter((sr) => names(sr)[0]?.startsWith(start) ?? start === ""),
    // "Art. 41 Absatz" and "Art. 41 Ziffer" name no act.
    ...(/^(?:absa|ziff|satz|buch)/.test(start) ? [] : all.filter(isInTitle)),
  ]);

  const proposals: Proposal[] = [];
  for (const sr of matching) {
    if (proposals.length === MOST_PROPOSALS) break;
    const { entries, complete } = await contents(context, sr);
    const entry = entries.get(entryKey(provision.article, provision.part));
    // What the library cannot vouch for is offered only once she has begun to type it.
    if (entry ? entry.repealed : complete || !typed) continue;
    const text = written(context, provisionOf({ number: "1", through: null, part: null }, sr, draft.acts), 2);
    const detail = [entry && titlesOf(entry).at(-1), titleOf(sr)].filter(Boolean).join(SEPARATOR);
    proposals.push({ label: text, text, detail, about: entry?.headings.join("\n") });
  }
  return proposals;
}

/** Articles by the start of their number, or by words of their titles. `within` is the act that the text names. */
export async function articles(
  context: Context,
  typed: string,
  marker: Marker,
  within?: Provision,
): Promise<Proposal[]> {
  const { draft } = context;
  const named = within ? undefined : leadingAct(context, typed, marker);
  const words = wordsOf(typed.slice(named?.length ?? 0));
  if (!within && !named && words.length === 0) return citedArticles(context, marker);
  const scope = within ? (within.version ? null : within.sr) : named?.sr;
  const found: { rank: number; entry: Entry; sr: string }[] = [];
  for (const sr of scope === undefined ? likelyActs(context, marker) : scope === null ? [] : [scope]) {
    for (const entry of (await contents(context, sr)).entries.values()) {
      if (entry.repealed || (within && (within.part ?? null) !== entry.part)) continue;
      const rank = rankOf(entry, words);
      if (rank !== undefined) found.push({ rank, entry, sr });
    }
  }
  const best = found.sort((a, b) => a.rank - b.rank).slice(0, MOST_PROPOSALS);
  return best.map(({ entry, sr }) => {
    const proposal = proposalOf(context, provisionOf({ ...entry, through: null }, sr, draft.acts), entry);
    return within ? { ...proposal, text: entry.number } : proposal;
  });
}

const headingWords = new WeakMap<Entry, string[]>();

/** Lower is better: the very number before its sequels, and an article's own title before the headings above it. */
function rankOf(entry: Entry, words: string[]): number | undefined {
  const [first] = words;
  if (first === undefined) return 0;
  if (/^\d/.test(first)) {
    if (!entry.number.startsWith(first)) return undefined;
    return entry.number === first ? 0 : /\d/.test(entry.number[first.length]) ? 2 : 1;
  }
  const titles =
    headingWords.get(entry) ??
    titlesOf(entry)
      .map((title) => ` ${wordsOf(title).join(" ")}`)
      .reverse();
  headingWords.set(entry, titles);
  let rank = 0;
  for (const word of words) {
    const atStart = titles.findIndex((title) => title.includes(` ${word}`));
    // German hides the word in compounds: "Haftung" is in "Geschäftsherrenhaftung".
    const inside = word.length > SHORTEST_WORD ? titles.findIndex((title) => title.includes(word)) : -1;
    if (atStart < 0 && inside < 0) return undefined;
    rank += atStart >= 0 ? atStart : inside + 1.5;
  }
  return rank;
}

/** Before anything is typed: the articles that the draft cites, the nearest first. */
async function citedArticles(context: Context, marker: Marker): Promise<Proposal[]> {
  const proposals = new Map<string, Proposal>();
  for (const { sr, article, part } of citedProvisions(context, marker)) {
    if (proposals.size === MOST_PROPOSALS) break;
    const entry = (await contents(context, sr)).entries.get(entryKey(article, part));
    if (!entry || entry.repealed) continue;
    const proposal = proposalOf(context, provisionOf({ ...entry, through: null }, sr, context.draft.acts), entry);
    proposals.set(proposal.text, proposal);
  }
  return [...proposals.values()];
}

function proposalOf(context: Context, provision: Provision, entry: Entry): Proposal {
  const text = written(context, provision, 1);
  return { label: text, text, detail: titlesOf(entry).slice(-2).join(" › "), about: entry.headings.join("\n") };
}

/** The provision as the one formatter writes it, without the words that she has typed herself. */
function written({ language, draft }: Context, provision: Provision, typedWords: number): string {
  const whole = formatProvision(provision, language, draft.acts);
  // Her own canton goes without saying, where the act is then read as the same.
  const short = whole.replace(`/${draft.canton}`, "");
  const [read] = short === whole ? [] : findCitations(short, draft.acts.inCanton(draft.canton));
  const text = read?.kind === "provision" && read.provision.sr === provision.sr ? short : whole;
  return text.split(" ").slice(typedWords).join(" ");
}

function leadingAct(
  { draft }: Context,
  typed: string,
  marker: Marker,
): { sr: string | null; length: number } | undefined {
  const tokens = new Tokens(typed);
  const own = typed && draft.canton ? draft.acts.ofCanton(draft.canton).readAbbreviation(tokens, 0) : undefined;
  if (
    own?.value.act?.markers.includes(marker) &&
    (marker === "§" || !draft.acts.readAbbreviation(tokens, 0)?.value[0].usual)
  )
    return { sr: own.value.act.sr, length: tokens.at(own.next - 1).end };
  if (marker === "§") return undefined;
  const read = typed ? draft.acts.readAbbreviation(tokens, 0) : undefined;
  return read && { sr: read.value[0].sr, length: tokens.at(read.next - 1).end };
}

function citedProvisions({ draft, offset }: Context, marker: Marker): (Provision & { sr: string })[] {
  return draft.citations
    .filter((citation) => citation.kind === "provision")
    .filter(({ provision }) => provision.marker === marker)
    .sort((a, b) => Math.abs(a.start - offset) - Math.abs(b.start - offset))
    .flatMap(({ provision }) => (provision.sr === null || provision.version ? [] : { ...provision, sr: provision.sr }));
}

function likelyActs(context: Context, marker: Marker): string[] {
  const cited = citedProvisions(context, marker).map(({ sr }) => sr);
  const own = ownActs(context, marker).filter((sr) => COMMON_CANTONAL.test(context.draft.acts.withSr(sr)?.name ?? ""));
  return [...new Set([...cited, ...(marker === "§" ? [] : BUILT_IN.slice(0, COMMON_ACTS)), ...own])];
}

/** The acts of the draft's canton that number their articles so. */
function ownActs({ draft: { acts, canton } }: Context, marker: Marker): string[] {
  return canton
    ? acts
        .ofCanton(canton)
        .numbers()
        .filter((sr) => acts.withSr(sr)?.marker === marker)
    : [];
}

/** The first reading of a code takes some milliseconds, so keystrokes are let through before each. */
async function contents({ revision, language, draft }: Context, sr: string): Promise<Contents> {
  await setImmediate();
  return revision?.library.db.open ? contentsOf(revision.library.on(draft.day), sr, language) : NOTHING;
}
