import { timeLeftLabel } from "../../core/units.ts";

const QUIET_MS = 2000;
let lastShown = -Infinity;

/** Shows progress on standard error: in place on a terminal, and as an occasional line elsewhere. */
export function showProgress(text: string, secondsLeft: number | null): void {
  const line = secondsLeft ? `${text}, ${timeLeftLabel(secondsLeft)}` : text;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
  else if (performance.now() - lastShown >= QUIET_MS) {
    lastShown = performance.now();
    console.error(line);
  }
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
}

/** Ctrl+C aborts the returned signal, so that the command can clean up. A second one ends it at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}
