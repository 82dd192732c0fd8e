import { MOSTLY_CANTONAL } from "../law/act-names";
import { collectedAs } from "../law/collections";
import { courtRow, parseCourtKey } from "../law/courts/keys";
import { isFederal } from "../law/jurisdiction";
import { rulingKey } from "../law/ruling-id";
import type { Pinpoint, Provision, Subdivision } from "../law/types";
import type { Language } from "../text/types";
import { type ActTable, BUILT_IN_ACTS } from "./acts/table";
import { formatDate } from "./dates";

const WORDS = {
  de: {
    "Art.": "Art.",
    "Abs.": "Abs.",
    "lit.": "lit.",
    "Ziff.": "Ziff.",
    "f.": "f.",
    "ff.": "ff.",
    SchlT: "SchlT",
    "ÜbBest.": "ÜbBest.",
    "SchlBest.": "SchlBest.",
    Anhang: "Anhang",
    "Prot.": "Prot.",
    "Nr.": "Nr.",
    KV: "KV",
    SR: "SR",
    old: "a",
    new: "n",
    draft: "E-",
    series: "BGE",
    consideration: "E.",
    page: "S.",
    ruling: "Urteil",
    dated: "vom",
    unpublished: "nicht publ.",
    in: "in:",
  },
  fr: {
    "Art.": "art.",
    "Abs.": "al.",
    "lit.": "let.",
    "Ziff.": "ch.",
    "f.": "s.",
    "ff.": "ss",
    SchlT: "Tit. fin.",
    "ÜbBest.": "Disp. trans.",
    "SchlBest.": "Disp. fin.",
    Anhang: "annexe",
    "Prot.": "Prot.",
    "Nr.": "n°",
    KV: "Cst.",
    SR: "RS",
    old: "a",
    new: "n",
    draft: "P-",
    series: "ATF",
    BVGE: "ATAF",
    BVGer: "TAF",
    BStGer: "TPF",
    BPatGer: "TFB",
    EGMR: "CourEDH",
    consideration: "consid.",
    page: "p.",
    ruling: "arrêt",
    dated: "du",
    unpublished: "non publié",
    in: "in",
  },
  it: {
    "Art.": "art.",
    "Abs.": "cpv.",
    "lit.": "lett.",
    "Ziff.": "n.",
    "f.": "seg.",
    "ff.": "segg.",
    SchlT: "tit. fin.",
    "ÜbBest.": "disp. trans.",
    "SchlBest.": "disp. fin.",
    Anhang: "allegato",
    "Prot.": "Prot.",
    "Nr.": "n.",
    KV: "Cost.",
    SR: "RS",
    old: "v",
    new: "n",
    draft: "P-",
    series: "DTF",
    BVGE: "DTAF",
    BVGer: "TAF",
    BStGer: "TPF",
    BPatGer: "TFB",
    EGMR: "CorteEDU",
    consideration: "consid.",
    page: "pag.",
    ruling: "sentenza",
    dated: "del",
    unpublished: "non pubblicato",
    in: "in",
  },
} as const satisfies Record<Language, Record<string, string>>;

function translate(german: string, language: Language): string {
  if (language === "de") return german;
  const words: Readonly<Record<string, string>> = WORDS[language];
  return german.replace(/\S+/g, (word) => (Object.hasOwn(words, word) ? words[word] : word));
}

function write(provision: Provision, language: Language, act: string): string {
  const { marker, article, through, following, subdivisions, part, version } = provision;
  const parts = [translate(marker, language), through ? `${article}-${through}` : article];
  if (following) parts.push(WORDS[language][following]);
  for (const [index, { level, value }] of subdivisions.entries()) {
    const treaty = provision.act === "EMRK" && language === "fr" && index === 0 && level === "Ziff.";
    parts.push(treaty ? "par." : WORDS[language][level], translate(value, language));
  }
  if (part) parts.push(translate(part, language));
  parts.push(version ? WORDS[language][version] + act : act);
  return parts.join(" ");
}

/** The one key of a provision: its German form. */
export function provisionKey(provision: Provision): string {
  return write(provision, "de", provision.act);
}

export function formatProvision(provision: Provision, language: Language, acts: ActTable = BUILT_IN_ACTS): string {
  const { sr } = provision;
  const abbreviation = abbreviationOf(provision, language, acts);
  const written = write(provision, language, abbreviation);
  const needsNumber =
    sr !== null && isFederal(sr) && (MOSTLY_CANTONAL.has(abbreviation) || acts.namesAnotherAct(abbreviation, sr));
  return needsNumber ? `${written} (${WORDS[language].SR} ${sr})` : written;
}

