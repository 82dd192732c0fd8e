import { cantonOfAct } from "../../law/jurisdiction";
import type { Provision } from "../../law/types";
import { laterReform } from "../../library/day/standing";
import type { Library } from "../../library/library";
import type { Article } from "../../library/types";
import type { Language } from "../../text/types";
import { articleText, type Clause } from "./article-text";

export type ProvisionExplanation =
  | { kind: "other-version" | "cantonal" | "act-repealed" | "not-in-library" }
  /** On the library's day the number stood in a law that it lacks. */
  | { kind: "before-reform"; reform: string; day: string }
  | {
      kind: "article";
      article: Article;
      clauses: Clause[];
      /** A later version in another language. */
      newer: Article["act"] | null;
      /** The cited paragraph, where the library's text numbers its paragraphs and lacks this one. */
      missingParagraph: string | null;
    };

/** What the library says about a cited provision, in `language` if it can, in about `length` characters. */
export function explainProvision(
  library: Library,
  provision: Provision,
  language: Language,
  length?: number,
): ProvisionExplanation {
  if (provision.version === "old" || provision.version === "draft") return { kind: "other-version" };
  if (cantonOfAct(provision) && library.actNames(provision.sr ?? "").length === 0) return { kind: "cantonal" };
  const reform = laterReform(library, provision)?.day;
  if (reform && library.day) return { kind: "before-reform", reform, day: library.day };
  const versions = library.articles(provision, language);
  if (versions.length === 0) return { kind: library.repealOf(provision.sr) ? "act-repealed" : "not-in-library" };

  const [outermost] = provision.subdivisions;
  const paragraph = outermost?.level === "Abs." ? outermost.value.split(/[- ]/)[0] : null;
  const has = ({ paragraphs }: Article): boolean => paragraphs.some(({ number }) => paragraph && number === paragraph);
  const holder = versions.find(has);
  // An older translation may still have a paragraph that has since been struck out.
  const striking =
    holder && versions.find((each) => isNewer(each.act, holder.act) && isFullyNumbered(each) && !has(each));
  const withParagraph = striking ? undefined : holder;
  const preferred = striking ?? holder ?? versions[0];
  const newer = versions.find((version) => isNewer(version.act, preferred.act));
  // An older translation must not show a repealed article as if it were in force.
  const article = newer?.repealed && !preferred.repealed ? newer : preferred;
  const numbered = article.paragraphs.some(({ number }) => number !== null);
  return {
    kind: "article",
    article,
    clauses: articleText(article.paragraphs, provision.subdivisions, length),
    newer: newer && newer !== article ? newer.act : null,
    missingParagraph: numbered && !withParagraph ? paragraph : null,
  };
}

/** The same, with about `length` characters of the wording. */
export function withWording(
  explanation: ProvisionExplanation,
  { subdivisions }: Provision,
  length?: number,
): ProvisionExplanation {
  if (explanation.kind !== "article") return explanation;
  return { ...explanation, clauses: articleText(explanation.article.paragraphs, subdivisions, length) };
}

function isFullyNumbered({ act, paragraphs }: Article): boolean {
  return act.complete && paragraphs.length > 0 && paragraphs.every(({ number }) => number !== null);
}

function isNewer(other: Article["act"], shown: Article["act"]): boolean {
  // A partial copy bears the day on which it was made, which says nothing against a complete consolidated text.
  if (shown.complete && !other.complete) return false;
  return other.asOf !== null && shown.asOf !== null && other.asOf > shown.asOf;
}
