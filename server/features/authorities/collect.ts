import type { ActTable } from "../../citations/acts/table";
import { formatAct, formatPinpoint, formatProvision, provisionKey } from "../../citations/format";
import { MOSTLY_CANTONAL } from "../../law/act-names";
import { cantonOfKey, isSupremeKey, parseCourtKey, STRASBOURG } from "../../law/courts/keys";
import { cantonOfAct } from "../../law/jurisdiction";
import { compareArticles, compareConsiderations } from "../../law/numbering";
import { isBgeKey, parseRulingKey } from "../../law/ruling-id";
import type { Citation, Provision, RulingCitation } from "../../law/types";
import { yearOfDocket } from "../../law/years";
import { isInvented, type Library } from "../../library/library";
import { SECTIONS, type Section } from "../../messages/features/authorities";
import { MESSAGES } from "../../messages/features/cards";
import { mapInSteps, type Steps } from "../../text/steps";
import type { Language } from "../../text/types";

/** One entry of the table: a ruling with its cited Erwägungen, or an act with its cited provisions. */
export interface Authority {
  section: Section;
  kind: "ruling" | "act";
  /** The ruling's key, or the act's German abbreviation. */
  canonical: string;
  /** The entry in the draft's language. */
  text: string;
  /** The canonical form of each distinct citation, in order. */
  cited: string[];
  /** How often the draft cites it. */
  count: number;
}

const PARTS = ["I", "Ia", "Ib", "II", "III", "IV", "V"];
const naturally = new Intl.Collator("en", { numeric: true }).compare;
const byCode = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** The table says what the draft cites, right or wrong. The library only adds titles, and dates that the draft omits. */
export function* authoritiesOf(
  citations: Citation[],
  language: Language,
  acts: ActTable,
  library: Library | null,
): Steps<Authority[]> {
  const rulings = citations.filter((citation) => citation.kind === "ruling");
  const provisions = yield* mapInSteps(
    citations.filter((citation) => citation.kind === "provision"),
    (citation) => library?.resolve(citation) ?? citation.provision,
  );
  const entries = [
    ...(yield* rulingEntries(rulings, language, library)),
    ...(yield* actEntries(provisions, language, acts, library)),
  ];
  return entries.sort((a, b) => SECTIONS.indexOf(a.section) - SECTIONS.indexOf(b.section));
}

function* rulingEntries(citations: RulingCitation[], language: Language, library: Library | null): Steps<Authority[]> {
  const isLeading = ({ ruling }: RulingCitation): boolean => isBgeKey(ruling);
  const leading = grouped(citations.filter(isLeading), ({ ruling, unpublished }) => `${ruling} ${unpublished === true}`)
    .sort(([a], [b]) => compareLeading(a.ruling, b.ruling) || Number(a.unpublished ?? 0) - Number(b.unpublished ?? 0))
    .map((group) => rulingEntry("leading", group, null, language));
  yield;

  // One docket number may stand for several decisions, which only their dates tell apart.
  const dated = grouped(
    citations.filter((citation) => !isLeading(citation)),
    ({ ruling }) => ruling,
  ).flatMap((group) => {
    const written = group.flatMap(({ date }) => date ?? []);
    const known = new Set(written.length > 0 ? written : library?.rulings(group[0].ruling).map(({ date }) => date));
    const only = known.size === 1 ? [...known][0] : null;
    return grouped(group, ({ date }) => date ?? only).map((same) => ({ same, date: same[0].date ?? only }));
  });
  yield;
  const judgments = dated
    .sort((a, b) => byCode(a.date ?? "9", b.date ?? "9") || compareDockets(a.same[0].ruling, b.same[0].ruling))
    .sort((a, b) => byCode(placeOf(a.same[0]), placeOf(b.same[0])))
    .map(({ same, date }) => rulingEntry(sectionOfRuling(same[0]), same, date, language));
  return [...leading, ...judgments];
}

/** A court's series stands before its other rulings. */
function placeOf({ ruling }: RulingCitation): string {
  const { place = "", series } = parseCourtKey(ruling) ?? {};
  return series ? place : `${place} `;
}

