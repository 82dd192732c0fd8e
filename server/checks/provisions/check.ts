import { formatProvision } from "../../citations/format";
import { compareArticles } from "../../law/numbering";
import type { Provision, ProvisionCitation } from "../../law/types";
import type { Library } from "../../library/library";
import { type ActOutline, paragraphsOf } from "../../library/read/outlines";
import type { Paragraph } from "../../library/types";
import { SAY } from "../../messages/checks/findings";
import { shortDate } from "../../messages/features/cards";
import type { Finding } from "../finding";
import { actUnder, remembered } from "../memory";
import { found, type Occurrence } from "../occurrence";
import { isQuoted } from "../quotations/quotations";
import { articleName, likelyArticles, likelyParagraphs } from "./fixes";
import { knowsAsOtherLaw, speaksOfOtherLaw } from "./other-law";
import { unnamedAct } from "./unnamed-act";

type Fault = { asOf: string | null; number: string } & (
  | { is: "no-article" | "repealed" }
  | { is: "repealed-act"; day: string }
  | { is: "no-paragraph" | "repealed-paragraph"; numbers: string[] }
);

const WIDEST_GAP = 10;
/** What is left of repealed paragraphs: `…`, and `und 3 …` or `2–4 …` for several. */
const STRUCK =
  /^[\s\d–−-]*(?:(?:und|et|e|à|a|bis|ter|quater)[\s\d–−-]*)*(?:…|\.\.\.|Aufgehoben|Abrogée?s?|Abrogat[oi])\.?$/;

/** Whether the article and its paragraph stand in the law in force. */
export function checkProvision(occurrence: Occurrence<ProvisionCitation>): Finding[] {
  const { library, citation } = occurrence;
  // The library has today's wording, which says nothing about former, coming or cantonal law.
  if (citation.provision.sr === null || citation.provision.version) return [];
  const key = `${citation.provision.sr} ${citation.canonical} ${citation.alternative?.article}`;
  const { provision, fault } = remembered(library, "provision", key, () => {
    const provision = citation.alternative ? library.resolve(citation) : citation.provision;
    return { provision, fault: faultOf(library, provision) };
  });
  if (!fault || speaksOfOtherLaw(occurrence) || isQuoted(occurrence.draft, citation)) return [];

  const finding = findingOf(occurrence, provision, fault);
  const own = unnamedAct(occurrence, provision, (other) => !faultOf(library, other));
  if (!own) return [finding];
  const message = `${finding.message} ${SAY[occurrence.locale].perhapsMeant(formatProvision(own, occurrence.language, occurrence.draft.acts))}`;
  return [{ ...finding, severity: "info", message, fixes: [] }];
}

function findingOf(occurrence: Occurrence, provision: Provision, fault: Fault): Finding {
  const say = SAY[occurrence.locale];
  const nameOf = (article: string): string => articleName(occurrence, provision, article);
  const asOf = fault.asOf ? ` ${say.libraryAsOf(shortDate(fault.asOf))}` : "";
  if (fault.is === "repealed-act")
    return found(
      occurrence,
      "article-repealed",
      "warning",
      say.repealedAct(nameOf(fault.number), shortDate(fault.day)),
    );
  if (fault.is === "repealed")
    return found(
      occurrence,
      "article-repealed",
      knowsAsOtherLaw(occurrence, provision) ? "info" : "warning",
      say.repealed(nameOf(fault.number)) + asOf,
    );
  if (!("numbers" in fault)) {
    const fixes = likelyArticles(occurrence, provision, fault.number);
    const severity = isInGap(occurrence.library, provision, fault.number) ? "warning" : "error";
    return found(occurrence, "article-missing", severity, say.noArticle(nameOf(fault.number)) + asOf, { fixes });
  }
  const article = nameOf(provision.article);
  const fixes = likelyParagraphs(occurrence, provision, fault.number, fault.numbers);
  if (fault.is === "repealed-paragraph")
    return found(occurrence, "paragraph-missing", "warning", say.repealedParagraph(fault.number, article) + asOf, {
      fixes,
    });
  const message = say.noParagraph(fault.number, article, fault.numbers.join(", ")) + asOf;
  return found(occurrence, "paragraph-missing", "error", message, { fixes });
}

