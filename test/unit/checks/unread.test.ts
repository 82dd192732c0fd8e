import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkText } from "../../../server/checks/check";
import { readDraftFile } from "../../../server/cli/draft-file";
import { formatOfFile } from "../../../server/draft/read";
import { checker } from "./fixture";

const { findings, folder, library } = checker();

test("what is printed unread is a warning, and a comment an information", () => {
  const text = "Das gilt auch hier. % Art. 8 ZGB\n\\input{kapitel}";
  expect(
    findings(text, "latex").map(({ code, severity, start, end }) => [code, severity, text.slice(start, end)]),
  ).toEqual([
    ["not-read", "info", "Art. 8 ZGB"],
    ["not-read", "warning", "\\input{kapitel}"],
  ]);
  expect(findings(text, "latex", { locale: "fr" })[1].message).toContain("(\\input{kapitel}) n’a pas été lu");
  expect(findings(text, "latex", { off: ["not-read"] })).toEqual([]);
});

const DRAFT = `Erwägungen

1. Gemäss Art. 41 Abs. 7 OR gilt „für Schäden“ dasselbe (BGE 146 VI 136 E. 2.2).
2. Selon l’arrêt précité et l’art. 41 al. 9
   CO, la responsabi-
   lité est engagée (ATF 140 III 18 consid. 2).

Das folgt aus Art. 41 Abs. 8 des Obligationenrechts.
`;
const utf16 = (text: string): Buffer => Buffer.from(`\ufeff${text}`, "utf16le");
const ANSI: Record<string, string> = { "„": "\x84", "“": "\x93", "’": "\x92" };
const SAVED: Record<string, string | Buffer> = {
  CRLF: DRAFT.replaceAll("\n", "\r\n"),
  CR: DRAFT.replaceAll("\n", "\r"),
  "a byte order mark": `\ufeff${DRAFT}`,
  "UTF-16": utf16(DRAFT),
  "UTF-16, big-endian": utf16(DRAFT).swap16(),
  "Windows-1252": Buffer.from(
    DRAFT.replace(/[„“’]/g, (mark) => ANSI[mark]),
    "latin1",
  ),
  "decomposed letters": DRAFT.normalize("NFD"),
  "no-break spaces": DRAFT.replaceAll(" ", "\u00a0"),
  "thin spaces": DRAFT.replaceAll(" ", "\u2009"),
  "trailing spaces": DRAFT.replaceAll("\n", "  \n"),
  "soft hyphens": DRAFT.replace(/(?<=\p{Ll})(?=\p{Ll})/gu, "\u00ad"),
  "zero-width spaces": DRAFT.replaceAll(" ", " \u200b"),
};

test.each(Object.keys(SAVED))("a draft saved with %s gives the same findings", async (variant) => {
  for (const name of ["a.md", "a.tex", "a.typ", "a.txt"]) {
    const said = async (content: string | Buffer): Promise<string[]> => {
      writeFileSync(join(folder, name), content);
      const { text } = await readDraftFile(join(folder, name), {});
      return checkText(text, formatOfFile(name), library()).findings.map(({ code, message }) => `${code} ${message}`);
    };
    const expected = await said(DRAFT);
    expect(expected).toHaveLength(5);
    expect(await said(SAVED[variant]), name).toEqual(expected);
  }
});
