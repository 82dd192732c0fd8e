import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { reformOf } from "../../../server/citations/acts/reforms";
import { ActTable, BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { findCitations } from "../../../server/citations/find";
import { formatProvision } from "../../../server/citations/format";
import type { ActName, Provision } from "../../../server/law/types";
import type { ActRecord } from "../../../server/library/types";
import { readAkomaNtoso } from "../../../server/sources/fedlex/akoma-ntoso";
import { versionsInForce } from "../../../server/sources/fedlex/catalogue";
import { Service } from "../../../server/sources/net/service";
import { LANGUAGES } from "../../../server/text/types";
import { environmentOf, runConsid } from "../../loopback/cli";
import { serveFedlex } from "../../loopback/fedlex";
import { serve } from "../../loopback/server";

type Entry = ActRecord["articles"][number];

const data = (...path: string[]): Buffer => readFileSync(join(process.env.CONSID_TEST_DATA as string, ...path));
const sample = (name: string): string => data("samples", "fedlex", name).toString();
const corpus = (name: string) =>
  gunzipSync(data("corpus", name))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const FILES = {
  BV: "SR-101-03032024-DE.xml",
  StGB: "SR-311.0-01012025-DE.xml",
  ZGB: "SR-210-01012024-FR.xml",
  DSG: "SR-235.1-07072025-DE.xml",
};
const ACTS = Object.fromEntries(Object.entries(FILES).map(([act, file]) => [act, readAkomaNtoso(sample(file))]));
const STATUTES: ActRecord[] = corpus("statutes.jsonl.gz");
const BINDINGS = JSON.parse(sample("sparql-bindings-fr.json"));
const provision = (act: string, sr: string, article = "1"): Provision => ({
  marker: "Art.",
  article,
  subdivisions: [],
  act,
  sr,
});

describe("the German text agrees with the corpus", () => {
  // The corpus keeps the asterisks of footnotes, and lacks some labels and line breaks.
  const plain = (text: string): string => text.replaceAll("*", "").replace(/\s+/g, " ").trim();
  const content = ({ repealed, through, anchor, headings, paragraphs }: Entry): string =>
    JSON.stringify([
      [Boolean(repealed), through ?? null, anchor],
      repealed ? [] : headings.map(plain),
      plain(
        paragraphs
          .map(({ number, text }) => (text.endsWith("…") && text.length < 12 ? "" : `${number ?? ""} ${text}`))
          .join(" "),
      ),
    ]);
  const differing = (act: ActRecord): string[] => {
    const other = STATUTES.find(({ sr, language }) => sr === act.sr && language === "de") as ActRecord;
    const [ours, theirs] = [act, other].map(
      ({ articles }) => new Map(articles.map((each) => [each.number, content(each)])),
    );
    return [...new Set([...ours.keys(), ...theirs.keys()])].filter((number) => ours.get(number) !== theirs.get(number));
  };

  test("in the BV, but for the titles of its transitional provisions, which the corpus lacks", () => {
    expect(ACTS.BV.articles).toHaveLength(232);
    expect(differing(ACTS.BV)).toEqual(["196", "197"]);
  });

  test("in the StGB, but for the articles amended or added between the two versions", () => {
    expect(ACTS.StGB.articles).toHaveLength(474);
    expect(differing(ACTS.StGB)).toEqual(["354", "356", "181b", "357", "358"]);
  });
});

test("the French civil code has its marginal titles, its final title and its repealed articles", () => {
  const find = (number: string, part: string | null = null) =>
    ACTS.ZGB.articles.find((each) => each.number === number && each.part === part);
  expect(find("8")?.headings).toEqual(["Titre préliminaire", "E. De la preuve", "I. Fardeau de la preuve"]);
  expect(find("1", "SchlT")?.headings.at(-1)).toBe("I. Non-rétroactivité des lois");
  expect(find("135")).toMatchObject({ through: "149", repealed: true, since: "2011-01-01" });
  expect(find("28l")?.paragraphs.map(({ number }) => number)).toEqual(["1", "2", "3", "4"]);
  expect(ACTS.ZGB.complete).toBe(true);
});

test("the footnotes date articles and paragraphs", () => {
  const days = (act: string, number: string) => {
    const { since, paragraphs } = ACTS[act].articles.find((each) => each.number === number) as Entry;
    return [since, ...paragraphs.flatMap((each) => (each.since ? `${each.number}: ${each.since}` : []))];
  };
  expect(days("BV", "22")).toEqual(["2000-01-01"]);
  expect(days("BV", "29a")).toEqual(["2007-01-01"]);
  expect(days("StGB", "47")).toEqual(["2007-01-01"]);
  expect(days("StGB", "34")).toEqual(["2007-01-01", "1: 2018-01-01", "2: 2023-01-01"]);
  expect(days("DSG", "24")).toEqual(["2023-09-01", "5bis: 2025-04-01"]);
});

test("no article is older than the reform that is listed for it", () => {
  const reformed = Object.entries(ACTS).flatMap(([act, { sr, articles }]) =>
    articles.flatMap(({ number, part, repealed, since = "" }) => {
      const reform = part || repealed ? undefined : reformOf(provision(act, sr, number));
      return reform ? [{ name: `${number} ${act}`, isOlder: since < reform.day }] : [];
    }),
  );
  expect(reformed.length).toBeGreaterThan(800);
  expect(reformed.filter(({ isOlder }) => isOlder)).toEqual([]);
});

test("the footnotes' dates agree with another reading of them, which also counts changes to headings", () => {
  const others = gunzipSync(data("wider", "amendments.jsonl.gz")).toString().trim().split("\n");
  const alike = others.flatMap((line) => {
    const { sr, article, events } = JSON.parse(line);
    const act = Object.values(ACTS).find((each) => each.sr === sr);
    const ours = act?.articles.find(({ part, number }) => !part && number === article);
    const theirs = events
      .map(({ date }) => date)
      .sort()
      .at(-1);
    if (!ours || theirs > (act?.asOf ?? "")) return [];
    return (
      [ours, ...ours.paragraphs]
        .flatMap(({ since }) => since ?? [])
        .sort()
        .at(-1) === theirs
    );
  });
  expect(alike).toHaveLength(806);
  expect(alike.filter(Boolean).length).toBeGreaterThanOrEqual(743);
});

test("every row of a real answer of the endpoint is read", async () => {
  const server = await serve(() => ({ results: { bindings: BINDINGS } }));
  const service = new Service(server.address);
  const { versions, unreadable } = await versionsInForce(service, "fr", "2026-01-01");
  await Promise.all([service.close(), server.close()]);
  expect([versions.length, unreadable]).toEqual([5235, []]);
});

test("consid downloads the real files, and an update brings the amended act alone", async () => {
  const folder = mkdtempSync(join(tmpdir(), "consid-fedlex-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const offers = Object.entries(FILES).map(([act, file]) => {
    const { sr, language, asOf } = ACTS[act];
    return { sr, language, day: asOf as string, xml: sample(file) };
  });
  const fedlex = await serveFedlex([
    ...offers.slice(0, -1),
    { sr: "235.1", language: "de", day: "2023-09-01", xml: sample("SR-235.1-01092023-DE.xml") },
  ]);
  const consid = async (...args: string[]) => {
    const { status, stdout, stderr } = await runConsid(environmentOf(folder, { fedlex }), "library", ...args, "--json");
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  expect(await consid("add", "fedlex")).toMatchObject({ acts: 4, skipped: [] });
  fedlex.fetched();
  fedlex.offers = offers;
  expect(await consid("update")).toMatchObject({ acts: 1 });
  expect(fedlex.fetched()).toEqual(["235.1-2025-07-07-de"]);
  expect(await consid("info")).toMatchObject({ acts: 4, articles: 1983, sources: [{ name: "fedlex" }] });
  await fedlex.close();
});

describe("with the names of all federal acts", () => {
  const rows = data("reference", "acts.tsv").toString().trim().split("\n").slice(1);
  // The list also has seven bills, which have no text at Fedlex and so never reach a library.
  const acts = rows.filter((row) => !row.includes("(Entwurf)"));
  const names: ActName[] = acts.flatMap((row) => {
    const cells = row.split("\t");
    return LANGUAGES.map((language, at) => ({
      sr: cells[0],
      language,
      abbreviation: cells[1 + at],
      title: cells[5 + at] ?? "",
    }));
  });
  for (const { rsNr, abrev, title } of BINDINGS)
    names.push({ sr: rsNr.value, language: "fr", abbreviation: abrev?.value ?? "", title: title.value });
  const all = new ActTable(names);
  const provisions = (text: string, acts: ActTable) =>
    findCitations(text, acts).filter((each) => each.kind === "provision");

  test("what is written for an act is read back as that act", () => {
    const lost = names.flatMap(({ sr, language }) => {
      const act = all.withSr(sr);
      const written = act ? formatProvision(provision(act.name, sr), language, all) : "";
      return !act || provisions(written, all)[0]?.provision.sr === sr ? [] : [`${sr}: ${written}`];
    });
    // A lone V behind an article is read as its fifth paragraph.
    expect(lost.filter((each) => !/ 1 V /.test(each))).toEqual([]);
  });

  test("the corpus's citations keep their acts, and the cantons' abbreviations stay unread", () => {
    const changed: string[] = [];
    const gained = new Set<string | null>();
    const read = new Set<string | null>();
    for (const { text } of corpus("rulings.jsonl.gz").flatMap(({ considerations }) => considerations)) {
      const before = new Map(provisions(text, BUILT_IN_ACTS).map(({ start, provision }) => [start, provision]));
      for (const { start, provision } of provisions(text, all)) {
        const earlier = before.get(start);
        if (provision.sr) read.add(provision.act);
        if (!earlier) gained.add(provision.act);
        else if (earlier.sr && BUILT_IN_ACTS.withSr(earlier.sr) && earlier.sr !== provision.sr)
          changed.push(`${earlier.act} to ${provision.act}`);
      }
    }
    // That text does cite a protocol to the Convention.
    expect(changed).toEqual(["EMRK to SR 0.101.07"]);
    expect(read).toContain("VOCV");
    // Known as LATC, LOC, LOG and LPS in a canton, or met only through a bare "Verordnung" or "règlement".
    const mistaken = ["TUG", "ZentG", "WFG", "FWG", "VRP", "KRG", "VSG", "KV", "PatV 2", "SR 0.831.109.268.1"];
    expect(mistaken.filter((act) => gained.has(act))).toEqual([]);
    // Nor through the built-in list. The corpus cites these three by their SR numbers.
    expect(mistaken.filter((act) => read.has(act))).toEqual(["TUG", "FWG", "KV"]);
  });
});
