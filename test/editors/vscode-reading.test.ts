// A lawyer writes a citation with completion, and reads on from it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, inject, test } from "vitest";
import { environmentOf, runConsid } from "../loopback/cli";
import type { CodeServer } from "./code-server";
import { BRIEF } from "./documented";
import { Visit } from "./visit";
import { expectText, type Workbench } from "./workbench";

const APPEAL = `An das Appellationsgericht Basel-Stadt

Das Verwaltungsgericht prüft nach § 8 Abs. 1 VRPG, ob die Verwaltung das öffentliche Recht richtig angewendet und den Sachverhalt richtig festgestellt hat.
`;

const visit = new Visit();
let server: CodeServer;
let code: Workbench;

const opened = (name: string): Promise<void> =>
  code.page.locator(`.editor-instance .monaco-editor[data-uri$="/${encodeURIComponent(name)}"]`).waitFor();

/** The first lines of a file of law that have these words. */
const first = (file: string, count: number, words: RegExp, folder = "wider"): string[] =>
  gunzipSync(readFileSync(join(process.env.CONSID_TEST_DATA ?? "", folder, file)))
    .toString()
    .split("\n")
    .filter((line) => words.test(line))
    .slice(0, count);

async function useLibrary(name: string, law: string[]): Promise<void> {
  const library = join(visit.home, name);
  const files = visit.writeFolder(`${name}-law`, { "law.jsonl": law.join("\n") });
  expect(await runConsid(environmentOf(library, {}), "library", "add", files)).toMatchObject({ status: 0 });
  server.configure("Machine", { "consid.library": library });
}

beforeAll(async () => {
  [server, code] = await visit.begin(
    {
      "klage.md": `${BRIEF}\n\n`,
      "rekurs.md": APPEAL,
      "berufung.md": "Basel, 3. Dezember 2024\n\nDas folgt aus Art. 314 Abs. 2 ZPO.\n",
    },
    { machine: { "consid.library": inject("corpusLibrary") } },
  );
  await code.openFile("klage.md");
});

test("completion opens by itself behind a marker, and leaves prose alone", async () => {
  const { keyboard } = code.page;
  const list = code.page.locator(".suggest-widget.visible");
  await expectText(code.statusItem, /rulings/);
  await code.placeCursor("verletzt");
  await keyboard.press("Control+End");
  await keyboard.type("Nach Art. ", { delay: 50 });
  await expectText(list, /22 BV/);
  await keyboard.type("Kündigung Unzeit", { delay: 150 });
  await expectText(list, /^\W*336c OR.*336d OR/s);
  await code.screenshot("completion");
  await keyboard.press("ArrowDown");
  await keyboard.press("Tab");
  await keyboard.type(" gilt dies seit 2020 \nEnde", { delay: 50 });
  await expectText(code.editor, /Nach Art\. 336c OR gilt dies seit 2020 ?\nEnde/);
});

test("Enter and Tab stay text under a list that she has not asked for", async () => {
  const { keyboard } = code.page;
  const list = code.page.locator(".suggest-widget.visible");
  for (const [typed, offered, key] of [
    ["Art. 12 ", /ZGB/, "Enter"],
    ["Art. 33", /33 OR/, "Enter"],
    ["BGE 148 I 33 E. 6", /6\.3/, "Enter"],
    ["Art. 13 ", /ZGB/, "Tab"],
  ] as const) {
    await keyboard.type(`\nZu ${typed}`, { delay: 50 });
    await expectText(list, offered);
    await keyboard.press(key);
    await keyboard.type("!");
    await expectText(code.editor, new RegExp(`Zu ${typed}${key === "Enter" ? "\\n" : " +"}!`));
  }
  await keyboard.type("\nZu Art. 16 Zivilgesetzb", { delay: 50 });
  await keyboard.press("Escape");
  // A list that she asks for has its first item selected.
  await keyboard.press("Control+Space");
  await expectText(list.locator(".focused"), /ZGB/);
  await keyboard.press("Enter");
  await expectText(code.editor, /Art\. 16 ZGB/);
  await keyboard.press("Control+Home");
});

