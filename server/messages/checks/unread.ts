import type { Unread } from "../../law/types";
import type { Locale } from "../../text/types";
import type { Kinds } from "./kinds";

export const NOT_READ: Record<Locale, Record<Unread["reason"], (words: string) => string>> = {
  de: {
    "left-out": (words) => `«${words}» steht nicht im laufenden Text und wurde nicht geprüft.`,
    markup: (words) => `«${words}» enthält ein Makro oder andere Auszeichnung und wurde nicht geprüft.`,
    file: (words) => `Der eingebundene Text (${words}) wurde nicht gelesen. Prüfen Sie ihn gesondert.`,
    image: (pages) => `S. ${pages} wurde nicht gelesen: Dort steht nur ein Bild ohne lesbaren Text.`,
    garbled: (pages) => `S. ${pages} wurde nicht gelesen: Die Schrift gibt ihre Zeichen nicht an.`,
    damaged: (pages) => `S. ${pages} wurde nicht oder nur zum Teil gelesen: Die Datei ist dort beschädigt.`,
  },
  fr: {
    "left-out": (words) => `« ${words} » ne figure pas dans le texte courant et n’a pas été vérifié.`,
    markup: (words) => `« ${words} » contient une macro ou un autre balisage et n’a pas été vérifié.`,
    file: (words) => `Le texte inclus (${words}) n’a pas été lu. Vérifiez-le séparément.`,
    image: (pages) => `P. ${pages} : lecture impossible, il n’y a qu’une image sans texte lisible.`,
    garbled: (pages) => `P. ${pages} : lecture impossible, la police n’indique pas ses caractères.`,
    damaged: (pages) => `P. ${pages} : lecture impossible ou partielle, le fichier y est endommagé.`,
  },
  it: {
    "left-out": (words) => `«${words}» non figura nel testo corrente e non è stato verificato.`,
    markup: (words) => `«${words}» contiene una macro o altra marcatura e non è stato verificato.`,
    file: (words) => `Il testo incluso (${words}) non è stato letto. Verificarlo separatamente.`,
    image: (pages) => `Pag. ${pages}: lettura impossibile, c’è solo un’immagine senza testo leggibile.`,
    garbled: (pages) => `Pag. ${pages}: lettura impossibile, il font non indica i suoi caratteri.`,
    damaged: (pages) => `Pag. ${pages}: lettura impossibile o parziale, lì il file è danneggiato.`,
  },
  en: {
    "left-out": (words) => `“${words}” is not in the running text and was not checked.`,
    markup: (words) => `“${words}” holds a macro or other markup and was not checked.`,
    file: (words) => `The included text (${words}) was not read. Check it on its own.`,
    image: (pages) => `Page ${pages} was not read: it shows only a picture without legible text.`,
    garbled: (pages) => `Page ${pages} was not read: its font does not tell its characters.`,
    damaged: (pages) => `Page ${pages} was not read, or only in part: the file is damaged there.`,
  },
};

export const UNREAD = {
  "not-read": {
    group: "unverified",
    de: ["Nicht gelesen", "Ein Zitat oder eine eingebundene Datei wurde nicht gelesen."],
    fr: ["Non lu", "Une citation ou un fichier inclus n’a pas été lu."],
    it: ["Non letto", "Una citazione o un file incluso non è stato letto."],
    en: ["Not read", "A citation or an included file that was not read."],
  },
} satisfies Kinds;
