import { best } from "../../../../core/numbers.ts";
import { around, type Box, bandsOf, centreOf, type Group, median, middleOf, shareY, widthOf } from "./box.ts";
import { type Gutter, guttersOf, roleOf } from "./gutter.ts";
import type { Column, Figure, Line, Piece, Table, Word } from "./page.ts";
import { isFinished, rowsOf, sizeOf, startsSmall } from "./row.ts";
import { tableOf } from "./table.ts";

type Solid = Figure | Table;
type Band = Group<Word | Solid>;

const wordsIn = (bands: Band[]): Word[] => bands.flatMap((band) => band.items.filter((item) => "text" in item));

function plainOrder(words: Word[], solids: Solid[], column: Column): Piece[] {
  const lines = rowsOf(words).map((row): Line => {
    const beside = solids.filter((solid) => solid.left >= row.right && shareY(solid, row, row.size / 2));
    return {
      ...row,
      kind: "line",
      column: beside.length ? { ...column, right: around(beside).left - row.size } : column,
    };
  });
  const height = (piece: Piece): number => (piece.kind === "line" ? piece.baseline : piece.top);
  // Pictures side by side go from the left, though their tops differ.
  const strips = bandsOf(solids).flatMap((band) =>
    band.items.map((piece) => ({
      piece,
      at: band.items.every((other) => shareY(other, piece)) ? band.top : piece.top,
    })),
  );
  return [...strips, ...lines.map((piece) => ({ piece, at: height(piece) }))]
    .sort((a, b) => a.at - b.at)
    .map(({ piece }) => piece);
}

/** The bands that a gutter's columns fill. A heading or a date that stops short of the gutter is not in them. */
function columnsAlong(gutter: Gutter, bands: Band[], size: number, scanned?: boolean): [number, number] {
  let { from, to } = gutter;
  const hasLeft = (i: number): boolean => bands[i].left < gutter.left;
  const hasRight = (i: number): boolean => bands[i].right > gutter.right;
  const gapAbove = (i: number): number => bands[i].top - bands[i - 1].bottom;
  for (let i = from + 1; i < to && !hasLeft(i - 1); i++) if (gapAbove(i) > 1.2 * size) from = i;
  // The short last lines of a paragraph above.
  const ending = [from + 1, from + 2].find((i) => from && i < to && gapAbove(i) > gapAbove(from) + 0.3 * size);
  if (ending && gapAbove(from) < 0.6 * size && rowsOf(wordsIn([bands[from]])).some(startsSmall)) from = ending;
  let lastRight = -1;
  for (let i = from; i < to; i++) {
    // On a scan, such a blank is a picture across both columns.
    if (scanned && lastRight >= 0 && gapAbove(i) > 4 * size) return [from, i];
    if (!hasRight(i)) continue;
    const holed = lastRight >= 0 && bands[i].top - bands[lastRight].bottom > 3 * size;
    for (let j = lastRight + 1; holed && j < i; j++) {
      const words = wordsIn([bands[j]]);
      const heads = rowsOf(words).some((row) => row.size > 1.15 * size || (!startsSmall(row) && !isFinished(row)));
      if (heads && i - j <= 2 && gapAbove(j) > 0.7 * size) return [from, j];
    }
    lastRight = i;
  }
  if (lastRight < 0) return [from, to];
  const tail = Array.from({ length: to - lastRight - 1 }, (_, i) => lastRight + 1 + i);
  // What was drawn after both columns comes after both.
  const drawn = wordsIn(bands.slice(from, lastRight + 1)).sort((a, b) => a.order - b.order);
  const turn = drawn.findIndex((word) => word.left > gutter.left);
  const inTurn = turn > 0 && drawn.slice(turn).every((word) => word.left > gutter.left);
  const later = inTurn ? tail.find((i) => wordsIn([bands[i]])[0]?.order > drawn[drawn.length - 1].order) : undefined;
  if (later) return [from, later];
  if (bands[to] && tail.length) {
    const widest = best(tail, gapAbove);
    if (gapAbove(widest) > Math.max(gapAbove(to), 0.8 * size) * 0.95) to = widest;
  }
  return [from, to];
}

