import { setImmediate } from "node:timers/promises";
import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { Contents } from "../../../core/document/contents.ts";
import { checkLength, checkSize } from "../../../core/document/limits.ts";
import { Problem } from "../../../core/problem.ts";
import { addPicture } from "../picture.ts";
import { NO_WORDS, scanNotice } from "../scan/notice.ts";
import { OCR_PIXELS, withOcr } from "../scan/ocr.ts";
import { picturesOf } from "./figure.ts";
import { render, withPdf } from "./file.ts";
import { layOut } from "./layout/document.ts";
import { type Sheet, sheetOf } from "./sheet.ts";

export const MOST_PAGES = 3000;
export const MOST_SCANNED_PAGES = 50;
const SAMPLED_PAGES = 16;
const END_BYTES = 4096;

const CUT_SHORT = "This PDF seems to be cut short, so some of its text may be missing. Download or save it again.";
const TOO_MANY_SCANS = `This PDF has more than ${MOST_SCANNED_PAGES} scanned pages. Print the pages that you need to a new PDF, and open that.`;

/** A page's text in no sure order, without the wait for its pictures. */
async function roughText(pdf: PDFDocumentProxy, number: number): Promise<string> {
  const { items } = await (await pdf.getPage(await setImmediate(number))).getTextContent();
  return items.map((item) => ("str" in item ? item.str + (item.hasEOL ? " " : "") : "")).join("");
}

/** Refuses a file that a sample of its pages shows to be well over the limit, before the wait for all of them. */
async function checkEstimate(pdf: PDFDocumentProxy): Promise<void> {
  if (pdf.numPages > MOST_PAGES)
    throw new Problem(`This PDF has more than ${MOST_PAGES.toLocaleString("en")} pages. Split it into smaller files.`);
  const step = pdf.numPages / SAMPLED_PAGES;
  if (step < 15) return;
  let sample = "";
  for (let i = 0; i < SAMPLED_PAGES; i++) sample += `${await roughText(pdf, Math.ceil((i + 0.5) * step))} `;
  checkLength(sample.repeat(0.9 * step));
}

/** Counts the pages that have no more text than the scanned page `first`, so that a refusal need not wait for any picture. */
async function checkScans(pdf: PDFDocumentProxy, first: number): Promise<void> {
  const lettersOn = async (number: number): Promise<string> => (await roughText(pdf, number)).replace(/[\d\s]/g, "");
  const stamp = await lettersOn(first);
  for (let number = first, scans = 0; scans + pdf.numPages - number >= MOST_SCANNED_PAGES; number++) {
    if ((await lettersOn(number)) === stamp && ++scans > MOST_SCANNED_PAGES) throw new Problem(TOO_MANY_SCANS);
    // In a book that is mostly text, such pages are blank ones.
    if (number - first > 2 * scans + MOST_SCANNED_PAGES) return;
  }
}

async function sheetsOf(pdf: PDFDocumentProxy): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
  let scans = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const sheet = await sheetOf(await pdf.getPage(await setImmediate(number)));
    if (sheet.needsOcr && !scans++) await checkScans(pdf, number);
    sheets.push(sheet);
  }
  const unread = sheets.filter(({ needsOcr, page }) => needsOcr && !page.words.length);
  if (unread.length > MOST_SCANNED_PAGES) throw new Problem(TOO_MANY_SCANS);
  checkLength(
    sheets.map(({ page }) => page.words.flatMap((word) => word.text.match(/^[\p{L}\p{N}]/u) ?? []).join(" ")).join(" "),
  );
  const stamped = sheets.filter(({ needsOcr, page }) => needsOcr && page.words.length);
  await withOcr(async (recognise) => {
    // Very many pages with a picture and a few words each are slides.
    for (const sheet of [...unread, ...(scans > MOST_SCANNED_PAGES ? [] : stamped)]) {
      const { canvas } = await render(await pdf.getPage(sheet.page.number), OCR_PIXELS);
      const page = await recognise(canvas, sheet.page.number);
      if (page.words.length > 2 * sheet.page.words.length) sheet.page = page;
    }
  });
  return sheets;
}

/** The text of a PDF in reading order, with its structure and pictures. Pages with no text layer are read by OCR. */
export async function readPdf(bytes: Uint8Array): Promise<Contents> {
  checkSize(bytes.length);
  return withPdf(bytes, async (pdf) => {
    await checkEstimate(pdf);
    const sheets = await sheetsOf(pdf);
    const pages = sheets.map((sheet) => sheet.page);
    if (!pages.some((page) => page.words.length || page.asides.length)) throw new Problem(NO_WORDS.pdf);
    const { doc, images, notices } = await layOut(pages);
    const pictures: Contents["pictures"] = new Map();
    for (const [number, own] of Map.groupBy(images, ([figure]) => figure.page)) {
      const drawn = await picturesOf(
        await pdf.getPage(await setImmediate(number)),
        sheets[number - 1].rotation,
        own.map(([figure]) => figure),
      );
      for (const [i, [, attrs]] of own.entries()) attrs.picture = addPicture(pictures, drawn[i]);
    }
    const scanned = pages.filter((page) => page.scanned).map((page) => page.number);
    const wordless = sheets
      .filter(({ needsOcr, page }) => needsOcr && !page.words.length)
      .map(({ page }) => page.number);
    const whole = Buffer.from(bytes.subarray(-END_BYTES)).includes("%%EOF");
    return { doc, pictures, notices: [...(whole ? [] : [CUT_SHORT]), ...scanNotice(scanned, wordless), ...notices] };
  });
}
