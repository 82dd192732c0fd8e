import { expect, test } from "vitest";
import { checkText } from "../../../server/checks/check";
import type { Finding } from "../../../server/checks/finding";
import { marksOf } from "../../../server/features/support-card";
import type { DraftFormat } from "../../../server/law/types";
import { changeOf } from "../../../server/library/read/practice";
import type { Passage } from "../../../server/library/types";
import { type Locale, MESSAGES } from "../../../server/messages/features/cards";
import { addRecords } from "../features/fixture";
import { libraryOf } from "./fixture";

const GIVEN_UP = "An der mit BGE 120 II 10 E. 3.1 begründeten Rechtsprechung kann nicht festgehalten werden.";
const ruling = (bge: string, date: string, texts: Record<string, string>, rest = {}) => ({
  ...{ bge, date, language: "de", ...rest },
  considerations: Object.entries(texts).map(([number, text]) => ({ number, text, published: true })),
});

/** The references look real; the words are made up. */
const LAW = [
  ruling("120 II 10", "1994-01-05", { "3.1": "Der Mieter haftet." }, { docket: "4C.1/1993" }),
  ruling(
    "146 III 50",
    "2020-02-03",
    {
      2: `Vorab dies. ${GIVEN_UP} Mehr folgt.`,
      3: "An BGE 121 II 20 ist festzuhalten. BGE 122 II 30 ist insoweit überholt.",
      4: "Die frühere Praxis (BGE 123 II 40 E. 2-4) wurde mit BGE 135 III 60 aufgegeben.",
    },
    { docket: "4A_5/2019" },
  ),
  ruling(
    "147 III 70",
    "2021-03-04",
    { 2: "Die Frist ist gewahrt." },
    {
      regeste: {
        de: "Miete.\nDie in BGE 124 II 50 veröffentlichte Rechtsprechung ist überholt (E. 2).",
        fr: "Bail.\nLa jurisprudence publiée à l'ATF 124 II 50 est dépassée (consid. 2).",
      },
    },
  ),
  ruling(
    "148 III 80",
    "2022-04-05",
    {
      1: "Nach BGE 127 II 80 gilt dies. Nach BGE 127 II 80 gilt das. Nach BGE 127 II 80 gilt jenes.",
      "2.1": "In BGE 125 II 60 E. 4 hiess es anders. BGE 125 II 60 stützte sich auf den Wortlaut.",
      "2.2":
        "BGE 125 II 60 überzeugt wenig. Mit BGE 126 II 70 wurde die Praxis zur Pacht geändert. BGE 126 II 70 weist den Weg. BGE 126 II 70 gilt auch hier.",
    },
    { regeste: { de: "Miete.\nDer Vermieter haftet (Änderung der Rechtsprechung; E. 2.2)." } },
  ),
  ruling(
    "148 III 90",
    "2022-05-06",
    {
      "3.1":
        "Das Bundesgericht hat die «60er-Regel» stets angewandt (BGE 130 III 10 E. 2). Die Frist läuft (BGE 131 III 20 E. 4).",
      "3.2":
        "Es galt die sog. «12/15-Regel», welche mit BGE 140 III 30 abgelöst wurde. Die Meier-Praxis ist nicht aufzugeben.",
      4: "Nach der früheren Rechtsprechung trug der Pächter sämtliche Kosten der Bewässerung (BGE 132 III 40 E. 5). Das wurde bemängelt. Mit BGE 141 III 50 hat das Bundesgericht diese Rechtsprechung geändert.",
    },
    {
      regeste: {
        de: 'Pacht.\nDie "60er-Regel" wird aufgegeben (E. 3).',
        it: 'Affitto.\nLa "regola dei 60 anni" è abbandonata (consid. 3).',
      },
    },
  ),
];

const { folder, library } = libraryOf(LAW);

function check(text: string, format: DraftFormat = "markdown", locale?: Locale): Finding[] {
  return checkText(text, format, library(), { locale }).findings.filter(({ code }) => code === "practice-changed");
}
const severities = (citation: string): string[] =>
  check(`Der Mieter haftet (${citation}).`).map(({ severity }) => severity);

test("a changed practice comes with the later passage, and a fix that adds it", () => {
  expect(check("Der Mieter haftet (BGE 120 II 10 E. 3.1).")).toMatchObject([
    {
      ...{ severity: "warning", start: 19, end: 39 },
      message: expect.stringContaining(
        `laut BGE 146 III 50 E. 2 ganz oder teilweise geändert oder überholt: «${GIVEN_UP}»`,
      ),
      evidence: [{ citation: "BGE 146 III 50 E. 2", text: GIVEN_UP }],
      fixes: [{ text: "BGE 120 II 10 E. 3.1; vgl. aber BGE 146 III 50 E. 2" }],
    },
  ]);
});

test.each([
  ["BGE 120 II 10 E. 3", ["warning"]],
  ["BGE 120 II 10 E. 2-4", ["warning"]],
  ["Urteil 4C.1/1993 E. 3.1", ["warning"]],
  ["BGE 120 II 10 E. 3.2", []],
  ["BGE 120 II 10", ["info"]],
  ["BGE 122 II 30", ["warning"]],
  ["BGE 122 II 30 E. 5", ["info"]],
  ["BGE 123 II 40 E. 3b", ["warning"]],
  ["BGE 123 II 40 E. 5", []],
  ["BGE 121 II 20", []],
  ["BGE 135 III 60", []],
  ["BGE 146 III 50 E. 2", []],
])("%s gives %j", (citation, expected) => {
  expect(severities(citation)).toEqual(expected);
});

