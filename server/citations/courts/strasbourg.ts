// `Urteil des EGMR Muster gegen Schweiz vom 2. April 2013, Nr. 4380/09, §§ 46 f.` Its number alone is like many others.
import { STRASBOURG } from "../../law/courts/keys";
import { COURTS } from "../../law/courts/table";
import type { RulingCitation } from "../../law/types";
import { Phrases } from "../../text/phrases";
import { type Read, Tokens } from "../../text/tokens";
import { readDate } from "../dates";
import { skipFollowing } from "../rulings/pinpoint-numbers";
import { RANGE } from "../vocabulary";

const WINDOW = 190;
const COURT = (COURTS.find(({ code }) => code === STRASBOURG) as (typeof COURTS)[number]).called.source;
const STATE =
  "Schweiz|Suisse|Svizzera|Switzerland|Deutschland|Allemagne|Germania|Germany|Frankreich|France|Francia|Itali[ea]n?|Italy|Österreich|Autriche|Austria|Vereinigte[sn]? Königreich|Grossbritannien|Royaume-Uni|Regno Unito|United Kingdom|Niederlande|Pays-Bas|Paesi Bassi|Netherlands|Belgi(?:en|que|o|um)|Türkei|Turquie|Turchia|Turkey|Russ(?:land|ie|ia)|Spanien|Espagne|Spagna|Portugal|Griechenland|Grèce|Grecia|Polen|Pologne|Schweden|Suède|Norwegen|Norvège|Dänemark|Danemark|Finn?lande?|Irlande?|Ungarn|Hongrie|Rumänien|Roumanie|Bulgarien?|Kroatien|Croatie|Ukraine|Lettland|Lettonie|Litauen|Lituanie|Slowenien|Slovénie|Slowakei|Slovaquie|Zypern|Chypre|Malt[ae]|Liechtenstein|Luxembo?urg";
const AGAINST = String.raw`\s(?:gegen|gg\.|c\.|c/|contre|contro|vs?\.?)\s{1,3}(?:(?:die|das|la|le|the)\s)?(?:${STATE})(?!\p{L})`;
const OF_STRASBOURG = new RegExp(`${COURT}|${AGAINST}`, "u");
const SIGN = String.raw`(?:(?:[Rr]equêtes?|req\.|Beschwerden?|ricors[oi]|[Aa]pplication)[\s-]?)?(?:Nrn?\.?|[Nn][°º.o]s?\.?)|[Rr]equêtes?|req\.|ricors[oi]`;
/** What stands right before the number: its sign or the court, else only a bracket or the comma behind a date or a state. */
const LEAD = new RegExp(
  String.raw`(?<!\p{L})(?:(?:(?:Urteil|Entscheid|arrêt|décision|sentenza)\s(?:des|de la|della)\s)?(?:${COURT}),?\s(?:(?:${SIGN})\s?)?|(?:${SIGN})\s?)$|(?<=[([]|(?:\d{4}|${STATE}),\s)$`,
  "u",
);
const DATE = /(?:vom|du|del|dell') ?\d\d?\S{0,2}\s\p{L}+\s\d{4}(?=[^;\d]{0,40}$)/u;
const PARAGRAPH = Phrases.set("§ | §§ | Ziff. | Rz. | Rn. | N | par. | para. | ch. | n.");

function readNumber(tokens: Tokens, index: number): string | undefined {
  const isNumber = /^[1-9]\d{1,4}$/.test(tokens.text(index)) && tokens.isGlued(index + 1, "/");
  const isClosed = !tokens.at(index + 3).glued || !/^[\p{L}/-]/u.test(tokens.text(index + 3));
  return isNumber && /^\d\d$/.test(tokens.text(index + 2)) && isClosed
    ? `${tokens.text(index)}/${tokens.text(index + 2)}`
    : undefined;
}

/** The tokens start at the number. Its paragraphs are read, so that they are not taken for an act's, but not kept. */
export function readStrasbourg(tokens: Tokens, limit: number): Read<RulingCitation[]> | undefined {
  const { start } = tokens.at(0);
  if (!readNumber(tokens, 0)) return undefined;
  const from = Math.max(0, start - WINDOW);
  const before = tokens.source.slice(from, start).replace(/^[\s\S]*\u2029/, (gone) => " ".repeat(gone.length));
  const lead = OF_STRASBOURG.test(before) && LEAD.exec(before.slice(-60));
  if (!lead || (!lead[0] && tokens.text(0).length < 4)) return undefined;

  const citations: RulingCitation[] = [];
  let next = -1;
  do {
    const ruling = `EGMR ${readNumber(tokens, next + 1)}`;
    const [first, end] = [tokens.at(next + 1).start, tokens.at(next + 3).end];
    citations.push({ kind: "ruling", start: first, end, canonical: ruling, court: STRASBOURG, ruling });
    next += 4;
  } while (/^(?:,|und|et|e|and)$/.test(tokens.text(next)) && readNumber(tokens, next + 1));
  citations[0].start = Math.max(limit, start - lead[0].length);

  const isBracketed = /^[)\]]$/.test(tokens.text(next)) && /[([][^)\]]{0,20}$/.test(before);
  const behind = readDate(tokens, isBracketed ? next + 1 : next);
  const written = DATE.exec(before.slice(Math.max(0, limit - from)))?.[0];
  const date = behind?.value ?? (written && readDate(new Tokens(written), 0)?.value);
  if (date) for (const citation of citations) citation.date = date;
  const end = skipParagraphs(tokens, behind?.next ?? (isBracketed ? next + 1 : next));
  if (!isBracketed) citations[citations.length - 1].end = tokens.at(end - 1).end;
  return { value: citations, next: end };
}

function skipParagraphs(tokens: Tokens, start: number): number {
  const sign = PARAGRAPH.read(tokens, tokens.skip(start, ","));
  if (!sign || !tokens.isNumber(sign.next)) return start;
  const last = RANGE.skip(tokens, sign.next + 1);
  return skipFollowing(tokens, last > sign.next + 1 && tokens.isNumber(last) ? last + 1 : sign.next + 1);
}
