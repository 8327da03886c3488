import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { mean, sum } from "../src/core/numbers.ts";
import { ROOT } from "../src/main/paths.ts";
import { writeRows } from "../training/rows.ts";

export const WORK = join(ROOT, ".cache", "bench");
mkdirSync(WORK, { recursive: true });

export const RUNGS = join(ROOT, "bin", "rungs.js");

export const rungs = (...args: string[]): string =>
  execFileSync(process.execPath, [RUNGS, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "ignore"],
  });

/** Runs a command on a batch, as any outside check would. */
export function batch<Result>(command: string, rows: object[], ...options: string[]): Result[] {
  const file = join(WORK, `batch-${process.pid}.jsonl`);
  writeRows(file, rows);
  return rungs(command, file, "--json", ...options)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export async function seconds(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export async function median(work: () => unknown): Promise<number> {
  return quantile([await seconds(work), await seconds(work), await seconds(work)], 0.5);
}

export const share = (tests: boolean[]): string => `${Math.round(100 * mean(tests.map(Number)))}%`;

export const quantile = (values: number[], at: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(at * (values.length - 1))];

export function pearson(xs: number[], ys: number[]): string {
  const [dx, dy] = [xs, ys].map((values) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  });
  return (sum(dx.map((x, i) => x * dy[i])) / Math.hypot(...dx) / Math.hypot(...dy)).toFixed(3);
}

export function averagePrecision(cases: { score: number; positive: boolean }[]): string {
  let [seen, found, area] = [0, 0, 0];
  for (const [, tied] of [...Map.groupBy(cases, ({ score }) => score)].sort((a, b) => b[0] - a[0])) {
    const positives = tied.filter(({ positive }) => positive).length;
    [seen, found] = [seen + tied.length, found + positives];
    area += (positives * found) / seen;
  }
  return (area / found).toFixed(3);
}

/** One row of a Markdown table, as the figures page has them. */
export const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
