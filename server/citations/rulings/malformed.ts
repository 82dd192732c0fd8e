// What is meant as the name of a ruling of the Supreme Court and is none as it stands.
import { docketKey } from "../../law/docket-key";
import { bgeKey } from "../../law/ruling-id";
import type { Garbled, RulingCitation } from "../../law/types";
import type { Read, Tokens } from "../../text/tokens";
import { readTail } from "./dockets";
import { takeFrame } from "./frames";
import { isOtherNumber } from "./other-numbers";
import { readPlaces } from "./pinpoints";
import { cite } from "./reader";

/** Enough for the longest name and the word behind it. */
const WINDOW = 60;
const GAP = String.raw`[ \t\r\n]{1,3}`;
const JOINT = `(?:[,./-]?${GAP}|[,./-]?)`;
/** With the letters that a scan or a typewriter has for 0 and 1. */
const VOLUME = String.raw`(?<volume>[\dlI][\dO]\d{0,2}O?|\d)`;
const PAGE = String.raw`(?<page>(?:\d|(?<![A-Za-z])[lI])[\dOl]{0,5})(?![\p{L}\d]|\/\d)`;
const NUMERAL = String.raw`[IVXLivl|]{1,5}(?: [IV]{1,2}(?= \d))?[abAB]?`;
const PINPOINT = String.raw`(?=,?${GAP}(?:E|Erw|consid|cons|c)\.? ?\d)`;
const NO_DATE = String.raw`(?!\.? ?\d|[.,]\d| [IV]+ \d)`;

const BGE_SHAPES = [
  `${VOLUME}${JOINT}(?<part>${NUMERAL})${JOINT}${PAGE}`,
  String.raw`${VOLUME}${GAP}(?<part>[A-DF-RT-Z]|\d[ab]?|11|111|1V)${GAP}${PAGE}`,
  // The page is missing, or something holds its place.
  String.raw`${VOLUME}${JOINT}(?<part>${NUMERAL})(?:${GAP}(?:[xXzZ?]{1,4}\d{0,2}(?![\p{L}\d])|\.{3}|…)|${PINPOINT})`,
  String.raw`${VOLUME}${GAP}(?<page>\d{1,4})(?![\p{L}\d/])${NO_DATE}`,
  `(?<part>[IV]{1,3}[ab]?)${GAP}(?:${VOLUME}${GAP})?${PAGE}`,
  String.raw`(?<volume>\d{2,3})${PINPOINT}`,
].map((shape) => new RegExp(`^(?<series>\\p{L}{3,4}\\.?[ \\t\\r\\n-]{0,3})?${shape}`, "u"));
const PART = /^(?:I[ab]?|II|III|IV|VI?)$/;
/** Until then a volume had no parts. */
const FIRST_VOLUME_WITH_PARTS = 24;

/** `BGE 141 IIII 12`, `ATF 142 448`, `DFT 148 II 504`, `BGE 142 lll 153`. In a chain it has no series, and needs a part or an Erwägung. */
export function readMalformedBge(tokens: Tokens): Read<RulingCitation[]> | undefined {
  const { start } = tokens.at(0);
  const window = tokens.source.slice(start, start + WINDOW);
  for (const shape of BGE_SHAPES) {
    const { 0: written = "", groups } = shape.exec(window) ?? {};
    if (!groups) continue;
    const { series, volume = "", part = "", page = "" } = groups;
    // The Insurance Court's own series went by years.
    if (series?.startsWith("ATFA")) return undefined;
    const end = tokens.indexAt(start + written.length);
    const places = readPlaces(tokens, end);
    const garbled = { volume: digitsOf(volume), part, page: digitsOf(page) };
    const numeral = part.replace(/[lL|]/g, "I").replace(/[iv]/g, upper).replace(/[AB]$/, lower);
    const isLegible = PART.test(numeral) && /^\d{1,3} \d{1,3}$/.test(`${garbled.volume} ${garbled.page}`);
    const isBare = !part && places.length === 0;
    if (!series && (!page || isBare || /^(?:19|20)\d\d$/.test(page))) return undefined;
    if (!part && (Number(garbled.volume) < FIRST_VOLUME_WITH_PARTS || (isBare && volume.length > 3))) return undefined;

    // Who puts the part first may mean either number for the volume, so that is no mere matter of spelling.
    const isSure = isLegible && written.indexOf(volume) <= written.indexOf(part, series?.length);
    const name = isSure
      ? [Number(garbled.volume), numeral, Number(garbled.page)]
      : [volume, part, page].filter(Boolean);
    const citations: RulingCitation[] = [];
    const next = cite(tokens, { ruling: bgeKey(name.join(" ")) }, 0, end, places, citations);
    return { value: marked(citations, written, isSure ? undefined : garbled), next };
  }
  return undefined;
}

