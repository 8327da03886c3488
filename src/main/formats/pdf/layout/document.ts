import { setImmediate } from "node:timers/promises";
import type { DocNode } from "../../../../core/document/node.ts";
import { sum } from "../../../../core/numbers.ts";
import { around, heightOf, widthOf } from "./box.ts";
import { withoutFootnotes } from "./footnote.ts";
import { withoutFurniture } from "./furniture.ts";
import { withoutGrids } from "./grid.ts";
import { headingsOf } from "./heading.ts";
import { vocabularyOf } from "./hyphen.ts";
import { inlineOf } from "./inline.ts";
import { type Entry, nestLists } from "./list.ts";
import { orderOf } from "./order.ts";
import { type Cell, type Figure, linesIn, type Note, type Page, type Piece, type Table, type Word } from "./page.ts";
import { isBold, paragraphsOf } from "./paragraph.ts";
import { rowsOf, runsOn, sizeOf, withoutDropCaps } from "./row.ts";

const PIXELS_A_POINT = 96 / 72;
const MOST_QUOTED = 4;

export interface Layout {
  doc: DocNode;
  /** The attributes of each figure's image node, which still lack their `picture`. */
  images: Map<Figure, Record<string, unknown>>;
  notices: string[];
}

/** Unless long lines show where the right margin is, it mirrors the left, so that a page of short lines has no full one. */
function piecesOf(page: Page, words: Word[], solids: (Figure | Table)[]): Piece[] {
  const { left, right } = around(words);
  const wrapped = rowsOf(words).filter(
    (row, i, rows) =>
      rows[i + 1] && runsOn(row, rows[i + 1]) && widthOf(row) > 22 * row.size && right - row.right < 3 * row.size,
  );
  const margin = wrapped.length > 1 ? right : Math.max(right, page.width - Math.max(left, 36));
  return orderOf(withoutDropCaps(words), solids, { page, left, right: margin });
}

const textOfRow = (row: Cell[]): string =>
  linesIn(row.flatMap((cell) => cell.pieces))
    .map((line) => line.text)
    .join();

/** Adds a page's pieces. A table that goes on from the page before is joined to it, without its repeated head. */
function append(pieces: Piece[], added: Piece[]): void {
  const [last, first] = [pieces.at(-1), added[0]];
  const columns = ({ rows }: Table): number => sum(rows[0].map((cell) => cell.colspan));
  const joins =
    last?.kind === "table" &&
    first?.kind === "table" &&
    columns(last) === columns(first) &&
    Math.abs(widthOf(last) - widthOf(first)) < 20;
  if (joins) {
    const rows = first.rows.slice(Number(textOfRow(first.rows[0]) === textOfRow(last.rows[0])));
    const above = last.rows[last.rows.length - 1];
    const split = rows[0]?.length === above.length && !rows[0][0].pieces.length && /^\p{Ll}/u.test(textOfRow(rows[0]));
    if (split) for (const [i, cell] of above.entries()) cell.pieces.push(...rows[0][i].pieces);
    last.rows.push(...rows.slice(Number(split)));
  }
  for (const piece of added.slice(Number(joins))) pieces.push(piece);
}

function build(pieces: Piece[], notes: Note[], size: number): Omit<Layout, "notices"> {
  const vocabulary = vocabularyOf(
    linesIn([...pieces, ...notes.flatMap((note) => note.lines)]).map((line) => line.text),
  );
  const images: Layout["images"] = new Map();
  let count = 0;
  const textblock = (content: DocNode[], level?: number): DocNode => ({
    type: level ? "heading" : "paragraph",
    attrs: { id: `b${++count}`, ...(level && { level }) },
    content,
  });
  const image = (figure: Figure): DocNode => {
    const [width, height] = [widthOf(figure), heightOf(figure)].map((points) => Math.round(points * PIXELS_A_POINT));
    const attrs = { alt: figure.alt, width, height };
    images.set(figure, attrs);
    return { type: "image", attrs };
  };
  const tableRow = (cells: Cell[], i: number): DocNode => {
    const lines = linesIn(cells.flatMap((cell) => cell.pieces));
    const type = !i && lines.some(isBold) && lines.every((line) => line.words[0].bold) ? "tableHeader" : "tableCell";
    const content = cells.map(({ pieces, colspan, rowspan }) => ({
      type,
      attrs: { colspan, rowspan },
      content: nodesOf(pieces),
    }));
    return { type: "tableRow", content };
  };
  function nodesOf(own: Piece[]): DocNode[] {
    const blocks = paragraphsOf(own, size);
    const levels = headingsOf(own === pieces ? blocks : [], size);
    const entries = blocks.map((block): Entry => {
      if (block.kind === "table") return { node: { type: "table", content: block.rows.map(tableRow) } };
      if (block.kind !== "paragraph") return { node: textblock([image(block)]) };
      const level = levels.get(block);
      if (level) return { node: textblock(inlineOf({ ...block, marker: undefined }, vocabulary, true), level) };
      return { node: textblock(inlineOf(block, vocabulary)), line: block.lines[0], marker: block.marker };
    });
    return entries.length ? nestLists(entries) : [textblock([])];
  }
  const content = [
    ...nodesOf(pieces),
    ...notes.map(({ label, lines }) => ({ type: "note", attrs: { label }, content: nodesOf(lines) })),
  ];
  return { doc: { type: "doc", content }, images };
}

/** The document that some pages show. Other work can run between pages. */
export async function layOut(all: Page[]): Promise<Layout> {
  const size = sizeOf(all.flatMap((page) => page.words));
  const gridded: ReturnType<typeof withoutGrids>[] = [];
  for (const page of all) gridded.push(withoutGrids(await setImmediate(page)));
  const { pages, guessed } = withoutFurniture(
    gridded.map(({ rest }) => rest),
    size,
  );
  const pieces: Piece[] = [];
  const notes: Note[] = [];
  const asides: Piece[] = [];
  for (const [i, page] of pages.entries()) {
    append(pieces, withoutFootnotes(piecesOf(page, page.words, [...page.figures, ...gridded[i].tables]), notes, size));
    for (const words of page.asides) append(asides, piecesOf({ ...page, number: -asides.length }, words, []));
    await setImmediate();
  }
  append(pieces, asides);
  // Notes that count from 1 on each page, or in each chapter, need labels of their own.
  if (new Set(notes.map((note) => note.label)).size < notes.length)
    for (const [i, note] of notes.entries()) note.label = String(i + 1);
  const quoted =
    guessed
      .slice(0, MOST_QUOTED)
      .map((text) => `“${text}”`)
      .join(", ") + (guessed[MOST_QUOTED] ? " and others" : "");
  return { ...build(pieces, notes, size), notices: quoted ? [`Left out as a page header or footer: ${quoted}.`] : [] };
}
