import type { Locale } from "../../text/types";
import type { Kinds } from "./kinds";

const de = {
  on: (day: string) => `am ${day}`,
  between: (first: string, last: string) => `zwischen dem ${first} und dem ${last}`,
  notYet: (name: string, when: string, day: string) => `${name} galt am ${day} noch nicht: in Kraft getreten ${when}.`,
  coming: (name: string, when: string, day: string) => `${name} gilt am ${day} noch nicht: tritt ${when} in Kraft.`,
  noLonger: (name: string, when: string) => `${name} ist nicht mehr in Kraft: weggefallen ${when}.`,
  onlyLater: (name: string, day: string) =>
    `${name} fehlt in der unvollständigen Fassung vom ${day} und galt damals vielleicht noch nicht.`,
  lacking: (name: string, changed: string, day: string) =>
    `${name} wurde am ${changed} geändert. Den Wortlaut vom ${day} hat die Bibliothek nicht: nicht geprüft.`,
  since: (day: string) => `Dieser Wortlaut gilt erst seit dem ${day}.`,
  earlierQuotation: (name: string, when: string) => `Das ist ein früherer Wortlaut von ${name}, geändert ${when}.`,
  laterQuotation: (name: string, when: string) => `Das ist ein späterer Wortlaut von ${name}, in Kraft erst ${when}.`,
  earlierFigure: (words: string, name: string, when: string) =>
    `${words} entspricht einer früheren Fassung von ${name}, geändert ${when}.`,
  laterFigure: (words: string, name: string, when: string) =>
    `${words} entspricht einer späteren Fassung von ${name}, in Kraft erst ${when}.`,
  renamed: (former: string, day: string, name: string) => `Das ${former} heisst seit dem ${day} ${name}.`,
  replaced: (name: string, day: string, successors: string) =>
    `Der Erlass ${name} ist seit dem ${day} ausser Kraft. An seiner Stelle: ${successors}.`,
  moved: (name: string, day: string, now: string) =>
    `${name} ist wohl nach früherem Recht zitiert: Seit dem ${day} steht diese Regel in ${now}.`,
  formerDraft: (name: string, day: string) =>
    `Der Text zitiert sonst das Gesetz, das am ${day} ersetzt wurde. Auch ${name} kann nach diesem zitiert sein.`,
  nowTreats: (name: string, title: string) => `${name} regelt heute ${title}.`,
  laterNumber: (name: string, since: string, day: string, then: string) =>
    `In ${name} steht diese Regel erst seit dem ${since}. Am ${day} galt ${then}.`,
  beforeReform: (name: string, since: string, day: string) =>
    `${name} steht in Recht, das erst vom ${since} stammt. Das Recht vom ${day} hat die Bibliothek nicht: Seine Zitate sind nicht geprüft.`,
};

