import type { Locale } from "../text/types";
import type { Kinds } from "./checks/kinds";

const de = {
  names: { party: "Partei", lowerCourt: "Vorinstanz", doctrine: "Lehre", former: "früheres Recht oder frühere Praxis" },
  views: {
    party: "den Standpunkt einer Partei",
    lowerCourt: "die Auffassung der Vorinstanz",
    doctrine: "eine Lehrmeinung",
    former: "früheres Recht oder eine frühere Praxis",
  },
  reports: (cited: string, view: string) => `${cited} gibt dazu nur ${view} wieder, nicht die Ansicht des Gerichts.`,
  quotes: (cited: string, view: string) =>
    `Die zitierten Worte aus ${cited} geben ${view} wieder, nicht die Ansicht des Gerichts.`,
  decides: (answer: string) => `Das Gericht selbst äussert sich in ${answer}. Prüfen Sie, ob es Ihren Satz stützt.`,
  excerpt: (view: string) => `Der Auszug gibt wohl nur ${view} wieder.`,
  answers: (number: string, name: string) => `Antwort auf ${number} (${name})`,
  marked: (list: string) => `[Wohl nicht die Ansicht des Gerichts: ${list}]`,
  from: (name: string, opening: string) => `${name} ab ${opening}`,
};

/** Whose view a ruling's words give. */
export const VOICE_MESSAGES: Record<Locale, typeof de> = {
  de,
  fr: {
    names: {
      party: "partie",
      lowerCourt: "autorité précédente",
      doctrine: "doctrine",
      former: "ancien droit ou ancienne pratique",
    },
    views: {
      party: "la thèse d’une partie",
      lowerCourt: "l’avis de l’autorité précédente",
      doctrine: "une opinion de la doctrine",
      former: "l’ancien droit ou une ancienne pratique",
    },
    reports: (cited, view) => `Sur ce point, ${cited} ne fait que rapporter ${view}, et non l’avis du tribunal.`,
    quotes: (cited, view) => `Les mots cités (${cited}) rapportent ${view}, et non l’avis du tribunal.`,
    decides: (answer) => `Le tribunal se prononce lui-même ici : ${answer}. Vérifiez s’il va dans votre sens.`,
    excerpt: (view) => `L’extrait semble seulement rapporter ${view}.`,
    answers: (number, name) => `réponse au ${number} (${name})`,
    marked: (list) => `[Sans doute pas l’avis du tribunal : ${list}]`,
    from: (name, opening) => `${name} dès ${opening}`,
  },
  it: {
    names: {
      party: "parte",
      lowerCourt: "autorità inferiore",
      doctrine: "dottrina",
      former: "diritto o prassi anteriore",
    },
    views: {
      party: "la tesi di una parte",
      lowerCourt: "l’opinione dell’autorità inferiore",
      doctrine: "un’opinione della dottrina",
      former: "il diritto o una prassi anteriore",
    },
    reports: (cited, view) => `Su questo punto ${cited} riporta soltanto ${view}, non il parere del tribunale.`,
    quotes: (cited, view) => `Le parole citate (${cited}) riportano ${view}, non il parere del tribunale.`,
    decides: (answer) => `Il tribunale si pronuncia in ${answer}. Verifichi se conferma la Sua frase.`,
    excerpt: (view) => `L’estratto sembra riportare soltanto ${view}.`,
    answers: (number, name) => `risposta al ${number} (${name})`,
    marked: (list) => `[Probabilmente non il parere del tribunale: ${list}]`,
    from: (name, opening) => `${name} da ${opening}`,
  },
  en: {
    names: { party: "party", lowerCourt: "lower court", doctrine: "doctrine", former: "former law or practice" },
    views: {
      party: "a party’s position",
      lowerCourt: "the lower court’s view",
      doctrine: "a scholarly opinion",
      former: "former law or practice",
    },
    reports: (cited, view) => `On this, ${cited} only reports ${view}, not the Court’s own view.`,
    quotes: (cited, view) => `The quoted words of ${cited} report ${view}, not the Court’s own view.`,
    decides: (answer) => `The Court itself speaks in ${answer}. Check whether it agrees with your sentence.`,
    excerpt: (view) => `The excerpt seems only to report ${view}.`,
    answers: (number, name) => `answers ${number} (${name})`,
    marked: (list) => `[Probably not the Court’s view: ${list}]`,
    from: (name, opening) => `${name} from ${opening}`,
  },
};

export const OTHER_VOICE = {
  "not-the-courts-view": {
    group: "voice",
    de: [
      "Nicht die Ansicht des Gerichts",
      "Eine Erwägung, die nur die Ansicht einer Partei, der Vorinstanz oder der Lehre oder früheres Recht wiedergibt.",
    ],
    fr: [
      "Pas l’avis du tribunal",
      "Un considérant qui ne fait que rapporter l’avis d’une partie, de l’autorité précédente ou de la doctrine, ou l’ancien droit.",
    ],
    it: [
      "Non il parere del tribunale",
      "Un considerando che riporta soltanto l’opinione di una parte, dell’autorità inferiore o della dottrina, o il diritto anteriore.",
    ],
    en: [
      "Not the Court’s view",
      "An Erwägung that only reports the view of a party, a lower court or scholars, or former law.",
    ],
  },
} satisfies Kinds;
