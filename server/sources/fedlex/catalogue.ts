import { z } from "zod";
import type { Language } from "../../text/types";
import type { Service } from "../net/service";
import { type Listed, SR_NUMBER } from "./akoma-ntoso";

/** A version of an act, in one language. */
export interface Version extends Listed {
  language: Language;
  asOf: string;
  file: string;
}

export interface Catalogue {
  versions: Version[];
  /** The rows of the answer that name no file of an act. */
  unreadable: string[];
}

export const ENDPOINT = "/sparqlendpoint";
const QUERY_PAUSE_MS = 300;
const QUERY_SECONDS = 600;
/** Fedlex's firewall refuses a query that is long, or that holds the word "from" in any case, even in a name. */
const NUMBERS_PER_QUERY = 40;
const ACTS_PER_QUERY = 25;
/** Fedlex has XML from about then. */
const FIRST_DAY = "2021-01-01";
const LANGUAGE_CODES: Record<Language, string> = { de: "DEU", fr: "FRA", it: "ITA" };
const SR_TYPE = "notation:id-systematique";
const PREFIXES = `PREFIX jolux: <http://data.legilux.public.lu/resource/ontology/jolux#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX notation: <https://fedlex.data.admin.ch/vocabulary/notation-type/>`;

const Answer = z.object({ results: z.object({ bindings: z.array(z.unknown()) }) });
const bound = <T>(value: z.ZodType<T>) => z.object({ value }).transform((binding) => binding.value as T);
const sr = bound(z.string().trim().regex(SR_NUMBER));
const day = bound(z.string().regex(/^\d{4}-\d\d-\d\d/)).transform((value) => value.slice(0, 10));
const VersionRow = z.object({
  rsNr: sr,
  dateApplicability: day,
  title: bound(z.string()).optional(),
  abrev: bound(z.string()).optional(),
  fileUrl: bound(z.url({ protocol: /^https?$/ })),
});
const EndRow = z.object({ rsNr: sr, end: day });

/** One language at a time keeps the answer under the endpoint's limit of rows. */
export async function versionsInForce(service: Service, language: Language, today: string): Promise<Catalogue> {
  const inForce = `FILTER(SUBSTR(STR(?since), 1, 10) <= "${today}")
  OPTIONAL { ?act jolux:dateNoLongerInForce ?repealed }
  OPTIONAL { ?act jolux:dateEndApplicability ?actUntil }
  FILTER(!BOUND(?repealed) || SUBSTR(STR(?repealed), 1, 10) > "${today}")
  FILTER(!BOUND(?actUntil) || SUBSTR(STR(?actUntil), 1, 10) >= "${today}")`;
  const { versions, unreadable } = await listed(service, language, versionsQuery(language, today, "", inForce));
  // Several acts may share a number, and not every replaced one has its end recorded.
  const begun = versions.filter(({ asOf }) => asOf <= today);
  return { versions: latestOf(begun, ({ sr }) => sr), unreadable };
}

/** The versions of these acts from the one that held at the start of 2021, with those that are yet to come. */
export async function versionsSince2021(service: Service, language: Language, numbers: string[]): Promise<Version[]> {
  const all: Version[] = [];
  for (let at = 0; at < numbers.length; at += ACTS_PER_QUERY) {
    const some = numbers.slice(at, at + ACTS_PER_QUERY);
    const { versions } = await listed(service, language, versionsQuery(language, FIRST_DAY, valuesOf(some)));
    all.push(...versions.filter(({ sr }) => some.includes(sr)));
  }
  return latestOf(all, ({ sr, asOf }) => `${sr} ${asOf > FIRST_DAY ? asOf : ""}`);
}

async function listed(service: Service, language: Language, query: string): Promise<Catalogue> {
  const { versions, unreadable }: Catalogue = { versions: [], unreadable: [] };
  for (const [index, row] of (await select(service, query)).entries()) {
    const { data } = VersionRow.safeParse(row);
    if (!data) unreadable.push(`${service.url(ENDPOINT)} (${language}, row ${index + 1})`);
    else {
      const { rsNr: sr, dateApplicability: asOf, title = "", abrev: abbreviation = "", fileUrl: file } = data;
      versions.push({ sr, language, asOf, title, abbreviation, file });
    }
  }
  return { versions, unreadable };
}

