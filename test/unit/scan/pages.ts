import {
  concatTransformationMatrix,
  degrees,
  drawObject,
  PDFDocument,
  type PDFPage,
  popGraphicsState,
  pushGraphicsState,
  StandardFonts,
  setTextRenderingMode,
  TextRenderingMode,
} from "@cantoo/pdf-lib";
import { Pdfium } from "../../../server/draft/formats/scan/pdfium";
import type { Picture } from "../../../server/draft/formats/scan/picture";

export type Painter = (page: PDFPage) => void | Promise<void>;

export const [WIDTH, HEIGHT] = [595, 842];

export async function pdfOf(...pages: Painter[][]): Promise<Buffer> {
  const file = await PDFDocument.create();
  for (const painters of pages) {
    const page = file.addPage([WIDTH, HEIGHT]);
    for (const paint of painters) await paint(page);
  }
  return Buffer.from(await file.save());
}

/** A line at `y` from the foot. `^12` is raised. */
export const line =
  (words: string, y: number, size = 12): Painter =>
  (page) => {
    const font = page.doc.embedStandardFont(StandardFonts.TimesRoman);
    let x = 70;
    for (const [at, text] of words.split(/\^(\w+)/).entries()) {
      const own = at % 2 ? { size: 0.62 * size, y: y + 0.36 * size } : { size, y };
      page.drawText(text, { ...own, x, font });
      x += font.widthOfTextAtSize(text, own.size) + 0.5;
    }
  };

export const invisibly: Painter = (page) => page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));

/** All that follows is turned about the middle of the page. */
export const turned =
  (by: number): Painter =>
  (page) => {
    const [sin, cos] = [Math.sin, Math.cos].map((of) => of((by * Math.PI) / 180));
    page.pushOperators(
      concatTransformationMatrix(cos, sin, -sin, cos, WIDTH / 2, HEIGHT / 2),
      concatTransformationMatrix(1, 0, 0, 1, -WIDTH / 2, -HEIGHT / 2),
    );
  };

export const onItsSide: Painter = (page) => page.setRotation(degrees(90));

export async function pictureOf(...painters: Painter[]): Promise<Picture> {
  return (await Pdfium.open(await pdfOf(painters))).draw(1) as Picture;
}

/** Covers the page. With a `Filter`, the pixels are taken for its data. */
export const image =
  ({ width, height, pixels }: Picture, Filter?: string): Painter =>
  (page) => {
    const { context } = page.doc;
    const kind = { Subtype: "Image", Width: width, Height: height, BitsPerComponent: 8, ColorSpace: "DeviceGray" };
    const stream = Filter ? context.stream(pixels, { ...kind, Filter }) : context.flateStream(pixels, kind);
    const name = page.node.newXObject("Scan", context.register(stream));
    const matrix = concatTransformationMatrix(WIDTH, 0, 0, HEIGHT, 0, 0);
    page.pushOperators(pushGraphicsState(), matrix, drawObject(name), popGraphicsState());
  };
