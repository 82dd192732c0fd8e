// Another court's ruling from its plain text, which mostly comes from a PDF.
import { letterheadOf } from "../../citations/courts/label";
import { numbersIn } from "../../citations/courts/reader";
import { namedOwner, tellingOwner } from "../../citations/courts/whose";
import { detectLanguage } from "../../citations/language";
import { compoundsIn, lineBreakBetween } from "../../draft/formats/pdf/layout/line-breaks";
import { UserError } from "../../errors";
import { courtNumber, courtRow, placeOfCourt } from "../../law/courts/keys";
import { type Court, withDockets } from "../../law/ruling-id";
import type { RulingRecord } from "../../library/types";
import type { Language } from "../../text/types";
import { considerationsOf } from "./considerations";
import { datesIn } from "./head";
import { isOpener, VERDICT } from "./labels";
import { type Line, linesOf, requireFewLines } from "./lines";

/** What a source says of a ruling. */
export interface OtherHints {
  court: Court;
  /** Its keys, the one to cite first. */
  dockets: string[];
  date: string | null;
  language?: Language;
  url: string | null;
}

// These are tried on a line without its spaces, since courts space their headings out.
const REASONS =
  /^(?:[IVX]+\.|[A-Z]\.)?(?:(?:D(?:as|ie|er)[^:]{0,90})?(?:ziehtinErwägung|ziehtinBetracht|erwägt|hatinErwägunggezogen)|(?:Ausden|Rechtliche)?Erwägungen|inErwägung(?:gezogen)?|(?:Entscheidungs)?Gründe|Begründung|(?:Consid[ée]rant|Statuant|Etconsid[ée]rant)?(?:enfaitet)?(?:en)?droit|(?:Considera(?:ndo|to),?)?(?:infattoe)?(?:in)?diritto)[:,.]?$/iu;
const DISPOSITIVE =
  /^(?:(?:Demgemäss|Demnach|Daher)(?:erkennt|wird|verfügt|beschliesst|entscheidet|hat)|Eswird(?:erkannt|beschlossen|verfügt)|D(?:as|ie|er)[^:.]{0,70}(?:erkennt|beschliesst|verfügt|entscheidet)(?:und\p{L}+)?:|(?:Parcesmotifs|Perquestimotivi|Periqualimotivi)(?:[,:]|l[ea]|il|$)|(?:Entscheid|Dispositi(?:v|f|vo)|Erkenntnis|Rechtsspruch):?$)/iu;
const PAGE_NUMBER =
  /^(?:[-–] ?\d{1,3}(?:\/\d{1,3})? ?[-–]|(?:Seite|Page|Pagina) \d{1,3}(?: ?(?:\/|von|sur|di|de) ?\d{1,3})?|\d{1,3} ?\/ ?\d{1,3})$/;
const TITLE =
  /^(?:\p{L}*(?:urteil|entscheid|beschluss|verfügung)|arr[êe]t|jugement|d[ée]cision|ordonnance|sentenza|decisione|decreto)/iu;
const HEAD_LINES = 40;
const LONGEST_HEADING = 150;

const squeezed = ({ text }: Line): string => (text.length < LONGEST_HEADING ? text.replaceAll(" ", "") : "");
const opens = (line: Line): boolean =>
  (REASONS.test(squeezed(line)) && !/^\p{Ll}.*[^:]$/u.test(line.text)) || isOpener(line.text);
const closes = (line: Line): boolean => DISPOSITIVE.test(squeezed(line)) || VERDICT.test(line.text.slice(0, 300));

/** A ruling whose source says what it is. Throws as `splitRuling` does. */
export function splitOtherRuling(text: string, hints: OtherHints): RulingRecord {
  const { court, dockets, url } = hints;
  const lines = tidied(linesOf(text), dockets);
  const start = lines.findIndex(opens) + 1;
  // The facts may quote the formula of the court below.
  const end = lines.findLastIndex((line, index) => index > start && closes(line));
  const reasons = lines.slice(start, end < 0 ? undefined : end);
  const date = hints.date && !hints.date.endsWith("-01-01") ? hints.date : (dateInHead(lines) ?? null);
  const parts = considerationsOf(reasons, false, null);
  // Without an opener, what stands before the first number is the head and the facts.
  const considerations = start === 0 && parts.length > 1 ? parts.filter(({ number }) => number) : parts;
  if (considerations.length === 0) throw new UserError("The ruling has no Erwägungen. Save or copy the whole of it.");
  return {
    court,
    bge: null,
    ...withDockets([...dockets, ...decisionNumber(lines, hints)]),
    date,
    language: detectLanguage(considerations.map(({ text }) => text).join(" "), hints.language ?? "de"),
    url,
    regeste: {},
    considerations,
    cutOff: end < 0 ? undefined : false,
  };
}

