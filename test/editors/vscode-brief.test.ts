// A lawyer whose VS Code is in German works through the example brief.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import type { FrameLocator, Locator } from "playwright-core";
import { beforeAll, expect, inject, test } from "vitest";
import { addLaw } from "../../server/engine/add-law";
import type { CodeServer } from "./code-server";
import { faintTexts } from "./contrast";
import { Visit } from "./visit";
import { expectText, type Workbench } from "./workbench";

const OFFICE = "http://schemas.openxmlformats.org";
const DOCX = zipSync({
  "[Content_Types].xml": strToU8(
    `<Types xmlns="${OFFICE}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
  ),
  "_rels/.rels": strToU8(
    `<Relationships xmlns="${OFFICE}/package/2006/relationships"><Relationship Id="rId1" Type="${OFFICE}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
  ),
  "word/document.xml": strToU8(
    `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>Vermögensdelikte begründen nur selten Wiederholungsgefahr (BGE 146 VI 136 E. 2.2).</w:t></w:r></w:p></w:body></w:document>`,
  ),
});
const MARKUP = '<img src="x" onerror="document.body.remove()"> <a href="command:consid.restart">Gebühr</a> &amp;';

const visit = new Visit();
let server: CodeServer;
let code: Workbench;
let view: FrameLocator;

const entries = (): Promise<string[]> => view.locator("article").evaluateAll((all) => all.map((one) => one.ariaLabel));

beforeAll(async () => {
  const drafts = {
    "Replik.docx": DOCX,
    "Kaputt.docx": DOCX.subarray(0, 200),
    "Klage.pdf": readFileSync("test/unit/pdf/files/libreoffice.pdf"),
  };
  [server, code] = await visit.begin(drafts, {
    language: "de",
    machine: { "consid.library": inject("corpusLibrary") },
  });
  view = code.webview();
});

test("the explorer checks a Word file, as a report and as a copy, and refuses a broken one", async () => {
  await code.chooseInExplorer("Replik.docx", "Bericht");
  await expectText(code.notifications, /Fehler: 1\. Warnungen: 0\. Gespeichert als Replik \(Bericht\)\.html/);
  await code.webview("editor").locator("section.absent summary").click();
  await expectText(code.webview("editor").locator("body"), /BGE 146 IV 136/);
  await code.run("View: Close Editor");
  // It opens as a page again, and in the light theme's colours although the system is dark.
  await code.page.emulateMedia({ colorScheme: "dark" });
  await code.page.locator(".explorer-folders-view").getByText("Replik (Bericht).html").click();
  const verdict = code.webview("editor").locator("section.absent h2").first();
  await expect.poll(() => verdict.evaluate((each) => getComputedStyle(each).color)).toBe("rgb(179, 38, 30)");
  await code.screenshot("word-report");
  await code.page.emulateMedia({ colorScheme: "light" });
  await code.run("View: Close Editor");

  for (const copy of [/\(kommentiert\)\.docx/, /\(kommentiert 2\)\.docx/]) {
    await code.chooseInExplorer("Replik.docx", "Kopie mit Kommentaren");
    await expectText(code.notifications, copy);
  }
  await code.chooseInExplorer("Kaputt.docx", "Bericht");
  await expectText(code.notifications, /Kaputt\.docx nicht prüfen\..*Öffnen Sie sie in Word/);
  expect(readdirSync(join(visit.home, "Mandat"))).toHaveLength(6);
  expect(readFileSync(join(visit.home, "Mandat", "Replik.docx")).equals(DOCX)).toBe(true);
});

test("the explorer checks a PDF, whose report names page and Randziffer", async () => {
  await code.chooseInExplorer("Klage.pdf", "Bericht");
  await expectText(code.notifications, /Gespeichert als Klage \(Bericht\)\.html/);
  await expectText(code.webview("editor").locator("body"), /(?:Seite|S\.)\s3,\sRz\.\s3/);
  await code.run("View: Close Editor");
});

