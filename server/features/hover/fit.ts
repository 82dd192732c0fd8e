// The statute and the first result share what an editor shows of a hover without scrolling.
import type { Block, Card, Inline, Line } from "../card";
import type { Room } from "../support-card";

/** VS Code opens a hover 250 pixels high: twelve lines and a rule. */
export const HOVER_LINES = 12;
/** Of a hover 750 pixels wide, in a wide font. */
const COLUMNS = 100;
const BOLD = 1.15;

/** The characters of a statute's wording that are tried. */
const WORDINGS = [600, 450, 290, 190, 90];
const ANY = Number.POSITIVE_INFINITY;

/** What gives way, step by step: the statute, the Regeste's further sentences, the excerpt, and last a sentence of the Regeste. */
const STEPS: (Room & { leastWording: number })[] = [
  { leastWording: 290, holding: 580, sentence: ANY, excerpt: ANY },
  { leastWording: 190, holding: 580, sentence: ANY, excerpt: ANY },
  { leastWording: 190, holding: 380, sentence: ANY, excerpt: ANY },
  { leastWording: 190, holding: 380, sentence: ANY, excerpt: 370 },
  { leastWording: 190, holding: 380, sentence: ANY, excerpt: 280 },
  { leastWording: 90, holding: 280, sentence: ANY, excerpt: 280 },
  { leastWording: 90, holding: 180, sentence: ANY, excerpt: 180 },
  { leastWording: 90, holding: 180, sentence: 450, excerpt: 180 },
  { leastWording: 90, holding: 180, sentence: 350, excerpt: 180 },
  { leastWording: 90, holding: 180, sentence: 260, excerpt: 180 },
  { leastWording: 90, holding: 90, sentence: 160, excerpt: 90 },
];

/**
 * The statute, the first result and the `rest`. A statute that has to be shortened for the first result stands again
 * at the end, so that nothing of it is lost. `statuteIn` gives it with or without the path of its headings.
 */
export function fitted(
  statuteIn: (wording: number, path: boolean) => Card,
  firstIn: (room: Room) => Block,
  rest: Card,
): Card {
  const statutes = WORDINGS.flatMap((wording) => [true, false].map((path) => ({ wording, path })))
    .filter(({ wording, path }) => !path || wording >= WORDINGS[1])
    .map(({ wording, path }) => {
      const card = statuteIn(wording, path);
      return { wording, card, height: heightOf(card) };
    });
  let [statute] = statutes;
  let first: Block = [];
  for (const step of STEPS) {
    first = firstIn(step);
    const left = HOVER_LINES - heightOf([first]);
    const fitting = statutes.find(({ wording, height }) => wording >= step.leastWording && height <= left);
    statute = fitting ?? statutes[statutes.length - 1];
    if (fitting) break;
  }
  const isWhole = JSON.stringify(statute.card) === JSON.stringify(statutes[1].card) || statute === statutes[0];
  return [...statute.card, "rule", first, ...rest, ...(isWhole ? [] : (["rule", ...statutes[0].card] as Card))];
}

/** How many lines these blocks take once they are wrapped. */
export function heightOf(card: Card): number {
  return card.flatMap((block) => (block === "rule" ? [] : block)).reduce((sum, line) => sum + rowsOf(line), 0);
}

function rowsOf(line: Line): number {
  const wordsOf = (item: Inline): number[] => {
    const [text, weight] = typeof item === "string" ? [item, 1] : [item.text, item.kind === "strong" ? BOLD : 1];
    return (text.match(/\S+\s*|\s+/g) ?? []).map(({ length }) => length * weight);
  };
  let [rows, used] = [1, 0];
  for (const width of line.flatMap(wordsOf)) {
    if (used + width > COLUMNS + 1 && used > 0) [rows, used] = [rows + 1, 0];
    used += width;
  }
  return rows;
}
