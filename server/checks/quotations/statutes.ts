// Judges a quotation against the wording of a statute.
import { formatProvision } from "../../citations/format";
import { detectLanguage } from "../../citations/language";
import type { Citation, Provision, ProvisionCitation } from "../../law/types";
import type { Library } from "../../library/library";
import type { Article } from "../../library/types";
import { SAY } from "../../messages/checks/findings";
import { SAY_OF_PROVISIONS } from "../../messages/checks/provisions";
import { shortDate } from "../../messages/features/cards";
import { type Alignment, align } from "../../text/alignment";
import { quoted as inMarks } from "../../text/quotation-marks";
import { type Gap, isWord, quotedWords, sourceWords, type Word } from "../../text/words";
import type { Finding } from "../finding";
import { remembered, rulingsUnder } from "../memory";
import { found, type Occurrence } from "../occurrence";
import { withProvision } from "../provisions/fixes";
import { speaksOfOtherLaw } from "../provisions/other-law";
import { narrowest, partsOf, withoutLabel } from "../provisions/parts";
import {
  type Difference,
  differenceOf,
  extentOf,
  FEWEST_WORDS,
  SHORT_QUOTATION,
  type Source,
  trueWording,
} from "./difference";
import { isQuoted, type Quotation, quotationsOf, readingOf } from "./quotations";

/** One version of a cited article, and how the quotation fits into it. */
interface Fit {
  provision: Provision;
  article: Article;
  source: Source;
  alignment: Alignment;
}

/** `line` is the stored line in which the quoted words begin. */
type Verdict = { provision: Provision; article: Article; line: string } & (
  | { is: "absent" }
  | { is: "elsewhere"; paragraph: string }
  | ({ is: "different"; isUnsure: boolean } & Difference)
);

/** The share of edits up to which a quotation is still taken for the article's words. */
const NEAR = { sole: 0.5, direct: 0.3, loose: 0.2 };
const MOST_OTHERS = 8;
/** Statutes write out what lawyers abbreviate. */
const WRITTEN_OUT: ReadonlyMap<string, string> = new Map(
  Object.entries({
    art: "artikel artikeln artikels article articles articolo articoli artt",
    abs: "absatz absätze absätzen al alinéa alinéas cpv capoverso capoversi",
    lit: "buchstabe buchstaben bst let lettre lettres lett lettera lettere",
    ziff: "ziffer ziffern ch chiffre chiffres",
  }).flatMap(([key, words]) => words.split(" ").map((word) => [word, key] as const)),
);

/** Whether the quotations that belong to a provision are the statute's words. */
export function checkStatuteQuotations(occurrence: Occurrence<ProvisionCitation>): Finding[] {
  const { library, draft, citation } = occurrence;
  return quotationsOf(draft, citation).flatMap((quotation): Finding[] => {
    const { start, end, others, tie } = quotation;
    const reading = readingOf(draft, quotation);
    const key = [tie, ...[citation, ...others].map(({ canonical }) => canonical), reading].join("\n");
    const verdict = remembered(library, "statute quotation", key, () => judge(library, citation, quotation, reading));
    if (!verdict || speaksOfOtherLaw(occurrence) || isQuoted(draft, citation)) return [];
    const { provision, article, line } = verdict;
    const { language, locale } = occurrence;
    const name = formatProvision(provision, language, draft.acts);
    const asOf = article.act.asOf ? ` ${SAY[locale].libraryAsOf(shortDate(article.act.asOf))}` : "";
    const evidence = [{ citation: name, text: line, article }];
    if (verdict.is === "absent") {
      const message = SAY_OF_PROVISIONS[locale].quoteAbsent(name) + asOf;
      return [found(occurrence, "quote-mismatch", "warning", message, { start, end, evidence })];
    }
    if (verdict.is === "different") {
      const message = SAY_OF_PROVISIONS[locale].quoteDiffers(name, inMarks(verdict.around, language)) + asOf;
      const fixes = trueWording(occurrence, quotation, verdict);
      const severity = verdict.isUnsure ? "info" : "warning";
      return [found(occurrence, "quote-mismatch", severity, message, { start, end, evidence, fixes })];
    }
    const other: Provision = { ...provision, subdivisions: [{ level: "Abs.", value: verdict.paragraph }] };
    const place = formatProvision(other, language, draft.acts);
    return [
      found(occurrence, "quote-mismatch", "warning", SAY_OF_PROVISIONS[locale].quoteElsewhere(place), {
        evidence: [{ citation: place, text: line, article }],
        fixes: withProvision(occurrence, other),
      }),
    ];
  });
}

