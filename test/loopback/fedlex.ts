import { type Loopback, serve, status } from "./server";

/** One version of an act in one language. */
export interface Offer {
  sr: string;
  language: "de" | "fr" | "it";
  day: string;
  /** Undefined for a file that is listed but not there. */
  xml: string | Uint8Array | undefined;
  /** Counts the corrections of one version's file. */
  edition?: number;
}

export interface Fedlex extends Loopback {
  offers: Offer[];
  /** By SR number, the day on which an act ceased to be in force. */
  ends: Record<string, string>;
  /** Further rows for the German list. */
  rows: unknown[];
  /** The names of the files asked for since the last call. */
  fetched(): string[];
}

/** Beyond it, in bytes as sent, the firewall is known to refuse. */
const LONGEST_QUERY = 4000;
const CODES = { de: "DEU", fr: "FRA", it: "ITA" };
const literal = (value: string) => ({ type: "literal", value });
const pathOf = ({ sr, language, day, edition = 1 }: Offer): string =>
  `/filestore/${sr}-${day}-${language}-xml-${edition}.xml`;

/** Fedlex's firewall, SPARQL endpoint and file store. It tells the client's kinds of query apart, and evaluates none. */
export async function serveFedlex(offers: Offer[]): Promise<Fedlex> {
  const server = await serve(({ method, path, headers, body }) => {
    if (path !== "/sparqlendpoint") return fedlex.offers.find((offer) => pathOf(offer) === path)?.xml;
    if (method !== "POST" || headers.accept !== "application/sparql-results+json") return undefined;
    const query = new URLSearchParams(body).get("query") ?? "";
    if (/from/i.test(query) || body.length > LONGEST_QUERY) return status(400);
    return { head: {}, results: { bindings: query.includes("?fileUrl") ? versions(query) : ends(query) } };
  });
  const versions = (query: string): unknown[] => [
    ...fedlex.offers
      .filter(({ language }) => query.includes(`/language/${CODES[language]}>`))
      .map((offer) => ({
        rsNr: literal(offer.sr),
        dateApplicability: literal(offer.day),
        fileUrl: { type: "uri", value: server.address + pathOf(offer) },
      })),
    ...(query.includes("/language/DEU>") ? fedlex.rows : []),
  ];
  const ends = (query: string): unknown[] =>
    Object.entries(fedlex.ends)
      .filter(([sr]) => query.includes(`"${sr}"^^`))
      .map(([sr, day]) => ({ rsNr: literal(sr), end: literal(day) }));
  const fetched = (): string[] =>
    server.asked.splice(0).flatMap(({ path }) => /^\/filestore\/(.*)-xml-\d+\.xml$/.exec(path)?.[1] ?? []);
  const fedlex: Fedlex = { ...server, offers, ends: {}, rows: [], fetched };
  return fedlex;
}

export const note = (text: string): string => `<authorialNote><p>${text}</p></authorialNote>`;

export const paragraph = (number: string, text: string): string =>
  `<paragraph>${number && `<num>${number}</num>`}<content><p>${text}</p></content></paragraph>`;

export const article = (number: string, content: string, eId = "art_1"): string =>
  `<article eId="${eId}"><num><b>Art. ${number}</b></num>${content}</article>`;

/** A made-up act in Fedlex's markup, in force since 2001. */
export function actXml({
  sr = "999.1",
  language = "de",
  day = "2024-01-01",
  body = article("1", paragraph("", "Text.")),
}) {
  return `<?xml version="1.0" encoding="UTF-8"?>
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0" xmlns:fedlex="http://fedlex.admin.ch/"><act><meta>
<identification><FRBRWork><FRBRuri value="https://fedlex.data.admin.ch/eli/cc/2000/1-2/${day.replaceAll("-", "")}"/>
<FRBRdate date="2001-01-01" name="jolux:dateEntryInForce"/><FRBRdate date="${day}" name="jolux:dateApplicability"/>
<FRBRnumber value="${sr}"/><FRBRname xml:lang="${language}" value="Gartengesetz vom 3. März 2000" shortForm="GaG"/></FRBRWork>
<FRBRExpression><FRBRlanguage language="${language}"/></FRBRExpression></identification></meta>
${body && `<body>${body}</body>`}</act></akomaNtoso>`;
}
