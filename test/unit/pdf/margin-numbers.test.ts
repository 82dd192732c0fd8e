import { expect, test } from "vitest";
import { BUILT_IN_ACTS } from "../../../server/citations/acts/table";
import { ParsedDraft } from "../../../server/draft/snapshot";
import type { DraftFormat } from "../../../server/law/types";

const says = (article: number): string => `Der Anspruch folgt, wie sich sogleich zeigen wird, aus Art. ${article} OR.`;
const [A, B, C] = [says(1), says(2), says(3)];

test.each<[string, DraftFormat, string, (string | undefined)[]]>([
  ["with a stop", "markdown", `1. ${A}\n\n2. ${B}\n\n## Recht\n\n3. ${C}`, ["1", "2", "3"]],
  ["counted by Markdown", "markdown", `1. ${A}\n1. ${B}\n1. ${C}`, ["1", "2", "3"]],
  ["in bold", "markdown", `**11** ${A}\n\n**12** ${B}\n\n${C}`, ["11", "12", "12"]],
  ["in brackets", "plaintext", `[4] ${A}\n[5] ${B}\n[6] ${C}`, ["4", "5", "6"]],
  ["on a line of their own", "plaintext", `7\n${A}\n\n8\n${B}`, ["7", "8"]],
  ["in levels", "plaintext", `1.\n\n1.1 ${A}\n\n1.2 ${B}\n\n2. ${C}`, ["1.1", "1.2", "2"]],
  ["for a footnote", "markdown", `1. ${A}[^a]\n\n2. ${B}\n\n[^a]: Art. 3 OR.`, ["1", "2", "1"]],
  ["up to a heading", "plaintext", `1. ${A}\n\n2. ${B}\n\nIV. Kosten\n\n${C}`, ["1", "2", undefined]],
  [
    "behind the prayers",
    "markdown",
    `## Conclusions\n\n1. ${A}\n\n## En droit\n\n1. ${B}\n\n2. ${C}`,
    [undefined, "1", "2"],
  ],
  ["around a list", "markdown", `1. ${A}\n\n   1. ${B}\n   2. Zinsen.\n\n2. ${C}`, ["1", "1", "2"]],
  ["anew in each part", "markdown", `# A\n\n1. ${A}\n\n2. ${B}\n\n# B\n\n1. ${C}`, ["1", "2", "1"]],
  ["not in headings", "plaintext", `1. Frist\n\n${A}\n\n2. Form\n\n${B}`, [undefined, undefined]],
  ["not in a date", "plaintext", `3. März 2026: ${A}`, [undefined]],
  ["not in a count", "plaintext", `212 Überstunden sind offen. ${A}`, [undefined]],
  ["not in a short list", "markdown", `1. Lohn.\n2. Zins.\n\n${A} ${B}\n\n${C}`, [undefined, undefined, undefined]],
  [
    "of a resumed list",
    "latex",
    `\\begin{enumerate}\n\\item ${A}\n% \\item\n\\item ${B}\n\\end{enumerate}\n\\section{Recht}\n\\begin{enumerate}[resume]\n\\item ${C}\n\\end{enumerate}`,
    ["1", "2", "3"],
  ],
  ["of a macro", "latex", `\\newcommand{\\rz}{x}\n${A}\n\n\\rz ${B}\n\n\\rz ${C}`, [undefined, "1", "2"]],
  ["in the margin", "latex", `\\marginpar{8}${A}\n\n\\marginpar{\\textbf{9}}${B}`, ["8", "9"]],
  ["counted by Typst", "typst", `4. ${A}\n\n+ ${B}\n\n+ ${C}`, ["4", "5", "6"]],
])("Randziffern %s (%s)", (_, format, text, labels) => {
  const { citations, marginNumbers } = new ParsedDraft(text, format, BUILT_IN_ACTS);
  expect(citations.map(({ start }) => marginNumbers.at(start)?.label)).toEqual(labels);
});

test("numbers that the text lacks join those that are typed", () => {
  const text = `${A}\n\n${B}\n\na) ${C}`;
  const numbered = [0, A.length + 2].map((start, at) => ({ start, label: `${at + 26}.` }));
  const { marginNumbers } = new ParsedDraft(text, "plaintext", BUILT_IN_ACTS, undefined, { numbered });
  expect(marginNumbers.all).toEqual([
    { label: "26", start: 0, end: A.length + 2 },
    { label: "27", start: A.length + 2, end: text.length },
  ]);
});
