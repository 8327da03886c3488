import { randomUUID } from "node:crypto";
import type { Database } from "better-sqlite3";
import { blocksOf, titleOf } from "../../core/document/block.ts";
import type { DocNode } from "../../core/document/node.ts";
import { type Choices, choicesSchema, type Saved, type SavedDocument } from "../../core/library.ts";
import { Problem } from "../../core/problem.ts";
import { copyDocument } from "./copy.ts";

const CHOICES = choicesSchema.keyof().options;
const AS_JSON = ["doc", "keep", "dismissed", "notices"];

/** The originals. Only the user's own typing changes one. */
export class Documents {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get(id: string): SavedDocument {
    const row = this.#database
      .prepare<[string], Record<string, string>>(
        `SELECT id, title, doc, revision, file, ${CHOICES} FROM documents WHERE id = ?`,
      )
      .get(id);
    if (!row) throw new Problem("This text is no longer in the library.");
    return { ...row, ...Object.fromEntries(AS_JSON.map((name) => [name, JSON.parse(row[name])])) } as SavedDocument;
  }

  create(doc: DocNode, file: string | null = null, notices: string[] = []): string {
    const id = randomUUID();
    this.#database
      .prepare(
        `INSERT INTO documents (id, title, doc, revision, target, keep, file, notices, updated_at)
         VALUES (?, ?, ?, 0, 'B1', '[]', ?, ?, ?)`,
      )
      .run(id, titleOf(blocksOf(doc)), JSON.stringify(doc), file, JSON.stringify(notices), Date.now());
    return id;
  }

  /** `revision` is the one that the edit started from. If the document has moved on or gone, the edit goes into a copy. */
  save(id: string, revision: number, doc: DocNode): Saved {
    const update = this.#database.prepare<unknown[], Saved>(
      `UPDATE documents SET doc = ?, title = coalesce(name, ?), updated_at = ?, revision = revision + 1
       WHERE id = ? AND revision = coalesce(?, revision) RETURNING id, title, revision`,
    );
    // `all` reports a failed commit, which `get` does not.
    const write = (into: string, from: number | null): Saved =>
      update.all(JSON.stringify(doc), titleOf(blocksOf(doc)), Date.now(), into, from)[0];
    return write(id, revision) ?? write(this.duplicate(id) ?? this.create(doc), null);
  }

  configure(id: string, changes: Partial<Choices>): void {
    this.#database.transaction(() => {
      for (const name of CHOICES.filter((choice) => changes[choice] !== undefined))
        this.#database
          .prepare(`UPDATE documents SET ${name} = ? WHERE id = ?`)
          .run(AS_JSON.includes(name) ? JSON.stringify(changes[name]) : changes[name], id);
    })();
  }

  /** With no name, the title follows the text again. */
  rename(id: string, name: string): void {
    this.#database
      .prepare("UPDATE documents SET name = ?, title = ? WHERE id = ?")
      .run(name || null, name || titleOf(blocksOf(this.get(id).doc)), id);
  }

  /** The id of a copy with all that belongs to the document, or undefined if it has gone. */
  duplicate(id: string): string | undefined {
    return copyDocument(this.#database, "main", id, "copy");
  }

  /** All that belongs to them goes too, and their text is overwritten in the file. */
  delete(ids: string[]): void {
    this.#database
      .prepare("DELETE FROM documents WHERE id IN (SELECT value FROM json_each(?))")
      .run(JSON.stringify(ids));
    this.#database.pragma("wal_checkpoint(TRUNCATE)");
  }
}
