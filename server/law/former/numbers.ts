// Well-known rules that a reform has given another number, while their old number stayed in use for something else.

export interface MovedRule {
  /** The German abbreviation. */
  act: string;
  day: string;
  /** The article, with its paragraph where only that moved: `8`, `314/2`. */
  former: string;
  /** Where the rule stands since, in the same form. */
  now: string;
  /** What a sentence about the rule says, in German, French or Italian. */
  subject: RegExp;
  /** How many paragraphs the former article had, where that is known. */
  paragraphs?: number;
}

type Row = [former: string, now: string, subject: string, paragraphs?: number];

const moved = (act: string, day: string, rows: Row[]): MovedRule[] =>
  rows.map(([former, now, subject, paragraphs]) => ({
    act,
    day,
    former,
    now,
    subject: new RegExp(subject, "i"),
    paragraphs,
  }));

const ACCESS = "auskunft|auskünft|einsicht|droit d.accès|accès (?:à|au)|accéder|renseignement|accesso|accedere";

export const MOVED_RULES: readonly MovedRule[] = [
  ...moved("DSG", "2023-09-01", [
    [
      "3",
      "5",
      "begriff|defini|défini|bestimmbar|besonders schützenswert|persönlichkeitsprofil|datensammlung|jeder umgang|(?:personendaten|bearbeiten|bearbeitung) (?:im sinne|i\\.? ?s\\.|gemäss|nach) |(?:sind|gelten als|um) personendaten|identifiable|données sensibles|profil de la personnalité|fichier|données personnelles au sens|identificabil|degni di particolare|profilo della personalità|collezione di dati|dati personali ai sensi",
      0,
    ],
    [
      "4",
      "6",
      "grundsatz|grundsätz|treu und glauben|verhältnismässig|zweck|erkennbar|rechtmässig|einwillig|principe|bonne foi|proportionn|finalité|reconnaissable|licite|consent|principi|buona fede|proporzional|finalità|riconoscibil|lecit|consens",
      5,
    ],
    ["5", "6/5", "richtigkeit|unrichtig|berichtig|exactitude|inexact|rectifi|esattezza|inesatt|rettific", 2],
    [
      "6",
      "16",
      "ausland|ausländisch|grenzüberschreit|drittstaat|\\bUSA\\b|étranger|transfronti|états-unis|estero|transfrontal",
      3,
    ],
    ["7", "8", "datensicherheit|unbefugt|sécurité des données|non autorisé|sicurezza dei dati|non autorizzat", 2],
    ["8", "25", ACCESS, 6],
    ["9", "26", `${ACCESS}|verweiger|aufschieb|refuser|différer|rifiut`, 5],
    ["10", "27", "medien|journalis|médias|giornalis", 2],
    ["10a", "9", "", 3],
    ["11a", "12", "", 6],
    ["12", "30", "persönlichkeit|widerrechtlich|ausdrücklichen willen|personnalité|illicite|personalità|illecit", 3],
    [
      "13",
      "31",
      "rechtfertig|gerechtfertigt|überwiegende|einwillig|widerrechtlich|justifi|prépondérant|consentement|giustific|preponderant|consenso",
      2,
    ],
    ["14", "19", "informationspflicht|zu informieren|devoir d.inform|obbligo di inform", 5],
    [
      "15",
      "32",
      "klage|rechtsanspr|berichtig|vernicht|lösch|gesperrt|actions? |prétention|rectifi|destruction|azion[ei] |pretes|rettific|distruzione",
      4,
    ],
    [
      "16",
      "33",
      "verantwortliche[sn]? (?:bundes)?organ|organe (?:fédéral )?responsable|organo (?:federale )?responsabile",
      2,
    ],
    [
      "17",
      "34",
      "gesetzliche[nr]? grundlage|rechtsgrundlage|formellen sinn|base légale|sens formel|base legale|fondamento giuridico|senso formale",
      2,
    ],
    [
      "19",
      "36",
      "bundesorgan|rechtsgrundlage|gesetzliche[nr]? grundlage|amtshilfe|öffentlichkeitsgesetz|\\bBGÖ|organes? fédéra|base légale|\\bLTrans|organ[oi] federal|base legale|\\bLTras",
      4,
    ],
    ["20", "37", "sperr|s.oppos|opposition|blocco|oppor", 3],
    ["21", "38", "bundesarchiv|archives fédérales|archivio federale", 2],
    ["22", "39", "forschung|statistik|recherche|statistique|ricerca|statistica", 2],
    [
      "25",
      "41",
      "unterl[aä]ss|beseitig|widerrechtlich|berichtig|bestreitungsvermerk|s.abstienne|illicite|rectifi|illecit|rettific",
      5,
    ],
    ["29", "49", "empfehlung|abklärung|recommandation|raccomandazion", 4],
    ["34", "60", "busse|strafbar|bestraft|amende|puni|multa", 2],
    ["35", "62", "schweigepflicht|busse|devoir de discrétion|amende|obbligo di discrezione|multa", 3],
  ]),
  ...moved("BöB", "2021-01-01", [
    ["9", "27", "eignung|aptitude|qualification|idoneità"],
    ["11", "44", "ausschluss|ausschliess|ausgeschlossen|widerruf|exclu|révoc|révoq|esclu|revoc"],
    ["21", "29", "zuschlagskriteri|günstigste|critères? d.adjudication|criteri[o]? d.{1,2}aggiudicazione"],
    ["22", "42", "vertragsschluss|vertragsabschluss|conclusion du contrat|conclusione del contratto"],
    ["27", "52", "beschwerde|recours|ricorso"],
    ["28", "54", "aufschiebende|effet suspensif|effetto sospensivo"],
    ["29", "53", "anfechtbar|sujettes? à recours|impugnabil"],
    ["30", "56", "beschwerdefrist|20 tage|délai de recours|20 jours|termine di ricorso|20 giorni"],
  ]),
  ...moved("BüG", "2018-01-01", [
    ["26", "20", "erleichtert|facilitée|agevolata"],
    [
      "27",
      "21",
      "eheliche|ehegatt|eheschliessung|union conjugale|conjoint|mariage|unione coniugale|coniuge|matrimonio",
    ],
    ["41", "36", "nichtig|erschlichen|annul"],
  ]),
  ...moved("BV", "2000-01-01", [
    ["4", "8", "rechtsgleich|gleichbehandlung|égalité de traitement|parità di trattamento"],
    ["4", "9", "willkür|treu und glauben|arbitrai|bonne foi|arbitri|buona fede"],
    [
      "4",
      "29",
      "rechtliche[sn]? gehör|rechtsverweigerung|être entendu|déni de justice|essere sentit|diniego di giustizia",
    ],
    ["31", "27", "gewerbefreiheit|liberté du commerce|libertà di commercio"],
    ["58", "30", "richter|befangen|\\bjuge|récus|giudice|ricus"],
  ]),
  ...moved("StGB", "2007-01-01", [
    ["11", "19/2", "zurechnungsfähig|vermindert.{0,3} schuldfähig|responsabilité restreinte|responsabilità scemata"],
    ["18", "12", "wissen und willen|eventualvors|dol éventuel|conscience et volonté|dolo eventuale"],
    ["63", "47", "nach dem verschulden|d.après la culpabilité|pena alla colpa"],
    ["68", "49", "asperation|schwersten tat|infraction la plus grave|reato più grave"],
  ]),
  ...moved("ZGB", "2013-01-01", [
    ["369", "398", "entmündig|vormundschaft|interdiction|tutelle|interdizione"],
    ["397a", "426", "fürsorgerisch|fins d.assistance|scopo d.{1,2}assistenza"],
  ]),
  ...moved("LugÜ", "2011-01-01", [
    ["16", "22", "dingliche|droits réels|diritti reali"],
    ["21", "27", "rechtshängig|litispend"],
    ["27", "34", "ordre public|öffentlichen ordnung|ordine pubblico"],
  ]),
  ...moved("OR", "2023-01-01", [
    [
      "725/1",
      "725a",
      "kapitalverlust|hälfte des aktienkapitals|perte de capital|moitié du capital|perdita di capitale|metà del capitale",
    ],
    [
      "725/2",
      "725b",
      "überschuld|zwischenbilanz|rangrücktritt|surendett|bilan intermédiaire|postpos|eccedenza d|bilancio intermedio|posterga",
    ],
    ["697a", "697c", "sonderprüf|sonderuntersuch|contrôle spécial|examen spécial|verifica speciale"],
    ["697b", "697d", "sonderprüf|sonderuntersuch|contrôle spécial|examen spécial|verifica speciale"],
  ]),
  ...moved("ZPO", "2025-01-01", [
    [
      "314/2",
      "314/1",
      "anschlussberufung[^.;]{0,60}(?:unzulässig|nicht zulässig|ausgeschlossen)|appel joint[^.;]{0,60}(?:irrecevable|exclu)|appello incidentale[^.;]{0,60}(?:improponibile|escluso|non è ammesso)",
    ],
  ]),
];
