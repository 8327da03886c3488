import type { Database } from "better-sqlite3";
import type { BankEntry } from "../../core/api.ts";
import type { Contents, Picture } from "../../core/document/contents.ts";

/** What a document has beside its text: pictures, the Word file that it came from, and its word bank. All go when it does. */
export class Attachments {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  addPictures(documentId: string, pictures: Contents["pictures"]): void {
    const insert = this.#database.prepare("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?)");
    this.#database.transaction(() => {
      for (const [name, { type, bytes }] of pictures) insert.run(documentId, name, type, bytes);
    })();
  }

  /** Gives a document its own copy of each picture that its JSON names, such as one pasted from another document. */
  adoptPictures(documentId: string, json: string): void {
    const names = Array.from(json.matchAll(/"picture":"([\w-]+)"/g), ([, name]) => name);
    this.#database
      .prepare(
        `INSERT OR IGNORE INTO pictures SELECT :documentId, name, type, bytes FROM pictures WHERE name IN
         (SELECT value FROM json_each(:names) EXCEPT SELECT name FROM pictures WHERE document_id = :documentId)`,
      )
      .run({ documentId, names: JSON.stringify(names) });
  }

  /** A name is a hash of the bytes, so any document's copy will do. */
  picture(name: string): Picture | undefined {
    return this.#database.prepare<[string], Picture>("SELECT type, bytes FROM pictures WHERE name = ?").get(name);
  }

  pictures(documentId: string): Contents["pictures"] {
    const rows = this.#database
      .prepare<[string], Picture & { name: string }>("SELECT name, type, bytes FROM pictures WHERE document_id = ?")
      .all(documentId);
    return new Map(rows.map(({ name, ...picture }) => [name, picture]));
  }

  addWordFile(documentId: string, bytes: Uint8Array): void {
    this.#database.prepare("INSERT INTO word_files VALUES (?, ?)").run(documentId, bytes);
  }

  wordFile(documentId: string): Uint8Array | undefined {
    return this.#database
      .prepare<[string], Uint8Array>("SELECT bytes FROM word_files WHERE document_id = ?")
      .pluck()
      .get(documentId);
  }

  definitions(documentId: string): BankEntry[] {
    return this.#database
      .prepare<[string], BankEntry>("SELECT word, definition, sure FROM definitions WHERE document_id = ?")
      .all(documentId)
      .map((entry) => ({ ...entry, sure: !!entry.sure }));
  }

  /** Only the teacher's own words replace a definition that is already there. */
  define(documentId: string, entries: BankEntry[], by: "teacher" | "rungs"): void {
    const insert = this.#database.prepare(
      `INSERT OR ${by === "teacher" ? "REPLACE" : "IGNORE"} INTO definitions VALUES (?, ?, ?, ?)`,
    );
    this.#database.transaction(() => {
      for (const { word, definition, sure } of entries) insert.run(documentId, word, definition, Number(sure));
    })();
  }
}
