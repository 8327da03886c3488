import type { Database } from "better-sqlite3";
import type { Target } from "../../core/levels/target.ts";
import type { Decision, Suggestion } from "../../core/simplify/suggestion.ts";

type Row = Pick<Suggestion, "documentId" | "target" | "decision" | "writtenBy"> & { rewrite: string };

/** A document's versions: for each target, a suggestion for each block, and what the user decided. */
export class Versions {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  targets(documentId: string): Target[] {
    return this.#database
      .prepare<[string], Target>("SELECT target FROM versions WHERE document_id = ? ORDER BY rowid")
      .pluck()
      .all(documentId);
  }

  begin(documentId: string, target: Target): void {
    this.#database.prepare("INSERT OR IGNORE INTO versions VALUES (?, ?)").run(documentId, target);
  }

  /** For one target, or for all. */
  suggestions(documentId: string, target?: Target): Suggestion[] {
    return this.#database
      .prepare<[string, string | null], Row>(
        `SELECT document_id AS documentId, target, decision, written_by AS writtenBy, rewrite
         FROM suggestions WHERE document_id = ? AND target = coalesce(?, target)`,
      )
      .all(documentId, target ?? null)
      .map(({ rewrite, ...row }) => ({ ...JSON.parse(rewrite), ...row }));
  }

  /** Takes the place of any earlier suggestion for the block. */
  suggest({ documentId, target, decision, writtenBy, ...rewrite }: Suggestion): void {
    this.#database
      .prepare("INSERT OR REPLACE INTO suggestions VALUES (?, ?, ?, ?, ?, ?)")
      .run(documentId, target, rewrite.blockId, JSON.stringify(rewrite), writtenBy, decision);
  }

  decide(documentId: string, target: Target, blockIds: string[], decision: Decision): void {
    this.#database
      .prepare(
        "UPDATE suggestions SET decision = ? WHERE document_id = ? AND target = ? AND block_id IN (SELECT value FROM json_each(?))",
      )
      .run(decision, documentId, target, JSON.stringify(blockIds));
  }
}
