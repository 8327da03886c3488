/** A backup is a library in one file. */
import { hash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import pLimit from "p-limit";
import { isDamage, Problem } from "../../core/problem.ts";
import { copyDocument } from "./copy.ts";
import { LIBRARY_FILE, openDatabase } from "./database.ts";
import { readSettings, writeSettings } from "./settings.ts";
import { Shelf } from "./shelf.ts";

const AUTOMATIC = "backup.sqlite";
const SCRATCH = "scratch-";
const HOUR = 3_600_000;
const FIRST_AFTER_MS = 20_000;

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

async function withScratch<Result>(folder: string, use: (scratch: string) => Promise<Result>): Promise<Result> {
  const scratch = mkdtempSync(join(folder, SCRATCH));
  return use(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
}

/** Hands `use` a whole, sound copy of the library, without the server's address and key or what can be computed again. */
export const withBackup = <Result>(database: Database, folder: string, use: (path: string) => Promise<Result>) =>
  withScratch(folder, async (scratch) => {
    const path = join(scratch, AUTOMATIC);
    await database.backup(path);
    const copy = new Sqlite(path);
    try {
      copy.exec(`PRAGMA journal_mode = OFF; DELETE FROM scores;
        DELETE FROM settings WHERE name IN ('server', 'useServer', 'damage'); VACUUM; PRAGMA journal_mode = DELETE;`);
    } finally {
      copy.close();
    }
    return use(path);
  });

function fingerprint(database: Database, id: string): string {
  const tables = {
    documents: "doc",
    suggestions: "rewrite",
    questions: "question || answer",
    definitions: "definition",
  };
  const rows = Object.entries(tables).map(([table, column]) =>
    database
      .prepare(`SELECT ${column} FROM ${table} WHERE ${table === "documents" ? "id" : "document_id"} = ? ORDER BY 1`)
      .pluck()
      .all(id),
  );
  return hash("sha256", JSON.stringify(rows));
}

const idsIn = (database: Database): string[] => database.prepare<[], string>("SELECT id FROM documents").pluck().all();

function merge(database: Database, backup: Database): number {
  const [shelf, present] = [new Shelf(database), new Set(idsIn(database))];
  const have = new Set(present.values().map((id) => fingerprint(database, id)));
  const trashed = new Set(new Shelf(backup).list({ trashed: true }).documents.map(({ id }) => id));
  let added = 0;
  for (const id of idsIn(backup)) {
    const isHere = present.has(id) && have.has(fingerprint(backup, id));
    const copy = isHere ? id : copyDocument(database, "backup", id, present.has(id) ? "from backup" : undefined);
    if (copy && (!isHere || !trashed.has(id))) shelf.trash(copy, trashed.has(id));
    added += Number(!isHere);
  }
  const [now, then] = [readSettings(database), readSettings(backup)];
  writeSettings(database, {
    classes: [...now.classes, ...then.classes.filter(({ id }) => !now.classes.some((other) => other.id === id))],
    known: [...new Set([...now.known, ...then.known])],
    keep: [...new Set([...now.keep, ...then.keep])],
  });
  return added;
}

/**
 * Adds a backup's texts and classes to the library, and gives the number of texts added. Nothing is replaced: a text that has
 * changed since comes back as a copy. `source` is a path or the file's bytes.
 */
export const restoreBackup = (database: Database, folder: string, source: string | Uint8Array): Promise<number> =>
  withScratch(folder, async (scratch) => {
    const path = join(scratch, LIBRARY_FILE);
    await (typeof source === "string" ? copyFile(source, path) : writeFile(path, source));
    if (!isSound(path, true)) throw new Problem("This is not a Rungs backup, or it is damaged. Choose another file.");
    const backup = openDatabase(scratch);
    database.prepare("ATTACH ? AS backup").run(path);
    try {
      return database.transaction(() => merge(database, backup))();
    } finally {
      database.exec("DETACH backup");
      backup.close();
    }
  });

function isSound(path: string, hasDocuments = false): boolean {
  const database = new Sqlite(path);
  try {
    const tables = database
      .prepare("SELECT name FROM sqlite_schema WHERE name IN ('documents', 'suggestions', 'scores')")
      .pluck()
      .all();
    // The stored scores are most of the file, and checking them would hold up the start.
    const checked = hasDocuments ? [""] : tables.filter((name) => name !== "scores").map((name) => `(${name})`);
    return (
      (!hasDocuments || tables.length === 3) &&
      checked.every((table) => database.pragma(`quick_check${table}`, { simple: true }) === "ok")
    );
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  } finally {
    database.close();
  }
}

/** Opens the library. A damaged one is kept aside with its last backup, and a new one says so in its settings. */
export function openOrRecover(folder: string): Database {
  const path = join(folder, LIBRARY_FILE);
  if (!existsSync(path) || isSound(path)) return openDatabase(folder);
  const stamp = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const [keptAs, backup] = [join(folder, `damaged-${stamp}.sqlite`), `backup-before-${stamp}.sqlite`];
  const backedUpAt = changedAt(join(folder, AUTOMATIC));
  if (backedUpAt) renameSync(join(folder, AUTOMATIC), join(folder, backup));
  for (const ending of ["-wal", "-shm", ""]) if (existsSync(path + ending)) renameSync(path + ending, keptAs + ending);
  const database = openDatabase(folder);
  writeSettings(database, { damage: { keptAs, backup: backedUpAt ? backup : null, backedUpAt } });
  return database;
}

/** Keeps one backup in the data folder, renewed each hour while Rungs runs. A failure leaves the last one in place. */
export class AutomaticBackup {
  readonly #database: Database;
  readonly #folder: string;
  readonly #inTurn = pLimit(1);
  #timer: NodeJS.Timeout;

  constructor(database: Database, folder: string) {
    this.#database = database;
    this.#folder = folder;
    this.#timer = this.#plan(Math.max(FIRST_AFTER_MS, changedAt(join(folder, AUTOMATIC)) + HOUR - Date.now()));
  }

  #plan(delay: number): NodeJS.Timeout {
    return setTimeout(() => {
      this.#timer = this.#plan(HOUR);
      this.renew().catch(() => {});
    }, delay).unref();
  }

  renew(): Promise<void> {
    return this.#inTurn(() => {
      // A kill can leave a half-made copy behind.
      for (const name of readdirSync(this.#folder).filter((other) => other.startsWith(SCRATCH)))
        if (changedAt(join(this.#folder, name)) < Date.now() - HOUR)
          rmSync(join(this.#folder, name), { recursive: true });
      return withBackup(this.#database, this.#folder, async (path) => renameSync(path, join(this.#folder, AUTOMATIC)));
    });
  }

  /** For when texts have been deleted for good: the backup must not keep them. */
  async forgetDeleted(): Promise<void> {
    await this.renew().catch(() => rmSync(join(this.#folder, AUTOMATIC), { force: true }));
  }

  stop(): Promise<void> {
    clearTimeout(this.#timer);
    return this.#inTurn(() => {});
  }
}
