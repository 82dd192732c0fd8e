import { BUILT_IN_ACTS } from "../../../../citations/acts/table";
import { hyphenBetween } from "../../pasted";

/** What takes the place of a line's end: a space, nothing, or nothing and its hyphen neither. */
export type LineBreak = "space" | "close" | "mend";

const ORDINAL = /^(?:bis|ter|quater|quinquies|sexies|septies|octies|novies|decies)\b/;

/** `compounds` are the words that the text writes with a hyphen within a line, in small letters. */
export function lineBreakBetween(line: string, next: string, compounds: Set<string>): LineBreak {
  const [before, after] = [line.slice(-40), next.slice(0, 40)];
  const [, left, hyphen] = /(\p{L}+)([-\u2010\u00ad])$/u.exec(before) ?? [];
  const right = /^\p{L}+/u.exec(after)?.[0];
  if (left && right) {
    if (compounds.has(`${left}-${right}`.toLowerCase())) return "close";
    const role = hyphenBetween(left, right, BUILT_IN_ACTS);
    // "Kon-" goes on with "kurs", and "Ha-" with "wie" in no word, but "Begründ-" may with "et".
    if (role === "suspends") return hyphen === "\u00ad" || !/^\S+\s/.test(after) ? "mend" : "space";
    return role === "divides" || /^\p{Lu}{8,}$/u.test(left + right) ? "mend" : "close";
  }
  if (/\d[-\u2010\u00ad]$/.test(before) && ORDINAL.test(after)) return "mend";
  // "95-97", "F-3740/2026", "4A_123/2020" and "GOG/ZH" may break on either side of their signs.
  const endsInSign = /[\p{L}\d][-\u2010\u2011\u00ad_/]$/u.test(before) || /\d–$/.test(before);
  return endsInSign || (/^[-–_/]\d/.test(after) && /[\dA-Z]$/.test(before)) ? "close" : "space";
}

export function compoundsIn(lines: { text: string }[]): Set<string> {
  const words = lines.flatMap(({ text }) => [...text.matchAll(/(?<!\p{L})\p{L}+(?=-(\p{L}+))/gu)]);
  return new Set(words.map(([left, right]) => `${left}-${right}`.toLowerCase()));
}
