import type { PrintFormat } from "../../../core/document/kind.ts";
import type { Paper } from "../../../core/print/paper.ts";
import type { Printout } from "../../../core/print/printout.ts";

/** Loaded on demand: each brings a large library or fonts. */
const WRITERS = {
  pdf: () => import("./pdf.ts"),
  docx: () => import("./docx.ts"),
  html: () => import("./html.ts"),
};

/** The bytes of a file that needs nothing outside itself. Throws a `Problem` for a PDF with letters that no font has. */
export async function print(printout: Printout, format: PrintFormat, paper: Paper): Promise<Uint8Array> {
  return (await WRITERS[format]()).write(printout, paper);
}
