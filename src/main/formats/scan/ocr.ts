import { createRequire } from "node:module";
import { dirname } from "node:path";
import type { Canvas, Image } from "@napi-rs/canvas";
import type { Worker } from "tesseract.js";
import { Problem } from "../../../core/problem.ts";
import type { Page } from "../pdf/layout/page.ts";
import { pgmOf, uprightOf } from "./bitmap.ts";
import { eraseRules } from "./rule.ts";
import { wordsFrom } from "./word.ts";

/** The longer side of a page as it is read: about 240 pixels to the inch. */
export const OCR_PIXELS = 2800;
/** Layout analysis thinks in points, so every picture is taken to be about as large as a sheet of paper. */
const PAGE_POINTS = 820;

export type Recognise = (picture: Canvas | Image, number: number) => Promise<Page>;

async function start(): Promise<Worker> {
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  const data = createRequire(import.meta.url).resolve("@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz");
  // Without an error handler, a failed job is thrown where nothing can catch it.
  const worker = await createWorker("eng", OEM.LSTM_ONLY, {
    langPath: dirname(data),
    cacheMethod: "none",
    errorHandler() {},
  });
  await worker.setParameters({ tessedit_pageseg_mode: PSM.AUTO, debug_file: "/dev/null" });
  return worker;
}

async function recognise(worker: Worker, picture: Canvas | Image, number: number): Promise<Page> {
  // A long screenshot is shrunk by its area, so that its letters stay readable.
  const scale = Math.min(
    2,
    OCR_PIXELS / Math.sqrt(Math.SQRT2 * picture.width * picture.height),
    16_000 / Math.max(picture.width, picture.height),
  );
  let page: Page | undefined;
  for (const quarters of [0, 3, 1, 2]) {
    const bitmap = uprightOf(picture, scale, quarters);
    const { width, height } = bitmap;
    const lines = eraseRules(bitmap);
    const { data } = await worker.recognize(pgmOf(bitmap), {}, { blocks: true, text: false }).catch((cause) => {
      throw new Problem("The words in this scan could not be read. Scan it again, or save it in another format.", {
        cause,
      });
    });
    const points = PAGE_POINTS / Math.max(width, height);
    const rules = lines.map(({ left, top, right, bottom }) => ({
      left: left * points,
      top: top * points,
      right: right * points,
      bottom: bottom * points,
    }));
    const { words, doubt } = wordsFrom(data.blocks ?? [], points);
    // When most of what was seen is nonsense, the rest is chance.
    const kept = words.length > doubt / 4 ? words : [];
    if (!page || kept.length > page.words.length)
      page = {
        number,
        width: width * points,
        height: height * points,
        words: kept,
        figures: [],
        rules,
        asides: [],
        scanned: true,
      };
    if (doubt <= Math.max(3, words.length)) break;
  }
  return page as Page;
}

/** Lends a reader of printed English, at any quarter turn. It starts at its first use, and has ended when this returns. */
export async function withOcr<T>(use: (recognise: Recognise) => Promise<T>): Promise<T> {
  let worker: Worker | undefined;
  try {
    return await use(async (picture, number) => {
      worker ??= await start();
      return recognise(worker, picture, number);
    });
  } finally {
    await worker?.terminate();
  }
}
