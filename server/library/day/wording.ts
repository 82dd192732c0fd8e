import type { Provision } from "../../law/types";
import type { Article, Paragraph } from "../types";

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
