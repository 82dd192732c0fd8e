import { readDate } from "../../citations/dates";
import { readPublished } from "../../citations/rulings/reader";
import { DOCKET_NUMBER, docketsIn } from "../../law/docket-key";
import { parseRulingKey } from "../../law/ruling-id";
import { yearOfVolume } from "../../law/years";
import { Tokens } from "../../text/tokens";
import { isLabel, REGESTE } from "./labels";
import { joinLines, type Line } from "./lines";

/** What a ruling's first lines say about it. */
export interface Head {
  /** Its first line, and the line behind its last. */
  start: number;
  end: number;
  bge: string | null;
  /** Several where cases were joined. */
  dockets: string[];
  date: string | null;
}

const HEAD_LABEL = /^(?:Urteilskopf|Chapeau|Intestazione)$/;
const REFERENCE = /^(?:(?:BGE|ATF|DTF) )?(\d{1,3} (?:I[abAB]?|II|III|IV|V) \d{1,4})$/;
/** Behind the serial number: `52. Auszug aus dem Urteil …`. */
const TITLE =
  /^\d{1,3}\. ?(?:Auszug|Aus dem|Urteil|Entscheid|Beschluss|Verfügung|Extrait|Arrêt|Décision|Estratto|Sentenza)/;
const DATE_LINE =
  /^(?:(?:\p{L}*(?:urteil|verfügung|beschluss|entscheid)|Sitzung|Arrêt|Ordonnance|Décision|Jugement|Séance|Sentenzi?a|Decreto|Ordinanza|Decisione|Seduta)\D{0,40})?\d\d?\S{0,3} ?\S+ \d{4}(?:\.?$| [IVX]+\S* \p{L})/iu;
const LETTERHEAD =
  /^(?:Bundesgericht|Tribunal f[ée]d[ée]rale?|Tribunale federale|Eidgenössisches Versicherungsgericht|Tribunal fédéral des assurances|Tribunale federale delle assicurazioni|Tribunal federal d'assicuranzas|\[AZA.*\]|\{T.*\}|Prozess|Cause|Causa)$/;
/** Cantonal courts have docket numbers of the same form, but not the Court's judges or signature. */
const THE_COURT =
  /Bundesrichter|[Jj]uges? fédéra|[Gg]iudic[ei] federal|Eidg\S+ Versicherungsgericht|Tribunal fédéral (?:suisse|des assurances)|Schweizerischen Bundesgerichts|Tribunale federale (?:svizzero|delle assicurazioni)/;
const LONGEST_HEAD = 20;

/**
 * The heads of the Court's rulings in a text, in order. `isJudgment` says that a source vouches for the court.
 * A BGE that was copied without its head is still known by its page markers.
 */
export function findHeads(lines: readonly Line[], isJudgment: boolean): Head[] {
  const namesCourt = isJudgment || lines.some(({ text }) => text.length < 150 && THE_COURT.test(text));
  const heads: Head[] = [];
  for (let index = 0; index < lines.length; index++) {
    const head = bgeHeadAt(lines, index) ?? judgmentHeadAt(lines, index, namesCourt && heads.length === 0);
    if (!head) continue;
    heads.push(head);
    index = head.end - 1;
  }
  if (heads.length > 0) return heads;
  const paged = new Set(lines.flatMap(({ text }) => bgeIn(/^(.{10,20}) S\. \d+$/.exec(text)?.[1] ?? "") ?? []));
  const isCut = paged.size === 1 && lines.some(({ text }) => isLabel(text));
  return isCut ? [{ start: 0, end: 0, bge: [...paged][0], dockets: [], date: null }] : [];
}

/** The reference on a line of its own, behind the label or before the title. */
function bgeHeadAt(lines: readonly Line[], index: number): Head | undefined {
  const bge = bgeIn(lines[index].text);
  if (!bge) return undefined;
  const isLabelled = HEAD_LABEL.test(lines[index - 1]?.text ?? "");
  const following = lines.slice(index + 1, index + LONGEST_HEAD).map(({ text }) => text.slice(0, 2000));
  const length = following.findIndex((text) => REGESTE.test(text) || isLabel(text));
  if (!isLabelled && !(TITLE.test(following[0] ?? "") && length >= 0)) return undefined;
  const title = joinLines(following.slice(0, length < 0 ? 2 : length)).replace(/^\d+\./, "");
  // The parties may be followed by the date of a contested decree, so the date behind the docket number goes first.
  const dates = [title.slice(Math.max(0, title.search(DOCKET_NUMBER))), title].flatMap(datesIn);
  return {
    start: isLabelled ? index - 1 : index,
    end: index + 1 + (length < 0 ? 1 : length),
    bge,
    dockets: docketsIn(title),
    date: dates.find((date) => fitsVolume(date, bge)) ?? null,
  };
}

/** Docket numbers on a line of their own, and soon behind them the date. Only an expected head may lack the letterhead. */
function judgmentHeadAt(lines: readonly Line[], index: number, isExpected: boolean): Head | undefined {
  if (!isDocketLine(lines[index].text)) return undefined;
  let start = index;
  while (LETTERHEAD.test(lines[start - 1]?.text ?? "")) start--;
  if (!isExpected && index - start < 2) return undefined;
  const following = lines.slice(index, index + LONGEST_HEAD).map(({ text }) => text);
  // The "er" of "1er" may have a line of its own.
  const dated = following.map((line, i) =>
    /\b1$/.test(line) ? joinLines(following.slice(i, /\d/.test(following[i + 1]) ? i + 2 : i + 3)) : line,
  );
  const at = dated.findIndex((line) => DATE_LINE.test(line) && datesIn(line).length > 0);
  if (at < 0) return undefined;
  const dockets = following.slice(0, at).filter(isDocketLine).flatMap(docketsIn);
  return { start, end: index + at + 1, bge: null, dockets, date: datesIn(dated[at])[0] };
}

/** `148 I 33` for `BGE 148 I 33`, and `116 Ia 359` for `116 IA 359`. */
export function bgeIn(text: string): string | null {
  const reference = REFERENCE.exec(text)?.[1];
  const key = reference && readPublished(new Tokens(reference), 0)?.value[0].ruling;
  return key ? parseRulingKey(key).bge : null;
}

/** A volume holds the rulings of its year, and some that were given before or in the first weeks after. */
export function fitsVolume(date: string, bge: string): boolean {
  const years = yearOfVolume(bge) - Number(date.slice(0, 4));
  return years >= -1 && years <= 4;
}

/** Old judgments add the typist's initials: `1P.123/2003 /sta`. */
function isDocketLine(text: string): boolean {
  if (text.length > 400 || !text.includes("/")) return false;
  const rest = text.replace(DOCKET_NUMBER, "").replace(/[[{][^\]}]*[\]}]|\b(?:und|et|e)\b|[ ,;/+&-]/g, "");
  return /^\p{L}{0,8}$/u.test(rest) && docketsIn(text).length > 0;
}

export function datesIn(text: string): string[] {
  return [...text.matchAll(/(?<!\d)\d\d?(?!\d)/g)]
    .flatMap(({ index }) => readDate(new Tokens(text, index), 0)?.value ?? [])
    .filter((date) => new Date(date).toISOString().startsWith(date));
}
