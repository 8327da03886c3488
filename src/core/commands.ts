/** What the menus and the keyboard can ask of a window. `mod` is Ctrl, or Command on a Mac. */
export const COMMANDS = {
  new: { menu: "File", label: "New text", keys: "mod+N" },
  open: { menu: "File", label: "Open…", keys: "mod+O" },
  folder: { menu: "File", label: "Grade a folder…", keys: "mod+Shift+O" },
  library: { menu: "File", label: "Library", keys: "mod+Shift+L" },
  save: { menu: "File", label: "Save as…", keys: "mod+S" },
  pack: { menu: "File", label: "Class pack…", keys: "mod+P" },
  settings: { menu: "File", label: "Settings", keys: "mod+," },
  simplify: { menu: "Text", label: "Simplify the text or the selection", keys: "F9" },
  lock: { menu: "Text", label: "Lock or unlock the selection", keys: "mod+Shift+K" },
  next: { menu: "Text", label: "Next hard phrase or suggestion", keys: "F8" },
  previous: { menu: "Text", label: "Previous hard phrase or suggestion", keys: "Shift+F8" },
  find: { menu: "Text", label: "Find and replace", keys: "mod+F" },
  larger: { menu: "View", label: "Larger text", keys: "mod+=" },
  smaller: { menu: "View", label: "Smaller text", keys: "mod+-" },
  usual: { menu: "View", label: "Usual size", keys: "mod+0" },
  shortcuts: { menu: "View", label: "Keyboard shortcuts", keys: "F1" },
} as const;

export type Command = keyof typeof COMMANDS;
