import { checkName } from "../checks/list";
import { uncheckedCantonal } from "../checks/provisions/cantonal";
import type { ParsedDraft } from "../draft/snapshot";
import type { CheckedWhole, Gap } from "../engine/checker";
import { laterWordings } from "../features/day/remarks";
import { isFederal } from "../law/jurisdiction";
import type { Library } from "../library/library";
import { REPORT } from "../messages/checks/report";
import { failureText } from "../messages/failures";
import { whatHasArrived } from "../messages/library/filling";
import { problemsIn } from "../messages/reader";
import type { Locale } from "../text/types";

/** What she has hidden in an editor. A report and a commented copy show it all the same. */
export type Hidden = CheckedWhole["hidden"];

/** A sentence for each thing that was not checked. */
export function omissionsOf(gaps: Gap[], draft: ParsedDraft, library: Library, locale: Locale): string[] {
  const { citations } = draft;
  const say = REPORT[locale];
  const info = library.info();
  const lacks = (kind: string, count: number): boolean => count === 0 && citations.some((each) => each.kind === kind);
  const isOnlyCantonal = info.cantons?.reduce((sum, { acts }) => sum + acts, 0) === info.acts;
  const citesFederal = citations.some((each) => each.kind === "provision" && isFederal(each.provision.sr));
  return [
    ...gaps.flatMap(({ code, why, failure, verdicts = [] }) =>
      why === "reader"
        ? problemsIn(verdicts, locale)
        : say.notRun(checkName(code, locale), say.why[why](code, failure ? failureText(failure, locale) : "")),
    ),
    lacks("ruling", info.rulings) && say.noRulings,
    lacks("provision", info.acts) && say.noActs,
    isOnlyCantonal && citesFederal && say.noFederalActs,
    info.acts > 0 && uncheckedCantonal(draft, library, locale),
    laterWordings(draft, library, locale),
    whatHasArrived(info, locale),
  ].filter((each) => typeof each === "string");
}

export function shownAnyway({ off, dismissed }: Hidden, locale: Locale): string[] {
  const say = REPORT[locale];
  return [
    ...off.map((code) => say.ranAnyway(checkName(code, locale))),
    ...(dismissed > 0 ? [say.dismissedAnyway(dismissed)] : []),
  ];
}
