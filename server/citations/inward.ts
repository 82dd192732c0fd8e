// What an act or a ruling cites of itself. Only a text whose identity is known can be read so.

import { courtRow, isSupremeKey } from "../law/courts/keys";
import { rulingKey, SUPREME_COURT } from "../law/ruling-id";
import type { ProvisionCitation, RulingCitation } from "../law/types";
import type { DatedRuling } from "../law/years";
import { clean } from "../text/clean";
import { Tokens } from "../text/tokens";
import type { ActReference } from "./acts/references";
import { passageKey } from "./format";
import { readItems } from "./provisions/list";
import { cite } from "./provisions/reader";
import { MARKER } from "./vocabulary";

const ARTICLE = /(?<!\p{L})(?:[Aa]rt\.|Artikel[ns]?|articles?|articol[oi]|§§?) \d/gu;
const THIS_ACT =
  /(?:dies(?:e[smnr]?)|vorliegende[nrs]?) (?:Gesetz(?:es)?|Verordnung)|présente? (?:loi|ordonnance|code)|presente (?:legge|ordinanza|Codice)/giu;
const OF_THIS_ACT = new RegExp(`^,? (?:de la |du |della |del |de[rs] )?(?:${THIS_ACT.source})`, "iu");
const KIND_OF_ACT =
  /gesetz(?:es|buch\p{L}*)?|ordnung|[ao]bkommens?|übereinkommens?|konvention|verfassung|obligationenrechts?|richtlinie|protokolls?|beschluss\p{L}*|reglements?|(?<!\p{L})(?:loi|code|ordonnance|convention|accord|règlement|constitution|directive|protocole|arrêté|legge|codice|ordinanza|convenzione|accordo|regolamento|costituzione|direttiva|protocollo|decreto)/u;
const NAME_OF_ACT = new RegExp(`(?:${KIND_OF_ACT.source})(?!\\p{L})`, "iu");
const ABBREVIATION = /\p{Lu}\p{L}*\p{Lu}|(?<!\p{L})(?:L\p{Ll}{2,3}(?= ?[,.;)])|Cst|Cost)(?!\p{L})/u;
const OF_SOMETHING = /^,? ?(?:des|der|du|de|de[il]|dell[aeo]?|dies\p{L}+|jene[rs]|di)(?!\p{L})/u;
const REACH = 400;
const LONGEST_PARAGRAPH = 4000;

/**
 * The articles that an act cites without naming an act: `nach Artikel 336a`. One is left out where an act is named
 * before it in the paragraph or behind it in the clause, since it may be that act's. An ordinance may mean the statute
 * that it implements without ever saying so, and counts only where it says `dieser Verordnung`.
 */
export function findOwnArticles(source: string, act: ActReference, isOrdinance = false): ProvisionCitation[] {
  const { text, locate } = clean(source);
  const own: ProvisionCitation[] = [];
  let end = 0;
  for (const { index } of text.matchAll(ARTICLE)) {
    if (index < end) continue;
    const tokens = new Tokens(text, index);
    const marker = MARKER.read(tokens, 0);
    const items = marker ? readItems(tokens, 0, marker.next, marker.value) : [];
    const last = items.at(-1);
    if (!last) continue;
    end = tokens.at(last.next - 1).end;
    const before =
      text
        .slice(Math.max(0, index - LONGEST_PARAGRAPH), index)
        .split("\u2029\u2029")
        .at(-1) ?? "";
    const [behind] = text.slice(end, end + REACH).split(/[;\u2029]|(?<=\p{L}{5}|\))\./u, 1);
    const isInDoubt = isOrdinance || OF_SOMETHING.test(behind) || namesAct(before) || namesAct(behind);
    if (!isInDoubt || OF_THIS_ACT.test(behind)) cite(tokens, items, { value: act, next: last.next }, own);
  }
  return own.map((citation) => Object.assign(citation, locate(citation)));
}

function namesAct(text: string): boolean {
  return NAME_OF_ACT.test(text.replace(THIS_ACT, "")) || ABBREVIATION.test(text);
}

const NUMBER = String.raw`(?:E|Erw|consid)\.\s(\d+(?:\.\d+)*[a-z]?(?:/[a-z]{2})?)`;
const POINTS_AHEAD =
  "oben|unten|vorne|hinten|hiervor|hiernach|vorstehende?|nachstehende?|nachfolgende?|supra|infra|sopra|ci-dessus|ci-dessous";
const POINTS_BACK = "hiervor|hievor|hiernach|vorstehend|nachstehend|supra|infra|ci-dessus|ci-dessous|ci-avant|ci-après";
const OWN_CONSIDERATION = new RegExp(
  `(?<=(?<!\\p{L})(?:${POINTS_AHEAD}),? )${NUMBER}|(?<!\\p{L})${NUMBER}(?= (?:${POINTS_BACK})(?!\\p{L}))`,
  "gu",
);

/** `oben E. 3.2`, `consid. 4 ci-dessus`. A bare `E. 3` may be the lower court's. */
export function findOwnConsiderations(text: string, ruling: DatedRuling): RulingCitation[] {
  return [...text.matchAll(OWN_CONSIDERATION)].map(({ 0: written, 1: first, 2: second, index }) => ({
    kind: "ruling",
    start: index,
    end: index + written.length,
    canonical: passageKey({ ...ruling, number: first ?? second }),
    court: isSupremeKey(rulingKey(ruling)) ? SUPREME_COURT : (courtRow(rulingKey(ruling))?.code ?? null),
    ruling: rulingKey(ruling),
    consideration: first ?? second,
    date: ruling.date ?? undefined,
  }));
}
