import type { Provision } from "../../law/types";
import type { Article, Paragraph } from "../types";

/** What is left of a repealed paragraph or item: `…`, `b. …`, `und 3 …`. */
const STRUCK_LINE = /^.{0,24}?(?<!\p{L}{5} ?)(?:…|\.\.\.|Aufgehoben|Abrogée?s?|Abrogat[oi])[.;]?\s*$/u;

/** The day from which the cited part of an article has had its wording, where the source says so. */
export function inForceSince(article: Article, provision: Provision): string | undefined {
  const cited = citedParagraphs(article.paragraphs, provision);
  const anywhere = provision.subdivisions.length === 0 ? article.lastAmended : undefined;
  return [article.since, anywhere, ...cited.map(({ since }) => since)].filter(Boolean).sort().at(-1);
}

/** All of them, unless the citation names a single paragraph or Ziffer that the text shows. */
export function citedParagraphs(paragraphs: Paragraph[], { subdivisions: [first] }: Provision): Paragraph[] {
  if (!first || first.level === "lit.") return paragraphs;
  let label: string | undefined;
  const under = paragraphs.filter(({ number, text }) => {
    // A Ziffer stands in the text, and takes in the unnumbered paragraphs behind it.
    label = number ?? (first.level === "Ziff." ? (/^(\d+[a-z]*)\.\s/.exec(text)?.[1] ?? label) : undefined);
    return label === first.value;
  });
  return under.length > 0 ? under : paragraphs;
}

/** The wording of the cited paragraph, or else of the article. Undefined where the cited part is absent or struck out. */
export function citedText(article: Article, provision: Provision): string | undefined {
  if (article.repealed || lacksParagraph(article, provision)) return undefined;
  const lines = citedParagraphs(article.paragraphs, provision)
    .flatMap(({ text }) => text.split("\n"))
    .filter((line) => !STRUCK_LINE.test(line));
  const item = provision.subdivisions.find(({ level }) => level !== "Abs.");
  const label = item?.value.split(/[- ]/)[0];
  const hasItem =
    !item ||
    lines.some(
      (line) =>
        line
          .replace(/^\(/, "")
          .split(/[.)]\s/)[0]
          .replace(" ", "") === label,
    ) ||
    article.paragraphs.some(({ number }) => number === label);
  return hasItem && lines.length > 0 ? lines.join("\n") : undefined;
}

/** An article whose paragraphs have no numbers may hold any. */
export function lacksParagraph({ paragraphs }: Article, { subdivisions: [first] }: Provision): boolean {
  if (first?.level !== "Abs." || (paragraphs.length > 1 && paragraphs.some(({ number }) => number === null)))
    return false;
  return !paragraphs.some(({ number }) => (number ?? "1") === first.value.split(/[- ]/)[0]);
}
