// On names of rulings that are faulty, invented or only inferred.
import type { Locale } from "../../text/types";
import type { Kinds } from "./kinds";

export const MALFORMED = {
  "ruling-malformed": {
    group: "misquoted",
    de: ["Fehlerhafte Fundstelle", "Ein BGE oder eine Verfahrensnummer, die verschrieben oder unvollständig ist."],
    fr: ["Référence mal formée", "Un ATF ou un numéro de dossier mal écrit ou incomplet."],
    it: ["Riferimento malformato", "Una DTF o un numero d’incarto scritto male o incompleto."],
    en: ["Malformed citation", "A BGE or a docket number that is mistyped or incomplete."],
  },
} satisfies Kinds;

export const DOUBTFUL = {
  "ruling-doubtful": {
    group: "absent",
    de: ["Urteil gibt es wohl nicht", "Eine Verfahrensnummer, die nicht zu den bekannten ihres Jahres passt."],
    fr: ["Arrêt probablement inexistant", "Un numéro de dossier qui ne cadre pas avec ceux connus pour son année."],
    it: ["Sentenza probabilmente inesistente", "Un numero d’incarto che non quadra con quelli noti del suo anno."],
    en: ["Judgment that hardly exists", "A docket number that does not fit the known ones of its year."],
  },
} satisfies Kinds;

const de = {
  malformed: (written: string) => `«${written}» bezeichnet keinen Entscheid und wurde nicht geprüft.`,
  readAs: (written: string, ruling: string) => `«${written}» ist verschrieben und wurde als ${ruling} gelesen.`,
  flaws: {
    noPage: "Es fehlt die erste Seite.",
    noPart: "Es fehlt der Teil (I bis V).",
    part: "Die Teile heissen I, Ia, Ib, II, III, IV und V.",
    order: "Ein BGE hat Band, Teil und Seite, wie BGE 148 I 33.",
    noYear: "Es fehlt das Jahr oder die Nummer.",
    year: "Das Jahr ist verschrieben.",
    division: "Vorne stehen eine Ziffer und ein Buchstabe, wie in 2C_308/2021.",
    docket: "Ein Schrägstrich trennt Nummer und Jahr, wie in 2C_308/2021.",
  },
  yearToCome: (year: number) => `Das Jahr ${year} liegt in der Zukunft.`,
  noNumber: "Keine Abteilung vergibt diese Nummer.",
  noDivision: (division: string) => `Das Bundesgericht führt keine Verfahren unter ${division}.`,
  otherYears: (division: string, periods: string[]) => `Nummern mit ${division} gibt es ${periods.join(" und ")}.`,
  period: (first: number | null, last: number | null) =>
    [first && `ab ${first}`, last && `bis ${last}`].filter(Boolean).join(" "),
  beforeDivision: (docket: string, date: string) =>
    `${docket} kann nicht vom ${date} sein: Die Abteilung besteht seit dem 1.7.2023.`,
  doubtful: (docket: string) => `${docket} gibt es wahrscheinlich nicht; prüfen Sie es auf bger.ch.`,
  tooHigh: (series: string, count: number, highest: number) =>
    `Ihre Bibliothek kennt ${count} Nummern ${series}, und die höchste ist ${highest}.`,
  notInWhole: (series: string, count: number, highest: number) =>
    `Ihre Bibliothek hat die Entscheide zu ${count} der ${highest} Nummern ${series}, zu dieser aber keinen.`,
  mayMean: (rulings: string) => `Der Rückverweis kann auch ${rulings} meinen.`,
  lowerDecision: "den Entscheid der Vorinstanz",
  lookUp: (ruling: string) => `${ruling} auf bger.ch suchen (sendet nur diese Angabe)`,
};

export type Flaw = keyof typeof de.flaws;

const fr: typeof de = {
  malformed: (written) => `« ${written} » ne désigne aucun arrêt et n’a pas été vérifié.`,
  readAs: (written, ruling) => `« ${written} » est mal écrit et a été lu comme ${ruling}.`,
  flaws: {
    noPage: "Il manque la première page.",
    noPart: "Il manque la partie (I à V).",
    part: "Les parties sont I, Ia, Ib, II, III, IV et V.",
    order: "Un ATF a un volume, une partie et une page, comme l’ATF 148 I 33.",
    noYear: "Il manque l’année ou le numéro.",
    year: "L’année est mal écrite.",
    division: "Le numéro commence par un chiffre et une lettre, comme 2C_308/2021.",
    docket: "Une barre oblique sépare le numéro de l’année, comme dans 2C_308/2021.",
  },
  yearToCome: (year) => `L’année ${year} est à venir.`,
  noNumber: "Aucune cour n’attribue ce numéro.",
  noDivision: (division) => `Le Tribunal fédéral n’a pas de dossiers ${division}.`,
  otherYears: (division, periods) => `Les numéros en ${division} existent ${periods.join(" et ")}.`,
  period: (first, last) => [first && `depuis ${first}`, last && `jusqu’en ${last}`].filter(Boolean).join(" "),
  beforeDivision: (docket, date) => `${docket} ne peut pas dater du ${date} : cette cour existe depuis le 1.7.2023.`,
  doubtful: (docket) => `${docket} n’existe probablement pas ; vérifiez sur bger.ch.`,
  tooHigh: (series, count, highest) =>
    `Votre bibliothèque connaît ${count} numéros ${series}, et le plus élevé est ${highest}.`,
  notInWhole: (series, count, highest) =>
    `Votre bibliothèque a les décisions de ${count} des ${highest} numéros ${series}, mais aucune pour celui-ci.`,
  mayMean: (rulings) => `Le renvoi peut aussi viser ${rulings}.`,
  lowerDecision: "la décision de l’instance précédente",
  lookUp: (ruling) => `Chercher ${ruling} sur bger.ch (n’envoie que cette référence)`,
};

