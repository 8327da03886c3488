import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { parsePlain } from "../src/core/document/plain.ts";
import { MIGRATIONS } from "../src/main/engine/migrations.ts";

/** Writes a library as Rungs 0.1.0 did, with `count` like documents, and gives the first one's id. */
export function firstLibrary(folder: string, count: number): string {
  const database = new Sqlite(join(folder, "library.sqlite"));
  database.exec(`PRAGMA journal_mode = WAL; BEGIN; ${MIGRATIONS[0]}; PRAGMA user_version = 1;
    INSERT INTO settings VALUES ('known', '["habitat"]');`);
  const doc = JSON.stringify(parsePlain("One 😀.\n\nTwo.\n\nThree.").doc);
  const measures = { cefr: "A2", cefrScore: 1, grade: 3, gradeScore: 3, onTarget: true, meaning: 90 };
  const rest = {
    output: "New 😀.",
    flags: [{ kind: "added", message: "Check." }],
    generatedTokens: 4,
    replies: 1,
    notes: [],
  };
  for (let n = 0; n < count; n++) {
    database
      .prepare(`INSERT INTO documents VALUES (?, 'One', ?, 3, 'A2', 'literary', '["tide"]', 1)`)
      .run(`d${n}`, doc);
    database.prepare("INSERT INTO versions VALUES (?, 'A2')").run(`d${n}`);
    for (const [blockId, source, decision] of [
      ["b1", "One 😀.", "accepted"],
      ["b2", "Two.", "pending"],
      ["b3", "Three.", "rejected"],
    ])
      database
        .prepare("INSERT INTO suggestions VALUES (?, 'A2', ?, ?, 'A model', ?)")
        .run(`d${n}`, blockId, JSON.stringify({ blockId, source, ...measures, ...rest }), decision);
  }
  database.exec("COMMIT").close();
  return "d0";
}
