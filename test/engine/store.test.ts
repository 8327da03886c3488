import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { blocksOf } from "../../src/core/document/block.ts";
import { parsePlain } from "../../src/core/document/plain.ts";
import { messageOf } from "../../src/core/problem.ts";
import { accepted, proposed, type Suggestion, type Taking, versionOf } from "../../src/core/simplify/suggestion.ts";
import { OWNED } from "../../src/main/engine/copy.ts";
import { openDatabase } from "../../src/main/engine/database.ts";
import { Documents } from "../../src/main/engine/documents.ts";
import { Scores } from "../../src/main/engine/scores.ts";
import { readSettings } from "../../src/main/engine/settings.ts";
import { Shelf } from "../../src/main/engine/shelf.ts";
import { Versions } from "../../src/main/engine/versions.ts";
import { localScorer } from "../../src/main/inference/scorer.ts";
import { firstLibrary } from "../first-library.ts";
import { fileIn, scratch } from "../helpers.ts";

const doc = (text: string) => parsePlain(text).doc;
function open(folder = scratch()) {
  const database = openDatabase(folder);
  onTestFinished(() => void database.close());
  return { folder, database, documents: new Documents(database), versions: new Versions(database) };
}

test("any text comes back as it was saved", () => {
  const { folder, documents } = open();
  const reader = open(folder).documents;
  return fc.assert(
    fc.property(
      fc.string({ unit: "binary" }),
      fc.constantFrom("", "'); DROP TABLE documents; --", "\uD800"),
      (text, extra) => {
        const id = documents.create(doc("old"));
        documents.save(id, 0, doc(text + extra));
        expect(reader.get(id).doc).toEqual(doc(text + extra));
      },
    ),
    { numRuns: 50 },
  );
});

test("of two windows, the later saves a copy", () => {
  const { documents } = open();
  const id = documents.create(doc("Start."));
  const saved = ["First.", "Second."].map((text) => documents.save(id, 0, doc(text)).id);
  expect(saved.map((own) => documents.get(own).doc)).toEqual([doc("First."), doc("Second.")]);
});

test("any step of a version's history can be restored", () => {
  const { documents, versions } = open();
  return fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom("b1", "b2", "b3"), fc.string()), { minLength: 1, maxLength: 8 }),
      fc.nat(),
      (writes, pick) => {
        const version = { documentId: documents.create(doc("One.")), target: "A2" as const };
        const now = () => versions.suggestions(version.documentId).sort((a, b) => a.blockId.localeCompare(b.blockId));
        versions.setUnfinished(version);
        const states = writes.map(([blockId, source]) => {
          versions.write(version, "Wrote", [{ ...version, blockId, source, writtenBy: "m" } as Suggestion]);
          return now();
        });
        for (const step of [1 + (pick % states.length), states.length]) {
          const { suggestions, removed } = versions.backTo(version, step);
          versions.write(version, "Restored", suggestions, { removed });
          expect(now()).toEqual(states[step - 1]);
        }
      },
    ),
    { numRuns: 30 },
  );
});

test("a copy takes every table that belongs to a document", () => {
  const tables = open()
    .database.prepare("SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'document_id'")
    .pluck()
    .all();
  expect(new Set(tables)).toEqual(new Set([...OWNED, "scores", "shelf"]));
});

test("a library of format 1 opens whole", () => {
  const folder = scratch();
  const id = firstLibrary(folder, 1);
  const { documents, versions, database } = open(folder);
  const { doc: original, ...rest } = documents.get(id);
  const text = (taking: Taking) =>
    blocksOf(versionOf(original, versions.suggestions(id, "A2"), taking)).map((block) => block.text);
  expect(rest).toMatchObject({ target: "A2", genre: "literary", keep: ["tide"], revision: 3 });
  expect([text(accepted), text(proposed)]).toEqual([
    ["New 😀.", "Two.", "Three."],
    ["New 😀.", "New 😀.", "Three."],
  ]);
  expect(versions.suggestions(id)[0].parts[0].flags).toEqual([{ kind: "added", message: "Check." }]);
  expect(versions.history({ documentId: id, target: "A2" })).toHaveLength(1);
  expect(new Shelf(database).list({ words: "three" }).total).toBe(1);
  expect(readSettings(database).known).toEqual(["habitat"]);
});

test("scores are computed once, also across a restart", async () => {
  const { folder, database, documents } = open();
  const id = documents.create(doc("The dog ran."));
  const all = (scores: Scores) =>
    Promise.all([
      scores.read(id, ["The dog ran."]),
      scores.phrases(id, ["The dog ran."]),
      scores.readPassages(id, ["The dog ran."]),
    ]);
  const first = await all(new Scores(database, localScorer()));
  const idle = { ...localScorer(), read: vi.fn(async () => []), readPassages: vi.fn(async () => []), phrases: vi.fn() };
  expect(await all(new Scores(open(folder).database, idle))).toEqual(JSON.parse(JSON.stringify(first)));
  expect([idle.read.mock.calls.flat(2), idle.readPassages.mock.calls.flat(2), idle.phrases.mock.calls]).toEqual([
    [],
    [],
    [],
  ]);
});

test("a full database says so, and the last save stands", () => {
  const { database, documents } = open();
  const id = documents.create(doc("Safe."));
  database.pragma(`max_page_count = ${database.pragma("page_count", { simple: true })}`);
  expect(() => documents.save(id, 0, doc("word ".repeat(50_000)))).toThrow(
    expect.toSatisfy((error) => /disk is full/.test(messageOf(error))),
  );
  expect(documents.get(id).doc).toEqual(doc("Safe."));
});

test("a newer or damaged library is refused, and left as it is", () => {
  const { folder, database } = open();
  database.pragma("user_version = 99");
  expect(() => openDatabase(folder)).toThrow(/newer Rungs/);
  const other = scratch();
  const file = fileIn(other, "library.sqlite", "x".repeat(5000));
  expect(() => openDatabase(other)).toThrow(expect.toSatisfy((error) => /damaged/.test(messageOf(error))));
  expect(readFileSync(file, "utf8")).toBe("x".repeat(5000));
});