/** Undefined where the quotation is faithful, or cannot be judged. */
function judge(
  library: Library,
  citation: ProvisionCitation,
  quotation: Quotation,
  reading: string,
): Verdict | undefined {
  const { tie } = quotation;
  const quoted = quotedWords(reading).map(normalised);
  const length = quoted.filter(isWord).length;
  const others = quotation.others.slice(0, MOST_OTHERS);
  if (length < (tie === "loose" ? SHORT_QUOTATION : FEWEST_WORDS)) return undefined;
  const cited = [citation, ...others].flatMap((each) => (each.kind === "provision" ? library.resolve(each) : []));
  // Her words may be those of the former law that she cites beside today's.
  if (cited.some(({ version }) => version)) return undefined;
  const fits = cited.flatMap((provision) =>
    library.articles(provision, "de").map((article): Fit => {
      const source = sourceOf(article);
      return { provision, article, source, alignment: align(quoted, source.words) };
    }),
  );
  const isTitle = ({ article }: Fit): boolean => align(quoted, sourceWords(article.headings.join(" "))).edits === 0;
  const [best] = fits.toSorted((a, b) => a.alignment.edits - b.alignment.edits);
  if (!best || best.article.later || fits.some(isTitle)) return undefined;
  const { provision, article, source, alignment } = best;
  const lineAt = (offset: number): string =>
    (source.text.slice(source.text.lastIndexOf("\n", offset) + 1).split("\n", 1)[0] ?? "").replace(/^\u2060\S+ /, "");

  if (alignment.edits === 0) {
    const isOnly = tie !== "loose" && cited.length === 1 && length >= SHORT_QUOTATION;
    const paragraph = isOnly ? otherParagraph(quoted, best) : undefined;
    const line = lineAt(extentOf(source, alignment).start);
    return paragraph ? { is: "elsewhere", provision, article, line, paragraph } : undefined;
  }
  if (others.some((other) => editsInRuling(library, other, quoted) <= alignment.edits)) return undefined;
  const isHeld = holdsCitedPart(article, provision) && !provision.through && !provision.following;
  if (alignment.edits <= length * (isHeld ? NEAR[tie] : NEAR.loose / 2) && alignment.matches.length >= FEWEST_WORDS) {
    const difference = differenceOf(quoted, reading, source, alignment);
    const isUnread = (other: Citation): boolean =>
      other.kind === "ruling"
        ? rulingsUnder(library, other.ruling).length === 0
        : library.articles(other.provision, "de").length === 0;
    const isUnsure = others.some(isUnread) || mayBeOutdated(best, fits);
    const line = lineAt(difference?.extent.start ?? 0);
    return difference && { is: "different", provision, article, line, isUnsure, ...difference };
  }

  // Words that resemble nothing may be a translation.
  const own = fits.find((fit) => fit.article.act.language === detectLanguage(reading, fit.article.act.language));
  if (tie !== "sole" || length < SHORT_QUOTATION || !own || !isHeld || mayBeOutdated(own, fits)) return undefined;
  const [line] = narrowest(partsOf(own.article.paragraphs), provision.subdivisions).part.lines;
  const opening = line ?? own.article.paragraphs[0]?.text.split("\n")[0];
  return opening && holdsCitedPart(own.article, provision)
    ? { is: "absent", provision, article: own.article, line: opening }
    : undefined;
}

function normalised<T extends Word | Gap>(token: T): T {
  return isWord(token) ? { ...token, key: WRITTEN_OUT.get(token.key) ?? token.key } : token;
}

/** A quotation may leave out in silence the numbers of paragraphs, the labels of items, and whole items. */
function sourceOf({ paragraphs }: Pick<Article, "paragraphs">): Source {
  const source: Source = { text: "", words: [] };
  for (const { number, text } of paragraphs) {
    for (const [at, line] of text.split("\n").entries()) {
      const written = at === 0 && number !== null ? `\u2060${number} ${line}` : line;
      const labelEnd = written.length - withoutLabel(line).length;
      const [shift, first] = [source.text.length, source.words.length];
      const words = sourceWords(written).map((word) => ({
        ...normalised(word),
        start: word.start + shift,
        end: word.end + shift,
        asideFrom: word.asideFrom === undefined ? undefined : word.asideFrom + first,
      }));
      const label = words.findLast(({ end }) => end <= shift + labelEnd);
      if (label) label.asideFrom = first;
      if (label && at > 0) words[words.length - 1].asideFrom = first;
      source.words.push(...words);
      source.text += `${written}\n`;
    }
  }
  return source;
}

/** The paragraph that has the words, where she cites another. */
function otherParagraph(quoted: (Word | Gap)[], { provision, article }: Fit): string | undefined {
  const [first] = provision.subdivisions;
  const holders = article.paragraphs.filter(
    (each) => align(quoted, sourceOf({ paragraphs: [each] }).words).edits === 0,
  );
  const isKnown = first?.level === "Abs." && article.paragraphs.some(({ number }) => number === first.value);
  if (!isKnown || holders.length !== 1 || holders[0].number === first.value) return undefined;
  return holders[0].number ?? undefined;
}

/** A text that is not complete may lack the very paragraph that she quotes. */
function holdsCitedPart({ act, paragraphs, repealed }: Article, { subdivisions }: Provision): boolean {
  if (repealed || paragraphs.length === 0) return false;
  return (
    act.complete || subdivisions.length === 0 || narrowest(partsOf(paragraphs), subdivisions.slice(0, 1)).depth > 0
  );
}

/** Whether a newer text in another language shows that the article has been amended since this one. */
function mayBeOutdated({ article }: Fit, fits: Fit[]): boolean {
  const asOf = article.act.asOf ?? "";
  const shape = ({ paragraphs }: Article): string =>
    paragraphs.map(({ number, text }) => `${number} ${text.split("\n").length}`).join();
  return fits.some(
    ({ article: other }) =>
      other.act.sr === article.act.sr &&
      other.number === article.number &&
      (other.act.asOf ?? "") > asOf &&
      ((other.lastAmended ?? other.since ?? "") > asOf || shape(other) !== shape(article)),
  );
}

function editsInRuling(library: Library, citation: Citation, quoted: (Word | Gap)[]): number {
  const [ruling] = citation.kind === "ruling" ? rulingsUnder(library, citation.ruling) : [];
  if (!ruling) return Number.POSITIVE_INFINITY;
  const texts = [...Object.values(ruling.regeste), ...library.considerations(ruling).map(({ text }) => text)];
  return align(quoted, sourceWords(texts.join("\n")).map(normalised)).edits;
}
