import { statementOf } from "../../server/citations/statement";
import { articleTerm } from "../../server/library/index/terms";
import type { Library } from "../../server/library/library";
import type { Paragraph } from "../../server/library/types";
import { titlesOf } from "../../server/search/expansion";
import { withoutParticulars } from "../../server/search/particulars";
import { LANGUAGES } from "../../server/text/types";
import { cantonalQueries, otherRulings } from "../cantonal";
import type { Query } from "../dataset";
import { answersOf, gradedQueries } from "../graded";
import { allRulings, citingQueries, isRegesteHeldOut, isReserved, isUnseen, parallelRegeste } from "../held-out";
import type { Workspace } from "../workspace";
import { concepts } from "./thesaurus";

const SHORTEST_PASSAGE = 200;
/** Of another court's Erwägung. The rest would double the time of tokenising. */
const LONGEST_OTHER = 1500;
/** A passage that cites more articles is about none of them. */
const MOST_ARTICLES = 2;

/** Any text on the left belongs with any other on the right. The numbers index `texts`. */
type Match = [left: number[], right: number[]];

export interface Group {
  name: string;
  /** Its share of the batches. */
  weight: number;
  /** Whether the left text is cut to a span of a sentence's length. */
  span: boolean;
  /** How much the cosine of a match counts by itself. InfoNCE is content once a translation beats the others of its batch. */
  pull?: number;
  matches: Match[];
}

/** What the library teaches an embedder, and the held-out queries by which its checkpoints are chosen. */
export interface Lessons {
  /** The passages come first, and are what a probe is searched in. */
  texts: string[];
  passageKeys: string[];
  groups: Group[];
  probes: Record<string, Match[]>;
}

/** What the embedder reads of a query. */
export function asked({ before, query, leans }: Query): string {
  return withoutParticulars(statementOf(leans ? `${before} ${query}` : query));
}

