import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../system/root";

const inDist = (path: string): string => join(PACKAGE_ROOT, "dist", path);
const language = (name: string): string => inDist(`scan/4.0.0_best_int/${name}.traineddata.gz`);

/** What the build puts into dist/ for the reading of scans. */
export const SCAN_FILES = {
  worker: inDist("server/recogniser.js"),
  pdfium: inDist("scan/dist/pdfium.wasm"),
  tesseract: inDist("scan/tesseract-core-simd-lstm.wasm"),
  languages: { deu: language("deu"), fra: language("fra"), ita: language("ita") },
};

const { languages, ...programs } = SCAN_FILES;
export const ALL_SCAN_FILES = Object.values({ ...programs, ...languages });
