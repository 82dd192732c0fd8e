import type { Language, Locale } from "../../text/types";

/** In the order of the table. */
export const SECTIONS = [
  "leading",
  "judgments",
  "federalCourts",
  "cantonalCourts",
  "strasbourg",
  "federal",
  "treaties",
  "cantonal",
  "other",
] as const;

export type Section = (typeof SECTIONS)[number];

/** The table is part of the draft, and so in the draft's language. */
export const HEADINGS: Record<Language, Record<Section | "title", string>> = {
  de: {
    title: "Entscheid- und Erlassverzeichnis",
    leading: "Amtlich publizierte Entscheide des Bundesgerichts",
    judgments: "Weitere Urteile des Bundesgerichts",
    federalCourts: "Entscheide der übrigen eidgenössischen Gerichte",
    cantonalCourts: "Kantonale Entscheide",
    strasbourg: "Urteile des EGMR",
    federal: "Erlasse des Bundes",
    treaties: "Staatsverträge",
    cantonal: "Kantonale Erlasse",
    other: "Frühere Fassungen, Entwürfe und weitere Erlasse",
  },
  fr: {
    title: "Table des arrêts et des actes législatifs",
    leading: "Arrêts du Tribunal fédéral publiés au Recueil officiel",
    judgments: "Autres arrêts du Tribunal fédéral",
    federalCourts: "Arrêts des autres tribunaux fédéraux",
    cantonalCourts: "Arrêts cantonaux",
    strasbourg: "Arrêts de la CourEDH",
    federal: "Droit fédéral",
    treaties: "Traités internationaux",
    cantonal: "Droit cantonal",
    other: "Anciennes teneurs, projets et autres actes",
  },
  it: {
    title: "Indice delle sentenze e degli atti normativi",
    leading: "Sentenze del Tribunale federale pubblicate nella Raccolta ufficiale",
    judgments: "Altre sentenze del Tribunale federale",
    federalCourts: "Sentenze degli altri tribunali della Confederazione",
    cantonalCourts: "Sentenze cantonali",
    strasbourg: "Sentenze della CorteEDU",
    federal: "Diritto federale",
    treaties: "Trattati internazionali",
    cantonal: "Diritto cantonale",
    other: "Versioni precedenti, progetti e altri atti",
  },
};

export const ACTIONS: Record<Locale, Record<"insert" | "refresh" | "upToDate" | "nothingCited", string>> = {
  de: {
    insert: "Entscheid- und Erlassverzeichnis am Ende einfügen",
    refresh: "Entscheid- und Erlassverzeichnis aktualisieren",
    upToDate: "Das Entscheid- und Erlassverzeichnis ist aktuell.",
    nothingCited: "Der Entwurf zitiert weder einen Entscheid noch einen schweizerischen Erlass.",
  },
  fr: {
    insert: "Insérer à la fin la table des arrêts et des actes législatifs",
    refresh: "Actualiser la table des arrêts et des actes législatifs",
    upToDate: "La table des arrêts et des actes législatifs est à jour.",
    nothingCited: "Le projet ne cite ni arrêt ni acte législatif suisse.",
  },
  it: {
    insert: "Inserisci alla fine l’indice delle sentenze e degli atti normativi",
    refresh: "Aggiorna l’indice delle sentenze e degli atti normativi",
    upToDate: "L’indice delle sentenze e degli atti normativi è aggiornato.",
    nothingCited: "La bozza non cita né sentenze né atti normativi svizzeri.",
  },
  en: {
    insert: "Insert a table of authorities at the end",
    refresh: "Refresh the table of authorities",
    upToDate: "The table of authorities is up to date.",
    nothingCited: "The draft cites no ruling and no Swiss act.",
  },
};
