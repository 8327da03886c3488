import { randomUUID } from "node:crypto";
import type { Database } from "better-sqlite3";
import type { Choices, DocumentSummary, SavedDocument } from "../../core/api.ts";
import { blocksOf, titleOf } from "../../core/document/block.ts";
import type { DocNode } from "../../core/document/node.ts";
import { Problem } from "../../core/problem.ts";

type Row = Omit<SavedDocument, "doc" | "keep" | "notices"> & { doc: string; keep: string; notices: string };

/** The originals. Only the user's own typing changes one. */
export class Documents {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(): DocumentSummary[] {
    return this.#database
      .prepare<[], DocumentSummary>("SELECT id, title, updated_at AS updatedAt FROM documents ORDER BY updated_at DESC")
      .all();
  }

  get(id: string): SavedDocument {
    const row = this.#database
      .prepare<[string], Row>(
        "SELECT id, title, doc, revision, target, genre, keep, topic, preset, credit, notices, updated_at AS updatedAt FROM documents WHERE id = ?",
      )
      .get(id);
    if (!row) throw new Problem("This text is no longer in the library.");
    return { ...row, doc: JSON.parse(row.doc), keep: JSON.parse(row.keep), notices: JSON.parse(row.notices) };
  }

  create(doc: DocNode, notices: string[] = []): string {
    const id = randomUUID();
    this.#database
      .prepare(
        "INSERT INTO documents (id, title, doc, revision, target, keep, notices, updated_at) VALUES (?, ?, ?, 0, 'B1', '[]', ?, ?)",
      )
      .run(id, titleOf(blocksOf(doc)), JSON.stringify(doc), JSON.stringify(notices), Date.now());
    return id;
  }

  /** `revision` is the one that the edit started from. If the document has moved on or gone, the edit becomes a new document. */
  save(id: string, revision: number, doc: DocNode): DocumentSummary & { revision: number } {
    const [title, updatedAt] = [titleOf(blocksOf(doc)), Date.now()];
    const { changes } = this.#database
      .prepare(
        "UPDATE documents SET doc = ?, title = ?, updated_at = ?, revision = revision + 1 WHERE id = ? AND revision = ?",
      )
      .run(JSON.stringify(doc), title, updatedAt, id, revision);
    return changes
      ? { id, title, updatedAt, revision: revision + 1 }
      : { id: this.create(doc), title, updatedAt, revision: 0 };
  }

  configure(id: string, { target, genre, keep, topic, preset, credit, notices }: Choices): void {
    this.#database
      .prepare(
        "UPDATE documents SET target = ?, genre = ?, keep = ?, topic = ?, preset = ?, credit = ?, notices = ? WHERE id = ?",
      )
      .run(target, genre, JSON.stringify(keep), topic, preset, credit, JSON.stringify(notices), id);
  }

  /** Its versions and scores go with it, and its text is overwritten in the file. */
  delete(id: string): void {
    this.#database.prepare("DELETE FROM documents WHERE id = ?").run(id);
    this.#database.pragma("wal_checkpoint(TRUNCATE)");
  }
}