test("the explorer shows a Word file's table of authorities", async () => {
  await code.chooseInExplorer("Replik.docx", "Erlassverzeichnis");
  await expectText(code.editor, /Entscheid- und Erlassverzeichnis.*BGE 146 VI 136/s);
  await code.run("View: Revert and Close Editor");
});

test("the walkthrough opens the example, whose slip a quick fix mends", async () => {
  await code.run("Consid: Erste Schritte");
  await code.showStep("Auf ein Zitat zeigen");
  // Where the page's policy blocks a picture's colours, its boxes and its words are all black.
  const fills = (all: Element[]): string[] => all.map((one) => getComputedStyle(one).fill);
  await expect.poll(async () => new Set(await code.picture().locator("rect, text").evaluateAll(fills)).size).toBe(3);
  await code.screenshot("walkthrough");
  await code.page.getByRole("button", { name: "Beispiel öffnen" }).click();
  await expectText(code.editor, /Anordnung von/);
  await code.run("View: Close Editors in Other Groups");
  await expectText(code.statusItem, /1’715 Entscheide, bis/);

  await code.goTo("146 VI");
  await code.page.locator(".squiggly-error").first().waitFor({ state: "attached" });
  const fixes = await code.codeActions(/146 IV 136/);
  await code.screenshot("quick-fix");
  await code.chooseAction(fixes.first());
  await expectText(code.editor, /\(BGE\s+146\s+IV\s+136\s+E\.\s+2\.2\)/);
});

test("the side view follows the cursor, and is worked by keyboard", async () => {
  await code.goTo("Die verhaftete Person");
  await code.page.keyboard.press("Control+Alt+j");
  await view.locator("article:focus").waitFor();
  await expectText(view.locator(".sentence"), /Ihr Satz: Die verhaftete Person/);
  await code.page.keyboard.press("Escape");
  await code.keyboardInEditor();
  await code.goTo("Der Anspruch auf rechtliches");
  await expectText(view.locator(".sentence"), /Ihr Satz: Der Anspruch/);
  expect(await view.locator("main > article").count()).toBeGreaterThan(3);
  await expectText(view.locator("mark").first(), /Gehör|begründ|entendu|motiv/i);
  await code.screenshot("side-view");

  await code.page.keyboard.press("Control+Alt+j");
  await view.locator("article:focus").waitFor();
  await code.page.keyboard.press("ArrowDown");
  const [, second] = await view
    .locator("article h2")
    .evaluateAll((all) => all.map((one) => one.firstChild.textContent));
  await code.page.keyboard.press("i");
  await expectText(view.locator("article:focus"), /bereits zitiert/);
  expect((await expectText(code.editor, /kann\s+\(/)).replaceAll(/\s+/g, " ")).toContain(`kann (${second}`);
});

test("a double click in the side view inserts once, and she types on behind the citation", async () => {
  await view.getByRole("button", { name: "Einfügen", exact: true }).first().dblclick({ delay: 40 });
  await expect.poll(() => view.getByText("bereits zitiert").count()).toBe(2);
  await code.keyboardInEditor();
  await code.page.keyboard.type(" in fine");
  await expectText(code.editor, /kann\s+\([^;)]+;[^;)]+\s+in\s+fine\)/);
  expect(await code.notifications.count()).toBe(0);
});

test("a ruling opens beside the draft, read-only, and its citations can be hovered", async () => {
  await view.getByRole("searchbox").fill("BGE 151 IV 185 E. 2.11");
  await view.getByRole("searchbox").press("Enter");
  await expect.poll(async () => (await entries())[0]).toMatch(/^BGE 151 IV 185 E\. 2\.11/);
  await view.getByRole("button", { name: "Öffnen", exact: true }).first().click();
  await code.page.locator('.monaco-editor[data-uri*="law-texts"]').click();
  await code.page.keyboard.type("x");
  await expectText(code.page.locator(".monaco-editor-overlaymessage"), /read-only/);
  await code.page.keyboard.press("Escape");
  await code.hover("137 IV 84", /BGE 137 IV 84 · \d+× zitiert/);
  await code.screenshot("reading");
  await code.run("View: Close Editor");
});

