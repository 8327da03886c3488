import type { Database } from "better-sqlite3";
import type { Target } from "../../core/levels/target.ts";
import type { Step, VersionSummary } from "../../core/library.ts";
import type { Suggestion } from "../../core/simplify/suggestion.ts";

export interface Version {
  documentId: string;
  target: Target;
}

type Row = { target: Target; block_id: string; rewrite: string | null; written_by: string };

const OF_VERSION = "document_id = :documentId AND target = :target";

const suggestionOf = (documentId: string, { target, rewrite, written_by }: Row): Suggestion => ({
  ...JSON.parse(rewrite ?? ""),
  documentId,
  target,
  writtenBy: written_by,
});

const keyOf = ({ documentId, target }: Version): Version => ({ documentId, target });

/**
 * A document's versions: for each target, a suggestion for each block. Every change belongs to a step of the version's
 * history, which holds the suggestions that it wrote.
 */
export class Versions {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(documentId: string): VersionSummary[] {
    return this.#database
      .prepare<[string], VersionSummary>("SELECT target, unfinished FROM versions WHERE document_id = ? ORDER BY rowid")
      .all(documentId)
      .map(({ target, unfinished }) => ({ target, unfinished: !!unfinished }));
  }

  /** For one target, or for all. */
  suggestions(documentId: string, target?: Target): Suggestion[] {
    return this.#database
      .prepare<[string, string | null], Row>(
        "SELECT * FROM suggestions WHERE document_id = ? AND target = coalesce(?, target)",
      )
      .all(documentId, target ?? null)
      .map((row) => suggestionOf(documentId, row));
  }

  suggestion(version: Version, blockId: string): Suggestion | undefined {
    const row = this.#database
      .prepare<[object], Row>(`SELECT * FROM suggestions WHERE ${OF_VERSION} AND block_id = :blockId`)
      .get({ ...keyOf(version), blockId });
    return row && suggestionOf(version.documentId, row);
  }

  /** Makes the version, as unfinished, if it is new. */
  setUnfinished(version: Version, unfinished?: boolean): void {
    this.#database
      .prepare(
        `INSERT INTO versions VALUES (:documentId, :target, coalesce(:unfinished, 1))
         ON CONFLICT DO UPDATE SET unfinished = coalesce(:unfinished, unfinished)`,
      )
      .run({ ...keyOf(version), unfinished: unfinished === undefined ? null : Number(unfinished) });
  }

  /** Replaces and removes suggestions, as a new step. A run of writes that `joins` and has one label is one step. */
  write(
    version: Version,
    label: string,
    suggestions: Suggestion[],
    { removed = [] as string[], joins = false } = {},
  ): void {
    const key = keyOf(version);
    const prepare = (sql: string) => this.#database.prepare<[object], Step>(sql);
    const rows = [
      ...suggestions.map(({ documentId: _, target: __, writtenBy, ...rest }) => [
        rest.blockId,
        JSON.stringify(rest),
        writtenBy,
      ]),
      ...removed.map((blockId) => [blockId, null, ""]),
    ];
    if (!rows.length) return;
    this.#database
      .transaction(() => {
        const last = prepare(`SELECT step, label FROM steps WHERE ${OF_VERSION} ORDER BY step DESC LIMIT 1`).get(key);
        const step = (last?.step ?? 0) + Number(!joins || last?.label !== label);
        prepare("INSERT OR IGNORE INTO steps VALUES (:documentId, :target, :step, :at, :label)").run({
          ...key,
          step,
          label,
          at: Date.now(),
        });
        const log = prepare(
          "INSERT OR REPLACE INTO changes VALUES (:documentId, :target, :step, :blockId, :rewrite, :writtenBy)",
        );
        const put = prepare(
          "INSERT OR REPLACE INTO suggestions VALUES (:documentId, :target, :blockId, :rewrite, :writtenBy)",
        );
        const remove = prepare(`DELETE FROM suggestions WHERE ${OF_VERSION} AND block_id = :blockId`);
        for (const [blockId, rewrite, writtenBy] of rows)
          for (const statement of [log, rewrite ? put : remove])
            statement.run({ ...key, step, blockId, rewrite, writtenBy });
      })
      .immediate();
  }

  history(version: Version): Step[] {
    return this.#database
      .prepare<[object], Step>(`SELECT step, at, label FROM steps WHERE ${OF_VERSION} ORDER BY step`)
      .all(keyOf(version));
  }

  /** What would bring the version back to how it stood after a step. */
  backTo(version: Version, step: number): { suggestions: Suggestion[]; removed: string[] } {
    const select = (sql: string): Row[] => this.#database.prepare<[object], Row>(sql).all({ ...keyOf(version), step });
    const later = new Set(
      select(`SELECT block_id FROM changes WHERE ${OF_VERSION} AND step > :step`).map((row) => row.block_id),
    );
    const earlier = select(`SELECT *, max(step) FROM changes WHERE ${OF_VERSION} AND step <= :step GROUP BY block_id`);
    const suggestions = earlier
      .filter((row) => later.has(row.block_id) && row.rewrite)
      .map((row) => suggestionOf(version.documentId, row));
    return { suggestions, removed: [...later.difference(new Set(suggestions.map(({ blockId }) => blockId)))] };
  }

  delete(version: Version): void {
    this.#database.prepare(`DELETE FROM versions WHERE ${OF_VERSION}`).run(keyOf(version));
  }
}
