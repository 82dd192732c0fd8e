// The cantons' systematic collections of acts.
import type { Language } from "../text/types";
import { FEDERAL, jurisdictionOf, numberOf } from "./jurisdiction";
import type { Provision } from "./types";

export interface Collection {
  /** What stands before an act's number. The first is the usual one. */
  signs: string[];
  /** What its acts call their articles. */
  markers: Provision["marker"][];
  /** The languages of its acts, the main one first. */
  languages: Language[];
  /** The address of the official collection. */
  site: string;
  /** It runs on LexWork, which has a page and an interface for each number. */
  isLexWork: boolean;
}

/** Signs, markers, languages and address. An address without a scheme is a LexWork host. */
const ROWS: Readonly<Record<string, readonly [string, string, string, string]>> = {
  AG: ["SAR", "§", "de", "gesetzessammlungen.ag.ch"],
  AI: ["GS", "Art.", "de", "ai.clex.ch"],
  AR: ["bGS", "Art.", "de", "ar.clex.ch"],
  BE: ["BSG RSB", "Art.", "de fr", "www.belex.sites.be.ch"],
  BL: ["SGS", "§", "de", "bl.clex.ch"],
  BS: ["SG", "§", "de", "www.gesetzessammlung.bs.ch"],
  FR: ["RSF SGF", "Art.", "fr de", "bdlf.fr.ch"],
  GE: ["RSG rsGE RSGE", "Art.", "fr", "https://silgeneve.ch/legis/"],
  GL: ["GS", "Art.", "de", "gesetze.gl.ch"],
  GR: ["BR", "Art.", "de it", "www.gr-lex.gr.ch"],
  JU: ["RSJU", "Art.", "fr", "https://rsju.jura.ch/"],
  LU: ["SRL", "§", "de", "srl.lu.ch"],
  NE: ["RSN", "Art.", "fr", "https://rsn.ne.ch/"],
  NW: ["NG", "Art. §", "de", "gesetze.nw.ch"],
  OW: ["GDB", "Art.", "de", "gdb.ow.ch"],
  SG: ["sGS", "Art.", "de", "www.gesetzessammlung.sg.ch"],
  SH: ["SHR", "Art. §", "de", "rechtsbuch.sh.ch"],
  SO: ["BGS", "§", "de", "bgs.so.ch"],
  SZ: ["SRSZ", "§", "de", "https://www.sz.ch/kanton/gesetze/systematische-gesetzsammlung"],
  TG: ["RB", "§", "de", "www.rechtsbuch.tg.ch"],
  TI: ["RL", "Art.", "it", "https://m3.ti.ch/CAN/RLeggi/"],
  UR: ["RB", "Art.", "de", "rechtsbuch.ur.ch"],
  VD: ["BLV RSV", "Art.", "fr", "https://prestations.vd.ch/pub/blv-publication"],
  VS: ["SGS", "Art.", "de fr", "lex.vs.ch"],
  ZG: ["BGS", "§", "de", "bgs.zg.ch"],
  ZH: ["LS", "§", "de", "https://www.zhlex.zh.ch/"],
};

export const COLLECTIONS: Readonly<Record<string, Collection>> = Object.fromEntries(
  Object.entries(ROWS).map(([canton, [signs, markers, languages, address]]) => {
    const isLexWork = !address.startsWith("https:");
    const [site, lists] = [isLexWork ? `https://${address}/` : address, { signs, markers, languages }];
    const split = Object.entries(lists).map(([name, list]) => [name, list.split(" ")]);
    return [canton, { ...Object.fromEntries(split), site, isLexWork }];
  }),
);

const BY_SIGN = new Map<string, string[]>();
for (const [canton, { signs }] of Object.entries(COLLECTIONS))
  for (const sign of signs) BY_SIGN.set(sign, [...(BY_SIGN.get(sign) ?? []), canton]);

/** Two cantons each use `BGS`, `GS`, `RB` and `SGS`. */
export function cantonsWithSign(sign: string): readonly string[] {
  return BY_SIGN.get(sign) ?? [];
}

/** `SR 220`, `RS 220` or `SG 270.100`. */
export function collectedAs(sr: string, language: Language): string {
  const jurisdiction = jurisdictionOf(sr);
  const sign = jurisdiction === FEDERAL ? (language === "de" ? "SR" : "RS") : COLLECTIONS[jurisdiction].signs[0];
  return `${sign} ${numberOf(sr)}`;
}

/** `SAR 291.150`, `SRL Nr. 258` and `RS 173.8` without the sign. That of a commune, as in `RiE 640.110`, stays. */
export function withoutSign(canton: string, written: string): string {
  const signs = [...COLLECTIONS[canton].signs, "SR", "RS", "GS"].join("|");
  return written.replace(new RegExp(`^(?:${signs})(?:/${canton})? (?:Nr\\. )?`, "i"), "");
}

/** The act's page in the official collection where its number gives that, else the collection's front page. */
export function officialPage(canton: string, sr: string | null, language: Language): string {
  const { site, isLexWork, languages } = COLLECTIONS[canton];
  if (sr === null) return site;
  const number = numberOf(sr);
  const spoken = languages.includes(language) ? language : languages[0];
  if (isLexWork) return `${site}app/${spoken}/texts_of_law/${encodeURIComponent(number)}`;
  if (canton === "ZH") return `${site}Erlass.html?Open&Ordnr=${encodeURIComponent(number)}`;
  const [, letter, part, rest] = (canton === "GE" && /^([A-Z]) (\d) ([\d.]+)$/.exec(number)) || [];
  return letter ? `${site}data/rsg_${letter.toLowerCase()}${part}_${rest.replace(".", "p")}.htm` : site;
}
