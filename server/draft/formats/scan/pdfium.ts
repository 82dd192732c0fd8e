// pdf.js draws only on a canvas, which in Node is a native module. PDFium draws into memory, with every kind of image.
import { readFileSync } from "node:fs";
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import type { Matrix } from "../pdf/types";
import { SCAN_FILES } from "./files";
import type { Picture } from "./picture";

/** A4 at 300 dpi. Some scanners give a page any size, so that its own says nothing of the letters'. */
const LONG_SIDE = 3508;
const GREY = 1;
const [TEXT, IMAGE, FORM] = [1, 3, 5];
/** The modes of rendering in which text leaves no mark. */
const UNPAINTED = [3, 7];
/** Of the page, for its images to be a scan of it. */
const SCANNED_SHARE = 0.5;

export interface Drawn extends Picture {
  /** Pixels to a point. */
  scale: number;
  /** From pixels to the coordinates of the PDF. */
  toPdf: Matrix;
}

/** What a page is made of. */
export interface Makeup {
  isScan: boolean;
  /** Most of its text is not to be seen: a scanner has recognised it, and laid it over or under the image. */
  hasLayer: boolean;
}

export class Pdfium {
  private readonly scratch: number;
  private readonly document: number;

  static async open(bytes: Uint8Array): Promise<Pdfium> {
    const silent = (): void => {};
    const wasmBinary = readFileSync(SCAN_FILES.pdfium) as unknown as ArrayBuffer;
    return new Pdfium(await init({ wasmBinary, print: silent, printErr: silent }), bytes);
  }

  private constructor(
    private readonly api: WrappedPdfiumModule,
    bytes: Uint8Array,
  ) {
    api.PDFiumExt_Init();
    this.scratch = api.pdfium.wasmExports.malloc(32);
    const copy = api.pdfium.wasmExports.malloc(bytes.length);
    this.memory.set(bytes, copy);
    this.document = api.FPDF_LoadMemDocument(copy, bytes.length, "");
  }

  /** Decodes no image. Undefined for a page that PDFium cannot open. */
  makeupOf(number: number): Makeup | undefined {
    const { api } = this;
    return this.withPage(number, (page) => {
      const least = SCANNED_SHARE * api.FPDF_GetPageWidthF(page) * api.FPDF_GetPageHeightF(page);
      let [covered, seen, unseen] = [0, 0, 0];
      for (const { object, type, area } of this.objectsOn(page)) {
        if (type === TEXT && this.isInvisible(object)) unseen++;
        else if (type === TEXT) seen++;
        if (type !== IMAGE || covered >= least) continue;
        covered += area;
        if (covered >= least) [seen, unseen] = [0, seen + unseen];
      }
      return { isScan: covered >= least, hasLayer: covered > 0 && unseen > seen };
    });
  }

  /** Whether all its images can be decoded. */
  decodes(number: number): boolean | undefined {
    return this.withPage(number, (page) =>
      [...this.objectsOn(page)].every(({ object, type }) => {
        const bitmap = type === IMAGE ? this.api.FPDFImageObj_GetBitmap(object) : undefined;
        if (bitmap) this.api.FPDFBitmap_Destroy(bitmap);
        return bitmap !== 0;
      }),
    );
  }

  draw(number: number): Drawn | undefined {
    const { api, scratch } = this;
    return this.withPage(number, (page) => {
      const points = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
      const scale = LONG_SIDE / Math.max(...points);
      // A row fills whole words of memory.
      const [width, height] = points.map((each) => 4 * Math.max(Math.round((each * scale) / 4), 1));
      const bitmap = api.FPDFBitmap_CreateEx(width, height, GREY, 0, 0);
      api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
      api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0);
      const start = api.FPDFBitmap_GetBuffer(bitmap);
      const pixels = this.memory.slice(start, start + width * height);
      api.FPDFBitmap_Destroy(bitmap);
      const toPdf = matrixOf((x, y) => {
        api.FPDF_DeviceToPage(page, 0, 0, width, height, 0, x, y, scratch, scratch + 8);
        return [api.pdfium.getValue(scratch, "double"), api.pdfium.getValue(scratch + 8, "double")];
      });
      return { width, height, pixels, scale, toPdf };
    });
  }

  /** In the order in which they are painted. `area` is an image's, in square points. */
  private *objectsOn(parent: number, scale?: number): Generator<{ object: number; type: number; area: number }> {
    const { api, scratch } = this;
    const isPage = scale === undefined;
    const float = (at: number): number => api.pdfium.getValue(scratch + 4 * at, "float");
    const count = isPage ? api.FPDFPage_CountObjects(parent) : api.FPDFFormObj_CountObjects(parent);
    for (let at = 0; at < count; at++) {
      const object = isPage ? api.FPDFPage_GetObject(parent, at) : api.FPDFFormObj_GetObject(parent, at);
      const type = api.FPDFPageObj_GetType(object);
      const hasArea = type !== TEXT && api.FPDFPageObj_GetMatrix(object, scratch);
      const area = hasArea ? (scale ?? 1) * Math.abs(float(0) * float(3) - float(1) * float(2)) : 0;
      if (type === FORM) yield* this.objectsOn(object, area);
      else yield { object, type, area };
    }
  }

  private isInvisible(text: number): boolean {
    const { api, scratch } = this;
    const hasColour = api.FPDFPageObj_GetFillColor(text, scratch, scratch, scratch, scratch + 4);
    const isClear = hasColour && api.pdfium.getValue(scratch + 4, "i32") === 0;
    return isClear || UNPAINTED.includes(api.FPDFTextObj_GetTextRenderMode(text));
  }

  private get memory(): Uint8Array {
    return (this.api.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8;
  }

  private withPage<T>(number: number, use: (page: number) => T): T | undefined {
    const page = this.document && this.api.FPDF_LoadPage(this.document, number - 1);
    if (!page) return undefined;
    try {
      return use(page);
    } finally {
      this.api.FPDF_ClosePage(page);
    }
  }
}

/** Of a mapping that keeps lines straight and parallel. */
export function matrixOf(map: (x: number, y: number) => [number, number]): Matrix {
  const far = 1000;
  const [[e, f], [a, b], [c, d]] = [map(0, 0), map(far, 0), map(0, far)];
  return [(a - e) / far, (b - f) / far, (c - e) / far, (d - f) / far, e, f];
}
