import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import open from "open";
import { about } from "../../core/problem.ts";
import { serveToBrowser } from "../browser/host.ts";
import { startEngine } from "../engine/engine.ts";
import { dataFolder, ROOT } from "../paths.ts";
import { interruption } from "./progress.ts";

const DOWNLOAD_MS = 180_000;

const hasDisplay = (): boolean =>
  process.platform !== "linux" || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Requiring `electron` downloads its binary the first time, and throws if it cannot. So that happens in a child. */
function electronBinary(): string | undefined {
  const { status, stdout } = spawnSync(process.execPath, ["-p", 'require("electron")'], {
    cwd: ROOT,
    encoding: "utf8",
    timeout: DOWNLOAD_MS,
  });
  return status === 0 ? stdout.trim().split("\n").at(-1) : undefined;
}

/** False, with the reason in one line, if the desktop window cannot be shown. */
async function openWindow(file?: string): Promise<boolean> {
  const binary = electronBinary();
  let reason = binary ? "There is no display" : "Electron could not be downloaded";
  if (binary && hasDisplay()) {
    const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
    const [code] = await once(
      spawn(binary, [ROOT, ...(file ? [resolve(file)] : [])], { stdio: "inherit", env }),
      "exit",
    ).catch(() => [1]);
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
