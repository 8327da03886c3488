import { type Paragraph, Table, TableBorders, TableCell, TableRow } from "docx";
import type { DocNode } from "../../../core/document/node.ts";
import { gridOf } from "../../../core/print/grid.ts";
import { COLOURS } from "../../../core/print/paper.ts";
import { type Frame, paragraph } from "./docx-paragraph.ts";
import { HAIRLINE, twips } from "./docx-style.ts";

/** Sets what a cell holds. */
type Blocks = (nodes: DocNode[], frame: Frame) => (Paragraph | Table)[];

const dxa = (points: number) => ({ size: twips(points), type: "dxa" as const });
const within = (frame: Frame, width: number, style: string): Frame => ({ ...frame, width, style, indent: 0, depth: 0 });

export function table(node: DocNode, frame: Frame, blocks: Blocks): Table[] {
  const { page } = frame.part;
  const room = frame.width - frame.indent;
  const { rows, widths, fontSize, padding, repeatsHead } = gridOf(node, room, frame.fontSize ?? page.tableSize, page);
  if (!rows.length) return [];
  const tableRows = rows.map(({ cells, short }, y) => {
    const children = cells.map(({ nodes, header, colspan, rowspan, width }) => {
      const inner = { ...within(frame, width - 2 * padding, header ? "TableHeading" : "TableText"), fontSize };
      return new TableCell({
        children: blocks(nodes, inner),
        width: dxa(width),
        columnSpan: colspan > 1 ? colspan : undefined,
        rowSpan: rowspan,
        shading: header ? { fill: COLOURS.fill } : undefined,
      });
    });
    // Word cuts off a row that may not split and is taller than a page.
    return new TableRow({ children, cantSplit: short || undefined, tableHeader: (repeatsHead && !y) || undefined });
  });
  const sides = ["top", "bottom", "left", "right", "insideHorizontal", "insideVertical"];
  return [
    new Table({
      rows: tableRows,
      layout: "fixed",
      width: dxa(room),
      indent: dxa(frame.indent),
      columnWidths: widths.map(twips),
      margins: { left: twips(padding), right: twips(padding) },
      borders: Object.fromEntries(sides.map((side) => [side, HAIRLINE])),
    }),
  ];
}

/** A row with no lines: unlike a frame in the margin, it grows to hold its glosses. */
export function glossed({ attrs, content = [] }: DocNode, frame: Frame, blocks: Blocks): Table {
  const { glossWidth } = frame.part.page;
  const widths = [frame.width - glossWidth, glossWidth];
  const glosses = ((attrs?.glosses ?? []) as DocNode[]).map((gloss) =>
    paragraph(gloss, within(frame, glossWidth, "Gloss")),
  );
  const children = [
    new TableCell({ children: blocks(content, within(frame, widths[0], "GlossedText")), width: dxa(widths[0]) }),
    new TableCell({ children: glosses, width: dxa(glossWidth) }),
  ];
  const shape = { width: dxa(frame.width), columnWidths: widths.map(twips), margins: { left: 0, right: 0 } };
  return new Table({ rows: [new TableRow({ children })], layout: "fixed", borders: TableBorders.NONE, ...shape });
}