/** A provision's act as a list of acts names it: `Title (OR; SR 220)`, or `OR (SR 220)` where no title is known. */
export function formatAct(provision: Provision, language: Language, acts: ActTable, title?: string): string {
  const { sr, version } = provision;
  const name = (version ? WORDS[language][version] : "") + abbreviationOf(provision, language, acts);
  if (sr === null || version) return name;
  const number = collectedAs(sr, language);
  if (name.replace(/\/[A-Z]{2}$/, "") === collectedAs(sr, "de")) return title ? `${title} (${number})` : number;
  if (!title) return `${name} (${number})`;
  // An official title often ends with a bracket, which holds its short title or its abbreviation.
  const [, long = title, short = ""] = /^(.*) \(([^()]*)\)$/.exec(title) ?? [];
  const names = [...short.split(/[,;] /).filter((each) => each && each !== name), name];
  return `${long} (${names.join(", ")}; ${number})`;
}

function abbreviationOf({ act, sr }: Provision, language: Language, acts: ActTable): string {
  if (act.startsWith("KV/")) return WORDS[language].KV + act.slice(2);
  return sr === null && MOSTLY_CANTONAL.has(act) ? act : acts.abbreviation(act, language);
}

export function passageKey(passage: Pick<Pinpoint, "bge" | "docket" | "number">, ruling = rulingKey(passage)): string {
  return passage.number ? `${ruling} E. ${passage.number}` : ruling;
}

/** The key of a ruling or of a passage, with the series and the Erwägung named in a language. */
export function formatRulingKey(key: string, language: Language): string {
  const { series, consideration } = WORDS[language];
  return key
    .replace(/^BGE /, `${series} `)
    .replace(/^(?:BVGE|BVGer|BStGer|BPatGer|EGMR)(?= )/, (name) => translate(name, language))
    .replace(" E. ", ` ${consideration} `);
}

/** What a lawyer may write for an Erwägung. It claims that the BGE prints it, or does not, only where that is known. */
export function formatPinpoint(pinpoint: Pinpoint, language: Language, options: { pages?: boolean } = {}): string {
  const { bge, docket, number, published, pages } = pinpoint;
  const words = WORDS[language];
  const consideration = number ? ` ${words.consideration} ${number}` : "";
  const series = `${words.series} ${bge}`;
  if (bge && (published === true || !number || (published === null && !docket))) {
    return series + consideration + (options.pages && pages ? ` ${formatPages(pages, language)}` : "");
  }
  if (bge && !docket) {
    return language === "de"
      ? `${series}, ${words.unpublished}${consideration}`
      : `${series}${consideration} ${words.unpublished}`;
  }

  const date = formatDate(pinpoint.date ?? "", language);
  const dated = language === "it" && /^(?:8|11) /.test(date ?? "") ? "dell'" : `${words.dated} `;
  const judgment = [...nameOf(pinpoint, language), date && dated + date].filter(Boolean).join(" ") + consideration;
  if (!bge) return judgment;
  return published === false ? `${judgment}, ${words.unpublished} ${words.in} ${series}` : `${judgment} (${series})`;
}

/** A judgment's name as its court has it: `Urteil 2C_308/2021`, `AGE SB.2025.48`, `arrêt du TAF F-3740/2026`. */
function nameOf({ docket, court }: Pinpoint, language: Language): (string | null)[] {
  const other = docket === null ? undefined : parseCourtKey(docket);
  if (docket === null || !other) return [WORDS[language].ruling, docket];
  if (other.series) return [formatRulingKey(docket, language)];
  const row = court === null ? undefined : courtRow(docket, court);
  return [row ? row.citedAs[language] : `${WORDS[language].ruling} ${other.place}`, other.number];
}

function formatPages([first, last]: readonly [number, number], language: Language): string {
  const words = WORDS[language];
  const page = `${words.page} ${first}`;
  return last <= first ? page : `${page} ${words[last === first + 1 ? "f." : "ff."]}`;
}

/** `lit. a`, `let. a`, `lett. a`. */
export function formatSubdivision({ level, value }: Subdivision, language: Language): string {
  return `${WORDS[language][level]} ${value}`;
}
