import { type BrowserWindow, dialog, Menu, type MenuItemConstructorOptions } from "electron";
import { COMMANDS } from "../core/commands.ts";
import { EXTENSIONS } from "../core/document/kind.ts";

export function installMenu(window: BrowserWindow, open: (paths: string[]) => void): void {
  const mac = process.platform === "darwin";
  async function choose(): Promise<void> {
    const extensions = Object.values(EXTENSIONS).flatMap((list) => list.map((extension) => extension.slice(1)));
    const filters = [
      { name: "Texts and photos", extensions },
      { name: "All files", extensions: ["*"] },
    ];
    open((await dialog.showOpenDialog(window, { properties: ["openFile", "multiSelections"], filters })).filePaths);
  }
  // Run as a user's gesture, without which the page could not show a folder chooser.
  const send = (name: string): Promise<unknown> =>
    window.webContents.executeJavaScript(`dispatchEvent(new CustomEvent("command", { detail: "${name}" }))`, true);
  const itemsOf = (menu: string): MenuItemConstructorOptions[] =>
    Object.entries(COMMANDS)
      .filter(([, command]) => command.menu === menu)
      .map(([name, { label, keys }]) => ({
        label,
        accelerator: keys.replace("mod", "CmdOrCtrl"),
        click: name === "open" ? choose : () => send(name),
      }));
  const recent: MenuItemConstructorOptions = { role: "recentDocuments", submenu: [{ role: "clearRecentDocuments" }] };
  const template: MenuItemConstructorOptions[] = [
    ...(mac ? [{ role: "appMenu" as const }] : []),
    {
      label: "&File",
      submenu: [...itemsOf("File"), ...(mac ? [recent] : []), { type: "separator" }, { role: mac ? "close" : "quit" }],
    },
    { role: "editMenu" },
    { label: "&Text", submenu: itemsOf("Text") },
    { label: "&View", submenu: [...itemsOf("View"), { type: "separator" }, { role: "togglefullscreen" }] },
    { role: "windowMenu" },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