function sectionOfRuling({ ruling, court }: RulingCitation): Section {
  if (isSupremeKey(ruling)) return "judgments";
  return court === STRASBOURG ? "strasbourg" : cantonOfKey(ruling) ? "cantonalCourts" : "federalCourts";
}

function rulingEntry(section: Section, group: RulingCitation[], date: string | null, language: Language): Authority {
  const [{ ruling, court, unpublished }] = group;
  const sorted = group.toSorted((a, b) => compareConsiderations(a.consideration ?? "", b.consideration ?? ""));
  const number = distinct(sorted.flatMap(({ consideration }) => consideration ?? [])).join(", ");
  const { bge, docket } = parseRulingKey(ruling);
  const text = formatPinpoint({ bge, docket, court, date, number, published: !unpublished, pages: null }, language);
  return {
    section,
    kind: "ruling",
    canonical: ruling,
    text: text[0].toUpperCase() + text.slice(1) + (isInvented(docket) ? `, ${MESSAGES[language].invented}` : ""),
    cited: distinct(sorted.map(({ canonical }) => canonical)),
    count: group.length,
  };
}

function compareLeading(a: string, b: string): number {
  const [left, right] = [a, b].map((key) => {
    const [, volume, part, page] = key.split(" ");
    return [Number(volume), PARTS.indexOf(part), Number(page)];
  });
  return left[0] - right[0] || left[1] - right[1] || left[2] - right[2];
}

/** By the year of filing first. */
function compareDockets(a: string, b: string): number {
  return (yearOfDocket(a) ?? 0) - (yearOfDocket(b) ?? 0) || naturally(a, b);
}

function actEntries(
  provisions: Provision[],
  language: Language,
  acts: ActTable,
  library: Library | null,
): Steps<Authority[]> {
  const numberOf = (provision: Provision): string => (isInForce(provision) && provision.sr) || "";
  const cantonOf = (provision: Provision): string => cantonOfAct(provision) ?? "";
  const asAct = (provision: Provision): Provision =>
    isInForce(provision) ? { ...provision, version: undefined } : provision;
  const groups = grouped(
    provisions,
    (provision) => `${provision.act} ${provision.sr} ${asAct(provision).version}`,
  ).sort(
    // The SR is a decimal classification: 173.110 stands before 173.32.
    ([a], [b]) => byCode(cantonOf(a), cantonOf(b)) || byCode(numberOf(a), numberOf(b)) || naturally(a.act, b.act),
  );
  return mapInSteps(groups, (group): Authority => {
    const act = asAct(group[0]);
    const sorted = group.toSorted(compareProvisions);
    const held = library?.actNames(numberOf(act)).find((name) => name.language === language)?.title;
    const title = acts.cantonalTitle(act.sr) ?? held;
    const articles = distinct(sorted.map((provision) => formatProvision(provision, language, acts))).join("; ");
    const name = formatAct(act, language, acts, title);
    return {
      section: sectionOf(act),
      kind: "act",
      canonical: act.version ? formatAct(act, "de", acts) : act.act,
      text: `${name}${language === "fr" ? "\u00a0" : ""}: ${articles}`,
      cited: distinct(sorted.map(provisionKey)),
      count: group.length,
    };
  });
}

function isInForce({ version }: Provision): boolean {
  return version !== "old" && version !== "draft";
}

function sectionOf(provision: Provision): Section {
  const { act, sr, marker } = provision;
  if (cantonOfAct(provision)) return "cantonal";
  if (sr === null) return MOSTLY_CANTONAL.has(act) || marker === "§" ? "cantonal" : "other";
  if (!isInForce(provision)) return "other";
  return sr.startsWith("0.") ? "treaties" : "federal";
}

function compareProvisions(a: Provision, b: Provision): number {
  const order = naturally(a.part ?? "", b.part ?? "") || compareArticles(a.article, b.article);
  if (order) return order;
  for (const [index, { value }] of a.subdivisions.entries()) {
    const other = b.subdivisions[index]?.value;
    if (other !== undefined && other !== value) return compareArticles(value, other) || naturally(value, other);
  }
  return a.subdivisions.length - b.subdivisions.length;
}

function grouped<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

const distinct = (texts: string[]): string[] => [...new Set(texts)];
