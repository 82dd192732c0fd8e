import type { Language, Locale } from "../../text/types";
import type { Kinds } from "./kinds";

const de = {
  changed: (cited: string, later: string, words: string) =>
    `Die Praxis von ${cited} ist laut ${later} ganz oder teilweise geändert oder überholt: ${words}`,
  changedOn: (ruling: string, numbers: string, later: string, words: string) =>
    `Die Praxis von ${ruling} ist laut ${later} in E. ${numbers} geändert oder überholt: ${words}`,
  changedSomewhere: (ruling: string, later: string, words: string) =>
    `Die Praxis von ${ruling} ist laut ${later} in einem Punkt geändert oder überholt. Prüfen Sie, ob es Ihrer ist: ${words}`,
  discussed: (ruling: string, later: string, words: string) =>
    `${later} ändert die Rechtsprechung und setzt sich dabei vor allem mit ${ruling} auseinander. Prüfen Sie, ob das Ihre Frage betrifft: ${words}`,
  regeste: "Regeste",
  reported: (ruling: string, later: string, words: string) =>
    `Eine Regel, für die ${ruling} hier zu stehen scheint, gilt laut ${later} nicht mehr: ${words}`,
  weak: (cited: string) => `${cited} scheint die Frage dieses Satzes nicht zu behandeln.`,
  about: (subject: string) => `Der Entscheid betrifft: ${subject}`,
  better: (better: string) => `Eher einschlägig: ${better}.`,
  omitted: (leading: string, holding: string) =>
    `${leading} entscheidet wohl die Frage dieses Satzes und wird nicht zitiert: ${holding}`,
};

/** The messages of `practice-changed`, `weak-support` and `authority-omitted`. */
export const SUPPORT: Record<Locale, typeof de> = {
  de,
  fr: {
    changed: (cited, later, words) =>
      `La jurisprudence citée (${cited}) est modifiée ou dépassée, en tout ou en partie, selon ${later} : ${words}`,
    changedOn: (ruling, numbers, later, words) =>
      `La jurisprudence citée (${ruling}) est modifiée ou dépassée quant au consid. ${numbers}, selon ${later} : ${words}`,
    changedSomewhere: (ruling, later, words) =>
      `La jurisprudence citée (${ruling}) est modifiée ou dépassée sur un point, selon ${later}. Vérifiez s’il s’agit du vôtre : ${words}`,
    discussed: (ruling, later, words) =>
      `${later} change la jurisprudence et discute avant tout l’arrêt cité (${ruling}). Vérifiez si votre question est touchée : ${words}`,
    regeste: "regeste",
    reported: (ruling, later, words) =>
      `Une règle à l’appui de laquelle ${ruling} semble cité ici ne vaut plus, selon ${later} : ${words}`,
    weak: (cited) => `${cited} ne semble pas traiter la question de cette phrase.`,
    about: (subject) => `L’arrêt porte sur : ${subject}`,
    better: (better) => `Plus pertinent : ${better}.`,
    omitted: (leading, holding) =>
      `${leading} semble trancher la question de cette phrase et n’est pas cité : ${holding}`,
  },
  it: {
    changed: (cited, later, words) =>
      `La giurisprudenza citata (${cited}) è modificata o superata, in tutto o in parte, secondo ${later}: ${words}`,
    changedOn: (ruling, numbers, later, words) =>
      `La giurisprudenza citata (${ruling}) è modificata o superata quanto al consid. ${numbers}, secondo ${later}: ${words}`,
    changedSomewhere: (ruling, later, words) =>
      `La giurisprudenza citata (${ruling}) è modificata o superata su un punto, secondo ${later}. Verifichi se è il Suo: ${words}`,
    discussed: (ruling, later, words) =>
      `${later} cambia la giurisprudenza e discute soprattutto la sentenza citata (${ruling}). Verifichi se riguarda la Sua questione: ${words}`,
    regeste: "regesto",
    reported: (ruling, later, words) =>
      `Una regola a sostegno della quale ${ruling} sembra qui citata non vale più, secondo ${later}: ${words}`,
    weak: (cited) => `${cited} non sembra trattare la questione di questa frase.`,
    about: (subject) => `La sentenza riguarda: ${subject}`,
    better: (better) => `Più pertinente: ${better}.`,
    omitted: (leading, holding) => `${leading} sembra decidere la questione di questa frase e non è citata: ${holding}`,
  },
  en: {
    changed: (cited, later, words) =>
      `According to ${later}, the practice of ${cited} is changed or outdated, wholly or in part: ${words}`,
    changedOn: (ruling, numbers, later, words) =>
      `According to ${later}, the practice of ${ruling} is changed or outdated as to E. ${numbers}: ${words}`,
    changedSomewhere: (ruling, later, words) =>
      `According to ${later}, the practice of ${ruling} is changed or outdated on one point. Check whether it is yours: ${words}`,
    discussed: (ruling, later, words) =>
      `${later} changes the Court’s practice and discusses above all ${ruling}. Check whether that touches your question: ${words}`,
    regeste: "Regeste",
    reported: (ruling, later, words) =>
      `According to ${later}, a rule for which ${ruling} seems to be cited here no longer holds: ${words}`,
    weak: (cited) => `${cited} does not seem to treat this sentence’s question.`,
    about: (subject) => `The ruling is about: ${subject}`,
    better: (better) => `More to the point: ${better}.`,
    omitted: (leading, holding) => `${leading} seems to decide this sentence’s question, and is not cited: ${holding}`,
  },
};

/** What a draft writes before the ruling that goes the other way. */
export const BUT_SEE: Record<Language, string> = { de: "vgl. aber", fr: "cf. toutefois", it: "cfr. però" };

export const PRACTICE = {
  "practice-changed": {
    group: "overtaken",
    de: ["Geänderte Praxis", "Eine Praxis, die das Gericht seither geändert hat."],
    fr: ["Jurisprudence modifiée", "Une jurisprudence que le tribunal a modifiée depuis."],
    it: ["Giurisprudenza modificata", "Una prassi che il tribunale ha poi modificato."],
    en: ["Changed practice", "A practice that the Court has since changed."],
  },
} satisfies Kinds;

export const WEAK_SUPPORT = {
  "weak-support": {
    group: "unrelated",
    de: ["Kaum einschlägig", "Ein zitierter Entscheid, der den Satz nicht zu behandeln scheint."],
    fr: ["Référence peu pertinente", "Un arrêt cité qui ne semble pas traiter de la phrase."],
    it: ["Riferimento poco pertinente", "Una sentenza citata che non sembra trattare la frase."],
    en: ["Seems off topic", "A cited ruling that does not seem to treat the sentence."],
  },
} satisfies Kinds;

export const OMITTED = {
  "authority-omitted": {
    group: "omitted",
    de: ["Nicht zitierter Leitentscheid", "Ein Leitentscheid, der eine Frage des Textes entscheidet und darin fehlt."],
    fr: ["Arrêt de principe omis", "Un arrêt de principe qui tranche une question du texte et n’y est pas cité."],
    it: [
      "Sentenza di principio omessa",
      "Una sentenza di principio che decide una questione del testo e non è citata.",
    ],
    en: ["Omitted authority", "A leading ruling that decides a point of the text, and is not cited in it."],
  },
} satisfies Kinds;
