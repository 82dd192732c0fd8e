import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { BRIEF, userWithConfiguration } from "../documented";
import { editorFile, REJECTED, SENTENCES } from "../tools";

const user = userWithConfiguration("lua", "init.lua");

async function run<T>(script: string, file: string, text: string, ...more: string[]): Promise<T> {
  user.write(file, `${text}\n`);
  const args = ["--clean", "--headless", "-n", "-u", "init.lua", "-l", join(__dirname, script), file, ...more];
  const { stdout } = await promisify(execFile)(editorFile("bin/nvim"), args, user.options());
  return JSON.parse(stdout);
}

interface Seen {
  hover: string;
  actions: string[];
  draft: string;
}

test.each([
  ["brief.md", SENTENCES.de, "22 BV", "Versammlungsfreiheit", / \(((?:BGE|Urteil) .+ E\. .+)\)\.$/],
  ["recours.tex", SENTENCES.fr, "22 Cst.", "Liberté de réunion", / \(((?:ATF|arrêt) .+ consid\. .+)\)\.$/],
  ["ricorso.txt", SENTENCES.it, "22 Cost.", "Libertà di riunione", / \(((?:DTF|sentenza) .+ consid\. .+)\)\.$/],
])("%s: K shows the article and its Erwägungen, gra inserts one", async (file, sentence, citation, title, inserted) => {
  const { hover, actions, draft } = await run<Seen>("neovim.lua", file, sentence, citation);

  expect(hover).toContain(title);
  expect(hover).toMatch(/\d\s%/);
  expect(hover, "Neovim cannot follow command links").not.toContain("command:");
  expect(draft).toMatch(inserted);
  expect(draft.replace(inserted, ".")).toBe(sentence);
  expect(actions.join("\n")).toContain(inserted.exec(draft)?.[1].replaceAll("\\_", "_"));
});

async function expectFirst(sentence, citation, deciding) {
  const { hover } = await run<Seen>("neovim.lua", "irrtum.md", sentence, citation);
  const [first, holding] = /BGE \d.*/s.exec(hover)?.[0].split(/\n+/) ?? [];
  expect(first).toMatch(deciding);
  expect(holding).toContain("Regeste");
}

// `K` needs a citation.
const AGE = REJECTED.age.replace(/\.$/, " (Art. 125 ZGB).");

test("the holding against a sentence comes first", () =>
  expectFirst(REJECTED.wages, "324 OR", /^BGE 150 III 22 E\. 5/));

test("the hover on the rule of 45 years says that it is given up", async () => {
  const { hover } = await run<Seen>("neovim.lua", "irrtum.md", AGE, "125 ZGB");
  expect(hover).toMatch(/BGE 147 III 308 E\. 5\.5.*45er-Regel.{1,3} wird aufgegeben/s);
});

test("the ruling that gives up the rule of 45 years comes first", () =>
  expectFirst(AGE, "125 ZGB", /^BGE 147 III 308 E\. 5\.[456]/));

test("a finding shows, Ctrl-] opens a ruling to read on from, grr lists citing rulings, and Ctrl-x Ctrl-o completes", async () => {
  expect(await run("neovim-reading.lua", "klage.md", BRIEF)).toEqual({
    findings: [expect.stringContaining("999")],
    outline: expect.arrayContaining([expect.stringContaining("BGE 148 I 33 E. 6.3")]),
    references: expect.arrayContaining(["BGE 151 I 257.txt"]),
    ruling: { line: "BGE 148 I 33 E. 6.3 S. 43 f.", readonly: true },
    act: { line: "Art. 22 BV · Versammlungsfreiheit", readonly: true },
    findings_in_law: 0,
    completed: "Nach Art. 336c OR",
  });
});
