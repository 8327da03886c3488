import type { Content, CustomTableLayout, TableCell } from "pdfmake/interfaces.js";
import type { DocNode } from "../../../core/document/node.ts";
import { gridOf } from "../../../core/print/grid.ts";
import { COLOURS } from "../../../core/print/paper.ts";
import type { Frame } from "./pdf-paragraph.ts";

export const HAIRLINE = 0.5;
export const INDENT = 12;

const layout = (line: (x: number) => number, side: number, above: number): CustomTableLayout => ({
  hLineWidth: () => 0,
  vLineWidth: line,
  hLineColor: COLOURS.line,
  vLineColor: COLOURS.line,
  paddingLeft: () => side,
  paddingRight: () => side,
  paddingTop: () => above,
  paddingBottom: () => above,
});

/** `stack` sets what a cell holds. */
export function table(node: DocNode, frame: Frame, stack: (nodes: DocNode[], frame: Frame) => Content[]): Content {
  const grid = gridOf(node, frame.width, Math.min(frame.fontSize, frame.page.tableSize), frame.page);
  if (!grid.rows.length) return "";
  const { fontSize, padding } = grid;
  const inside = (width: number): number => width - 2 * padding - HAIRLINE;
  const body = grid.rows.map(({ cells }) => {
    const row = grid.widths.map((): TableCell => ({}));
    for (const { nodes, header, column, colspan, rowspan, width } of cells)
      row[column] = {
        stack: stack(nodes, { ...frame, width: inside(width), fontSize, bold: header }),
        colSpan: colspan,
        rowSpan: rowspan,
        fillColor: header ? COLOURS.fill : undefined,
      };
    return row;
  });
  const dontBreakRows = grid.rows.every((row) => row.short);
  return {
    table: { body, widths: grid.widths.map(inside), headerRows: Number(grid.repeatsHead), dontBreakRows },
    layout: { ...layout(() => HAIRLINE, padding, padding / 2), hLineWidth: () => HAIRLINE },
    fontSize,
  };
}

/** One cell that may run over pages, with a bar to its left. */
export const barred = (content: Content[], { width }: Frame, fillColor?: string): Content => ({
  table: { body: [[{ stack: content, fillColor }]], widths: [width - 2 * INDENT] },
  layout: layout((x) => (x ? 0 : 1.5), INDENT - 1, fillColor ? 4 : 0),
});
