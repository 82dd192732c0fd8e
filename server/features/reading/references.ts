import { lawInRuling } from "../../citations/acts/law-meant";
import { formatProvision, formatRulingKey, passageKey } from "../../citations/format";
import { headOf, type LawText, sectionAt } from "../../draft/law-text";
import { citationsIn } from "../../draft/read-law-text";
import { cantonOfKey } from "../../law/courts/keys";
import { shareConsideration } from "../../law/numbering";
import { namesOf } from "../../law/ruling-id";
import type { Citation, ProvisionCitation, RulingCitation } from "../../law/types";
import { provisionTerms } from "../../library/index/terms";
import type { Library } from "../../library/library";
import { type Citing, citingProvision, citingRuling } from "../../library/read/citing";
import type { Ruling } from "../../library/types";
import type { Span } from "../../text/types";
import { type Context, missingLibrary } from "../context";
import { bygone, meaningOf } from "./meaning";
import { rulingText } from "./ruling-text";

/** Each becomes a file, and the commonest articles are cited by nearly every ruling. */
export const MOST_RULINGS = 100;

export interface References {
  /** Laid out one at a time, so that the caller can let other work in between. */
  rulings: Iterable<{ law: LawText; spans: Span[] }>;
  /** Why there are none, or not all. */
  note?: string;
}

interface Target {
  label: string;
  citing: Citing;
  isMeant(citation: Citation, source: Ruling): boolean;
}

/** The citation at the cursor. Elsewhere in a ruling or an act, that of the Erwägung or the article being read. */
export function subjectAt({ draft, offset }: Context): Citation | undefined {
  const here = draft.citationAt(offset);
  if (here || !draft.about) return here;
  const section = sectionAt(draft.about, offset);
  const inHead = section && draft.citations.find(({ start }) => section.start <= start && start < section.headEnd);
  return inHead ?? (draft.about.subject.kind === "ruling" ? draft.citationAt(0) : undefined);
}

export function references(context: Context, citation: Citation): References {
  const { revision, say } = context;
  if (!revision) return { rulings: [], note: missingLibrary(context) };
  const { library } = revision;
  const target =
    citation.kind === "ruling" ? rulingTarget(context, library, citation) : provisionTarget(context, library, citation);
  if (typeof target === "string") return { rulings: [], note: target };
  const { label, citing } = target;
  if (citing.length === 0) return { rulings: [], note: say.notCited(label) };
  const note = citing.length > MOST_RULINGS ? say.citedByMore(label, citing.length, MOST_RULINGS) : undefined;
  return { rulings: citingPlaces(context, library, target), note };
}

function* citingPlaces(context: Context, library: Library, { citing, isMeant }: Target): References["rulings"] {
  for (const ids of citing.slice(0, MOST_RULINGS)) {
    const source = library.passage(ids[0])?.ruling;
    if (!source) continue;
    const law = rulingText(library, source, context);
    const acts = context.draft.acts.inCanton(cantonOfKey(source.key));
    const sections = law.considerations.filter(({ passage }) => ids.includes(passage.id)).map(({ section }) => section);
    const spans = sections.flatMap((section) => {
      const { headEnd, end } = section;
      const found = citationsIn(law.text.slice(headEnd, end), acts).filter((each) => isMeant(each, source));
      // The index may know a citation that the laid-out text hides, such as one that runs across two paragraphs.
      if (found.length === 0) return headOf(section);
      return found.map((each) => ({ start: headEnd + each.start, end: headEnd + each.end }));
    });
    yield { law, spans };
  }
}

function rulingTarget({ language }: Context, library: Library, citation: RulingCitation): Target {
  const { ruling: key, consideration: wanted } = citation;
  const cited = library.ruling(key, citation.date);
  const considerations = cited && wanted ? library.considerations(cited) : [];
  const means = (number: string | undefined): boolean =>
    !wanted || (number !== undefined && shareConsideration(number, wanted, considerations));
  const names = [key, ...(cited ? namesOf(cited) : [])];
  return {
    label: formatRulingKey(passageKey({ bge: null, docket: null, number: wanted ?? "" }, key), language),
    citing: citingRuling(library, key, cited, means),
    isMeant: (each) => each.kind === "ruling" && names.includes(each.ruling) && means(each.consideration),
  };
}

/** A string says why no list can be made. */
function provisionTarget(context: Context, library: Library, citation: ProvisionCitation): Target | string {
  const { language, draft } = context;
  const meaning = meaningOf(context, library, citation);
  // Every canton had a code of that name, and the index cannot tell them apart.
  const past = meaning.law === "cantonal" && bygone(meaning, context);
  if (past) return past;
  const { through, following, subdivisions, ...article } = meaning.provision;
  const first = subdivisions.slice(0, 1).map(({ level, value }) => ({ level, value: value.split(/[- ]/)[0] }));
  const provision = { ...article, subdivisions: first };
  // Today's terms come first, then those of former law; of each the last is the narrowest.
  const term = provisionTerms([provision], () => meaning).at(meaning.law === "uncertain" ? first.length : -1) as string;
  return {
    label: formatProvision(provision, language, draft.acts),
    citing: citingProvision(library, term),
    isMeant(each, source) {
      if (each.kind !== "provision") return false;
      const meant = lawInRuling(each.provision, source, [], draft.acts);
      return provisionTerms([meant.law === "current" ? library.resolve(each) : each.provision], () => meant).includes(
        term,
      );
    },
  };
}
