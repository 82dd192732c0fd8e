import type { RulingCitation } from "../../law/types";
import { Tokens } from "../../text/tokens";
import { readDate } from "../dates";

const NOUN =
  "[Uu]rteil(?:s|en?)?|Entscheid(?:e?s|en?)?|Verfügung|Beschluss|Bundesgerichts(?:urteil|entscheid)(?:e?s|en?)?|" +
  "[Aa]rrêts?|[Oo]rdonnances?|[Ss]entenz[ae]|[Dd]ecreto";
const COURT =
  "(?:(?:des|du|del) )?(?:Bundesgerichts?|BGer|EVG|Eidg(?:\\.|enössischen) Versicherungsgerichts|" +
  "Tribunal fédéral(?: des assurances)?|Tribunale federale(?: delle assicurazioni)?|S?TFA?)";
const DATE =
  "(?:(?:vom|v\\.|du|del|dell') ?)?\\d{1,2}(?:\\S{0,2} ?\\p{L}\\S{1,9} ?\\d{4}|\\. ?\\d\\d?\\. ?\\d\\d(?:\\d\\d)?)";
const PARTIES = "(?:i\\.S\\.|dans la cause|en la cause|nella causa|in re) (?:\\p{Lu}|\\p{Lu}\\p{L}{1,30})\\.?";
const NUMBER = "(?:(?:inc\\.|incarto|cause|dossier) )?(?:(?:Nr\\.|n°|n\\.|no) )?";

/** Anchored at the end, and only ever run on a short window. */
const FRAME = new RegExp(
  `(?<![\\p{L}-])(?:(?:${NOUN})(?: ${COURT})?|BGer(?:-Urteil| Urteil)?|EVG|S?TFA?)(?:,? (${DATE})(?: ${COURT})?(?: ${PARTIES})?)?(?:[,:]| -)? ${NUMBER}$`.replaceAll(
    / (?!\?)/g,
    "\\s{1,20}",
  ),
  "u",
);
const LEADING_CONSIDERATION =
  /(?<![\p{L}.])(?:E\.|Erw\.|Erwägung|consid\.|considérant|considerando) ?(\d{1,2}(?:\.\d{1,2}){0,4}(?:[a-z](?:\/[a-z]{2})?)?)\s(?:von|des|de l'|della)\s?$/u;
const LEADING_UNPUBLISHED = /(?:nicht\s|un)(?:publ\.|publizierten?|veröffentlichten?)\s$/;
const WINDOW = 100;

/** Widens a docket's citation over `Urteil des Bundesgerichts vom …` before it, but not back beyond `limit`. */
export function takeFrame(text: string, citations: readonly RulingCitation[], limit: number): void {
  const [first] = citations;
  const from = Math.max(limit, first.start - WINDOW);
  const frame = FRAME.exec(text.slice(from, first.start));
  if (!frame || /\n\s*\n|\u2029/.test(frame[0])) return;
  first.start = from + frame.index;
  const date = frame[1] && readDate(new Tokens(frame[1]), 0)?.value;
  if (date) for (const citation of citations) citation.date ??= date;
}

/** `E. 3.2 von BGE 143 I 147`, `consid. 2 de l'arrêt 4A_1/2020`. */
export function takeLeadingConsideration(text: string, citation: RulingCitation, limit: number): void {
  if (citation.consideration) return;
  const from = Math.max(limit, citation.start - 40);
  const found = LEADING_CONSIDERATION.exec(text.slice(from, citation.start));
  if (!found) return;
  citation.start = from + found.index;
  if (LEADING_UNPUBLISHED.test(text.slice(Math.max(limit, citation.start - 40), citation.start)))
    citation.unpublished = true;
  citation.consideration = found[1];
  citation.canonical = `${citation.ruling} E. ${found[1]}`;
}
