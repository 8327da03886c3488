import type { Database } from "better-sqlite3";
import { blocksOf } from "../../core/document/block.ts";
import { OBJECT } from "../../core/document/node.ts";
import type { Assessment } from "../../core/levels/assessment.ts";
import { CEFR, cefrOf } from "../../core/levels/scale.ts";
import type { DocumentSummary, Listing, Query, SORTS } from "../../core/library.ts";

interface Row {
  place: number;
  document_id: string;
  title: string;
  updated_at: number;
  words: number | null;
  cefr_score: number | null;
  grade: number;
}

const ORDER: Record<(typeof SORTS)[number], string> = {
  recent: "updated_at DESC",
  title: "title COLLATE NOCASE",
  easiest: "iif(words IS NULL, NULL, cefr_score) NULLS LAST",
  hardest: "iif(words IS NULL, NULL, cefr_score) DESC",
};
const MOST_EXCERPTS = 100;

const summaryOf = ({ document_id: id, title, updated_at, words, cefr_score, grade }: Row): DocumentSummary => ({
  id,
  title,
  updatedAt: updated_at,
  graded: words === null ? null : { words, level: cefr_score === null ? null : { cefr: cefrOf(cefr_score), grade } },
});

/** Each word as a quoted prefix, so that nothing typed is taken for an operator. Words in quotation marks are a phrase. */
const matchFor = (words: string): string =>
  Array.from(words.matchAll(/["“]([^"“”]+)["”]|[^\s"“”\0]+/g), ([word, phrase]) =>
    phrase ? `"${phrase.replaceAll("\0", "")}"` : `"${word}"*`,
  )
    .filter((term) => /[\p{L}\p{N}]/u.test(term))
    .join(" ");

/** The list of documents, with their levels and a full-text index. Triggers keep it in step with the documents. */
export class Shelf {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Indexes what has changed. Typing does not, so that a save stays quick. */
  index(): void {
    const stale = this.#database.prepare<[], Row>("SELECT place, document_id FROM shelf WHERE NOT indexed").all();
    if (!stale.length) return;
    const select = this.#database.prepare<[string], { title: string; doc: string }>(
      "SELECT title, doc FROM documents WHERE id = ?",
    );
    const insert = this.#database.prepare("INSERT OR REPLACE INTO search (rowid, title, body) VALUES (?, ?, ?)");
    const done = this.#database.prepare("UPDATE shelf SET indexed = 1 WHERE place = ?");
    this.#database
      .transaction(() => {
        for (const { place, document_id: id } of stale) {
          const found = select.get(id);
          if (!found) continue;
          const texts = blocksOf(JSON.parse(found.doc)).map(({ text }) => text.replaceAll(OBJECT, ""));
          insert.run(place, found.title, texts.join("\n"));
          done.run(place);
        }
      })
      .immediate();
  }

  list({ words = "", level, sort = "recent", trashed = false, ungraded, limit = -1 }: Query = {}): Listing {
    const match = matchFor(words);
    if (match) this.index();
    const conditions = [
      `trashed = ${Number(trashed)}`,
      ungraded && "words IS NULL",
      level && `words IS NOT NULL AND round(cefr_score) = ${CEFR.indexOf(level)}`,
      match && "place IN (SELECT rowid FROM search WHERE search MATCH :match)",
    ].filter(Boolean);
    const shown = this.#database
      .prepare<[object], Row & { total: number }>(
        `SELECT *, count(*) OVER () AS total FROM shelf WHERE ${conditions.join(" AND ")}
         ORDER BY ${ORDER[sort]}, place DESC LIMIT :limit`,
      )
      .all({ limit, ...(match && { match }) });
    const excerpts = match ? this.#excerpts(match, shown.slice(0, MOST_EXCERPTS)) : undefined;
    return {
      total: shown[0]?.total ?? 0,
      documents: shown.map((row) => ({ ...summaryOf(row), excerpt: excerpts?.get(row.place) })),
    };
  }

  #excerpts(match: string, rows: Row[]): Map<number, string> {
    // The plus sign makes SQLite run the search once, not once for each row.
    const sql = `SELECT rowid, snippet(search, 1, '', '', '…', 16) FROM search
                 WHERE search MATCH ? AND +rowid IN (SELECT value FROM json_each(?))`;
    const places = JSON.stringify(rows.map(({ place }) => place));
    return new Map(this.#database.prepare<string[], [number, string]>(sql).raw().all(match, places));
  }

  summary(id: string): DocumentSummary | undefined {
    const row = this.#database.prepare<[string], Row>("SELECT * FROM shelf WHERE document_id = ?").get(id);
    return row && summaryOf(row);
  }

  /** Does nothing if the document has changed since `revision`. */
  grade(id: string, revision: number, { level, counts }: Assessment): void {
    this.#database
      .prepare(
        `UPDATE shelf SET words = ?, cefr_score = ?, grade = ?
         WHERE document_id = (SELECT id FROM documents WHERE id = ? AND revision = ?)`,
      )
      .run(counts.words, level?.cefrScore ?? null, level?.grade ?? null, id, revision);
  }

  trash(id: string, trashed: boolean): void {
    this.#database.prepare("UPDATE shelf SET trashed = ? WHERE document_id = ?").run(Number(trashed), id);
  }
}
