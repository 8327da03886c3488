/** What layout analysis works on, whether it came from a PDF's text or from a scan. */
import type { Box } from "./box.ts";

/** A word, or a part of one that is set differently from the rest. */
export interface Word extends Box {
  text: string;
  baseline: number;
  size: number;
  /** Rises in the order of drawing, which is often, but not always, that of reading. */
  order: number;
  /** A space stands before it. A clear gap counts as one too. */
  spaced?: boolean;
  bold?: boolean;
  italic?: boolean;
  href?: string;
  /** A tagged PDF says that it is no part of the text. */
  artifact?: boolean;
  script?: "superscript" | "subscript";
  /** The footnote that it is the mark of. */
  note?: Note;
}

/** The top and bottom of a word: tight, so that lines of text never touch. */
export const extentOf = (baseline: number, size: number): Pick<Box, "top" | "bottom"> => ({
  top: baseline - 0.7 * size,
  bottom: baseline + 0.15 * size,
});

export interface Figure extends Box {
  kind: "bitmap" | "drawing";
  page: number;
  alt: string;
}

export interface Page {
  /** From 1. */
  number: number;
  width: number;
  height: number;
  words: Word[];
  figures: Figure[];
  /** Straight lines, across or down. */
  rules: Box[];
  /** Texts that run in other directions, each measured as if it were upright. */
  asides: Word[][];
  /** Its words were recognised in a picture, so that their order and sizes say less. */
  scanned?: boolean;
}

/** The room that lines had. */
export interface Column {
  page: Page;
  left: number;
  right: number;
}

export interface Row extends Box {
  words: Word[];
  text: string;
  baseline: number;
  size: number;
}

export interface Line extends Row {
  kind: "line";
  column: Column;
}

export interface Cell {
  pieces: Piece[];
  colspan: number;
  rowspan: number;
}

export interface Table extends Box {
  kind: "table";
  page: number;
  rows: Cell[][];
}

export type Piece = Line | Figure | Table;

export interface Note {
  label: string;
  lines: Line[];
}

export const isLine = (piece: Piece): piece is Line => piece.kind === "line";

/** All lines, with those in tables. */
export const linesIn = (pieces: Piece[]): Line[] =>
  pieces.flatMap((piece) =>
    piece.kind === "table" ? piece.rows.flat().flatMap((cell) => linesIn(cell.pieces)) : isLine(piece) ? piece : [],
  );
