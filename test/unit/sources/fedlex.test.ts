import { afterEach, expect, test } from "vitest";
import { downloadLaw, sizeOfDownload } from "../../../server/engine/download-law";
import { removeLaw } from "../../../server/engine/remove-law";
import { ACT_ROWS } from "../../../server/law/act-names";
import { storedVersions } from "../../../server/library/act-versions";
import { Library } from "../../../server/library/library";
import { relativeToBase } from "../../../server/sources/fedlex/act-files";
import { actXml, article, type Fedlex, type Offer, paragraph, serveFedlex } from "../../loopback/fedlex";
import { dropAfter, type Fault, htmlPage, status } from "../../loopback/server";
import { newFolder, open } from "../library/fixture";

let fedlex: Fedlex;
afterEach(() => fedlex?.close());

function offer(sr: string, day = "2024-01-01", language: Offer["language"] = "de", more = ""): Offer {
  const body = article("1", paragraph("", `${language} ${day}`)) + more;
  return { sr, language, day, xml: actXml({ sr, language, day, body }) };
}

const options = (retries = 0) => ({
  ...{ names: ["fedlex"], isUpdate: false, years: {}, addresses: { fedlex: fedlex.address } },
  ...{ retries, onWait() {} },
});
const add = (folder: string, retries = 0) => downloadLaw(folder, [], options(retries));

/** The text of each act's first article, in every language. */
function held(folder: string): string[] {
  const library = Library.open(folder) as Library;
  const texts = ["999.1", "999.2", "999.3"].flatMap((sr) =>
    library
      .articles({ marker: "Art.", article: "1", subdivisions: [], act: "", sr }, "de")
      .map(({ paragraphs }) => `${sr} ${paragraphs[0].text}`),
  );
  library.close();
  return texts.sort();
}

test("the version in force comes in three languages, and an update fetches only what has changed", async () => {
  const folder = newFolder();
  fedlex = await serveFedlex([
    ...(["de", "fr", "it"] as const).map((language) => offer("999.1", "2024-01-01", language)),
    ...["2024-01-01", "1999-01-01", "2999-01-01"].map((day) => offer("999.2", day)),
    offer("999.3"),
  ]);
  expect(await add(folder)).toMatchObject({ acts: 5, skipped: [] });
  expect(fedlex.fetched()).toHaveLength(5);
  expect(await sizeOfDownload(folder, options())).toEqual([{ name: "fedlex", bytes: 0 }]);

  // The new version repeats a number, and so is not complete. It replaces the complete one all the same.
  fedlex.offers.push(offer("999.2", "2025-01-01", "de", article("1", paragraph("", "Doppelt."))));
  fedlex.offers.push({ ...offer("999.3"), edition: 2, xml: actXml({ sr: "999.3" }) });
  await downloadLaw(folder, [], { ...options(), isUpdate: true });
  expect(fedlex.fetched()).toEqual(["999.2-2025-01-01-de", "999.3-2024-01-01-de"]);
  expect(held(folder)).toEqual([
    ...["999.1 de 2024-01-01", "999.1 fr 2024-01-01", "999.1 it 2024-01-01"],
    ...["999.2 de 2025-01-01", "999.3 Text."],
  ]);
});

test("a much-cited act's other versions come last, only once, and stay through an update", async () => {
  const folder = newFolder();
  const days = ["2019-01-01", "2020-07-01", "2022-01-01", "2024-01-01", "2998-01-01", "2999-01-01"];
  fedlex = await serveFedlex([...days.map((day) => offer("220", day)), offer("999.1")]);
  const stored = () => storedVersions(open(folder).db, "220").map(({ asOf }) => asOf?.slice(0, 4));
  expect(await add(folder)).toMatchObject({ acts: 6, skipped: [], failed: [] });
  expect(fedlex.fetched().slice(0, 2)).toEqual(["220-2024-01-01-de", "999.1-2024-01-01-de"]);
  expect(stored()).toEqual(["2999", "2998", "2024", "2022", "2020"]);
  expect(open(folder).info().filling).toBeUndefined();
  expect(await sizeOfDownload(folder, options())).toEqual([{ name: "fedlex", bytes: 0 }]);

  // A new version is in force, and a coming one is called off.
  fedlex.offers[4] = offer("220", "2025-01-01");
  await downloadLaw(folder, [], { ...options(), isUpdate: true });
  expect(fedlex.fetched()).toEqual(["220-2025-01-01-de"]);
  expect(stored()).toEqual(["2999", "2025", "2024", "2022", "2020"]);
});

test("the firewall lets the queries for all histories through, and a failed version is asked for again", async () => {
  const folder = newFolder();
  const numbers = [...new Set(ACT_ROWS.flatMap(([sr]) => sr ?? []))].slice(0, 51);
  fedlex = await serveFedlex(numbers.flatMap((sr) => [offer(sr, "2022-01-01"), offer(sr)]));
  fedlex.fail("/220-2022", status(404));
  expect(await add(folder)).toMatchObject({ acts: 100, failed: [{ file: "SR 220 (de)" }] });
  fedlex.fetched();
  await add(folder);
  expect(fedlex.fetched()).toEqual(["220-2022-01-01-de"]);
});

test("a removed act is fetched again, and no other", async () => {
  const folder = newFolder();
  fedlex = await serveFedlex([offer("999.1"), offer("999.2")]);
  await add(folder);
  fedlex.fetched();
  await removeLaw(open(folder), ["SR 999.1"]);
  expect(await add(folder)).toMatchObject({ acts: 1 });
  expect(fedlex.fetched()).toEqual(["999.1-2024-01-01-de"]);
});

