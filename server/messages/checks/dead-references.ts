import type { Locale } from "../../text/types";
import type { Kinds } from "./kinds";

export const NO_MARGIN_NUMBER: Record<Locale, (reference: string, last: number) => string> = {
  de: (reference, last) => `${reference} gibt es in diesem Text nicht. Die letzte Randziffer ist ${last}.`,
  fr: (reference, last) => `Ce texte n’a pas de ${reference}. Son dernier chiffre marginal est le ${last}.`,
  it: (reference, last) => `Questo testo non ha un ${reference}. Il suo ultimo numero marginale è il ${last}.`,
  en: (reference, last) => `This text has no ${reference}. Its last margin number is ${last}.`,
};

export const DEAD_REFERENCE = {
  "reference-missing": {
    group: "absent",
    de: ["Verweis ins Leere", "Ein Verweis auf eine Randziffer, die der Text nicht hat."],
    fr: ["Renvoi sans cible", "Un renvoi à un chiffre marginal que le texte n’a pas."],
    it: ["Rinvio a vuoto", "Un rinvio a un numero marginale che il testo non ha."],
    en: ["Dead reference", "A reference to a margin number that the text lacks."],
  },
} satisfies Kinds;