const DOCKET =
  /^(?<division>\d\d? ?[A-Za-z]{1,2}|[A-Z]\d?|\d)(?<joint>_ ?|[. -])(?<number>\d[\dOl]{0,8})(?: ?(?<slash>[/\\(_-]|[.:](?=\d)) ?(?<year>\d[\dOl]{0,5}C?)|\/)?(?![\p{L}\d]|\.[a-z]{3})/u;
const OWN_COURT = /Bundesgericht|BGer|EVG|Versicherungsgericht|TF|f[ée]d[ée]ral/;
const OTHER_COURT = /(?:BVGer|TAF|Bundesverwaltungsgerichts?|administratif fédéral|amministrativo federale)\b[^;]*$/;

/** `8C_451/214`, `6B_1032 vom 24. Februar 2025`, `6B_29512019`, `9_848/2016`. `limit` is where the last citation ends. */
export function readMalformedDocket(tokens: Tokens, limit: number): Read<RulingCitation[]> | undefined {
  const { source } = tokens;
  const { start } = tokens.at(0);
  const { 0: written = "", groups } = DOCKET.exec(source.slice(start, start + WINDOW)) ?? {};
  // A file's name or an address has no slash to spare.
  if (!groups || /[/=-]/.test(source.charAt(start - 1))) return undefined;
  const { joint, slash = "", year = "" } = groups;
  if (/^[A-Z]$/.test(groups.division) && joint === " ") return readInsuranceCourt(tokens, written, limit);
  const division = groups.division.replace(" ", "").toUpperCase();
  const garbled = { division, number: digitsOf(groups.number), year: digitsOf(year) };
  const isWhole = /^\d\d?[A-Z]$/.test(division);
  const key =
    isWhole && /^(?:19|20)\d\d$/.test(garbled.year) && docketKey({ ...garbled, joint: "_", number: +garbled.number });
  const tail = readTail(tokens, { value: key || written, first: 0, next: tokens.indexAt(start + written.length) });
  takeFrame(source, tail.value, limit);

  const [{ date, consideration, start: framed }] = tail.value;
  const isCited = date !== undefined || consideration !== undefined;
  const hasYear = slash === "/" || garbled.number.length > 4 || Boolean(key);
  const isPlain = isWhole && joint.startsWith("_");
  const isMeant = isPlain
    ? isCited || hasYear
    : hasYear && framed < start && (isWhole ? /^[1-9][A-GPS]$/.test(division) : joint.startsWith("_"));
  const isOther =
    isOtherNumber(source, start, start + written.length) ||
    OTHER_COURT.test(source.slice(Math.max(limit, start - WINDOW), start));
  if (!isMeant || (isOther && !isPlain)) return undefined;
  return { value: marked(tail.value, written, key ? undefined : garbled), next: tail.next };
}

/** `EVG I 123/15`. Only the Court's name tells it from a cantonal number, since the Insurance Court ended in 2006. */
function readInsuranceCourt(tokens: Tokens, written: string, limit: number): Read<RulingCitation[]> | undefined {
  const [, number, year] = /^(\S \d+)\/(?:20)?([0-4]\d)$/.exec(written) ?? [];
  const { start } = tokens.at(0);
  if (!number) return undefined;
  const tail = readTail(tokens, {
    value: `${number}/${year}`,
    first: 0,
    next: tokens.indexAt(start + written.length),
  });
  takeFrame(tokens.source, tail.value, limit);
  return OWN_COURT.test(tokens.source.slice(tail.value[0].start, start)) ? tail : undefined;
}

function marked(citations: RulingCitation[], written: string, garbled: Garbled | undefined): RulingCitation[] {
  citations[0].misspelt = written;
  if (garbled) for (const citation of citations) citation.garbled = garbled;
  return citations;
}

const digitsOf = (written: string): string => written.replace(/O/g, "0").replace(/[lI]/g, "1");
const upper = (letter: string): string => letter.toUpperCase();
const lower = (letter: string): string => letter.toLowerCase();
