// The references are real, and so are the few sentences of statutes that matter. The rest is made up.
const numbered = (...texts: string[]) => texts.map((text, at) => ({ number: String(at + 1), text }));
const act = (sr: string, abbreviation: string, asOf: string, articles: object[], more = {}) => ({
  ...{ sr, language: "de", abbreviation, title: abbreviation, asOf, complete: true, articles },
  ...more,
});
const article = (number: string, title: string, paragraphs: object[]) => ({ number, headings: [title], paragraphs });
const events = (sr: string, article: string, ...all: [string, string, string?][]) => ({
  ...{ sr, article },
  events: all.map(([date, kind, paragraph]) => ({ date, kind, paragraph })),
});

export const OLD_WORDS = "Die Anschlussberufung ist unzulässig.";
export const NEW_WORDS = "In familienrechtlichen Streitigkeiten beträgt die Frist 30 Tage.";
const FIRST = "Die Frist zur Berufung beträgt zehn Tage.";

export const LAW = [
  act("272", "ZPO", "2024-01-01", [
    article("142", "Fristen", numbered("Fristen beginnen am folgenden Tag.")),
    article("200", "Vergleich", numbered("Die Behörde lädt innert 20 Tagen vor.", "Sie führt ein Protokoll.")),
    article("201", "Kosten", numbered("Die Kosten trägt der Kanton.")),
    article("314", "Summarisches Verfahren", numbered(FIRST, OLD_WORDS)),
  ]),
  act("272", "ZPO", "2026-01-01", [
    article("141a", "Elektronische Mittel", numbered("Das Gericht kann per Video verhandeln.")),
    article("142", "Fristen", [...numbered("Fristen beginnen am folgenden Tag."), { number: "1bis", text: "Neu." }]),
    article("200", "Vergleich", numbered("Die Behörde lädt innert 40 Tagen vor.", "…")),
    { number: "201", repealed: true, paragraphs: [] },
    article("314", "Summarisches Verfahren", numbered(`${FIRST} ${OLD_WORDS}`, NEW_WORDS)),
  ]),
  events("272", "141a", ["2025-01-01", "eingefuegt"]),
  events("272", "142", ["2025-01-01", "eingefuegt", "1bis"]),
  events("272", "314", ["2025-01-01", "fassung", "1"], ["2025-01-01", "fassung", "2"]),

  act("220", "OR", "2026-01-01", [
    article("31", "Irrtum", numbered("Die Erklärung erfolgt binnen Jahresfrist.")),
    article("41", "Haftung", numbered("Wer Schaden zufügt, ersetzt ihn.")),
    article("60", "Verjährung", [
      ...numbered("Der Anspruch verjährt mit Ablauf von drei Jahren, jedenfalls von zehn Jahren."),
      { number: "1bis", text: "Bei Tötung gelten zwanzig Jahre." },
    ]),
  ]),
  act("220", "OR", "2999-01-01", [
    article("31", "Irrtum", numbered("Die Erklärung erfolgt binnen Jahresfrist.")),
    article("41", "Haftung", numbered("Wer Schaden stiftet, ersetzt ihn ganz.", "Auch Roboter haften.")),
  ]),
  events("220", "60", ["2020-01-01", "fassung", "1"], ["2020-01-01", "eingefuegt", "1bis"]),

  act("235.1", "DSG", "2023-09-01", [
    article("4", "Beauftragter", numbered("Der Beauftragte beaufsichtigt die Anwendung.")),
    article("6", "Grundsätze", numbered("Daten sind rechtmässig zu bearbeiten.", "Es gilt Treu und Glauben.")),
    article("8", "Datensicherheit", numbered("Technische Massnahmen gewährleisten die Datensicherheit.")),
    article("13", "Zertifizierung", numbered("Systeme lassen sich bewerten.")),
    article("25", "Auskunftsrecht", numbered("Jede Person kann Auskunft verlangen.")),
    article("60", "Verletzung von Pflichten", numbered("Mit Busse wird bestraft, wer lügt.")),
  ]),
];

export const on = (day: string | undefined, text: string): string => (day ? `---\nas-of: ${day}\n---\n${text}` : text);