function faultOf(library: Library, provision: Provision): Fault | undefined {
  const day = library.repealOf(provision.sr);
  if (day) return { is: "repealed-act", day, number: provision.article, asOf: null };
  const act = actUnder(library, provision.sr ?? "");
  const fault = act && faultIn(library, act, provision);
  if (!fault) return undefined;
  // A later version, complete or not, may have brought what the complete one lacks.
  const isOfArticle = fault.is === "no-article" || fault.is === "repealed";
  const article = isOfArticle ? fault.number : provision.article;
  const isInLater = library
    .articles({ ...provision, article }, "de")
    .filter((version) => !version.repealed && (version.act.asOf ?? "") > (act.asOf ?? ""))
    .some(({ paragraphs }) => isOfArticle || standing(paragraphs).some(({ number }) => number === fault.number));
  return isInLater ? undefined : fault;
}

function faultIn(library: Library, { asOf, articles: all }: ActOutline, provision: Provision): Fault | undefined {
  // Annexes and transitional provisions are mostly not stored.
  const articles = all.filter(({ part }) => part === (provision.part ?? ""));
  if (articles.length === 0) return undefined;
  const lookUp = (wanted: string): (typeof articles)[number] | undefined =>
    articles.find(({ number }) => number === wanted) ??
    articles.find(
      ({ number, through }) => through && compareArticles(number, wanted) <= 0 && compareArticles(wanted, through) <= 0,
    );

  const article = lookUp(provision.article);
  if (!article) return { is: "no-article", number: provision.article, asOf };
  const { through, following, subdivisions } = provision;
  // "Art. 352-56" shortens its end.
  const isWholeRange = through !== undefined && compareArticles(provision.article, through) < 0;
  if (isWholeRange && !lookUp(through)) return { is: "no-article", number: through, asOf };
  const isOpenEnded = following !== undefined && article.through === null;
  const isPartlyInForce = isWholeRange && !lookUp(through)?.repealed;
  if (article.repealed && !isOpenEnded && !isPartlyInForce) return { is: "repealed", number: provision.article, asOf };

  if (subdivisions[0]?.level !== "Abs." || through) return undefined;
  const paragraphs = paragraphsOf(library, article);
  // An unnumbered paragraph may hold any number of them.
  if (paragraphs.length === 0 || paragraphs.some(({ number }) => number === null)) return undefined;
  const ends = subdivisions[0].value.split(" ")[0].split("-");
  // In "al. 1 d" the letter is an item whose label was left out.
  if (ends.some((end) => /\d[a-z]$/.test(end))) return undefined;
  const inForce = standing(paragraphs).map(({ number }) => number ?? "");
  for (const number of ends.filter((end) => !inForce.includes(end))) {
    if (isStruck(paragraphs, number)) {
      if (ends.length === 1) return { is: "repealed-paragraph", number, numbers: inForce, asOf };
    } else if (!paragraphs.some(({ text }) => opensIn(text, number))) {
      return { is: "no-paragraph", number, numbers: inForce, asOf };
    }
  }
  return undefined;
}

/** A source may have run a paragraph into the one before it. "Art. 4 ATSG" opens none. */
function opensIn(text: string, number: string): boolean {
  return new RegExp(String.raw`(?:^|\n|\p{Ll}{4}[.;:] ?)\(?${number}\)? \p{Lu}[\p{Ll}’']`, "u").test(text);
}

/** Acts number without a break, so a plain number that is absent just before another may have been lost in the source. */
function isInGap(library: Library, { sr, part = "" }: Provision, written: string): boolean {
  const distances = (actUnder(library, sr ?? "")?.articles ?? [])
    .filter((article) => article.part === part)
    .map(({ number }) => Number.parseInt(number, 10) - Number(written));
  return distances.some((distance) => distance > 0 && distance <= WIDEST_GAP);
}

function standing(paragraphs: Paragraph[]): Paragraph[] {
  return paragraphs.filter(({ text }) => !STRUCK.test(text));
}

function isStruck(paragraphs: Paragraph[], wanted: string): boolean {
  return paragraphs.some(({ number, text }) => {
    const last =
      text
        .replaceAll(" ", "")
        .match(/\d+(?:bis|ter|quater)?/g)
        ?.at(-1) ??
      number ??
      "";
    return STRUCK.test(text) && compareArticles(number ?? "", wanted) <= 0 && compareArticles(wanted, last) <= 0;
  });
}
