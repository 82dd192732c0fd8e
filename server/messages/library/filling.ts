import type { Locale } from "../../text/types";
import type { Kinds } from "../checks/kinds";
import { grouped, MESSAGES, type Messages } from "../features/cards";

/** What a library holds, and what its first download has yet to bring. */
interface Arrived {
  rulings: number;
  acts: number;
  filling?: ("acts" | "rulings")[];
}

const de = {
  noLibrary: "Sie haben noch keine Bibliothek.",
  addLaw: "Gesetze und Entscheide hinzufügen",
  byCommand: "Verwenden Sie den Befehl «Consid: Bibliothek ergänzen…» (englisch «Add Law to the Library…»).",
  byShell: (folder: string) =>
    `Fügen Sie Gesetze und Entscheide mit «consid library add opencaselaw fedlex» hinzu. Gesucht in: ${folder}`,
  underWay: "Ihre Bibliothek wird gerade aufgebaut. Sobald die ersten Texte da sind, erscheinen sie hier.",

  arrived: (rulings: string, acts: string) =>
    `Der Download ist noch nicht abgeschlossen. Bisher eingetroffen: Entscheide ${rulings}, Erlasse ${acts}.`,
  article: "Zu diesem Artikel ist noch kein Text eingetroffen.",
  paragraph: (number: string) => `Zu Abs. ${number} ist noch kein Text eingetroffen.`,
  otherLanguage: (language: string) =>
    `Der Text in der Sprache des Entwurfs ist noch nicht eingetroffen; gezeigt wird die ${language} Fassung.`,
  ruling: "Zu diesem Entscheid ist noch kein Text eingetroffen.",
  consideration: (number: string) => `Zu E. ${number} ist noch kein Text eingetroffen.`,
  rulings: "Die Entscheide sind noch nicht eingetroffen.",
  nothing: (threshold: string) => `Bisher keine Erwägung gefunden, die diesen Satz behandelt (Schwelle ${threshold}).`,
  notCited: (citation: string) => `Keiner der bisher eingetroffenen Entscheide zitiert ${citation}`,
  notChecked: (citation: string) => `Noch nicht geprüft, weil der Download nicht abgeschlossen ist: ${citation}`,
};

