import { Document, Footer, type ISectionOptions, Packer, PageNumber, Paragraph, Tab, TextRun } from "docx";
import { type DocNode, isTextblock } from "../../../core/document/node.ts";
import { type Paper, pageOf } from "../../../core/print/paper.ts";
import type { Printout } from "../../../core/print/printout.ts";
import { blocks } from "./docx-block.ts";
import type { Part } from "./docx-paragraph.ts";
import { stylesOf, twips } from "./docx-style.ts";
import { WORD_PICTURES } from "./docx-text.ts";
import { imagesOf } from "./image.ts";
import { printable } from "./run.ts";

/** A note with a list or a table in it stays where it is, after the text. */
const fitsFootnote = ({ type, content }: DocNode): boolean =>
  type === "note" && !!content?.length && content.every(isTextblock);

export async function write({ title, sections, pictures }: Printout, paper: Paper): Promise<Uint8Array> {
  const page = pageOf(paper);
  const images = await imagesOf(pictures, [...WORD_PICTURES]);
  let lists = 0;
  const list: Part["list"] = (level) => ({ reference: `list-${++lists}`, levels: [level] });
  const margin = twips(page.margin);
  const parts = sections.map(({ nodes, footer }): ISectionOptions => {
    // LibreOffice cannot count footnotes from 1 in each section, so with several the notes stay after each text.
    const movable = sections.length === 1 ? nodes.filter(fitsFootnote) : [];
    const notes = new Map(movable.map((note) => [printable(note.attrs?.label), note]));
    const part: Part = { page, images, list, notes, footnotes: new Map() };
    const foot = new Paragraph({
      style: "Footer",
      tabStops: [{ type: "right", position: twips(page.width) }],
      children: [new TextRun(printable(footer)), new TextRun({ children: [new Tab(), PageNumber.CURRENT] })],
    });
    return {
      properties: {
        page: {
          size: { width: twips(page.sheet.width), height: twips(page.sheet.height) },
          margin: { top: margin, right: margin, bottom: margin, left: margin, footer: margin / 2 },
          pageNumbers: { start: 1 },
        },
      },
      footers: { default: new Footer({ children: [foot] }) },
      children: blocks(nodes, { part, width: page.width, indent: 0, depth: 0, style: "BodyText" }),
    };
  });
  const properties = { title: printable(title), creator: "Rungs", lastModifiedBy: "Rungs" };
  return Packer.toBuffer(new Document({ ...properties, styles: stylesOf(paper), sections: parts }));
}
