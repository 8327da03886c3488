import type { Database } from "better-sqlite3";
import type { Question } from "../../core/questions/question.ts";

export class Questions {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(documentId: string): Question[] {
    return this.#database
      .prepare<[string], Question>(
        "SELECT id, block_id AS blockId, sentence, question, answer FROM questions WHERE document_id = ?",
      )
      .all(documentId);
  }

  save(documentId: string, { id, blockId, sentence, question, answer }: Question): void {
    this.#database
      .prepare("INSERT OR REPLACE INTO questions VALUES (?, ?, ?, ?, ?, ?)")
      .run(documentId, id, blockId, sentence, question, answer);
  }

  delete(documentId: string, id: string): void {
    this.#database.prepare("DELETE FROM questions WHERE document_id = ? AND id = ?").run(documentId, id);
  }
}
