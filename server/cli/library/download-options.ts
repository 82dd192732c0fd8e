import { UserError } from "../../errors";
import { COLLECTIONS } from "../../law/collections";
import type { DownloadOptions } from "../../sources/download";
import { NAMED_SOURCES } from "../../sources/named";
import { parseCourts, parseYears } from "../../sources/selection";
import { LANGUAGES, LOCALES } from "../../text/types";
import type { Options } from "../options";
import { cantonOf, oneOf, wholeNumber } from "../options";

export function downloadOptions(
  names: string[],
  isUpdate: boolean,
  options: Options,
  onRetry: (message: string) => void,
): DownloadOptions {
  const { years, judgments, courts } = options;
  return {
    names,
    isUpdate,
    language: LANGUAGES.find((each) => each === oneOf("language", options.language ?? "de", LOCALES)),
    cantons: cantonsOf(names, options),
    full: options.full,
    years: {
      bge: years === undefined ? undefined : parseYears("years", years),
      judgments: judgments === undefined ? undefined : parseYears("judgments", judgments),
      courts: courts === undefined ? undefined : parseCourts(courts),
    },
    addresses: Object.fromEntries(
      Object.keys(NAMED_SOURCES).map((name) => [name, addressOf(name, options[`${name}-url`])]),
    ),
    timeoutSeconds: wholeNumber("timeout", options.timeout, 1, 3600),
    retries: wholeNumber("retries", options.retries, 0, 100),
    onRetry: ({ message }, waitMs) =>
      onRetry(`${message.split(/(?<=\.) /)[0]} Trying again in ${Math.ceil(waitMs / 1000)} s.`),
  };
}

function cantonsOf(names: string[], { canton }: Options): string[] | undefined {
  if (canton === undefined) return undefined;
  if (!names.includes("lexwork")) throw new UserError("--canton chooses the acts of lexwork. Name that source too.");
  const cantons = [...new Set(canton.split(",").map((each) => cantonOf({ canton: each.trim() }) as string))];
  const other = cantons.find((each) => !COLLECTIONS[each].isLexWork);
  if (other)
    throw new UserError(
      `The collection of ${other} is not on LexWork, and Consid cannot download it. Its acts keep their link to ${COLLECTIONS[other].site}.`,
    );
  return cantons;
}

function addressOf(name: string, flag: string | undefined): string | undefined {
  const variable = `CONSID_${name.toUpperCase()}_URL`;
  const address = (flag ?? (process.env[variable] || undefined))?.trim();
  if (address === undefined) return undefined;
  // The value may hold a password, so the message does not repeat it.
  if (!/^https?:\/\/[^\s@?#]+$/i.test(address) || !URL.canParse(address)) {
    throw new UserError(
      `${flag === undefined ? variable : `--${name}-url`} must be a base address such as https://example.org/mirror, without a password or a query.`,
      "source-address",
    );
  }
  return address.replace(/\/+$/, "");
}
