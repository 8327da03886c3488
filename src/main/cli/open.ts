import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import open from "open";
import manifest from "../../../package.json" with { type: "json" };
import { about } from "../../core/problem.ts";
import { serveToBrowser } from "../browser/host.ts";
import { startEngine } from "../engine/engine.ts";
import { CACHE, dataFolder, PACKAGED, ROOT } from "../paths.ts";
import { interruption } from "./progress.ts";

const DOWNLOAD_MS = 180_000;

const hasDisplay = (): boolean =>
  process.platform !== "linux" || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** `electron` is a development dependency, as electron-builder demands. So an installed copy fetches it at first use. */
function folderWithElectron(): string {
  const hasElectron = (folder: string): boolean => existsSync(join(folder, "node_modules", "electron", "index.js"));
  if (hasElectron(ROOT)) return ROOT;
  const { electron } = manifest.devDependencies;
  const folder = join(CACHE, `electron-${electron.replace(/^\D+/, "")}`);
  if (!hasElectron(folder)) {
    console.error("Fetching Electron for the desktop window, once…");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: { electron } }));
    spawnSync("npm install --prefix . --global=false --ignore-scripts --no-audit --fetch-retries=0", {
      cwd: folder,
      shell: true,
      stdio: "ignore",
      timeout: DOWNLOAD_MS,
    });
  }
  return folder;
}

/** The program and arguments that show the window, if Electron can be had. */
function windowCommand(): string[] | undefined {
  if (PACKAGED) return [process.execPath];
  try {
    // Requiring `electron` downloads its binary the first time, and throws if it cannot. So that happens in a child.
    const printed = execFileSync(process.execPath, ["-p", 'require("electron")'], {
      cwd: folderWithElectron(),
      encoding: "utf8",
      stdio: "pipe",
      timeout: DOWNLOAD_MS,
    });
    return [...printed.trim().split("\n").slice(-1), ROOT];
  } catch {
    return undefined;
  }
}

/** False, with the reason in one line, if the desktop window cannot be shown. */
async function openWindow(file?: string): Promise<boolean> {
  const command = hasDisplay() && windowCommand();
  let reason = hasDisplay() ? "Electron could not be downloaded" : "There is no display";
  if (command) {
    const [binary, ...args] = file ? [...command, resolve(file)] : command;
    const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
    const [code] = await once(spawn(binary, args, { stdio: "inherit", env }), "exit").catch(() => [1]);
    if (code === 0) return true;
    reason = "The desktop window could not run";
  }
  console.error(`${reason}, so Rungs runs in your browser instead.`);
  return false;
}

export async function openCommand(file: string | undefined, { browser }: { browser?: boolean }): Promise<void> {
  if (!browser && (await openWindow(file))) return;
  const stopped = once(interruption(), "abort");
  await using engine = await startEngine(dataFolder());
  if (file) await engine.openFile(file).catch(about(file));
  using host = await serveToBrowser(engine);
  console.log(`Rungs is running at ${host.address}`);
  console.error("Only this computer can open that address. Press Ctrl+C to stop.");
  if (hasDisplay() && process.env.BROWSER !== "none") await open(host.address).catch(() => {});
  await stopped;
}