/**
 * A ruling that says itself whose it is. Undefined for any other text. A brief names a court and a number too, so it
 * takes a title with a date, reasons and a Dispositiv.
 */
export function findOtherRuling(text: string): RulingRecord | undefined {
  const lines = linesOf(text);
  const start = lines.findIndex(opens);
  const head = lines.slice(0, Math.min(Math.max(start, 0), HEAD_LINES));
  const date = dateInHead(head);
  if (!date || !lines.slice(start).some(closes)) return undefined;
  const label = letterheadOf(head.map((line) => line.text));
  // Geneva writes the number of the case before that of the decision.
  const tellingFirst = (a: string, b: string): number => Number(!tellingOwner(a)) - Number(!tellingOwner(b));
  for (const written of head.flatMap((line) => numbersIn(line.text.slice(0, LONGEST_HEADING)).sort(tellingFirst))) {
    const owner = namedOwner(written, label, undefined) ?? tellingOwner(written);
    if (!owner) continue;
    const court = owner.court ?? `${owner.place.toLowerCase()}_gerichte`;
    return splitOtherRuling(text, {
      court,
      dockets: [`${owner.place} ${courtNumber(owner.place, written)}`],
      date,
      url: null,
    });
  }
  return undefined;
}

/** The date in the title or right behind it: `URTEIL⏎vom 3. März 2026`. */
function dateInHead(lines: readonly Line[]): string | undefined {
  const title = lines.slice(0, HEAD_LINES).findIndex((line) => TITLE.test(squeezed(line)));
  const words = lines.slice(title, title + 4).map(({ text }) => text.slice(0, LONGEST_HEADING).toLowerCase());
  const written = words.join(" ").replace(/(?<=\d\. )\p{L}/gu, (initial) => initial.toUpperCase());
  // Capitals may have lost their accents.
  return title < 0 ? undefined : datesIn(written.replace(/(?<= [fd])e(?=vrier|cembre)/, "é"))[0];
}

/** Geneva and Vaud are listed by the number of the case, and cited by that of the decision, which stands beside it. */
function decisionNumber(lines: readonly Line[], { court, dockets }: OtherHints): string[] {
  if (dockets.some((docket) => courtRow(docket))) return [];
  const place = placeOfCourt(court) ?? "";
  const numbers = lines.slice(0, HEAD_LINES / 4).flatMap(({ text }) => numbersIn(text.slice(0, LONGEST_HEADING)));
  const own = numbers.find((written) => tellingOwner(written)?.place === place);
  return own ? [`${place} ${courtNumber(place, own)}`] : [];
}

/** Without page numbers, the docket number as a running head, and hyphenation. */
function tidied(all: readonly Line[], dockets: readonly string[]): Line[] {
  requireFewLines(all);
  const heads = new Set(dockets.map((docket) => docket.slice(docket.indexOf(" ") + 1)));
  const compounds = compoundsIn([...all]);
  const lines: Line[] = [];
  let hasTurned = false;
  for (const [index, line] of all.entries()) {
    const isMargin = PAGE_NUMBER.test(line.text) || (index > HEAD_LINES / 4 && heads.has(line.text));
    const last = lines.at(-1);
    const joint = last && /\p{L}-$/u.test(last.text.slice(-2)) && lineBreakBetween(last.text, line.text, compounds);
    if (isMargin) hasTurned = true;
    else if (last && joint === "mend") last.text = last.text.slice(0, -1) + line.text;
    else lines.push({ ...line, after: hasTurned && !/[.:]$/.test(last?.text ?? "") ? "line" : line.after });
    hasTurned &&= isMargin;
  }
  return lines;
}
