// Tesseract reads a footnote's mark as ? or °, or as a further digit of the page that it follows. So raised signs are
// found by their place, and read apart.
import { type Box, heightOf, quantile, union } from "./picture";

export interface Raised extends Box {
  /** Of the line on which it stands. */
  baseline: number;
}

/** All that follows is in heights of a capital. Quotation marks are lower than a raised digit, at about 0.35. */
const HEIGHT = { least: 0.47, most: 0.85 };
const RISE = { least: 0.22, most: 0.8 };
const GAP = 0.3;
/** In heights of the raised sign. */
const REACH = 20;

/** In the order of reading. */
export function raisedIn(letters: Box[]): Raised[] {
  const groups: Raised[] = [];
  const taken = new Set<Box>();
  for (const letter of letters) {
    const height = heightOf(letter);
    if (height < 10 || taken.has(letter)) continue;
    const near = letters.filter(
      (each) =>
        each.top < letter.bottom + height &&
        each.bottom > letter.top &&
        Math.abs(each.left - letter.left) < REACH * height,
    );
    const line = near.filter((each) => heightOf(each) > 0.7 * height && each.top < letter.bottom);
    if (line.length < 4) continue;
    const baseline = quantile(
      line.map(({ bottom }) => bottom),
      0.5,
    );
    const standing = line.filter(({ bottom }) => Math.abs(bottom - baseline) < 0.15 * height);
    const capital = quantile(standing.map(heightOf), 0.92);
    const isRaised = (box: Box): boolean =>
      baseline - box.bottom > RISE.least * capital &&
      baseline - box.bottom < RISE.most * capital &&
      box.top < baseline - 0.7 * capital &&
      // Not the hook of a question mark, nor the ring of a percent sign.
      !near.some((each) => each.bottom > baseline - 0.1 * capital && each.top < baseline && isUnder(each, box));
    const fits = height >= HEIGHT.least * capital && height <= HEIGHT.most * capital;
    if (!fits || letter.top > baseline - 0.9 * capital || !isRaised(letter)) continue;
    const group = [letter];
    for (let grown = true; grown; ) {
      const { left, right } = union(group);
      const next = near.find(
        (each) =>
          !group.includes(each) &&
          each.left < right + GAP * capital &&
          each.right > left - GAP * capital &&
          Math.abs(each.bottom - letter.bottom) < 0.12 * capital &&
          isRaised(each),
      );
      if (next) group.push(next);
      grown = next !== undefined;
    }
    for (const each of group) taken.add(each);
    groups.push({ ...union(group), baseline });
  }
  return groups.sort((a, b) =>
    Math.abs(a.baseline - b.baseline) < heightOf(a) ? a.left - b.left : a.baseline - b.baseline,
  );
}

function isUnder(other: Box, { left, right }: Box): boolean {
  return Math.min(right, other.right) - Math.max(left, other.left) > 0.25 * (right - left);
}
