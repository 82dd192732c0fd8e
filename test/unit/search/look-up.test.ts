import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { search } from "../../../server/cli/search";
import { Library } from "../../../server/library/library";
import { type LookUp, lookUp } from "../../../server/search/look-up";
import { fixtureLibrary, temporaryFolder } from "../features/fixture";

const folder = fixtureLibrary();
const scratch = temporaryFolder();

function ask(query: string): LookUp | undefined {
  const library = Library.open(folder) as Library;
  onTestFinished(() => library.close());
  return lookUp(library, query);
}

async function printed(args: string[], options: object = {}): Promise<string[]> {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await search(args, { library: folder, ...options });
  return log.mock.calls.map(([line]) => line);
}

test.each([
  ["BGE 148 I 33", "de", "1.2 6.2 6.3"],
  ["148 I 33", "de", "1.2 6.2 6.3"],
  [" bge 148 i 33 e. 6.3", "de", "6.3 1.2 6.2"],
  ["BGE_148_I_33", "de", "1.2 6.2 6.3"],
  ["148 I 33 consid. 6.3", "fr", "6.3 1.2 6.2"],
  ["(cf. ATF 148 I 33 consid. 6 et les références).", "fr", "6.2 6.3 1.2"],
  ["DTF 148 I 33 consid. 6.3 pag. 43 seg.", "it", "6.3 1.2 6.2"],
  ["BGE 148 I 33 S. 44", "de", "6.3 1.2 6.2"],
  ["BGE 148 I 33 E. 6.3 und 6.2", "de", "6.3 6.2 1.2"],
  ["2c_308/2021", "de", "1.2 6.2 6.3"],
  ["arrêt du Tribunal fédéral 2C_308/2021 du 3 septembre 2021 consid. 6.2", "fr", "6.2 1.2 6.3"],
  ["Urteil vom 3. September 2021 (2C_308/2021) E. 6.2", "de", "6.2 1.2 6.3"],
  ["Urteil 2C_308/2021 vom 3. September 2021 E. 1.2, nicht publ. in: BGE 148 I 33", "de", "1.2 6.2 6.3"],
])("%s", (query, language, numbers) => {
  const found = ask(query);
  expect(found).toMatchObject({ language, absent: [] });
  expect(found?.hits.map(({ passage }) => passage.number).join(" ")).toBe(numbers);
});

test.each(["Kundgebung BGE 148 I 33", "(BGE 148 I 33, Kundgebung)", "Art. 22 BV; BGE 148 I 33", "OR 41 I", "148"])(
  "%s is a search",
  (query) => expect(ask(query)).toBeUndefined(),
);

test("the command lists the Erwägungen without a percentage, and says what the library lacks", async () => {
  const [text] = await printed(["BGE 148 I 33 E. 9; 127 Ia 164"]);
  expect(text).toContain("BGE 148 I 33: Consideration 9 is not in your library");
  expect(text).toContain("BGE 127 Ia 164 is not in the library.");
  expect(text).toContain("BGE 148 I 33 E. 6.2\n  «Vorab zum Begriff.»");
  expect(text).not.toContain("%");
});

test("a batch keeps the documented fields", async () => {
  const batch = join(scratch, "batch.jsonl");
  writeFileSync(batch, '{"id":1,"query":"ATF 148 I 33 consid. 6.3"}\n{"id":2,"query":"4A_1/2020"}\n');
  const [first, second] = (await printed([], { batch, json: true, limit: "1" })).map((line) => JSON.parse(line));
  expect(first.results).toEqual([
    {
      ...{ passage: "BGE 148 I 33 E. 6.3", citation: "ATF 148 I 33 consid. 6.3", probability: null, expected: null },
      ...{ court: "bger", holding: null, regeste: "manifestation.", stance: null },
      ...{ text: "Der Anspruch ist bedingt. Mehr folgt.", excerpt: "", restatedIn: [], olderThanWording: [] },
      ...{ voice: null, voices: Array(2).fill(expect.objectContaining({ voice: "court" })), answers: null },
      ...{ practiceChanged: null, url: expect.any(String), invented: false },
    },
  ]);
  expect(second).toEqual({ id: 2, results: [], notInLibrary: ["4A_1/2020"] });
});
