// Judges a quotation against a ruling's text.
import { detectLanguage } from "../../citations/language";
import { named } from "../../law/numbering";
import type { Citation, RulingCitation } from "../../law/types";
import { breaksOffIn, isPastBreak } from "../../library/cut-off";
import type { Library } from "../../library/library";
import type { Passage, Ruling } from "../../library/types";
import { type Alignment, align } from "../../text/alignment";
import type { Span } from "../../text/types";
import { type Gap, isWord, quotedWords, type SourceWord, sourceWords, type Word } from "../../text/words";
import { rulingsUnder } from "../memory";
import { type Difference, differenceOf, extentOf, FEWEST_WORDS, SHORT_QUOTATION } from "./difference";
import type { Quotation } from "./quotations";

/** Offsets count from the quotation's start, so that a verdict outlasts edits elsewhere. */
export type Verdict =
  | { is: "faithful" | "absent" }
  | { is: "elsewhere"; passage: Passage; wording: string }
  | ({ is: "different"; passage: Passage; wording: string } & Difference);

/** Erwägungen as one text, since a quotation may run on into the next. */
interface Source {
  passages: Passage[];
  starts: number[];
  text: string;
  words: SourceWord[];
}

/** The share of edits up to which a quotation is still taken for that passage. */
const NEAR = { sole: 0.5, direct: 0.35, loose: 0.25 };

export function judge(
  library: Library,
  ruling: Ruling,
  citation: RulingCitation,
  quotation: Quotation,
  reading: string,
): Verdict {
  const quoted = quotedWords(reading);
  const length = quoted.filter(isWord).length;
  if (length < (quotation.tie === "loose" ? SHORT_QUOTATION : FEWEST_WORDS)) return { is: "faithful" };
  const all = library.considerations(ruling);
  const numbers = [citation, ...quotation.others].flatMap((each) =>
    each.kind === "ruling" && each.ruling === citation.ruling ? (each.consideration ?? []) : [],
  );
  const within = new Set(numbers.flatMap((number) => named(all, number)));
  const cited = citation.consideration ? all.filter((passage) => within.has(passage)) : all;
  const own = sourceOf(cited);
  const inCited = align(quoted, own.words);
  if (inCited.edits === 0) return { is: "faithful" };
  const alternatives = [
    ...Object.values(ruling.regeste),
    ...quotation.others.flatMap((other) => textsOf(library, other, ruling)),
  ];
  if (alternatives.some((text) => align(quoted, sourceWords(text)).edits === 0)) return { is: "faithful" };

  const whole = cited === all ? own : sourceOf(all);
  const inWhole = cited === all ? inCited : align(quoted, whole.words);
  const isNear = ({ edits, matches }: Alignment): boolean =>
    edits <= length * NEAR[quotation.tie] && matches.length >= FEWEST_WORDS;
  const breaksIn = breaksOffIn(library, ruling);
  if (breaksIn !== null && (cited.length === 0 || cited.some(({ number }) => isPastBreak(number, breaksIn)))) {
    // Her words may stand in what the copy lacks, unless they are a passage that ends well before it does.
    const left = own.words.length - (inCited.matches.at(-1)?.source[1] ?? 0);
    const isHeld = isNear(inCited) && inCited.edits <= length * NEAR.loose && left > inCited.edits;
    if (!isHeld) return { is: "faithful" };
  }
  if (inWhole.edits === 0) {
    const touched = inWhole.matches.map(({ source }) => passageAt(whole, whole.words[source[0]].start));
    if (
      quotation.tie === "loose" ||
      cited.length === 0 ||
      length < SHORT_QUOTATION ||
      touched.some((passage) => cited.includes(passage))
    )
      return { is: "faithful" };
    return { is: "elsewhere", ...excerptOf(whole, extentOf(whole, inWhole)) };
  }
  if (isNear(inCited) && inCited.edits <= inWhole.edits + 1) return difference(quoted, reading, own, inCited);
  if (isNear(inWhole)) return difference(quoted, reading, whole, inWhole);

  // Words that resemble nothing may be a translation, or stand in what the library lacks.
  const isComparable =
    breaksIn === null && own.words.length >= length && !(ruling.excerptOnly && !citation.consideration);
  const isClaimed =
    quotation.tie === "sole" &&
    length >= SHORT_QUOTATION &&
    detectLanguage(reading, ruling.language) === ruling.language;
  return { is: isComparable && isClaimed ? "absent" : "faithful" };
}

function difference(quoted: (Word | Gap)[], reading: string, source: Source, alignment: Alignment): Verdict {
  const found = differenceOf(quoted, reading, source, alignment);
  return found ? { is: "different", ...excerptOf(source, found.extent), ...found } : { is: "faithful" };
}

function textsOf(library: Library, citation: Citation, except: Ruling): string[] {
  if (citation.kind === "provision") {
    return library
      .articles(citation.provision, "de")
      .map(({ paragraphs }) => paragraphs.map(({ text }) => text).join("\n"));
  }
  return rulingsUnder(library, citation.ruling)
    .filter(({ id }) => id !== except.id)
    .map((ruling) =>
      library
        .considerations(ruling, citation.consideration)
        .map(({ text }) => text)
        .join("\n"),
    );
}

function sourceOf(passages: Passage[]): Source {
  const starts: number[] = [];
  let text = "";
  for (const passage of passages) {
    starts.push(text.length);
    text += `${passage.text}\n`;
  }
  return { passages, starts, text, words: sourceWords(text) };
}

function passageAt({ passages, starts }: Source, offset: number): Passage {
  return passages[starts.findLastIndex((start) => start <= offset)];
}

/** As far as it lies in one Erwägung, so that it is a substring of a stored text. */
function excerptOf(source: Source, { start, end }: Span): { passage: Passage; wording: string } {
  const passage = passageAt(source, start);
  const offset = source.starts[source.passages.indexOf(passage)];
  return { passage, wording: passage.text.slice(start - offset, end - offset) };
}
