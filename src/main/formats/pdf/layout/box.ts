/** In points, from the top left corner of a page that is turned so that its text is upright. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (box: Pick<Box, "left" | "right">): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const centreOf = (box: Pick<Box, "left" | "right">): number => (box.left + box.right) / 2;
export const middleOf = (box: Box): number => (box.top + box.bottom) / 2;
export const areaOf = (box: Box): number => Math.max(0, widthOf(box)) * Math.max(0, heightOf(box));

export const shareX = (a: Box, b: Box, gap = 0): boolean => a.left < b.right + gap && b.left < a.right + gap;
export const shareY = (a: Box, b: Box, gap = 0): boolean => a.top < b.bottom + gap && b.top < a.bottom + gap;

/** Whether the centre of `inner` lies in `outer`. */
export const holds = (outer: Box, inner: Box): boolean =>
  centreOf(inner) >= outer.left &&
  centreOf(inner) < outer.right &&
  middleOf(inner) >= outer.top &&
  middleOf(inner) < outer.bottom;

export function around(boxes: readonly Box[]): Box {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const box of boxes) {
    all.left = Math.min(all.left, box.left);
    all.top = Math.min(all.top, box.top);
    all.right = Math.max(all.right, box.right);
    all.bottom = Math.max(all.bottom, box.bottom);
  }
  return all;
}

export const common = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export interface Group<T> extends Box {
  items: T[];
}

/** Groups of boxes whose outlines come within `gap` of one another. */
export function clustersOf<T extends Box>(boxes: T[], gap: number): Group<T>[] {
  let clusters: Group<T>[] = [];
  for (const box of boxes.toSorted((a, b) => a.top - b.top)) {
    const near = clusters.filter((other) => shareY(other, box, gap) && shareX(other, box, gap));
    const items = near[0]?.items ?? [];
    for (const other of near.slice(1)) for (const item of other.items) items.push(item);
    items.push(box);
    if (near.length) clusters = clusters.filter((other) => !near.includes(other));
    clusters.push({ ...around([box, ...near]), items });
  }
  return clusters;
}

/** Strips with clear space between them from side to side, from the top down. Their items run from the left. */
export function bandsOf<T extends Box>(boxes: T[]): Group<T>[] {
  let bottom = -Infinity;
  return runsOf(
    boxes.toSorted((a, b) => a.top - b.top),
    (box, before) => {
      bottom = Math.max(bottom, before.bottom);
      return box.top >= bottom;
    },
  ).map((items) => ({ ...around(items), items: items.sort((a, b) => a.left - b.left) }));
}

/** Cuts a list before each item that `opens` a run. The first always does. */
export function runsOf<T>(items: readonly T[], opens: (item: T, before: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const [i, item] of items.entries()) {
    if (!i || opens(item, items[i - 1], runs[runs.length - 1])) runs.push([item]);
    else runs[runs.length - 1].push(item);
  }
  return runs;
}

/** The lower of two middle values; undefined for none. */
export const median = (values: number[]): number | undefined =>
  values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];

/** The part of the items that pass a test; 0 for none. */
export const shareOf = <T>(items: readonly T[], test: (item: T, i: number) => unknown): number =>
  items.filter(test).length / (items.length || 1);
