import type { Database } from "better-sqlite3";

/** A whole-paragraph decision becomes the decision on one part, and each version starts its history. */
function splitDecisions(database: Database): void {
  database.function("with_parts", (json: string, decision: string) => {
    const { output, flags, ...rest } = JSON.parse(json);
    const parts = [{ start: 0, end: rest.source.length, text: output, flags, decision }];
    return JSON.stringify({ ...rest, parts, options: [], steps: [] });
  });
  database.exec(
    `UPDATE suggestions SET rewrite = with_parts(rewrite, decision);
    ALTER TABLE suggestions DROP COLUMN decision;
    INSERT INTO steps SELECT document_id, versions.target, 1, updated_at, 'Simplified'
      FROM versions JOIN documents ON id = document_id;
    INSERT INTO changes SELECT document_id, target, 1, block_id, rewrite, written_by FROM suggestions;`,
  );
}

/** Migration n takes a library from `user_version` n to n + 1. Never change one that has been released: add another. */
export const MIGRATIONS: (string | ((database: Database) => void))[] = [
  `CREATE TABLE documents (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    doc TEXT NOT NULL,
    revision INTEGER NOT NULL,
    target TEXT NOT NULL,
    genre TEXT,
    keep TEXT NOT NULL,
    updated_at INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE versions (
    document_id TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    target TEXT NOT NULL,
    PRIMARY KEY (document_id, target)
  ) STRICT;
  CREATE TABLE suggestions (
    document_id TEXT NOT NULL,
    target TEXT NOT NULL,
    block_id TEXT NOT NULL,
    rewrite TEXT NOT NULL,
    written_by TEXT NOT NULL,
    decision TEXT NOT NULL,
    PRIMARY KEY (document_id, target, block_id),
    FOREIGN KEY (document_id, target) REFERENCES versions ON DELETE CASCADE
  ) STRICT;
  CREATE TABLE scores (
    document_id TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    hash TEXT NOT NULL,
    reading TEXT,
    phrases TEXT,
    passage TEXT,
    PRIMARY KEY (document_id, hash)
  ) STRICT;
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
  CREATE TABLE models (name TEXT PRIMARY KEY, path TEXT NOT NULL UNIQUE, selected INTEGER NOT NULL) STRICT;`,
  `ALTER TABLE documents ADD COLUMN topic TEXT;
  ALTER TABLE documents ADD COLUMN preset TEXT NOT NULL DEFAULT 'general';
  ALTER TABLE documents ADD COLUMN credit TEXT NOT NULL DEFAULT '';
  ALTER TABLE documents ADD COLUMN notices TEXT NOT NULL DEFAULT '[]';
  CREATE TABLE pictures (
    document_id TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (document_id, name)
  ) STRICT;
  CREATE INDEX pictures_by_name ON pictures (name);
  CREATE TABLE word_files (
    document_id TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    bytes BLOB NOT NULL
  ) STRICT;
  CREATE TABLE definitions (
    document_id TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    word TEXT NOT NULL,
    definition TEXT NOT NULL,
    sure INTEGER NOT NULL,
    PRIMARY KEY (document_id, word)
  ) STRICT;
  CREATE TABLE questions (
    document_id TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    id TEXT NOT NULL,
    block_id TEXT NOT NULL,
    sentence TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (document_id, id)
  ) STRICT;

  ALTER TABLE versions ADD COLUMN unfinished INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE steps (
    document_id TEXT NOT NULL,
    target TEXT NOT NULL,
    step INTEGER NOT NULL,
    at INTEGER NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (document_id, target, step),
    FOREIGN KEY (document_id, target) REFERENCES versions ON DELETE CASCADE
  ) STRICT;
  CREATE TABLE changes (
    document_id TEXT NOT NULL,
    target TEXT NOT NULL,
    step INTEGER NOT NULL,
    block_id TEXT NOT NULL,
    rewrite TEXT,
    written_by TEXT NOT NULL,
    PRIMARY KEY (document_id, target, step, block_id),
    FOREIGN KEY (document_id, target, step) REFERENCES steps ON DELETE CASCADE
  ) STRICT;

  ALTER TABLE documents ADD COLUMN dismissed TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE documents ADD COLUMN name TEXT;
  ALTER TABLE documents ADD COLUMN file TEXT;
  CREATE TABLE shelf (
    place INTEGER PRIMARY KEY,
    document_id TEXT NOT NULL UNIQUE REFERENCES documents ON DELETE CASCADE,
    title TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    trashed INTEGER NOT NULL DEFAULT 0,
    indexed INTEGER NOT NULL DEFAULT 0,
    words INTEGER,
    cefr_score REAL,
    grade INTEGER
  ) STRICT;
  INSERT INTO shelf (document_id, title, updated_at) SELECT id, title, updated_at FROM documents;
  CREATE VIRTUAL TABLE search USING fts5 (title, body, tokenize = 'unicode61 remove_diacritics 2');
  INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER shelve AFTER INSERT ON documents BEGIN
    INSERT INTO shelf (document_id, title, updated_at) VALUES (new.id, new.title, new.updated_at);
  END;
  CREATE TRIGGER reshelve AFTER UPDATE OF doc, title, genre ON documents BEGIN
    UPDATE shelf SET title = new.title, updated_at = new.updated_at, indexed = 0,
      words = iif(new.revision = old.revision AND new.genre IS old.genre, words, NULL)
    WHERE document_id = new.id;
  END;
  CREATE TRIGGER unshelve AFTER DELETE ON shelf BEGIN
    DELETE FROM search WHERE rowid = old.place;
  END;`,
  splitDecisions,
];
