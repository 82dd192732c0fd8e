import type { Finding } from "../checks/finding";
import { showsAll } from "../features/hover/article-text";
import { explainProvision } from "../features/hover/explain-provision";
import { endsOf } from "../law/numbering";
import { isBgeKey } from "../law/ruling-id";
import type { Citation, Provision, RulingCitation, Subdivision } from "../law/types";
import type { Library } from "../library/library";
import type { Language } from "../text/types";

/** The gravest first. */
export const VERDICTS = ["error", "warning", "skipped", "info", "unverified", "partial", "found"] as const;

export type Verdict = (typeof VERDICTS)[number];

/** A part of a citation that the library does not bear out. */
export type Detail = "date" | "page" | "printed" | "range" | "subdivision" | "version";

/**
 * A check is silent where the library proves nothing. So silence is never taken for a confirmation: "found" needs each
 * part of the citation in the library. `isSkipped` tells that the result of a check is missing for this citation.
 */
export function judge(
  citation: Citation,
  findings: Finding[],
  library: Library,
  language: Language,
  isSkipped = false,
): { verdict: Verdict; unconfirmed: Detail[] } {
  const open =
    citation.kind === "ruling" ? inRuling(citation, library) : inAct(library.resolve(citation), library, language);
  const inLibrary =
    open === undefined ? "unverified" : open.length > 0 ? "partial" : findings.length > 0 ? "info" : "found";
  const verdict =
    (["error", "warning"] as const).find((each) => findings.some(({ severity }) => severity === each)) ??
    (isSkipped ? "skipped" : inLibrary);
  return { verdict, unconfirmed: verdict === "error" || verdict === "warning" ? [] : (open ?? []) };
}

/** Undefined where the cited text is not there at all. */
function inRuling(citation: RulingCitation, library: Library): Detail[] | undefined {
  const { consideration, date, page, unpublished } = citation;
  const ruling = library.ruling(citation.ruling, date);
  if (!ruling) return undefined;
  const passages = library.considerations(ruling, consideration);
  if (consideration !== undefined && passages.length === 0) return undefined;

  const ends = consideration === undefined ? [] : endsOf(consideration, library.considerations(ruling));
  const asPrinted = isBgeKey(citation.ruling) && !unpublished;
  const claimsPrinting = consideration !== undefined && (asPrinted || unpublished === true);
  const isOnPage = (number: number): boolean =>
    passages.some(({ pages }) => pages && pages[0] <= number && number <= pages[1]) ||
    (consideration === undefined && ruling.bge?.endsWith(` ${number}`) === true);
  return details({
    date: date !== undefined && date !== ruling.date,
    page: page !== undefined && !isOnPage(page),
    printed: claimsPrinting && !passages.some(({ published }) => published === asPrinted),
    range: ends.some((end) => library.considerations(ruling, end).length === 0),
  });
}

function inAct(provision: Provision, library: Library, language: Language): Detail[] | undefined {
  const explanation = explainProvision(library, provision, language);
  if (explanation.kind !== "article" || explanation.article.repealed) return undefined;
  const { through, subdivisions, version } = provision;
  const shows = (cited: Subdivision[]): boolean => showsAll(explanation.article.paragraphs, cited);
  const lastOfRanges = subdivisions.map(({ level, value }) => ({ level, value: value.replace(/^.*-/, "") }));
  return details({
    range: through !== undefined && library.articles({ ...provision, article: through }, language).length === 0,
    subdivision: explanation.missingParagraph !== null || !shows(subdivisions) || !shows(lastOfRanges),
    version: version !== undefined || explanation.article.later !== undefined,
  });
}

function details(open: Partial<Record<Detail, boolean>>): Detail[] {
  return (Object.keys(open) as Detail[]).filter((detail) => open[detail]);
}
