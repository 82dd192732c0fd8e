import { z } from "zod";
import { CODES } from "../engine/checker";
import { DEVICES, type EngineSettings, libraryFolder } from "../engine/settings";
import { CANTONS } from "../law/cantons";
import type { Messages } from "../messages/features/cards";
import { addressOf, TIMEOUT_SECONDS } from "../reader/address";
import type { ReaderSettings } from "../reader/types";
import { LANGUAGES, LOCALES, type Locale } from "../text/types";
import {
  CITATION_STYLES,
  DEFAULT_SETTINGS,
  LANGUAGE_SETTINGS,
  MAX_RESULTS,
  SETTINGS_SECTION,
  type Settings,
} from "./protocol";

interface Rule<Value> {
  schema: z.ZodType<Value>;
  type(say: Messages): string;
}

const oneOf = <Value extends string>(values: readonly Value[]): Rule<Value> => ({
  schema: z.enum(values),
  type: (say) => say.oneOf(values.map((value) => `"${value}"`).join(", ")),
});

const RULES: { [Key in keyof Settings]: Rule<Settings[Key]> } = {
  library: { schema: z.string(), type: (say) => say.aString },
  device: oneOf(DEVICES),
  canton: oneOf(["", ...CANTONS]),
  threshold: { schema: z.number().min(0).max(1), type: (say) => say.aProbability },
  results: { schema: z.int().min(1).max(MAX_RESULTS), type: (say) => say.anInteger(MAX_RESULTS) },
  citationStyle: oneOf(CITATION_STYLES),
  searchAhead: { schema: z.boolean(), type: (say) => say.aBoolean },
  checksOff: { schema: z.array(z.enum(CODES)), type: (say) => say.aListOf(CODES.join(", ")) },
  language: oneOf(LANGUAGE_SETTINGS),
};

const READER = z.object({
  url: z.string(),
  model: z.string().default(""),
  key: z.string().optional(),
  timeout: z.int().min(1).max(TIMEOUT_SECONDS.most).optional(),
});

/** Undefined while it is off, and null where what is given cannot be used. */
export function readReader(given: unknown): ReaderSettings | undefined | null {
  if (!given || (isRecord(given) && !given.url)) return undefined;
  try {
    const reader = READER.parse(given);
    addressOf(reader);
    return reader;
  } catch {
    return null;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Later layers override earlier ones. A key that is absent, null or `invalid` has its default. */
export function readSettings(...layers: unknown[]): { settings: Settings; invalid: (keyof Settings)[] } {
  const given: Record<string, unknown> = Object.assign({}, ...layers.filter(isRecord));
  const keys = (Object.keys(RULES) as (keyof Settings)[]).filter(
    (key) => given[key] !== undefined && given[key] !== null,
  );
  const invalid = keys.filter((key) => !RULES[key].schema.safeParse(given[key]).success);
  const valid = keys.filter((key) => !invalid.includes(key)).map((key) => [key, given[key]]);
  return { settings: { ...DEFAULT_SETTINGS, ...Object.fromEntries(valid) }, invalid };
}

export function complaintAbout(key: keyof Settings, say: Messages): string {
  return say.badSetting(`${SETTINGS_SECTION}.${key}`, RULES[key].type(say));
}

export function engineSettings(
  settings: Settings,
  editorLocale: string | undefined,
  clientLocale?: unknown,
): EngineSettings {
  // Many who write German run their editor in English, so that counts only where the client shows texts of its own.
  const ofClient = LOCALES.find((language) => language === clientLocale);
  const ofEditor = LANGUAGES.find((language) => editorLocale?.toLowerCase().split(/[-_]/)[0] === language);
  const locale: Locale | null = settings.language === "auto" ? (ofClient ?? ofEditor ?? null) : settings.language;
  return { ...settings, locale, folder: libraryFolder(settings.library) };
}
