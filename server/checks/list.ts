import type { ProvisionCitation, RulingCitation } from "../law/types";
import { NOT_IN_COPY } from "../messages/checks/cantonal";
import { DEAD_REFERENCE } from "../messages/checks/dead-references";
import { DOUBTFUL, MALFORMED } from "../messages/checks/existence";
import type { Kinds } from "../messages/checks/kinds";
import { CHANGED_LAW } from "../messages/checks/law-changed";
import { CONSIDERATION, DATE, PROVISION, PUBLISHED, QUOTATION, REFERENCE } from "../messages/checks/names";
import { ITEM, MISFIT } from "../messages/checks/provisions";
import { OMITTED, PRACTICE, WEAK_SUPPORT } from "../messages/checks/support";
import { UNREAD } from "../messages/checks/unread";
import { NOT_ARRIVED } from "../messages/library/filling";
import { CONTRADICTED } from "../messages/reader";
import { OTHER_VOICE } from "../messages/voices";
import type { Locale } from "../text/types";
import { checkSpelling } from "./existence/malformed";
import type { Finding } from "./finding";
import type { Occurrence } from "./occurrence";
import { checkInCopy } from "./provisions/cantonal";
import { checkProvision } from "./provisions/check";
import { checkFit } from "./provisions/doubtful/check";
import { checkItem } from "./provisions/items";
import { checkQuotations } from "./quotations/check";
import { checkStatuteQuotations } from "./quotations/statutes";
import { checkConsideration } from "./rulings/considerations";
import { checkDate } from "./rulings/dockets";
import { checkPractice } from "./rulings/practice";
import { checkPublished } from "./rulings/published";
import { RANKED_FIXES } from "./rulings/ranked-fixes";
import { checkReference } from "./rulings/references";
import { checkVoice } from "./rulings/voice";
import type { SlowCheck } from "./slow";
import { weakSupport } from "./support/weak";

/** `ruling` and `provision` run for every citation after every edit, so they keep what they read (see `memory.ts`). */
interface Check {
  kinds: Kinds;
  ruling?(occurrence: Occurrence<RulingCitation>): Finding[];
  provision?(occurrence: Occurrence<ProvisionCitation>): Finding[];
  slow?: readonly SlowCheck[];
}

/** The codes of `--off` and of the setting `consid.checksOff` follow from this list. */
const LIST = [
  { kinds: MALFORMED, ruling: checkSpelling },
  { kinds: { ...REFERENCE, ...DOUBTFUL }, ruling: checkReference },
  { kinds: CONSIDERATION, ruling: checkConsideration, slow: RANKED_FIXES },
  { kinds: DATE, ruling: checkDate },
  { kinds: PUBLISHED, ruling: checkPublished },
  { kinds: QUOTATION, ruling: checkQuotations, provision: checkStatuteQuotations },
  { kinds: PRACTICE, ruling: checkPractice },
  { kinds: OTHER_VOICE, ruling: checkVoice },
  { kinds: PROVISION, provision: checkProvision },
  { kinds: ITEM, provision: checkItem },
  { kinds: MISFIT, provision: checkFit },
  { kinds: NOT_IN_COPY, provision: checkInCopy },
  { kinds: WEAK_SUPPORT, slow: [weakSupport] },
  // These need more than one citation to go by, and are made by whoever runs the checks.
  { kinds: NOT_ARRIVED },
  { kinds: CHANGED_LAW },
  { kinds: UNREAD },
  { kinds: DEAD_REFERENCE },
  { kinds: CONTRADICTED },
  { kinds: OMITTED },
] as const;

type CodeOf<Row> = Row extends { kinds: infer Own } ? keyof Own : never;

export type Code = CodeOf<(typeof LIST)[number]>;

export const CHECKS: readonly Check[] = LIST;
export const KINDS: Kinds<Code> = Object.assign({}, ...CHECKS.map(({ kinds }) => kinds));
export const CODES = Object.keys(KINDS) as Code[];

/** What a user reads in place of a code. */
export function checkName(code: Code, locale: Locale): string {
  return KINDS[code][locale][0];
}
