import { type Reform, reformOf } from "../../citations/acts/reforms";
import type { Provision } from "../../law/types";
import type { Library } from "../library";
import { versionsOn } from "./versions";

/** The reform behind the library's day that gave the provision's number its meaning, unless it has the law from before. */
export function laterReform(library: Library, provision: Provision): Reform | undefined {
  const { day } = library;
  const reform = day && !provision.version ? reformOf(provision, library.acts()) : undefined;
  if (!day || !reform || reform.day <= day) return undefined;
  const versions = versionsOn(library.db, provision.sr ?? "", day);
  return versions.some(({ asOf }) => asOf !== null && asOf < reform.day) ? undefined : reform;
}

/** Whether the library has the provision only as it read later, and cannot vouch for that wording on its day. */
export function isLater(library: Library, provision: Provision): boolean {
  if (!library.day) return false;
  return laterReform(library, provision) !== undefined || library.articles(provision, "de")[0]?.later !== undefined;
}
