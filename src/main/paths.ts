import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";

// This file runs from src/ in tests and from a bundle in out/ otherwise, at different depths.
const packageAbove = (folder: string): string =>
  existsSync(join(folder, "package.json")) ? folder : packageAbove(dirname(folder));

export const ROOT = packageAbove(import.meta.dirname);

/** Whether this is the app that an installer put in place. Its ROOT is an archive that only Electron can read. */
export const PACKAGED = ROOT.endsWith(".asar");

/** A real file in every host, so native code can open it. */
export const resource = (...parts: string[]): string =>
  join(PACKAGED ? `${ROOT}.unpacked` : ROOT, "resources", ...parts);

export const built = (...parts: string[]): string => join(ROOT, "out", ...parts);

const folders = envPaths("Rungs", { suffix: "" });

/** Where an installed copy keeps the programs that it fetches. bin/setup.js puts Node here too. */
export const CACHE = folders.cache;

/** Where the library and the models are kept. */
export const dataFolder = (): string => resolve(process.env.RUNGS_HOME || folders.data);
