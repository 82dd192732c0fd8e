// Statutes and Regesten do not sound like a judge's reasons, and few rulings are Italian. A model wrote what is missing.
import { join } from "node:path";
import { splitSentences } from "../../server/citations/sentences";
import { statementOf } from "../../server/citations/statement";
import { termsOf } from "../../server/library/index/terms";
import type { Library } from "../../server/library/library";
import { readLines } from "../dataset";
import { isUnseen } from "../held-out";
import { digest } from "../random";

/** A line of `restatements.jsonl`: in Italian, the point of one sentence of an Erwägung. */
interface Restatement {
  passage: string;
  /** Its `sentenceKey`. */
  sentence: string;
  text: string;
}

/** A line of `glossary.jsonl`. */
interface Entry {
  de: string;
  fr: string[];
  it: string[];
}

/** Names a sentence without holding its words, however its Erwägung is laid out. */
export function sentenceKey(sentence: string): string {
  return digest(termsOf(sentence)).slice(0, 8);
}

/** Each restatement with its sentence and Erwägung, as far as the library has them and a model may learn from them. */
export function restatements(library: Library): { italian: string; original: string; passage: string }[] {
  return readLines<Restatement>(join(__dirname, "../data/restatements.jsonl")).flatMap((line) => {
    const passage = library.passageByKey(line.passage);
    if (!passage || isUnseen(passage.ruling)) return [];
    const original = splitSentences(passage.text)
      .map((span) => statementOf(passage.text, span))
      .find((sentence) => sentenceKey(sentence) === line.sentence);
    return original ? [{ italian: line.text, original, passage: passage.text }] : [];
  });
}

export function glossary(): Entry[] {
  return readLines<Entry>(join(__dirname, "../data/glossary.jsonl"));
}
