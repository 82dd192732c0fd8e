import type { Page, Run } from "../pdf/types";
import { mended, type Shape } from "./confusions";
import { type Drawn, matrixOf } from "./pdfium";
import {
  type Box,
  blank,
  bleach,
  heightOf,
  isInk,
  keepOnly,
  lettersIn,
  move,
  type Picture,
  quantile,
  withoutDust,
} from "./picture";
import { type Raised, raisedIn } from "./raised";
import type { Recogniser, Word } from "./tesseract";
import { angleOf, upright } from "./upright";

/** The height of capitals, digits and tall letters, in a font of size 1. */
const TALL = 0.7;
/** A page of small print has 10,000. More are the dots of a photograph, at which Tesseract would work for minutes. */
const MOST_PATCHES = 30_000;
/** A line under this is a signature, a stamp or a drawing, and a page under it is illegible. */
const LEAST_CONFIDENCE = { line: 35, page: 55 };
const RAISED_SIGNS = "0123456789abdehimnoqrstuvx";
const RAISED_WORD = /^(?:bis|ter|qu[a-z]{4,7}|[a-z]{3,4}ies|[a-z]{0,3}(?:er|me|re|th))\d*$/;

export type Recognised = Omit<Page, "number">;

/** A page without ink has no runs, and is not `unread`. */
export function readPicture(drawn: Drawn, recognise: Recogniser): Recognised {
  bleach(drawn);
  const patches = lettersIn(drawn);
  const picture = upright(drawn, patches.length > MOST_PATCHES ? 0 : angleOf(patches));
  const { scale, toPdf: m } = drawn;
  const toPdf = matrixOf((right, down) => {
    const [x, y] = picture.original(right * scale, down * scale);
    return [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];
  });
  const page = { width: picture.width / scale, height: picture.height / scale, runs: [], toPdf };
  if (patches.length > MOST_PATCHES) return { ...page, unread: "image" };
  if (patches.every((each) => heightOf(each) < 12)) return page;

  const letters = withoutDust(picture.pixels === drawn.pixels ? patches : lettersIn(picture));
  keepOnly(picture, letters);
  const raised = raisedIn(letters);
  const marks = counted(raised.map((each) => readRaised(picture, each, recognise)));
  const level = letters.filter((letter) => !raised.some((each) => holds(each, letter)));
  const lines = recognise(picture, "block").map((words) =>
    words.filter(({ text, confidence }) => confidence > 30 || /[\p{L}\d§$&«»]/u.test(text)),
  );
  if (confidenceOf(lines.flat()) < LEAST_CONFIDENCE.page) return { ...page, unread: "image" };
  const runs = lines
    .filter((words) => confidenceOf(words) >= LEAST_CONFIDENCE.line)
    .flatMap((words, at, all) => runsOf(words, [all[at - 1] ?? [], all[at + 1] ?? []], level, picture));
  return {
    ...page,
    runs: [...inFewSizes(runs), ...marks].map((run) => {
      const [x, y, width, size] = [run.x, run.y, run.width, run.size].map((pixels) => pixels / scale);
      return { ...run, x, y, width, size };
    }),
  };
}

/** Takes it out of the picture. */
function readRaised(picture: Picture, raised: Raised, recognise: Recogniser): Run {
  const { left, top, right, bottom } = raised;
  const height = heightOf(raised);
  const apart = blank(right - left + 2 * height, 2 * height);
  move(picture, { left: left - 1, top: top - 1, right: right + 1, bottom: bottom + 1 }, apart, height, height >> 1);
  const read = (signs: string): Word[] => recognise(apart, "line", signs).flat();
  const asWords = right - left > 1.2 * height ? read(RAISED_SIGNS) : [];
  const words = RAISED_WORD.test(textOf(asWords).replaceAll(" ", "")) ? asWords : read("0123456789");
  const text = textOf(words).replaceAll(" ", "") || "*";
  const confidence = confidenceOf(words) / 100;
  return { text, x: left, y: bottom, width: right - left, size: height / TALL, confidence };
}

