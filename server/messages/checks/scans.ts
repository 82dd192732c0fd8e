import type { Locale } from "../../text/types";

interface ScanMessages {
  /** Behind a finding's own message. */
  mark: string;
  /** `pages` is a list such as `1–3, 7`. */
  recognised(pages: string): string;
}

export const SCANS: Record<Locale, ScanMessages> = {
  de: {
    mark: "Aus einem Scan erkannt und vielleicht falsch gelesen: Vergleichen Sie mit der Seite.",
    recognised: (pages) =>
      `Der Text von S. ${pages} wurde aus einem Scan erkannt. Falsch gelesene Zitate können fehlen.`,
  },
  fr: {
    mark: "Reconnu sur une page numérisée et peut-être mal lu : comparez avec la page.",
    recognised: (pages) =>
      `Le texte des p. ${pages} a été reconnu sur une image. Des citations mal lues peuvent manquer.`,
  },
  it: {
    mark: "Riconosciuto da una scansione e forse letto male: confronti con la pagina.",
    recognised: (pages) =>
      `Il testo di pag. ${pages} è stato riconosciuto da una scansione. Le citazioni lette male possono mancare.`,
  },
  en: {
    mark: "Recognised in a scan, and perhaps misread: compare it with the page.",
    recognised: (pages) =>
      `The text of p. ${pages} was recognised in a scan. Citations that were misread may be missing.`,
  },
};