test("the filters narrow a search", async () => {
  await view.getByRole("searchbox").fill("Le droit d'être entendu impose à l'autorité de motiver sa décision.");
  await view.getByLabel("Sprache des Entscheids").selectOption("fr");
  await view.getByLabel("Nur BGE").check();
  await view.getByLabel("Von Jahr").fill("2022");
  await view.getByLabel("Bis Jahr").fill("2023");
  await view.getByLabel("Bis Jahr").press("Enter");
  await expect
    .poll(async () => (await entries()).join("\n"))
    .toMatch(/^(BGE [^,]+, Bundesgericht, 202[23], \d+ %.*(\n|$))+$/);
  await expect.poll(() => view.locator("blockquote:not([lang=fr])").count()).toBe(0);
});

test.each([
  ["Dark Modern", "vscode-dark"],
  ["Dark High Contrast", "vscode-high-contrast"],
])("a match is set off in the theme %s", async (theme, kind) => {
  await code.useTheme(theme);
  await view.locator(`body.${kind}`).waitFor();
  const style = await view
    .locator("mark")
    .first()
    .evaluate((mark) => ["backgroundColor", "textDecorationLine"].map((name) => getComputedStyle(mark)[name]));
  expect(style).not.toEqual(["rgba(0, 0, 0, 0)", "none"]);
  await code.screenshot(kind);
});

test.each([
  ["Dark Modern", "dark", "light"],
  ["Light Modern", "light", "dark"],
] as const)("every page is readable in the theme %s, against the system's scheme", async (theme, kind, colorScheme) => {
  const expectReadable = async (name: string, element: Locator): Promise<void> => {
    await expect.poll(() => faintTexts(element)).toEqual([]);
    await code.screenshot(`${kind}-${name}`);
  };
  await code.page.emulateMedia({ colorScheme });
  await code.useTheme(theme);
  await expectReadable("side-view", view.locator(`body.vscode-${kind}:not(.vscode-high-contrast)`));

  await code.goTo("Der Anspruch auf rechtliches");
  await code.hover("29 Abs", /\d+ %/);
  await expectReadable("hover", code.hoverBox);

  await code.pickFile("Replik (Bericht).html");
  await expectReadable("report", code.webview("editor").locator(`body.vscode-${kind}`));
  await code.run("View: Close Editor");

  // VS Code shows a step's picture only in a wide editor.
  await code.run("View: Toggle Primary Side Bar Visibility");
  await code.run("Consid: Erste Schritte");
  await code.showStep("Auf ein Zitat zeigen");
  await expectReadable("walkthrough", code.picture());
  await code.run("View: Close Editor");
  await code.run("View: Toggle Primary Side Bar Visibility");
});

test("a ruling's markup stays text, and the setting changes the view's language", async () => {
  const ruling = {
    docket: "1C_9/2020",
    date: "2020-01-01",
    language: "de",
    considerations: [{ number: "1", text: MARKUP }],
  };
  const files = visit.writeFolder("Eigene", { "rulings.jsonl": JSON.stringify(ruling) });
  await addLaw(join(files, "library"), [files]);
  server.configure("Machine", { "consid.library": join(files, "library"), "consid.language": "it" });
  await expectText(code.statusItem, /1 sentenza, fino al/);
  await expectText(code.page.locator(".part.sidebar .title-label"), /Giurisprudenza/i);
  const search = view.getByLabel("Cerca una frase, parole o una DTF");
  await search.fill("1C_9/2020");
  await search.press("Enter");
  await expect.poll(() => view.locator("blockquote").allTextContents()).toEqual([MARKUP]);
  expect(await view.locator("img, a").count()).toBe(0);
});
