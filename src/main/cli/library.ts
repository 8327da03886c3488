import { constants } from "node:fs";
import { copyFile } from "node:fs/promises";
import type { Database } from "better-sqlite3";
import { about } from "../../core/problem.ts";
import { plural } from "../../core/units.ts";
import { restoreBackup, withBackup } from "../engine/backup.ts";
import { openDatabase } from "../engine/database.ts";
import { dataFolder } from "../paths.ts";

export async function withDatabase<Result>(use: (database: Database) => Promise<Result> | Result): Promise<Result> {
  const database = openDatabase(dataFolder());
  try {
    return await use(database);
  } finally {
    database.close();
  }
}

export async function backupCommand(file: string): Promise<void> {
  const save = (path: string): Promise<void> => copyFile(path, file, constants.COPYFILE_EXCL).catch(about(file));
  await withDatabase((database) => withBackup(database, dataFolder(), save));
  console.log(`The library is saved as ${file}.`);
}

export async function restoreCommand(file: string): Promise<void> {
  const added = await withDatabase((database) => restoreBackup(database, dataFolder(), file).catch(about(file)));
  console.log(`Added ${plural(added, "text")} to the library.`);
}
