import { checkText } from "../../../../server/checks/check";
import type { Finding } from "../../../../server/checks/finding";
import { libraryOf } from "../fixture";

const article = (number: string, title: string, ...texts: string[]) => ({
  number,
  headings: [title],
  paragraphs: texts.map((text, at) => ({ number: texts.length > 1 ? String(at + 1) : null, text })),
});
const act = (sr: string, abbreviation: string, articles: object[], rest = {}) => ({
  ...{ sr, language: "de", abbreviation, title: abbreviation, asOf: "2026-01-01", complete: true, articles },
  ...rest,
});

/** The wording is shortened, and partly made up. */
const LAW = [
  act("220", "OR", [
    article(
      "18",
      "Auslegung der Verträge",
      "Bei der Beurteilung eines Vertrages ist der übereinstimmende wirkliche Wille zu beachten.",
    ),
    article("127", "Verjährung", "Mit Ablauf von zehn Jahren verjähren alle Forderungen."),
    article(
      "336a",
      "Sanktionen",
      "Die Partei, die das Arbeitsverhältnis missbräuchlich kündigt, hat der anderen Partei eine Entschädigung auszurichten.",
      "Die Entschädigung nach Absatz 1 darf den Betrag nicht übersteigen, der dem Lohn des Arbeitnehmers für sechs Monate entspricht.",
    ),
    article(
      "336c",
      "Kündigung zur Unzeit",
      "Nach Ablauf der Probezeit darf der Arbeitgeber nicht kündigen:\na. während die andere Partei obligatorischen Militärdienst oder Zivildienst leistet;\nb. während der Arbeitnehmer durch Krankheit oder Unfall an der Arbeitsleistung verhindert ist;\nc. während der Schwangerschaft und in den 16 Wochen nach der Niederkunft;\nd. …\ne. während einer Hilfsaktion im Ausland.",
      "Die Kündigung, die während einer Sperrfrist erklärt wird, ist nichtig.",
      "Es gelten folgende Beträge:",
    ),
  ]),
  act("210", "ZGB", [
    article(
      "18",
      "Fehlen der Urteilsfähigkeit",
      "Wer nicht urteilsfähig ist, vermag keine rechtliche Wirkung herbeizuführen.",
    ),
    article(
      "176",
      "Getrenntleben",
      "Das Gericht muss:\n1. die Unterhaltsbeiträge festlegen;\n2. die Wohnung zuteilen.",
      "Zweiter:\na. Titel:\naa. inländische;\nbb. ausländische.",
    ),
  ]),
  act(
    "210",
    "CC",
    [
      article(
        "18",
        "Absence de discernement",
        "Les actes de celui qui est incapable de discernement n’ont pas d’effet juridique.",
      ),
      article(
        "176",
        "Vie séparée",
        "Le juge:\n1. fixe les contributions d’entretien à verser aux enfants;\n2. attribue;\n3. ordonne.",
        "Second.",
      ),
    ],
    { language: "fr", asOf: "2024-11-18", complete: false },
  ),
  act("311.0", "StGB", [
    {
      number: "139",
      paragraphs: ["1. Wer stiehlt.", "2. …", "3. Wer:\na. so;\nb. anders."].map((text) => ({ number: null, text })),
    },
  ]),
  act("272", "ZPO", [article("59", "Grundsatz", "Erster.", "Dies:\na. eins.")], { complete: false }),
];

export function provisionChecker(): {
  findings(text: string): Finding[];
  codes(text: string): string[];
  fixed(text: string): string;
} {
  const { library } = libraryOf(LAW);
  const findings = (text: string): Finding[] =>
    checkText(text, "markdown", library()).findings.filter(({ severity }) => severity !== "hint");
  return {
    findings,
    codes: (text) => findings(text).map(({ severity, code }) => `${severity} ${code}`),
    fixed(text) {
      const [{ start, end, fixes }] = findings(text);
      return text.slice(0, start) + fixes[0].text + text.slice(end);
    },
  };
}
