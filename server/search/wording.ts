import { periodOf } from "../citations/acts/law-meant";
import { reformOf } from "../citations/acts/reforms";
import { findCitations } from "../citations/find";
import { formatProvision, provisionKey } from "../citations/format";
import type { Provision } from "../law/types";
import type { DatedRuling } from "../law/years";
import { inForceSince } from "../library/day/wording";
import type { Library } from "../library/library";
import { regesteOf, regesteParts } from "../library/read/regeste";
import type { Passage } from "../library/types";
import type { Language } from "../text/types";

/** A provision that a draft cites, down to its paragraph, and a day before which its present wording was not in force. */
export interface DatedWording {
  /** The provision's key. */
  provision: string;
  /** As a lawyer writes it in the query's language. */
  label: string;
  since: string;
}

/** The provisions of today's law among those cited, as far as a footnote, a reform or the act's own date tells their age. */
export function datedWordings(library: Library, cited: readonly Provision[], language: Language): DatedWording[] {
  const wordings = new Map<string, DatedWording>();
  for (const { through, following, ...written } of cited) {
    if (written.version === "old" || written.version === "draft") continue;
    const subdivisions = written.subdivisions.slice(0, 1).filter(({ level }) => level !== "lit.");
    const provision = { ...written, subdivisions };
    const versions = library.articles(provision, language).filter(({ repealed }) => !repealed);
    const byFootnotes = versions.map((article) => inForceSince(article, provision));
    const since = latest([...byFootnotes, reformOf(provision, library.acts())?.day]);
    const key = provisionKey(provision);
    if (since)
      wordings.set(key, { provision: key, label: formatProvision(provision, language, library.acts()), since });
  }
  return [...wordings.values()];
}

/** Those of the wordings that came into force after a ruling was given. */
export function laterThan(ruling: DatedRuling, wordings: readonly DatedWording[]): DatedWording[] {
  const period = periodOf(ruling);
  return wordings.filter(({ since }) => period !== undefined && period.latest < since);
}

/**
 * The wordings that are younger than an Erwägung: of those that she cites, and of the paragraphs on which it rules,
 * which both the Regeste's heading and the Erwägung name.
 */
export function youngerThan(
  library: Library,
  passage: Passage,
  language: Language,
  cited: readonly DatedWording[] = [],
): DatedWording[] {
  const provisionsIn = (text: string): Provision[] =>
    findCitations(text, library.acts()).flatMap((each) => (each.kind === "provision" ? each.provision : []));
  const younger = (provisions: Provision[]): DatedWording[] =>
    laterThan(passage, datedWordings(library, provisions, language));
  const headings = regesteParts(regesteOf(passage.ruling, "de")).flatMap(({ heading }) => provisionsIn(heading));
  // A whole article has often changed somewhere, in a part on which nothing here depends.
  const subjects = headings.filter(({ subdivisions: [first] }) => first !== undefined && first.level !== "lit.");
  const changed = new Set(younger(subjects).map(({ provision }) => provision));
  const own =
    changed.size > 0 ? younger(provisionsIn(passage.text)).filter(({ provision }) => changed.has(provision)) : [];
  return [...new Map([...laterThan(passage, cited), ...own].map((each) => [each.provision, each])).values()];
}

function latest(days: (string | undefined)[]): string | undefined {
  return days.filter(Boolean).sort().at(-1);
}
