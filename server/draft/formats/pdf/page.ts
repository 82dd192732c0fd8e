// From the text items of pdf.js to the runs of an upright page.
import type { TextItem } from "pdfjs-dist/types/src/display/api";
import type { Matrix, Page, Run } from "./types";

/** Of a quarter turn. What is more askew is a watermark or a stamp. */
const MOST_SKEW = 0.08;
const ACCENTS: Record<string, string> = { "¨": "\u0308", "´": "\u0301", "`": "\u0300", ˆ: "\u0302", "¸": "\u0327" };
/** Fonts that do not tell these characters: TeX's bitmap fonts, and Calibri with its ligatures. */
const UNTOLD: Record<string, string> = {
  ...Object.fromEntries(["ff", "fi", "fl", "ffi", "ffl"].map((letters, at) => [String.fromCharCode(27 + at), letters])),
  ...{ "\x10": "“", "\x11": "”", "\x12": "„", "\x13": "«", "\x14": "»", "\x15": "–", "\x9f": "§" },
  ...{ Ɵ: "ti", Ʃ: "tt", ƫ: "tti", Ō: "ft", ƞ: "tf" },
};
const UNTOLD_SIGN = /[\p{Cc}ƟƩƫƞ]|(?<=\p{Ll})Ō/gu;
const SOFT_HYPHEN = /(?<!\p{L})\u00ad|\u00ad(?=[^\p{Ll}])/gu;
const BULLET = /^[\ue000-\uf8ff](?= |$)/;
const STRANGE = /[^\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{M}\p{N}\p{P}\s§°+=€$]/gu;

/** The page is turned so that most of its text runs from left to right, whatever the file says of its rotation. */
export function pageOf(number: number, [left, bottom, right, top]: number[], items: TextItem[]): Page {
  const turned: TextItem[][] = [[], [], [], []];
  for (const item of items) {
    const quarters = Math.atan2(item.transform[1], item.transform[0]) / (Math.PI / 2);
    if (item.str.trim() && Math.abs(quarters - Math.round(quarters)) < MOST_SKEW)
      turned[(Math.round(quarters) + 4) % 4].push(item);
  }
  const texts = turned.map((each) => each.map(({ str }) => str).join(" "));
  const turn = texts.reduce((most, text, at) => (text.length > texts[most].length ? at : most), 0);
  const matrices: Matrix[] = [
    [1, 0, 0, -1, left, top],
    [0, 1, 1, 0, left, bottom],
    [-1, 0, 0, 1, right, bottom],
    [0, -1, -1, 0, right, top],
  ];
  const toPdf = matrices[turn];
  const [width, height] = turn % 2 ? [top - bottom, right - left] : [right - left, top - bottom];
  const sideways = texts.filter((text, at) => text && at !== turn).join("\n\n");
  const page = { number, width, height, toPdf, ...(sideways && { sideways }) };
  if (isGarbled(texts[turn])) return { ...page, runs: [], unread: "garbled" };
  return { ...page, runs: mended(turned[turn].map((item) => runOf(item, toPdf))) };
}

function runOf({ str, width, height, transform }: TextItem, [a, b, c, d, e, f]: Matrix): Run {
  const [x, y] = [transform[4] - e, transform[5] - f];
  return { text: str.trim(), x: a * x + b * y, y: c * x + d * y, width, size: height || 1 };
}

function mended(runs: Run[]): Run[] {
  // TeX sets an accent, and goes back to set its letter under it.
  for (const [at, run] of runs.entries()) {
    const [next, accent] = [runs[at + 1], ACCENTS[run.text.slice(-1)]];
    if (!accent || !next || !/^\p{L}/u.test(next.text) || next.x > run.x + run.width - 0.2 * run.size) continue;
    next.text = next.text[0].replace("ı", "i") + accent + next.text.slice(1);
    const isSpaced = / .$/.test(run.text);
    Object.assign(run, { text: run.text.slice(0, -1).trim(), width: next.x - run.x - (isSpaced ? run.size / 4 : 0) });
  }
  const seen = new Map<string, Run>();
  return runs.filter((run) => {
    run.text = run.text
      .replace(UNTOLD_SIGN, (sign) => UNTOLD[sign] ?? "\ufffd")
      .replace(SOFT_HYPHEN, "-")
      .replace(BULLET, "•")
      .normalize("NFC");
    // Bold type may be printed twice, a little apart.
    const twin = seen.get(run.text);
    seen.set(run.text, run);
    return run.text && !(twin && Math.hypot(twin.x - run.x, twin.y - run.y) < run.size / 8);
  });
}

/** A font without a table of its characters gives their numbers: signs, or letters that make no words. */
function isGarbled(text: string): boolean {
  const signs = text.replace(/[\s._-]/g, "");
  if (signs.length < 40) return false;
  const strange = signs.match(STRANGE)?.length ?? 0;
  const letters = signs.match(/\p{L}/gu)?.length ?? 0;
  const vowels = signs.normalize("NFD").match(/[aeiou]/gi)?.length ?? 0;
  const small = signs.match(/\p{Ll}/gu)?.length ?? 0;
  return strange > signs.length / 10 || (letters > 200 && vowels < letters / 5 && small < letters / 5);
}