export const LAW_CHANGED: Record<Locale, typeof de> = {
  de,
  fr: {
    on: (day) => `le ${day}`,
    between: (first, last) => `entre le ${first} et le ${last}`,
    notYet: (name, when, day) => `L’${name} ne valait pas encore le ${day} : entré en vigueur ${when}.`,
    coming: (name, when, day) => `L’${name} ne vaut pas encore le ${day} : il entre en vigueur ${when}.`,
    noLonger: (name, when) => `L’${name} n’est plus en vigueur : supprimé ${when}.`,
    onlyLater: (name, day) =>
      `L’${name} manque dans la version incomplète du ${day} et ne valait peut-être pas encore.`,
    lacking: (name, changed, day) =>
      `L’${name} a été modifié le ${changed}. La bibliothèque n’a pas sa teneur du ${day} : non vérifié.`,
    since: (day) => `Cette teneur ne vaut que depuis le ${day}.`,
    earlierQuotation: (name, when) => `C’est une teneur antérieure de l’${name}, modifié ${when}.`,
    laterQuotation: (name, when) => `C’est une teneur ultérieure de l’${name}, en vigueur seulement ${when}.`,
    earlierFigure: (words, name, when) => `${words} correspond à une version antérieure de l’${name}, modifié ${when}.`,
    laterFigure: (words, name, when) =>
      `${words} correspond à une version ultérieure de l’${name}, en vigueur seulement ${when}.`,
    renamed: (former, day, name) => `La ${former} s’appelle ${name} depuis le ${day}.`,
    replaced: (name, day, successors) => `L’acte ${name} est abrogé depuis le ${day}. À sa place : ${successors}.`,
    moved: (name, day, now) =>
      `L’${name} semble cité selon l’ancien droit : depuis le ${day}, cette règle figure à l’${now}.`,
    formerDraft: (name, day) =>
      `Le texte cite ailleurs la loi qui a été remplacée le ${day}. L’${name} peut aussi être cité selon celle-ci.`,
    nowTreats: (name, title) => `L’${name} traite aujourd’hui de ${title}.`,
    laterNumber: (name, since, day, then) =>
      `Cette règle ne figure à l’${name} que depuis le ${since}. Le ${day}, c’était l’${then}.`,
    beforeReform: (name, since, day) =>
      `L’${name} relève d’un droit qui ne date que du ${since}. La bibliothèque n’a pas celui du ${day} : ses citations ne sont pas vérifiées.`,
  },
  it: {
    on: (day) => `il ${day}`,
    between: (first, last) => `tra il ${first} e il ${last}`,
    notYet: (name, when, day) => `L’${name} non valeva ancora il ${day}: è entrato in vigore ${when}.`,
    coming: (name, when, day) => `L’${name} non vale ancora il ${day}: entra in vigore ${when}.`,
    noLonger: (name, when) => `L’${name} non è più in vigore: soppresso ${when}.`,
    onlyLater: (name, day) => `L’${name} manca nella versione incompleta del ${day} e forse non valeva ancora.`,
    lacking: (name, changed, day) =>
      `L’${name} è stato modificato il ${changed}. La biblioteca non ha il tenore del ${day}: non verificato.`,
    since: (day) => `Questo tenore vale soltanto dal ${day}.`,
    earlierQuotation: (name, when) => `Questo è un tenore anteriore dell’${name}, modificato ${when}.`,
    laterQuotation: (name, when) => `Questo è un tenore posteriore dell’${name}, in vigore soltanto ${when}.`,
    earlierFigure: (words, name, when) =>
      `${words} corrisponde a una versione anteriore dell’${name}, modificato ${when}.`,
    laterFigure: (words, name, when) =>
      `${words} corrisponde a una versione posteriore dell’${name}, in vigore soltanto ${when}.`,
    renamed: (former, day, name) => `Dal ${day} la ${former} si chiama ${name}.`,
    replaced: (name, day, successors) => `L’atto ${name} è abrogato dal ${day}. Al suo posto: ${successors}.`,
    moved: (name, day, now) =>
      `L’${name} sembra citato secondo il diritto anteriore: dal ${day} questa regola figura nell’${now}.`,
    formerDraft: (name, day) =>
      `Il testo cita altrove la legge sostituita il ${day}. Anche l’${name} può essere citato secondo quella.`,
    nowTreats: (name, title) => `L’${name} disciplina oggi ${title}.`,
    laterNumber: (name, since, day, then) =>
      `Questa regola figura nell’${name} soltanto dal ${since}. Il ${day} valeva l’${then}.`,
    beforeReform: (name, since, day) =>
      `L’${name} appartiene a un diritto che risale soltanto al ${since}. La biblioteca non ha quello del ${day}: le sue citazioni non sono verificate.`,
  },
  en: {
    on: (day) => `on ${day}`,
    between: (first, last) => `between ${first} and ${last}`,
    notYet: (name, when, day) => `${name} was not yet law on ${day}: it came into force ${when}.`,
    coming: (name, when, day) => `${name} is not yet law on ${day}: it comes into force ${when}.`,
    noLonger: (name, when) => `${name} is no longer in force: it was removed ${when}.`,
    onlyLater: (name, day) =>
      `${name} is missing from the incomplete version of ${day}, and may not have been law yet.`,
    lacking: (name, changed, day) =>
      `${name} was changed on ${changed}. The library lacks its wording of ${day}: not checked.`,
    since: (day) => `This wording holds only since ${day}.`,
    earlierQuotation: (name, when) => `This is an earlier wording of ${name}, which changed ${when}.`,
    laterQuotation: (name, when) => `This is a later wording of ${name}, in force only ${when}.`,
    earlierFigure: (words, name, when) => `${words} follows an earlier version of ${name}, which changed ${when}.`,
    laterFigure: (words, name, when) => `${words} follows a later version of ${name}, in force only ${when}.`,
    renamed: (former, day, name) => `The ${former} has been called ${name} since ${day}.`,
    replaced: (name, day, successors) => `The ${name} has been out of force since ${day}. In its place: ${successors}.`,
    moved: (name, day, now) => `${name} seems to be cited by former law: since ${day} this rule stands in ${now}.`,
    formerDraft: (name, day) =>
      `Elsewhere the text cites the act that was replaced on ${day}. ${name} may be cited by that act too.`,
    nowTreats: (name, title) => `Today ${name} is about ${title}.`,
    laterNumber: (name, since, day, then) =>
      `This rule has stood in ${name} only since ${since}. On ${day} it was ${then}.`,
    beforeReform: (name, since, day) =>
      `${name} stands in law that dates only from ${since}. The library lacks that of ${day}: its citations are not checked.`,
  },
};

export const CHANGED_LAW = {
  "law-changed": {
    group: "overtaken",
    de: ["Recht geändert", "Die Bestimmung galt am Tag des Entwurfs nicht, nicht so oder unter anderer Nummer."],
    fr: ["Droit modifié", "Au jour du projet, la disposition ne valait pas, pas ainsi, ou sous un autre numéro."],
    it: ["Diritto modificato", "Nel giorno della bozza la disposizione non valeva, non così, o con un altro numero."],
    en: ["Law changed", "On the draft’s day the provision did not hold, not in these words, or under another number."],
  },
} satisfies Kinds;
