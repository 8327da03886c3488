import { createRequire } from "node:module";
import { dirname } from "node:path";
import { type Canvas, createCanvas } from "@napi-rs/canvas";
import {
  AnnotationMode,
  getDocument,
  type PDFDocumentProxy,
  type PDFPageProxy,
  VerbosityLevel,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import { Problem } from "../../../core/problem.ts";
import { DAMAGED } from "../zip.ts";

const LOCKED =
  "This PDF is protected by a password. Open it with the password, save or print a copy without one, and open that.";

/** Lends an open PDF, and frees it afterwards. `bytes` are left as they are. */
export async function withPdf<T>(bytes: Uint8Array, use: (pdf: PDFDocumentProxy) => Promise<T>): Promise<T> {
  const home = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
  const task = getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: `${home}/cmaps/`,
    iccUrl: `${home}/iccs/`,
    standardFontDataUrl: `${home}/standard_fonts/`,
    wasmUrl: `${home}/wasm/`,
    fontExtraProperties: true,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    return await use(await task.promise);
  } catch (error) {
    // What pdf.js throws about a file has a name such as InvalidPDFException.
    if (!(error instanceof Error) || !error.name.endsWith("Exception")) throw error;
    throw new Problem(error.name === "PasswordException" ? LOCKED : DAMAGED, { cause: error });
  } finally {
    await task.destroy();
  }
}

/** A picture of a page, `pixels` long on its longer side, and how many pixels a point takes in it. */
export async function render(
  page: PDFPageProxy,
  pixels: number,
  rotation = page.rotate,
): Promise<{ canvas: Canvas; scale: number }> {
  const { width, height } = page.getViewport({ scale: 1, rotation });
  const scale = pixels / Math.max(width, height);
  const canvas = createCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  await page.render({
    canvas: canvas as unknown as HTMLCanvasElement,
    viewport: page.getViewport({ scale, rotation }),
    annotationMode: AnnotationMode.DISABLE,
  }).promise;
  page.cleanup();
  return { canvas, scale };
}
