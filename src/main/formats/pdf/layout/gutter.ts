import { best } from "../../../../core/numbers.ts";
import { type Box, type Group, median, runsOf, shareOf, widthOf } from "./box.ts";
import { readingsOf } from "./marker.ts";
import type { Row, Word } from "./page.ts";
import { hasLetters, partsOf, rowsOf, runsOn, startsSmall } from "./row.ts";

type Gap = Pick<Box, "left" | "right">;

/** Clear space that runs down through bands `from` to `to`, end-exclusive. */
export interface Gutter extends Gap {
  from: number;
  to: number;
}

/** In ems. */
export const NARROWEST_GUTTER = 0.75;

function gapsIn(band: Group<Box>, least: number): Gap[] {
  const gaps: Gap[] = [];
  let left = -Infinity;
  for (const item of band.items) {
    if (item.left - left >= least) gaps.push({ left, right: item.left });
    left = Math.max(left, item.right);
  }
  return [...gaps, { left, right: Infinity }];
}

/** Each gap within a band, followed up and down for as long as it stays open. */
export function guttersOf(bands: Group<Box>[], size: number): Gutter[] {
  const least = NARROWEST_GUTTER * size;
  const gaps = bands.map((band) => gapsIn(band, least));
  const gutters: Gutter[] = [];
  const narrows = (gutter: Gap, band: number): boolean => {
    if (!gaps[band]) return false;
    const open = gaps[band].map((gap) => ({
      left: Math.max(gap.left, gutter.left),
      right: Math.min(gap.right, gutter.right),
    }));
    const widest = best(open, widthOf);
    if (widthOf(widest) >= least) Object.assign(gutter, widest);
    return widthOf(widest) >= least;
  };
  let passing: Gutter[] = [];
  for (const [i, own] of gaps.entries()) {
    passing = passing.filter(({ to }) => to > i);
    for (const gap of own.slice(1, -1)) {
      if (passing.some(({ left, right }) => left >= gap.left && right <= gap.right)) continue;
      const gutter = { ...gap, from: i, to: i + 1 };
      while (narrows(gutter, gutter.to)) gutter.to++;
      while (narrows(gutter, gutter.from - 1)) gutter.from--;
      gutters.push(gutter);
      passing.push(gutter);
    }
  }
  return gutters;
}

function isWordy(rows: Row[]): boolean {
  const parts = rows.flatMap((row) => partsOf(row, 1.5));
  return parts.flatMap((part) => part.text.match(/\p{L}+/gu) ?? []).length >= 3 * parts.length;
}

const isProse = (rows: Row[]): boolean =>
  isWordy(rows) && shareOf(rows.slice(1), (row, i) => runsOn(rows[i], row)) >= 0.3;

/** Numbers that count the lines of a text: every fifth, or each of many. */
function countsLines(numbers: Row[], text: Row[]): boolean {
  const step =
    text.length >= 3 * numbers.length
      ? 5
      : numbers.length >= 15 && text.length <= numbers.length && isProse(text)
        ? 1
        : 0;
  const values = numbers.map((row) => Number(row.text)).filter((value, i) => i || value !== 1);
  return (
    step > 0 && values.length > 1 && values.every((value, i) => value % step === 0 && value === values[0] + i * step)
  );
}

/**
 * What a gutter parts, judged by the words on its two sides. Undefined if it is only the gap after a list's markers,
 * or spaces that chance to line up.
 */
export function roleOf(
  gutter: Gutter,
  sides: [Word[], Word[]],
  scanned?: boolean,
): "columns" | "table" | "numbers left" | "numbers right" | undefined {
  const [left, right] = sides.map(rowsOf);
  const [few, many] = left.length < right.length ? [left, right] : [right, left];
  if (!few.length) return;
  if (countsLines(few, many)) return few === left ? "numbers left" : "numbers right";
  const counts = left.every(
    ({ text }, i) => !/^\d+$/.test(text) || !i || Number(text) - Number(left[i - 1].text) === 1,
  );
  if (counts && left.every((row) => readingsOf(row.text, true).length) && right.some(hasLetters)) return;

  const { size } = many[0];
  const level = (a: { baseline: number }, b: { baseline: number }): boolean =>
    Math.abs(a.baseline - b.baseline) < 0.3 * size;
  const paired = few.filter((row) => many.some((other) => level(row, other)));
  const spaces = [...left, ...right]
    .filter((row) => paired.some((other) => level(row, other)))
    .flatMap(({ words }) => words.slice(1).map((word, i) => word.left - words[i].right))
    .filter((gap) => gap > 0.1 * size && gap < 2.5 * size);
  // The stretches in which the two sides were drawn by turns.
  const onLeft = new Set(sides[0]);
  const turns = runsOf(
    sides.flat().sort((a, b) => a.order - b.order),
    (word, before) => onLeft.has(word) !== onLeft.has(before),
  );
  const inTurn = turns.length === 2 && onLeft.has(turns[0][0]);
  if (few.length === 1)
    return (inTurn && many.length > 2 && isWordy(many)) || (!paired.length && isProse(many) && turns.length === 2)
      ? "columns"
      : undefined;
  const wide = widthOf(gutter) > 1.8 * Math.min(median(spaces) ?? 0, 1.5 * size);
  const numeric = [left, right].some((rows) => shareOf(rows, hasLetters) < 0.5);
  const listed = few.length > 2 && (numeric || !left.some(startsSmall));
  if (few.length < 5 && !wide && !inTurn && !listed) return;

  const byCells =
    !scanned &&
    turns.length >= 4 &&
    turns.every((turn, i) => !(i % 2) || level(turn[0], turns[i - 1][0])) &&
    shareOf(turns, (turn) => !level(turn[0], turn[turn.length - 1])) >= 0.25;
  if (isProse(left) && isProse(right)) return byCells ? "table" : "columns";
  const aligned = paired.length >= 0.7 * few.length;
  if (!aligned) return (scanned ? isProse(many) && !numeric : turns.length <= few.length + 1) ? "columns" : "table";
  if (isWordy(left) && isWordy(right) && (scanned || turns.length === 2)) return "columns";
  return turns.length === 2 && !scanned && !numeric && (isWordy(left) || isWordy(right) || few.length > 4)
    ? "columns"
    : "table";
}
