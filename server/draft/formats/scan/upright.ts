// Turns a page that was scanned askew, on its side or upside down. Tesseract's own test for that needs its old engine.
import { type Box, blank, heightOf, type Picture, quantile } from "./picture";

const DEGREE = Math.PI / 180;
const GREATEST_SKEW = 6 * DEGREE;
const STEP = 0.05 * DEGREE;
/** Fewer letters say nothing. */
const FEWEST = 20;

/** The angle at which the lines run, clockwise. There the letters' feet are in line; their heads never are. */
export function angleOf(patches: Box[]): number {
  if (patches.length < FEWEST) return 0;
  const extentOf = (box: Box): number => Math.max(heightOf(box), box.right - box.left);
  const usual = quantile(patches.map(extentOf), 0.6);
  const letters = patches.filter((box) => extentOf(box) > 0.6 * usual && extentOf(box) < 3 * usual);
  let best = { angle: 0, score: 0 };
  for (let quarter = 0; quarter < 4; quarter++) {
    const feet = letters.map(({ left, top, right, bottom }) => {
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      return [
        [x, bottom],
        [left, y],
        [x, top],
        [right, y],
      ][quarter];
    });
    for (let skew = -GREATEST_SKEW; skew <= GREATEST_SKEW; skew += STEP) {
      const angle = quarter * 90 * DEGREE + skew;
      // Most pages are upright, and one in capitals is as well aligned upside down.
      const score = alignment(feet, angle) * (quarter === 0 ? 1.1 : 1);
      if (score > best.score) best = { angle, score };
    }
  }
  // A line of 2000 pixels then falls by less than 4.
  return Math.abs(best.angle) < 0.11 * DEGREE ? 0 : best.angle;
}

/** Counts the pairs of points that lie on one line at that angle. */
function alignment(points: number[][], angle: number): number {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const rows = new Uint16Array(1 << 14);
  let pairs = 0;
  for (const [x, y] of points) {
    const row = Math.round(y * cos - x * sin) + (1 << 13);
    pairs += rows[row - 1] + 2 * rows[row]++ + rows[row + 1];
  }
  return pairs;
}

export interface Upright extends Picture {
  /** Where a point lies in the picture before it was turned. */
  original(x: number, y: number): [x: number, y: number];
}

export function upright(picture: Picture, angle: number): Upright {
  if (angle === 0) return { ...picture, original: (x, y) => [x, y] };
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const { width, height, pixels } = picture;
  const turned = Math.abs(sin) > Math.abs(cos) ? blank(height, width) : blank(width, height);
  const original = (x: number, y: number): [number, number] => [
    width / 2 + (x - turned.width / 2) * cos - (y - turned.height / 2) * sin,
    height / 2 + (x - turned.width / 2) * sin + (y - turned.height / 2) * cos,
  ];
  for (let row = 0; row < turned.height; row++) {
    let [x, y] = original(0, row);
    for (let column = 0; column < turned.width; column++, x += cos, y += sin) {
      if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) continue;
      const at = Math.floor(y) * width + Math.floor(x);
      const across = x % 1;
      const above = pixels[at] + across * (pixels[at + 1] - pixels[at]);
      const below = pixels[at + width] + across * (pixels[at + width + 1] - pixels[at + width]);
      turned.pixels[row * turned.width + column] = above + (y % 1) * (below - above);
    }
  }
  return { ...turned, original };
}
