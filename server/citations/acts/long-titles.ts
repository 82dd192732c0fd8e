import type { Tokens } from "../../text/tokens";
import { MARKER } from "../vocabulary";
import { isCollection } from "./definitions";

const GERMAN_KIND =
  /gesetz|ordnung|abkommen|übereinkommen|konvention|beschluss|vertrag|verfassung|pakt|reglement|vereinbarung|konkordat|dekret/i;
const ROMANCE_KIND =
  /^(?:loi|ordonnance|convention|accord|code|règlement|traité|pacte|arrêté|constitution|legge|ordinanza|convenzione|accordo|codice|regolamento|trattato|patto|costituzione|décret|tarif)$/i;
const TITLE_GOES_ON = /^(?:[([]|der|über|betreffend|de|du|des|sur|concernant|en|et|della|del|sul|sulla|e)$/;
const OTHER_ACT =
  /(?:gesetz(?:es|buchs?|buches)?|verordnung|verfassung|obligationenrechts?)$|^(?:loi|ordonnance|code|legge|ordinanza|codice)$/i;
/** An act may have another in its title: "Verordnung zum Arbeitsgesetz", "loi d'application du code civil". */
const REFERS_TO_ACT = /^(?:zum|zur|à|application|introduction|exécution|Einführung|Vollzug|alla|al|applicazione)$/;
const MAX_TITLE_TOKENS = 70;

/**
 * The brackets that may belong to the title of an act that starts at a token, nearest first.
 * `knownEnd` is the end of a name that was recognised there, which may be the start of a longer one.
 */
export function bracketsBehindTitle(tokens: Tokens, start: number, knownEnd?: number): number[] {
  const from = knownEnd ?? endOfKind(tokens, start);
  if (from === undefined || (from === knownEnd && !TITLE_GOES_ON.test(tokens.text(from)))) return [];
  const brackets: number[] = [];
  for (let index = from; index < start + MAX_TITLE_TOKENS && !endsTitle(tokens, index); index++) {
    if (tokens.text(index) === "(" || tokens.text(index) === "[") brackets.push(index);
  }
  return brackets;
}

/** Behind `Bundesgesetzes`, `kantonalen Verordnung`, `CO2-Gesetz` or `loi`. */
function endOfKind(tokens: Tokens, start: number): number | undefined {
  for (let index = start; index < start + 4; index++) {
    const text = tokens.text(index);
    if (GERMAN_KIND.test(text) || ROMANCE_KIND.test(text)) return index + 1;
    if (
      !/(?:en|er)$|^(?:nouvelle|nuova|-)$/.test(text) &&
      !(text === "und" && tokens.text(index - 1) === "-") &&
      !tokens.at(index + 1).glued
    )
      break;
  }
  return undefined;
}

function endsTitle(tokens: Tokens, index: number): boolean {
  const { kind, text } = tokens.at(index);
  if (kind === "end" || text === ";" || text === ":" || MARKER.read(tokens, index)) return true;
  if (text === ".") return !tokens.isNumber(index - 1) || tokens.text(index - 1).length > 2;
  // Behind a collection's number, the title has had its bracket.
  if (isCollection(text)) return true;
  return (
    OTHER_ACT.test(text) && ![1, 2, 3, 4].some((back) => index >= back && REFERS_TO_ACT.test(tokens.text(index - back)))
  );
}
