// The thread in which pdf.js reads a file. It patches the globals, and can be ended when a file takes too much.
import { parentPort, workerData } from "node:worker_threads";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { messageOf } from "../../../errors";
import { pageOf } from "./page";
import type { Page } from "./types";

export type PdfReply = { count: number } | { page: Page } | { failed: string; name: string };

type PdfJs = typeof import("pdfjs-dist/legacy/build/pdf.mjs");

/** In pixels. A larger picture may be a scan. pdf.js does not decode it, and says so. */
const LARGEST_LOGO = 400_000;
/** So few characters may be a stamp or a running head on a scan. */
const FEW_CHARACTERS = 250;
/** More shapes than a table has are letters drawn as outlines, or a scan in strips. */
const MANY_SHAPES = 150;
const INVISIBLE_TEXT = 3;
/** Of what a scanner has recognised, which states none. */
const SCANNERS_CONFIDENCE = 0.9;
const LOST = /^Warning: (?:Invalid stream|getContentStream|getTextContent - ignoring|Unknown command|Unterminated)/;

const reply = (message: PdfReply): void => parentPort?.postMessage(message);
/** pdf.js reads on past a fault, and tells of it only by a warning. */
let warnings: string[] = [];
console.warn = (message: string): void => void (warnings.length < 100 && warnings.push(String(message)));
/** Fonts that were seen to print. */
const visible = new Set<string>();

async function read(data: Uint8Array): Promise<void> {
  // Nothing is drawn, but pdf.js makes a matrix as it loads, and for each letter of a bitmap font.
  class DOMMatrix {
    scaleSelf = (): this => this;
    translateSelf = (): this => this;
  }
  Object.assign(globalThis, { DOMMatrix });
  const { push } = Array.prototype;
  // @ts-expect-error It has no types. Once loaded, it serves pdf.js in this thread.
  await import("pdfjs-dist/legacy/build/pdf.worker.mjs");
  const pdfjs = await import("pdfjs-dist/legacy/build/pdf.mjs");
  // On Node 20 it brings its own `push`, to mend a case that never arises, and that is slow.
  Array.prototype.push = push;
  // Without an address for fonts, character maps and decoders, it loads none.
  const options = { isEvalSupported: false, useWorkerFetch: false, useWasm: false, maxImageSize: LARGEST_LOGO };
  const file = await pdfjs.getDocument({ data, ...options }).promise;
  reply({ count: file.numPages });
  for (let number = 1; number <= file.numPages; number++) {
    const empty: Page = { number, width: 595, height: 842, runs: [], toPdf: [1, 0, 0, -1, 0, 842], unread: "damaged" };
    reply({ page: await readPage(pdfjs, file, number).catch(() => empty) });
  }
}

async function readPage(pdfjs: PdfJs, file: PDFDocumentProxy, number: number): Promise<Page> {
  warnings = [];
  const stored = await file.getPage(number);
  const items = (await stored.getTextContent()).items.flatMap((item) => ("str" in item ? item : []));
  const page = pageOf(number, stored.view, items);
  const length = page.runs.reduce((sum, { text }) => sum + text.length, 0);
  const font = items.reduce((most, item) => (item.str.length > most.str.length ? item : most), items[0])?.fontName;
  if (warnings.some((warning) => LOST.test(warning))) page.unread = "damaged";
  else if (length < FEW_CHARACTERS || !visible.has(font)) {
    const { hasPicture, hasHiddenText, shapes } = await drawnOn(pdfjs, stored);
    if (length < FEW_CHARACTERS && (hasPicture || shapes > (length > 0 ? MANY_SHAPES : 5))) page.unread ??= "image";
    if (hasPicture && hasHiddenText) for (const run of page.runs) run.confidence = SCANNERS_CONFIDENCE;
    else visible.add(font);
  }
  stored.cleanup();
  return page;
}

async function drawnOn(
  { OPS, AnnotationMode }: PdfJs,
  page: PDFPageProxy,
): Promise<{ hasPicture: boolean; hasHiddenText: boolean; shapes: number }> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const images = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  return {
    hasPicture: warnings.some((warning) => warning.includes("Image exceeded maximum allowed size")),
    hasHiddenText: fnArray.some((op, at) => op === OPS.setTextRenderingMode && argsArray[at][0] === INVISIBLE_TEXT),
    shapes: fnArray.reduce((sum, op) => sum + (images.includes(op) ? 10 : Number(op === OPS.constructPath)), 0),
  };
}

read(workerData).catch((error) => reply({ failed: messageOf(error), name: error?.name }));
