import type { Locale } from "../../text/types";

const de = {
  holding: "Regeste:",
  holdingOfRuling: "Regeste zum Entscheid:",
  uncertain: (percentage: string) => `${percentage}, unsicher`,
  nearest: (threshold: string) => `Keine Erwägung erreicht die Schwelle von ${threshold}. Am nächsten kommt:`,
  ahead: (reasons: string) => `weiter oben, weil ${reasons}`,
  advantages: {
    supreme: "vom Bundesgericht",
    canton: "aus Ihrem Kanton",
    leading: "Leitentscheid",
    printed: "amtlich publiziert",
    cited: "öfter zitiert",
    regeste: "in der Regeste genannt",
  },
};

/** What stands beside a result of a search. */
export const RESULTS: Record<Locale, typeof de> = {
  de,
  fr: {
    holding: "Regeste :",
    holdingOfRuling: "Regeste de l’arrêt :",
    uncertain: (percentage) => `${percentage}, incertain`,
    nearest: (threshold) => `Aucun considérant n’atteint le seuil de ${threshold}. Ce qui s’en approche le plus :`,
    ahead: (reasons) => `placé avant car ${reasons}`,
    advantages: {
      supreme: "rendu par le Tribunal fédéral",
      canton: "rendu dans votre canton",
      leading: "arrêt de principe",
      printed: "publié aux ATF",
      cited: "plus souvent cité",
      regeste: "visé par le regeste",
    },
  },
  it: {
    holding: "Regesto:",
    holdingOfRuling: "Regesto della sentenza:",
    uncertain: (percentage) => `${percentage}, incerto`,
    nearest: (threshold) => `Nessun considerando raggiunge la soglia (${threshold}). Ciò che più si avvicina:`,
    ahead: (reasons) => `più in alto perché ${reasons}`,
    advantages: {
      supreme: "del Tribunale federale",
      canton: "del suo Cantone",
      leading: "sentenza di principio",
      printed: "pubblicato nelle DTF",
      cited: "citato più spesso",
      regeste: "indicato nel regesto",
    },
  },
  en: {
    holding: "Regeste:",
    holdingOfRuling: "Regeste of the ruling:",
    uncertain: (percentage) => `${percentage}, uncertain`,
    nearest: (threshold) => `No consideration reaches the threshold of ${threshold}. The nearest:`,
    ahead: (reasons) => `placed higher: ${reasons}`,
    advantages: {
      supreme: "Federal Supreme Court",
      canton: "your canton",
      leading: "leading case",
      printed: "printed in the BGE",
      cited: "cited more often",
      regeste: "named in the Regeste",
    },
  },
};