const it: typeof de = {
  malformed: (written) => `«${written}» non designa alcuna sentenza e non è stato verificato.`,
  readAs: (written, ruling) => `«${written}» è scritto male ed è stato letto come ${ruling}.`,
  flaws: {
    noPage: "Manca la prima pagina.",
    noPart: "Manca la parte (da I a V).",
    part: "Le parti sono I, Ia, Ib, II, III, IV e V.",
    order: "Una DTF ha volume, parte e pagina, come DTF 148 I 33.",
    noYear: "Manca l’anno o il numero.",
    year: "L’anno è scritto male.",
    division: "Il numero inizia con una cifra e una lettera, come 2C_308/2021.",
    docket: "Una barra separa il numero dall’anno, come in 2C_308/2021.",
  },
  yearToCome: (year) => `L’anno ${year} è nel futuro.`,
  noNumber: "Nessuna corte assegna questo numero.",
  noDivision: (division) => `Il Tribunale federale non ha incarti ${division}.`,
  otherYears: (division, periods) => `I numeri con ${division} esistono ${periods.join(" e ")}.`,
  period: (first, last) => [first && `dal ${first}`, last && `fino al ${last}`].filter(Boolean).join(" "),
  beforeDivision: (docket, date) => `${docket} non può portare la data ${date}: questa corte esiste dal 1.7.2023.`,
  doubtful: (docket) => `${docket} probabilmente non esiste; verifichi su bger.ch.`,
  tooHigh: (series, count, highest) =>
    `La Sua biblioteca conosce ${count} numeri ${series}, e il più alto è ${highest}.`,
  notInWhole: (series, count, highest) =>
    `La Sua biblioteca ha le decisioni di ${count} dei ${highest} numeri ${series}, ma nessuna per questo.`,
  mayMean: (rulings) => `Il rinvio può anche riferirsi a ${rulings}.`,
  lowerDecision: "quanto deciso dall’autorità inferiore",
  lookUp: (ruling) => `Cercare ${ruling} su bger.ch (invia solo questo riferimento)`,
};

const en: typeof de = {
  malformed: (written) => `“${written}” names no ruling, and was not checked.`,
  readAs: (written, ruling) => `“${written}” is mistyped, and was read as ${ruling}.`,
  flaws: {
    noPage: "The first page is missing.",
    noPart: "The part (I to V) is missing.",
    part: "The parts are I, Ia, Ib, II, III, IV and V.",
    order: "A BGE has a volume, a part and a page, as in BGE 148 I 33.",
    noYear: "The year or the number is missing.",
    year: "The year is mistyped.",
    division: "It starts with a digit and a letter, as in 2C_308/2021.",
    docket: "A slash parts the number from the year, as in 2C_308/2021.",
  },
  yearToCome: (year) => `The year ${year} is yet to come.`,
  noNumber: "No division gives this number.",
  noDivision: (division) => `The Federal Supreme Court has no cases under ${division}.`,
  otherYears: (division, periods) => `Numbers with ${division} exist ${periods.join(" and ")}.`,
  period: (first, last) => [first && `from ${first}`, last && `until ${last}`].filter(Boolean).join(" "),
  beforeDivision: (docket, date) => `${docket} cannot be of ${date}: its division has existed since 1.7.2023.`,
  doubtful: (docket) => `${docket} probably does not exist; look it up on bger.ch.`,
  tooHigh: (series, count, highest) => `Your library knows ${count} numbers ${series}, and the highest is ${highest}.`,
  notInWhole: (series, count, highest) =>
    `Your library has the decisions of ${count} of the ${highest} numbers ${series}, but none of this one.`,
  mayMean: (rulings) => `The back reference may also mean ${rulings}.`,
  lowerDecision: "the lower court’s decision",
  lookUp: (ruling) => `Search bger.ch for ${ruling} (sends only this citation)`,
};

export const EXISTENCE: Record<Locale, typeof de> = { de, fr, it, en };
