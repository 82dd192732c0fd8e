// Against a server on this machine that answers as LexWork is known to. The wording is made up.
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { checkText } from "../../../server/checks/check";
import { program } from "../../../server/cli/commands";
import { articlesIn } from "../../../server/sources/lexwork/articles";
import { NAMED_SOURCES } from "../../../server/sources/named";
import { htmlPage, type Loopback, serve, status } from "../../loopback/server";
import { newFolder, open } from "../library/fixture";

const AMENDED = "&nbsp;<strong>*</strong>";
const head = (number: string, title = "&nbsp;") => `<div class='article'>
  <div class='article_number'><span class='article_symbol'>&sect;</span> <span class='number'>${number}</span></div>
  <div class='article_title'><span class='title_text'>${title}</span></div></div>`;
const paragraph = (number: string, text: string) => `<div class='paragraph'><span class='number'>${number}</span>
  <p><span class='text_content'>${text}</span></p></div>`;
const item = (mark: string, text: string) =>
  `<table class='enumeration_item'><tr><td class='number'>&nbsp;</td><td class='number'>${mark}</td><td class='left_col last'>${text}</td></tr></table>`;
const TEXT = `<div class='title'>Brunnengesetz</div>
  <div class='level_1 title'><span class='number'>I.</span><span class='title_text'>Allgemeines</span></div>
  ${head("1", `Zweck<a class="footnote" href="#f">[1]</a>`)}${paragraph("1", `Brunnen m&uuml;ssen fliessen:${AMENDED}`)}
  ${item("a)", "am Tag;")}${item(`b)${AMENDED}`, "&nbsp;")}<div class='paragraph_post'><p>Frost geht vor.</p></div>
  ${paragraph("1<sup>bis</sup>", "<span class='abrogation_ellip'>&hellip;</span>")}<div class='paragraph_post'></div>
  ${head(`2${AMENDED}`, "&hellip;")}${head(`2<sup>bis</sup>${AMENDED}`)}${paragraph("1", "Baden ist erlaubt.")}
  <div class='footnotes'><ol><li>Eine Fussnote.</li></ol></div>`;

test("articles are read with their items, without notes and asterisks", () => {
  expect(articlesIn(TEXT)).toMatchObject({
    complete: true,
    marker: "§",
    articles: [
      {
        number: "1",
        repealed: false,
        headings: ["I. Allgemeines", "Zweck"],
        paragraphs: [
          { number: "1", text: "Brunnen müssen fliessen:\na. am Tag;\nb. …\nFrost geht vor." },
          { number: "1bis", text: "…" },
        ],
      },
      { number: "2", repealed: true, paragraphs: [] },
      { number: "2bis", repealed: false, paragraphs: [{ number: "1", text: "Baden ist erlaubt." }] },
    ],
  });
  for (const odd of ["1", "A1-1"])
    expect(articlesIn(TEXT + head(odd) + paragraph("1", "Anhang."))).toMatchObject({
      complete: false,
      articles: { length: 3 },
    });
});

let acts: Record<string, { id: number | null; [field: string]: unknown }>;
let server: Loopback;
const version = (day: string, xhtml: string | null) => ({
  selected_version: { xhtml_tol: xhtml, version_dates_str: `In Kraft seit: ${day} (Beschlussdatum: 01.01.1999)` },
});
beforeAll(async () => {
  vi.spyOn(console, "log").mockImplementation(() => {});
  NAMED_SOURCES.lexwork.pauseMs = 0;
  server = await serve(({ path }) => {
    const name = /^\/B[SL]\/api\/de\/texts_of_law\/(.+)/.exec(path)?.[1] ?? "";
    if (name !== "lightweight_index") return acts[name] && { text_of_law: acts[name] };
    const listed = Object.entries(acts).filter(([, { abrogated }]) => !abrogated);
    return { 1: listed.map(([number, { id }]) => ({ systematic_number: number, structured_document_id: id })) };
  });
});
beforeEach(() => {
  server.mend();
  acts = {
    "999.100": { id: 1, title: "Brunnengesetz", abbreviation: "BruG", ...version("01.02.2020", TEXT) },
    "RiE 999.100": { id: 2, title: "Brunnenordnung", abbreviation: "", ...version("01.02.2020", TEXT) },
    "999.900": { id: null, title: "Alter Vertrag", ...version("01.02.1920", null) },
  };
});
afterAll(() => server.close());

async function consid(folder: string, ...args: string[]): Promise<string[]> {
  server.asked.length = 0;
  const mirror = args[0] === "remove" ? [] : ["--lexwork-url", server.address, "--retries", "0"];
  await program().parseAsync(["library", ...args, ...mirror, "--library", folder], { from: "user" });
  return server.asked.map(({ path }) => path.replace("/api/de/texts_of_law", ""));
}
const codes = (folder: string, text: string) =>
  checkText(text, "plaintext", open(folder)).findings.map(({ code }) => code);

test("a canton's acts are downloaded, kept current, repealed and removed", async () => {
  const folder = newFolder();
  await consid(folder, "add", "lexwork", "--canton", "bs");
  expect(open(folder).info()).toMatchObject({ cantons: [{ canton: "BS", acts: 2 }], sources: [{ name: "lexwork" }] });
  expect(codes(folder, "§ 1 BruG/BS und § 30 BruG/BS")).toEqual(["article-missing"]);
  expect(await consid(folder, "update")).toEqual(["/BS/lightweight_index"]);

  Object.assign(acts["999.100"], { id: 3, ...version("01.02.2024", TEXT + head("30") + paragraph("1", "Neu.")) });
  Object.assign(acts["RiE 999.100"], { abrogated: true, abrogated_dates_str: "Aufgehoben per 31.12.2021" });
  expect(await consid(folder, "update")).toEqual(["/BS/lightweight_index", "/BS/999.100", "/BS/RiE 999.100"]);
  expect(codes(folder, "§ 30 BruG/BS und § 1 SG RiE 999.100")).toEqual(["article-repealed"]);

  await consid(folder, "remove", "BS/all");
  expect(await consid(folder, "update")).toEqual([]);
});

test("what fails is named, the rest is stored, and the next run asks only for what is missing", async () => {
  const folder = newFolder();
  server.fail("/BS/api/de/texts_of_law/999.100", htmlPage);
  server.fail("/BL/", status(503));
  await expect(consid(folder, "add", "lexwork", "--canton", "BS,BL")).rejects.toThrow(
    /lexwork, BL: .*lexwork, BS 999.100/s,
  );
  expect(open(folder).info()).toMatchObject({ acts: 1, sources: [{ upTo: null }] });
  expect(await consid(folder, "update")).toEqual(["/BS/lightweight_index", "/BS/999.100"]);
});

test.each([
  [["--canton", "ZH"], "ZH is not on LexWork"],
  [["--canton", "Basel"], "--canton must be one of"],
  [[], "Name the cantons"],
])("%j is refused before any request", async (flags, message) => {
  await expect(consid(newFolder(), "add", "lexwork", ...flags)).rejects.toThrow(message);
  expect(server.asked).toEqual([]);
});
