import { formatProvision } from "../citations/format";
import type { Provision } from "../law/types";
import { articleTerm } from "../library/index/terms";
import type { Library } from "../library/library";
import type { Article } from "../library/types";
import type { Language } from "../text/types";

export type Expansion = "none" | "titles" | "full";

export const ARTICLE_TOKEN = "<ART>";
const MOST_ARTICLES = 3;
// The outer divisions of a code say little and would crowd out the passage.
const MOST_TITLES = 3;
const DIVISION =
  /^[^:]{0,40}(?:Buch|Teil|Abteilung|Titel|Kapitel|Abschnitt|Livre|Partie|partie|Titre|Chapitre|Section|Libro|Parte|Titolo|Capitolo|Capo|Sezione)[^:]{0,30}:\s*/;
const NUMBERING = /^(?:\d+|[IVX]+|[A-Za-z])(?:[a-z]|bis|ter|quater|quinquies)?[.)]\s+/;
/** A canton's headings repeat the numbers above them: `B.I.`, `1.5.3.2.`, `(III.) 2.`. */
const NESTED = /^(?:\([\w.]+\) ?|(?:\d+|[IVX]+|[A-Z])\.(?=\d|[IVX]+\.|[A-Z]\.))+(?:\d+ )?/;

export interface CitedArticle {
  /** The citation as a lawyer writes it in the query's language. */
  label: string;
  article: Article;
}

/** The first few distinct articles that the provisions name, as far as the library has them. */
export function citedArticles(library: Library, provisions: readonly Provision[], language: Language): CitedArticle[] {
  const found = new Map<string, CitedArticle>();
  for (const provision of provisions) {
    if (found.size === MOST_ARTICLES) break;
    if (found.has(articleTerm(provision))) continue;
    const [article] = library.articles(provision, language);
    if (article)
      found.set(articleTerm(provision), { label: formatProvision(provision, language, library.acts()), article });
  }
  return [...found.values()];
}

/** The sentence with an `<ART>` block for each article: its titles, or its headings and wording in full. */
export function expand(sentence: string, articles: readonly CitedArticle[], expansion: Expansion): string {
  if (expansion === "none") return sentence;
  const blocks = articles.map(({ label, article }) => {
    const path = [article.act.abbreviation, ...(expansion === "titles" ? titlesOf(article) : article.headings)].join(
      " > ",
    );
    const wording = article.paragraphs.map(({ number, text }) => (number ? `${number} ${text}` : text));
    return [`${ARTICLE_TOKEN} [${label}]:`, path, ...(expansion === "full" ? wording : [])].join("\n");
  });
  return [sentence, ...blocks].join(" ");
}

/** An article's innermost headings without their numbering. */
export function titlesOf(article: Pick<Article, "headings">): string[] {
  return article.headings
    .map((heading) => heading.replace(DIVISION, "").replace(NESTED, "").replace(NUMBERING, "").replace(/\.$/, ""))
    .filter((title) => /\p{L}/u.test(title))
    .slice(-MOST_TITLES);
}
