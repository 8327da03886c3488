import { randomUUID } from "node:crypto";
import type { Database } from "better-sqlite3";

/** The tables that hold a document's own work, each after those that it refers to. Scores are computed again. */
export const OWNED = [
  "versions",
  "suggestions",
  "steps",
  "changes",
  "questions",
  "definitions",
  "pictures",
  "word_files",
];

/**
 * Copies a document from an attached library into the main one, and gives its id there, or undefined if there is none. With a
 * `note`, the copy gets a new id and the note after its title.
 */
export function copyDocument(database: Database, schema: string, id: string, note?: string): string | undefined {
  const copy = note ? randomUUID() : id;
  const copyRows = (table: string, key: string): number => {
    const columns = database
      .prepare("SELECT name FROM pragma_table_info(?, 'main') WHERE name != ?")
      .pluck()
      .all(table, key);
    const select = `SELECT ?, ${columns} FROM ${schema}.${table} WHERE ${key} = ? ORDER BY rowid`;
    return database.prepare(`INSERT INTO main.${table} (${key}, ${columns}) ${select}`).run(copy, id).changes;
  };
  return database.transaction(() => {
    if (!copyRows("documents", "id")) return undefined;
    for (const table of OWNED) copyRows(table, "document_id");
    if (note)
      database
        .prepare(
          "UPDATE main.documents SET title = title || :note, name = title || :note, updated_at = :now WHERE id = :copy",
        )
        .run({ note: ` (${note})`, now: Date.now(), copy });
    return copy;
  })();
}