test("an act leaves the library when it is repealed, and not when it is only missing from the list", async () => {
  const folder = newFolder();
  fedlex = await serveFedlex(["999.1", "999.2", "999.3"].map((sr) => offer(sr)));
  await add(folder);
  fedlex.offers.length = 1;
  fedlex.ends = { "999.2": "2025-01-01", "999.3": "2000-01-01" };
  expect(await add(folder)).toMatchObject({ acts: 1, skipped: [{ count: 1, origins: ["SR 999.3"] }] });
  expect(held(folder)).toEqual(["999.1 de 2024-01-01", "999.3 de 2024-01-01"]);
});

test("a file that breaks off is named, the others are stored, and the next run asks only for it", async () => {
  const folder = newFolder();
  fedlex = await serveFedlex([offer("999.1")]);
  await add(folder);
  fedlex.offers = ["999.1", "999.2", "999.3"].map((sr) => offer(sr, "2025-01-01"));
  fedlex.fail("999.3", dropAfter(100));
  expect((await add(folder)).failed).toEqual([
    { source: "fedlex", file: "SR 999.3 (de)", code: "network", message: expect.stringContaining("was dropped") },
  ]);
  expect(held(folder)).toEqual(["999.1 de 2025-01-01", "999.2 de 2025-01-01"]);
  fedlex.fetched();
  fedlex.fail("999.3", status(429, { "retry-after": "0" }));
  await add(folder, 1);
  expect(fedlex.fetched()).toEqual(["999.3-2025-01-01-de", "999.3-2025-01-01-de"]);
  expect(held(folder)).toEqual(["999.1", "999.2", "999.3"].map((sr) => `${sr} de 2025-01-01`));
});

test("what cannot be read is counted, and only a failed file is asked for again", async () => {
  const folder = newFolder();
  fedlex = await serveFedlex([
    offer("999.1"),
    { ...offer("999.2"), xml: "<!DOCTYPE html><html></html>" },
    { ...offer("999.3"), xml: undefined },
    { ...offer("999.4"), xml: actXml({ body: "" }) },
    { ...offer("999.5"), xml: actXml({}).slice(0, -20) },
  ]);
  fedlex.rows = [{ rsNr: { value: "no number" } }];
  const { skipped, failed } = await add(folder);
  expect(failed.map(({ file }) => file)).toEqual(["SR 999.2 (de)", "SR 999.3 (de)", "SR 999.5 (de)"]);
  expect(skipped.map(({ reason }) => reason)).toEqual(
    ["no articles", "HTML page", "404", "damaged", "a row"].map((cause) => expect.stringContaining(cause)),
  );
  fedlex.fetched();
  fedlex.offers[2] = offer("999.3");
  await add(folder);
  expect(fedlex.fetched().map((name) => name.slice(0, 5))).toEqual(["999.2", "999.3", "999.5"]);
  expect(held(folder)).toEqual(["999.1 de 2024-01-01", "999.3 de 2024-01-01"]);
});

test.each<[string, Fault, string, string]>([
  ["/sparqlendpoint", htmlPage, "sent an HTML page", "web-page"],
  ["/sparqlendpoint", status(503), "503", "source-down"],
  ["/filestore", htmlPage, "sent an HTML page", "web-page"],
  ["/filestore", status(503), "503", "source-down"],
])("a fault of %s as a whole stops the run and names its cause (%#)", async (part, fault, cause, code) => {
  const folder = newFolder();
  fedlex = await serveFedlex(Array.from({ length: 30 }, (_, index) => offer(`999.${index}`)));
  fedlex.fail(part, fault, 100);
  expect((await add(folder)).failed).toEqual([
    { source: "fedlex", file: null, code, message: expect.stringContaining(cause) },
  ]);
  // Ten in a row, one more to be sure, and those that were already under way.
  expect(fedlex.fetched().length).toBeLessThanOrEqual(17);
  expect(Library.open(folder)).toBeNull();
});

test("an empty list is a fault", async () => {
  fedlex = await serveFedlex([]);
  expect((await add(newFolder())).failed[0].message).toContain("lists no act");
});

test("a long run of bad files does not hold up those behind it", async () => {
  fedlex = await serveFedlex(
    Array.from({ length: 30 }, (_, index) => offer(`999.${index < 12 ? 100 + index : index}`)),
  );
  fedlex.fail("/999.10", status(500), 100);
  fedlex.fail("/999.11", status(500), 100);
  const { acts, failed } = await add(newFolder());
  expect([acts, failed.length]).toEqual([18, 12]);
});

test("the firewall lets the query for many repealed acts through", async () => {
  const folder = newFolder();
  const numbers = Array.from({ length: 60 }, (_, index) => `0.831.109.818.${1000 + index}`);
  fedlex = await serveFedlex(["999.1", ...numbers].map((sr) => offer(sr)));
  await add(folder);
  fedlex.offers.length = 1;
  fedlex.ends = Object.fromEntries(numbers.map((sr) => [sr, "2025-01-01"]));
  expect(await add(folder)).toMatchObject({ acts: 60, failed: [] });
});

test("a file on Fedlex's own host follows the base address", () => {
  expect(relativeToBase("https://fedlex.data.admin.ch/filestore/a.xml")).toBe("/filestore/a.xml");
  expect(relativeToBase("https://mirror.example/filestore/a.xml")).toBe("https://mirror.example/filestore/a.xml");
});
