// Whether "dieses Gesetzes" can mean the act that was cited last.

import { isFederal } from "../../law/jurisdiction";
import { Tokens } from "../../text/tokens";
import type { KindOfAct } from "../vocabulary";
import type { ActReference } from "./references";
import type { ActTable } from "./table";

const KIND_OF_ACT =
  /(?:gesetz(?:es|buch(?:e?s)?)?|ordnung|reglements?|dekrets?|erlass(?:es)?|nenrechts?)$|^(?:loi|code|ordonnance|règlement|décret|legge|codice|ordinanza|regolamento|decreto)$/i;
const NO_ACT = /^(?:An|Zu|Ein|Rang|Unter|Rechts|Grössen)?ordnung$/i;
const POINTS_BACK =
  /(?<!\p{L})(?:dies\p{L}*|d\p{L}{2}selben?|genannten?|cet?|cette|même|ladite|ledit|dudit|quest[ao]|tale|stess[ao]|medesim[ao])\s+$/iu;
/** `PBG`, `BauG`, `BZV`, `LATC`, `OAT`. */
const ABBREVIATION = /^(?:\p{Lu}\p{L}+[GV]|L\p{Lu}\p{L}+|O\p{Lu}{2,})$/u;
const LONGEST_WORD = 80;

/** Whether a word that begins between two offsets names an act other than this one. */
export function namesOtherAct(text: string, from: number, to: number, act: ActReference, table: ActTable): boolean {
  for (const { 0: word, index } of text.slice(from, to + LONGEST_WORD).matchAll(/\p{L}+/gu)) {
    const start = from + index;
    if (start >= to) break;
    const isKind = KIND_OF_ACT.test(word) && !NO_ACT.test(word);
    if (!isKind && !/^.+\p{Lu}/u.test(word)) continue;
    const tokens = new Tokens(text, start);
    const known = isKind ? table.readTitle(tokens, 0)?.value : table.readAbbreviation(tokens, 0)?.value[0];
    if ((known?.name ?? word) === act.act.split("/")[0]) continue;
    const isOther = isKind
      ? !POINTS_BACK.test(text.slice(Math.max(from, start - 20), start))
      : known?.usual || ABBREVIATION.test(word);
    if (isOther) return true;
  }
  return false;
}

/** Nobody calls a constitution, a treaty or an ordinance "this statute", nor a statute "this ordinance". */
export function mayBeCalled({ act, sr }: ActReference, kind: KindOfAct): boolean {
  if (kind === "any" || (!isFederal(sr) && !act.startsWith("KV/"))) return true;
  if (/^(?:BV$|KV\/)/.test(act) || sr?.startsWith("0.")) return false;
  return kind === "statute" ? !/V(?: \d)?$/.test(act) : !/(?:G|GB|PO|^OR)$/.test(act);
}
