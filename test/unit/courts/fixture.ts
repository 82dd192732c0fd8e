// Made-up rulings of other courts, in the layouts that their PDFs give.
import { RULE } from "../library/fixture";

export const otherRuling = (court: string, docket: string, date: string, ...texts: string[]) => ({
  ...{ court, docket, date, language: "de" },
  considerations: texts.map((text, at) => ({ number: String(at + 1), text })),
});

export const zurichText = (docket: string, rule = RULE): string => `Obergericht des Kantons Zürich
II. Zivilkammer
Geschäfts-Nr.: ${docket}-O/U

Mitwirkend: Oberrichterin A, Vorsitzende

Urteil vom 23. April 2026

Beschwerde gegen ein Urteil des Bezirksgerichtes Horgen vom 2. März 2026 (EK260012)

Erwägungen:

1. ${rule}.

2.1. Die Beschwerde-
führerin hat den Zaun nicht unter-

- 2 -

halten und das Tor offen gelassen.

2.2. Die Beschwerde ist abzuweisen.

Es wird erkannt:

1. Die Beschwerde wird abgewiesen.`;
