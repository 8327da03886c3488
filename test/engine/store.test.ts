import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { parsePlain } from "../../src/core/document/plain.ts";
import { messageOf } from "../../src/core/problem.ts";
import { type Suggestion, versionOf } from "../../src/core/simplify/suggestion.ts";
import { openDatabase } from "../../src/main/engine/database.ts";
import { Documents } from "../../src/main/engine/documents.ts";
import { Scores } from "../../src/main/engine/scores.ts";
import { Versions } from "../../src/main/engine/versions.ts";
import { format } from "../../src/main/formats/text.ts";
import { localScorer } from "../../src/main/inference/scorer.ts";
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
  fc.assert(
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

test("a version has only accepted suggestions that are still current, and the original is untouched", () => {
  const { documents, versions } = open();
  const documentId = documents.create(doc("One.\n\nTwo.\n\nThree."));
  versions.begin(documentId, "A2");
  for (const [i, source] of ["One.", "Two.", "Changed since."].entries())
    versions.suggest({
      documentId,
      target: "A2",
      blockId: `b${i + 1}`,
      source,
      output: "New.",
      decision: "pending",
      writtenBy: "m",
    } as Suggestion);
  versions.decide(documentId, "A2", ["b1", "b3"], "accepted");
  const original = documents.get(documentId).doc;
  expect(format.write(versionOf(original, versions.suggestions(documentId, "A2")))).toBe("New.\n\nTwo.\n\nThree.\n");
  expect(format.write(original)).toBe("One.\n\nTwo.\n\nThree.\n");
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

test("a full disk says so, and the last save stands", () => {
  const { database, documents } = open();
  const id = documents.create(doc("Safe."));
  database.pragma(`max_page_count = ${database.pragma("page_count", { simple: true })}`);
  expect(() => documents.save(id, 0, doc("word ".repeat(50_000)))).toThrow(
    expect.toSatisfy((error) => /disk is full/.test(messageOf(error))),
  );
  expect(documents.get(id).doc).toEqual(doc("Safe."));
});

test("a deleted text leaves no trace in the files", () => {
  const { folder, documents } = open();
  documents.delete(documents.create(doc("A confidential remark.")));
  for (const name of ["library.sqlite", "library.sqlite-wal"])
    expect(readFileSync(join(folder, name)).includes("confidential")).toBe(false);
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
