// A period or an amount that a sentence ascribes to a provision which names another.

import type { Provision } from "../../../law/types";
import { newestFirst } from "../../../library/act-versions";
import type { Library } from "../../../library/library";
import type { Article } from "../../../library/types";
import type { Language } from "../../../text/types";
import { figuresIn } from "../../day/figures";
import { leadOf, linesOf, narrowest, partsOf } from "../parts";
import type { Words } from "./words";

export interface OtherFigure {
  /** As she has written it. */
  hers: string;
  article: Article;
  /** The stored line with the provision's figure, and the words around that. */
  line: string;
  excerpt: string;
  /** Another paragraph of the article, which has hers. */
  holder?: Provision;
}

interface Figure {
  written: string;
  /** In days, francs or day fines. */
  measure: string;
  amount: number;
  roles: Role[];
  line: string;
}

type Role = keyof typeof ROLES;

/** What a figure is for. Only two figures of one role can disagree: a sentence of 8 months does not belie a cap of 3 years. */
const ROLES = {
  limitation: /verjähr|verwirk|erlisch|erlösch|prescri|périm|péremption|s['’]éteint|si estingue|perenzione/i,
  deadline: /frist|innert|innerhalb|binnen|délai|dans les|entro|termine/i,
  cap: /höchstens|maximal|bis zu|längstens|nicht übersteig|Obergrenze|au plus|au maximum|jusqu|ne (?:peut |doit )?(?:pas )?(?:dépass|excéd)|al massimo|[fs]ino a|non (?:può )?super/i,
  floor: /mindestens|wenigstens|nicht unter|Mindest|Streitwertgrenze|au moins|au minimum|almeno/i,
};
const DAYS: Readonly<Record<string, number>> = { days: 1, months: 30, years: 360 };
/** What the sentence tells of the case, of a court's order or of another text. */
const OF_THE_CASE =
  /\d{4}|(?<!\p{L})(?:wurden?|war(?:en)?|hatten?|habe|hätten?|sei|angesetzt|vereinbar\p{L}*|vertraglich\p{L}*|verlänger\p{L}*|erstreck\p{L}*|Nachfrist|kantonal\p{L}*|a été|était|avait|aurait|imparti|convenu|contractuel\p{L}*|prolong\p{L}*|è stat[oa]|era|aveva|avrebbe|impartito|pattuit[oa]|prorog\p{L}*|nicht|statt|anstelle|pas|au lieu|non|anziché)(?!\p{L})/iu;
const QUOTED = /[«„“"][^«»„“”"]{30,}[»“”"]/g;
const REACH = 70;

export function otherFigure(
  library: Library,
  provision: Provision,
  words: Words,
  language: Language,
): OtherFigure | undefined {
  // A quotation has its own check.
  const clause = words.clause.replace(QUOTED, "").replace(/(?<=\d)[‘`´](?=\d)/g, "'");
  const hers = figuresOf(clause, REACH, true);
  if (
    hers.length === 0 ||
    words.isListed ||
    OF_THE_CASE.test(clause.replace(ROLES.cap, "").replace(/\d[\d'’ ]{4,}/g, ""))
  )
    return undefined;
  const versions = library.articles(provision, language);
  if (versions.length === 0 || versions.some(({ repealed, later }) => repealed || later?.changed)) return undefined;
  const inCited = (article: Article): Figure[] => {
    const tree = partsOf(article.paragraphs);
    const { part, depth } = narrowest(tree, provision.subdivisions);
    if (depth < provision.subdivisions.length) return [];
    const lead = leadOf(tree, part);
    const context = [...lead, ...part.lines].join(" ");
    return [...lead, ...linesOf(part)].flatMap((line) =>
      figuresOf(line, Number.POSITIVE_INFINITY).map((figure) => ({ ...figure, roles: rolesIn(`${context} ${line}`) })),
    );
  };
  const [newest] = versions.toSorted((a, b) => newestFirst(a.act, b.act));
  const governing = inCited(newest);
  const others = words.others.flatMap((each) => library.articles(each.provision, language).slice(0, 1));
  if (others.length < words.others.length) return undefined;
  const elsewhere = others.flatMap(({ paragraphs }) => paragraphs.flatMap(({ text }) => figuresOf(text, 0)));
  const isAmong = (figure: Figure, all: Figure[]): boolean =>
    all.some(({ measure, amount }) => measure === figure.measure && amount === figure.amount);
  // Whoever names the provision's figure too compares the two.
  if (figuresOf(words.sentence, 0).some((figure) => isAmong(figure, governing))) return undefined;

  for (const figure of hers) {
    const isRival = ({ measure, roles }: Figure): boolean =>
      measure === figure.measure && roles.some((role) => figure.roles.includes(role));
    const rival = governing.find(isRival);
    if (!rival || isAmong(figure, elsewhere)) continue;
    const translated = inCited(versions[0]).find((each) => isAmong(each, [rival]));
    const { line, written } = translated ?? rival;
    const paragraph = newest.paragraphs.find(({ text }) => isAmong(figure, figuresOf(text, 0)));
    // Without a paragraph in her citation, or with an unnumbered one, the article has her figure.
    if (paragraph && (!paragraph.number || provision.subdivisions[0]?.value === paragraph.number)) continue;
    const holder = paragraph?.number
      ? { ...provision, subdivisions: [{ level: "Abs." as const, value: paragraph.number }] }
      : undefined;
    return {
      hers: figure.written,
      article: translated ? versions[0] : newest,
      line,
      excerpt: around(line, written),
      holder,
    };
  }
  return undefined;
}

function figuresOf(text: string, reach: number, asRule = false): Figure[] {
  return [...figuresIn(text, asRule)].flatMap(([key, written]) => {
    const [number, unit] = key.split(" ");
    const at = text.indexOf(written);
    const roles = reach === 0 ? [] : rolesIn(text.slice(Math.max(0, at - reach), at + written.length + reach));
    const isPeriod = Object.hasOwn(DAYS, unit);
    const amount = Number(number) * (isPeriod ? DAYS[unit] : 1);
    return unit ? { written, measure: isPeriod ? "days" : unit, amount, roles, line: text } : [];
  });
}

function rolesIn(text: string): Role[] {
  return (Object.keys(ROLES) as Role[]).filter((role) => ROLES[role].test(text));
}

/** Whole words only. */
function around(line: string, figure: string): string {
  const at = line.indexOf(figure);
  const end = line.indexOf(" ", at + figure.length + REACH / 2);
  return line.slice(at > REACH ? line.lastIndexOf(" ", at - REACH) + 1 : 0, end < 0 ? line.length : end);
}