export function lessonsOf(library: Library, workspace: Workspace): Lessons {
  const rulings = allRulings(library).filter((ruling) => !isReserved(ruling));
  const byRuling = rulings.map((ruling) => library.considerations(ruling));
  const passages = byRuling.flat();
  const texts = passages.map(({ text }) => text);
  const add = (text: string): number => texts.push(text) - 1;
  const byId = new Map(passages.map(({ id }, index) => [id, index]));
  const byKey = new Map(passages.map(({ key }, index) => [key, index]));
  const unseen = new Set(rulings.filter(isUnseen).map(({ id }) => id));
  const teaches = (index: number | undefined): index is number =>
    index !== undefined && texts[index].length >= SHORTEST_PASSAGE && !unseen.has(passages[index].ruling.id);
  const alike = (indexes: number[]): Match => [indexes, indexes];

  const { paragraphs, articles } = statuteTexts(library);
  const articleTexts = new Map([...articles].map(([term, versions]) => [term, versions.map(add)]));
  const provisionsOf = library.prepared<string>("SELECT provisions FROM passages WHERE id = ?").pluck();
  const discussions = passages.flatMap(({ id }, index): Match[] => {
    const cited = (provisionsOf.get(id) ?? "").split(" ").filter((term) => term && !term.includes("__"));
    const versions = cited.length <= MOST_ARTICLES ? cited.flatMap((term) => articleTexts.get(term) ?? []) : [];
    return versions.length > 0 && teaches(index) ? [[versions, [index]]] : [];
  });

  const glossesOf = library.prepared<{ id: number; kind: string; text: string }>(
    "SELECT id, kind, text FROM glosses WHERE ruling = ?",
  );
  const targetsOf = library.prepared<number>("SELECT passage FROM gloss_targets WHERE gloss = ?").pluck();
  const glossed: Match[] = [];
  const headings: Match[] = [];
  const glossesOn = new Map<number, number[]>();
  for (const [place, ruling] of rulings.entries()) {
    if (unseen.has(ruling.id)) continue;
    for (const { id, kind, text } of glossesOf.all(ruling.id)) {
      if (kind !== "citing" && isRegesteHeldOut(ruling)) continue;
      const ids =
        kind === "heading"
          ? byRuling[place].filter(({ published }) => published !== false).map((each) => each.id)
          : targetsOf.all(id);
      const targets = ids.map((target) => byId.get(target)).filter(teaches);
      if (targets.length === 0) continue;
      const gloss = add(text);
      (kind === "heading" ? headings : glossed).push([[gloss], targets]);
      if (kind !== "heading" && targets.length === 1)
        glossesOn.set(targets[0], [...(glossesOn.get(targets[0]) ?? []), gloss]);
    }
  }

  const regesten = rulings
    .filter((ruling) => !isRegesteHeldOut(ruling) && !unseen.has(ruling.id))
    .flatMap((ruling) => {
      const sentences = parallelRegeste(ruling).map((sentence) => Object.values(sentence.texts));
      return sentences.length > 0 ? sentences : [Object.values(ruling.regeste)];
    });
  const translations = (sets: string[][]): Match[] =>
    sets.filter((set) => set.length > 1).map((set) => alike(set.map(add)));
  const own = passages.map((_, index) => index).filter(teaches);
  const probe = ({ query, cited }: { query: string; cited: string[] }): Match => [
    [add(query)],
    cited.flatMap((key) => byKey.get(key) ?? []),
  ];
  const queries = gradedQueries(workspace).sort((a, b) => a.article.localeCompare(b.article));
  const answered = (query: string, keys: string[]): Match[] => {
    const answers = keys.map((key) => byKey.get(key)).filter(teaches);
    const glosses = answers.flatMap((answer) => glossesOn.get(answer)?.slice(0, 2) ?? []);
    return answers.length > 0 ? [[[add(query)], [...answers, ...answers, ...glosses]]] : [];
  };
  const others = otherRulings(workspace.data, false);
  const prose = others.flatMap(({ considerations }) => considerations).filter(({ text }) => text.length > 600);
  const written = queries.filter(({ fold, origin }) => fold !== null && origin === "ruling");

  return {
    texts,
    passageKeys: passages.map(({ key }) => key),
    groups: [
      {
        name: "sentences",
        weight: 0.12,
        span: false,
        matches: queries.flatMap((query) => (query.fold === null ? answered(asked(query), answersOf(query)) : [])),
      },
      {
        name: "cantonal sentences",
        weight: 0.03,
        span: false,
        matches: cantonalQueries(library, others).flatMap(({ query, cited }) => answered(query, cited)),
      },
      {
        name: "thesaurus",
        weight: 0.12,
        span: false,
        matches: concepts(workspace.data).map(({ terms, synonyms }): Match => {
          const own = terms.map(add);
          return [[...own, ...synonyms.map(add)], own];
        }),
      },
      {
        name: "cantonal spans",
        weight: 0.08,
        span: true,
        matches: prose.map(({ text }) => alike([add(text.slice(0, LONGEST_OTHER))])),
      },
      { name: "statutes", weight: 0.25, span: false, matches: translations(paragraphs) },
      { name: "regesten", weight: 0.1, span: false, matches: translations(regesten) },
      { name: "glosses", weight: 0.2, span: false, matches: glossed },
      { name: "headings", weight: 0.04, span: false, matches: headings },
      {
        name: "cited together",
        weight: 0.05,
        span: false,
        matches: [...glossesOn.values()].filter((set) => set.length > 1).map(alike),
      },
      { name: "articles", weight: 0.06, span: false, matches: discussions },
      { name: "spans", weight: 0.3, span: true, matches: own.map((index): Match => [[index], [index]]) },
    ].filter(({ matches }) => matches.length > 1),
    probes: {
      citing: citingQueries(library).map(probe),
      ...Object.fromEntries(
        LANGUAGES.map((language) => [
          language,
          written.flatMap((each) =>
            each.language === language ? [probe({ query: asked(each), cited: each.cited ?? [] })] : [],
          ),
        ]),
      ),
    },
  };
}

/** Paragraphs and titles in their languages side by side, and whole articles by their provision term. */
function statuteTexts(library: Library): { paragraphs: string[][]; articles: Map<string, string[]> } {
  type Row = { sr: string; abbreviation: string; part: string; number: string; headings: string; paragraphs: string };
  const rows = library.prepared<Row>(
    "SELECT sr, abbreviation, part, number, headings, paragraphs FROM acts JOIN articles ON act = acts.id WHERE NOT repealed ORDER BY language, articles.id",
  );
  const parallel = new Map<string, string[]>();
  const articles = new Map<string, string[]>();
  const germanNames = new Map<string, string>();
  const put = (map: Map<string, string[]>, key: string, text: string): unknown =>
    map.set(key, [...(map.get(key) ?? []), text]);
  for (const { sr, abbreviation, part, number, ...row } of rows.all()) {
    if (!germanNames.has(sr)) germanNames.set(sr, abbreviation);
    const titles = titlesOf({ headings: JSON.parse(row.headings) })
      .slice(-2)
      .join(" ");
    const paragraphs: Paragraph[] = JSON.parse(row.paragraphs);
    for (const [index, paragraph] of paragraphs.entries()) {
      put(
        parallel,
        `${sr} ${part} ${number} ${paragraph.number ?? `#${index}`}`,
        index === 0 ? `${titles} ${paragraph.text}` : paragraph.text,
      );
    }
    const term = articleTerm({ act: germanNames.get(sr) as string, part, article: number });
    put(articles, term, [titles, abbreviation, ...paragraphs.map(({ text }) => text)].join(" "));
  }
  return { paragraphs: [...parallel.values()], articles };
}
