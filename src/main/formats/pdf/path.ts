import { OPS } from "pdfjs-dist/legacy/build/pdf.mjs";
import { around, type Box, common, heightOf, widthOf } from "./layout/box.ts";

export type Matrix = number[];

export interface Path extends Box {
  /** The straight lines that it shows, across or down. */
  rules: Box[];
  /** Mostly curves and slopes, as in a drawing and not in a frame. */
  freehand: boolean;
}

/** How many numbers follow each of pdf.js's path steps: move, line, cubic curve, quadratic curve and close. */
const OPERANDS = [2, 2, 6, 4, 0];
const THICKEST_RULE = 3.5;
const SHORTEST_RULE = 5;

export function pointAt(x: number, y: number, [a, b, c, d, e, f]: Matrix): Box {
  const [left, top] = [a * x + c * y + e, b * x + d * y + f];
  return { left, top, right: left, bottom: top };
}

export const boxAt = (box: Box, matrix: Matrix): Box =>
  around([box.left, box.right].flatMap((x) => [box.top, box.bottom].map((y) => pointAt(x, y, matrix))));

const isRule = (box: Box): boolean =>
  Math.min(widthOf(box), heightOf(box)) >= 0 &&
  Math.min(widthOf(box), heightOf(box)) <= THICKEST_RULE &&
  Math.max(widthOf(box), heightOf(box)) >= SHORTEST_RULE;

/** What shows of a path within `clip`. `painting` is the operation that fills or strokes it. */
export function pathOf(painting: number, steps: ArrayLike<number>, matrix: Matrix, clip: Box): Path {
  const outlines: Box[][] = [];
  const sides: Box[] = [];
  let [straight, sloping] = [0, 0];
  for (let i = 0; i < steps.length; i += 1 + OPERANDS[steps[i]]) {
    const end = i + OPERANDS[steps[i]];
    if (!steps[i] || !outlines.length) outlines.push([]);
    const points = outlines[outlines.length - 1];
    const [from, to] = [points.at(-1), end > i ? pointAt(steps[end - 1], steps[end], matrix) : points[0]];
    for (let k = i + 1; k < end - 1; k += 2) points.push(pointAt(steps[k], steps[k + 1], matrix));
    if (to) points.push(to);
    if (!from) continue;
    const side = around([from, to]);
    const length = Math.hypot(widthOf(side), heightOf(side));
    if (end - i <= 2 && Math.min(widthOf(side), heightOf(side)) < 0.5) {
      straight += length;
      sides.push(side);
    } else sloping += length;
  }
  // Word and browsers draw a line by filling a thin rectangle.
  const lines = painting === OPS.fill || painting === OPS.eoFill ? outlines.map(around) : sides;
  const freehand = sloping > straight / 2;
  return {
    ...common(around(outlines.flat()), clip),
    freehand,
    rules: freehand ? [] : lines.map((line) => common(line, clip)).filter(isRule),
  };
}
