import { isCapitalised, type Read, type Tokens } from "../../text/tokens";
import {
  CONNECTOR,
  type Connector,
  DETERMINER,
  LEVEL,
  type Level,
  MARKER,
  type Marker,
  OLD_WORDING,
  QUALIFIER,
  readSeparator,
} from "../vocabulary";
import { formatNumbering, type Numbering, readLettering, readNumbering } from "./numbers";
import { readStep, type Step, skipBehindLetter, skipDetail } from "./subdivisions";

/** One entry of a list of articles, still without its act. */
export interface Item extends Marker {
  article: Numbering;
  path: Step[];
  /** The item's tokens, from `first` up to `next`. */
  first: number;
  next: number;
  /** It began as a bare number that was taken for a subdivision, though it may be this article. */
  orArticle?: Numbering;
  /** The article's letter stands apart, and may be that of an item: `ZPO 319 a`. */
  isLetterApart?: boolean;
}

const RANK: Readonly<Record<Level, number>> = { "Abs.": 0, "par.": 0, "lit.": 1, "Ziff.": 2 };
const MAX_DEPTH = 4;
const MAX_ASIDE_TOKENS = 10;
const MOST_LETTERS_APART = 6;

/** The items of `Art. 29 Abs. 1 und 2 i.V.m. Art. 9`. `index` is the first article's number. */
export function readItems(tokens: Tokens, first: number, index: number, marker: Marker): Item[] {
  const items: Item[] = [];
  for (let item = readArticle(tokens, first, index, marker); item; item = readNextItem(tokens, item)) items.push(item);
  return items;
}

/** The items of `Abs. 2 und 3` at the first token, as far as they stay within this article. */
export function readSubdivisions(tokens: Tokens, marker: Marker["marker"], number: string): Item[] {
  const article = { first: number };
  const items: Item[] = [];
  let item: Item | undefined = extend(tokens, { marker, article, path: [], first: 0, next: 0 });
  for (; item?.article === article && item.path.length > 0; item = readNextItem(tokens, item)) items.push(item);
  return items;
}

function readArticle(tokens: Tokens, first: number, index: number, { marker, version }: Marker): Item | undefined {
  const numberAt = tokens.skip(index, "da");
  const article = readNumbering(tokens, numberAt, true);
  if (!article) return undefined;
  const isLetterApart = /\d[a-z]$/.test(article.value.first) && !tokens.at(numberAt + 1).glued;
  return extend(tokens, {
    marker,
    version,
    article: article.value,
    path: [],
    first,
    next: article.next,
    isLetterApart,
  });
}

function readNextItem(tokens: Tokens, previous: Item): Item | undefined {
  const separator = readSeparator(tokens, skipAside(tokens, previous.next));
  if (!separator) return undefined;
  const first = skipQualifier(tokens, separator.next);
  const { path } = previous;
  const sibling = (depth: number, level: Level, value: string, next: number): Item =>
    extend(tokens, {
      ...previous,
      path: [...path.slice(0, depth), { level, value }],
      first,
      next,
      orArticle: undefined,
    });

  const labelAt = DETERMINER.skip(tokens, first);
  const marker = MARKER.read(tokens, labelAt);
  const isTreatyParagraph = marker?.value.marker === "§" && path.some(({ level }) => level === "par.");
  if (marker && !isTreatyParagraph) return readArticle(tokens, labelAt, marker.next, marker.value);

  const step = readStep(tokens, labelAt, path);
  if (step) {
    const { level, value } = step.value;
    const same = depthOf(path, level);
    const depth = same >= 0 ? same : path.filter((above) => RANK[above.level] < RANK[level]).length;
    return sibling(depth, level, value, step.next);
  }

  const letterDepth = depthOf(path, "lit.");
  const letter = letterDepth >= 0 ? readLettering(tokens, first) : undefined;
  if (letter) return sibling(letterDepth, "lit.", formatNumbering(letter.value), skipBehindLetter(tokens, letter.next));

  const number = readNumbering(tokens, first);
  if (!number) return readLetteredSibling(tokens, first, previous);
  const depth = depthOfBareNumber(tokens, previous, number, separator.value);
  if (depth < 0) return readArticle(tokens, first, first, { marker: previous.marker, version: previous.version });
  const item = sibling(depth, path[depth].level, formatNumbering(number.value), number.next);
  return item.path.length === depth + 1 ? { ...item, orArticle: number.value } : item;
}

/** French and Italian may set it off by commas. */
function skipQualifier(tokens: Tokens, index: number): number {
  const qualifier = QUALIFIER.read(tokens, tokens.skip(index, ","));
  return qualifier ? tokens.skip(qualifier.next, ",") : index;
}

