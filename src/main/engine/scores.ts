import { hash } from "node:crypto";
import type { Database } from "better-sqlite3";

import { calibration } from "../../core/levels/calibration.ts";
import type { Sample } from "../../core/levels/level.ts";
import type { Reading } from "../../core/levels/reading.ts";
import type { Phrase } from "../../core/phrases/phrase.ts";
import type { Scorer } from "../../core/ports.ts";

const hashOf = (sentence: string): string => hash("sha256", `${calibration.version} ${sentence}`, "base64url");

/** Sentence scores, computed once and kept with their document. They are found by content, so they survive any edit around them. */
export class Scores {
  readonly #database: Database;
  readonly #scorer: Scorer;

  constructor(database: Database, scorer: Scorer) {
    this.#database = database;
    this.#scorer = scorer;
  }

  /** Stored scores only save time, so a full disk or a deleted document must not stop them from being shown. */
  #tryToWrite(write: () => void): void {
    try {
      this.#database.transaction(write)();
    } catch (error) {
      if (!(error as { code?: string }).code?.startsWith("SQLITE_")) throw error;
    }
  }

  async #stored<Value>(
    column: "reading" | "phrases" | "passage",
    documentId: string,
    sentences: string[],
    compute: (missing: string[]) => Promise<Value[]>,
  ): Promise<Value[]> {
    const select = this.#database
      .prepare<string[], string>(`SELECT ${column} FROM scores WHERE document_id = ? AND hash = ?`)
      .pluck();
    const values = new Map<string, Value | null>(
      sentences.map((sentence) => [sentence, JSON.parse(select.get(documentId, hashOf(sentence)) ?? "null")]),
    );
    const missing = [...values.keys()].filter((sentence) => !values.get(sentence));
    for (const [i, value] of (await compute(missing)).entries()) values.set(missing[i], value);
    this.#tryToWrite(() => {
      const insert = this.#database.prepare(
        `INSERT INTO scores (document_id, hash, ${column}) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ${column} = excluded.${column}`,
      );
      for (const sentence of missing) insert.run(documentId, hashOf(sentence), JSON.stringify(values.get(sentence)));
    });
    return sentences.map((sentence) => values.get(sentence) as Value);
  }

  read(documentId: string, sentences: string[]): Promise<Reading[]> {
    return this.#stored("reading", documentId, sentences, (missing) => this.#scorer.read(missing));
  }

  readPassages(documentId: string, passages: string[]): Promise<Sample[]> {
    return this.#stored("passage", documentId, passages, (missing) => this.#scorer.readPassages(missing));
  }

  phrases(documentId: string, sentences: string[]): Promise<Phrase[][]> {
    return this.#stored("phrases", documentId, sentences, (missing) =>
      Promise.all(missing.map((sentence) => this.#scorer.phrases(sentence))),
    );
  }

  /** The scorer for one document, which computes only what is not stored. */
  scorerFor(documentId: string): Pick<Scorer, "read" | "readPassages"> {
    return {
      read: (sentences) => this.read(documentId, sentences),
      readPassages: (passages) => this.readPassages(documentId, passages),
    };
  }

  /** Deletes the scores of all but these sentences and passages, such as those of half-typed ones. */
  keepOnly(documentId: string, texts: string[]): void {
    this.#tryToWrite(() =>
      this.#database
        .prepare("DELETE FROM scores WHERE document_id = ? AND hash NOT IN (SELECT value FROM json_each(?))")
        .run(documentId, JSON.stringify(texts.map(hashOf))),
    );
  }
}
