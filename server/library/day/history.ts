// How a cited provision has changed from one stored version of its act to the next.
import { swissDay } from "../../law/today";
import type { Provision } from "../../law/types";
import { LANGUAGES, type Language } from "../../text/types";
import { sourceWords } from "../../text/words";
import { type ActVersion, storedVersions } from "../act-versions";
import type { Library } from "../library";
import { articleVersions, withRanges } from "../read/statutes";
import type { Article } from "../types";
import { changedOn } from "./versions";
import { citedText } from "./wording";

/** The cited part in one version. */
export interface Wording {
  version: ActVersion & { asOf: string };
  article: Article | undefined;
  /** Undefined where that version lacks it, or has struck it out. */
  text: string | undefined;
}

export interface Change {
  before: Wording;
  after: Wording;
  /** Its day, where a footnote gives it or it is yet to come. Else it lies between the days of the two versions. */
  day: string | undefined;
  /** Its day, or else the latest that it can have. */
  by: string;
}

/** Oldest first, in `language` or else in another in which the library has two wordings. */
export function changesTo(library: Library, provision: Provision, language: Language): Change[] {
  const { sr } = provision;
  if (sr === null || provision.version) return [];
  const stored = library.derived(`stored ${sr}`, () => storedVersions(library.db, sr));
  for (const wanted of new Set([language, ...LANGUAGES])) {
    const versions = stored.filter((each): each is Wording["version"] => each.language === wanted && !!each.asOf);
    const changes = versions.length > 1 ? changesIn(library, provision, versions.reverse()) : [];
    if (changes.length > 0) return changes;
  }
  return [];
}

/** The next change behind a day, or else the last one before it. */
export function nearestChange(day: string, changes: readonly Change[]): Change | undefined {
  return changes.find(({ by }) => by > day) ?? changes.at(-1);
}

function changesIn(library: Library, provision: Provision, versions: Wording["version"][]): Change[] {
  const wordings = versions.map((version) => wordingIn(library, provision, version));
  const changes: Change[] = [];
  let [before] = wordings;
  for (const after of wordings.slice(1)) {
    const changed = after.article && changedOn(after.article, provision);
    const day = changed && changed > before.version.asOf ? changed : undefined;
    // A partial copy may have lost the text, and two sources may print the same words differently.
    const isLost = [before, after].some(
      ({ text, article, version }) => !text && !article?.repealed && !version.complete,
    );
    const isPrinting = changed !== undefined && !before.version.complete;
    if (keyOf(before) !== keyOf(after) && (day || !(isLost || isPrinting))) {
      const isComing = after.version.asOf > swissDay();
      changes.push({
        before,
        after,
        day: day ?? (isComing ? after.version.asOf : undefined),
        by: day ?? after.version.asOf,
      });
    }
    if (after.text || after.article?.repealed || after.version.complete) before = after;
  }
  return changes;
}

function wordingIn(library: Library, provision: Provision, version: Wording["version"]): Wording {
  const { db } = library;
  const lookUp = (ranged: ReturnType<typeof withRanges>): Article | undefined =>
    articleVersions(db, provision, version.language, () => [ranged])[0];
  // Finding the entries for several articles means reading them all, and is seldom needed.
  const article =
    lookUp({ ...version, ranges: [] }) ??
    lookUp(library.derived(`ranges ${version.id}`, () => withRanges(db, version)));
  return { version, article, text: article && citedText(article, provision) };
}

function keyOf({ text = "" }: Wording): string {
  return sourceWords(text)
    .map(({ key }) => key)
    .join("");
}