/** The bands that a gutter's table fills: those with words on both sides, and the lines that hang from them. */
function rowsAlong(gutter: Gutter, bands: Band[], size: number): [number, number] {
  let { from, to } = gutter;
  const gapAbove = (i: number): number => bands[i].top - bands[i - 1].bottom;
  const close = (i: number): boolean => gapAbove(i) < size;
  const hasRight = (i: number): boolean => bands[i].right > gutter.right;
  const hasBoth = (i: number): boolean => hasRight(i) && bands[i].left < gutter.left;
  while (from < to - 1 && !hasBoth(from)) from++;
  const usual = median(bands.slice(from + 1, to).map((_, i) => gapAbove(from + 1 + i))) ?? 0;
  for (let i = from + 1; i < to; i++) if (gapAbove(i) > usual + (hasBoth(i) ? 1.5 : 0.7) * size) to = i;
  while (from < to - 1 && !hasBoth(to - 1)) to--;
  while (from > gutter.from && hasRight(from - 1) && close(from)) from--;
  while (to < gutter.to && close(to) && (hasRight(to) || rowsOf(wordsIn([bands[to]])).some(startsSmall))) to++;
  return [from, to];
}

/** Lines, pictures and tables in reading order. It cuts along the longest gutter that parts anything, and again in each part. */
export function orderOf(words: Word[], solids: Solid[], column: Column): Piece[] {
  const size = sizeOf(words);
  // What has text beside it floats, and closes no gutter.
  const alone = solids.filter((solid) => !words.some((word) => shareY(word, solid)));
  const bands = bandsOf<Word | Solid>([...words, ...alone]);
  const gutters = words.length ? guttersOf(bands, size) : [];
  const length = ({ from, to }: Gutter): number => bands[to - 1].bottom - bands[from].top;
  const part = (test: (box: Box) => boolean, within = column): Piece[] =>
    orderOf(words.filter(test), solids.filter(test), within);

  for (const gutter of gutters.sort((a, b) => length(b) - length(a))) {
    if (length(gutter) < 1.5 * size) break;
    const onLeft = (box: Box): boolean => centreOf(box) < centreOf(gutter);
    const along = wordsIn(bands.slice(gutter.from, gutter.to));
    const role = roleOf(gutter, [along.filter(onLeft), along.filter((word) => !onLeft(word))], column.page.scanned);
    if (!role) continue;
    if (role === "numbers left" || role === "numbers right") {
      const numbers = new Set<Box>(along.filter((word) => onLeft(word) === (role === "numbers left")));
      return part((box) => !numbers.has(box));
    }
    const [from, to] =
      role === "table" ? rowsAlong(gutter, bands, size) : columnsAlong(gutter, bands, size, column.page.scanned);
    const own = bands.slice(from, to);
    const inner = wordsIn(own);
    if (inner.every(onLeft) || !inner.some(onLeft)) continue;
    const { top, bottom } = around(own);
    const above = (box: Box): boolean => middleOf(box) < top;
    const below = (box: Box): boolean => middleOf(box) > bottom;
    const within = (box: Box): boolean => !above(box) && !below(box);
    if (role === "table") {
      if (own.length === 1)
        return [...part(above), ...plainOrder(inner, solids.filter(within), column), ...part(below)];
      const through = gutters.filter(
        (other) => Math.min(other.to, to) - Math.max(other.from, from) > Math.max(1, own.length / 2),
      );
      const parting = through.filter(
        (other) => inner.some((word) => word.right <= other.left) && inner.some((word) => word.left >= other.right),
      );
      const table = tableOf(bandsOf(inner), [...new Set([gutter, ...parting])], column.page);
      return [...part(above), table, ...solids.filter(within), ...part(below)];
    }
    const [left, right] = [around(inner.filter(onLeft)), around(inner.filter((word) => !onLeft(word)))];
    return [
      ...part(above),
      ...part((box) => within(box) && onLeft(box), { ...column, left: left.left, right: left.right }),
      ...part((box) => within(box) && !onLeft(box), {
        ...column,
        left: right.left,
        right: Math.max(right.right, Math.min(column.right, right.left + widthOf(left))),
      }),
      ...part(below),
    ];
  }
  return plainOrder(words, solids, column);
}
