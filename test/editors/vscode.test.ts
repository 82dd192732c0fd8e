import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { addLaw } from "../../server/engine/add-law";
import type { CodeServer } from "./code-server";
import { corpusFolder, corpusLines, REJECTED, SENTENCES } from "./tools";
import { Visit } from "./visit";
import { expectText, type Workbench } from "./workbench";

/** Stands in drafts only, so that a log which holds it holds draft text. */
const CLIENT = "Quartierverein Lindenhof";

const DRAFTS = {
  "Beschwerde.md": `# Beschwerde: ${CLIENT}\n\n${SENTENCES.de}\n`,
  "Replik #2.txt": `${SENTENCES.de}\n`,
  "Recours.tex": `\\section{En droit}\n\n${SENTENCES.fr}\n`,
  "Ricorso.typ": `= In diritto\n\n${SENTENCES.it}\n`,
  "Gutachten.md": "Die Beschränkung der Teilnehmerzahl ist unverhältnismässig (BGE 148 I 33 E. 6.3).\n",
  "Eingabe.md":
    "So steht es in BGE 148 VI 33 und im Urteil 1C_9/2020 vom 2. Januar 2020.\n\nIl en est de même selon l'ATF 148 VI 34.\n",
  "Irrtum.md": `${REJECTED.wages}\n\n${REJECTED.age}\n`,
  "Notiz.md": "Für Kundgebungen auf öffentlichem Grund besteht ein bedingter Anspruch auf Bewilligung.\n",
};

const RANKED = /\d+ %/;
const GERMAN_CITATION = /Bewilligung\s+\((BGE|Urteil) [^)]+E\.\s+\d.*\)\./s;

const visit = new Visit();
let server: CodeServer;
let code: Workbench;

async function addFolder(folder: string): Promise<void> {
  await code.pick("A folder");
  await code.choosePath(`${folder}/`);
}

beforeAll(async () => {
  [server, code] = await visit.begin(DRAFTS);
  await code.run("View: Toggle Primary Side Bar Visibility");
});

describe("a new user", () => {
  test("is told that she has no library", async () => {
    await code.openFile("Beschwerde.md");
    await expectText(code.statusItem, /no library/);
    await code.hover("22 BV", /no library/);
    await code.screenshot("no-library");
  });

  test("learns which line of an import is malformed", async () => {
    await code.statusItem.click();
    await addFolder(visit.writeFolder("Defekt", { "rulings.jsonl": "{ kein JSON\n" }));
    await expectText(code.notifications, /rulings\.jsonl:1.*could not add the law/s);
    await code.screenshot("add-law-error");
    await expectText(code.statusItem, /no library/);
  });

  test("cancels a long import", async () => {
    await code.run("Consid: Add Law to the Library");
    await addFolder(corpusFolder());
    await expectText(code.notifications, /Adding law to the library: \d+%/);
    await code.screenshot("add-law-progress");
    await code.notifications.getByRole("button", { name: "Cancel" }).click();
    await expectText(code.notifications, /cancelled.*no library yet/);
    await expectText(code.statusItem, /no library/);
  });

  test("adds law and hovers it without a restart", async () => {
    const rulings = corpusLines("rulings.jsonl.gz", /Versammlungsfreiheit/).slice(0, 12);
    const statutes = corpusLines("statutes.jsonl.gz", /"sr": ?"101"/);
    const excerpt = { "rulings.jsonl": rulings.join("\n"), "statutes.jsonl": statutes.join("\n") };
    await code.run("Consid: Add Law to the Library");
    await addFolder(visit.writeFolder("Auszug", excerpt));
    await expectText(code.notifications, new RegExp(`New rulings: ${rulings.length}`));
    await expectText(code.statusItem, new RegExp(`Consid: ${rulings.length} rulings`));
    await code.screenshot("add-law-done");
    expect(await code.hover("22 BV", RANKED)).toContain("Die Versammlungsfreiheit ist gewährleistet.");
    expect(readdirSync(join(visit.home, ".local", "share", "consid")).join(), "hnswlib-node loads").toMatch(/hnsw/);
  });

  test("reads findings in her editor's language and without codes, and they follow an import from outside", async () => {
    const problems = code.page.locator(".markers-panel");
    await code.openFile("Eingabe.md");
    await code.run("View: Focus Problems");
    expect(await expectText(problems, /cannot exist.*cannot exist/s)).not.toContain("ruling-impossible");
    const ruling = {
      docket: "1C_9/2020",
      date: "2020-01-01",
      language: "de",
      considerations: [{ number: "1", text: "Neu." }],
    };
    const files = visit.writeFolder("Neu", { "rulings.jsonl": JSON.stringify(ruling) });
    await addLaw(join(visit.home, ".local", "share", "consid"), [files]);
    await expectText(problems, /1C_9\/2020 is dated/);
    await code.screenshot("findings-after-import");
    await code.run("View: Toggle Panel Visibility");
  });
});

