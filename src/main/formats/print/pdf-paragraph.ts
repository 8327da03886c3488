import type { Content, ContentText } from "pdfmake/interfaces.js";
import type { DocNode } from "../../../core/document/node.ts";
import type { Page } from "../../../core/print/paper.ts";
import type { FontName } from "./font.ts";
import type { Images } from "./image.ts";
import { typeset } from "./pdf-text.ts";
import { alignmentOf, printable, runsOf } from "./run.ts";

/** The room and the type that a block is set in. */
export interface Frame {
  page: Page;
  images: Images;
  fonts: FontName[];
  width: number;
  fontSize: number;
  bold?: boolean;
}

export const label = (text: unknown, { fonts, bold }: Frame, ...marks: string[]): ContentText => ({
  text: typeset({ text: printable(text), marks: new Set(marks) }, fonts, bold),
});

/** pdfmake has no pictures within a line, so each one parts its paragraph. */
export function lines(node: DocNode, frame: Frame): Content {
  const parts: Content[] = [];
  let line: ContentText[] | undefined;
  for (const run of runsOf(node, frame.images, frame.width, frame.page)) {
    if ("image" in run) {
      // pdfmake takes bytes here, though its types say otherwise. A string could name a file.
      parts.push({ image: run.image.bytes as unknown as string, width: run.width, height: run.height });
      line = undefined;
      continue;
    }
    if (!line) {
      line = [];
      parts.push({ text: line });
    }
    for (const piece of typeset(run, frame.fonts, frame.bold)) line.push(piece);
  }
  return { stack: parts.length ? parts : [" "], fontSize: frame.fontSize, alignment: alignmentOf(node, frame.page) };
}
