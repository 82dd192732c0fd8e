import { formatRulingKey } from "../../citations/format";
import type { RulingCitation } from "../../law/types";
import { countCiting } from "../../library/read/outlines";
import { SAY } from "../../messages/checks/findings";
import { inventedJudgment } from "../existence/invented";
import type { Evidence, Finding } from "../finding";
import { asGuesses } from "../guess";
import { remembered, rulingsUnder } from "../memory";
import { found, type Occurrence } from "../occurrence";
import { intendedRulings, subjectOf } from "./intended";
import { listAround, withReference } from "./rewrite";
import {
  FIRST_RELIABLE_VOLUME,
  keyOf,
  liesOutside,
  newestVolume,
  type Reference,
  referenceOf,
  type Standing,
  standingOf,
} from "./series";

/** The Court copies its own slips, but where so many rulings agree, the list may as well lack an entry. */
const WITNESSES = 3;

/** Whether a BGE begins where the citation says, and whether the library has the ruling. */
export function checkReference(occurrence: Occurrence<RulingCitation>): Finding[] {
  const { library, citation } = occurrence;
  if (citation.garbled) return [];
  const reference = referenceOf(citation.ruling);
  const standing = reference && standingOf(library, reference);
  const namesRuling = (): boolean => !citation.back && listAround(occurrence)[0] === citation;
  if (reference && standing && standing.is !== "first-page" && standing.is !== "unknown") {
    return namesRuling() ? [wrongReference(occurrence, reference, standing)] : [];
  }

  const findings: Finding[] = [];
  const name = (): string => formatRulingKey(citation.ruling, occurrence.language);
  const isListed = standing?.is === "first-page";
  if (reference && isListed && citation.page !== undefined && liesOutside(library, reference, citation.page)) {
    findings.push(
      found(occurrence, "ruling-inner-page", "info", SAY[occurrence.locale].pageOutside(citation.page, name())),
    );
  }
  if (rulingsUnder(library, citation.ruling).length === 0 && listAround(occurrence)[0] === citation) {
    const invented = namesRuling() ? inventedJudgment(occurrence) : undefined;
    if (invented) return [invented];
    const say = SAY[occurrence.locale];
    findings.push(
      found(occurrence, "ruling-not-in-library", "hint", (isListed ? say.listedOnly : say.notInLibrary)(name())),
    );
  }
  return findings;
}

function wrongReference(occurrence: Occurrence<RulingCitation>, written: Reference, standing: Standing): Finding {
  const { library, citation, language } = occurrence;
  const say = SAY[occurrence.locale];
  const nameOf = (reference: Reference): string => formatRulingKey(keyOf(reference), language);
  const name = nameOf(written);
  const container = standing.is === "inner-page" ? standing.first : undefined;
  const intended = intendedRulings(occurrence, written, container);
  const rest = {
    fixes: intended.flatMap((each) =>
      asGuesses(occurrence, withReference(occurrence, each, container), subjectOf(occurrence, each)),
    ),
    evidence: intended.flatMap((reference): Evidence[] => {
      const text = subjectOf(occurrence, reference);
      return text ? [{ citation: nameOf(reference), text }] : [];
    }),
  };
  const others = intended.map(nameOf);
  const isOnlyContainer = container !== undefined && intended.length === 1;
  const meant = others.length === 0 || isOnlyContainer ? "" : ` ${say.perhapsMeant(others.join(", "))}`;

  if (standing.is === "inner-page") {
    const witnesses = remembered(library, "witnesses", citation.ruling, () =>
      countCiting(library, citation.ruling, undefined, WITNESSES),
    );
    const isProven = written.volume >= FIRST_RELIABLE_VOLUME && witnesses < WITNESSES;
    const words = !isProven ? say.innerPageUnsure : standing.last ? say.behindLastStart : say.innerPage;
    const message = words(name, nameOf({ ...written, page: standing.first })) + meant;
    return found(occurrence, "ruling-inner-page", isProven ? "warning" : "info", message, rest);
  }
  let reason = say.noVolume(newestVolume(library));
  if (standing.is === "no-part") reason = say.noPart(written.volume, standing.parts.join(", "));
  else if (standing.is === "no-page") {
    const { nearest } = standing;
    reason = nearest === undefined ? say.noPage : (nearest > written.page ? say.firstStart : say.lastStart)(nearest);
  }
  return found(occurrence, "ruling-impossible", "error", `${say.impossible(name)} ${reason}${meant}`, rest);
}
