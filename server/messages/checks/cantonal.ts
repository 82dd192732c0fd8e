import type { Locale } from "../../text/types";
import type { Kinds } from "./kinds";

interface CantonalMessages {
  notInCopy(provision: string): string;
  inferred(canton: string): string;
  /** `more` counts those that the list leaves out. */
  notChecked(provisions: string, more: number): string;
}

export const CANTONAL: Record<Locale, CantonalMessages> = {
  de: {
    notInCopy: (provision) =>
      `${provision} fehlt im Text Ihrer Bibliothek. Dieser kann Lücken haben: Prüfen Sie es in der amtlichen Sammlung.`,
    inferred: (canton) => `Der Kanton (${canton}) ist nur aus dem Entwurf erschlossen.`,
    notChecked: (provisions, more) =>
      `Nicht geprüft, da Ihrer Bibliothek der kantonale Erlass fehlt: ${provisions}${more ? ` und ${more} weitere` : ""}.`,
  },
  fr: {
    notInCopy: (provision) =>
      `${provision} : manque dans le texte de votre bibliothèque, qui peut être lacunaire. Vérifiez dans le recueil officiel.`,
    inferred: (canton) => `Le canton (${canton}) n’est que déduit du projet.`,
    notChecked: (provisions, more) =>
      `Non vérifié, faute de l’acte cantonal dans votre bibliothèque : ${provisions}${more ? ` et ${more} autres` : ""}.`,
  },
  it: {
    notInCopy: (provision) =>
      `${provision}: manca nel testo della sua biblioteca, che può essere lacunoso. Verificare nella raccolta ufficiale.`,
    inferred: (canton) => `Il Cantone (${canton}) è solo dedotto dalla bozza.`,
    notChecked: (provisions, more) =>
      `Non verificato, perché l’atto cantonale non è nella sua biblioteca: ${provisions}${more ? ` e altri ${more}` : ""}.`,
  },
  en: {
    notInCopy: (provision) =>
      `Your library's text lacks ${provision}. It may have gaps, so check this in the official collection.`,
    inferred: (canton) => `The canton (${canton}) is only inferred from the draft.`,
    notChecked: (provisions, more) =>
      `Not checked, since your library lacks the cantonal act: ${provisions}${more ? ` and ${more} more` : ""}.`,
  },
};

export const NOT_IN_COPY = {
  "provision-not-in-library": {
    group: "unverified",
    de: ["Bestimmung nicht in der Bibliothek", "Der unvollständige Text eines kantonalen Erlasses enthält sie nicht."],
    fr: ["Disposition absente de la bibliothèque", "Le texte incomplet d’un acte cantonal ne la contient pas."],
    it: ["Disposizione assente dalla biblioteca", "Il testo incompleto di un atto cantonale non la contiene."],
    en: ["Provision not in the library", "The incomplete text of a cantonal act lacks it."],
  },
} satisfies Kinds;
