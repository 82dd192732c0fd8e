import { dayOf } from "../citations/dates";
import { findLibrary } from "../engine/library";
import { DEVICES } from "../engine/settings";
import { messageOf, UserError } from "../errors";
import { CANTONS } from "../law/cantons";
import type { Library } from "../library/library";
import type { Device } from "../models/devices";

/** Each flag's value, if it takes one, and its line of help. */
export const FLAGS = {
  library: ["dir", "the library (default: CONSID_LIBRARY, else your data folder)"],
  json: ["", "print JSON Lines"],
  progress: ["form", "write progress and failures to standard error as JSON Lines"],
  device: ["name", DEVICES.join(", ")],
  models: ["dir", "models other than the shipped ones"],
  stdio: ["", "speak on standard input and output"],
  batch: ["file", "search for each line {id, query, before}"],
  before: ["text", "the sentences that precede it in its paragraph"],
  limit: ["n", "at most so many results (default: 10)"],
  threshold: ["p", "the least probability (default: the model's)"],
  all: ["", "also show what is under the threshold, or hidden in an editor"],
  format: ["name", "markdown, latex, typst or plaintext (default: by the file's ending)"],
  canton: ["XX", "your canton, such as BS; for lexwork also several, such as BS,BL"],
  "as-of": ["day", "read the draft by the law of this day, such as 2024-12-01"],
  off: ["codes", "leave out these kinds of finding"],
  support: ["", "look for citations that seem off topic, in a draft of any length"],
  html: ["file", "write a report"],
  comments: ["file", "write a commented copy of a Word file"],
  "no-suggestions": ["", "leave suggested authority out of the report"],
  language: ["name", "your language: de, fr, it or en"],
  reader: ["url", "a language model that tells for from against (docs/reader.md)"],
  "reader-model": ["name", "the reader's model"],
  "reader-consent": ["url", "send your sentences to this reader without asking, in this run"],
  years: ["years", "which BGE, such as 2018-2022 (default: 1954-)"],
  judgments: ["years", "which other judgments (default: none)"],
  courts: ["list", "which other courts or cantons, such as bvger,ZH"],
  date: ["day", "only the version or the decision of this day"],
  "dry-run": ["", "say what would happen, and change nothing"],
  "to-cache": ["", "leave the library as it is, and put its new vectors into your cache"],
  full: ["", "fetch whole files in place of their deltas"],
  timeout: ["seconds", "how long a connection may stay silent"],
  retries: ["n", "how often in a row a request is repeated"],
} as const;

export type Options = {
  [Name in keyof typeof FLAGS]?: Name extends "off" ? string[] : (typeof FLAGS)[Name][0] extends "" ? boolean : string;
} & { [mirror: `${string}-url`]: string | undefined };

/** A library only adds to the known acts, so one that cannot be read is no reason to stop. */
export function optionalLibrary(options: Options): Library | null {
  try {
    return findLibrary(options.library);
  } catch (error) {
    console.error(`consid: Going on with the built-in acts. ${messageOf(error)}`);
    return null;
  }
}

export function oneOf<T extends string>(flag: string, value: string, allowed: readonly T[]): T {
  if (allowed.includes(value as T)) return value as T;
  throw new UserError(`--${flag} must be one of ${allowed.join(", ")}, not "${value}".`);
}

export function wholeNumber(flag: string, text: string | undefined, least: number, most: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && least <= Number(text) && Number(text) <= most) return Number(text);
  throw new UserError(`--${flag} must be a whole number from ${least} to ${most}, not "${text}".`);
}

export function deviceOf({ device }: Options): Device {
  return oneOf("device", device ?? "auto", DEVICES);
}

export function cantonOf({ canton }: Options): string | undefined {
  return canton === undefined ? undefined : oneOf("canton", canton.toUpperCase(), [...CANTONS]);
}

export function asOf({ "as-of": written }: Options): string | undefined {
  const day = written === undefined ? undefined : dayOf(written);
  if (day || written === undefined) return day;
  throw new UserError(`--as-of must be a day such as 2024-12-01, not "${written}".`);
}

/** Prints a JSON line with `--json`, and otherwise the readable form. */
export function print({ json }: Options, value: unknown, readable: string): void {
  console.log(json ? JSON.stringify(value) : printable(readable));
}

/** Texts come from files; control characters in them must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, " ");
}