function latestOf(versions: Version[], keyOf: (version: Version) => string): Version[] {
  const latest = new Map<string, Version>();
  for (const version of versions) {
    const rival = latest.get(keyOf(version));
    if (!rival || isLater(version, rival)) latest.set(keyOf(version), version);
  }
  return [...latest.values()];
}

/** For each of these SR numbers, the last day up to today on which an act of that number ceased to be in force. */
export async function endsOf(service: Service, numbers: string[], today: string): Promise<Map<string, string>> {
  const ends = new Map<string, string>();
  for (let at = 0; at < numbers.length; at += NUMBERS_PER_QUERY) {
    for (const row of await select(service, endsQuery(numbers.slice(at, at + NUMBERS_PER_QUERY)))) {
      const { data } = EndRow.safeParse(row);
      if (data && data.end <= today && data.end > (ends.get(data.rsNr) ?? "")) ends.set(data.rsNr, data.end);
    }
  }
  return ends;
}

/** A corrected file of the same day has a higher number: `…-de-xml-4.xml`. */
function isLater(version: Version, rival: Version): boolean {
  const edition = ({ file }: Version): number => Number(/-(\d+)\.xml$/.exec(file)?.[1] ?? 0);
  return version.asOf === rival.asOf ? edition(version) > edition(rival) : version.asOf > rival.asOf;
}

async function select(service: Service, query: string): Promise<unknown[]> {
  const { results } = await service.json(ENDPOINT, Answer, {
    method: "POST",
    headers: { accept: "application/sparql-results+json" },
    body: new URLSearchParams({ query: `${PREFIXES}\n${query}` }),
    timeoutSeconds: QUERY_SECONDS,
  });
  await service.pause(QUERY_PAUSE_MS);
  return results.bindings;
}

/** The versions that had not ended before a day. */
function versionsQuery(language: Language, day: string, values: string, conditions = ""): string {
  const tongue = `<http://publications.europa.eu/resource/authority/language/${LANGUAGE_CODES[language]}>`;
  return `SELECT DISTINCT (STR(?notation) AS ?rsNr) (STR(?since) AS ?dateApplicability) ?title ?abrev ?fileUrl WHERE {
  ${values}
  ?version a jolux:Consolidation ; jolux:isMemberOf ?act ; jolux:dateApplicability ?since ; jolux:isRealizedBy ?text .
  ?text jolux:language ${tongue} ; jolux:isEmbodiedBy ?file .
  ?file jolux:userFormat <https://fedlex.data.admin.ch/vocabulary/user-format/xml> ; jolux:isExemplifiedBy ?fileUrl .
  ?act jolux:classifiedByTaxonomyEntry/skos:notation ?notation .
  OPTIONAL { ?version jolux:dateEndApplicability ?until }
  OPTIONAL {
    ?act jolux:isRealizedBy ?name .
    ?name jolux:language ${tongue} ; jolux:title ?title .
    OPTIONAL { ?name jolux:titleShort ?abrev }
  }
  FILTER(DATATYPE(?notation) = ${SR_TYPE})
  FILTER(!BOUND(?until) || SUBSTR(STR(?until), 1, 10) >= "${day}")
  ${conditions}
}`;
}

function valuesOf(numbers: string[]): string {
  return `VALUES ?notation { ${numbers.map((number) => `"${number}"^^${SR_TYPE}`).join(" ")} }`;
}

function endsQuery(numbers: string[]): string {
  return `SELECT DISTINCT (STR(?notation) AS ?rsNr) (STR(?day) AS ?end) WHERE {
  ${valuesOf(numbers)}
  ?act a jolux:ConsolidationAbstract ; jolux:classifiedByTaxonomyEntry/skos:notation ?notation .
  ?act jolux:dateNoLongerInForce|jolux:dateEndApplicability ?day .
}`;
}