describe("with the whole corpus", () => {
  beforeAll(async () => {
    server.configure("Machine", { "consid.library": inject("corpusLibrary") });
    await code.openFile("Beschwerde.md");
    await expectText(code.statusItem, /1’715 rulings/);
  });

  let results: string[];

  test("a provision's hover gives the article and the leading Erwägung", async () => {
    const hover = await code.hover("22 BV", RANKED);
    await code.screenshot("hover-de-default-size");
    await code.enlargeHover();
    await code.screenshot("hover-de");
    expect(hover).toMatch(/Art\. 22 BV.*Versammlungsfreiheit/);
    expect(hover).toContain("Die Versammlungsfreiheit ist gewährleistet.");
    results = hover.match(/^(BGE|Urteil) .* E\. \d.* \d+ %/gm);
    expect(results[0]).toContain("BGE 148 I 33 E. 6.2");
    expect(hover).toMatch(/«.*(Kundgebung|Demonstration|manifestation).*»/s);
    await expectText(code.statusItem, /1’715 rulings, up to [\d.]+ · (CPU|CUDA|WebGPU)/);
  });

  // BGE 151 I 257 E. 3.3.4 states the rule in its last sentence, but gets only 18 % beside the leading case.
  test.fails("that hover has three Erwägungen", () => expect(results).toHaveLength(3));

  test("a code action inserts the citation", async () => {
    await code.placeCursor("22 BV");
    const actions = await code.codeActions(/E\. \d/);
    await code.screenshot("code-actions");
    await code.chooseAction(actions.first());
    await expectText(code.editor, GERMAN_CITATION);
    await code.screenshot("inserted");
  });

  test("the link in the hover inserts once for a double click, and she types on behind the citation", async () => {
    await code.openFile("Replik #2.txt");
    await code.hover("22 BV", RANKED);
    await code.hoverBox.getByText("Insert", { exact: true }).first().dblclick();
    await code.hoverBox.waitFor({ state: "hidden" });
    await expectText(code.editor, GERMAN_CITATION);
    await code.keyboardInEditor();
    await code.page.keyboard.type(", stets");
    expect(await expectText(code.editor, /\),\s+stets\./)).not.toContain(";");
    expect(await code.notifications.count()).toBe(0);
  });

  test("Open in a hover shows the library's text beside the draft, and the web has a link of its own", async () => {
    const [, ruling] = /^(BGE \S+ \S+ \d+) .* · Open · bger\.ch ↗$/m.exec(await code.hover("22 BV", RANKED)) ?? [];
    await code.hoverBox.locator("p", { hasText: ruling }).getByText("Open", { exact: true }).first().click();
    await code.page.locator(`.monaco-editor[data-uri$="/${encodeURIComponent(ruling)}.txt"]`).waitFor();
    await code.hoverBox.waitFor({ state: "hidden" });
    await code.screenshot("opened-from-hover");
    await code.run("View: Close Editors in Other Groups");
  });

  test("a command inserts the table of authorities", async () => {
    await code.run("Consid: Table of Authorities");
    await expectText(code.editor, /Entscheid- und Erlassverzeichnis.*Bundesverfassung/s);
    await code.run("Consid: Table of Authorities");
    await expectText(code.notifications, /is up to date/);
  });

  test.each([
    ["fr", "Recours.tex", "22 Cst.", "La liberté de réunion est garantie.", /public\s+\((ATF|arrêt)\s.*consid\./s],
    [
      "it",
      "Ricorso.typ",
      "22 Cost.",
      "La libertà di riunione è garantita.",
      /pubblico\s+\((DTF|sentenza)\s.*consid\./s,
    ],
  ])("hover and citation follow a draft in %s", async (language, file, words, article, citation) => {
    await code.openFile(file);
    expect(await code.hover(words, RANKED)).toContain(article);
    await code.screenshot(`hover-${language}`);
    await code.placeCursor(words);
    await code.chooseAction((await code.codeActions(/consid\. \d/)).first());
    await expectText(code.editor, citation);
  });

  test("a ruling's hover gives the Erwägung, its date and the Regeste", async () => {
    await code.openFile("Gutachten.md");
    const hover = await code.hover("148 I 33", /BGE 148 I 33 E\. 6\.3/);
    await code.screenshot("hover-ruling");
    expect(hover).toMatch(/(3\. September |3\.9\.)2021/);
    expect(hover).toMatch(/Regeste/);
    expect(hover).toMatch(/Kundgebung/);
  });

  test("a command finds case law on a sentence that cites nothing", async () => {
    await code.openFile("Notiz.md");
    await code.placeCursor("Anspruch");
    await code.run("Consid: Find Case Law on This Sentence");
    await expectText(code.quickInput, /E\. \d.* \d+ %.*\s+(Regeste.*)?«/);
    await code.screenshot("find-support");
    await code.pick(/E\. \d/);
    await expectText(code.editor, GERMAN_CITATION);
  });

  test("a sentence that the Court has rejected shows the holding against it first", async () => {
    await code.openFile("Irrtum.md");
    const hover = await code.hover("324 OR", RANKED);
    await code.screenshot("hover-against");
    expect(/^(?:BGE|Urteil) .*\n+.*/m.exec(hover)?.[0]).toMatch(/^BGE 150 III 22 E\. 5.*\s+Regeste/);
    await code.placeCursor("Ehegatten");
    await code.run("Consid: Find Case Law on This Sentence");
    const list = await expectText(code.quickInput, RANKED);
    await code.screenshot("list-against");
    expect(/BGE .*/s.exec(list)?.[0]).toMatch(/^BGE 147 III 308 E\. 5\.[456]\b.*Regeste/s);
    await code.page.keyboard.press("Escape");
  });

  test("the status item pauses searching ahead, and an untitled draft still gets its hover", async () => {
    await code.statusItem.click();
    await code.page.getByText("Pause Searching Ahead").waitFor();
    await code.screenshot("status-menu");
    await code.pick("Pause Searching Ahead");
    await expectText(code.statusItem, /paused/);

    await code.run("File: New Untitled Text File");
    await code.page.locator('.editor-instance .monaco-editor[data-uri^="untitled:"]').waitFor();
    await code.page.keyboard.insertText("Das rechtliche Gehör nach Art. 29 Abs. 2 BV verlangt eine Begründung.");
    expect(await code.hover("29 Abs", RANKED)).toContain("Anspruch auf rechtliches Gehör");

    await code.run("Consid: Pause or Resume Searching Ahead");
    await expect.poll(() => code.statusItem.innerText()).not.toContain("paused");
  });

  test("a damaged library is named in the status item", async () => {
    server.configure("Machine", {
      "consid.library": visit.writeFolder("Kaputt", { "library.sqlite": "keine Datenbank" }),
    });
    await expectText(code.statusItem, /library unreadable/);
    server.configure("Machine", { "consid.library": inject("corpusLibrary") });
    await expectText(code.statusItem, /1’715 rulings/);
  });

  test("a restarted server works, and no log holds the draft even at the level Trace", async () => {
    await code.run("Developer: Set Log Level");
    await code.pick(/^Consid/);
    await code.pick(/^Trace/);
    await code.openFile("Beschwerde.md");
    await code.run("Consid: Restart the Server");
    await code.hover("22 BV", RANKED);
    await code.statusItem.hover();
    await expectText(code.page.locator(".workbench-hover"), /41’\d+ Erwägungen/);
    await code.screenshot("status-item");

    const logs = readdirSync(join(server.profile, "logs"), { recursive: true, encoding: "utf8" });
    expect(logs.join()).toContain("Consid.log");
    for (const log of logs.filter((name) => name.endsWith(".log"))) {
      expect(readFileSync(join(server.profile, "logs", log), "utf8"), log).not.toContain(CLIENT);
    }
  });
});
