import type { ActTable } from "../../citations/acts/table";
import { formatProvision } from "../../citations/format";
import { headOf, Page, type Place, type Section, TOP } from "../../draft/law-text";
import { collectedAs } from "../../law/collections";
import type { Provision } from "../../law/types";
import type { Library } from "../../library/library";
import { articlesOf, type Entry } from "../../library/read/browse";
import type { Article } from "../../library/types";
import { shortDate } from "../../messages/features/cards";
import { titlesOf } from "../../search/expansion";
import { SEPARATOR } from "../card";
import { raised } from "../hover/provision-card";
import { webLink } from "../links";
import type { Reader } from "./ruling-text";

/** The whole act, in the article's language, at that article. */
export function placeInAct(library: Library, wanted: Article, { language, say }: Reader): Place {
  const { act } = wanted;
  const acts = library.acts();
  const page = new Page();
  page.paragraph(act.title.includes(act.abbreviation) ? act.title : `${act.title} (${act.abbreviation})`);
  page.paragraph(
    [collectedAs(act.sr, language), act.asOf && say.asOf(shortDate(act.asOf))].filter(Boolean).join(SEPARATOR),
    `${say.copy} ${say.onlyArticles}`,
    !act.complete && say.incompleteAct,
    act.language !== language && say.otherLanguage(say.languages[act.language]),
    webLink(act.url),
  );

  let found: Section | undefined;
  let open: string[] = [];
  const articles = articlesOf(library, act);
  for (const [index, article] of articles.entries()) {
    const divisions = divisionsOf(article, articles[index - 1], articles[index + 1]);
    const firstNew = divisions.findIndex((heading, depth) => heading !== open[depth]);
    for (const [depth, name] of divisions.entries()) {
      if (firstNew >= 0 && depth >= firstNew) page.section(name, { name, detail: "", depth });
    }
    open = divisions;

    const name = formatProvision(provisionOf(article, act.sr, acts), act.language, acts);
    const hasOwnTitle = !article.repealed && divisions.length < article.headings.length;
    const wording = article.paragraphs.map(({ number, text }) => (number ? `${raised(number)} ${text}` : text));
    const section = page.section(
      hasOwnTitle ? name + SEPARATOR + article.headings.at(-1) : name,
      {
        name,
        detail: article.repealed ? say.repealed : (titlesOf(article).at(-1) ?? ""),
        depth: divisions.length,
        ...(article.part && { inPart: true }),
      },
      article.repealed ? [say.repealed] : wording,
    );
    if (article.number === wanted.number && article.part === wanted.part) found = section;
  }
  const isOrdinance = /verordnung|ordonnance|ordinanza|r[eè]glement(?!\p{L})|regolamento/iu.test(act.title);
  const about = { subject: { kind: "act" as const, sr: act.sr, isOrdinance }, language, sections: page.sections };
  const law = { name: act.abbreviation || act.sr, text: page.text, about };
  return { law, span: found ? headOf(found) : TOP };
}

export function provisionOf(
  { number, through, part }: Pick<Entry, "number" | "through" | "part">,
  sr: string,
  acts: ActTable,
): Provision {
  const { name: act = `SR ${sr}`, marker = "Art." } = acts.withSr(sr) ?? {};
  return {
    marker,
    article: number,
    through: through ?? undefined,
    part: part ?? undefined,
    subdivisions: [],
    act,
    sr,
  };
}

/** The last heading is the article's own title, unless a neighbour stands under it too. */
function divisionsOf({ headings, repealed }: Entry, ...neighbours: (Entry | undefined)[]): string[] {
  const isShared = neighbours.some((other) => other && headings.every((each, at) => other.headings[at] === each));
  return isShared || repealed ? headings : headings.slice(0, -1);
}
