// Exhibits and other courts' cases, which are numbered like the Federal Supreme Court's.

import { CANTONS, cantonNamed } from "../../law/cantons";

const either = (...patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");

const EXHIBIT = either(
  /\p{L}*(?:[Bb]eilagen?|[Bb]elege?|[Aa]ktenstücke?|[Rr]echnung(?:en)?|[Uu]rkunden?|[Pp]olicen?|[Pp]rotokolle?)/u,
  /Anlagen?|Aktorum|Dokumente?|Offerten?|Quittung(?:en)?|Beweismittel|Vertrag(?:e?s)?|Schreibens?|Bestellung|[KB]B/u,
  /(?:[Aa]ct|Urk|Beil|Dok|[Dd]oc|[Aa]ll|[Pp]ces?)\.?/u,
  /(?:[Pp]ièce|[Aa]nnexe|[Ff]acture|[Dd]ocument|[Cc]ote|[Pp]olice|[Cc]ontrat|[Tt]itre)s?|[Bb]ordereau|[Dd]evis/u,
  /(?:[Aa]llegat|[Dd]ocument|[Aa]nness|[Cc]ontratt)[oi]|(?:[Ff]attur|[Pp]olizz)[ae]/u,
);
const CANTONAL_COURT = either(
  /(?:Kantons|Ober|Verwaltungs|Sozialversicherungs|Versicherungs|Appellations|Bezirks|Handels|Zivil|Straf)gericht(?:e?s)?|[KOV]Ger/u,
  /Bundesverwaltungsgerichts?|BVGer|TAF/u,
  /[Tt]ribunal (?:cantonal|administratif|des assurances)|[Cc]our (?:de justice|des assurances|d'appel|civile|pénale)/u,
  /[Tt]ribunale (?:cantonale|amministrativo|d'appello|delle assicurazioni)/u,
);
const EUROPEAN = /(?:Rs\.|Rechtssache|aff\.|affaire|causa|EuGH|CJUE|CJCE|CGUE|ABl\.|JO|GU)[ ,]*$/;

const NUMBER_SIGN = String.raw`(?:\s*(?:Nrn?\.|n[°º.o]s?))?[\s:]*`;
/** The earlier numbers of a list, which share its label. */
const LISTED = String.raw`(?:\d?[A-Z][\s.]?\d+/\d+\s*(?:,|und|sowie|bis|et|à|e|a|-)\s*)*$`;
const BEHIND_EXHIBIT = new RegExp(String.raw`(?<!\p{L})(?:${EXHIBIT})${NUMBER_SIGN}${LISTED}`, "u");
const DATE = String.raw`(?:,?\s(?:vom|du|del|dell')\s?\d\S*\s\p{L}+\s\d{4})?`;
const BEHIND_COURT = new RegExp(
  String.raw`(?<!\p{L}|[Ee]idg\S{0,12}\s)(?:${CANTONAL_COURT})((?:\s[\p{L}.'-]+){0,7}?)${DATE}${NUMBER_SIGN}${LISTED}`,
  "u",
);
const OF_COURT = new RegExp(String.raw`^\s(?:des|du|del|de la)\s(?:${CANTONAL_COURT})(?!\p{L}|\sf[ée]d)`, "u");
const PART_OF_NAME =
  /^(?:des|Kantons|Kt\.|St\.|Basel-\p{L}+|Appenzell|du|de|canton|assurances|sociales|del|delle|dei|Canton|Cantone|assicurazioni)$/u;
const WINDOW = 130;

export function isExhibit(text: string, start: number): boolean {
  return BEHIND_EXHIBIT.test(text.slice(Math.max(0, start - WINDOW), start));
}

/** Whether the words around a number show it to be an exhibit's, a cantonal court's or the EU's. */
export function isOtherNumber(text: string, start: number, end: number): boolean {
  const written = text.slice(start, end);
  // Nobody else writes an underscore.
  if (written.includes("_")) return false;
  const before = text.slice(Math.max(0, start - WINDOW), start);
  // The EU's courts and journal number like the former Insurance Court.
  if (!/^\d/.test(written) && EUROPEAN.test(before)) return true;
  if (isExhibit(text, start) || OF_COURT.test(text.slice(end, end + WINDOW))) return true;
  // A sentence may go on behind a court's name, and cite the Federal Supreme Court.
  const name = BEHIND_COURT.exec(before)?.[1].split(/\s/).slice(1);
  return name?.every((word) => PART_OF_NAME.test(word) || CANTONS.has(word) || cantonNamed(word)) ?? false;
}
