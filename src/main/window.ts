import { BrowserWindow, dialog } from "electron";
import type { Engine } from "./engine/engine.ts";
import { built } from "./paths.ts";

/** The one window: sandboxed, isolated from Node, and unable to go anywhere or reach the network. */
export function createWindow(engine: Engine): BrowserWindow {
  const window = new BrowserWindow({
    width: 1280,
    height: 800,
    minWidth: 900,
    minHeight: 560,
    title: "Rungs",
    name: "main",
    windowStatePersistence: true,
    webPreferences: {
      preload: built("preload", "index.cjs"),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // Chromium would download its dictionaries from Google.
      spellcheck: false,
    },
  });
  const page = window.webContents;
  page.on("will-navigate", (event) => event.preventDefault());
  page.setWindowOpenHandler(() => ({ action: "deny" }));
  page.session.setPermissionRequestHandler((_page, permission, answer) =>
    answer(permission === "clipboard-sanitized-write"),
  );
  page.session.webRequest.onBeforeRequest(
    { urls: ["http://*/*", "https://*/*", "ws://*/*", "wss://*/*"] },
    (_request, answer) => answer({ cancel: true }),
  );

  // The page objects to closing only while it has text that it could not save.
  page.on("will-prevent-unload", (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: "warning",
      message: "Your latest changes are not saved yet.",
      buttons: ["Go back", "Close anyway"],
      defaultId: 0,
      cancelId: 0,
    });
    if (choice === 1) event.preventDefault();
  });

  const detach = engine.attach({
    post: (message) => page.isDestroyed() || page.send("rungs", message),
    on: (listener) => page.ipc.on("rungs", (_event, message) => listener(message)),
  });
  window.on("closed", detach);
  page.ipc.handle("choose-path", async (_event, kind) => {
    const { filePaths } = await dialog.showOpenDialog(
      window,
      kind === "folder"
        ? { properties: ["openDirectory"] }
        : { properties: ["openFile"], filters: [{ name: "GGUF models", extensions: ["gguf"] }] },
    );
    return filePaths[0];
  });
  window.loadFile(built("renderer", "index.html"));
  return window;
}
