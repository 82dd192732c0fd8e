import type { Failure } from "../../errors";
import type { Locale } from "../../text/types";
import { failureText } from "../failures";
import { READER } from "../reader";
import { VOICE_MESSAGES } from "../voices";
import { OLD_LAW } from "./old-law";
import { READING } from "./reading";
import { RESULTS } from "./results";

export function shortDate(iso: string): string {
  return iso.split("-").map(Number).reverse().join(".");
}

/** `1’715`. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, "’");
}

const de = {
  ...OLD_LAW.de,
  ...READING.de,
  ...RESULTS.de,
  voices: VOICE_MESSAGES.de,
  reader: READER.de,
  languages: { de: "deutsche", fr: "französische", it: "italienische" },
  asOf: (date: string) => `Stand ${date}`,
  repealed: "Aufgehoben.",
  actRepealed: "Dieser Erlass ist aufgehoben.",
  otherLanguage: (language: string) =>
    `Ihre Bibliothek enthält dazu keinen Text in der Sprache des Entwurfs; gezeigt wird die ${language} Fassung.`,
  newerVersion: (language: string, date: string) =>
    `Die ${language} Fassung in Ihrer Bibliothek ist neuer (Stand ${date}).`,
  paragraphAbsent: (number: string) => `Abs. ${number} steht nicht im Text Ihrer Bibliothek.`,
  newVersion: "Als neues Recht zitiert: Prüfen Sie, ob dieser Stand es schon enthält.",
  otherVersion:
    "Früheres oder geplantes Recht. Ihre Bibliothek enthält nur den geltenden Wortlaut, der davon abweichen kann.",
  cantonal: "Dieser kantonale Erlass ist nicht in Ihrer Bibliothek. Das Zitat wird nicht geprüft.",
  articleAbsent: "Dieser Artikel ist nicht in Ihrer Bibliothek.",

  invented: "erfundenes Beispiel",
  open: "Öffnen",
  regeste: "Regeste",
  timesCited: (count: number) => `${count}× zitiert`,
  rulingAbsent: "Dieser Entscheid ist nicht in Ihrer Bibliothek.",
  considerationAbsent: (number: string) => `E. ${number} steht nicht im Text Ihrer Bibliothek, der Lücken haben kann.`,
  strasbourg: "Urteile des EGMR speichert und prüft Consid nicht.",
  ofAnotherDay: (date: string) => `Einen Entscheid vom ${date} hat Ihre Bibliothek unter dieser Nummer nicht.`,
  readBack: "Der Rückverweis wurde als dieser Entscheid gelesen.",
  citedFor: "Dafür zitieren ihn spätere Entscheide:",

  insert: "Einfügen",
  alreadyCited: "bereits zitiert",
  meaning: "Die Prozentzahl sagt, ob die Erwägung Ihre Frage behandelt, nicht, ob sie Ihnen recht gibt.",
  provisional: "Vorläufige Treffer: Die Bewertung läuft noch. Zeigen Sie gleich nochmals auf das Zitat.",
  searching: "Die Suche nach Erwägungen läuft noch. Zeigen Sie gleich nochmals auf das Zitat.",
  searchFailed: (failure: Failure) => `Die Suche ist fehlgeschlagen: ${failureText(failure, "de")}`,
  unranked: "Vorläufige Treffer, nicht bewertet:",
  nothing: (threshold: string) => `Keine Erwägung gefunden, die diesen Satz behandelt (Schwelle ${threshold}).`,
  covers: (rulings: string, period: string, leading: string) =>
    `Ihre Bibliothek umfasst ${rulings} Entscheide${period}, davon ${leading} BGE.`,
  coversSample: (rulings: string) => `Die Beispielbibliothek umfasst nur ${rulings} erfundene Entscheide.`,
  noRulings: "Ihre Bibliothek enthält noch keine Entscheide.",
  libraryProblem: (reason: string) => `Die Bibliothek lässt sich nicht lesen: ${reason}`,

  insertAction: (citation: string) => `Einfügen: ${citation}`,
  quoteAction: (citation: string) => `Mit Wortlaut einfügen: ${citation}`,
  footnoteAction: (citation: string) => `Als Fussnote einfügen: ${citation}`,
  bracketsAction: (citation: string) => `In Klammern einfügen: ${citation}`,
  findSupport: "Rechtsprechung zu diesem Satz suchen",
  pick: "Welche Erwägung soll eingefügt werden?",
  noSentence: "Setzen Sie den Cursor in einen Satz des Entwurfs.",
  allCited: "Der Satz zitiert die besten Erwägungen bereits.",
  tryAgain: "Die Suche wurde unterbrochen. Versuchen Sie es nochmals.",
  sentenceChanged: "Nichts eingefügt: Der Satz hat sich inzwischen geändert. Suchen Sie nochmals.",
  passageGone: "Nichts eingefügt: Die Bibliothek hat sich inzwischen geändert. Suchen Sie nochmals.",
  alreadyCitedHere: "Nichts eingefügt: Der Satz zitiert diese Erwägung bereits.",
  editRefused: "Nichts eingefügt: Der Editor hat die Änderung abgelehnt.",
  tooLarge: (megabytes: number) => `Consid liest Entwürfe bis ${megabytes} MB. Teilen Sie die Datei auf.`,

  badSetting: (key: string, type: string) => `Die Einstellung ${key} muss ${type} sein. Es gilt der Standardwert.`,
  aString: "ein Text (string)",
  aBoolean: "true oder false",
  aProbability: "eine Zahl von 0 bis 1 oder null",
  anInteger: (max: number) => `eine ganze Zahl von 1 bis ${max}`,
  oneOf: (values: string) => `einer der Werte ${values}`,
  aListOf: (values: string) => `eine Liste aus ${values}`,
};

export type Messages = typeof de;

const fr: Messages = {
  ...OLD_LAW.fr,
  ...READING.fr,
  ...RESULTS.fr,
  voices: VOICE_MESSAGES.fr,
  reader: READER.fr,
  languages: { de: "allemande", fr: "française", it: "italienne" },
  asOf: (date) => `État le ${date}`,
  repealed: "Abrogé.",
  actRepealed: "Cet acte est abrogé.",
  otherLanguage: (language) =>
    `Votre bibliothèque n’a pas ce texte dans la langue du projet ; voici la version ${language}.`,
  newerVersion: (language, date) => `La version ${language} de votre bibliothèque est plus récente (état le ${date}).`,
  paragraphAbsent: (number) => `L’al. ${number} ne figure pas dans le texte de votre bibliothèque.`,
  newVersion: "Cité comme nouveau droit : vérifiez que cet état du texte le contient déjà.",
  otherVersion:
    "Ancien droit ou projet. Votre bibliothèque ne contient que la teneur en vigueur, qui peut être différente.",
  cantonal: "Cet acte cantonal n’est pas dans votre bibliothèque. La citation n’est pas vérifiée.",
  articleAbsent: "Cet article n’est pas dans votre bibliothèque.",

  invented: "exemple inventé",
  open: "Ouvrir",
  regeste: "Regeste",
  timesCited: (count) => `cité ${count}×`,
  rulingAbsent: "Cet arrêt n’est pas dans votre bibliothèque.",
  considerationAbsent: (number) =>
    `Le consid. ${number} ne figure pas dans le texte de votre bibliothèque, qui peut être lacunaire.`,
  strasbourg: "Consid n’enregistre ni ne vérifie les arrêts de la CourEDH.",
  ofAnotherDay: (date) => `Votre bibliothèque n’a pas de décision du ${date} sous ce numéro.`,
  readBack: "Le renvoi a été compris comme visant cet arrêt.",
  citedFor: "Des arrêts ultérieurs le citent ainsi :",

  insert: "Insérer",
  alreadyCited: "déjà cité",
  meaning: "Le pourcentage dit si le considérant traite de votre question, non s’il vous donne raison.",
  provisional: "Résultats provisoires : l’évaluation est en cours. Survolez à nouveau la référence dans un instant.",
  searching: "La recherche de considérants est en cours. Survolez à nouveau la référence dans un instant.",
  searchFailed: (failure) => `La recherche a échoué : ${failureText(failure, "fr")}`,
  unranked: "Résultats provisoires, non évalués :",
  nothing: (threshold) => `Aucun considérant trouvé qui traite de cette phrase (seuil de ${threshold}).`,
  covers: (rulings, period, leading) => `Votre bibliothèque compte ${rulings} arrêts${period}, dont ${leading} ATF.`,
  coversSample: (rulings) => `La bibliothèque d’exemple ne compte que ${rulings} arrêts inventés.`,
  noRulings: "Votre bibliothèque ne contient pas encore d’arrêts.",
  libraryProblem: (reason) => `La bibliothèque est illisible : ${reason}`,

  insertAction: (citation) => `Insérer : ${citation}`,
  quoteAction: (citation) => `Insérer avec l’extrait : ${citation}`,
  footnoteAction: (citation) => `Insérer en note : ${citation}`,
  bracketsAction: (citation) => `Insérer entre parenthèses : ${citation}`,
  findSupport: "Chercher la jurisprudence sur cette phrase",
  pick: "Quel considérant faut-il insérer ?",
  noSentence: "Placez le curseur dans une phrase du projet.",
  allCited: "La phrase cite déjà les meilleurs considérants.",
  tryAgain: "La recherche a été interrompue. Réessayez.",
  sentenceChanged: "Rien n’a été inséré : la phrase a changé entre-temps. Relancez la recherche.",
  passageGone: "Rien n’a été inséré : la bibliothèque a changé entre-temps. Relancez la recherche.",
  alreadyCitedHere: "Rien n’a été inséré : la phrase cite déjà ce considérant.",
  editRefused: "Rien n’a été inséré : l’éditeur a refusé la modification.",
  tooLarge: (megabytes) => `Consid lit les projets jusqu’à ${megabytes} Mo. Scindez le fichier.`,

  badSetting: (key, type) => `Le paramètre ${key} doit être ${type}. La valeur par défaut s’applique.`,
  aString: "un texte (string)",
  aBoolean: "true ou false",
  aProbability: "un nombre de 0 à 1 ou null",
  anInteger: (max) => `un nombre entier de 1 à ${max}`,
  oneOf: (values) => `l’une des valeurs ${values}`,
  aListOf: (values) => `une liste de valeurs parmi ${values}`,
};

const it: Messages = {
  ...OLD_LAW.it,
  ...READING.it,
  ...RESULTS.it,
  voices: VOICE_MESSAGES.it,
  reader: READER.it,
  languages: { de: "tedesca", fr: "francese", it: "italiana" },
  asOf: (date) => `Stato ${date}`,
  repealed: "Abrogato.",
  actRepealed: "Questo atto è abrogato.",
  otherLanguage: (language) =>
    `La sua biblioteca non ha questo testo nella lingua della bozza; ecco la versione ${language}.`,
  newerVersion: (language, date) => `La versione ${language} della sua biblioteca è più recente (stato ${date}).`,
  paragraphAbsent: (number) => `Il cpv. ${number} non figura nel testo della sua biblioteca.`,
  newVersion: "Citato come nuovo diritto: verifichi che questo stato del testo lo contenga già.",
  otherVersion:
    "Diritto anteriore o disegno di legge. La sua biblioteca contiene solo il tenore in vigore, che può essere diverso.",
  cantonal: "Questo atto cantonale non è nella sua biblioteca. La citazione non viene verificata.",
  articleAbsent: "Questo articolo non è nella sua biblioteca.",

  invented: "esempio inventato",
  open: "Apri",
  regeste: "Regesto",
  timesCited: (count) => `citato ${count}×`,
  rulingAbsent: "Questa sentenza non è nella sua biblioteca.",
  considerationAbsent: (number) =>
    `Il consid. ${number} non figura nel testo della sua biblioteca, che può essere lacunoso.`,
  strasbourg: "Consid non memorizza né verifica le sentenze della CorteEDU.",
  ofAnotherDay: (date) => `La sua biblioteca non ha una decisione del ${date} con questo numero.`,
  readBack: "Il rinvio è stato inteso come riferito a questa sentenza.",
  citedFor: "Sentenze successive la citano così:",

  insert: "Inserisci",
  alreadyCited: "già citato",
  meaning: "La percentuale dice se il considerando tratta la sua questione, non se le dà ragione.",
  provisional: "Risultati provvisori: la valutazione è in corso. Torni sulla citazione tra un istante.",
  searching: "La ricerca dei considerandi è in corso. Torni sulla citazione tra un istante.",
  searchFailed: (failure) => `La ricerca non è riuscita: ${failureText(failure, "it")}`,
  unranked: "Risultati provvisori, non valutati:",
  nothing: (threshold) => `Nessun considerando trovato che tratti questa frase (soglia ${threshold}).`,
  covers: (rulings, period, leading) =>
    `La sua biblioteca comprende ${rulings} sentenze${period}, di cui ${leading} DTF.`,
  coversSample: (rulings) => `La biblioteca di esempio comprende solo ${rulings} sentenze inventate.`,
  noRulings: "La sua biblioteca non contiene ancora sentenze.",
  libraryProblem: (reason) => `Impossibile leggere la biblioteca: ${reason}`,

  insertAction: (citation) => `Inserisci: ${citation}`,
  quoteAction: (citation) => `Inserisci con l’estratto: ${citation}`,
  footnoteAction: (citation) => `Inserisci in nota: ${citation}`,
  bracketsAction: (citation) => `Inserisci tra parentesi: ${citation}`,
  findSupport: "Cerca giurisprudenza su questa frase",
  pick: "Quale considerando va inserito?",
  noSentence: "Posizioni il cursore in una frase della bozza.",
  allCited: "La frase cita già i considerandi migliori.",
  tryAgain: "La ricerca è stata interrotta. Riprovi.",
  sentenceChanged: "Nessun inserimento: nel frattempo la frase è cambiata. Ripeta la ricerca.",
  passageGone: "Nessun inserimento: nel frattempo la biblioteca è cambiata. Ripeta la ricerca.",
  alreadyCitedHere: "Nessun inserimento: la frase cita già questo considerando.",
  editRefused: "Nessun inserimento: l’editor ha rifiutato la modifica.",
  tooLarge: (megabytes) => `Consid legge bozze fino a ${megabytes} MB. Suddivida il file.`,

  badSetting: (key, type) => `L’impostazione ${key} deve essere ${type}. Si applica il valore predefinito.`,
  aString: "un testo (string)",
  aBoolean: "true o false",
  aProbability: "un numero da 0 a 1 o null",
  anInteger: (max) => `un numero intero da 1 a ${max}`,
  oneOf: (values) => `uno dei valori ${values}`,
  aListOf: (values) => `un elenco di valori tra ${values}`,
};

const en: Messages = {
  ...OLD_LAW.en,
  ...READING.en,
  ...RESULTS.en,
  voices: VOICE_MESSAGES.en,
  reader: READER.en,
  languages: { de: "German", fr: "French", it: "Italian" },
  asOf: (date) => `as of ${date}`,
  repealed: "Repealed.",
  actRepealed: "This act is repealed.",
  otherLanguage: (language) => `Your library lacks this text in the draft’s language; this is the ${language} version.`,
  newerVersion: (language, date) => `The ${language} version in your library is newer (as of ${date}).`,
  paragraphAbsent: (number) => `Paragraph ${number} is not in your library’s text.`,
  newVersion: "Cited as new law: check that the text of this date already holds it.",
  otherVersion: "Former or planned law. Your library holds only the wording in force, which may differ.",
  cantonal: "This cantonal act is not in your library, so the citation is not checked.",
  articleAbsent: "This article is not in your library.",

  invented: "invented example",
  open: "Open",
  regeste: "Regeste",
  timesCited: (count) => `cited ${count}×`,
  rulingAbsent: "This ruling is not in your library.",
  considerationAbsent: (number) => `Consideration ${number} is not in your library’s text, which may have gaps.`,
  strasbourg: "Consid neither stores nor checks Strasbourg’s judgments.",
  ofAnotherDay: (date) => `Your library has no decision of ${date} under this number.`,
  readBack: "The back reference was read as this ruling.",
  citedFor: "Later rulings cite it for this:",

  insert: "Insert",
  alreadyCited: "already cited",
  meaning: "The percentage says whether the consideration treats your question, not whether it agrees with you.",
  provisional: "Provisional results: they are still being ranked. Hover again in a moment.",
  searching: "The search for considerations is still running. Hover again in a moment.",
  searchFailed: (failure) => `The search failed: ${failureText(failure, "en")}`,
  unranked: "Provisional results, not ranked:",
  nothing: (threshold) => `Found no consideration that treats this sentence (threshold ${threshold}).`,
  covers: (rulings, period, leading) => `Your library holds ${rulings} rulings${period}, ${leading} of them BGE.`,
  coversSample: (rulings) => `The sample library holds only ${rulings} invented rulings.`,
  noRulings: "Your library holds no rulings yet.",
  libraryProblem: (reason) => `The library cannot be read: ${reason}`,

  insertAction: (citation) => `Insert: ${citation}`,
  quoteAction: (citation) => `Insert with a quotation: ${citation}`,
  footnoteAction: (citation) => `Insert as a footnote: ${citation}`,
  bracketsAction: (citation) => `Insert in brackets: ${citation}`,
  findSupport: "Find case law on this sentence",
  pick: "Which consideration should be inserted?",
  noSentence: "Put the cursor in a sentence of the draft.",
  allCited: "The sentence already cites the best considerations.",
  tryAgain: "The search was interrupted. Try again.",
  sentenceChanged: "Nothing inserted: the sentence has changed in the meantime. Search again.",
  passageGone: "Nothing inserted: the library has changed in the meantime. Search again.",
  alreadyCitedHere: "Nothing inserted: the sentence already cites this consideration.",
  editRefused: "Nothing inserted: the editor refused the edit.",
  tooLarge: (megabytes) => `Consid reads drafts of up to ${megabytes} MB. Split the file.`,

  badSetting: (key, type) => `The setting ${key} must be ${type}. The default applies.`,
  aString: "a string",
  aBoolean: "true or false",
  aProbability: "a number from 0 to 1 or null",
  anInteger: (max) => `a whole number from 1 to ${max}`,
  oneOf: (values) => `one of ${values}`,
  aListOf: (values) => `a list of ${values}`,
};

/** All that a lawyer reads. */
export const MESSAGES: Record<Locale, Messages> = { de, fr, it, en };
