import type { Database } from "better-sqlite3";
import { DEFAULT_DIALS } from "../../core/controlled/settings.ts";
import { localPaper } from "../../core/print/paper.ts";
import type { Settings } from "../../core/settings.ts";

export const userName = (): string => process.env.USER || process.env.USERNAME || "Rungs";

const DEFAULTS: Settings = {
  effort: "standard",
  method: "hybrid",
  dials: DEFAULT_DIALS,
  useDials: false,
  explain: false,
  targets: ["A2", "B1", "B2"],
  known: [],
  keep: [],
  classes: [],
  classId: null,
  theme: "auto",
  zoom: 1,
  view: "side",
  damage: null,
  server: null,
  useServer: false,
  lastDocument: null,
  paper: localPaper(),
  author: userName(),
};

export function readSettings(database: Database): Settings {
  const rows = database.prepare<[], { name: string; value: string }>("SELECT name, value FROM settings").all();
  return { ...DEFAULTS, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
}

export function writeSettings(database: Database, changes: Partial<Settings>): void {
  const insert = database.prepare("INSERT OR REPLACE INTO settings VALUES (?, ?)");
  database.transaction(() => {
    for (const [name, value] of Object.entries(changes)) insert.run(name, JSON.stringify(value));
  })();
}
