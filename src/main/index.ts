/** The Electron host. It and its siblings here only show the engine in a window. */
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { app, dialog } from "electron";
import { messageOf } from "../core/problem.ts";
import { startEngine } from "./engine/engine.ts";
import { installMenu } from "./menu.ts";
import { dataFolder } from "./paths.ts";
import { createWindow } from "./window.ts";

/** Unpackaged, the first argument is the app's own folder. Chromium adds switches of its own. */
const filesIn = (argv: string[]): string[] =>
  argv
    .filter((argument) => !argument.startsWith("-"))
    .slice(app.isPackaged ? 1 : 2)
    .map((file) => resolve(file));

async function run(files: string[]): Promise<void> {
  const starting = startEngine(dataFolder());
  async function open(paths: string[]): Promise<void> {
    for (const path of paths)
      await (await starting)
        .openFile(path)
        .then(() => app.addRecentDocument(path))
        .catch((error) => dialog.showErrorBox(`Rungs could not open ${path}`, messageOf(error)));
  }
  app.on("open-file", (event, path) => {
    event.preventDefault();
    open([path]);
  });

  const [engine] = await Promise.all([starting, app.whenReady()]);
  const window = createWindow(engine);
  installMenu(window, open);
  open(files);
  app.on("second-instance", (_event, _argv, _folder, data) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    open((data as { files: string[] }).files);
  });
  app.on("window-all-closed", () => app.quit());
  app.once("will-quit", (event) => {
    event.preventDefault();
    engine[Symbol.asyncDispose]().then(
      () => app.exit(),
      () => app.exit(1),
    );
  });
}

const windowData = join(dataFolder(), "window");
mkdirSync(windowData, { recursive: true, mode: 0o700 });
app.setPath("userData", windowData);
app.enableSandbox();
const files = filesIn(process.argv);
if (app.requestSingleInstanceLock({ files })) {
  // Not awaited: Electron is not ready until this module has finished loading.
  run(files).catch((error) => {
    dialog.showErrorBox("Rungs could not start", messageOf(error));
    app.exit(1);
  });
} else app.quit();
