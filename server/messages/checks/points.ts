// The report's first page.
import type { Locale } from "../../text/types";
import type { Group } from "./kinds";

const de = {
  groups: {
    absent: "Gibt es nicht",
    misquoted: "Falsch zitiert",
    voice: "Nicht die Ansicht des Gerichts",
    opposite: "Sagt das Gegenteil",
    overtaken: "Überholt",
    unrelated: "Behandelt die Frage nicht",
    unverified: "Liess sich nicht prüfen",
    omitted: "Nicht zitierte Leitentscheide",
    form: "Zitierweise",
  } as Record<Group, string>,
  citations: (count: number): string => (count === 1 ? "1 Zitat" : `${count} Zitate`),
  page: "S.",
  scan: "Scan: mit der Seite vergleichen",
  notChecked: "Nicht geprüft:",
  never: "Lehre, Materialien und Akten.",
  neverWithoutReader:
    "Lehre, Materialien, Akten, und ob ein Entscheid das Gegenteil sagt (dazu braucht es ein Sprachmodell).",
  nothing: "Die Prüfungen haben nichts beanstandet. Das heisst nicht, dass die Zitate den Text stützen.",
  more: (count: number) => `${count} weitere`,
  mayBeRight: "kann richtig oder falsch sein",
  lacking: {
    unknown: "Entscheide, die in der Bibliothek fehlen:",
    provision: "Bestimmungen, deren Text fehlt:",
    listed: "Gibt es, doch der zitierte Text fehlt:",
  },
};

export const FIRST_PAGE: Record<Locale, typeof de> = {
  de,
  fr: {
    groups: {
      absent: "N’existe pas",
      misquoted: "Mal cité",
      voice: "N’est pas l’avis du tribunal",
      opposite: "Dit le contraire",
      overtaken: "Dépassé",
      unrelated: "Ne traite pas la question",
      unverified: "N’a pas pu être vérifié",
      omitted: "Arrêts de principe omis",
      form: "Mode de citation",
    },
    citations: (count) => (count === 1 ? "1 référence" : `${count} références`),
    page: "p.",
    scan: "numérisé : comparer avec la page",
    notChecked: "Non vérifié :",
    never: "la doctrine, les travaux préparatoires et le dossier.",
    neverWithoutReader:
      "la doctrine, les travaux préparatoires, le dossier, et si un arrêt dit le contraire (il y faut un modèle de langage).",
    nothing: "Les vérifications n’ont rien relevé. Cela ne signifie pas que les références étayent le texte.",
    more: (count) => `${count} de plus`,
    mayBeRight: "peut être juste ou faux",
    lacking: {
      unknown: "Arrêts absents de la bibliothèque :",
      provision: "Dispositions dont le texte manque :",
      listed: "Existent, mais le texte cité manque :",
    },
  },
  it: {
    groups: {
      absent: "Non esiste",
      misquoted: "Citato male",
      voice: "Non è l’opinione del tribunale",
      opposite: "Dice il contrario",
      overtaken: "Superato",
      unrelated: "Non tratta la questione",
      unverified: "Non è stato possibile verificare",
      omitted: "Sentenze di principio omesse",
      form: "Modo di citare",
    },
    citations: (count) => (count === 1 ? "1 citazione" : `${count} citazioni`),
    page: "pag.",
    scan: "scansione: confrontare con la pagina",
    notChecked: "Non verificato:",
    never: "la dottrina, i materiali legislativi e gli atti.",
    neverWithoutReader:
      "la dottrina, i materiali legislativi, gli atti, e se una sentenza dice il contrario (serve un modello linguistico).",
    nothing: "Le verifiche non hanno rilevato nulla. Ciò non significa che le citazioni sostengano il testo.",
    more: (count) => `${count} in più`,
    mayBeRight: "può essere giusto o sbagliato",
    lacking: {
      unknown: "Sentenze assenti dalla biblioteca:",
      provision: "Disposizioni di cui manca il testo:",
      listed: "Esistono, ma manca il testo citato:",
    },
  },
  en: {
    groups: {
      absent: "Does not exist",
      misquoted: "Misquoted",
      voice: "Not the Court’s view",
      opposite: "Says the opposite",
      overtaken: "Overtaken",
      unrelated: "Does not treat the point",
      unverified: "Could not be verified",
      omitted: "Omitted authority",
      form: "Form of citations",
    },
    citations: (count) => (count === 1 ? "1 citation" : `${count} citations`),
    page: "p.",
    scan: "scan: compare with the page",
    notChecked: "Not checked:",
    never: "literature, legislative materials and the case file.",
    neverWithoutReader:
      "literature, legislative materials, the case file, and whether a ruling says the opposite (that takes a language model).",
    nothing: "The checks have found no fault. That does not mean that the citations support the text.",
    more: (count) => `${count} more`,
    mayBeRight: "may be right or wrong",
    lacking: {
      unknown: "Rulings that the library lacks:",
      provision: "Provisions whose text is missing:",
      listed: "They exist, but the cited text is missing:",
    },
  },
};