test("the outline lists the citations, and Shift+F12 the rulings that cite one", async () => {
  await code.page.keyboard.press("Control+Shift+o");
  await expectText(code.quickInput, /Art\. 22 BV.*BGE 148 I 33 E\. 6\.3/s);
  await code.placeCursor("148 I 33");
  await code.page.keyboard.press("Shift+F12");
  await expectText(code.page.locator(".reference-zone-widget"), /BGE 151 I 257/);
  await code.screenshot("references");
  await code.page.keyboard.press("Escape");
});

test("Ctrl+click opens the ruling and no browser, and F12 leads on to the act", async () => {
  await code.page.keyboard.down("Control");
  await code.page.mouse.click(...(await code.middleOf("148 I 33")), { delay: 200 });
  await code.page.keyboard.up("Control");
  await opened("BGE 148 I 33.txt");
  await expectText(code.editor, /Nach Art\. 22 Abs\. 2 BV/);
  expect(code.page.context().pages()).toHaveLength(1);
  expect(await code.page.locator(".monaco-dialog-box").count()).toBe(0);
  await code.placeCursor("22 Abs. 2 BV");
  await code.page.keyboard.press("F12");
  await opened("BV.txt");
  await expectText(code.editor, /Art\. 22 BV · Versammlungsfreiheit/);
  await code.screenshot("act");
});

test("a sentence on § 8 Abs. 1 VRPG shows Basel's paragraph and the Appellationsgericht's practice", async () => {
  const law = [
    ...first("cantonal-acts.jsonl.gz", 3, /"abbreviation": "(?:VRPG|GOG)"/),
    ...first("rulings.jsonl.gz", 4, /"docket": "VD\./),
    ...first("rulings.jsonl.gz", 4, /"docket": "(?:BEZ|BES)\./),
  ];
  await useLibrary("basel", law);
  await code.openFile("rekurs.md");
  const text = await code.hover("8 Abs. 1 VRPG", /(?:VGE|AGE)[^\n]*VD\.20\d\d\.\d+[^\n]* %/);
  expect(text).toMatch(
    /§ 8 Abs\. 1 VRPG\/BS.*SG 270\.100.*Das Verwaltungsgericht ist zum Entscheide darüber zuständig/s,
  );
  await code.screenshot("cantonal");

  await code.run("Consid: Add Law to the Library");
  await code.pick("Cantonal acts");
  await expectText(code.quickInput, /Basel-Stadt.*gesetzessammlung\.bs\.ch/s);
  await code.screenshot("cantonal-acts");
});

test("a draft is read by the law of another day, and the hover compares the two wordings", async () => {
  await useLibrary("zpo", [
    ...first("statutes.jsonl.gz", 1, /^\{"sr": "272", "language": "de"/, "corpus"),
    ...first("statutes-2024.jsonl.gz", 1, /^\{"sr": "272"/),
    ...first("amendments.jsonl.gz", 1, /^\{"sr": "272", "article": "314"/),
  ]);
  const lens = code.page.locator(".codelens-decoration:visible");
  await code.openFile("berufung.md");
  await expectText(lens, /Text of 3\.12\.2024/);
  await code.run("Consid: Read by the Law of Another Day");
  await code.quickInput.locator("input[type=text]").fill("1.12.2024");
  await code.page.keyboard.press("Enter");
  await expectText(lens, /Read by the law of 1\.12\.2024/);
  await code.hover("314 Abs. 2", /law of 1\.12\.2024.*changed on 1\.1\.2025.*Anschlussberufung ist unzulässig/s);
  await code.screenshot("day");
  await code.hoverBox.getByRole("link", { name: "Compare" }).first().click();
  await expectText(code.page.locator(".monaco-diff-editor .editor.modified"), /familienrechtlichen/);
  await code.page.locator(".monaco-diff-editor .char-insert").first().waitFor();
  await code.screenshot("wordings");
});
