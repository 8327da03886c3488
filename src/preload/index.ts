import { contextBridge, ipcRenderer } from "electron";
import type { Desktop } from "../core/api.ts";

const desktop: Desktop = {
  post: (message) => ipcRenderer.send("rungs", message),
  on(listener) {
    ipcRenderer.on("rungs", (_event, message) => listener(message));
  },
  choosePath: (kind) => ipcRenderer.invoke("choose-path", kind),
};

contextBridge.exposeInMainWorld("desktop", desktop);