/** The `b` of `Art. 647a, b ZGB`. Only the next few letters count, since `e`, `o` and `s` are words too. */
function readLetteredSibling(tokens: Tokens, first: number, previous: Item): Item | undefined {
  const [, digits, before] = /^(\d+)([a-z])$/.exec(previous.article.first) ?? [];
  const letter = digits && previous.path.length === 0 ? readLettering(tokens, first) : undefined;
  if (letter?.value.first.length !== 1 || tokens.isGlued(first + 1, ".") || tokens.isNumber(letter.next))
    return undefined;
  const distance = letter.value.first.charCodeAt(0) - before.charCodeAt(0);
  if (distance < 1 || distance > MOST_LETTERS_APART) return undefined;
  const { through, following } = letter.value;
  const article = { first: digits + letter.value.first, through: through && digits + through, following };
  const { marker, version } = previous;
  return extend(tokens, { marker, version, article, path: [], first, next: letter.next });
}

function depthOf(path: readonly Step[], level: Level): number {
  const isParagraph = (other: Level): boolean => RANK[other] === 0;
  return path.findLastIndex((step) => step.level === level || (isParagraph(step.level) && isParagraph(level)));
}

/** Which step of the previous item a bare number replaces; -1 if it is a new article. */
function depthOfBareNumber(tokens: Tokens, previous: Item, number: Read<Numbering>, connector: Connector): number {
  const { path } = previous;
  const { first } = number.value;
  if (/\d[a-z]$/.test(first)) return -1;
  // In "Abs. 2 und 30 Abs. 1", 30 stands above the level that follows it.
  const below = readStep(tokens, number.next, []);
  const limit = below ? depthOf(path, below.value.level) : -1;
  if (below && limit < 0 && RANK[below.value.level] === 0) return -1;

  const value = Number.parseInt(first, 10);
  for (let depth = (limit < 0 ? path.length : limit) - 1; depth >= 0; depth--) {
    const { level } = path[depth];
    if (level === "lit.") continue;
    const before = Number.parseInt(path[depth].value, 10);
    const isNext = value > before && value <= before + 3;
    // No article has dozens of paragraphs, though some have dozens of numbers. Lists of articles tend to ascend.
    const isNumber =
      level === "Ziff." && value > before && value <= 35 && value < Number.parseInt(previous.article.first, 10);
    if (connector === "with" ? value <= 4 : value <= 9 || isNext || isNumber) return depth;
  }
  return -1;
}

/** Reads on through an item's subdivisions, and through the finer ones that are no part of its key. */
function extend(tokens: Tokens, item: Item): Item {
  for (;;) {
    // Legislation parts the levels by commas, "art. 5, al. 2", and "Ingress und lit. a" is one item too.
    const index = tokens.skip(item.next, ",");
    const step = item.path.length < MAX_DEPTH ? readStep(tokens, index, item.path) : undefined;
    const isDeeper = step && depthOf(item.path, step.value.level) < 0;
    const isListed = index > item.next && step && item.path.some(({ level }) => RANK[level] > RANK[step.value.level]);
    if (step && isDeeper && !isListed && (index === item.next || !isNewSection(tokens, index, item))) {
      item.path.push(step.value);
      item.next = step.next;
      continue;
    }
    const old = OLD_WORDING.read(tokens, item.next);
    if (old) item.version = "old";
    const next = old?.next ?? skipDetail(tokens, index);
    if (next === undefined) return item;
    const isIntroduction = tokens.text(next - 1) === "Ingress" && LEVEL.read(tokens, next + 1)?.value === "lit.";
    item.next = isIntroduction ? CONNECTOR.skip(tokens, next) : next;
  }
}

function isNewSection(tokens: Tokens, index: number, item: Item): boolean {
  return (
    tokens.text(index) === "§" ||
    (LEVEL.read(tokens, index)?.value === "Ziff." && /^n/.test(tokens.text(index)) && item.path.length === 0)
  );
}

/** Over a keyword or a note in brackets: `Art. 8 (Rechtsgleichheit) und 9 BV`. */
export function skipAside(tokens: Tokens, index: number): number {
  if (tokens.text(index) !== "(" && tokens.text(index) !== "[") return index;
  for (let next = index + 1; next < index + MAX_ASIDE_TOKENS; next++) {
    const { kind, text } = tokens.at(next);
    if (text === ")" || text === "]") return next + 1;
    if (kind === "end" || (kind === "number" && text.length > 1) || MARKER.read(tokens, next)) break;
    if (isCapitalised(text.slice(1))) break;
  }
  return index;
}
