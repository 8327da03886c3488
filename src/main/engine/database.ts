import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import { Problem } from "../../core/problem.ts";
import { MIGRATIONS } from "./migrations.ts";

function migrate(database: Database): void {
  const version = (): number => database.pragma("user_version", { simple: true }) as number;
  if (version() > MIGRATIONS.length)
    throw new Problem("This library was saved by a newer Rungs. Update Rungs to open it; nothing was changed.");
  database.pragma("journal_mode = WAL");
  if (version() === MIGRATIONS.length) return;
  // The version is read again inside the lock, since a window and a command may start together.
  database
    .transaction(() => {
      for (const migration of MIGRATIONS.slice(version()))
        typeof migration === "string" ? database.exec(migration) : migration(database);
      database.pragma(`user_version = ${MIGRATIONS.length}`);
    })
    .immediate();
}

export const LIBRARY_FILE = "library.sqlite";

/** Opens the library in `folder`, creating or migrating it. A write that has returned survives a kill or a power cut. */
export function openDatabase(folder: string): Database {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const database = new Sqlite(join(folder, LIBRARY_FILE));
  try {
    for (const setting of ["foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"]) database.pragma(setting);
    migrate(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
