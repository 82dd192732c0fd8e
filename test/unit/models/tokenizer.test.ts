import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { packedCosines, packVector } from "../../../server/library/index/packed";
import { dot } from "../../../server/models/embedder";
import { SHIPPED_MODELS } from "../../../server/models/files";
import { TokenTable } from "../../../server/models/token-table";
import { loadTokenizer } from "../../../server/models/tokenizer";
import { loadWordPieces } from "../../../server/models/word-pieces";

const FILE = join(SHIPPED_MODELS, "embedder", "tokenizer.json");
const folder = mkdtempSync(join(tmpdir(), "consid-tokenizer-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("the embedder's word pieces are Hugging Face's, whether a word is new or remembered", async () => {
  const texts = [
    "Der Tierhalter haftet  nach Art.\u00a056 OR;\nder Gross\u00adbetrieb (\u0308Maßstab) haftet auch.",
    " L'œuvre de l’auteur \u0301et la responsabilità ŒUVRE STRAẞE İstanbul ﬁnal 5ᵇⁱˢ Ærø 😀Tier",
    "",
    "123 § 4A_1/2020 lit.a-c [sic] aaaaaaa ererer",
    "Schifffahrtsgesellschafts".repeat(7),
    ...readFileSync("training/data/queries.jsonl", "utf8").split("\n").slice(0, 300),
  ];
  const expected = await (await loadTokenizer(FILE)).encode(texts);
  expect(expected[0].length).toBeGreaterThan(9);
  const tokensOf = await loadWordPieces(FILE);
  expect([...texts, ...texts].map(tokensOf)).toEqual([...expected, ...expected]);
  expect(tokensOf("a".repeat(1_000_000)).length).toBeGreaterThan(0);
});

test.each([
  ["Hugging Face's", loadTokenizer],
  ["the embedder's", loadWordPieces],
])("%s tokenizer names a file that is missing or cut off", async (_, load) => {
  const cut = join(folder, "cut.json");
  writeFileSync(cut, readFileSync(FILE).subarray(0, 5000));
  for (const file of [cut, join(folder, "none.json")])
    await expect(load(file)).rejects.toThrow(`${file} is missing or damaged`);
});

test("a static embedder refuses another kind of vocabulary", async () => {
  await expect(loadWordPieces(join(SHIPPED_MODELS, "reranker", "tokenizer.json"))).rejects.toThrow("BPE vocabulary");
});

test.each([3, 16, 37])(
  "a text is the sum of its tokens, weighted by the roots of their counts (%i dimensions)",
  (size) => {
    const rows = Array.from({ length: 7 }, (_, id) =>
      Float32Array.from(
        { length: size },
        (_, index) => (index === 0 ? 127 : ((id * 31 + index * 17) % 200) - 100) * (id + 1),
      ),
    );
    const table = new TokenTable(Buffer.concat(rows.map(packVector)), size);
    const text = [6, 1, 6, 0, 6, 2, 6, 3];
    const vector = table.vectorOf(text);
    const sum = rows[0].map(
      (value, index) => value + rows[1][index] + rows[2][index] + rows[3][index] + 2 * rows[6][index],
    );
    for (const [index, value] of sum.entries()) expect(vector[index]).toBeCloseTo(value / Math.hypot(...sum), 5);
    expect(Math.hypot(...table.vectorOf([]))).toBe(0);
    const near = (value) => expect.closeTo(value, 5);
    const toRows = rows.map((row) => dot(vector, row) / Math.hypot(...row));
    expect(table.cosines(vector, [text, [], [4]])).toEqual([1, 0, toRows[4]].map(near));
    const packed = packedCosines(vector, Buffer.concat(rows.map(packVector)));
    expect(packed.map((each, id) => each / Math.hypot(...rows[id]))).toEqual(toRows.map(near));
  },
);
