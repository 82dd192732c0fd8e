// What rests on text that was recognised in a scan, where any digit or letter may be misread.
import type { Finding } from "../checks/finding";
import { piecesOf } from "../draft/formats/pdf/places";
import type { PdfText } from "../draft/formats/pdf/types";
import { SCANS } from "../messages/checks/scans";
import type { Locale, Span } from "../text/types";

/** Under this, Tesseract's digits are often wrong. */
const DOUBTFUL = 0.5;

export function isRecognised(pdf: PdfText | undefined, span: Span): boolean {
  return pdf !== undefined && piecesOf(pdf, span).some(({ run }) => run.confidence !== undefined);
}

export function restsOnScan(pdf: PdfText | undefined, finding: Finding): boolean {
  return pdf !== undefined && groundsOf(finding).some((span) => isRecognised(pdf, span));
}

/** It says so and is no error. Where a number was hardly legible, it is no warning either. */
export function withDoubt(finding: Finding, pdf: PdfText | undefined, locale: Locale): Finding {
  if (!pdf || !restsOnScan(pdf, finding)) return finding;
  const isDoubtful = piecesOf(pdf, finding.citation ?? finding).some(
    ({ run: { text, confidence = 1 } }) => confidence < DOUBTFUL && /\d/.test(text),
  );
  const isGrave = finding.severity === "error" || finding.severity === "warning";
  const severity = isGrave ? (isDoubtful ? "info" : "warning") : finding.severity;
  return { ...finding, severity, message: `${finding.message} ${SCANS[locale].mark}` };
}

/** A sentence that names the recognised pages, if there are any. */
export function scannedPages(pdf: PdfText | undefined, locale: Locale): string[] {
  const ranges: [first: number, last: number][] = [];
  for (const { number, runs } of pdf?.pages ?? []) {
    if (runs.every(({ confidence }) => confidence === undefined)) continue;
    const range = ranges.at(-1);
    if (range?.[1] === number - 1) range[1] = number;
    else ranges.push([number, number]);
  }
  const pages = ranges.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ");
  return pages ? [SCANS[locale].recognised(pages)] : [];
}

/** `a.a.O.` and a bare article take their meaning from earlier words, and `Rz. 27` from the numbers on every page. */
function groundsOf(finding: Finding): Span[] {
  const { citation, code } = finding;
  if (code === "reference-missing") return [{ start: 0, end: Infinity }];
  if (!citation) return [finding];
  const isInferred = citation.kind === "ruling" ? citation.back : citation.inferred;
  return [finding, isInferred ? { start: 0, end: citation.end } : citation];
}
