import { readFileSync } from "node:fs";
import pdfmake from "pdfmake";
import type { Content, DynamicContent, Style } from "pdfmake/interfaces.js";
import { type DocNode, isTextblock } from "../../../core/document/node.ts";
import { COLOURS, type Paper, pageOf } from "../../../core/print/paper.ts";
import type { Printout, Section } from "../../../core/print/printout.ts";
import { FONTS, textFonts } from "./font.ts";
import { imagesOf } from "./image.ts";
import { block, rule } from "./pdf-block.ts";
import { type Frame, label } from "./pdf-paragraph.ts";
import { printable, runsOf } from "./run.ts";

/** A font with its colour layers hidden. With them, fontkit leaves the outlines out of a subset, and the page is blank. */
function monochrome(path: string): Buffer {
  const bytes = readFileSync(path);
  const at = bytes.indexOf("COLR");
  if (at >= 0) bytes.write("COLS", at);
  return bytes;
}

const FONT_FILES = new Set(Object.values(FONTS).flatMap((family) => Object.values(family)));
const openDyslexic = Object.entries(FONTS.openDyslexic).map(([face, path]) => [face, monochrome(path)]);
pdfmake.setFonts({ ...FONTS, openDyslexic: Object.fromEntries(openDyslexic) });
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy((path) => FONT_FILES.has(path));

/** Draws nothing and takes no room, but turns the page if less than this is left. `pageBreakBefore` takes quadratic time. */
const needs = (height: number): Content => ({
  canvas: [{ type: "polyline", points: [{ x: 0, y: height }] }],
  marginBottom: -height,
});

/** The height of the start of a block, which must not be parted. A heading stays with the start of what it heads. */
function openingOf(nodes: DocNode[], i: number, frame: Frame, headings = 0): number {
  const { page, images, width } = frame;
  const line = page.fontSize * page.lineHeight;
  const node = nodes[i]?.type === "glossed" ? nodes[i].content?.[0] : nodes[i];
  if (!node) return 0;
  if (node.type === "heading" && headings < 3)
    return 2 * (page.gap + line) + openingOf(nodes, i + 1, frame, headings + 1);
  const [first] = isTextblock(node) ? runsOf(node, images, width, page) : [];
  if (first && "image" in first) return page.gap + first.height;
  return page.gap + line * (node.type === "table" ? 5 : node.attrs?.small ? 1 : 2);
}

function flow({ nodes }: Section, frame: Frame): Content[] {
  const { gap, tallestPicture, fontSize } = frame.page;
  return nodes.flatMap((node, i): Content[] => {
    if (!i) return [block(node, frame)];
    const previous = nodes[i - 1].type;
    const opensNotes = node.type === "note" && previous !== "note";
    const close = previous === "heading" || (node.type === "note" && !opensNotes);
    const space = node.type === "heading" && !close ? gap + fontSize / 2 : close ? gap * 0.6 : gap;
    return [
      needs(Math.min(openingOf(nodes, i, frame), 1.2 * tallestPicture)),
      { stack: [...(opensNotes ? [rule(frame.width / 3, gap / 2)] : []), block(node, frame)], marginTop: space },
    ];
  });
}

export async function write({ title, sections, pictures }: Printout, paper: Paper): Promise<Uint8Array> {
  const page = pageOf(paper);
  // A PNG is always redrawn, because a damaged one makes pdfkit throw where nothing can catch it.
  const images = await imagesOf(pictures, ["jpg"]);
  const fonts = textFonts(paper);
  const frame: Frame = { page, images, fonts, width: page.width, fontSize: page.fontSize };
  // pdfmake asks for the footers in order, and tells only the page's place in the whole file.
  let current: { section: Section; firstPage: number } | undefined;
  const footer =
    (section: Section): DynamicContent =>
    (number) => {
      if (current?.section !== section || number === 1) current = { section, firstPage: number };
      const folio = { text: number - current.firstPage + 1, alignment: "right" as const, width: 3 * page.footerSize };
      const columns = [{ ...label(section.footer, frame), width: page.width - folio.width }, folio];
      return {
        columns,
        margin: [page.margin, 20, page.margin, 0],
        fontSize: page.footerSize,
        lineHeight: 1.2,
        color: COLOURS.quiet,
      };
    };
  const document = pdfmake.createPdf({
    info: { title: printable(title), creator: "Rungs" },
    language: "en",
    pageSize: page.sheet,
    pageMargins: page.margin,
    defaultStyle: {
      font: fonts[0],
      fontSize: page.fontSize,
      lineHeight: page.lineHeight,
      lineHeightMode: "css",
    } as Style,
    content: sections.map((section) => ({ section: flow(section, frame), footer: footer(section) })),
  });
  return document.getBuffer();
}
