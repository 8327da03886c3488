import { type BrowserWindow, dialog, Menu, type MenuItemConstructorOptions } from "electron";

export function installMenu(window: BrowserWindow, open: (paths: string[]) => void): void {
  const mac = process.platform === "darwin";
  async function choose(): Promise<void> {
    const filters = [{ name: "Texts", extensions: ["txt", "md", "markdown"] }];
    open((await dialog.showOpenDialog(window, { properties: ["openFile"], filters })).filePaths);
  }
  const template: MenuItemConstructorOptions[] = [
    ...(mac ? [{ role: "appMenu" as const }] : []),
    {
      label: "File",
      submenu: [{ label: "Open…", accelerator: "CmdOrCtrl+O", click: choose }, { role: mac ? "close" : "quit" }],
    },
    { role: "editMenu" },
    {
      label: "View",
      submenu: [{ role: "resetZoom" }, { role: "zoomIn" }, { role: "zoomOut" }, { role: "togglefullscreen" }],
    },
    { role: "windowMenu" },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
