import { mean } from "../../../../core/numbers.ts";
import { type Box, centreOf, clustersOf, heightOf, holds, middleOf, runsOf, widthOf } from "./box.ts";
import { orderOf } from "./order.ts";
import { type Cell, isLine, type Page, type Table } from "./page.ts";
import { hasLetters } from "./row.ts";

/** Lines this near, in points, are one. */
const NEAR = 3;
/** More than this is graph paper or a map. */
const MOST_CELLS = 3000;

const stopsOf = (values: number[]): number[] =>
  runsOf(
    values.sort((a, b) => a - b),
    (value, before) => value - before > NEAR,
  ).map(mean);

/** A row whose cells hold a line each of several records, because no rules part those. */
function isStacked(cells: Cell[]): boolean {
  const stacks = cells.map((cell) => cell.pieces.filter(isLine));
  return (
    stacks.length > 1 &&
    stacks.every((lines) => lines.length > 1 && lines.length === stacks[0].length) &&
    stacks.some((lines) => !lines.some(hasLetters))
  );
}

function tableIn(frame: Box, rules: Box[], page: Page): Table | undefined {
  const across = rules.filter((rule) => widthOf(rule) > heightOf(rule));
  const down = rules.filter((rule) => widthOf(rule) <= heightOf(rule));
  const xs = stopsOf([frame.left, frame.right, ...down.map(centreOf)]);
  const ys = stopsOf([frame.top, frame.bottom, ...across.map(middleOf)]);
  if (xs.length < 3 || ys.length < 2 || xs.length * ys.length > MOST_CELLS) return;
  const walls = xs.map((x) => down.filter((rule) => Math.abs(centreOf(rule) - x) <= NEAR));
  const floors = ys.map((y) => across.filter((rule) => Math.abs(middleOf(rule) - y) <= NEAR));
  const wall = (x: number, y: number): boolean =>
    walls[x].some((rule) => rule.top < mean([ys[y], ys[y + 1]]) && rule.bottom > mean([ys[y], ys[y + 1]]));
  const floor = (x: number, y: number): boolean =>
    floors[y].some((rule) => rule.left < mean([xs[x], xs[x + 1]]) && rule.right > mean([xs[x], xs[x + 1]]));
  const words = page.words.filter((word) => holds(frame, word));
  const takenTo = xs.map(() => 0);
  const rows = ys.slice(1).map((_, y) => {
    const cells: Cell[] = [];
    for (let x = 0; x < xs.length - 1; x++) {
      if (takenTo[x] > y) continue;
      let [toX, toY] = [x + 1, y + 1];
      while (toX < xs.length - 1 && takenTo[toX] <= y && !wall(toX, y)) toX++;
      while (toY < ys.length - 1 && !floor(x, toY)) toY++;
      takenTo.fill(toY, x, toX);
      const box = {
        left: x ? xs[x] : frame.left,
        right: xs[toX + 1] ? xs[toX] : frame.right,
        top: y ? ys[y] : frame.top,
        bottom: ys[toY + 1] ? ys[toY] : frame.bottom,
      };
      const pieces = orderOf(
        words.filter((word) => holds(box, word)),
        page.figures.filter((figure) => holds(box, figure)),
        { page, left: box.left, right: box.right - 6 },
      );
      cells.push({ pieces, colspan: toX - x, rowspan: toY - y });
    }
    return cells;
  });
  const filled = rows.flat().filter((cell) => cell.pieces.length).length;
  // A frame round the page with a line between its columns is no table.
  const framesPage = heightOf(frame) > 0.7 * page.height && rows.length < 3;
  if (filled < 2 || framesPage || rows.every((row) => row.length < 2) || rows.some(isStacked)) return;
  const { left, top, right, bottom } = frame;
  return { kind: "table", page: page.number, left, top, right, bottom, rows: rows.filter((row) => row.length) };
}

/** The tables that have lines between their cells, and the page without what they hold. */
export function withoutGrids(page: Page): { rest: Page; tables: Table[] } {
  const tables: Table[] = [];
  const isBorder = (rule: Box): boolean => heightOf(rule) > 0.88 * page.height || widthOf(rule) > 0.91 * page.width;
  const inMargin = (box: Box): boolean => box.bottom < 0.1 * page.height || box.top > 0.9 * page.height;
  const bordered = page.rules.some((rule) => heightOf(rule) > 0.88 * page.height);
  const rules = page.rules.filter((rule) => !(bordered && isBorder(rule)));
  const rest = { ...page };
  for (const frame of clustersOf(rules, NEAR)) {
    const table = !inMargin(frame) && tableIn(frame, frame.items, rest);
    if (!table) continue;
    tables.push(table);
    rest.words = rest.words.filter((word) => !holds(table, word));
    rest.figures = rest.figures.filter((figure) => !holds(table, figure));
  }
  return { rest, tables };
}
