export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** 0 for no values. */
export const mean = (values: readonly number[]): number => (values.length ? sum(values) / values.length : 0);

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export const round = (value: number, digits: number): number => Math.round(value * 10 ** digits) / 10 ** digits;

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

export const dot = (a: readonly number[], b: readonly number[]): number =>
  a.reduce((total, value, i) => total + value * b[i], 0);

/** The first item with the highest score. `items` must not be empty. */
export function best<T>(items: readonly T[], score: (item: T) => number): T {
  const scores = items.map(score);
  return items[scores.reduce((top, value, i) => (value > scores[top] ? i : top), 0)];
}

/** A line through rising `[x, y]` knots, which runs on straight beyond the outer ones. */
export function interpolate(knots: readonly (readonly number[])[], x: number): number {
  const after = knots.findIndex(([knot]) => knot >= x);
  const i = after < 0 ? knots.length - 1 : Math.max(after, 1);
  const [[x0, y0], [x1, y1]] = [knots[i - 1], knots[i]];
  return y0 + ((x - x0) * (y1 - y0)) / (x1 - x0);
}
