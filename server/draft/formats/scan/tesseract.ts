// The engine of tesseract.js, without its wrapper, which would fetch and cache the languages.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import createCore from "tesseract.js-core/tesseract-core-simd-lstm.js";
import { SCAN_FILES } from "./files";
import type { Box, Picture } from "./picture";

export interface Word extends Box {
  text: string;
  /** From 0 to 100. */
  confidence: number;
}

/** Tesseract's page segmentation modes. A block keeps the numbers in the margin, which its search for columns drops. */
const MODES = { block: "6", line: "7" };
const LSTM_ONLY = 1;

type Written = { text: string; confidence: number; bbox: Record<"x0" | "y0" | "x1" | "y1", number> };

/** Gives the words of each line. `signs` are the only ones that may be read. */
export type Recogniser = (picture: Picture, mode: keyof typeof MODES, signs?: string) => Word[][];

export async function loadTesseract(): Promise<Recogniser> {
  const silent = (): void => {};
  const core = await createCore({ wasmBinary: readFileSync(SCAN_FILES.tesseract), print: silent, printErr: silent });
  const languages = Object.entries(SCAN_FILES.languages);
  for (const [name, path] of languages) core.FS.writeFile(`/${name}.traineddata`, gunzipSync(readFileSync(path)));
  const api = new core.TessBaseAPI();
  if (api.Init(null, languages.map(([name]) => name).join("+"), LSTM_ONLY) !== 0)
    throw new Error("Tesseract does not start");
  api.SetVariable("user_defined_dpi", "300");
  // It would read each doubtful line again as white on black.
  api.SetVariable("tessedit_do_invert", "0");
  return ({ width, height, pixels }, mode, signs = "") => {
    api.SetVariable("tessedit_pageseg_mode", MODES[mode]);
    api.SetVariable("tessedit_char_whitelist", signs);
    core.FS.writeFile("/input", Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), pixels]));
    if (api.SetImageFile(1, 0) !== 0 || api.Recognize(null) !== 0) throw new Error("Tesseract cannot read the picture");
    const { blocks }: { blocks: { paragraphs: { lines: { words: Written[] }[] }[] }[] } = JSON.parse(api.GetJSONText());
    return blocks
      .flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines))
      .map(({ words }) => words.filter(({ text }) => text.trim() !== "").map(wordOf))
      .filter((words) => words.length > 0);
  };
}

function wordOf({ text, confidence, bbox }: Written): Word {
  return { text, confidence, left: bbox.x0, top: bbox.y0, right: bbox.x1, bottom: bbox.y1 };
}
