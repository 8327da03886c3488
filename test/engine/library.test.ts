import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parsePlain } from "../../src/core/document/plain.ts";
import { EASY, HARD, rungs } from "../helpers.ts";
import { start } from "./start.ts";

const SAMPLE = "Why cities are planting tiny forests";

test("search finds words, prefixes and phrases, follows edits, and takes any input", async () => {
  const { api, add, titles } = await start();
  const id = await add(`# Roads\n\n${HARD} Café.`);
  await add(`# Dogs\n\n${EASY}`);
  for (const words of ["congest", "CAFE", "public roads", "“modest investment”"])
    expect(await titles({ words })).toEqual(["Roads"]);
  expect(await titles({ words: '"investment modest"' })).toEqual([]);
  await api.saveDocument({ id, revision: 0, doc: parsePlain("Roads\n\nOnly zebras now.").doc });
  expect([await titles({ words: "zebra" }), await titles({ words: "congestion" })]).toEqual([["Roads"], []]);
  const typed = fc.array(
    fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom('"', "NEAR(", " AND ", "*", "body:", "\0")),
  );
  await fc.assert(fc.asyncProperty(typed, async (parts) => Array.isArray(await titles({ words: parts.join("") }))));
});

test("texts are graded, sorted, filtered, renamed, copied, trashed and restored", async () => {
  const { api, add, titles } = await start();
  const [roads, dogs] = [await add(`# Roads\n\n${HARD}`), await add(`# Dogs\n\n${EASY}`)];
  await api.gradeDocument(roads);
  const level = (await api.gradeDocument(dogs)).graded?.level?.cefr;
  expect(await titles({ sort: "easiest" })).toEqual(["Dogs", "Roads", SAMPLE]);
  expect(await titles({ sort: "hardest" })).toEqual(["Roads", "Dogs", SAMPLE]);
  expect(await titles({ level })).toEqual(["Dogs"]);
  await api.renameDocument({ id: dogs, name: "Week 1" });
  await api.saveDocument({ id: dogs, revision: 0, doc: parsePlain("Cats.").doc });
  expect(await titles({ ungraded: true })).toEqual(["Week 1", SAMPLE]);
  await api.trashDocument({ id: await api.duplicateDocument(dogs), trashed: true });
  await api.trashDocument({ id: roads, trashed: true });
  await api.trashDocument({ id: roads, trashed: false });
  expect([await titles({ sort: "title" }), await titles({ trashed: true })]).toEqual([
    ["Roads", "Week 1", SAMPLE],
    ["Week 1 (copy)"],
  ]);
});

test("a text that is deleted for good leaves no trace in any file", async () => {
  const { api, add, titles, folder } = await start();
  const [documentId, other] = [await add(`A zyxwvut remark. ${HARD}`), await add(EASY)];
  await api.gradeDocument(documentId);
  await api.saveDocument({ id: documentId, revision: 0, doc: parsePlain("A zyxwvut remark, edited.").doc });
  await api.saveQuestion({
    documentId,
    id: "q",
    blockId: "b1",
    sentence: "A zyxwvut remark.",
    question: "",
    answer: "",
  });
  expect(await titles({ words: "zyxwvut" })).toHaveLength(1);
  await api.deleteDocuments([other]);
  const holding = () => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes("yxwvut"));
  expect(holding().sort()).toEqual(["backup.sqlite", "library.sqlite"]);
  await api.deleteDocuments([documentId]);
  expect(holding()).toEqual([]);
});

test("a backup restores texts, versions and classes, replaces nothing, and never switches a server on", async () => {
  const from = await start();
  const version = { documentId: await from.add("One.\n\nTwo."), target: "A2" as const };
  await from.api.simplify(version).then(from.idle);
  await from.api.reword({
    ...version,
    blockId: "b2",
    source: "Two.",
    edits: [{ start: 0, end: 4, text: "Mine." }],
    own: true,
  });
  const classes = [{ id: "c", name: "7B", targets: [], known: ["tide"], keep: [] }];
  await from.api.setSettings({
    classes,
    useServer: true,
    server: { address: "http://127.0.0.1:9", model: "", key: "secret-key" },
  });
  const file = { name: "a.rungs", base64: await from.api.backUp() };
  expect(Buffer.from(file.base64, "base64").includes("secret-key")).toBe(false);

  const { api, textOf, titles } = await start();
  expect([await api.restoreBackup(file), await api.restoreBackup(file)]).toEqual([2, 0]);
  expect(await textOf(version)).toBe("One.\n\nMine.");
  expect(await api.getSettings()).toMatchObject({ classes, useServer: false, server: null });
  await api.saveDocument({ id: version.documentId, revision: 0, doc: parsePlain("Newer.").doc });
  expect([await api.restoreBackup(file), await api.restoreBackup(file)]).toEqual([1, 0]);
  expect((await titles({ sort: "title" })).slice(0, 2)).toEqual(["Newer.", "One. (from backup)"]);
  await expect(api.restoreBackup({ ...file, base64: file.base64.slice(0, 8000) })).rejects.toThrow(/damaged/);
});

test.each([0, 4096])("a library that is damaged at byte %i is kept aside, and its backup is offered", async (at) => {
  const first = await start();
  await first.add(`# Roads\n\n${HARD}`);
  await first.api.deleteDocuments([]);
  await first.stop();
  const path = join(first.folder, "library.sqlite");
  const damaged = readFileSync(path).fill(7, at, at + 4096);
  writeFileSync(path, damaged);

  const { api, titles } = await start(first.folder);
  const { damage } = await api.getSettings();
  expect(readFileSync(damage?.keptAs ?? "").equals(damaged)).toBe(true);
  await api.restoreBackup(null);
  expect(await titles()).toContain("Roads");
  expect((await api.getSettings()).damage).toBeNull();
});

test("the command line uses the library while a window has it open", async () => {
  const { add, titles, folder, api } = await start();
  const [id, file] = [await add("# Roads"), join(folder, "all.rungs")];
  expect([rungs(folder, ["library", "backup", file]).status, existsSync(file)]).toEqual([0, true]);
  await api.deleteDocuments([id]);
  expect(rungs(folder, ["library", "restore", file]).stdout).toMatch(/Added 1 text/);
  expect(await titles()).toContain("Roads");
});
