// The kinds of the findings whose texts are in `findings.ts`.
import type { Kinds } from "./kinds";

export const REFERENCE = {
  "ruling-impossible": {
    group: "absent",
    de: ["Unmöglicher Entscheid", "Ein BGE oder ein Urteil, das es nicht geben kann."],
    fr: ["Arrêt impossible", "Un ATF ou un autre arrêt qui ne peut pas exister."],
    it: ["Sentenza impossibile", "Una DTF o un’altra sentenza che non può esistere."],
    en: ["Impossible ruling", "A BGE or a judgment that cannot exist."],
  },
  "ruling-not-in-library": {
    group: "unverified",
    de: ["Entscheid nicht in der Bibliothek", "Ein Entscheid, der in Ihrer Bibliothek fehlt."],
    fr: ["Arrêt absent de la bibliothèque", "Un arrêt absent de votre bibliothèque."],
    it: ["Sentenza assente dalla biblioteca", "Una sentenza che manca nella sua biblioteca."],
    en: ["Ruling not in the library", "A ruling that your library lacks."],
  },
  "ruling-inner-page": {
    group: "absent",
    de: ["Falsche Seite", "Eine Seite mitten in einem BGE statt der ersten."],
    fr: ["Page erronée", "Une page à l’intérieur d’un ATF au lieu de la première."],
    it: ["Pagina errata", "Una pagina interna di una DTF invece della prima."],
    en: ["Wrong page", "A page inside a BGE, in place of its first."],
  },
} satisfies Kinds;

export const CONSIDERATION = {
  "consideration-missing": {
    group: "absent",
    de: ["Fehlende Erwägung", "Eine Erwägung, die der Entscheid nicht hat."],
    fr: ["Considérant introuvable", "Un considérant que l’arrêt ne contient pas."],
    it: ["Considerando mancante", "Un considerando che la sentenza non contiene."],
    en: ["Missing consideration", "An Erwägung that the ruling lacks."],
  },
  "consideration-unpublished": {
    group: "form",
    de: ["Nicht abgedruckte Erwägung", "Eine Erwägung, die im BGE nicht abgedruckt ist."],
    fr: ["Considérant non publié", "Un considérant non publié aux ATF."],
    it: ["Considerando non pubblicato", "Un considerando non pubblicato nella DTF."],
    en: ["Unprinted consideration", "An Erwägung that the BGE does not print."],
  },
} satisfies Kinds;

export const DATE = {
  "ruling-date": {
    group: "misquoted",
    de: ["Falsches Urteilsdatum", "Ein falsches Urteilsdatum."],
    fr: ["Date d’arrêt erronée", "Une date d’arrêt erronée."],
    it: ["Data della sentenza errata", "Una data errata della sentenza."],
    en: ["Wrong date of judgment", "A wrong date of a judgment."],
  },
} satisfies Kinds;

export const PUBLISHED = {
  "ruling-published": {
    group: "form",
    de: ["Als BGE publiziert", "Ein Urteil, das als BGE publiziert ist."],
    fr: ["Publié aux ATF", "Un arrêt qui a été publié aux ATF."],
    it: ["Pubblicata nelle DTF", "Una sentenza che è stata pubblicata come DTF."],
    en: ["Published as a BGE", "A judgment that has been published as BGE."],
  },
} satisfies Kinds;

export const QUOTATION = {
  "quote-mismatch": {
    group: "misquoted",
    de: ["Abweichender Wortlaut", "Ein wörtliches Zitat, das von der Quelle abweicht."],
    fr: ["Citation inexacte", "Une citation qui s’écarte de sa source."],
    it: ["Citazione inesatta", "Una citazione testuale che si scosta dalla fonte."],
    en: ["Inexact quotation", "A quotation that differs from its source."],
  },
} satisfies Kinds;

export const PROVISION = {
  "article-missing": {
    group: "absent",
    de: ["Fehlender Artikel", "Ein Artikel, den es nicht gibt."],
    fr: ["Article introuvable", "Un article qui n’existe pas."],
    it: ["Articolo mancante", "Un articolo che non esiste."],
    en: ["Missing article", "An article that does not exist."],
  },
  "article-repealed": {
    group: "overtaken",
    de: ["Aufgehobene Bestimmung", "Eine aufgehobene Bestimmung."],
    fr: ["Disposition abrogée", "Une disposition abrogée."],
    it: ["Disposizione abrogata", "Una disposizione abrogata."],
    en: ["Repealed provision", "A repealed provision."],
  },
  "paragraph-missing": {
    group: "absent",
    de: ["Fehlender Absatz", "Ein Absatz, den es nicht gibt."],
    fr: ["Alinéa introuvable", "Un alinéa qui n’existe pas."],
    it: ["Capoverso mancante", "Un capoverso che non esiste."],
    en: ["Missing paragraph", "A paragraph that does not exist."],
  },
} satisfies Kinds;
