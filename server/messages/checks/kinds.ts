import type { Locale } from "../../text/types";

/**
 * Where the report lists a finding, the gravest first: it does not exist; is misquoted; is not the Court's view; says the
 * opposite; is overtaken; does not treat the point; could not be verified.
 */
export const POINTS = ["absent", "misquoted", "voice", "opposite", "overtaken", "unrelated", "unverified"] as const;

/** `omitted` authority follows the points. A matter of `form` is no point to make, and is only counted on the first page. */
export type Group = (typeof POINTS)[number] | "omitted" | "form";

/** Kinds of finding by their codes. A user reads the name in place of the code, and the meaning in the settings. */
export type Kinds<Code extends string = string> = Record<
  Code,
  { group: Group } & Record<Locale, [name: string, meaning: string]>
>;

/** The gravest first. */
export const SEVERITIES = ["error", "warning", "info", "hint"] as const;

export type Severity = (typeof SEVERITIES)[number];
