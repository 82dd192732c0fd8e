import { PDFDict, PDFDocument, PDFHexString, PDFName, type PDFPage, PDFString } from "@cantoo/pdf-lib";
import { boxesOf } from "../draft/formats/pdf/places";
import type { Box, Page, PdfDocument } from "../draft/formats/pdf/types";
import { AUTHOR } from "../draft/formats/word/flow";
import { messageOf, UserError } from "../errors";
import type { Severity } from "../messages/checks/kinds";
import type { Comment } from "./anchors";

/** Pale, so that the words under them stay legible. */
const COLOURS: Record<Severity, number[]> = {
  error: [1, 0.6, 0.6],
  warning: [1, 0.85, 0.35],
  info: [0.7, 0.85, 1],
  hint: [0.7, 0.85, 1],
};
const PRINTED = 4;
const CORNER = { left: 12, top: 12, right: 32, bottom: 32 };

/**
 * A copy with a highlight for each comment, and a note on its first page for the `remarks`. They are appended as an
 * update, so that every byte of the original stays.
 */
export async function withPdfComments(
  pdf: PdfDocument,
  comments: (Comment & { severity: Severity })[],
  remarks: string[],
  date = new Date(),
): Promise<Buffer> {
  try {
    const file = await PDFDocument.load(pdf.bytes, {
      forIncrementalUpdate: true,
      ignoreEncryption: true,
      updateMetadata: false,
      preserveXFA: true,
    });
    if (file.isEncrypted) throw new Error("it is protected against changes");
    const sheets = file.getPages();
    if (sheets.length !== pdf.pages.length) throw new Error("its list of pages is damaged");
    const earlier = sheets.map(earlierOn);
    const annotate = (boxes: Box[], paragraphs: string[], severity: Severity, kind: "Highlight" | "Text"): void => {
      const at = boxes[0].page - 1;
      const points = boxes.flatMap((box) => cornersOf(box, pdf.pages[at]));
      const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
      const rectangle = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
      const text = paragraphs.join("\n\n");
      if (earlier[at].has(`[ ${rectangle.join(" ")} ] ${text}`)) return;
      const annotation = file.context.obj({
        Type: "Annot",
        Subtype: kind,
        Rect: rectangle,
        ...(kind === "Text" ? { Name: "Comment" } : { QuadPoints: points.flat() }),
        C: COLOURS[severity],
        F: PRINTED,
        T: PDFString.of(AUTHOR),
        M: PDFString.fromDate(date),
        Contents: PDFHexString.fromText(text),
      });
      // Pages may share one list of annotations, so each gets its own.
      const { node } = sheets[at];
      const all = [...(node.Annots()?.asArray() ?? []), file.context.register(annotation)];
      node.set(PDFName.of("Annots"), file.context.obj(all));
    };
    if (remarks.length > 0) annotate([{ ...CORNER, page: 1 }], remarks, "info", "Text");
    for (const comment of comments) {
      const boxes = boxesOf(pdf, comment);
      if (boxes.length === 0) annotate([{ ...CORNER, page: 1 }], comment.paragraphs, comment.severity, "Text");
      for (const page of new Set(boxes.map((box) => box.page)))
        annotate(
          boxes.filter((box) => box.page === page),
          comment.paragraphs,
          comment.severity,
          "Highlight",
        );
    }
    return Buffer.from(await file.save({ useObjectStreams: false, objectsPerTick: Infinity }));
  } catch (error) {
    throw new UserError(
      `This PDF cannot take comments (${messageOf(error)}). Use --html for a report.`,
      "pdf-comments",
    );
  }
}

/** In the order that viewers expect: along the top of the text, then along its foot. */
function cornersOf({ left, top, right, bottom }: Box, { toPdf: [a, b, c, d, e, f] }: Page): number[][] {
  return [top, bottom].flatMap((y) =>
    [left, right].map((x) => [a * x + c * y + e, b * x + d * y + f].map((value) => Math.round(value * 10) / 10)),
  );
}

/** Those of an earlier check, so that checking the copy does not repeat them. */
function earlierOn({ node }: PDFPage): Set<string> {
  const keys = (node.Annots()?.asArray() ?? []).map((each) => {
    const annotation = node.context.lookup(each);
    const text = annotation instanceof PDFDict && annotation.get(PDFName.of("Contents"));
    return text instanceof PDFHexString
      ? `${(annotation as PDFDict).get(PDFName.of("Rect"))} ${text.decodeText()}`
      : "";
  });
  return new Set(keys);
}
