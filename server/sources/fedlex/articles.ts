import type { ActRecord } from "../../library/types";
import { type Amendment, amendmentsIn } from "./footnotes";
import { articleNumbers } from "./labels";
import { BLANK, headingOf, paragraphsOf, titleOf } from "./wording";
import { child, childrenOf, descendants, type Element, textOf } from "./xml";

type Entry = ActRecord["articles"][number];

/** What an article takes from the divisions around it. */
interface Surroundings {
  headings: string[];
  amendments: Amendment[];
  /** The day of this version. A footnote may announce a later one. */
  asOf: string;
}

const FINAL_TITLE = /^(?:Schlusstitel|Titre final|Titolo finale)\b/;
const TRANSITIONAL = new Set(["proviso", "transitional"]);
/** An article that amended other acts is printed blank, but is not repealed. */
const AMENDS_OTHERS = /konsultiert|consultée|consultat[ae]/;
/** Italian files may part `Art. 697l e Art. 697m` between number and heading. */
const RUNS_ON = /^[ae] (?:Art\. )?\d+ ?[a-z]*$/;

/**
 * An act's articles and those of its final title. Transitional provisions and reprints of former law number their
 * own, and are left out. An article is known by its printed number, because eIds repeat.
 */
export function articlesOf(
  body: Element,
  inForce: string | null,
  asOf: string,
): Pick<ActRecord, "articles" | "complete"> {
  const amendments = inForce ? [{ day: inForce }] : [];
  const articles = new Map<string, Entry>();
  let complete = true;
  for (const division of childrenOf(body)) {
    const isFinal = articles.size > 0 && FINAL_TITLE.test(titleOf(division));
    const found = entriesIn(division, { headings: [], amendments, asOf });
    const entries = found.map((entry) => ({ ...entry, part: isFinal ? "SchlT" : null }));
    const repeated = entries.filter((entry) => articles.has(keyOf(entry)));
    if (!isFinal && TRANSITIONAL.has(division.name) && !continues([...articles.values()], entries)) continue;
    if (division.name !== "article" && repeated.length > entries.length / 2) {
      complete &&= repeated.length === entries.length;
      continue;
    }
    for (const entry of entries) {
      const earlier = articles.get(keyOf(entry));
      if (!earlier || earlier.repealed) articles.set(keyOf(entry), entry);
      // A misprinted number hides an article, and "Art. V" may be cited as Art. 5.
      if ((earlier && !earlier.repealed && !entry.repealed) || !/^\d+[a-z]*$/.test(entry.number)) complete = false;
    }
  }
  return { complete, articles: [...articles.values()].filter(({ number }) => number !== "") };
}

function keyOf({ part, number }: Entry): string {
  return `${part} ${number}`;
}

function continues(earlier: Entry[], [first]: Entry[]): boolean {
  const last = earlier.at(-1);
  return Number.parseInt(first?.number, 10) === Number.parseInt(last?.through ?? last?.number ?? "0", 10) + 1;
}

function entriesIn(element: Element, around: Surroundings): Entry[] {
  if (element.name === "article") return readArticle(element, around);
  // A footnote on a division's number covers the division; one on its heading or a marginal title, only that title.
  const own = element.attributes.role === "marginal" ? [] : amendmentsIn(child(element, "num"));
  const inside = {
    ...around,
    headings: [...around.headings, titleOf(element)].filter(Boolean),
    amendments: [...around.amendments, ...own],
  };
  return childrenOf(element).flatMap((each) => entriesIn(each, inside));
}

function readArticle(article: Element, around: Surroundings): Entry[] {
  const heading = headingOf(article);
  const runsOn = RUNS_ON.test(heading);
  const label = `${textOf(child(article, "num"))} ${runsOn ? heading : ""}`.trim();
  const written = paragraphsOf(article);
  const repealed =
    written.every(({ text }) => text === BLANK) &&
    !descendants(article, "authorialNote").some((note) => AMENDS_OTHERS.test(textOf(note)));

  const ofAll = [...around.amendments, ...amendmentsIn(repealed ? article : child(article, "num"))];
  const latest = (amendments: Amendment[]): string | undefined =>
    amendments
      .map(({ day }) => day)
      .filter((day) => day <= around.asOf)
      .sort()
      .at(-1);
  const since = latest(ofAll.filter((each) => !each.paragraphs?.length));
  const paragraphs = written.map(({ number, text, amendments, ofWhole = [] }) => {
    const own = latest([...ofAll.filter((each) => each.paragraphs?.includes(number ?? "")), ...amendments]);
    const ofArticle = amendmentsIn(child(article, "num")).filter((each) => !each.paragraphs?.length);
    const inserted = latest([...ofArticle, ...ofWhole].filter(({ adds }) => adds));
    return { number, text, ...(own && own > (since ?? "") && { since: own }), ...(inserted && { inserted }) };
  });

  const numbers = articleNumbers(label);
  return (numbers.length > 0 ? numbers : [{ number: label.replace(/^Art\S*\s+/, ""), through: null }]).map(
    (number) => ({
      ...number,
      part: null,
      repealed,
      anchor: article.attributes.eId ?? null,
      headings: heading && !runsOn ? [...around.headings, heading] : around.headings,
      paragraphs: repealed ? [] : paragraphs,
      ...(since && { since }),
    }),
  );
}
