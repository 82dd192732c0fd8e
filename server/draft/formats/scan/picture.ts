/** Grey pixels, row by row. 0 is black. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** In pixels. `right` and `bottom` lie outside. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const WHITE = 255;
/** The paper's brightness is taken in squares of this side, each of which holds more than a letter. */
const PATCH = 64;
/** What is darker than this share of the paper around it is ink. */
const INK = 0.62 * WHITE;
/** A full stop of 8 points has about 14 pixels. */
const LARGEST_SPECK = 5;
/** No letter is higher than this share of the page. */
const HIGHEST_LETTER = 1 / 16;
const HALO = 10;

export const heightOf = ({ top, bottom }: Box): number => bottom - top;

export function isInk({ width, pixels }: Picture, x: number, y: number): boolean {
  return pixels[y * width + x] < INK;
}

export function blank(width: number, height: number): Picture {
  return { width, height, pixels: new Uint8Array(width * height).fill(WHITE) };
}

/** Makes grey, shaded or highlighted paper white, and pale ink black. */
export function bleach({ width, height, pixels }: Picture): void {
  const counts = new Uint32Array(WHITE + 1);
  const inks: number[] = [];
  for (let top = 0; top < height; top += PATCH)
    for (let left = 0; left < width; left += PATCH) {
      const [right, bottom] = [Math.min(left + PATCH, width), Math.min(top + PATCH, height)];
      counts.fill(0);
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) counts[pixels[y * width + x]]++;
      const paper = Math.max(shadeAt(counts, (right - left) * (bottom - top) * 0.75), WHITE / 3);
      const darkest = (shadeAt(counts, PATCH) * WHITE) / paper;
      if (darkest < 0.75 * WHITE) inks.push(darkest);
      for (let y = top; y < bottom; y++)
        for (let at = y * width + left; at < y * width + right; at++)
          pixels[at] = Math.min(WHITE, (pixels[at] * WHITE) / paper);
    }
  const black = quantile(inks, 0.3) ?? 0;
  if (black > 0)
    for (let at = 0; at < pixels.length; at++)
      pixels[at] = Math.max(0, ((pixels[at] - black) * WHITE) / (WHITE - black));
}

function shadeAt(counts: Uint32Array, rank: number): number {
  let shade = 0;
  for (let below = counts[0]; below < rank && shade < WHITE; below += counts[shade]) shade++;
  return shade;
}

/** The patches of ink that may be letters, unlike specks. It wipes out frames and the scanner's black edges. */
export function lettersIn({ width, height, pixels }: Picture): Box[] {
  const letters: Box[] = [];
  const seen = new Uint8Array(pixels.length);
  const patch = new Int32Array(pixels.length);
  for (let first = 0; first < pixels.length; first++) {
    if (pixels[first] >= INK || seen[first]) continue;
    const box = { left: width, top: height, right: 0, bottom: 0 };
    let size = 1;
    [patch[0], seen[first]] = [first, 1];
    for (let next = 0; next < size; next++) {
      const x = patch[next] % width;
      const y = (patch[next] - x) / width;
      if (x < box.left) box.left = x;
      if (y < box.top) box.top = y;
      if (x >= box.right) box.right = x + 1;
      if (y >= box.bottom) box.bottom = y + 1;
      for (let row = Math.max(y - 1, 0); row <= y + 1 && row < height; row++)
        for (let column = Math.max(x - 1, 0); column <= x + 1 && column < width; column++) {
          const at = row * width + column;
          if (pixels[at] >= INK || seen[at]) continue;
          seen[at] = 1;
          patch[size++] = at;
        }
    }
    if (heightOf(box) > Math.max(width, height) * HIGHEST_LETTER)
      for (let next = 0; next < size; next++) pixels[patch[next]] = WHITE;
    else if (size > LARGEST_SPECK) letters.push(box);
  }
  return letters;
}

/** Without the dust between the lines and in the margins. A full stop or an accent has a letter beside it. */
export function withoutDust(patches: Box[]): Box[] {
  const usual = quantile(patches.map(heightOf), 0.6);
  const isSmall = (box: Box): boolean => heightOf(box) < 0.5 * usual && box.right - box.left < 0.5 * usual;
  const letters = patches.filter((box) => !isSmall(box));
  const isNear = (dot: Box, letter: Box): boolean =>
    dot.bottom > letter.top - 0.5 * usual &&
    dot.top < letter.bottom + 0.15 * usual &&
    dot.right > letter.left - 0.6 * usual &&
    dot.left < letter.right + 0.9 * usual;
  return patches.filter((box) => !isSmall(box) || letters.some((letter) => isNear(box, letter)));
}

/** Whitens all but these boxes and what lies close to them, such as a faint hairline. */
export function keepOnly(picture: Picture, boxes: Box[]): void {
  const { width, height, pixels } = picture;
  const before = pixels.slice();
  pixels.fill(WHITE);
  for (const { left, top, right, bottom } of boxes)
    for (let y = Math.max(top - HALO, 0); y < Math.min(bottom + HALO, height); y++) {
      const start = y * width + Math.max(left - HALO, 0);
      pixels.set(before.subarray(start, y * width + Math.min(right + HALO, width)), start);
    }
}

/** Takes a box out of the picture, and puts it into another with its corner at `x`, `y`. */
export function move(from: Picture, { left, top, right, bottom }: Box, to: Picture, x: number, y: number): void {
  for (let row = Math.max(top, 0); row < Math.min(bottom, from.height); row++) {
    const pixels = from.pixels.subarray(row * from.width + Math.max(left, 0), row * from.width + right);
    to.pixels.set(pixels, (y + row - top) * to.width + x);
    pixels.fill(WHITE);
  }
}

export function union(boxes: Box[]): Box {
  return boxes.reduce((all, box) => ({
    left: Math.min(all.left, box.left),
    top: Math.min(all.top, box.top),
    right: Math.max(all.right, box.right),
    bottom: Math.max(all.bottom, box.bottom),
  }));
}

/** The value under which this share of the values lies. */
export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
}
