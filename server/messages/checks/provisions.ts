// What the checks say of a provision's items, words and subject.
import type { Locale } from "../../text/types";
import type { Kinds } from "./kinds";

const de = {
  noItem: (item: string, provision: string, others?: string) =>
    others ? `${provision} hat keine ${item}, nur ${others}.` : `${provision} hat keine ${item} und keine Aufzählung.`,
  repealedItem: (item: string, provision: string) => `${item} von ${provision} ist aufgehoben.`,
  inferred: (provision: string) => `Dass ${provision} gemeint ist, ist aus dem Zusammenhang erschlossen.`,
  quoteDiffers: (provision: string, wording: string) => `Das Zitat weicht von ${provision} ab. Dort steht: ${wording}`,
  quoteAbsent: (provision: string) => `Dieser Wortlaut steht nicht in ${provision}, und nichts Ähnliches.`,
  quoteElsewhere: (provision: string) => `Dieser Wortlaut steht nicht im zitierten Absatz, sondern in ${provision}.`,
  doubtful: (cited: string, its: string, other: string, others: string) =>
    `${cited} scheint nicht zum Satz zu passen: ${its}. Näher liegt ${other}: ${others}.`,
  otherFigure: (hers: string, provision: string, wording: string) =>
    `Der Satz nennt ${hers}, in ${provision} steht aber: ${wording}`,
};

const fr: typeof de = {
  noItem: (item, provision, others) =>
    `L’${provision} n’a pas de ${item}, ${others ? `seulement ${others}` : "ni d’énumération"}.`,
  repealedItem: (item, provision) => `Disposition abrogée : ${item} de l’${provision}.`,
  inferred: (provision) => `C’est le contexte qui fait penser à l’${provision}.`,
  quoteDiffers: (provision, wording) => `La citation s’écarte de l’${provision}. On y lit : ${wording}`,
  quoteAbsent: (provision) => `Ce passage ne figure pas à l’${provision}, ni rien de semblable.`,
  quoteElsewhere: (provision) => `Ce passage ne figure pas dans l’alinéa cité, mais à l’${provision}.`,
  doubtful: (cited, its, other, others) =>
    `L’${cited} ne semble pas convenir à la phrase : ${its}. L’${other} en est plus proche : ${others}.`,
  otherFigure: (hers, provision, wording) => `La phrase indique ${hers}, mais on lit à l’${provision} : ${wording}`,
};

const it: typeof de = {
  noItem: (item, provision, others) =>
    `L’${provision} non ha ${item}, ${others ? `solo ${others}` : "né alcuna enumerazione"}.`,
  repealedItem: (item, provision) => `Disposizione abrogata: ${item} dell’${provision}.`,
  inferred: (provision) => `Che si intenda l’${provision} è dedotto dal contesto.`,
  quoteDiffers: (provision, wording) => `La citazione si scosta dall’${provision}. Vi si legge: ${wording}`,
  quoteAbsent: (provision) => `Questo passo non figura nell’${provision}, né nulla di simile.`,
  quoteElsewhere: (provision) => `Questo passo non figura nel capoverso citato, bensì nell’${provision}.`,
  doubtful: (cited, its, other, others) =>
    `L’${cited} non sembra adattarsi alla frase: ${its}. Le è più vicino l’${other}: ${others}.`,
  otherFigure: (hers, provision, wording) => `La frase indica ${hers}, ma nell’${provision} si legge: ${wording}`,
};

const en: typeof de = {
  noItem: (item, provision, others) => `${provision} has no ${item}, ${others ? `only ${others}` : "and no list"}.`,
  repealedItem: (item, provision) => `${item} of ${provision} is repealed.`,
  inferred: (provision) => `That ${provision} is meant is inferred from the context.`,
  quoteDiffers: (provision, wording) => `The quotation differs from ${provision}, which reads: ${wording}`,
  quoteAbsent: (provision) => `These words are not in ${provision}, nor is anything like them.`,
  quoteElsewhere: (provision) => `These words are not in the cited paragraph, but in ${provision}.`,
  doubtful: (cited, its, other, others) =>
    `${cited} does not seem to fit the sentence: ${its}. ${other} is nearer: ${others}.`,
  otherFigure: (hers, provision, wording) => `The sentence says ${hers}, but ${provision} reads: ${wording}`,
};

export const SAY_OF_PROVISIONS: Record<Locale, typeof de> = { de, fr, it, en };

export const ITEM = {
  "item-missing": {
    group: "absent",
    de: ["Fehlender Buchstabe, fehlende Ziffer", "Ein Buchstabe oder eine Ziffer, die es nicht gibt."],
    fr: ["Lettre ou chiffre introuvable", "Une lettre ou un chiffre qui n’existe pas."],
    it: ["Lettera o numero mancante", "Una lettera o un numero che non esiste."],
    en: ["Missing item", "A letter or Ziffer that does not exist."],
  },
} satisfies Kinds;

export const MISFIT = {
  "provision-doubtful": {
    group: "misquoted",
    de: ["Unpassende Bestimmung", "Eine Bestimmung, die nicht zum Satz passt oder eine andere Zahl nennt."],
    fr: ["Disposition douteuse", "Une disposition qui ne convient pas à la phrase, ou qui indique un autre nombre."],
    it: ["Disposizione dubbia", "Una disposizione che non si adatta alla frase, o che indica un altro numero."],
    en: ["Doubtful provision", "A provision that does not fit its sentence, or names another figure."],
  },
} satisfies Kinds;
