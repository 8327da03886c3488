import {
  FootnoteReferenceRun,
  type ILevelsOptions,
  type IParagraphOptions,
  type NumberingDefinition,
  Paragraph,
  type ParagraphChild,
} from "docx";
import type { DocNode } from "../../../core/document/node.ts";
import { COLOURS, type Page } from "../../../core/print/paper.ts";
import { halfPoints, INDENT, twips } from "./docx-style.ts";
import { wordRuns } from "./docx-text.ts";
import type { Images } from "./image.ts";
import { alignmentOf, levelOf, printable, type Run, runsOf } from "./run.ts";

/** What the blocks of one section share. */
export interface Part {
  page: Page;
  images: Images;
  /** Defines a new list. */
  list(level: ILevelsOptions): NumberingDefinition;
  /** By label: those that can be footnotes. */
  notes: Map<string, DocNode>;
  /** Those that are footnotes by now, with their numbers. */
  footnotes: Map<DocNode, number>;
  /** The list of paragraph numbers, and the one that it will give next. */
  count?: { reference: NumberingDefinition; next: number };
}

/** The room and the type that a block is set in. */
export interface Frame {
  part: Part;
  width: number;
  indent: number;
  depth: number;
  style: string;
  fontSize?: number;
}

export const plain = (text: unknown, ...marks: string[]): ParagraphChild[] =>
  wordRuns({ text: printable(text), marks: new Set(marks) });

/** A note's first mark makes it a footnote. Word has none within footnotes. */
function inline(run: Run, frame: Frame): ParagraphChild[] {
  const { part } = frame;
  const note = "note" in run && part.notes.get(run.text);
  if (note && part.footnotes.has(note)) return plain(part.footnotes.get(note), "superscript");
  if (!note || frame.style === "FootnoteText") return wordRuns(run, frame.fontSize);
  part.footnotes.set(note, part.footnotes.size + 1);
  const inside = { part, width: part.page.width, indent: 0, depth: 0, style: "FootnoteText" };
  const children = (note.content ?? []).map((node, i) => paragraph(node, inside, {}, i ? [] : plain(" ")));
  return [new FootnoteReferenceRun({ children })];
}

export function paragraph(
  node: DocNode,
  frame: Frame,
  options: IParagraphOptions = {},
  lead: ParagraphChild[] = [],
): Paragraph {
  const { page, images } = frame.part;
  const align = alignmentOf(node, page);
  return new Paragraph({
    style: node.type === "heading" ? `Heading${levelOf(node)}` : frame.style,
    alignment: align === "justify" ? "both" : align,
    indent: frame.indent && !options.numbering ? { left: twips(frame.indent) } : undefined,
    widowControl: true,
    ...options,
    children: [...lead, ...runsOf(node, images, frame.width - frame.indent, page).flatMap((run) => inline(run, frame))],
  });
}

export function numbered(node: DocNode, number: number, frame: Frame): Paragraph {
  const { part } = frame;
  const style = {
    run: { size: halfPoints(part.page.smallSize), color: COLOURS.quiet, bold: false, italics: false },
    paragraph: { indent: { left: 0, hanging: twips(INDENT / 2) } },
  };
  const reference =
    part.count?.next === number
      ? part.count.reference
      : part.list({ level: 0, format: "decimal", text: "%1", alignment: "right", start: number, style });
  part.count = { reference, next: number + 1 };
  return paragraph(node, frame, { numbering: { reference, level: 0 } });
}