/** A mark between 6 and 8 is 7, whatever it looks like. An illegible one behind 6 is taken for 7 too. */
function counted(marks: Run[]): Run[] {
  const numbers = marks.filter(({ text }) => !/[a-z]/.test(text));
  for (const [at, mark] of numbers.entries()) {
    const [before, behind] = [at - 1, at + 1].map((each) => Number(numbers[each]?.text));
    if (behind === before + 2 || (mark.text === "*" && before > 0 && behind !== before + 1))
      mark.text = `${before + 1}`;
  }
  return marks;
}

function runsOf(words: Word[], [above, below]: Word[][], letters: Box[], picture: Picture): Run[] {
  const ownOf = words.map((word) => letters.filter((letter) => holds(word, letter)));
  const all = ownOf.flat();
  if (all.length === 0) return [];
  const tallest = quantile(all.map(heightOf), 0.85);
  const feet = all.filter((each) => heightOf(each) > tallest / 2).map(({ bottom }) => bottom);
  const y = quantile(feet, 0.4);
  const heights = all.map(({ top }) => y - top);
  const tall = quantile(heights.filter((each) => each > 0.85 * quantile(heights, 0.95)).concat(tallest), 0.5);
  let before = textOf(above.slice(-3));
  return words.flatMap((word, at) => {
    const own = ownOf[at];
    const behind = ` ${textOf([...words.slice(at + 1, at + 4), ...below.slice(0, 3)])}`;
    const shape: Shape = {
      strokes: word.text.length <= 4 ? strokesIn(picture, word, y, tall) : undefined,
      hanging:
        own.filter(({ top, bottom }) => y - top > 0.85 * tall && bottom - y > 0.07 * tall).length -
        (word.text[0] === "(" ? 1 : 0),
    };
    const text = mended(word.text, `${before} `, behind, { ...shape, opensLine: at === 0 });
    before = `${before} ${text}`.slice(-40);
    // The layout finds the spaces by the gaps, and Tesseract's boxes sometimes overlap.
    const [left, right] = [
      word.left,
      Math.max(word.left + 1, Math.min(word.right, (words[at + 1]?.left ?? Infinity) - tall / 4)),
    ];
    return { text, x: left, y, width: right - left, size: tall / TALL, confidence: word.confidence / 100 };
  });
}

/** Three rows, clear of the serifs, must cross as many thin strokes. */
function strokesIn(picture: Picture, { left, right }: Box, baseline: number, tall: number): number | undefined {
  const rows = [0.3, 0.5, 0.7].map((share) => {
    const y = Math.round(baseline - share * tall);
    const row = Array.from({ length: right - left }, (_, x) => (isInk(picture, left + x, y) ? "x" : " ")).join("");
    return row.match(/x+/g) ?? [];
  });
  const isEven = rows.every((row) => row.length === rows[0].length && row.every(({ length }) => length < 0.35 * tall));
  return isEven ? rows[0].length : undefined;
}

/** A line's size is measured to a pixel or two, whereas the layout tells text from notes by equal sizes. */
function inFewSizes(runs: Run[]): Run[] {
  const near = (a: Run, b: Run): boolean => Math.abs(a.size / b.size - 1) < 0.07;
  for (let rest = runs; rest.length > 0; ) {
    const sizes = [...new Map(rest.map((run) => [run.size, run])).values()];
    const counts = sizes.map((one) => rest.filter((run) => run.size === one.size).length);
    const usual = { ...sizes[counts.indexOf(Math.max(...counts))] };
    const alike = rest.filter((run) => near(run, usual));
    rest = rest.filter((run) => !near(run, usual));
    for (const run of alike) run.size = usual.size;
  }
  return runs;
}

function holds(outer: Box, { left, top, right, bottom }: Box): boolean {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return outer.left <= x && x <= outer.right && outer.top <= y && y <= outer.bottom;
}

const textOf = (words: Word[]): string => words.map(({ text }) => text).join(" ");

function confidenceOf(words: Word[]): number {
  const length = words.reduce((sum, { text }) => sum + text.length, 0);
  return words.reduce((sum, { text, confidence }) => sum + confidence * text.length, 0) / Math.max(length, 1);
}
