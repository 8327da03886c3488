import { type Box, clustersOf, heightOf, shareX, shareY, widthOf } from "../pdf/layout/box.ts";
import { type Bitmap, isInk } from "./bitmap.ts";

/** In pixels. */
const SHORTEST = { across: 120, down: 40 };
const THICKEST = 12;

/** Thin, unbroken stretches of ink. */
function strokesOf({ grey, width, height }: Bitmap, way: keyof typeof SHORTEST): Box[] {
  const across = way === "across";
  const [lanes, length, laneStep, step] = across ? [height, width, width, 1] : [width, height, 1, width];
  const runs: Box[] = [];
  for (let lane = 0; lane < lanes; lane++)
    for (let at = 0, from = 0; at <= length; at++) {
      if (at < length && isInk(grey[lane * laneStep + at * step])) continue;
      if (at - from >= SHORTEST[way])
        runs.push(
          across
            ? { left: from, right: at, top: lane, bottom: lane + 1 }
            : { left: lane, right: lane + 1, top: from, bottom: at },
        );
      from = at + 1;
    }
  return clustersOf(runs, 1).filter((box) => (across ? heightOf : widthOf)(box) <= THICKEST);
}

/**
 * Rubs out the lines of tables, which make OCR skip whole cells, and returns where they were. A stroke down is such a line,
 * and not the stem of a large letter, if it runs from one line across to another.
 */
export function eraseRules(bitmap: Bitmap): Box[] {
  const across = strokesOf(bitmap, "across");
  const crossed = (stroke: Box): Box[] => across.filter((rule) => shareX(rule, stroke, 4) && shareY(rule, stroke, 4));
  const down = across.length ? strokesOf(bitmap, "down").filter((stroke) => crossed(stroke).length > 1) : [];
  const rules = [...new Set([...down, ...down.flatMap(crossed)])];
  for (const { left, top, right, bottom } of rules)
    for (let y = Math.max(0, top - 2); y < bottom + 2; y++)
      bitmap.grey.fill(255, y * bitmap.width + Math.max(0, left - 2), y * bitmap.width + right + 2);
  return rules;
}
