import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";

// This file runs from src/ in tests and from a bundle in out/ otherwise, at different depths.
const packageAbove = (folder: string): string =>
  existsSync(join(folder, "package.json")) ? folder : packageAbove(dirname(folder));

export const ROOT = packageAbove(import.meta.dirname);

export const resource = (...parts: string[]): string => join(ROOT, "resources", ...parts);

export const built = (...parts: string[]): string => join(ROOT, "out", ...parts);

/** Where the library and the models are kept. */
export const dataFolder = (): string => resolve(process.env.RUNGS_HOME || envPaths("Rungs", { suffix: "" }).data);
