// The thread in which pages are drawn and recognised. It can be stopped, and its memory goes with it.
import { parentPort, workerData } from "node:worker_threads";
import { type Makeup, Pdfium } from "./pdfium";
import { type Recognised, readPicture } from "./read-picture";
import { loadTesseract, type Recogniser } from "./tesseract";

export interface Answers {
  makeup: Makeup | undefined;
  text: Recognised | undefined;
}

export interface Question {
  about: keyof Answers;
  page: number;
}

const opened = Pdfium.open(workerData);
let tesseract: Recogniser | undefined;

async function answer({ about, page }: Question): Promise<Answers[keyof Answers]> {
  const pdfium = await opened;
  if (about === "makeup") return pdfium.makeupOf(page);
  const drawn = pdfium.draw(page);
  tesseract ??= await loadTesseract();
  const read = drawn && readPicture(drawn, tesseract);
  // An image that cannot be decoded leaves the page as white as an empty sheet does.
  return read?.runs.length === 0 && !pdfium.decodes(page) ? undefined : read;
}

parentPort?.on("message", async (question: Question) => parentPort?.postMessage(await answer(question)));