test("a Regeste that announces a change marks the ruling that it discusses there, as information", () => {
  expect(check("Der Mieter haftet (BGE 125 II 60 E. 4).")).toMatchObject([
    { severity: "info", evidence: [{ text: "Der Vermieter haftet (Änderung der Rechtsprechung; E. 2.2)." }] },
  ]);
  expect(["BGE 125 II 60 E. 7", "BGE 126 II 70", "BGE 127 II 80"].flatMap(severities)).toEqual([]);
});

test.each([
  "Der Mieter haftet (BGE 120 II 10 E. 3.1; vgl. aber BGE 146 III 50 E. 2).",
  "Der Mieter haftet (BGE 120 II 10 E. 3.1). Anders sieht es das Urteil 4A_5/2019.",
  "Der Mieter haftet (BGE 123 II 40 E. 3; BGE 135 III 60).",
  "Nach der früheren Rechtsprechung haftete der Mieter (BGE 120 II 10 E. 3.1).",
  "Der Mieter haftete (BGE 120 II 10 E. 3.1). Diese Praxis wurde aufgegeben.",
  "Der Mieter haftet nicht.[^1]\n\n[^1]: Anders noch BGE 120 II 10 E. 3.1.",
  "Selon l'ancienne jurisprudence, le locataire répondait (ATF 120 II 10 consid. 3.1).",
  "Secondo la precedente giurisprudenza rispondeva il conduttore (DTF 120 II 10 consid. 3.1).",
])("she knows: %s", (text) => {
  expect(check(text)).toEqual([]);
});

test.each([
  ["Ab 60 Jahren ist ein Umzug unzumutbar (BGE 130 III 10 E. 2).", 'Die "60er-Regel" wird aufgegeben'],
  ["Nach dem sechzigsten Geburtstag ist ein Umzug unzumutbar (BGE 130 III 10).", "60er-Regel"],
  ["Dopo i 60 anni non si può di regola esigere un trasloco (DTF 130 III 10).", '"regola dei 60 anni" è abbandonata'],
  ["Der Pächter trägt sämtliche Kosten der Bewässerung (BGE 132 III 40).", "diese Rechtsprechung geändert"],
  ["Le fermier paie l'arrosage (ATF 132 III 40 consid. 5).", "diese Rechtsprechung geändert"],
  ["Selon la règle des 12/15, le fermier paie (ATF 133 III 60).", "mit BGE 140 III 30 abgelöst"],
])("a rule whose end is only reported: %s", (text, words) => {
  expect(check(text)).toMatchObject([{ severity: "info", evidence: [{ text: expect.stringContaining(words) }] }]);
});

test.each([
  "Ein Umzug ist zumutbar (BGE 130 III 10 E. 2).",
  "Nach Art. 60 OR verjährt dies (BGE 130 III 10 E. 2).",
  "Ab 60 Jahren ist ein Umzug unzumutbar (BGE 130 III 10 E. 7).",
  "Die Frist von 60 Tagen läuft (BGE 131 III 20 E. 4).",
  "Der Zins ist geschuldet (BGE 132 III 40 E. 5).",
  "Der Pächter trägt sämtliche Kosten der Bewässerung nicht (BGE 141 III 50).",
  "Nach der früheren 12/15-Regel zahlte der Pächter (BGE 133 III 60).",
  "Die 12/15-Regel hilft ihm wenig (BGE 140 III 30).",
  "Nach der Meier-Praxis zahlt der Pächter (BGE 133 III 60).",
])("another point, or the new rule: %s", (text) => {
  expect(check(text)).toEqual([]);
});

test("the Regeste is quoted in the draft's language, and the message is in the editor's", () => {
  const draft = "Selon l'ATF 124 II 50, le locataire répond de la chose.";
  expect(check(draft, "plaintext", "en")).toMatchObject([
    {
      message: expect.stringMatching(/^According to ATF 147 III 70 \(regeste\)/),
      evidence: [{ text: "La jurisprudence publiée à l'ATF 124 II 50 est dépassée (consid. 2)." }],
      fixes: [{ text: "ATF 124 II 50 (cf. toutefois ATF 147 III 70)" }],
    },
  ]);
});

test("a suggested Erwägung is marked too", () => {
  const passage = library().passageByKey("BGE 120 II 10 E. 3.1") as Passage;
  const hit = { passage, excerpt: "", restatedIn: [], changed: changeOf(library(), passage) };
  expect(marksOf(hit, MESSAGES.en, "fr")).toEqual([
    "This practice was changed, wholly or in part: see ATF 146 III 50.",
  ]);
  expect(changeOf(library(), { ...passage, number: "4" })).toBeUndefined();
});

test("an Erwägung that the Court still cites is marked only for a sentence on the changed point", async () => {
  const still = { 2: "Die Frist läuft (BGE 128 II 90 E. 6)." };
  await addRecords(folder, [
    ruling("149 III 10", "2023-01-02", {
      2: "An der in BGE 128 II 90 vertretenen Ansicht, der Vermieter zahle die Reparatur der Maschine, ist nicht festzuhalten.",
    }),
    ruling("149 III 20", "2023-02-03", still),
    ruling("149 III 30", "2023-03-04", still),
  ]);
  expect([severities("BGE 128 II 90 E. 6"), severities("BGE 128 II 90 E. 7")]).toEqual([[], ["info"]]);
  expect(check("Der Vermieter zahlt die Reparatur der Maschine (BGE 128 II 90 E. 6).")).toMatchObject([
    { severity: "info" },
  ]);
});

test("a later import shows at once", async () => {
  expect(severities("BGE 121 II 20")).toEqual([]);
  await addRecords(folder, [
    ruling("150 III 90", "2024-05-06", { 2: "An BGE 121 II 20 kann nicht festgehalten werden." }),
  ]);
  expect(severities("BGE 121 II 20")).toEqual(["warning"]);
});
