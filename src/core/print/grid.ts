import { type DocNode, inlineText, OBJECT } from "../document/node.ts";
import { clamp, sum } from "../numbers.ts";
import type { Page } from "./paper.ts";

export interface Cell {
  nodes: DocNode[];
  header: boolean;
  column: number;
  colspan: number;
  rowspan: number;
  /** With its padding. */
  width: number;
}

/** A table as a full rectangle that fits its room. Measures are in points. */
export interface Grid {
  /** A row holds the cells that start in it. A `short` one can safely be kept on one page. */
  rows: { cells: Cell[]; short: boolean }[];
  widths: number[];
  fontSize: number;
  /** To the left and right of a cell's text. */
  padding: number;
  /** Whether the first row should head each page. */
  repeatsHead: boolean;
}

const MOST_SPANNED = 63;
/** In letters. A longer word is broken rather than given a column that wide. */
const LONGEST_WORD = 18;
const LONGEST_LINE = 60;
const PICTURE_LETTERS = 14;
const SMALLEST_SHARE = 0.6;
const TALLEST_SHORT_ROW = 200;
/** As a share of the font size. */
const PADDING = 0.5;

const lettersOf = (node: DocNode): string =>
  node.content
    ? `${node.content.map(lettersOf).join("")}\n`
    : node.type === "image"
      ? OBJECT.repeat(PICTURE_LETTERS)
      : inlineText(node);

const longest = (parts: string[], most: number): number =>
  clamp(
    parts.reduce((length, part) => Math.max(length, part.length), 0),
    1,
    most,
  );

/** Cuts spans that run into other cells or off the table, and fills the holes of ragged rows. */
function placed(table: DocNode): { rows: Omit<Cell, "width">[][]; columns: number } {
  const source = table.content ?? [];
  const taken = source.map((): boolean[] => []);
  const rows = source.map((row, y) => {
    let column = 0;
    return (row.content ?? []).map(({ type, attrs, content = [] }) => {
      while (taken[y][column]) column++;
      let colspan = 1;
      while (colspan < Math.min(Number(attrs?.colspan), MOST_SPANNED) && !taken[y][column + colspan]) colspan++;
      const rowspan = clamp(Number(attrs?.rowspan) || 1, 1, source.length - y);
      for (const line of taken.slice(y, y + rowspan)) for (let x = 0; x < colspan; x++) line[column + x] = true;
      return { nodes: content, header: type === "tableHeader", column, colspan, rowspan };
    });
  });
  const columns = taken.reduce((most, line) => Math.max(most, line.length), 1);
  for (const [y, cells] of rows.entries()) {
    for (let column = 0; column < columns; column++)
      if (!taken[y][column]) cells.push({ nodes: [], header: false, column, colspan: 1, rowspan: 1 });
  }
  return { rows, columns };
}

/** Shares out the room by what the columns hold. Type gets smaller before words are broken. */
export function gridOf(table: DocNode, room: number, largestSize: number, page: Page): Grid {
  const { rows, columns } = placed(table);
  const textIn = (nodes: DocNode[]): string => nodes.map(lettersOf).join("");
  const ems = (letters: number): number => (letters + 1) * page.letterWidth + 2 * PADDING;
  const [least, most] = [Array<number>(columns).fill(ems(1)), Array<number>(columns).fill(ems(1))];
  for (const { nodes, column, colspan } of rows.flat()) {
    const text = textIn(nodes);
    const [word, line] = [longest(text.split(/\s/), LONGEST_WORD), longest(text.split("\n"), LONGEST_LINE)];
    for (let x = column; x < column + colspan; x++) {
      least[x] = Math.max(least[x], ems(word) / colspan);
      most[x] = Math.max(most[x], ems(line) / colspan);
    }
  }
  const fitting = clamp(room / sum(least), SMALLEST_SHARE * largestSize, largestSize);
  const fontSize = Math.min(fitting, room / (columns * ems(2)));
  const share = clamp((room / fontSize - sum(least)) / (sum(most) - sum(least) || 1), 0, 1);
  const wanted = least.map((low, x) => low + share * (most[x] - low));
  // What is short is taken from the text, never from the room for padding and one letter.
  const floor = ems(1) * fontSize;
  const spare = wanted.map((width) => width - ems(1) + 0.01);
  const widths = spare.map((part) => floor + ((room - columns * floor) * part) / sum(spare));
  const isShort = ({ nodes, width }: Cell): boolean => {
    const lines = textIn(nodes).split("\n");
    const wrapped = sum(lines.map((line) => Math.ceil((ems(line.length) * fontSize) / width)));
    return (
      wrapped * fontSize * page.lineHeight < TALLEST_SHORT_ROW && !lines.some((line) => line.includes(OBJECT + OBJECT))
    );
  };
  const sized = rows.map((row) => {
    const cells = row.map((cell) => ({ ...cell, width: sum(widths.slice(cell.column, cell.column + cell.colspan)) }));
    return { cells, short: cells.every(isShort) };
  });
  const repeatsHead =
    sized.length > 1 && sized[0].short && sized[0].cells.every((cell) => cell.header && cell.rowspan === 1);
  return { rows: sized, widths, fontSize, padding: PADDING * fontSize, repeatsHead };
}