/** What is said of a library that is not there yet, or not all there. */
export const FILLING: Record<Locale, typeof de> = {
  de,
  fr: {
    noLibrary: "Vous n’avez pas encore de bibliothèque.",
    addLaw: "Ajouter des lois et des arrêts",
    byCommand: "Utilisez la commande « Consid: Compléter la bibliothèque… » (en anglais « Add Law to the Library… »).",
    byShell: (folder) =>
      `Ajoutez des lois et des arrêts avec « consid library add opencaselaw fedlex ». Dossier consulté : ${folder}`,
    underWay: "Votre bibliothèque est en cours de constitution. Les premiers textes apparaîtront ici dès leur arrivée.",

    arrived: (rulings, acts) =>
      `Le téléchargement n’est pas encore terminé. Reçus jusqu’ici : arrêts ${rulings}, actes ${acts}.`,
    article: "Aucun texte n’est encore arrivé pour cet article.",
    paragraph: (number) => `Aucun texte n’est encore arrivé pour l’al. ${number}.`,
    otherLanguage: (language) =>
      `Le texte dans la langue du projet n’est pas encore arrivé ; voici la version ${language}.`,
    ruling: "Aucun texte n’est encore arrivé pour cet arrêt.",
    consideration: (number) => `Aucun texte n’est encore arrivé pour le consid. ${number}.`,
    rulings: "Les arrêts ne sont pas encore arrivés.",
    nothing: (threshold) => `Aucun considérant trouvé jusqu’ici qui traite de cette phrase (seuil de ${threshold}).`,
    notCited: (citation) => `Aucun des arrêts reçus jusqu’ici ne cite ${citation}`,
    notChecked: (citation) => `Pas encore vérifié, car le téléchargement n’est pas terminé : ${citation}`,
  },
  it: {
    noLibrary: "Non ha ancora una biblioteca.",
    addLaw: "Aggiungi leggi e sentenze",
    byCommand: "Usi il comando «Consid: Completa la biblioteca…» (in inglese «Add Law to the Library…»).",
    byShell: (folder) =>
      `Aggiunga leggi e sentenze con «consid library add opencaselaw fedlex». Cartella consultata: ${folder}`,
    underWay: "La sua biblioteca è in allestimento. I primi testi appariranno qui appena arrivati.",

    arrived: (rulings, acts) =>
      `Il download non è ancora concluso. Arrivati finora: sentenze ${rulings}, atti ${acts}.`,
    article: "Per questo articolo non è ancora arrivato alcun testo.",
    paragraph: (number) => `Per il cpv. ${number} non è ancora arrivato alcun testo.`,
    otherLanguage: (language) =>
      `Il testo nella lingua della bozza non è ancora arrivato; ecco la versione ${language}.`,
    ruling: "Per questa sentenza non è ancora arrivato alcun testo.",
    consideration: (number) => `Per il consid. ${number} non è ancora arrivato alcun testo.`,
    rulings: "Le sentenze non sono ancora arrivate.",
    nothing: (threshold) => `Finora nessun considerando trovato che tratti questa frase (soglia ${threshold}).`,
    notCited: (citation) => `Nessuna delle sentenze arrivate finora cita ${citation}`,
    notChecked: (citation) => `Non ancora verificato, perché il download non è concluso: ${citation}`,
  },
  en: {
    noLibrary: "You have no library yet.",
    addLaw: "Add statutes and rulings",
    byCommand: "Use the command “Consid: Add Law to the Library…”.",
    byShell: (folder) => `Add statutes and rulings with “consid library add opencaselaw fedlex”. Looked in: ${folder}`,
    underWay: "Your library is being built. The first texts will show here as soon as they have arrived.",

    arrived: (rulings, acts) => `The download is not finished yet. Arrived so far: rulings ${rulings}, acts ${acts}.`,
    article: "No text has arrived for this article yet.",
    paragraph: (number) => `No text has arrived for paragraph ${number} yet.`,
    otherLanguage: (language) =>
      `The text in the draft’s language has not arrived yet; this is the ${language} version.`,
    ruling: "No text has arrived for this ruling yet.",
    consideration: (number) => `No text has arrived for consideration ${number} yet.`,
    rulings: "The rulings have not arrived yet.",
    nothing: (threshold) => `Found no consideration so far that treats this sentence (threshold ${threshold}).`,
    notCited: (citation) => `None of the rulings that have arrived so far cites ${citation}`,
    notChecked: (citation) => `Not checked yet, because the download is not finished: ${citation}`,
  },
};

/** Undefined for a library that is all there. */
export function whatHasArrived({ filling, rulings, acts }: Arrived, locale: Locale): string | undefined {
  return filling?.length ? FILLING[locale].arrived(grouped(rulings), grouped(acts)) : undefined;
}

/** The messages about this library. Each that would call something missing gives way while that may still arrive. */
export function messagesAbout(info: Arrived | null | undefined, locale: Locale): Messages {
  const [usual, say] = [MESSAGES[locale], FILLING[locale]];
  const arrived = info && whatHasArrived(info, locale);
  if (!arrived) return usual;
  const ofActs: Partial<Messages> = {
    articleAbsent: `${say.article} ${arrived}`,
    paragraphAbsent: say.paragraph,
    otherLanguage: say.otherLanguage,
  };
  const ofRulings: Partial<Messages> = {
    rulingAbsent: `${say.ruling} ${arrived}`,
    considerationAbsent: say.consideration,
    noRulings: `${say.rulings} ${arrived}`,
    nothing: say.nothing,
    covers: () => arrived,
    meaning: `${usual.meaning} ${arrived}`,
    notCited: say.notCited,
  };
  return {
    ...usual,
    ...(info.filling?.includes("acts") && ofActs),
    ...(info.filling?.includes("rulings") && ofRulings),
  };
}

export const NOT_ARRIVED = {
  "not-arrived": {
    group: "unverified",
    de: ["Noch nicht heruntergeladen", "Ein Zitat, das sich erst nach dem Download prüfen lässt."],
    fr: ["Pas encore téléchargé", "Une référence qui ne pourra être vérifiée qu’à la fin du téléchargement."],
    it: ["Non ancora scaricato", "Una citazione verificabile solo al termine del download."],
    en: ["Not yet downloaded", "A citation that cannot be checked until the download is finished."],
  },
} satisfies Kinds;
