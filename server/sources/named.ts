import { entscheidsuche } from "./entscheidsuche/source";
import { fedlex } from "./fedlex/source";
import { lexwork } from "./lexwork/source";
import { opencaselaw } from "./opencaselaw/source";
import type { NamedSource } from "./source";

/**
 * A source stands behind the one that it `follows`. Its name here is also its argument of `consid library add`, and
 * gives `--NAME-url` and `CONSID_NAME_URL`.
 */
export const NAMED_SOURCES: Record<string, NamedSource> = { fedlex, opencaselaw, entscheidsuche, lexwork };
