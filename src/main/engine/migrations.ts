/** Migration n takes a library from `user_version` n to n + 1. Never change one that has been released: add another. */
export const MIGRATIONS = [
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
  ) STRICT;`,
];
